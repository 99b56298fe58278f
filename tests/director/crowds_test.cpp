#include <set>

#include "scene/polygon.h"
#include "tests/support/sets.h"

using namespace cueline;
using namespace cueline::test;

namespace {

using scene::Pastime;

/// A square about the origin, and no actor.
scene::Scene crowd_of(std::uint64_t count, double side, Pastime does = Pastime::mill,
                      const std::vector<Points>& strokes = {}) {
    scene::Scene scene = sketch(strokes);
    scene.actors.clear();
    scene.crowds.push_back({.id = "crowd",
                            .outline = room("", -side / 2, -side / 2, side / 2, side / 2).outline,
                            .count = count,
                            .does = does});
    return scene;
}

auto extras_of(const Played& played) {
    return scene::ids_between<scene::ActorId>(played.stage.actor_count(), played.stage.cast.size());
}

Vec3 place_at(const Played& played, scene::ActorId extra, double time) {
    return scene::level(played.take.hips(extra, time));
}

Points starts_of(const Played& played) {
    Points places;
    for (const auto extra : extras_of(played)) places.push_back(played.stage[extra].mark.at);
    return places;
}

Points ends_of(const Played& played) {
    Points places;
    for (const auto extra : extras_of(played)) places.push_back(played.endings[extra].mark.at);
    return places;
}

Vec3 middle_of(const Points& places) {
    Vec3 middle = Vec3::Zero();
    for (const Vec3& place : places) middle += place / double(places.size());
    return middle;
}

double least_gap(const Points& places) {
    double gap = HUGE_VAL;
    for (std::size_t i = 0; i < places.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) gap = std::min(gap, (places[i] - places[j]).norm());
    }
    return gap;
}

/// The first time at which the extra's place is so.
template <class Condition>
double time_when(const Played& played, scene::ActorId extra, Condition holds) {
    for (int tick = 0; tick * 0.02 <= played.take.duration(); ++tick) {
        if (holds(place_at(played, extra, tick * 0.02))) return tick * 0.02;
    }
    return HUGE_VAL;
}

double time_of_leaving(const Played& played, scene::ActorId extra) {
    return time_when(played, extra,
                     [&](const Vec3& at) { return (at - played.stage[extra].mark.at).norm() > 0.3; });
}

double time_past(const Played& played, scene::ActorId extra, double z) {
    return time_when(played, extra, [&](const Vec3& at) { return at.z() > z; });
}

const scene::Diagnostic* told_of(const Played& played, scene::Code code) {
    const auto found = std::ranges::find(played.diagnostics, code, &scene::Diagnostic::code);
    return found == played.diagnostics.end() ? nullptr : &*found;
}

std::string refusal_of(const std::string& crowds) {
    try {
        scene::read_scene(R"({"cueline": 1, "crowds": [)" + crowds + "]}", "a.cueline");
    } catch (const scene::FileError& error) {
        return error.what();
    }
    return "";
}

}  // namespace

TEST_CASE("a crowd is saved as it was read, and a wrong one is refused with its place", "[crowds]") {
    const scene::Scene saved = example("crowd");
    CHECK(scene::read_scene(scene::write_scene(saved), "a.cueline").scene.crowds == saved.crowds);

    const std::string square = R"("outline": [[0, 0], [4, 0], [4, 4], [0, 4]])";
    const auto [crowds, cause] = GENERATE_COPY(table<std::string, std::string>(
        {{R"({"id": "c", "count": 0, )" + square + "}", "count"},
         {R"({"id": "c", "count": 2.5, )" + square + "}", "whole number"},
         {R"({"id": "c", "count": 2, "does": "dance", )" + square + "}", "mill"},
         {R"({"id": "c", "count": 2, "watches": "zed", )" + square + "}", "not the id of an actor or a prop"},
         {R"({"id": "c", "count": 2, "outline": [[0, 0], [4, 4], [4, 0], [0, 4]]})", "must not cross itself"},
         {R"({"id": "c", "count": 2, "outline": [[0, 0], [900, 0], [0, 4]]})", "900 m across"},
         {R"({"id": "c", "count": 6000, )" + square + R"(}, {"id": "d", "count": 6000, )" + square + "}",
          "12000 extras in all"}}));
    const std::string message = refusal_of(crowds);
    CAPTURE(message);
    CHECK(message.starts_with("a.cueline:1:"));
    CHECK(message.find(cause) != message.npos);
}

