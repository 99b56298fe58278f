#include "grammar/english/lexicon.h"

#include <algorithm>

#include <fmt/format.h>

#include "grammar/english/thesaurus.h"
#include "scene/mood.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

using Sort = Entity::Sort;

constexpr std::size_t longest_name = 6;  // words
constexpr double cost_of_free_words = 0.3;

/// The other rules of english.grammar are its own affair, and fill slots that no action can use.
void check_rules_of(const scene::Excerpt& pattern) {
    static const std::vector<std::string> offered{
        "thing",  "hand",     "bearing", "length",    "angle", "time",    "place",    "manner", "going",
        "giving", "saying",   "speech",  "quotation", "rest",  "playing", "clip-use", "course", "shape",
        "route",  "rotation", "spin",    "start",     "light", "nothing", "both-arms"};
    const std::string& text = pattern.text;
    for (std::size_t at = text.find('<'); at != text.npos; at = text.find('<', at + 1)) {
        const std::string rule(scene::trimmed(text.substr(at + 1, text.find_first_of(":>", at) - at - 1)));
        if (std::ranges::count(offered, rule) > 0) continue;
        throw scene::FileError(
            pattern.file, scene::place_of(text, at),
            fmt::format("a pattern cannot read <{}>, but only {}", rule, scene::listed(offered, "or")));
    }
}

/// A scene's own actions come first, so that their words win over the built-in ones'.
std::shared_ptr<const PhraseGrammar> read_english(const scene::ActionLibrary& actions) {
    static const std::vector<std::string_view> slots{
        "goal",  "object",  "from",   "text",    "bearing", "relation", "stands", "vague",
        "times", "seconds", "metres", "steps",   "degrees", "speed",    "energy", "gait",
        "cost",  "shape",   "side",   "returns", "company", "outdoors", "limb"};
    PhraseGrammar grammar(english_rules(), "english.grammar",
                          {"noun", "name", "adjective", "quality", "verb", "verb-head", "particle", "number",
                           "quotation", "rest", "variable", "elsewhere"});
    for (const bool built_in : {false, true}) {
        for (const scene::ActionId id : actions.ids()) {
            const scene::Action& action = actions[id];
            if (action.is_built_in != built_in) continue;
            const bool is_a_gait = action.motion.generator == scene::Generator::gait;
            for (const scene::Excerpt& pattern : action.words.patterns) {
                grammar.extend(is_a_gait ? "going" : "deed", pattern,
                               {is_a_gait ? "gait" : "action", action.name}, slots);
                check_rules_of(pattern);
            }
            if (!action.mood) continue;
            for (const auto& [rule, slot, patterns] :
                 {std::tuple("feeling", "mood", &action.mood->adjectives),
                  {"felt", "action", &action.mood->adjectives},
                  {"manner", "mood", &action.mood->adverbs}}) {
                for (const scene::Excerpt& pattern : *patterns) {
                    grammar.extend(rule, pattern, {slot, action.name}, slots);
                    check_rules_of(pattern);
                }
            }
        }
    }
    return std::make_shared<const PhraseGrammar>(std::move(grammar));
}

Phrase plain(std::size_t end, std::string value, double cost = 0) {
    return {end, cost, {{.value = std::move(value)}}};
}

/// The keys that the words could be run together into, if the word at `inflected` may be any form.
std::vector<std::string> keys_of(std::span<const Word> words, std::size_t inflected) {
    std::vector<std::string> keys = words[inflected].forms();
    for (std::string& key : keys) {
        for (std::size_t i = inflected; i-- > 0;) key.insert(0, words[i].text);
        for (const Word& word : words.subspan(inflected + 1)) key += word.text;
    }
    return keys;
}

}  // namespace

std::shared_ptr<const PhraseGrammar> english_for(const scene::ActionLibrary& actions) {
    if (actions.has_own_files()) return read_english(actions);
    static const std::shared_ptr<const PhraseGrammar> built_in = read_english(actions);
    return built_in;
}

