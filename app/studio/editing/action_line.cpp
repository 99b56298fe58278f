#include "app/studio/editing/action_line.h"

#include "app/studio/editing/posing.h"
#include "app/view/staging.h"

namespace cueline::studio {
namespace {

namespace joint = motionlib::joint;

constexpr std::array<int, 4> limb_roots{joint::left_arm, joint::right_arm, joint::left_up_leg,
                                        joint::right_up_leg};

bool is_a_thigh(int root) {
    return root == joint::left_up_leg || root == joint::right_up_leg;
}

/// The actors who are there, and near enough to the pixel for ink that passes it to be theirs.
std::vector<std::size_t> actors_round(const Sight& sight, const Vec2& pixel) {
    std::vector<std::size_t> actors;
    const director::Take& take = sight.performance.take;
    for (std::size_t actor = 0; actor < sight.scene.actors.size(); ++actor) {
        const Vec3 hips = take.hips(scene::ActorId(actor), sight.time);
        const double metres =
            (sight.camera.project(hips) - pixel).norm() * sight.camera.metres_per_pixel(hips);
        if (take.presence(actor).at(sight.time) && sight.camera.depth(hips) > 0 &&
            metres < 2 * take.body(actor).stature)
            actors.push_back(actor);
    }
    return actors;
}

scene::Curve drawn_backward(const scene::Curve& curve) {
    return scene::Curve({curve.points().rbegin(), curve.points().rend()});
}

/// One way to read a line.
struct LineReading {
    scene::Curve curve;
    double miss = HUGE_VAL;  ///< metres
};

/// It passes the hips, and goes on toward the head for most of the trunk's length.
LineReading along_the_trunk(scene::Curve curve, std::span<const Vec3> places, const Vec3& normal,
                            double stature) {
    const Vec3& hips = places[joint::hips];
    const Vec3 trunk = places[joint::head_end] - hips;
    const Vec3 seen = trunk - normal * normal.dot(trunk);
    if ((curve.back() - curve.front()).dot(seen) < 0) curve = drawn_backward(curve);
    const auto [share, distance] = curve.nearest(hips);
    const bool heads_up = curve.direction(share, 0.3 * stature).dot(seen.normalized()) > 0.3;
    if (distance > 0.45 * stature || !heads_up || (1 - share) * curve.length() < 0.72 * seen.norm())
        return {};
    return {curve, distance};
}

/// One end is at the limb's root, and it is about as long as the limb.
LineReading along_a_limb(scene::Curve curve, std::span<const Vec3> places, int root,
                         const motionlib::Body& body) {
    const Vec3& place = places[root];
    if ((curve.back() - place).norm() < (curve.front() - place).norm()) curve = drawn_backward(curve);
    const double length = is_a_thigh(root) ? body.leg() : body.arm();
    // It may start a little before the root, as well as after it.
    const double lead = std::min(1.0, 0.25 * body.stature / curve.length());
    const auto [share, distance] = curve.slice(0, lead).nearest(place);
    curve = curve.slice(share * lead, 1);
    if (distance > 0.22 * body.stature || curve.length() < 0.45 * length || curve.length() > 2 * length)
        return {};
    const Vec3 up = (places[joint::neck] - places[joint::hips]).normalized();
    const bool runs_up_the_trunk = curve.slice(0, 0.4).direction(0.5, length).dot(up) > 0.75;
    if (is_a_thigh(root) && runs_up_the_trunk) return {};
    // Of two roots that are as near, it is the one whose limb is on that side.
    return {curve, distance + 0.1 * (curve.back() - places[root + 2]).norm()};
}

bool stands_still(const Sight& sight, std::size_t actor, std::span<const ik::Frame> frames) {
    constexpr double moment = 0.1;  // seconds
    const director::Take& take = sight.performance.take;
    const ik::Frame hips = take.hips_frame(scene::ActorId(actor), sight.time);
    const double speed =
        (take.hips(scene::ActorId(actor), sight.time + moment) - hips.position).norm() / moment;
    const double ankle =
        std::min(frames[joint::left_foot].position.y(), frames[joint::right_foot].position.y());
    return speed < 0.2 && hips.position.y() - ankle > 0.85 * take.body(actor).leg();
}

}  // namespace

std::optional<LimbRoot> pick_limb_root(const Sight& sight, const Vec2& pixel) {
    constexpr double reach = 0.07;  // metres
    std::optional<LimbRoot> best;
    for (const std::size_t actor : actors_round(sight, pixel)) {
        const std::vector<Vec3> places = view::joint_places(sight.performance.take, actor, sight.time);
        for (const int root : limb_roots) {
            const Vec3& place = places[root];
            const double metres =
                (sight.camera.project(place) - pixel).norm() * sight.camera.metres_per_pixel(place);
            if (metres < reach && (!best || sight.camera.depth(place) < sight.camera.depth(best->place)))
                best = {actor, root, place};
        }
    }
    return best;
}

std::optional<ActionLine> read_action_line(const Sight& sight, std::span<const PenSample> samples) {
    const view::Camera& camera = sight.camera;
    const Vec3 normal = facing_normal(camera);
    std::optional<ActionLine> best;
    double least = HUGE_VAL;
    for (const std::size_t actor : actors_round(sight, samples[samples.size() / 2].pixel)) {
        const motionlib::Body& body = sight.performance.take.body(actor);
        const std::vector<Vec3> places = view::joint_places(sight.performance.take, actor, sight.time);
        const auto offer = [&](int root) {
            std::vector<Vec3> points;
            for (const PenSample& sample : samples) {
                if (const auto point = camera.ray(sample.pixel).hit(places[root], normal))
                    points.push_back(*point);
            }
            if (points.size() < 2) return;
            const scene::Curve ink(points);
            if (ink.length() < 0.1 * body.stature) return;
            const LineReading reading = root == joint::hips
                                            ? along_the_trunk(ink, places, normal, body.stature)
                                            : along_a_limb(ink, places, root, body);
            // Of two that overlap on the screen, the nearer to the eye is the one that is seen.
            const double score = reading.miss + 0.15 * normal.dot(places[root]);
            if (score < least) least = score, best = {actor, {root, reading.curve, normal}};
        };
        offer(joint::hips);
        std::ranges::for_each(limb_roots, offer);
    }
    return best;
}

scene::Key key_for(const Sight& sight, const ActionLine& drawn) {
    const director::Take& take = sight.performance.take;
    motionlib::Sitter sitter{
        .body = take.body(drawn.actor), .keys = take.keys(drawn.actor), .time = sight.time};
    take.sample_roughly(drawn.actor, sight.time, sitter.pose);
    sitter.stands_still =
        stands_still(sight, drawn.actor, ik::forward_kinematics(sitter.body.skeleton, sitter.pose));
    const motionlib::WholePose pose = bent_along(drawn.line, sitter);

    scene::Key key{.of = sight.scene.actors[drawn.actor].id, .offset = rounded(pose.hips)};
    for (int i = 0; i < joint::count; ++i) {
        const Vec3 degrees = in_degrees(pose.turns[i]);
        if (i == joint::hips || !degrees.isZero()) key.pose[sitter.body.skeleton.joints[i].name] = degrees;
    }
    return key;
}

std::string_view name_of_chain(int root) {
    constexpr std::array<std::string_view, limb_roots.size() + 1> chains{"left arm", "right arm", "left leg",
                                                                         "right leg", "whole body"};
    return chains[std::size_t(std::ranges::find(limb_roots, root) - limb_roots.begin())];
}

}  // namespace cueline::studio
