#include "app/studio/editing/edits.h"
#include "app/studio/editing/repertoire.h"
#include "app/studio/editing/stroke_guide.h"
#include "app/studio/editing/teaching.h"
#include "app/studio/editing/vignette.h"
#include "director/export/export.h"
#include "director/load/example_scene.h"
#include "grammar/sketch_grammar.h"
#include "tests/support/doodles.h"
#include "tests/support/files.h"
#include "tests/support/sketching.h"

using namespace cueline;
using namespace cueline::studio;
using namespace cueline::test;

namespace {

/// A scene, and a user who draws on the screen over its heads.
struct SignWriter {
    scene::Scene scene;
    view::Camera camera;
    double time = 0;

    /// The middle of a shape that is 0.4 m across, over the head of one who stands at `feet`.
    Vec2 pixel_over(const Vec3& feet) const {
        const Vec3 crown = feet + Vec3(0, 1.75, 0);
        return camera.project(crown) - Vec2(0, 0.65 / camera.metres_per_pixel(crown));
    }

    std::string draw(const Doodle& shape, const Vec2& middle, double pixels) {
        std::vector<PenSample> samples;
        for (const Vec2& point : UnsteadyHand::fitted(shape))
            samples.push_back({(middle + pixels * Vec2(point.x(), -point.y())).array().round()});
        const Played before(scene);
        add_stroke(scene, before.tree, before.stage,
                   lift({scene, before, camera, time}, samples, true).stroke);
        return labels().back();
    }

    std::string draw(const Doodle& shape, const Vec3& feet = Vec3::Zero()) {
        return draw(shape, pixel_over(feet), 0.4 / camera.metres_per_pixel(feet + overhead));
    }

    std::string choose(const std::string& as, std::size_t figure = 0) {
        const Played before(scene);
        const ShownFigure shown = at_rest({scene, before, camera}, before.tree.figures[figure]);
        return give_action(scene, before, {shown, shown.mark.at + overhead}, as);
    }

    Words labels() const {
        Words words;
        for (const grammar::Reading& reading : Played(scene).tree.readings) words.push_back(reading.label);
        return words;
    }
};

/// Ada, with a clip called "bowing".
scene::Scene with_a_recorded_bow(const TemporaryFolder& folder) {
    scene::Scene scene = sketch({});
    scene.directions = {{.id = "d", .text = "Ada, bow"}};
    const Played bowing(scene);
    director::export_take(bowing, {{0, bowing.take.duration()}}, folder.path / "bowing.bvh");
    scene.directions.clear();
    scene.actors[0].clips = {(folder.path / "bowing.bvh").string()};
    return scene;
}

/// The setting of the action's example, in which what its example does first is already so.
scene::Scene ready_for(const scene::Action& action, scene::Scene scene) {
    const scene::Scene example = director::example_scene(action);
    scene.props = example.props;
    if (example.actors.size() > 1) scene.actors.push_back(example.actors[1]);
    if (action.effects.takes_over) scene.actors[1].starts.holding = {scene.props.back().id};
    if (action.partner && action.partner->ends == scene::standing) scene.actors[1].starts.posture = "sit";
    if (action.effects.posture == scene::standing) scene.actors[0].starts.posture = "sit";
    if (action.serves == scene::Need::alighting || action.serves == scene::Need::climbing_down)
        scene.actors[0].starts = {action.prop ? std::nullopt : std::optional("stand"), scene.props[0].id};
    if (action.motion.generator == scene::Generator::follow)
        scene.strokes = {{.id = "lead", .points = line(scene.actors[1].at, {6, 0, 3})}};
    return scene;
}

}  // namespace

TEST_CASE("a sign is lifted upright over the head, from every view") {
    const double pitch = GENERATE(3, 20, 45, 70, 89);
    for (const auto& [action, shape] : comic_signs()) {
        CAPTURE(pitch, action);
        SignWriter writer{sketch({}), {.yaw = radians(3 * pitch), .pitch = radians(pitch)}};
        CHECK(writer.draw(shape) == action);
        for (const Vec3& point : writer.scene.strokes[0].points) {
            REQUIRE(point.y() > 1.75);
            REQUIRE(std::abs(point.dot(scene::ahead(writer.camera.yaw))) < 0.05);
        }
    }
}

