#include "motionlib/import/node_roles.h"

#include <algorithm>

#include "scene/curve.h"

namespace cueline::motionlib {
namespace {

/// The trunk and the head are thick, so a breast is not taken for part of an arm, or a chin for part of the
/// neck.
double gap_to_part(const Humanoid& humanoid, int role, const Vec3& place) {
    const Vec3& start = humanoid.places[role];
    const bool is_last = std::ranges::count(all_roles(), role + 1) == 0;
    const Vec3 end = role == joint::head ? Vec3(start + 0.2 * humanoid.leg() * Vec3::UnitY())
                                         : humanoid.places[is_last ? role : role + 1];
    const double radius = role <= joint::spine2 || role == joint::head ? 0.1 * humanoid.leg() : 0;
    return scene::Curve({start, end}).nearest(place).distance - radius;
}

}  // namespace

std::vector<int> roles_of_nodes(const Model& model, const Humanoid& humanoid) {
    const JointTree tree(model, humanoid.pose);
    std::vector<int> roles(model.nodes.size(), -1);
    for (const int role : all_roles()) {
        if (humanoid.map.has(role)) roles[humanoid.map[role]] = role;
    }
    for (std::size_t i = 0; i < roles.size(); ++i) {
        if (const int parent = model.nodes[i].parent; roles[i] < 0 && parent >= 0) roles[i] = roles[parent];
    }
    for (int node = 0; node < std::ssize(roles); ++node) {
        // One between the hips and the back belongs to the hips, though most of what it carries is far above.
        const auto carries = [&](int role) {
            return humanoid.map.has(role) && model.is_under(humanoid.map[role], node);
        };
        if (roles[node] == joint::hips &&
            (carries(joint::spine) || carries(joint::spine1) || carries(joint::spine2)))
            continue;
        const Vec3 place = humanoid.axes * tree.middle_below(node);
        const bool is_far =
            place.y() > humanoid.places[joint::spine2].y() && node != humanoid.map[joint::hips];
        if (roles[node] > joint::hips || (roles[node] == joint::hips && !is_far)) continue;
        roles[node] = std::ranges::min(all_roles(), {}, [&](int role) {
            return humanoid.map.has(role) ? gap_to_part(humanoid, role, place) : HUGE_VAL;
        });
    }
    return roles;
}

}  // namespace cueline::motionlib
