// Which duty an actor takes up, and the notes through which roles tell each other things.
#pragma once

#include <random>

#include "director/acting/role.h"
#include "director/acting/situation.h"

namespace cueline::director {

/// From variables to what they stand for.
using Bindings = std::map<std::string, Entity>;

/// The command with its variables filled in. What set off a standing order is the variable "cause".
grammar::Command filled_in(grammar::Command command, const Bindings& bindings);

class Duties {
public:
    explicit Duties(const Blackboard& board);

    struct Choice {
        const Duty* duty = nullptr;
        Bindings bindings;
    };

    /// The most pressing duty whose tests hold, for the oldest note and the nearest thing. What it found
    /// `free` is the actor's until they next choose.
    std::optional<Choice> choose(std::size_t actor, const Role& role);

    void jot(const Jotting& jotting, const Bindings& bindings);

    /// The actor is not to try that duty again for a while.
    void put_off(std::size_t actor, const std::string& duty);

    void release_claims(std::size_t actor);

private:
    struct Note {
        std::string word;
        std::vector<Entity> about;
        double time = 0;
    };
    using Found = std::function<bool(const Bindings&)>;

    /// Calls `found` for each way to pass the tests, until it returns true.
    bool search(std::span<const Query> tests, const Bindings& bindings, const Found& found);
    bool search_notes(std::span<const Query> tests, const Bindings& bindings, const Found& found);
    bool passes(const Query& test, const Bindings& bindings);
    bool is_free(Entity entity) const;

    const Blackboard& board_;
    Situation world_;
    std::optional<grammar::Lexicon> lexicon_;
    std::mt19937_64 random_;
    std::vector<Note> notes_;  ///< oldest first
    std::map<Entity, std::size_t> claims_;
    std::map<std::pair<std::size_t, std::string>, double> put_off_;  ///< until when

    // Of the actor who is choosing.
    std::size_t actor_ = 0;
    std::vector<Entity> nearest_;
    std::size_t work_ = 0;
};

}  // namespace cueline::director
