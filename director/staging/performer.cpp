#include "director/staging/performer.h"

#include <utility>

#include <fmt/format.h>

#include "director/staging/props/boarding.h"
#include "director/staging/props/doors.h"
#include "director/staging/props/seats.h"
#include "director/staging/travel/floor_space.h"
#include "director/state/bans.h"
#include "director/state/vetoes.h"
#include "grammar/english/referents.h"
#include "motionlib/generators/change_posture.h"
#include "motionlib/generators/tumble.h"
#include "scene/mood.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

/// The person whom it is done with or shown to, or else the prop, or else whatever it is aimed at.
std::optional<std::string> target_of(const scene::Stage& stage, const ActionCall& call) {
    const scene::Action& action = stage[call.action];
    const bool is_for_a_person = call.partner() && (action.partner || !action.keys.empty());
    if (call.prop && !is_for_a_person) return stage[*call.prop].id;
    return call.goal ? std::optional(id_of(stage, *call.goal)) : std::nullopt;
}

}  // namespace

Performer::Performer(Workspace& work, CallId serves, const ActionCall& call, ActorId actor)
    : work(work),
      show(work.show),
      stage(show.stage()),
      world(work.world),
      serves(serves),
      root(work.graph.call(serves)),
      call(call),
      actor(actor),
      body(show.setup.body(actor)),
      now(world.actors[actor]) {}

Task* Performer::last_in_turn() const {
    const std::span<Task> batch = std::span(tasks()).subspan(work.graph.lanes[actor].committed);
    const auto last = std::ranges::find(batch.rbegin(), batch.rend(), false, &Task::rides);
    return last != batch.rend() ? &*last : nullptr;
}

std::string Performer::name_of(Entity entity) const {
    return grammar::name_of(stage, entity);
}

bool Performer::is_forbidden(ActionId action, std::string_view target) const {
    return std::ranges::any_of(root.origin.forbid, [&](const scene::Veto& veto) {
        return covers(veto, stage[action].name, target);
    });
}

planner::Ground Performer::ground(Doors doors) const {
    planner::Ground ground = world.ground();
    ground.fences = world.solids(fences_for(show, actor));
    if (doors == Doors::as_they_are) return ground;
    ground.toll = [who = *this, doors](PropId door) { return toll_of(who, door, doors); };
    return ground;
}

planner::Girth Performer::girth(motionlib::Gait gait) const {
    constexpr double deepest_duck = 0.4;  // metres
    const scene::CastMember& member = stage[actor];
    planner::Girth girth;
    girth.radius = std::max({girth.radius, girth.radius * (member.scale() - 0.1), body.front + 0.02});
    girth.height = std::max(std::min(girth.height, member.height), member.height - deepest_duck);
    for (const std::optional<PropId>& held : now.holding) {
        if (held)
            girth.radius =
                std::max(girth.radius, 0.2 * member.scale() + scene::level(stage[*held].size).maxCoeff() / 2);
    }
    if (gait == motionlib::Gait::crawl) girth = {girth.radius + 0.05, 0.49 * member.height};
    return girth;
}

Vec3 Performer::under_the_hips() const {
    return now.mark.to_world(scene::level(stage[actor].place_of(scene::Part::hips, now.posture)));
}

Vec3 Performer::way_of(grammar::Bearing bearing) const {
    using enum grammar::Bearing;
    if (bearing == up || bearing == down) return Vec3::UnitY() * (bearing == up ? 1 : -1);
    const double quarters = bearing == forward ? 0 : bearing == left ? 1 : bearing == right ? -1 : 2;
    return scene::ahead(now.mark.facing + quarters * scene::pi / 2);
}

StepId Performer::add_step_as(ActionId action, scene::Limbs limbs, Binding by) {
    const bool is_asked_for = call.because.empty();
    const StepId id = insert_step(action, limbs, is_asked_for ? root.origin.duty : call.because,
                                  target_of(stage, is_asked_for ? root : call));
    step(id).by = by;
    if (is_asked_for) claim_step(id);
    return id;
}

