#include "motionlib/import/humanoid.h"

#include <fmt/format.h>

#include "motionlib/body/rig.h"
#include "scene/diagnostic.h"
#include "scene/easing.h"
#include "scene/text.h"

namespace cueline::motionlib {
namespace {

using namespace joint;
using scene::radians;

/// The rotation that takes Y to `up`, and X as near to `leftward` as that allows.
Quat upright_frame(const Vec3& up, const Vec3& leftward) {
    const Vec3 y = up.normalized();
    return with_axes((leftward - y * y.dot(leftward)).normalized(), y);
}

struct Stance {
    Vec3 across_hips, across_shoulders, trunk, legs;

    Stance(const JointMap& map, const NodePoses& pose) {
        const auto at = [&](int role) -> Vec3 { return pose[map[role]].translation(); };
        across_hips = at(left_up_leg) - at(right_up_leg);
        across_shoulders = at(left_arm) - at(right_arm);
        trunk = (at(left_arm) + at(right_arm) - at(left_up_leg) - at(right_up_leg)) / 2;
        legs = trunk;
        if (map.has(left_leg) && map.has(right_leg))
            legs = (at(left_up_leg) + at(right_up_leg) - at(left_leg) - at(right_leg)) / 2;
    }

    /// 1 for a body that is straight and not twisted.
    double straightness() const {
        return std::min(trunk.normalized().dot(legs.normalized()),
                        across_hips.normalized().dot(across_shoulders.normalized()));
    }
};

NodePoses straightest_frame(const Model& model, const JointMap& map) {
    constexpr int tries = 60;
    NodePoses best;
    for (int i = 1; i <= tries; ++i) {
        const Model::Recording& recording = model.recordings.front();
        NodePoses pose = recorded_pose(model, recording, recording.duration * i / tries);
        if (best.empty() || Stance(map, pose).straightness() > Stance(map, best).straightness())
            best = std::move(pose);
    }
    return best;
}

class Fitter {
public:
    Fitter(const JointTree& tree, Humanoid& body)
        : tree_(tree), body_(body), places_(body.places), turns_(body.turns) {}

    void run() {
        places_.fill(Vec3::Zero());
        turns_.fill(Quat::Identity());
        for (const int role : all_roles()) {
            if (body_.map.has(role))
                places_[role] = body_.axes * tree_[body_.carriers[role] = body_.map[role]].place;
        }
        for (const Side side : both_sides) {
            for (const int end : {on_side(side, left_hand), on_side(side, left_foot)})
                body_.map.has(end - 1) ? make_up_end(end) : divide_limb(end - 2);
        }
        unit_ = body_.leg() / standard_leg;
        fit_trunk();
        for (const Side side : both_sides) {
            fit_arm(side);
            fit_leg(side);
        }
    }

private:
    Vec3 middle(int left_role) const { return (places_[left_role] + places_[left_role + right_side]) / 2; }
    Vec3 direction(int role) const { return (places_[role + 1] - places_[role]).normalized(); }
    Vec3 middle_below(int role) const { return body_.axes * tree_.middle_below(body_.carriers[role]); }

    void make_up(int role, int on, const Vec3& place) {
        if (body_.map.has(role)) return;
        body_.carriers[role] = body_.carriers[on];
        places_[role] = place;
    }

    void make_up_end(int role) {
        const Vec3 way = middle_below(role - 1) - places_[role - 1];
        const double upper = body_.bone(role - 2);
        const std::vector<int>& tips = tree_[body_.carriers[role - 1]].children;
        const Vec3 tip = tips.empty() ? places_[role - 1] : Vec3(body_.axes * tree_[tips.front()].place);
        make_up(
            role, role - 1,
            (tip - places_[role - 1]).norm() > 0.5 * upper
                ? tip
                : Vec3(places_[role - 1] +
                       0.95 * upper * (way.norm() > 0.1 * upper ? way.normalized() : direction(role - 2))));
    }

