// The document: exactly what the user authored, in the file's own units (metres, seconds, degrees).
// Everything else in the program is derived from it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scene/anatomy.h"
#include "scene/color.h"
#include "scene/geometry.h"

namespace cueline::scene {

/// The height in metres for which the sizes of the sketch language are given.
inline constexpr double standard_height = 1.75;

/// A key that this version does not know, kept so that saving loses nothing.
struct ForeignKey {
    std::string key;
    std::string json;

    bool operator==(const ForeignKey&) const = default;
};
using ForeignKeys = std::vector<ForeignKey>;

/// A share of the way through a stroke, by length, or through a direction or a shot, by time. An anchor of an
/// actor is where that actor starts.
struct Anchor {
    std::string of;
    double at = 0;  ///< 0 to 1
    ForeignKeys foreign;
    std::optional<std::string> moment;  ///< in place of `at`: one that its action names, such as "contact"

    bool operator==(const Anchor&) const = default;
};

/// Seconds, or whenever an anchor is passed.
using Moment = std::variant<double, Anchor>;

struct Voice {
    std::optional<std::string> name;  ///< or else one is chosen
    double rate = 1;                  ///< each is a multiple of the voice's own
    double pitch = 1;
    double volume = 1;
    ForeignKeys foreign;

    bool operator==(const Voice&) const = default;
};
inline constexpr std::array<std::string_view, 4> voice_names{"slt", "rms", "awb", "kal16"};

/// What has been chosen of a generated body. Each text is a name of appearance.h, and what is left out is
/// varied from one actor to the next.
struct BodyChoices {
    std::optional<std::string> kind;
    std::optional<std::string> build;
    std::optional<std::string> age;
    std::optional<std::string> skin;
    std::optional<std::string> hair;
    std::optional<std::string> hair_color;
    std::optional<bool> beard;
    std::optional<std::string> top;
    std::optional<std::string> bottom;
    std::optional<bool> coat;
    std::optional<std::string> hat;
    ForeignKeys foreign;

    bool operator==(const BodyChoices&) const = default;
};

/// From roles, such as "LeftForeArm", to the names of a model's joints. An empty name says that it has none.
using JointNames = std::map<std::string, std::string>;

/// What an actor is doing as the scene opens.
struct Starts {
    std::optional<std::string> posture;
    std::optional<std::string> on;  ///< a prop's id
    std::vector<std::string> holding;
    ForeignKeys foreign;

    bool operator==(const Starts&) const = default;
};

struct Actor {
    std::string id;
    std::optional<std::string> name;
    Vec3 at = Vec3::Zero();
    double facing = 0;  ///< degrees
    std::optional<double> height;
    std::optional<Color> color;
    std::optional<std::string> model;  ///< a rigged file, in place of a generated body
    JointNames joints;                 ///< corrections to what is worked out
    std::vector<std::string> clips;    ///< files
    std::optional<std::string> role;   ///< a built-in one, or the path of a file
    std::vector<std::string> traits;
    Voice voice;
    std::optional<Moment> enters;
    std::optional<Moment> leaves;
    BodyChoices body;
    std::optional<std::string> mood;  ///< in which they start
    bool acting = true;               ///< they look about and gesture unasked
    Starts starts;
    std::vector<std::string> hide;  ///< names of the model's meshes to leave out
    bool offstage = false;          ///< they are out of the scene until they are told to enter
    ForeignKeys foreign;

    bool operator==(const Actor&) const = default;
};

/// What is underfoot.
enum class Ground : std::uint8_t { plain, boards, tiles, carpet, grass, road, pavement, gravel, sand };
template <>
inline constexpr auto names<Ground> = std::to_array<std::string_view>(
    {"plain", "boards", "tiles", "carpet", "grass", "road", "pavement", "gravel", "sand"});

struct Room {
    std::string id;
    std::optional<std::string> name;
    std::vector<Vec2> outline;  ///< x and z; at least three
    double elevation = 0;
    bool walls = true;  ///< or else it is only a named area
    ForeignKeys foreign;
    Ground ground = Ground::plain;
    std::optional<Color> floor_color;  ///< or else the ground's own
    std::optional<Color> wall_color;

