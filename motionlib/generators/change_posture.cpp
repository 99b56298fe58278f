#include "motionlib/generators/change_posture.h"

#include "motionlib/body/track.h"
#include "motionlib/generators/passage.h"

namespace cueline::motionlib {
namespace {

class Changing {
public:
    void add(double seconds_later, const KeyPose& key) {
        duration += seconds_later;
        poses_.add(duration, key.pose);
        wrists_.add(duration, key.wrist);
        hands_.add(duration, {key.wing, key.flat, key.fingers});
    }

    /// Nobody moves symmetrically: the trunk twists a little on the way, and the right hand comes late.
    Controls at(const Body& body, double time) const {
        const double midway =
            std::pow(std::sin(scene::pi * time / duration), 2) * std::min(duration / 2, 1.0);
        Controls trunk = poses_.at(time);
        trunk.bend_spine(midway * Euler(0, scene::radians(7), -scene::radians(3)));
        const auto with_hands_of = [&](double when) {
            const Vec3 hand = hands_.at(when);
            return with_arms(body, {0, trunk, wrists_.at(when), hand.x(), hand.y(), hand.z()});
        };
        Controls pose = with_hands_of(time);
        pose.arms[right] = with_hands_of(time - 0.1 * body.tempo * midway).arms[right];
        return pose;
    }

    double duration = 0;

private:
    Track<Controls> poses_;
    Track<Vec3> wrists_;
    Track<Vec3> hands_;
};

}  // namespace

Skill change_posture(const Body& body, const Mark& mark, const std::vector<KeyPose>& from,
                     const std::vector<KeyPose>& to, double energy, const std::optional<Mark>& end) {
    const auto same = [](const KeyPose& a, const KeyPose& b) {
        return a.pose.pelvis == b.pose.pelvis && a.wrist == b.wrist;
    };
    const auto shared = std::size_t(std::ranges::mismatch(from, to, same).in1 - from.begin());
    const double haste = std::sqrt(vigour(energy));

    Changing changing;
    changing.add(0, from.back());
    for (std::size_t i = from.size() - 1; i >= shared; --i)
        changing.add(from[i].seconds / haste, from[i - 1]);
    for (std::size_t i = shared; i < to.size(); ++i) changing.add(to[i].seconds / haste, to[i]);
    if (changing.duration == 0) changing.add(0.5 * body.tempo, to.back());

    const auto pose_at = [&body, mark, end, changing, lies_down = to.size() > from.size(),
                          first = mark.to_world(scene::level(from.back().pose.pelvis)),
                          last =
                              end.value_or(mark).to_world(scene::level(to.back().pose.pelvis))](double time) {
        const Controls pose = changing.at(body, time);
        if (!end) return placed(pose, mark);
        const double down = lies_down ? time / changing.duration : 1 - time / changing.duration;
        const auto share = [&](double starts, double ends) {
            return lies_down ? scene::ease(down, starts, ends) : scene::ease(down, ends, starts);
        };
        const double facing = mark.facing + share(0.4, 0.85) * scene::wrapped(end->facing - mark.facing);
        const Vec3 hips = first + share(0.2, 0.6) * (last - first);
        return placed(pose, {hips - scene::turned(scene::level(pose.pelvis), facing), facing});
    };
    return {
        .phases = {{changing.duration}},
        .bake = [pose_at, mark, to_standing = to.size() == 1](const Timing& timing, Animation& animation) {
            animation.base().play(timing.clock.start(), [pose_at, clock = timing.clock](double time) {
                return pose_at(clock(time));
            });
            if (to_standing) animation.base().rest(timing.clock.end(), mark);
        }};
}

Skill shift_on_seat(const Body& body, const KeyPose& seated, const Mark& from, const Mark& to) {
    const double seconds = 1.3 * body.tempo;
    const Controls still = with_arms(body, seated);
    const Passage passage(body, placed(still, from), Vec3::Zero(), placed(still, to), Vec3::Zero(), seconds);
    const auto pose_at = [&body, passage, seconds](double time) {
        const double share = scene::ramp(time, 0, seconds);
        const double effort = scene::glide(share, 0, 0.35) * scene::glide(share, 1, 0.65);
        Controls pose = passage.at(share);
        const Mark seat{pose.pelvis, pose.pelvis_turn.y()};
        pose.pelvis.y() += 0.025 * effort * body.scale;
        pose.pelvis_turn.x() += scene::radians(16) * effort;
        pose.head.x() += scene::radians(6) * effort;
        for (const Side side : both_sides) {
            const Vec3 edge = seat.to_world(sided(side, Vec3(0.27 * body.breadth, 0.02, 0.1 * body.scale)));
            pose.arms[side] = mix(pose.arms[side], arm_to(body, pose, side, edge), effort);
        }
        return pose;
    };
    return {.phases = {{seconds}}, .bake = [pose_at](const Timing& timing, Animation& animation) {
                animation.base().play(timing.clock.start(), [pose_at, clock = timing.clock](double time) {
                    return pose_at(clock(time));
                });
            }};
}

}  // namespace cueline::motionlib
