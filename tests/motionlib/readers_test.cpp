#include <regex>

#include "motionlib/formats/model_file.h"
#include "motionlib/import/character.h"
#include "scene/files.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace cueline;
using namespace cueline::motionlib;
using namespace cueline::test;

namespace {

const std::string plain_bvh = R"(HIERARCHY
ROOT Base
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Stem
  {
    OFFSET 0 10 0
    CHANNELS 3 Xrotation Yrotation Zrotation
    End Site
    {
      OFFSET 0 5 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.5
0 0 0 0 0 0 0 0 0
1 2 3 90 0 0 90 0 0
)";

std::string changed(std::string text, std::initializer_list<std::pair<const char*, const char*>> changes) {
    for (const auto& [from, to] : changes) text = std::regex_replace(text, std::regex(from), to);
    return text;
}

Model read(const std::string& name, const std::string& bytes) {
    const TemporaryFolder folder;
    scene::write_file(folder.path / name, bytes);
    return read_model(folder.path / name);
}

std::string vrml_limb(const std::string& side, double x) {
    const auto joint = [&](const std::string& name, double wide, double y, const std::string& inner) {
        return fmt::format(
            "DEF hanim_{0}_{1} Joint {{ name \"{0}_{1}\" center {2} {3} 0 children [ Segment {{ children "
            "Part {{ at {2} {4} 0.03 }} }} {5} ] }}\n",
            side, name, wide * x, y, y - 0.05, inner);
    };
    return joint("hip", 1, 0.9, joint("knee", 1, 0.5, joint("ankle", 1, 0.1, ""))) +
           joint("shoulder", 2, 1.4, joint("elbow", 2, 1.1, joint("wrist", 2, 0.85, "")));
}

const std::string h_anim = R"(#VRML V2.0 utf8
PROTO Part [ field SFVec3f at 0 0 0 ] { Transform { translation IS at children Shape {
  appearance Appearance { material Material { diffuseColor 1 0 0 } } geometry Box { size 0.1 0.1 0.1 } } } }
EXTERNPROTO Joint [ exposedField SFVec3f center ] "joint.wrl"
Humanoid { humanoidBody DEF root Joint { center 0 1 0 children [ # a comment, with "a quote
  Shape { geometry IndexedFaceSet { coord Coordinate { point [0 1.7 0, 0.1 1.5 0, -0.1 1.5 0] } coordIndex [0 2 1 -1] } }
)" + vrml_limb("l", 0.1) + vrml_limb("r", -0.1) +
                           R"(] } joints [ USE root ] }
DEF Raise TimeSensor { cycleInterval 2 loop TRUE }
DEF Turn OrientationInterpolator { key [0 1] keyValue [0 0 1 0, 0 0 1 1.5708] }
ROUTE Raise.fraction_changed TO Turn.set_fraction ROUTE Turn.value_changed TO hanim_l_shoulder.set_rotation
)";

}  // namespace

TEST_CASE("BVH is read as tools write it") {
    const std::string text = GENERATE(
        as<std::string>(), plain_bvh, "\xef\xbb\xbf" + plain_bvh, changed(plain_bvh, {{"\n", "\r\n"}}),
        changed(plain_bvh, {{" ", "\t"}}),
        changed(
            plain_bvh,
            {{"End Site", "end site"}, {"rotation", "ROTATION"}, {"OFFSET", "Offset"}, {"MOTION", "motion"}}),
        changed(plain_bvh, {{"Stem", "The long stem"}}), changed(plain_bvh, {{"\n *\\{", " {"}}),
        changed(plain_bvh, {{"\n *\\{", "{"}}),
        changed(plain_bvh, {{": ", ":"}, {"0\\.5", "+.5e0"}, {"\n1 2", "\n\n1 2"}}),
        changed(plain_bvh,
                {{"Xposition Yposition Zposition Zrotation", "Zrotation Zposition Yposition Xposition"},
                 {"1 2 3 90", "90 3 2 1"}}),
        changed(plain_bvh, {{"3 Xrotation Yrotation Zrotation",
                             "6 Xrotation Yrotation Zrotation Xposition Yposition Zposition"},
                            {"( 0 0 0| 90 0 0)\n(\\d|$)", "$1 0 10 0\n$2"}}),
        changed(plain_bvh, {{"3 Xrotation Yrotation Zrotation",
                             "6 Xrotation Yrotation Zrotation Xposition Yposition Zposition"},
                            {"( 0 0 0| 90 0 0)\n(\\d|$)", "$1 0 0 0\n$2"}}));
    CAPTURE(text);
    const Model model = read("take.BVH", text);
    CHECK(model.warnings.empty());
    CHECK(model.recordings.at(0).name == "take");
    CHECK(recorded_pose(model, model.recordings[0], 0.5).at(2).translation().isApprox(Vec3(-9, 2, 8)));
    CHECK(model.nodes[1].name == (contains(text, "long") ? "The long stem" : "Stem"));
}

TEST_CASE("a BVH joint may have nine channels") {
    const Model model = read(
        "a.bvh",
        changed(plain_bvh,
                {{"3 Xrotation Yrotation Zrotation",
                  "9 Xposition Yposition Zposition Xrotation Yrotation Zrotation Xscale Yscale Zscale"},
                 {"0 0 0\n1 2 3 90 0 0 90 0 0", "0 10 0 0 0 0 1 1 1\n1 2 3 90 0 0 0 10 0 90 0 0 1 3 1"}}));
    CHECK(recorded_pose(model, model.recordings.at(0), 0.5).at(2).translation().isApprox(Vec3(-9, 2, 18)));
}

TEST_CASE("a BVH frame count that is off is a warning, and the rows count") {
    for (const char* count : {"Frames: 1", "Frames: 900000000"}) {
        const Model model = read("a.bvh", changed(plain_bvh, {{"Frames: 2", count}}));
        CHECK(contains(model.warnings.at(0), "a.bvh:17:"));
        CHECK(model.recordings.at(0).duration == 0.5);
    }
}

TEST_CASE("a fault in a BVH is an error with its line") {
    const auto [from, to, message] = GENERATE(table<const char*, const char*, const char*>(
        {{"2 3", "nan 3", "a.bvh:20:3: expected a finite number"},
         {"2 3", "2,5 3", "a.bvh:20:3: expected a finite number"},
         {"0\\.5", "0", "a.bvh:18:12: the frame time"},
         {" 0\n1", "\n1", "a.bvh:19:1: this row has 8 numbers, for 9 channels"},
         {" 0\n1", " 0 0\n1", "a.bvh:19:19: this row has more"},
         {"3 Xrotation", "3 Wrotation", "a.bvh:9:16: expected a channel"},
         {"\\}\nMOTION", "MOTION", "a.bvh:15:1: expected OFFSET"}}));
    const std::string why =
        refusal([&, from = from, to = to] { read("a.bvh", changed(plain_bvh, {{from, to}})); });
    CAPTURE(why);
    CHECK(contains(why, message));
}

TEST_CASE("an H-Anim figure is read with its centres, PROTOs, colours and animation") {
    const Model model = read("figure.wrl", h_anim);
    const Humanoid humanoid = humanoid_of(model);
    CHECK(model.parts.size() == 13);
    CHECK(model.parts.back().mesh.material.color == scene::Color{255, 0, 0});
    CHECK(height_of(model, humanoid) == Approx(1.7));
    CHECK(model.recordings.at(0).name == "Raise");
    const Vec3 wrist =
        recorded_pose(model, model.recordings[0], 2)[humanoid.map[joint::left_hand]].translation();
    CHECK((wrist - Vec3(0.75, 1.4, 0)).norm() < 1e-4);
}

TEST_CASE("a concave face is not filled in, from whichever corner it starts") {
    std::array corners{0, 1, 2, 3, 4, 5, 6, 7, 8};  // an arch, with a needless corner on its top
    for (std::size_t i = 0; i < 2 * corners.size(); ++i) {
        std::ranges::rotate(corners, corners.begin() + 1);
        if (i == corners.size()) std::ranges::reverse(corners);
        std::string face;
        for (const int corner : corners) face += fmt::format("{} ", corner);
        const Model model =
            read("arch.wrl",
                 "#VRML V2.0 utf8\nShape { geometry IndexedFaceSet { coord Coordinate { point "
                 "[0 0 0, 1 0 0, 1 3 0, 3 3 0, 3 0 0, 4 0 0, 4 4 0, 2 4 0, 0 4 0] } coordIndex [" +
                     face + "] } }");
        const scene::Mesh& mesh = model.parts.at(0).mesh;
        float area = 0;
        for (const auto& [a, b, c] : mesh.triangles)
            area +=
                (mesh.positions[b] - mesh.positions[a]).cross(mesh.positions[c] - mesh.positions[a]).norm() /
                2;
        CHECK(area == Approx(10));
        CHECK(mesh.normals[0].z() == (i < corners.size() ? 1 : -1));
    }
}

TEST_CASE("a ROUTE may have blanks round its dots, and a Script any fields") {
    const Model model = read(
        "a.wrl", changed(h_anim, {{"Raise.f", "Raise . f"}, {"Turn.s", "Turn. s"}, {"Turn.v", "Turn .v"}}) +
                     "DEF S Script { field SFFloat scale 2 field SFNode self USE S field MFNode children "
                     "[USE root] }");
    CHECK(model.recordings.at(0).channels.size() == 1);
    CHECK(model.parts.size() == 13);
}

TEST_CASE("an OBJ's material has its opacity, its holes and its tiling") {
    const TemporaryFolder folder;
    scene::write_file(folder.path / "a.obj",
                      "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 1\nf 1/1 2/1 3/1\n");
    scene::write_file(folder.path / "red.ppm", "P6 1 1 255 \xff\x01\x02");
    scene::write_file(folder.path / "holes.pgm", "P5 2 1 255 \x01\xff");
    const auto mesh_with = [&](const std::string& lines) {
        scene::write_file(folder.path / "a.mtl", "newmtl m\n" + lines + "\n");
        return read_model(folder.path / "a.obj").parts.at(0).mesh;
    };
    CHECK(mesh_with("d 0.25").material.opacity == 0.25);
    CHECK(mesh_with("Tr 0.25").material.opacity == 0.75);
    CHECK(mesh_with("d 1\nTr 1").material.opacity == 1);

    const scene::Material cut = mesh_with("map_Kd red.ppm\nmap_d holes.pgm").material;
    CHECK(cut.cut_out);
    CHECK(cut.texture->rgba == std::vector<std::uint8_t>{255, 1, 2, 1, 255, 1, 2, 255});
    const scene::Material green = mesh_with("Kd 0 1 0\nmap_d holes.pgm").material;
    CHECK(green.color == scene::Color{0, 255, 0});
    CHECK(green.texture->rgba == std::vector<std::uint8_t>{255, 255, 255, 1, 255, 255, 255, 255});

    CHECK(mesh_with("map_Kd -s 2 3 1 -o 0.5 0 0 red.ppm").uvs.at(0) == Eigen::Vector2f(2.5, -2));
}

TEST_CASE("a PLY has the colours of its vertices, and not the prop's") {
    const scene::Mesh mesh =
        read("a.ply",
             "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
             "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\n"
             "property list uchar int vertex_indices\nend_header\n0 0 0 200 100 0\n1 0 0 0 0 0\n0 1 0 0 0 "
             "0\n3 0 1 2\n")
            .parts.at(0)
            .mesh;
    CHECK(mesh.colors.at(0) == scene::Color{200, 100, 0});
    CHECK(mesh.material.worn_by({1, 2, 3}) == scene::Color{255, 255, 255});
}

TEST_CASE("a fault in a VRML file is an error with its line") {
    CHECK(contains(refusal([] { read("a.wrl", changed(h_anim, {{"0 2 1 -1", "0 7 1 -1"}})); }),
                   "a.wrl:6:20: IndexedFaceSet: coord has 3 entries"));
    CHECK(contains(refusal([] { read("a.wrl", changed(h_anim, {{"USE root", "USE rot"}})); }),
                   "expected a name that DEF has given"));
    CHECK(contains(refusal([] { read("a.wrl", "#VRML V2.0 utf8\nInline { url \"a.wrl\" }"); }),
                   "include each other"));
    std::string doubling = "#VRML V2.0 utf8\nDEF n0 Group {}";
    for (int i = 1; i < 60; ++i)
        doubling += fmt::format("DEF n{} Group {{ children [USE n{} USE n{}] }}", i, i - 1, i - 1);
    CHECK(contains(refusal([&] { read("a.wrl", doubling); }), "too large"));
}

TEST_CASE("text that is cut or garbled anywhere is read or refused") {
    std::mt19937 random(11);
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
        std::string text = round % 2 == 0 ? plain_bvh : h_anim;
        text.replace(random() % text.size(), random() % 3 == 0 ? text.size() : random() % 6, 1,
                     "{}[]\"-1 e\n"[random() % 10]);
        refused +=
            refusal([&] { round % 2 == 0 ? read_bvh(text, "a") : read_vrml(text, "a"); }).empty() ? 0 : 1;
    }
    CHECK(refused > 200);
}

TEST_CASE("a texture is found where tools leave it, and one that is missing or damaged has a stand-in") {
    const TemporaryFolder folder;
    scene::write_file(folder.path / "tile.obj",
                      "mtllib tile.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 1\nf 1/1 2/1 3/1\n");
    CHECK(contains(read_model(folder.path / "tile.obj").warnings.at(0), "\"tile.mtl\", are missing"));
    scene::write_file(folder.path / "tile.mtl", "newmtl m\nmap_Kd C:\\art\\Red.ppm\n");
    CHECK(contains(read_model(folder.path / "tile.obj").warnings.at(0), "Red.ppm\" is missing"));
    scene::write_file(folder.path / "red.ppm", "no picture");
    CHECK(!read_model(folder.path / "tile.obj").parts.at(0).mesh.material.texture);

    scene::write_file(folder.path / "red.ppm", "P6 1 1 255 \xff\x01\x02");
    const Model model = read_model(folder.path / "tile.obj");
    const scene::Mesh& mesh = model.parts.at(0).mesh;
    CHECK(mesh.material.texture->rgba == std::vector<std::uint8_t>{255, 1, 2, 255});
    CHECK(mesh.material.texture->encoded.starts_with("\x89PNG"));
    CHECK(mesh.uvs.at(0).isZero());
    CHECK(model.side_files.size() == 2);
}
