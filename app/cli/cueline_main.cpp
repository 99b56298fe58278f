// `cueline`. It links neither Qt nor VTK, so that it starts at once, and hands over to a sibling for those.
#include <iostream>

#include <fmt/format.h>

#include "app/cli/actions_command.h"
#include "app/cli/direct_command.h"
#include "app/cli/inspect_command.h"
#include "app/cli/platform.h"
#include "app/cli/production.h"
#include "app/cli/reports.h"
#include "app/cli/solve_command.h"
#include "director/export/export.h"

namespace {

using namespace cueline;
using cli::Command;

void export_take(const cli::Production& production, const cli::Invocation& call) {
    const auto& cast = production.performance.stage.cast;
    director::ExportOptions options{.frames = production.frames(call), .with_set = !call.no_set};
    if (call.actor) options.actor = production.actor_called(*call.actor);
    if (!call.actor && cast.size() > 1 && call.format() == ".bvh") {
        std::cerr << fmt::format(
            "note: a BVH file holds one actor; this is \"{}\", and --actor picks another\n", cast[0].id);
    }
    cli::defer_interrupts();
    options.progress = [](double) { cli::check_interrupt(); };
    director::export_take(production.performance, options, call.output);
}

int carry_out(const cli::Invocation& call) {
    if (call.command == Command::export_take) director::check_export_format(call.output);
    const cli::Production production(call);
    const director::Performance& performance = production.performance;
    if (call.command == Command::parse) {
        std::cout << (call.json ? cli::tree_as_json(production.scene, performance.tree)
                                : cli::tree_as_text(performance.tree));
        return call.status_after_warnings(!performance.tree.diagnostics.empty());
    }
    if (call.command == Command::plan) {
        std::cout << (call.json ? cli::plan_as_json(production.scene, performance)
                                : cli::plan_as_text(performance));
    } else if (call.command == Command::sample) {
        const cli::Frames frames = production.frames(call);
        for (std::size_t i = 0; i < frames.count() && std::cout; ++i)
            std::cout << cli::frame_as_json(performance, frames.time(i), call.detail);
    } else {
        export_take(production, call);
    }
    return call.status_after(performance.diagnostics);
}

}  // namespace

int main(int argc, char** argv) {
    return cli::run(argc, argv, [&](const cli::Invocation& call) {
        if (call.command == Command::studio) cli::become_sibling("cueline-studio", argv);
        if (call.command == Command::render) cli::become_sibling("cueline-render", argv);
        if (call.command == Command::direct) return cli::direct(call);
        if (call.command == Command::actions) return cli::list_actions(call);
        if (call.command == Command::inspect) return cli::inspect(call);
        return call.command == Command::solve ? cli::solve(call) : carry_out(call);
    });
}
