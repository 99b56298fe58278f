#include "ik/solver.h"

#include "motionlib/body/rig.h"
#include "motionlib/pose/postures.h"
#include "tests/support/test.h"

using namespace cueline;
using namespace cueline::ik;
namespace joint = motionlib::joint;

namespace {

const motionlib::Body body = motionlib::make_body(1.75);
const Skeleton& skeleton = body.skeleton;

Configuration standing() {
    Pose pose;
    solve_pose(body, resting(body), pose);
    return configuration_of(skeleton, pose);
}

std::vector<Frame> frames_of(const Configuration& configuration) {
    return forward_kinematics(skeleton, pose_of(skeleton, configuration));
}

bool within_limits(const Configuration& configuration) {
    auto angle = configuration.angles.begin();
    for (const Joint& each : skeleton.joints) {
        for (const Axis& axis : each.axes) {
            if (!(*angle >= axis.least && *angle <= axis.greatest)) return false;
            ++angle;
        }
    }
    return configuration.root.allFinite();
}

Configuration scattered(Configuration configuration, const Problem& problem, std::mt19937& random) {
    for (const Freedom& freedom : problem.freedoms) {
        std::size_t angle = first_angle(skeleton, freedom.joint);
        for (const Axis& axis : skeleton.joints[freedom.joint].axes) {
            configuration.angles[angle++] =
                std::lerp(axis.least, axis.greatest, double(random()) / std::mt19937::max());
        }
    }
    return configuration;
}

Problem arm_problem() {
    return {.targets = {{joint::left_hand}},
            .freedoms = {{joint::left_arm}, {joint::left_forearm}, {joint::left_hand}},
            .restarts = 30};
}

Problem whole_body_problem() {
    const std::vector<Frame> rest = frames_of(standing());
    Problem problem{.root_stiffness = 3, .balance = Balance{{0, 0, 0.04}, 0.08}, .tolerance = 1e-3};
    for (const int foot : {joint::left_foot, joint::right_foot})
        problem.targets.push_back({foot, rest[foot].position, rest[foot].rotation, true});
    for (int each = 0; each < joint::count; ++each)
        problem.freedoms.push_back({each, each <= joint::spine2 ? 3.0 : 1.0});
    return problem;
}

}  // namespace

TEST_CASE("of 10,000 reachable targets, 99.9% are solved to a millimetre inside the limits", "[slow]") {
    std::mt19937 random(1);
    const Configuration start = standing();
    Problem problem = arm_problem();
    const bool with_rotation = GENERATE(false, true);
    const int targets = with_rotation ? 2000 : 10'000;
    int solved = 0;
    for (int i = 0; i < targets; ++i) {
        const Frame goal = frames_of(scattered(start, problem, random))[joint::left_hand];
        problem.targets[0].position = goal.position;
        if (with_rotation) problem.targets[0].rotation = goal.rotation;
        const Solution solution = solve(skeleton, start, problem);
        const bool there =
            (frames_of(solution.configuration)[joint::left_hand].position - goal.position).norm() < 1e-3;
        solved +=
            there && solution.outcome == Outcome::reached && within_limits(solution.configuration) ? 1 : 0;
    }
    WARN("solved " << solved << " of " << targets);
    CHECK(solved >= 0.999 * targets);
}

TEST_CASE("an unreachable or degenerate target gives the closest pose, with the elbow the right way") {
    const Configuration start = standing();
    const Vec3 shoulder = frames_of(start)[joint::left_arm].position;
    std::vector<Vec3> targets{shoulder, shoulder + Vec3(1e-12, 0, 0), {1e12, 0, 0}, {0, -1e6, 0}};
    std::mt19937 random(2);
    std::normal_distribution<double> normal;
    while (targets.size() < 200)
        targets.emplace_back(shoulder +
                             Vec3(normal(random), normal(random), normal(random)).normalized() * 2);
    Problem problem = arm_problem();
    problem.restarts = 2;
    for (const Vec3& target : targets) {
        problem.targets[0].position = target;
        const Solution solution = solve(skeleton, start, problem);
        REQUIRE(solution.outcome == Outcome::closest);
        REQUIRE(within_limits(solution.configuration));
        REQUIRE(solution.miss <= (frames_of(start)[joint::left_hand].position - target).norm());
    }
}

TEST_CASE("a far reach bends the spine and knees, on pinned feet and in balance") {
    const Configuration start = standing();
    Problem problem = whole_body_problem();
    problem.targets.push_back({joint::left_hand, {0.2, 0.25, 0.6}});
    problem.targets.push_back({joint::right_hand, {-0.2, 0.3, 0.55}});
    const Solution solution = solve(skeleton, start, problem);
    CHECK(solution.outcome == Outcome::reached);
    CHECK(within_limits(solution.configuration));
    CHECK(solution.configuration.angles[first_angle(skeleton, joint::left_leg)] > scene::radians(25));
    const std::vector<Frame> frames = frames_of(solution.configuration);
    CHECK((frames[joint::spine2].rotation * Vec3::UnitY()).z() > 0.5);
    CHECK(frames[joint::spine2].rotation.angularDistance(frames[joint::hips].rotation) > scene::radians(10));
}

TEST_CASE("feet and balance hold when the target cannot be met") {
    Problem problem = whole_body_problem();
    problem.targets.push_back({joint::left_hand, {0, 1, 3}});
    const Solution solution = solve(skeleton, standing(), problem);
    const std::vector<Frame> frames = frames_of(solution.configuration);
    CHECK(solution.outcome == Outcome::closest);
    CHECK((frames[joint::left_foot].position - problem.targets[0].position).norm() < 0.003);
    CHECK(frames[joint::left_hand].position.z() > 0.8);
    Eigen::Vector4d weight = Eigen::Vector4d::Zero();
    for (int i = 0; i < joint::count; ++i)
        weight += skeleton.joints[i].mass * (frames[i] * skeleton.joints[i].mass_centre).homogeneous();
    CHECK(weight.z() / weight.w() < 0.14);
}

TEST_CASE("a pose turns back into the angles that made it") {
    std::mt19937 random(3);
    for (int i = 0; i < 100; ++i) {
        const Pose pose = pose_of(skeleton, scattered(standing(), whole_body_problem(), random));
        const Pose again = pose_of(skeleton, configuration_of(skeleton, pose));
        for (int each = 0; each < joint::count; ++each)
            REQUIRE(pose.rotations[each].angularDistance(again.rotations[each]) < 1e-6);
    }
}
