#include "director/script/calls.h"

#include <fmt/format.h>

#include "director/state/situation.h"
#include "scene/entries.h"
#include "scene/limits.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

constexpr double step_length = 0.65;  // metres, at the standard height

ActionId action_named(const Setup& setup, const std::string& name, bool is_a_prop_verb) {
    const std::optional<ActionId> verb = is_a_prop_verb ? setup.actions().find_prop_verb(name) : std::nullopt;
    return verb ? *verb : setup.actions().find(name).value();
}

/// A wait, a turn or a wave follows no curve. If its timing is drawn, it lasts as long as the pen was down.
std::optional<double> seconds_of_the_pen(const scene::Stroke& stroke, const grammar::Motion& motion,
                                         const scene::Action& action) {
    using scene::Generator;
    const Generator generator = action.motion.generator;
    const bool goes_on =
        generator == Generator::wait || generator == Generator::turn || generator == Generator::rotate ||
        std::ranges::any_of(action.phases,
                            [](const scene::Action::Phase& it) { return it.loop.has_value(); });
    if (stroke.timing != scene::Timing::drawn || !goes_on || motion.is_bare || motion.to - motion.from < 1 ||
        stroke.times.empty() || stroke.times.back() <= stroke.times.front())
        return std::nullopt;
    return std::min(stroke.times.back() - stroke.times.front(), scene::limits::seconds) /
           stroke.speed.value_or(1);
}

void fill_parties(const Situation& world, const grammar::Command& command, const scene::Action& action,
                  ActionCall& call) {
    const auto resolve = [&](const std::optional<grammar::Referent>& referent) {
        return referent ? std::optional(world.resolve(*referent, call.actor)) : std::nullopt;
    };
    const std::optional<Entity> object = resolve(command.object);
    call.goal = resolve(command.goal);
    call.reference = resolve(command.from);
    if (object && (command.uses || action.prop)) {
        call.prop = object->prop();
        if (!call.prop)
            throw grammar::Objection{
                fmt::format("I can't {} {}.", scene::spoken(command.action), world.name_of(*object))};
    } else if (!call.goal) {
        call.goal = object;
    }
    if (call.goal) call.aim = world.place_of(*call.goal);
}

}  // namespace

ActionCall call_for_motion(const Setup& setup, ActorId actor, const DrawnMotion& drawn) {
    const std::vector<grammar::Motion>& motions = setup.tree.motions;
    const grammar::Motion& motion = motions[drawn.motion];
    const scene::Stroke& stroke = setup.scene.strokes[motion.stroke];
    const ActionId action = action_named(setup, motion.action, motion.uses);
    // A sign's label is what its `as` would be.
    const grammar::Reading& reading = setup.tree.readings[motion.stroke];
    const std::optional<std::string> clip =
        reading.overhead ? scene::Stroke{.as = reading.label}.clip() : stroke.clip();
    ActionCall call{
        .action = setup.stage[action].played_as.value_or(action),
        .asked = action,
        .uses_verb = motion.uses,
        .actor = actor,
        .manner = {.speed = stroke.speed, .energy = stroke.energy, .duration = stroke.duration},
        .text = clip.value_or(""),
        .seed = setup.scene.seed * 7919 + motion.stroke,
        .drawn = &motion,
        .stroke = &stroke,
        .done = drawn.done,
        .origin = {.id = stroke.id, .node = motion.node, .forbid = stroke.forbid, .delay = stroke.delay}};
    if (!stroke.duration) call.manner.duration = seconds_of_the_pen(stroke, motion, setup.stage[call.action]);
    std::optional<std::size_t> partner = motion.target;
    if (!partner && stroke.target && setup.stage[call.action].partner)
        partner = find_entry(setup.scene.actors, *stroke.target);
    if (partner) call.goal = grammar::entity_of(ActorId(*partner));
    if (motion.prop && (motion.uses || motion.errand || setup.stage[call.action].prop)) {
        call.prop = PropId(*motion.prop);
    } else if (motion.prop) {
        call.goal = grammar::entity_of(PropId(*motion.prop));
    }
    for (std::size_t next = drawn.motion + 1; !motion.rides && next < motions.size() && motions[next].rides;
         ++next) {
        if (motions[next].rides->share >= drawn.done)
            call.riders.push_back(call_for_motion(setup, actor, {next}));
    }
    return call;
}

ActionCall outline_of(const Setup& setup, const Request& request, const grammar::Command& command) {
    const ActionId asked = action_named(setup, command.action, command.uses);
    const scene::Action& action = setup.stage[asked];
    ActionCall call{.action = action.played_as.value_or(asked),
                    .asked = asked,
                    .uses_verb = command.uses,
                    .actor = request.actor,
                    .manner = {.speed = command.speed,
                               .energy = command.energy,
                               .seconds = command.seconds,
                               .metres = command.metres,
                               .degrees = command.degrees,
                               .bearing = command.bearing,
                               .relation = command.relation,
                               .times = command.times,
                               .clip = command.clip,
                               .course = command.course,
                               .is_mimed = command.is_mimed},
                    .text = command.text,
                    .seed = setup.scene.seed * 7919 + request.origin.request.value_or(RequestId()),
                    .origin = request.origin};
    Manner& manner = call.manner;
    if (command.seconds) manner.duration = *command.seconds / command.times;
    if (!command.metres && command.steps)
        manner.metres = *command.steps * step_length * command.course.size * setup.body(request.actor).scale;
    if (!command.mood.empty()) manner.mood = setup.actions().find(command.mood);
    manner.addressee = command.addressee;
    if (command.gait) manner.gait = setup.actions().find(*command.gait);
    for (const grammar::Command& other : command.meanwhile)
        call.meanwhile.push_back(outline_of(setup, request, other));
    return call;
}

ActionCall call_for_command(const Show& show, const Request& request) {
    const auto& told = std::get<ToldCommand>(request.what);
    const Situation world(show,
                          request.duty != nullptr ? Situation::View::after_duties : Situation::View::planned);
    ActionCall call = outline_of(show.setup, request, told.command);
    if (!call.manner.duration) call.manner.duration = told.duration;
    call.sound = told.sound;
    call.destination = told.destination;
    fill_parties(world, told.command, show.stage()[call.asked], call);
    for (std::size_t i = 0; i < call.meanwhile.size(); ++i)
        fill_parties(world, told.command.meanwhile[i], show.stage()[call.meanwhile[i].asked],
                     call.meanwhile[i]);
    return call;
}

}  // namespace cueline::director
