#include <unordered_map>

#include <fmt/format.h>

#include "scene/comments.h"
#include "scene/curve.h"
#include "scene/doodles.h"
#include "scene/file_keys.h"
#include "scene/files.h"
#include "scene/json_document.h"
#include "scene/limits.h"
#include "scene/polygon.h"
#include "scene/scene_file.h"

namespace cueline::scene {
namespace {

/// Whether it is the sort of JSON that such a member is read from, whatever its value.
template <class Value>
bool suits(const JsonValue& json, const Value&) {
    if (std::is_same_v<Value, bool>) return json.is_boolean();
    if (std::is_arithmetic_v<Value>) return json.is_number();
    if constexpr (std::is_enum_v<Value>) return json.is_text() && named<Value>(json.text());
    if (std::is_same_v<Value, std::string>) return json.is_text();
    if (std::is_same_v<Value, Color>) return json.is_text() || json.is_list();
    return std::is_same_v<Value, Vec2> || std::is_same_v<Value, Vec3> ? json.is_list() : json.is_object();
}

/// An older scene may list notes of its own as "takes", but none of them holds a scene.
bool suits(const JsonValue& json, const KeptScene&) {
    const std::optional<JsonValue> scene = json.is_object() ? json.peek("scene") : std::nullopt;
    return scene && scene->is_object() && scene->peek("cueline");
}

/// An older scene may have had a list of other things called "signs", such as those along a street.
bool suits(const JsonValue& json, const Sign&) {
    return json.is_object() && (json.peek("as") || json.peek("examples"));
}

/// Or of other things called "panels", such as those of a wall. Those are at places, and not at moments.
bool suits(const JsonValue& json, const Panel&) {
    const std::optional<JsonValue> at = json.is_object() ? json.peek("at") : std::nullopt;
    return at && json.peek("id") && (at->is_number() || (at->is_object() && at->peek("of")));
}

/// Or notes of its own as a "script".
bool suits(const JsonValue& json, const ScriptPassage&) {
    const std::optional<JsonValue> kind = json.is_object() ? json.peek("kind") : std::nullopt;
    return kind && kind->is_text() && named<PassageKind>(kind->text()) && json.peek("line") &&
           json.peek("text");
}

/// An older scene may have given a camera "keys" of its own.
bool suits(const JsonValue& json, const CameraKey&) {
    const std::optional<JsonValue> time = json.is_object() ? json.peek("time") : std::nullopt;
    return time && time->is_number();
}

template <class... Values>
bool suits(const JsonValue& json, const std::variant<Values...>&) {
    return (suits(json, Values()) || ...);
}

template <class Value>
bool suits(const JsonValue& json, const std::optional<Value>&) {
    return suits(json, Value());
}

template <class Item>
bool suits(const JsonValue& json, const std::vector<Item>&) {
    if (!json.is_list()) return false;
    for (const JsonValue& item : json.items()) {
        if (!suits(item, Item())) return false;
    }
    return true;
}

/// The value that the object gives that key of the entry, if any.
std::optional<JsonValue> given(JsonValue& object, const FileKey& key, void* entry) {
    if (const auto value = key.is_late ? object.peek(key.name) : std::nullopt;
        value && !(key.may_be_single && value->is_text()) &&
        !std::visit([&](const auto* member) { return suits(*value, *member); }, key.slot(entry)))
        return std::nullopt;
    return object.find(key.name);
}

std::string sort_wanted(const FileKey& key, void* entry) {
    if (!key.among.words.empty()) return listed({key.among.words.begin(), key.among.words.end()}, "or");
    const auto slot = key.slot(entry);
    if (std::holds_alternative<bool*>(slot) || std::holds_alternative<std::optional<bool>*>(slot))
        return "true or false, without quotes";
    return "the sort of value that docs/scene-format.md gives";
}

class SceneReader {
public:
    Scene read(JsonValue root) {
        Scene scene;
        read_object(root, scene);
        for (const Reference& reference : references_) check(reference);
        return scene;
    }

private:
    /// An id that may be declared further down the file.
    struct Reference {
        JsonValue value;
        Referent wanted;
        std::string id;
    };

    bool is(const std::string& id, IdKinds kinds) const {
        const auto found = kinds_.find(id);
        return found != kinds_.end() && (found->second & kinds) != 0;
    }

