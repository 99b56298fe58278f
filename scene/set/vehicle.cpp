#include "scene/set/vehicle.h"

namespace cueline::scene {

Berth berth_of(const StagedProp& vehicle, std::size_t seat) {
    const Kind& kind = *vehicle.kind;
    const Kind::MovingPart& door = kind.parts[kind.seats[seat].door];
    Berth berth{kind.seats[seat].at.on(vehicle.size), kind.inside.value_or(Fitting()).on(vehicle.size).y(),
                kind.seats[seat].door, door.at.on(vehicle.size),
                door.grip.value_or(kind.grip).on(vehicle.size)};
    for (const Kind::MovingPart& part : kind.parts) {
        if (seat == 0 && part.steers != 0 && !part.rolls) berth.wheel = part.at.on(vehicle.size);
    }
    return berth;
}

Mark entry_of(const StagedProp& vehicle, std::size_t seat, const Mark& mark) {
    return mark * berth_of(vehicle, seat).entry();
}

Axles axles_of(const StagedProp& vehicle) {
    double back = HUGE_VAL;
    double front = -HUGE_VAL;
    for (const Kind::MovingPart& part : vehicle.kind->parts) {
        if (!part.rolls) continue;
        back = std::min(back, part.at.on(vehicle.size).z());
        front = std::max(front, part.at.on(vehicle.size).z());
    }
    return front > back + 0.1 ? Axles{back, front - back}
                              : Axles{-0.3 * vehicle.size.z(), 0.6 * vehicle.size.z()};
}

}  // namespace cueline::scene
