// A stroke that ends on a prop takes the prop's verb, place and posture.
#include "grammar/stages.h"
#include "scene/set/vehicle.h"

namespace cueline::grammar {
namespace {

constexpr double share_of_the_use = 1e-3;  // of a path that ends in one: just enough for a cue on its end

/// Where the prop is used from, and the mark that that leaves the actor on.
std::pair<scene::Mark, scene::Mark> nearest_place(const scene::Set& set, const scene::StagedProp& prop,
                                                  std::size_t number, const Vec3& from, bool lies) {
    const scene::Mark here{from, scene::yaw_of(prop.start.mark.at - from)};
    if (prop.kind->places.empty()) return {here, here};
    const auto mark_of = [&](const scene::Kind::Place& place) {
        return set.place(number, prop.start, place);
    };
    // Nobody swivels onto a chair that they can sit straight down on.
    const scene::Kind::Place& entry =
        *std::ranges::min_element(prop.kind->places, {}, [&](const scene::Kind::Place& place) {
            return std::tuple(!place.is_entry, &prop.resting_place(place, false) != &place,
                              (mark_of(place).at - from).norm());
        });
    return {mark_of(entry), mark_of(prop.resting_place(entry, lies))};
}

std::pair<scene::Mark, scene::Mark> nearest_door(const scene::StagedProp& vehicle, const Vec3& from) {
    std::vector<scene::Mark> entries;
    for (std::size_t seat = 0; seat < vehicle.kind->seats.size(); ++seat)
        entries.push_back(entry_of(vehicle, seat, vehicle.start.mark));
    const scene::Mark entry =
        std::ranges::min(entries, {}, [&](const scene::Mark& it) { return (it.at - from).norm(); });
    return {entry, entry};
}

}  // namespace

std::size_t end_at_prop(Draft& draft, std::size_t stroke, std::size_t number,
                        std::optional<std::size_t> stop) {
    ParseTree& tree = draft.tree;
    const scene::StagedProp& prop = stop ? draft.stops.at(*stop) : draft.stage.set.props[number];
    const std::optional<std::string>& pin = draft.scene.strokes[stroke].as;
    if (prop.kind->uses.empty()) return tree.motions.back().result.value_or(tree.motions.back().figure);
    const scene::Kind::Use& use =
        pin && prop.kind->use(*pin) ? *prop.kind->use(*pin) : prop.kind->uses.front();

    Motion& last = tree.motions.back();
    const double last_metre = 1 - 1 / std::max(last.curve.length(), 1.0);
    const scene::PostureId posture = draft.stage.actions->find_posture(use.posture).value_or(scene::standing);
    const bool boards = !prop.kind->seats.empty() && posture != scene::standing;
    const Vec3 coming = last.travels ? last.curve.at(last_metre) : tree.figures[last.figure].mark.at;
    const auto [place, rest] =
        boards ? nearest_door(prop, coming)
               : nearest_place(draft.stage.set, prop, number, coming, draft.stage[posture].lies_on_seat());
    if (last.travels) {
        const double from = std::max(0.0, 2 * last_metre - 1);
        last.curve =
            last.curve.slice(0, std::lerp(from, 1.0, last.curve.slice(from, 1).nearest(place.at).share));
        last.to = std::lerp(1.0, last.from, share_of_the_use);
        Figure& arrival = tree.figures[*last.result];
        arrival = {arrival.actor, place, scene::standing, {{stroke, last.to}}, true};
        draft.drawn_marks[*last.result] = place;
        Motion next{.figure = *last.result,
                    .stroke = stroke,
                    .from = last.to,
                    .curve = scene::Curve({prop.start.mark.at})};
        draft.motions_of[stroke].push_back(tree.motions.size());
        tree.motions.push_back(std::move(next));
    }

    Motion& motion = tree.motions.back();
    motion.action = use.verb;
    motion.prop = number;
    motion.uses = true;
    const bool by_hand = motion.part == scene::Part::left_hand || motion.part == scene::Part::right_hand;
    if (by_hand && use.posture.empty() && !use.on_top) return motion.figure;

    Figure result{.actor = tree.figures[motion.figure].actor,
                  .posture = boards ? scene::standing : posture,
                  .anchor = {{stroke, 1}},
                  .loose = true,
                  .vehicle = boards ? stop : std::nullopt};
    motion.result = draft.add_figure(result, motion.figure);
    scene::Mark& mark = tree.figures.back().mark = rest;
    if (use.on_top) mark.at = prop.top(prop.start);
    // The next path may just as well be drawn from where this stroke ends.
    const Vec3& end = draft.strokes[stroke].whole.curve.back();
    draft.drawn_marks.back() = boards ? rest : scene::Mark{{end.x(), place.at.y(), end.z()}, rest.facing};
    const std::size_t figure = *motion.result;
    ride_on(draft, figure);
    return figure;
}

}  // namespace cueline::grammar
