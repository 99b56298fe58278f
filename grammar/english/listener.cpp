#include "grammar/english/listener.h"

#include <utility>

#include <fmt/format.h>

#include "grammar/english/interpreter.h"
#include "grammar/english/shot_calls.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

constexpr std::size_t longest_sentence = 80;  // words
constexpr std::size_t most_respellings = 40;
constexpr std::size_t shortest_slip = 5;  // letters
constexpr double beat = 1;                // seconds

/// The sentence with its unknown words taken for slips, in each way that they could be, the likeliest first.
std::vector<std::vector<Word>> respellings(const Lexicon& lexicon, const std::vector<Word>& words) {
    std::vector<std::vector<Word>> all{words};
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::vector<std::string> corrections =
            lexicon.knows(words[i]) ? std::vector<std::string>() : lexicon.corrections_of(words[i]);
        if (corrections.empty()) continue;
        const std::vector<std::vector<Word>> before = std::exchange(all, {});
        for (const std::string& correction : corrections) {
            for (const std::vector<Word>& each : before) {
                if (all.size() < most_respellings) all.emplace_back(each)[i].text = correction;
            }
        }
    }
    return all;
}

/// "Ada and Bob shake hands" is one deed, which the first of them starts. `orders` has hers, and then his.
void pair_off(const scene::Stage& stage, std::vector<Order>& orders) {
    const std::size_t each = orders.size() / 2;
    for (std::size_t i = each; i-- > 0;) {
        auto* command = std::get_if<Command>(&orders[i].meaning);
        const std::optional<scene::ActionId> action =
            command != nullptr ? stage.actions->find(command->action) : std::nullopt;
        if (!action || command->goal || !stage[*action].partner || stage[*action].partner->step != action)
            continue;
        const scene::ActorId other(orders[each + i].actor);
        command->goal = {.candidates = {entity_of(other)}, .words = stage[other].name};
        orders.erase(orders.begin() + std::ptrdiff_t(each + i));
    }
}

/// In "run to the wall and vault it", the run does not go up to the wall. It is the vault's own run-up.
void join_run_ups(const scene::Stage& stage, std::vector<Order>& orders) {
    const auto is_made_by = [&](const Command* command, scene::Generator generator) {
        const auto action = command != nullptr ? stage.actions->find(command->action) : std::nullopt;
        return action && stage[*action].motion.generator == generator;
    };
    for (std::size_t i = 1; i < orders.size(); ++i) {
        const auto* run = std::get_if<Command>(&orders[i - 1].meaning);
        auto* vault = std::get_if<Command>(&orders[i].meaning);
        if (!(is_made_by(run, scene::Generator::gait) || is_made_by(run, scene::Generator::go)) ||
            !is_made_by(vault, scene::Generator::vault) || !run->goal || !vault->object ||
            run->goal->candidates != vault->object->candidates || !run->meanwhile.empty() ||
            orders[i - 1].actor != orders[i].actor)
            continue;
        vault->gait = is_made_by(run, scene::Generator::gait) ? run->action : run->gait;
        vault->object = run->goal;
        orders.erase(orders.begin() + std::ptrdiff_t(--i));
    }
}

}  // namespace

std::optional<std::size_t> Listener::speaker_called(std::string_view name) const {
    const auto found = lexicon_.names.find(key_of(name.substr(0, name.find('('))));
    if (found == lexicon_.names.end() || !found->second.begin()->is(Entity::Sort::actor)) return std::nullopt;
    return found->second.begin()->number;
}

