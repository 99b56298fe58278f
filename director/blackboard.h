// What the stages of directing share. The rehearsal fills in steps and tasks, retiming gives them times, and
// baking turns them into animations.
#pragma once

#include <memory>
#include <variant>

#include "director/repertoire.h"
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

/// The unit that claims limbs and runs one skill. A step is one task, or several.
struct Task {
    std::variant<FixedWork, LapWork, motionlib::Jump, GestureWork> work;
    motionlib::Skill skill;  ///< of a journey, its first lap holds it
    std::size_t step = 0;
    double from = 0;  ///< the shares of the step's curve that it covers
    double to = 0;
    bool flows = false;  ///< into the next task that carries the body, without a stop
    bool rides = false;  ///< it starts where the lap before it ends, and the journey goes on beneath it

    double start = 0;  ///< seconds
    double end = 0;
    std::vector<motionlib::Clock::Knot> knots;  ///< of its skill

    bool is_gesture() const { return std::holds_alternative<GestureWork>(work); }
};

/// An actor's side of the board.
struct Player {
    std::shared_ptr<const motionlib::Body> body;
    std::shared_ptr<motionlib::BaseLayer> base;
    std::vector<Task> tasks;  ///< in the order in which they start
    Ending now;               ///< where the tasks so far leave the actor
};

/// One actor asks another for a step, to be done by the time that one of the asker's own ends.
struct Message {
    std::size_t asking_step = 0;
    std::size_t asked_step = 0;
};

struct Blackboard {
    const scene::Scene& scene;
    Performance& performance;
    std::vector<Player> players;
    std::vector<std::optional<std::size_t>> motion_of;  ///< for each step, unless it was inserted
    std::vector<std::size_t> step_of;                   ///< for each motion
    std::vector<std::vector<double>> cued_shares;       ///< for each motion, ascending
    std::vector<Message> messages;

    /// The stroke that asked for a step, if one did.
    const scene::Stroke* stroke_of(std::size_t step) const {
        return motion_of[step] ? &scene.strokes[performance.tree.motions[*motion_of[step]].stroke] : nullptr;
    }
};

/// Decides which steps happen, and in what order for each actor.
void rehearse(Blackboard& board);

/// Makes the skills of laps and jumps, which depend on what flows into what.
void plan_travel(Player& player);

/// Gives every task, step and cue its time.
void retime(Blackboard& board);

Take bake(Blackboard& board);

}  // namespace cueline::director
