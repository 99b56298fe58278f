#include "director/film/blocking.h"

#include "scene/polygon.h"

namespace cueline::director::filming {
namespace {

namespace joint = motionlib::joint;

constexpr double instants_a_second_in_talk = 1.5;
constexpr double instants_a_second_in_action = 5;
constexpr double most_instants_in_talk = 6;
constexpr double most_instants = 900;
constexpr double least_opacity = 0.6;   // of what hides things
constexpr double camera_radius = 0.14;  // metres
constexpr double largest_trifle = 0.35;

struct Bone {
    int from;
    int to;
    double radius;  ///< metres, at the standard height
};
constexpr auto bones = std::to_array<Bone>({{joint::hips, joint::spine2, 0.19},
                                            {joint::left_arm, joint::right_arm, 0.09},
                                            {joint::left_arm, joint::left_forearm, 0.06},
                                            {joint::right_arm, joint::right_forearm, 0.06},
                                            {joint::left_forearm, joint::left_hand_end, 0.05},
                                            {joint::right_forearm, joint::right_hand_end, 0.05},
                                            {joint::left_up_leg, joint::left_leg, 0.1},
                                            {joint::right_up_leg, joint::right_leg, 0.1},
                                            {joint::left_leg, joint::left_foot, 0.07},
                                            {joint::right_leg, joint::right_foot, 0.07}});

Vec3 nearest_on_segment(const Vec3& from, const Vec3& to, const Vec3& point) {
    const Vec3 step = to - from;
    return from + step * std::clamp(step.dot(point - from) / std::max(step.squaredNorm(), 1e-12), 0.0, 1.0);
}

Eigen::AlignedBox3d grown(const Eigen::AlignedBox3d& box, double margin) {
    return {box.min() - Vec3::Constant(margin), box.max() + Vec3::Constant(margin)};
}

/// The segment from an eye to a point.
struct Sightline {
    Vec3 eye;
    Vec3 point;
    Eigen::Array3d pace = (point - eye).array().unaryExpr([](double step) {
        return 1 / (std::abs(step) < 1e-12 ? 1e-12 : step);
    });

