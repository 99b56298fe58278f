// What skills animate: a rig's handles rather than its joints. Every channel blends linearly, and a foot that
// is planted in two poses stays planted in any blend of them.
#pragma once

#include "motionlib/body/body.h"
#include "scene/expression.h"
#include "scene/memo.h"

namespace cueline::motionlib {

/// Angles about X (pitch: forward), Y (yaw: to the left) and Z (roll: to the right). Yaw applies outermost.
using Euler = Vec3;

struct LegControls {
    Vec3 sole = Vec3::Zero();   ///< world; the point under the ankle if the foot lay flat
    Euler turn = Vec3::Zero();  ///< world; pitch rolls the foot onto its ball, or back onto its heel
    double grip = 0;            ///< 1 keeps the toes level as the heel rises
    double splay = 0;           ///< by which the knee falls outward, about the line from hip to ankle
};

/// Given as for the left arm. The right arm mirrors it.
struct ArmControls {
    Eigen::Vector4d shoulder = Eigen::Vector4d::Zero();  ///< a quaternion in the chest's frame, of any length
    double shrug = 0;                                    ///< of the collarbone, up
    double hunch = 0;                                    ///< of the collarbone, forward
    double elbow = 0;
    double pronation = 0;  ///< 0 has the palm facing the body; positive turns it down
    double flex = 0;       ///< of the wrist, toward the palm
    double deviation = 0;
    scene::HandShape hand = scene::HandShape::Zero();
};

struct Controls {
    Vec3 pelvis = Vec3::Zero();        ///< world
    Euler pelvis_turn = Vec3::Zero();  ///< world
    std::array<Euler, 3> spine{Vec3::Zero(), Vec3::Zero(), Vec3::Zero()};
    Euler head = Vec3::Zero();  ///< from the chest; the neck takes a share
    std::array<LegControls, 2> legs;
    std::array<ArmControls, 2> arms;

    /// Spreads `turn` evenly along the spine, on top of what is there.
    void bend_spine(const Euler& turn) {
        for (Euler& vertebra : spine) vertebra += turn / 3;
    }
    Euler spine_turn() const { return spine[0] + spine[1] + spine[2]; }
};

/// `each_channel(f, a, b, ...)` calls `f` with each number of `a` and its fellows in the others.
template <class F, class First, class... Rest>
void each_channel(F&& f, First& first, Rest&... rest) {
    using T = std::remove_const_t<First>;
    if constexpr (std::is_same_v<T, double>) {
        f(first, rest...);
    } else if constexpr (std::is_same_v<T, LegControls>) {
        each_channel(f, first.sole, rest.sole...);
        each_channel(f, first.turn, rest.turn...);
        f(first.grip, rest.grip...);
        f(first.splay, rest.splay...);
    } else if constexpr (std::is_same_v<T, ArmControls>) {
        each_channel(f, first.shoulder, rest.shoulder...);
        for (const auto angle : {&T::shrug, &T::hunch, &T::elbow, &T::pronation, &T::flex, &T::deviation}) {
            f(first.*angle, rest.*angle...);
        }
        each_channel(f, first.hand, rest.hand...);
    } else if constexpr (std::is_same_v<T, Controls>) {
        for (const auto v : {&T::pelvis, &T::pelvis_turn, &T::head}) each_channel(f, first.*v, rest.*v...);
        each_channel(f, first.spine, rest.spine...);
        each_channel(f, first.legs, rest.legs...);
        each_channel(f, first.arms, rest.arms...);
    } else if constexpr (requires { T::channels(); }) {
        const auto visit = [&](auto member) { each_channel(f, first.*member, rest.*member...); };
        std::apply([&](auto... members) { (visit(members), ...); }, T::channels());
    } else {
        for (int i = 0; i < int(first.size()); ++i) each_channel(f, first[i], rest[i]...);
    }
}

template <class T>
T mix(T a, const T& b, double share_of_b) {
    each_channel([&](double& x, double y) { x += share_of_b * (y - x); }, a, b);
    return a;
}

/// As mix(), for arms whose shoulders may be given by quaternions of opposite signs.
inline ArmControls blended(const ArmControls& a, ArmControls b, double share_of_b) {
    if (a.shoulder.dot(b.shoulder) < 0) b.shoulder *= -1;
    return mix(a, b, share_of_b);
}

inline void add_to(scene::Recipe& recipe, const Controls& controls) {
    each_channel([&](double channel) { recipe.add(channel); }, controls);
}

/// `a - b`, going the short way round for world angles, which may have counted different whole turns.
Controls difference(Controls a, const Controls& b);

/// A pose made at the origin, moved onto a mark.
Controls placed(Controls local, const Mark& mark);

}  // namespace cueline::motionlib
