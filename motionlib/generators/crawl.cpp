// On hands and knees. Each hand moves just before the opposite knee, and plans its prints as a foot does.
#include "motionlib/body/rig.h"
#include "motionlib/generators/locomotion/footsteps.h"
#include "motionlib/generators/locomotion/limb_timing.h"
#include "motionlib/generators/travel.h"
#include "motionlib/pose/posture_file.h"
#include "motionlib/pose/postures.h"

namespace cueline::motionlib {
namespace {

using scene::radians;

std::array<LegControls, 2> level_prints(const Vec3& left_place, double yaw) {
    return {{{left_place, {0, yaw, 0}}, {sided(right, left_place), {0, -yaw, 0}}}};
}

/// The rhythm of the hands, from that of the knees. All four limbs set off from rest, so the first has no
/// lead.
std::vector<Touchdown> rhythm_of_hands(std::vector<Touchdown> rhythm) {
    const CrawlingHand& hand = recorded_crawling_hand();
    for (std::size_t k = rhythm.size() - 1; k > 2; --k)
        rhythm[k].time = std::lerp(rhythm[k].time, rhythm[k - 1].time, 2 * hand.lead);
    for (Touchdown& each : rhythm) {
        each.side = opposite(each.side);
        each.stride.duty = hand.duty;
        // A lift is scaled by the length of its step against a walk's, which is twice a crawl's.
        each.stride.arcs.row(Stride::swing_lift) << 0, 0, 2 * hand.lift, 0, 0, 0, 0;
    }
    return rhythm;
}

class Crawling {
public:
    Crawling(const Body& body, const Journey& journey, const Route& route, const Timing& timing, Span span)
        : body_(body),
          key_(keys_to(body, crawling_posture()).back()),
          trajectory_(body, journey, route, timing, span),
          feet_(body, journey, trajectory_, plan_rhythm(body, journey, trajectory_, left),
                level_prints(key_.pose.legs[left].sole, toe_out)),
          hands_(body, journey, trajectory_, rhythm_of_hands(plan_rhythm(body, journey, trajectory_, left)),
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
        // The hips come down as the thighs part.
        const double parted =
            (mark.to_local(pose.legs[left].sole).z() - mark.to_local(pose.legs[right].sole).z()) /
            body_.scale;
        pose.pelvis.y() -= 0.13 * body_.scale * parted * parted;
        sway_trunk(pose, mark, time);
        for (const Side side : both_sides) {
            const LegControls hand = hands_.foot(side, time);
            pose.arms[side] = arm_to(body_, pose, side, hand.sole);
            lay_hand(body_, pose, side, hand.turn.y(), 1);
        }
        return pose;
    }

private:
    /// The posture gives the trunk's mean pitch, and the waves what it does about that.
    void sway_trunk(Controls& pose, const Mark& mark, double time) const {
        const double moving = scene::ease(trajectory_.velocity(time).norm() / body_.scale, 0, 0.3);
        const Stride::Waves wave = moving * feet_.swing(time).waves[left];
        pose.pelvis += scene::turned(Vec3(wave[Stride::sway] * body_.scale, 0, 0), mark.facing);
        // The trunk lies level, so it yaws about the pelvis's own Z, and rolls about the length of the spine.
        pose.pelvis_turn +=
            Vec3(radians(4) * moving + wave[Stride::chest_pitch], 0, -wave[Stride::pelvis_yaw]);
        const double bend = wave[Stride::chest_yaw] - wave[Stride::pelvis_yaw];
        pose.bend_spine({0, wave[Stride::chest_roll], -bend});
        pose.head.z() += 0.8 * wave[Stride::chest_yaw];
    }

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
