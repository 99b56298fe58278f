#include "motionlib/import/character.h"

#include <algorithm>

#include "motionlib/body/rig.h"
#include "motionlib/body/skin.h"
#include "motionlib/import/limb_bends.h"
#include "motionlib/import/morphs.h"
#include "motionlib/import/node_roles.h"
#include "motionlib/import/small_bones.h"
#include "scene/diagnostic.h"

namespace cueline::motionlib {
namespace {

using namespace joint;
using Box = Eigen::AlignedBox3d;

constexpr double widest_spread = scene::radians(32);

/// A model's flesh, with its limbs straightened. All is in our axes and the file's units.
class Measurer {
public:
    Measurer(const Model& model, const Humanoid& humanoid)
        : roles(roles_of_nodes(model, humanoid)),
          meshes(posed_meshes(model, humanoid.pose)),
          humanoid_(humanoid) {
        for (scene::Mesh& mesh : meshes) mesh.transform(Transform(humanoid.axes));
        bend_stiff_limbs(humanoid, meshes, roles);
        each_vertex([&](int role, const Vec3& local) { flesh_[role].extend(local); });
        straighten();
        for (const int role : all_roles()) {
            const bool may_hold_things =
                role >= left_shoulder && (role - left_shoulder) % right_side <= left_hand - left_shoulder;
            if (!flesh_[role].isEmpty() && !may_hold_things)
                whole.extend(flesh_[role].translated(places_[role]));
        }
        // A staff or a train may reach below the soles.
        const int lowest = flesh_[left_foot].isEmpty() ? left_leg : left_foot;
        const double sole = flesh_[lowest].isEmpty() ? places_[left_foot].y()
                                                     : places_[lowest].y() + flesh_[lowest].min().y();
        whole.min().y() = std::min(sole, places_[left_foot].y() - 0.02 * humanoid.leg());
    }

    double height() const { return whole.max().y() - whole.min().y(); }

    /// Moves the joints of the toes, which `bind` then has too, to where a foot rolls well.
    Build build(std::array<Vec3, count>& bind) const {
        const double unit = humanoid_.leg() / standard_leg;
        const double ankle = places_[left_foot].y() - whole.min().y();
        Box foot = flesh_[left_foot];
        if (!flesh_[left_toe].isEmpty()) foot.extend(flesh_[left_toe].translated(offsets_[left_toe]));
        if (foot.isEmpty()) foot = {Vec3(0, 0, -0.06) * unit, Vec3(0, 0, 0.1) * unit};

        Build build{
            .offsets = offsets_, .height = height(), .heel = std::max(-0.8 * foot.min().z(), 0.01 * unit)};
        build.offsets[hips] = {0, places_[hips].y() - whole.min().y(), 0};
        const double ball = std::max(
            humanoid_.map.has(left_toe) ? offsets_[left_toe].z() : 0.92 * foot.max().z(), 0.03 * unit);
        build.offsets[left_toe] = {0, 0.027 * unit - ankle, ball};
        build.offsets[left_toe_end] = {0, 0, std::max(foot.max().z() - ball, 0.02 * unit)};
        build.offsets[left_hand_end] = {0.33 * (offsets_[left_forearm] + offsets_[left_hand]).x(), 0, 0};
        build.offsets[head_end] = {0, std::max(whole.max().y() - places_[head].y(), 0.05 * unit), 0};
        for (const Side side : both_sides) {
            const int role = on_side(side, left_foot);
            bind[role + 1] = bind[role] + humanoid_.turns[role] * build.offsets[left_toe];
        }
        build.back = flesh_[hips].isEmpty()
                         ? 0.118 * unit
                         : std::clamp(-flesh_[hips].min().z(), 0.06 * unit, 0.2 * height());
        build.arm_spread = arm_spread();
        for (int role = hips; role < head_end; ++role) {
            if (!flesh_[role].isEmpty())
                build.front = std::max(build.front, places_[role].z() + flesh_[role].max().z());
        }
        return build;
    }

    std::vector<int> roles;
    scene::Meshes meshes;
    Box whole;

private:
    /// `visit(role, place)`, with the role that carries most of the vertex, and in that role's frame.
    template <class Visit>
    void each_vertex(Visit visit) const {
        for (const scene::Mesh& mesh : meshes) {
            for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
                const auto& [nodes, weights] = mesh.skin[i];
                const int role = roles[nodes[std::ranges::max_element(weights) - weights.begin()]];
                visit(role, humanoid_.turns[role].conjugate() *
                                (mesh.positions[i].cast<double>() - humanoid_.places[role]));
            }
        }
    }

    /// Skills take the two sides to be alike, so each offset is the mean of both.
    void straighten() {
        const ik::Skeleton& skeleton = standard_body().skeleton;
        offsets_.fill(Vec3::Zero());
        places_.fill(Vec3::Zero());
        for (const int role : all_roles()) {
            const int parent = skeleton.joints[role].parent;
            if (parent < 0) continue;
            const Vec3 offset =
                humanoid_.turns[parent].conjugate() * (humanoid_.places[role] - humanoid_.places[parent]);
            if (role < left_shoulder) offsets_[role] = {0, offset.y(), offset.z()};
            if (role >= left_shoulder && role < right_shoulder) offsets_[role] = offset;
            if (role >= right_shoulder)
                offsets_[role - right_side] = (offsets_[role - right_side] + sided(right, offset)) / 2;
        }
        for (int role = right_shoulder; role < count; ++role)
            offsets_[role] = sided(right, offsets_[role - right_side]);
        for (int role = spine; role < count; ++role)
            places_[role] = places_[skeleton.joints[role].parent] + offsets_[role];
    }

