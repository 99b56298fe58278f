#include "motionlib/people/proportions.h"

namespace cueline::motionlib {

double usual_height(const scene::Appearance& appearance) {
    constexpr std::array children{1.03, 1.28, 1.55};  // the medians at 4, 8 and 13 years
    return appearance.is_child() ? children[index(appearance.age)] : scene::standard_height;
}

scene::Appearance frame_of(const scene::Appearance& appearance) {
    if (appearance.has_standard_frame || appearance.kind == scene::BodyKind::mannequin) return {};
    scene::Appearance frame;
    if (appearance.build == scene::Physique::heavy) frame.build = appearance.build;
    if (appearance.is_child()) frame.kind = scene::BodyKind::boy, frame.age = appearance.age;
    return frame;
}

Build build_of(const scene::Appearance& appearance) {
    using namespace joint;
    const scene::Appearance frame = frame_of(appearance);
    Build build = standard_build();
    if (frame.build == scene::Physique::heavy) {
        build.front = 0.19;
        build.back = 0.14;
        build.arm_spread = scene::radians(6);
    }
    if (!frame.is_child()) return build;

    // The head is nearly full-grown long before the rest, and the legs are the last to catch up.
    const double youth = std::array{1.0, 0.7, 0.35}[index(frame.age)];
    const auto grow = [&](std::initializer_list<int> joints, double by) {
        for (const int each : joints) build.offsets[each] *= 1 + by * youth;
    };
    const double leg = build.offsets[left_leg].y() + build.offsets[left_foot].y();
    grow({left_leg, left_foot}, -0.2);
    grow({spine, spine1, spine2, neck, left_shoulder}, -0.1);
    grow({left_arm, left_forearm, left_hand}, -0.16);
    grow({left_hand_end, left_toe_end}, -0.05);
    grow({head}, 0.2);
    grow({head_end}, 0.34);
    build.offsets[hips].y() += leg - build.offsets[left_leg].y() - build.offsets[left_foot].y();
    build.arm_spread += scene::radians(3) * youth;
    build.height = 0;
    for (int each = hips; each <= head_end; ++each) build.height += build.offsets[each].y();
    return build;
}

Body make_body(const scene::Appearance& appearance, double height) {
    return frame_of(appearance) == scene::Appearance() ? make_body(height)
                                                       : make_body(build_of(appearance), height);
}

}  // namespace cueline::motionlib
