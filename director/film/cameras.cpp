#include "director/film/cameras.h"

#include <fmt/format.h>

#include "director/film/framed_camera.h"
#include "director/film/occluding_walls.h"
#include "director/film/operating.h"
#include "director/timing/anchors.h"
#include "motionlib/body/rig.h"
#include "scene/easing.h"
#include "scene/entries.h"
#include "scene/polygon.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

constexpr double closing_shot = 1;  // seconds that the last shot gets at least

/// A cut whose camera, if it has a frame, is yet to be made.
struct PendingCut {
    Cut cut;
    const scene::ShotFrame* frame = nullptr;
};

StagedCamera::Subject subject_of(const scene::Scene& scene, const Performance& performance,
                                 const scene::Camera& camera) {
    if (const auto* id = camera.look_at ? std::get_if<std::string>(&*camera.look_at) : nullptr) {
        if (const auto actor = find_entry(scene.actors, *id)) return StagedCamera::OnActor{ActorId(*actor)};
        if (const auto prop = find_entry(scene.props, *id)) return StagedCamera::OnProp{PropId(*prop)};
        const scene::Room& room = *entry_called(scene.rooms, *id);
        return scene::raised(scene::bounds_of(room.outline).center(), room.elevation + 1);
    }
    if (camera.look_at) return std::get<Vec3>(*camera.look_at);
    Vec3 middle = Vec3::UnitY();
    for (const grammar::Figure& figure : performance.tree.figures)
        middle += figure.mark.at / double(performance.tree.figures.size());
    return middle;
}

std::vector<StagedCamera> stage_cameras(const scene::Scene& scene, const Performance& performance) {
    std::vector<StagedCamera> cameras;
    for (const scene::Camera& camera : scene.cameras) {
        cameras.push_back({camera, camera.name.value_or(camera.id), subject_of(scene, performance, camera),
                           scene::Curve({camera.at})});
    }
    for (const grammar::CameraWork& work : performance.tree.camera_work) {
        StagedCamera& camera = cameras[work.camera];
        if (work.subject) {
            camera.subject = StagedCamera::OnActor{ActorId(*work.subject)};
            continue;
        }
        // A hand shakes more than a dolly. Each move goes on from where the last one ends.
        const scene::Curve& ink = performance.tree.readings[work.stroke].ink;
        const scene::Curve steady = ink.smoothed(std::min(0.4, ink.length() / 8));
        std::vector<Vec3> points = camera.move.points();
        for (const Vec3& point : steady.points())
            points.emplace_back(camera.move.back() + point - steady.front());
        camera.move = scene::Curve(points);
        camera.move_delay = scene.strokes[work.stroke].delay;
        camera.move_duration = scene.strokes[work.stroke].duration;
    }
    return cameras;
}

/// A sentence for the camera takes effect with the next thing that is done or said.
void add_called_shots(const scene::Scene& scene, const Performance& performance,
                      std::vector<PendingCut>& cuts) {
    const std::vector<grammar::Understanding>& directions = performance.tree.directions;
    if (std::ranges::all_of(directions,
                            [](const grammar::Understanding& each) { return each.shots.empty(); }))
        return;
    std::map<std::size_t, motionlib::Span> spans;  // by parse node
    for (const Step& step : performance.steps) {
        motionlib::Span& span =
            spans.try_emplace(step.node, motionlib::Span{step.start, step.end}).first->second;
        span.end = std::max(span.end, step.end);
    }
    // Directions that have no moment of their own are read as one script.
    struct Script {
        std::vector<PendingCut> waiting;
        std::optional<double> done;
    };
    const auto start_waiting = [&](Script& script, double time) {
        for (PendingCut& each : script.waiting) each.cut.start = time;
        std::ranges::move(script.waiting, std::back_inserter(cuts));
        script.waiting.clear();
    };
    Script untimed;
    for (std::size_t number = 0; number < directions.size(); ++number) {
        const std::optional<double> given = performance.outcomes[number].given;
        if (!given) continue;
        const grammar::Understanding& heard = directions[number];
        Script own;
        Script& script = scene.directions[number].at ? own : untimed;
        auto call = heard.shots.begin();
        for (std::size_t order = 0; order <= heard.orders.size(); ++order) {
            for (; call != heard.shots.end() && call->orders_before == order; ++call)
                script.waiting.push_back({{.direction = number}, &call->frame});
            if (!script.done)
                start_waiting(script, *given + (heard.orders.empty() ? scene.directions[number].delay : 0));
            const auto span =
                order < heard.orders.size() ? spans.find(heard.orders[order].node) : spans.end();
            if (span == spans.end()) continue;
            start_waiting(script, span->second.start);
            script.done = std::max(script.done.value_or(0), span->second.end);
        }
        start_waiting(own, own.done.value_or(0));
    }
    start_waiting(untimed, untimed.done.value_or(0));
}

