// Names, or else shape, find the four limbs. The trunk is whatever joins them.
#include "motionlib/import/joint_map.h"

#include <algorithm>

#include <fmt/format.h>

#include "scene/text.h"

namespace cueline::motionlib {
namespace {

using namespace joint;

struct LimbTerms {
    int first_role = 0;
    Term upper;
    std::array<Term, 2> vague;  ///< may stand for the upper bone; the second also for the lower
    Term lower;
    Term end;
};
constexpr LimbTerms arm_terms{
    left_arm, Term::upper_arm, {Term::shoulder, Term::arm}, Term::forearm, Term::hand};
constexpr LimbTerms leg_terms{left_up_leg, Term::thigh, {Term::hip, Term::leg}, Term::knee, Term::foot};

class Mapper {
public:
    explicit Mapper(const JointTree& tree) : tree_(tree), model_(tree.model) {}

    JointMap run(const scene::JointNames& corrections) {
        take(corrections, Evidence::scene);
        take(model_.declared_roles, Evidence::file);
        for (const Side side : both_sides) {
            for (const LimbTerms& terms : {arm_terms, leg_terms}) find_by_name(side, terms);
        }
        if (!has_limbs() || !has_both(left_forearm) || !has_both(left_leg)) find_by_shape();
        for (const Side side : both_sides) {
            for (const LimbTerms& terms : {arm_terms, leg_terms}) find_stiff_limb(side, terms);
        }
        if (has_limbs()) {
            face_the_toes();
            refuse_forelegs();
        }
        if (has_limbs()) {
            find_trunk();
            find_head();
            for (const Side side : both_sides) find_collar_and_toe(side);
        }
        offer(hips, named(Term::pelvis, {}), Evidence::name);
        return std::move(map_);
    }

private:
    void offer(int role, int node, Evidence evidence) {
        const bool is_taken = std::ranges::count(map_.entries, node, &JointMap::Entry::node) > 0;
        if (node >= 0 && !is_taken && map_.entries[role].evidence == Evidence::none)
            map_.entries[role] = {node, evidence};
    }

    void take(const scene::JointNames& names, Evidence evidence) {
        std::vector<std::string_view> joints;
        for (const int node : tree_.numbers) joints.push_back(model_.nodes[node].name);
        std::vector<std::string_view> roles;
        for (const int role : all_roles()) roles.push_back(role_name(role));
        const auto complain = [&](std::string text) {
            if (evidence == Evidence::scene) map_.complaints.push_back(std::move(text));
        };
        for (const auto& [word, name] : names) {
            const std::optional<int> role = role_called(word);
            const auto found = std::ranges::find(joints, name);
            if (!role) {
                complain(fmt::format("there is no role \"{}\"{}", word, scene::suggestion(word, roles)));
            } else if (name.empty() && evidence == Evidence::scene) {
                map_.entries[*role] = {-1, evidence};
            } else if (found == joints.end()) {
                complain(
                    fmt::format("the model has no joint \"{}\"{}", name, scene::suggestion(name, joints)));
            } else if (evidence == Evidence::scene || *role < spine || *role > spine2) {
                offer(*role, tree_.numbers[found - joints.begin()], evidence);
                if (!map_.has(*role)) complain(fmt::format("\"{}\" cannot play two roles", name));
            }
        }
    }

    bool has_both(int left_role) const { return map_.has(left_role) && map_.has(left_role + right_side); }
    bool has_limbs() const { return has_both(left_arm) && has_both(left_up_leg); }

    /// Of the joints with that term and side that `fit`, the first. Those that carry skin come before the
    /// controls that are named like them.
    template <class Fit>
    int named(Term term, std::optional<Side> side, Fit fit) const {
        int best = -1;
        for (const int node : tree_.numbers) {
            if (tree_[node].name.term != term || tree_[node].name.side != side || !fit(node)) continue;
            if (best < 0 || (tree_[best].load == 0 && tree_[node].load > 0 && !model_.is_under(node, best)))
                best = node;
        }
        return best;
    }
    int named(Term term, std::optional<Side> side) const {
        return named(term, side, [](int) { return true; });
    }

    int upper_bone_over(int lower, Side side, const LimbTerms& terms) const {
        const auto is_over = [&](int node) {
            return model_.is_under(lower, node) && !tree_.coincide(node, lower);
        };
        if (const int plain = named(terms.upper, side, is_over); plain >= 0) return plain;
        int upper = -1;
        for (int node = tree_[lower].parent; node >= 0; node = tree_[node].parent) {
            const bool may_be =
                std::ranges::count(terms.vague, tree_[node].name.term) > 0 && tree_[node].name.side == side;
            if (may_be && is_over(node) && (upper < 0 || tree_.coincide(node, upper))) upper = node;
        }
        return upper;
    }