void Listener::take(const PhraseGrammar::Parse& parse, std::span<const Word> words, Understanding& heard) {
    std::optional<Objection> first;
    for (const Phrase& reading : parse.readings) {
        const Constituent sentence{.inner = reading.slots};
        if (const Constituent* shot = sentence.find("shot")) {
            try {
                return heard.shots.push_back(
                    {frame_called_for(*shot, lexicon_, words, discourse_), heard.orders.size()});
            } catch (const Objection& objection) {
                if (!first) first = objection;
                continue;
            }
        }
        std::vector<std::size_t> addressees;
        for (const Constituent& slot : sentence.inner) {
            for (std::size_t i = 0; slot.key == "everyone" && i < lexicon_.stage.actor_count(); ++i)
                addressees.push_back(i);
            if (slot.key != "addressee") continue;
            const std::set<Entity>& called = lexicon_.names.contains(slot.value)
                                                 ? lexicon_.names.at(slot.value)
                                                 : lexicon_.nouns.at(slot.value);
            const std::vector<Entity> actors(called.begin(), std::ranges::find_if(called, [](Entity each) {
                                                 return !each.is(Entity::Sort::actor);
                                             }));
            if (actors.size() > 1) throw Objection{which_of(lexicon_.stage, actors)};
            addressees.push_back(actors.at(0).number);
        }
        if (addressees.empty()) addressees = {discourse_.addressee};
        try {
            std::vector<Order> orders;
            Discourse after;
            for (const std::size_t actor : addressees) {
                after = discourse_;
                if (actor != after.addressee && !after.person)
                    after.person = Referents(lexicon_, words, after).addressee();
                heard.addressee = after.addressee = actor;
                for (Meaning& meaning : interpret(sentence, lexicon_, words, after))
                    orders.push_back({actor, std::move(meaning)});
            }
            join_run_ups(lexicon_.stage, orders);
            if (addressees.size() == 2) pair_off(lexicon_.stage, orders);
            discourse_ = std::move(after);
            std::ranges::move(orders, std::back_inserter(heard.orders));
            return;
        } catch (const Objection& objection) {
            if (!first) first = objection;
        }
    }
    throw Objection(*first);
}

