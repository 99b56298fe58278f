#include "tests/support/people.h"

#include <fmt/format.h>

#include "motionlib/body/rig.h"
#include "motionlib/people/person.h"

namespace cueline::test {
namespace {

using namespace motionlib;

constexpr double between_looks = 0.1;  // seconds

double depth_of(const Form& form, const Portrait& now, double scale, const Vec3& place) {
    const auto as_bound = [&](int joint) {
        const ik::Frame& frame = now.frames[joint];
        return form.armature.bind[joint] * (frame.rotation.conjugate() * (place - frame.position) / scale);
    };
    double distance = form.skull(as_bound(joint::head));
    for (int bone = joint::hips; bone <= joint::spine2; ++bone) {
        const Vec3 bound = as_bound(bone);
        const double bottom = form.at(bone).y() - (bone == joint::hips ? 0.1 : 0);
        if (bound.y() >= bottom && bound.y() < form.at(bone + 1).y())
            distance = std::min(distance, form.trunk(bound));
    }
    for (const Side side : both_sides) {
        const Vec3 bound = as_bound(on_side(side, joint::left_up_leg));
        const bool is_by_the_thigh =
            outward(side) * bound.x() > 0 && bound.y() > form.at(joint::left_leg).y();
        if (is_by_the_thigh) distance = std::min(distance, form.leg(bound));
    }
    return -distance * scale;
}

}  // namespace

Portrait::Portrait(const director::Performance& performance, std::size_t actor, double time) {
    const Body& body = performance.take.body(actor);
    performance.take.sample(actor, time, pose, expression);
    frames = frames_of(body, extras_of(body), pose, expression);
    const ik::Frame head = eye_frame(body, pose);
    eyes = head.position;
    gaze = head.rotation * rotation_of(expression.face.gaze()) * Vec3::UnitZ();
}

double Portrait::miss(const Vec3& place) const {
    return std::acos(std::min(gaze.dot((place - eyes).normalized()), 1.0));
}

double Portrait::reach_of(Side side, Finger finger) const {
    const int last = joint_of(finger, segments_of_a_finger - 1);
    return (frames[side == left ? last : twin_of(last)].position -
            frames[on_side(side, joint::left_hand)].position)
        .norm();
}

std::pair<double, double> deepest_hand(const director::Performance& performance, std::size_t actor,
                                       double until) {
    const Form form(performance.stage.cast[actor].appearance);
    const double scale = performance.take.body(actor).stature / form.body.stature;
    std::pair deepest(-HUGE_VAL, 0.0);
    for (int i = 0; i * between_looks < until; ++i) {
        const Portrait now(performance, actor, i * between_looks);
        for (const int point :
             {int(joint::left_hand), joint_of(Finger::thumb, 2), joint_of(Finger::index, 2),
              joint_of(Finger::middle, 0), joint_of(Finger::middle, 2), joint_of(Finger::pinky, 2)}) {
            for (const int each : {point, twin_of(point)})
                deepest = std::max(
                    deepest, {depth_of(form, now, scale, now.frames[each].position), i * between_looks});
        }
    }
    return deepest;
}

std::pair<double, std::string> deepest_in_each_other(const director::Performance& performance, Span span) {
    const std::array forms{Form(performance.stage.cast[0].appearance),
                           Form(performance.stage.cast[1].appearance)};
    std::pair<double, std::string> deepest{-HUGE_VAL, ""};
    for (int i = 0; span.start + i * between_looks / 2 < span.end; ++i) {
        const double time = span.start + i * between_looks / 2;
        const std::array portraits{Portrait(performance, 0, time), Portrait(performance, 1, time)};
        for (const std::size_t one : {0, 1}) {
            const Body& body = performance.take.body(one);
            const double scale = performance.take.body(1 - one).stature / forms[1 - one].body.stature;
            for (int number = 0; number < joint::count; ++number) {
                // The end of a hand is where straight fingers would be.
                const int finger = joint_of(Finger::middle, 2);
                const int point = number == joint::left_hand_end                   ? finger
                                  : number == on_side(right, joint::left_hand_end) ? twin_of(finger)
                                                                                   : number;
                const Vec3& place =
                    number == joint::head ? portraits[one].eyes : portraits[one].frames[point].position;
                const double radius = number == joint::head     ? 0.08
                                      : number <= joint::spine2 ? 0.09 * body.stature
                                                                : 0;
                const double depth = radius + depth_of(forms[1 - one], portraits[1 - one], scale, place);
                if (depth > deepest.first)
                    deepest = {depth, fmt::format("{}'s {} at {:.2f} s", performance.stage.cast[one].id,
                                                  body.skeleton.joints[number].name, time)};
            }
        }
    }
    return deepest;
}

double gap_to_the_other(const director::Performance& performance, std::size_t actor, double time) {
    const Form form(performance.stage.cast[1 - actor].appearance);
    const double scale = performance.take.body(1 - actor).stature / form.body.stature;
    const Portrait hands(performance, actor, time);
    const Portrait other(performance, 1 - actor, time);
    double gap = HUGE_VAL;
    for (const int point :
         {int(joint::left_hand), joint_of(Finger::middle, 0), joint_of(Finger::middle, 1)}) {
        for (const int each : {point, twin_of(point)})
            gap = std::min(gap, -depth_of(form, other, scale, hands.frames[each].position));
    }
    return gap;
}

double thinnest_joint(const director::Performance& performance, std::size_t actor, double until) {
    const Body& body = performance.take.body(actor);
    const std::shared_ptr<const Skin> skin =
        skin_of(body, performance.stage.cast[actor].appearance, Detail::middle);
    std::map<int, scene::Mesh> rings;
    for (const Side side : both_sides) {
        for (const int left_joint :
             {joint::left_arm, joint::left_forearm, joint::left_up_leg, joint::left_leg}) {
            const int number = on_side(side, left_joint);
            const ik::Frame& bone = skin->bind[number];
            const Vec3 along = (skin->bind[number + 1].position - bone.position).normalized();
            for (const scene::Mesh& mesh : skin->meshes) {
                for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
                    const Vec3 offset = mesh.positions[i].cast<double>() - bone.position;
                    if (std::abs(offset.dot(along)) > 0.04 * body.stature ||
                        offset.norm() > 0.1 * body.stature)
                        continue;
                    rings[number].positions.push_back(mesh.positions[i]);
                    rings[number].normals.push_back(mesh.normals[i]);
                    rings[number].skin.push_back(mesh.skin[i]);
                }
            }
        }
    }
    double thinnest = rings.size() == 8 ? 1 : 0;
    for (int i = 0; i * between_looks < until; ++i) {
        const Portrait now(performance, actor, i * between_looks);
        const PosedSkin posed(*skin, body, now.pose, now.expression);
        for (const auto& [number, ring] : rings) {
            const auto count = Eigen::Index(ring.positions.size());
            const Eigen::Matrix3Xf bound = Eigen::Matrix3Xf::Map(ring.positions[0].data(), 3, count);
            Eigen::Matrix3Xf places = bound;
            Eigen::Matrix3Xf normals = bound;
            posed.deform(ring, {places.data(), std::size_t(places.size())},
                         {normals.data(), std::size_t(places.size())});
            const auto girth = [](const Eigen::Matrix3Xf& points, const Vec3& centre) {
                return double((points.colwise() - centre.cast<float>()).colwise().norm().mean());
            };
            thinnest = std::min(thinnest, girth(places, now.frames[number].position) /
                                              girth(bound, skin->bind[number].position));
        }
    }
    return thinnest;
}

}  // namespace cueline::test
