// A model's own skeleton: its clips on the stage, and the take on it.
#include "motionlib/import/own_rig.h"

#include "director/export/export.h"
#include "motionlib/formats/model_file.h"
#include "scene/files.h"
#include "tests/support/acts.h"
#include "tests/support/files.h"
#include "tests/support/rigs.h"

using namespace cueline;
using namespace cueline::test;
using motionlib::Model;
using motionlib::Quat;
using motionlib::Transform;

namespace {

constexpr double centimetres = 100;
constexpr double clip_length = 2;

int node_called(const Model& model, const std::string& name) {
    const auto found = std::ranges::find(model.nodes, name, &Model::Node::name);
    REQUIRE(found != model.nodes.end());
    return int(found - model.nodes.begin());
}

/// With a triangle of skin on it.
void add_bone(Model& model, const std::string& name, const std::string& parent, const Vec3& offset) {
    const int above = node_called(model, parent);
    const Transform place = Eigen::Translation3d(centimetres * offset) * rest_pose(model)[above];
    model.nodes.push_back({name, above, rest_pose(model)[above].inverse() * place});
    scene::Mesh mesh;
    mesh.add_face(std::array<Vec3, 3>{place.translation(), place.translation() + Vec3::UnitX(),
                                      place.translation() + Vec3::UnitY()});
    mesh.skin.assign(mesh.positions.size(), {{0}, {1}});
    model.parts.push_back({joint::count, mesh, {{int(model.nodes.size()) - 1, place.inverse()}}});
}

/// In centimetres, in an A-pose, with a tail and a finger. Its clip "sway" turns every bone that is no leg's.
Model tailed_rig() {
    Model model = make_rig({.space = Transform(Eigen::Scaling(centimetres)), .arm_drop = radians(40)});
    add_bone(model, "Tail", "Hips", {0, 0, -0.15});
    add_bone(model, "LeftHandIndex1", "LeftHand", {0.07, -0.06, 0});
    add_bone(model, "LeftHandIndex2", "LeftHandIndex1", {0.03, -0.025, 0});
    Model::Recording& clip = model.recordings.emplace_back(Model::Recording{"sway", clip_length});
    for (const std::string name : {"Hips", "Spine1", "Neck", "LeftShoulder", "LeftArm", "LeftForeArm",
                                   "LeftHand", "RightHand", "Tail", "LeftHandIndex1", "LeftHandIndex2"}) {
        const int node = node_called(model, name);
        const auto [frame, scale] = motionlib::Trs::of(model.nodes[node].rest);
        const double swing = radians(node == joint::hips ? 4 : node < joint::left_shoulder ? 15 : 50);
        const Quat turned = frame.rotation * Eigen::AngleAxisd(swing, Vec3(1, node % 3, -1).normalized());
        clip.channels.push_back({node,
                                 {{0, frame.position}},
                                 {{0, frame.rotation.slerp(0.4, turned)},
                                  {1, turned},
                                  {clip_length, frame.rotation.slerp(0.4, turned)}},
                                 {{0, scale}}});
    }
    return model;
}

/// Ada wears a model, and may have the clips of another.
struct Worn {
    TemporaryFolder folder;
    director::Performance performance;

    Worn(scene::Scene scene, const Model& model, const std::optional<Model>& clips = {}) {
        director::Assets assets(
            [&](const std::filesystem::path& file) { return file.stem() == "rig" ? model : *clips; });
        for (const char* name : {"rig.glb", "clips.glb"}) scene::write_file(folder.path / name, "");
        scene.folder = folder.path;
        scene.actors[0].model = "rig.glb";
        if (clips) scene.actors[0].clips = {"clips.glb"};
        performance = director::perform(scene, assets);
        REQUIRE(performance.diagnostics.empty());
    }

    Model exported(director::ExportOptions options = {.on_original_rig = true}) const {
        options.frames = {0, performance.take.duration()};
        options.actor = 0;
        export_take(performance, options, folder.path / "take.glb");
        return motionlib::read_model(folder.path / "take.glb");
    }