    void check(const Reference& reference) const {
        const std::string& id = reference.id;
        if (is(id, reference.wanted.kinds)) return;
        std::vector<std::string_view> known;
        for (const auto& [each, kind] : kinds_) {
            if (kind & reference.wanted.kinds) known.push_back(each);
        }
        std::ranges::sort(known);
        reference.value.fail(
            fmt::format("\"{}\" is not the id of {}{}", id, reference.wanted.wording, suggestion(id, known)));
    }

    template <Keyed Entry>
    void read_object(JsonValue& object, Entry& entry) {
        read_keys(object, table_for(object, entry), &entry);
        check_whole(object, entry);
        if (ForeignKeys* foreign = foreign_keys_of(entry)) *foreign = object.unknown_members();
    }

    void read_keys(JsonValue& object, const KeyTable& table, void* entry) {
        const auto has = [&](std::string_view name) {
            return !name.empty() && given(object, table.key_called(name), entry).has_value();
        };
        for (const FileKey& key : table.keys) {
            const bool is_replaced = has(key.replaced_by);
            const bool is_needed =
                key.presence == Presence::required && !is_replaced && !has(key.optional_with);
            std::optional<JsonValue> value = is_needed ? object.at(key.name) : given(object, key, entry);
            if (value && is_replaced)
                value->fail(fmt::format("give either \"{}\" or \"{}\", not both", key.name, key.replaced_by));
            if (value) read_key(*value, key, entry);
            if (!value && key.is_late && object.peek(key.name))
                object.note_misfit(key.name, sort_wanted(key, entry));
        }
    }

    void read_key(JsonValue& value, const FileKey& key, void* entry) {
        std::visit([&](auto* member) { read(value, key, *member); }, key.slot(entry));
        const std::vector<std::string_view>& words = key.among.words;
        if (words.empty() || std::ranges::count(words, value.text()) > 0) return;
        if (key.is_late) {
            return value.warn(fmt::format("\"{}\" is left out, as it is not {}", value.text(),
                                          listed({words.begin(), words.end()}, "or")));
        }
        if (key.among.refusal != nullptr) value.fail(key.among.refusal(value.text()));
        value.position_among(words);
    }

    // Which keys an entry has. For a stroke or a key, that depends on what the object says.

    template <Keyed Entry>
    static const KeyTable& table_for(JsonValue&, const Entry& entry) {
        return keys_of(entry);
    }

    static const KeyTable& table_for(JsonValue& object, const Stroke&) {
        const std::optional<JsonValue> pen = object.find("pen");
        return keys_of(Stroke{.pen = pen ? pen->choice<Pen>() : Pen::motion});
    }

    /// An older scene may have given a "frame" of its own to a shot, which then has a camera too.
    static const KeyTable& table_for(JsonValue& object, const Shot&) {
        const std::optional<JsonValue> frame = object.peek("frame");
        if (frame && !object.peek("camera")) return keys_of(Shot{.frame = ShotFrame()});
        if (frame && frame->is_object())
            object.note_misfit("frame", "given in place of \"camera\", and not beside it");
        return keys_of(Shot());
    }

    const KeyTable& table_for(JsonValue& object, const Key&) const {
        const std::optional<JsonValue> of = object.peek("of");
        const std::string id = of && of->is_text() ? of->text() : "";
        // If it names neither, that is the fault to tell of, so the rest is read as what it seems to be.
        const bool seems_a_pose =
            !is(id, id_of::prop) && (object.peek("joint") || object.peek("part") || object.peek("pose"));
        if (!is(id, id_of::actor) && !seems_a_pose) return keys_of(Key());
        if (object.peek("pose") && !object.peek("joint") && !object.peek("part"))
            return keys_of(Key{.pose = {{"Head", Vec3::Zero()}}});
        return keys_of(object.find("joint") ? Key{.joint = "Head"} : Key{.part = Part::head});
    }

    // A value of each type.

    static void read(JsonValue& value, const FileKey&, FormatVersion&) {
        if (value.whole_number() > format_version) {
            value.fail(
                fmt::format("this scene is in format {}, from a newer Cueline; this one reads up to {}",
                            value.whole_number(), format_version));
        }
        if (value.whole_number() == 0) value.fail("there is no format 0; the first is 1");
    }

    static void read(JsonValue& value, const FileKey&, std::shared_ptr<const Scene>& kept) {
        kept = std::make_shared<const Scene>(SceneReader().read(value));
        if (kept->take) value.at("take").fail("a kept take has its \"name\" beside its \"scene\" instead");
        if (!kept->takes.empty()) value.at("takes").fail("a kept take cannot keep takes of its own");
    }

