#include "grammar/english/predicates.h"

#include <fmt/format.h>

#include "grammar/english/orders.h"
#include "grammar/english/rewording.h"
#include "grammar/english/subjects.h"
#include "grammar/english/verb_forms.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

constexpr double cost_of_a_synonym = 0.5;  // where each word that is read is worth 1
constexpr std::size_t most_gaps = 3;

/// Whether the dictionary has the verb and the words after it as one, as it has "turn on" and "fall in love".
bool is_an_idiom(const Word& verb, std::span<const Word> tail) {
    std::string phrase = base_of(verb.text, WordClass::verb).value_or(verb.text);
    for (std::size_t i = 0; i < std::min<std::size_t>(tail.size(), 3); ++i) {
        phrase += "_" + tail[i].text;
        const bool is_a_particle = tail[0].text == "on" || tail[0].text == "off" || tail[0].text == "up" ||
                                   tail[0].text == "out" || tail[0].text == "after" || tail[0].text == "for";
        if ((i > 0 || is_a_particle) && !wordnet::senses_of(phrase, WordClass::verb).empty()) return true;
    }
    return false;
}

/// It does not say with what or with whom, and one would be found for it.
bool leaves_a_party_open(const Command& command, const scene::Action* action) {
    if (action == nullptr) return command.object && command.object->words.empty();
    return (action->prop && !command.object) ||
           (action->partner && !action->partner->is_optional && !command.goal);
}

}  // namespace

std::vector<PassedOver> skipped_by(const Phrase& reading, std::span<const Word> words) {
    std::vector<PassedOver> passed;
    for (std::size_t first = 0, last = 0; first < reading.end; first = last + 1) {
        for (last = first; last < reading.end && reading.skipped[last];) ++last;
        if (last > first) passed.push_back({as_typed(words.subspan(first, last - first))});
    }
    return passed;
}

std::optional<std::size_t> PredicateReader::verb_in(std::span<const Word> words) const {
    const std::optional<Phrase> helpers = lexicon_.opening("before-the-verb", words);
    std::size_t verb = helpers ? helpers->end : 0;
    while (verb < words.size() &&
           (words[verb].text == "," ||
            (verb + 1 < words.size() && lexicon_.is_a("feeling", words[verb].text) && is_past(words[verb])) ||
            (words[verb].is_optional &&
             (words[verb].is_reworded || !base_of(words[verb].text, WordClass::verb)))))
        ++verb;
    return verb < words.size() && !words[verb].is_quoted ? std::optional(verb) : std::nullopt;
}

bool PredicateReader::starts_a_deed(std::span<const Word> words) const {
    return !words.empty() && (lexicon_.opening("helper", words.first(1)) ||
                              (is_inflected(words[0]) && (usual_class_of(words[0].text) == WordClass::verb ||
                                                          lexicon_.opening("predicate", words))));
}

std::size_t PredicateReader::next_joint(std::span<const Word> words, std::size_t from) const {
    while (from < words.size() && (words[from].is_quoted || !lexicon_.is_a("link", words[from].text))) ++from;
    return from;
}

void PredicateReader::add_attempts(const std::vector<Word>& words, const std::string& doubt,
                                   std::vector<Attempt>& attempts) const {
    const auto add = [&](const std::vector<Word>& variant, std::size_t least_end) {
        PhraseGrammar::Parse parse = lexicon_.parse("predicate", variant);
        std::ranges::move(parse.readings, std::back_inserter(parse.openings));
        std::size_t farthest = 0;
        for (Phrase& reading : parse.openings) {
            farthest = std::max(farthest, reading.end);
            if (reading.end >= least_end) attempts.push_back({variant, std::move(reading), doubt});
        }
        return farthest;
    };
    const std::size_t read = add(words, 1);
    if (read == 0 || read == words.size() || !lexicon_.opening("adjunct", std::span(words).subspan(read)))
        return;

    // In "walks like a zombie to the door", what is understood goes on after a gap.
    std::vector<Word> gapped = words;
    for (std::size_t next = read + 1, gaps = 0; next < next_joint(words, read) && gaps < most_gaps; ++next) {
        gapped[next - 1] = {.typed = words[next - 1].typed, .is_optional = true};
        if (lexicon_.is_a("negation", words[next - 1].text)) break;
        if (lexicon_.is_a("resumption", words[next].text)) add(gapped, next + 1), ++gaps;
    }
}

