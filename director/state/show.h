// The parts that the stages share, to read. Each part has one writer, who is handed it apart from this.
#pragma once

#include "director/state/personal_space.h"
#include "director/state/roster.h"
#include "director/state/schedule.h"
#include "director/state/tracks.h"

namespace cueline::director {

struct Show {
    const Setup& setup;
    const Roster& roster;
    const TaskGraph& graph;
    const WorldState& world;
    const Schedule& schedule;
    const Tracks& tracks;

    const scene::Stage& stage() const { return setup.stage; }
    double now() const { return roster.now; }
    double free_at(ActorId actor) const { return schedule.free_at(graph.lanes[actor]); }

    /// Whether the actor is there for others to meet, or to walk round, and is not on the way out.
    bool is_about(ActorId actor) const;

    /// As last baked, leaving out what it is attached to.
    scene::PropPose prop_at(PropId prop, double time) const;

    /// With its times, its ways and its moments.
    Step timed_step(StepId step) const;

    /// All that have not been dropped, by start time.
    std::vector<Step> timed_steps() const;
};

/// The parts themselves, as they are before anything has been staged.
struct ShowParts {
    explicit ShowParts(const Setup& setup)
        : roster(setup), graph(setup), world(setup), tracks(setup), show{setup, roster,   graph,
                                                                         world, schedule, tracks} {
        schedule.cues.resize(setup.tree.cues.size());
    }
    ShowParts(const ShowParts&) = delete;

    Roster roster;
    TaskGraph graph;
    WorldState world;
    Schedule schedule;
    Tracks tracks;
    const Show show;
};

}  // namespace cueline::director
