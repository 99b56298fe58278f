#include "director/script/passengers.h"

namespace cueline::director {
namespace {

bool boards(const Setup& setup, const Request& request, PropId vehicle) {
    const auto* told = std::get_if<ToldCommand>(&request.what);
    return told != nullptr && told->command.object &&
           told->command.action == setup.stage[setup.actions().serving(scene::Need::boarding)].name &&
           std::ranges::count(told->command.object->candidates, grammar::entity_of(vehicle)) > 0;
}

bool is_cued_by_words(const grammar::ParseTree& tree, std::size_t route) {
    return std::ranges::any_of(tree.cues, [&](const grammar::Cue& cue) {
        return cue.directions[0] && cue.is_on_ink(1) && cue.ends[1].motion == route && cue.ends[1].share == 0;
    });
}

std::optional<std::size_t> route_that_waits(const grammar::ParseTree& tree, ActorId vehicle) {
    std::optional<std::size_t> route;
    for (std::size_t number = 0; number < tree.motions.size(); ++number) {
        if (tree.figures[tree.motions[number].figure].actor != vehicle || !tree.motions[number].travels)
            continue;
        route = number;
        if (is_cued_by_words(tree, number)) break;
    }
    return route;
}

/// The motion and all that follow from it, each after those that it waits for.
void put_off_from(const grammar::ParseTree& tree, std::size_t first, std::vector<bool>& put_off,
                  std::vector<Request>& later) {
    if (put_off[first]) return;
    const ActorId actor(tree.figures[tree.motions[first].figure].actor);
    std::size_t end = first;
    for (; end < tree.motions.size() && tree.figures[tree.motions[end].figure].actor == actor &&
           !tree.motions[end].errand;
         ++end) {
        if (tree.motions[end].rides || put_off[end]) continue;
        put_off[end] = true;
        later.push_back({actor, Priority::script, DrawnMotion{end}});
    }
    for (std::size_t number = 0; number < tree.motions.size(); ++number) {
        if (std::ranges::any_of(tree.motions[number].after,
                                [&](std::size_t it) { return it >= first && it < end; }))
            put_off_from(tree, number, put_off, later);
    }
}

}  // namespace

void wait_for_passengers(const Setup& setup, std::vector<Request>& requests, std::vector<bool>& put_off,
                         bool is_at_the_start) {
    for (const ActorId actor :
         scene::ids_between<ActorId>(setup.stage.actor_count(), setup.stage.billed().size())) {
        const std::optional<PropId> vehicle = setup.stage[actor].prop;
        const auto last = std::ranges::find_if(
            requests.rbegin(), requests.rend(),
            [&](const Request& request) { return vehicle && boards(setup, request, *vehicle); });
        const std::optional<std::size_t> route =
            last != requests.rend() ? route_that_waits(setup.tree, actor) : std::nullopt;
        if (!route || (!is_at_the_start && !is_cued_by_words(setup.tree, *route))) continue;
        std::vector<Request> later;
        put_off_from(setup.tree, *route, put_off, later);
        const auto place = std::size_t(requests.rend() - last);
        for (Request& request : requests) {
            if (request.follows >= place) *request.follows += later.size();
        }
        requests.insert(last.base(), later.begin(), later.end());
    }
}

}  // namespace cueline::director
