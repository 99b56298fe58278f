// One actor's hand in staging one call: it adds their steps and tasks, joins each task to the one before, and
// keeps track of where they leave the actor.
#pragma once

#include "director/state/show.h"

namespace cueline::director {

/// Which shut doors a way may lead through.
enum class Doors : std::uint8_t { as_they_are, opened_by_hand, all_opened };

/// What staging reads, and the parts that it writes.
struct Workspace {
    const Show& show;
    TaskGraph& graph;
    WorldState& world;
    Staged& result;
    bool is_making_room = false;  ///< somebody is being moved out of the way
};

class Performer {
public:
    Performer(Workspace& work, CallId serves)
        : Performer(work, serves, work.graph.call(serves), work.graph.call(serves).actor) {}

    /// For a step of the plan that serves the same call. `part` has to outlive it.
    Performer doing(const ActionCall& part) const { return {work, serves, part, part.actor}; }

    /// For somebody else who has a hand in the same call.
    Performer as(ActorId other) const { return {work, serves, call, other}; }

    Workspace& work;
    const Show& show;
    const scene::Stage& stage;
    WorldState& world;
    const CallId serves;
    const ActionCall& root;  ///< what was asked for, which has the origin and the manner
    const ActionCall& call;  ///< what is being done: that, or a step toward it
    const ActorId actor;
    const motionlib::Body& body;
    ActorState& now;
    std::size_t riders_done = 0;

    const scene::Action& action() const { return stage[call.action]; }
    ActionId serving(scene::Need need) const { return stage.actions->serving(need); }
    const std::string& name() const { return stage[actor].name; }
    std::string name_of(Entity entity) const;
    std::string source() const { return root.origin.told(); }
    double energy() const { return root.energy(); }
    bool is_standing() const { return now.posture == scene::standing; }
    std::vector<Task>& tasks() const { return work.graph.lanes[actor].tasks; }

    /// The last task of this batch that the others ride on. Null if there is none.
    Task* last_in_turn() const;

    // Only for a call that was drawn.
    const grammar::Figure& figure() const { return show.setup.tree.figures[root.drawn->figure]; }
    const grammar::Figure& result() const { return show.setup.tree.figures[*root.drawn->result]; }

    /// Whether what asked for the call forbids the planner to insert that step.
    bool is_forbidden(ActionId action, std::string_view target = {}) const;

    /// For a body of the usual girth, without what the actor has been told to keep out of.
    planner::Ground ground(Doors doors) const;

    /// The room that the actor takes up in that gait, with what they carry.
    planner::Girth girth(motionlib::Gait gait) const;

    /// The point of the floor that is under the actor's hips.
    Vec3 under_the_hips() const;

    /// In the world, in the posture that the actor is in.
    motionlib::Controls pose_at_rest() const { return placed(with_arms(body, now.keys.back()), now.mark); }

    /// A unit vector in the world.
    Vec3 way_of(grammar::Bearing bearing) const;

    /// The step of the call, which is an inserted one if the call says why.
    StepId add_step(scene::Limbs limbs, Binding by = Binding::skill) {
        return add_step_as(call.action, limbs, by);
    }
    StepId add_step_as(ActionId action, scene::Limbs limbs, Binding by = Binding::skill);
    StepId insert_step(ActionId action, scene::Limbs limbs, std::string because,
                       std::optional<std::string> target = {});

    /// Makes it the step that the call asked for.
    void claim_step(StepId id);
    Step& step(StepId id) const { return work.graph.steps[id].step; }

    /// `what` follows the name of what asked for the call.
    void report(scene::Code code, const std::string& what,
                scene::Severity severity = scene::Severity::error) const;
    void warn(scene::Code code, const std::string& what) const {
        report(code, what, scene::Severity::warning);
    }

    /// Says that the call cannot be done.
    void fail(const std::string& cause) const;
    std::size_t failures() const;

    /// A moment's pause in place of what is not done, so that its cues still have something to hold.
    void stand_by();

    /// The actor is to use the prop, and so will be there no sooner than whoever last did.
    void expect_to_wait_for(PropId prop);

    /// Holds a task of the actor's latest step until so long after `cause`. They do not go and stand in the
    /// way meanwhile.
    void wait_for(TaskId cause, double seconds, const Task& task);

    /// A task that uses a prop comes after the last that did.
    Task& start(Task task);
    Task& pause(StepId step, double seconds);
    Task& pivot(StepId step, double angle);
    void face(StepId step, const Vec3& place, double leeway);

    /// On the actor's perch, if it is a posture on a seat. One who lies down on that, or sits up, may swing
    /// round to another mark.
    Task& change_posture(StepId step, PostureId posture, const std::optional<scene::Mark>& end = {});
    Task& add_lap(Task task, motionlib::Lap lap, double end_facing);

    /// Gets up, if the actor is not standing.
    void stand_up();

    /// Goes to the first of those postures, unless the actor is in one of them or there are none. Throws
    /// grammar::Objection if that needs a seat.
    void get_into(const std::vector<PostureId>& postures);

private:
    Performer(Workspace& work, CallId serves, const ActionCall& call, ActorId actor);
    bool can_flow(const Task& before, const Task& after) const;
    void check_pace(const Task& task) const;
};

/// None unless the call was drawn from a hand.
std::optional<motionlib::Side> drawn_hand(const ActionCall& call);

/// They start together, and neither gives way to the other.
void work_together(TaskGraph& graph, Task& first, Task& second);

}  // namespace cueline::director