void Performer::claim_step(StepId id) {
    step(id).source = root.origin.id;
    step(id).because = root.origin.duty;
    step(id).node = root.origin.node;
    if (root.drawn != nullptr)
        work.graph.step_of_motion[std::size_t(root.drawn - show.setup.tree.motions.data())] = id;
}

StepId Performer::insert_step(ActionId action, scene::Limbs limbs, std::string because,
                              std::optional<std::string> target) {
    return work.graph.steps.add(
        {.step = {.actor = actor,
                  .what = action,
                  .action = stage[action].name,
                  .target = std::move(target),
                  .source = std::string(planner_source),
                  .because = std::move(because),
                  .node = root.origin.node,
                  .limbs = limbs,
                  .mood = actor == root.actor ? root.manner.mood : std::nullopt,
                  .energy = root.energy()},
         .serves = serves,
         .before = show.roster.is_live
                       ? std::make_shared<const Checkpoint>(Checkpoint{now, world.moves(), world.records})
                       : nullptr,
         .makes_room = work.is_making_room});
}

void Performer::report(scene::Code code, const std::string& what, scene::Severity severity) const {
    work.result.diagnostics.push_back(problem_with(show.setup, root, severity, code, what));
}

void Performer::fail(const std::string& cause) const {
    work.result.diagnostics.push_back(cannot_be_done(show.setup, root, cause));
}

std::size_t Performer::failures() const {
    return std::size_t(
        std::ranges::count(work.result.diagnostics, scene::Severity::error, &scene::Diagnostic::severity));
}

void Performer::stand_by() {
    pause(add_step_as(serving(scene::Need::pausing), scene::both_legs), 0.3).to = 1;
}

bool Performer::can_flow(const Task& before, const Task& after) const {
    const auto strides = [&](const LapWork& work, const motionlib::Jump& jump, double end) {
        const Vec3 way = scene::level(jump.to.at - jump.from.at);
        return way.norm() > 0.6 * body.scale && work.is_in_stride_with(body, way, end);
    };
    const auto* jump_before = std::get_if<motionlib::Jump>(&before.work);
    const auto* jump_after = std::get_if<motionlib::Jump>(&after.work);
    // One who is turned to something that they move does not come to that, or leave it, in stride.
    if ((before.lap() && before.lap()->lap.faces) || (after.lap() && after.lap()->lap.faces)) return false;
    if (const auto* fixed = std::get_if<FixedWork>(&after.work))
        return fixed->starts_in_stride && before.lap();
    if (const auto* fixed = std::get_if<FixedWork>(&before.work))
        return fixed->can_run_on && after.lap() && after.lap()->is_a_run() &&
               after.lap()->is_in_stride_with(body, scene::ahead(before.ends.mark.facing), 0);
    if (before.lap() && jump_after) return strides(*before.lap(), *jump_after, 1);
    if (jump_before && after.lap()) return jump_before->spin == 0 && strides(*after.lap(), *jump_before, 0);
    if (before.lap() && after.lap())
        return (before.lap()->lap.gait == motionlib::Gait::crawl) ==
               (after.lap()->lap.gait == motionlib::Gait::crawl);
    return jump_before && jump_after;
}

/// Timing keeps every phase within what a body can do. This says so, if that is less than was asked for.
void Performer::check_pace(const Task& task) const {
    if (!root.manner.speed || root.manner.duration || step(task.step).is_inserted() || task.lap() != nullptr)
        return;
    double quickest = std::holds_alternative<motionlib::Jump>(task.work) ? motionlib::Phase().quickest : 0;
    for (const motionlib::Phase& phase : task.skill.phases)
        quickest = std::max(quickest, phase.wait == motionlib::Wait::never ? 0 : phase.quickest);
    if (*root.manner.speed * quickest <= 1) return;
    warn(scene::Code::too_fast,
         fmt::format("asks for {:g} times the pace of a {}, and gets {:.2g}, the most that a body can do",
                     *root.manner.speed, scene::spoken(step(task.step).action), 1 / quickest));
}

