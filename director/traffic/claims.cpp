#include "director/traffic/claims.h"

namespace cueline::director {
namespace {

constexpr double square_size = 1;  // metres

std::int64_t square_number(double metres) {
    return std::int64_t(std::floor(metres / square_size));
}

std::int64_t square_key(std::int64_t x, std::int64_t z) {
    return x * (std::int64_t(1) << 32) + z;
}

}  // namespace

double Claim::gap(const Vec2& place) const {
    const Vec2 offset = place - middle;
    const Vec2 local(axis.y() * offset.x() - axis.x() * offset.y(), axis.dot(offset));
    return (local.cwiseAbs() - half).cwiseMax(0).norm();
}

std::optional<Span> Claim::covers(const Vec2& place, double distance) const {
    const double length = travel.squaredNorm();
    if (length < 1e-12) return gap(place) < distance ? std::optional(span) : std::nullopt;
    const Vec2 offset = place - middle;
    const double nearest = offset.dot(travel) / length;
    const double spare = distance * distance - (offset - nearest * travel).squaredNorm();
    if (spare <= 0) return std::nullopt;
    const double reach = std::sqrt(spare / length);
    if (nearest + reach <= 0 || nearest - reach >= 1) return std::nullopt;
    const double seconds = span.end - span.start;
    return Span{span.start + seconds * std::max(nearest - reach, 0.0),
                span.end - seconds * std::max(1 - nearest - reach, 0.0)};
}

Claim claim_along(const Vec3& from, const Vec3& to, double radius) {
    const Vec2 line = scene::on_plan(to - from);
    return {.middle = scene::on_plan(from + to) / 2,
            .axis = line.norm() > 1e-9 ? line.normalized() : Vec2(Vec2::UnitY()),
            .half = {0, line.norm() / 2},
            .radius = radius,
            .floor = std::min(from.y(), to.y())};
}

Claim claim_of(const scene::Block& block) {
    return {.middle = scene::on_plan(block.base.at),
            .axis = scene::on_plan(scene::ahead(block.base.facing)),
            .half = scene::on_plan(block.size) / 2,
            .floor = block.base.at.y()};
}

std::size_t Claims::add(const Claim& claim) {
    const Vec2 middle = claim.middle + claim.travel / 2;
    const Listing listing{middle, float(claim.travel.norm() / 2 + claim.half.norm() + claim.radius),
                          std::uint32_t(all_.size())};
    const Vec2 axis = claim.axis.cwiseAbs();
    const Vec2 half = claim.travel.cwiseAbs() / 2 + claim.half.y() * axis + claim.half.x() * axis.reverse() +
                      Vec2::Constant(claim.radius + reach_);
    for (auto x = square_number(middle.x() - half.x()); x <= square_number(middle.x() + half.x()); ++x) {
        for (auto z = square_number(middle.y() - half.y()); z <= square_number(middle.y() + half.y()); ++z)
            squares_[square_key(x, z)].push_back(listing);
    }
    all_.push_back(claim);
    return all_.size() - 1;
}

std::span<const Claims::Listing> Claims::listed_at(const Vec2& place) const {
    const auto found = squares_.find(square_key(square_number(place.x()), square_number(place.y())));
    return found == squares_.end() ? std::span<const Listing>() : found->second;
}

}  // namespace cueline::director
