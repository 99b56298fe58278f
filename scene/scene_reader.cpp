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
        if (const auto duration = root.find("duration"))
            scene.duration = duration->number(0, limits::seconds);
        scene.foreign = root.unknown_members();
        for (const Reference& reference : references_) check(reference);
        return scene;
    }

private:
    enum Kind : std::uint8_t { actor = 1, motion_stroke = 2, cue = 4, room = 8, prop = 16, direction = 32 };

    /// An id that may be declared further down the file.
    struct Reference {
        JsonValue value;
        int kinds = 0;
        std::string_view wanted;
    };

    std::string declare(const JsonValue& id, Kind kind) {
        if (id.text().empty()) id.fail("an id cannot be empty");
        if (!kinds_.emplace(id.text(), kind).second) id.fail(fmt::format("\"{}\" is used twice", id.text()));
        return id.text();
    }

    std::string refer(const JsonValue& id, int kinds, std::string_view wanted) {
        references_.push_back({id, kinds, wanted});
        return id.text();
    }

    void check(const Reference& reference) const {
        const std::string id = reference.value.text();
        if (const auto found = kinds_.find(id); found != kinds_.end() && (found->second & reference.kinds))
            return;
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

    std::optional<Moment> read_moment(JsonValue& entry, std::string_view key) {
        std::optional<JsonValue> value = entry.find(key);
        if (!value) return std::nullopt;
        if (!value->is_object()) return value->number(0, limits::seconds);
        return read_anchor(*value, motion_stroke | direction, "a motion stroke or a direction");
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
            for (const auto& [key, value] : state->members()) {
                result.state[key] =
                    value.is_text() ? StateValue(refer(value, prop, "a prop")) : StateValue(value.boolean());
            }
        }
        for (const JsonValue& key : at_most(limits::keys_in_an_object, entry.find("hidden")))
            result.hidden.push_back(key.text());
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

    static void read_ink(JsonValue& entry, Stroke& stroke) {
        const std::optional<JsonValue> points = stroke.joins ? entry.find("points") : entry.at("points");
        for (const JsonValue& point : at_most(limits::points_in_a_stroke, points)) {
            stroke.points.push_back(point.point());
        }
        if (stroke.points.empty() && !stroke.joins) points->fail("a stroke needs at least one point");
        if (const double length = Curve(stroke.points).length(); length > limits::stroke_length) {
            points->fail(
                fmt::format("the stroke is {:.0f} m long; the limit is {} m", length, limits::stroke_length));
        }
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
            attachment.anchor =
                read_anchor(*on, actor | prop | motion_stroke, "an actor, a prop or a motion stroke");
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
    }

    void read_cue(JsonValue& entry, Stroke& stroke) {
        if (const auto mode = entry.find("mode")) stroke.mode = mode->choice<CueMode>();
        if (const auto delay = entry.find("delay"))
            stroke.delay = delay->number(-limits::seconds, limits::seconds);
        if (const auto joins = entry.find("joins")) {
            std::vector<JsonValue> ends = joins->items();
            if (ends.size() != 2) joins->fail("a cue joins exactly two anchors");
            stroke.joins = {
                read_anchor(ends[0], motion_stroke | direction, "a motion stroke or a direction"),
                read_anchor(ends[1], motion_stroke | direction, "a motion stroke or a direction")};
        }
    }

    std::unordered_map<std::string, Kind> kinds_;
    std::vector<Reference> references_;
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
