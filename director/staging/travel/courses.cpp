// Paths that are told by their shape, such as "in a circle" or "round the table".
#include <fmt/format.h>

#include "director/staging/generators.h"
#include "director/staging/travel/destinations.h"
#include "director/staging/travel/standing_people.h"
#include "director/state/situation.h"

namespace cueline::director {
namespace {

using grammar::Bearing;
using Shape = grammar::Course::Shape;

// Metres, for an actor of the standard height.
constexpr double circle_radius = 1.3;
constexpr double bend_radius = 2;  // of less than a half circle
constexpr double tightest_radius = 0.45;
constexpr double straight_leg = 2.5;
constexpr double zigzag_leg = 1.4;
constexpr double berth = 0.65;  // that is given to what is gone round

/// Draws on the floor as a turtle does. It sets out from the origin along Z, and positive turns are to the
/// left.
class Turtle {
public:
    Turtle& ahead(double metres) {
        points_.push_back(mark_.at = mark_.to_world({0, 0, metres}));
        return *this;
    }

    Turtle& arc(double angle, double radius) {
        const int parts = int(std::ceil(std::abs(angle) / scene::radians(6)));
        for (int i = 0; i < parts; ++i) {
            mark_.facing += angle / parts / 2;
            ahead(2 * radius * std::sin(std::abs(angle) / parts / 2));
            mark_.facing += angle / parts / 2;
        }
        return *this;
    }

