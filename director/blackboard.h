// What the stages of directing share. The rehearsal fills in steps and tasks, retiming gives them times, and
// baking turns them into animations.
#pragma once

#include <memory>
#include <variant>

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
    bool flows = false;  ///< into the next task that carries the body, without a stop
    bool rides = false;  ///< it starts where the lap before it ends, and the journey goes on beneath it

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

/// An actor's side of the board.
struct Player {
    std::shared_ptr<const motionlib::Body> body;
    std::shared_ptr<motionlib::BaseLayer> base;
    std::vector<Task> tasks;               ///< in the order in which they start
    Ending now;                            ///< where the tasks so far leave the actor
    std::vector<motionlib::KeyPose> keys;  ///< that lead to that posture
    struct Perch {
        std::size_t prop = 0;
        std::optional<scene::Mark> foot;  ///< where the actor climbed from
    };
    std::optional<Perch> perch;  ///< what the actor is on
    double clock = 0;            ///< about when the tasks so far end
    std::size_t paths_left = 0;  ///< drawn, and not yet rehearsed
};

/// Between two tasks, by their ids.
struct Ordering {
    enum class Kind : std::uint8_t {
        cause,     ///< the second starts after the first ends
        jointly,   ///< they start and end together
        courtesy,  ///< the second starts `seconds` after the first ends, or later, unless a cue says
                   ///< otherwise
        headway,   ///< the same, from when the first starts
    };
    Kind kind = Kind::cause;
    std::size_t first = 0;
    std::size_t second = 0;
    double seconds = 0;
};

struct Blackboard {
    const scene::Scene& scene;
    Assets& assets;
    Performance& performance;
    World world;
    std::vector<Player> players;
    std::vector<std::optional<std::size_t>> motion_of;  ///< for each step, unless it was inserted
    std::vector<std::size_t> step_of;                   ///< for each motion
    std::vector<std::vector<double>> cued_shares;       ///< for each motion, ascending
    std::vector<Ordering> orderings;
    std::size_t task_count = 0;

    /// The stroke that asked for a step, if one did.
    const scene::Stroke* stroke_of(std::size_t step) const {
        return motion_of[step] ? &scene.strokes[performance.tree.motions[*motion_of[step]].stroke] : nullptr;
    }
};

/// Decides which steps happen, and in what order for each actor.
void rehearse(Blackboard& board);

/// Makes the skills of laps and jumps, which depend on what flows into what.
void plan_travel(Player& player, const World& world);

/// Gives every task, step and cue its time.
void retime(Blackboard& board);

Take bake(Blackboard& board);

}  // namespace cueline::director
