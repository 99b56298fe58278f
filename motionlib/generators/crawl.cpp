// On hands and knees. Each hand moves with the opposite knee, and plans its prints as a foot does.
#include "motionlib/body/rig.h"
#include "motionlib/generators/locomotion/footsteps.h"
#include "motionlib/generators/travel.h"
#include "motionlib/pose/posture_file.h"
#include "motionlib/pose/postures.h"

namespace cueline::motionlib {
namespace {

using scene::radians;

std::array<LegControls, 2> level_prints(const Vec3& left_place, double yaw) {
    return {{{left_place, {0, yaw, 0}}, {sided(right, left_place), {0, -yaw, 0}}}};
}

class Crawling {
public:
    Crawling(const Body& body, const Journey& journey, const Route& route, const Timing& timing, Span span)
        : body_(body),
          key_(keys_to(body, crawling_posture()).back()),
          trajectory_(body, journey, route, timing, span),
          feet_(body, journey, trajectory_, plan_rhythm(body, journey, trajectory_, left),
                level_prints(key_.pose.legs[left].sole, toe_out)),
          hands_(body, journey, trajectory_, plan_rhythm(body, journey, trajectory_, right),
                 level_prints(key_.wrist, key_.fingers)) {}

    Controls operator()(double time) const {
        const Mark mark = trajectory_.mark(time);
        Controls pose = placed(key_.pose, mark);
        for (const Side side : both_sides) {
            const double tucked = pose.legs[side].turn.x();
            pose.legs[side] = feet_.foot(side, time);
            pose.legs[side].turn.x() = tucked;
            pose.legs[side].grip = 1;
        }
        // The hips go with the knees and the shoulders with the hands, so the spine winds from side to side.
        const double stride =
            mark.to_local(pose.legs[left].sole).z() - mark.to_local(pose.legs[right].sole).z();
        const double wind = stride / (0.3 * body_.scale);
        const double moving = scene::ease(trajectory_.velocity(time).norm() / body_.scale, 0, 0.3);
        pose.pelvis.y() -= 0.012 * body_.scale * wind * wind;
        pose.pelvis_turn += Vec3(radians(4) * moving, 0, -radians(6) * wind);
        pose.bend_spine({0, radians(6) * wind, radians(12) * wind});
        pose.head.z() -= radians(5) * wind;
        for (const Side side : both_sides) {
            const LegControls hand = hands_.foot(side, time);
            pose.arms[side] = arm_to(body_, pose, side, hand.sole);
            lay_hand(body_, pose, side, hand.turn.y(), 1);
        }
        return pose;
    }

private:
    const Body& body_;
    KeyPose key_;
    Trajectory trajectory_;
    Footsteps feet_;
    Footsteps hands_;
};

}  // namespace

const scene::Posture& crawling_posture() {
    return built_in_posture("all_fours");
}

Skill crawl(const Body& body, const Journey& journey, const std::shared_ptr<const Route>& route) {
    return {.phases = phases_of(*route),
            .bake = [&body, journey, route](const Timing& timing, Animation& animation) {
                for (const Span& span : timing.clock.moves()) {
                    const Crawling crawling(body, journey, *route, timing, span);
                    animation.base().play(span.start, crawling);
                    animation.base().play(span.end, [pose = crawling(span.end)](double) { return pose; });
                }
            }};
}

}  // namespace cueline::motionlib