void Listener::hear_sentence(std::string_view sentence, Understanding& heard) {
    const std::vector<Word> words = words_of(sentence);
    if (words.size() > longest_sentence)
        throw Objection{fmt::format("That sentence is too long: it has over {} words.", longest_sentence)};
    const PhraseGrammar::Parse parse = lexicon_.parse("sentence", words);
    if (!parse.readings.empty()) return take(parse, words, heard);

    // Whoever is spoken to is the one who does not understand.
    heard.addressee = speaker_called(sentence.substr(0, sentence.find(','))).value_or(heard.addressee);
    std::optional<Objection> objection;
    const auto unknown =
        std::ranges::find_if_not(words, [&](const Word& word) { return lexicon_.knows(word); });
    for (const std::vector<Word>& respelt :
         unknown != words.end() ? respellings(lexicon_, words) : std::vector<std::vector<Word>>()) {
        const PhraseGrammar::Parse again = lexicon_.parse("sentence", respelt);
        if (again.readings.empty()) continue;
        try {
            take(again, respelt, heard);
        } catch (const Objection& each) {
            if (!objection) objection = each;
            continue;
        }
        for (std::size_t i = 0; i < words.size(); ++i) {
            if (words[i].text != respelt[i].text)
                heard.corrections.push_back(fmt::format("\"{}\" as \"{}\"", words[i].typed, respelt[i].text));
        }
        return;
    }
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

/// Takes what it knows of "(wryly, to Bob)" or "(sad but brave)".
void Listener::hear_tone(std::string_view aside, Understanding& heard) {
    const auto take_tone = [&](std::span<const Word> words) {
        const PhraseGrammar::Parse parse = lexicon_.parse("tone", words);
        if (words.empty() || parse.readings.empty()) return false;
        const Constituent slots{.inner = parse.readings[0].slots};
        if (slots.find("mood") != nullptr) tone_.mood = slots.value_of("mood");
        if (slots.find("energy") != nullptr) tone_.energy = scene::number_in(slots.value_of("energy"));
        if (const auto named = speaker_called(slots.value_of("addressee")); named && named != speaker_)
            tone_.addressee = scene::ActorId(*named);
        return true;
    };
    for (std::size_t start = 0, end = 0; start < aside.size(); start = end + 1) {
        end = std::min(aside.find_first_of(",;)", start), aside.size());
        const std::vector<Word> words = words_of(aside.substr(start, end - start));
        if (words.size() > longest_sentence) continue;
        take_tone(words);
        // Of two moods, the first is the one that is felt.
        const auto joint =
            std::ranges::find_if(words, [](const Word& it) { return it.text == "but" || it.text == "and"; });
        if (joint != words.end()) take_tone({words.begin(), joint});
        if (words.size() != 1 || words[0].text.size() < shortest_slip || lexicon_.knows(words[0])) continue;
        for (const std::vector<Word>& respelt : respellings(lexicon_, words)) {
            // Only letters in the wrong order, since "madly" is no slip for "sadly".
            if (!std::ranges::is_permutation(respelt[0].text, words[0].text) || !take_tone(respelt)) continue;
            heard.corrections.push_back(fmt::format("\"{}\" as \"{}\"", words[0].typed, respelt[0].text));
            break;
        }
    }
}

bool Listener::calls_a_shot(std::string_view line) const {
    const std::vector<Word> words = words_of(line);
    return words.size() <= longest_sentence && !lexicon_.parse("shot", words).readings.empty();
}

/// Whether it names an actor and then tells a deed, as "Bob sits down." does, or is for the camera.
bool Listener::reads_as_a_direction(std::string_view line) const {
    if (calls_a_shot(line)) return true;
    const std::vector<Word> words = words_of(line);
    return words.size() > 1 && words.size() <= longest_sentence && words[1].text.ends_with('s') &&
           speaker_called(words[0].typed) &&
           !lexicon_.parse("commands", std::span(words).subspan(1)).readings.empty();
}

bool Listener::hear_line(std::string_view line, Understanding& heard) {
    const std::size_t colon = line.find(':');
    const std::string_view name = scene::trimmed(line.substr(0, colon));
    const std::optional<std::size_t> named = colon != line.npos ? speaker_called(name) : std::nullopt;
    // "CLOSE ON: Ada" is for the camera, and no speech.
    if (!named && colon != line.npos && calls_a_shot(line)) return speaker_.reset(), false;
    if (named) {
        speaker_ = named;
        tone_ = {};
        if (const std::size_t opens = name.find('('); opens != name.npos)
            hear_tone(name.substr(opens + 1), heard);
        line.remove_prefix(colon + 1);
    } else if (colon != line.npos && !name.empty() && name == scene::in_capitals(name) &&
               words_of(name).size() <= 3 && name != "SAY") {
        throw Objection{fmt::format("There is nobody called \"{}\" here.", name)};
    } else if (!speaker_ && key_of(line) != "beat") {
        return false;
    } else if (speaker_ && reads_as_a_direction(line)) {
        heard.doubts.push_back(
            fmt::format("{} says \"{}\" aloud; if it is a direction, put a blank line before it",
                        lexicon_.stage.cast[*speaker_].name, line));
    }
    const std::size_t speaker = heard.addressee = discourse_.addressee =
        speaker_.value_or(discourse_.addressee);
    const auto name_for = [&](scene::Need need) {
        return lexicon_.stage[lexicon_.stage.actions->serving(need)].name;
    };
    const auto add = [&](Command command) { heard.orders.push_back({speaker, std::move(command), true}); };
    while (!line.empty()) {
        const std::size_t opens = line.find('(');
        const std::size_t closes = line.find(')', opens);
        const std::string_view spoken = scene::trimmed(line.substr(0, closes == line.npos ? closes : opens));
        if (!spoken.empty()) {
            tone_.action = name_for(scene::Need::speaking);
            tone_.text = spoken;
            add(tone_);
        }
        if (closes == line.npos) break;
        const std::string_view aside = line.substr(opens + 1, closes - opens - 1);
        line.remove_prefix(closes + 1);
        if (const std::string key = key_of(aside); key.ends_with("beat") || key.ends_with("pause")) {
            add({.action = name_for(scene::Need::pausing),
                 .seconds = key.find("long") != key.npos ? 2 * beat : beat});
            continue;
        }
        // An aside such as "(waves)" is done, and one such as "(sadly)" is heard. Any other is for the
        // reader.
        hear_tone(aside, heard);
        // At the end of a line, it is about the words before it.
        if (scene::trimmed(line).empty() && !spoken.empty()) heard.orders.back().meaning = tone_;
        const std::vector<Word> words = words_of(aside);
        const std::size_t first = heard.orders.size();
        try {
            const auto parse =
                lexicon_.parse("commands", std::span(words).first(std::min(words.size(), longest_sentence)));
            if (!parse.readings.empty()) take(parse, words, heard);
        } catch (const Objection&) {
            continue;
        }
        for (Order& order : std::span(heard.orders).subspan(first)) order.is_line = true;
    }
    return true;
}

Understanding Listener::hear(std::string_view text, std::optional<std::size_t> addressee) {
    const Discourse before = discourse_;
    Understanding heard{.addressee = discourse_.addressee = addressee.value_or(discourse_.addressee)};
    speaker_.reset();
    try {
        for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
            end = std::min(text.find('\n', start), text.size());
            const std::string_view line = scene::trimmed(text.substr(start, end - start));
            if (line.empty()) speaker_.reset();
            if (line.empty() || hear_line(line, heard)) continue;
            for (const std::string_view sentence : sentences_of(line)) hear_sentence(sentence, heard);
        }
        if (heard.orders.empty() && heard.shots.empty()) throw Objection{"There is nothing to do in that."};
    } catch (const Objection& objection) {
        discourse_ = before;
        return {.addressee = heard.addressee, .objection = objection.reply};
    }
    return heard;
}

}  // namespace cueline::grammar
