#include "planner/objects/kinds.h"

#include <charconv>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "scene/files.h"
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

void read_shape(JsonValue& root, Kind& kind) {
    for (const JsonValue& side : root.at("size").items()) side.number(0.005, far);
    kind.size = root.at("size").point();
    kind.color = root.find("color") ? root.at("color").color() : scene::Color{0xb0, 0xb0, 0xb0};
    if (const auto surface = root.find("surface")) kind.surface = surface->number(0, 1);
    if (const auto handle = root.find("handle")) kind.handle = handle->number(0.001, 0.25);
    if (const auto grip = root.find("grip")) kind.grip = read_fitting(*grip);
    for (JsonValue& entry : root.at("pieces").items()) {
        Kind::Piece& piece = kind.pieces.emplace_back(
            Kind::Piece{.low = read_fitting(entry.at("from")), .high = read_fitting(entry.at("to"))});
        if (const auto shape = entry.find("shape")) piece.shape = shape->choice<Kind::Shape>();
        if (const auto color = entry.find("color")) piece.color = color->color();
        if (const auto solid = entry.find("solid")) piece.solid = solid->boolean();
        if (const auto hinged = entry.find("hinged")) piece.hinged = hinged->boolean();
        entry.unknown_members();
    }
    if (auto hinge = root.find("hinge")) {
        kind.hinge = {.state = hinge->at("state").text(),
                      .at = read_fitting(hinge->at("at")),
                      .angle = scene::radians(hinge->at("degrees").number(-360, 360))};
        if (const auto axis = hinge->find("axis")) kind.hinge->axis = axis->point().normalized();
        hinge->unknown_members();
    }
    each_member(root, "places", [&](const std::string& name, JsonValue& place) {
        kind.places.push_back(
            {name, read_fitting(place.at("at")), scene::radians(place.at("facing").number(-360, 360))});
        const std::optional<JsonValue> main = place.find("side_of");
        if (main && std::ranges::count(kind.places.begin(), kind.places.end() - 1, main->text(),
                                       &Kind::Place::name) == 0)
            main->fail("expected the name of a place that is listed before this one");
        if (main) kind.places.back().side_of = main->text();
    });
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
        Kind::Use& use = kind.uses.emplace_back(Kind::Use{verb, entry.at("goal").text()});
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
    if (const auto domain = root.find("domain")) {
        kind.domain_name = (file.parent_path() / domain->text()).string();
        kind.domain = text_of(kind.domain_name);
    }
    root.unknown_members();
    diagnostics.insert(diagnostics.end(), document.warnings().begin(), document.warnings().end());
    return std::make_shared<const Kind>(std::move(kind));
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
    auto kinds = built_in_kinds();
    std::vector<scene::StagedProp> props;
    for (const scene::Prop& prop : scene.props) {
        std::shared_ptr<const Kind>& kind = kinds[prop.kind];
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
        pose.swing = kind->hinge && pose.is(kind->hinge->state) ? 1 : 0;
        props.push_back({prop.id, prop.name.value_or(kind->name), kind, prop.size.value_or(kind->size),
                         prop.color.value_or(kind->color), pose, hidden});
    }
    return props;
}

}  // namespace cueline::planner
