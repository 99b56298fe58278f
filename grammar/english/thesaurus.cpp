#include "grammar/english/thesaurus.h"

#include <set>
#include <utility>

#include "grammar/english/verb_forms.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

using wordnet::Sense;

/// Rarer meanings than these are more often wrong than right.
std::vector<Sense> usual_senses_of(const std::string& word, WordClass word_class, std::size_t most) {
    std::vector<Sense> senses = wordnet::senses_of(base_of(word, word_class).value_or(""), word_class);
    senses.resize(std::min(senses.size(), most));
    return senses;
}

/// Breadth first along those links, to the first sense for which `answer` has one.
template <class Answer>
std::optional<std::string> search_from(std::vector<Sense> front,
                                       std::initializer_list<std::string_view> links, int levels,
                                       Answer answer) {
    std::set<Sense> seen(front.begin(), front.end());
    for (int level = 0; level <= levels; ++level) {
        for (const Sense sense : std::exchange(front, {})) {
            const wordnet::Entry entry = wordnet::entry_for(sense);
            if (std::optional<std::string> found = answer(sense, entry)) return found;
            for (const auto& [symbol, next] : entry.links) {
                if (std::ranges::count(links, symbol) > 0 && seen.insert(next).second) front.push_back(next);
            }
        }
    }
    return std::nullopt;
}

std::optional<std::string> first_wanted(const wordnet::Entry& entry,
                                        const std::function<bool(const std::string&)>& is_wanted) {
    const auto found = std::ranges::find_if(entry.words, is_wanted);
    return found != entry.words.end() ? std::optional(*found) : std::nullopt;
}

bool is_among(const Word& word, std::initializer_list<std::string_view> texts) {
    return std::ranges::count(texts, word.text) > 0;
}

}  // namespace

std::vector<Word> words_with_forms(std::string_view text) {
    std::vector<Word> words = words_of(text);
    bool has_a_bearing = false;
    for (std::size_t i = 0; i < words.size(); ++i) {
        Word& word = words[i];
        if (word.is_quoted) continue;
        if (is_among(word, {"his", "her", "their", "its", "my"})) word.bases = {"your"};
        if (word.text == "seated") word.text = "sitting";
        // No verb is meant by "a bit", "the ground", or the "left" of "forward and left".
        const bool is_no_verb =
            (i > 0 && is_among(words[i - 1], {"a", "an", "the", "his", "their", "your", "to"})) ||
            (word.text == "left" &&
             (i == 0 || has_a_bearing || words[i - 1].text == "her" ||
              (i + 1 < words.size() &&
               is_among(words[i + 1], {"hand", "handed", "arm", "foot", "leg", "side", "turn"}))));
        has_a_bearing |=
            is_among(word, {"left", "right", "forward", "forwards", "backward", "backwards", "ahead"});
        for (const WordClass word_class : {WordClass::verb, WordClass::noun}) {
            for (std::string& base : wordnet::irregular_bases_of(word.text, word_class)) {
                // The grammar names each form of these two, as they mean different things.
                if (base != "be" && base != "have" && (word_class == WordClass::noun || !is_no_verb))
                    word.bases.push_back(std::move(base));
            }
        }
    }
    return words;
}

std::optional<std::string> base_of(const std::string& word, WordClass word_class) {
    std::vector<std::string> forms = wordnet::irregular_bases_of(word, word_class);
    forms.push_back(word);
    if (word_class == WordClass::verb || (word_class == WordClass::noun && word.ends_with('s')))
        std::ranges::copy(stems_of(word), std::back_inserter(forms));
    std::erase_if(forms,
                  [&](const std::string& form) { return wordnet::senses_of(form, word_class).empty(); });
    if (forms.empty()) return std::nullopt;
    // "Staring" is no form of "star", and "rates" is none of "rat".
    return std::ranges::max(forms, {},
                            [&](const std::string& form) { return wordnet::uses_of(form, word_class); });
}

std::optional<WordClass> usual_class_of(const std::string& word) {
    std::optional<WordClass> usual;
    int most = -1;
    for (const WordClass word_class :
         {WordClass::noun, WordClass::verb, WordClass::adjective, WordClass::adverb}) {
        const std::optional<std::string> base = base_of(word, word_class);
        const int uses = base ? wordnet::uses_of(*base, word_class) : -1;
        if (uses > most) most = uses, usual = word_class;
    }
    return usual;
}

