#include "director/staging/travel/crawling.h"

#include <fmt/format.h>

#include "director/staging/travel/floor_space.h"

namespace cueline::director {
namespace {

using scene::Curve;
using scene::Mark;

constexpr double crawl_step = 0.1;  // metres
constexpr int most_nudges = 30;

/// For each point, the move that would bring the body clear while the feet are there.
std::vector<Vec3> nudges_along(const planner::Ground& ground, const Curve& way,
                               const std::vector<Vec3>& points, double scale, double radius) {
    std::vector<Vec3> nudges(points.size(), Vec3::Zero());
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double gone = way.length() * double(i) / double(points.size() - 1);
        const double from = std::min(gone - 0.2 * scale, way.length() - 0.3 * scale);
        const Vec3 ahead =
            scene::level(way.at((gone + scale) / way.length()) - way.at(from / way.length())).normalized();
        for (const double along : {0.55, 0.85, 1.15}) {
            const Vec3 push = ground.intrusion(points[i] + along * scale * ahead, radius);
            const Vec3 move = push.y() != 0 ? Vec3(-radius * ahead) : push;
            if (move.norm() > nudges[i].norm()) nudges[i] = move;
        }
    }
    return nudges;
}

}  // namespace

Curve with_room_to_crawl(const Performer& who, const Curve& way) {
    if (who.world.set().empty() || way.length() < 2 * crawl_step) return way;
    const planner::Ground ground = who.world.ground(who.girth(motionlib::Gait::crawl));
    const double scale = who.body.scale;
    Curve best = way;
    double least = HUGE_VAL;
    Curve tried = way;
    for (int round = 0; round < most_nudges; ++round) {
        std::vector<Vec3> points = tried.samples(crawl_step);
        const std::vector<Vec3> nudges = nudges_along(ground, tried, points, scale, 0.32 * who.body.stature);
        const double worst =
            std::ranges::max(nudges, {}, [](const Vec3& each) { return each.norm(); }).norm();
        if (worst < least) std::tie(least, best) = std::pair(worst, tried);
        if (worst < 0.04) return best;
        // The body's heading is that of the path up to a body's length ahead, so all of that is moved.
        const auto reach = std::ptrdiff_t(scale / crawl_step);
        for (std::ptrdiff_t i = 1; i + 1 < std::ssize(points); ++i) {
            Vec3 move = Vec3::Zero();
            for (std::ptrdiff_t k = std::max<std::ptrdiff_t>(i - reach - 2, 0);
                 k <= std::min(i + 3, std::ssize(points) - 1); ++k)
                move += nudges[k] / double(reach);
            const Vec3 push = ground.intrusion(points[i] + move, ground.girth.radius);
            if (push.y() == 0) points[i] += move + push;
        }
        tried = Curve(points).smoothed(0.15);
        if (!ground.is_clear(tried)) break;
    }
    if (least > 0.14)
        who.warn(scene::Code::collides,
                 fmt::format("bends too tightly for {} to crawl clear of what is round it", who.name()));
    return best;
}

double share_to_crawl(const Performer& who, const Curve& way) {
    const PostureId posture = motionlib::crawling_posture().id;
    const int steps = int(std::min(way.length(), 3.0) / 0.1);
    for (int back = 0; back < steps; ++back) {
        const double share = 1 - 0.1 * back / way.length();
        const Mark mark{way.at(share), scene::yaw_of(way.direction(share, 0.2))};
        if (has_floor_space(who, mark, posture) && who.world.ground().is_clear(mark.at)) return share;
    }
    return 1;
}

}  // namespace cueline::director
