#include <benchmark/benchmark.h>

#include "tests/bench/peak_memory.h"
#include "tests/support/scenes.h"

using namespace cueline;

namespace {

/// A square with 2.5 square metres for each, about the origin.
scene::Scene square_of_extras(std::int64_t count) {
    const double half = std::sqrt(2.5 * double(count)) / 2;
    return {.crowds = {{.id = "crowd",
                        .outline = {{-half, -half}, {half, -half}, {half, half}, {-half, half}},
                        .count = std::uint64_t(count)}}};
}

void perform_extras(benchmark::State& state, const scene::Scene& scene) {
    for ([[maybe_unused]] auto each : state) {
        const director::Performance performance = director::perform(scene);
        state.counters["extras"] = double(performance.take.actor_count());
        state.counters["take_s"] = performance.take.duration();
        state.counters["diagnostics"] = double(performance.diagnostics.size());
    }
    state.counters["peak_MB"] = peak_megabytes();
}

void extras_milling(benchmark::State& state) {
    scene::Scene scene = square_of_extras(state.range(0));
    scene.duration = 60;
    perform_extras(state, scene);
}
BENCHMARK(extras_milling)->Arg(100)->Arg(1000)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

/// A gentle bend, which takes about a minute to walk.
void extras_on_a_path(benchmark::State& state) {
    scene::Scene scene = square_of_extras(state.range(0));
    scene.strokes.push_back({.id = "path", .points = test::traced(40, [](double u) {
                                               return scene::Vec3(15 * u * u, 0, 76 * u);
                                           })});
    perform_extras(state, scene);
}
BENCHMARK(extras_on_a_path)->Arg(100)->Arg(1000)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
