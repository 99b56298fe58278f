#include "motionlib/import/sanity.h"

#include <algorithm>

#include <fmt/format.h>

#include "motionlib/import/node_roles.h"
#include "scene/curve.h"
#include "scene/text.h"

namespace cueline::motionlib {
namespace {

using namespace joint;

constexpr double least_size = 1e-6;  // metres
constexpr int samples_of_a_clip = 12;

struct LimbName {
    int first_role = 0;
    std::string_view name;
};
constexpr std::array<LimbName, 4> limb_names{{{left_arm, "left arm"},
                                              {right_arm, "right arm"},
                                              {left_up_leg, "left leg"},
                                              {right_up_leg, "right leg"}}};

template <class Test>
std::vector<std::string> limbs_where(Test test) {
    std::vector<std::string> names;
    for (const auto& [first_role, name] : limb_names) {
        if (test(first_role)) names.emplace_back(name);
    }
    return names;
}

/// A model's skin in the pose in which it was bound.
class BoundSkin {
public:
    BoundSkin(const Model& model, const Humanoid& humanoid)
        : humanoid_(humanoid),
          roles_(roles_of_nodes(model, humanoid)),
          meshes_(posed_meshes(model, humanoid.pose)) {
        for (scene::Mesh& mesh : meshes_) mesh.transform(Transform(humanoid.axes));
    }

    bool tears(int limb) const { return lies_apart(limb) || has_a_rift(limb); }

private:
    /// How much of a vertex goes with the roles from `first` to `last`.
    double share(const scene::SkinWeights& skin, int first, int last) const {
        double sum = 0;
        for (int k = 0; k < 4; ++k) {
            if (const int role = roles_[skin.joints[k]]; role >= first && role <= last)
                sum += skin.weights[k];
        }
        return sum;
    }

    /// All the flesh of its two long bones is far from them, and so swings away when they turn.
    bool lies_apart(int limb) const {
        const scene::Curve bones(
            {humanoid_.places[limb], humanoid_.places[limb + 1], humanoid_.places[limb + 2]});
        const double length = humanoid_.bone(limb) + humanoid_.bone(limb + 1);
        bool has_flesh = false;
        for (const scene::Mesh& mesh : meshes_) {
            for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
                if (share(mesh.skin[i], limb, limb + 1) < 0.5) continue;
                if (bones.nearest(mesh.positions[i].cast<double>()).distance < 0.6 * length) return false;
                has_flesh = true;
            }
        }
        return has_flesh;
    }

    /// Far from where the limb is joined on, one end of a short edge goes with it, and the other stays
    /// behind. A skirt may well pass from one leg to the other.
    bool has_a_rift(int limb) const {
        const double length = humanoid_.bone(limb) + humanoid_.bone(limb + 1);
        const int twin = limb < right_shoulder ? limb + right_side : limb - right_side;
        const auto is_rift = [&](const scene::Mesh& mesh, std::uint32_t a, std::uint32_t b) {
            const double lever = (mesh.positions[a].cast<double>() - humanoid_.places[limb]).norm();
            if (lever < 0.7 * length || lever < 3 * (mesh.positions[a] - mesh.positions[b]).norm())
                return false;
            return share(mesh.skin[a], limb, limb + 3) >
                   0.8 + share(mesh.skin[b], limb, limb + 3) + share(mesh.skin[b], twin, twin + 3);
        };
        for (const scene::Mesh& mesh : meshes_) {
            for (const auto& [a, b, c] : mesh.triangles) {
                if (is_rift(mesh, a, b) || is_rift(mesh, b, c) || is_rift(mesh, c, a)) return true;
            }
        }
        return false;
    }

    const Humanoid& humanoid_;
    std::vector<int> roles_;
    scene::Meshes meshes_;
};

/// A few poses from all through a clip.
class ClipSamples {
public:
    ClipSamples(const Model& model, const Humanoid& humanoid, const Model::Recording& recording)
        : humanoid_(humanoid) {
        for (int i = 0; i < samples_of_a_clip; ++i)
            poses_.push_back(
                recorded_pose(model, recording, recording.duration * (i + 0.5) / samples_of_a_clip));
        if (humanoid.has_rest) up_ = snapped(trunk(rest_pose(model)), scene::radians(60));
    }

