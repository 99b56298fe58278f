// The actors and the set, as all that has been staged will leave them. Staging writes it.
#pragma once

#include <map>

#include "director/load/grips.h"
#include "director/result/performance.h"
#include "director/state/action_call.h"
#include "motionlib/pose/postures.h"
#include "planner/ways/ground.h"

namespace cueline::director {

struct ActorState : Ending {
    std::vector<motionlib::KeyPose> keys;  ///< that lead to the posture
    struct Perch {
        PropId prop;
        std::optional<scene::Mark> foot;  ///< where the actor climbed, or sat down, from
        std::size_t seat = 0;             ///< of a vehicle
    };
    std::optional<Perch> perch;  ///< what the actor is on

    /// Between a table and a chair that has been drawn out from it.
    struct Nook {
        PropId seat;
        scene::Mark tucked;  ///< the chair's marks
        scene::Mark drawn;
        scene::Curve way_in;  ///< from where it was drawn out to the front of it
    };
    std::optional<Nook> nook;      ///< that the actor last went into
    std::optional<ActionId> mood;  ///< none for an extra
    double since = 0;              ///< about when they came to where they are

    std::optional<motionlib::Side> hand_holding(PropId prop) const;
    bool holds_one_in_both() const { return holding[0] && holding[0] == holding[1]; }

    /// What each hand holds by itself.
    std::array<std::optional<PropId>, 2> swingable() const {
        return holds_one_in_both() ? decltype(holding)() : holding;
    }
    bool has_full_hands() const { return holding[0] && holding[1]; }
};

/// What is known of a prop besides its pose.
struct PropRecord {
    std::optional<ActorId> held_by;      ///< in a hand, or worn
    std::optional<ActorId> occupied_by;  ///< who is on it
    scene::Mark grip;                    ///< where it is from the wrist, for one who faces along +Z
    std::optional<Mount> worn;
    std::optional<TaskId> last_use;
    /// Of a door: the laps that have gone through it since, and for how many seconds each goes on beyond it.
    std::vector<std::pair<TaskId, double>> passes;
    std::vector<std::string> unknown;  ///< keys of its state that nobody has yet found out

    std::optional<ActorId> taken_by() const { return held_by ? held_by : occupied_by; }
};

/// Those that lead to the posture in which the actor starts.
std::vector<motionlib::KeyPose> first_keys(const Setup& setup, ActorId actor);

class WorldState {
public:
    explicit WorldState(const Setup& setup);

    Table<ActorId, ActorState> actors;
    Table<ActorId, double> clocks;          ///< about when each actor's tasks so far end
    Table<ActorId, scene::Mark> entrances;  ///< where each first appears
    Table<PropId, PropRecord> records;

    const scene::Set& set() const { return *set_; }
    const std::vector<scene::PropPose>& poses() const { return poses_; }
    const scene::PropPose& pose(PropId prop) const { return poses_[prop]; }
    scene::Block bounds(PropId prop) const { return set_->props[prop].bounds(poses_[prop]); }

    /// The poses of the props that have ever been put, for a checkpoint. It is shared until the next is.
    using Moves = std::map<PropId, std::shared_ptr<const scene::PropPose>>;
    const std::shared_ptr<const Moves>& moves() const { return moves_; }
    void put(PropId prop, const scene::PropPose& pose);

    /// The actor is no longer on anything. Returns what they were on.
    std::optional<PropId> vacate(ActorId actor);
    void occupy(ActorId actor, ActorState::Perch perch);

    /// The vehicle that the actor is in.
    std::optional<PropId> vehicle_of(ActorId actor) const;

    /// The container that a prop lies in.
    std::optional<PropId> container_of(PropId prop) const;

    /// With the doors as they are.
    planner::Ground ground(const planner::Girth& girth = {}) const { return {layout_, girth}; }

    /// A room or a prop that is to be kept out of, and by how many metres.
    using Fences = std::vector<std::pair<Entity, double>>;
    std::vector<scene::Solid> solids(const Fences& fences) const;

    /// Those whose state has this one's id, as a key has its door's.
    std::vector<PropId> props_that_name(PropId prop) const;

    /// Those that start in the box, ascending.
    std::vector<PropId> doors_in(const scene::PlanBox& box) const;

    /// The doors that a way goes through, each with the share of the way at which it does, in order.
    std::vector<std::pair<double, PropId>> doors_on(const scene::Curve& way) const;

private:
    const scene::Set* set_;
    std::vector<scene::PropPose> poses_;
    std::shared_ptr<const Moves> moves_ = std::make_shared<const Moves>();
    std::vector<PropId> namers_;  ///< whose state can have an id
    std::shared_ptr<const planner::Layout> layout_;
};

/// How things stood before a step, for when it has to be taken back.
struct Checkpoint {
    ActorState actor;
    std::shared_ptr<const WorldState::Moves> moves;
    Table<PropId, PropRecord> records;
};

}  // namespace cueline::director
