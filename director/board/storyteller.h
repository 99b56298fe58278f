// The words under each panel of a storyboard.
#pragma once

#include <span>

#include "director/board/happenings.h"
#include "grammar/english/verb_forms.h"

namespace cueline::director {

/// What one person says without a break, as a script sets it.
struct Speech {
    std::string speaker;
    bool is_off_screen = false;
    std::string manner;  ///< "angry, to Rosa"
    std::string text;
};

/// It is asked about the panels in their order, since it remembers whom it last spoke of, and in what mood.
class Storyteller {
public:
    using Told = std::span<const Happening* const>;
    using IsSeen = std::function<bool(ActorId)>;

    explicit Storyteller(const Performance& performance)
        : performance_(performance), stage_(performance.stage) {}

    /// "Tom and Rosa sit in the kitchen. Rosa has the bag."
    std::string opening(const scene::Scene& scene) const;

    /// "He walks to the door and opens it."
    std::string action(Told happenings, const IsSeen& is_seen);
    std::vector<Speech> dialogue(Told happenings, const IsSeen& is_seen);

    // For a picture in which nothing is done: "We see Ada and Bob.", "Rosa listens."
    std::string introduction(const std::vector<ActorId>& actors) const;
    std::string reaction(const std::vector<ActorId>& onlookers, bool to_words);

    /// Other words than its own have come between, so the next subject needs a name.
    void lose_the_thread() { subject_.reset(); }

private:
    using Moods = std::map<ActorId, ActionId>;
    std::string predicate(Told happenings, grammar::Tense tense, bool is_alone,
                          std::string& last_referred_to) const;
    std::string new_mood(const Happening& happening, Moods& told) const;

    const Performance& performance_;
    const scene::Stage& stage_;
    std::optional<ActorId> subject_;  ///< of the last sentence, if nobody else has been in the way since
    std::string object_;              ///< the id of what that sentence last referred to
    Moods moods_in_action_;
    Moods moods_in_speech_;
};

}  // namespace cueline::director
