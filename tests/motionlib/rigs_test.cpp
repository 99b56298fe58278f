#include "tests/support/rigs.h"

#include "motionlib/body/rig.h"
#include "motionlib/formats/model_bytes.h"
#include "motionlib/import/character.h"
#include "motionlib/import/node_roles.h"
#include "motionlib/import/small_bones.h"
#include "motionlib/pose/posture_file.h"
#include "motionlib/pose/postures.h"
#include "tests/support/files.h"

using namespace cueline;
using namespace cueline::motionlib;
using namespace cueline::test;

namespace {

std::vector<Eigen::Vector3f> vertices_in(const Body& body, const scene::Posture& posture) {
    ik::Pose pose;
    solve_pose(body, resting(standard_body(), posture), pose);
    const std::shared_ptr<const Skin> skin = skin_of(body, {}, Detail::near);
    scene::Mesh mesh = skin->meshes[0];
    const std::size_t size = 3 * mesh.positions.size();
    PosedSkin(*skin, body, pose)
        .deform(skin->meshes[0], {mesh.positions[0].data(), size}, {mesh.normals[0].data(), size});
    return mesh.positions;
}

RigRecipe nameless() {
    RigRecipe recipe{.sides = {"7", "3"}};
    for (std::size_t i = 0; i < recipe.names.size(); ++i) recipe.names[i] = fmt::format("bone#{}", i);
    return recipe;
}

}  // namespace

TEST_CASE("joints are told by their names, in each tool's convention") {
    // clang-format off
    const RigRecipe recipe = GENERATE(
        RigRecipe{},
        RigRecipe{{"mixamorig7:Hips", "s", "s1", "s2", "mixamorig7:Neck", "mixamorig7:Head", "mixamorig7:#Shoulder", "mixamorig7:#Arm", "mixamorig7:#ForeArm", "mixamorig7:#Hand", "mixamorig7:#UpLeg", "mixamorig7:#Leg", "mixamorig7:#Foot", "mixamorig7:#ToeBase"}},
        RigRecipe{{"pelvis", "spine_01", "spine_02", "spine_03", "neck_01", "head", "clavicle_#", "upperarm_#", "lowerarm_#", "hand_#", "thigh_#", "calf_#", "foot_#", "ball_#"}, {"l", "r"}},
        RigRecipe{{"DEF-spine", "DEF-spine.001", "DEF-spine.002", "DEF-spine.003", "DEF-spine.004", "DEF-spine.006", "DEF-shoulder.#", "DEF-upper_arm.#", "DEF-forearm.#", "DEF-hand.#", "DEF-thigh.#", "DEF-shin.#", "DEF-foot.#", "DEF-toe.#"}, {"L", "R"}},
        RigRecipe{{"J_Bip_C_Hips", "J_Bip_C_Spine", "J_Bip_C_Chest", "J_Bip_C_UpperChest", "J_Bip_C_Neck", "J_Bip_C_Head", "J_Bip_#_Shoulder", "J_Bip_#_UpperArm", "J_Bip_#_LowerArm", "J_Bip_#_Hand", "J_Bip_#_UpperLeg", "J_Bip_#_LowerLeg", "J_Bip_#_Foot", "J_Bip_#_ToeBase"}, {"L", "R"}},
        RigRecipe{{"hip", "abdomenLower", "abdomenUpper", "chest", "neck", "head", "#Collar", "#ShldrBend", "#ForearmBend", "#Hand", "#ThighBend", "#Shin", "#Foot", "#Toe"}, {"l", "r"}},
        RigRecipe{{"Bip01 Pelvis", "Bip01 Spine", "Bip01 Spine1", "Bip01 Spine2", "Bip01 Neck", "Bip01 Head", "Bip01 # Clavicle", "Bip01 # UpperArm", "Bip01 # Forearm", "Bip01 # Hand", "Bip01 # Thigh", "Bip01 # Calf", "Bip01 # Foot", "Bip01 # Toe0"}, {"L", "R"}},
        RigRecipe{{"root", "lowerback", "upperback", "thorax", "lowerneck", "head", "#clavicle", "#humerus", "#radius", "#wrist", "#femur", "#tibia", "#foot", "#toes"}, {"l", "r"}},
        RigRecipe{{"hanim_sacroiliac", "vl5", "vt12", "vt6", "vc4", "skullbase", "#_sternoclavicular", "#_shoulder", "#_elbow", "#_wrist", "#_hip", "#_knee", "#_ankle", "#_metatarsal"}, {"l", "r"}});
    // clang-format on
    const JointMap map = humanoid_of(make_rig(recipe)).map;
    for (const int role : all_roles()) {
        CAPTURE(recipe.name_of(role));
        CHECK(map[role] == role);
        if (role >= joint::left_shoulder) CHECK(map.entries[role].evidence == Evidence::name);
    }
}