/// As the words stand, and with the verb as the thesaurus has it. The likeliest is first.
std::vector<PredicateReader::Attempt> PredicateReader::attempts_at(std::span<const Word> given) const {
    std::vector<Word> words(given.begin(), given.end());
    std::vector<Attempt> attempts;
    add_attempts(words, "", attempts);
    const std::size_t as_they_stand = attempts.size();
    if (const auto verb = verb_in(words); verb && !lexicon_.is_a("adjunct", words[*verb].text)) {
        const std::string base = base_of(words[*verb].text, WordClass::verb).value_or("");
        const Tense tense = words[*verb].text.ends_with("ing") ? Tense::ongoing
                            : is_past(words[*verb])            ? Tense::past
                            : is_inflected(words[*verb])       ? Tense::present
                                                               : Tense::plain;
        for (const bool with_the_next : {true, false}) {
            if (with_the_next && *verb + 1 == words.size()) continue;
            auto match = senses_.match_for(with_the_next ? base + "_" + words[*verb + 1].text : base);
            // However one "wobbles into the kitchen", one gets there.
            if (!match && !with_the_next && is_a_verb_of(wordnet::topic::motion, base) &&
                lexicon_.opening("place", given.subspan(*verb + 1)))
                match = {lexicon_.stage[lexicon_.stage.actions->serving(scene::Need::travelling)].name, true};
            // A verb that has patterns of its own means what they say.
            if (!match || match->verb == base || (!with_the_next && as_they_stand > 0)) continue;
            std::vector<Word> variant = words;
            variant[*verb] = {
                conjugated(match->verb, tense), words[*verb].typed, false, {}, {match->verb}, false, true};
            if (with_the_next)
                variant[*verb + 1] = {.text = ",", .typed = words[*verb + 1].typed, .is_reworded = true};
            add_attempts(variant,
                         match->is_a_way_of ? fmt::format("\"{}\" is played as a plain \"{}\"",
                                                          words[*verb].typed, match->verb)
                                            : "",
                         attempts);
        }
    }
    for (Attempt& each : std::span(attempts).subspan(as_they_stand)) each.reading.cost += cost_of_a_synonym;
    std::ranges::stable_sort(
        attempts, {}, [](const Attempt& each) { return each.reading.cost - double(each.reading.end); });
    return attempts;
}

bool PredicateReader::can_do_without(std::span<const Word> tail, const Word& verb, const Order& order) const {
    const auto& command = std::get<Command>(order.meaning);
    const scene::Action* action = action_of(lexicon_.stage, order);
    const auto is_said_of_a_thing = [&] { return lexicon_.opening("aimed", tail).has_value(); };
    while (!tail.empty() && tail[0].is_optional && usual_class_of(tail[0].text) != WordClass::adjective)
        tail = tail.subspan(1);
    if (tail.empty() || (tail.size() == 1 && tail[0].is_optional)) return true;
    if (!lexicon_.opening("adjunct", tail)) {
        if (command.course.shape == Course::Shape::there_and_back) return true;  // "up and down the hall"
        // An object, then. A kick or a throw is the same without one.
        return discourse_.is_a_story && action != nullptr && !command.goal && !command.object &&
               lexicon_.opening("determiner", tail) && !lexicon_.opening("negation", tail) &&
               (action->motion.generator == scene::Generator::kick ||
                (action->partner && action->partner->is_optional && !action->prop) ||
                (action->prop && action->prop->can_be_mimed));
    }
    const bool travels = action != nullptr && finds_its_own_way(action->motion.generator);
    if (!travels && tail.data() == &verb + 1 && is_an_idiom(verb, tail)) return false;
    // "Runs to the park" is still a run, but "goes to the park" is nothing without it. One who is given an
    // order can be told again.
    if (travels && !command.gait && !command.bearing && !command.goal &&
        action->motion.generator == scene::Generator::move && lexicon_.opening("bound-for", tail))
        return false;
    return !is_said_of_a_thing() || (discourse_.is_a_story && !leaves_a_party_open(command, action));
}

