#include "app/studio/editing/reordering.h"

#include "app/studio/editing/anchoring.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/reshaping.h"
#include "app/studio/editing/time_shifts.h"
#include "app/studio/editing/timing.h"
#include "tests/app/studio/notes.h"

using namespace cueline;
using namespace cueline::studio;
using namespace cueline::test;

namespace {

const Rehearse plain_rehearsal = [](const scene::Scene& scene) { return director::perform(scene); };

/// Gives one beat the place of another, and returns what then plays.
Played with_beat_moved(scene::Scene& scene, const std::string& id, const std::string& other) {
    const Played before(scene);
    const Lanes lanes = lanes_of(scene, before);
    const auto block = std::ranges::find_if(
        lanes.blocks, [&](const Block& each) { return each.id == id && each.kind != Block::Kind::inserted; });
    REQUIRE(block != lanes.blocks.end());
    const std::optional<BeatRow> row = row_with(scene, before, *block);
    REQUIRE((row && find_entry(row->beats, other)));
    move_beat(scene, before, *row, *find_entry(row->beats, other), plain_rehearsal);
    return Played(scene);
}

}  // namespace

TEST_CASE("strokes, errands, takeovers and directions of any kind can be put in any order") {
    scene::Scene first = sketch({forward(0, 2), wave_from(left_hand + Vec3(0, 0, 2)), arch(2, 3.2, 0.4),
                                 line({-2, 0.3, 1}, {-2, 0, -1})});
    add_prop(first, "crate", {-2, 0, 1});
    first.directions = {{.id = "bow", .text = "Ada, bow"}, {.id = "line", .text = "ADA: That is all."}};
    if (GENERATE(false, true)) {
        const Played played(first);
        const director::Ending& ending = played.endings[0];
        first.directions.push_back(
            {.id = "clap", .text = "Ada, clap", .at = scene::Anchor{"line", 1}, .delay = 1});
        first.strokes.push_back({.id = "s5",
                                 .points = line(ending.mark.at, ending.mark.at + Vec3(2, 0, 0)),
                                 .on = {{{"ada"}, scene::Part::feet}},
                                 .when = {{played.take.duration() + 5, ending.mark.at}}});
    }
    std::mt19937 random(3);
    for (int run = 0; run < 5; ++run) {
        scene::Scene scene = first;
        const Played start(scene);
        Words order = deeds_of(start, 0);
        REQUIRE(order.size() >= 6);
        for (int move = 0; move < 3; ++move) {
            const std::size_t from = random() % order.size();
            const std::size_t to = (from + 1 + random() % (order.size() - 1)) % order.size();
            const std::string id = order[from];
            const scene::Direction* told = entry_called(scene.directions, id);
            if (id == "line" && told->at) continue;  // which is simply dragged to its time
            CAPTURE(order, id, to, scene::write_scene(scene));
            const Played played = with_beat_moved(scene, id, order[to]);
            order.erase(order.begin() + std::ptrdiff_t(from));
            order.insert(order.begin() + std::ptrdiff_t(to), id);
            REQUIRE(deeds_of(played, 0) == order);
            CHECK(problems_in(played).empty());
            for (std::size_t i = 0; i < first.strokes.size(); ++i)
                CHECK(played.tree.readings[*find_stroke(scene, first.strokes[i].id)].label ==
                      start.tree.readings[i].label);
        }
    }
}

TEST_CASE("a jump that is moved keeps its place and its length") {
    scene::Scene scene = sketch({forward(0, 3), arch(3, 4.2, 0.4)});
    const Played played = with_beat_moved(scene, "s2", "s1");
    const director::Step& jump = played.step("s2");
    CHECK(played.at(joint::hips, jump.start).z() == Approx(3).margin(0.3));
    CHECK(played.at(joint::hips, jump.end).z() == Approx(4.2).margin(0.3));
}

TEST_CASE("an answer is not taken back before its question") {
    scene::Scene scene = with_bob(sketch({forward(0, 2)}), {2, 0, 0});
    scene.directions = {{.id = "ask", .text = "BOB: Are you going?", .at = 3.0},
                        {.id = "answer", .text = "ADA: I am.", .at = scene::Anchor{"ask", 1}, .delay = 0.25}};
    const Played played = with_beat_moved(scene, "s1", "answer");
    CHECK(played.step("answer").start == Approx(played.step("ask").end + 0.25));
    CHECK(played.step("s1").start >= played.step("answer").end - 0.02);
}

TEST_CASE("wherever time is inserted in the kitchen, all that is later moves, and nothing earlier") {
    const scene::Scene kitchen = example("kitchen");
    const Played before(kitchen);
    for (const Extent& at : extents_of(before)) {
        scene::Scene scene = kitchen;
        const double time = at.start - 0.1;
        insert_time(scene, before, time, 1.5, plain_rehearsal);
        const Played after(scene);
        CHECK(problems_in(after).empty());
        for (const Extent& old : extents_of(before)) {
            CAPTURE(time, old.id);
            CHECK(extent_of(after, old.id).start ==
                  Approx(old.start + (old.start > time ? 1.5 : 0)).margin(0.05));
        }
    }
}

TEST_CASE("time is removed from a wait") {
    scene::Scene scene = sketch({});
    scene.directions = {{.id = "d1", .text = "wait 5 seconds"}, {.id = "d2", .text = "bow"}};
    const Played before(scene);
    CHECK(remove_time(scene, before, 1, 3, plain_rehearsal) == "Removed 2.00 s at 1.00 s.");
    CHECK(Played(scene).step("d2").start == Approx(before.step("d2").start - 2).margin(0.05));
}

TEST_CASE("a direction that was typed at the end of a walk is not left behind", "[shared]") {
    std::optional<scene::Scene> scene = shared_case("direction-left-behind");
    if (!scene) return;
    const scene::Direction typed = std::exchange(scene->directions, {}).front();
    scene->strokes[2].delay = 0;
    const double arrives = extent_of(Played(*scene), "s5").end;
    scene->directions.emplace_back(typed).at = arrives;
    anchor_direction(*scene, typed.id, plain_rehearsal);
    postpone(*scene, Played(*scene), "s3", 6);
    const Played played(*scene);
    CHECK(extent_of(played, typed.id).start == Approx(arrives + 6).margin(0.05));
    CHECK(played.step(typed.id).action == "close");
}

TEST_CASE("a chair that is moved takes only the start of the next path along", "[shared]") {
    std::optional<scene::Scene> scene = shared_case("kitchen");
    if (!scene) return;
    const scene::Scene old = *scene;
    const Played before(old);
    move_prop(*scene, before.tree, 2, {old.props[2].at + Vec3(-0.94, 0, 0), radians(old.props[2].facing)});
    CHECK(scene->strokes[2].points.front().x() == Approx(old.strokes[2].points.front().x() - 0.94));
    CHECK(scene->strokes[2].points.back() == old.strokes[2].points.back());
    const Played after(*scene);
    for (const std::size_t later : {3, 4}) {
        CHECK(scene->strokes[later].points == old.strokes[later].points);
        CHECK(after.tree.readings[later].label == before.tree.readings[later].label);
    }
    CHECK(problems_in(after).empty());
}
