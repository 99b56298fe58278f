#include <cstdlib>

#include "scene/parallel.h"
#include "tests/support/busy_scenes.h"
#include "tests/support/crowds.h"
#include "tests/support/sets.h"

using namespace cueline;
using namespace cueline::test;

namespace {

/// To the last bit.
void require_the_same(const Played& a, const Played& b) {
    REQUIRE(a.actions() == b.actions());
    REQUIRE(std::ranges::equal(a.steps, b.steps, {}, &director::Step::start, &director::Step::start));
    REQUIRE(std::ranges::equal(a.diagnostics, b.diagnostics, {}, &scene::Diagnostic::message,
                               &scene::Diagnostic::message));
    REQUIRE(std::ranges::equal(a.tree.readings, b.tree.readings, {}, &grammar::Reading::others,
                               &grammar::Reading::others));
    bool same = a.take.duration() == b.take.duration();
    for (int i = 0; i <= 30; ++i) {
        const double time = a.take.duration() * i / 30;
        for (std::size_t actor = 0; actor < a.take.actor_count(); ++actor)
            same = same && std::ranges::equal(a.frames(time, actor), b.frames(time, actor), {},
                                              &ik::Frame::position, &ik::Frame::position);
        for (std::size_t prop = 0; prop < a.stage.set.props.size(); ++prop)
            same = same && a.take.prop(prop, time).mark.at == b.take.prop(prop, time).mark.at;
    }
    REQUIRE(same);
}

Played remembering(scene::Memo& memo, const scene::Scene& scene) {
    const scene::Memo::InUse in_use(&memo);
    memo.age();
    return Played(scene);
}

void change_something(scene::Scene& scene, int kind, std::mt19937& random) {
    const auto any = [&](auto& list) -> auto& { return list[random() % list.size()]; };
    const Vec3 shift(uniform(random, -0.3, 0.3), 0, uniform(random, -0.3, 0.3));
    scene::Stroke& stroke = any(scene.strokes);
    switch (kind) {
        case 0: stroke.points = moved(stroke.points, shift); break;
        case 1: stroke.speed = uniform(random, 0.7, 1.4); break;
        case 2: stroke.energy = uniform(random, 0, 1); break;
        case 3: stroke.delay = uniform(random, 0, 2); break;
        case 4: stroke.as = std::array{"march", "sneak", "reach"}[random() % 3]; break;
        case 5: stroke.forbid = {{"open"}}; break;
        case 6: any(scene.actors).height = uniform(random, 1.6, 1.9); break;
        case 7: any(scene.actors).at += shift; break;
        case 8: any(scene.props).at += shift; break;
        case 9: scene.props[0].state["open"] = random() % 2 == 0; break;
        case 10: ++scene.seed; break;
        default: std::swap(stroke, scene.strokes.back());
    }
}

}  // namespace

TEST_CASE("after any edit, what is remembered gives the same take as a full rebuild") {
    scene::Scene scene = GENERATE(furnished_house(30), example("gallery"), example("film"),
                                  placed(example("sketches/sequence"), {}));
    if (scene.props.empty()) add_prop(scene, "door", {5, 0, 5});
    std::mt19937 random(1);
    scene::Memo memo;
    for (int edit = 0; edit <= 12; ++edit) {
        CAPTURE(edit, scene.strokes.size());
        require_the_same(remembering(memo, scene), Played(scene));
        change_something(scene, edit, random);
    }
}

TEST_CASE("a new stroke has little made again, and no change has nothing") {
    scene::Memo memo;
    remembering(memo, furnished_house(60));
    const std::size_t all = memo.made();
    require_the_same(remembering(memo, furnished_house(61)), Played(furnished_house(61)));
    const std::size_t more = memo.made() - all;
    CHECK(more > 0);
    CHECK(more < all / 5);
    remembering(memo, furnished_house(61));
    CHECK(memo.made() == all + more);
}

TEST_CASE("moving a prop or a room has little made again") {
    scene::Memo memo;
    scene::Scene scene = errand_across(5, 3);
    remembering(memo, scene);
    const std::size_t all = memo.made();
    SECTION("a prop") {
        scene.props[0].at.x() += 0.2;
    }
    SECTION("a room") {
        for (auto& corner : scene.rooms[2].outline) corner.x() -= corner.x() == 0 ? 0.5 : 0;
    }
    require_the_same(remembering(memo, scene), Played(scene));
    CAPTURE(all);
    CHECK(memo.made() - all < all / 4);
}

TEST_CASE("a crowd is the same on one thread as on three", "[slow]") {
    const scene::Scene scene = crowd(400);
    const auto played_on = [&](std::size_t threads) {
        setenv("CUELINE_THREADS", std::to_string(threads).c_str(), 1);
        REQUIRE(scene::thread_count() == threads);
        return Played(scene);
    };
    require_the_same(played_on(1), played_on(3));
    unsetenv("CUELINE_THREADS");
}
