#include "director/script/interludes.h"

#include "scene/entries.h"

namespace cueline::director {

/// An errand has one only if it is pinned.
std::optional<std::size_t> Interludes::doer_of(std::size_t number) const {
    const grammar::Motion& motion = setup_.tree.motions[number];
    if (!motion.errand) return setup_.tree.figures[motion.figure].actor;
    return find_entry(setup_.scene.actors, setup_.scene.strokes[motion.stroke].actor.value_or(""));
}

std::optional<std::size_t> Interludes::motion_led_to(const grammar::Cue& cue, std::size_t actor) const {
    if (setup_.scene.strokes[cue.stroke].mode != scene::CueMode::after || cue.joins[0].share < 1 ||
        cue.moments[0] || !cue.is_on_ink(1) || cue.joins[1].share > 0 || cue.moments[1])
        return std::nullopt;
    const std::size_t motion = cue.ends[1].motion;
    if (put_off_[motion] || setup_.tree.motions[motion].rides || doer_of(motion) != actor)
        return std::nullopt;
    return motion;
}

void Interludes::take_errands(std::vector<bool>& put_off) {
    put_off_ = put_off;
    const std::vector<grammar::Motion>& motions = setup_.tree.motions;
    for (std::size_t errand = 0; errand < motions.size(); ++errand) {
        const std::optional<std::size_t> actor = motions[errand].errand ? doer_of(errand) : std::nullopt;
        if (!actor) continue;
        for (const grammar::Cue& cue : setup_.tree.cues) {
            if (put_off[errand] || !cue.is_on_ink(0) || cue.ends[0].motion != errand) continue;
            const std::optional<std::size_t> next = motion_led_to(cue, *actor);
            if (!next || motions[*next].errand) continue;
            before_.insert({*next, {{ActorId(*actor), Priority::script, DrawnMotion{errand}}}});
            put_off[errand] = true;
        }
    }
}

bool Interludes::take_direction(std::size_t number, std::vector<Request>& requests) {
    const auto is_their_deed = [&](const Request& request) {
        return request.actor == requests.front().actor && std::holds_alternative<ToldCommand>(request.what);
    };
    if (requests.empty() || !std::ranges::all_of(requests, is_their_deed)) return false;
    std::optional<std::size_t> first;
    for (const grammar::Cue& cue : setup_.tree.cues) {
        const auto next =
            cue.directions[0] == number ? motion_led_to(cue, requests.front().actor) : std::nullopt;
        if (next && (!first || next < first)) first = next;
    }
    if (first) before_.emplace(*first, std::move(requests));
    return first.has_value();
}

void Interludes::gather(std::size_t motion, std::vector<Request>& all) {
    const auto [first, last] = before_.equal_range(motion);
    for (auto interlude = first; interlude != last; ++interlude) {
        if (const auto* errand = std::get_if<DrawnMotion>(&interlude->second.front().what))
            gather(errand->motion, all);
        const std::size_t earlier = all.size();
        for (Request& request : interlude->second) {
            if (request.follows) *request.follows += earlier;
            all.push_back(std::move(request));
        }
    }
}

std::vector<Request> Interludes::take_before(const ActionCall& call) {
    std::vector<Request> all;
    if (call.drawn != nullptr) gather(std::size_t(call.drawn - setup_.tree.motions.data()), all);
    return all;
}

}  // namespace cueline::director
