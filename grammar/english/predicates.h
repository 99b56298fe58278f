// What the subject of a clause does, as far as that can be made out.
#pragma once

#include "grammar/english/referents.h"
#include "grammar/english/thesaurus.h"

namespace cueline::grammar {

/// One deed of a sentence, and those who do it.
struct Clause {
    std::vector<std::size_t> actors;
    std::vector<Order> orders;
    std::string plain;  ///< in the present tense, with names for pronouns, and without what was passed over
    bool is_ongoing = false;    ///< as in "is sitting" or "waving"
    bool is_meanwhile = false;  ///< it starts with the clause before, and not after it
};

/// Where each clause ends, what in it was passed over, and what was taken for something else.
struct Predicate {
    Clause clause;
    std::size_t end = 0;      ///< with the words after the deed that are passed over
    bool has_a_tail = false;  ///< there are such words
    std::vector<Word> verb;   ///< for a clause after it that has none
    std::vector<PassedOver> passed;
    std::vector<std::string> corrections;
    std::vector<std::string> doubts;
};

/// Each run of words that the reading skips.
std::vector<PassedOver> skipped_by(const Phrase& reading, std::span<const Word> words);

class PredicateReader {
public:
    PredicateReader(const Lexicon& lexicon, Discourse& discourse)
        : lexicon_(lexicon), discourse_(discourse), senses_(*lexicon.stage.actions) {}

    /// The reading that makes most of the words from the first on. Nothing is passed over that could change
    /// what the deed is, such as its object. Throws Objection, whose reply is empty if there is nothing to
    /// say of why.
    Predicate read(std::span<const Word> words, const std::vector<std::size_t>& actors);

    /// Whether a deed starts with the first word, which is a verb in some form other than the plain one.
    bool starts_a_deed(std::span<const Word> words) const;

    /// The first place from there on at which another clause could start, or else the end.
    std::size_t next_joint(std::span<const Word> words, std::size_t from) const;

private:
    struct Attempt {
        std::vector<Word> words;  ///< in the same places as the sentence's
        Phrase reading;
        std::string doubt;
    };

    std::optional<std::size_t> verb_in(std::span<const Word> words) const;
    void add_attempts(const std::vector<Word>& words, const std::string& doubt,
                      std::vector<Attempt>& attempts) const;
    std::vector<Attempt> attempts_at(std::span<const Word> words) const;
    std::optional<Predicate> accept(const Attempt& attempt, std::vector<std::size_t> actors);
    bool can_do_without(std::span<const Word> tail, const Word& verb, const Order& order) const;
    std::string plainly(const Attempt& attempt, const Constituent& slots, const Clause& clause) const;
    std::string why_not(std::span<const Word> words) const;

    const Lexicon& lexicon_;
    Discourse& discourse_;
    ActionSenses senses_;
};

}  // namespace cueline::grammar
