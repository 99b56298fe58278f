// English's front door: text goes in, and orders come out.
#pragma once

#include "grammar/english/referents.h"

namespace cueline::grammar {

/// Hears directions one after another, and keeps track of who is spoken to and what "it" is.
class Listener {
public:
    /// The stage needs an actor.
    explicit Listener(const scene::Stage& stage) : lexicon_(stage) {}

    /// Sentences, and dialogue, as "ADA: Well. (beat) Hello." or laid out as in a screenplay. What is not
    /// understood is passed over. If that is all of it, it is as if none had been heard. `addressee` is who
    /// it is for unless it names someone.
    Understanding hear(std::string_view text, std::optional<std::size_t> addressee = {});

    /// Whether a line starts a speech, as "ADA: Well." does.
    bool names_a_speaker(std::string_view line) const {
        const std::size_t colon = line.find(':');
        return colon != line.npos && speaker_called(line.substr(0, colon));
    }

private:
    using Lines = std::span<const std::string_view>;

    // In listener.cpp.
    void hear_paragraph(Lines lines, Understanding& heard);
    void hear_sentences(std::string_view text, Understanding& heard);
    void hear_sentence(std::string_view sentence, Understanding& heard);
    void hear_whole(std::string_view sentence, const std::vector<Word>& words, Understanding& heard);
    bool hear_story(std::string_view sentence, Understanding& heard, std::string& why_not);
    void take(const PhraseGrammar::Parse& parse, std::span<const Word> words, Understanding& heard);
    bool calls_a_shot(std::string_view line) const;

    // In dialogue.cpp.
    bool hear_laid_out_speech(Lines lines, Understanding& heard);
    bool hear_line(std::string_view line, Understanding& heard);
    void start_speech(std::size_t speaker, std::string_view name, Understanding& heard);
    void say(std::string_view words, Understanding& heard);
    void hear_tone(std::string_view aside, Understanding& heard);
    void hear_aside(std::string_view aside, Understanding& heard);
    bool reads_as_a_direction(std::string_view line) const;
    std::optional<std::size_t> speaker_called(std::string_view name) const {
        return lexicon_.actor_called(name.substr(0, name.find('(')));
    }

    Lexicon lexicon_;
    Discourse discourse_;
    std::optional<std::size_t> speaker_;  ///< of the line before, which the next may go on from
    Command tone_;                        ///< how the rest of their speech is spoken
};

/// 'I passed over "like a ninja".'
std::string apology_for(const std::vector<PassedOver>& passed);

/// Whether what stands in brackets after a speaker's name says that they are not seen, as "V.O." does.
bool is_off_screen(std::string_view extension);

}  // namespace cueline::grammar