    void find_by_name(Side side, const LimbTerms& terms) {
        const int role = on_side(side, terms.first_role);
        const auto has_upper = [&](int node) { return upper_bone_over(node, side, terms) >= 0; };
        offer(role + 1, named(terms.lower, side, has_upper), Evidence::name);
        // Mixamo's "Leg" is the shin. Where every joint of the limb is called so, the name says nothing.
        const auto is_shin = [&](int node) {
            return has_upper(node) && tree_[upper_bone_over(node, side, terms)].name.term == Term::thigh;
        };
        offer(role + 1, named(terms.vague[1], side, is_shin), Evidence::name);
        const int lower = map_[role + 1];
        if (lower < 0) return;
        offer(role, upper_bone_over(lower, side, terms), Evidence::name);
        offer(role + 2, named(terms.end, side, [&](int node) { return model_.is_under(node, lower); }),
              Evidence::name);
        // A rig that is posed by IK may hang its feet from the root.
        offer(role + 2, named(terms.end, side, [&](int node) { return tree_[node].load > 0; }),
              Evidence::name);
        for (const int child : tree_[lower].children) {
            if (tree_[child].load > 0 &&
                tree_.distance(lower, child) > 0.6 * tree_.distance(lower, std::max(map_[role], 0)))
                offer(role + 2, child, Evidence::shape);
        }
    }

    /// A block figure has one bone for a whole arm or leg. The groups of a file with no bones are all in one
    /// place.
    void find_stiff_limb(Side side, const LimbTerms& terms) {
        const int role = on_side(side, terms.first_role);
        if (map_.has(role + 1) || tree_.size == 0) return;
        for (const Term term : {terms.upper, terms.vague[1]}) offer(role, named(term, side), Evidence::name);
        if (map_.has(role))
            offer(role + 2,
                  named(terms.end, side, [&](int node) { return model_.is_under(node, map_[role]); }),
                  Evidence::name);
    }

    void find_by_shape() {
        std::optional<FourLimbs> limbs = limbs_by_shape(tree_);
        if (!limbs) return;
        // Failing all else, a model faces +Z or, with Z up, -Y. Either way its left is at +X.
        const int one = limbs->legs[0][0];
        const bool is_left = tree_[one].name.side
                                 ? tree_[one].name.side == left
                                 : tree_[one].place.x() >= tree_[limbs->legs[1][0]].place.x();
        for (const Side side : both_sides) {
            for (int i = 0; i < 3; ++i) {
                offer(on_side(side, left_up_leg) + i, limbs->legs[is_left ? side : opposite(side)][i],
                      Evidence::shape);
                offer(on_side(side, left_arm) + i, limbs->arms[is_left ? side : opposite(side)][i],
                      Evidence::shape);
            }
        }
    }

    Vec3 middle(int left_role) const {
        return (tree_[map_[left_role]].place + tree_[map_[left_role + right_side]].place) / 2;
    }
    Vec3 across(int left_role) const {
        return tree_[map_[left_role]].place - tree_[map_[left_role + right_side]].place;
    }
    /// From the shoulders or the hips to the middle of those limbs.
    Vec3 along(int left_role) const {
        if (has_both(left_role + 1)) return middle(left_role + 1) - middle(left_role);
        return (tree_.middle_below(map_[left_role]) + tree_.middle_below(map_[left_role + right_side])) / 2 -
               middle(left_role);
    }
    Vec3 up() const { return (middle(left_arm) - middle(left_up_leg)).normalized(); }

    /// Toes point forward, so they say which side is the left, even where the names have it the other way.
    void face_the_toes() {
        if (!map_.has(left_foot) || !map_.has(right_foot) ||
            map_.entries[left_up_leg].evidence > Evidence::name)
            return;
        if (across(left_arm).normalized().dot(across(left_up_leg).normalized()) < 0.9) return;
        const Vec3 toes = (tree_.middle_below(map_[left_foot]) + tree_.middle_below(map_[right_foot])) / 2 -
                          middle(left_foot);
        const double doubt = map_.entries[left_up_leg].evidence == Evidence::name ? 0.05 : 0.005;
        if (toes.dot(across(left_up_leg).cross(up()).normalized()) >=
            -doubt * (middle(left_up_leg) - middle(left_foot)).norm())
            return;
        for (int role = left_shoulder; role < right_shoulder; ++role) {
            if (map_.entries[role].evidence < Evidence::file &&
                map_.entries[role + right_side].evidence < Evidence::file)
                std::swap(map_.entries[role], map_.entries[role + right_side]);
        }
    }