TEST_CASE("a crowd fills its outline with varied extras, clear of each other and of the set", "[crowds]") {
    scene::Scene scene = crowd_of(24, 8, GENERATE(Pastime::mill, Pastime::talk));
    scene.duration = 0;
    scene.actors = {{.id = "crowd.2", .at = {2, 0, 2}}};
    scene.rooms = {room("booth", -6, -6, -1, -1)};
    add_prop(scene, "table", {2, 0, -2});
    const Played played(scene);
    CHECK(played.diagnostics.empty());
    REQUIRE(played.take.actor_count() == 25);
    CHECK(least_gap(starts_of(played) + Points{scene.actors[0].at}) >= 0.65);

    std::set<std::string> ids{"crowd.2"};
    std::set<double> heights;
    std::set<int> reds;
    for (const auto extra : extras_of(played)) {
        const scene::CastMember& member = played.stage[extra];
        CHECK(member.id.starts_with("crowd"));
        CHECK(ids.insert(member.id).second);
        heights.insert(member.height);
        reds.insert(member.color.red);
        CHECK(scene::encloses(scene.crowds[0].outline, member.mark.at));
        const scene::StagedProp& table = played.stage.set.props[0];
        CHECK(table.bounds(table.start).offset_on_plan(member.mark.at).norm() > 0.3);
        for (const scene::Block& wall : played.stage.set.walls) CHECK(wall.distance(member.mark.at) > 0.3);
    }
    CHECK(heights.size() >= 5);
    CHECK(reds.size() >= 12);

    CHECK(starts_of(Played(scene)) == starts_of(played));
    scene.seed = 1;
    CHECK(starts_of(Played(scene)) != starts_of(played));
}

TEST_CASE("an area that is too small holds what it can, and says so", "[crowds]") {
    scene::Scene scene = crowd_of(100, 3, GENERATE(Pastime::mill, Pastime::talk), {forward(0, 6)});
    scene.strokes[0].actor = "crowd";
    scene::Scene still = scene;
    still.strokes.clear();
    const Played played(still);
    CHECK(played.take.actor_count() >= 20);
    CHECK(least_gap(starts_of(played)) >= 0.65);
    REQUIRE(told_of(played, scene::Code::crowd_too_large) != nullptr);
    CHECK(played.diagnostics[0].message.find(fmt::format("only {} of its 100", played.take.actor_count())) !=
          std::string::npos);

    scene.crowds[0].elevation = 3;  // where there is no floor
    const Played empty(scene);
    CHECK(empty.take.actor_count() == 0);
    CHECK(told_of(empty, scene::Code::crowd_too_large) != nullptr);
    CHECK(empty.tree.readings[0].reason == "there is nobody in crowd \"crowd\"");
}

TEST_CASE("a crowd stands on a raised floor", "[crowds]") {
    scene::Scene scene = crowd_of(6, 5);
    scene.rooms = {room("deck", -3, -3, 3, 3)};
    scene.rooms[0].elevation = scene.crowds[0].elevation = 3;
    const Played played(scene);
    REQUIRE(played.take.actor_count() == 6);
    for (const auto extra : extras_of(played))
        CHECK(played.last(joint::hips, extra).y() == Approx(3.95).margin(0.2));
}