Lexicon::Lexicon(const scene::Stage& stage) : stage(stage), english_(english_for(*stage.actions)) {
    const auto add_nouns = [&](const auto& phrases, Entity entity) {
        for (const auto& phrase : phrases) nouns[learn(phrase)].insert(entity);
    };
    for (std::size_t i = 0; i < stage.actor_count(); ++i) {
        const scene::CastMember& member = stage.cast[i];
        for (const std::string& name : {member.id, member.name}) add_name(name, {Sort::actor, i});
        add_nouns(std::array{"person", "actor", "people", "character"}, {Sort::actor, i});
        add_nouns(member.descriptions, {Sort::actor, i});
        if (member.appearance.kind != scene::BodyKind::mannequin)
            add_nouns(std::array{scene::name_of(member.appearance.kind)}, {Sort::actor, i});
        for (const std::string& word : member.descriptions) adjectives[learn(word)].insert({Sort::actor, i});
    }
    for (std::size_t i = 0; i < stage.set.rooms.size(); ++i) {
        const scene::Room& room = stage.set.rooms[i];
        for (const std::string& name : {room.id, room.name.value_or(room.id)})
            add_name(name, {Sort::room, i});
        add_nouns(std::array{room.walls ? "room" : "area"}, {Sort::room, i});
    }
    std::set<std::string> kinds;
    for (std::size_t i = 0; i < stage.set.props.size(); ++i) {
        const scene::StagedProp& prop = stage.set.props[i];
        for (const std::string& name : {prop.id, prop.name}) add_name(name, {Sort::prop, i});
        add_nouns(std::array{prop.kind->name}, {Sort::prop, i});
        add_nouns(prop.kind->nouns, {Sort::prop, i});
        if (kinds.insert(prop.kind->name).second) add_kind(*prop.kind);
    }
    // What is not in the scene can still be spoken of, and be told to be missing.
    for (const auto& kind : stage.known_kinds) {
        if (!kinds.insert(kind->name).second) continue;
        add_kind(*kind);
        nouns[learn(kind->name)];
        for (const std::string& noun : kind->nouns) nouns[learn(noun)];
    }
    nouns[learn("room")];
}

std::string Lexicon::learn(std::string_view phrase) {
    for (const Word& word : words_of(phrase)) words_.insert(word.text);
    return *words_.insert(key_of(phrase)).first;
}

void Lexicon::add_name(const std::string& name, Entity entity) {
    names[learn(name)].insert(entity);
    std::vector<Word> words = words_of(name);
    if (words.size() > 1 && words[0].text == "the") words.erase(words.begin());
    if (words.empty()) return;
    // "Room 1" is also "room number 1", and "the big oak table" is a table, which is big and oak.
    const bool is_numbered = words.size() > 1 && words.back().number;
    std::string rest = is_numbered ? "" : words.back().text;
    for (std::size_t i = words.size() - 1; i-- > 0;) {
        if (!rest.empty()) nouns[rest].insert(entity);
        if (!rest.empty()) adjectives[words[i].text].insert(entity);
        rest.insert(0, words[i].text);
    }
    (is_numbered ? nouns : names)[rest].insert(entity);
    if (is_numbered) names[rest + learn("number") + words.back().text].insert(entity);
    if (entity.is(Sort::actor) && !is_numbered) names[words[0].text].insert(entity);
}

void Lexicon::add_kind(const scene::Kind& kind) {
    const auto add_quality = [&](const std::string& word, const Quality& quality) {
        std::vector<Quality>& known = qualities[learn(word)];
        if (std::ranges::count(known, quality.key, &Quality::key) == 0) known.push_back(quality);
    };
    for (const auto& [key, value] : kind.state) {
        if (value.index() == 0) add_quality(key, {key, true});
    }
    for (const auto& [key, words] : kind.opposites) {
        for (const std::string& word : words) add_quality(word, {key, false});
    }
    for (const scene::Kind::Use& use : kind.uses) {
        std::vector<std::string> phrases = use.words;
        phrases.push_back(use.verb);
        for (const std::string& phrase : phrases) {
            verbs[learn(phrase)].push_back({&kind, &use});
            if (const std::vector<Word> words = words_of(phrase); words.size() == 2) {
                verb_heads_.insert(words[0].text);
                particles_.insert(words[1].text);
            }
        }
    }
}

