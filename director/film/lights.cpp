#include "director/film/lights.h"

#include <utility>

namespace cueline::director {

scene::Vec3 toward_the_sun(scene::TimeOfDay hour) {
    const std::array ways{Vec3(-0.52, 0.74, 0.5), Vec3(-0.8, 0.32, 0.52), Vec3(0.45, 0.74, 0.5)};
    return ways[index(hour)].normalized();
}

bool shines(const Performance& performance, scene::TimeOfDay hour, std::size_t prop, double time) {
    const scene::Kind& kind = *performance.stage.set.props[prop].kind;
    if (kind.state.contains(scene::on_state)) return performance.take.prop(prop, time).is(scene::on_state);
    return hour != scene::TimeOfDay::day && !(kind.is("vehicle") && performance.take.is_still(prop));
}

std::vector<Lamp> lamps_at(const Performance& performance, scene::TimeOfDay hour, double time) {
    std::vector<Lamp> lamps;
    std::size_t count = 0;
    for (const PropId id : performance.stage.prop_ids()) {
        const scene::StagedProp& prop = performance.stage[id];
        std::size_t number = std::exchange(count, count + prop.kind->lights.size());
        if (prop.kind->lights.empty() || !shines(performance, hour, id, time)) continue;
        const scene::PropPose pose = performance.take.prop(id, time);
        if (!pose.is_seen) continue;
        for (const scene::Kind::Light& light : prop.kind->lights)
            lamps.push_back({id, number++, &light, prop.to_world(pose, light.at.on(prop.size)),
                             pose.rotation() * light.toward});
    }
    return lamps;
}

std::vector<RoomLight> room_lights_at(const Performance& performance, const scene::Interiors& interiors,
                                      scene::TimeOfDay hour, double time) {
    // Whether any is on. None if the room has no such thing.
    struct Fittings {
        std::optional<bool> switches;
        std::optional<bool> lamps;
    };
    std::vector<Fittings> rooms(performance.stage.set.rooms.size());
    for (const PropId id : performance.stage.prop_ids()) {
        const scene::Kind& kind = *performance.stage[id].kind;
        if (!kind.is("light") && (kind.lights.empty() || kind.is("vehicle"))) continue;
        const auto room = interiors.room_of(kind, performance.take.prop(id, time).mark);
        if (!room) continue;
        std::optional<bool>& any = is_a_switch(kind) ? rooms[*room].switches : rooms[*room].lamps;
        any = any.value_or(false) || shines(performance, hour, id, time);
    }
    std::vector<RoomLight> lights;
    for (const auto& [switches, lamps] : rooms) {
        const bool has_ceiling_light = switches.value_or(hour == scene::TimeOfDay::day || !lamps);
        lights.push_back(has_ceiling_light ? RoomLight::ceiling
                         : lamps == true   ? RoomLight::lamps
                                           : RoomLight::none);
    }
    return lights;
}

}  // namespace cueline::director
