// The same arm, limits, start, tolerance and reachable targets for both solvers. Every answer is checked.
#include <random>

#include <benchmark/benchmark.h>
#include <kdl/chainfksolverpos_recursive.hpp>
#include <kdl/chainiksolverpos_nr_jl.hpp>
#include <kdl/chainiksolvervel_pinv.hpp>

#include "ik/solver.h"
#include "motionlib/body/body.h"

using namespace cueline;

namespace {

constexpr double tolerance = 1e-4;
constexpr int targets = 10'000;

/// The mannequin's, from the shoulder.
struct Arm {
    ik::Skeleton skeleton;
    std::vector<ik::Axis> axes;
    ik::Configuration start;  ///< the middle of each range
    std::vector<ik::Frame> goals;

    Arm() {
        const auto& joints = motionlib::standard_body().skeleton.joints;
        for (int joint = motionlib::joint::left_arm; joint <= motionlib::joint::left_hand; ++joint) {
            skeleton.joints.emplace_back(joints[joint]).parent = int(skeleton.joints.size()) - 1;
            axes.insert(axes.end(), joints[joint].axes.begin(), joints[joint].axes.end());
        }
        for (const ik::Axis& axis : axes) start.angles.push_back((axis.least + axis.greatest) / 2);
        std::mt19937 random(1);
        while (goals.size() < targets) {
            ik::Configuration scattered;
            for (const ik::Axis& axis : axes)
                scattered.angles.push_back(
                    std::lerp(axis.least, axis.greatest, double(random()) / std::mt19937::max()));
            goals.push_back(hand_of(scattered));
        }
    }

    ik::Frame hand_of(const ik::Configuration& configuration) const {
        return forward_kinematics(skeleton, pose_of(skeleton, configuration)).back();
    }

    void report(benchmark::State& state, const std::vector<ik::Configuration>& answers) const {
        int solved = 0;
        for (std::size_t i = 0; i < answers.size(); ++i) {
            const ik::Frame hand = hand_of(answers[i]);
            const auto is_within = [](double angle, const ik::Axis& axis) {
                return angle >= axis.least && angle <= axis.greatest;
            };
            solved += (hand.position - goals[i].position).norm() < 2 * tolerance &&
                      hand.rotation.angularDistance(goals[i].rotation) < 2 * tolerance &&
                      std::ranges::equal(answers[i].angles, axes, is_within);
        }
        state.counters["joints"] = double(axes.size());
        state.counters["solved_percent"] = 100.0 * solved / targets;
    }
};

void ik_cueline(benchmark::State& state) {
    const Arm arm;
    ik::Problem problem{
        .targets = {{2}}, .freedoms = {{0}, {1}, {2}}, .tolerance = tolerance, .restarts = 100};
    std::vector<ik::Configuration> answers;
    for ([[maybe_unused]] auto each : state) {
        problem.targets[0].position = arm.goals[answers.size()].position;
        problem.targets[0].rotation = arm.goals[answers.size()].rotation;
        answers.push_back(solve(arm.skeleton, arm.start, problem).configuration);
    }
    arm.report(state, answers);
}
BENCHMARK(ik_cueline)->Iterations(targets)->Unit(benchmark::kMicrosecond);

KDL::Vector vector_of(const ik::Vec3& v) {
    return {v.x(), v.y(), v.z()};
}

/// Its solver with joint limits, at its default of 100 iterations and with no restarts.
void ik_kdl(benchmark::State& state) {
    const Arm arm;
    KDL::Chain chain;
    for (const ik::Joint& joint : arm.skeleton.joints) {
        if (joint.parent >= 0)
            chain.addSegment(KDL::Segment(KDL::Joint(), KDL::Frame(vector_of(joint.offset))));
        for (const ik::Axis& axis : joint.axes)
            chain.addSegment(KDL::Segment(KDL::Joint({}, vector_of(axis.direction), KDL::Joint::RotAxis)));
    }
    std::array<KDL::JntArray, 4> arrays;
    auto& [least, greatest, start, answer] = arrays;
    for (KDL::JntArray& array : arrays) array.resize(unsigned(arm.axes.size()));
    for (unsigned i = 0; i < arm.axes.size(); ++i)
        least(i) = arm.axes[i].least, greatest(i) = arm.axes[i].greatest, start(i) = arm.start.angles[i];
    KDL::ChainFkSolverPos_recursive forward(chain);
    KDL::ChainIkSolverVel_pinv velocity(chain);
    KDL::ChainIkSolverPos_NR_JL solver(chain, least, greatest, forward, velocity, 100, tolerance);
    std::vector<ik::Configuration> answers;
    for ([[maybe_unused]] auto each : state) {
        const auto& [position, q] = arm.goals[answers.size()];
        solver.CartToJnt(start, {KDL::Rotation::Quaternion(q.x(), q.y(), q.z(), q.w()), vector_of(position)},
                         answer);
        answers.push_back({.angles = {answer.data.begin(), answer.data.end()}});
    }
    arm.report(state, answers);
}
BENCHMARK(ik_kdl)->Iterations(targets)->Unit(benchmark::kMicrosecond);

}  // namespace