    /// An animal's forelegs are often called arms.
    void refuse_forelegs() {
        const Vec3 thigh = along(left_up_leg).normalized();
        const Vec3 arm = along(left_arm);
        const bool on_all_fours = thigh.dot(up()) > -0.6 && std::abs(arm.normalized().dot(up())) < 0.5 &&
                                  arm.dot(thigh) > 0.6 * arm.norm();
        if (!on_all_fours || model_.parts.empty() || map_.entries[left_arm].evidence > Evidence::name) return;
        for (const Side side : both_sides)
            std::fill_n(&map_.entries[on_side(side, left_arm)], 3, JointMap::Entry{});
    }

    int fork_of(int left_role) const {
        const int fork = model_.fork_of(map_[left_role], map_[left_role + right_side]);
        return fork < 0 || model_.nodes[fork].is_joint ? fork : tree_[fork].parent;
    }

    /// 0 at the hip joints, and 1 at the shoulders.
    double height_of(int node) const {
        return up().dot(tree_[node].place - middle(left_up_leg)) /
               up().dot(middle(left_arm) - middle(left_up_leg));
    }
    int nearest_in_height(const std::vector<int>& nodes, double height) const {
        return std::ranges::min(nodes, {}, [&](int node) { return std::abs(height_of(node) - height); });
    }

    /// Rigify hangs the arms from controls, or from nothing, and the skin of the trunk from a chain of its
    /// own. This is that chain, from the hips up. It is empty for a rig whose arms hang from what carries the
    /// chest.
    std::vector<int> loose_backbone() const {
        const int shoulders = fork_of(left_arm);
        if (shoulders >= 0 && tree_[shoulders].load > 0 && height_of(shoulders) > 0.3) return {};
        const double trunk = (middle(left_arm) - middle(left_up_leg)).norm();
        const auto is_vertebra = [&](int node) {
            return !tree_[node].name.side && (tree_[node].load_below > 0 || model_.parts.empty()) &&
                   !model_.is_under(map_[left_arm], node) &&
                   up().cross(tree_[node].place - middle(left_up_leg)).norm() < 0.25 * trunk;
        };
        for (const int start : tree_.numbers) {
            if (!is_vertebra(start) || std::abs(height_of(start)) > 0.4) continue;
            std::vector chain{start};
            const auto goes_on = [&](int node) {
                return is_vertebra(node) && height_of(node) > height_of(chain.back());
            };
            for (;;) {
                const std::vector<int>& children = tree_[chain.back()].children;
                const auto next = std::ranges::find_if(children, goes_on);
                if (next == children.end()) break;
                chain.push_back(*next);
            }
            if (chain.size() >= 4 && height_of(chain.back()) > 0.7) return chain;
        }
        return {};
    }

    void find_trunk() {
        // 3ds Max hangs the legs from the spine, and the arms from the neck.
        const int fork = fork_of(left_up_leg);
        const std::vector<int> backbone = loose_backbone();
        if (!backbone.empty()) {
            offer(hips, nearest_in_height(backbone, 0), Evidence::shape);
            offer(spine2, nearest_in_height(backbone, 0.77), Evidence::shape);
        }
        const int above = fork < 0 ? -1 : tree_[fork].parent;
        const auto is_pelvis = [&](int node) { return node >= 0 && tree_[node].name.term == Term::pelvis; };
        offer(hips, !is_pelvis(fork) && is_pelvis(above) ? above : fork,
              is_pelvis(fork) || is_pelvis(above) ? Evidence::name : Evidence::shape);
        int chest = map_.has(spine2) ? map_[spine2] : fork_of(left_arm);
        const int torso = named(Term::torso, {});
        const int skull = named(Term::head, {});
        if (chest == fork && torso >= 0) {
            chest = torso;  // of a block figure, whose limbs hang beside it
        } else if (skull >= 0 && chest >= 0 && !map_.has(spine2) && !model_.is_under(skull, chest)) {
            chest = tree_[skull].parent;  // since the arms hang from a control
        }
        while (chest >= 0 && tree_[chest].name.term == Term::neck) chest = tree_[chest].parent;
        if (chest < 0 || !map_.has(hips) || model_.is_under(map_[hips], chest)) return;
        offer(spine2, chest, Evidence::shape);

        std::vector<int> back = tree_.chain(model_.fork_of(map_[hips], chest), chest);
        for (const auto& [role, usual] : {std::pair{spine, 0.22}, {spine1, 0.5}}) {
            std::erase_if(back, [&](int node) { return tree_.coincide(node, chest); });
            if (back.empty()) return;
            offer(role, nearest_in_height(back, usual), Evidence::shape);
            std::erase_if(back, [&, role = role](int node) {
                return map_.has(role) && (node <= map_[role] || tree_.coincide(node, map_[role]));
            });
        }
    }

