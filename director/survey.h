// The world as a planning problem. Geometry enters as facts and costs, so that a plan can be performed.
#pragma once

#include <map>

#include "director/performer.h"
#include "director/shoves.h"
#include "planner/pddl/forms.h"
#include "planner/search/task.h"

namespace cueline::director {

struct Goal {
    std::string
        condition;  ///< PDDL, in which ?a is the actor, ?x the prop, `there` the place and `yonder` the spot
    std::optional<std::size_t> prop;
    std::optional<scene::Mark> place;
    std::optional<scene::Curve> course;  ///< along which the prop is to be pushed
};

/// In the problem, actors, props, places and spots are a letter and their number: a0, x3, p12, s1.
class Survey {
public:
    /// How much of the world is looked at. Each takes in the ones before.
    enum class Scope : std::uint8_t { doors, tools, everything };

    Survey(const Performer& who, const Goal& goal, Scope scope);

    std::vector<planner::Source> domains() const;

    /// With the props in these states, and with or without what is still hidden being unknown.
    planner::Source problem(const std::vector<scene::PropPose>& props, bool with_doubts) const;

    /// Whether the actor of that action cannot do it, or has been told not to.
    bool forbids(const planner::Operator& op) const;

    bool forbids_anything() const;

    std::vector<std::size_t> props;
    std::vector<scene::Mark> places;
    std::map<std::size_t, Shove> shoves;  ///< by the spot that each leads to

private:
    void choose_props(Scope scope);
    void add_actor(std::size_t actor);
    void add_places(std::size_t prop);
    void add_shove(const Shove& shove, bool is_goal);
    void add_ways();
    void add_doors_on(const scene::Curve& way, const std::string& from, const std::string& to);
    std::size_t add_place(const scene::Mark& mark);
    bool reaches(std::size_t actor, const Vec3& from, std::size_t prop) const;

    const Performer& who_;
    const World& world_;
    Goal goal_;
    std::vector<std::size_t> actors_;
    std::size_t spots_ = 0;
    std::string facts_;
};

/// Metres on the floor plan within which a standing actor of the standard height can lay a hand on a grip.
inline constexpr double arms_length = 0.8;

}  // namespace cueline::director
