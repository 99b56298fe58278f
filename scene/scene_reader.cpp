#include <unordered_map>

#include <fmt/format.h>

#include "scene/curve.h"
#include "scene/files.h"
#include "scene/json_document.h"
#include "scene/limits.h"
#include "scene/polygon.h"
#include "scene/scene_file.h"

namespace cueline::scene {
namespace {

std::vector<JsonValue> at_most(std::size_t count, const std::optional<JsonValue>& list) {
    std::vector<JsonValue> items = list ? list->items() : std::vector<JsonValue>{};
    if (items.size() > count) list->fail(fmt::format("has {} entries; the limit is {}", items.size(), count));
    return items;
}

class SceneReader {
public:
    Scene read(JsonValue root) {
        const JsonValue version = root.at("cueline");
        if (version.whole_number() > format_version) {
            version.fail(
                fmt::format("this scene is in format {}, from a newer Cueline; this one reads up to {}",
                            version.whole_number(), format_version));
        }
        if (version.whole_number() == 0) version.fail("there is no format 0; the first is 1");

        Scene scene;
        if (const auto seed = root.find("seed")) scene.seed = seed->whole_number();
        if (const auto rules = root.find("rules")) scene.rules = rules->text();
        for (JsonValue& entry : at_most(limits::actors, root.find("actors"))) {
            scene.actors.push_back(read_actor(entry));
        }
        for (JsonValue& entry : at_most(limits::rooms, root.find("rooms")))
            scene.rooms.push_back(read_room(entry));
        for (JsonValue& entry : at_most(limits::props, root.find("props")))
            scene.props.push_back(read_prop(entry));
        for (JsonValue& entry : at_most(limits::strokes, root.find("strokes"))) {
            scene.strokes.push_back(read_stroke(entry));
        }
        for (JsonValue& entry : at_most(limits::directions, root.find("directions")))
            scene.directions.push_back(read_direction(entry));
        for (JsonValue& entry : at_most(limits::cameras, root.find("cameras")))
            scene.cameras.push_back(read_camera(entry));
        for (JsonValue& entry : at_most(limits::shots, root.find("shots")))
            scene.shots.push_back(read_shot(entry));
        for (JsonValue& entry : at_most(limits::keys, root.find("keys")))
            scene.keys.push_back(read_key(entry));
        if (const auto duration = root.find("duration"))
            scene.duration = duration->number(0, limits::seconds);
        scene.foreign = root.unknown_members();
        for (const Reference& reference : references_) check(reference);
        return scene;
    }

private:
    enum Kind : std::uint16_t {
        actor = 1,
        motion_stroke = 2,
        cue = 4,
        room = 8,
        prop = 16,
        direction = 32,
        camera = 64,
        shot = 128,
        key = 256
    };

    /// An id that may be declared further down the file.
    struct Reference {
        JsonValue value;
        int kinds = 0;
        std::string_view wanted;
        std::string id;
    };

    bool is(const std::string& id, int kinds) const {
        const auto found = kinds_.find(id);
        return found != kinds_.end() && (found->second & kinds) != 0;
    }

    std::string declare(const JsonValue& id, Kind kind) {
        if (id.text().empty()) id.fail("an id cannot be empty");
        if (!kinds_.emplace(id.text(), kind).second) id.fail(fmt::format("\"{}\" is used twice", id.text()));
        return id.text();
    }

    std::string refer(const JsonValue& id, int kinds, std::string_view wanted) {
        references_.push_back({id, kinds, wanted, id.text()});
        return id.text();
    }

    void check(const Reference& reference) const {
        const std::string& id = reference.id;
        if (is(id, reference.kinds)) return;
        std::vector<std::string_view> known;
        for (const auto& [each, kind] : kinds_) {
            if (kind & reference.kinds) known.push_back(each);
        }
        std::ranges::sort(known);
        reference.value.fail(
            fmt::format("\"{}\" is not the id of {}{}", id, reference.wanted, suggestion(id, known)));
    }