    /// How much farther out than the mannequin's the arms must hang, for the hands to clear the hips.
    double arm_spread() const {
        const double arm = (offsets_[left_forearm] + offsets_[left_hand]).x();
        const double thickness =
            flesh_[left_forearm].isEmpty() ? 0 : std::min(flesh_[left_forearm].sizes().y() / 2, 0.2 * arm);
        double spread = 0;
        each_vertex([&](int role, const Vec3& local) {
            const Vec3 offset = places_[role] + local - places_[left_arm];
            const bool in_the_way =
                (role <= spine2 || role == left_up_leg) && -offset.y() > 0.6 * arm && -offset.y() < 1.2 * arm;
            if (in_the_way && std::abs(offset.z()) < 0.3 * arm)
                spread = std::max(spread, std::atan2(offset.x() + thickness, -offset.y()));
        });
        return std::clamp(spread - scene::radians(7), 0.0, widest_spread);
    }

    const Humanoid& humanoid_;
    std::array<Box, count> flesh_;
    std::array<Vec3, count> offsets_;
    std::array<Vec3, count> places_;  ///< in the T-pose, from the hips
};

/// Bones that play no role are kept: fingers, eyes and a jaw to be moved, and the likes of hair for whoever
/// takes the export further.
std::vector<int> add_extra_joints(const Model& model, const Humanoid& humanoid, const std::vector<int>& roles,
                                  const Transform& to_metres, Skin& skin) {
    std::vector<bool> is_bone(model.nodes.size(), false);
    for (const Model::Part& part : model.parts) {
        for (const Model::Bone& bone : part.bones) is_bone[bone.node] = true;
    }
    const JointTree tree(model, humanoid.pose);
    // A bone that only holds a thing, such as a sword, is moved by the model's own clips.
    std::vector<bool> holds_a_part(model.nodes.size(), false);
    for (const Model::Part& part : model.parts) {
        if (part.bones.empty() && tree[part.node].parent >= 0) holds_a_part[tree[part.node].parent] = true;
    }
    const auto drives = small_bones_of(model, humanoid);
    std::vector<int> joints = roles;
    for (int node = 0; node < std::ssize(model.nodes); ++node) {
        const int role = roles[node];
        const int above = tree[node].parent;
        const int parent = above >= 0 && roles[above] == role ? joints[above] : role;
        if (humanoid.map[role] == node) continue;
        joints[node] = parent;
        const bool is_kept =
            drives.contains(node) || (is_bone[node] && (tree[node].load > 0 || holds_a_part[node]));
        if (!is_kept || skin.bind.size() == UINT16_MAX) continue;
        joints[node] = int(skin.bind.size());
        skin.bind.push_back({to_metres * (humanoid.axes * tree[node].place), skin.bind[role].rotation});
        const Vec3 offset =
            skin.bind[role].rotation.conjugate() * (skin.bind.back().position - skin.bind[parent].position);
        Extra& extra = skin.extras.emplace_back(Extra{model.nodes[node].name, parent, offset});
        if (drives.contains(node)) extra.drive = drives.at(node);
        if (auto* phalanx = std::get_if<Phalanx>(&extra.drive))
            phalanx->bone = to_metres.linear() * phalanx->bone;
    }
    return joints;
}

/// Nodes that have become one joint add their weights.
void renumber(scene::SkinWeights& skin, const std::vector<int>& joints) {
    scene::SkinWeights merged;
    for (int k = 0, used = 0; k < 4; ++k) {
        if (skin.weights[k] == 0) continue;
        const auto joint = std::uint16_t(joints[skin.joints[k]]);
        const auto slot =
            std::find(merged.joints.begin(), merged.joints.begin() + used, joint) - merged.joints.begin();
        used = std::max(used, int(slot) + 1);
        merged.joints[slot] = joint;
        merged.weights[slot] += skin.weights[k];
    }
    skin = merged;
}

}  // namespace

double height_of(const Model& model, const Humanoid& humanoid) {
    return model.parts.empty() ? humanoid.leg() * scene::standard_height / standard_leg
                               : Measurer(model, humanoid).height();
}

Body make_character(const Model& model, const Humanoid& humanoid, double height) {
    if (model.parts.empty()) throw scene::FileError(model.file, "has a skeleton, but nothing to be seen");
    Measurer measured(model, humanoid);
    if (!(measured.height() > humanoid.leg() && measured.height() < 20 * humanoid.leg()))
        throw scene::FileError(model.file, "is no humanoid: its meshes do not fit the legs that were found");
    std::array<Vec3, count> places = humanoid.places;
    Body body = make_body(measured.build(places), height);

    const double metres = height / measured.height();
    const Transform to_metres = Eigen::Translation3d(body.offset(hips)) * Eigen::Scaling(metres) *
                                Eigen::Translation3d(-places[hips]);
    Skin skin{.meshes = std::move(measured.meshes)};
    for (int i = 0; i < count; ++i) {
        const ik::Joint& joint = body.skeleton.joints[i];
        skin.bind.push_back(joint.end_site ? ik::Frame{skin.bind[joint.parent] * joint.offset,
                                                       skin.bind[joint.parent].rotation}
                                           : ik::Frame{to_metres * places[i], humanoid.turns[i]});
        skin.sources[i] = humanoid.map.has(i) ? model.nodes[humanoid.map[i]].name : "";
    }
    const std::vector<int> joints = add_extra_joints(model, humanoid, measured.roles, to_metres, skin);
    for (scene::Mesh& mesh : skin.meshes) {
        mesh.transform(to_metres);
        for (scene::SkinWeights& weights : mesh.skin) renumber(weights, joints);
    }
    skin.joints_of_nodes = joints;
    skin.from_model = to_metres * humanoid.axes;
    map_morphs(skin);
    body.skin = std::make_shared<const Skin>(std::move(skin));
    return body;
}

}  // namespace cueline::motionlib
