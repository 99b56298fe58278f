#include "director/board/camera_move.h"

#include <fmt/format.h>

#include "scene/text.h"

namespace cueline::director {
namespace {

double if_over(double least, double amount) {
    return std::abs(amount) < least ? 0 : amount;
}

Vec3 gaze_of(const Viewpoint& view) {
    return view.rotation() * -Vec3::UnitZ();
}

}  // namespace

CameraMove move_between(const Viewpoint& from, const Viewpoint& to) {
    CameraMove move{.zoom = if_over(0.12, std::log(from.spread / to.spread)),
                    .roll = if_over(scene::radians(6), to.roll - from.roll)};
    const double yaw = scene::yaw_of(gaze_of(from));
    const Vec3 way = to.eye - from.eye;
    const Vec3 travel(way.dot(scene::ahead(yaw - scene::pi / 2)), way.y(), way.dot(scene::ahead(yaw)));
    const double least = std::max(0.25, 0.5 * travel.cwiseAbs().maxCoeff());
    move.travel = travel.unaryExpr([&](double metres) { return if_over(least, metres); });
    if (!move.travel.isZero()) return move;
    const auto pitch = [](const Viewpoint& view) {
        return std::asin(std::clamp(gaze_of(view).y(), -1.0, 1.0));
    };
    move.turn = {if_over(scene::radians(20), std::remainder(yaw - scene::yaw_of(gaze_of(to)), 2 * scene::pi)),
                 if_over(scene::radians(15), pitch(to) - pitch(from))};
    return move;
}

double distance_between(const Viewpoint& a, const Viewpoint& b) {
    constexpr double subject = 3;  // metres away
    return (a.eye - b.eye).norm() +
           subject * (a.rotation().angularDistance(b.rotation()) + std::abs(std::log(a.spread / b.spread)));
}

std::string sentence_of(const CameraMove& move) {
    std::vector<std::string> deeds;
    const auto add = [&](double amount, const char* if_more, const char* if_less) {
        if (amount != 0) deeds.emplace_back(amount > 0 ? if_more : if_less);
    };
    add(move.travel.z(), "moves in", "pulls back");
    add(move.travel.x(), "tracks right", "tracks left");
    add(move.travel.y(), "rises", "sinks");
    add(move.turn.x(), "pans right", "pans left");
    add(move.turn.y(), "tilts up", "tilts down");
    add(move.zoom, "zooms in", "zooms out");
    add(move.roll, "rolls right", "rolls left");
    return fmt::format("The camera {}.", scene::listed(deeds));
}

}  // namespace cueline::director