    /// How far the joints and the flesh that hang from a role go from it in that direction.
    double reach_of(int role, const Vec3& direction) const {
        double reach = 0;
        const auto extend = [&](int node, const Vec3& place) {
            if (tree_.model.is_under(node, body_.carriers[role]))
                reach = std::max(reach, direction.dot(body_.axes * place - places_[role]));
        };
        for (const int node : tree_.numbers) extend(node, tree_[node].place);
        for (const scene::Mesh& mesh : posed_meshes(tree_.model, body_.pose)) {
            for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
                const auto& [nodes, weights] = mesh.skin[i];
                extend(nodes[std::ranges::max_element(weights) - weights.begin()],
                       mesh.positions[i].cast<double>());
            }
        }
        return reach;
    }

    /// A limb of one bone gets a wrist or an ankle near its end, and an elbow or a knee halfway there. Its
    /// bone is often at an edge of its flesh, and so only roughly shows which way it goes.
    void divide_limb(int role) {
        const Vec3 way = snapped(middle_below(role) - places_[role], radians(25));
        const bool is_arm = role == left_arm || role == right_arm;
        make_up(role + 2, role, places_[role] + (is_arm ? 0.8 : 0.9) * reach_of(role, way) * way);
        make_up(role + 1, role, (places_[role] + places_[role + 2]) / 2);
    }

    /// A joint that is made up lies just short of the next real one, so that both turn about one point.
    void fit_trunk() {
        const Vec3 up = (middle(left_arm) - middle(left_up_leg)).normalized();
        const Vec3 gap = 0.01 * unit_ * up;
        // Rigs put their hips anywhere from the floor to the navel. Any point that moves with them will do.
        places_[hips] = middle(left_up_leg) + 0.055 * unit_ * (body_.has_rest ? Vec3::UnitY() : up);
        const int lowest = body_.map.has(spine1) ? spine1 : body_.map.has(spine) ? spine : hips;
        make_up(spine2, lowest, places_[lowest] + 3 * gap);
        make_up(spine1, body_.map.has(spine) ? spine : hips, places_[spine2] - gap);
        make_up(spine, hips, places_[spine1] - gap);
        make_up(head, body_.map.has(neck) ? neck : spine2,
                body_.map.has(neck) ? Vec3(places_[neck] + gap) : Vec3(middle(left_arm) + 14 * gap));
        make_up(neck, spine2, places_[head] - gap);
        if (body_.has_rest) return;

        const Vec3 low = (places_[left_up_leg] - places_[right_up_leg]).normalized();
        const Vec3 high = (places_[left_arm] - places_[right_arm]).normalized();
        for (const int role : {hips, spine, spine1, spine2})
            turns_[role] = upright_frame(up, low + (high - low) * role / spine2);
        const Vec3 crown = middle_below(head) - places_[neck];
        turns_[neck] = turns_[head] = upright_frame(crown.normalized() + up, high);
    }

    void fit_arm(Side side) {
        const int arm = on_side(side, left_arm);
        const Vec3 out = outward(side) * Vec3::UnitX();
        turns_[arm - 1] = turns_[spine2];
        make_up(arm - 1, spine2, places_[arm] - turns_[spine2] * out * 0.01 * unit_);
        Quat turn = arc_between(turns_[spine2] * out, direction(arm)) * turns_[spine2];
        // An elbow that is plainly bent shows how the upper arm is rolled: in the T-pose it bends forward.
        const Vec3 forearm = turn.conjugate() * direction(arm + 1);
        const double bend = std::acos(std::clamp(forearm.dot(out), -1.0, 1.0));
        turn *= Quat(Eigen::AngleAxisd(
            std::atan2(-forearm.y(), forearm.z()) * scene::ease(bend, radians(15), radians(40)),
            Vec3::UnitX()));
        turns_[arm] = turn;
        turns_[arm + 2] = turns_[arm + 1] = arc_between(turn * out, direction(arm + 1)) * turn;
    }

