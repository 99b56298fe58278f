#include "tests/support/clearance.h"

#include <fmt/format.h>

namespace cueline::test {
namespace {

using scene::Vec3;

bool is_with_a_partner(const director::Performance& played, std::size_t actor, double time) {
    return std::ranges::any_of(played.steps, [&](const director::Step& step) {
        return step.actor == actor && step.start <= time && time <= step.end &&
               played.stage[step.what].partner && step.ways.empty();
    });
}

std::vector<ik::Frame> joints_at(const director::Take& take, std::size_t actor, double time) {
    ik::Pose pose;
    take.sample(actor, time, pose);
    return ik::forward_kinematics(take.body(actor).skeleton, pose);
}

double depth_in(const scene::Solid& solid, const Vec3& point) {
    const Vec3 half = solid.block.size / 2;
    return (half - (solid.to_local(point) - half.y() * Vec3::UnitY()).cwiseAbs()).minCoeff();
}

}  // namespace

Finding nearest_hips(const director::Performance& played) {
    const director::Take& take = played.take;
    Finding nearest{HUGE_VAL};
    for (int frame = 0; frame <= 20 * take.duration(); ++frame) {
        const double time = frame / 20.0;
        std::vector<std::pair<std::array<double, 3>, std::size_t>> places;
        for (const scene::ActorId actor : played.stage.actor_ids()) {
            const Vec3 place = take.hips(actor, time);
            if (take.presence(actor).at(time)) places.push_back({{place.x(), place.y(), place.z()}, actor});
        }
        std::ranges::sort(places);
        for (auto a = places.begin(); a != places.end(); ++a) {
            for (auto b = a + 1; b != places.end() && b->first[0] - a->first[0] < 1; ++b) {
                const double gap = std::hypot(b->first[0] - a->first[0], b->first[2] - a->first[2]);
                if (gap >= nearest.metres || std::abs(b->first[1] - a->first[1]) > 1.4 ||
                    is_with_a_partner(played, a->second, time))
                    continue;
                nearest = {gap, fmt::format("{} and {} at {:.2f} s", played.stage.cast[a->second].id,
                                            played.stage.cast[b->second].id, time)};
            }
        }
    }
    return nearest;
}

Finding deepest_joint(const director::Performance& played) {
    const scene::Set& set = played.stage.set;
    Finding deepest;
    for (int frame = 0; frame <= 15 * played.take.duration(); ++frame) {
        const double time = frame / 15.0;
        std::vector<scene::Solid> solids(set.walls.begin(), set.walls.end());
        for (const scene::PropId prop : played.stage.prop_ids())
            set.props[prop].add_solids(played.take.prop(prop, time), prop, solids);
        for (const scene::ActorId actor : played.stage.actor_ids()) {
            if (!played.take.presence(actor).at(time)) continue;
            const std::vector<ik::Frame> joints = joints_at(played.take, actor, time);
            const auto note = [&](double depth, std::size_t joint, std::string_view what) {
                if (depth <= deepest.metres) return;
                deepest = {depth,
                           fmt::format("{}'s {} in {} at {:.2f} s", played.stage[actor].id,
                                       played.take.body(actor).skeleton.joints[joint].name, what, time)};
            };
            for (std::size_t joint = 0; joint < joints.size(); ++joint) {
                const Vec3& place = joints[joint].position;
                note(set.floor_at(place - Vec3(0, 0.35, 0)) - place.y(), joint, "the floor");
            }
            for (const scene::Solid& solid : solids) {
                if (solid.offset_on_plan(joints[0].position).norm() > 1.5) continue;
                for (std::size_t joint = 0; joint < joints.size(); ++joint)
                    note(depth_in(solid, joints[joint].position), joint,
                         solid.prop ? set.props[*solid.prop].id : std::string_view("a wall"));
            }
        }
    }
    return deepest;
}

Finding deepest_trunk(const director::Performance& played) {
    constexpr double radius = 0.2;
    Finding worst;
    for (double time = 0; time < played.take.duration(); time += 0.05) {
        std::vector<scene::Curve> trunks;
        for (std::size_t actor = 0; actor < played.take.actor_count(); ++actor) {
            const auto frames = joints_at(played.take, actor, time);
            const scene::Curve trunk(
                {frames[motionlib::joint::hips].position, frames[motionlib::joint::neck].position});
            const auto note = [&](std::string_view what, auto distance) {
                for (const Vec3& point : trunk.samples(0.15)) {
                    if (radius - distance(point) > worst.metres)
                        worst = {radius - distance(point),
                                 fmt::format("actor {} in {} at {:.2f} s", actor, what, time)};
                }
            };
            for (const scene::Curve& other : trunks)
                note("another", [&](const Vec3& point) { return other.nearest(point).distance - radius; });
            trunks.push_back(trunk);
            for (const scene::Block& wall : played.stage.set.walls)
                note("a wall", [&](const Vec3& point) { return wall.distance(point); });

            const director::Step* last = nullptr;
            for (const director::Step& step : played.steps)
                last = step.actor == actor && step.start <= time ? &step : last;
            for (std::size_t i = 0; i < played.stage.set.props.size(); ++i) {
                const scene::StagedProp& prop = played.stage.set.props[i];
                if (last != nullptr &&
                    (last->target == prop.id || (last->action == "stand" && prop.kind->is("seat"))))
                    continue;
                std::vector<scene::Block> solids;
                prop.add_solids(played.take.prop(i, time), true, solids);
                for (const scene::Block& block : solids)
                    note(prop.id, [&](const Vec3& point) { return block.distance(point); });
            }
        }
    }
    return worst;
}

Finding greatest_leap(const director::Performance& played) {
    Finding greatest;
    for (const scene::ActorId actor : played.stage.actor_ids()) {
        std::array<std::vector<ik::Frame>, 4> last;
        for (int frame = 0; frame <= 60 * played.take.duration(); ++frame) {
            std::shift_left(last.begin(), last.end(), 1);
            last[3] = joints_at(played.take, actor, frame / 60.0);
            for (std::size_t joint = 0; frame >= 3 && joint < last[3].size(); ++joint) {
                const auto at = [&](int i) -> const Vec3& { return last[i][joint].position; };
                const double leap = (at(3) - 3 * at(2) + 3 * at(1) - at(0)).norm() / 2;
                if (leap <= greatest.metres) continue;
                greatest = {leap,
                            fmt::format("{}'s {} at {:.2f} s", played.stage[actor].id,
                                        played.take.body(actor).skeleton.joints[joint].name, frame / 60.0)};
            }
        }
    }
    return greatest;
}

Finding longest_slide(const director::Performance& played) {
    constexpr double touching = 0.004;  // metres
    namespace joint = motionlib::joint;
    Finding longest;
    for (const scene::ActorId actor : played.stage.actor_ids()) {
        const motionlib::Body& body = played.take.body(actor);
        const double height_of_a_toe = body.ankle_height + body.offset(joint::left_toe).y();
        std::array<std::optional<Vec3>, 2> prints;
        for (int frame = 0; frame <= 30 * played.take.duration(); ++frame) {
            const std::vector<ik::Frame> joints = joints_at(played.take, actor, frame / 30.0);
            for (const motionlib::Side side : motionlib::both_sides) {
                const Vec3& toe = joints[on_side(side, joint::left_toe)].position;
                const double floor = played.stage.set.floor_at(toe);
                if (toe.y() > floor + height_of_a_toe + touching ||
                    joints[joint::hips].position.y() < floor + 0.55 * body.hip_height) {
                    prints[side].reset();
                    continue;
                }
                if (!prints[side]) prints[side] = toe;
                if (const double slide = scene::level(toe - *prints[side]).norm(); slide > longest.metres)
                    longest = {slide,
                               fmt::format("{}'s foot at {:.2f} s", played.stage[actor].id, frame / 30.0)};
            }
        }
    }
    return longest;
}

std::vector<double> waits_of(const director::Performance& played) {
    std::vector<double> waits(played.stage.cast.size());
    for (const director::Step& step : played.steps) {
        for (int i = 0; !step.ways.empty() && step.start + 0.1 * i + 1.2 < step.end; ++i) {
            const double time = step.start + 0.6 + 0.1 * i;
            const Vec3 move =
                played.take.hips(step.actor, time + 0.1) - played.take.hips(step.actor, time - 0.1);
            waits[step.actor] += scene::level(move).norm() < 0.03 ? 0.1 : 0;
        }
    }
    std::ranges::sort(waits);
    return waits;
}

}  // namespace cueline::test
