#include "director/traffic/traffic.h"

#include <fmt/format.h>

#include "director/traffic/round.h"
#include "motionlib/body/rig.h"

namespace cueline::director {
namespace {

constexpr double stopping_time = 1.5;  // seconds before a meeting at which one who sees no way past gives up

/// The hips and the top of the trunk.
std::array<Vec3, 2> trunk_at(const Show& show, ActorId actor, double time) {
    const motionlib::BaseLayer& base = *show.tracks.actors[actor].base;
    const motionlib::Controls pose = base.arriving(time);
    return {pose.pelvis, chest_frame(base.body(), pose) * base.body().offset(motionlib::joint::neck)};
}

bool is_in_prop(const Show& show, ActorId actor, PropId prop, double time) {
    std::vector<scene::Block> solids;
    show.stage()[prop].add_solids(show.prop_at(prop, time), true, solids);
    return std::ranges::any_of(trunk_at(show, actor, time), [&](const Vec3& point) {
        return std::ranges::any_of(solids,
                                   [&](const scene::Block& solid) { return solid.distance(point) < 0.13; });
    });
}

bool is_in_body(const Show& show, ActorId actor, ActorId other, double time) {
    return !show.stage()[other].prop && show.roster[other].presence.at(time) &&
           std::ranges::any_of(trunk_at(show, actor, time), [&](const Vec3& own) {
               return std::ranges::any_of(trunk_at(show, other, time), [&](const Vec3& theirs) {
                   return scene::level(own - theirs).norm() < PersonalSpace::touching &&
                          std::abs(own.y() - theirs.y()) < 1;
               });
           });
}

}  // namespace

Advice Traffic::inspect() {
    const auto moves = [](const TaskGraph::Lane& lane) {
        return !std::ranges::all_of(lane.batch(), &Task::is_gesture);
    };
    const bool is_quiet = !is_disturbed() && std::ranges::none_of(show_.graph.lanes, moves);
    Advice advice;
    std::vector<Meeting> meetings;
    if (show_.graph.lanes.size() > 1 && !is_quiet) {
        ++memory_.rounds;
        Survey survey(show_, disturbed_);
        meetings = give_way(show_, survey, memory_, advice);
        if (!advice.is_unsettled)
            std::ranges::copy(put_off_moves(show_, survey, memory_, advice), std::back_inserter(meetings));
    }
    if (advice.is_unsettled) return advice;
    memory_ = {};
    disturbed_.clear();

    for (const Meeting& meeting : meetings) {
        const Claim& with = meeting.clash.with;
        const bool can_turn_back = meeting.is_on_a_committed_trip && show_.roster.is_live &&
                                   !show_.stage()[meeting.actor].is_extra() &&
                                   !show_.stage()[with.actor].is_extra();
        if (can_turn_back && turned_back_.emplace(meeting.actor, with.task).second)
            advice.turned_back.emplace_back(meeting.actor,
                                            std::max(show_.now(), meeting.clash.time - stopping_time));
        doubts_.push_back({meeting.actor, with.actor, with.prop, meeting.clash.time});
    }
    return advice;
}

scene::Diagnostics Traffic::collisions() const {
    constexpr int looks = 80;
    constexpr double interval = 0.05;  // seconds
    scene::Diagnostics found;
    std::set<std::pair<std::string, std::string>> named;
    for (const auto& [actor, other, prop, about] : doubts_) {
        const std::string& own = show_.stage()[actor].id;
        const std::string& met = prop ? show_.stage()[*prop].id : show_.stage()[other].id;
        for (int look = -looks / 4; look < looks && !named.contains(std::minmax(own, met)); ++look) {
            const double time = about + look * interval;
            if (!show_.roster[actor].presence.at(time) ||
                !(prop ? is_in_prop(show_, actor, *prop, time) : is_in_body(show_, actor, other, time)))
                continue;
            named.insert(std::minmax(own, met));
            found.push_back(scene::warning(
                scene::Code::actors_collide, {own, met},
                fmt::format("\"{}\" and \"{}\" run into each other at {:.1f} s, and neither can give way",
                            own, met, std::max(time, 0.0))));
        }
    }
    return found;
}

}  // namespace cueline::director
