#include "scene/file_keys.h"

#include <algorithm>

#include <fmt/format.h>

#include "scene/appearance.h"
#include "scene/doodles.h"
#include "scene/limits.h"
#include "scene/text.h"

namespace cueline::scene {
namespace {

/// The type keeps a key out of another struct's table.
template <class Entry>
struct KeyOf : FileKey {};

template <class Entry, class Value>
Entry owner_of(Value Entry::*);

/// The key for a member, or for a member of a member.
template <auto member, auto... inner, class Entry = decltype(owner_of(member))>
KeyOf<Entry> key(std::string_view name, std::string_view help, const KeyOptions& options = {}) {
    const auto slot = [](void* entry) -> Slot {
        return &((static_cast<Entry*>(entry)->*member).*....*inner);
    };
    return {{options, name, help, slot}};
}

template <class Entry>
KeyTable table(std::string_view title, std::initializer_list<KeyOf<Entry>> keys,
               std::string_view definition = {}) {
    static const Entry defaults{};
    return {title, definition.empty() ? title : definition, &defaults, {keys.begin(), keys.end()}};
}

constexpr Presence required = Presence::required;
constexpr Presence written = Presence::written;

constexpr Range any_time{0, limits::seconds, "s"};
constexpr Range any_shift{-limits::seconds, limits::seconds, "s"};
constexpr Range any_angle{-36'000, 36'000, "°"};
constexpr Range any_share{0, 1};
constexpr Range any_lens{limits::least_lens, limits::greatest_lens, "mm"};

constexpr Referent an_actor{id_of::actor, "an actor"};
constexpr Referent an_actor_or_a_prop{id_of::actor | id_of::prop, "an actor or a prop"};

KeyOptions mesh_names() {
    return {.most = limits::hidden_meshes,
            .may_be_single = true,
            .is_late = true,
            .label = "Meshes",
            .see = "import-export.md#meshes-that-are-left-out"};
}

template <class Entry>
KeyOf<Entry> id_key(IdKinds kind) {
    return key<&Entry::id>("id", "What other entries call it", {.presence = required, .declares = kind});
}

/// These keys are the same for a camera and for a frame.
template <class Entry>
std::array<KeyOf<Entry>, 3> operating_keys(bool is_late) {
    return {
        key<&Entry::roll>("roll", "How far it leans to its right", {.range = any_angle, .is_late = is_late}),
        key<&Entry::lag>("lag", "How long its aim trails whom it follows",
                         {.range = Range{0, 10, "s"}, .is_late = is_late}),
        key<&Entry::handheld>("handheld", "0 is a tripod, 0.3 a steady hand, and 1 a running operator",
                              {.range = any_share, .is_late = is_late})};
}

KeyOf<Scene> version_key() {
    static FormatVersion version;
    return {{{.presence = required},
             "cueline",
             "The format version. A later Cueline opens every earlier format",
             [](void*) -> Slot { return &version; }}};
}

Choices voice_choices() {
    return {{voice_names.begin(), voice_names.end()}, [](const std::string&) {
                return "the voices are " + listed({voice_names.begin(), voice_names.end()});
            }};
}

/// One of the names of `Enum`, which is otherwise varied.
template <class Enum>
KeyOptions look_among(std::string_view label = {}) {
    return {.among = {{names<Enum>.begin(), names<Enum>.end()}},
            .is_late = true,
            .otherwise = "varied",
            .label = label};
}

KeyOptions among_grounds() {
    return {.among = {{names<Ground>.begin(), names<Ground>.end()}},
            .is_late = true,
            .see = "sets.md#floors-walls-and-ground"};
}

Choices joint_choices() {
    return {{keyed_joints.begin(), keyed_joints.end()}, [](const std::string& word) {
                return fmt::format("there is no joint \"{}\"{}", word,
                                   suggestion(word, {keyed_joints.begin(), keyed_joints.end()}));
            }};
}

Choices keyed_part_choices() {
    Choices choices{.refusal = [](const std::string&) -> std::string {
        return "a key moves a hand, a foot, the head or the hips; anything else is turned by its \"joint\"";
    }};
    for (const Part part : keyed_parts) choices.words.push_back(name_of(part));
    return choices;
}

}  // namespace

// The tables are laid out by hand: a key's name and help, and under them its options.
// clang-format off

const KeyTable& keys_of(const Scene&) {
    static const KeyTable keys = table<Scene>("scene", {
        version_key(),
        key<&Scene::take>("take", "The name of this version", {.is_late = true, .see = "takes.md"}),
        key<&Scene::seed>("seed", "Another number varies how actors idle, and what roles choose",
            {.label = "Variation"}),
        key<&Scene::duration>("duration", "The least that it lasts. Roles and standing orders run until then",
            {.range = any_time, .otherwise = "until all is done", .label = "Length", .see = "roles.md"}),
        key<&Scene::rules>("rules", "A rule file to use instead of the built-in one", {.see = "rules.md"}),
        key<&Scene::actions>("actions", "Action files or folders. One with a built-in name replaces it",
            {.most = limits::action_files, .is_late = true, .see = "actions.md"}),
        key<&Scene::time_of_day>("time_of_day", "What the sun and the sky are like",
            {.among = {{names<TimeOfDay>.begin(), names<TimeOfDay>.end()}}, .is_late = true, .see = "light.md"}),
        key<&Scene::ground>("ground", "What is underfoot outside the rooms and areas", among_grounds()),
        key<&Scene::ground_color>("ground_color", "In place of the ground's usual colour",
            {.is_late = true, .label = "Ground colour"}),
        key<&Scene::actors>("actors", "The cast", {.most = limits::actors}),
        key<&Scene::rooms>("rooms", "Rooms and named areas", {.most = limits::rooms, .see = "sets.md"}),
        key<&Scene::props>("props", "Doors, furniture and other things", {.most = limits::props}),
        key<&Scene::crowds>("crowds", "Areas that are filled with extras",
            {.most = limits::crowds, .is_late = true, .see = "crowds.md"}),
        key<&Scene::strokes>("strokes", "Motions and cues, in drawing order", {.most = limits::strokes}),
        key<&Scene::signs>("signs", "Shapes that are taught. They are tried before the built-in ones",
            {.most = most_signs, .is_late = true, .see = "sketching.md#signs"}),
        key<&Scene::directions>("directions", "What actors are told, and say", {.most = limits::directions}),
        key<&Scene::cameras>("cameras", "What shots look through",
            {.most = limits::cameras, .see = "cameras.md"}),
        key<&Scene::shots>("shots", "In order of time. Each lasts until the next", {.most = limits::shots}),
        key<&Scene::keys>("keys", "Changes to poses and props, on top of the action", {.most = limits::keys}),
        key<&Scene::sound_effects>("sound_effects", "Whether footsteps, doors and impacts are heard",
            {.is_late = true, .label = "Sound effects", .see = "delivery.md#sound"}),
        key<&Scene::title>("title", "Of its storyboard and its video",
            {.is_late = true, .otherwise = "the file's name"}),
        key<&Scene::board_layout>("board_layout", "How many panels a page of the storyboard has",
            {.among = {{names<BoardLayout>.begin(), names<BoardLayout>.end()}}, .is_late = true,
             .see = "delivery.md#layouts"}),
        key<&Scene::automatic_panels>("automatic_panels", "`false` leaves only the panels that are listed",
            {.is_late = true}),
        key<&Scene::panels>("panels", "Changes to the storyboard",
            {.most = limits::shots, .is_late = true, .see = "delivery.md#choosing-panels"}),
        key<&Scene::script>("script", "The part of a screenplay that it was staged from",
            {.most = limits::directions, .is_late = true, .see = "screenplays.md"}),
        key<&Scene::takes>("takes", "Other versions, which are kept and not performed",
            {.most = limits::takes, .is_late = true, .see = "takes.md"}),
    });
    return keys;
}

const KeyTable& keys_of(const KeptScene&) {
    static const KeyTable keys = table<KeptScene>("take", {
        key<&KeptScene::name>("name", "What it is called. No two versions share one", {.presence = required}),
        key<&KeptScene::scene>("scene", "All of that version, with ids of its own, and no `take` or `takes`",
            {.presence = required}),
    });
    return keys;
}

const KeyTable& keys_of(const Actor&) {
    static const KeyTable keys = table<Actor>("actor", {
        id_key<Actor>(id_of::actor),
        key<&Actor::name>("name", "What directions call them"),
        key<&Actor::at>("at", "Where they start", {.presence = required}),
        key<&Actor::facing>("facing", "Which way they face at first",
            {.presence = written, .range = any_angle}),
        key<&Actor::height>("height", "How tall they are",
            {.range = Range{limits::least_height, limits::greatest_height, "m"},
             .otherwise = "1.75, or a child's"}),
        key<&Actor::color>("color", "What tells them apart", {.label = "Colour"}),
        key<&Actor::body>("body", "What they look like",
            {.may_be_single = true, .is_late = true, .see = "people.md"}),
        key<&Actor::mood>("mood", "How they feel at first",
            {.is_late = true, .otherwise = "neutral", .see = "acting.md#moods"}),
        key<&Actor::acting>("acting", "Whether they look about, turn and gesture unasked",
            {.is_late = true, .label = "Acts unasked", .see = "acting.md"}),
        key<&Actor::model>("model", "A rigged file, in place of the body", {.see = "import-export.md"}),
        key<&Actor::hide>("hide", "Names of the model's meshes to leave out", mesh_names()),
        key<&Actor::joints>("joints", "Corrections to the map of the model's joints",
            {.see = "import-export.md"}),
        key<&Actor::clips>("clips", "Files of clips",
            {.most = limits::clip_files, .see = "import-export.md"}),
        key<&Actor::role>("role", "What they do when nothing is drawn or said: a built-in role, or a file",
            {.otherwise = "none", .see = "roles.md"}),
        key<&Actor::traits>("traits", "Words such as hurried, stealthy, elderly, or happy child",
            {.most = limits::keys_in_an_object, .may_be_single = true, .see = "directions.md#traits"}),
        key<&Actor::voice>("voice", "How they sound", {.may_be_single = true}),
        key<&Actor::starts>("starts", "Their posture, seat and load as the scene opens",
            {.is_late = true, .see = "sets.md#starting-seated"}),
        key<&Actor::enters>("enters", "When they appear at `at`"),
        key<&Actor::leaves>("leaves", "When they vanish"),
        key<&Actor::offstage>("offstage", "Whether they are out of the scene until they are told to enter",
            {.is_late = true, .see = "directions.md#entrances-and-exits"}),
    });
    return keys;
}

const KeyTable& keys_of(const Starts&) {
    static const KeyTable keys = table<Starts>("starts", {
        key<&Starts::posture>("posture", "Such as sit, lie or kneel", {.is_late = true, .otherwise = "stand, or the prop's", .label = "Starts"}),
        key<&Starts::on>("on", "The id of a seat, a bed or a surface. It takes the place of `at`", {.is_late = true}),
        key<&Starts::holding>("holding", "The ids of one or two props", {.may_be_single = true, .is_late = true}),
    });
    return keys;
}

const KeyTable& keys_of(const Voice&) {
    static const KeyTable keys = table<Voice>("voice", {
        key<&Voice::name>("name", "Which voice speaks their lines",
            {.among = voice_choices(), .otherwise = "any", .label = "Voice"}),
        key<&Voice::rate>("rate", "A multiple of the voice's own pace", {.range = Range{0.25, 4, "×"}}),
        key<&Voice::pitch>("pitch", "A multiple of the voice's own pitch", {.range = Range{0.25, 4, "×"}}),
        key<&Voice::volume>("volume", "A multiple of the voice's own loudness", {.range = Range{0, 4, "×"}}),
    });
    return keys;
}

const KeyTable& keys_of(const BodyChoices&) {
    using Body = BodyChoices;
    static const KeyTable keys = table<Body>("body", {
        key<&Body::kind>("kind", "Who they are", look_among<BodyKind>("Body")),
        key<&Body::build>("build", "How stout they are", look_among<Physique>()),
        key<&Body::age>("age", "For a child, about 4, 8 or 13 years", look_among<Age>()),
        key<&Body::skin>("skin", "The tone of their skin", look_among<SkinTone>()),
        key<&Body::hair>("hair", "How their hair is worn", look_among<HairStyle>()),
        key<&Body::hair_color>("hair_color", "Of their hair, brows and beard", look_among<HairColor>("Hair colour")),
        key<&Body::beard>("beard", "Whether they have one", {.is_late = true, .otherwise = "varied"}),
        key<&Body::top>("top", "It has the actor's colour", look_among<Top>()),
        key<&Body::bottom>("bottom", "What they wear on their legs", look_among<Bottom>()),
        key<&Body::coat>("coat", "Whether they wear one, which then has the actor's colour",
            {.is_late = true, .otherwise = "no"}),
        key<&Body::hat>("hat", "What they wear on their head", look_among<Hat>()),
    });
    return keys;
}

const KeyTable& keys_of(const Room&) {
    static const KeyTable keys = table<Room>("room", {
        id_key<Room>(id_of::room),
        key<&Room::name>("name", "What directions call it"),
        key<&Room::outline>("outline", "Three corners or more. It must not cross itself",
            {.presence = required, .most = limits::corners_of_a_room}),
        key<&Room::elevation>("elevation", "The height of its floor",
            {.range = Range{0, limits::prop_size, "m"}}),
        key<&Room::walls>("walls", "Without them, it is only a named area", {.label = "Has walls"}),
        key<&Room::ground>("ground", "What its floor is made of", among_grounds()),
        key<&Room::floor_color>("floor_color", "In place of that ground's usual colour",
            {.is_late = true, .label = "Floor colour"}),
        key<&Room::wall_color>("wall_color", "Of the inside of its walls", {.is_late = true, .label = "Wall colour"}),
    });
    return keys;
}

const KeyTable& keys_of(const Prop&) {
    static const KeyTable keys = table<Prop>("prop", {
        id_key<Prop>(id_of::prop),
        key<&Prop::kind>("kind", "A built-in kind, or a file that describes one",
            {.presence = required, .see = "sets.md#props"}),
        key<&Prop::name>("name", "What directions call it"),
        key<&Prop::at>("at", "The middle of its base", {.presence = required}),
        key<&Prop::facing>("facing", "Which way its front faces", {.presence = written, .range = any_angle}),
        key<&Prop::size>("size", "Width, height and depth, in its own frame",
            {.range = Range{0.005, limits::prop_size, "m"}}),
        key<&Prop::color>("color", "In place of its kind's colour", {.label = "Colour"}),
        key<&Prop::model>("model", "A file to show in place of the kind's shape",
            {.see = "import-export.md#props-and-levels"}),
        key<&Prop::furniture>("furniture", "The id of a piece of the catalogue, to show in place of the kind's shape",
            {.is_late = true, .see = "furniture.md"}),
        key<&Prop::hide>("hide", "Names of the model's meshes to leave out", mesh_names()),
        key<&Prop::state>("state", "Where it differs from its kind's at first",
            {.refers_to = {id_of::prop, "a prop"}, .see = "objects.md"}),
        key<&Prop::hidden>("hidden", "Keys of the state that actors have to find out",
            {.most = limits::keys_in_an_object}),
    });
    return keys;
}

const KeyTable& keys_of(const Crowd&) {
    static const KeyTable keys = table<Crowd>("crowd", {
        id_key<Crowd>(id_of::crowd),
        key<&Crowd::name>("name", "What the timeline and the storyboard call it"),
        key<&Crowd::count>("count", "How many extras it has, if there is room for them",
            {.presence = required, .range = Range{1, limits::extras}, .label = "People"}),
        key<&Crowd::does>("does", "What they do until a path sends them off", {.label = "They"}),
        key<&Crowd::watches>("watches", "What they look at, if they watch",
            {.refers_to = an_actor_or_a_prop, .otherwise = "the nearest actor", .label = "Watching"}),
        key<&Crowd::outline>("outline", "Three corners or more. It must not cross itself",
            {.presence = required, .most = limits::corners_of_a_crowd}),
        key<&Crowd::elevation>("elevation", "The height of the floor that they stand on",
            {.range = Range{-limits::prop_size, limits::prop_size, "m"}}),
        key<&Crowd::color>("color", "What their colours are shades of", {.label = "Colour"}),
    });
    return keys;
}

const KeyTable& keys_of(const Stroke& stroke) {
    static const auto times = key<&Stroke::times>("times", "When each point was drawn",
        {.range = Range{-1e15, 1e15, "s"}});
    static const KeyTable motion = table<Stroke>("stroke", {
        id_key<Stroke>(id_of::motion),
        key<&Stroke::pen>("pen", "What it was drawn with", {.among = {{"motion"}}}),
        key<&Stroke::as>("as", "Pins the action, a prop's verb or `clip:NAME`, on each piece that it suits",
            {.otherwise = "as drawn", .label = "Action"}),
        key<&Stroke::actor>("actor", "Pins who does it",
            {.refers_to = {id_of::actor | id_of::crowd, "an actor or a crowd"}}),
        key<&Stroke::target>("target", "Pins what it ends on", {.refers_to = an_actor_or_a_prop}),
        key<&Stroke::on>("on", "Pins what it was drawn on"),
        key<&Stroke::when>("when", "With `on`, takes over an actor who is acting on their own"),
        key<&Stroke::speed>("speed", "A multiple of the natural pace",
            {.range = Range{limits::least_speed, limits::greatest_speed, "×"}, .otherwise = "1"}),
        key<&Stroke::energy>("energy", "From gentle to violent",
            {.range = any_share, .otherwise = "0.5", .label = "Energy (0 to 1)"}),
        key<&Stroke::duration>("duration", "In all. It overrides `speed`, and cues cannot stretch it",
            {.range = Range{0.01, limits::seconds, "s"}}),
        key<&Stroke::timing>("timing", "`drawn` takes the pace from `times`, pauses included",
            {.among = {{names<Timing>.begin(), names<Timing>.end()}}, .is_late = true, .label = "Pace",
             .see = "sketching.md#timing-by-hand"}),
        key<&Stroke::delay>("delay", "How long it waits, once the actor is free for it", {.range = any_time}),
        key<&Stroke::forbid>("forbid", "Steps that the planner may not insert",
            {.most = limits::keys_in_an_object, .may_be_single = true}),
        key<&Stroke::points>("points", "The ink", {.presence = required, .most = limits::points_in_a_stroke}),
        times,
        key<&Stroke::pixel>("pixel", "What one pixel covered across it, in the view that it was drawn in",
            {.range = Range{0, limits::prop_size, "m"}, .is_late = true, .see = "sketching.md#from-the-feet"}),
    });
    static const KeyTable cue = table<Stroke>("cue", {
        id_key<Stroke>(id_of::cue),
        key<&Stroke::pen>("pen", "What it was drawn with", {.presence = required, .among = {{"cue"}}}),
        key<&Stroke::mode>("mode", "Whether its second end is passed with the first, or no earlier",
            {.label = "The second is"}),
        key<&Stroke::delay>("delay", "From the first end to the second", {.range = any_shift}),
        key<&Stroke::joins>("joins", "Its two ends"),
        key<&Stroke::points>("points", "The ink. Its first point prefers a curve's end, and its last a start",
            {.presence = required, .most = limits::points_in_a_stroke, .optional_with = "joins"}),
        times,
    }, "stroke");
    return stroke.pen == Pen::cue ? cue : motion;
}

const KeyTable& keys_of(const Attachment&) {
    static const KeyTable keys = table<Attachment>("attachment", {
        key<&Attachment::anchor, &Anchor::of>("of", "All but a stroke stand for where they start",
            {.presence = required,
             .refers_to = {id_of::actor | id_of::crowd | id_of::prop | id_of::camera | id_of::motion,
                           "an actor, a crowd, a prop, a camera or a motion stroke"}}),
        key<&Attachment::anchor, &Anchor::at>("at", "A share of the stroke's length",
            {.presence = written, .range = any_share}),
        key<&Attachment::part>("part", "The part of the figure there"),
    });
    return keys;
}

const KeyTable& keys_of(const Takeover&) {
    static const KeyTable keys = table<Takeover>("takeover", {
        key<&Takeover::time>("time", "When the actor is taken over",
            {.presence = required, .range = any_time}),
        key<&Takeover::at>("at", "Where they then are", {.presence = required}),
        key<&Takeover::facing>("facing", "Which way they then face",
            {.presence = required, .range = any_angle}),
    });
    return keys;
}

const KeyTable& keys_of(const Veto&) {
    static const KeyTable keys = table<Veto>("veto", {
        key<&Veto::action>("action", "The step's action. Without it, any"),
        key<&Veto::target>("target", "The id of its prop or actor. Without it, any"),
    });
    return keys;
}

const KeyTable& keys_of(const Sign&) {
    static const KeyTable keys = table<Sign>("sign", {
        id_key<Sign>(id_of::sign),
        key<&Sign::as>("as", "An action, a mood, a prop's verb or `clip:NAME`", {.presence = required}),
        key<&Sign::examples>("examples", "Drawings of its shape, in any units, with y up",
            {.presence = required}),
    });
    return keys;
}

const KeyTable& keys_of(const Direction&) {
    static const KeyTable keys = table<Direction>("direction", {
        id_key<Direction>(id_of::direction),
        key<&Direction::actor>("actor", "Who it is for, unless it names someone", {.refers_to = an_actor}),
        key<&Direction::at>("at", "When it is given",
            {.otherwise = "after the strokes", .label = "Given at"}),
        key<&Direction::text>("text", "English, or lines of dialogue",
            {.presence = required, .longest = limits::letters_in_a_direction,
             .label = "Words", .see = "directions.md"}),
        key<&Direction::duration>("duration", "For all that it says, or else for its one deed",
            {.range = Range{0.05, limits::seconds, "s"}}),
        key<&Direction::sound>("sound", "A recording of its line, in any format that ffmpeg reads"),
        key<&Direction::delay>("delay", "How long its first deed waits", {.range = any_time}),
        key<&Direction::forbid>("forbid", "Steps that the planner may not insert",
            {.most = limits::keys_in_an_object, .may_be_single = true}),
    });
    return keys;
}

const KeyTable& keys_of(const Camera&) {
    static const auto operating = operating_keys<Camera>(true);
    static const KeyTable keys = table<Camera>("camera", {
        id_key<Camera>(id_of::camera),
        key<&Camera::name>("name", "What the studio calls it", {.label = "Camera's name"}),
        key<&Camera::at>("at", "Where it starts", {.presence = required}),
        key<&Camera::look_at>("look_at", "What it is aimed at",
            {.refers_to = {id_of::actor | id_of::prop | id_of::room, "an actor, a prop or a room"},
             .otherwise = "the middle of the action", .label = "Keeps in frame"}),
        key<&Camera::lens>("lens", "Its focal length: 24 is wide, 50 normal, 85 close",
            {.presence = written, .range = any_lens}),
        key<&Camera::sensor>("sensor", "Its width: 36 is full frame, and 24.9 Super 35", {.range = any_lens}),
        key<&Camera::aspect>("aspect", "Width over height, such as 2.39 or 1.33",
            {.range = Range{1 / limits::widest_aspect, limits::widest_aspect}, .otherwise = "the picture's"}),
        key<&Camera::zoom>("zoom_to", "The focal length that it zooms to, over each shot or its move",
            {.range = any_lens, .is_late = true, .otherwise = "no zoom"}),
        operating[0], operating[1], operating[2],
        key<&Camera::keys>("keys", "A move that starts again with each of its shots",
            {.most = limits::keys_of_a_camera, .is_late = true, .see = "cameras.md#moves"}),
    });
    return keys;
}

const KeyTable& keys_of(const CameraKey&) {
    static const KeyTable keys = table<CameraKey>("key of a camera", {
        key<&CameraKey::time>("time", "How far into the shot it is", {.presence = required, .range = any_time}),
        key<&CameraKey::at>("at", "Where the camera has got to"),
        key<&CameraKey::look_at>("look_at", "The point that it is then aimed at"),
        key<&CameraKey::lens>("lens", "Its focal length then", {.range = any_lens}),
        key<&CameraKey::roll>("roll", "Its roll then", {.range = any_angle}),
    }, "camera_key");
    return keys;
}

const KeyTable& keys_of(const Shot& shot) {
    static const auto id = id_key<Shot>(id_of::shot);
    static const auto start = key<&Shot::start>("start", "When the film cuts to it",
        {.presence = written, .label = "Starts at"});
    static const auto delay = key<&Shot::delay>("delay", "Added to `start`", {.range = any_shift});
    static const auto note = key<&Shot::note>("note", "For the storyboard");
    static const KeyTable with_a_camera = table<Shot>("shot", {
        id,
        key<&Shot::camera>("camera", "What it looks through",
            {.presence = required, .refers_to = {id_of::camera, "a camera"}}),
        start, delay, note,
    });
    static const KeyTable with_a_frame = table<Shot>("shot with a frame", {
        id,
        key<&Shot::frame>("frame", "What it shows. A camera is found for it",
            {.presence = required, .see = "cameras.md#frames"}),
        start, delay, note,
    }, "shot");
    return shot.frame ? with_a_frame : with_a_camera;
}

const KeyTable& keys_of(const ShotFrame&) {
    static const auto operating = operating_keys<ShotFrame>(false);
    static const KeyTable keys = table<ShotFrame>("frame", {
        key<&ShotFrame::size>("size", "How much of the subject is seen", {.presence = written}),
        key<&ShotFrame::of>("of", "The subjects. The first matters most. With none, it is of whoever is acting",
            {.most = limits::subjects_of_a_frame,
             .refers_to = {id_of::actor | id_of::prop | id_of::crowd | id_of::room,
                           "an actor, a prop, a crowd or a room"},
             .may_be_single = true}),
        key<&ShotFrame::over>("over", "Whose shoulder is in the foreground",
            {.refers_to = an_actor, .otherwise = "nobody", .label = "Over the shoulder of"}),
        key<&ShotFrame::toward>("toward", "The other end of the subject's line",
            {.refers_to = an_actor_or_a_prop, .otherwise = "whom they face, or the way they go"}),
        key<&ShotFrame::looks>("looks", "The side of the picture to which the subject looks or goes",
            {.otherwise = "as the last shot has it"}),
        key<&ShotFrame::angle>("angle", "The camera's height"),
        key<&ShotFrame::view>("view", "How far round from that line the camera is", {.otherwise = "chosen"}),
        key<&ShotFrame::bearing>("bearing", "The way from the subject to the camera, as a facing",
            {.range = any_angle, .otherwise = "by the view"}),
        key<&ShotFrame::move>("move", "What the camera does", {.otherwise = "as the subject needs"}),
        key<&ShotFrame::lens>("lens", "Its focal length, on a sensor of 36 mm",
            {.range = any_lens, .otherwise = "chosen"}),
        key<&ShotFrame::aspect>("aspect", "Width over height, such as 2.39 or 1.33",
            {.range = Range{1 / limits::widest_aspect, limits::widest_aspect}, .otherwise = "16:9"}),
        operating[0], operating[1], operating[2],
    });
    return keys;
}

const KeyTable& keys_of(const Key& entry) {
    static const auto id = id_key<Key>(id_of::key);
    static const auto of = key<&Key::of>("of", "What it changes",
        {.presence = required, .refers_to = an_actor_or_a_prop});
    static const auto at = key<&Key::at>("at", "When it is fully in", {.presence = written});
    static const auto delay = key<&Key::delay>("delay", "Added to `at`", {.range = any_shift});
    static const auto hold = key<&Key::hold>("hold", "How long it then stays", {.range = any_time});
    static const auto blend = [](std::string_view otherwise) {
        return key<&Key::blend>("blend", "How long it takes to come in",
            {.range = any_time, .otherwise = otherwise});
    };
    static const KeyTable of_a_part = table<Key>("key of a part", {
        id, of, at, delay,
        key<&Key::part>("part", "What `offset` moves", {.presence = required, .among = keyed_part_choices()}),
        key<&Key::offset>("offset", "To the actor's left, up and forward",
            {.presence = required, .range = Range{-limits::greatest_height, limits::greatest_height, "m"}}),
        blend("0.5"), hold,
    }, "key");
    static const KeyTable of_a_joint = table<Key>("key of a joint", {
        id, of, at, delay,
        key<&Key::joint>("joint", "What `turn` turns", {.presence = required, .among = joint_choices()}),
        key<&Key::turn>("turn", "About its parent's X, Y and Z",
            {.presence = required, .range = Range{-360, 360, "°"}}),
        blend("0.5"), hold,
    }, "key");
    static const KeyTable of_a_body = table<Key>("key of the whole body", {
        id, of, at, delay,
        key<&Key::pose>("pose", "A `turn` for each joint that it names. The feet stay planted as `Hips` turn",
            {.presence = required, .range = Range{-360, 360, "°"}, .is_late = true,
             .see = "studio.md#the-line-of-action"}),
        key<&Key::offset>("offset", "Of the hips, to the actor's left, up and forward",
            {.range = Range{-limits::greatest_height, limits::greatest_height, "m"}}),
        blend("0.5"), hold,
    }, "key");
    static const KeyTable of_a_prop = table<Key>("key of a prop", {
        id, of, at, delay,
        key<&Key::offset>("offset", "How far it is moved, in the world"),
        key<&Key::turn>("turn", "About Y", {.range = any_angle, .is_yaw = true}),
        key<&Key::scale>("scale", "A multiple of its size",
            {.range = Range{0.001, 1000, "×"}, .otherwise = "unchanged"}),
        key<&Key::visible>("visible", "Whether it is seen",
            {.otherwise = "unchanged", .label = "From here it is"}),
        blend("from the last key"), hold,
    }, "key");
    return entry.joint ? of_a_joint : entry.part ? of_a_part : entry.pose.empty() ? of_a_prop : of_a_body;
}

const KeyTable& keys_of(const Panel&) {
    static const KeyTable keys = table<Panel>("panel", {
        id_key<Panel>(id_of::panel),
        key<&Panel::at>("at", "The moment that it shows", {.presence = required}),
        key<&Panel::delay>("delay", "Added to `at`", {.range = any_shift}),
        key<&Panel::use>("use", "Whether it joins the automatic panel of that time, replaces it or drops it"),
        key<&Panel::caption>("caption", "What is written under it",
            {.longest = limits::letters_in_a_direction, .otherwise = "what happens then"}),
    });
    return keys;
}

const KeyTable& keys_of(const ScriptPassage&) {
    static const KeyTable keys = table<ScriptPassage>("passage", {
        key<&ScriptPassage::line>("line", "Where it starts in the screenplay's file", {.presence = required}),
        key<&ScriptPassage::kind>("kind", "What it is", {.presence = required}),
        key<&ScriptPassage::speaker>("speaker", "The name over a speech"),
        key<&ScriptPassage::text>("text", "Its words",
            {.presence = required, .longest = limits::letters_in_a_direction}),
        key<&ScriptPassage::directions>("directions", "The ids of those that play it",
            {.most = limits::directions}),
        key<&ScriptPassage::note>("note", "What of it is not played, for the storyboard"),
    });
    return keys;
}

const KeyTable& keys_of(const Anchor&) {
    static const KeyTable keys = table<Anchor>("anchor", {
        key<&Anchor::of>("of", "What it goes by",
            {.presence = required, .refers_to = {id_of::motion | id_of::direction | id_of::shot,
                                                 "a motion stroke, a direction or a shot"}}),
        key<&Anchor::at>("at", "A share of a stroke's length, or of a direction's or a shot's time",
            {.presence = written, .range = any_share, .replaced_by = "moment"}),
        key<&Anchor::moment>("moment", "A moment that its action names, such as `contact`",
            {.is_late = true, .see = "actions.md"}),
    });
    return keys;
}

// clang-format on

std::vector<const KeyTable*> all_key_tables() {
    return {&keys_of(Scene()),
            &keys_of(KeptScene()),
            &keys_of(Actor()),
            &keys_of(BodyChoices()),
            &keys_of(Starts()),
            &keys_of(Voice()),
            &keys_of(Room()),
            &keys_of(Prop()),
            &keys_of(Crowd()),
            &keys_of(Stroke()),
            &keys_of(Attachment()),
            &keys_of(Takeover()),
            &keys_of(Veto()),
            &keys_of(Stroke{.pen = Pen::cue}),
            &keys_of(Sign()),
            &keys_of(Direction()),
            &keys_of(Camera()),
            &keys_of(CameraKey()),
            &keys_of(Shot()),
            &keys_of(Shot{.frame = ShotFrame()}),
            &keys_of(ShotFrame()),
            &keys_of(Key{.part = Part::head}),
            &keys_of(Key{.joint = "Head"}),
            &keys_of(Key{.pose = {{"Head", Vec3::Zero()}}}),
            &keys_of(Key()),
            &keys_of(Panel()),
            &keys_of(ScriptPassage()),
            &keys_of(Anchor())};
}

const FileKey& KeyTable::key_called(std::string_view name) const {
    return keys.at(std::size_t(std::ranges::find(keys, name, &FileKey::name) - keys.begin()));
}

const FileKey& KeyTable::key_for(const void* entry, const Slot& member) const {
    const auto found =
        std::ranges::find(keys, member, [&](const FileKey& each) { return each.slot_in(entry); });
    return keys.at(std::size_t(found - keys.begin()));
}

bool KeyTable::is_at_default(const FileKey& key, const void* entry) const {
    const Slot usual = key.slot_in(defaults);
    return std::visit([&]<class Value>(Value* value) { return *value == *std::get<Value*>(usual); },
                      key.slot_in(entry));
}

}  // namespace cueline::scene
