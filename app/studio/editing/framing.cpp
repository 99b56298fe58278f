#include "app/studio/editing/framing.h"

#include <fmt/format.h>

#include "app/studio/editing/edits.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/editing/timing.h"
#include "scene/limits.h"

namespace cueline::studio {
namespace {

using director::Performance;
using director::usual_aspect;
using scene::Camera;
using scene::radians;

constexpr double same_cut = 0.05;          // seconds
constexpr double shortest_opening = 0.25;  // less would be only a flash
constexpr double medium_shot = 1.15;  // metres of an actor of the standard height that are in the picture

double spread_of(double lens) {
    return Camera().sensor / 2 / lens;
}

double lens_for(double spread) {
    return std::clamp(std::round(Camera().sensor / 2 / spread), scene::limits::least_lens,
                      scene::limits::greatest_lens);
}

std::size_t likeliest_subject(const Sight& sight, const std::vector<std::size_t>& present) {
    std::size_t subject = present.front();
    bool speaks = false;
    for (const director::Step& step : sight.performance.steps) {
        if (step.start > sight.time + same_cut || step.end <= sight.time || (speaks && step.text.empty()))
            continue;
        if (sight.performance.stage[step.actor].is_extra()) continue;
        subject = step.actor;
        speaks = !step.text.empty();
    }
    return subject;
}

bool is_behind_a_wall(const Sight& sight, const Vec3& eye, const Vec3& face) {
    return std::ranges::any_of(sight.performance.stage.set.walls, [&](scene::Block wall) {
        // A doorway is no place to look through either.
        wall.base.at.y() = wall.top() - scene::wall_height;
        wall.size.y() = scene::wall_height;
        return wall.entry(eye, face - eye).value_or(1) < 1;
    });
}

/// What stands between a lens and the faces that it is for, besides walls, which can be taken out.
int obstacles(const Sight& sight, const Vec3& eye, const std::vector<std::size_t>& actors) {
    const Performance& performance = sight.performance;
    std::vector<scene::Block> blocks;
    for (std::size_t prop = 0; prop < performance.stage.set.props.size(); ++prop)
        performance.stage.set.props[prop].add_solids(performance.take.prop(prop, sight.time), true, blocks);
    for (std::size_t other = 0; other < performance.stage.cast.size(); ++other) {
        if (std::ranges::count(actors, other) == 0 && performance.take.presence(other).at(sight.time))
            blocks.push_back(
                {{face_of(performance, other, sight.time) - 1.5 * Vec3::UnitY()}, {0.6, 1.7, 0.6}});
    }
    int count = 0;
    for (const std::size_t actor : actors) {
        const Vec3 face = face_of(performance, actor, sight.time);
        count += int(std::ranges::count_if(blocks, [&](const scene::Block& block) {
            return block.distance(eye) < 0.1 || block.entry(eye, face - eye).value_or(1) < 1;
        }));
        const auto hit = performance.stage.set.terrain
                             ? performance.stage.set.terrain->cast(face, (eye - face).normalized(), HUGE_VAL)
                             : std::nullopt;
        count += hit && (hit->place - face).norm() < (eye - face).norm() ? 1 : 0;
    }
    return count;
}

/// `side` is 1 or -1: to the left or the right of the line from the subject to the other. A single is farther
/// round, and nearer, the more `cramped` it is, from 0 to 2.
Camera set_up(const Sight& sight, Framing framing, std::size_t subject, std::size_t other, double side,
              int cramped) {
    const Performance& performance = sight.performance;
    const scene::CastMember& member = performance.stage.cast[subject];
    const std::string& others_name = performance.stage.cast[other].name;
    const Vec3 face = face_of(performance, subject, sight.time);
    const Vec3 partner = face_of(performance, other, sight.time);
    const double line = scene::yaw_of(partner - face);
    const double gap = scene::level(partner - face).norm();
    if (framing == Framing::single) {
        const double lens = std::array{50, 40, 32}[cramped];
        ik::Pose pose;
        performance.take.sample(subject, sight.time, pose);
        const double facing = scene::yaw_of(pose.rotations[0] * Vec3::UnitZ());
        const double distance = medium_shot * member.scale() * usual_aspect / 2 / spread_of(lens);
        return {.name = member.name + " single",
                .at = face + distance * scene::ahead(facing + side * radians(32 + 26 * cramped)),
                .look_at = member.id,
                .lens = lens};
    }
    if (framing == Framing::two_shot) {
        constexpr double lens = 35;
        const double tall = 1.6 + std::abs(face.y() - partner.y());
        const Vec3 middle = (face + partner) / 2;
        const double distance = std::max(gap + 1.6, tall * usual_aspect) / 2 / spread_of(lens);
        return {.name = fmt::format("{} and {}", member.name, others_name),
                .at = middle + distance * scene::ahead(line + side * scene::pi / 2),
                .look_at = rounded(middle - 0.33 * Vec3::UnitY()),
                .lens = lens};
    }
    constexpr double behind = 1.15;
    constexpr double aside = 0.6;
    const Vec3 eye = scene::Mark{partner, line}.to_world({side * aside, 0.03, behind});
    const double to_shoulder = std::atan2(aside, behind) - std::atan2(aside, behind + gap);
    const double spread = std::max(medium_shot * member.scale() * usual_aspect / 2 / (face - eye).norm(),
                                   1.35 * std::tan(to_shoulder));
    return {.name = fmt::format("{} over {}", member.name, others_name),
            .at = eye,
            .look_at = member.id,
            .lens = lens_for(spread)};
}

}  // namespace

std::optional<Camera> frame_up(const Sight& sight, Framing framing, std::optional<std::size_t> chosen) {
    const view::Camera& view = sight.camera;
    if (framing == Framing::this_view) {
        return Camera{.at = rounded(view.eye()),
                      .look_at = rounded(view.focus),
                      .lens = lens_for(std::tan(view.field_of_view / 2) *
                                       std::min(view.size.x() / view.size.y(), 1.15 * usual_aspect))};
    }
    const Performance& performance = sight.performance;
    std::vector<std::size_t> present;
    for (std::size_t actor = 0; actor < sight.scene.actors.size(); ++actor) {
        if (performance.take.presence(actor).at(sight.time)) present.push_back(actor);
    }
    if (present.size() < cast_of(framing)) return std::nullopt;
    const std::size_t subject = chosen.value_or(likeliest_subject(sight, present));
    const Vec3 face = face_of(performance, subject, sight.time);
    const std::size_t other = std::ranges::min(present, {}, [&](std::size_t each) {
        return each == subject ? HUGE_VAL : (face_of(performance, each, sight.time) - face).norm();
    });

    // Crossing the line between two actors would swap them over on the screen.
    const director::Cut* before = performance.film.cut_at(sight.time - same_cut);
    const Vec3 last_eye =
        before != nullptr ? viewpoint(performance, before->camera, sight.time - same_cut).eye : view.eye();
    const scene::Mark line{face, scene::yaw_of(face_of(performance, other, sight.time) - face)};
    const auto seen = framing == Framing::two_shot ? std::vector{subject, other} : std::vector{subject};
    std::vector<Camera> candidates;
    for (int cramped = 0; cramped <= (framing == Framing::single ? 2 : 0); ++cramped) {
        for (const double side : {1, -1})
            candidates.push_back(set_up(sight, framing, subject, other, side, cramped));
    }
    Camera camera = std::ranges::min(candidates, {}, [&](const Camera& each) {
        const bool crosses = other != subject && line.to_local(each.at).x() * line.to_local(last_eye).x() < 0;
        const bool is_outside = framing == Framing::single && is_behind_a_wall(sight, each.at, face);
        return std::tuple(obstacles(sight, each.at, seen), is_outside, crosses, -each.lens,
                          (each.at - last_eye).norm());
    });
    camera.at = rounded(camera.at);
    return camera;
}

void aim_camera(scene::Scene& scene, std::size_t camera, const std::variant<Vec3, std::string>& subject) {
    scene.cameras[camera].look_at = subject;
    std::erase_if(scene.strokes, [&](const scene::Stroke& stroke) {
        return stroke.target && stroke.on && stroke.on->anchor.of == scene.cameras[camera].id;
    });
}

std::string cut_to(scene::Scene& scene, const Performance& performance, const std::string& camera,
                   double time) {
    if (time < shortest_opening) time = 0;
    const director::Cut* under_way = performance.film.cut_at(time + same_cut);
    const bool starts_here = under_way != nullptr && under_way->start > time - same_cut;
    if (starts_here && under_way->shot) {
        scene.shots[*under_way->shot].camera = camera;
        return scene.shots[*under_way->shot].id;
    }
    // A camera that was on throughout, with no shot, keeps the time before.
    if (under_way != nullptr && !under_way->shot && !starts_here)
        scene.shots.push_back({.id = fresh_id(scene, "shot"), .camera = scene.cameras[under_way->camera].id});
    const std::string id =
        scene.shots.emplace_back(scene::Shot{.id = fresh_id(scene, "shot"), .camera = camera}).id;
    put_at(scene, performance, id, time);
    return id;
}

std::string cut_to_new(scene::Scene& scene, const Performance& performance, Camera camera, double time) {
    remember_attachments(scene, performance.tree);
    camera.id = fresh_id(scene, "camera");
    if (!camera.name) camera.name = "Camera " + camera.id.substr(6);
    const director::Cut* before = performance.film.cut_at(time + same_cut);
    if (before != nullptr) camera.aspect = scene.cameras[before->camera].aspect;
    scene.cameras.push_back(camera);
    std::string shot = cut_to(scene, performance, camera.id, time);
    // Trying one framing after another leaves no cameras behind, unless work has gone into them.
    if (before != nullptr && before->shot) {
        const std::string old = scene.cameras[before->camera].id;
        if (std::ranges::count(scene.shots, old, &scene::Shot::camera) == 0 &&
            std::ranges::count(performance.tree.camera_work, before->camera, &grammar::CameraWork::camera) ==
                0)
            std::erase_if(scene.cameras, [&](const Camera& each) { return each.id == old; });
    }
    return shot;
}

}  // namespace cueline::studio
