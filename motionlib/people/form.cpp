#include "motionlib/people/form.h"

#include "motionlib/body/hands.h"
#include "motionlib/body/rig.h"
#include "motionlib/people/proportions.h"
#include "scene/json_document.h"

namespace cueline::motionlib {
namespace {

constexpr double arm_drop = scene::radians(45);
constexpr double leg_spread = scene::radians(6);

ik::Pose bound_pose(const Body& body) {
    ik::Pose pose = ik::rest_pose(body.skeleton);
    for (const Side side : both_sides) {
        const auto roll = [&](int joint, double angle) {
            pose.rotations[on_side(side, joint)] = rotation_of({0, 0, outward(side) * angle});
        };
        roll(joint::left_arm, -arm_drop);
        roll(joint::left_up_leg, leg_spread);
        roll(joint::left_foot, -leg_spread);
    }
    return pose;
}

/// The words by which a file of shapes tells people apart.
std::map<std::string, bool> traits_of(const scene::Appearance& it) {
    return {{"woman", it.kind == scene::BodyKind::woman},
            {"man", it.kind == scene::BodyKind::man},
            {"child", it.is_child()},
            {"slim", it.build == scene::Physique::slim},
            {"heavy", it.build == scene::Physique::heavy},
            {"old", it.age == scene::Age::old && !it.is_child()},
            {"trousers", it.bottom == scene::Bottom::trousers},
            {"bareheaded", it.hat == scene::Hat::none}};
}

/// x, y, z and the radius, from `first` on.
Eigen::Vector4d ball_in(const std::vector<scene::JsonValue>& list, std::size_t first) {
    Eigen::Vector4d ball;
    for (Eigen::Index i = 0; i < 4; ++i) ball[i] = list.at(first + i).number(-2, 2);
    return ball;
}

Blob read_blob(const Form& form, const std::map<std::string, bool>& traits, scene::JsonValue& entry) {
    const auto flag = [&](std::string_view key) { return entry.find(key) && entry.at(key).boolean(); };
    Blob blob{.cuts = flag("cuts"), .is_single = flag("single")};
    if (const auto squash = entry.find("squash")) blob.squash = squash->point();
    const std::vector<ik::Joint>& joints = form.body.skeleton.joints;
    for (const std::size_t end : {1, 0}) {
        const std::vector<scene::JsonValue> list =
            entry.at(end == 1 && entry.find("to") ? "to" : "from").items();
        Eigen::Vector4d ball = ball_in(list, 1);
        for (const auto& [trait, has_it] : traits) {
            const std::optional<scene::JsonValue> change = entry.find(trait);
            if (change && has_it) ball += ball_in(change->items(), 4 * end % change->items().size());
        }
        const auto joint = std::ranges::find(joints, list[0].text(), &ik::Joint::name) - joints.begin();
        const double size = joint == joint::head ? form.head_size : 1;
        blob.centres[end] = form.armature.bind.at(joint) * (size * ball.head<3>());
        blob.radii[end] = size * ball.w();
        blob.axes = form.armature.bind[joint].rotation;
        if (const auto blend = entry.find("blend")) blob.blend = size * blend->number(0, 1);
    }
    if (const auto tilt = entry.find("tilt")) blob.axes *= rotation_of(tilt->point() * scene::radians(1));
    return blob;
}

void add_fingers(Form& form) {
    const double thickness = form.appearance.kind == scene::BodyKind::man ? 1.06 : 0.97;
    for (int number = 0; number < fingers_of_a_hand; ++number) {
        const auto finger = Finger(number);
        const double root = finger == Finger::thumb ? 0.0165 : finger == Finger::pinky ? 0.0092 : 0.0102;
        const double tip = finger == Finger::thumb ? 0.0092 : 0.78 * root;
        for (int segment = 0; segment < segments_of_a_finger; ++segment) {
            const auto radius = [&](int joint) {
                return thickness * std::lerp(root, tip, std::sqrt(joint / 3.0));
            };
            const Vec3& from = form.at(joint_of(finger, segment));
            const Vec3 bone = form.bone_of(finger, segment);
            const double rounding = segment + 1 == segments_of_a_finger ? tip : 0;
            form.hand.add({.centres = {from, from + bone - rounding * bone.normalized()},
                           .radii = {radius(segment), radius(segment + 1)},
                           .blend = segment > 0               ? 0
                                    : finger == Finger::thumb ? 0.014
                                                              : 0.004});
        }
    }
}

}  // namespace

int twin_of(int left_joint) {
    if (left_joint < joint::left_shoulder || left_joint == jaw_joint) return left_joint;
    return left_joint + (left_joint < joint::count ? joint::right_side : extras_of_a_side);
}

std::vector<Extra> extras_of_a_person(const Body& body) {
    std::vector<Extra> extras;
    for (const Side side : both_sides) {
        const auto follow = [&](int left_joint, const char* suffix, double swing, double twist) {
            const int number = on_side(side, left_joint);
            const ik::Joint& joint = body.skeleton.joints[number];
            extras.push_back({joint.name + suffix, joint.parent, joint.offset,
                              Follower{number, body.offset(number + 1).normalized(), swing, twist}});
        };
        follow(joint::left_arm, "Half", 0.5, 0.15);
        follow(joint::left_arm, "Root", 1, 0.45);
        follow(joint::left_forearm, "Half", 0.5, 0);
        follow(joint::left_forearm, "Root", 1, 0);
        follow(joint::left_forearm, "Middle", 1, 0.5);
        follow(joint::left_up_leg, "Half", 0.5, 0.5);
        follow(joint::left_up_leg, "Past", 1.22, 1);
        follow(joint::left_leg, "Half", 0.5, 0.5);
        std::ranges::move(finger_bones(body, side, joint::count + int(extras.size())),
                          std::back_inserter(extras));
    }
    extras.push_back({"Jaw", joint::head, Vec3(0, 0.17, 0) * body.offset(joint::head_end).y(),
                      JawBone{scene::radians(8)}});
    return extras;
}

Form::Form(const scene::Appearance& appearance)
    : appearance(appearance),
      body(make_body(appearance, build_of(appearance).height)),
      armature{.extras = extras_of_a_person(body)},
      head_size(body.offset(joint::head_end).y() / standard_body().offset(joint::head_end).y()) {
    armature.bind = frames_of(body, armature.extras, bound_pose(body), {{splayed_hand, splayed_hand}});
    trunk = shape("trunk");
    arm = shape("arm");
    hand = shape("palm");
    leg = shape("leg");
    neck = shape("neck");
    skull = shape("skull");
    add_fingers(*this);
}

Field Form::shape(std::string_view name) const {
    static const std::map<std::string_view, std::string_view> files = shape_files();
    const auto file = files.find(std::string(name) + ".json");
    if (file == files.end()) return {};
    scene::JsonDocument document(file->second, std::string(file->first));
    const std::map<std::string, bool> traits = traits_of(appearance);
    Field field;
    for (scene::JsonValue& entry : document.root().items()) {
        const Blob blob = read_blob(*this, traits, entry);
        if (const auto only = entry.find("only"); !only || traits.at(only->text())) field.add(blob);
        entry.refuse_unknown_members();
    }
    return field;
}

Vec3 Form::bone_of(Finger finger, int segment) const {
    const Extra& extra = armature.extras[joint_of(finger, segment) - joint::count];
    return armature.bind[joint::left_hand].rotation * std::get<Phalanx>(extra.drive).bone;
}

}  // namespace cueline::motionlib
