#include "motionlib/generators/change_posture.h"

#include "motionlib/body/track.h"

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
                     const std::vector<KeyPose>& to, double energy) {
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

    const bool to_standing = to.size() == 1;
    return {.phases = {{changing.duration}},
            .bake = [&body, mark, changing, to_standing](const Timing& timing, Animation& animation) {
                animation.base().play(timing.clock.start(),
                                      [&body, mark, changing, clock = timing.clock](double time) {
                                          return placed(changing.at(body, clock(time)), mark);
                                      });
                if (to_standing) animation.base().rest(timing.clock.end(), mark);
            }};
}

}  // namespace cueline::motionlib