    Actor read_actor(JsonValue& entry) {
        Actor result{.id = declare(entry.at("id"), actor), .at = entry.at("at").point()};
        if (const auto name = entry.find("name")) result.name = name->text();
        if (const auto facing = entry.find("facing")) result.facing = facing->number(-36'000, 36'000);
        if (const auto height = entry.find("height")) {
            result.height = height->number(limits::least_height, limits::greatest_height);
        }
        if (const auto color = entry.find("color")) result.color = color->color();
        if (const auto model = entry.find("model")) result.model = model->text();
        if (const auto joints = entry.find("joints")) {
            for (const auto& [role, name] : joints->members()) result.joints[role] = name.text();
        }
        for (const JsonValue& file : at_most(limits::clip_files, entry.find("clips")))
            result.clips.push_back(file.text());
        if (const auto role = entry.find("role")) result.role = role->text();
        const std::optional<JsonValue> traits = entry.find("traits");
        for (const JsonValue& trait :
             traits && traits->is_text() ? std::vector{*traits} : at_most(limits::keys_in_an_object, traits))
            result.traits.push_back(trait.text());
        if (auto voice = entry.find("voice")) result.voice = read_voice(*voice);
        result.enters = read_moment(entry, "enters");
        result.leaves = read_moment(entry, "leaves");
        result.foreign = entry.unknown_members();
        return result;
    }

    static Voice read_voice(JsonValue& value) {
        Voice voice;
        if (const std::optional<JsonValue> name = value.is_text() ? value : value.find("name")) {
            voice.name = name->text();
            if (std::ranges::count(voice_names, *voice.name) == 0)
                name->fail("the voices are " + listed({voice_names.begin(), voice_names.end()}));
        }
        if (value.is_text()) return voice;
        if (const auto rate = value.find("rate")) voice.rate = rate->number(0.25, 4);
        if (const auto pitch = value.find("pitch")) voice.pitch = pitch->number(0.25, 4);
        if (const auto volume = value.find("volume")) voice.volume = volume->number(0, 4);
        voice.foreign = value.unknown_members();
        return voice;
    }

    std::optional<Moment> read_moment(JsonValue& entry, std::string_view name) {
        std::optional<JsonValue> value = entry.find(name);
        if (!value) return std::nullopt;
        if (!value->is_object()) return value->number(0, limits::seconds);
        return read_timed_anchor(*value);
    }

    Anchor read_timed_anchor(JsonValue& value) {
        return read_anchor(value, motion_stroke | direction | shot, "a motion stroke, a direction or a shot");
    }

    static double read_delay(JsonValue& entry, double least) {
        const std::optional<JsonValue> delay = entry.find("delay");
        return delay ? delay->number(least, limits::seconds) : 0;
    }

    /// Each is {"action", "target"}, or text: an action, an id, or an action and then an id.
    std::vector<Veto> read_vetoes(JsonValue& entry) {
        std::vector<Veto> vetoes;
        const std::optional<JsonValue> list = entry.find("forbid");
        for (JsonValue& item :
             list && list->is_text() ? std::vector{*list} : at_most(limits::keys_in_an_object, list)) {
            Veto& veto = vetoes.emplace_back();
            if (item.is_object()) {
                if (const auto action = item.find("action")) veto.action = action->text();
                if (const auto target = item.find("target")) veto.target = target->text();
                if (!item.unknown_members().empty())
                    item.fail("a step is told by its \"action\" and its \"target\"");
            } else if (const std::string text = item.text(); is(text, prop | actor)) {
                veto.target = text;
            } else {
                const std::size_t gap = std::min(text.find_first_of(" :"), text.size());
                veto = {text.substr(0, gap),
                        std::string(trimmed(text.substr(std::min(gap + 1, text.size()))))};
            }
            if (veto == Veto()) item.fail("expected an action, an id, or both");
            if (!veto.target.empty())
                references_.push_back({item, prop | actor, "a prop or an actor", veto.target});
        }
        return vetoes;
    }

    Camera read_camera(JsonValue& entry) {
        Camera result{.id = declare(entry.at("id"), camera), .at = entry.at("at").point()};
        if (const auto name = entry.find("name")) result.name = name->text();
        if (const auto target = entry.find("look_at"); target && target->is_text()) {
            result.look_at = refer(*target, actor | prop | room, "an actor, a prop or a room");
        } else if (target) {
            result.look_at = target->point();
        }
        if (const auto lens = entry.find("lens"))
            result.lens = lens->number(limits::least_lens, limits::greatest_lens);
        if (const auto sensor = entry.find("sensor"))
            result.sensor = sensor->number(limits::least_lens, limits::greatest_lens);
        if (const auto aspect = entry.find("aspect"))
            result.aspect = aspect->number(1 / limits::widest_aspect, limits::widest_aspect);
        result.foreign = entry.unknown_members();
        return result;
    }

    Shot read_shot(JsonValue& entry) {
        Shot result{.id = declare(entry.at("id"), shot),
                    .camera = refer(entry.at("camera"), camera, "a camera"),
                    .start = read_moment(entry, "start").value_or(0.0),
                    .delay = read_delay(entry, -limits::seconds)};
        if (const auto note = entry.find("note")) result.note = note->text();
        result.foreign = entry.unknown_members();
        return result;
    }

