// `cueline`. It links neither Qt nor VTK, so that it starts at once, and hands over to a sibling for those.
#include <iostream>

#include <fmt/format.h>

#include "app/cli/platform.h"
#include "app/cli/production.h"
#include "app/cli/reports.h"
#include "app/cli/solve_command.h"
#include "motionlib/formats/bvh.h"
#include "scene/files.h"

namespace {

using namespace cueline;
using cli::Command;

void export_bvh(const cli::Production& production, const cli::Invocation& call) {
    const auto& cast = production.performance.stage.cast;
    if (cast.empty()) throw scene::FileError(call.scene.string(), "the scene has no actor to export");
    const std::size_t actor = call.actor ? production.actor_called(*call.actor) : 0;
    const cli::Frames frames = production.frames(call);
    if (!call.actor && cast.size() > 1) {
        std::cerr << fmt::format(
            "note: a BVH file holds one actor; this is \"{}\", and --actor picks another\n", cast[0].id);
    }

    cli::defer_interrupts();
    const director::Take& take = production.performance.take;
    scene::PendingFile file(call.output);
    motionlib::BvhWriter writer(take.body(actor).skeleton);
    std::string text = writer.header(frames.count(), 1 / frames.fps);
    ik::Pose pose;
    for (std::size_t frame = 0; frame < frames.count(); ++frame) {
        take.sample(actor, frames.time(frame), pose);
        text += writer.frame(pose);
        if (text.size() > 1 << 20) {
            file.write(text);
            text.clear();
        }
        cli::check_interrupt();
    }
    file.write(text);
    file.commit();
}

int carry_out(const cli::Invocation& call) {
    if (call.command == Command::export_take && call.format() != ".bvh") {
        throw scene::FileError(call.output.string(), "export writes .bvh files");
    }
    const cli::Production production(call);
    const director::Performance& performance = production.performance;
    if (call.command == Command::parse) {
        std::cout << (call.json ? cli::tree_as_json(production.scene, performance.tree)
                                : cli::tree_as_text(performance.tree));
        return cli::exit_status::done;
    }
    if (call.command == Command::plan) {
        std::cout << (call.json ? cli::plan_as_json(production.scene, performance)
                                : cli::plan_as_text(performance));
    } else if (call.command == Command::sample) {
        const cli::Frames frames = production.frames(call);
        for (std::size_t i = 0; i < frames.count() && std::cout; ++i)
            std::cout << cli::frame_as_json(performance, frames.time(i));
    } else {
        export_bvh(production, call);
    }
    return production.exit_status();
}

}  // namespace

int main(int argc, char** argv) {
    return cli::run(argc, argv, [&](const cli::Invocation& call) {
        if (call.command == Command::studio) cli::become_sibling("cueline-studio", argv);
        if (call.command == Command::render) cli::become_sibling("cueline-render", argv);
        return call.command == Command::solve ? cli::solve(call) : carry_out(call);
    });
}
