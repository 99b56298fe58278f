#include "director/staging/clips.h"

#include <fmt/format.h>

#include "director/staging/generators.h"
#include "director/staging/gestures.h"
#include "director/staging/props/boarding.h"
#include "director/staging/props/seats.h"
#include "grammar/english/referents.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

scene::ClipUse use_of(const Performer& who) {
    return who.call.manner.clip.over(who.action().motion.clip_use);
}

/// A time that is said is filled at the clip's own pace. A stroke's duration stretches a clip that does not
/// loop.
motionlib::Reel reel_for(const Performer& who, const std::shared_ptr<const motionlib::Clip>& clip) {
    const scene::ClipUse use = use_of(who);
    const double whole = clip->footage.duration();
    if (use.from.value_or(0) + 0.05 > std::min(use.to.value_or(whole), whole) && (use.from || use.to))
        throw grammar::Objection{fmt::format(
            "There is nothing of \"{}\" between those times: it is {:.2f} s long.", clip->name, whole)};
    const motionlib::Reel once(clip, use, std::nullopt);
    const Manner& manner = who.call.manner;
    const std::optional<double> seconds = manner.duration ? manner.duration : manner.seconds;
    if (!seconds) return once;
    const bool fills_it = manner.seconds ? once.loops() || *seconds > once.once()
                                         : once.loops() && *seconds > 1.35 * once.once();
    return fills_it ? motionlib::Reel(clip, use, seconds) : once;
}

}  // namespace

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
               : who.show.setup.assets.clip_on(who.body, best->source, best->recording);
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

Task& play(Performer& who, const motionlib::Reel& reel, StepId step) {
    const motionlib::Controls first = reel.at(0);
    const PostureId starts = motionlib::posture_of(first).id;
    const bool sits = motionlib::is_on_a_seat(first);
    if (sits && who.stage[who.now.posture].on_seat && !who.world.vehicle_of(who.actor)) {
        come_to_the_edge(who, step);
        who.world.vacate(who.actor);
    } else if (who.now.posture != starts) {
        if (sits)
            who.warn(scene::Code::done_otherwise,
                     fmt::format("plays a clip of somebody who sits, and {} has no seat", who.name()));
        get_out_first(who);
        who.change_posture(step, starts);
    }
    Task* before = who.last_in_turn();
    const bool follows_a_clip = before != nullptr && who.step(before->step).by == Binding::clip &&
                                before->lap() == nullptr && before->step != step;
    if (follows_a_clip) before->skill.release = 0;
    auto [skill, end] = play_clip(who.body, who.now.mark, reel, use_of(who).holds, follows_a_clip);
    if (!who.world.set().empty() && !who.now.perch && (end.at - who.now.mark.at).norm() > 0.5 &&
        !who.world.ground().is_clear(scene::Curve({who.now.mark.at, end.at})))
        who.warn(scene::Code::collides, "plays a clip that goes through something");
    who.now.mark = end;
    who.now.posture = motionlib::posture_of(reel.at(reel.length())).id;
    who.now.keys = keys_to(who.body, who.stage[who.now.posture]);
    return who.start({.skill = std::move(skill), .step = step, .swung = who.now.swingable()});
}

void play_clip(Performer& who) {
    const std::shared_ptr<const motionlib::Clip> clip = clip_for(who, "wait");
    if (!clip) return who.stand_by();
    const motionlib::Reel reel = reel_for(who, clip);
    const bool stays_seated = who.stage[who.now.posture].on_seat && motionlib::is_on_a_seat(reel.at(0)) &&
                              motionlib::is_on_a_seat(reel.at(reel.length()));
    const bool is_upper_body = use_of(who).is_upper_body || stays_seated;
    const StepId step = who.add_step(is_upper_body ? ~scene::both_legs : scene::Limbs().set(), Binding::clip);
    who.step(step).clip = clip->name;
    if (!is_upper_body) {
        play(who, reel, step).to = 1;
        return;
    }
    const bool holds = use_of(who).holds;
    const std::array grip{who.now.holding[0].has_value(), who.now.holding[1].has_value()};
    Task task = gesture_task(
        who, step,
        {.make = [=](const motionlib::Body& body,
                     const motionlib::Gesture&) { return play_upper_body(body, reel, holds, grip); },
         .gesture = gesture_of(who, scene::Part::chest),
         .lasts = holds});
    task.swung = who.now.swingable();
    who.start(std::move(task));
}

}  // namespace cueline::director
