#include "ik/limb.h"

#include "tests/support/test.h"

using namespace cueline::ik;

namespace {

LimbSolution checked(const LimbGoal& goal) {
    const LimbSolution limb = solve_limb(goal);
    CHECK((limb.middle - goal.root).norm() == Approx(goal.upper).margin(1e-9));
    CHECK((limb.end - limb.middle).norm() == Approx(goal.lower).margin(1e-9));
    CHECK(limb.hinge.norm() == Approx(1));
    CHECK(limb.bend >= 0);
    CHECK(limb.bend <= goal.most_bend + 1e-9);
    return limb;
}

const Vec3 origin = Vec3::Zero();

}  // namespace

TEST_CASE("a limb reaches its target with the joint toward the pole") {
    const LimbSolution limb = checked({origin, {0, -0.6, 0}, Vec3::UnitZ(), 0.4, 0.4});
    CHECK(limb.reached);
    CHECK(limb.end.isApprox(Vec3(0, -0.6, 0)));
    CHECK(limb.middle.z() > 0.2);
    CHECK((Eigen::AngleAxisd(limb.bend, limb.hinge) * limb.middle).isApprox(limb.end - limb.middle));
}

TEST_CASE("a target out of reach straightens the limb toward it") {
    const LimbSolution limb = checked({origin, {50, 0, 0}, Vec3::UnitZ(), 0.4, 0.3});
    CHECK_FALSE(limb.reached);
    CHECK(limb.end.isApprox(Vec3(0.7, 0, 0)));
}

TEST_CASE("a target at the root folds the limb no further than it can") {
    CHECK(checked({origin, origin, Vec3::UnitZ(), 0.4, 0.4}).bend == Approx(2.7));
}

TEST_CASE("a pole along the chain, or of no length, still gives a limb") {
    CHECK(checked({origin, {0, 0, 0.5}, Vec3::UnitZ(), 0.4, 0.4}).reached);
    CHECK(checked({origin, {0, 0, 0.5}, origin, 0.4, 0.4}).reached);
}

TEST_CASE("a bone of no length") {
    CHECK(checked({origin, {0, 0, 0.4}, Vec3::UnitX(), 0.4, 0}).reached);
    CHECK_FALSE(checked({origin, {0, 0, 0.4}, Vec3::UnitX(), 0, 0}).reached);
}

TEST_CASE("soft extension eases the joint straight, where a hard limb snaps") {
    const auto greatest_change = [](double softness) {
        const auto bend = [&](int millimetres) {
            return solve_limb({origin, {0, -millimetres / 1000.0, 0}, Vec3::UnitZ(), 0.4, 0.4, 2.7, softness})
                .bend;
        };
        double greatest = 0;
        for (int mm = 700; mm < 900; ++mm) greatest = std::max(greatest, std::abs(bend(mm + 1) - bend(mm)));
        return greatest;
    };
    CHECK(greatest_change(0.02) < greatest_change(0) / 5);
}
