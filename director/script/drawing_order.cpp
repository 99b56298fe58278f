#include "director/script/drawing_order.h"

#include <utility>

#include <fmt/format.h>

#include "director/script/calls.h"
#include "director/state/vetoes.h"
#include "scene/entries.h"

namespace cueline::director {
namespace {

constexpr double greeting_lead = 1.6;     // seconds by which an actor who is met starts to turn
constexpr double in_the_way = 0.5;        // metres from a path
constexpr std::size_t most_deferred = 8;  // actors passed over for being not yet ready

}  // namespace

DrawingOrder::DrawingOrder(const Show& show, Roster& roster, const std::vector<bool>& put_off)
    : show_(show),
      roster_(roster),
      tree_(show.setup.tree),
      motions_(show.stage().cast.size()),
      cued_by_(tree_.motions.size()),
      ends_(tree_.motions.size(), -1) {
    for (std::size_t number = 0; number < tree_.motions.size(); ++number) {
        const grammar::Motion& motion = tree_.motions[number];
        if (motion.errand && !put_off[number]) errands_.push_back(number);
        if (motion.errand || motion.rides || put_off[number]) continue;
        motions_[actor_of(number)].push_back(number);
        std::ranges::copy_if(motion.after, std::back_inserter(cued_by_[number]),
                             [&](std::size_t other) { return !put_off[other]; });
        const double enters = roster[actor_of(number)].presence.enters;
        waiting_.emplace(enters < HUGE_VAL ? std::round(enters * 100) : 0, actor_of(number));
        roster.actors[actor_of(number)].paths_left += motion.travels ? 1 : 0;
    }
    for (const grammar::Cue& cue : tree_.cues) {
        if (!cue.is_on_ink(0) || !cue.is_on_ink(1)) continue;
        const auto carrier = [&](int end) {
            return tree_.motions[cue.ends[end].motion].rides.value_or(cue.ends[end]).motion;
        };
        if (cue.ends[1].share == 0 && cue.ends[0].share > 0) cued_by_[carrier(1)].push_back(carrier(0));
    }
}

/// A motion waits its turn for what cues it, for one whom it follows, and for one who is about to leave its
/// way or its seat.
bool DrawingOrder::is_ready(ActorId actor) const {
    const std::size_t number = motions_[actor].front();
    const grammar::Motion& motion = tree_.motions[number];
    if (std::ranges::any_of(cued_by_[number], [&](std::size_t cause) { return ends_[cause] < 0; }))
        return false;
    if (const auto taker =
            motion.uses ? show_.world.records[PropId(*motion.prop)].taken_by() : std::nullopt) {
        if (taker != actor && !motions_[*taker].empty()) return false;
    }
    // A sign for following does not say whom, so it waits for everybody's paths.
    if (tree_.readings[motion.stroke].overhead && !motion.uses &&
        show_.stage()[show_.setup.actions().find(motion.action).value()].motion.generator ==
            scene::Generator::follow) {
        return std::ranges::none_of(
            motions_.ids(), [&](ActorId other) { return other != actor && roster_[other].paths_left > 0; });
    }
    if (!motion.travels || show_.stage()[actor].prop) return true;
    const std::optional<std::string>& target = show_.setup.scene.strokes[motion.stroke].target;
    const bool follows = target && show_.stage()[show_.setup.actions().find(motion.action).value()].partner;
    // Most are ruled out by how far they are from the straight line between its ends.
    const Vec3& start = motion.curve.front();
    const Vec3 chord = motion.curve.back() - start;
    const auto off_the_chord = [&](const Vec3& place) {
        return (place - start -
                chord * std::clamp(chord.dot(place - start) / (chord.squaredNorm() + 1e-18), 0.0, 1.0))
            .norm();
    };
    const double widest_bow =
        std::sqrt(std::max(0.0, std::pow(motion.curve.length(), 2) - chord.squaredNorm())) / 2;
    return std::ranges::none_of(motions_.ids(), [&](ActorId other) {
        if (other == actor || roster_[other].paths_left == 0 || show_.stage()[other].prop) return false;
        if (follows && target == show_.stage()[other].id) return true;
        const Vec3& place = show_.world.actors[other].mark.at;
        return off_the_chord(place) < widest_bow + in_the_way &&
               motion.curve.nearest(place, in_the_way).distance < in_the_way;
    });
}

void DrawingOrder::note_staged(std::size_t motion) {
    const ActorId actor = actor_of(motion);
    roster_.actors[actor].paths_left -= tree_.motions[motion].travels ? 1 : 0;
    ends_[motion] = show_.world.clocks[actor];
    if (!motions_[actor].empty()) waiting_.emplace(std::round(ends_[motion] * 100), actor);
}

ActionCall DrawingOrder::next_motion() {
    auto next = waiting_.begin();
    for (std::size_t tried = 0; next != waiting_.end() && !is_ready(next->second); ++next) {
        if (++tried == most_deferred) next = std::prev(waiting_.end());
    }
    const ActorId actor = waiting_.extract(next == waiting_.end() ? waiting_.begin() : next).value().second;
    const std::size_t number = last_.emplace(motions_[actor].front());
    motions_[actor].pop_front();

    ActionCall call = call_for_motion(show_.setup, actor, {number});
    call.expected_start = show_.world.clocks[actor];
    for (const std::size_t cause : cued_by_[number])
        call.expected_start = std::max(call.expected_start, ends_[cause]);
    if (tree_.motions[number].from == 0) call.expected_start += call.origin.delay;
    return call;
}

/// The actor who is pinned to an errand, or else whoever could be there soonest.
ActorId DrawingOrder::runner_of(std::size_t motion) const {
    const scene::Scene& scene = show_.setup.scene;
    if (const std::optional<std::string>& pinned = scene.strokes[tree_.motions[motion].stroke].actor)
        return ActorId(find_entry(show_.stage().cast, *pinned).value());
    const PropId prop(*tree_.motions[motion].prop);
    if (const std::optional<ActorId> holder = show_.world.records[prop].taken_by()) return *holder;
    const std::size_t runners = scene.actors.empty() ? show_.stage().billed().size() : scene.actors.size();
    return std::ranges::min(scene::ids_between<ActorId>(0, runners), {}, [&](ActorId each) {
        return show_.world.clocks[each] +
               (show_.world.actors[each].mark.at - show_.world.pose(prop).mark.at).norm();
    });
}

/// An actor who is walked up to turns round. One who has only a role to play has better things to do than
/// wait for that.
std::optional<ActionCall> DrawingOrder::greeting_for(const grammar::Meeting& meeting) {
    const grammar::Figure& met = tree_.figures[meeting.met];
    const grammar::Figure& visitor = tree_.figures[meeting.arriving];
    const auto motion = std::size_t(
        std::ranges::find(tree_.motions, meeting.arriving, &grammar::Motion::result) - tree_.motions.begin());
    const ActorId host(met.actor);
    if (!greeted_.insert(meeting.met).second || motion == tree_.motions.size() ||
        !show_.graph.step_of_motion[motion] || !show_.is_about(host) ||
        (show_.setup.actors[host].role && show_.graph.lanes[host].tasks.empty()))
        return std::nullopt;

    const StepId arrival = *show_.graph.step_of_motion[motion];
    const ActionCall& arriving = show_.graph.call_of(arrival);
    const ActionId turning = show_.setup.actions().serving(scene::Need::facing);
    const scene::CastMember& member = show_.stage()[arriving.actor];
    const ActorState& state = show_.world.actors[host];
    const auto forbids_it = [&](const scene::Veto& veto) {
        return covers(veto, show_.stage()[turning].name, member.id);
    };
    if ((state.mark.at - met.mark.at).norm() >= same_place || state.posture != scene::standing ||
        std::abs(state.mark.turn_toward(visitor.mark.at)) < scene::radians(8) ||
        std::ranges::any_of(arriving.origin.forbid, forbids_it))
        return std::nullopt;
    const std::vector<Task>& tasks = show_.graph.lanes[arriving.actor].tasks;
    return ActionCall{.action = turning,
                      .asked = turning,
                      .actor = host,
                      .goal = grammar::entity_of(arriving.actor),
                      .aim = visitor.mark.at,
                      .manner = {.energy = arriving.manner.energy},
                      .after = std::ranges::find(tasks.rbegin(), tasks.rend(), arrival, &Task::step)->id,
                      .gap = -greeting_lead,
                      .origin = arriving.origin,
                      .because = fmt::format("{} comes up to meet them", member.name)};
}

std::optional<ActionCall> DrawingOrder::next_call() {
    if (last_) note_staged(*std::exchange(last_, std::nullopt));
    if (!waiting_.empty()) return next_motion();
    if (!errands_.empty()) {
        const std::size_t motion = errands_.front();
        errands_.pop_front();
        return call_for_motion(show_.setup, runner_of(motion), {motion});
    }
    while (meetings_ < tree_.meetings.size()) {
        if (std::optional<ActionCall> call = greeting_for(tree_.meetings[meetings_++])) return call;
    }
    return std::nullopt;
}

}  // namespace cueline::director
