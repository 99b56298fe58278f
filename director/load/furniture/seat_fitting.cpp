#include "director/load/furniture/seat_fitting.h"

#include <fmt/format.h>

#include "director/load/furniture/relief.h"

namespace cueline::director::furniture {
namespace {

using scene::Kind;
using scene::Vec3;

// Metres.
constexpr double probe_step = 0.02;
constexpr double highest_seat = 1;
constexpr double cushion = 0.12;       // by which a seat may be uneven
constexpr double thigh_length = 0.3;   // for which it has to be even
constexpr double feet_to_edge = 0.27;  // as the seated posture has it
constexpr double edge_to_hips = 0.18;
constexpr double elbow_room = 0.55;      // along a sofa, for each
constexpr double feet_to_middle = 1.12;  // of one who lies
constexpr double feet_to_crown = 2.03;
constexpr double foot_to_hips = 0.98;  // along a bed

/// A line into the seat, as the legs of a sitter lie.
struct Lane {
    double across = 0;
    double edge = 0;
    bool has_a_back = false;
};
/// Lanes side by side.
using Stretch = std::vector<Lane>;

double width_of(const Stretch& stretch) {
    return stretch.back().across - stretch.front().across + probe_step;
}

double middle_of(const Stretch& stretch) {
    return (stretch.front().across + stretch.back().across) / 2;
}

/// A seat as it is met from one of its four sides. In its frame +Z is the way that a sitter there faces.
class Approach {
public:
    Approach(const Relief& relief, const Vec3& size, double height, int quarter_turns)
        : facing(scene::wrapped(quarter_turns * scene::pi / 2)),
          half(scene::turned(size / 2, facing).cwiseAbs()),
          relief_(relief),
          height_(height) {
        const int count = std::clamp(int(2 * half.x() / probe_step), 1, 500);
        for (int i = 0; i < count; ++i) {
            const std::optional<Lane> lane = lane_at(half.x() * ((2 * i + 1.0) / count - 1));
            if (!lane) continue;
            // A seam or the gap between two slats does not end a stretch.
            if (stretches.empty() || lane->across - stretches.back().back().across > 5 * probe_step ||
                std::abs(lane->edge - stretches.back().back().edge) > cushion)
                stretches.emplace_back();
            stretches.back().push_back(*lane);
        }
        std::erase_if(stretches,
                      [&](const Stretch& each) { return width_of(each) < std::min(0.22, 0.8 * half.x()); });
        std::ranges::stable_sort(stretches, std::greater(), width_of);
    }

    double top_at(double across, double along) const {
        return relief_.top_at(scene::turned({across, 0, along}, facing));
    }

    /// None if an arm or a back is in the way, or there is too little to sit on.
    std::optional<Lane> lane_at(double across) const {
        Lane lane{across, half.z()};
        while (lane.edge > -half.z() && top_at(across, lane.edge - probe_step / 2) < 0.6 * height_)
            lane.edge -= probe_step;
        const int needed = std::max(int(std::min(thigh_length, 1.2 * half.z()) / probe_step), 1);
        int even = 0;
        for (int i = 0; lane.edge - i * probe_step > -half.z(); ++i) {
            const double rise = top_at(across, lane.edge - (i + 0.5) * probe_step) - height_;
            if (rise > cushion && 3 * i < 2 * needed) return std::nullopt;
            if (i < needed && std::abs(rise) < cushion) ++even;
            lane.has_a_back |= rise > cushion;
        }
        return 5 * even >= 3 * needed ? std::optional(lane) : std::nullopt;
    }

    /// How much it is like the front: wide, and with something to lean on.
    double openness() const {
        double score = 0;
        for (const Stretch& stretch : stretches) {
            for (const Lane& lane : stretch) score += lane.has_a_back ? 3 : 1;
        }
        return facing == 0 ? 1.5 * score : score;  // the catalogue means its pieces to face +Z
    }

    Kind::Place place(std::string name, double across, double along, double turn = 0) const {
        return {std::move(name), {.metres = scene::turned({across, 0, along}, facing)}, facing + turn};
    }

    /// For the feet of one who sits there.
    Kind::Place place_at(std::string name, const Stretch& stretch, double across) const {
        double edge = -half.z();
        for (const Lane& lane : stretch) {
            if (std::abs(lane.across - across) < 0.12) edge = std::max(edge, lane.edge);
        }
        return place(std::move(name), across, edge + feet_to_edge);
    }

