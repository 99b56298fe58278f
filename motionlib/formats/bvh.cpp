#include "motionlib/formats/bvh.h"

#include <algorithm>

#include <fmt/format.h>

#include "scene/geometry.h"

namespace cueline::motionlib {
namespace {

using scene::pi;
using scene::Vec3;

constexpr double centimetres = 100;

/// Turns about Y, X and Z, in that order. Of all the triples that give this rotation, the nearest to `near`.
Vec3 euler_yxz(const ik::Quat& rotation, const Vec3& near) {
    const Eigen::Matrix3d m = rotation.toRotationMatrix();
    const double cosine = std::hypot(m(1, 0), m(1, 1));
    const double x = std::atan2(-m(1, 2), cosine);
    const double z = cosine > 1e-7 ? std::atan2(m(1, 0), m(1, 1)) : near.z();
    // Taking the last turn out first leaves the first well defined, even at the pole.
    const Vec3 side = m.col(0) * std::cos(z) - m.col(1) * std::sin(z);
    const double y = std::atan2(-side.z(), side.x());
    const auto nearest = [&](const Vec3& angles) -> Vec3 {
        return near + (angles - near).unaryExpr([](double angle) { return scene::wrapped(angle); });
    };
    const Vec3 first = nearest({y, x, z});
    const Vec3 second = nearest({y + pi, pi - x, z + pi});
    return (first - near).squaredNorm() <= (second - near).squaredNorm() ? first : second;
}

std::string spaced(const Vec3& v) {
    const auto tidy = [](double x) { return std::abs(x) < 5e-5 ? 0 : x; };
    return fmt::format("{:.4f} {:.4f} {:.4f}", tidy(v.x()), tidy(v.y()), tidy(v.z()));
}

}  // namespace

BvhWriter::BvhWriter(const ik::Skeleton& skeleton)
    : skeleton_(skeleton), angles_(skeleton.joints.size(), Vec3::Zero()) {
    for (std::vector pending{0}; !pending.empty();) {
        const int parent = order_.emplace_back(pending.back());
        pending.pop_back();
        for (int i = int(skeleton.joints.size()) - 1; i > parent; --i) {
            if (skeleton.joints[i].parent == parent) pending.push_back(i);
        }
    }
}

std::string BvhWriter::header(std::size_t frames, double frame_time) const {
    std::string text = "HIERARCHY\n";
    std::vector<int> open;
    const auto line = [&](std::string_view words) {
        text += fmt::format("{}{}\n", std::string(open.size(), '\t'), words);
    };
    const auto close_down_to = [&](int parent) {
        while (!open.empty() && open.back() != parent) {
            open.pop_back();
            line("}");
        }
    };
    for (const int i : order_) {
        const ik::Joint& joint = skeleton_.joints[i];
        close_down_to(joint.parent);
        line(joint.end_site ? "End Site" : (i == 0 ? "ROOT " : "JOINT ") + joint.name);
        line("{");
        open.push_back(i);
        // Readers disagree on whether a root's offset adds to its position, so it has none.
        line("OFFSET " + spaced(i == 0 ? Vec3(Vec3::Zero()) : Vec3(joint.offset * centimetres)));
        if (joint.end_site) continue;
        line(i == 0 ? "CHANNELS 6 Xposition Yposition Zposition Yrotation Xrotation Zrotation"
                    : "CHANNELS 3 Yrotation Xrotation Zrotation");
    }
    close_down_to(-1);
    return text + fmt::format("MOTION\nFrames: {}\nFrame Time: {:.9f}\n", frames, frame_time);
}

std::string BvhWriter::frame(const ik::Pose& pose) {
    std::string text = spaced(pose.root * centimetres);
    for (const int i : order_) {
        if (skeleton_.joints[i].end_site) continue;
        angles_[i] = euler_yxz(pose.rotations[i], angles_[i]);
        text += " " + spaced(angles_[i] * scene::degrees(1));
    }
    return text + "\n";
}

}  // namespace cueline::motionlib
