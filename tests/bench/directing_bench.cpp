#include <benchmark/benchmark.h>

#include "app/studio/document.h"
#include "director/cover.h"
#include "motionlib/body/extras.h"
#include "tests/bench/allocations.h"
#include "tests/bench/peak_memory.h"
#include "tests/bench/spread.h"
#include "tests/support/busy_scenes.h"
#include "tests/support/crowds.h"

using namespace cueline;

namespace {

/// Each of 20 props in turn is moved by 20 cm.
void moving_a_prop(benchmark::State& state) {
    std::vector<double> times;
    for ([[maybe_unused]] auto each : state) {
        studio::Document document;
        document.reset(test::furnished_house(100));
        const std::size_t props = document.performance().stage.set.props.size();
        for (std::size_t i = 0; i < 20; ++i) {
            times.push_back(milliseconds_of([&] {
                document.edit("", [&](scene::Scene& scene, const grammar::ParseTree& /*tree*/) {
                    scene.props.at(i * props / 20).at.x() += 0.2;
                });
            }));
        }
    }
    report_spread(state, times);
}
BENCHMARK(moving_a_prop)->Iterations(3)->UseRealTime()->Unit(benchmark::kMillisecond);

void rebuild(benchmark::State& state, const scene::Scene& scene) {
    for ([[maybe_unused]] auto each : state) {
        const director::Performance performance = director::perform(scene);
        state.counters["steps"] = double(performance.steps.size());
        state.counters["diagnostics"] = double(performance.diagnostics.size());
    }
    state.counters["peak_MB"] = peak_megabytes();
}

/// Three people who take turns to speak.
void covering_speeches(benchmark::State& state) {
    scene::Scene talk = test::with_bob(test::sketch({}), {0, 0, 1.6}, 180);
    talk.actors.push_back({.id = "cy", .at = {1.4, 0, 0.8}, .facing = -90});
    for (std::size_t i = 0; i < std::size_t(state.range(0)); ++i)
        talk.directions.push_back({.id = "d" + std::to_string(i),
                                   .text = talk.actors[i % 3].id + ": We can talk about it in the morning."});
    for ([[maybe_unused]] auto each : state) {
        scene::Scene scene = talk;
        director::cover(scene, director::perform(scene), director::Assets::in_process());
        state.counters["shots"] = double(scene.shots.size());
    }
}
BENCHMARK(covering_speeches)->Arg(900)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

void crowd(benchmark::State& state) {
    rebuild(state, test::crowd(std::size_t(state.range(0))));
}
BENCHMARK(crowd)->Arg(100)->Arg(1000)->Iterations(3)->UseRealTime()->Unit(benchmark::kMillisecond);

void house(benchmark::State& state) {
    rebuild(state, test::furnished_house(100));
}
BENCHMARK(house)->Iterations(3)->UseRealTime()->Unit(benchmark::kMillisecond);

void bar(benchmark::State& state) {
    rebuild(state, test::example("bar"));
}
BENCHMARK(bar)->Iterations(3)->UseRealTime()->Unit(benchmark::kMillisecond);

/// Half an hour, in which a customer comes in every 18 seconds until 80 have.
void long_bar(benchmark::State& state) {
    scene::Scene scene = test::example("bar");
    scene::Actor customer = scene.actors.back();
    std::erase_if(scene.actors, [&](const scene::Actor& actor) { return actor.role == customer.role; });
    for (int i = 0; i < 80; ++i) {
        customer.id = "c" + std::to_string(i);
        customer.name = {};
        customer.enters = 1.0 + 18 * i;
        scene.actors.push_back(customer);
    }
    scene.duration = 1800;
    rebuild(state, scene);
}
BENCHMARK(long_bar)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

void errand(benchmark::State& state) {
    rebuild(state, test::errand_across(int(state.range(0)), int(state.range(1))));
}
BENCHMARK(errand)->Args({10, 5})->Args({20, 10})->Iterations(3)->UseRealTime()->Unit(benchmark::kMillisecond);

/// The errand across 50 rooms, with a chair 1 km off.
void far_prop(benchmark::State& state) {
    scene::Scene scene = test::errand_across(10, 5);
    scene.props.push_back({.id = "far", .kind = "chair", .at = {1000, 0, 0}});
    rebuild(state, scene);
}
BENCHMARK(far_prop)->Iterations(3)->UseRealTime()->Unit(benchmark::kMillisecond);

void crossing(benchmark::State& state) {
    rebuild(state, test::square_crossing(std::size_t(state.range(0)), 60));
}
BENCHMARK(crossing)->Arg(20)->Arg(200)->Iterations(3)->UseRealTime()->Unit(benchmark::kMillisecond);

void queue(benchmark::State& state) {
    rebuild(state, test::leaving_a_hall(std::size_t(state.range(0))));
}
BENCHMARK(queue)->Arg(20)->Arg(200)->Iterations(3)->UseRealTime()->Unit(benchmark::kMillisecond);

void walking_pose(benchmark::State& state) {
    const director::Performance played = director::perform(test::sketch(
        {test::traced(200, [](double u) { return scene::Vec3(4 * std::sin(9 * u), 0, 60 * u); })}));
    std::mt19937 random(1);
    ik::Pose pose;
    played.take.sample(0, 0, pose);
    std::size_t made = 0;
    for ([[maybe_unused]] auto each : state) {
        const std::size_t before = allocations();
        played.take.sample(0, test::uniform(random, 0, played.take.duration()), pose);
        made += allocations() - before;
        benchmark::DoNotOptimize(pose);
    }
    state.counters["allocations"] = double(made);
}
BENCHMARK(walking_pose)->Unit(benchmark::kMicrosecond);

/// With its hands and face, of one who walks in a mood, and talks all the way to another who walks too.
void acted_pose(benchmark::State& state) {
    const auto path = [](double side) {
        return test::traced(200,
                            [=](double u) { return scene::Vec3(side + 4 * std::sin(9 * u), 0, 60 * u); });
    };
    scene::Scene scene = test::with_bob(test::sketch({path(0), path(1.5)}), {1.5, 0, 0});
    scene.actors[0].mood = "angry";
    for (int line = 0; line < 12; ++line) {
        scene.directions.push_back(
            {.id = "d" + std::to_string(line),
             .text = "ADA: I went down to the harbour this morning, and the boat was gone.",
             .at = 0.1 + 4 * line});
    }
    const director::Performance played = director::perform(scene);
    std::mt19937 random(1);
    ik::Pose pose;
    motionlib::Expression expression;
    for (int second = 0; second < 50; ++second) played.take.sample(0, second, pose, expression);
    std::size_t made = 0;
    for ([[maybe_unused]] auto each : state) {
        const std::size_t before = allocations();
        played.take.sample(0, test::uniform(random, 0, 48), pose, expression);
        made += allocations() - before;
        benchmark::DoNotOptimize(expression);
    }
    state.counters["allocations"] = double(made);
}
BENCHMARK(acted_pose)->Unit(benchmark::kMicrosecond);

}  // namespace