    bool operator==(const Room&) const = default;
};

/// What a crowd does while it is going nowhere.
enum class Pastime : std::uint8_t { mill, talk, watch };
template <>
inline constexpr auto names<Pastime> = std::to_array<std::string_view>({"mill", "talk", "watch"});

/// An area that is filled with extras.
struct Crowd {
    std::string id;
    std::optional<std::string> name;
    std::vector<Vec2> outline;  ///< x and z; at least three
    double elevation = 0;
    std::uint64_t count = 1;
    Pastime does = Pastime::mill;
    std::optional<std::string> watches;  ///< the id of an actor or a prop
    std::optional<Color> color;
    ForeignKeys foreign;

    bool operator==(const Crowd&) const = default;
};

/// A yes or no, or the id of another prop.
using StateValue = std::variant<bool, std::string>;
using PropState = std::map<std::string, StateValue, std::less<>>;

struct Prop {
    std::string id;
    std::string kind;  ///< a built-in one, or the path of a file that describes one
    std::optional<std::string> name;
    Vec3 at = Vec3::Zero();  ///< the middle of its base
    double facing = 0;       ///< degrees
    std::optional<Vec3> size;
    std::optional<Color> color;
    std::optional<std::string> model;  ///< a file, in place of the kind's pieces
    PropState state;                   ///< where it differs from the kind's
    std::vector<std::string> hidden;   ///< keys of the state that actors have to find out
    std::vector<std::string> hide;     ///< names of the model's meshes to leave out
    ForeignKeys foreign;
    std::optional<std::string> furniture;  ///< the id of a piece of the catalogue, in place of a model

    bool operator==(const Prop&) const = default;
};

/// What a stroke was drawn on: the figure at an anchor, and the part of it.
struct Attachment {
    Anchor anchor;
    std::optional<Part> part;

    bool operator==(const Attachment&) const = default;
};

enum class Pen : std::uint8_t { motion, cue };
template <>
inline constexpr auto names<Pen> = std::to_array<std::string_view>({"motion", "cue"});

enum class CueMode : std::uint8_t {
    together,  ///< both anchors are passed at the same instant
    after,     ///< the second is passed no earlier than the first
};
template <>
inline constexpr auto names<CueMode> = std::to_array<std::string_view>({"together", "after"});

/// When a stroke was drawn on an actor who was acting on their own, and where that actor was.
struct Takeover {
    double time = 0;
    Vec3 at = Vec3::Zero();
    double facing = 0;  ///< degrees

    bool operator==(const Takeover&) const = default;
};

/// A step that the planner may not insert. An empty field stands for any.
struct Veto {
    std::string action;
    std::string target;  ///< an id

    bool operator==(const Veto&) const = default;
};

/// Where a motion's pace comes from.
enum class Timing : std::uint8_t {
    natural,
    drawn,  ///< the pen's, pauses included
};
template <>
inline constexpr auto names<Timing> = std::to_array<std::string_view>({"natural", "drawn"});

struct Stroke {
    std::string id;
    Pen pen = Pen::motion;
    std::vector<Vec3> points;     ///< at least one, except on a cue that has `joins`
    std::vector<double> times;    ///< seconds at which the points were drawn: one each, or none
    std::optional<double> pixel;  ///< metres that one pixel covered, in the view that it was drawn in

    // Pins: each is a hard constraint on how the stroke is read.
    std::optional<std::string> as;      ///< an action
    std::optional<std::string> actor;   ///< an actor's id, or a crowd's
    std::optional<std::string> target;  ///< the id of what the stroke ends on
    std::optional<Attachment> on;
    std::optional<Takeover> when;

