// From noun phrases to what they could stand for.
#pragma once

#include "grammar/english/lexicon.h"

namespace cueline::grammar {

/// Why a sentence is not acted on, as the actor would say it.
struct Objection {
    std::string reply;
};

/// What the sentences so far have spoken of.
struct Discourse {
    std::size_t addressee = 0;
    std::vector<Referent> things;     ///< the latest last
    std::vector<std::size_t> people;  ///< the latest last
    std::vector<std::size_t> group;   ///< the last who did something together
    std::vector<std::size_t> doers;   ///< of the deed that is being read
    std::set<std::size_t> absent;     ///< who have been told to leave, and not to come back
    std::set<std::size_t> travelled;  ///< in this direction
    std::string noun;
    std::optional<Referent> cause;  ///< inside a standing order: its condition's subject

    /// It tells what happens, and gives no order. Nobody can be asked which chair is meant, so the nearest
    /// will do.
    bool is_a_story = false;

    /// A pronoun of the last sentence, and the one thing that it stands for.
    struct Antecedent {
        std::size_t word = 0;
        Entity entity;
    };
    std::vector<Antecedent> antecedents;

    void mention(std::size_t actor) {
        std::erase(people, actor);
        people.push_back(actor);
    }
};

/// Whether "he" or "she" could be said of them. `sex` is "male", "female", or empty for either.
bool is_of_sex(const scene::CastMember& member, std::string_view sex);

/// What the verb can be done to. Where there is a choice, it decides between things of one name.
struct Suits {
    std::function<bool(Entity)> test = [](Entity) { return true; };
    std::string verb;        ///< for the objection, if nothing does
    bool takes_any = false;  ///< the nearest will do, though the phrase says "the"
};

class Referents {
public:
    Referents(const Lexicon& lexicon, std::span<const Word> words, Discourse& discourse)
        : lexicon_(lexicon), words_(words), discourse_(discourse) {}

    /// Throws Objection.
    Referent read(const Constituent& phrase, const Suits& suits = {});

    Referent addressee() const {
        return {.candidates = {{Entity::Sort::actor, discourse_.addressee}}, .words = "you"};
    }
    std::string typed(const Constituent& phrase) const {
        return as_typed(words_.subspan(phrase.from, phrase.to - phrase.from));
    }

private:
    Referent read_pronoun(const Constituent& phrase, const Suits& suits) const;
    Referent read_nominal(const Constituent& phrase);
    void narrow(Referent& referent, const Constituent& modifier) const;

    const Lexicon& lexicon_;
    std::span<const Word> words_;
    Discourse& discourse_;
};

/// "Which one: the red crate or the blue crate?"
std::string which_of(const scene::Stage& stage, std::span<const Entity> candidates);

}  // namespace cueline::grammar