TEST_CASE("millers stroll inside the outline, each in their own time, for as long as the scene lasts",
          "[crowds]") {
    scene::Scene scene = crowd_of(12, 7);
    scene.duration = 30;
    const Played played(scene);
    CHECK(played.take.duration() == Approx(30).margin(2));
    CHECK(played.actions() == Words{"mill"});
    CHECK(least_gap(ends_of(played)) >= 0.65);
    std::set<double> outsets;
    int late_strollers = 0;
    for (const auto extra : extras_of(played)) {
        outsets.insert(time_of_leaving(played, extra));
        late_strollers += (place_at(played, extra, 30) - place_at(played, extra, 18)).norm() > 0.5 ? 1 : 0;
        for (int second = 0; second < 30; ++second)
            CHECK(place_at(played, extra, second).cwiseAbs().maxCoeff() < 3.8);
    }
    CHECK(outsets.size() >= 10);
    CHECK(late_strollers >= 8);
}

TEST_CASE("without a duration, a crowd keeps going for the rest of the show, or for ten seconds",
          "[crowds]") {
    scene::Scene scene = crowd_of(8, 7);
    CHECK(Played(scene).take.duration() == Approx(10).margin(1));

    scene.actors = {{.id = "ada", .at = {9, 0, 0}}};
    scene.directions = {{.id = "d", .text = "everyone wave", .at = 24.0}};
    const Played played(scene);
    CHECK(played.actions() == Words{"mill", "wave"});
    CHECK(played.take.duration() == Approx(played.step("d").end).margin(1.5));
    const auto strollers = [&](double from, double to) {
        return std::ranges::count_if(extras_of(played), [&](scene::ActorId extra) {
            return (place_at(played, extra, to) - place_at(played, extra, from)).norm() > 0.5;
        });
    };
    CHECK(strollers(0, 9) >= 4);
    CHECK(strollers(16, 25) >= 4);

    scene.directions[0].text = "Ada goes to crowd";
    CHECK(told_of(Played(scene), scene::Code::not_understood) != nullptr);
}

TEST_CASE("talkers stand in rings, and take turns to use their hands without a word", "[crowds]") {
    scene::Scene scene = crowd_of(13, 9, Pastime::talk);
    scene.duration = 30;
    const Played played(scene);
    CHECK(played.actions() == Words{"talk"});
    const auto is_talking = [&](scene::ActorId extra, double time) {
        const auto frames = played.frames(time, extra);
        return std::max(frames[joint::left_hand].position.y(), frames[joint::right_hand].position.y()) >
               frames[joint::hips].position.y() + 0.1;
    };
    for (const auto extra : extras_of(played)) {
        const scene::Mark& mark = played.stage[extra].mark;
        std::vector<scene::ActorId> ring;
        std::ranges::copy_if(extras_of(played), std::back_inserter(ring), [&](scene::ActorId other) {
            const Vec3 offset = mark.to_local(played.stage[other].mark.at);
            return offset.norm() < 1.3 && offset.z() > 0.4;
        });
        CHECK(!ring.empty());
        CHECK(ring.size() <= 3);
        int alone = 0;
        int at_once = 0;
        for (int tick = 0; tick < 120; ++tick) {
            if (!is_talking(extra, tick / 4.0)) continue;
            ++(std::ranges::any_of(ring, [&](auto other) { return is_talking(other, tick / 4.0); }) ? at_once
                                                                                                    : alone);
        }
        CHECK(alone > 0);
        CHECK(at_once == 0);
    }
}

TEST_CASE("watchers turn to follow an actor, or face a prop", "[crowds]") {
    scene::Scene scene = crowd_of(8, 4, Pastime::watch, {line({-9, 0, 5}, {9, 0, 5})});
    scene.actors = {{.id = "ada", .at = {-9, 0, 5}, .facing = 90}};
    scene.duration = 18;
    const Vec3 crate = add_prop(scene, "crate", {0, 0, -6}).at;
    const bool watches_the_crate = GENERATE(false, true);
    if (watches_the_crate) scene.crowds[0].watches = "crate";
    const Played played(scene);
    for (const auto extra : extras_of(played)) {
        for (const double time : {2.0, 17.0}) {
            const Vec3 target = watches_the_crate ? crate : played.at(joint::hips, time);
            const double bearing = scene::yaw_of(target - place_at(played, extra, time));
            CHECK(std::abs(scene::wrapped(played.yaw(joint::head, time, extra) - bearing)) < radians(20));
            CHECK(std::abs(scene::wrapped(played.yaw(joint::hips, time, extra) - bearing)) < radians(55));
        }
    }
}

