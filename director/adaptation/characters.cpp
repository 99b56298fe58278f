#include "director/adaptation/characters.h"

#include <fmt/format.h>

#include "director/load/appearance.h"
#include "director/load/casting.h"
#include "grammar/english/thesaurus.h"
#include "scene/entries.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using grammar::Word;
using scene::PassageKind;

constexpr double oldest_child = 12;  // years
constexpr double youngest_elder = 60;

struct Mentions {
    std::string name;
    std::vector<std::string> words;  ///< of the name
    int femaleness = 0;              ///< how often "she" and "her" follow it, less "he" and "his"
    std::optional<double> age;
};

bool is_shouted(const Word& word) {
    return !word.is_quoted && word.typed.size() > 1 && word.typed == scene::in_capitals(word.typed) &&
           word.typed != scene::lowered(word.typed);
}

/// "LADY BRACKNELL" is "Lady Bracknell", but "DJ", "R2D2" and "McDUCK" stay.
std::string in_title_case(std::string_view name) {
    if (name != scene::in_capitals(name)) return std::string(name);
    std::string result;
    for (std::size_t start = 0, end = 0; start < name.size(); start = end) {
        end = std::min(name.find_first_of(" -", start), name.size() - 1) + 1;
        const std::string_view part = name.substr(start, end - start);
        const bool is_a_word = part.find_first_of("0123456789") == part.npos &&
                               (part.size() > 2 || part.find_first_of("AEIOUY") != part.npos);
        result += is_a_word ? scene::capitalised(scene::lowered(part)) : std::string(part);
    }
    return result;
}

/// What is not spoken: the action, and each parenthetical.
std::vector<std::string_view> unspoken_in(const grammar::Passage& passage) {
    std::vector<std::string_view> parts = grammar::lines_of(passage.text);
    if (passage.kind != PassageKind::action)
        std::erase_if(parts,
                      [&](std::string_view it) { return !passage.speaker || !grammar::is_an_aside(it); });
    return parts;
}

class Census {
public:
    std::vector<Mentions> people;

    void add(std::string_view name) {
        const std::string key = grammar::key_of(name);
        if (is_everybody(name) || !whole_names_.insert(key).second) return;
        keys_[key] = people.size();
        Mentions& person = people.emplace_back(Mentions{in_title_case(name)});
        for (const Word& word : grammar::words_of(name)) person.words.push_back(word.text);
        if (!person.words.empty()) keys_.emplace(person.words.back(), people.size() - 1);
    }

    /// "A WAITER brings the bill", "GUY and GURL walk". Sounds and things are put in capitals too, and are no
    /// people.
    void add_those_brought_on(const std::vector<Word>& words) {
        if (std::ranges::all_of(words,
                                [](const Word& it) { return it.typed == scene::in_capitals(it.typed); }))
            return;
        for (std::size_t i = 0; i + 1 < words.size(); ++i) {
            const std::string& text = words[i].text;
            if (!is_shouted(words[i]) || is_shouted(words[i + 1]) || keys_.contains(text) || text.size() < 3)
                continue;
            const bool is_a_name = seems_female({.name = text}).has_value() || !grammar::usual_class_of(text);
            const bool is_known_by_more =
                i > 0 && is_shouted(words[i - 1]) && keys_.contains(words[i - 1].text);
            if (!is_known_by_more &&
                (is_a_name || (grammar::topic_of(text) == grammar::wordnet::topic::person &&
                               grammar::base_of(text, grammar::WordClass::noun) == text)))
                add(words[i].typed);
        }
    }

    /// A pronoun is put down to the first who is named in its sentence, or else to the last who was.
    void take_evidence(const std::vector<Word>& words, std::optional<std::size_t>& subject) {
        std::size_t named = 0;
        for (std::size_t i = 0; i < words.size(); ++i) {
            const std::string& text = words[i].text;
            if (const auto known = words[i].is_quoted ? keys_.end() : keys_.find(text);
                known != keys_.end()) {
                if (named++ == 0) subject = known->second;
                // "MIA (8)", "BOB VANCE, 40s,".
                std::size_t next = i + 1;
                while (next < words.size() && is_shouted(words[next]) && !keys_.contains(words[next].text))
                    ++next;
                if (next + 1 < words.size() && words[next].text == "," && !people[known->second].age)
                    people[known->second].age = words[next + 1].number;
            }
            if (!subject || named > 1) continue;
            const bool owns = i + 1 < words.size() &&
                              grammar::usual_class_of(words[i + 1].text) == grammar::WordClass::noun &&
                              words[i + 1].text != "in" && words[i + 1].text != "a" &&
                              words[i + 1].text != "at";
            people[*subject].femaleness += text == "she" || text == "herself" || (text == "her" && owns) ? 1
                                           : text == "he" || text == "himself" || text == "his"          ? -1
                                                                                                         : 0;
        }
    }

