#include <benchmark/benchmark.h>

#include "app/view/headless_context.h"
#include "app/view/stage_view.h"
#include "app/view/staging.h"
#include "tests/support/crowds.h"

using namespace cueline;

namespace {

/// Twenty walking actors at 1280x720, as the studio draws them while it plays. With the time held still, only
/// the camera moves.
void frame(benchmark::State& state) {
    auto scene = std::make_shared<scene::Scene>();
    test::Scribe scribe(*scene, 1);
    for (std::size_t actor = 0; actor < 20; ++actor) {
        const std::size_t row = actor / 5;
        scribe.add_actor({{1.5 * double(actor % 5), 0, 1.5 * double(row)}});
        scene->strokes.push_back(
            {.id = std::to_string(actor),
             .points = test::line(scribe.place_of(actor), scribe.place_of(actor) + scene::Vec3(0, 0, 5)),
             .actor = scene->actors[actor].id});
    }
    const auto performance = std::make_shared<const director::Performance>(director::perform(*scene));
    const view::HeadlessContext context;
    view::StageView stage;
    stage.show(scene, performance);
    view::Exposure exposure{
        .time = 2, .width = 1280, .height = 720, .rendition = {scene::Rendition::Quality::draft}};
    exposure.camera.frame(view::outline_of_action(*performance, 1.5, 2.5));
    for (int warming = 0; warming < 3; ++warming) stage.capture(exposure);
    for ([[maybe_unused]] auto each : state) {
        (state.range(0) == 1 ? exposure.time : exposure.camera.yaw) += 0.005;
        benchmark::DoNotOptimize(stage.capture(exposure));
    }
}
BENCHMARK(frame)->ArgName("moving")->Arg(0)->Arg(1)->Iterations(60)->UseRealTime()->Unit(
    benchmark::kMillisecond);

}  // namespace
