#include "tests/support/sets.h"

using namespace cueline;
using namespace cueline::test;

namespace {

/// The ids that each warning of that code is about.
std::vector<Words> warned_of(const scene::Scene& scene, scene::Code code) {
    std::vector<Words> about;
    const Played played(scene);
    for (const scene::Diagnostic& each : played.diagnostics) {
        if (each.code == code && each.severity == scene::Severity::warning) about.push_back(each.about);
    }
    return about;
}

bool rooms_clash(const scene::Room& one, const scene::Room& other, const scene::Mark& mark) {
    scene::Scene scene{.rooms = {one, other}};
    for (scene::Room& each : scene.rooms) {
        for (scene::Vec2& corner : each.outline)
            corner = scene::on_plan(mark.to_world({corner.x(), 0, corner.y()}));
    }
    return warned_of(scene, scene::Code::rooms_overlap) == std::vector<Words>{{other.id, one.id}};
}

}  // namespace

TEST_CASE("rooms that share floor get a warning, wherever they are and however they are turned") {
    const scene::Room hall = room("hall", 0, 0, 6, 4);
    const scene::Room ell{.id = "ell", .outline = {{0, 0}, {6, 0}, {6, 2}, {2, 2}, {2, 6}, {0, 6}}};
    scene::Room rug = room("rug", 1, 1, 3, 3);
    rug.walls = false;
    scene::Room loft = room("loft", 0, 0, 6, 4);
    loft.elevation = 2.8;
    std::mt19937 random(3);
    for (const scene::Mark& mark : {scene::Mark(), anywhere(random), anywhere(random)}) {
        CHECK(rooms_clash(hall, room("corner", 5.5, 3.5, 9, 9), mark));
        CHECK(rooms_clash(hall, room("twin", 0, 0, 6, 4), mark));
        CHECK(rooms_clash(hall, room("inside", 1, 1, 2, 2), mark));
        CHECK(rooms_clash(hall, room("across", 2, -3, 3, 8), mark));
        CHECK(rooms_clash(ell, room("nook", 1.5, 2, 6, 6), mark));

        CHECK(!rooms_clash(hall, room("beside", 6, 1, 9, 7), mark));
        CHECK(!rooms_clash(hall, room("nearly", 5.98, 0, 9, 4), mark));
        CHECK(!rooms_clash(ell, room("nook", 2, 2, 6, 6), mark));
        CHECK(!rooms_clash(hall, rug, mark));
        CHECK(!rooms_clash(hall, loft, mark));
    }
}

TEST_CASE("an actor who starts inside furniture gets a warning, and one who is on it or beside it does not") {
    const auto warnings = [](const std::string& kind, const Vec3& prop, const Vec3& actor,
                             bool is_on = false) {
        scene::Scene scene = sketch({});
        scene.actors[0].at = actor;
        add_prop(scene, kind, prop, 30);
        if (is_on) scene.actors[0].starts.on = kind;
        return warned_of(scene, scene::Code::actor_in_furniture);
    };
    const Vec3 origin = Vec3::Zero();
    for (const std::string kind : {"table", "chair", "bed", "counter", "crate", "shelf", "trunk", "car"}) {
        CAPTURE(kind);
        CHECK(warnings(kind, origin, origin) == std::vector<Words>{{"ada", kind}});
    }
    for (const std::string kind : {"table", "chair", "bed", "car"})
        CHECK(warnings(kind, origin, origin, true).empty());
    for (const std::string kind : {"mark", "ball", "door", "stairs"})
        CHECK(warnings(kind, origin, origin).empty());
    CHECK(warnings("block", origin, {0, 1, 0}).empty());
    CHECK(warnings("table", {0, 2.8, 0}, origin).empty());
    CHECK(warnings("table", origin, scene::turned({0, 0, 0.6}, radians(30))).empty());
}

TEST_CASE("nothing overlaps in any example") {
    for (const std::filesystem::path& file : all_examples(true)) {
        CAPTURE(file.string());
        const Played played(scene::load_scene(file).scene);
        for (const scene::Diagnostic& each : played.diagnostics)
            CHECK((each.code != scene::Code::rooms_overlap && each.code != scene::Code::actor_in_furniture));
    }
}