    static void read(JsonValue& value, const FileKey&, bool& truth) { truth = value.boolean(); }
    static void read(JsonValue& value, const FileKey& key, std::uint64_t& number) {
        if (key.range) value.number(key.range->least, key.range->greatest);
        number = value.whole_number();
    }
    static void read(JsonValue& value, const FileKey&, Color& color) { color = value.color(); }

    static void read(JsonValue& value, const FileKey& key, double& number) {
        number = value.number(key.range.value().least, key.range->greatest);
    }

    template <class Enum>
        requires std::is_enum_v<Enum>
    static void read(JsonValue& value, const FileKey&, Enum& choice) {
        choice = value.choice<Enum>();
    }

    void read(JsonValue& value, const FileKey& key, std::string& text) {
        text = value.text();
        if (text.size() > key.longest) value.fail(fmt::format("is longer than {} letters", key.longest));
        if (key.refers_to.kinds != 0) references_.push_back({value, key.refers_to, text});
        if (key.declares == 0) return;
        if (text.empty()) value.fail("an id cannot be empty");
        if (!kinds_.emplace(text, key.declares).second) value.fail(fmt::format("\"{}\" is used twice", text));
    }

    static void read(JsonValue& value, const FileKey&, Vec2& corner) {
        const std::vector<JsonValue> pair = value.items();
        if (pair.size() != 2) value.fail("expected a corner, [x, z]");
        for (int i = 0; i < 2; ++i) corner[i] = pair[i].number(-limits::distance, limits::distance);
    }

    static void read(JsonValue& value, const FileKey&, std::vector<Doodle>& doodles) {
        doodles = read_doodles(value);
    }

    static void read(JsonValue& value, const FileKey& key, Vec3& vector) {
        if (key.is_yaw) return read(value, key, (vector = Vec3::Zero()).y());
        if (key.range) {
            for (const JsonValue& each : value.items()) each.number(key.range->least, key.range->greatest);
        }
        vector = value.point();
    }

    void read(JsonValue& value, const FileKey&, Moment& moment) {
        if (value.is_object()) return read_object(value, moment.emplace<Anchor>());
        moment = value.number(0, limits::seconds);
    }

    /// An id, or else a plain value.
    template <class Plain>
    void read(JsonValue& value, const FileKey& key, std::variant<Plain, std::string>& either) {
        value.is_text() ? read(value, key, either.template emplace<std::string>())
                        : read(value, key, either.template emplace<Plain>());
    }

    void read(JsonValue& value, const FileKey&, std::array<Anchor, 2>& anchors) {
        std::vector<JsonValue> ends = value.items();
        if (ends.size() != 2) value.fail("a cue joins exactly two anchors");
        for (int i = 0; i < 2; ++i) read_object(ends[i], anchors[i]);
    }

    /// An object, or text: an action, an id, or an action and then an id.
    void read(JsonValue& value, const FileKey&, Veto& veto) {
        constexpr Referent target{id_of::prop | id_of::actor, "a prop or an actor"};
        if (value.is_object()) {
            read_object(value, veto);
            if (!value.unknown_members().empty())
                value.fail("a step is told by its \"action\" and its \"target\"");
        } else if (const std::string text = value.text(); is(text, target.kinds)) {
            veto.target = text;
        } else {
            const std::size_t gap = std::min(text.find_first_of(" :"), text.size());
            veto = {text.substr(0, gap), std::string(trimmed(text.substr(std::min(gap + 1, text.size()))))};
        }
        if (veto == Veto()) value.fail("expected an action, an id, or both");
        if (!veto.target.empty()) references_.push_back({value, target, veto.target});
    }

    template <Keyed Entry>
    void read(JsonValue& value, const FileKey& key, Entry& entry) {
        key.may_be_single&& value.is_text() ? read_key(value, keys_of(entry).keys.front(), &entry)
                                            : read_object(value, entry);
    }

    template <class Value>
    void read(JsonValue& value, const FileKey& key, std::optional<Value>& member) {
        read(value, key, member.emplace());
    }

    template <class Item>
    void read(JsonValue& value, const FileKey& key, std::vector<Item>& list) {
        std::vector<JsonValue> items =
            key.may_be_single && value.is_text() ? std::vector{value} : value.items();
        if (items.size() > key.most)
            value.fail(fmt::format("has {} entries; the limit is {}", items.size(), key.most));
        list.resize(items.size());
        for (std::size_t i = 0; i < items.size(); ++i) read(items[i], key, list[i]);
    }

    template <class Value, class Order>
    void read(JsonValue& value, const FileKey& key, std::map<std::string, Value, Order>& map) {
        for (auto& [name, each] : value.members()) read(each, key, map[name]);
    }

