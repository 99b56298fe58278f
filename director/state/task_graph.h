// What is to be done, and what must come before what, with no times yet. Staging writes it.
#pragma once

#include <deque>
#include <span>
#include <variant>

#include "director/state/personal_space.h"
#include "director/state/world_state.h"
#include "motionlib/generators/travel.h"
#include "motionlib/playback/gesture.h"

namespace cueline::director {

/// The most that a jump can veer without the feet turning first.
inline constexpr double widest_veer = scene::radians(40);

/// A piece of a path. Those that flow into each other are walked as one journey.
struct LapWork {
    motionlib::Lap lap;
    scene::Mark start;
    double end_facing = 0;

    std::optional<planner::Ground>
        ground;  ///< as it was when the lap was staged; none if there is nothing on it
    double radius = PersonalSpace::trunk_radius;  ///< of the body, with what it carries
    double length = 0;                            ///< that the body lies ahead of its mark

    /// If a hand takes the task's prop along: lays that over the walk, and gives the change to the prop's
    /// track.
    std::function<PropTrack::value_type(motionlib::Span, motionlib::Animation&)> leads;

    /// Whether it is long and straight enough for a motion along that way to meet its start (0) or its end
    /// (1) without a stop.
    bool is_in_stride_with(const motionlib::Body& body, const Vec3& way, double end) const {
        return lap.gait <= motionlib::Gait::sprint && !lap.faces && lap.curve.length() > 0.6 * body.scale &&
               lap.curve.direction(end, 0.3).dot(way.normalized()) > std::cos(widest_veer);
    }

    bool is_a_run() const { return lap.gait == motionlib::Gait::run || lap.gait == motionlib::Gait::sprint; }
};

/// A skill that is laid over the body's own motion. A cue may move it onto a walk, and it is then made again.
struct GestureWork {
    std::function<motionlib::Skill(const motionlib::Body&, const motionlib::Gesture&)> make;
    motionlib::Gesture gesture;
    bool is_gaze = false;  ///< it lingers until the eyes have something else to do
    bool lasts = false;    ///< it lingers until its limbs have
    bool is_idle = false;  ///< nothing moves, so it can be broken off at any time
};

/// A skill that is complete as it is.
struct FixedWork {
    bool starts_in_stride = false;  ///< the lap before it does not come to a stop
    bool can_run_on = false;        ///< a run straight ahead takes over from it in its last phase
};

/// What a task does to a prop: given the task's clock, a change to the prop's track.
using PropChange = std::function<PropTrack::value_type(const motionlib::Clock&)>;

/// How a task changes what its prop is attached to.
struct Fastening {
    std::optional<Mount> mount;  ///< on the task's actor; with none, the prop is let go
    double at = 0;               ///< natural time
    double ease = 0;             ///< seconds
};

/// The unit that claims limbs and runs one skill. A step is one task, or several.
struct Task {
    std::variant<FixedWork, LapWork, motionlib::Jump, GestureWork> work;
    motionlib::Skill skill;  ///< a lap's or a jump's depends on what flows into what, and is in the Schedule
    StepId step;
    double from = 0;  ///< the shares of the step's curve that it covers
    double to = 0;
    Layer layer = Layer::in_turn;
    bool flows = false;    ///< it could go into the next task that carries the body, without a stop
    bool mirrors = false;  ///< it is a partner's side of another task, and keeps that one's pace

    /// For one that rides: the natural time at which the lap before it ends, if that is not its start.
    std::optional<double> meets;

    std::optional<PropId> prop;  ///< that it uses
    PropChange change;
    std::vector<std::pair<PropId, PropChange>> contents;  ///< which go along with that, or are its lamps
    std::vector<scene::Block>
        sweep;  ///< the places that it takes the prop through, if that could be in the way
    std::optional<Fastening> fastening;
    bool turns_prop = false;                     ///< what is held turns with the hand while it lasts
    std::array<std::optional<PropId>, 2> swung;  ///< by each arm, which goes with the whole body's motion
    std::optional<motionlib::Side> takes;        ///< the hand that it leaves holding something
    motionlib::Load load;
    std::optional<motionlib::Side> leaves;
    std::vector<std::pair<motionlib::HandContact, ActorId>> contacts;  ///< and on whom

