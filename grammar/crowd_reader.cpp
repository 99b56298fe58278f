// A crowd is read as one actor, its leader, who stands wherever the crowd's path starts.
#include <utility>

#include <fmt/format.h>

#include "grammar/stages.h"
#include "scene/entries.h"
#include "scene/polygon.h"

namespace cueline::grammar {
namespace {

constexpr double off_the_crowds_floor = 0.45;  // metres

bool starts_in(const scene::Crowd& crowd, const Ink& ink) {
    const Vec3& start = ink.curve.front();
    return std::abs(start.y() - crowd.elevation) < off_the_crowds_floor &&
           scene::encloses(crowd.outline, start);
}

/// Null if the stroke is for none. Of two that overlap, it is for the later.
const scene::Crowd* crowd_of(const Draft& draft, const InkedStroke& stroke) {
    const std::vector<scene::Crowd>& crowds = draft.scene.crowds;
    const scene::Stroke& pins = *stroke.whole.source;
    if (pins.on) return scene::entry_called(crowds, pins.on->anchor.of);
    if (pins.actor) return scene::entry_called(crowds, *pins.actor);
    if (stroke.crosses) return nullptr;  // it is a tick, or nothing
    const auto found = std::find_if(crowds.rbegin(), crowds.rend(),
                                    [&](const scene::Crowd& each) { return starts_in(each, stroke.whole); });
    return found == crowds.rend() ? nullptr : &*found;
}

}  // namespace

std::optional<std::string> crowds_objection(const Draft& draft, std::size_t stroke) {
    if (draft.scene.crowds.empty()) return std::nullopt;
    const scene::Crowd* crowd = crowd_of(draft, draft.strokes[stroke]);
    const scene::Stroke& pins = draft.scene.strokes[stroke];
    if (crowd != nullptr && (pins.on || pins.actor) && !draft.actor_numbers.contains(crowd->id))
        return fmt::format("there is nobody in crowd \"{}\"", crowd->id);
    const std::optional<Site> site = pins.on && pins.when ? draft.site_at(pins.on->anchor) : std::nullopt;
    if (site && site->prop == nullptr && site->member->is_extra())
        return "a crowd cannot be taken over with \"when\"; give the stroke a \"delay\"";
    return std::nullopt;
}

bool is_pinned_on_a_crowd(const Draft& draft, std::size_t stroke) {
    return draft.scene.strokes[stroke].on && crowd_of(draft, draft.strokes[stroke]) != nullptr;
}

bool read_crowd_stroke(Draft& draft, std::size_t stroke) {
    const scene::Crowd* crowd = crowd_of(draft, draft.strokes[stroke]);
    if (crowd == nullptr || !draft.actor_numbers.contains(crowd->id)) return false;
    const std::size_t leader = draft.actor_numbers.at(crowd->id);
    const scene::Curve& ink = draft.strokes[stroke].whole.curve;
    const Vec3& start = ink.front();
    const scene::Mark mark{{start.x(), draft.stage.set.floor_at(start), start.z()},
                           scene::yaw_of(ink.direction(0, 0.5))};

    const bool has_set_off = draft.has_set_off[leader];
    const scene::Mark before = std::exchange(draft.tree.figures[leader].mark, mark);
    draft.drawn_marks[leader] = mark;
    draft.figure_index.add(leader, mark.at);
    const bool is_read = read_stroke(draft, stroke, false);
    if (is_read && !has_set_off) return true;

    // The leader's first figure stays where the first path starts, and a later stroke gets one of its own.
    if (is_read && !draft.motions_of[stroke].empty()) {
        std::size_t& figure = draft.tree.motions[draft.motions_of[stroke].front()].figure;
        if (figure == leader) figure = draft.add_figure({leader, mark}, leader);
    }
    draft.tree.figures[leader].mark = draft.drawn_marks[leader] = before;
    return is_read;
}

}  // namespace cueline::grammar