TEST_CASE("a path from the area sends them all along it, front first and at one speed", "[crowds]") {
    scene::Scene scene = crowd_of(12, 6, Pastime::watch, {line({0.5, 0, -1}, {0.5, 0, 24})});
    const std::optional<double> duration = GENERATE(std::optional<double>(), std::optional(30.0));
    scene.strokes[0].duration = duration;
    const Played played(scene);
    CHECK(played.diagnostics.empty());
    CHECK(played.actions() == Words{"walk"});
    CHECK(played.tree.motions.size() == 1);
    CHECK(least_gap(ends_of(played)) >= 0.65);
    const Vec3 shift = middle_of(ends_of(played)) - middle_of(starts_of(played));
    CHECK((middle_of(ends_of(played)) - Vec3(0.5, 0, 24)).norm() < 0.1);

    const scene::ActorId leader(0);
    const auto speed_of = [&](scene::ActorId extra) {
        return 10 / (time_past(played, extra, 17) - time_past(played, extra, 7));
    };
    CHECK(speed_of(leader) == Approx(duration ? 0.82 : 1.3).margin(0.12));
    for (const auto extra : extras_of(played)) {
        const Vec3& start = played.stage[extra].mark.at;
        CHECK((played.endings[extra].mark.at - start - shift).norm() < 0.05);
        CHECK(speed_of(extra) == Approx(speed_of(leader)).epsilon(0.03));
        for (const auto other : extras_of(played)) {
            if (played.stage[other].mark.at.z() < start.z() - 2)
                CHECK(time_of_leaving(played, other) > time_of_leaving(played, extra));
        }
    }
}

TEST_CASE("a stroke in a crowd is an actor's if it starts on one, and the crowd's if it is pinned",
          "[crowds]") {
    scene::Scene scene =
        crowd_of(6, 6, Pastime::watch, {line({0, 0, 0}, {8, 0, 0}), line({0, 0, 9}, {0, 0, 16})});
    scene.actors = {{.id = "ada", .facing = 90}};
    const Played unpinned(scene);
    CHECK(unpinned.tree.readings[0].actor == 0U);
    CHECK(unpinned.tree.readings[1].label.empty());

    if (GENERATE(false, true)) {
        scene.strokes[1].actor = "crowd";
    } else {
        scene.strokes[1].on = {{"crowd"}};
    }
    const Played pinned(scene);
    CHECK((pinned.endings[0].mark.at - Vec3(8, 0, 0)).norm() < 0.05);
    CHECK((middle_of(ends_of(pinned)) - Vec3(0, 0, 16)).norm() < 0.3);

    scene.strokes[1].on = {{"crowd"}};
    scene.strokes[1].when = {2};
    CHECK(Played(scene).tree.readings[1].reason.starts_with("a crowd cannot be taken over"));
}

TEST_CASE("a crowd mills until a delay or a cue lets its path start", "[crowds]") {
    scene::Scene scene = crowd_of(10, 7, Pastime::mill, {forward(0, 20), line({9, 0, 0}, {30, 0, 0})});
    scene.actors = {{.id = "ada", .at = {9, 0, 0}, .facing = 90}};
    const double start = Played(scene).step("s2").end;
    if (GENERATE(false, true)) {
        scene.strokes[0].delay = start;
    } else {
        add_cue(scene, {"s2", 1}, {"s1", 0}).mode = scene::CueMode::after;
    }
    const Played played(scene);
    CHECK(played.step("s1").start == Approx(start).margin(0.05));
    CHECK(played.step("crowd").end == played.step("s1").start);
    CHECK(std::ranges::count_if(extras_of(played),
                                [&](auto extra) { return time_of_leaving(played, extra) < start; }) >= 5);
    for (const auto extra : extras_of(played)) {
        CHECK(time_past(played, extra, 4) > start);
        CHECK(time_past(played, extra, 4) < start + 11);
    }
}

