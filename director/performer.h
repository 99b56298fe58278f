// The task source of the blackboard: it starts one actor's tasks, joins each to the one before, and keeps
// track of where they leave the actor. All that it adds serves one motion, drawn or improvised.
#pragma once

#include "director/blackboard.h"

namespace cueline::director {

/// Metres within which an actor is already there.
inline constexpr double same_place = 0.02;

/// The most that a jump can veer without the feet turning first.
inline constexpr double widest_veer = scene::radians(40);

/// The short way round; an about-turn goes left.
double turn_toward(const scene::Mark& mark, const Vec3& place);

class Performer {
public:
    Performer(Blackboard& board, std::size_t actor, std::size_t serves);

    Blackboard& board;
    const std::size_t actor;
    const std::size_t serves;
    Player& player;
    const motionlib::Body& body;
    Ending& now;

    const grammar::Motion& motion() const { return board.motion(serves); }
    const scene::Stroke& stroke() const { return board.pins(serves); }
    bool is_drawn() const { return board.improvisation(serves) == nullptr; }
    const grammar::Figure& figure() const;
    const grammar::Figure& result() const;

    /// What asked for the motion: "stroke s1", "direction d1", or a role's duty.
    std::string source() const;

    /// Whether what asked for the motion forbids the planner to insert that step.
    bool is_forbidden(std::string_view action, std::string_view target = {}) const;

    /// Without what the actor has been told to keep out of.
    const planner::Ground& ground(World::Doors doors) const;

    /// The point of the floor that is under the actor's hips.
    Vec3 under_the_hips() const;
    double energy() const { return stroke().energy.value_or(0.5); }
    const std::string& name() const { return board.performance.stage.cast[actor].name; }

    /// The step of the motion itself.
    std::size_t drawn_step(scene::Limbs limbs, Binding by = Binding::skill);
    std::size_t inserted_step(std::string action, scene::Limbs limbs, std::string because,
                              std::optional<std::string> target = {});

    /// Says that the motion cannot be performed.
    void report(const std::string& why, scene::Severity severity = scene::Severity::error) const;

    /// A task that uses a prop comes after the last that did.
    Task& start(Task task);

    Task& pause(std::size_t step, double seconds);
    Task& pivot(std::size_t step, double angle);
    void face(std::size_t step, const Vec3& place, double leeway);
    Task& change_posture(std::size_t step, scene::Posture posture, std::vector<motionlib::KeyPose> keys);
    Task& add_lap(Task task, const motionlib::Lap& lap, double end_facing);

    /// Gets up, if the actor is not standing.
    void stand_up();

    /// Gets up, and down from what the actor stands on.
    void get_ready_to_walk();

    /// Where the actor would be after that.
    Vec3 place_on_the_floor() const;

    /// The way with a swerve round each actor who stands in it.
    scene::Curve round_others(const scene::Curve& way, const World::Fences& fences = {}) const;

    /// Goes through what is open, as an inserted step unless it `is_the_motion`. False if there is no way.
    bool walk_to(const scene::Mark& mark, const std::string& because, bool is_the_motion = false);

    /// In the gait that the motion asks for, or else in the actor's own.
    motionlib::Lap lap_along(const scene::Curve& way) const;

    /// Down onto all fours first, and up again afterwards, if it is a crawl.
    void travel(std::size_t step, const motionlib::Lap& lap, double end_facing);

private:
    scene::Mark foot_of_perch() const;
    bool can_flow(const Task& before, const Task& after) const;
};

/// The way, pushed to one side around `share` until it passes `place` at `room` metres.
scene::Curve swerved(const scene::Curve& way, double share, const Vec3& place, double room, double side);

/// Which side of `place` the way is on: 1 for its own left, or -1. Dead ahead, people keep right.
double side_of(const scene::Curve& way, double share, const Vec3& place);

}  // namespace cueline::director