    static void read(JsonValue& value, const FileKey& key, JointTurns& turns) {
        const Choices& joints = keys_of(Key{.joint = "Head"}).key_called("joint").among;
        for (auto& [name, turn] : value.members()) {
            if (std::ranges::count(joints.words, name) == 0) turn.fail(joints.refusal(name));
            read(turn, key, turns[name]);
        }
        if (turns.empty()) value.fail("a pose needs at least one joint");
    }

    // What the keys of an entry must satisfy together.

    template <Keyed Entry>
    static void check_whole(JsonValue&, const Entry&) {}

    static void check_whole(JsonValue& object, const Scene& scene) {
        for (auto take = scene.takes.begin(); take != scene.takes.end(); ++take) {
            const auto refuse = [&](const std::string& cause) {
                object.at("takes").items()[std::size_t(take - scene.takes.begin())].at("name").fail(cause);
            };
            if (take->name.empty()) refuse("a take needs a name");
            if (take->name == scene.take ||
                std::ranges::count(scene.takes.begin(), take, take->name, &KeptScene::name) > 0)
                refuse(fmt::format("two takes are called \"{}\"", take->name));
        }
    }

    static void check_outline(JsonValue& object, std::span<const Vec2> outline) {
        if (triangles_of(outline).empty())
            object.at("outline").fail(
                "an outline needs three corners that enclose some floor, and must not cross itself");
    }

    static void check_whole(JsonValue& object, const Room& room) { check_outline(object, room.outline); }

    void check_whole(JsonValue& object, const Crowd& crowd) {
        check_outline(object, crowd.outline);
        if (const double width = bounds_of(crowd.outline).sizes().maxCoeff(); width > limits::crowd_width)
            object.at("outline").fail(
                fmt::format("the crowd is {:.0f} m across; the limit is {} m", width, limits::crowd_width));
        if ((extras_ += crowd.count) > limits::extras)
            object.at("count").fail(fmt::format(
                "with this, the crowds have {} extras in all; the limit is {}", extras_, limits::extras));
    }

    static void check_whole(JsonValue& object, const ShotFrame& frame) {
        if (frame.over && !frame.of.empty() && frame.of.front() == *frame.over)
            object.at("over").fail("a shot cannot look over the shoulder of its own subject");
    }

    static void check_whole(JsonValue& object, const Camera& camera) {
        const auto late = std::ranges::adjacent_find(camera.keys, std::greater_equal(), &CameraKey::time);
        if (late != camera.keys.end())
            object.at("keys").items()[std::size_t(late - camera.keys.begin()) + 1].at("time").fail(
                "each key has to be later than the one before it");
    }

    void check_whole(JsonValue& object, const Anchor& anchor) {
        constexpr Referent acted{id_of::motion | id_of::direction,
                                 "a motion stroke or a direction, as \"moment\" needs"};
        if (anchor.moment) references_.push_back({object.at("of"), acted, anchor.of});
    }

    void check_whole(JsonValue& object, const Stroke& stroke) {
        const auto refuse = [&](const std::string& cause) { object.at("points").fail(cause); };
        if (stroke.points.empty() && !stroke.joins) refuse("a stroke needs at least one point");
        const double length = Curve(stroke.points).length();
        if (length > limits::stroke_length)
            refuse(
                fmt::format("the stroke is {:.0f} m long; the limit is {} m", length, limits::stroke_length));
        if ((ink_ += length) > limits::length_of_all_strokes)
            refuse(fmt::format("with this, the strokes are longer than {} km in all",
                               limits::length_of_all_strokes / 1000));
        if (!stroke.times.empty() && stroke.times.size() != stroke.points.size())
            object.at("times").fail(
                fmt::format("has {} times for {} points", stroke.times.size(), stroke.points.size()));
    }

    std::unordered_map<std::string, IdKinds> kinds_;
    std::vector<Reference> references_;
    double ink_ = 0;  ///< metres so far
    std::uint64_t extras_ = 0;
};

}  // namespace

LoadedScene read_scene(std::string_view text, const std::string& file_name) {
    JsonDocument document(text, file_name);
    Scene scene = SceneReader().read(document.root());
    read_comments(text, file_name, scene);
    return {std::move(scene), document.warnings()};
}

LoadedScene load_scene(const std::filesystem::path& file) {
    LoadedScene loaded = read_scene(read_text(file), file.string());
    loaded.scene.folder = file.parent_path();
    return loaded;
}

}  // namespace cueline::scene
