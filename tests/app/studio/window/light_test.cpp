#include "app/view/quality_governor.h"
#include "tests/app/studio/window/user.h"

using namespace cueline;
using namespace cueline::test;

TEST_CASE("the view shows the time of day that is chosen, and can be in pencil", "[light]") {
    scene::Scene scene = sketch({});
    scene.actors[0].color = {0xd0, 0x20, 0x20};
    User user(scene);
    studio::Viewport& viewport = user.window->viewport();
    const auto color_at = [&](const Vec3& place) {
        REQUIRE(eventually([&] { return viewport.is_still(); }));
        const scene::Vec2 pixel = viewport.camera().project(place) * viewport.devicePixelRatioF();
        return viewport.grabFramebuffer().pixelColor(int(pixel.x()), int(pixel.y()));
    };
    const Vec3 ground(-0.6, 0, -0.4);
    const Vec3 chest(0, 1.25, 0.1);
    const QColor by_day = color_at(ground);

    const QWidget* hour = user.window->inspector().editor_of("Time of day");
    REQUIRE(hour != nullptr);
    user.click(*hour, hour->rect().center());
    user.send({"key", "End", "Return"});
    REQUIRE(eventually([&] { return user.document().scene().time_of_day == scene::TimeOfDay::night; }));
    CHECK(color_at(ground).value() < by_day.value() - 50);
    user.document().undo();
    CHECK(color_at(ground) == by_day);

    CHECK(color_at(chest).saturation() > 150);
    user.key("alt+v");
    user.choose("In pencil");
    CHECK(color_at(chest).saturation() < 25);
}

TEST_CASE("a picture that moves is drawn as well as there is time for", "[light]") {
    using Quality = scene::Rendition::Quality;
    view::QualityGovernor governor;
    const auto chosen_after_playing = [&](double seconds_for_a_draft) {
        std::vector<std::pair<Quality, double>> choices;
        for (int frame = 0; frame < 60; ++frame) {
            view::Exposure exposure;
            governor.choose_for(exposure);
            const auto [quality, resolution] =
                choices.emplace_back(exposure.rendition.quality, exposure.resolution);
            const double hiccup = frame % 7 == 0 ? 1 : 0;
            governor.note(hiccup + seconds_for_a_draft * resolution * resolution *
                                       (quality == Quality::final ? 6 : 1));
        }
        CHECK(std::count(choices.begin() + 30, choices.end(), choices.back()) == 30);
        return choices.back();
    };
    CHECK(chosen_after_playing(0.001) == std::pair(Quality::final, 1.0));
    CHECK(chosen_after_playing(0.03) == std::pair(Quality::draft, 1.0));
    CHECK(chosen_after_playing(0.07) == std::pair(Quality::draft, 0.7));
    CHECK(chosen_after_playing(0.5) == std::pair(Quality::draft, 0.5));
    CHECK(chosen_after_playing(0.001) == std::pair(Quality::final, 1.0));
}
