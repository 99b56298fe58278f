#include "director/bake/keys.h"

#include <fmt/format.h>

#include "director/timing/anchors.h"
#include "motionlib/pose/pose_keys.h"
#include "scene/easing.h"
#include "scene/entries.h"

namespace cueline::director {
namespace {

constexpr double usual_blend = 0.5;  // seconds

struct TimedKey {
    double time = 0;
    scene::Key key;
};

/// Each property goes from one key that has it to the next. Before the first, it is as the action has it.
template <class Value>
Value eased(const std::vector<TimedKey>& keys, std::optional<Value> scene::Key::* property, Value value,
            double time) {
    double since = 0;
    for (const auto& [due, key] : keys) {
        if (!(key.*property)) continue;
        if (time < due) {
            const double start = std::max(since, due - key.blend.value_or(HUGE_VAL));
            return value + scene::ease(time, std::min(start, due), due) * (*(key.*property) - value);
        }
        value = *(key.*property);
        since = due + key.hold;
    }
    return value;
}

void apply(const std::vector<TimedKey>& keys, double time, scene::PropPose& pose) {
    pose.mark.at += eased<Vec3>(keys, &scene::Key::offset, Vec3::Zero(), time);
    pose.mark.facing += scene::radians(eased<Vec3>(keys, &scene::Key::turn, Vec3::Zero(), time).y());
    pose.scale = eased(keys, &scene::Key::scale, 1.0, time);
    bool is_shown = true;
    for (const auto& [due, key] : keys) {
        if (due <= time) is_shown = key.visible.value_or(is_shown);
    }
    pose.is_seen &= is_shown;
}

int joint_called(const std::string& name) {
    const std::vector<ik::Joint>& joints = motionlib::standard_body().skeleton.joints;
    return int(std::ranges::find(joints, name, &ik::Joint::name) - joints.begin());
}

void add_pose_key(const scene::Key& key, double time, motionlib::PoseKeys& keys) {
    const double blend = key.blend.value_or(usual_blend);
    if (key.part) keys.shift(*key.part, {time, key.offset.value_or(Vec3::Zero()), blend, key.hold});
    if (key.joint)
        keys.turn(joint_called(*key.joint),
                  {time, key.turn.value_or(Vec3::Zero()) * scene::radians(1), blend, key.hold});
    if (key.pose.empty()) return;
    motionlib::WholePose pose{key.offset.value_or(Vec3::Zero())};
    for (const auto& [name, turn] : key.pose) pose.turns[joint_called(name)] = turn * scene::radians(1);
    keys.pose(pose, {.time = time, .blend = blend, .hold = key.hold});
}

/// The planner does not see keys, so it reaches for a prop where the action has it.
void warn_of_use(Performance& performance, PropId prop, const std::vector<TimedKey>& keys) {
    const scene::StagedProp& staged = performance.stage.set.props[prop];
    for (const Step& step : performance.steps) {
        if (step.target != staged.id) continue;
        scene::PropPose change;
        apply(keys, step.start, change);
        if (change.mark.at.norm() < 0.05 && change.is_seen) continue;
        performance.diagnostics.push_back(scene::warning(
            scene::Code::keyed_prop_used, {staged.id, keys.front().key.id},
            fmt::format("{} goes for the {} at {:.1f} s, when keys have {} it; actors do not see keys",
                        performance.stage.cast[step.actor].name, staged.name, step.start,
                        change.is_seen ? "moved" : "hidden")));
        return;
    }
}

}  // namespace

void lay_keys(const scene::Scene& scene, Tracks& tracks, Performance& performance) {
    std::map<ActorId, motionlib::PoseKeys> poses;
    std::map<PropId, std::vector<TimedKey>> props;
    double last = 0;
    for (const scene::Key& key : scene.keys) {
        std::optional<double>& time = performance.key_times.emplace_back(time_of(scene, performance, key.at));
        if (!time) {
            performance.diagnostics.push_back(
                scene::warning(scene::Code::moment_never_comes, {key.id},
                               fmt::format("key \"{}\" is left out: {} that it waits for never comes", key.id,
                                           told(std::get<scene::Anchor>(key.at)))));
            continue;
        }
        time = std::max(0.0, *time + key.delay);
        if (const auto actor = find_entry(scene.actors, key.of)) {
            add_pose_key(key, *time, poses[ActorId(*actor)]);
            last = std::max(last, *time + key.hold + key.blend.value_or(usual_blend));
        } else {
            props[PropId(*find_entry(scene.props, key.of))].push_back({*time, key});
            last = std::max(last, *time);
        }
    }
    for (auto& [actor, keys] : poses) {
        motionlib::Animation& animation = *tracks.actors[actor].animation;
        keys.keep_within_limits(animation.body(), [&](double time) { return animation.as_asked(time); });
        animation.correct(std::move(keys));
    }
    for (auto& [prop, keys] : props) {
        std::ranges::stable_sort(keys, {}, &TimedKey::time);
        warn_of_use(performance, prop, keys);
        performance.take.correct(
            prop, [keys = std::move(keys)](double time, scene::PropPose& pose) { apply(keys, time, pose); });
    }
    performance.take.last_until(last);
    if (!performance.film.cuts.empty()) performance.film.cuts.back().end = performance.take.duration();
}

}  // namespace cueline::director
