// A smart object: what a kind of prop looks like, where to stand at it, and what can be done with it.
// docs/objects.md describes the file that this is read from.
#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "scene/scene.h"

namespace cueline::scene {

/// A point that keeps its place on a prop of any size.
struct Fitting {
    Vec3 shares = Vec3::Zero();  ///< of the size, from the middle of the base
    Vec3 metres = Vec3::Zero();  ///< from there

    Vec3 on(const Vec3& size) const { return shares.cwiseProduct(size) + metres; }
};

struct Kind {
    enum class Shape : std::uint8_t { box, cylinder, ball, steps };
    struct Piece {
        Shape shape = Shape::box;
        Fitting low;
        Fitting high;
        std::optional<Color> color;  ///< or else the prop's
        bool solid = true;
        bool hinged = false;
    };
    /// Turns the hinged pieces and grips when a key of the state is true.
    struct Hinge {
        std::string state;
        Fitting at;
        Vec3 axis = Vec3::UnitY();
        double angle = 0;
    };
    struct Place {
        std::string name;
        Fitting at;
        double facing = 0;
        std::string side_of;  ///< the place that one turns to, after sitting down from here
    };
    /// A verb that a stroke can ask for.
    struct Use {
        std::string verb;
        std::string goal;     ///< PDDL, about ?a and ?x
        std::string posture;  ///< in which it leaves the actor, if not standing
        bool on_top = false;
        std::vector<std::string> words;  ///< other ways to say it
        bool is_implied = false;         ///< by a trait; ink has to be pinned to ask for it

        /// The key of the state that it sets, and to what, if its goal is no more than that.
        std::optional<std::pair<std::string, bool>> effect() const {
            const bool truth = !goal.starts_with("(not ");
            const std::size_t start = truth ? 1 : 6;
            const std::size_t end = goal.find(' ', start);
            if (end == goal.npos || goal.substr(end) != (truth ? " ?x)" : " ?x))")) return std::nullopt;
            return std::pair(goal.substr(start, end - start), truth);
        }
    };
    /// How one of its PDDL actions is played.
    struct Business {
        std::optional<std::string>
            skill;  ///< an action whose key poses are played; or else a hand goes to the grip
        double seconds = 0.3;
        double hold = 1;  ///< the share of that time for which the hand stays on
    };

    std::string name;
    Vec3 size = Vec3::Ones();
    Color color;
    std::vector<std::string> nouns;  ///< besides its name
    PropState state;
    std::map<std::string, std::vector<std::string>> opposites;  ///< words for a key of the state being false
    std::set<std::string, std::less<>> traits;
    std::vector<Piece> pieces;
    std::optional<Hinge> hinge;
    std::vector<Place> places;
    Fitting grip;  ///< for the wrist; an opening has one on each side
    std::optional<double>
        handle;             ///< metres across what the fingers close round, if that is not the whole of it
    double surface = 1;     ///< the share of its height at which it is sat, lain or stood on
    std::vector<Use> uses;  ///< the first is the default
    std::map<std::string, Business, std::less<>> business;
    std::map<std::string, std::string, std::less<>>
        obstacles;  ///< what to say if this state is why there is no plan
    std::string domain_name;
    std::string domain;  ///< PDDL

    bool is(std::string_view trait) const { return traits.contains(trait); }
    const Use* use(std::string_view verb) const {
        const auto found = std::ranges::find(uses, verb, &Use::verb);
        return found == uses.end() ? nullptr : &*found;
    }
};

template <>
inline constexpr auto names<Kind::Shape> =
    std::to_array<std::string_view>({"box", "cylinder", "ball", "steps"});

}  // namespace cueline::scene