    void fit_leg(Side side) {
        const int thigh = on_side(side, left_up_leg);
        const int foot = thigh + 2;
        const Vec3 down = -Vec3::UnitY();
        turns_[thigh] = arc_between(turns_[hips] * down, direction(thigh)) * turns_[hips];
        turns_[thigh + 1] = arc_between(turns_[thigh] * down, direction(thigh + 1)) * turns_[thigh];
        make_up(foot + 1, foot, places_[foot] + turns_[thigh + 1] * Vec3(0, -0.048, 0.135) * unit_);

        // A skin is bound with its soles on the floor. A bare skeleton's feet go with its shins.
        if (tree_.model.parts.empty()) turns_[foot] = turns_[thigh + 1];
        const Vec3 toes = turns_[foot].conjugate() * direction(foot);
        const double splay = scene::yaw_of(toes);
        if (body_.map.has(foot + 1) && std::abs(splay) < radians(60) && std::abs(toes.y()) < 0.95)
            turns_[foot] *= Quat(Eigen::AngleAxisd(splay, Vec3::UnitY()));
        turns_[foot + 1] = turns_[foot];
    }

    const JointTree& tree_;
    Humanoid& body_;
    std::array<Vec3, count>& places_;
    std::array<Quat, count>& turns_;
    double unit_ = 1;  ///< the file's units in a metre of the standard body
};

}  // namespace

double Humanoid::leg() const {
    return (bone(left_up_leg) + bone(left_leg) + bone(right_up_leg) + bone(right_leg)) / 2;
}

double Humanoid::arm_drop() const {
    return std::asin(std::clamp((places[left_arm] - places[left_forearm]).y() / bone(left_arm), -1.0, 1.0));
}

Vec3 snapped(const Vec3& direction, double within) {
    Eigen::Index axis = 0;
    const double along = direction.normalized().cwiseAbs().maxCoeff(&axis);
    return along > std::cos(within) ? Vec3(std::copysign(1.0, direction[axis]) * Vec3::Unit(axis))
                                    : direction.normalized();
}

std::string lack_of(const Model& model, const JointMap& map) {
    const auto is_rigid = [](const Model::Part& part) { return part.bones.empty(); };
    const auto is_found = [&](int role) { return role >= left_shoulder && map.has(role); };
    const bool has_no_bones = !model.parts.empty() && std::ranges::all_of(model.parts, is_rigid) &&
                              std::ranges::none_of(all_roles(), is_found);
    return fmt::format("{}no joints were found for {}", has_no_bones ? "it has no bones at all, so " : "",
                       scene::listed(map.lacking()));
}

Humanoid humanoid_of(const Model& model, const scene::JointNames& corrections) {
    Humanoid body{.pose = bind_pose(model)};
    body.map = map_joints(JointTree(model, body.pose), corrections);
    if (!body.map.lacking().empty() && model.parts.empty() && !model.recordings.empty()) {
        const Model::Recording& recording = model.recordings.front();
        body.map = map_joints(JointTree(model, recorded_pose(model, recording, recording.duration / 2)),
                              corrections);
    }
    if (!body.map.lacking().empty())
        throw scene::FileError(model.file, "is no humanoid: " + lack_of(model, body.map));

    if (model.parts.empty() && !model.recordings.empty() &&
        Stance(body.map, body.pose).straightness() < 0.9) {
        body.has_rest = false;
        body.pose = straightest_frame(model, body.map);
    }
    const Stance stance(body.map, body.pose);
    const Vec3 up = snapped(stance.trunk + 2 * stance.legs, radians(20));
    body.axes =
        upright_frame(up, snapped(stance.across_hips + stance.across_shoulders, radians(6))).conjugate();
    Fitter(JointTree(model, body.pose), body).run();

    const auto is_sound = [&](int role) {
        return body.places[role].allFinite() && std::abs(body.turns[role].norm() - 1) < 1e-3;
    };
    bool sound = std::ranges::all_of(all_roles(), is_sound);
    for (const Side side : both_sides) {
        for (const int role : {left_up_leg, left_leg, left_arm, left_forearm})
            sound &= body.bone(on_side(side, role)) > 0.02 * body.leg();
    }
    if (!sound || !(stance.trunk.norm() > 0.02 * body.leg()))
        throw scene::FileError(
            model.file,
            "is no humanoid: the joints that were found for its limbs are in one place, or in one line");
    return body;
}

}  // namespace cueline::motionlib