    Key read_key(JsonValue& entry) {
        Key result{.id = declare(entry.at("id"), key),
                   .of = refer(entry.at("of"), actor | prop, "an actor or a prop"),
                   .at = read_moment(entry, "at").value_or(0.0),
                   .delay = read_delay(entry, -limits::seconds)};
        if (is(result.of, actor)) read_pose(entry, result);
        if (is(result.of, prop)) {
            if (const auto offset = entry.find("offset")) result.offset = offset->point();
            if (const auto turn = entry.find("turn")) result.turn = Vec3(0, turn->number(-36'000, 36'000), 0);
            if (const auto scale = entry.find("scale")) result.scale = scale->number(0.001, 1000);
            if (const auto visible = entry.find("visible")) result.visible = visible->boolean();
        }
        if (const auto blend = entry.find("blend")) result.blend = blend->number(0, limits::seconds);
        if (const auto hold = entry.find("hold")) result.hold = hold->number(0, limits::seconds);
        result.foreign = entry.unknown_members();
        return result;
    }

    static void read_pose(JsonValue& entry, Key& result) {
        const auto within = [](const JsonValue& triple, double most) {
            for (const JsonValue& each : triple.items()) each.number(-most, most);
            return triple.point();
        };
        if (const auto joint = entry.find("joint")) {
            result.joint = joint->text();
            if (std::ranges::count(keyed_joints, *result.joint) == 0) {
                joint->fail(
                    fmt::format("there is no joint \"{}\"{}", *result.joint,
                                suggestion(*result.joint, {keyed_joints.begin(), keyed_joints.end()})));
            }
            result.turn = within(entry.at("turn"), 360);
            return;
        }
        result.part = entry.at("part").choice<Part>();
        if (std::ranges::count(keyed_parts, result.part) == 0)
            entry.at("part").fail(
                "a key moves a hand, a foot, the head or the hips; anything else is turned by its \"joint\"");
        result.offset = within(entry.at("offset"), limits::greatest_height);
    }

    Direction read_direction(JsonValue& entry) {
        Direction result{.id = declare(entry.at("id"), direction), .text = entry.at("text").text()};
        if (result.text.size() > limits::letters_in_a_direction)
            entry.at("text").fail(fmt::format("is longer than {} letters", limits::letters_in_a_direction));
        if (const auto who = entry.find("actor")) result.actor = refer(*who, actor, "an actor");
        result.at = read_moment(entry, "at");
        if (const auto duration = entry.find("duration"))
            result.duration = duration->number(0.05, limits::seconds);
        if (const auto sound = entry.find("sound")) result.sound = sound->text();
        result.delay = read_delay(entry, 0);
        result.forbid = read_vetoes(entry);
        result.foreign = entry.unknown_members();
        return result;
    }

    Room read_room(JsonValue& entry) {
        Room result{.id = declare(entry.at("id"), room)};
        if (const auto name = entry.find("name")) result.name = name->text();
        const JsonValue outline = entry.at("outline");
        for (const JsonValue& corner : at_most(limits::corners_of_a_room, outline)) {
            const std::vector<JsonValue> pair = corner.items();
            if (pair.size() != 2) corner.fail("expected a corner, [x, z]");
            result.outline.emplace_back(pair[0].number(-limits::distance, limits::distance),
                                        pair[1].number(-limits::distance, limits::distance));
        }
        if (triangles_of(result.outline).empty())
            outline.fail("an outline needs three corners that enclose some floor, and must not cross itself");
        if (const auto elevation = entry.find("elevation"))
            result.elevation = elevation->number(0, limits::prop_size);
        if (const auto walls = entry.find("walls")) result.walls = walls->boolean();
        result.foreign = entry.unknown_members();
        return result;
    }

    Prop read_prop(JsonValue& entry) {
        Prop result{.id = declare(entry.at("id"), prop),
                    .kind = entry.at("kind").text(),
                    .at = entry.at("at").point()};
        if (const auto name = entry.find("name")) result.name = name->text();
        if (const auto facing = entry.find("facing")) result.facing = facing->number(-36'000, 36'000);
        if (const auto size = entry.find("size")) {
            for (const JsonValue& side : size->items()) side.number(0.005, limits::prop_size);
            result.size = size->point();
        }
        if (const auto color = entry.find("color")) result.color = color->color();
        if (const auto model = entry.find("model")) result.model = model->text();
        if (const auto state = entry.find("state")) {
            for (const auto& [name, value] : state->members()) {
                result.state[name] =
                    value.is_text() ? StateValue(refer(value, prop, "a prop")) : StateValue(value.boolean());
            }
        }
        for (const JsonValue& name : at_most(limits::keys_in_an_object, entry.find("hidden")))
            result.hidden.push_back(name.text());
        result.foreign = entry.unknown_members();
        return result;
    }

