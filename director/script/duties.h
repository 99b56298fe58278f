// Which duty an actor takes up, and the notes through which roles tell each other things.
#pragma once

#include <random>

#include "director/script/request.h"
#include "director/state/situation.h"
#include "grammar/english/lexicon.h"

namespace cueline::director {

/// The command with its variables filled in. What set off a standing order is the variable "cause".
grammar::Command filled_in(grammar::Command command, const Bindings& bindings);

class Duties {
public:
    explicit Duties(const Show& show);

    struct Choice {
        const Duty* duty = nullptr;
        Bindings bindings;
    };

    /// The most pressing duty whose tests hold, for the oldest note and the nearest thing. What it found
    /// `free` is the actor's until they next choose with nothing under way. With a duty under way, it is one
    /// that interrupts that.
    std::optional<Choice> choose(ActorId actor, const Role& role, const Duty* under_way);

    void change_notes(const NoteChange& change, const Bindings& bindings);

    /// The actor is not to try that duty again for a while.
    void put_off(ActorId actor, const Duty& duty);

    void release_claims(ActorId actor);

private:
    struct Note {
        std::vector<Entity> about;
        double time = 0;
    };
    using Found = std::function<bool(const Bindings&)>;

    /// Calls `found` for each way to pass the tests, until it returns true.
    bool search(std::span<const Query> tests, const Bindings& bindings, const Found& found);
    bool search_notes(std::span<const Query> tests, const Bindings& bindings, const Found& found);
    bool passes(const Query& test, const Bindings& bindings);
    bool is_free(Entity entity) const;
    bool is_called(Entity entity, const std::string& word) const;

    // What is present, the nearest first.
    const std::vector<Entity>& everything();
    const std::vector<Entity>& those_called(const std::string& word);
    void sort_by_nearness(std::vector<Entity>& entities) const;

    const Show& show_;
    std::optional<Situation> world_;  ///< as the actor who is choosing sees it
    std::optional<grammar::Lexicon> lexicon_;
    std::mt19937_64 random_;
    std::map<std::string, std::vector<Note>> notes_;  ///< by their word, oldest first
    std::map<Entity, ActorId> claims_;
    std::map<std::pair<ActorId, std::string>, double> put_off_;  ///< until when

    // Of the actor who is choosing.
    ActorId actor_;
    std::vector<Entity> nearest_;  ///< empty until it is needed
    std::map<std::string, std::vector<Entity>> called_;
    std::size_t work_ = 0;
};

}  // namespace cueline::director