TEST_CASE("the air over a head takes no stroke from what is behind it") {
    SignWriter writer{sketch({}), {.yaw = 0, .pitch = radians(35)}};
    const Vec2 air = writer.pixel_over(Vec3::Zero());
    const Vec3 behind = *writer.camera.ray(air).hit_floor();
    const Doodle to_the_right = through({{0, 0}, {1, 0}});
    SECTION("a path from somebody's feet") {
        writer.scene = with_bob(writer.scene, behind);
        CHECK(writer.draw(to_the_right, air + Vec2(100, 0), 200) == "walk");
    }
    SECTION("a tick") {
        writer.scene =
            with_bob(sketch({line(behind - Vec3(3, 0, 0), behind + Vec3(3, 0, 0))}), behind - Vec3(3, 0, 0));
        CHECK(writer.draw(through({{0, 0}, {0.1, 1}}), air, 30) == "tick");
        CHECK(writer.draw(comic_signs().at("shrug")) == "shrug");
    }
    SECTION("a prop that is pushed, though a sign may start on it") {
        add_prop(writer.scene, "crate", behind);
        CHECK(writer.draw(to_the_right, air + Vec2(60, 0), 120) == "push");
        CHECK(writer.draw(comic_signs().at("drunk")) == "drunk");
    }
    SECTION("a loop round the head that starts over it") {
        CHECK(writer.draw(other_shapes().at("circle"), writer.camera.project(head), 100) == "rotate");
    }
}

TEST_CASE("teaching and forgetting a sign leave other ink as it was read") {
    UnsteadyHand hand(4);
    SignWriter writer{sketch({})};
    for (int i = 0; i < 2; ++i) CHECK(writer.draw(hand.draw(other_shapes().at("triangle"))).empty());
    writer.draw(other_shapes().at("M"));
    teach_sign(writer.scene, Played(writer.scene), 1, "bow");
    CHECK(writer.labels() == Words{"bow", "bow", ""});
    CHECK(writer.scene.signs.at(0).examples.size() == 2);

    for (int i = 0; i < 2; ++i) writer.draw(hand.draw(comic_signs().at("blow_kiss")));
    teach_sign(writer.scene, Played(writer.scene), 4, "happy");
    CHECK(writer.labels() == Words{"bow", "bow", "", "blow_kiss", "happy"});
    teach_sign(writer.scene, Played(writer.scene), 4, "sad");
    CHECK(writer.scene.signs.size() == 2);

    forget_sign(writer.scene, Played(writer.scene), writer.scene.signs[0].id);
    CHECK(writer.draw(other_shapes().at("triangle")).empty());
    CHECK(writer.labels() == Words{"bow", "bow", "", "blow_kiss", "sad", ""});
}