std::vector<PendingCut> time_shots(const scene::Scene& scene, Performance& performance) {
    std::vector<PendingCut> cuts;
    for (std::size_t number = 0; number < scene.shots.size(); ++number) {
        const scene::Shot& shot = scene.shots[number];
        if (const std::optional<double> start = time_of(scene, performance, shot.start)) {
            cuts.push_back({{number, shot.frame ? 0 : *find_entry(scene.cameras, shot.camera),
                             std::max(0.0, *start + shot.delay)},
                            shot.frame ? &*shot.frame : nullptr});
            continue;
        }
        performance.diagnostics.push_back(
            scene::warning(scene::Code::moment_never_comes, {shot.id},
                           fmt::format("shot \"{}\" is left out: {} that it waits for never comes", shot.id,
                                       told(std::get<scene::Anchor>(shot.start)))));
    }
    add_called_shots(scene, performance, cuts);
    std::ranges::stable_sort(cuts, {}, [](const PendingCut& each) { return each.cut.start; });
    if (!cuts.empty() && cuts.back().cut.start >= scene.duration.value_or(0))
        performance.take.last_until(cuts.back().cut.start + closing_shot);
    if (scene.shots.empty() && !scene.cameras.empty() && (cuts.empty() || cuts.front().cut.start > 0))
        cuts.insert(cuts.begin(), PendingCut());
    for (std::size_t i = 0; i < cuts.size(); ++i) {
        Cut& cut = cuts[i].cut;
        cut.end = i + 1 < cuts.size() ? cuts[i + 1].cut.start : performance.take.duration();
        if (i + 1 == cuts.size() || cut.end > cut.start) continue;
        const Cut& next = cuts[i + 1].cut;
        performance.diagnostics.push_back(scene::warning(
            scene::Code::shot_never_seen, {source_of(scene, performance, cut)},
            fmt::format("{} is never seen: {} starts at the same time", told(scene, cut),
                        next.shot ? fmt::format("\"{}\"", scene.shots[*next.shot].id) : told(scene, next))));
    }
    return cuts;
}

/// A shot's camera has the shot's id. That of a direction's has the direction's, and the number of the cut.
StagedCamera camera_for(const scene::Scene& scene, const Performance& performance, const PendingCut& pending,
                        const std::shared_ptr<FramedCamera::Shared>& shared) {
    const scene::ShotFrame& frame = *pending.frame;
    const std::size_t number = performance.film.cuts.size();
    const std::string& source = source_of(scene, performance, pending.cut);
    return {.entry = {.id = pending.cut.shot ? source : fmt::format("{}/{}", source, number + 1),
                      .aspect = frame.aspect,
                      .roll = frame.roll,
                      .lag = frame.lag,
                      .handheld = frame.handheld},
            .name = filming::name_of_frame(frame, performance.stage),
            .subject = Vec3(Vec3::Zero()),
            .move = scene::Curve({Vec3::Zero()}),
            .framed = std::make_shared<const FramedCamera>(frame, number, shared)};
}

void warn_of_absences(const scene::Scene& scene, const PendingCut& pending, Performance& performance) {
    std::vector<std::string> ids = pending.frame->of;
    if (pending.frame->over) ids.push_back(*pending.frame->over);
    for (const std::string& id : ids) {
        const std::optional<std::size_t> actor = find_entry(scene.actors, id);
        if (!actor) continue;
        const motionlib::Span seen =
            performance.take.presence(*actor).within({pending.cut.start, pending.cut.end});
        if (seen.start <= seen.end) continue;
        performance.diagnostics.push_back(
            scene::warning(scene::Code::shot_compromised, {source_of(scene, performance, pending.cut)},
                           fmt::format("{} cannot show {}, who is not in the scene then",
                                       told(scene, pending.cut), performance.stage.cast[*actor].name)));
    }
}

/// As an operator follows someone: smoothly, and with the face on the upper third, unless the picture is so
/// wide that the whole body is in its middle.
Vec3 aim_at_actor(const Performance& performance, std::size_t actor, const Viewpoint& view, double time) {
    constexpr int reach = 5;
    constexpr double gap = 0.11;  // seconds
    Vec3 face = Vec3::Zero();
    for (int i = -reach; i <= reach; ++i)
        face +=
            face_of(performance, actor, time + i * gap) * (reach + 1 - std::abs(i)) / std::pow(reach + 1, 2);
    const double half_height = (face - view.eye).norm() * view.spread / view.aspect.value_or(usual_aspect);
    return face - std::min(0.4 * half_height, 0.4 * performance.stage.cast[actor].height) * Vec3::UnitY();
}

/// How far a camera has got, in the last of its shots that has started.
struct ShotProgress {
    double seconds = 0;
    double moved = 0;  ///< a share of its drawn move, and of its zoom
};

ShotProgress progress_of(const Film& film, std::size_t number, double time) {
    const StagedCamera& camera = film.cameras[number];
    ShotProgress progress;
    for (const Cut& cut : film.cuts) {
        if (cut.camera != number || cut.start > time + 1e-9) continue;
        const double start = cut.start + camera.move_delay;
        const double end = camera.move_duration ? start + *camera.move_duration : std::max(start, cut.end);
        progress = {std::max(0.0, time - cut.start), scene::ease(time, start, end)};
    }
    return progress;
}

