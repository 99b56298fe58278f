// A humanoid is two pairs of twin branches, one above the other, whatever its joints are called.
#include <algorithm>
#include <ranges>

#include "motionlib/import/joint_tree.h"

namespace cueline::motionlib {
namespace {

constexpr std::size_t longest_branch = 16;  // joints
constexpr std::size_t most_siblings = 40;
constexpr std::size_t most_pairs = 24;

using Branch = std::vector<int>;

/// Branches from one joint, for as far as their bones are of equal lengths.
struct Twins {
    int fork = 0;
    std::array<Branch, 2> branches;
    double length = 0;
};

/// A limb of the standard body, as shares of its two long bones together.
struct Proportions {
    double from_the_middle = 0;  ///< of the body, to its first joint
    double beyond = 0;           ///< the hand or the foot
};
constexpr Proportions an_arm{0.33, 0.3};
constexpr Proportions a_leg{0.11, 0.2};

/// From each joint, the way down to its farthest tip, with one joint for each place.
std::vector<Branch> longest_branches(const JointTree& tree) {
    std::vector<Branch> branches(tree.joints.size());
    std::vector<double> lengths(tree.joints.size(), 0);
    for (const int node : tree.numbers | std::views::reverse) {
        Branch& branch = branches[node] = {node};
        for (const int child : tree[node].children) {
            // Among bones that carry skin, those that carry none are controls.
            if (tree[child].load_below == 0 && tree[node].load_below > tree[node].load) continue;
            const double length = lengths[child] + tree.distance(node, child);
            if (length <= lengths[node]) continue;
            lengths[node] = length;
            branch.resize(1);
            branch.insert(branch.end(), branches[child].begin() + (tree.coincide(node, child) ? 1 : 0),
                          branches[child].end());
            branch.resize(std::min(branch.size(), longest_branch));
        }
    }
    return branches;
}

Twins paired(const JointTree& tree, int fork, const Branch& one, const Branch& other) {
    Twins twins{fork};
    for (std::size_t i = 0; i < std::min(one.size(), other.size()); ++i) {
        const double a = tree.distance(i == 0 ? fork : one[i - 1], one[i]);
        const double b = tree.distance(i == 0 ? fork : other[i - 1], other[i]);
        if (std::abs(a - b) > 0.1 * (a + b) + 0.005 * tree.size) break;
        twins.branches[0].push_back(one[i]);
        twins.branches[1].push_back(other[i]);
        twins.length += i == 0 ? 0 : a;
    }
    return twins;
}

/// The longest first.
std::vector<Twins> find_twins(const JointTree& tree) {
    const std::vector<Branch> branches = longest_branches(tree);
    std::vector<Twins> found;
    for (const int fork : tree.numbers) {
        std::vector<int> children = tree[fork].children;
        std::erase_if(children,
                      [&](int child) { return tree[fork].load_below > 0 && tree[child].load_below == 0; });
        children.resize(std::min(children.size(), most_siblings));
        for (std::size_t a = 0; a < children.size(); ++a) {
            for (std::size_t b = a + 1; b < children.size(); ++b) {
                Twins twins = paired(tree, fork, branches[children[a]], branches[children[b]]);
                if (twins.branches[0].size() >= 3) found.push_back(std::move(twins));
            }
        }
    }
    std::ranges::stable_sort(found, std::greater(), &Twins::length);
    found.resize(std::min(found.size(), most_pairs));
    return found;
}

/// The three joints that make the likeliest limb.
std::array<LimbNodes, 2> limb_in(const JointTree& tree, const Twins& twins, const Proportions& usual) {
    const Branch& branch = twins.branches[0];
    std::array<LimbNodes, 2> best{};
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < branch.size(); ++i) {
        for (std::size_t j = i + 1; j < branch.size(); ++j) {
            for (std::size_t k = j + 1; k < branch.size(); ++k) {
                const double upper = tree.distance(branch[i], branch[j]);
                const double lower = tree.distance(branch[j], branch[k]);
                const double from_the_middle =
                    tree.distance(branch[i], twins.branches[1][i]) / 2 / (upper + lower);
                const double beyond = tree.distance(branch[k], branch.back()) / (upper + lower);
                const double cost = std::abs(std::log(upper / lower / 1.05)) + 0.15 * double(k - i - 2) +
                                    1.5 * std::abs(from_the_middle - usual.from_the_middle) +
                                    (k + 1 == branch.size() ? 0.3 : std::abs(beyond - usual.beyond));
                if (!(cost < least)) continue;
                least = cost;
                for (const Side side : both_sides)
                    best[side] = {twins.branches[side][i], twins.branches[side][j], twins.branches[side][k]};
            }
        }
    }
    return best;
}

}  // namespace

std::optional<FourLimbs> limbs_by_shape(const JointTree& tree) {
    const auto middle = [&](const std::array<LimbNodes, 2>& pair, int i) -> Vec3 {
        return (tree[pair[0][i]].place + tree[pair[1][i]].place) / 2;
    };
    const auto across = [&](const std::array<LimbNodes, 2>& pair) -> Vec3 {
        return (tree[pair[0][0]].place - tree[pair[1][0]].place).normalized();
    };
    const auto depth = [&](const Twins& twins, const Twins& other) {
        return tree.chain(tree.model.fork_of(twins.fork, other.fork), twins.fork).size();
    };
    const std::vector<Twins> pairs = find_twins(tree);
    for (const Twins& lower : pairs) {
        std::optional<FourLimbs> best;
        const Twins* best_upper = nullptr;
        for (const Twins& upper : pairs) {
            FourLimbs limbs{limb_in(tree, lower, a_leg), limb_in(tree, upper, an_arm)};
            const Vec3 leg = middle(limbs.legs, 0) - middle(limbs.legs, 2);
            const Vec3 trunk = middle(limbs.arms, 0) - middle(limbs.legs, 0);
            const bool stands =
                trunk.dot(leg) > 0.6 * trunk.norm() * leg.norm() && trunk.norm() > 0.15 * leg.norm();
            const bool hangs_on_a_leg = std::ranges::any_of(lower.branches, [&](const Branch& branch) {
                return tree.model.is_under(upper.fork, branch[0]);
            });
            if (!stands || hangs_on_a_leg || upper.length < 0.35 * lower.length ||
                depth(upper, lower) < depth(lower, upper) ||
                std::abs(across(limbs.arms).dot(across(limbs.legs))) < 0.7)
                continue;
            // Plaits may be longer than arms, but they start higher up.
            if (best_upper != nullptr &&
                (upper.fork == best_upper->fork || !tree.model.is_under(best_upper->fork, upper.fork)))
                continue;
            if (across(limbs.arms).dot(across(limbs.legs)) < 0) std::swap(limbs.arms[0], limbs.arms[1]);
            best = limbs;
            best_upper = &upper;
        }
        if (best) return best;
    }
    return std::nullopt;
}

}  // namespace cueline::motionlib