void Performer::expect_to_wait_for(PropId prop) {
    const std::optional<TaskId> last = world.records[prop].last_use;
    if (!last) return;
    const double free = work.graph.is_committed(*last) ? show.schedule[*last].end
                                                       : world.actors[work.graph.actor_of(*last)].since;
    world.clocks[actor] = std::max(world.clocks[actor], free);
}

void Performer::wait_for(TaskId cause, double seconds, const Task& task) {
    // Seconds in which the last user gets out of the way. A vehicle's has stayed inside.
    const double making_off = task.prop && stage[*task.prop].kind->is("vehicle") ? 0.4 : 2;
    TaskGraph& graph = work.graph;
    graph.orderings.push_back({Ordering::Kind::end_to_start, cause, task.id, seconds});
    if (graph.actor_of(cause) == actor || (task.prop && stage[*task.prop].kind->is("portable"))) return;
    const std::span<Task> batch = std::span(tasks()).subspan(graph.lanes[actor].committed);
    const auto approach = std::ranges::find_if(batch.rbegin(), batch.rend(),
                                               [&](const Task& each) { return each.step != task.step; });
    if (approach == batch.rend() || approach->lap() == nullptr || approach->id < cause) return;
    // What they were asked for before that is not held up by it.
    const auto earlier = std::ranges::find(std::next(approach), batch.rend(), false, &Task::rides);
    if (earlier != batch.rend() && graph.steps[earlier->step].serves != serves) earlier->flows = false;
    const motionlib::Lap& lap = approach->lap()->lap;
    graph.orderings.push_back({Ordering::Kind::soft_end_to_start, cause, approach->id,
                               seconds + making_off - lap.curve.length() / cruising_speed(body, lap)});
}

Task& Performer::start(Task task) {
    TaskGraph& graph = work.graph;
    task.id = task.rank = graph.new_task_id(task.step);
    task.ends = {now.mark, now.posture};
    task.opens_a_batch = graph.lanes[actor].batch().empty() && !task.rides();
    check_pace(task);
    if (task.prop) {
        PropRecord& record = world.records[*task.prop];
        for (const auto& [pass, beyond] : std::exchange(record.passes, {})) wait_for(pass, -beyond, task);
        if (const std::optional<TaskId> last = std::exchange(record.last_use, task.id))
            wait_for(*last, 0, task);
    }
    if (Task* before = task.rides() ? nullptr : last_in_turn()) {
        before->flows = can_flow(*before, task);
        if (before->flows && std::holds_alternative<FixedWork>(before->work))
            before->skill.phases.back().seconds *= motionlib::share_before_running_on;
    }
    if (!task.rides()) world.clocks[actor] += task.skill.length();
    return tasks().emplace_back(std::move(task));
}

Task& Performer::pause(StepId step, double seconds) {
    return start({.skill = motionlib::idle(seconds), .step = step});
}

Task& Performer::pivot(StepId step, double angle) {
    const scene::Mark before = now.mark;
    now.mark.facing += angle;
    return start({.skill = motionlib::turn(body, before, angle, energy()), .step = step});
}

void Performer::face(StepId step, const Vec3& place, double leeway) {
    if (const double angle = now.mark.turn_toward(place); std::abs(angle) > leeway) pivot(step, angle);
}

Task& Performer::change_posture(StepId step, PostureId posture, const std::optional<scene::Mark>& end) {
    const bool gets_off = now.perch && stage[now.posture].on_seat && !stage[posture].on_seat;
    if (gets_off) come_to_the_edge(*this, step);
    const double seat = now.perch && stage[posture].on_seat
                            ? stage[now.perch->prop].surface(world.pose(now.perch->prop)) - now.mark.at.y()
                            : motionlib::usual_seat;
    std::vector<motionlib::KeyPose> keys = keys_to(body, stage[posture], seat);
    Task task{.skill = motionlib::change_posture(body, now.mark, now.keys, keys, energy(), end),
              .step = step};
    if (now.perch) task.prop = now.perch->prop;
    if (gets_off) world.vacate(actor);
    now.mark = end.value_or(now.mark);
    now.posture = posture;
    now.keys = std::move(keys);
    return start(std::move(task));
}