TEST_CASE(
    "a rig with no telling names, in any axes, unit and arm pose, becomes the body that it was made from") {
    std::mt19937 random(5);
    for (int round = 0; round < 12; ++round) {
        RigRecipe recipe = nameless();
        for (int axis = 0; axis < 3; ++axis)
            recipe.space.rotate(Eigen::AngleAxisd(scene::pi / 2 * double(random() % 4), Vec3::Unit(axis)));
        recipe.space.scale(std::pow(10, int(random() % 5) - 1)).pretranslate(Vec3(3, -2, 1));
        recipe.arm_drop = scene::radians(double(random() % 80));
        const Model model = model_from(bytes_of(make_rig(recipe)));
        const Humanoid humanoid = humanoid_of(model);
        for (const int role : all_roles()) REQUIRE(humanoid.map[role] == role);
        CHECK(humanoid.arm_drop() == Approx(recipe.arm_drop).margin(1e-6));

        const auto theirs = vertices_in(make_character(model, humanoid, 1.75), built_in_posture("sit"));
        const auto ours = vertices_in(standard_body(), built_in_posture("sit"));
        float farthest = 0;
        for (std::size_t i = 0; i < ours.size(); ++i)
            farthest = std::max(farthest, (theirs[i] - ours[i]).norm());
        CHECK(farthest < 0.005);
    }
}

TEST_CASE("toes outrank names that have left and right the wrong way round") {
    CHECK(humanoid_of(make_rig({.sides = {"Right", "Left"}})).map[joint::left_hand] == joint::left_hand);
}

TEST_CASE("corrections outrank everything, and a slip in one is told") {
    const Model model = make_rig({});
    const JointMap map =
        humanoid_of(model,
                    {{"head", "Neck"}, {"leftToes", ""}, {"Spin", "Spine"}, {"RightHand", "RigthHand"}})
            .map;
    CHECK(map[joint::head] == joint::neck);
    CHECK(!map.has(joint::left_toe));
    CHECK(map[joint::right_hand] == joint::right_hand);
    REQUIRE(map.complaints.size() == 2);
    CHECK(contains(map.complaints[0], "did you mean \"RightHand\""));
    CHECK(contains(map.complaints[1], "did you mean \"Spine\""));
}

TEST_CASE("roles that a rig lacks are made up, but for hips, legs and arms") {
    scene::JointNames bare;
    for (const char* role : {"Spine", "Spine1", "Neck", "Head", "LeftShoulder", "RightShoulder", "LeftHand",
                             "RightHand", "LeftToeBase", "RightToeBase"})
        bare[role] = "";
    const Model model = make_rig({});
    const Body body = make_character(model, humanoid_of(model, bare), 1.4);
    CHECK(body.arm() == Approx(0.545 * 0.8).epsilon(0.02));
    CHECK(bounds_of(body.skin->meshes).max().y() == Approx(1.4).margin(0.005));
    CHECK(body.skin->extras.size() == bare.size() - 2);  // no skin hangs on the collarbones

    CHECK(refusal([&] { humanoid_of(model, {{"RightUpLeg", ""}}); }).find("no joints were found for") !=
          std::string::npos);
    const Model box{.file = "box.obj", .nodes = {{"box"}}};
    CHECK(contains(refusal([&] { humanoid_of(box); }),
                   "box.obj: is no humanoid: no joints were found for Hips, LeftUpLeg"));
}

TEST_CASE("an animal's forelegs are no arms, whatever they are called") {
    Model model = make_rig({.arm_drop = scene::pi / 2});
    NodePoses poses = rest_pose(model);
    const auto pitch = [&](int node, double angle) {
        const Vec3 place = poses[node].translation();
        const Transform turned = Eigen::Translation3d(place) * Eigen::AngleAxisd(angle, Vec3::UnitX()) *
                                 Eigen::Translation3d(-place) * poses[node];
        model.nodes[node].rest = poses[model.nodes[node].parent].inverse() * turned;
        poses = rest_pose(model);
    };
    pitch(joint::spine, scene::pi / 2);
    for (const Side side : both_sides) pitch(on_side(side, joint::left_arm), -scene::pi / 2);
    for (Model::Part& part : model.parts) {
        for (Model::Bone& bone : part.bones) bone.offset = poses[bone.node].inverse();
    }
    CHECK(contains(refusal([&] { humanoid_of(model); }), "for LeftArm and RightArm"));
}

TEST_CASE("a bone between the hips and the back stays with the hips") {
    const Model model = make_rig({});
    CHECK(roles_of_nodes(model, humanoid_of(model, {{"Spine", ""}}))[joint::spine] == joint::hips);
}

TEST_CASE("the bone in the middle of a hand is no finger, and one bone for all the fingers is") {
    Model model = make_rig({});
    const auto add = [&](const std::string& name, int parent) {
        model.nodes.push_back({name, parent, model.nodes[joint::left_hand_end].rest});
        return int(model.nodes.size()) - 1;
    };
    const int middle = add("MiddleHand.L", joint::left_hand);
    const int thumb = add("Thumb1.L", middle);
    const int mitten = add("Fingers.L", middle);
    for (const int each : {thumb, mitten}) add("tip", each);
    const auto drives = small_bones_of(model, humanoid_of(model));
    CHECK_FALSE(drives.contains(middle));
    CHECK(std::get<Phalanx>(drives.at(thumb)).finger == Finger::thumb);
    CHECK(std::get<Phalanx>(drives.at(mitten)).finger == Finger::middle);
}