    double facing;
    Vec3 half;
    std::vector<Stretch> stretches;  ///< the widest first

private:
    const Relief& relief_;
    double height_;
};

using Approaches = std::array<Approach, 4>;

Approaches approaches_to(const Relief& relief, const Vec3& size, double height) {
    const auto from = [&](int turns) { return Approach(relief, size, height, turns); };
    return {from(0), from(1), from(2), from(3)};
}

std::size_t front_of(const Approaches& sides) {
    return std::size_t(std::ranges::max_element(sides, {}, &Approach::openness) - sides.begin());
}

/// The listed height is that at which things are put, which may be a cistern's or a writing arm's. So a level
/// at the usual height of a seat is taken if it is much more like one.
std::optional<double> seat_level(const Relief& relief, const Vec3& size, std::optional<double> listed,
                                 bool is_a_bed) {
    auto level = listed ? relief.widest_level(*listed - cushion / 2,
                                              std::min(*listed + cushion / 2, highest_seat), 0.03)
                        : std::nullopt;
    if (!level || level->share < 0.1) level = relief.widest_level(0.05, highest_seat, 0.04);
    if (!level) return std::nullopt;
    const auto openness_at = [&](double height) {
        const Approaches sides = approaches_to(relief, size, height);
        return sides[front_of(sides)].openness();
    };
    const auto usual = is_a_bed ? std::nullopt : relief.widest_level(0.3, 0.55, 0.04);
    return usual && openness_at(usual->height) > 1.3 * openness_at(level->height) ? usual->height
                                                                                  : level->height;
}

/// A chair is also got onto from an open side, and a stool from any.
std::vector<Kind::Place> places_for_one(const Approaches& sides, std::size_t front) {
    const Stretch& seat = sides[front].stretches.front();
    const bool has_a_back = seat[seat.size() / 2].has_a_back;
    std::vector<Kind::Place> places{sides[front].place_at("front", seat, middle_of(seat))};
    for (const auto& [turns, name] : {std::pair(1, "left"), {3, "right"}, {2, "back"}}) {
        const Approach& side = sides[(front + turns) % 4];
        if (side.stretches.empty() || (has_a_back && (turns == 2 || side.half.z() > 0.35))) continue;
        places.push_back(side.place_at(name, side.stretches.front(), middle_of(side.stretches.front())));
        if (has_a_back) places.back().side_of = "front";
    }
    return places;
}

std::vector<Kind::Place> places_in_a_row(const Approach& front) {
    std::vector<Kind::Place> places;
    for (const Stretch& stretch : front.stretches) {
        const double width = width_of(stretch);
        const int count = std::max(int((width + 0.08) / elbow_room), places.empty() ? 1 : 0);
        for (int i = 0; i < count; ++i) {
            const int from_the_middle = (count / 2 + i) % count;
            places.push_back(
                front.place_at(fmt::format("seat{}", places.size() + 1), stretch,
                               middle_of(stretch) + width * ((from_the_middle + 0.5) / count - 0.5)));
        }
    }
    return places;
}

/// One lies along the part of a sofa that is nearest its back, which runs its whole length. On a short one
/// the knees bend.
Kind::Place end_of_a_sofa(const Approach& front) {
    double from = HUGE_VAL;
    double to = -HUGE_VAL;
    for (const Stretch& stretch : front.stretches) {
        from = std::min(from, stretch.front().across);
        to = std::max(to, stretch.back().across);
    }
    const Stretch& widest = front.stretches.front();
    Kind::Place end = front.place("end", std::max((from + to) / 2 + feet_to_middle, from + feet_to_crown),
                                  widest[widest.size() / 2].edge - 0.24, scene::pi / 2);
    end.is_entry = false;
    return end;
}

/// The head is at the higher end. One gets in where no board or wall of its own is in the way.
std::vector<Kind::Place> places_of_a_bed(const Approaches& sides) {
    const auto height_of_end = [](const Approach& end) {
        // The mean tells of a pillow, and the peak of a thin board.
        double sum = 0;
        double peak = 0;
        for (int i = 0; i < 25; ++i) {
            const double top = end.top_at(0, end.half.z() - (i + 0.5) * probe_step);
            sum += top;
            peak = std::max(peak, top);
        }
        return sum / 25 + peak / 4;
    };
    std::size_t foot = sides[0].half.x() > 1.2 * sides[0].half.z() ? 1 : 0;
    if (height_of_end(sides[foot + 2]) < height_of_end(sides[foot]) - 0.03) foot += 2;

    const Approach& end = sides[foot];
    const std::optional<Lane> way_in = end.lane_at(0);
    const double edge = way_in ? way_in->edge : end.half.z() - 0.05;
    std::vector<Kind::Place> places{end.place("foot", 0, edge + feet_to_edge)};
    places[0].is_entry = way_in.has_value();
    for (const auto& [turns, name] : {std::pair(1, "left"), {3, "right"}}) {
        const Approach& side = sides[(foot + turns) % 4];
        const std::optional<Lane> lane = side.lane_at((turns == 1 ? -1 : 1) * (edge - foot_to_hips));
        if (!lane) continue;
        places.push_back(side.place(name, lane->across, lane->edge + feet_to_edge));
        places.back().side_of = "foot";
    }
    std::ranges::stable_partition(places, &Kind::Place::is_entry);
    return places;
}

/// Under the hips of one who sits down from there.
double height_behind(const Relief& relief, const Kind::Place& place, double usual) {
    std::vector<double> tops;
    for (int across = -3; across <= 3; ++across) {
        for (int along = -3; along <= 3; ++along) {
            const Vec3 offset = probe_step * Vec3(across, 0, along) - Vec3(0, 0, feet_to_edge + edge_to_hips);
            const double top = relief.top_at(place.at.metres + scene::turned(offset, place.facing));
            if (std::abs(top - usual) < cushion) tops.push_back(top);
        }
    }
    std::ranges::sort(tops);
    return tops.empty() ? usual : tops[tops.size() / 2];
}

/// Boxes are larger than what they hold, and arms and feet stick out. None may keep a sitter from their
/// place.
void trim_round(const Vec3& place, Eigen::AlignedBox3d& box) {
    std::optional<Eigen::AlignedBox3d> most;
    for (const int axis : {0, 2}) {
        Eigen::AlignedBox3d before = box;
        Eigen::AlignedBox3d after = box;
        before.max()[axis] = std::min(box.max()[axis], place[axis] - feet_to_edge);
        after.min()[axis] = std::max(box.min()[axis], place[axis] + feet_to_edge);
        for (const Eigen::AlignedBox3d& rest : {before, after}) {
            if (!rest.isEmpty() && (!most || rest.volume() > most->volume())) most = rest;
        }
    }
    box = most.value_or(Eigen::AlignedBox3d());
}

std::vector<Kind::Piece> solids_of_a_seat(const Relief& relief, const std::vector<Kind::Place>& places,
                                          double height) {
    std::vector<Kind::Piece> solids;
    for (Eigen::AlignedBox3d box : relief.boxes()) {
        if (box.max().y() < height + cushion) box.max().y() = std::min(box.max().y(), height);
        if (box.min().y() < height) box.min().y() = 0;
        for (const Kind::Place& place : places) {
            if (place.is_entry && !box.isEmpty()) trim_round(place.at.metres, box);
        }
        if (!box.isEmpty()) solids.push_back({.low = {.metres = box.min()}, .high = {.metres = box.max()}});
    }
    return solids;
}

}  // namespace

bool fit_seat(const scene::Meshes& meshes, std::optional<double> listed, Kind& kind) {
    // What is higher is a canopy, or the upper of two bunks.
    const Relief relief(meshes, kind.size, highest_seat + 0.1);
    const bool is_a_bed = !kind.uses.empty() && kind.uses.front().posture == "abed";
    const std::optional<double> level = seat_level(relief, kind.size, listed, is_a_bed);
    if (!level) return false;
    const Approaches sides = approaches_to(relief, kind.size, *level);
    const std::size_t front = front_of(sides);
    if (!is_a_bed && sides[front].stretches.empty()) return false;
    std::vector<Kind::Place> places = is_a_bed           ? places_of_a_bed(sides)
                                      : kind.sitters > 1 ? places_in_a_row(sides[front])
                                                         : places_for_one(sides, front);
    if (!places.front().is_entry) return false;
    if (kind.sitters > 1) kind.sitters = places.size();
    if (!is_a_bed && std::ranges::count(kind.places, false, &Kind::Place::is_entry) > 0) {
        for (Kind::Place& place : places) place.side_of = "end";
        places.push_back(end_of_a_sofa(sides[front]));
    }
    if (front != 0) kind.traits.erase("draws-out");

    const double height = is_a_bed ? *level : height_behind(relief, places.front(), *level);
    kind.surface = height / kind.size.y();
    if (std::vector<Kind::Piece> solids = solids_of_a_seat(relief, places, height); !solids.empty())
        kind.pieces = std::move(solids);
    kind.places = std::move(places);
    return true;
}

}  // namespace cueline::director::furniture
