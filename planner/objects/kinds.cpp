#include "planner/objects/kinds.h"

#include <charconv>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "scene/files.h"
#include "scene/interiors.h"
#include "scene/json_document.h"
#include "scene/limits.h"

namespace cueline::planner {
namespace {

using scene::JsonValue;
using scene::Kind;

constexpr double far = scene::limits::prop_size;

/// Each coordinate is a share of the size, or that and some metres, as "0.5+0.4m".
scene::Fitting read_fitting(const JsonValue& value) {
    const std::vector<JsonValue> items = value.items();
    if (items.size() != 3) value.fail("expected [x, y, z]");
    scene::Fitting fitting;
    for (int axis = 0; axis < 3; ++axis) {
        if (!items[axis].is_text()) {
            fitting.shares[axis] = items[axis].number(-far, far);
            continue;
        }
        const std::string text = items[axis].text();
        const char* end = text.data() + text.size();
        const char* rest = std::from_chars(text.data(), end, fitting.shares[axis]).ptr;
        rest = std::from_chars(rest + (*rest == '+' ? 1 : 0), end, fitting.metres[axis]).ptr;
        if (std::string_view(rest, end) != "m" ||
            !(std::abs(fitting.shares[axis]) + std::abs(fitting.metres[axis]) < far)) {
            items[axis].fail("expected a share of the size, or that and metres, as \"0.5+0.4m\"");
        }
    }
    return fitting;
}

/// Names become PDDL words.
std::string checked_word(const std::string& word, const JsonValue& at) {
    if (word.empty() || word[0] < 'a' ||
        word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != word.npos) {
        at.fail(fmt::format("\"{}\" has to be one word of small letters, digits, - and _", word));
    }
    return word;
}

template <class Read>
void each_member(JsonValue& object, std::string_view key, Read read) {
    if (const auto found = object.find(key)) {
        for (auto& [name, value] : found->members()) read(checked_word(name, value), value);
    }
}

std::vector<std::string> texts_of(const std::optional<JsonValue>& list) {
    std::vector<std::string> texts;
    for (const JsonValue& item : list ? list->items() : std::vector<JsonValue>())
        texts.push_back(item.text());
    return texts;
}

Kind::MovingPart read_part(const std::string& name, JsonValue& entry) {
    Kind::MovingPart part{.name = name, .meshes = texts_of(entry.find("meshes"))};
    if (const auto state = entry.find("state")) part.state = state->text();
    if (const auto slide = entry.find("slide")) part.slide = read_fitting(*slide);
    if (const auto degrees = entry.find("degrees")) part.angle = scene::radians(degrees->number(-360, 360));
    if (const auto rolls = entry.find("rolls")) part.rolls = rolls->boolean();
    if (const auto steers = entry.find("steers")) part.steers = steers->number(-20, 20);
    if (const auto grip = entry.find("grip")) part.grip = read_fitting(*grip);
    if (const auto axis = entry.find("axis")) {
        if (axis->point().isZero()) axis->fail("an axis needs a direction");
        part.axis = axis->point().normalized();
    }
    const bool turns = entry.find("degrees") || part.rolls || part.steers != 0;
    if (!turns && !entry.find("slide"))
        entry.fail("a part needs \"degrees\", a \"slide\", \"rolls\" or \"steers\"");
    if (turns || entry.find("at")) part.at = read_fitting(entry.at("at"));
    entry.unknown_members();
    return part;
}

scene::MovingId part_named(const JsonValue& value, const Kind& kind) {
    std::vector<std::string_view> known;
    for (const scene::MovingId part : kind.parts.ids()) {
        if (known.emplace_back(kind.parts[part].name) == value.text()) return part;
    }
    value.fail(
        fmt::format("there is no part \"{}\"{}", value.text(), scene::suggestion(value.text(), known)));
}

void read_parts(JsonValue& root, Kind& kind) {
    if (auto hinge = root.find("hinge")) {
        hinge->at("state");
        kind.parts.add(read_part("hinge", *hinge));
    }
    each_member(root, "parts", [&](const std::string& name, JsonValue& entry) {
        if (kind.parts.size() == scene::most_moving_parts)
            entry.fail(fmt::format("a kind can have {} parts, and no more", scene::most_moving_parts));
        kind.parts.add(read_part(name, entry));
    });
    if (const auto inside = root.find("inside")) kind.inside = read_fitting(*inside);
    for (JsonValue& entry : root.find("seats") ? root.at("seats").items() : std::vector<JsonValue>()) {
        kind.seats.push_back({read_fitting(entry.at("at")), part_named(entry.at("door"), kind)});
        entry.unknown_members();
    }
}

/// One number is for both the width and the depth.
scene::Vec2 read_taper(const JsonValue& value) {
    const std::vector<JsonValue> items = value.is_list() ? value.items() : std::vector{value, value};
    if (items.size() != 2) value.fail("expected a number, or [width, depth]");
    constexpr double sharpest = 1e-3;  // a point has no normal
    return scene::Vec2(items[0].number(0, 100), items[1].number(0, 100)).cwiseMax(sharpest);
}

/// A key of the user's own may have had the same name before these were read, so a value of another sort is
/// passed over as an unknown key's is.
std::optional<JsonValue> find_if_it(JsonValue& object, std::string_view key, bool (JsonValue::*is)() const) {
    const std::optional<JsonValue> value = object.peek(key);
    return value && (*value.*is)() ? object.find(key) : std::nullopt;
}

void read_finish(JsonValue& entry, Kind::Piece& piece) {
    if (const auto glows = find_if_it(entry, "glows", &JsonValue::is_boolean)) piece.glows = glows->boolean();
    if (const auto round = find_if_it(entry, "round", &JsonValue::is_number))
        piece.round = round->number(0, far);
    if (const auto shade = find_if_it(entry, "shade", &JsonValue::is_number))
        piece.shade = shade->number(-1, 1);
    if (const auto seen = find_if_it(entry, "seen", &JsonValue::is_boolean)) piece.is_seen = seen->boolean();
    if (const auto turn = find_if_it(entry, "turn", &JsonValue::is_list))
        piece.turn = scene::radians(1) * turn->point();
    for (const auto is : {&JsonValue::is_number, &JsonValue::is_list}) {
        if (const auto taper = find_if_it(entry, "taper", is)) piece.taper = read_taper(*taper);
    }
    if (auto repeat = find_if_it(entry, "repeat", &JsonValue::is_object)) {
        piece.spread = read_fitting(repeat->at("over"));
        piece.spacing = read_fitting(repeat->at("every"));
        repeat->unknown_members();
    }
}

Kind::Piece mirrored(Kind::Piece piece, int axis) {
    for (scene::Fitting* each : {&piece.low, &piece.high, &piece.skew, &piece.spread, &piece.spacing}) {
        each->shares[axis] *= -1;
        each->metres[axis] *= -1;
    }
    piece.turn *= -1;
    piece.turn[axis] *= -1;
    return piece;
}

/// Adds it, and its mirror images.
void read_piece(JsonValue& entry, bool is_solid, Kind& kind) {
    Kind::Piece piece{
        .low = read_fitting(entry.at("from")), .high = read_fitting(entry.at("to")), .solid = is_solid};
    read_finish(entry, piece);
    if (const auto shape = entry.find("shape")) piece.shape = shape->choice<Kind::Shape>();
    if (const auto color = entry.find("color")) piece.color = color->color();
    if (const auto opacity = entry.find("opacity")) piece.opacity = opacity->number(0, 1);
    if (const auto solid = entry.find("solid")) piece.solid = solid->boolean();
    if (const auto skew = entry.find("skew")) piece.skew = read_fitting(*skew);
    if (const auto hinged = entry.find("hinged"); hinged && hinged->boolean()) piece.part = kind.hinge();
    if (const auto part = entry.find("part")) piece.part = part_named(*part, kind);
    const std::size_t first = kind.pieces.size();
    kind.pieces.push_back(piece);
    if (const auto mirror = find_if_it(entry, "mirror", &JsonValue::is_text)) {
        mirror->position_among({"x", "z", "xz"});
        for (const char axis : mirror->text()) {
            for (std::size_t i = first, end = kind.pieces.size(); i < end; ++i)
                kind.pieces.push_back(mirrored(kind.pieces[i], axis - 'x'));
        }
    }
    entry.unknown_members();
}

void read_pieces(JsonValue& root, Kind& kind) {
    const std::optional<JsonValue> list = root.peek("details");
    std::vector<JsonValue> details = list && list->is_list() ? list->items() : std::vector<JsonValue>();
    if (!std::ranges::all_of(details,
                             [](const JsonValue& each) { return each.is_object() && each.peek("from"); }))
        details.clear();
    if (details.empty() || root.find("pieces")) {
        for (JsonValue& entry : root.at("pieces").items()) read_piece(entry, true, kind);
    }
    if (!details.empty()) root.find("details");
    for (JsonValue& entry : details) read_piece(entry, false, kind);
}

void read_places(JsonValue& root, Kind& kind) {
    std::vector<JsonValue> sides;
    each_member(root, "places", [&](const std::string& name, JsonValue& place) {
        kind.places.push_back(
            {name, read_fitting(place.at("at")), scene::radians(place.at("facing").number(-360, 360))});
        if (const auto main = place.find("side_of"))
            kind.places.back().side_of = sides.emplace_back(*main).text();
        if (const auto entry = find_if_it(place, "entry", &JsonValue::is_boolean))
            kind.places.back().is_entry = entry->boolean();
    });
    for (const JsonValue& main : sides) {
        const auto found = std::ranges::find(kind.places, main.text(), &Kind::Place::name);
        if (found == kind.places.end() || found->side_of == found->name)
            main.fail("expected the name of another place");
    }
    if (const auto sitters = find_if_it(root, "sitters", &JsonValue::is_number)) {
        kind.sitters = std::size_t(sitters->number(1, 100));
        if (kind.sitters > std::max<std::size_t>(kind.places.size(), 1))
            sitters->fail("each sitter needs one of the \"places\"");
    }
}

Kind::Light read_light(JsonValue& entry) {
    Kind::Light light{.at = read_fitting(entry.at("at"))};
    if (const auto color = entry.find("color")) light.color = color->color();
    if (const auto reach = entry.find("reach")) light.reach = reach->number(0.1, 100);
    if (const auto brightness = entry.find("brightness")) light.brightness = brightness->number(0, 100);
    if (const auto cone = entry.find("cone")) light.cone = scene::radians(cone->number(1, 180)) / 2;
    if (const auto toward = entry.find("toward")) {
        if (toward->point().isZero()) toward->fail("a light needs a direction");
        if (!light.cone) toward->fail("only a light with a \"cone\" has a direction");
        light.toward = toward->point().normalized();
    }
    entry.unknown_members();
    return light;
}

/// After the state, to which a lamp that can be switched adds the id of its switch.
void read_lights(JsonValue& root, Kind& kind) {
    const std::optional<JsonValue> list = root.peek("lights");
    const auto is_an_object = [](const JsonValue& each) { return each.is_object(); };
    if (!list || !list->is_list() || !std::ranges::all_of(list->items(), is_an_object)) return;
    for (JsonValue& entry : root.at("lights").items()) kind.lights.push_back(read_light(entry));
    if (!kind.lights.empty() && kind.state.contains(scene::on_state))
        kind.state.try_emplace(std::string(scene::switch_state), std::string());
}

void read_shape(JsonValue& root, Kind& kind) {
    for (const JsonValue& side : root.at("size").items()) side.number(0.005, far);
    kind.size = root.at("size").point();
    kind.color = root.find("color") ? root.at("color").color() : scene::Color{0xb0, 0xb0, 0xb0};
    if (const auto surface = root.find("surface")) kind.surface = surface->number(0, 1);
    if (const auto handle = root.find("handle")) kind.handle = handle->number(0.001, 0.25);
    if (const auto grip = root.find("grip")) kind.grip = read_fitting(*grip);
    read_parts(root, kind);
    read_pieces(root, kind);
    read_places(root, kind);
    if (const auto elevation = find_if_it(root, "elevation", &JsonValue::is_number))
        kind.elevation = elevation->number(0, far);
}

/// A kind may name postures and actions. Those that the built-in kinds name are taken on trust.
std::string read_posture(const JsonValue& value, const scene::ActionLibrary* actions) {
    const std::string name = value.text();
    if (actions == nullptr) return name;
    const std::optional<scene::PostureId> posture = actions->find_posture(name);
    if (!posture)
        value.fail(
            fmt::format("\"{}\" is no posture{}", name, scene::suggestion(name, actions->posture_names())));
    return posture == scene::standing ? "" : name;
}

std::optional<std::string> read_skill(const JsonValue& value, const scene::ActionLibrary* actions) {
    const std::string name = value.text();
    if (scene::named<scene::Generator>(name) == scene::Generator::handle) return std::nullopt;
    if (actions == nullptr) return name;
    if (const auto action = actions->find(name);
        !action || (*actions)[*action].keys.empty() || (*actions)[*action].partner)
        value.fail("a skill is \"handle\", or an action of one actor that has key poses, such as \"drink\"");
    return name;
}

/// An older file may have had "sounds" of its own, so what is amiss there is only a warning.
void read_sounds(JsonValue& root, Kind& kind) {
    using scene::Noise;
    kind.sounds = {{"opens", Noise::click},
                   {"shuts", Noise::knock},
                   {"switches", Noise::click},
                   {"lands", Noise::knock}};
    if (const auto given = root.peek("sounds"); !given || !given->is_object()) return;
    JsonValue sounds = root.at("sounds");
    for (auto& [occasion, noise] : kind.sounds) {
        const std::optional<JsonValue> value = sounds.find(occasion);
        const std::optional<Noise> named =
            value && value->is_text() ? scene::named<Noise>(value->text()) : std::nullopt;
        if (value && !named)
            value->warn("this is left out, as it is not " +
                        scene::listed({scene::names<Noise>.begin(), scene::names<Noise>.end()}, "or"));
        noise = named.value_or(noise);
    }
    sounds.unknown_members();
}

/// Such a verb needs no goal.
bool is_played_at_a_prop(const std::string& verb, const scene::ActionLibrary* actions) {
    if (actions == nullptr) return true;
    const std::optional<scene::ActionId> id = actions->find_prop_verb(verb);
    return id && (*actions)[*id].prop && !(*actions)[*id].keys.empty();
}

void read_behaviour(JsonValue& root, const scene::ActionLibrary* actions, Kind& kind) {
    each_member(root, "state", [&](const std::string& key, const JsonValue& value) {
        kind.state[key] =
            value.is_text() ? scene::StateValue(value.text()) : scene::StateValue(value.boolean());
    });
    for (const std::string& trait : texts_of(root.find("traits"))) kind.traits.insert(trait);
    kind.nouns = texts_of(root.find("nouns"));
    each_member(root, "opposites", [&](const std::string& key, const JsonValue& words) {
        kind.opposites[key] = texts_of(words);
    });
    each_member(root, "uses", [&](const std::string& verb, JsonValue& entry) {
        Kind::Use& use = kind.uses.emplace_back(Kind::Use{verb});
        use.repeats = !entry.find("goal") && is_played_at_a_prop(verb, actions);
        if (!use.repeats) use.goal = entry.at("goal").text();
        if (const auto posture = entry.find("posture")) use.posture = read_posture(*posture, actions);
        if (const auto on_top = entry.find("on_top")) use.on_top = on_top->boolean();
        use.words = texts_of(entry.find("words"));
        entry.unknown_members();
    });
    each_member(root, "business", [&](const std::string& action, JsonValue& entry) {
        Kind::Business& business = kind.business[action] = {read_skill(entry.at("skill"), actions)};
        if (const auto seconds = entry.find("seconds")) business.seconds = seconds->number(0.05, 600);
        if (const auto hold = entry.find("hold")) business.hold = hold->number(0, 1);
        entry.unknown_members();
    });
    read_sounds(root, kind);
    each_member(root, "obstacles",
                [&](const std::string& key, const JsonValue& text) { kind.obstacles[key] = text.text(); });
}

std::shared_ptr<const Kind> read_kind(const std::filesystem::path& file,
                                      const std::function<std::string(const std::filesystem::path&)>& text_of,
                                      const scene::ActionLibrary* actions, scene::Diagnostics& diagnostics) {
    scene::JsonDocument document(text_of(file), file.string());
    JsonValue root = document.root();
    Kind kind{.name = checked_word(root.find("name") ? root.at("name").text() : file.stem().string(), root)};
    read_shape(root, kind);
    read_behaviour(root, actions, kind);
    read_lights(root, kind);
    if (actions == nullptr)
        kind.groups = texts_of(root.find("groups"));  // the studio offers only built-in kinds
    if (const auto domain = root.find("domain")) {
        kind.domain_name = (file.parent_path() / domain->text()).string();
        kind.domain = text_of(kind.domain_name);
    }
    root.unknown_members();
    diagnostics.insert(diagnostics.end(), document.warnings().begin(), document.warnings().end());
    return std::make_shared<const Kind>(std::move(kind));
}

/// A scene's own NAME.object comes before a built-in kind, so that a new one of those changes no scene. These
/// have always been built in.
bool is_shadowed(const scene::Scene& scene, const std::string& name) {
    constexpr auto first_kinds = std::to_array<std::string_view>(
        {"bed", "block", "chair", "counter", "crate", "door", "drum", "glass", "key", "ladder", "mark", "set",
         "shelf", "stairs", "switch", "table", "vehicle"});
    std::error_code ignored;
    return std::ranges::count(first_kinds, name) == 0 &&
           is_regular_file(scene.folder / (name + ".object"), ignored);
}

std::shared_ptr<const Kind> load_kind(const scene::Scene& scene, const scene::Prop& prop,
                                      const scene::ActionLibrary& actions, scene::Diagnostics& diagnostics) {
    std::error_code ignored;
    for (const std::filesystem::path& file :
         {scene.folder / prop.kind, scene.folder / (prop.kind + ".object")}) {
        if (is_regular_file(file, ignored)) return read_kind(file, scene::read_text, &actions, diagnostics);
    }
    std::vector<std::string_view> known;
    for (const auto& each : built_in_kinds()) known.push_back(each.first);
    const std::string hint = scene::suggestion(prop.kind, known);
    throw scene::FileError(
        (scene.folder / prop.kind).string(),
        fmt::format("the kind of prop \"{}\" is not built in, and there is no such file{}", prop.id,
                    hint.empty() ? "; the built-in kinds are " +
                                       scene::listed(std::vector<std::string>(known.begin(), known.end()))
                                 : hint));
}

/// A lamp starts as its switch does, unless the scene says otherwise.
void wire_lamps(const scene::Scene& scene, std::vector<scene::StagedProp>& props) {
    for (const scene::PropId prop : scene::ids_between<scene::PropId>(0, props.size())) {
        if (!is_a_switch(*props[prop].kind)) continue;
        for (const scene::PropId lamp : lamps_worked_by(scene.rooms, props, prop)) {
            if (!scene.props[lamp].state.contains(scene::on_state))
                props[lamp].start.state[std::string(scene::on_state)] = props[prop].start.is(scene::on_state);
        }
    }
}

}  // namespace

const std::map<std::string, std::shared_ptr<const Kind>, std::less<>>& built_in_kinds() {
    static const auto kinds = [] {
        const auto files = built_in_files();
        std::map<std::string, std::shared_ptr<const Kind>, std::less<>> result;
        scene::Diagnostics none;
        for (const auto& [name, text] : files) {
            if (!name.ends_with(".object")) continue;
            auto kind = read_kind(
                name, [&](const std::filesystem::path& file) { return std::string(files.at(file.string())); },
                nullptr, none);
            result[kind->name] = kind;
        }
        return result;
    }();
    return kinds;
}

bool is_built_in(const Kind& kind) {
    const auto found = built_in_kinds().find(kind.name);
    return found != built_in_kinds().end() && found->second.get() == &kind;
}

std::vector<scene::StagedProp> stage_props(const scene::Scene& scene, const scene::ActionLibrary& actions,
                                           scene::Diagnostics& diagnostics) {
    if (scene.props.empty()) return {};
    std::map<std::string, std::shared_ptr<const Kind>> kinds;
    std::vector<scene::StagedProp> props;
    for (const scene::Prop& prop : scene.props) {
        std::shared_ptr<const Kind>& kind = kinds[prop.kind];
        if (!kind && built_in_kinds().contains(prop.kind) && !is_shadowed(scene, prop.kind))
            kind = built_in_kinds().at(prop.kind);
        if (!kind) kind = load_kind(scene, prop, actions, diagnostics);
        scene::PropPose pose{{prop.at, scene::radians(prop.facing)}, kind->state};
        std::vector<std::string_view> keys;
        for (const auto& each : kind->state) keys.push_back(each.first);
        const auto is_known = [&](const std::string& key, std::size_t type) {
            const bool known = kind->state.contains(key) && kind->state.at(key).index() == type;
            if (!known) {
                diagnostics.push_back(scene::warning(
                    scene::Code::unknown_state, {prop.id},
                    fmt::format("prop \"{}\": a {} has no {} state \"{}\"{}", prop.id, kind->name,
                                type == 0 ? "true-or-false" : "named", key,
                                kind->state.contains(key) ? "" : scene::suggestion(key, keys))));
            }
            return known;
        };
        for (const auto& [key, value] : prop.state) {
            if (is_known(key, value.index())) pose.state[key] = value;
        }
        std::vector<std::string> hidden;
        std::ranges::copy_if(prop.hidden, std::back_inserter(hidden),
                             [&](const std::string& key) { return is_known(key, 0); });
        pose.swings = swings_at_rest(*kind, pose);
        props.push_back({prop.id, prop.name.value_or(kind->name), kind, prop.size.value_or(kind->size),
                         prop.color.value_or(kind->color), pose, hidden});
    }
    wire_lamps(scene, props);
    return props;
}

}  // namespace cueline::planner