/// They stop where somebody else starts to do something, as in "said it was late but Mia shrugged".
std::vector<Phrase> Lexicon::read_free_words(std::span<const Word> words, std::size_t from) const {
    std::vector<Phrase> found;
    for (std::size_t end = from + 1;
         end <= words.size() && !words[end - 1].is_quoted && words[from].text != ","; ++end) {
        const std::string& last = words[end - 1].text;
        if ((last == "but" || last == "and" || last == "so" || last == "then" || last == "while") &&
            end + 1 < words.size() && names_an_actor(words[end]) &&
            !parse("commands", words.subspan(end + 1, 1)).next_words.empty())
            break;
        if (last != ",")
            found.push_back(plain(end, as_typed(words.subspan(from, end - from)),
                                  cost_of_free_words * double(end - from)));
    }
    return found;
}

/// A room or a building that the scene does not have, such as "music room".
std::vector<Phrase> Lexicon::read_elsewhere(std::span<const Word> words, std::size_t from) const {
    const auto is_a_place = [](const std::string& it) {
        return it == "room" || it == "building" || it == "dwelling" || it == "passageway";
    };
    std::vector<Phrase> found;
    for (std::size_t end = from + 1; end <= std::min(words.size(), from + 2) && !words[end - 1].is_quoted;
         ++end) {
        const std::string key = keys_of(words.subspan(from, end - from), 0).front();
        if (names.contains(key) || (nouns.contains(key) && !nouns.at(key).empty())) return {};
        if (noun_like(words[end - 1].text, 2, is_a_place)) found.push_back(plain(end, key));
    }
    return found;
}

std::vector<Phrase> Lexicon::read_terminal(const std::string& name, std::span<const Word> words,
                                           std::size_t from) const {
    const Word& first = words[from];
    if (name == "quotation")
        return first.is_quoted ? std::vector{plain(from + 1, first.text)} : std::vector<Phrase>();
    if (name == "number")
        return first.number ? std::vector{plain(from + 1, first.text)} : std::vector<Phrase>();
    if (name == "variable")
        return !first.is_quoted && first.text.starts_with('?') ? std::vector{plain(from + 1, first.text)}
                                                               : std::vector<Phrase>();
    if (name == "rest") return read_free_words(words, from);
    if (name == "elsewhere") return read_elsewhere(words, from);
    std::vector<Phrase> found;
    for (std::size_t end = from + 1; end <= words.size() && !words[end - 1].is_quoted && first.text != ",";
         ++end) {
        if (end - from > longest_name || words[end - 1].text.empty()) break;
        const std::vector<std::string> keys =
            keys_of(words.subspan(from, end - from), name.starts_with("verb") ? 0 : end - from - 1);
        const auto is_actor = [&](const std::string& key) {
            return names.contains(key) && names.at(key).begin()->is(Sort::actor);
        };
        const auto fits = std::ranges::find_if(keys, [&](const std::string& key) {
            const bool as_typed = &key == keys.data();
            if (name == "noun") return names.contains(key) || nouns.contains(key);
            if (name == "name")
                return as_typed && (is_actor(key) || (nouns.contains(key) && nouns.at(key).size() == 1 &&
                                                      nouns.at(key).begin()->is(Sort::actor)));
            if (name == "verb") return verbs.contains(key);
            if (name == "verb-head") return verb_heads_.contains(key);
            if (name == "quality") return qualities.contains(key);
            return as_typed && (name == "particle" ? particles_.contains(key) : adjectives.contains(key));
        });
        if (fits == keys.end()) continue;
        // A plural is marked, so that "the doors" can mean all of them.
        const bool is_plural = name == "noun" && fits != keys.begin() &&
                               words[end - 1].typed.find_first_of("'\xe2") == std::string_view::npos;
        found.push_back(plain(end, *fits + (is_plural ? "*" : "")));
    }
    return found;
}

PhraseGrammar::Parse Lexicon::parse(const std::string& start, std::span<const Word> words) const {
    return english_->parse(start, words, [&](const std::string& name, std::size_t from) {
        return read_terminal(name, words, from);
    });
}

