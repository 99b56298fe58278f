// Hearing sentences.
#include "grammar/english/listener.h"

#include <fmt/format.h>

#include "grammar/english/orders.h"
#include "grammar/english/rewording.h"
#include "grammar/english/shot_calls.h"
#include "grammar/english/story.h"
#include "grammar/english/subjects.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

std::optional<std::size_t> last_command_of(const std::vector<Order>& orders) {
    const bool has_one = !orders.empty() && std::holds_alternative<Command>(orders.back().meaning);
    return has_one ? std::optional(orders.size() - 1) : std::nullopt;
}

/// "When Bob came in, Ada waved" is no standing order, and "Ada stopped dancing" is no ban.
bool lays_down_a_rule(const Phrase& reading) {
    return std::ranges::any_of(reading.slots, [](const Constituent& it) {
        return it.key == "standing" || it.key == "ban" || it.find("until") != nullptr;
    });
}

}  // namespace

std::string apology_for(const std::vector<PassedOver>& passed) {
    constexpr std::size_t most_named = 12;
    std::vector<std::string> words;
    std::string reasons;
    for (const PassedOver& each : std::span(passed).first(std::min(passed.size(), most_named))) {
        words.push_back(fmt::format("\"{}\"", each.words));
        if (!each.why.empty() && reasons.find(each.why) == reasons.npos) reasons += " " + each.why;
    }
    if (passed.size() > most_named) words.push_back(fmt::format("{} more", passed.size() - most_named));
    return fmt::format("I passed over {}.{}", scene::listed(words), reasons);
}

void Listener::take(const PhraseGrammar::Parse& parse, std::span<const Word> words, Understanding& heard) {
    std::optional<Objection> first;
    for (const Phrase& reading : parse.readings) {
        const Constituent sentence{.inner = reading.slots};
        const Constituent* shot = sentence.find("shot");
        std::vector<std::size_t> addressees;
        // In "When Bob waves, Ada nods", she is named inside the standing order.
        const Constituent* standing = sentence.find("standing");
        std::vector<Constituent> slots = sentence.inner;
        if (standing != nullptr) slots.insert(slots.end(), standing->inner.begin(), standing->inner.end());
        for (const Constituent& slot : slots) {
            for (std::size_t i = 0; slot.key == "everyone" && i < lexicon_.stage.actor_count(); ++i) {
                if (!discourse_.absent.contains(i)) addressees.push_back(i);
            }
            if (slot.key == "addressee" &&
                std::ranges::count(addressees, actor_named(lexicon_, slot.value)) == 0)
                addressees.push_back(actor_named(lexicon_, slot.value));
        }
        if (addressees.empty()) addressees = {discourse_.addressee};
        try {
            if (shot != nullptr)
                return heard.shots.push_back(
                    {frame_called_for(*shot, lexicon_, words, discourse_), heard.orders.size()});
            heard.addressee = addressees.back();
            const bool waits = sentence.find("sequel") != nullptr || tells_the_past(lexicon_, words);
            return append_orders(orders_for(addressees, sentence, lexicon_, words, discourse_),
                                 waits ? last_command_of(heard.orders) : std::nullopt, heard.orders);
        } catch (const Objection& objection) {
            if (!first) first = objection;
        }
    }
    throw Objection(*first);
}

/// As the grammar has it, but for slips of spelling. Throws Objection.
void Listener::hear_whole(std::string_view sentence, const std::vector<Word>& words, Understanding& heard) {
    const auto parsed = [&](const std::vector<Word>& all) {
        PhraseGrammar::Parse parse = lexicon_.parse("sentence", all);
        if (std::ranges::any_of(parse.readings, lays_down_a_rule) && tells_the_past(lexicon_, all))
            std::erase_if(parse.readings, lays_down_a_rule);
        return parse;
    };
    const PhraseGrammar::Parse parse = parsed(words);
    if (!parse.readings.empty()) return take(parse, words, heard);

    // Whoever is spoken to is the one who does not understand.
    heard.addressee = speaker_called(sentence.substr(0, sentence.find(','))).value_or(heard.addressee);
    std::optional<Objection> objection;
    for (const std::vector<Word>& respelt : respellings(lexicon_, words)) {
        const PhraseGrammar::Parse again = parsed(respelt);
        if (again.readings.empty()) continue;
        try {
            take(again, respelt, heard);
            std::ranges::copy(corrections_in(respelt), std::back_inserter(heard.corrections));
            return;
        } catch (const Objection& each) {
            if (!objection) objection = each;
        }
    }
    const auto unknown =
        std::ranges::find_if_not(words, [&](const Word& word) { return lexicon_.knows(word); });
    if (unknown != words.end()) {
        const auto hopeless = std::ranges::find_if(words, [&](const Word& word) {
            return !lexicon_.knows(word) && lexicon_.corrections_of(word).empty();
        });
        throw Objection{fmt::format("I don't know the word \"{}\".{}",
                                    (hopeless != words.end() ? hopeless : unknown)->typed,
                                    objection ? " " + objection->reply : "")};
    }
    if (parse.farthest >= words.size())
        throw Objection{fmt::format("Something is missing after \"{}\".", words.back().typed)};
    throw Objection{
        fmt::format("I don't understand \"{}\" in \"{}\".", words[parse.farthest].typed, sentence)};
}