TEST_CASE("a cue in mid-path holds up the whole crowd", "[crowds]") {
    scene::Scene scene = crowd_of(6, 5, Pastime::watch, {forward(0, 16), line({9, 0, 0}, {49, 0, 0})});
    scene.actors = {{.id = "ada", .at = {9, 0, 0}, .facing = 90}};
    add_cue(scene, {"s2", 1}, {"s1", 0.5}).mode = scene::CueMode::after;
    const Played played(scene);
    for (const auto extra : extras_of(played)) {
        const double halfway = (played.stage[extra].mark.at.z() + played.endings[extra].mark.at.z()) / 2;
        CHECK(time_past(played, extra, halfway + 1) > played.step("s2").end);
        CHECK(time_past(played, extra, halfway + 1) < played.step("s2").end + 5);
    }
}

TEST_CASE("a tick, a jump, a gesture and a second path are for all of a crowd", "[crowds]") {
    const Played played(crowd_of(6, 5, Pastime::watch,
                                 {forward(0, 9) + arch(9, 10.5, 0.5) + forward(10.5, 14), tick(4),
                                  wave_from(right_hand + Vec3(0, 0, 14)), line({0, 0, 14}, {14, 0, 14})}));
    CHECK(played.actions() == Words{"walk", "run", "jump", "run", "wave", "walk"});
    CHECK((middle_of(ends_of(played)) - Vec3(14, 0, 14)).norm() < 0.3);
    CHECK(least_gap(ends_of(played)) >= 0.65);
    for (const auto extra : extras_of(played)) {
        const double height = played.stage[extra].height;
        CHECK(most(played.throughout([&](double time) { return played.take.hips(extra, time).y(); })) >
              0.55 * height + 0.2);
        CHECK(most(played.over(played.step("s3").start, played.take.duration(), [&](double time) {
                  return played.at(joint::right_hand, time, extra).y();
              })) > 0.85 * height);
    }
}

TEST_CASE("a crowd goes through the door that its path does, and not through a nearer one", "[crowds]") {
    scene::Scene scene = crowd_of(10, 6, Pastime::watch, {forward(0, 10)});
    scene.rooms = {room("near", -4, -4, 4, 5), room("far", -4, 5, 4, 11)};
    add_prop(scene, "door", {0, 0, 5}, 180);
    add_prop(scene, "door", {2.5, 0, 5}, 180).state["open"] = true;
    const Played played(scene);
    CHECK(!scene::has_errors(played.diagnostics));
    CHECK(least_gap(ends_of(played)) >= 0.65);
    for (const auto extra : extras_of(played)) {
        CHECK(std::abs(place_at(played, extra, time_past(played, extra, 5)).x()) < 0.45);
        const Vec3& end = played.endings[extra].mark.at;
        CHECK(scene::encloses(scene.rooms[1].outline, end));
        CHECK((end - Vec3(0, 0, 10)).norm() < 4.5);
    }
}

TEST_CASE("a path into a sealed room that is too small leaves the rest behind, and says so", "[crowds]") {
    scene::Scene scene = crowd_of(12, 5, Pastime::watch, {forward(5.6, 6.4)});
    scene.strokes[0].actor = "crowd";
    scene.rooms = {room("cell", -1, 5, 1, 7)};
    const Played played(scene);
    const scene::Diagnostic* warning = told_of(played, scene::Code::crowd_too_large);
    REQUIRE(warning != nullptr);
    CHECK(warning->about == Words{"s1", "crowd"});
}
