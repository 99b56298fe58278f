// Errands and untimed directions come after an actor's strokes. An interlude is one that comes between them,
// because an "after" cue leads from its end to the start of one.
#pragma once

#include "director/script/request.h"

namespace cueline::director {

class Interludes {
public:
    explicit Interludes(const Setup& setup) : setup_(setup) {}

    /// Takes the errands that are interludes, and adds them to the motions that are `put_off`. Nothing comes
    /// before a motion that is put off for another reason.
    void take_errands(std::vector<bool>& put_off);

    /// Takes the direction's requests, if it is an interlude.
    bool take_direction(std::size_t number, std::vector<Request>& requests);

    /// In order: all that is to be done just before that call of the drawing.
    std::vector<Request> take_before(const ActionCall& call);

private:
    /// The motion that the cue leads to the start of, if it is of that form and the motion is that actor's.
    std::optional<std::size_t> motion_led_to(const grammar::Cue& cue, std::size_t actor) const;
    std::optional<std::size_t> doer_of(std::size_t motion) const;
    void gather(std::size_t motion, std::vector<Request>& all);

    const Setup& setup_;
    std::vector<bool> put_off_;
    std::multimap<std::size_t, std::vector<Request>> before_;  ///< by the motion that they come before
};

}  // namespace cueline::director
