// What WordNet says of words that Cueline has no patterns for. A word may be in any of its forms.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "grammar/english/wordnet.h"
#include "grammar/english/words.h"
#include "scene/action_library.h"

namespace cueline::grammar {

using wordnet::WordClass;

/// The words of a sentence, each with what it is an irregular form of.
std::vector<Word> words_with_forms(std::string_view text);

/// As the dictionary lists it: "strode" as a verb is "stride".
std::optional<std::string> base_of(const std::string& word, WordClass word_class);

/// None if it is not in the dictionary, as no name and no word such as "the" is.
std::optional<WordClass> usual_class_of(const std::string& word);

/// Whether it is a verb in the past tense, such as "walked" or "sat".
bool is_past(const Word& word);

/// Whether it is a verb in any form but the plain one.
bool is_inflected(const Word& word);

/// Of the commonest meanings of a noun, and then of what those are kinds of, up to so many levels: the first
/// word that is wanted.
std::optional<std::string> noun_like(const std::string& noun, int levels,
                                     const std::function<bool(const std::string&)>& is_wanted);

/// Whether a verb's commonest meaning has that topic.
bool is_a_verb_of(int topic, const std::string& verb);

/// The topic of a noun's commonest meaning.
std::optional<int> topic_of(const std::string& noun);

/// The nearest adjective that is wanted: "indignantly" and "indignation" both lead to "angry".
std::optional<std::string> adjective_like(const std::string& word,
                                          const std::function<bool(const std::string&)>& is_wanted);

/// The meanings that the actions' files claim.
class ActionSenses {
public:
    explicit ActionSenses(const scene::ActionLibrary& actions);

    struct Match {
        std::string verb;          ///< that the action's patterns have
        bool is_a_way_of = false;  ///< as to limp is of walking; or else it is a synonym
    };

    /// `verb` is as the dictionary lists it.
    std::optional<Match> match_for(const std::string& verb) const;

    /// The verb of the action whose meaning is fewest links away.
    std::optional<std::string> nearest_to(const std::string& verb) const;

private:
    std::map<wordnet::Sense, std::string> verbs_;
};

}  // namespace cueline::grammar
