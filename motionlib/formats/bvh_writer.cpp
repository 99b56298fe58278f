#include "motionlib/formats/bvh_writer.h"

#include <algorithm>

#include <fmt/format.h>

#include "motionlib/body/rig.h"

namespace cueline::motionlib {
namespace {

constexpr double centimetres = 100;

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
        angles_[i] = euler_of(pose.rotations[i], angles_[i]);
        text += " " + spaced(Vec3(angles_[i].y(), angles_[i].x(), angles_[i].z()) * scene::degrees(1));
    }
    return text + "\n";
}

}  // namespace cueline::motionlib
