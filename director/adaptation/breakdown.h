// A scene of a screenplay, broken down into what is done and said in turn.
#pragma once

#include "grammar/english/lexicon.h"
#include "grammar/screenplay/screenplay.h"

namespace cueline::director {

struct Breakdown {
    /// It becomes one direction.
    struct Turn {
        enum class Start : std::uint8_t { after, with, during };  ///< the turn before

        std::size_t passage = 0;
        std::string text;
        std::size_t actor = 0;
        bool is_spoken = false;
        Start start = Start::after;
    };

    /// How a member of the cast is found as the scene opens.
    struct Part {
        bool is_played = false;  ///< or else they are not in the scene at all
        bool is_offstage = false;
        bool is_seated = false;
        bool ever_sits = false;
        std::optional<scene::PropId> near;  ///< their seat, or what they are at
    };

    /// The first that anybody does with a prop.
    struct Use {
        std::size_t actor = 0;
        bool is_handled = false;  ///< by anybody; or else it is only gone to or looked at
        bool is_fetched = false;  ///< at first; or else the actor may have it already
        bool is_in_hand = false;  ///< the script says that they do
    };

    std::vector<Turn> turns;
    std::vector<Part> parts;  ///< one for each actor
    std::map<scene::PropId, Use> uses;
    std::vector<std::vector<std::string>> unplayed;  ///< the words, for each passage
};

/// What a writer leaves out is supplied: one who speaks after an exit has come back, one who enters twice has
/// left in between, and one who rises has sat down.
Breakdown break_down(std::span<const grammar::Passage> passages, const grammar::Lexicon& lexicon);

}  // namespace cueline::director
