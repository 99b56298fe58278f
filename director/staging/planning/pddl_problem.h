// The world as a planning problem. Geometry enters as facts and costs, so that a plan can be performed.
#pragma once

#include "director/staging/performer.h"
#include "planner/pddl/forms.h"
#include "planner/search/task.h"

namespace cueline::director {

struct Goal {
    /// PDDL, in which ?a is the actor, ?x the prop, `there` the place and `yonder` the spot.
    std::string condition;
    std::optional<PropId> prop;
    std::optional<scene::Mark> place;
    std::optional<scene::Curve> course;  ///< along which the prop is to be pushed
};

/// In the problem, actors, props, places and spots are a letter and their number: a0, x3, p12, s1.
class PddlProblem {
public:
    /// How much of the world is looked at. Each takes in the ones before.
    /// Of doors, it has only those on its ways that need more than opening.
    enum class Scope : std::uint8_t { doors, tools, everything };

    PddlProblem(const Performer& who, const Goal& goal, Scope scope);

    std::vector<planner::Source> domains() const;

    /// With the props in these states, and with or without what is still hidden being unknown.
    planner::Source text(const std::vector<scene::PropPose>& poses, bool with_doubts) const;

    /// Whether it is one of actors.pddl, whatever a kind may call its own.
    static bool is_built_in(const planner::Operator& op);

    ActorId actor_of(const planner::Operator& op) const;

    /// None for a kind's action that touches nothing, so that there is nothing to see.
    std::optional<ActionCall> call_for(const planner::Operator& op) const;

    /// Onto the prop, by the verb that was asked for if that is what it means.
    ActionCall mounting(ActorId actor, PropId prop) const;

    /// Whether the actor of that action cannot do it, or has been told not to.
    bool forbids(const planner::Operator& op) const;
    bool forbids_anything() const;

    std::vector<ActorId> actors;
    std::vector<PropId> props;
    std::vector<scene::Mark> places;

private:
    void choose_props();
    void bring_in(PropId prop);
    void add_actor(std::size_t number);
    scene::Mark drawn_nearer(scene::Mark mark, PropId prop) const;
    void add_places(PropId prop);
    void add_course(const PushCourse& course, bool is_goal);
    void add_ways();

    /// False if the way needs more doors than the problem has room for.
    bool add_doors_on(const scene::Curve& way, const std::string& from, const std::string& to,
                      bool needs_all);
    std::size_t add_place(const scene::Mark& mark);
    bool reaches(ActorId actor, const Vec3& from, PropId prop) const;

    const Performer& who_;
    const WorldState& world_;
    Goal goal_;
    Scope scope_;
    std::size_t doors_ = 0;                      ///< that ways have brought in
    std::map<std::size_t, PushCourse> courses_;  ///< by the spot that each leads to
    std::size_t spots_ = 0;
    std::string facts_;
};

/// A key of a prop's state, as the problem writes it.
std::string fact_of(std::string_view key, PropId prop);

}  // namespace cueline::director