    Anchor read_anchor(JsonValue& value, int kinds, std::string_view wanted) {
        Anchor anchor{.of = refer(value.at("of"), kinds, wanted)};
        if (const auto at = value.find("at")) anchor.at = at->number(0, 1);
        anchor.foreign = value.unknown_members();
        return anchor;
    }

    Stroke read_stroke(JsonValue& entry) {
        Stroke stroke;
        if (const auto pen = entry.find("pen")) stroke.pen = pen->choice<Pen>();
        stroke.id = declare(entry.at("id"), stroke.pen == Pen::cue ? cue : motion_stroke);
        if (stroke.pen == Pen::cue) {
            read_cue(entry, stroke);
        } else {
            read_pins(entry, stroke);
        }
        read_ink(entry, stroke);
        stroke.foreign = entry.unknown_members();
        return stroke;
    }

    void read_ink(JsonValue& entry, Stroke& stroke) {
        const std::optional<JsonValue> points = stroke.joins ? entry.find("points") : entry.at("points");
        for (const JsonValue& point : at_most(limits::points_in_a_stroke, points)) {
            stroke.points.push_back(point.point());
        }
        if (stroke.points.empty() && !stroke.joins) points->fail("a stroke needs at least one point");
        const double length = Curve(stroke.points).length();
        if (length > limits::stroke_length) {
            points->fail(
                fmt::format("the stroke is {:.0f} m long; the limit is {} m", length, limits::stroke_length));
        }
        if ((ink_ += length) > limits::length_of_all_strokes)
            points->fail(fmt::format("with this, the strokes are longer than {} km in all",
                                     limits::length_of_all_strokes / 1000));
        if (const auto times = entry.find("times")) {
            for (const JsonValue& time : times->items()) stroke.times.push_back(time.number(-1e15, 1e15));
            if (!stroke.times.empty() && stroke.times.size() != stroke.points.size()) {
                times->fail(
                    fmt::format("has {} times for {} points", stroke.times.size(), stroke.points.size()));
            }
        }
    }

    void read_pins(JsonValue& entry, Stroke& stroke) {
        if (const auto as = entry.find("as")) stroke.as = as->text();
        if (const auto who = entry.find("actor")) stroke.actor = refer(*who, actor, "an actor");
        if (const auto target = entry.find("target"))
            stroke.target = refer(*target, actor | prop, "an actor or a prop");
        if (auto on = entry.find("on")) {
            Attachment& attachment = stroke.on.emplace();
            if (const auto part = on->find("part")) attachment.part = part->choice<Part>();
            attachment.anchor = read_anchor(*on, actor | prop | camera | motion_stroke,
                                            "an actor, a prop, a camera or a motion stroke");
        }
        if (auto when = entry.find("when")) {
            stroke.when = {when->at("time").number(0, limits::seconds), when->at("at").point(),
                           when->at("facing").number(-36'000, 36'000)};
        }
        if (const auto speed = entry.find("speed")) {
            stroke.speed = speed->number(limits::least_speed, limits::greatest_speed);
        }
        if (const auto energy = entry.find("energy")) stroke.energy = energy->number(0, 1);
        if (const auto duration = entry.find("duration"))
            stroke.duration = duration->number(0.01, limits::seconds);
        stroke.delay = read_delay(entry, 0);
        stroke.forbid = read_vetoes(entry);
    }

    void read_cue(JsonValue& entry, Stroke& stroke) {
        if (const auto mode = entry.find("mode")) stroke.mode = mode->choice<CueMode>();
        stroke.delay = read_delay(entry, -limits::seconds);
        if (const auto joins = entry.find("joins")) {
            std::vector<JsonValue> ends = joins->items();
            if (ends.size() != 2) joins->fail("a cue joins exactly two anchors");
            stroke.joins = {read_timed_anchor(ends[0]), read_timed_anchor(ends[1])};
        }
    }

    std::unordered_map<std::string, Kind> kinds_;
    std::vector<Reference> references_;
    double ink_ = 0;  ///< metres so far
};

}  // namespace

LoadedScene read_scene(std::string_view text, const std::string& file_name) {
    JsonDocument document(text, file_name);
    Scene scene = SceneReader().read(document.root());
    return {std::move(scene), document.warnings()};
}

LoadedScene load_scene(const std::filesystem::path& file) {
    LoadedScene loaded = read_scene(read_text(file), file.string());
    loaded.scene.folder = file.parent_path();
    return loaded;
}

}  // namespace cueline::scene