Task& Performer::add_lap(Task task, motionlib::Lap lap, double end_facing) {
    if (const double greatest = greatest_speed(lap); lap.speed > greatest) {
        lap.speed = greatest;
        if (root.manner.speed && !root.manner.duration) {
            warn(scene::Code::too_fast,
                 fmt::format("asks for more speed than a {} has, and goes at {:.1f} m/s",
                             scene::spoken(scene::name_of(lap.gait)), cruising_speed(body, lap)));
        }
    }
    if (const auto mood = root.manner.mood && actor == root.actor ? root.manner.mood : now.mood;
        mood && lap.gait == motionlib::Gait::walk)
        lap.style = stage[*mood].mood->gait;
    // Without length, a journey would take its facings as a turn to be made in full.
    end_facing = now.mark.facing + scene::wrapped(end_facing - now.mark.facing);
    LapWork laid{.lap = lap, .start = now.mark, .end_facing = end_facing};
    const planner::Girth room = girth(lap.gait);
    laid.radius = std::max(PersonalSpace::radius_of(stage[actor]), room.radius - 0.1);
    laid.length = lap.gait == motionlib::Gait::crawl ? body.scale : 0;
    if (!world.set().empty()) {
        laid.ground = ground(Doors::as_they_are);
        laid.ground->girth = room;
    }
    task.work = std::move(laid);
    now.mark = {lap.curve.back(), end_facing};
    const double seconds = lap.curve.length() / cruising_speed(body, lap);
    now.since = world.clocks[actor] += 0.5 + seconds;
    Task& started = start(std::move(task));
    for (const auto& [share, door] : world.doors_on(lap.curve)) {
        constexpr double clearing = 2;  // seconds from the threshold until the door may be swung
        PropRecord& record = world.records[door];
        if (started.prop == door) continue;
        if (record.last_use)
            work.graph.orderings.push_back({Ordering::Kind::relies_on, *record.last_use, started.id});
        record.passes.emplace_back(started.id, std::max(0.0, (1 - share) * seconds - clearing));
    }
    return started;
}

void Performer::stand_up() {
    get_into({scene::standing});
}

void Performer::get_into(const std::vector<PostureId>& postures) {
    if (postures.empty() || std::ranges::count(postures, now.posture) > 0) return;
    const auto on_the_floor =
        std::ranges::find_if(postures, [&](PostureId each) { return !stage[each].on_seat; });
    const std::optional<ActionId> action =
        on_the_floor != postures.end() ? stage.actions->leading_to(*on_the_floor) : std::nullopt;
    if (!action)
        throw grammar::Objection{fmt::format("{} has to be {} for that.", name(), stage[postures[0]].name)};
    const std::string because =
        source() + (*on_the_floor == scene::standing ? " starts on foot" : " starts from that posture");
    get_out_first(*this);
    if (now.posture == *on_the_floor) return;
    find_floor_space(*this, *on_the_floor);
    change_posture(insert_step(*action, scene::all_but_the_head, because), *on_the_floor);
}

std::optional<motionlib::Side> drawn_hand(const ActionCall& call) {
    for (const motionlib::Side side : motionlib::both_sides) {
        if (call.drawn != nullptr && call.drawn->part == hand_of(side)) return side;
    }
    return std::nullopt;
}

void work_together(TaskGraph& graph, Task& first, Task& second) {
    second.rank = first.rank;
    second.mirrors = true;
    graph.orderings.push_back({Ordering::Kind::together, first.id, second.id});
}

}  // namespace cueline::director
