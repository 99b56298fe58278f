// Models for tests, made from the mannequin as another tool might have written it.
#pragma once

#include "motionlib/import/joint_names.h"
#include "motionlib/import/model.h"
#include "motionlib/people/person.h"
#include "tests/support/test.h"

namespace cueline::test {

struct RigRecipe {
    /// Of the trunk's roles, and of one side's with "#" for the side.
    std::array<std::string, 14> names{"Hips", "Spine",    "Spine1", "Spine2", "Neck", "Head",  "#Shoulder",
                                      "#Arm", "#ForeArm", "#Hand",  "#UpLeg", "#Leg", "#Foot", "#ToeBase"};
    std::array<std::string, 2> sides{"Left", "Right"};
    motionlib::Transform space = motionlib::Transform::Identity();  ///< from ours to the file's
    double arm_drop = 0;

    std::string name_of(int role) const {
        const auto& roles = motionlib::all_roles();
        const auto place = std::size_t(std::ranges::find(roles, role) - roles.begin());
        if (place == roles.size()) return "tip" + std::to_string(role);
        std::string name = names[place < names.size() ? place : place - 8];
        if (const std::size_t mark = name.find('#'); mark != name.npos)
            name.replace(mark, 1, sides[place < names.size() ? 0 : 1]);
        return name;
    }
};

/// Its nodes are numbered as the roles are, and each has axes of its own.
inline motionlib::Model make_rig(const RigRecipe& recipe) {
    using namespace motionlib;
    const Body& body = standard_body();
    ik::Pose pose = ik::rest_pose(body.skeleton);
    for (const Side side : both_sides)
        pose.rotations[on_side(side, joint::left_arm)] =
            Eigen::AngleAxisd(-outward(side) * recipe.arm_drop, Vec3::UnitZ());

    Model model{.file = "rig"};
    std::vector<Model::Bone> bones;
    for (const ik::Frame& frame : ik::forward_kinematics(body.skeleton, pose)) {
        const int node = int(bones.size());
        const Transform world = recipe.space * Eigen::Translation3d(frame.position) *
                                Eigen::AngleAxisd(node, Vec3(1, 2, 3).normalized());
        const int parent = body.skeleton.joints[node].parent;
        model.nodes.push_back(
            {recipe.name_of(node), parent, parent < 0 ? world : bones[parent].offset * world});
        bones.push_back({node, world.inverse()});
    }
    model.nodes.push_back({.name = "skin", .parent = -1, .is_joint = false});
    const std::shared_ptr<const Skin> skin = skin_of(body, {}, Detail::near);
    for (scene::Mesh mesh : skin->meshes) {
        const std::size_t size = 3 * mesh.positions.size();
        PosedSkin(*skin, body, pose)
            .deform(scene::Mesh(mesh), {mesh.positions[0].data(), size}, {mesh.normals[0].data(), size});
        mesh.transform(recipe.space);
        model.parts.push_back({joint::count, mesh, bones});
    }
    return model;
}

}  // namespace cueline::test