/// Of one of the scene's own cameras.
Viewpoint own_viewpoint(const Performance& performance, std::size_t number, double time) {
    const StagedCamera& camera = performance.film.cameras[number];
    const scene::Camera& entry = camera.entry;
    const ShotProgress progress = progress_of(performance.film, number, time);
    const Viewpoint unkeyed{
        .eye = camera.move.at(progress.moved),
        .aspect = entry.aspect,
        .roll = scene::radians(entry.roll),
        .lens = entry.lens * std::pow(entry.zoom.value_or(entry.lens) / entry.lens, progress.moved)};
    const auto aimed_at = [&](const Vec3& target) {
        Viewpoint view = unkeyed;
        view.target = target;
        apply_keys(entry, progress.seconds, view);
        view.spread = entry.sensor / 2 / view.lens;
        return view;
    };
    const double seen = time - entry.lag;
    if (const auto* on = std::get_if<StagedCamera::OnActor>(&camera.subject))
        return aimed_at(aim_at_actor(performance, on->actor, aimed_at(Vec3::Zero()), seen));
    if (const auto* thing = std::get_if<StagedCamera::OnProp>(&camera.subject)) {
        const scene::StagedProp& prop = performance.stage[thing->prop];
        return aimed_at(prop.to_world(performance.take.prop(thing->prop, std::max(seen, 0.0)),
                                      {0, prop.size.y() / 2, 0}));
    }
    return aimed_at(std::get<Vec3>(camera.subject));
}

}  // namespace

Vec3 face_of(const Performance& performance, std::size_t actor, double time) {
    ik::Pose pose;
    performance.take.sample_roughly(actor, time, pose);
    const std::vector<ik::Frame> frames = ik::forward_kinematics(performance.take.body(actor).skeleton, pose);
    return (frames[motionlib::joint::head].position + frames[motionlib::joint::head_end].position) / 2;
}

Viewpoint viewpoint(const Performance& performance, std::size_t number, double time) {
    const StagedCamera& camera = performance.film.cameras[number];
    Viewpoint view;
    if (camera.framed) {
        const filming::SolvedFrame& solved = camera.framed->solved(performance);
        time = std::clamp(time, solved.span.start, solved.span.end);
        view = solved.at(time, camera.entry.lag);
        view.roll = scene::radians(camera.entry.roll);
    } else {
        view = own_viewpoint(performance, number, time);
    }
    if ((view.target - view.eye).norm() < 1e-3) view.target = view.eye + Vec3::UnitZ();
    apply_handheld(camera.entry.handheld, time, view);
    return view;
}

Vec3 dolly_at(const Performance& performance, std::size_t camera, double time) {
    return performance.film.cameras[camera].move.at(progress_of(performance.film, camera, time).moved);
}

const std::string& source_of(const scene::Scene& scene, const Performance& performance, const Cut& cut) {
    return cut.shot        ? scene.shots[*cut.shot].id
           : cut.direction ? scene.directions[*cut.direction].id
                           : performance.film.cameras[cut.camera].entry.id;
}

std::string told(const scene::Scene& scene, const Cut& cut) {
    return cut.shot ? fmt::format("shot \"{}\"", scene.shots[*cut.shot].id)
                    : fmt::format("a shot of direction \"{}\"", scene.directions[cut.direction.value()].id);
}

std::string lens_and_move_of(const StagedCamera& camera) {
    const scene::Camera& entry = camera.entry;
    std::vector<std::string> parts;
    if (camera.framed) {
        const scene::ShotFrame& frame = camera.framed->frame();
        if (frame.lens) parts.push_back(fmt::format("{:.4g} mm", *frame.lens));
        if (frame.move) parts.push_back(scene::spoken(name_of(*frame.move)));
    } else {
        parts.push_back(entry.zoom ? fmt::format("{:.4g} to {:.4g} mm", entry.lens, *entry.zoom)
                                   : fmt::format("{:.4g} mm", entry.lens));
        if (camera.move.length() > 0 || !entry.keys.empty()) parts.emplace_back("moving");
    }
    if (entry.handheld > 0) parts.emplace_back("handheld");
    return fmt::format("{}", fmt::join(parts, " · "));
}

void shoot(const scene::Scene& scene, Performance& performance) {
    Film& film = performance.film;
    film.cameras = stage_cameras(scene, performance);
    const auto shared = std::make_shared<FramedCamera::Shared>();
    for (PendingCut& pending : time_shots(scene, performance)) {
        if (pending.frame != nullptr) {
            warn_of_absences(scene, pending, performance);
            pending.cut.camera = film.cameras.size();
            film.cameras.push_back(camera_for(scene, performance, pending, shared));
        }
        film.cuts.push_back(std::move(pending.cut));
    }
    // A frame's camera keeps clear of the walls, so none is taken out for it.
    for (Cut& cut : film.cuts) {
        cut.struck = film.cameras[cut.camera].framed ? std::vector<bool>(performance.stage.set.walls.size())
                                                     : walls_in_the_way(performance, cut);
    }
}

}  // namespace cueline::director