/// False if none of it can be played. `why_not` is then replaced, if there is a better reason.
bool Listener::hear_story(std::string_view sentence, Understanding& heard, std::string& why_not) {
    Story story = story_in(sentence, lexicon_, discourse_, true);
    if (story.clauses.empty()) {
        const auto reasoned =
            std::ranges::find_if(story.passed, [](const PassedOver& it) { return !it.why.empty(); });
        const std::vector<Word> words = words_with_forms(sentence);
        if (story.passed.empty() || !lexicon_.parse("sentence", words).readings.empty()) return false;
        if (reasoned != story.passed.end()) {
            why_not = reasoned->why;
        } else if (lexicon_.opening("subject", words) && !lexicon_.names_an_actor(words[0])) {
            why_not = fmt::format("I don't understand \"{}\".", story.passed.front().words);
        }
        return false;
    }
    std::optional<std::size_t> after;
    for (Clause& clause : story.clauses) {
        if (!clause.is_meanwhile) after = last_command_of(heard.orders);
        heard.addressee = clause.actors.back();
        append_orders(std::move(clause.orders), after, heard.orders);
    }
    std::ranges::move(story.passed, std::back_inserter(heard.passed));
    std::ranges::move(story.corrections, std::back_inserter(heard.corrections));
    std::ranges::move(story.doubts, std::back_inserter(heard.doubts));
    return true;
}

void Listener::hear_sentence(std::string_view sentence, Understanding& heard) {
    const std::vector<Word> words = words_with_forms(sentence);
    if (words.size() > longest_sentence)
        return heard.passed.push_back(
            {as_typed(std::span(words).first(5)) + "…",
             fmt::format("That sentence is too long: it has over {} words.", longest_sentence)});
    try {
        hear_whole(sentence, words, heard);
    } catch (const Objection& objection) {
        std::string why_not = objection.reply;
        // A question, a ban or a standing order is of no use in part.
        const bool is_all_or_nothing =
            sentence.ends_with('?') ||
            (lexicon_.opening("prohibition", words) && !tells_the_past(lexicon_, words)) ||
            std::ranges::any_of(lexicon_.parse("sentence", words).readings, [&](const Phrase& it) {
                return it.slots.empty() || it.slots.back().key == "fact" ||
                       (lays_down_a_rule(it) && !tells_the_past(lexicon_, words));
            });
        if (is_all_or_nothing || !hear_story(sentence, heard, why_not))
            heard.passed.push_back({as_typed(words), why_not});
    }
}

/// Among lines of dialogue, a deed takes its turn as a line does.
void Listener::hear_sentences(std::string_view text, Understanding& heard) {
    const std::size_t first = heard.orders.size();
    const bool is_among_lines = std::ranges::any_of(heard.orders, &Order::is_line);
    for (const std::string_view sentence : sentences_of(text)) hear_sentence(sentence, heard);
    for (Order& order : std::span(heard.orders).subspan(first)) {
        const scene::Action* action = action_of(lexicon_.stage, order);
        order.is_line = is_among_lines && std::holds_alternative<Command>(order.meaning) &&
                        (action == nullptr || !action->mood);
    }
}

bool Listener::calls_a_shot(std::string_view line) const {
    const std::vector<Word> words = words_of(line);
    return words.size() <= longest_sentence && !lexicon_.parse("shot", words).readings.empty();
}

void Listener::hear_paragraph(Lines lines, Understanding& heard) {
    speaker_.reset();
    if (lines.empty() || hear_laid_out_speech(lines, heard)) return;
    for (const std::string_view line : lines) {
        if (!hear_line(line, heard)) hear_sentences(line, heard);
    }
}

Understanding Listener::hear(std::string_view text, std::optional<std::size_t> addressee) {
    const Discourse before = discourse_;
    Understanding heard{.addressee = discourse_.addressee = addressee.value_or(discourse_.addressee)};
    discourse_.travelled.clear();
    if (discourse_.people.empty()) discourse_.mention(discourse_.addressee);
    std::vector<std::string_view> paragraph;
    for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        const std::string_view line = scene::trimmed(text.substr(start, end - start));
        if (!line.empty()) paragraph.push_back(line);
        if (!line.empty() && end < text.size()) continue;
        hear_paragraph(paragraph, heard);
        paragraph.clear();
    }
    if (!heard.orders.empty() || !heard.shots.empty()) return heard;
    discourse_ = before;
    return {.addressee = heard.addressee,
            .objection = heard.passed.empty() ? "There is nothing to do in that." : heard.passed.front().why};
}

}  // namespace cueline::grammar
