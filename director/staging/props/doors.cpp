#include "director/staging/props/doors.h"

#include <fmt/format.h>

#include "director/staging/generators.h"
#include "director/staging/planning/goal_planning.h"
#include "director/staging/props/prop_tasks.h"
#include "director/staging/travel/standing_people.h"
#include "director/staging/travel/walking.h"
#include "director/state/bans.h"
#include "motionlib/body/track.h"
#include "motionlib/generators/leading.h"

namespace cueline::director {
namespace {

using scene::Curve;
using scene::Mark;

// Tolls, in metres of walking.
constexpr double for_a_handle = 2;
constexpr double for_a_plan = 200;
constexpr double for_little_hope = 5000;

constexpr double slamming = 0.75;  // the energy from which a door is slammed
constexpr int course_points = 16;

/// Where the body is from the handle, at each quarter of the swing from shut: metres toward the free edge,
/// and out from the leaf. The leaf swings away from the front, so from there one follows it through the
/// doorway. From the back one keeps just beyond its edge.
using Keys = std::array<std::array<double, 2>, 5>;
constexpr Keys at_the_front{{{-0.17, 0.42}, {-0.31, 0.35}, {-0.29, 0.3}, {-0.15, 0.35}, {-0.13, 0.52}}};
constexpr Keys at_the_back{{{0.02, 0.47}, {0.14, 0.41}, {0.28, 0.29}, {0.35, 0.17}, {0.37, 0.1}}};

const scene::Kind::MovingPart& hinge_of(const scene::StagedProp& door) {
    return door.kind->parts[*door.kind->hinge()];
}

class Leaf {
public:
    Leaf(const Performer& who, PropId door)
        : prop_(who.stage[door]),
          mark_(who.world.pose(door).mark),
          handle_(prop_.kind->grip.on(prop_.size)),
          hinge_(hinge_of(prop_).at.on(prop_.size)),
          edgeward_(std::copysign(1.0, handle_.x() - hinge_.x())),
          frontward_(std::copysign(1.0, edgeward_ * hinge_of(prop_).angle * hinge_of(prop_).axis.y())) {
        // One who cannot reach the handle takes the leaf below it.
        handle_.y() = std::min(handle_.y(), who.body.shoulder_height + 0.5 * who.body.arm());
    }

    bool has_in_front(const Vec3& place) const { return frontward_ * mark_.to_local(place).z() > 0; }

    /// In the doorway's frame: metres from the hinge toward the free edge, and toward the front.
    Vec3 by_the_doorway(double along, double out) const {
        return mark_.to_world({hinge_.x() + edgeward_ * along, 0, frontward_ * out});
    }

    Vec3 by_the_handle(double swing, double along, double out) const {
        return scene::level(point(swing, {handle_.x() + edgeward_ * along, 0, frontward_ * out})) +
               mark_.at.y() * Vec3::UnitY();
    }

    Mark grip(double swing, bool at_front) const {
        const Vec3 wrist = point(
            swing, {handle_.x(), handle_.y(), (at_front ? 1 : -1) * frontward_ * std::abs(handle_.z())});
        return {wrist, scene::yaw_of(point(swing, {handle_.x(), 0, 0}) - wrist)};
    }

    /// For one who faces the doorway from that side.
    motionlib::Side hinge_hand(bool at_front) const {
        return (edgeward_ * frontward_ > 0) == at_front ? motionlib::left : motionlib::right;
    }

    double width() const { return prop_.size.x(); }

    scene::Block block(double swing) const {
        return {{point(swing, Vec3::Zero()),
                 scene::yaw_of(point(swing, Vec3::UnitZ()) - point(swing, Vec3::Zero()))},
                prop_.size};
    }

private:
    Vec3 point(double swing, const Vec3& local) const {
        return prop_.to_world({.mark = mark_, .swings = scene::Swings::Constant(swing)}, local,
                              prop_.kind->hinge());
    }

    scene::StagedProp prop_;
    Mark mark_;
    Vec3 handle_;
    Vec3 hinge_;
    double edgeward_;
    double frontward_;
};

struct DoorCourse {
    std::vector<Vec3> places;   ///< of the body, at even shares of the swing that is to be made
    std::optional<Vec3> faces;  ///< unless it walks straight ahead
    bool has_room = true;

