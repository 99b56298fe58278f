#include "director/staging/travel/floor_space.h"

#include <fmt/format.h>

#include "director/staging/travel/standing_people.h"
#include "director/staging/travel/standing_places.h"
#include "director/staging/travel/walking.h"
#include "motionlib/body/rig.h"

namespace cueline::director {
namespace {

using scene::Mark;

/// The middles of a row of discs that the body keeps within, as metres ahead of its mark.
struct Footprint {
    std::vector<double> along;
    double radius = 0;
};

Footprint footprint_of(const Performer& who, PostureId posture) {
    const motionlib::Body& body = who.body;
    const double skull = std::max(0.2 * body.stature, body.front);
    double back = 0;
    double front = 0;
    for (const motionlib::KeyPose& key : keys_to(body, who.stage[posture])) {
        const double eyes = eye_place(body, key.pose).z();
        const double hips = key.pose.pelvis.z();
        const double toes = std::max(key.pose.legs[0].sole.z(), key.pose.legs[1].sole.z()) + 0.2 * body.scale;
        back = std::min({back, eyes - skull, hips - 0.15 * body.girth});
        front = std::max({front, eyes + skull, toes, key.flat > 0 ? key.wrist.z() + 0.18 * body.stature : 0});
    }
    // A long body lies with its arms out beside it.
    const double width = front - back > 1.5 * body.stature ? 0.42 : 0.28;
    Footprint print{.radius = std::max(width * body.stature, body.front)};
    const double length = std::max(0.0, front - back - 1.7 * print.radius);
    const int gaps = int(std::ceil(length / 0.12)) + 1;
    for (int i = 0; i <= gaps; ++i) print.along.push_back((back + front - length) / 2 + length * i / gaps);
    return print;
}

bool fits(const Performer& who, const Mark& mark, const Footprint& print) {
    const planner::Ground ground = who.world.ground({print.radius, 0.8 * who.body.stature});
    const bool is_perched = who.now.perch && mark.at == who.now.mark.at;
    return std::ranges::all_of(print.along, [&](double along) {
        const Vec3 place = mark.to_world({0, 0, along});
        const auto is_borne = [&](const Vec3& point) {
            return is_perched ? who.world.bounds(who.now.perch->prop).offset_on_plan(point).norm() <
                                    print.radius + 0.03
                              : std::abs(who.world.set().floor_at(point) - mark.at.y()) < 0.04;
        };
        const Vec3 end = print.radius * scene::ahead(mark.facing);
        return is_borne(place + end) && is_borne(place - end) && ground.is_clear(place) &&
               gap_to_people(who, place) > PersonalSpace::touching + 0.05;
    });
}

}  // namespace

bool has_floor_space(const Performer& who, const Mark& mark, PostureId posture) {
    return fits(who, mark, footprint_of(who, posture));
}

void find_floor_space(Performer& who, PostureId posture) {
    if (posture == scene::standing || who.stage[posture].on_seat) return;
    const Footprint print = footprint_of(who, posture);
    if (!who.stage[who.now.posture].on_seat && fits(who, who.now.mark, print)) return;

    constexpr std::size_t enough = 12;
    const Vec3 from = place_on_the_floor(who);
    std::vector<Spot> spots;
    for (const double distance : {0.0, 0.3, 0.6, 0.9, 1.3, 1.8, 2.5, 3.5}) {
        for (const Spot& near :
             distance > 0 ? ring_round(who, from, distance, 0) : std::vector<Spot>{{{from}}}) {
            for (const double degrees : {0, 45, -45, 90, -90, 135, -135, 180}) {
                Mark mark{near.mark.at, who.now.mark.facing + scene::radians(degrees)};
                mark.at.y() = who.world.set().floor_at(mark.at);
                if (!fits(who, mark, print)) continue;
                spots.push_back({mark, std::abs(degrees) / 120});
                break;
            }
        }
        if (spots.size() >= enough && distance > 0.6) break;
    }
    const std::optional<Mark> mark = best_spot(who, std::move(spots));
    const std::string words = who.stage[posture].called;
    if (!mark || !walk_to(who, *mark, fmt::format("{} needs room to {}", who.name(), words)))
        return who.warn(scene::Code::collides, fmt::format("has no room for {} to {}", who.name(), words));
    if (who.now.perch || who.stage[who.now.posture].on_seat) get_ready_to_walk(who);
}

}  // namespace cueline::director
