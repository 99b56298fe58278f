// Rigs whose hierarchy is not their body's, rigs that lack joints, and rigs that are broken.
#include "motionlib/body/rig.h"
#include "motionlib/import/character.h"
#include "motionlib/import/node_roles.h"
#include "motionlib/import/sanity.h"
#include "scene/text.h"
#include "tests/support/files.h"
#include "tests/support/rigs.h"

using namespace cueline;
using namespace cueline::motionlib;
using namespace cueline::test;

namespace {

/// A rig of boxes, in which every place is given in the model's space.
struct BoxRig {
    Model model{.file = "rig", .nodes = {{"rig"}}};

    int number_of(const std::string& name) const {
        return int(std::ranges::find(model.nodes, name, &Model::Node::name) - model.nodes.begin());
    }

    void add_control(const std::string& name, const std::string& parent, const Vec3& place) {
        const int above = number_of(parent);
        model.nodes.push_back({name, above, rest_pose(model)[above].inverse() * Eigen::Translation3d(place)});
    }

    void add_bone(const std::string& name, const std::string& parent, const Vec3& from, const Vec3& to,
                  double girth = 0.03) {
        add_control(name, parent, from);
        const Vec3 margin = (to - from).cwiseAbs().unaryExpr([&](double x) { return x < girth ? girth : 0; });
        scene::Mesh mesh;
        mesh.add_box({(to - from).cwiseMin(0) - margin, (to - from).cwiseMax(0) + margin});
        model.parts.push_back({number_of(name), mesh});
    }
};

enum class RigifyForm : std::uint8_t { metarig, generated, deform_bones_only };

Model rigify(RigifyForm form) {
    const bool is_meta = form == RigifyForm::metarig;
    const std::string prefix = is_meta ? "" : "DEF-";
    const auto vertebra = [&](int i) { return prefix + (i == 0 ? "spine" : fmt::format("spine.{:03}", i)); };
    BoxRig rig;
    constexpr std::array heights{1.0, 1.15, 1.3, 1.45, 1.65, 1.72, 1.78, 2.0};
    for (int i = 0; i < 7; ++i)
        rig.add_bone(vertebra(i), i == 0 ? "rig" : vertebra(i - 1), {0, heights[i], 0},
                     {0, heights[i + 1], 0});
    std::array<std::string, 3> holders{"rig", "rig", "rig"};  // of the legs, the arms and the face
    if (is_meta) {
        holders = {vertebra(0), vertebra(3), "face"};
        rig.add_control("face", vertebra(6), {0, 1.78, 0});
    } else if (form == RigifyForm::generated) {
        holders = {"ORG-spine", "ORG-spine.003", "ORG-face"};
        rig.add_control("torso", "rig", {0, 1.08, 0});
        rig.add_control("ORG-spine", "torso", {0, 1, 0});
        rig.add_control("ORG-spine.003", "torso", {0, 1.45, 0});
        rig.add_control("head", "ORG-spine.003", {0, 1.78, 0});
        rig.add_control("ORG-face", "ORG-spine.003", {0, 1.78, 0});
    }
    rig.add_bone(prefix + "chin", holders[2], {0, 1.73, 0.13}, {0, 1.76, 0.14}, 0.01);
    rig.add_bone(prefix + "nose", holders[2], {0, 1.88, 0.13}, {0, 1.83, 0.16}, 0.01);
    for (const Side side : both_sides) {
        const auto add = [&](const std::string& name, const std::string& parent, const Vec3& from,
                             const Vec3& to) {
            const std::string full = prefix + name + (side == left ? ".L" : ".R");
            rig.add_bone(full, parent, sided(side, from), sided(side, to));
            return full;
        };
        add("pelvis", holders[0], {0, 1, 0}, {0.11, 1.15, 0.04});
        add("breast", holders[1], {0.12, 1.46, 0}, {0.12, 1.46, 0.09});
        const std::string collar = add("shoulder", holders[1], {0.02, 1.6, 0}, {0.17, 1.6, 0});
        const std::string arm =
            add("upper_arm", is_meta ? collar : holders[1], {0.2, 1.58, 0}, {0.48, 1.58, 0});
        add("hand", add("forearm", arm, {0.48, 1.58, 0}, {0.74, 1.58, 0}), {0.74, 1.58, 0}, {0.84, 1.58, 0});
        const std::string thigh = add("thigh", holders[0], {0.1, 1.07, 0}, {0.1, 0.54, 0});
        add("foot", add("shin", thigh, {0.1, 0.54, 0}, {0.1, 0.08, 0}), {0.1, 0.08, 0}, {0.1, 0, 0.15});
    }
    return rig.model;
}

Model block_figure(bool all_side_by_side) {
    BoxRig rig;
    rig.add_bone("torso", "rig", {0, 0.8, 0}, {0, 1.4, 0}, 0.2);
    const std::string above = all_side_by_side ? "rig" : "torso";
    rig.add_bone("head", above, {0, 1.4, 0}, {0, 1.8, 0}, 0.2);
    for (const Side side : both_sides) {
        const std::string suffix = side == left ? "-left" : "-right";
        const double x = outward(side);
        rig.add_bone("arm" + suffix, above, {0.28 * x, 1.35, 0}, {0.28 * x, 0.7, 0}, 0.08);
        rig.add_bone("leg" + suffix, "rig", {0.1 * x, 0.8, 0}, {0.1 * x, 0, 0}, 0.08);
    }
    return rig.model;
}

std::string doubts_in(const Model& model) {
    return scene::listed(doubts_about(model, humanoid_of(model)));
}

/// Holds one node in that place, from its rest.
Model with_a_clip(Model model, int node, const Transform& change) {
    const Transform place = change * model.nodes[node].rest;
    model.recordings.push_back(
        {"move", 1, 0, {{node, {{0, place.translation()}}, {{0, rotation_in(place)}}, {{0, Vec3::Ones()}}}}});
    return model;
}

}  // namespace