    std::optional<double> speed;     ///< a multiple of the action's natural pace
    std::optional<double> energy;    ///< 0 is gentle, 0.5 ordinary, 1 violent
    std::optional<double> duration;  ///< seconds for the whole stroke; overrides `speed`
    Timing timing = Timing::natural;

    std::vector<Veto> forbid;

    /// Seconds that a motion waits, once the one before it is over; or between a cue's first anchor and its
    /// second.
    double delay = 0;

    // Cues only.
    CueMode mode = CueMode::together;
    std::optional<std::array<Anchor, 2>> joins;

    ForeignKeys foreign;

    /// What `as` pins, and the clip that it names: "clip:Walk" is the action "clip".
    std::optional<std::string> action() const { return clip() ? "clip" : as; }
    std::optional<std::string> clip() const {
        return as && as->starts_with("clip:") ? std::optional(as->substr(5)) : std::nullopt;
    }

    bool operator==(const Stroke&) const = default;
};

/// One drawing of a shape, in any units, with y up.
using Doodle = std::vector<Vec2>;

/// A shape that stands for an action, a mood or a clip when it is drawn over a figure's head.
struct Sign {
    std::string id;
    std::string as;  ///< as for a stroke
    std::vector<Doodle> examples;
    ForeignKeys foreign;

    bool operator==(const Sign&) const = default;
};

/// English, or lines of dialogue.
struct Direction {
    std::string id;
    std::string text;
    std::optional<std::string> actor;  ///< who it is for, unless it names someone
    std::optional<Moment> at;          ///< when it is given
    std::optional<double> duration;    ///< seconds for all that it says, or else for its one deed
    std::optional<std::string> sound;  ///< a recording of what it says
    double delay = 0;                  ///< seconds that its first deed waits
    std::vector<Veto> forbid;
    ForeignKeys foreign;

    bool operator==(const Direction&) const = default;
};

/// What a camera has come to, some time into each of its shots. What is left out goes on as it was going.
struct CameraKey {
    double time = 0;  ///< seconds into the shot
    std::optional<Vec3> at;
    std::optional<Vec3> look_at;
    std::optional<double> lens;
    std::optional<double> roll;
    ForeignKeys foreign;

    bool operator==(const CameraKey&) const = default;
};

struct Camera {
    std::string id;
    std::optional<std::string> name;
    Vec3 at = Vec3::Zero();
    std::optional<std::variant<Vec3, std::string>> look_at;  ///< a point, or an id to keep in frame
    double lens = 35;                                        ///< millimetres of focal length
    double sensor = 36;                                      ///< millimetres across
    std::optional<double> aspect;                            ///< width over height
    double roll = 0;             ///< degrees; positive leans the camera to its right
    std::optional<double> zoom;  ///< the focal length that it has as its move or its shot ends
    double lag = 0;              ///< seconds by which its aim trails whom it follows
    double handheld = 0;         ///< 0 is a tripod, and 1 a running operator
    std::vector<CameraKey> keys;
    ForeignKeys foreign;

