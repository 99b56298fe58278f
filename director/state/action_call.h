// The one form in which an action is asked for. Strokes, English, roles and plans all produce it.
#pragma once

#include "director/load/setup.h"

namespace cueline::director {

using grammar::Entity;

using CallId = scene::Id<struct CallTag>;        ///< into TaskGraph::calls
using StepId = scene::Id<struct StepTag>;        ///< into TaskGraph::steps
using TaskId = scene::Id<struct TaskTag>;        ///< in the order in which tasks are staged
using RequestId = scene::Id<struct RequestTag>;  ///< the script's number for what was asked

/// What asked for a call.
struct Origin {
    enum class Kind : std::uint8_t { stroke, direction, duty };
    Kind kind = Kind::stroke;
    std::string id;        ///< which steps give as their source
    std::size_t node = 0;  ///< of the parse tree
    std::optional<std::size_t> direction;
    std::string duty;
    std::string whereabouts;  ///< of a duty's line, in its file
    std::vector<scene::Veto> forbid;
    double delay = 0;
    std::optional<RequestId> request;

    /// "stroke s1", "direction d1", or a role's duty.
    std::string told() const;
};

/// How it is to be done. What is not given is left to the action.
struct Manner {
    std::optional<double> speed;
    std::optional<double> energy;
    std::optional<double> duration;  ///< seconds that each time is stretched or squeezed to
    std::optional<double> seconds;   ///< that were said, for an action that fills them
    std::optional<double> metres;
    std::optional<double> degrees;
    std::optional<grammar::Bearing> bearing;
    grammar::Relation relation = grammar::Relation::near;  ///< to the goal
    std::optional<ActionId> gait;
    std::optional<ActionId> mood;
    std::optional<ActorId> addressee;  ///< of a line, who is looked at and not turned to
    int times = 1;
    scene::ClipUse clip;
    grammar::Course course;
    bool is_mimed = false;
};

/// How a call lies over what the actor is doing.
enum class Layer : std::uint8_t {
    in_turn,   ///< after all that has been staged
    riding,    ///< it starts where the lap before it ends, and the journey goes on beneath it
    overlaid,  ///< on whatever is under way
};

/// The geometry of pushing a prop from where it is to somewhere else.
struct PushCourse {
    PropId prop;
    scene::Curve way;  ///< of the point between the pushers, who follow the load
    scene::Mark start;
    scene::Mark end;
    double ahead = 0;  ///< metres from that point to the middle of the load

    Vec3 destination() const { return end.to_world({0, 0, ahead}); }
};

/// What the planner has already decided about a step of its plan. The actor is in place for it.
struct PlanStep {
    std::optional<PostureId> mounts;  ///< the posture in which to be on the prop
    bool picks_up = false;
    std::optional<PushCourse> course;
    std::optional<scene::PropState> leaves;  ///< the state of the prop afterwards
};

struct ActionCall {
    ActionId action;
    ActionId asked;          ///< in the words that were used, which may be played as `action`
    bool uses_verb = false;  ///< it is a verb of the prop's kind, and the kind says what its goal is

    // Who and what fills each role.
    ActorId actor;
    std::optional<PropId> prop;
    std::optional<Entity> goal;       ///< the partner, a place to go to, or what it is aimed at
    std::optional<Entity> reference;  ///< what to take cover from, or whom to put a thing near
    std::optional<Vec3> aim;          ///< where the goal was thought to be

    Manner manner;
    std::string text;  ///< to say, or a clip's name
    std::optional<std::filesystem::path> sound;
    std::optional<scene::Mark> destination;  ///< if it is known; it outlasts an interruption
    std::uint64_t seed = 0;

    // Its curve.
    const grammar::Motion* drawn = nullptr;  ///< in Setup::tree
    const scene::Stroke* stroke = nullptr;
    double done = 0;                 ///< the share at which a path is taken up again
    std::vector<ActionCall> riders;  ///< what was drawn in mid-path

    // When.
    Layer layer = Layer::in_turn;
    std::vector<ActionCall> meanwhile;  ///< at most one, to be laid over it
    std::optional<TaskId> after;
    double gap = 0;             ///< seconds after that
    double expected_start = 0;  ///< about when, as far as cues and delays are known

    // Why.
    Origin origin;
    std::string because;  ///< for one that nobody asked for
    std::optional<PlanStep> planned;

    std::optional<ActorId> partner() const { return goal ? goal->actor() : std::nullopt; }

    /// One duration is for all the calls that give the same: the motions of a stroke, or else one call.
    const void* timed_with() const { return stroke != nullptr ? static_cast<const void*>(stroke) : this; }

    double energy() const { return manner.energy.value_or(0.5); }
};

/// What came of staging a call.
struct Staged {
    std::optional<std::string> refusal;  ///< why the actor will not, in their own words
    scene::Diagnostics diagnostics;
    std::optional<TaskId> last_task;  ///< of the call's own actor
    std::optional<scene::Mark> destination;
    bool exits = false;  ///< the actor is out of the scene once it is over
};

/// `what` follows the name of what asked for the call, as in "has no way through".
scene::Diagnostic problem_with(const Setup& setup, const ActionCall& call, scene::Severity severity,
                               scene::Code code, const std::string& what);

/// An error, whose cause is a clause such as "the door is locked".
scene::Diagnostic cannot_be_done(const Setup& setup, const ActionCall& call, const std::string& cause);

std::string id_of(const scene::Stage& stage, Entity entity);

}  // namespace cueline::director
