// What a drawing means: the tree itself, and its motions, figures and cues as the director binds them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grammar/english/meaning.h"
#include "scene/curve.h"
#include "scene/diagnostic.h"
#include "scene/stage.h"

namespace cueline::grammar {

using scene::Vec3;

/// Leaves are curves and body parts; inner nodes are motions, sequences, cues and the scenario.
struct Node {
    std::string symbol;  ///< a motion's is its action
    std::string id;  ///< a leaf's is its stroke's or actor's; an inner node's is its own, unique in the tree
    std::optional<scene::Part> part;
    std::vector<std::size_t> children;  ///< into ParseTree::nodes
};

/// A place on a stroke: a share of the length of its Reading::ink.
struct StrokePoint {
    std::size_t stroke = 0;  ///< into Scene::strokes
    double share = 0;
};

/// A place in a motion: a share of the length of its curve.
struct MotionPoint {
    std::size_t motion = 0;
    double share = 0;
};

/// An actor at a place, on which strokes can be drawn. It is a mark that the actor must hit.
struct Figure {
    std::size_t actor = 0;  ///< into Stage::cast
    scene::Mark mark;
    scene::PostureId posture = scene::standing;
    /// The point of the stroke that brings the actor here; none at the start.
    std::optional<StrokePoint> anchor;
    bool passing = false;        ///< in mid-stroke, rather than at rest
    bool loose = false;          ///< at a prop, where the planner may have chosen another side
    std::optional<double> time;  ///< for one that a stroke takes over: when
    /// For one who is in a vehicle that has routes: its figure. The mark is then outside their door.
    std::optional<std::size_t> vehicle;
};

/// One thing that one actor does.
struct Motion {
    std::size_t node = 0;
    std::string action;
    std::size_t figure = 0;             ///< what it was drawn on; gives the actor
    std::optional<std::size_t> result;  ///< the figure that it leaves, if it travels or changes posture
    std::optional<MotionPoint> rides;   ///< where on a path it happens, if it was drawn in mid-path

    std::size_t stroke = 0;
    double from = 0;  ///< the shares of the stroke that it covers; a stroke's motions tile 0 to 1
    double to = 1;
    std::vector<std::size_t> ticks;  ///< the other strokes that are part of it
    /// The ink in world space, without hooks or jitter. If the motion travels, this runs from the mark of
    /// `figure` to that of `result`; a sneak's is the middle of its wiggle.
    scene::Curve curve;

    scene::Part part = scene::Part::feet;  ///< what moves
    bool travels = false;
    bool flies = false;
    bool is_bare = false;  ///< the ink only carries a pin, and says nothing of how the action goes
    /// Signed radians. `turn`, `rotate`: positive to the actor's left. `flip`: positive forward.
    double angle = 0;
    double stance = 0;                  ///< radians from the way that a path goes to the way the actor faces
    int repeats = 1;                    ///< the swings of a zigzag
    std::optional<std::size_t> target;  ///< the actor that the ink ends on
    std::optional<std::size_t> prop;    ///< or the prop; into Set::props
    bool uses = false;                  ///< `action` is one of that prop's verbs
    /// The prop is to be got to the end of the curve. `figure` is only the nearest actor's: who does it is
    /// for the director to say.
    bool errand = false;
    /// What others have to do first: a vehicle comes before it is got into, and leaves only after that.
    std::vector<std::size_t> after;
};

/// Two figures at rest that are to end face to face. Their marks are already far enough apart.
/// One that a path arrives at also faces the other already.
struct Meeting {
    std::size_t arriving = 0;
    std::size_t met = 0;
};

struct Cue {
    std::size_t node = 0;
    std::size_t stroke = 0;  ///< the cue's own, which has its mode and delay
    std::array<StrokePoint, 2> joins;
    std::array<MotionPoint, 2> ends;  ///< the same two places
    /// Into Scene::directions, for an end that is on one. Of `joins` and `ends`, only the share then counts.
    std::array<std::optional<std::size_t>, 2> directions;
    /// Seconds after each end. One on a shot stands for what the shot is anchored to, or for no motion at
    /// all.
    std::array<double, 2> offsets{};
    std::array<bool, 2> is_on_the_clock{};
    std::array<std::optional<std::string>, 2> moments;  ///< of that end's action, in place of its share

    bool is_on_ink(int end) const { return !directions[end] && !is_on_the_clock[end]; }
};

/// A stroke that starts at a camera.
struct CameraWork {
    std::size_t stroke = 0;
    std::size_t camera = 0;              ///< into Scene::cameras
    std::optional<std::size_t> subject;  ///< the actor to keep in frame; without one, the ink is a move
};

/// How one stroke was read.
struct Reading {
    scene::Curve ink;   ///< the spline through its points
    std::string label;  ///< such as "walk, jump", "tick" or "together"; empty for unread ink
    std::optional<std::size_t> actor;
    std::vector<std::string> others;      ///< actions that `as` could pin instead, likeliest first
    std::string reason;                   ///< for unread ink: what it nearly was, and why it is not
    std::optional<scene::Attachment> on;  ///< the pin that would keep it on its figure and part
    /// The figure over whose head it is, where a sign would be, whether or not it is one.
    std::optional<std::size_t> overhead;
};

struct ParseTree {
    std::vector<Node> nodes;      ///< the first is the scenario
    std::vector<Figure> figures;  ///< the first are those of Stage::billed(), in order
    /// Each actor's are together, in the order of performance. One that rides on a path follows that path.
    /// Errands come last.
    std::vector<Motion> motions;
    std::vector<Meeting> meetings;
    std::vector<CameraWork> camera_work;
    std::vector<Cue> cues;          ///< in the order of the file; both ends are on something that is done
    std::vector<Reading> readings;  ///< one for each of Scene::strokes
    std::vector<Understanding> directions;  ///< one for each of Scene::directions
    scene::Diagnostics diagnostics;
};

}  // namespace cueline::grammar
