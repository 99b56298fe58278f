// What a glTF file's nodes hold and do: skins, morphs, instances, animations, and meshes that are not to be
// seen.
#include "motionlib/formats/shown_meshes.h"
#include "motionlib/import/humanoid.h"
#include "tests/motionlib/gltf/gltf_file.h"
#include "tests/support/rigs.h"

using namespace cueline;
using namespace cueline::motionlib;
using namespace cueline::test;

namespace {

using Names = std::vector<std::string>;

Eigen::AlignedBox3d bounds_at_rest(const Model& model) {
    return scene::bounds_of(posed_meshes(model, rest_pose(model)));
}

/// The triangle's second corner is shared by two joints of one name, and the others go with the first.
GltfFile skinned_file() {
    GltfFile file;
    const int first = file.add_root(R"({"name": "End", "translation": [0, 0, 1]})");
    const int second = file.add_root(R"({"name": "End", "translation": [0, 0, 6]})");
    file.json["nodes"][0]["skin"] = file.append("skins", {{"joints", {first, second}}});
    file.attribute("JOINTS_0") = file.add<std::uint8_t>("VEC4", {0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0});
    file.attribute("WEIGHTS_0") =
        file.add<std::uint8_t>("VEC4", {255, 0, 0, 0, 204, 51, 0, 0, 255, 0, 0, 0}, true);
    return file;
}

void animate(GltfFile& file, int node, const char* path, const char* interpolation,
             const std::vector<float>& values) {
    const Json sampler{{"input", file.add<float>("SCALAR", {0, 2})},
                       {"output", file.add(path == std::string_view("rotation") ? "VEC4" : "VEC3", values)},
                       {"interpolation", interpolation}};
    const Json channel{{"sampler", 0}, {"target", {{"node", node}, {"path", path}}}};
    file.append("animations", {{"samplers", Json::array({sampler})}, {"channels", Json::array({channel})}});
}

Names shown_of(const Names& names) {
    GltfFile file;
    file.json["scenes"][0]["nodes"].clear();
    for (const std::string& name : names) file.add_root(Json{{"name", name}, {"mesh", 0}}.dump());
    return mesh_names_of(file.read());
}

}  // namespace

TEST_CASE("a skin has weights of 8 bits, joints of one name, and no inverse bind matrices") {
    GltfFile file = skinned_file();
    if (GENERATE(false, true)) file.json["scenes"][0]["nodes"] = {0};  // its joints are then not in the scene
    const Model model = file.read();
    const Model::Part& part = model.parts.at(0);
    CHECK(part.mesh.skin[1].weights[1] == Approx(0.2));
    CHECK(part.bones.at(0).node != part.bones.at(1).node);
    CHECK(model.nodes[part.bones[1].node].name == "End");
    CHECK(is_near(posed_meshes(model, rest_pose(model))[0].positions[1], {1, 0, 2}));
    CHECK(bind_pose(model)[part.bones[1].node].translation().z() == Approx(6));
}

