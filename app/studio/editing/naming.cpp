#include "app/studio/editing/naming.h"

#include <fmt/format.h>

#include "director/narration/names.h"
#include "scene/entries.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

using director::as_a_thing;

constexpr std::size_t most_words_quoted = 6;
constexpr std::size_t most_letters_quoted = 40;
constexpr std::size_t most_actions_named = 2;

bool starts_a_letter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

/// "walk", "second walk", "12th walk": the first of a kind needs no number.
std::string counted_noun(std::size_t earlier, const std::string& noun) {
    constexpr auto words = std::to_array<std::string_view>(
        {"", "second ", "third ", "fourth ", "fifth ", "sixth ", "seventh ", "eighth ", "ninth ", "tenth "});
    if (earlier < words.size()) return fmt::format("{}{}", words[earlier], noun);
    constexpr auto endings = std::to_array<std::string_view>({"th", "st", "nd", "rd"});
    const std::size_t number = earlier + 1;
    const bool is_plain = number % 10 >= endings.size() || number % 100 / 10 == 1;
    return fmt::format("{}{} {}", number, endings[is_plain ? 0 : number % 10], noun);
}

/// The first few words, on one line and in quotation marks.
std::string opening_words(std::string_view text) {
    std::string words;
    std::size_t gaps = 0, letters = 0;
    for (const char byte : scene::trimmed(text)) {
        const bool is_blank = byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r';
        if (is_blank && words.ends_with(' ')) continue;
        gaps += is_blank ? 1 : 0;
        letters += starts_a_letter(byte) ? 1 : 0;
        if (gaps == most_words_quoted || letters > most_letters_quoted) return "“" + words + "…”";
        words += is_blank ? ' ' : byte;
    }
    return "“" + words + "”";
}

class EntryNamer {
public:
    EntryNamer(const scene::Scene& scene, const director::Performance& performance)
        : scene_(scene), performance_(performance), tree_(performance.tree) {}

    std::string operator()(std::string_view id) const {
        using scene::entry_called, scene::find_entry;
        if (const auto* it = entry_called(scene_.actors, id)) return it->name.value_or(it->id);
        if (const auto* it = entry_called(scene_.crowds, id)) return as_a_thing(it->name.value_or(it->id));
        if (const auto* it = entry_called(scene_.rooms, id)) return as_a_thing(it->name.value_or(it->id));
        if (const auto* it = entry_called(scene_.cameras, id)) return camera(*it);
        if (const auto* it = entry_called(scene_.props, id)) return prop(*it);
        if (const auto* it = entry_called(scene_.keys, id)) return key(*it);
        if (const auto* it = entry_called(scene_.signs, id)) return "the sign for " + scene::spoken(it->as);
        if (const auto number = find_entry(scene_.strokes, id)) return stroke(*number);
        if (const auto number = find_entry(scene_.directions, id)) return direction(*number);
        if (const auto number = find_entry(scene_.shots, id)) return shot(*number);
        if (const auto number = find_entry(scene_.panels, id)) return panel(*number);
        return std::string(id);
    }

private:
    std::string owned_by(std::size_t actor, const std::string& noun) const {
        return fmt::format("{}'s {}", (*this)(performance_.stage.cast[actor].id), noun);
    }

    /// A camera is often named for what it sees, as "Over Ada" is.
    static std::string camera(const scene::Camera& camera) {
        const std::string name = camera.name.value_or(camera.id);
        return scene::lowered(name).starts_with("camera") ? as_a_thing(name) : "the camera “" + name + "”";
    }

    /// The studio numbers every prop that it adds, but the only table is "the table".
    std::string prop(const scene::Prop& prop) const {
        const bool is_numbered =
            prop.id.starts_with(prop.kind) && scene::number_in(prop.id.substr(prop.kind.size()));
        const bool is_alone =
            is_numbered && std::ranges::count(scene_.props, prop.kind, &scene::Prop::kind) == 1;
        return as_a_thing(prop.name.value_or(is_alone ? prop.kind : prop.id));
    }

    std::string stroke(std::size_t number) const {
        if (scene_.strokes[number].pen == scene::Pen::cue) return cue(number);
        for (const grammar::Motion& each : tree_.motions) {
            if (each.stroke == number) return motion(each);
            if (std::ranges::count(each.ticks, number) > 0) return "the tick on " + motion(each);
        }
        for (const grammar::CameraWork& work : tree_.camera_work) {
            if (work.stroke == number)
                return fmt::format("the {} of {}", work.subject ? "aim" : "move",
                                   (*this)(scene_.cameras[work.camera].id));
        }
        return unread(number, "grey stroke");
    }