TEST_CASE("Rigify's trunk is the chain that carries its skin, in each form") {
    const RigifyForm form =
        GENERATE(RigifyForm::metarig, RigifyForm::generated, RigifyForm::deform_bones_only);
    const BoxRig rig{rigify(form)};
    const auto node = [&](const std::string& name) {
        return rig.number_of((form == RigifyForm::metarig ? "" : "DEF-") + name);
    };
    const Humanoid humanoid = humanoid_of(rig.model);
    CAPTURE(form);
    int role = joint::hips;
    for (const char* name : {"spine", "spine.001", "spine.002", "spine.003", "spine.004", "spine.006"})
        CHECK(humanoid.map[role++] == node(name));
    const std::vector<int> roles = roles_of_nodes(rig.model, humanoid);
    CHECK(roles.at(node("chin")) == joint::head);
    CHECK(roles.at(node("breast.L")) == joint::spine2);
    CHECK(roles.at(node("pelvis.R")) == joint::hips);
    CHECK(doubts_in(rig.model).empty());
}

TEST_CASE("a figure with one bone a limb has knees made up, and bends at them") {
    const Model model = block_figure(GENERATE(false, true));
    const Humanoid humanoid = humanoid_of(model);
    CHECK(model.nodes.at(humanoid.map[joint::spine2]).name == "torso");
    CHECK(model.nodes.at(humanoid.map[joint::head]).name == "head");
    CHECK(doubts_in(model).empty());

    const Body body = make_character(model, humanoid, 1.8);
    ik::Pose pose = ik::rest_pose(body.skeleton);
    pose.rotations[joint::left_up_leg] = Eigen::AngleAxisd(-scene::pi / 2, Vec3::UnitX());
    pose.rotations[joint::left_leg] = Eigen::AngleAxisd(scene::pi / 2, Vec3::UnitX());
    const scene::Mesh& leg = body.skin->meshes.at(3);
    scene::Mesh bent = leg;
    const std::size_t size = 3 * leg.positions.size();
    PosedSkin(*body.skin, body, pose)
        .deform(leg, {bent.positions[0].data(), size}, {bent.normals[0].data(), size});
    const auto frames = ik::forward_kinematics(body.skeleton, pose);
    for (const int role : {joint::left_leg, joint::left_foot}) {
        CHECK(std::ranges::any_of(bent.positions, [&](const Eigen::Vector3f& position) {
            return (position.cast<double>() - frames[role].position).norm() < 0.13;
        }));
    }
    CHECK(scene::bounds_of({bent}).sizes().y() == Approx(0.52).margin(0.02));
}

TEST_CASE("a skin that is bound to the wrong bones is told of") {
    CHECK(doubts_in(make_rig({})).empty());

    Model strayed = make_rig({});
    for (Model::Part& part : strayed.parts) {
        for (std::size_t i = 0; i < part.mesh.skin.size(); i += 7) {
            if (part.mesh.positions[i].x() > 0.6) part.mesh.skin[i] = {{joint::hips}, {1}};
        }
    }
    CHECK(contains(doubts_in(strayed), "rig: the skin of its left arm will tear"));

    BoxRig shifted{rigify(RigifyForm::metarig)};
    for (Model::Part& part : shifted.model.parts) {
        if (shifted.model.is_under(part.node, shifted.number_of("thigh.R")))
            part.mesh.transform(Transform(Eigen::Translation3d(0, 0, 1)));
    }
    CHECK(contains(doubts_in(shifted.model), "its right leg will tear"));
}

TEST_CASE("a clip that is upside down or tears a limb is told of, and one that lies down is not") {
    const BoxRig rig{rigify(RigifyForm::metarig)};
    const auto turn = [](double degrees) {
        return Transform(Eigen::AngleAxisd(scene::radians(degrees), Vec3::UnitX()));
    };
    CHECK(doubts_in(with_a_clip(rig.model, rig.number_of("spine"), turn(90))).empty());
    CHECK(contains(doubts_in(with_a_clip(rig.model, rig.number_of("spine"), turn(180))),
                   "clip \"move\" is upside down"));
    CHECK(contains(
        doubts_in(with_a_clip(rig.model, rig.number_of("hand.R"), Transform(Eigen::Translation3d(0, 1, 0)))),
        "tears the right arm"));

    Model folded = with_a_clip(rig.model, rig.number_of("thigh.L"), turn(180));
    folded.recordings[0].channels.push_back(
        with_a_clip(rig.model, rig.number_of("thigh.R"), turn(180)).recordings[0].channels[0]);
    CHECK(contains(doubts_in(folded), "has its legs upside down"));
}