TEST_CASE("a vertex keeps its four heaviest bones of all sets, and inverse bind matrices are by columns") {
    GltfFile file = skinned_file();
    file.attribute("WEIGHTS_0") = file.add<float>("VEC4", std::vector<float>(12, 0.1F));
    file.attribute("JOINTS_1") = file.add<std::uint16_t>("VEC4", std::vector<std::uint16_t>(12, 1));
    file.attribute("WEIGHTS_1") = file.add<float>("VEC4", {0.7F, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    file.json["skins"][0]["inverseBindMatrices"] = file.add<float>(
        "MAT4",
        {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 4, 1});
    const Model model = file.read();
    CHECK(is_near(posed_meshes(model, rest_pose(model))[0].positions[0], {0, 0, 7}));
}

TEST_CASE("a quantised skin is bound in the file's unit") {
    GltfFile file = skinned_file();
    file.attribute("POSITION") = file.add<std::uint16_t>("VEC3", {0, 0, 0, 8, 0, 0, 0, 8, 0});
    const float s = 0.125;
    file.json["skins"][0]["inverseBindMatrices"] = file.add<float>(
        "MAT4",
        {s, 0, 0, 0, 0, s, 0, 0, 0, 0, s, 0, 0, 0, -1, 1, s, 0, 0, 0, 0, s, 0, 0, 0, 0, s, 0, 0, 0, -6, 1});
    const Model model = file.read();
    CHECK(is_near(bounds_at_rest(model).max(), {1, 1, 0}));
    CHECK(bind_pose(model)[model.parts.at(0).bones.at(1).node].translation().z() == Approx(6));
}

TEST_CASE("a mesh has the shape that its morphs' weights give it, and a node's come first") {
    GltfFile file;
    file.primitive()["targets"][0]["POSITION"] = file.add<float>("VEC3", {0, 0, 0, 0, 0, 0, 0, 4, 0});
    file.json["meshes"][0].update(Json::parse(R"({"weights": [1], "extras": {"targetNames": ["tall"]}})"));
    CHECK(file.mesh().positions[2].y() == 5);
    file.json["nodes"][0]["weights"] = {0.25};
    const scene::Mesh mesh = file.mesh();
    CHECK(mesh.positions[2].y() == 2);
    CHECK(mesh.morphs.at(0).name == "tall");
    CHECK(mesh.positions[2].y() + mesh.morphs[0].shifts[2].y() == 5);
}

TEST_CASE("each instance is placed in its node's space") {
    GltfFile file;
    const Json attributes{{"TRANSLATION", file.add<float>("VEC3", {0, 0, 0, 3, 0, 0})},
                          {"ROTATION", file.add<std::int8_t>("VEC4", {0, 0, 0, 127, 0, 0, 127, 0}, true)},
                          {"SCALE", file.add<float>("VEC3", {1, 1, 1, 1, 4, 1})}};
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = attributes;
    file.json["nodes"][0]["scale"] = {2, 1, 1};
    CHECK(file.mesh().triangles.size() == 2);
    CHECK(is_near(bounds_at_rest(file.read()).min(), {0, -4, 0}));
    CHECK(is_near(bounds_at_rest(file.read()).max(), {6, 1, 0}));
}

TEST_CASE("an animation steps, goes straight or follows its spline, and leaves the rest of its node alone") {
    GltfFile file;
    file.json["nodes"][0]["scale"] = {1, -3, 1};
    animate(file, 0, "translation", "STEP", {0, 0, 0, 4, 0, 0});
    animate(file, 0, "translation", "LINEAR", {0, 0, 0, 4, 0, 0});
    animate(file, 0, "translation", "CUBICSPLINE", {9, 9, 9, 0, 0, 0, 0, 2, 0, 0, -6, 0, 4, 0, 0, 9, 9, 9});
    const Model model = file.read();
    const auto at = [&](std::size_t clip, double time) {
        return recorded_pose(model, model.recordings.at(clip), time)[model.parts.at(0).node];
    };
    CHECK(at(0, 1.99).translation().x() == 0);
    CHECK(at(0, 2).translation().x() == 4);
    CHECK(at(1, 0.5).translation().x() == Approx(1));
    CHECK(is_near(Vec3(at(2, 0.5).translation()), {0.625, 1.125, 0}));
    CHECK(at(2, 1).linear()(1, 1) == Approx(-3));
    CHECK(model.recordings[1].name == "made_2");
    CHECK(model.recordings[2].duration == 2);
}

TEST_CASE("a VRM animation's map gives the roles, even to joints of one name") {
    const Model rig = make_rig({});
    GltfFile file;
    file.json["nodes"].clear();
    file.json.erase("scenes");
    for (int node = 0; node < joint::count; ++node) {
        const Eigen::Matrix4d rest = rig.nodes[node].rest.matrix();
        file.append("nodes",
                    {{"name", "bone"}, {"matrix", std::vector(rest.data(), rest.data() + rest.size())}});
        if (node > 0) file.json["nodes"][rig.nodes[node].parent]["children"].push_back(node);
    }
    const std::map<std::string, int> limbs{{"UpperArm", joint::left_arm},
                                           {"LowerArm", joint::left_forearm},
                                           {"UpperLeg", joint::left_up_leg},
                                           {"LowerLeg", joint::left_leg}};
    Json& bones = file.json["extensions"]["VRMC_vrm_animation"]["humanoid"]["humanBones"];
    for (const auto& [name, role] : limbs) {
        bones["left" + name]["node"] = role;
        bones["right" + name]["node"] = on_side(right, role);
    }
    animate(file, joint::left_forearm, "rotation", "LINEAR", {0, 0, 0, 1, 0, 0, 1, 0});
    const Model model = file.read("bow.vrma");
    const JointMap map = humanoid_of(model).map;
    CHECK(model.recordings.at(0).name == "bow");
    CHECK(map[joint::left_forearm] == model.recordings[0].channels.at(0).node);
    CHECK(map.entries[joint::left_forearm].evidence == Evidence::file);
}

TEST_CASE("a VRM's expressions are mixed from the morphs of the node that they name") {
    GltfFile file;
    file.primitive()["targets"][0]["POSITION"] = file.add<float>("VEC3", {0, 0, 4, 0, 0, 0, 0, 0, 0});
    file.add_root(R"({"name": "shape", "mesh": 0})");
    file.json["extensions"]["VRMC_vrm"] = Json::parse(
        R"({"expressions": {"preset": {"aa": {"morphTargetBinds": [{"node": 1, "index": 0, "weight": 0.5}]}}}})");
    const Model model = file.read("a.vrm");
    CHECK(model.parts.at(0).mesh.morphs.empty());
    CHECK(model.parts.at(1).mesh.morphs.at(0).name == "aa");
    CHECK(model.parts[1].mesh.morphs[0].shifts[0].z() == 2);

    file.json["extensions"]["VRMC_vrm"]["humanoid"]["humanBones"]["hips"]["node"] = 9;
    CHECK(contains(file.read("a.vrm").warnings.at(0), "its VRM data is damaged (there is no node 9)"));
}

TEST_CASE("a node that is hidden, or is another's lower level of detail, shows nothing") {
    GltfFile file;
    const int child = file.append("nodes", {{"name", "child"}, {"mesh", 0}});
    const int hidden = file.add_root(R"({"extensions": {"KHR_node_visibility": {"visible": false}}})");
    file.json["nodes"][hidden]["children"] = {child};
    const int far = file.add_root(R"({"name": "far", "mesh": 0})");
    file.json["nodes"][0]["extensions"]["MSFT_lod"]["ids"] = {far};
    CHECK(mesh_names_of(file.read()) == Names{"shape"});
}

TEST_CASE("names tell levels of detail and collision shapes from what is to be seen") {
    CHECK(shown_of({"Body_LOD1", "Body_LOD0", "Body_lod2", "Hat_LOD1", "Hat_LOD2"}) ==
          Names{"Body_LOD0", "Hat_LOD1"});
    CHECK(shown_of({"Rock", "Rock_LOD1", "Rock_LOD0.001", "Rock_LOD1.001"}) ==
          Names{"Rock", "Rock_LOD0.001"});
    CHECK(shown_of({"Seat", "UCX_Seat_00", "UBX_Seat", "Wall-colonly.001", "Seat_Collider"}) ==
          Names{"Seat"});
    CHECK(shown_of({"Clod1", "Clod2", "Hadron_Collider", "Lodge", "Wall-col"}).size() == 5);
    CHECK(shown_of({"UCX_Seat_00"}).size() == 1);

    GltfFile file;
    file.json["scenes"][0]["nodes"].clear();
    file.append("nodes", {{"name", "blob"}, {"mesh", 0}});
    file.add_root(R"({"name": "LOD0", "children": [0]})");
    file.add_root(R"({"name": "LOD1", "children": [1]})");
    CHECK(mesh_names_of(file.read()) == Names{"shape"});
}