    bool operator==(const Camera&) const = default;
};

enum class ShotSize : std::uint8_t { wide, full, medium, close_up, extreme_close_up };
template <>
inline constexpr auto names<ShotSize> =
    std::to_array<std::string_view>({"wide", "full", "medium", "close_up", "extreme_close_up"});

enum class ShotAngle : std::uint8_t { level, low, high, overhead };
template <>
inline constexpr auto names<ShotAngle> =
    std::to_array<std::string_view>({"level", "low", "high", "overhead"});

/// How much of the subject's face is seen.
enum class ShotView : std::uint8_t { front, three_quarter, profile, behind };
template <>
inline constexpr auto names<ShotView> =
    std::to_array<std::string_view>({"front", "three_quarter", "profile", "behind"});

/// The side of the picture to which the subject looks or goes. It says which side of the line the camera is
/// on.
enum class ScreenSide : std::uint8_t { left, right };
template <>
inline constexpr auto names<ScreenSide> = std::to_array<std::string_view>({"left", "right"});

enum class ShotMove : std::uint8_t { still, pan, track, push_in, pull_out, zoom_in, zoom_out };
template <>
inline constexpr auto names<ShotMove> =
    std::to_array<std::string_view>({"still", "pan", "track", "push_in", "pull_out", "zoom_in", "zoom_out"});

/// What a shot is to show. Its camera is found from the take, and so is whatever is left out here.
struct ShotFrame {
    ShotSize size = ShotSize::medium;
    std::vector<std::string> of;        ///< ids of actors, props, crowds or rooms; with none, everybody
    std::optional<std::string> over;    ///< the actor whose shoulder is in the foreground
    std::optional<std::string> toward;  ///< the actor or prop at the other end of the subject's line
    ShotAngle angle = ShotAngle::level;
    std::optional<ShotView> view;
    std::optional<ScreenSide> looks;
    std::optional<double> bearing;  ///< degrees, as a facing, from the subject to the camera
    std::optional<ShotMove> move;
    std::optional<double> lens;    ///< millimetres, on a sensor 36 across
    std::optional<double> aspect;  ///< width over height
    double roll = 0;               ///< these three are as for a camera
    double lag = 0;
    double handheld = 0;
    ForeignKeys foreign;

    bool operator==(const ShotFrame&) const = default;
};

/// It lasts until the next one starts.
struct Shot {
    std::string id;
    std::string camera;  ///< empty if it has a frame
    Moment start = 0.0;
    double delay = 0;                 ///< seconds after that
    std::optional<std::string> note;  ///< for the storyboard
    std::optional<ShotFrame> frame;
    ForeignKeys foreign;

    bool operator==(const Shot&) const = default;
};

/// From the names of joints to degrees about their parents' X, Y and Z.
using JointTurns = std::map<std::string, Vec3>;

/// A change to an actor's pose or to a prop, on top of the action.
struct Key {
    std::string id;
    std::string of;  ///< the actor or the prop
    Moment at = 0.0;
    double delay = 0;  ///< seconds after that

    // An actor's has one of these.
    std::optional<Part> part;          ///< that `offset` moves
    std::optional<std::string> joint;  ///< that `turn` turns
    JointTurns pose;                   ///< of the whole body, whose hips `offset` moves

    std::optional<Vec3> offset;   ///< to an actor's left, up and forward; for a prop, in the world
    std::optional<Vec3> turn;     ///< degrees about X, Y and Z; a prop turns only about Y
    std::optional<double> scale;  ///< of a prop
    std::optional<bool> visible;  ///< of a prop
    std::optional<double> blend;  ///< seconds over which it comes in
    double hold = 0;              ///< seconds for which it then stays
    ForeignKeys foreign;

    bool operator==(const Key&) const = default;
};

inline constexpr std::array keyed_parts{Part::left_foot, Part::right_foot, Part::hips,
                                        Part::head,      Part::left_hand,  Part::right_hand};
inline constexpr auto keyed_joints = std::to_array<std::string_view>(
    {"Hips",         "Spine",       "Spine1",        "Spine2",      "Neck",         "Head",
     "LeftShoulder", "LeftArm",     "LeftForeArm",   "LeftHand",    "LeftUpLeg",    "LeftLeg",
     "LeftFoot",     "LeftToeBase", "RightShoulder", "RightArm",    "RightForeArm", "RightHand",
     "RightUpLeg",   "RightLeg",    "RightFoot",     "RightToeBase"});

enum class TimeOfDay : std::uint8_t { day, dusk, night };
template <>
inline constexpr auto names<TimeOfDay> = std::to_array<std::string_view>({"day", "dusk", "night"});

/// What a panel does to the automatic one that covers its moment.
enum class PanelUse : std::uint8_t { add, replace, drop };
template <>
inline constexpr auto names<PanelUse> = std::to_array<std::string_view>({"add", "replace", "drop"});

/// A choice about one picture of the storyboard.
struct Panel {
    std::string id;
    Moment at = 0.0;
    double delay = 0;  ///< seconds after that
    PanelUse use = PanelUse::add;
    std::optional<std::string> caption;  ///< in place of the automatic one
    ForeignKeys foreign;

