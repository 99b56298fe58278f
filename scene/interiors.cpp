#include "scene/interiors.h"

#include "scene/polygon.h"

namespace cueline::scene {

Interiors::Interiors(std::span<const Room> rooms) : rooms_(rooms) {
    std::vector<PlanBox> boxes;
    for (const Room& room : rooms) boxes.push_back(bounds_of(room.outline));
    index_ = PlanIndex(std::move(boxes));
}

std::optional<std::size_t> Interiors::room_at(const Vec3& point) const {
    const auto rank = [&](std::size_t room) {
        return std::pair(rooms_[room].elevation, -area_of(rooms_[room].outline));
    };
    std::optional<std::size_t> found;
    index_.each_in(box_round(point, 0), [&](std::size_t number) {
        const Room& room = rooms_[number];
        const double height = point.y() - room.elevation;
        if (room.walls && height > -0.02 && height < wall_height && encloses(room.outline, point) &&
            (!found || rank(number) > rank(*found)))
            found = number;
    });
    return found;
}

std::optional<std::size_t> Interiors::room_of(const Kind& kind, const Mark& mark) const {
    return room_at(mark.to_world({0, 0, is_a_switch(kind) ? 0.3 : 0.05}));
}

std::vector<PropId> lamps_worked_by(std::span<const Room> rooms, std::span<const StagedProp> props,
                                    PropId prop) {
    const auto naming = [&](const std::string& id) {
        std::vector<PropId> lamps;
        for (const PropId lamp : ids_between<PropId>(0, props.size())) {
            const PropState& state = props[lamp].start.state;
            const auto named = state.find(switch_state);
            if (lamp != prop && !props[lamp].kind->lights.empty() && named != state.end() &&
                named->second == StateValue(id))
                lamps.push_back(lamp);
        }
        return lamps;
    };
    std::vector<PropId> lamps = naming(props[prop].id);
    if (!lamps.empty() || !is_a_switch(*props[prop].kind)) return lamps;
    const Interiors interiors(rooms);
    const auto room_of = [&](PropId each) {
        return interiors.room_of(*props[each].kind, props[each].start.mark);
    };
    lamps = naming("");
    std::erase_if(lamps, [&](PropId lamp) { return room_of(lamp) != room_of(prop); });
    return lamps;
}

}  // namespace cueline::scene
