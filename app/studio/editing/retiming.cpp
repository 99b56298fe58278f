#include "app/studio/editing/retiming.h"

#include <map>
#include <set>

#include "app/studio/editing/anchoring.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/timing.h"
#include "director/timing/anchors.h"

namespace cueline::studio {
namespace {

constexpr double on_time = 0.02;  // seconds
constexpr int most_tries = 3;     // for one wish

// One change a round shows what follows by itself, and needs no delay of its own. A large cast has to take
// one change for each actor.
constexpr int careful_rounds = 8;
constexpr int most_rounds = 20;

}  // namespace

std::vector<Extent> extents_of(const director::Performance& performance) {
    std::vector<Extent> extents;
    std::map<std::string, std::size_t> places;
    std::set<std::size_t> with_a_doer;
    for (const director::Step& step : performance.steps) {
        const std::optional<std::string> id = served_by(performance, step);
        if (!id) continue;
        const auto [place, is_new] = places.try_emplace(*id, extents.size());
        Extent& extent =
            is_new ? extents.emplace_back(Extent{*id, step.actor, step.start}) : extents[place->second];
        extent.end = std::max(extent.end, step.end);
        if (!step.is_inserted() && with_a_doer.insert(place->second).second) extent.actor = step.actor;
    }
    return extents;
}

std::string leader_of(const scene::Direction& direction) {
    const auto* anchor = direction.at ? std::get_if<scene::Anchor>(&*direction.at) : nullptr;
    return anchor != nullptr ? anchor->of : "";
}

director::Performance meet_wishes(scene::Scene& scene, const Wishes& wishes, const Rehearse& rehearse) {
    std::map<std::string, int> tries;
    std::vector<std::pair<std::string, std::string>> unanchored;  // directions, and what they followed
    director::Performance performance = rehearse(scene);
    remember_attachments(scene, performance.tree);
    for (int round = 0; round < most_rounds; ++round) {
        const std::vector<Extent> extents = extents_of(performance);
        std::set<std::size_t> changed;  // actors
        for (const WantedStart& wish : wishes(performance)) {
            const Extent* extent = entry_called(extents, wish.id);
            if (extent == nullptr || std::abs(wish.time - extent->start) < on_time ||
                changed.contains(extent->actor) || ++tries[wish.id] > most_tries)
                continue;
            const scene::Direction* direction = entry_called(scene.directions, wish.id);
            scene::Stroke* stroke = entry_called(scene.strokes, wish.id);
            const bool has_no_slack = stroke != nullptr ? !stroke->when && stroke->delay == 0
                                                        : !direction->at && direction->delay == 0;
            if (wish.time < extent->start && has_no_slack && !cued_by(scene, performance, wish.id)) continue;
            if (direction != nullptr && !leader_of(*direction).empty())
                unanchored.emplace_back(wish.id, leader_of(*direction));
            if (stroke != nullptr && stroke->when) {  // a delay would leave it interrupting what it did
                stroke->when->time =
                    std::round(std::max(0.0, stroke->when->time + wish.time - extent->start) * 1e3) / 1e3;
            } else {
                postpone(scene, performance, wish.id, wish.time - extent->start);
            }
            changed.insert(extent->actor);
            if (round < careful_rounds) break;
        }
        if (changed.empty()) break;
        performance = rehearse(scene);
    }
    for (const auto& [id, leader] : unanchored) anchor_direction(scene, id, rehearse, leader);
    return unanchored.empty() ? std::move(performance) : rehearse(scene);
}

director::Performance keep_starts(scene::Scene& scene, const std::vector<Extent>& extents,
                                  const Rehearse& rehearse) {
    const auto wishes = [&](const director::Performance& performance) {
        std::vector<WantedStart> starts;
        for (const Extent& extent : extents) {
            const scene::Direction* direction = entry_called(scene.directions, extent.id);
            if ((direction == nullptr || !direction->at) && !cued_by(scene, performance, extent.id))
                starts.push_back({extent.id, extent.start});
        }
        return starts;
    };
    return meet_wishes(scene, wishes, rehearse);
}

void slide(scene::Scene& scene, const director::Performance& performance, const std::string& id,
           double seconds, const Rehearse& rehearse) {
    const scene::Direction* direction = entry_called(scene.directions, id);
    if (direction == nullptr) return postpone(scene, performance, id, seconds);
    const std::string leader = leader_of(*direction);
    const bool leaves_its_turn = find_entry(scene.directions, leader) && direction->delay + seconds < -0.1;
    std::vector<std::string> left_behind;
    for (const scene::Direction& other : scene.directions) {
        if (leaves_its_turn && leader_of(other) == id) left_behind.push_back(other.id);
    }
    for (const std::string& each : left_behind) postpone(scene, performance, each, 0);
    postpone(scene, performance, id, seconds);
    anchor_direction(scene, id, rehearse, leader);
    for (const std::string& each : left_behind) anchor_direction(scene, each, rehearse, leader);
}

}  // namespace cueline::studio