    /// The body's joints, and then the skin's extras.
    std::vector<ik::Frame> frames(double time) const {
        ik::Pose pose;
        motionlib::Expression expression;
        performance.take.sample(0, time, pose, expression);
        return frames_of(performance.take.body(0), performance.take.body(0).skin->extras, pose, expression);
    }
};

Transform place_of(const Model& take, const std::string& name, double time) {
    return recorded_pose(take, take.recordings.at(0), time)[node_called(take, name)];
}

/// Degrees between a bone of the take and of its source, relative to its parent.
double miss_of(const Model& take, const Model& source, const std::string& name, double time) {
    const auto turn = [&](const Model& model) {
        return motionlib::rotation_in(
            recorded_locals(model, model.recordings.at(0), time)[node_called(model, name)]);
    };
    return scene::degrees(turn(take).angularDistance(turn(source)));
}

double worst_miss(
    const Model& take, const Model& source,
    const std::function<bool(int node)>& counts = [](int) { return true; }) {
    double worst = 0;
    for (int node = 0; node < std::ssize(source.nodes); ++node) {
        for (const double time : {0.3, 0.7, 1.0, 1.5, 1.9})
            worst = std::max(worst, counts(node) ? miss_of(take, source, source.nodes[node].name, time) : 0);
    }
    return worst;
}

/// The most that any of the body's joints or extras turns in a hundredth of a second, in degrees.
double fastest_turn(const Worn& worn) {
    double fastest = 0;
    std::vector<ik::Frame> before = worn.frames(0);
    for (double time = 0.01; time < worn.performance.take.duration() + 1; time += 0.01) {
        const std::vector<ik::Frame> now = worn.frames(time);
        for (std::size_t i = 0; i < now.size(); ++i)
            fastest = std::max(fastest, now[i].rotation.angularDistance(before[i].rotation));
        before = now;
    }
    return scene::degrees(fastest);
}

scene::Scene alone(const std::string& text) {
    return told(text, sketch({}));
}

}  // namespace

TEST_CASE("the original rig keeps its names, hierarchy, rest pose and scale, and has the take on it") {
    const bool is_on_its_back = GENERATE(false, true);
    const Model source = is_on_its_back
                             ? make_rig({.space = Eigen::Scaling(centimetres) *
                                                  Transform(Eigen::AngleAxisd(pi / 2, Vec3::UnitX()))})
                             : tailed_rig();
    scene::Scene scene = alone("Ada, turn left, then walk forward 2 metres, then wave");
    scene.actors[0].height = 1.4;
    const Worn worn(scene, source);
    const bool is_bare = GENERATE(false, true);
    const Model take = worn.exported({.on_original_rig = true, .animation_only = is_bare});
    CHECK(take.parts.size() == (is_bare ? 0 : source.parts.size()));
    CHECK(take.recordings.at(0).name == "ada");
    for (const Model::Node& node : source.nodes) {
        const Model::Node& twin = take.nodes[node_called(take, node.name)];
        CHECK(twin.rest.isApprox(node.rest, 1e-5));
        if (node.parent >= 0) CHECK(take.nodes[twin.parent].name == source.nodes[node.parent].name);
    }
    const double units = centimetres * 0.42 / worn.performance.take.body(0).thigh;
    for (const double time : {0.0, 1.0, 2.5, 4.0}) {
        for (const int end : {joint::left_hand, joint::right_hand, joint::left_foot, joint::right_foot})
            CHECK((place_of(take, source.nodes[end].name, time).translation() / units -
                   worn.frames(time)[end].position)
                      .norm() < 1e-3);
    }
    if (is_bare) return;
    const Eigen::AlignedBox3d skin =
        bounds_of(posed_meshes(take, recorded_pose(take, take.recordings[0], 0)));
    CHECK(skin.sizes().y() / units == Approx(1.4).margin(0.03));
}

TEST_CASE("arms of unlike lengths keep them, so that the take only turns their bones") {
    Model source = tailed_rig();
    source.nodes[joint::left_forearm].rest.translation() *= 1.1;
    for (Model::Part& part : source.parts) {
        for (Model::Bone& bone : part.bones) bone.offset = rest_pose(source)[bone.node].inverse();
    }
    const Worn worn(alone("Ada, wave"), source);
    const Model take = worn.exported();
    for (const char* name : {"LeftForeArm", "RightForeArm", "LeftHand"}) {
        const Vec3 bone = recorded_locals(take, take.recordings[0], 1)[node_called(take, name)].translation();
        CHECK((bone - source.nodes[node_called(source, name)].rest.translation()).norm() < 1e-4);
    }
}

TEST_CASE("a swimmer's own clip is not stood upright") {
    Model source = tailed_rig();
    const auto [frame, scale] = motionlib::Trs::of(source.nodes[joint::hips].rest);
    const Quat prone = Eigen::AngleAxisd(pi / 2, Vec3::UnitX()) * frame.rotation;
    source.recordings[0].channels[0] = {
        joint::hips, {{0, {0, -0.3 * centimetres, 0}}}, {{0, prone}}, {{0, scale}}};
    const Worn worn(alone("Ada, play 'sway'"), source);
    CHECK(miss_of(worn.exported(), source, "Hips", worn.performance.take.duration() - 0.5) < 1);
}

