#include "app/studio/editing/formation.h"

#include <numeric>

#include "director/load/standing_room.h"
#include "planner/ways/ground.h"
#include "scene/easing.h"

namespace cueline::studio {
namespace {

using scene::Curve;
using scene::Vec3;

// Metres.
constexpr double station_gap = 0.2;
constexpr double shoulder_room = 0.36;  // from the middle of one who walks to anything solid
constexpr double narrowest_file = 0.5;  // any nearer to the leader's line, one might as well be on it

/// A place, in metres along the leader's line and to the left of it.
struct Berth {
    double along = 0;
    double left = 0;
};

/// The leader's line on the floor, as it will be walked. It runs straight on past its ends.
class LeadersLine {
public:
    LeadersLine(const scene::Set& set, const std::vector<Formation::Leg>& legs)
        : ground_{.layout = std::make_shared<planner::Layout>(set),
                  .toll = [](scene::PropId) { return 0.0; }} {
        std::vector<Vec3> points;
        for (const Formation::Leg& leg : legs) {
            const Curve way = leg.flies ? Curve({leg.curve.front(), leg.curve.back()})
                                        : ground_.bent(leg.curve).value_or(leg.curve);
            const double from = points.empty() ? 0 : Curve(points).length();
            if (leg.flies) flights_.push_back({from, from + way.length(), leg.curve});
            points.insert(points.end(), way.points().begin(), way.points().end());
        }
        line_ = Curve(points);
    }

    double length() const { return line_.length(); }

    /// A wide formation wheels over a longer stretch, so that those on the inside of a corner still go
    /// forward.
    scene::Mark mark_for(const Berth& berth) const {
        const double reach = 0.5 + 1.2 * std::abs(berth.left);
        const double middle = std::clamp(berth.along, 0.0, length());
        const double half = std::max(0.5, std::min({reach, middle, length() - middle}));
        return {at(berth.along), scene::yaw_of(at(middle + half) - at(middle - half))};
    }

    Vec3 place_of(const Berth& berth) const { return floored(mark_for(berth).to_world({berth.left, 0, 0})); }

    /// How much of the way out from the line to a berth is free, in metres.
    double room_toward(const Berth& berth) const {
        constexpr double stride = 0.1;
        const scene::Mark mark = mark_for(berth);
        const double wanted = std::abs(berth.left);
        double height = mark.at.y();
        for (double free = 0; free < wanted && !ground_.set().empty(); free += stride) {
            Vec3 place = mark.to_world({std::copysign(std::min(free + stride, wanted), berth.left), 0, 0});
            place.y() = height;
            place = floored(place);
            if (std::abs(place.y() - height) > 0.3 || !ground_.intrusion(place, shoulder_room).isZero())
                return free < narrowest_file ? 0 : free;
            height = place.y();
        }
        return wanted;
    }

    /// Each stretch that the leader spends in the air.
    struct Flight {
        double from = 0;
        double to = 0;
        Curve arch;
    };
    const std::vector<Flight>& flights() const { return flights_; }
    bool is_one_flight() const {
        return flights_.size() == 1 && flights_[0].to - flights_[0].from >= length() - 1e-6;
    }

    Vec3 floored(const Vec3& place) const { return {place.x(), ground_.set().floor_at(place), place.z()}; }

private:
    Vec3 at(double along) const {
        const double within = std::clamp(along, 0.0, length());
        const double share = within / std::max(length(), 1e-9);
        return line_.at(share) + (along - within) * scene::ahead(scene::yaw_of(line_.direction(share, 0.6)));
    }

