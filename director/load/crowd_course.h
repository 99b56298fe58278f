// A drawn line as a crowd goes along it: each extra keeps so far ahead and so far to one side.
#pragma once

#include <span>

#include "director/load/standing_room.h"

namespace cueline::director {

class CrowdCourse {
public:
    /// A place, in metres along the line and to the left of it. The line runs straight on past its ends.
    struct Offset {
        double along = 0;
        double left = 0;
    };

    /// `starts` are where the extras are, of whom there is at least one. A line that starts away from them is
    /// led up to from their middle.
    CrowdCourse(const scene::Curve& line, std::vector<Vec3> starts, const StandingRoom& room);

    /// Numbers into `starts`, from the front of the crowd to its back.
    const std::vector<std::size_t>& order() const { return order_; }

    /// Metres from the foremost.
    double depth_of(std::size_t extra) const { return offsets_[order_[0]].along - offsets_[extra].along; }

    /// A way for each to a vacant place about the line's end, which is then taken. There is none for those at
    /// the back, if the end is shut in and cannot hold them all.
    std::vector<std::optional<scene::Curve>> ways(TakenPlaces& taken);

private:
    /// The line is looked at in even steps.
    struct Station {
        Vec3 at;
        Vec3 forward;
        std::array<double, 2> free{};     ///< metres to the walls, on the left and on the right
        std::array<double, 2> squeeze{};  ///< the share of their offsets that those on each side can keep

        Vec3 left() const { return {forward.z(), 0, -forward.x()}; }
    };

    Vec3 point_at(double along) const;
    double along_of(std::size_t station) const;
    std::size_t station_at(double along) const;
    Offset offset_of(const Vec3& place, double near_along) const;
    std::vector<std::optional<Vec3>> choose_ends(TakenPlaces& taken) const;
    std::vector<std::optional<Vec3>> shared_out(const std::vector<Vec3>& places) const;
    void measure_widths(const std::array<double, 2>& wanted);
    scene::Curve way_of(std::size_t extra, const Vec3& end) const;

    const StandingRoom& room_;
    std::vector<Vec3> starts_;
    scene::Curve line_;
    double overrun_ = 0;  ///< metres by which the stations go past each end
    std::vector<Station> stations_;
    std::vector<Offset> offsets_;  ///< of `starts_`
    std::vector<std::size_t> order_;
};

}  // namespace cueline::director