std::optional<Phrase> Lexicon::opening(const std::string& rule, std::span<const Word> words,
                                       bool may_skip) const {
    PhraseGrammar::Parse all = parse(rule, words);
    std::ranges::move(all.readings, std::back_inserter(all.openings));
    std::erase_if(all.openings,
                  [&](const Phrase& each) { return each.end == 0 || (each.skipped.any() && !may_skip); });
    if (all.openings.empty()) return std::nullopt;
    return std::ranges::max(all.openings, {},
                            [](const Phrase& each) { return std::pair(each.end, -each.cost); });
}

bool Lexicon::is_a(const std::string& rule, const std::string& word) const {
    return opening(rule, std::array{Word{word}}).has_value();
}

bool Lexicon::knows(const Word& word) const {
    const auto is_known = [&](const std::string& text) {
        return words_.contains(text) || english_->vocabulary().contains(text);
    };
    return word.is_quoted || word.number || word.text.starts_with('?') ||
           std::ranges::any_of(word.forms(), is_known);
}

bool Lexicon::names_an_actor(const Word& word) const {
    return !word.is_quoted && !read_terminal("name", {&word, 1}, 0).empty();
}

std::optional<std::size_t> Lexicon::actor_called(std::string_view name) const {
    const std::string key = key_of(name);
    const auto found = names.find(key);
    if (found == names.end() || !found->second.begin()->is(Sort::actor)) return std::nullopt;
    for (const std::string scene::CastMember::* which : {&scene::CastMember::name, &scene::CastMember::id}) {
        for (const Entity each : found->second) {
            if (each.is(Sort::actor) && key_of(stage.cast[each.number].*which) == key) return each.number;
        }
    }
    return found->second.begin()->number;
}

std::vector<std::string> Lexicon::corrections_of(const Word& word) const {
    std::vector<std::string> found;
    const std::vector<std::string> forms = word.forms();
    for (const std::string& form : forms) {
        const std::string plural = &form != forms.data() && word.text.ends_with('s') ? "s" : "";
        const auto add = [&](const std::string& known) {
            if (is_slip_for(form, known) && std::ranges::count(found, known + plural) == 0)
                found.push_back(known + plural);
        };
        std::ranges::for_each(words_, add);
        std::ranges::for_each(english_->vocabulary(), add);
        if (!found.empty()) break;
    }
    std::ranges::stable_sort(found, {},
                             [&](const std::string& each) { return scene::edit_distance(word.text, each); });
    return found;
}

std::string name_of(const scene::Stage& stage, Entity entity) {
    if (entity.is(Sort::actor)) return stage.cast[entity.number].name;
    std::string name;
    if (entity.is(Sort::room)) {
        name = stage.set.rooms[entity.number].name.value_or(stage.set.rooms[entity.number].id);
    } else {
        const scene::StagedProp& prop = stage.set.props[entity.number];
        const bool is_shared = std::ranges::count(stage.set.props, prop.name, &scene::StagedProp::name) > 1;
        name = is_shared ? prop.id : prop.name;
    }
    const std::vector<Word> words = words_of(name);
    return words.empty() || words.back().number || words[0].text == "the" ? name
                                                                          : "the " + scene::spoken(name);
}

std::string_view name_of(scene::Color color) {
    const auto [least, most] = std::minmax({color.red, color.green, color.blue});
    const double range = most - least;
    if (most < 50 || range < 0.16 * most) return most < 70 ? "black" : most > 215 ? "white" : "grey";
    const double sextant = most == color.red     ? (color.green - color.blue) / range
                           : most == color.green ? 2 + (color.blue - color.red) / range
                                                 : 4 + (color.red - color.green) / range;
    const double hue = std::fmod(60 * sextant + 360, 360);
    if (hue < 14 || hue >= 340) return range < 0.4 * most ? "pink" : "red";
    if (hue < 42) return most < 205 ? "brown" : "orange";
    return hue < 68 ? "yellow" : hue < 170 ? "green" : hue < 255 ? "blue" : hue < 305 ? "purple" : "pink";
}

}  // namespace cueline::grammar
