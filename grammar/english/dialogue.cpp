// Hearing lines of dialogue, and the asides in them.
#include <fmt/format.h>

#include "grammar/english/listener.h"
#include "grammar/english/story.h"
#include "grammar/english/tone.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

bool looks_like_a_name(std::string_view name) {
    name = scene::trimmed(name.substr(0, name.find('(')));
    return !name.empty() && name == scene::in_capitals(name) && name != scene::lowered(name) &&
           words_of(name).size() <= 3;
}

bool has_words(std::string_view text) {
    return std::ranges::any_of(words_of(text), [](const Word& word) { return word.text != ","; });
}

}  // namespace

bool is_off_screen(std::string_view extension) {
    const std::string key = key_of(extension);
    return key == "vo" || key == "os" || key == "oc" || key == "off" || key.starts_with("offs") ||
           key == "voiceover";
}

void Listener::hear_tone(std::string_view aside, Understanding& heard) {
    Tone tone = tone_in(aside, lexicon_);
    if (!tone.mood.empty()) tone_.mood = tone.mood;
    if (tone.energy) tone_.energy = tone.energy;
    if (tone.addressee && tone.addressee != speaker_) tone_.addressee = scene::ActorId(*tone.addressee);
    tone_.is_unseen |= is_off_screen(aside.substr(0, aside.find(')')));
    std::ranges::move(tone.corrections, std::back_inserter(heard.corrections));
}

void Listener::start_speech(std::size_t speaker, std::string_view name, Understanding& heard) {
    speaker_ = heard.addressee = discourse_.addressee = speaker;
    discourse_.mention(speaker);
    tone_ = {};
    for (std::size_t opens = name.find('('); opens != name.npos; opens = name.find('(', opens + 1))
        hear_tone(name.substr(opens + 1, name.find(')', opens) - opens - 1), heard);
}

void Listener::say(std::string_view words, Understanding& heard) {
    tone_.action = lexicon_.stage[lexicon_.stage.actions->serving(scene::Need::speaking)].name;
    tone_.text = words;
    heard.orders.push_back({speaker_.value_or(discourse_.addressee), tone_, true});
}

/// An aside such as "(waves)" is done, and one such as "(sadly)" is heard. Any other is for the reader.
void Listener::hear_aside(std::string_view aside, Understanding& heard) {
    const std::size_t speaker = speaker_.value_or(discourse_.addressee);
    if (const std::optional<double> seconds = pause_in(aside)) {
        const std::string& wait = lexicon_.stage[lexicon_.stage.actions->serving(scene::Need::pausing)].name;
        return heard.orders.push_back({speaker, Command{.action = wait, .seconds = seconds}, true});
    }
    hear_tone(aside, heard);
    const std::size_t first = heard.orders.size();
    const std::vector<Word> words = words_with_forms(aside);
    try {
        const auto parse =
            lexicon_.parse("commands", std::span(words).first(std::min(words.size(), longest_sentence)));
        if (!parse.readings.empty()) take(parse, words, heard);
        if (std::string why_not; parse.readings.empty() && !tone_in(aside, lexicon_).rest.empty())
            hear_story(aside, heard, why_not);
    } catch (const Objection& objection) {
        heard.passed.push_back({std::string(aside), objection.reply});
    }
    for (Order& order : std::span(heard.orders).subspan(first)) order.is_line = true;
    heard.addressee = discourse_.addressee = speaker;
}

/// The name has a line of its own, and so has each aside. Brackets inside a line are part of what is said.
bool Listener::hear_laid_out_speech(Lines lines, Understanding& heard) {
    const std::string_view name = lines[0];
    if (lines.size() < 2 || (names_a_speaker(name) && !name.ends_with(')'))) return false;
    const std::optional<std::size_t> speaker = name.ends_with(',') ? std::nullopt : speaker_called(name);
    if (!speaker) {
        if (!looks_like_a_name(name) || name.find_first_of(".:!") != name.npos ||
            !lexicon_.parse("sentence", words_with_forms(name)).readings.empty())
            return false;
        heard.passed.push_back({fmt::format("{}", fmt::join(lines, " ")),
                                fmt::format("There is nobody called \"{}\" here.", name)});
        return true;
    }
    start_speech(*speaker, name, heard);
    std::string words;
    for (const std::string_view line : lines.subspan(1)) {
        if (!line.starts_with('(') || line.find(')') != line.size() - 1) {
            words.append(words.empty() ? "" : " ").append(line);
            continue;
        }
        if (!words.empty()) say(words, heard);
        words.clear();
        hear_aside(line.substr(1, line.size() - 2), heard);
    }
    if (!words.empty()) say(words, heard);
    return true;
}

/// Whether it names an actor and then tells a deed, as "Bob sits down." does.
bool Listener::reads_as_a_direction(std::string_view line) const {
    const std::vector<Word> words = words_with_forms(line);
    return words.size() > 1 && words.size() <= longest_sentence && words[1].text.ends_with('s') &&
           words[1].text != "is" && words[1].text != "says" && !line.ends_with('?') && !line.ends_with('!') &&
           speaker_called(words[0].typed) &&
           !lexicon_.parse("commands", std::span(words).subspan(1)).readings.empty();
}

bool Listener::hear_line(std::string_view line, Understanding& heard) {
    const std::size_t colon = line.find(':');
    const std::string_view name = scene::trimmed(line.substr(0, colon));
    const std::optional<std::size_t> named = colon != line.npos ? speaker_called(name) : std::nullopt;
    // "CLOSE ON: Ada" is for the camera, and no speech.
    if (!named && ((colon != line.npos && calls_a_shot(line)) || (speaker_ && reads_as_a_direction(line))))
        return speaker_.reset(), false;
    if (named) {
        start_speech(*named, name, heard);
        line.remove_prefix(colon + 1);
    } else if (colon != line.npos && looks_like_a_name(name) && name != "SAY") {
        heard.passed.push_back({std::string(line), fmt::format("There is nobody called \"{}\" here.", name)});
        return speaker_.reset(), true;
    } else if (!speaker_ && key_of(line) != "beat") {
        return false;
    } else if (speaker_ && calls_a_shot(line)) {
        heard.doubts.push_back(
            fmt::format("{} says \"{}\" aloud; if it is a direction, put a blank line before it",
                        lexicon_.stage.cast[*speaker_].name, line));
    }
    while (!line.empty()) {
        const std::size_t opens = line.find('(');
        const std::size_t closes = line.find(')', opens);
        const std::string_view spoken = scene::trimmed(line.substr(0, closes == line.npos ? closes : opens));
        if (closes == line.npos) return spoken.empty() || (say(spoken, heard), true);
        const std::string_view aside = line.substr(opens + 1, closes - opens - 1);
        line.remove_prefix(closes + 1);
        // At the end of a line, an aside is about the words before it, and the full stop after it is theirs.
        const bool is_last = !has_words(line);
        if (is_last && !pause_in(aside)) hear_tone(aside, heard);
        if (!spoken.empty()) say(std::string(spoken).append(is_last ? scene::trimmed(line) : ""), heard);
        hear_aside(aside, heard);
        if (is_last) break;
    }
    return true;
}

}  // namespace cueline::grammar
