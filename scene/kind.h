// A smart object: what a kind of prop looks like, where to stand at it, and what can be done with it.
// docs/objects.md describes the file that this is read from.
#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "scene/ids.h"
#include "scene/noise.h"
#include "scene/scene.h"

namespace cueline::scene {

/// A point that keeps its place on a prop of any size.
struct Fitting {
    Vec3 shares = Vec3::Zero();  ///< of the size, from the middle of the base
    Vec3 metres = Vec3::Zero();  ///< from there

    Vec3 on(const Vec3& size) const { return shares.cwiseProduct(size) + metres; }
};

inline constexpr int most_moving_parts = 12;

struct Kind {
    enum class Shape : std::uint8_t { box, cylinder, ball, steps, disc, ring, bowl };
    struct Piece {
        Shape shape = Shape::box;
        Fitting low;
        Fitting high;
        std::optional<Color> color;  ///< or else the prop's
        bool solid = true;
        std::optional<MovingId> part;
        Fitting skew;  ///< by which its top is shifted
        double opacity = 1;
        bool glows = false;         ///< while the prop's lights are on
        double round = 0;           ///< metres: the radius of its edges, or the thickness of a ring or a bowl
        Vec2 taper = Vec2::Ones();  ///< its top's width and depth over its base's
        Vec3 turn = Vec3::Zero();   ///< radians about X, Y and Z through its middle; only its look is turned
        double shade = 0;           ///< of its colour, from -1 for black to 1 for white
        bool is_seen = true;        ///< or else it is only a solid, which other pieces clothe
        Fitting spread;             ///< from it to the last of its copies, which fill a row or a grid
        Fitting spacing;            ///< about how far apart those are along each axis
    };
    /// Pieces that move together: a lid, a drawer, a car's door or a wheel.
    struct MovingPart {
        std::string name;
        std::string state;  ///< that moves it while it is true, if any does
        Fitting at;
        Vec3 axis = Vec3::UnitY();
        double angle = 0;
        Fitting slide;
        bool rolls = false;
        double steers = 0;                ///< a multiple of the angle of the front wheels
        std::optional<Fitting> grip;      ///< in place of the kind's
        std::vector<std::string> meshes;  ///< words in the names of a model's meshes that are this part
    };
    /// It shines while the prop's state `on` is true. A vehicle's shines after dark, while it is driven.
    struct Light {
        Fitting at;
        Color color{0xff, 0xd9, 0xa8};
        double reach = 5;       ///< metres, at which it has faded to nothing
        double brightness = 1;  ///< a multiple of what is usual for that reach
        Vec3 toward = -Vec3::UnitY();
        std::optional<double> cone;  ///< radians from `toward` to the edge of the beam, if it has one
    };
    /// Of a vehicle.
    struct Seat {
        Fitting at;  ///< on its surface, under the hips
        MovingId door;
    };
    struct Place {
        std::string name;
        Fitting at;
        double facing = 0;
        std::string side_of;   ///< the place that one turns to, after sitting down from here
        bool is_entry = true;  ///< or else one only turns to it, as to the end of a sofa
    };
    /// A verb that a stroke can ask for.
    struct Use {
        std::string verb;
        std::string goal;     ///< PDDL, about ?a and ?x
        std::string posture;  ///< in which it leaves the actor, if not standing
        bool on_top = false;
        std::vector<std::string> words;  ///< other ways to say it
        bool is_implied = false;         ///< by a trait; ink has to be pinned to ask for it
        bool repeats = false;            ///< its goal does not last, so it can be asked for again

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
    Table<MovingId, MovingPart> parts;
    std::vector<Seat> seats;        ///< the first is the driver's
    std::optional<Fitting> inside;  ///< the middle of the floor of a container or a vehicle
    std::vector<Place> places;
    std::vector<Light> lights;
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

    std::vector<std::string> groups;  ///< under which the studio offers it, such as "kitchen"
    double elevation = 0;             ///< metres over the floor at which the studio hangs a new one
    std::size_t sitters = 1;          ///< how many it seats at once, one at each of its first places

    Noises sounds;  ///< as it "opens", "shuts", "switches" or "lands"

    bool is(std::string_view trait) const { return traits.contains(trait); }

    /// The first part that a state moves. The kind's grip is on it.
    std::optional<MovingId> hinge() const {
        for (const MovingId part : parts.ids()) {
            if (!parts[part].state.empty()) return part;
        }
        return std::nullopt;
    }

    /// Whether it stands in a hole in a wall, as a door or a window does.
    bool cuts_walls() const { return is("opening") || is("window"); }

    bool is_a_container() const { return inside && seats.empty(); }

    /// Whether it is no part of the building.
    bool is_loose() const {
        return !pieces.empty() && !is("opening") && !is("terrain") &&
               std::ranges::count(pieces, Shape::steps, &Piece::shape) == 0;
    }

    const Use* use(std::string_view verb) const {
        const auto found = std::ranges::find(uses, verb, &Use::verb);
        return found == uses.end() ? nullptr : &*found;
    }
};

template <>
inline constexpr auto names<Kind::Shape> =
    std::to_array<std::string_view>({"box", "cylinder", "ball", "steps", "disc", "ring", "bowl"});

}  // namespace cueline::scene
