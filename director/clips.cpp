#include "director/clips.h"

#include <fmt/format.h>

#include "motionlib/skills/play_clip.h"
#include "scene/text.h"

namespace cueline::director {

std::shared_ptr<const motionlib::Clip> clip_for(const Performer& who, std::string_view stand_in) {
    const std::string wanted = who.stroke().clip().value_or("");
    // "Armature|Walk" is how FBX tools show a clip's name.
    const std::string loosely = scene::lowered(wanted.substr(wanted.rfind('|') + 1));
    const ShelvedClip* best = nullptr;
    int best_fit = 0;
    std::vector<std::string_view> names;
    for (const ShelvedClip& each : who.board.performance.clips) {
        const std::filesystem::path file = each.source.model->file;
        const bool by_file =
            each.source.model->recordings.size() == 1 && (file.stem() == wanted || file.filename() == wanted);
        const int by_name = each.name() == wanted                               ? 2
                            : by_file || scene::lowered(each.name()) == loosely ? 1
                                                                                : 0;
        const int fit = by_name == 0 ? 0 : by_name + (each.actor == who.actor ? 2 : 0);
        if (fit > best_fit) best = &each;
        best_fit = std::max(best_fit, fit);
        names.push_back(each.name());
    }
    if (best != nullptr) return who.board.assets.clip(best->source, best->recording);
    // A file that is missing has had its own warning, and may be the reason.
    const auto& known = who.board.performance.diagnostics;
    const bool may_be_missing = std::ranges::any_of(known, [](const scene::Diagnostic& each) {
        return each.message.starts_with("actor") && each.message.find(" is missing; ") != each.message.npos;
    });
    who.report(
        fmt::format("plays the clip \"{}\", which is in no actor's model or clips{}; a {} stands in for it",
                    wanted, scene::suggestion(wanted, names), stand_in),
        may_be_missing ? scene::Severity::warning : scene::Severity::error);
    return nullptr;
}

Task& play(Performer& who, const std::shared_ptr<const motionlib::Clip>& clip, std::size_t step) {
    if (who.now.posture != clip->starts)
        who.change_posture(step, clip->starts, keys_to(who.body, clip->starts));
    auto [skill, end] = play_clip(who.body, who.now.mark, clip);
    if (!who.board.world.set().empty() && !who.player.perch &&
        !who.board.world.ground(World::Doors::as_they_are)
             .is_clear(scene::Curve({who.now.mark.at, end.at})) &&
        (end.at - who.now.mark.at).norm() > 0.5) {
        who.report("plays a clip that goes through something", scene::Severity::warning);
    }
    who.now.mark = end;
    who.now.posture = clip->ends;
    who.player.keys = keys_to(who.body, clip->ends);
    return who.start({.skill = std::move(skill), .step = step});
}

}  // namespace cueline::director
