#include "app/studio/editing/posing.h"

#include "app/studio/editing/edits.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/editing/timing.h"
#include "app/view/staging.h"
#include "motionlib/body/joint_limits.h"
#include "motionlib/body/rig.h"
#include "motionlib/pose/pose_keys.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

namespace joint = motionlib::joint;

constexpr double reach_of_a_dot = 9;  // pixels
constexpr double half_a_limb = 0.06;  // metres
constexpr double same_key = 0.02;     // seconds

/// In the order of scene::keyed_parts.
constexpr std::array<int, scene::keyed_parts.size()> keyed_places{
    joint::left_foot, joint::right_foot, joint::hips, joint::head_end, joint::left_hand, joint::right_hand};

}  // namespace

Vec3 in_degrees(const Vec3& angles) {
    return (angles * scene::degrees(1) * 10).array().round() / 10;
}

std::string label_of_key(const scene::Key& key) {
    if (!key.pose.empty()) return "whole body";
    return key.part ? scene::spoken(name_of(*key.part)) : key.joint.value_or(key.of);
}

std::vector<Grip> grips_of(const Sight& sight) {
    std::vector<Grip> grips;
    const director::Take& take = sight.performance.take;
    for (std::size_t actor = 0; actor < sight.scene.actors.size(); ++actor) {
        if (!take.presence(actor).at(sight.time)) continue;
        std::vector<Vec3> places = view::joint_places(take, actor, sight.time);
        places[joint::head_end] = (places[joint::head] + places[joint::head_end]) / 2;
        for (std::size_t i = 0; i < keyed_places.size(); ++i)
            grips.push_back({actor, scene::keyed_parts[i], keyed_places[i], places[keyed_places[i]],
                             places[keyed_places[i]]});
    }
    return grips;
}

std::optional<Grip> pick_grip(const Sight& sight, const Vec2& pixel) {
    const view::Camera& camera = sight.camera;
    std::optional<Grip> best;
    double least = HUGE_VAL;
    // Of two that overlap on the screen, the nearer to the eye is the one that is seen.
    const auto offer = [&](const Grip& grip, double reach) {
        const double pixels = (camera.project(grip.place) - pixel).norm();
        const double score = pixels + 0.1 * camera.depth(grip.place) / camera.metres_per_pixel(camera.focus);
        if (pixels < reach && score < least) least = score, best = grip;
    };
    for (const Grip& grip : grips_of(sight)) offer(grip, reach_of_a_dot);
    if (best) return best;

    const director::Take& take = sight.performance.take;
    for (std::size_t actor = 0; actor < sight.scene.actors.size(); ++actor) {
        if (!take.presence(actor).at(sight.time)) continue;
        const std::vector<Vec3> places = view::joint_places(take, actor, sight.time);
        const std::vector<ik::Joint>& joints = take.body(actor).skeleton.joints;
        for (std::size_t tip = 1; tip < joints.size(); ++tip) {
            const int root = joints[tip].parent;
            if (root == joint::hips) continue;  // turning that would swing the feet off the floor
            const auto flat = [](const Vec2& point) { return Vec3(point.x(), point.y(), 0); };
            const double share =
                scene::Curve({flat(camera.project(places[root])), flat(camera.project(places[tip]))})
                    .nearest(flat(pixel))
                    .share;
            const Vec3 place = places[root] + std::max(share, 0.3) * (places[tip] - places[root]);
            offer({actor, {}, root, place, places[root]},
                  std::max(reach_of_a_dot, half_a_limb / camera.metres_per_pixel(place)));
        }
    }
    return best;
}

scene::Key key_for(const Sight& sight, const Grip& grip, const Vec3& place) {
    const director::Take& take = sight.performance.take;
    const motionlib::PoseKeys& keys = take.keys(grip.actor);
    const ik::Skeleton& skeleton = take.body(grip.actor).skeleton;
    ik::Pose pose;
    // A key takes the place of what its part was doing unasked.
    take.sample_roughly(grip.actor, sight.time, pose);
    scene::Key key{.of = sight.scene.actors[grip.actor].id, .part = grip.part};
    if (grip.part) {
        const double facing = motionlib::euler_of(pose.rotations[joint::hips], Vec3::Zero()).y();
        const std::vector<ik::Frame> frames = ik::forward_kinematics(skeleton, pose);
        const Vec3 now = grip.joint == joint::head_end
                             ? Vec3((frames[joint::head].position + frames[grip.joint].position) / 2)
                             : frames[grip.joint].position;
        const Vec3 offset = keys.shift_at(*grip.part, sight.time) + scene::turned(place - now, -facing);
        const double most = take.body(grip.actor).stature * 1.5;
        key.offset = rounded(offset * std::min(1.0, most / std::max(offset.norm(), 1e-9)));
        return key;
    }
    const scene::Quat parent =
        ik::forward_kinematics(skeleton, pose)[skeleton.joints[grip.joint].parent].rotation;
    const auto in_parent = [&](const Vec3& point) -> Vec3 {
        return parent.conjugate() * (point - grip.pivot).normalized();
    };
    const scene::Quat so_far = motionlib::rotation_of(keys.turn_at(grip.joint, sight.time));
    const scene::Quat turn = motionlib::arc_between(in_parent(grip.place), in_parent(place)) * so_far;
    key.joint = skeleton.joints[grip.joint].name;
    key.turn =
        in_degrees(motionlib::turn_within_limits(grip.joint, so_far.conjugate() * pose.rotations[grip.joint],
                                                 motionlib::euler_of(turn, Vec3::Zero())));
    return key;
}

scene::Key key_for(const Sight& sight, std::size_t prop, const std::optional<Vec3>& place,
                   std::optional<double> facing) {
    const scene::Mark own = sight.performance.take.unkeyed_prop(prop, sight.time).mark;
    scene::Key key{.of = sight.scene.props[prop].id};
    if (place) key.offset = rounded(*place - own.at);
    if (facing) key.turn = in_degrees({0, *facing - own.facing, 0});
    return key;
}

std::string set_key(scene::Scene& scene, const director::Performance& performance, const scene::Key& key,
                    double time) {
    for (std::size_t i = 0; i < performance.key_times.size(); ++i) {
        scene::Key& old = scene.keys[i];
        if (old.of != key.of || old.part != key.part || old.joint != key.joint ||
            old.pose.empty() != key.pose.empty() ||
            std::abs(performance.key_times[i].value_or(HUGE_VAL) - time) > same_key)
            continue;
        const auto take_over = [](auto& property, const auto& given) { property = given ? given : property; };
        take_over(old.offset, key.offset);
        take_over(old.turn, key.turn);
        take_over(old.scale, key.scale);
        take_over(old.visible, key.visible);
        old.pose = key.pose;
        return old.id;
    }
    const std::string id = fresh_id(scene, "k");
    // A prop would otherwise creep to its first key from the very start.
    const bool is_first =
        !find_actor(scene, key.of) && std::ranges::count(scene.keys, key.of, &scene::Key::of) == 0;
    scene.keys.emplace_back(key).id = id;
    if (is_first) scene.keys.back().blend = 1;
    put_at(scene, performance, id, time);
    return id;
}

}  // namespace cueline::studio
