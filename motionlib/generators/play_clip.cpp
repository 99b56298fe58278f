#include "motionlib/generators/play_clip.h"

#include "motionlib/generators/passage.h"
#include "motionlib/pose/posture_file.h"
#include "motionlib/pose/postures.h"

namespace cueline::motionlib {
namespace {

using scene::level;

constexpr double moment = 0.05;  // seconds over which a velocity is measured

}  // namespace

ClipPlaying play_clip(const Body& body, const Mark& mark, const std::shared_ptr<const Clip>& clip) {
    const double length = clip->footage.duration() * body.tempo;
    const auto local = [&body, clip](double time) {
        return retargeted(body, clip->footage.at(time / body.tempo));
    };
    const auto velocity = [&](double time) -> Vec3 {
        return scene::turned(level(local(time + moment).pelvis - local(time).pelvis), mark.facing) / moment;
    };
    // A clip that is under way from its first frame needs a run-up, and one that is at its last a run-out.
    const auto time_for = [&](const Vec3& speed) {
        return body.tempo * std::max(0.4, 0.75 - 0.12 * speed.norm());
    };
    const Vec3 entering = velocity(0);
    const Vec3 leaving = velocity(length - moment);
    const double lead_in = time_for(entering);
    const double lead_out = clip->ends == scene::standing ? time_for(leaving) : 0;
    const auto pose = [local, origin = Mark{mark.at + entering * lead_in / 2, mark.facing}](double time) {
        return placed(local(time), origin);
    };
    Mark end = mark_under(body, pose(length), built_in_postures()[clip->ends]);
    end.at += leaving * lead_out / 2 + mark.at.y() * Vec3::UnitY();

    Skill skill{.phases = {{lead_in}, {length, 0.75, 1.35}},
                .moment = [=](double share) { return lead_in + share * length; }};
    if (lead_out > 0) skill.phases.push_back({lead_out});
    skill.bake = [=, &body](const Timing& timing, Animation& animation) {
        const Clock& clock = timing.clock;
        BaseLayer& base = animation.base();
        const double begins = clock.time_of(lead_in);
        const double ends = clock.time_of(lead_in + length);
        const Passage in(body, base.arriving(clock.start()), Vec3::Zero(), pose(0), entering, lead_in);
        base.play(clock.start(), [=](double time) { return in.at(std::min(clock(time) / lead_in, 1.0)); });
        base.play(begins, [=](double time) { return pose(clock(time) - lead_in); });
        if (lead_out == 0) return;
        const Passage out(body, pose(length), leaving, placed(resting(body), end), Vec3::Zero(), lead_out);
        base.play(ends, [=](double time) {
            return out.at(scene::ramp(clock(time) - lead_in - length, 0, lead_out));
        });
        base.rest(clock.end(), end);
    };
    return {skill, end};
}

}  // namespace cueline::motionlib
