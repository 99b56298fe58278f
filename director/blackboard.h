// What the stages of directing share. The rehearsal fills in steps and tasks, retiming gives them times, and
// baking turns them into animations.
#pragma once

#include <deque>
#include <memory>
#include <span>
#include <variant>

#include "director/acting/character.h"
#include "director/repertoire.h"
#include "director/world.h"
#include "motionlib/postures.h"
#include "motionlib/skills/travel.h"

namespace cueline::director {

/// A piece of a path. Those that flow into each other are walked as one journey.
struct LapWork {
    motionlib::Lap lap;
    scene::Mark start;
    double end_facing = 0;
};

struct GestureWork {
    MakeGesture make = nullptr;
    motionlib::Gesture gesture;
};

/// A skill that is complete as it is.
struct FixedWork {};

/// What a task does to a prop: given the task's clock and its actor's animation, a change to the prop's
/// track.
using PropChange = std::function<PropTrack::value_type(const motionlib::Clock&,
                                                       const std::shared_ptr<const motionlib::Animation>&)>;

/// The unit that claims limbs and runs one skill. A step is one task, or several.
struct Task {
    std::variant<FixedWork, LapWork, motionlib::Jump, GestureWork> work;
    motionlib::Skill skill;  ///< of a journey, its first lap holds it
    std::size_t step = 0;
    double from = 0;  ///< the shares of the step's curve that it covers
    double to = 0;
    bool flows = false;     ///< into the next task that carries the body, without a stop
    bool rides = false;     ///< it starts where the lap before it ends, and the journey goes on beneath it
    bool overlaid = false;  ///< it rides on whatever is under way, from when its orderings say

    std::optional<std::size_t> prop;  ///< that it uses
    PropChange change;
    std::optional<motionlib::Side> takes;  ///< the hand that it leaves holding something
    std::optional<motionlib::Side> leaves;

    std::size_t id = 0;
    /// Tasks are rehearsed one at a time, each keeping clear of where those before it left everyone. So
    /// whoever has the later turn can always give way. Those who work together share a turn.
    std::size_t turn = 0;

    double start = 0;  ///< seconds
    double end = 0;
    std::vector<motionlib::Clock::Knot> knots;  ///< of its skill

    bool is_gesture() const { return std::holds_alternative<GestureWork>(work); }
};

/// Where an actor's tasks so far leave them.
struct Stance {
    Ending now;
    std::vector<motionlib::KeyPose> keys;  ///< that lead to that posture
    struct Perch {
        std::size_t prop = 0;
        std::optional<scene::Mark> foot;  ///< where the actor climbed from
    };
    std::optional<Perch> perch;  ///< what the actor is on
};

/// An actor's side of the board.
struct Player : Stance {
    std::shared_ptr<const motionlib::Body> body;
    std::shared_ptr<motionlib::BaseLayer> base;
    std::shared_ptr<motionlib::Animation> animation;  ///< of the tasks that were last baked
    Character character;
    std::vector<grammar::Command> bans;
    Presence presence;
    std::vector<Task> tasks;       ///< in the order in which they start, but for those that are overlaid
    std::size_t settled = 0;       ///< how many of them have times that no longer change
    std::size_t settled_base = 0;  ///< the base layer's bookmark for those
    scene::Fingerprint baked{};    ///< of the others, as they were last baked
    double clock = 0;              ///< about when the tasks so far end
    std::size_t paths_left = 0;    ///< drawn, and not yet rehearsed

    std::span<Task> unsettled() { return std::span(tasks).subspan(settled); }
    std::span<const Task> unsettled() const { return std::span(tasks).subspan(settled); }

    /// When the settled tasks are over.
    double free_at() const;
};

/// Between two tasks, by their ids.
struct Ordering {
    enum class Kind : std::uint8_t {
        cause,     ///< the second starts `seconds` after the first ends, or later
        jointly,   ///< they start and end together
        courtesy,  ///< as a cause, unless a cue says otherwise
        headway,   ///< the same, from when the first starts
    };
    Kind kind = Kind::cause;
    std::size_t first = 0;
    std::size_t second = 0;
    double seconds = 0;
};

/// A motion that was not drawn, in the terms of one that was.
struct Improvisation {
    grammar::Motion motion;
    scene::Stroke pins;  ///< its id is what steps give as their source
    grammar::Figure figure;
    grammar::Figure result;
    std::optional<std::size_t> direction;  ///< that asked for it, unless a role did
    std::string because;
    std::size_t instruction = 0;  ///< the stage manager's number for it
};

/// How things stood before a step, for when it has to be taken back.
struct Checkpoint {
    Stance stance;
    std::vector<scene::PropPose> props;
    std::vector<World::Record> records;
};

/// What the board knows of a step, besides what the performance tells.
struct StepRecord {
    std::size_t serves = 0;  ///< a motion
    bool is_inserted = true;
    bool is_dropped = false;
    std::shared_ptr<const Checkpoint> before;  ///< if the board is live
};

/// Work goes on in batches. All that is known from the start is the first. Each is rehearsed and then
/// settled, after which its times stay as they are, unless it is interrupted.
struct Blackboard {
    const scene::Scene& scene;
    Assets& assets;
    const std::function<void()>& poll;
    Performance& performance;
    World world;
    std::vector<Player> players;
    std::deque<Improvisation> improvised;             ///< they are numbered on from the tree's motions
    std::vector<StepRecord> records;                  ///< for each step
    std::vector<std::optional<std::size_t>> step_of;  ///< for each motion, once it has been rehearsed
    std::vector<std::vector<double>> cued_shares;     ///< for each motion, ascending
    std::vector<Ordering> orderings;
    std::size_t task_count = 0;
    std::size_t failures = 0;

    struct Change {
        std::size_t task = 0;
        PropTrack::value_type from;
    };
    std::vector<std::vector<Change>> changes;  ///< for each prop, as last baked; by time

    bool is_live = false;  ///< something may happen after the first batch
    double now = 0;        ///< when this batch is decided on; nothing in it starts before
    struct Settled {
        std::size_t steps = 0;
        std::size_t orderings = 0;
        std::vector<std::array<double, 2>> tasks;  ///< by id: the start and the end
    };
    Settled settled;

    /// None for a motion that was drawn.
    const Improvisation* improvisation(std::size_t motion) const;
    const grammar::Motion& motion(std::size_t number) const;
    const scene::Stroke& pins(std::size_t motion) const;
    std::size_t improvise(Improvisation what);

    /// The pins of what asked for a step, unless it was inserted.
    const scene::Stroke* stroke_of(std::size_t step) const {
        return records[step].is_inserted ? nullptr : &pins(records[step].serves);
    }

    /// In order, without those that were dropped.
    std::vector<std::size_t> steps_for(std::size_t direction) const;

    /// Whether the actor is there for others to meet, or to walk round, and is not on the way out.
    bool is_about(std::size_t actor) const;

    scene::PropPose prop_at(std::size_t prop, double time) const;
};

/// Decides which steps the tree's motions take, and in what order for each actor. Those that are `put_off`
/// are left out.
void rehearse(Blackboard& board, const std::vector<bool>& put_off);

/// Makes the skills of laps and jumps, which depend on what flows into what.
void plan_travel(Player& player, const World& world);

/// Gives every task, step and cue of the batch its time.
void retime(Blackboard& board);

/// Plays the batch onto the actors' base layers and the props' tracks.
void bake(Blackboard& board);

/// Once all is settled. A grip or a gaze may last into a later batch, so only now can gestures be laid on for
/// good.
Take final_take(Blackboard& board, double least_duration);

}  // namespace cueline::director