std::string PredicateReader::plainly(const Attempt& attempt, const Constituent& slots,
                                     const Clause& clause) const {
    std::vector<std::string> names;
    for (const std::size_t actor : clause.actors) names.push_back(lexicon_.stage.cast[actor].name);
    std::string text = scene::listed(names);
    const bool is_plural = names.size() > 1;
    const Constituent& command = *slots.find("command");
    if (command.find("elsewhere") != nullptr)
        return fmt::format("{} {}.", text,
                           conjugated(command.value_of("action"), is_plural ? Tense::plain : Tense::present));
    bool has_a_verb = command.find("verbless") != nullptr;
    if (has_a_verb)
        text += command.value_of("verbless") == "place" ? (is_plural ? " stand" : " stands")
                                                        : (is_plural ? " are" : " is");
    for (std::size_t i = command.from; i < command.to; ++i) {
        const Word& word = attempt.words[i];
        if (attempt.reading.skipped[i] || (word.text == "," && !word.is_quoted)) continue;
        std::string said = word.is_reworded || (!word.is_quoted &&
                                                word.typed == scene::in_capitals(word.typed) && !word.number)
                               ? word.text
                               : std::string(word.typed);
        const auto antecedent = std::ranges::find(discourse_.antecedents, i, &Discourse::Antecedent::word);
        const std::optional<std::string> base =
            has_a_verb || word.is_optional || word.is_quoted || lexicon_.is_a("feeling", word.text)
                ? std::nullopt
                : base_of(word.text, WordClass::verb);
        if (antecedent != discourse_.antecedents.end() && !is_plural && lexicon_.is_a("pronoun", word.text)) {
            const bool owns = word.bases == std::vector<std::string>{"your"} && i + 1 < command.to &&
                              topic_of(attempt.words[i + 1].text) == wordnet::topic::body;
            said = name_of(lexicon_.stage, antecedent->entity) + (owns ? "'s" : "");
        } else if (base) {
            has_a_verb = true;
            said = is_plural ? (*base == "be" ? "are" : *base) : conjugated(*base, Tense::present);
        } else if (!word.is_quoted && !lexicon_.names_an_actor(word)) {
            said = scene::lowered(said);
        }
        text += " " + said;
    }
    return text + (text.ends_with('"') || text.ends_with("”") ? "" : ".");
}