    scene::Curve curve() const { return scene::Curve(points_); }

private:
    scene::Mark mark_;
    std::vector<Vec3> points_{Vec3::Zero()};
};

/// `left` is 1, or -1 for its mirror image.
scene::Curve usual_curve(Shape shape, double angle, double left) {
    constexpr double quarter = scene::pi / 2;
    Turtle pen;
    switch (shape) {
        case Shape::arc:
            return pen.arc(left * angle, angle < scene::pi ? bend_radius : circle_radius).curve();
        case Shape::diagonal:
            return scene::Curve({Vec3::Zero(), straight_leg * scene::ahead(left * quarter / 2)});
        case Shape::u_turn:
            return pen.ahead(straight_leg).arc(left * scene::pi, 0.7).ahead(straight_leg).curve();
        case Shape::figure_of_eight:
            return pen.arc(left * 4 * quarter, 1).arc(-left * 4 * quarter, 1).curve();
        case Shape::square:
            for (int side = 0; side < 4; ++side)
                pen.ahead(side == 0 ? 0.8 : 1.6).arc(left * quarter, tightest_radius);
            return pen.ahead(0.8).curve();
        case Shape::zigzag:
            pen.arc(left * quarter / 2, tightest_radius).ahead(zigzag_leg / 2);
            for (const double turn : {-left, left, -left})
                pen.arc(turn * quarter, tightest_radius).ahead(zigzag_leg);
            return pen.curve();
        default: return pen.ahead(1.2 * straight_leg).curve();
    }
}

/// At the size that was asked for.
scene::Curve sized(const Performer& who, const scene::Curve& usual, const motionlib::Lap& lap) {
    const Manner& manner = who.call.manner;
    const double legs = manner.course.shape == Shape::there_and_back ? 2 : 1;
    double scale = manner.course.size * who.body.scale;
    if (manner.seconds) scale = *manner.seconds * cruising_speed(who.body, lap) / legs / usual.length();
    if (manner.metres) scale = *manner.metres / usual.length();
    if (manner.course.radius && manner.course.shape == Shape::arc)
        scale = *manner.course.radius * scene::radians(manner.degrees.value_or(360)) / usual.length();
    return usual.transformed(Eigen::Affine3d(Eigen::Scaling(scale)));
}

scene::Curve on_the_floor(const Performer& who, const scene::Curve& curve) {
    double height = curve.front().y();
    return scene::Curve(curve.samples(0.1)).mapped([&](const Vec3& point, double) -> Vec3 {
        height = who.world.set().floor_at({point.x(), height, point.z()});
        return {point.x(), height, point.z()};
    });
}

/// As it was told, if there is room. Otherwise it sets out another way, or is made smaller, whichever is
/// least.
scene::Curve fitted_course(const Performer& who, const motionlib::Lap& lap, double heading) {
    const Manner& manner = who.call.manner;
    const double angle = scene::radians(manner.degrees.value_or(360));
    const planner::Ground ground = who.ground(Doors::as_they_are);
    const double told_side = manner.course.side == Bearing::right ? -1 : 1;
    const bool goes_back = manner.bearing == Bearing::back;
    for (const double scale : {1.0, 0.75, 0.55}) {
        for (const double degrees : {0, 45, -45, 90, -90, 135, -135, 180}) {
            for (const double side : {told_side, manner.course.side ? told_side : -told_side}) {
                const scene::Mark start{place_on_the_floor(who), heading + scene::radians(degrees)};
                const scene::Curve way = on_the_floor(
                    who, sized(who, usual_curve(manner.course.shape, angle, goes_back ? -side : side), lap)
                             .transformed(start.transform() * Eigen::Scaling(scale)));
                if (!ground.is_clear(way) || !is_free_of_people(who, way)) continue;
                if (scale < 1 && (manner.metres || manner.course.radius))
                    who.warn(scene::Code::done_otherwise, "is made smaller, as there is no room for it");
                return way;
            }
        }
    }
    throw grammar::Objection{"There is no room for that here."};
}

/// Where the first lap of the same direction starts, or else where the actor came in.
Vec3 where_it_began(const Performer& who) {
    for (const Task& task : who.tasks()) {
        if (task.lap() != nullptr && who.work.graph.call_of(task.step).origin.id == who.root.origin.id)
            return task.lap()->lap.curve.front();
    }
    return who.world.entrances[who.actor].at;
}

void walk_along(Performer& who, StepId step, Stride stride, const scene::Curve& way) {
    stride.lap.curve = way;
    travel(who, step, stride.lap, scene::yaw_of(way.direction(1, 0.1)) + stride.lap.stance);
}

}  // namespace

void follow_course(Performer& who) {
    const Manner& manner = who.call.manner;
    if (manner.course.shape == Shape::home) {
        const std::optional<scene::Mark> mark = place_near(who, where_it_began(who));
        if (!mark) throw grammar::Objection{"I can't find a way back."};
        arrive(who, *mark, "back");
        return;
    }
    Stride stride = *own_stride(who);
    if (manner.bearing == Bearing::back && stride.action == who.serving(scene::Need::travelling)) {
        if (const std::optional<Stride> backward = stride_without_turning(who, stride, scene::pi)) {
            stride = *backward;
            stride.lap.stance = scene::pi;
        }
    }
    if (stride.lap.gait == motionlib::Gait::sidestep) stride.lap.stance = scene::pi / 2;
    const double heading = scene::yaw_of(who.way_of(manner.bearing.value_or(Bearing::forward)));
    const scene::Curve way = fitted_course(who, stride.lap, heading);
    get_ready_to_walk(who);
    walk_along(who, who.add_step_as(stride.action, limbs_for(stride.lap)), stride, way);
    if (manner.course.shape == Shape::there_and_back)
        walk_along(who, who.add_step_as(stride.action, limbs_for(stride.lap)), stride,
                   way.mapped([&](const Vec3&, double share) { return way.at(1 - share); }));
}

/// From the nearest point of a ring round the goal, which is bent round whatever else stands there.
void go_round(Performer& who) {
    refuse_unless_able_to_travel(who);
    const Situation world(who.show);
    const Entity goal = *who.call.goal;
    const Vec3 middle = world.place_of(goal);
    const double radius =
        goal.room() ? circle_radius
                    : berth + (goal.prop() ? scene::level(who.stage[*goal.prop()].size).norm() / 2 : 0.35);
    const double first = scene::yaw_of(place_on_the_floor(who) - middle);
    const double sweep = scene::radians(who.call.manner.degrees.value_or(360)) *
                         (who.call.manner.course.side == Bearing::right ? -1 : 1);
    const int parts = int(std::ceil(std::abs(sweep) / scene::radians(10)));
    std::vector<Vec3> points{place_on_the_floor(who)};
    for (int i = 0; i <= parts; ++i) {
        const double angle = first + std::copysign(scene::radians(25), sweep) + sweep * i / parts;
        points.emplace_back(middle + radius * scene::ahead(angle));
    }
    const std::optional<scene::Curve> way =
        who.ground(Doors::as_they_are).bent(on_the_floor(who, scene::Curve(points).smoothed(0.3)));
    if (!way || way->length() < 0.7 * radius * std::abs(sweep))
        throw grammar::Objection{fmt::format("I can't find a way round {}.", who.name_of(goal))};
    const Stride stride = *own_stride(who);
    get_ready_to_walk(who);
    ask_for_room(who, *way);
    walk_along(who, who.add_step_as(stride.action, limbs_for(stride.lap)), stride, *way);
}

}  // namespace cueline::director