    bool operator==(const Panel&) const = default;
};

/// How many panels a page of the storyboard has, or `rows` for a column of them with the words beside.
enum class BoardLayout : std::uint8_t { one, two, four, six, twelve, rows };
template <>
inline constexpr auto names<BoardLayout> =
    std::to_array<std::string_view>({"one", "two", "four", "six", "twelve", "rows"});

enum class PassageKind : std::uint8_t { heading, action, speech, transition };
template <>
inline constexpr auto names<PassageKind> =
    std::to_array<std::string_view>({"heading", "action", "speech", "transition"});

/// A paragraph of the screenplay that a scene was staged from.
struct ScriptPassage {
    std::uint64_t line = 0;  ///< of the screenplay's file
    PassageKind kind = PassageKind::action;
    std::optional<std::string> speaker;   ///< as the screenplay has it, such as "ADA (O.S.)"
    std::string text;                     ///< of a speech, with each parenthetical on a line of its own
    std::vector<std::string> directions;  ///< the ids of those that play it; some may be gone
    std::optional<std::string> note;      ///< what of it is not played
    ForeignKeys foreign;

    bool operator==(const ScriptPassage&) const = default;
};

struct Scene;

/// A version of a scene that is kept inside it, under a name. The studio calls it a take.
struct KeptScene {
    std::string name;
    std::shared_ptr<const Scene> scene;  ///< never null, and it keeps none of its own
    ForeignKeys foreign;

    bool operator==(const KeptScene& other) const;
};

/// A comment in a scene's file, kept so that saving loses nothing.
struct Comment {
    enum class Place : std::uint8_t { before, after, at_the_end };

    std::string text;  ///< with its slashes
    std::string key;   ///< of the scene, at or in whose value it stands; empty outside the scene's braces
    std::string id;    ///< of the entry that it goes with, if any
    Place place = Place::before;

    bool operator==(const Comment&) const = default;
};

struct Scene {
    std::uint64_t seed = 0;
    std::optional<std::string> rules;  ///< a rule file to use instead of the built-in one
    std::vector<std::string> actions;  ///< action files, or folders of them, besides the built-in ones
    std::optional<double> duration;    ///< for which roles and standing orders run
    TimeOfDay time_of_day = TimeOfDay::day;
    std::vector<Actor> actors;
    std::vector<Room> rooms;
    std::vector<Prop> props;
    std::vector<Crowd> crowds;
    std::vector<Stroke> strokes;  ///< in drawing order
    std::vector<Direction> directions;
    std::vector<Camera> cameras;
    std::vector<Shot> shots;
    std::vector<Key> keys;
    std::vector<Sign> signs;
    std::optional<std::string> take;  ///< the name of this version
    std::vector<KeptScene> takes;     ///< the other versions
    std::vector<Comment> comments;
    ForeignKeys foreign;
    std::filesystem::path folder;  ///< what paths in the scene are relative to; not saved

    Ground ground = Ground::plain;  ///< outside every room and area
    std::optional<Color> ground_color;

    std::optional<std::string> title;  ///< of the film and the storyboard
    std::vector<Panel> panels;
    bool automatic_panels = true;  ///< or else the storyboard has only those of `panels`
    BoardLayout board_layout = BoardLayout::six;
    bool sound_effects = true;
    std::vector<ScriptPassage> script;

    bool operator==(const Scene&) const = default;
};

inline bool KeptScene::operator==(const KeptScene& other) const {
    return name == other.name && foreign == other.foreign && (scene == other.scene || *scene == *other.scene);
}

}  // namespace cueline::scene
