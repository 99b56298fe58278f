#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "scene/files.h"
#include "scene/scene_file.h"

namespace cueline::scene {
namespace {

std::string json(double number) {
    return fmt::format("{}", number + 0.0);  // the shortest digits that read back the same; never "-0"
}

std::string json(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json(const Vec3& point) {
    return fmt::format("[{}, {}, {}]", json(point.x()), json(point.y()), json(point.z()));
}

std::string json(const Vec2& corner) {
    return fmt::format("[{}, {}]", json(corner.x()), json(corner.y()));
}

std::string json(const std::string& text) {
    return json(std::string_view(text));
}

std::string json(const Color& color) {
    return fmt::format("\"#{:02x}{:02x}{:02x}\"", color.red, color.green, color.blue);
}

template <class Enum>
    requires std::is_enum_v<Enum>
std::string json(Enum value) {
    return json(name_of(value));
}

std::string json(const Anchor& anchor);
std::string json(const Attachment& attachment);
std::string json(const Moment& moment);
std::string json(const Voice& voice);
std::string json(const Takeover& when);
std::string json(const Direction& direction);
std::string json(const Actor& actor);
std::string json(const Room& room);
std::string json(const Prop& prop);
std::string json(const Stroke& stroke);
std::string json(const Veto& veto);
std::string json(const Camera& camera);
std::string json(const Shot& shot);
std::string json(const Key& key);

template <class Items>
std::string joined(const Items& items, std::string_view separator) {
    std::string text;
    for (const auto& item : items) text.append(text.empty() ? "" : separator).append(json(item));
    return text;
}

template <class Item>
std::string json(const std::vector<Item>& items) {
    return "[" + joined(items, ", ") + "]";
}

/// The members of an object, in the order given. What is at its default is left out.
class Members {
public:
    explicit Members(std::string_view separator = ", ") : separator_(separator) {}

    Members& raw(std::string_view key, std::string_view value) {
        text_ += fmt::format("{}{}: {}", text_.empty() ? "" : separator_, json(key), value);
        return *this;
    }

    template <class Value>
    Members& add(std::string_view key, const Value& value) {
        return raw(key, json(value));
    }

    template <class Value>
    Members& add(std::string_view key, const std::optional<Value>& value) {
        return value ? add(key, *value) : *this;
    }

    template <class Value>
    Members& add(std::string_view key, const Value& value, const Value& usual) {
        return value == usual ? *this : add(key, value);
    }

    template <class Entry>
    Members& lines(std::string_view key, const std::vector<Entry>& entries) {
        return entries.empty() ? *this : raw(key, "[\n    " + joined(entries, ",\n    ") + "\n  ]");
    }

    std::string then(const ForeignKeys& foreign) {
        for (const auto& [key, value] : foreign) raw(key, value);
        return text_;
    }

    std::string object(const ForeignKeys& foreign) { return "{" + then(foreign) + "}"; }

private:
    std::string_view separator_;
    std::string text_;
};

std::string json(const Anchor& anchor) {
    return json(Attachment{anchor});
}

std::string json(const Attachment& attachment) {
    const Anchor& anchor = attachment.anchor;
    return Members()
        .add("of", anchor.of)
        .add("at", anchor.at)
        .add("part", attachment.part)
        .object(anchor.foreign);
}

std::string json(const Moment& moment) {
    return std::visit([](const auto& each) { return json(each); }, moment);
}

std::string json(const Voice& voice) {
    return Members()
        .add("name", voice.name)
        .add("rate", voice.rate, 1.0)
        .add("pitch", voice.pitch, 1.0)
        .add("volume", voice.volume, 1.0)
        .object(voice.foreign);
}

std::string json(const Takeover& when) {
    return Members().add("time", when.time).add("at", when.at).add("facing", when.facing).object({});
}

std::string json(const Direction& direction) {
    Members members;
    members.add("id", direction.id)
        .add("actor", direction.actor)
        .add("at", direction.at)
        .add("text", direction.text);
    return members.add("duration", direction.duration)
        .add("sound", direction.sound)
        .add("delay", direction.delay, 0.0)
        .add("forbid", direction.forbid, {})
        .object(direction.foreign);
}

std::string json(const Actor& actor) {
    Members members;
    members.add("id", actor.id).add("name", actor.name).add("at", actor.at).add("facing", actor.facing);
    members.add("height", actor.height, standard_height).add("color", actor.color).add("model", actor.model);
    Members joints;
    for (const auto& [role, name] : actor.joints) joints.add(role, name);
    if (!actor.joints.empty()) members.raw("joints", joints.object({}));
    members.add("clips", actor.clips, {})
        .add("role", actor.role)
        .add("traits", actor.traits, {})
        .add("voice", actor.voice, {});
    return members.add("enters", actor.enters).add("leaves", actor.leaves).object(actor.foreign);
}

std::string json(const Room& room) {
    Members members;
    members.add("id", room.id)
        .add("name", room.name)
        .add("outline", room.outline)
        .add("elevation", room.elevation, 0.0);
    if (!room.walls) members.raw("walls", "false");
    return members.object(room.foreign);
}

std::string json(const Prop& prop) {
    Members members;
    members.add("id", prop.id)
        .add("kind", prop.kind)
        .add("name", prop.name)
        .add("at", prop.at)
        .add("facing", prop.facing);
    members.add("size", prop.size).add("color", prop.color).add("model", prop.model);
    Members state;
    for (const auto& [key, value] : prop.state) {
        const bool* truth = std::get_if<bool>(&value);
        state.raw(key, truth != nullptr ? fmt::format("{}", *truth) : json(std::get<std::string>(value)));
    }
    if (!prop.state.empty()) members.raw("state", state.object({}));
    return members.add("hidden", prop.hidden, {}).object(prop.foreign);
}

std::string json(const Stroke& stroke) {
    Members members;
    members.add("id", stroke.id).add("pen", stroke.pen, Pen::motion);
    members.add("as", stroke.as)
        .add("actor", stroke.actor)
        .add("target", stroke.target)
        .add("on", stroke.on)
        .add("when", stroke.when);
    members.add("speed", stroke.speed).add("energy", stroke.energy).add("duration", stroke.duration);
    members.add("mode", stroke.mode, CueMode::together)
        .add("delay", stroke.delay, 0.0)
        .add("forbid", stroke.forbid, {});
    if (stroke.joins) members.raw("joins", "[" + joined(*stroke.joins, ", ") + "]");
    return members.add("points", stroke.points, {}).add("times", stroke.times, {}).object(stroke.foreign);
}

std::string json(const Veto& veto) {
    return Members().add("action", veto.action, {}).add("target", veto.target, {}).object({});
}

std::string json(const Camera& camera) {
    Members members;
    members.add("id", camera.id).add("name", camera.name).add("at", camera.at);
    if (camera.look_at) std::visit([&](const auto& each) { members.add("look_at", each); }, *camera.look_at);
    members.add("lens", camera.lens)
        .add("sensor", camera.sensor, Camera().sensor)
        .add("aspect", camera.aspect);
    return members.object(camera.foreign);
}

std::string json(const Shot& shot) {
    Members members;
    members.add("id", shot.id)
        .add("camera", shot.camera)
        .add("start", shot.start)
        .add("delay", shot.delay, 0.0);
    return members.add("note", shot.note).object(shot.foreign);
}

std::string json(const Key& key) {
    Members members;
    members.add("id", key.id).add("of", key.of).add("at", key.at).add("delay", key.delay, 0.0);
    members.add("part", key.part).add("joint", key.joint).add("offset", key.offset);
    if (key.turn) key.joint ? members.add("turn", *key.turn) : members.add("turn", key.turn->y());
    members.add("scale", key.scale);
    if (key.visible) members.raw("visible", *key.visible ? "true" : "false");
    return members.add("blend", key.blend).add("hold", key.hold, 0.0).object(key.foreign);
}

/// A list that this version does not know still gets a line for each entry.
ForeignKeys spread(ForeignKeys foreign) {
    for (ForeignKey& member : foreign) {
        if (!member.json.starts_with("[{")) continue;
        std::string lines;
        for (const auto& entry : nlohmann::ordered_json::parse(member.json)) {
            lines += (lines.empty() ? "[\n    " : ",\n    ") + entry.dump();
        }
        member.json = lines + "\n  ]";
    }
    return foreign;
}

}  // namespace

std::string write_scene(const Scene& scene) {
    Members members(",\n  ");
    members.raw("cueline", std::to_string(format_version));
    if (scene.seed != 0) members.raw("seed", std::to_string(scene.seed));
    members.add("duration", scene.duration)
        .add("rules", scene.rules)
        .lines("actors", scene.actors)
        .lines("rooms", scene.rooms)
        .lines("props", scene.props)
        .lines("strokes", scene.strokes)
        .lines("directions", scene.directions)
        .lines("cameras", scene.cameras)
        .lines("shots", scene.shots)
        .lines("keys", scene.keys);
    return "{\n  " + members.then(spread(scene.foreign)) + "\n}\n";
}

void save_scene(const Scene& scene, const std::filesystem::path& file) {
    write_file(file, write_scene(scene));
}

}  // namespace cueline::scene