    /// Throughout, since a cartwheel is no fault.
    bool is_upside_down() const {
        return std::ranges::all_of(poses_,
                                   [&](const NodePoses& pose) { return trunk(pose).dot(up_) < -0.5; });
    }

    /// Throughout, they point from the hips to the head, as when the thighs are turned half round.
    bool has_its_legs_over_its_head() const {
        return std::ranges::all_of(poses_, [&](const NodePoses& pose) {
            return (middle(pose, left_foot) - middle(pose, left_up_leg)).normalized().dot(trunk(pose)) > 0.8;
        });
    }

    /// Most of the time, one of its bones is far from its length, as measured by the trunk.
    bool tears(int limb) const {
        const auto is_torn = [&](const NodePoses& pose) {
            const auto length = [&](const NodePoses& in, int role) {
                return (place(in, role + 1) - place(in, role)).norm() /
                       (middle(in, left_arm) - middle(in, left_up_leg)).norm();
            };
            return std::ranges::any_of(std::array{limb, limb + 1}, [&](int role) {
                return length(pose, role) > 1.8 * length(humanoid_.pose, role);
            });
        };
        return 2 * std::ranges::count_if(poses_, is_torn) > samples_of_a_clip;
    }

private:
    Vec3 place(const NodePoses& pose, int role) const {
        const int node = humanoid_.carriers[role];
        return pose[node] *
               (humanoid_.pose[node].inverse() * (humanoid_.axes.conjugate() * humanoid_.places[role]));
    }
    Vec3 middle(const NodePoses& pose, int left_role) const {
        return (place(pose, left_role) + place(pose, left_role + right_side)) / 2;
    }
    Vec3 trunk(const NodePoses& pose) const {
        return (middle(pose, left_arm) - middle(pose, left_up_leg)).normalized();
    }

    const Humanoid& humanoid_;
    std::vector<NodePoses> poses_;
    Vec3 up_ = Vec3::UnitY();
};

std::string fault_in(const ClipSamples& clip) {
    if (clip.has_its_legs_over_its_head()) return "has its legs upside down from start to end";
    if (clip.is_upside_down()) return "is upside down from start to end";
    const std::vector<std::string> torn = limbs_where([&](int limb) { return clip.tears(limb); });
    return torn.empty() ? ""
                        : fmt::format("tears the {} apart, and may be for another rig", scene::listed(torn));
}

}  // namespace

std::vector<std::string> doubts_about(const Model& model) {
    const NodePoses poses = rest_pose(model);
    const auto has_a_size = [&](const Model::Part& part) {
        const std::vector<Eigen::Vector3f>& points = part.mesh.positions;
        const Transform place =
            part.bones.empty() ? poses[part.node] : poses[part.bones[0].node] * part.bones[0].offset;
        return std::ranges::any_of(points, [&](const Eigen::Vector3f& point) {
            return (place.linear() * (point - points[0]).cast<double>()).norm() > least_size;
        });
    };
    if (model.parts.empty() || std::ranges::any_of(model.parts, has_a_size)) return {};
    return {model.file + ": its meshes have no size, so nothing of it is seen; a scale in it may be 0"};
}

std::vector<std::string> doubts_about(const Model& model, const Humanoid& humanoid) {
    std::vector<std::string> doubts;
    const BoundSkin skin(model, humanoid);
    if (const auto torn = limbs_where([&](int limb) { return skin.tears(limb); }); !torn.empty()) {
        doubts.push_back(
            fmt::format("{}: the skin of its {} will tear, as it is bound to bones that are far from it",
                        model.file, scene::listed(torn)));
    }
    for (const Model::Recording& recording : model.recordings) {
        if (const std::string fault = fault_in(ClipSamples(model, humanoid, recording)); !fault.empty())
            doubts.push_back(fmt::format("{}: clip \"{}\" {}", model.file, recording.name, fault));
    }
    return doubts;
}

}  // namespace cueline::motionlib
