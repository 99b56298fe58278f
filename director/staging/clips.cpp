#include "director/staging/clips.h"

#include <fmt/format.h>

#include "director/staging/generators.h"
#include "motionlib/generators/play_clip.h"
#include "scene/text.h"

namespace cueline::director {

std::shared_ptr<const motionlib::Clip> find_clip(const Performer& who, ActionId action,
                                                 const std::string& wanted) {
    // "Armature|Walk" is how FBX tools show a clip's name.
    const std::string loosely = scene::lowered(wanted.substr(wanted.rfind('|') + 1));
    const auto fit_of = [&](const ShelvedClip& each) {
        if (each.action) return each.action == action ? 5 : 0;
        const std::filesystem::path file = each.source.model->file;
        const bool by_file =
            each.source.model->recordings.size() == 1 && (file.stem() == wanted || file.filename() == wanted);
        const int by_name = each.name() == wanted                               ? 2
                            : by_file || scene::lowered(each.name()) == loosely ? 1
                                                                                : 0;
        return by_name == 0 ? 0 : by_name + (each.actor == who.actor ? 2 : 0);
    };
    const std::vector<ShelvedClip>& clips = who.show.setup.clips;
    const auto best = std::ranges::max_element(clips, {}, fit_of);
    return best == clips.end() || fit_of(*best) == 0
               ? nullptr
               : who.show.setup.assets.clip(best->source, best->recording);
}

std::shared_ptr<const motionlib::Clip> clip_for(const Performer& who, std::string_view stand_in) {
    const std::string& wanted = who.action().motion.clip.empty() ? who.call.text : who.action().motion.clip;
    if (std::shared_ptr<const motionlib::Clip> clip = find_clip(who, who.call.action, wanted)) return clip;

    // An actor's file that is missing has had its own warning, and may be the reason.
    const bool may_be_missing =
        std::ranges::any_of(who.show.setup.tree.diagnostics, [&](const scene::Diagnostic& each) {
            return each.code == scene::Code::missing_file &&
                   std::ranges::count(who.stage.cast, each.about.at(0), &scene::CastMember::id) > 0;
        });
    std::vector<std::string_view> names;
    for (const ShelvedClip& each : who.show.setup.clips) names.push_back(each.name());
    who.report(
        scene::Code::no_such_clip,
        fmt::format("plays the clip \"{}\", which is in no actor's model or clips{}; a {} stands in for it",
                    wanted, scene::suggestion(wanted, names), stand_in),
        may_be_missing ? scene::Severity::warning : scene::Severity::error);
    return nullptr;
}

bool take_stride_of(const motionlib::Clip& clip, motionlib::Lap& lap) {
    if (!clip.cycle) return false;
    lap.cycle = clip.cycle;
    lap.gait = clip.cycle->gait();
    lap.stance = clip.cycle->stance;
    return true;
}

Task& play(Performer& who, const std::shared_ptr<const motionlib::Clip>& clip, StepId step) {
    if (who.now.posture != clip->starts) who.change_posture(step, clip->starts);
    auto [skill, end] = play_clip(who.body, who.now.mark, clip);
    if (!who.world.set().empty() && !who.now.perch && (end.at - who.now.mark.at).norm() > 0.5 &&
        !who.world.ground().is_clear(scene::Curve({who.now.mark.at, end.at})))
        who.warn(scene::Code::collides, "plays a clip that goes through something");
    who.now.mark = end;
    who.now.posture = clip->ends;
    who.now.keys = keys_to(who.body, who.stage[clip->ends]);
    return who.start({.skill = std::move(skill), .step = step});
}

void play_clip(Performer& who) {
    const std::shared_ptr<const motionlib::Clip> clip = clip_for(who, "wait");
    if (!clip) return who.stand_by();
    const StepId step = who.add_step(scene::Limbs().set(), Binding::clip);
    who.step(step).clip = clip->name;
    play(who, clip, step).to = 1;
}

}  // namespace cueline::director
