// A journey as traffic sees it: a row of cells with a gate before and after each, and lanes to either side.
#pragma once

#include "director/traffic/claims.h"

namespace cueline::director {

/// Metres.
inline constexpr double cell_length = 0.3;
inline constexpr double lane_width = 0.15;

struct Walker {
    /// `laps` are those of the route. What `swerve` already does is taken as the way itself.
    Walker(ActorId actor, std::span<const Task* const> laps, const motionlib::Route& route,
           const motionlib::Swerve& swerve);

    struct Cell {
        Vec3 place;
        Vec3 left;                 ///< a unit
        Vec2 body = Vec2::Zero();  ///< from the mark to the far end of one who is on all fours
        double natural = 0;
        const Task* lap = nullptr;
        bool keeps_its_line = false;
        bool keeps_going = false;  ///< out of a leap, or into one
    };

    ActorId actor;
    double radius = 0;
    double length = 0;  ///< that the body lies ahead of its mark, on all fours
    std::vector<Cell> cells;
    std::vector<double> gates;          ///< natural times
    std::vector<std::size_t> lap_ends;  ///< gates

    Vec3 place(std::size_t cell, double lane) const {
        return cells[cell].place + lane * lane_width * cells[cell].left;
    }

    /// Whether the set leaves room there.
    bool has_floor(std::size_t cell, int lane) const;

    /// The first cell at which two could not pass.
    std::optional<std::size_t> bottleneck() const;

    /// Metres between two bodies.
    struct Margin {
        double to_one_who_stays = 0;
        double to_one_who_walks = 0;
    };

    /// Calls `visit` with each claim of another that comes within the margin of the body there at or
    /// after `from`, and with when it does.
    template <class Visit>
    void each_obstacle(const Claims& claims, std::size_t cell, double lane, Margin margins, double from,
                       Visit visit) const {
        const Vec3 mark = place(cell, lane);

        const int parts = int(std::ceil(length / (2 * radius)));
        for (int part = 0; part <= parts; ++part) {
            const Vec2 here = scene::on_plan(mark) + cells[cell].body * part / std::max(parts, 1);
            claims.each_near(
                here, radius + std::max({margins.to_one_who_stays, margins.to_one_who_walks, 0.0}),
                [&](std::size_t number) {
                    const Claim& claim = claims[number];
                    if (claim.span.end <= from || claim.actor == actor || !claim.is_level_with(mark.y()))
                        return;
                    const double margin =
                        claim.is_walking ? margins.to_one_who_walks : margins.to_one_who_stays;
                    const double distance = claim.prop ? std::min(radius, 0.2) + std::min(margin, 0.0)
                                                       : radius + claim.radius + margin;
                    const std::optional<Span> span = claim.covers(here, distance);
                    if (span && span->start < span->end && !is_beside_an_end(claim, here))
                        visit(claim, *span);
                });
        }
    }

private:
    /// One who starts or ends close to somebody need keep no farther from them than that.
    bool is_beside_an_end(const Claim& claim, const Vec2& place) const;
};

/// How one walker is to go.
struct Passage {
    std::vector<double> lanes;  ///< in each cell
    std::vector<double> times;  ///< at each gate
};

}  // namespace cueline::director
