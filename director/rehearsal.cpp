// The scheduling and message sources of the blackboard: whose motion comes next, and what actors ask of each
// other. Each motion is rehearsed whole, against the world that those before it have left.
#include <deque>
#include <set>

#include <fmt/format.h>

#include "director/instruction.h"

namespace cueline::director {
namespace {

constexpr double greeting_lead = 1.6;     // seconds by which an actor who is met starts to turn
constexpr double in_the_way = 0.5;        // metres from a path
constexpr std::size_t most_deferred = 8;  // actors passed over for being not yet ready

class Scheduler {
public:
    Scheduler(Blackboard& board, const std::vector<bool>& put_off)
        : board_(board),
          tree_(board.performance.tree),
          scripts_(board.players.size()),
          cued_by_(tree_.motions.size()),
          ends_(tree_.motions.size(), -1) {
        for (std::size_t number = 0; number < tree_.motions.size(); ++number) {
            const grammar::Motion& motion = tree_.motions[number];
            if (motion.errand || motion.rides || put_off[number]) continue;
            scripts_[actor_of(number)].push_back(number);
            board.players[actor_of(number)].paths_left += motion.travels ? 1 : 0;
        }
        for (const grammar::Cue& cue : tree_.cues) {
            if (!cue.is_on_ink(0) || !cue.is_on_ink(1)) continue;
            const auto carrier = [&](int end) {
                return tree_.motions[cue.ends[end].motion].rides.value_or(cue.ends[end]).motion;
            };
            if (cue.ends[1].share == 0 && cue.ends[0].share > 0) cued_by_[carrier(1)].push_back(carrier(0));
        }
    }

    void run() {
        std::set<std::pair<double, std::size_t>> waiting;  // actors, by when they are next free
        for (std::size_t actor = 0; actor < scripts_.size(); ++actor) {
            if (!scripts_[actor].empty()) waiting.emplace(0, actor);
        }
        while (!waiting.empty()) {
            auto next = waiting.begin();
            for (std::size_t tried = 0; next != waiting.end() && !is_ready(next->second); ++next) {
                if (++tried == most_deferred) next = std::prev(waiting.end());
            }
            const std::size_t actor =
                waiting.extract(next == waiting.end() ? waiting.begin() : next).value().second;
            perform_next(actor);
            if (!scripts_[actor].empty())
                waiting.emplace(std::round(board_.players[actor].clock * 100), actor);
        }
        for (std::size_t number = 0; number < tree_.motions.size(); ++number) {
            if (tree_.motions[number].errand) instruct(board_, runner_of(number), number);
        }
    }

private:
    std::size_t actor_of(std::size_t motion) const {
        return tree_.figures[tree_.motions[motion].figure].actor;
    }

    /// A motion waits its turn for what cues it, for one whom it follows, and for one who is about to leave
    /// its way or its seat.
    bool is_ready(std::size_t actor) const {
        const std::size_t number = scripts_[actor].front();
        const grammar::Motion& motion = tree_.motions[number];
        if (std::ranges::any_of(cued_by_[number], [&](std::size_t cause) { return ends_[cause] < 0; }))
            return false;
        if (const auto taker = motion.uses ? board_.world.records[*motion.prop].taken_by : std::nullopt) {
            if (taker != actor && !scripts_[*taker].empty()) return false;
        }
        for (std::size_t other = 0; other < scripts_.size() && motion.travels; ++other) {
            const Player& them = board_.players[other];
            if (other == actor || them.paths_left == 0) continue;
            if (motion.action == "follow" &&
                board_.scene.strokes[motion.stroke].target == board_.performance.stage.cast[other].id)
                return false;
            const Vec3& place = them.now.mark.at;
            const bool may_be_near = (place - motion.curve.front()).norm() < motion.curve.length() + 1;
            if (may_be_near && motion.curve.nearest(place, in_the_way).distance < in_the_way) return false;
        }
        return true;
    }

