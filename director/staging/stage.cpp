#include "director/staging/stage.h"

#include <utility>

#include <fmt/format.h>

#include "director/staging/generators.h"
#include "director/staging/planning/goal_planning.h"
#include "director/staging/props/seats.h"
#include "director/staging/roles.h"
#include "director/staging/signs.h"
#include "director/staging/travel/standing_people.h"
#include "director/staging/travel/walking.h"
#include "director/state/limb_claims.h"
#include "grammar/english/referents.h"

namespace cueline::director {
namespace {

using scene::Generator;

/// What a rule gives says what a stroke does, whatever its action is called. `none` if the two cannot go
/// together.
Generator generator_for(const scene::Action& action, const ActionCall& call) {
    const Generator own = action.motion.generator;
    const grammar::Motion* drawn = call.drawn;
    if (drawn == nullptr) return own == Generator::gait && !call.planned ? Generator::move : own;
    if (own == Generator::tumble || own == Generator::vault || own == Generator::drive ||
        own == Generator::travel || action.motion.walks)
        return own;
    if (drawn->errand) return Generator::push;
    if (drawn->travels && drawn->flies) return Generator::jump;
    if (drawn->travels) return Generator::gait;
    if (drawn->result) return Generator::posture;
    return own == Generator::gait || own == Generator::jump || own == Generator::follow ? Generator::none
                                                                                        : own;
}

/// A stroke is performed where it was drawn. A use finds its own way, and so does a path that sets off from
/// near by.
void go_to_figure(Performer& who) {
    const grammar::Motion& motion = *who.call.drawn;
    const grammar::Figure& figure = who.figure();
    const double gap = (figure.mark.at - who.now.mark.at).norm();
    const bool is_its_own =
        figure.anchor && figure.anchor->stroke == motion.stroke && figure.anchor->share == 0;
    if (gap < same_place || who.stage[who.actor].prop || (who.world.vehicle_of(who.actor) && !is_its_own) ||
        motion.uses || motion.errand || (figure.loose && !motion.flies))
        return;
    if (figure.time && gap < 1) return;  // it takes a step or two to stop
    if (!who.world.set().empty() && motion.travels && !motion.flies && gap < 1) return;
    if (!who.world.ground().is_clear(figure.mark.at) ||
        gap_to_people(who, figure.mark.at) < PersonalSpace::touching)
        return;
    const double facing =
        motion.travels ? scene::yaw_of(figure.mark.at - who.now.mark.at) : figure.mark.facing;
    go_to(who, {figure.mark.at, facing}, who.source() + " starts back there");
}

void generate_as_if_told(Performer& who) {
    ActionCall told = who.call;
    told.drawn = nullptr;
    Performer teller = who.doing(told);
    generate(teller);
}

void stage_once(Workspace& work, ActionCall call) {
    std::optional<grammar::Objection> objection;
    try {
        fill_roles(work.show, call);
        check_bans(work.show, call);
    } catch (const grammar::Objection& each) {
        objection = each;
    }
    Performer who(work, work.graph.add_call(std::move(call)));
    const bool is_drawn = who.call.drawn != nullptr;
    try {
        if (objection) throw grammar::Objection(*objection);
        find_way_off_the_seat(who);
        if (is_drawn && !who.call.drawn->rides && who.call.done == 0) go_to_figure(who);
        is_signed(work.show.setup, who.call) && follows_a_curve(who.action()) ? generate_as_if_told(who)
                                                                              : generate(who);
    } catch (const grammar::Objection& each) {
        if (!is_drawn) throw;
        who.fail(each.reply);
        who.stand_by();
    }
    for (const ActionCall& rider : std::span(who.call.riders).subspan(who.riders_done))
        stage_within(work, rider);
}

/// "Wave while walking" and "walk while waving" are the same: the gesture is laid over the other.
void stage_together(Workspace& work, ActionCall main, ActionCall other) {
    const scene::Stage& stage = work.show.stage();
    const std::vector<Task>& tasks = work.graph.lanes[main.actor].tasks;
    const auto is_a_clip = [&](const ActionCall& call) {
        return stage[call.action].motion.generator == Generator::clip;
    };
    const auto can_be_laid = [&](const ActionCall& call) {
        return limbs_to_overlay(stage, call, work.world.actors[call.actor]).has_value();
    };
    // A clip leaves the legs to whatever needs them.
    if (is_a_clip(main) && !can_be_laid(other)) std::swap(main, other);
    other.manner.clip.is_upper_body |= is_a_clip(other) && !can_be_laid(main);
    if (!can_be_laid(other)) std::swap(main, other);
    const std::size_t first = tasks.size();
    const double start = work.world.clocks[main.actor];
    stage_within(work, main);
    if (is_a_clip(other) && !other.manner.duration)
        other.manner.seconds = work.world.clocks[main.actor] - start;
    // One who is to do it while sitting sits down first.
    if (is_a_clip(other) && work.world.actors[main.actor].posture != scene::standing) {
        other.manner.seconds = other.manner.duration;
        return stage_within(work, std::move(other));
    }

    const std::optional<scene::Limbs> limbs = limbs_to_overlay(stage, other, work.world.actors[main.actor]);
    const std::size_t end = tasks.size();
    const auto carrier =
        std::find_if(tasks.begin() + std::ptrdiff_t(first), tasks.end(), [&](const Task& task) {
            const Step& step = work.graph.step_of(task);
            return limbs && !step.is_inserted() && (step.limbs & *limbs).none();
        });
    if (carrier == tasks.end()) {
        work.result.diagnostics.push_back(problem_with(
            work.show.setup, main, scene::Severity::warning, scene::Code::done_otherwise,
            fmt::format(
                "asks for \"{}\" and \"{}\" at once, but they need the same limbs; one follows the other",
                stage[main.asked].name, stage[other.asked].name)));
        return stage_within(work, std::move(other));
    }
    const TaskId carrier_id = carrier->id;
    other.layer = Layer::overlaid;
    stage_within(work, std::move(other));
    if (end < tasks.size())
        work.graph.orderings.push_back({Ordering::Kind::soft_start_to_start, carrier_id, tasks[end].id, 0.2});
}

}  // namespace

void generate(Performer& who) {
    if (who.call.uses_verb) return who.call.planned ? carry_out_verb(who) : pursue_verb(who);
    switch (generator_for(who.action(), who.call)) {
        case Generator::none: return who.action().answers ? answer(who) : do_nothing(who);
        case Generator::keys: return play_keys(who);
        case Generator::clip: return play_clip(who);
        case Generator::gait:
        case Generator::follow: return follow_path(who);
        case Generator::jump: return jump(who);
        case Generator::turn: return turn(who);
        case Generator::climb_down: return climb_down(who);
        case Generator::go: return go(who);
        case Generator::move: return move(who);
        case Generator::wander: return wander(who);
        case Generator::leave: return leave(who);
        case Generator::enter: return enter(who);
        case Generator::make_way: return make_way(who);
        case Generator::take_cover: return take_cover(who);
        case Generator::posture: return take_posture(who);
        case Generator::wait: return wait(who);
        case Generator::speak: return speak(who);
        case Generator::reach:
        case Generator::bend:
        case Generator::kick:
        case Generator::rotate:
        case Generator::point:
        case Generator::look: return gesture(who);
        case Generator::handle: return handle(who);
        case Generator::pick_up: return pick_up(who);
        case Generator::put_down: return put_down(who);
        case Generator::push: return push(who);
        case Generator::clasp: return clasp(who);
        case Generator::mood: return feel(who);
        case Generator::tumble: return tumble(who);
        case Generator::vault: return vault(who);
        case Generator::drive:
        case Generator::travel: return drive(who);
        case Generator::alight: return alight(who);
    }
}

void stage_within(Workspace& work, ActionCall call) {
    if (!call.meanwhile.empty()) {
        ActionCall other = std::move(std::exchange(call.meanwhile, {}).front());
        return stage_together(work, std::move(call), std::move(other));
    }
    for (int i = 1; i < call.manner.times; ++i) {
        stage_once(work, call);
        call.destination.reset();
        // One who is to squat three times gets up between them.
        const scene::Stage& stage = work.show.stage();
        if (const auto rising = stage.actions->leading_to(scene::standing);
            rising && stage[call.action].effects.posture.value_or(scene::standing) != scene::standing)
            stage_once(work,
                       {.action = *rising, .asked = *rising, .actor = call.actor, .origin = call.origin});
    }
    stage_once(work, std::move(call));
}

Staged stage(ActionCall call, const Show& show, TaskGraph& graph, WorldState& world) {
    Staged staged;
    Workspace work{show, graph, world, staged};
    const std::vector<Task>& tasks = graph.lanes[call.actor].tasks;
    const std::size_t first = tasks.size();
    const std::optional<TaskId> after = call.after;
    const double gap = call.gap;
    const ActionCall asked{.actor = call.actor, .origin = call.drawn == nullptr ? call.origin : Origin()};
    double& clock = world.clocks[call.actor];
    if (graph.lanes[call.actor].batch().empty())
        clock = std::max({show.now(), show.free_at(call.actor), show.roster[call.actor].ready_at()});
    clock = std::max(clock, call.expected_start);
    try {
        stage_within(work, std::move(call));
    } catch (const grammar::Objection& objection) {
        staged.refusal = objection.reply;
        staged.diagnostics.push_back(cannot_be_done(show.setup, asked, objection.reply));
    }
    if (first == tasks.size()) return staged;
    staged.last_task = tasks.back().id;
    // What starts before the end of another task is only a courtesy.
    if (after)
        graph.orderings.push_back({gap < 0 ? Ordering::Kind::soft_end_to_start : Ordering::Kind::end_to_start,
                                   *after, tasks[first].id, gap});
    return staged;
}

}  // namespace cueline::director