    Stance ends;  ///< in which it leaves the actor

    TaskId id;
    TaskId rank;                 ///< its own id, or that of the task that it is done together with
    bool opens_a_batch = false;  ///< in its lane, and in turn

    bool rides() const { return layer != Layer::in_turn; }
    const LapWork* lap() const { return std::get_if<LapWork>(&work); }
    const GestureWork* gesture() const { return std::get_if<GestureWork>(&work); }
    bool is_gesture() const { return gesture() != nullptr; }
};

/// Between two tasks. A soft one gives way to a cue that says otherwise.
struct Ordering {
    enum class Kind : std::uint8_t {
        end_to_start,
        together,
        soft_end_to_start,
        soft_start_to_start,
        relies_on,  ///< the second is taken back if the first is; traffic sees to their times
    };
    Kind kind = Kind::end_to_start;
    TaskId first;
    TaskId second;
    double seconds = 0;  ///< the least between them

    bool is_soft() const { return kind == Kind::soft_end_to_start || kind == Kind::soft_start_to_start; }
};

/// A step that was taken back, or broken off.
struct Undone {
    StepId step;
    double done = 0;  ///< the share of its curve that was covered
};

/// A step, but for its times.
struct PlannedStep {
    Step step;
    CallId serves;
    bool is_dropped = false;
    std::shared_ptr<const Checkpoint> before;  ///< if the show is live
    bool makes_room = false;                   ///< for the one whose call it serves
};

/// Work goes on in batches. Each is staged and timed, and then committed, after which its times stay as they
/// are, unless it is rolled back.
class TaskGraph {
public:
    explicit TaskGraph(const Setup& setup);

    struct Lane {
        std::vector<Task> tasks;  ///< in the order in which they start, but for those that are overlaid
        std::size_t committed = 0;

        std::span<const Task> batch() const { return std::span(tasks).subspan(committed); }
    };
    Table<ActorId, Lane> lanes;
    Table<StepId, PlannedStep> steps;
    std::vector<Ordering> orderings;
    std::vector<std::optional<StepId>> step_of_motion;  ///< for each of the tree's, once it has been staged
    std::vector<std::vector<double>> cued_shares;       ///< for each of the tree's motions, ascending

    /// How many there were at the last commit.
    struct Counts {
        std::size_t tasks = 0;
        std::size_t steps = 0;
        std::size_t orderings = 0;
    };
    Counts committed;

    /// The call stays where it is for as long as the graph does.
    CallId add_call(ActionCall call);
    const ActionCall& call(CallId id) const { return calls_[id]; }
    const ActionCall& call_of(StepId step) const { return calls_[steps[step].serves]; }
    const Step& step_of(const Task& task) const { return steps[task.step].step; }
    ActorId actor_of(TaskId task) const { return steps[task_steps_[task]].step.actor; }
    const ActionCall& call_of_task(TaskId task) const { return call_of(task_steps_[task]); }

    /// The call whose speed and duration the task keeps. Null for one of a step that was inserted.
    const ActionCall* pace_of(const Task& task) const {
        return step_of(task).is_inserted() && !task.mirrors ? nullptr : &call_of(task.step);
    }

    TaskId new_task_id(StepId step) { return task_steps_.add(step); }
    TaskId next_task_id() const { return TaskId(task_steps_.size()); }
    bool is_committed(TaskId task) const { return task < committed.tasks; }
    bool has_a_batch() const { return task_steps_.size() > committed.tasks; }

    /// In order, without those that were dropped.
    std::vector<StepId> steps_for(std::size_t direction) const;

    void commit();

    /// Of the steps from the first on, for as long as `is_over` says that they can never be taken back.
    void drop_checkpoints(const std::function<bool(StepId)>& is_over);

private:
    std::deque<ActionCall> calls_;
    Table<TaskId, StepId> task_steps_;
    std::size_t without_checkpoints_ = 0;
};

}  // namespace cueline::director
