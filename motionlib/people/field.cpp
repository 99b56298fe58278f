#include "motionlib/people/field.h"

namespace cueline::motionlib {

void Field::add(const Blob& blob) {
    Term term{blob, blob.squash.cwiseInverse().asDiagonal() * blob.axes.conjugate().toRotationMatrix()};
    const Vec3 axis = term.rounding * (blob.centres[1] - blob.centres[0]);
    term.length = std::max(axis.norm(), 1e-9);
    term.along = axis / term.length;
    const double sine = std::clamp((blob.radii[1] - blob.radii[0]) / term.length, -0.95, 0.95);
    term.taper = sine / std::sqrt(1 - sine * sine);
    terms_.push_back(term);
}

double Field::operator()(const Vec3& place) const {
    const Vec3 mirrored(std::abs(place.x()), place.y(), place.z());
    double distance = 1e3;
    for (const auto& [blob, rounding, along, length, taper] : terms_) {
        const Vec3 round = rounding * ((blob.is_single ? place : mirrored) - blob.centres[0]);
        const double ahead = round.dot(along);
        const double nearest = std::clamp(ahead + taper * (round - ahead * along).norm(), 0.0, length);
        const Vec3 out = round - nearest * along;
        const double radius = blob.radii[0] + (blob.radii[1] - blob.radii[0]) * nearest / length;
        // Dividing by the slope makes up for the squash, near the surface.
        const double slope = (out.cwiseQuotient(blob.squash).norm() + 1e-12) / (out.norm() + 1e-12);
        const double own = (out.norm() - radius) / slope;
        distance = blob.cuts ? -melted(-distance, own, blob.blend) : melted(distance, own, blob.blend);
    }
    return distance;
}

Eigen::AlignedBox3d Field::bounds(bool whole) const {
    Eigen::AlignedBox3d box;
    for (const Term& term : terms_) {
        const Blob& blob = term.blob;
        for (int end = 0; end < 2 && !blob.cuts; ++end) {
            const Vec3 reach = Vec3::Constant(blob.radii[end] * blob.squash.maxCoeff() + blob.blend / 4);
            box.extend(blob.centres[end] - reach).extend(blob.centres[end] + reach);
        }
    }
    if (whole) box.min().x() = -(box.max().x() = std::max(box.max().x(), -box.min().x()));
    return box;
}

}  // namespace cueline::motionlib
