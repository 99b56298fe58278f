// One thing that an actor has been asked for, while it waits its turn.
#pragma once

#include "director/state/action_call.h"

namespace cueline::director {

/// A request interrupts those that are no more pressing, and they are taken up again after it.
enum class Priority : std::uint8_t { role, script, standing_order, direction };

/// From variables to what they stand for.
using Bindings = std::map<std::string, Entity>;

/// A motion of the parse tree, from a share of its path on.
struct DrawnMotion {
    std::size_t motion = 0;
    double done = 0;
};

/// A command, with what has been decided about it. That outlasts an interruption.
struct ToldCommand {
    grammar::Command command;
    std::optional<double> duration;              ///< of its direction
    std::optional<std::filesystem::path> sound;  ///< of what it says
    std::optional<scene::Mark> destination;      ///< of a move that is measured from where it began
};

struct Request {
    ActorId actor;
    Priority priority = Priority::script;
    std::variant<DrawnMotion, ToldCommand, grammar::Question, grammar::Ban, grammar::StandingOrder,
                 NoteChange>
        what;
    Origin origin;
    const Duty* duty = nullptr;
    Bindings bindings;
    std::optional<std::size_t>
        follows;  ///< the line of dialogue before it, among those that are given with it
};

}  // namespace cueline::director
