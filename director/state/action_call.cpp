#include "director/state/action_call.h"

#include <fmt/format.h>

namespace cueline::director {

std::string Origin::told() const {
    return kind == Kind::stroke      ? "stroke " + id
           : kind == Kind::direction ? "direction " + id
                                     : fmt::format("the duty \"{}\"", duty);
}

scene::Diagnostic problem_with(const Setup& setup, const ActionCall& call, scene::Severity severity,
                               scene::Code code, const std::string& what) {
    const Origin& origin = call.origin;
    const scene::CastMember& member = setup.stage[call.actor];
    scene::Diagnostic diagnostic(
        severity, code, {origin.id},
        fmt::format("{} \"{}\" {}", origin.kind == Origin::Kind::stroke ? "stroke" : "direction", origin.id,
                    what));
    if (origin.kind == Origin::Kind::duty) {
        diagnostic.about = {member.id};
        diagnostic.message =
            fmt::format("{}: {}'s duty \"{}\" {}", origin.whereabouts, member.name, origin.duty, what);
    }
    if (const std::optional<PropId> prop = call.prop || !call.goal ? call.prop : call.goal->prop())
        diagnostic.about.insert(diagnostic.about.begin(), setup.stage[*prop].id);
    return diagnostic;
}

scene::Diagnostic cannot_be_done(const Setup& setup, const ActionCall& call, const std::string& cause) {
    scene::Diagnostic diagnostic = problem_with(setup, call, scene::Severity::error,
                                                scene::Code::cannot_be_done, "cannot be done: " + cause);
    diagnostic.cause = cause;
    return diagnostic;
}

std::string id_of(const scene::Stage& stage, Entity entity) {
    if (const std::optional<ActorId> actor = entity.actor()) return stage[*actor].id;
    return entity.prop() ? stage[*entity.prop()].id : stage[*entity.room()].id;
}

}  // namespace cueline::director