/// None if the words around the reading rule it out. Throws Objection.
std::optional<Predicate> PredicateReader::accept(const Attempt& attempt, std::vector<std::size_t> actors) {
    const std::span<const Word> words = attempt.words;
    const Constituent slots{.inner = attempt.reading.slots};
    const Constituent& command = *slots.find("command");
    const std::size_t verb =
        command.from + verb_in(words.subspan(command.from, command.to - command.from)).value_or(0);
    // "Is hugged" is not "hugs".
    if (slots.find("being") != nullptr && command.find("verbless") == nullptr && is_past(words[verb]))
        return std::nullopt;
    if (command.find("elsewhere") != nullptr && !discourse_.is_a_story) return std::nullopt;
    for (const Constituent& slot : slots.inner) {
        if (slot.key != "except") continue;
        const Constituent party{.inner = {{"party", slot.value, slot.inner}}};
        for (const std::size_t actor : actors_meant_by(party, lexicon_, discourse_))
            std::erase(actors, actor);
    }
    if (actors.empty()) return std::nullopt;

    Discourse after = discourse_;
    Predicate found{.clause = {actors, orders_for(actors, slots, lexicon_, words, after)},
                    .end = attempt.reading.end};
    const scene::Action* action = action_of(lexicon_.stage, found.clause.orders.back());
    if (action != nullptr && action->motion.generator == scene::Generator::clip &&
        !words[command.to - 1].is_quoted && std::ranges::none_of(words, &Word::is_quoted) &&
        !std::get<Command>(found.clause.orders.back().meaning).text.empty())
        return std::nullopt;
    if (found.end < words.size() && words[found.end].text == "," && words[found.end].is_reworded)
        ++found.end;  // the verb's particle
    const bool runs_on =
        starts_a_deed(words.subspan(found.end)) || lexicon_.opening("purpose", words.subspan(found.end));
    const std::span<const Word> tail =
        words.subspan(found.end, runs_on ? 0 : next_joint(words, found.end) - found.end);
    if (!can_do_without(tail, words[verb], found.clause.orders.back())) return std::nullopt;
    if (action != nullptr && action->prop && !tail.empty() && !lexicon_.opening("adjunct", tail)) {
        for (Order& order : found.clause.orders)
            std::get<Command>(order.meaning).is_mimed = !std::get<Command>(order.meaning).object;
    }
    discourse_ = std::move(after);

    found.passed = skipped_by(attempt.reading, words);
    if (std::ranges::any_of(tail, [&](const Word& word) { return !lexicon_.is_a("filler", word.text); }))
        found.passed.push_back({as_typed(tail)});
    for (std::size_t i = 0; i < found.end; ++i) {
        if (!attempt.reading.skipped[i])
            std::ranges::copy(corrections_in(words.subspan(i, 1)), std::back_inserter(found.corrections));
    }
    if (const Constituent* place = command.find("elsewhere"))
        found.corrections.push_back(fmt::format(
            "\"{}\" as off stage", as_typed(words.subspan(place->from, place->to - place->from))));
    if (!attempt.doubt.empty()) found.doubts.push_back(attempt.doubt);
    found.clause.plain = plainly(attempt, slots, found.clause);
    found.clause.is_ongoing = words[verb].text.ends_with("ing") || command.value_of("verbless") == "place";
    found.verb = {words[verb]};
    if (verb + 1 < found.end && lexicon_.is_a("particle-word", words[verb + 1].text))
        found.verb.push_back(words[verb + 1]);
    found.end += tail.size();
    found.has_a_tail = !tail.empty();
    return found;
}

std::string PredicateReader::why_not(std::span<const Word> words) const {
    const std::optional<std::size_t> verb = verb_in(words);
    if (verb && lexicon_.opening("negation", words.subspan(*verb, 1))) return "It says what is not done.";
    const std::optional<std::string> base = verb ? base_of(words[*verb].text, WordClass::verb) : std::nullopt;
    if (!base || lexicon_.knows(words[*verb]) || (!is_inflected(words[*verb]) && discourse_.is_a_story))
        return "";
    const std::optional<std::string> nearest = senses_.nearest_to(*base);
    return fmt::format("I don't know how to \"{}\".{}", *base,
                       nearest ? fmt::format(" The nearest action is \"{}\".", *nearest) : "");
}

Predicate PredicateReader::read(std::span<const Word> words, const std::vector<std::size_t>& actors) {
    std::optional<Objection> first;
    for (const Attempt& attempt : attempts_at(words)) {
        try {
            std::optional<Predicate> found = accept(attempt, actors);
            if (!found) continue;
            if (first && found->has_a_tail && !found->passed.empty()) found->passed.back().why = first->reply;
            return *std::move(found);
        } catch (const Objection& objection) {
            // What is wrong with a reading of only the first few words says nothing of the rest.
            if (!first && next_joint(words, attempt.reading.end) == attempt.reading.end) first = objection;
        }
    }
    throw Objection(first.value_or(Objection{why_not(words)}));
}

}  // namespace cueline::grammar
