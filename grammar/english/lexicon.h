// The words that a scene adds to English: the names of what is in it, and its kinds' nouns, verbs and
// qualities.
#pragma once

#include "grammar/english/meaning.h"
#include "grammar/english/phrase_grammar.h"
#include "scene/stage.h"

namespace cueline::grammar {

/// english.grammar, with the patterns of those actions. Throws FileError.
std::shared_ptr<const PhraseGrammar> english_for(const scene::ActionLibrary& actions);

/// All is by key_of().
class Lexicon {
public:
    explicit Lexicon(const scene::Stage& stage);

    struct Verb {
        const scene::Kind* kind = nullptr;
        const scene::Kind::Use* use = nullptr;
    };

    /// Parses with english.grammar, from that rule.
    PhraseGrammar::Parse parse(const std::string& start, std::span<const Word> words) const;

    /// The longest reading of that rule that starts with the first word, if there is one.
    std::optional<Phrase> opening(const std::string& rule, std::span<const Word> words,
                                  bool may_skip = false) const;

    /// Whether the rule reads that word alone.
    bool is_a(const std::string& rule, const std::string& word) const;

    bool knows(const Word& word) const;
    bool names_an_actor(const Word& word) const;

    /// The actor of whom that is the whole name or id, or else the only one who answers to it.
    std::optional<std::size_t> actor_called(std::string_view name) const;

    /// The words that this could be a slip for, the likeliest first.
    std::vector<std::string> corrections_of(const Word& word) const;

    const scene::Stage& stage;
    std::map<std::string, std::set<Entity>> names;  ///< whole names and ids
    std::map<std::string, std::set<Entity>> nouns;  ///< for a sort of thing
    std::map<std::string, std::set<Entity>> adjectives;
    std::map<std::string, std::vector<Quality>> qualities;
    std::map<std::string, std::vector<Verb>> verbs;

private:
    void add_name(const std::string& name, Entity entity);
    void add_kind(const scene::Kind& kind);
    std::string learn(std::string_view phrase);
    std::vector<Phrase> read_free_words(std::span<const Word> words, std::size_t from) const;
    std::vector<Phrase> read_elsewhere(std::span<const Word> words, std::size_t from) const;
    std::vector<Phrase> read_terminal(const std::string& name, std::span<const Word> words,
                                      std::size_t from) const;

    std::shared_ptr<const PhraseGrammar> english_;
    std::set<std::string> words_;
    std::set<std::string> verb_heads_;
    std::set<std::string> particles_;
};

/// "Ada", "the front door", "room 1". What shares its name with something else is told by its id too.
std::string name_of(const scene::Stage& stage, Entity entity);

/// "red", "brown", "grey"...
std::string_view name_of(scene::Color color);

}  // namespace cueline::grammar