    planner::Ground ground_;
    Curve line_;
    std::vector<Flight> flights_;
};

/// Whether one could arrive at `a` with somebody at `b`. A path that ends close in front of another actor is
/// read as a meeting, which would turn them round.
bool leaves_alone(const Walker& a, const Walker& b) {
    const Vec3 offset = a.mark.to_local(b.mark.at);
    const double distance = scene::level(offset).norm();
    const bool is_faced = offset.z() > 0.4 * distance;
    return std::abs(offset.y()) > 1.5 || distance >= (is_faced ? 1.4 : 0.7) * (a.size + b.size) / 2;
}

bool keeps_the_peace(const Walker& arrived, const std::vector<Walker>& people) {
    return std::ranges::all_of(people, [&](const Walker& other) {
        return leaves_alone(arrived, other) && leaves_alone(other, arrived);
    });
}

/// The best first.
std::vector<Berth> berths_round(const LeadersLine& line, const Berth& wanted) {
    constexpr int forward = 15;  // stations
    const int across = int(std::ceil((std::abs(wanted.left) + 2) / station_gap));
    const int back = int(std::ceil((std::max(0.0, wanted.along - line.length()) + 8) / station_gap));
    std::vector<Berth> berths;
    for (int i = -back; i <= forward; ++i) {
        for (int j = -across; j <= across; ++j)
            berths.push_back({wanted.along + i * station_gap, wanted.left + j * station_gap});
    }
    std::ranges::stable_sort(berths, {}, [&](const Berth& berth) {
        // Going round the leader to the other side is worse than dropping back.
        const double crossing = berth.left * wanted.left < 0 ? std::abs(berth.left) : 0;
        return std::hypot(berth.along - wanted.along, berth.left - wanted.left) + crossing;
    });
    return berths;
}

/// From one berth to another. Before and after a narrow place, they close in and spread out by degrees.
std::vector<Berth> berths_between(const LeadersLine& line, const Berth& from, const Berth& to) {
    constexpr double slant = 0.6;  // metres aside for each one forward
    const int gaps = std::max(1, int(std::ceil((to.along - from.along) / station_gap)));
    const double gap = (to.along - from.along) / gaps;
    std::vector<Berth> berths;
    std::vector<double> widths;
    for (int i = 0; i <= gaps; ++i) {
        const double left = std::lerp(from.left, to.left, scene::ease(double(i) / gaps));
        const Berth& berth = berths.emplace_back(Berth{from.along + i * gap, left});
        const double free =
            berth.along < 0 || berth.along > line.length() ? HUGE_VAL : line.room_toward(berth);
        widths.push_back(free < std::abs(left) ? free : HUGE_VAL);
    }
    // They come up to it straight, since one who turns in a doorway leans into the jamb.
    for (int i = 0; i < gaps; ++i) widths[i] = std::min(widths[i], widths[i + 1]);
    for (int i = gaps; i > 0; --i) widths[i] = std::min(widths[i], widths[i - 1]);
    for (int i = 1; i <= gaps; ++i) widths[i] = std::min(widths[i], widths[i - 1] + slant * gap);
    for (int i = gaps; i-- > 0;) widths[i] = std::min(widths[i], widths[i + 1] + slant * gap);
    for (int i = 0; i <= gaps; ++i) berths[i].left = std::clamp(berths[i].left, -widths[i], widths[i]);
    return berths;
}

/// The leader's arch, between two other places.
void add_flight(std::vector<Vec3>& points, const Curve& arch, const Vec3& landing) {
    const Vec3 take_off = points.back();
    const Curve moved = arch.mapped([&](const Vec3& point, double share) -> Vec3 {
        return point + (1 - share) * (take_off - arch.front()) + share * (landing - arch.back());
    });
    const std::vector<Vec3> samples = moved.samples(station_gap / 2);
    points.insert(points.end(), samples.begin() + 1, samples.end());
}

std::vector<Vec3> way_between(const LeadersLine& line, const Vec3& start, const Berth& from,
                              const Berth& to) {
    const std::vector<Berth> berths = berths_between(line, from, to);
    const Vec3 end = line.place_of(to);
    // Where the first or the last berth is not theirs, they join the rest by degrees, but by the time that
    // all are in single file.
    const auto still_out = [&](const Vec3& place, const Berth& berth) {
        const Vec3 miss = scene::level(place - line.place_of(berth));
        double stretch = std::min(miss.norm(), to.along - from.along);
        for (const Berth& each : berths) {
            if (each.left == 0) stretch = std::min(stretch, std::abs(each.along - berth.along));
        }
        return [=](double along) -> Vec3 {
            return miss * std::max(0.0, 1 - std::abs(along - berth.along) / std::max(stretch, station_gap));
        };
    };
    const auto from_the_start = still_out(start, berths.front());
    const auto from_the_end = still_out(end, berths.back());
    std::vector<Vec3> points{start};
    auto flight =
        std::ranges::find_if(line.flights(), [&](const auto& each) { return each.from >= from.along; });
    for (std::size_t i = 1; i + 1 < berths.size(); ++i) {
        const double along = berths[i].along;
        const Vec3 point =
            line.floored(line.place_of(berths[i]) + from_the_start(along) + from_the_end(along));
        const bool flies =
            flight != line.flights().end() && along > flight->from && flight->to < to.along - station_gap;
        if (flies && along >= flight->to) {
            add_flight(points, (flight++)->arch, point);
        } else if (!flies && (point - points.back()).dot(scene::ahead(line.mark_for(berths[i]).facing)) >
                                 station_gap / 4) {
            points.push_back(point);  // on the inside of a corner, the others would lead backward
        }
    }
    points.push_back(end);
    if (!line.flights().empty()) return points;
    points = Curve(points).smoothed(station_gap).samples(station_gap);
    for (Vec3& point : points) point = line.floored(point);
    return points;
}

Walker at_the_end_of(const std::vector<Vec3>& way, const Walker& walker) {
    return {{way.back(), scene::yaw_of(Curve(way).direction(1, 0.3))}, walker.size};
}

/// To the nearest place to their own that has room. One that is out of the leader's sight is a last resort.
std::vector<Vec3> way_to_a_free_berth(const LeadersLine& line, const director::StandingRoom& room,
                                      const Walker& follower, const Berth& from,
                                      const std::vector<Walker>& people) {
    constexpr double shortest_way = 0.25;  // metres
    const std::vector<Berth> berths = berths_round(line, {from.along + line.length(), from.left});
    for (const bool needs_sight : {true, false}) {
        for (const Berth& berth : berths) {
            const Vec3 end = line.place_of(berth);
            const double seen_from =
                needs_sight ? line.length() : std::clamp(berth.along, 0.0, line.length());
            if (!room.has_room_at(end) || (end - follower.mark.at).norm() < shortest_way ||
                !keeps_the_peace({{end, line.mark_for(berth).facing}, follower.size}, people) ||
                !room.is_in_sight(line.place_of({seen_from, 0}), end))
                continue;
            std::vector<Vec3> way{follower.mark.at};
            if (line.is_one_flight()) {
                add_flight(way, line.flights().front().arch, end);
            } else {
                way = way_between(line, follower.mark.at, from, berth);
            }
            if (keeps_the_peace(at_the_end_of(way, follower), people)) return way;
        }
    }
    return {};
}

}  // namespace

std::vector<std::vector<Vec3>> ways_in_formation(const scene::Set& set, const Formation& formation) {
    const LeadersLine line(set, formation.legs);
    const director::StandingRoom room(set);
    const scene::Mark outset = line.mark_for({});
    std::vector<Berth> starts;
    for (const Walker& follower : formation.followers) {
        const Vec3 offset = outset.to_local(follower.mark.at);
        starts.push_back({offset.z(), offset.x()});
    }
    // Those in front choose first, so that it is those behind who drop back.
    std::vector<std::size_t> order(starts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {},
                             [&](std::size_t i) { return 0.1 * std::abs(starts[i].left) - starts[i].along; });

    std::vector<Walker> people = formation.bystanders;
    people.push_back(formation.leader);
    std::vector<std::vector<Vec3>> ways(starts.size());
    for (const std::size_t i : order) {
        const Walker& follower = formation.followers[i];
        ways[i] = way_to_a_free_berth(line, room, follower, starts[i], people);
        people.push_back(ways[i].empty() ? follower : at_the_end_of(ways[i], follower));
    }
    return ways;
}

}  // namespace cueline::studio