TEST_CASE("a rig's own clip comes out as it went in, in every bone") {
    const Model source = tailed_rig();
    CHECK(worst_miss(Worn(alone("Ada, play 'sway' without foot planting"), source).exported(), source) <
          0.05);

    const Worn planted(alone("Ada, play 'sway'"), source);
    const auto is_no_leg = [&](int node) {
        return !source.is_under(node, joint::left_up_leg) && !source.is_under(node, joint::right_up_leg);
    };
    CHECK(worst_miss(planted.exported(), source, is_no_leg) < 0.05);
    const auto slide = [](const Worn& worn) {
        return (worn.frames(1)[joint::left_toe].position - worn.frames(1.9)[joint::left_toe].position).norm();
    };
    CHECK(slide(planted) < 0.005);
    CHECK(slide(Worn(alone("Ada, play 'sway' without foot planting"), source)) > 0.015);
}

TEST_CASE("planting leaves alone a rig's own feet that do not slide") {
    Model source = tailed_rig();
    std::erase_if(source.recordings[0].channels,
                  [](const Model::Channel& each) { return each.node == joint::hips; });
    CHECK(worst_miss(Worn(alone("Ada, play 'sway'"), source).exported(), source) < 0.1);
}

TEST_CASE("a clip from another file is a rig's own only if the bones are the same") {
    Model clips = tailed_rig();
    Model bare = clips;
    bare.recordings.clear();
    const scene::Scene scene = alone("Ada, play 'sway' without foot planting");
    CHECK(worst_miss(Worn(scene, bare, clips).exported(), clips) < 0.05);

    clips.nodes[joint::left_forearm].rest.translation() *= 1.2;
    CHECK(miss_of(Worn(scene, bare, clips).exported(), clips, "Tail", 1) > 45);
}

TEST_CASE("a rig's own clip moves its tail on the stage, and nothing leaps as it comes and goes") {
    const Model source = tailed_rig();
    const Worn worn(alone(GENERATE("Ada, play 'sway' then play 'sway' then walk forward 1 metre",
                                   "Ada, play 'sway' from 0 to 1 seconds looped for 3 seconds",
                                   "Ada, play 'sway' while walking forward 4 metres")),
                    source);
    const std::vector<motionlib::Extra>& extras = worn.performance.take.body(0).skin->extras;
    const auto tail = std::size_t(
        joint::count + (std::ranges::find(extras, "Tail", &motionlib::Extra::name) - extras.begin()));
    const auto wag = [&](double time) {
        return scene::degrees(
            worn.frames(time).at(tail).rotation.angularDistance(worn.frames(time)[joint::hips].rotation));
    };
    // An overlay on a walk leaves the hips, and so the tail, to the walk.
    const bool is_upper_body = !worn.performance.steps[0].limbs.all();
    CHECK(wag(0.5) == Approx(is_upper_body ? 0 : 35).margin(0.5));
    CHECK(wag(worn.performance.take.duration() + 1) < 0.01);
    CHECK(fastest_turn(worn) < 15);
}

TEST_CASE("with root motion, a root travels over the floor and the hips stay above it") {
    const Model source = tailed_rig();
    const Worn worn(alone("Ada, turn left, then walk forward 3 metres, then wait 2 seconds"), source);
    const bool is_original = GENERATE(false, true);
    const Model take = worn.exported({.on_original_rig = is_original, .root_motion = true});
    const std::string prefix = is_original ? "" : "ada_";
    const double units = is_original ? worn.performance.take.body(0).rig->units() : 1;
    const Transform end = place_of(take, is_original ? "root" : "ada_Root", worn.performance.take.duration());
    CHECK((end.translation() / units - Vec3(3, 0, 0)).norm() < 0.05);
    CHECK(scene::yaw_of(end.linear() * Vec3::UnitZ()) == Approx(pi / 2).margin(0.05));
    for (const double time : {0.0, 1.5, 3.0}) {
        CHECK(scene::level(recorded_locals(take, take.recordings[0], time)[node_called(take, prefix + "Hips")]
                               .translation())
                      .norm() /
                  units <
              0.05);
        CHECK((place_of(take, prefix + "LeftHand", time).translation() / units -
               worn.frames(time)[joint::left_hand].position)
                  .norm() < 1e-3);
    }
}

TEST_CASE("what is held hangs from the original rig's hand, at the rig's scale") {
    const Worn worn(holding("glass", alone("Ada, walk forward 2 metres")), tailed_rig());
    const Model take = worn.exported();
    const double units = worn.performance.take.body(0).rig->units();
    CHECK(take.nodes[take.nodes[node_called(take, "glass")].parent].name == "RightHand");
    const Transform glass = place_of(take, "glass", 1);
    CHECK((glass.translation() / units - worn.performance.take.prop(0, 1).mark.at).norm() < 1e-3);
    CHECK(glass.linear().col(1).norm() == Approx(units).epsilon(1e-3));
}
