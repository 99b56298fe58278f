// When each task, step and cue happens. Timing writes it.
#pragma once

#include "director/state/task_graph.h"

namespace cueline::director {

using motionlib::Span;

/// What timing has decided about one task.
struct Slot : Span {
    std::vector<motionlib::Clock::Knot> knots;      ///< of its skill; a journey's are with its first lap
    motionlib::Skill travel;                        ///< of a jump, or of the journey that this lap starts
    std::optional<double> speed;                    ///< of a lap, where a duration has changed it
    bool flows = false;                             ///< into the next task that carries the body
    std::optional<TaskId> stops_before;             ///< it could flow into that one, but would have to wait
    bool is_delayed = false;                        ///< its start is what its call's delay came to
    std::shared_ptr<const motionlib::Route> route;  ///< of the journey that this lap starts

    // What traffic has asked for.
    double not_before = 0;
    double lasts = 0;                 ///< seconds, if that is longer than it would take by itself
    motionlib::Swerve swerve;         ///< of the journey that this lap starts
    std::optional<scene::Curve> way;  ///< of a lap, if it swerves
};

/// More time for a task, so that it can give way.
struct Delay {
    TaskId task;
    double not_before = 0;
    std::optional<double> lasts;
};

/// How a journey gets by the others, within the times that its laps have.
struct Passing {
    ActorId actor;
    std::vector<TaskId> laps;
    std::vector<motionlib::Clock::Knot> knots;
    motionlib::Swerve swerve;
};

struct Schedule {
    Table<TaskId, Slot> tasks;
    Table<StepId, Span> steps;
    std::vector<std::optional<CueTimes>> cues;  ///< for each of the tree's, once both its ends are staged
    /// When a delay is over that was under way as its call was rolled back, by the id of what asked for it.
    std::map<std::string, double> delays_due;
    scene::Diagnostics diagnostics;  ///< of the last batch

    /// What has not been timed is at 0.
    const Slot& operator[](TaskId task) const {
        static const Slot untimed;
        return task < tasks.size() ? tasks[task] : untimed;
    }
    const Slot& operator[](const Task& task) const { return (*this)[task.id]; }
    Span operator[](StepId step) const { return step < steps.size() ? steps[step] : Span(); }

    const motionlib::Skill& skill_of(const Task& task) const {
        return task.lap() != nullptr || std::holds_alternative<motionlib::Jump>(task.work)
                   ? (*this)[task].travel
                   : task.skill;
    }

    void apply(const Delay& delay);
    void apply(const Passing& passing);

    /// When the lane's committed tasks are over.
    double free_at(const TaskGraph::Lane& lane) const;
};

}  // namespace cueline::director
