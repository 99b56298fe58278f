#include "director/traffic/swerve.h"

#include "scene/easing.h"

namespace cueline::director {
namespace {

Vec3 left_of(const scene::Curve& way, double share) {
    return Vec3::UnitY().cross(way.direction(share, 0.3)).normalized();
}

}  // namespace

double side_of(const scene::Curve& way, double share, const Vec3& place) {
    return left_of(way, share).dot(way.at(share) - place) > 0.02 ? 1 : -1;
}

scene::Curve swerved(const scene::Curve& way, double share, const Vec3& place, double room, double side) {
    const Vec3 aside = side * left_of(way, share);
    const double push = room - aside.dot(way.at(share) - place);
    const double reach = (1.1 + 1.5 * push) / way.length();
    return scene::Curve(way.samples(0.05)).mapped([&](const Vec3& point, double at) -> Vec3 {
        const double edge = at < share ? std::max(share - reach, 0.0) : std::min(share + reach, 1.0);
        return point + aside * push * scene::ease(at, edge, std::lerp(share, edge, 0.12));
    });
}

}  // namespace cueline::director