    Mark start() const {
        return {places.front(), scene::yaw_of(faces.value_or(places[course_points / 2]) - places.front())};
    }
};

DoorCourse course_at(const Performer& who, PropId door, bool at_front, bool opens) {
    const Leaf leaf(who, door);
    motionlib::Track<scene::Vec2> offsets;
    const Keys& keys = at_front ? at_the_front : at_the_back;
    for (std::size_t i = 0; i < keys.size(); ++i) offsets.add(double(i) / 4, {keys[i][0], keys[i][1]});
    const double reach = std::clamp(who.body.arm_scale, 0.7, 1.1);
    planner::Ground ground = who.world.ground();
    ground.without = door;

    DoorCourse course;
    for (int i = 0; i <= course_points; ++i) {
        const double swing = (opens ? i : course_points - i) / double(course_points);
        const scene::Vec2 offset = reach * offsets.at(swing);
        const Vec3 place = leaf.by_the_handle(swing, offset.x(), at_front ? offset.y() : -offset.y());
        const Vec3 push = ground.intrusion(place, PersonalSpace::trunk_radius + 0.02);
        course.has_room &=
            push.y() == 0 && leaf.block(swing).offset_on_plan(place + push).norm() > 0.16 * reach;
        course.places.emplace_back(place + push);
        course.places.back().y() = who.world.set().floor_at(course.places.back());
        course.has_room &= std::abs(course.places.back().y() - place.y()) < 0.3;
    }
    if (!at_front) course.faces = leaf.by_the_doorway(0.85 * leaf.width(), 0.1);
    if (at_front && !opens) course.faces = leaf.by_the_doorway(-0.2, -0.85 * leaf.width());
    return course;
}

/// By the body, and then by the leaf.
Curve swept_by(const DoorCourse& course, const Leaf& leaf, bool opens) {
    std::vector<Vec3> points = course.places;
    for (const double swing : {1.0, 0.75, 0.5, 0.25, 0.0})
        points.push_back(leaf.by_the_handle(opens ? swing : 1 - swing, -0.05, 0));
    return Curve(points);
}

/// The kind's own place on that side, which is clear of the leaf.
Mark place_out_of_the_way(const Performer& who, PropId door, bool at_front) {
    for (const scene::Kind::Place& place : who.stage[door].kind->places) {
        const Mark mark = who.world.set().place(door, who.world.pose(door), place);
        if (Leaf(who, door).has_in_front(mark.at) == at_front) return mark;
    }
    return who.now.mark;
}

/// By the way that the actor would take, since they may be some rooms off.
bool comes_to_the_front(const Performer& who, PropId door) {
    const Leaf leaf(who, door);
    const Vec3 from = place_on_the_floor(who);
    const auto distance = [&](double out) {
        const std::optional<Curve> way =
            who.ground(Doors::all_opened).shortest(from, leaf.by_the_doorway(0.55 * leaf.width(), out));
        return way ? way->length() : HUGE_VAL;
    };
    const bool is_by_it = (from - who.world.pose(door).mark.at).norm() < leaf.width();
    return is_by_it ? leaf.has_in_front(from) : distance(0.4) < distance(-0.4);
}

const scene::Kind::Use* use_that_opens(const scene::Kind& kind) {
    const auto found = std::ranges::find(
        kind.uses, std::optional(std::pair(std::string(scene::open_state), true)), &scene::Kind::Use::effect);
    return found == kind.uses.end() ? nullptr : &*found;
}

void follow_leaf(Performer& who, DoorCourse course, bool at_front, const scene::PropState& state) {
    const PropId door = *who.call.prop;
    const Leaf leaf(who, door);
    const scene::MovingId hinge = *who.stage[door].kind->hinge();
    const scene::PropPose before = who.world.pose(door);
    const bool opens = !before.is(scene::open_state);
    motionlib::Side side =
        opens || !at_front ? leaf.hinge_hand(at_front) : opposite(leaf.hinge_hand(at_front));
    if (who.now.holding[side] && !who.now.holding[opposite(side)]) side = opposite(side);
    const StepId step = who.add_step(arm_of(side) | scene::both_legs, Binding::ik);

    const Vec3 shift = who.now.mark.at - course.places.front();
    std::vector<double> gone{0};
    for (std::size_t i = 0; i < course.places.size(); ++i) {
        course.places[i] += shift * scene::ease(double(i), course_points / 2.0, 0);
        if (i > 0) gone.push_back(gone.back() + (course.places[i] - course.places[i - 1]).norm());
    }
    const auto swing_at = [gone, opens](double share) {
        const auto next = std::ranges::upper_bound(gone.begin() + 1, gone.end() - 1, share * gone.back());
        const double done =
            (double(next - gone.begin() - 1) + scene::ramp(share * gone.back(), *std::prev(next), *next)) /
            course_points;
        return opens ? done : 1 - done;
    };
    const double haste = std::pow(motionlib::vigour(who.energy()), 2);
    const motionlib::Lap lap{.curve = Curve(course.places),
                             .gait = course.faces ? motionlib::Gait::sidestep : motionlib::Gait::walk,
                             .speed = std::min((course.faces ? 1.25 : 0.62) * haste, 2.5),
                             .energy = who.energy(),
                             .faces = course.faces};
    const std::span<const Task> batch = who.work.graph.lanes[who.actor].batch();
    if (course.faces || batch.empty() || batch.back().lap() == nullptr)
        who.pause(step, 0.6 * motionlib::time_to_take_hold);

    Task task{.step = step, .to = 1, .prop = door};
    for (int i = 0; i <= 6; ++i) task.sweep.push_back(leaf.block(swing_at(i / 6.0)));
    const Vec3 heading = course.faces ? Vec3(*course.faces - lap.curve.back()) : lap.curve.direction(1, 0.2);
    Task& started = who.add_lap(std::move(task), lap, scene::yaw_of(heading));
    const scene::PropPose after = put_in_pose(who.world, door, {before.mark, state});
    const motionlib::Leading leading{lap.curve, side,
                                     [=](double share) { return leaf.grip(swing_at(share), at_front); }};
    std::get<LapWork>(started.work).leads = [=](Span span,
                                                motionlib::Animation& animation) -> PropTrack::value_type {
        return {span.start, [=, share_at = lead(leading, span, animation)](double time) {
                    const double swing = swing_at(share_at(time));
                    scene::PropPose pose = (opens ? swing < 0.1 : swing > 1e-9) ? before : after;
                    pose.swings[Eigen::Index(hinge)] = swing;
                    return pose;
                }};
    };
}

}  // namespace

bool opens_by_hand(const Performer& who, PropId door) {
    const scene::StagedProp& prop = who.stage[door];
    const scene::Kind::Use* use =
        prop.kind->is("swings") && prop.kind->hinge() ? use_that_opens(*prop.kind) : nullptr;
    const auto holds_it_shut = [&](const auto& obstacle) { return who.world.pose(door).is(obstacle.first); };
    if (use == nullptr || !who.world.records[door].unknown.empty() ||
        std::ranges::any_of(prop.kind->obstacles, holds_it_shut))
        return false;
    const ActionId opening = who.stage.actions->find_prop_verb(use->verb).value();
    return !who.is_forbidden(opening, prop.id) && !objection_to(who.show, who.actor, {opening, door});
}

double toll_of(const Performer& who, PropId door, Doors doors) {
    if (opens_by_hand(who, door)) return for_a_handle;
    if (doors != Doors::all_opened) return HUGE_VAL;
    const bool is_in_doubt = !who.world.records[door].unknown.empty();
    return is_in_doubt || !who.stage[door].kind->is("swings") || !who.world.props_that_name(door).empty()
               ? for_a_plan
               : for_little_hope;
}

Mark make_room_to_open(Performer& who, PropId door, const Vec3& from) {
    const bool at_front = Leaf(who, door).has_in_front(from);
    const DoorCourse course = course_at(who, door, at_front, true);
    who.expect_to_wait_for(door);
    ask_for_room(who, swept_by(course, Leaf(who, door), true));
    return course.has_room ? course.start() : place_out_of_the_way(who, door, at_front);
}

void open_by_hand(Performer& who, PropId door, const std::string& because) {
    scene::PropState state = who.world.pose(door).state;
    state[std::string(scene::open_state)] = true;
    const ActionCall opening{
        .action = who.stage.actions->find_prop_verb(use_that_opens(*who.stage[door].kind)->verb).value(),
        .uses_verb = true,
        .actor = who.actor,
        .prop = door,
        .because = because,
        .planned = PlanStep{.leaves = state}};
    Performer opener = who.doing(opening);
    generate(opener);
}

bool swing_door(Performer& who, const scene::PropState& state) {
    const PropId door = *who.call.prop;
    const bool opens = !who.world.pose(door).is(scene::open_state);
    const bool at_front = comes_to_the_front(who, door);
    const DoorCourse course = course_at(who, door, at_front, opens);
    const Mark start = course.has_room ? course.start() : place_out_of_the_way(who, door, at_front);

    who.expect_to_wait_for(door);
    ask_for_room(who, swept_by(course, Leaf(who, door), opens));
    const std::string because = who.call.because.empty()
                                    ? fmt::format("{} asks {} to {} {}", who.source(), who.name(),
                                                  who.action().name, who.name_of(grammar::entity_of(door)))
                                    : who.call.because;
    const bool is_there = (start.at - who.now.mark.at).norm() < 0.3 && who.is_standing() && !who.now.perch;
    if (!is_there && !go_to(who, start, because)) {
        who.stand_by();
        return true;
    }
    if (!course.has_room || (!opens && !at_front && who.energy() > slamming)) return false;
    follow_leaf(who, course, at_front, state);
    return true;
}

}  // namespace cueline::director
