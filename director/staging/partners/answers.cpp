// An action that is the partner's side of another, as a catch is of a throw.
#include <fmt/format.h>

#include "director/staging/generators.h"
#include "grammar/english/referents.h"

namespace cueline::director {
namespace {

/// The actor's side of that action, if it is the last thing that they did and nobody asked for it.
std::optional<StepId> step_just_done(const Performer& who) {
    if (who.tasks().empty()) return std::nullopt;
    const StepId last = who.tasks().back().step;
    return who.step(last).what == who.call.action && who.step(last).is_inserted() ? std::optional(last)
                                                                                  : std::nullopt;
}

/// Whoever has the prop, or else the nearest who has one that would do.
std::optional<ActorId> starter_for(const Performer& who) {
    if (who.call.partner()) return who.call.partner();
    std::optional<ActorId> nearest;
    for (const ActorId other : scene::ids_between<ActorId>(0, who.stage.actor_count())) {
        const auto rank = [&](ActorId each) {
            const ActorState& state = who.world.actors[each];
            const bool has_it = who.call.prop ? state.hand_holding(*who.call.prop).has_value()
                                              : state.holding[0] || state.holding[1];
            return std::pair(!has_it, (state.mark.at - who.now.mark.at).norm());
        };
        if (other != who.actor && who.show.is_about(other) && (!nearest || rank(other) < rank(*nearest)))
            nearest = other;
    }
    return nearest;
}

}  // namespace

void answer(Performer& who) {
    const ActionId action = *who.action().answers;
    if (!step_just_done(who)) {
        const std::optional<ActorId> starter = starter_for(who);
        if (!starter)
            throw grammar::Objection{
                fmt::format("There is nobody here to {} it.", who.stage[action].words.verb)};
        stage_within(who.work, {.action = action,
                                .asked = action,
                                .actor = *starter,
                                .prop = who.call.prop,
                                .goal = grammar::entity_of(who.actor),
                                .aim = who.under_the_hips(),
                                .manner = who.call.manner,
                                .origin = who.root.origin,
                                .because = fmt::format("{} asks {} to {}", who.source(), who.name(),
                                                       who.action().words.verb)});
    }
    const std::optional<StepId> step = step_just_done(who);
    step ? who.claim_step(*step) : who.stand_by();
}

}  // namespace cueline::director
