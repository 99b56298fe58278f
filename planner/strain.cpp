// Every preference and limit is a one-sided spring between two events, so the strain is convex and piecewise
// quadratic, and Newton's method with a line search finds its least.
#include "planner/strain.h"

#include <algorithm>
#include <cmath>

#include <Eigen/SparseCholesky>

namespace cueline::planner {
namespace {

constexpr double rigid = 1e9;
constexpr double waiting = 30;    // stiffer than any change of pace
constexpr double inertia = 1e-4;  // holds still what no spring does
constexpr int most_iterations = 200;

/// Resists the time between two events going beyond `rest`, in the direction `side`.
struct Spring {
    int from;
    int to;
    double rest;
    double side;
    double stiffness;

    double excess(const Eigen::VectorXd& times) const { return side * (times[to] - times[from] - rest); }
};

std::vector<Spring> springs_of(const std::vector<Stretch>& stretches, const std::vector<Tie>& ties) {
    std::vector<Spring> springs;
    for (const Stretch& each : stretches) {
        const auto add = [&](double rest, double side, double stiffness) {
            springs.push_back({int(each.from), int(each.to), rest, side, std::min(stiffness, rigid)});
        };
        // This stiffness has stretches in a row all use the same share of their range.
        add(each.least, -1, rigid);
        if (each.least < each.natural) add(each.natural, -1, 1 / (each.natural - each.least));
        if (each.reluctance == 0) continue;
        if (each.greatest > each.natural) add(each.natural, 1, 1 / (each.greatest - each.natural));
        add(each.greatest, 1, waiting * each.reluctance);
    }
    for (const Tie& tie : ties) {
        springs.push_back({int(tie.first), int(tie.second), tie.delay, -1, rigid});
        if (tie.exact) springs.push_back({int(tie.first), int(tie.second), tie.delay, 1, rigid});
    }
    return springs;
}

/// The share of `step` at which the strain is least.
double best_share(const std::vector<Spring>& springs, const Eigen::VectorXd& times,
                  const Eigen::VectorXd& step) {
    const auto slope = [&](double share) {
        double sum = 0;
        for (const Spring& spring : springs) {
            const double rate = spring.side * (step[spring.to] - step[spring.from]);
            sum += spring.stiffness * rate * std::max(0.0, spring.excess(times) + share * rate);
        }
        return sum;
    };
    double low = 0;
    double high = 1;
    if (slope(high) <= 0) return high;
    for (int i = 0; i < 40; ++i) (slope((low + high) / 2) < 0 ? low : high) = (low + high) / 2;
    return high;
}

}  // namespace

void relax(const std::vector<Stretch>& stretches, const std::vector<Tie>& ties, std::vector<double>& result) {
    const std::vector<Spring> springs = springs_of(stretches, ties);
    const int count = int(result.size());
    Eigen::VectorXd times = Eigen::VectorXd::Map(result.data(), count);
    Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> solver;

    for (int iteration = 0; iteration < most_iterations; ++iteration) {
        std::vector<Eigen::Triplet<double>> entries;
        Eigen::VectorXd forces = Eigen::VectorXd::Zero(count);
        for (int i = 0; i < count; ++i) entries.emplace_back(i, i, inertia);
        for (const Spring& spring : springs) {
            const double excess = spring.excess(times);
            // A slack spring keeps its place in the matrix, so that the pattern is analysed only once.
            const double stiffness = excess >= -1e-12 ? spring.stiffness : 0;
            forces[spring.to] -= stiffness * excess * spring.side;
            forces[spring.from] += stiffness * excess * spring.side;
            if (spring.from == spring.to) continue;
            entries.emplace_back(spring.from, spring.from, stiffness);
            entries.emplace_back(spring.to, spring.to, stiffness);
            entries.emplace_back(std::max(spring.from, spring.to), std::min(spring.from, spring.to),
                                 -stiffness);
        }
        Eigen::SparseMatrix<double> hessian(count, count);
        hessian.setFromTriplets(entries.begin(), entries.end());
        if (iteration == 0) solver.analyzePattern(hessian);
        solver.factorize(hessian);
        const Eigen::VectorXd step = solver.solve(forces);
        if (solver.info() != Eigen::Success || !step.allFinite()) break;
        times += best_share(springs, times, step) * step;
        if (step.dot(forces) < 1e-9) break;
    }
    Eigen::VectorXd::Map(result.data(), count) = times;
}

}  // namespace cueline::planner