    void find_head() {
        const int chest = map_.has(spine2) ? map_[spine2] : map_[hips];
        if (chest < 0) return;
        offer(head, named(Term::head, {}, [&](int node) { return model_.is_under(node, chest); }),
              Evidence::name);
        offer(head, named(Term::head, {}, [&](int node) { return tree_[node].load_below > 0; }),
              Evidence::name);
        if (!map_.has(head)) find_head_by_shape(chest);
        if (!map_.has(head)) return;
        const std::vector<int> chain = tree_.chain(chest, map_[head]);
        // A neck that is where the chest is would only bend the chest.
        const auto first =
            std::ranges::find_if(chain, [&](int node) { return !tree_.coincide(node, chest); });
        if (first != chain.end())
            offer(neck, *first, tree_[*first].name.term == Term::neck ? Evidence::name : Evidence::shape);
    }

    /// The head is at the end of the chain that goes up the middle, or where that branches into a face.
    void find_head_by_shape(int chest) {
        const double span = across(left_arm).norm();
        const auto rise = [&](int node) { return up().dot(tree_.middle_below(node) - middle(left_arm)); };
        int node = chest;
        for (int steps = 0; steps < 4; ++steps) {
            std::vector<int> next = tree_[node].children;
            if (node != chest && next.size() != 1) break;
            std::erase_if(next, [&](int child) {
                const bool is_tip = tree_[child].children.empty() && tree_[child].load == 0;
                const bool is_a_face =
                    tree_[node].load > 0 && tree_.coincide(node, child) && tree_[child].children.size() > 1;
                return is_tip || (is_a_face && node != chest) || rise(child) <= 0 ||
                       model_.is_under(map_[left_arm], child) || model_.is_under(map_[right_arm], child) ||
                       std::abs(across(left_arm).dot(tree_[child].place - middle(left_arm))) >
                           0.08 * span * span;
            });
            if (next.empty()) break;
            node = std::ranges::max(next, {}, rise);
        }
        offer(head, node, Evidence::shape);
    }

    void find_collar_and_toe(Side side) {
        const int arm = map_[on_side(side, left_arm)];
        for (const int node : tree_.chain(fork_of(left_arm), arm)) {
            const Term term = tree_[node].name.term;
            if (!tree_.coincide(node, arm))
                offer(on_side(side, left_shoulder), node,
                      term == Term::collar || term == Term::shoulder ? Evidence::name : Evidence::shape);
        }
        // An arm that does not hang from the chest may have its collarbone beside it.
        const auto is_beside = [&](int node) {
            return tree_[node].parent == tree_[arm].parent && !tree_.coincide(node, arm);
        };
        if (map_.has(spine2) && !model_.is_under(arm, map_[spine2]))
            offer(on_side(side, left_shoulder), named(Term::shoulder, side, is_beside), Evidence::name);
        const int foot = map_[on_side(side, left_foot)];
        const int knee = map_[on_side(side, left_leg)];
        if (foot < 0 || knee < 0) return;
        // With a joint for each toe there is no one ball to roll on.
        std::vector<int> toes;
        const double least = 0.1 * tree_.distance(foot, knee);
        for (std::vector pending = tree_[foot].children; !pending.empty() && toes.size() < 2;) {
            const int node = pending.back();
            pending.pop_back();
            const bool is_toe = tree_[node].name.term == Term::toe;
            const bool is_bare =
                tree_[node].load_below == 0 && (tree_[foot].load_below > 0 || tree_[node].children.empty());
            const bool is_ahead =
                (tree_[node].place - tree_[foot].place).cross(tree_[foot].place - tree_[knee].place).norm() >
                20 * least * least;
            if (is_toe || (is_ahead && !is_bare)) {
                toes.push_back(node);
            } else {
                pending.insert(pending.end(), tree_[node].children.begin(), tree_[node].children.end());
            }
        }
        if (toes.size() == 1)
            offer(on_side(side, left_toe), toes[0],
                  tree_[toes[0]].name.term == Term::toe ? Evidence::name : Evidence::shape);
    }

    const JointTree& tree_;
    const Model& model_;
    JointMap map_;
};

}  // namespace

std::vector<std::string> JointMap::lacking() const {
    std::vector<std::string> names;
    if (!has(hips)) names.push_back(role_name(hips));
    for (const Side side : both_sides) {
        for (const int role : {left_up_leg, left_arm}) {
            if (!has(on_side(side, role))) names.push_back(role_name(on_side(side, role)));
        }
    }
    return names;
}

JointMap map_joints(const JointTree& tree, const scene::JointNames& corrections) {
    return Mapper(tree).run(corrections);
}

}  // namespace cueline::motionlib