TEST_CASE("every action, mood and clip is on the palette, and is performed when it is chosen") {
    const TemporaryFolder folder;
    scene::Scene cast = with_a_recorded_bow(folder);
    cast.actions = {(source_dir() / "examples/actions").string()};
    const Played idle(cast);
    const scene::ActionLibrary& actions = *idle.stage.actions;
    const std::vector<Offer> offers = offers_of(idle);
    for (const scene::ActionId id : actions.ids()) {
        const bool is_wanted = (actions[id].is_a_step() || actions[id].mood) && !actions[id].file.empty();
        if (is_wanted && actions[id].serves != scene::Need::playing_clips)
            CHECK(std::ranges::count(offers, actions[id].name, &Offer::as) == 1);
    }
    CHECK(offers.front().shelf == Shelf::own);
    CHECK(offers.back().as == "clip:bowing");

    for (const Offer& offer : offers) {
        CAPTURE(offer.as);
        const scene::Action& action = actions[*actions.find(*scene::Stroke{.as = offer.as}.action())];
        SignWriter writer{ready_for(action, cast)};
        const Played before(writer.scene);
        const std::string id = writer.choose(offer.as);
        const Played played(writer.scene);
        for (const scene::Diagnostic& each : played.diagnostics) FAIL_CHECK(each.message);
        const auto step =
            std::ranges::find(played.steps.rbegin(), played.steps.rend(), id, &director::Step::source);
        CHECK(step != played.steps.rend());
        if (step == played.steps.rend()) continue;
        if (action.is_a_step() || action.mood) CHECK(step->action == action.name);
        if (action.mood) CHECK(played.mood_at(0, step->end + 1) == step->what);

        const auto stir = [&](double time) {
            const std::vector<ik::Frame> now = played.frames(time);
            const std::vector<ik::Frame> otherwise = before.frames(time);
            double metres = 0;
            for (std::size_t i = 0; i < now.size(); ++i)
                metres += (now[i].position - otherwise[i].position).norm();
            return metres;
        };
        const scene::Generator generator = actions[step->what].motion.generator;
        if (!action.mood && generator != scene::Generator::wait && generator != scene::Generator::speak)
            CHECK(most(played.over(step->start, step->end, stir)) > 0.02);
    }
}

TEST_CASE("a gait from the palette goes on the figure's path, or makes one where there is room") {
    SignWriter writer{sketch({})};
    add_prop(writer.scene, "table", {0, 0, 2});
    const std::string id = writer.choose("march");
    const Vec3 end = Played(writer.scene).endings[0].mark.at;
    CHECK(end.norm() == Approx(2.5).margin(0.05));
    CHECK(std::abs(end.x()) > 1);
    CHECK(writer.choose("skip") == id);
    CHECK(Played(writer.scene).actions() == Words{"skip"});
}

TEST_CASE("the palette is searched by names first, and by the words of directions") {
    const std::vector<Offer> offers = offers_of(Played(sketch({})));
    CHECK(matching(offers, " Shake").front().as == "shake");
    CHECK(matching(offers, "high_five").front().as == "high_five");
    CHECK(matching(offers, "cheerful").front().as == "happy");
    CHECK(matching(offers, "xylophone").empty());
}

TEST_CASE("an action's picture is of a telling moment of its example") {
    const TemporaryFolder folder;
    const scene::Scene scene = with_a_recorded_bow(folder);
    const Played played(scene);
    const auto picture = [&](const std::string& as) {
        return vignette_of(Played(demonstration_of(scene, played, as)), as);
    };
    const Vignette::Line cheering = picture("hands_up").people.at(0).joints;
    CHECK(cheering[joint::left_hand].y() > cheering[joint::neck].y());
    CHECK(picture("clip:bowing").people.at(0).joints[joint::head_end].y() < 1.6);
    CHECK(picture("hug").people.size() == 2);
    CHECK(!picture("vault").facets.empty());
    CHECK(picture("sad").face.value()[scene::Feature::frown] > 0.5);
}

TEST_CASE("the guide has every action that a stroke can give, and a picture of each built-in one") {
    scene::Scene scene = sketch({});
    scene.actions = {(source_dir() / "examples/actions").string()};
    const Played played(scene);
    const scene::ActionLibrary& actions = *played.stage.actions;
    const auto grammar = grammar::sketch_grammar(scene, actions);
    const std::vector<GuideEntry> guide = stroke_guide(*grammar, actions);
    for (const scene::ActionId id : actions.ids()) {
        if (!actions[id].sign.empty() || !grammar::can_be_drawn(*grammar, actions[id])) continue;
        CAPTURE(actions[id].name);
        const auto entry = std::ranges::find(guide, actions[id].name, &GuideEntry::name);
        REQUIRE(entry != guide.end());
        if (actions[id].is_built_in) CHECK(!entry->shown.ink.empty());
    }
    CHECK(std::ranges::find(guide, "sprint", &GuideEntry::name)->ticks == 2);
    CHECK(std::ranges::find(guide, "touch", &GuideEntry::name)->partner);
}
