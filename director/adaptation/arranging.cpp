#include "director/adaptation/arranging.h"

#include "director/load/casting.h"
#include "director/load/standing_room.h"
#include "planner/objects/kinds.h"
#include "scene/entries.h"

namespace cueline::director {
namespace {

// Metres.
constexpr double within_talk = 4.5;  // of the middle
constexpr double elbow_room = 1;
constexpr double gangway = 0.6;  // round a new piece of furniture

Vec3 rounded(const Vec3& place) {
    return (place * 100).array().round() / 100;
}

double degrees_toward(const Vec3& from, const Vec3& to) {
    return std::round(scene::degrees(scene::yaw_of(to - from)));
}

/// On the floor in front of it.
Vec3 place_at(const scene::StagedProp& prop) {
    return scene::level(prop.start.mark.to_world({0, 0, prop.size.z() / 2 + 0.7}));
}

}  // namespace

Arranger::Arranger(scene::Scene& scene, const Vec3& middle, Assets& assets)
    : scene_(scene), middle_(middle), assets_(assets) {
    refresh();
}

void Arranger::refresh() {
    set_ = cast({.actions = scene_.actions,
                 .rooms = scene_.rooms,
                 .props = scene_.props,
                 .folder = scene_.folder},
                assets_)
               .stage.set;
}

std::vector<const scene::StagedProp*> Arranger::nearest_that(std::string_view trait,
                                                             const Vec3& place) const {
    std::vector<const scene::StagedProp*> found;
    for (const scene::StagedProp& prop : set_.props) {
        if (prop.kind->is(trait) && (prop.start.mark.at - place).norm() < within_talk) found.push_back(&prop);
    }
    std::ranges::stable_sort(found, {},
                             [&](const scene::StagedProp* it) { return (it->start.mark.at - place).norm(); });
    return found;
}

bool Arranger::has_a_table() const {
    return place_on_a_table(Vec3::Zero()).has_value();
}

/// Near an edge, where it can be reached.
std::optional<Vec3> Arranger::place_on_a_table(const Vec3& size) const {
    constexpr double inset = 0.14;
    for (const scene::StagedProp* table : nearest_that("surface", middle_)) {
        if (table->kind->is("seat") || table->surface(table->start) > 1.1) continue;
        for (const double side : {1, -1}) {
            for (const double share : {0.0, 0.5, -0.5, 1.0, -1.0}) {
                Vec3 place = table->start.mark.to_world(
                    {share * (table->size.x() / 2 - inset), 0, side * (table->size.z() / 2 - inset)});
                place.y() = table->surface(table->start);
                const auto is_in_the_way = [&](const scene::StagedProp& other) {
                    return std::abs(other.start.mark.at.y() - place.y()) < 0.05 &&
                           other.bounds(other.start).offset_on_plan(place).norm() <
                               scene::level(size).norm() / 2 + 0.04;
                };
                if (std::ranges::none_of(set_.props, is_in_the_way)) return rounded(place);
            }
        }
    }
    return std::nullopt;
}

/// Facing the middle, and behind it if that can be, since the set is seen from the front.
std::optional<scene::Mark> Arranger::place_on_the_floor(const Vec3& size) const {
    const StandingRoom room(set_);
    const auto is_free = [&](const scene::Mark& mark, double margin) {
        for (int i = 0; i < 25; ++i) {
            const Vec3 corner = mark.to_world({(i % 5 - 2) * (size.x() / 4 + margin / 4), 0,
                                               (int(i / 5) - 2) * (size.z() / 4 + margin / 4)});
            if (!room.has_room_at(corner) || !room.is_in_sight(middle_, corner)) return false;
        }
        return std::ranges::none_of(scene_.actors, [&](const scene::Actor& it) {
            return scene::Block{mark, size}.offset_on_plan(it.at).norm() < gangway;
        });
    };
    for (const double margin : {gangway, 0.0}) {
        for (const double distance : {1.3, 1.7, 2.2, 3.0, 4.0}) {
            for (const double degrees : {180, 135, -135, 90, -90, 45, -45, 0}) {
                const Vec3 place =
                    rounded(middle_ + (distance + size.z() / 2) * scene::ahead(scene::radians(degrees)));
                if (const scene::Mark mark{place, scene::radians(degrees + 180)}; is_free(mark, margin))
                    return mark;
            }
        }
    }
    return std::nullopt;
}

bool Arranger::add_prop(scene::Prop prop) {
    const scene::Kind& kind = *planner::built_in_kinds().at(prop.kind);
    const Vec3 size = prop.size.value_or(kind.size);
    const bool is_small =
        kind.is("tabletop") || (kind.is("portable") && !kind.is("bounces") && size.maxCoeff() < 0.4);
    if (const std::optional<Vec3> place = is_small ? place_on_a_table(size) : std::nullopt) {
        prop.at = *place;
    } else if (const std::optional<scene::Mark> mark = place_on_the_floor(size)) {
        prop.at = mark->at;
        prop.facing = degrees_toward(mark->at, middle_);
    } else {
        return false;
    }
    scene_.props.push_back(std::move(prop));
    refresh();
    return true;
}

void Arranger::seat(std::size_t sitters) {
    std::size_t seats = 0;
    for (const scene::StagedProp* prop : nearest_that("seat", middle_)) seats += prop->kind->sitters;
    while (seats < sitters && add_prop({.id = fresh_id(scene_, "chair"), .kind = "chair"})) ++seats;
}

Vec3 Arranger::room_to_stand_near(const Vec3& place) const {
    const StandingRoom room(set_);
    for (int ring = 0; ring < 30; ++ring) {
        for (int step = 0; step < 12; ++step) {
            const Vec3 spot = rounded(place + 0.2 * ring * scene::ahead(step * scene::pi / 6));
            const auto is_too_near = [&](const scene::Actor& it) {
                return (it.at - spot).norm() < elbow_room;
            };
            if (room.has_room_at(spot) && room.is_in_sight(middle_, spot) &&
                std::ranges::none_of(scene_.actors, is_too_near))
                return spot;
        }
    }
    return rounded(place);
}

/// In a row outside the first door, or else some way along the ground.
scene::Mark Arranger::place_in_the_wings(std::size_t number) const {
    const double aside = std::array{0.0, 0.9, -0.9}.at(number % 3);
    const double behind = 0.9 * std::floor(double(number) / 3);
    for (const scene::StagedProp& door : set_.props) {
        if (!door.kind->is("opening")) continue;
        const double out = door.start.mark.to_local(middle_).z() > 0 ? -1 : 1;
        const Vec3 place = door.start.mark.to_world({aside, 0, out * (1.5 + behind)});
        return {rounded(place), scene::yaw_of(door.start.mark.at - place)};
    }
    return {room_to_stand_near(middle_ + Vec3(-7 - behind, 0, aside)), scene::pi / 2};
}

bool Arranger::sit_down(Newcomer& newcomer) const {
    const std::optional<PropId> near = newcomer.near ? set_.find_prop(*newcomer.near) : std::nullopt;
    for (const scene::StagedProp* seat :
         nearest_that("seat", near ? set_.props[*near].start.mark.at : middle_)) {
        const auto sitters = std::ranges::count(
            scene_.actors, seat->id, [](const scene::Actor& it) { return it.starts.on.value_or(""); });
        if (std::size_t(sitters) >= seat->kind->sitters) continue;
        const scene::Kind::Use& use = seat->kind->uses.back();
        newcomer.actor.starts.on = seat->id;
        if (seat->kind->uses.size() > 1 && use.posture != seat->kind->uses.front().posture)
            newcomer.actor.starts.posture = "sit";
        newcomer.actor.at = rounded(seat->start.mark.at);
        return true;
    }
    return false;
}

void Arranger::add_actors(std::vector<Newcomer> newcomers) {
    std::vector<Newcomer*> standing;
    auto waiting = std::size_t(std::ranges::count_if(scene_.actors, &scene::Actor::offstage));
    for (Newcomer& each : newcomers) {
        if (each.part.is_offstage) {
            const scene::Mark mark = place_in_the_wings(waiting++);
            each.actor.at = mark.at;
            each.actor.facing = std::round(scene::degrees(mark.facing));
            each.actor.offstage = true;
        } else if (!each.part.is_seated || !sit_down(each)) {
            standing.push_back(&each);
            continue;
        }
        scene_.actors.push_back(each.actor);
    }
    // Two face each other across the picture, and more fill in the back of the ring.
    const auto count = double(standing.size());
    const double radius = count == 1 ? 0 : std::max(0.7, 0.33 * count);
    const std::size_t first = scene_.actors.size();
    for (std::size_t i = 0; i < standing.size(); ++i) {
        const double degrees = -80 - 200 * double(i) / std::max(count - 1, 1.0);
        const std::optional<PropId> near =
            standing[i]->near ? set_.find_prop(*standing[i]->near) : std::nullopt;
        const Vec3 in_the_ring = middle_ + radius * scene::ahead(scene::radians(degrees));
        standing[i]->actor.at = room_to_stand_near(near ? place_at(set_.props[*near]) : in_the_ring);
        scene_.actors.push_back(standing[i]->actor);
    }
    for (scene::Actor& actor : std::span(scene_.actors).subspan(first)) {
        Vec3 others = Vec3::Zero();
        for (const scene::Actor& other : scene_.actors) {
            if (!other.offstage && &other != &actor) others += (other.at - actor.at).normalized();
        }
        actor.facing = degrees_toward(Vec3::Zero(), others + 0.25 * Vec3::UnitZ());
    }
}

}  // namespace cueline::director