    std::string unread(std::size_t number, const std::string& noun) const {
        std::size_t earlier = 0;
        for (std::size_t i = 0; i < number; ++i)
            earlier += tree_.readings[i].label.empty() && scene_.strokes[i].pen == scene_.strokes[number].pen;
        return "the " + counted_noun(earlier, noun);
    }

    /// What a stroke is read as: "walk", or "walk and jump".
    std::string deeds_of(std::size_t stroke) const {
        if (const std::optional<std::string> clip = scene_.strokes[stroke].clip()) return "“" + *clip + "”";
        std::vector<std::string> actions;
        const std::string& label = tree_.readings[stroke].label;
        for (std::size_t from = 0; from < label.size() && actions.size() < most_actions_named;) {
            const std::size_t end = std::min(label.find(',', from), label.size());
            const std::string name(scene::trimmed(label.substr(from, end - from)));
            const std::optional<scene::ActionId> action = performance_.stage.actions->find(name);
            const bool is_a_mood = action && performance_.stage[*action].mood;
            const std::string noun = scene::spoken(name) + (is_a_mood ? " mood" : "");
            if (std::ranges::count(actions, noun) == 0) actions.push_back(noun);
            from = end + 1;
        }
        return scene::listed(actions);
    }

    /// An actor's motions are in the order of performance, and so are the numbers.
    std::string motion(const grammar::Motion& motion) const {
        const auto doer = [&](const grammar::Motion& each) {
            return each.errand ? std::nullopt : std::optional(tree_.figures[each.figure].actor);
        };
        const std::string noun = deeds_of(motion.stroke);
        std::size_t earlier = 0;
        for (const grammar::Motion& each : tree_.motions) {
            if (each.stroke == motion.stroke) break;
            earlier += each.from == 0 && doer(each) == doer(motion) && deeds_of(each.stroke) == noun;
        }
        if (motion.errand && motion.prop)
            return fmt::format("the {} of {}", counted_noun(earlier, "move"),
                               (*this)(performance_.stage.set.props[*motion.prop].id));
        return owned_by(tree_.figures[motion.figure].actor, counted_noun(earlier, noun));
    }

    std::string cue(std::size_t number) const {
        const std::optional<std::array<scene::Anchor, 2>>& joins = scene_.strokes[number].joins;
        const auto read = std::ranges::find(tree_.cues, number, &grammar::Cue::stroke);
        if (!joins && read == tree_.cues.end()) return unread(number, "loose cue");
        const auto end = [&](int which) {
            const std::string& id = joins ? (*joins)[which].of : scene_.strokes[read->joins[which].stroke].id;
            const scene::Stroke* other = scene::entry_called(scene_.strokes, id);
            return other != nullptr && other->pen == scene::Pen::cue ? "a cue" : (*this)(id);
        };
        return fmt::format("the cue from {} to {}", end(0), end(1));
    }

    std::string direction(std::size_t number) const {
        const std::vector<grammar::Order>& orders = tree_.directions[number].orders;
        const auto* line = orders.size() == 1 && orders.front().is_line
                               ? std::get_if<grammar::Command>(&orders.front().meaning)
                               : nullptr;
        if (line != nullptr && !line->text.empty())
            return owned_by(orders.front().actor, "line " + opening_words(line->text));
        return "the direction " + opening_words(scene_.directions[number].text);
    }

    /// By its place in the film, as the timeline has it.
    std::string shot(std::size_t number) const {
        const director::Cut* cut = performance_.film.cut_of(number);
        if (cut == nullptr && scene_.shots[number].frame) return "an unseen shot";
        if (cut == nullptr) return "the unseen shot from " + (*this)(scene_.shots[number].camera);
        return fmt::format("shot {}", cut - performance_.film.cuts.data() + 1);
    }

    std::string panel(std::size_t number) const {
        if (const auto& caption = scene_.panels[number].caption)
            return "the panel " + opening_words(*caption);
        const std::optional<double> time = performance_.panel_times[number];
        return time ? fmt::format("the panel at {:.1f} s", *time) : "a panel of the storyboard";
    }

    std::string key(const scene::Key& key) const {
        const auto earlier = std::count_if(scene_.keys.data(), &key, [&](const scene::Key& other) {
            return other.of == key.of && other.part == key.part && other.joint == key.joint;
        });
        const std::string part = key.part    ? "'s " + scene::spoken(name_of(*key.part))
                                 : key.joint ? "'s " + *key.joint
                                             : "";
        return fmt::format("the {} on {}{}", counted_noun(std::size_t(earlier), "key"), (*this)(key.of),
                           part);
    }

    const scene::Scene& scene_;
    const director::Performance& performance_;
    const grammar::ParseTree& tree_;
};

}  // namespace

std::string name_of_entry(const scene::Scene& scene, const director::Performance& performance,
                          std::string_view id) {
    return EntryNamer(scene, performance)(id);
}

}  // namespace cueline::studio
