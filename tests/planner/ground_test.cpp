#include "planner/ways/ground.h"

#include "planner/objects/kinds.h"
#include "tests/support/test.h"

using namespace cueline;
using scene::Vec3;

namespace {

scene::StagedProp prop_at(const std::string& kind, const scene::Mark& mark) {
    const auto& known = planner::built_in_kinds().at(kind);
    return {.id = kind, .kind = known, .size = known->size, .start = {mark, known->state}};
}

scene::Room square_at(const Vec3& middle, double half) {
    scene::Room room;
    for (const auto& [x, z] : {std::pair(-1, -1), {1, -1}, {1, 1}, {-1, 1}})
        room.outline.emplace_back(middle.x() + x * half, middle.z() + z * half);
    return room;
}

planner::Ground ground_of(const scene::Set& set) {
    return {std::make_shared<const planner::Layout>(set)};
}

}  // namespace

TEST_CASE("a door is passed at its toll, anywhere within the limits") {
    const Vec3 middle = GENERATE(Vec3(0, 0, 0), Vec3(99'000.3, 0, -98'000.7));
    const scene::Set set = scene::build_set(
        {square_at(middle, 4)},
        {prop_at("door", {middle + Vec3(0, 0, 4)}), prop_at("door", {middle - Vec3(0, 0, 4)})});
    planner::Ground ground = ground_of(set);
    const Vec3 outside = middle + Vec3(2, 0, 6);
    CHECK_FALSE(ground.shortest(outside, middle));
    CHECK_FALSE(ground.shortest(middle, outside));

    ground.toll = [](scene::PropId) { return 2; };
    CHECK(ground.shortest(middle, outside).value().length() == Approx(6.8).margin(0.3));
    ground.toll = [](scene::PropId door) { return door == 0U ? 200 : 2; };
    CHECK(ground.shortest(middle, outside).value().length() > 18);
}

TEST_CASE("only the tiles on the way are built, and only those under a change are built again") {
    const Vec3 to(0, 0, 40);
    const auto tiles_with = [&](std::vector<scene::StagedProp> props) {
        props.insert(props.begin(), {prop_at("crate", {{0, 0, 10}}), prop_at("crate", {{0.2, 0, 30}})});
        const scene::Set set = scene::build_set({}, std::move(props));
        planner::Ground ground = ground_of(set);
        CHECK(ground.shortest(Vec3::Zero(), to).value().length() < 40.1);
        const std::size_t built = ground.layout->tiles().size();
        ground.layout =
            std::make_shared<const planner::Layout>(ground.layout->with(scene::PropId(0), {{{0.1, 0, 10}}}));
        CHECK(ground.is_clear(ground.way(Vec3::Zero(), to).value()));
        CHECK(ground.layout->tiles().size() > built);
        CHECK(ground.layout->tiles().size() < 2 * built);
        return built;
    };
    CHECK(tiles_with({}) == tiles_with({prop_at("vehicle", {{700, 0, 700}})}));
}

TEST_CASE("a way suits the girth of the body") {
    scene::StagedProp beam = prop_at("block", {{0, 1, 3}});
    beam.size = {8, 1, 0.3};
    const scene::Set set = scene::build_set({}, {beam});
    planner::Ground ground = ground_of(set);
    CHECK(ground.shortest(Vec3::Zero(), {0, 0, 6}).value().length() > 10);
    ground.girth.height = 0.85;
    CHECK(ground.shortest(Vec3::Zero(), {0, 0, 6}).value().length() == Approx(6));
}
