// English's front door: text goes in, and orders come out.
#pragma once

#include "grammar/english/referents.h"

namespace cueline::grammar {

/// Hears directions one after another, and keeps track of who is spoken to and what "it" is.
class Listener {
public:
    /// The stage needs an actor.
    explicit Listener(const scene::Stage& stage) : lexicon_(stage) {}

    /// Sentences, and lines of dialogue such as "ADA: Well. (beat) Hello." If any of it is not understood, it
    /// is as if none had been heard. `addressee` is who it is for unless it names someone.
    Understanding hear(std::string_view text, std::optional<std::size_t> addressee = {});

    /// Whether a line starts a speech, as "ADA: Well." does.
    bool names_a_speaker(std::string_view line) const {
        const std::size_t colon = line.find(':');
        return colon != line.npos && speaker_called(line.substr(0, colon));
    }

private:
    bool hear_line(std::string_view line, Understanding& heard);
    void hear_tone(std::string_view aside, Understanding& heard);
    bool calls_a_shot(std::string_view line) const;
    bool reads_as_a_direction(std::string_view line) const;
    void hear_sentence(std::string_view sentence, Understanding& heard);
    void take(const PhraseGrammar::Parse& parse, std::span<const Word> words, Understanding& heard);
    std::optional<std::size_t> speaker_called(std::string_view name) const;

    Lexicon lexicon_;
    Discourse discourse_;
    std::optional<std::size_t> speaker_;  ///< of the line before, which the next may go on from
    Command tone_;                        ///< how the rest of their speech is spoken
};

}  // namespace cueline::grammar