bool is_inflected(const Word& word) {
    const std::optional<std::string> base =
        word.is_quoted ? std::nullopt : base_of(word.text, WordClass::verb);
    return base && *base != word.text;
}

bool is_past(const Word& word) {
    if (word.is_quoted || word.text.ends_with("ing") || word.text.ends_with('s')) return word.text == "was";
    const std::optional<std::string> base = base_of(word.text, WordClass::verb);
    return base && *base != word.text && word.text != "are" && word.text != "am";
}

std::optional<std::string> noun_like(const std::string& noun, int levels,
                                     const std::function<bool(const std::string&)>& is_wanted) {
    return search_from(usual_senses_of(noun, WordClass::noun, 2), {wordnet::link::broader}, levels,
                       [&](Sense, const wordnet::Entry& entry) { return first_wanted(entry, is_wanted); });
}

bool is_a_verb_of(int topic, const std::string& verb) {
    const std::vector<Sense> senses = usual_senses_of(verb, WordClass::verb, 1);
    return !senses.empty() && wordnet::entry_for(senses[0]).topic == topic;
}

std::optional<int> topic_of(const std::string& noun) {
    const std::vector<Sense> senses = usual_senses_of(noun, WordClass::noun, 1);
    return senses.empty() ? std::nullopt : std::optional(wordnet::entry_for(senses[0]).topic);
}

std::optional<std::string> adjective_like(const std::string& word,
                                          const std::function<bool(const std::string&)>& is_wanted) {
    using namespace wordnet::link;
    const auto wanted_adjective = [&](Sense sense, const wordnet::Entry& entry) {
        return sense.word_class == WordClass::adjective ? first_wanted(entry, is_wanted) : std::nullopt;
    };
    // "Soaked" can mean "drunk", but hardly ever does.
    if (const auto verb = base_of(word, WordClass::verb); verb && word.ends_with("ed") &&
                                                          !is_a_verb_of(wordnet::topic::emotion, *verb) &&
                                                          !is_a_verb_of(wordnet::topic::bodily, *verb))
        return std::nullopt;
    if (word.ends_with("ly") && is_wanted(word.substr(0, word.size() - 2)))
        return word.substr(0, word.size() - 2);
    if (auto found = search_from(usual_senses_of(word, WordClass::adverb, 1), {adjective, similar}, 2,
                                 wanted_adjective))
        return found;
    if (auto found =
            search_from(usual_senses_of(word, WordClass::adjective, 1), {similar}, 1, wanted_adjective))
        return found;
    if (topic_of(word) != wordnet::topic::feeling) return std::nullopt;
    return search_from(usual_senses_of(word, WordClass::noun, 1), {broader}, 1,
                       [&](Sense, const wordnet::Entry& entry) {
                           return search_from(entry.linked(derived), {similar}, 1, wanted_adjective);
                       });
}

ActionSenses::ActionSenses(const scene::ActionLibrary& actions) {
    for (const scene::ActionId id : actions.ids()) {
        for (const std::string& name : actions[id].words.senses) {
            const std::string verb = name.substr(0, name.find('#'));
            const std::vector<Sense> senses = wordnet::senses_of(verb, WordClass::verb);
            const double number =
                scene::number_in(name.substr(std::min(verb.size() + 1, name.size()))).value_or(0);
            if (number < 1 || number > double(senses.size()))
                throw scene::FileError(actions[id].file.string(), "WordNet has no verb \"" + name +
                                                                      "\"; a sense is written as \"walk#1\"");
            verbs_.emplace(senses[std::size_t(number) - 1], verb.substr(0, verb.find('_')));
        }
    }
}

std::optional<ActionSenses::Match> ActionSenses::match_for(const std::string& verb) const {
    for (const Sense sense : usual_senses_of(verb, WordClass::verb, 3)) {
        if (verbs_.contains(sense)) return Match{verbs_.at(sense)};
        for (const Sense broader : wordnet::entry_for(sense).linked(wordnet::link::broader)) {
            if (verbs_.contains(broader)) return Match{verbs_.at(broader), true};
        }
    }
    return std::nullopt;
}

std::optional<std::string> ActionSenses::nearest_to(const std::string& verb) const {
    return search_from(usual_senses_of(verb, WordClass::verb, 5),
                       {wordnet::link::broader, wordnet::link::narrower}, 3,
                       [&](Sense sense, const wordnet::Entry&) {
                           return verbs_.contains(sense) ? std::optional(verbs_.at(sense)) : std::nullopt;
                       });
}

}  // namespace cueline::grammar
