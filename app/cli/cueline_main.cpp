// `cueline`. It links neither Qt nor VTK, so that it starts at once, and hands over to a sibling for those.
#include <iostream>

#include <fmt/format.h>

#include "app/cli/actions_command.h"
#include "app/cli/cover_command.h"
#include "app/cli/direct_command.h"
#include "app/cli/furniture_command.h"
#include "app/cli/inspect_command.h"
#include "app/cli/production.h"
#include "app/cli/reports.h"
#include "app/cli/solve_command.h"
#include "app/cli/stage_command.h"
#include "director/export/export.h"
#include "scene/platform.h"

namespace {

using namespace cueline;
using cli::Command;

void export_take(const cli::Production& production, const cli::Invocation& call) {
    const auto& cast = production.performance.stage.cast;
    director::ExportOptions options{.frames = production.frames(call),
                                    .with_set = !call.no_set,
                                    .on_original_rig = call.original_rig,
                                    .animation_only = call.animation_only,
                                    .root_motion = call.root_motion};
    if (call.actor) options.actor = production.actor_called(*call.actor);
    if (!call.actor && cast.size() > 1 && call.format() == ".bvh") {
        std::cerr << fmt::format(
            "note: a BVH file holds one actor; this is \"{}\", and --actor picks another\n", cast[0].id);
    }
    scene::defer_interrupts();
    options.progress = [](double) { scene::check_interrupt(); };
    director::export_file(production.scene, production.performance, options, call.output);
}

int carry_out(const cli::Invocation& call) {
    if (call.command == Command::export_take) director::check_export_format(call.output);
    if (call.original_rig && !call.actor) throw cli::UsageError("--rig original: say whose with --actor");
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
        if (call.command == Command::studio) scene::become_sibling("cueline-studio", argv);
        if (call.command == Command::render) scene::become_sibling("cueline-render", argv);
        if (call.command == Command::direct) return cli::direct(call);
        if (call.command == Command::cover) return cli::cover(call);
        if (call.command == Command::stage) return cli::stage(call);
        if (call.command == Command::actions) return cli::list_actions(call);
        if (call.command == Command::furniture) return cli::list_furniture(call);
        if (call.command == Command::inspect) return cli::inspect(call);
        return call.command == Command::solve ? cli::solve(call) : carry_out(call);
    });
}