    bool meets(const Eigen::AlignedBox3d& box, double margin = 0) const {
        const Eigen::Array3d low = ((box.min() - eye).array() - margin) * pace;
        const Eigen::Array3d high = ((box.max() - eye).array() + margin) * pace;
        return std::max(low.min(high).maxCoeff(), 0.0) <= std::min(low.max(high).minCoeff(), 1.0);
    }
};

bool blocks(const Obstacle& obstacle, const Sightline& line, double margin) {
    return line.meets(obstacle.bounds, margin) &&
           std::ranges::any_of(obstacle.boxes, [&](const Obstacle::Box& box) {
               if (!line.meets(box.bounds, 2 * margin)) return false;
               const Vec3 end = box.from_world * line.point;
               return !box.extent.contains(end) &&
                      Sightline{box.from_world * line.eye, end}.meets(
                          box.extent, grown(box.extent, margin).contains(end) ? 0 : margin);
           });
}

bool blocks(const Stance& stance, const Sightline& line, double margin) {
    if (!line.meets(stance.bounds, margin)) return false;
    const Vec3& eye = line.eye;
    const Vec3& point = line.point;
    if ((nearest_on_segment(eye, point, stance.face) - stance.face).norm() < stance.head_radius + margin)
        return true;
    return std::ranges::any_of(bones, [&](const Bone& bone) {
        // Two turns of projecting each on the other are close enough for a segment as short as a bone.
        const Vec3& from = stance.joints[bone.from];
        const Vec3& to = stance.joints[bone.to];
        Vec3 on_bone = (from + to) / 2;
        if ((nearest_on_segment(eye, point, on_bone) - on_bone).norm() >
            (to - on_bone).norm() + bone.radius * stance.scale + margin)
            return false;
        for (int turn = 0; turn < 2; ++turn)
            on_bone = nearest_on_segment(from, to, nearest_on_segment(eye, point, on_bone));
        return (nearest_on_segment(eye, point, on_bone) - on_bone).norm() <
               bone.radius * stance.scale + margin;
    });
}

bool is_across_a_floor(const scene::Set& set, const Vec3& eye, const Vec3& point) {
    return std::ranges::any_of(set.rooms, [&](const scene::Room& room) {
        const double above = eye.y() - room.elevation;
        const double below = room.elevation - point.y();
        return room.elevation > 0 && above * below > 0 &&
               scene::encloses(room.outline, eye + (point - eye) * above / (above + below));
    });
}

void add_box(Obstacle& obstacle, const Eigen::Affine3d& to_world, const Eigen::AlignedBox3d& extent) {
    obstacle.boxes.push_back({to_world.inverse(), extent, extent.transformed(to_world)});
    obstacle.bounds.extend(obstacle.boxes.back().bounds);
}

Obstacle obstacle_of(const scene::Block& wall) {
    Obstacle obstacle;
    const Vec3 half = scene::level(wall.size) / 2;
    add_box(obstacle, wall.base.transform(), {-half, half + wall.size.y() * Vec3::UnitY()});
    return obstacle;
}

Obstacle obstacle_of(const Performance& performance, PropId number, double time) {
    const scene::StagedProp& prop = performance.stage[number];
    const scene::PropPose pose = performance.take.prop(number, time);
    Obstacle obstacle{.prop = number};
    if (!pose.is_seen || prop.is_terrain()) return obstacle;
    const Eigen::Affine3d whole = prop.transform(pose);
    for (const auto& [piece, box] : prop.boxes()) {
        if (piece->opacity >= least_opacity && piece->is_seen)
            add_box(obstacle, piece->part ? prop.transform(pose, piece->part) : whole, box);
    }
    return obstacle;
}

bool has_action(const Performance& performance, motionlib::Span span) {
    return std::ranges::any_of(performance.steps, [&](const Step& step) {
        return step.start < span.end && step.end > span.start && step.text.empty() &&
               performance.generator_of(step) != scene::Generator::wait && !performance.is_a_pastime(step);
    });
}

}  // namespace

Scenery::Scenery(const Performance& performance) {
    for (const scene::Block& wall : performance.stage.set.walls) obstacles.push_back(obstacle_of(wall));
    for (const PropId prop : performance.stage.prop_ids()) {
        if (!performance.take.is_still(prop)) {
            // What fits in a hand hides no more than the hand does, and costs a whole pose to find.
            if (performance.stage[prop].size.maxCoeff() > largest_trifle) moving_props.push_back(prop);
        } else if (Obstacle obstacle = obstacle_of(performance, prop, 0); !obstacle.boxes.empty()) {
            obstacles.push_back(std::move(obstacle));
        }
    }
    std::vector<scene::PlanBox> boxes;
    boxes.reserve(obstacles.size());
    for (const Obstacle& each : obstacles)
        boxes.emplace_back(scene::on_plan(each.bounds.min()), scene::on_plan(each.bounds.max()));
    index = scene::PlanIndex(std::move(boxes));
}

const scene::Room* room_around(const scene::Set& set, const Vec3& place) {
    const scene::Room* found = nullptr;
    for (const scene::Room& room : set.rooms) {
        const double height = place.y() - room.elevation;
        if (room.walls && height >= 0 && height < scene::wall_height &&
            (found == nullptr || room.elevation > found->elevation) && scene::encloses(room.outline, place))
            found = &room;
    }
    return found;
}

Blocking::Blocking(const Performance& performance, const Scenery& scenery, motionlib::Span span, Care care)
    : performance_(performance), scenery_(scenery), span_(span) {
    const bool is_talk = !has_action(performance, span);
    const double rate = is_talk ? instants_a_second_in_talk : instants_a_second_in_action;
    instants_.resize(std::size_t(std::clamp(std::ceil((span.end - span.start) * rate) + 1, 3.0,
                                            care == Care::rough ? 3
                                            : is_talk           ? most_instants_in_talk
                                                                : most_instants)));
}

double Blocking::time(std::size_t instant) const {
    return std::lerp(span_.start, span_.end, double(instant) / double(size() - 1));
}

bool Blocking::is_present(Entity entity, std::size_t instant) const {
    return !entity.actor() || performance_.take.presence(entity.number).at(time(instant));
}

const Stance& Blocking::stance(ActorId actor, std::size_t instant) {
    const auto [found, is_new] = instants_[instant].stances.try_emplace(actor);
    Stance& stance = found->second;
    if (!is_new) return stance;
    // People turn to those whom they talk to unasked, so an actor's acting counts.
    ik::Pose pose;
    performance_.stage[actor].is_extra() ? performance_.take.sample_roughly(actor, time(instant), pose)
                                         : performance_.take.sample_attending(actor, time(instant), pose);
    const std::vector<ik::Frame> frames =
        ik::forward_kinematics(performance_.take.body(actor).skeleton, pose);
    for (std::size_t i = 0; i < stance.joints.size(); ++i) stance.joints[i] = frames[i].position;
    stance.face = (stance.joints[joint::head] + stance.joints[joint::head_end]) / 2;
    stance.gaze = frames[joint::head].rotation * Vec3::UnitZ();
    stance.front = frames[joint::hips].rotation * Vec3::UnitZ();
    stance.head_radius = 1.25 * (stance.joints[joint::head_end] - stance.face).norm();
    stance.scale = performance_.stage[actor].scale();
    stance.bounds = grown(Eigen::AlignedBox3d(stance.face), stance.head_radius);
    for (const Bone& bone : bones)
        stance.bounds.extend(
            grown(Eigen::AlignedBox3d(stance.joints[bone.from]).extend(stance.joints[bone.to]),
                  bone.radius * stance.scale));
    return stance;
}

Vec3 Blocking::place_of(Entity entity, std::size_t instant) {
    const scene::Stage& stage = performance_.stage;
    if (const auto actor = entity.actor()) return stance(*actor, instant).face;
    if (const auto prop = entity.prop())
        return stage[*prop].to_world(performance_.take.prop(*prop, time(instant)),
                                     {0, stage[*prop].size.y() / 2, 0});
    const scene::Room& room = stage.set.rooms[entity.number];
    return scene::raised(scene::bounds_of(room.outline).center(), room.elevation + 1.2);
}

const Blocking::Instant& Blocking::surveyed(std::size_t number) {
    Instant& instant = instants_[number];
    if (instant.is_surveyed) return instant;
    instant.is_surveyed = true;
    for (const ActorId actor : performance_.stage.actor_ids()) {
        if (!performance_.stage[actor].prop && is_present(grammar::entity_of(actor), number))
            instant.hips.emplace_back(actor, performance_.take.hips(actor, time(number)));
    }
    for (const PropId prop : scenery_.moving_props) {
        if (Obstacle obstacle = obstacle_of(performance_, prop, time(number)); !obstacle.boxes.empty())
            instant.props.push_back(std::move(obstacle));
    }
    return instant;
}

bool Blocking::hides(std::size_t instant, const Vec3& eye, const Vec3& point, double margin,
                     std::span<const Entity> ignored) {
    const auto counts = [&](auto id) { return std::ranges::count(ignored, grammar::entity_of(id)) == 0; };
    const Sightline line{eye, point};
    const auto is_in_the_way = [&](const Obstacle& each) {
        return blocks(each, line, margin) && (!each.prop || counts(*each.prop));
    };
    const Instant& now = surveyed(instant);
    for (const auto& [actor, hips] : now.hips) {
        const double reach = 0.65 * performance_.stage[actor].height + margin;
        if ((nearest_on_segment(eye, point, hips) - hips).squaredNorm() < reach * reach && counts(actor) &&
            blocks(stance(actor, instant), line, margin))
            return true;
    }
    bool is_hidden = std::ranges::any_of(now.props, is_in_the_way);
    scenery_.index.each_in(scene::box_round(std::array{eye, point}, margin), [&](std::size_t number) {
        is_hidden = is_hidden || is_in_the_way(scenery_.obstacles[number]);
    });
    const scene::Set& set = performance_.stage.set;
    if (is_hidden || is_across_a_floor(set, eye, point)) return true;
    const auto hit = set.terrain ? set.terrain->cast(eye, (point - eye).normalized()) : std::nullopt;
    return hit && (hit->place - eye).norm() < (point - eye).norm() - margin;
}

bool Blocking::is_taken(std::size_t instant, const Vec3& eye) {
    const auto touches = [&](const Obstacle& obstacle) {
        return obstacle.bounds.exteriorDistance(eye) < camera_radius &&
               std::ranges::any_of(
                   obstacle.boxes,
                   [&](const Obstacle::Box& box) {
                       return box.extent.exteriorDistance(box.from_world * eye) < camera_radius;
                   });
    };
    const Instant& now = surveyed(instant);
    bool is_touched = std::ranges::any_of(now.props, touches);
    scenery_.index.each_in(scene::box_round(eye, camera_radius), [&](std::size_t number) {
        is_touched = is_touched || touches(scenery_.obstacles[number]);
    });
    return is_touched || std::ranges::any_of(now.hips, [&](const auto& each) {
               return (each.second - eye).norm() < performance_.stage[each.first].height &&
                      blocks(stance(each.first, instant), {eye, eye}, camera_radius);
           });
}

}  // namespace cueline::director::filming
