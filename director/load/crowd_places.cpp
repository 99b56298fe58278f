#include "director/load/crowd_places.h"

#include <numeric>

#include "scene/polygon.h"

namespace cueline::director {
namespace {

using scene::Mark;

constexpr double row_share = 0.8660254037844387;  // of its pitch, between the rows of a triangular lattice
constexpr double tightest_pitch = crowd_spacing + 0.002;  // metres
constexpr double spare_sites = 1.3;  // for each person, so that the lattice has gaps and does not show
constexpr double ring_side = 0.9;    // metres between neighbours in a ring

std::optional<Vec3> place_in(const scene::Crowd& crowd, const StandingRoom& room, const TakenPlaces& taken,
                             const Vec3& near, double gap) {
    if (!scene::encloses(crowd.outline, near)) return std::nullopt;
    const std::optional<Vec3> place = room.on_the_floor({near.x(), crowd.elevation, near.z()});
    return place && room.has_room_at(*place) && taken.is_vacant(*place, gap) ? place : std::nullopt;
}

/// The points of a triangular lattice on which somebody could stand.
std::vector<Vec3> lattice_sites(const scene::Crowd& crowd, const StandingRoom& room, const TakenPlaces& taken,
                                double pitch) {
    const Eigen::AlignedBox2d bounds = scene::bounds_of(crowd.outline);
    const int columns = int(bounds.sizes().x() / pitch) + 1;
    const int rows = int(bounds.sizes().y() / (row_share * pitch)) + 1;
    std::vector<Vec3> sites;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Vec3 offset(column - (columns - 1) / 2.0 + (row % 2) / 2.0, 0,
                              row_share * (row - (rows - 1) / 2.0));
            const Vec3 point = scene::raised(bounds.center()) + pitch * offset;
            if (const auto site = place_in(crowd, room, taken, point, crowd_spacing)) sites.push_back(*site);
        }
    }
    return sites;
}

/// An order in which those who follow each other are near each other: to and fro along strips.
std::vector<std::size_t> winding_order(const scene::Crowd& crowd, const std::vector<Mark>& marks) {
    const double strip = 1.7 * std::sqrt(scene::area_of(crowd.outline) / double(marks.size()));
    const double first = scene::bounds_of(crowd.outline).min().y();
    std::vector<std::size_t> order(marks.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        const auto row = std::int64_t((marks[i].at.z() - first) / strip);
        return std::pair(row, row % 2 == 0 ? marks[i].at.x() : -marks[i].at.x());
    });
    return order;
}

Vec3 middle_of_group(const std::vector<Vec3>& places) {
    return std::accumulate(places.begin(), places.end(), Vec3(Vec3::Zero())) / double(places.size());
}

/// A ring for those who are at `places`, about their middle or about one of them. Where there is no room for
/// one, they stay as they are.
std::vector<Vec3> ring_for(const scene::Crowd& crowd, const StandingRoom& room, const TakenPlaces& taken,
                           Dice& dice, const std::vector<Vec3>& places) {
    constexpr int tries = 4;
    if (places.size() < 2) return places;
    const double sector = 2 * scene::pi / double(places.size());
    const double radius = ring_side / 2 / std::sin(sector / 2);
    std::vector<Vec3> middles = places;
    middles.insert(middles.begin(), middle_of_group(places));
    for (const double gap : {1.0, crowd_spacing}) {
        for (std::size_t attempt = 0; attempt < tries * middles.size(); ++attempt) {
            const Vec3& middle = middles[attempt / tries];
            const double turn = dice.between(0, sector);
            std::vector<Vec3> ring;
            while (ring.size() < places.size()) {
                const Vec3 point = middle + radius * scene::ahead(turn + sector * double(ring.size()));
                const std::optional<Vec3> place = place_in(crowd, room, taken, point, gap);
                if (!place || !room.is_in_sight(middle, *place)) break;
                ring.push_back(*place);
            }
            if (ring.size() == places.size()) return ring;
        }
    }
    return places;
}

}  // namespace

std::vector<Vec3> scatter(const scene::Crowd& crowd, const StandingRoom& room, const TakenPlaces& taken,
                          Dice& dice) {
    constexpr double tightening = 0.9;
    const double wanted = spare_sites * double(crowd.count);
    double pitch = std::max(std::sqrt(scene::area_of(crowd.outline) / (row_share * wanted)), tightest_pitch);
    std::vector<Vec3> sites = lattice_sites(crowd, room, taken, pitch);
    while (sites.size() < crowd.count && pitch > tightest_pitch) {
        pitch = std::max(tightening * pitch, tightest_pitch);
        sites = lattice_sites(crowd, room, taken, pitch);
    }

    // Each strays from their site by no more than leaves room for a neighbour to do the same.
    std::vector<Vec3> places;
    while (places.size() < crowd.count && !sites.empty()) {
        std::swap(sites[dice.below(sites.size())], sites.back());
        const Vec3 way = scene::ahead(dice.between(-scene::pi, scene::pi));
        const Vec3 strayed = sites.back() + dice.between(0.3, 1) * (pitch - tightest_pitch) / 2 * way;
        places.push_back(place_in(crowd, room, taken, strayed, crowd_spacing).value_or(sites.back()));
        sites.pop_back();
    }
    return places;
}

std::vector<std::vector<std::size_t>> form_rings(const scene::Crowd& crowd, const StandingRoom& room,
                                                 TakenPlaces& taken, Dice& dice, std::vector<Mark>& marks) {
    const std::vector<std::size_t> order = winding_order(crowd, marks);
    std::vector<std::vector<std::size_t>> rings;
    for (std::span<const std::size_t> left = order; !left.empty(); left = left.subspan(rings.back().size())) {
        std::size_t size = std::min(2 + dice.below(3), left.size());
        if (size + 1 == left.size()) size = size == 4 ? 3 : size + 1;  // nobody is left over
        const std::vector<std::size_t>& ring =
            rings.emplace_back(left.begin(), left.begin() + std::ptrdiff_t(size));

        std::vector<Vec3> places;
        for (const std::size_t i : ring) taken.leave(places.emplace_back(marks[i].at));
        places = ring_for(crowd, room, taken, dice, places);
        const Vec3 middle = middle_of_group(places);
        for (std::size_t i = 0; i < size; ++i) {
            marks[ring[i]] = {places[i], scene::yaw_of(middle - places[i]) + dice.between(-0.15, 0.15)};
            taken.take(places[i]);
        }
    }
    return rings;
}

}  // namespace cueline::director