    void perform_next(std::size_t actor) {
        const std::size_t number = scripts_[actor].front();
        scripts_[actor].pop_front();
        Player& player = board_.players[actor];
        for (const std::size_t cause : cued_by_[number]) player.clock = std::max(player.clock, ends_[cause]);
        if (tree_.motions[number].from == 0) player.clock += board_.pins(number).delay;
        instruct(board_, actor, number);
        player.paths_left -= tree_.motions[number].travels ? 1 : 0;
        ends_[number] = player.clock;
    }

    /// The actor who is pinned to an errand, or else whoever could be there soonest.
    std::size_t runner_of(std::size_t motion) const {
        const auto& cast = board_.performance.stage.cast;
        const auto pinned = std::ranges::find(cast, board_.scene.strokes[tree_.motions[motion].stroke].actor,
                                              &scene::CastMember::id);
        if (pinned != cast.end()) return std::size_t(pinned - cast.begin());
        const std::size_t prop = *tree_.motions[motion].prop;
        if (const auto holder = board_.world.records[prop].taken_by) return *holder;
        const auto arrival = [&](const Player& each) {
            return each.clock + (each.now.mark.at - board_.world.props()[prop].mark.at).norm();
        };
        return std::size_t(std::ranges::min_element(board_.players, {}, arrival) - board_.players.begin());
    }

    Blackboard& board_;
    const grammar::ParseTree& tree_;
    std::vector<std::deque<std::size_t>> scripts_;
    std::vector<std::vector<std::size_t>> cued_by_;
    std::vector<double> ends_;  ///< about when each motion ends, once it has been rehearsed
};

/// An actor who is walked up to is asked to turn round.
void greet(Blackboard& board, std::size_t arriving_by, const grammar::Figure& met,
           const grammar::Figure& visitor) {
    if (!board.step_of[arriving_by] || !board.is_about(met.actor)) return;
    Performer host(board, met.actor, arriving_by);
    const double angle = turn_toward(host.now.mark, visitor.mark.at);
    const bool there = (host.now.mark.at - met.mark.at).norm() < same_place;
    if (!there || host.now.posture != scene::Posture::stand || std::abs(angle) < scene::radians(8)) return;
    if (host.is_forbidden("turn", board.performance.stage.cast[visitor.actor].id)) return;
    const std::vector<Task>& tasks = board.players[visitor.actor].tasks;
    const auto arrival =
        std::ranges::find(tasks.rbegin(), tasks.rend(), *board.step_of[arriving_by], &Task::step);
    const scene::CastMember& member = board.performance.stage.cast[visitor.actor];
    const std::size_t step = host.inserted_step(
        "turn", both_legs, fmt::format("{} comes up to meet them", member.name), member.id);
    board.orderings.push_back(
        {Ordering::Kind::courtesy, arrival->id, host.pivot(step, angle).id, -greeting_lead});
}

}  // namespace

void rehearse(Blackboard& board, const std::vector<bool>& put_off) {
    const grammar::ParseTree& tree = board.performance.tree;
    board.step_of.resize(tree.motions.size());
    board.cued_shares.resize(tree.motions.size());
    for (const grammar::Cue& cue : tree.cues) {
        for (int end = 0; end < 2; ++end) {
            if (cue.is_on_ink(end)) board.cued_shares[cue.ends[end].motion].push_back(cue.ends[end].share);
        }
    }
    for (std::vector<double>& shares : board.cued_shares) std::ranges::sort(shares);
    Scheduler(board, put_off).run();

    std::vector<std::size_t> arriving_by(tree.figures.size());
    for (std::size_t motion = 0; motion < tree.motions.size(); ++motion) {
        if (tree.motions[motion].result) arriving_by[*tree.motions[motion].result] = motion;
    }
    std::set<std::size_t> greeted;
    for (const auto& [arriving, met] : tree.meetings) {
        if (greeted.insert(met).second)
            greet(board, arriving_by[arriving], tree.figures[met], tree.figures[arriving]);
    }
}

}  // namespace cueline::director
