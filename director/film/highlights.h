// What is worth seeing in a take, and how much.
#pragma once

#include "director/film/blocking.h"

namespace cueline::director::filming {

struct Highlight : motionlib::Span {
    enum class Sort : std::uint8_t {
        setting,  ///< where they all are
        speech,
        banter,  ///< lines that are too quick to cut between
        reaction,
        gesture,  ///< of the upper body
        feat,     ///< of the whole
        journey,
    };
    Sort sort = Sort::setting;
    double worth = 0;  ///< of each second; a line of dialogue has 6
    ActorId actor;
    std::optional<PropId> vehicle;  ///< that is seen in the actor's place
    std::optional<Entity> other;    ///< whom or what it is aimed at
    bool involves_other = false;    ///< the two are to be seen together
    bool is_intense = false;
    const scene::Room* room = nullptr;
    const Step* step = nullptr;  ///< that it starts with, if any

    bool is_a_deed() const { return sort == Sort::gesture || sort == Sort::feat; }
};

/// By start time.
std::vector<Highlight> highlights_of(const Performance& performance);

}  // namespace cueline::director::filming