    std::optional<std::size_t> find(std::string_view name) const {
        const auto known = keys_.find(grammar::key_of(name));
        return known != keys_.end() ? std::optional(known->second) : std::nullopt;
    }

private:
    std::set<std::string> whole_names_;
    std::map<std::string, std::size_t> keys_;  ///< by those, and by their last words
};

bool is_female(const Mentions& person) {
    if (std::abs(person.femaleness) >= 2 && person.words.size() == 1) return person.femaleness > 0;
    if (const std::optional<bool> seems = seems_female({.name = person.name, .traits = person.words}))
        return *seems;
    if (person.femaleness != 0) return person.femaleness > 0;
    const std::string last = person.words.empty() ? "" : person.words.back();
    if (grammar::noun_like(last, 2, [](const std::string& it) { return it == "woman" || it == "female"; }))
        return true;
    return std::ranges::any_of(std::array{"a", "ë", "ine", "elle", "ette", "ess", "lly", "ie"},
                               [&](const char* it) { return last.ends_with(it); });
}

/// `place` is theirs in the whole cast, and `alike` how many of their sex come before them.
scene::Actor cast_as(const Mentions& person, bool female, std::size_t place, std::size_t alike) {
    const auto is_called = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::find_first_of(person.words, words) != person.words.end();
    };
    const bool is_a_child =
        person.age ? *person.age <= oldest_child : is_called({"child", "kid", "boy", "girl"});
    scene::Actor actor{.id = slug_of(person.name, '_'), .name = person.name, .color = default_color(place)};
    // The palette comes round again a little darker, so that nobody is another's twin.
    actor.color->green = std::uint8_t(actor.color->green - place / 8 % 6 * 9);
    actor.body.kind = is_a_child ? (female ? "girl" : "boy") : (female ? "woman" : "man");
    if (!is_a_child && (person.age ? *person.age >= youngest_elder
                                   : is_called({"old", "elderly", "grandma", "grandpa", "granny",
                                                "grandmother", "grandfather"})))
        actor.body.age = "old";
    const bool is_high = female || is_a_child;
    actor.voice.name = scene::voice_names.at(is_high ? 0 : 1 + alike % 2);
    actor.voice.pitch =
        (is_a_child ? 1.2 : 1) * std::array{1.0, 1.1, 0.92}.at((is_high ? alike : alike / 2) % 3);
    return actor;
}

}  // namespace

bool is_everybody(std::string_view name) {
    const std::string key = grammar::key_of(name);
    return key == "all" || key == "both" || key == "everyone" || key == "everybody";
}

std::string slug_of(std::string_view words, char joint) {
    std::string slug;
    for (const Word& word : grammar::words_of(words)) {
        const std::string part = word.is_quoted ? slug_of(word.text, joint)
                                 : word.number  ? scene::lowered(word.typed)
                                                : word.text;
        if (word.text != "," && !part.empty()) slug.append(slug.empty() ? 0 : 1, joint).append(part);
    }
    std::ranges::replace_if(slug, [](char it) { return it == ' ' || it == '.' || it == '?'; }, joint);
    return slug;
}

std::vector<scene::Actor> characters_of(const grammar::Screenplay& screenplay,
                                        const std::vector<scene::Actor>& known) {
    Census census;
    for (const grammar::Passage& passage : screenplay.passages) {
        for (const std::string& name : grammar::cue_in(passage.speaker.value_or("")).names) census.add(name);
    }
    std::optional<std::size_t> subject;
    for (const grammar::Passage& passage : screenplay.passages) {
        const std::vector<std::string> speakers = grammar::cue_in(passage.speaker.value_or("")).names;
        if (passage.speaker) subject = speakers.size() == 1 ? census.find(speakers[0]) : std::nullopt;
        for (const std::string_view part : unspoken_in(passage)) {
            for (const std::string_view sentence : grammar::sentences_of(part)) {
                const std::vector<Word> words = grammar::words_of(sentence);
                if (!passage.speaker) census.add_those_brought_on(words);
                census.take_evidence(words, subject);
            }
        }
    }

    std::vector<scene::Actor> actors;
    std::array<std::size_t, 2> of_each_sex{};
    std::size_t place = known.size();
    for (const Mentions& person : census.people) {
        const bool female = is_female(person);
        const std::size_t alike = of_each_sex.at(female ? 1 : 0)++;
        const auto same = std::ranges::find(known, grammar::key_of(person.name), [](const scene::Actor& it) {
            return grammar::key_of(it.name.value_or(it.id));
        });
        scene::Actor actor = same == known.end() ? cast_as(person, female, place++, alike)
                                                 : scene::Actor{.id = same->id,
                                                                .name = same->name,
                                                                .height = same->height,
                                                                .color = same->color,
                                                                .traits = same->traits,
                                                                .voice = same->voice,
                                                                .body = same->body};
        while (find_entry(actors, actor.id)) actor.id += '_';
        actors.push_back(std::move(actor));
    }
    return actors;
}

}  // namespace cueline::director
