#include "director/export/gltf_export.h"

#include <utility>

#include <fmt/format.h>

#include "director/export/gltf_cast.h"
#include "director/export/gltf_lights.h"
#include "director/export/holds.h"
#include "director/film/cameras.h"
#include "director/film/lights.h"
#include "director/result/credits.h"
#include "scene/set_meshes.h"

namespace cueline::director {
namespace {

using motionlib::GltfWriter;
using motionlib::Transform;
using motionlib::Trs;

class GltfExport {
public:
    GltfExport(const Performance& performance, const ExportOptions& options)
        : performance_(performance),
          stage_(performance.stage),
          take_(performance.take),
          options_(options),
          frames_(options.frames),
          units_(options.on_original_rig ? take_.body(*options.actor).rig->units() : 1),
          writer_(frames_.count(), 1 / frames_.fps,
                  options.on_original_rig ? stage_.cast[*options.actor].id : "take"),
          cast_(performance, options, writer_) {}

    std::string run(bool binary) {
        add_cast();
        if (!options_.animation_only) add_surroundings();
        if (!options_.animation_only && options_.with_set)
            add_lights(performance_, options_, writer_, stage_node());
        options_.progress(1);
        return writer_.finish(binary);
    }

private:
    /// An actor, and a joint of their body.
    using Bearer = std::pair<ActorId, int>;

    void add_cast() {
        std::map<ActorId, std::set<int>> carrying;
        for (std::size_t prop = 0; prop < stage_.set.props.size(); ++prop) {
            for (const Hold& hold : holds_of(take_, prop)) carrying[hold.actor].insert(hold.joint);
        }
        for (const ActorId actor : stage_.actor_ids()) {
            if (!options_.has(actor) || stage_[actor].prop) continue;
            for (auto& [joint, carrier] : cast_.add(actor, carrying[actor]))
                carriers_[{actor, joint}] = std::move(carrier);
        }
    }

    void add_surroundings() {
        writer_.set_copyright(credits_of(performance_));
        // Without the set, what moves is still part of the action.
        for (std::size_t prop = 0; prop < stage_.set.props.size(); ++prop) {
            if (options_.with_set || !take_.is_still(prop)) add_prop(prop);
        }
        if (options_.with_set) {
            if (std::optional<scene::Mesh> ground = ground_mesh(stage_.set))
                add_scenery("ground", {*std::move(ground)});
            scene::Meshes floors = floor_meshes(stage_.set);
            for (std::size_t room = 0; room < floors.size(); ++room)
                add_scenery(stage_.set.rooms[room].id, {std::move(floors[room])});
            scene::Meshes walls;
            for (const scene::Block& wall : stage_.set.walls)
                std::ranges::move(painted_wall(stage_.set, wall, 0, wall.size.y()),
                                  std::back_inserter(walls));
            if (!walls.empty()) add_scenery("walls", std::move(walls));
        }
        for (std::size_t camera = 0; camera < performance_.film.cameras.size(); ++camera) add_camera(camera);
    }

    /// The parent of all that is in metres. Beside an original rig it is a node that scales those to the
    /// model's units.
    int stage_node() {
        if (options_.on_original_rig && stage_node_ < 0)
            stage_node_ = writer_.add_node("stage", -1, {.scale = Vec3::Constant(units_)});
        return stage_node_;
    }

    /// Frame by frame, which of the exported actors has the prop.
    std::vector<std::optional<Bearer>> bearers_of(std::size_t prop, std::size_t frames) const {
        std::vector<std::optional<Bearer>> bearers(frames);
        for (const Hold& hold : holds_of(take_, prop)) {
            if (!carriers_.contains({hold.actor, hold.joint})) continue;
            for (std::size_t frame = 0; frame < frames; ++frame) {
                if (hold.lasts_at(frames_.time(frame))) bearers[frame] = {hold.actor, hold.joint};
            }
        }
        return bearers;
    }

    /// A node cannot change its parent. So a prop has a node in each place that it is ever in, of which one
    /// is seen at a time. The first has the prop's id.
    void add_prop(std::size_t number) {
        const scene::StagedProp& prop = stage_.set.props[number];
        const bool is_lit = shines(performance_, options_.hour, number, frames_.to);
        const scene::PropLook& look = *looks_.emplace_back(look_of(prop, is_lit));
        std::vector<scene::PropPose> poses;
        std::vector<double> scales;
        for (std::size_t frame = 0; frame < (take_.is_still(number) ? 1 : frames_.count()); ++frame) {
            scene::PropPose& pose = poses.emplace_back(take_.prop(number, frames_.time(frame)));
            scales.push_back(std::exchange(pose.scale, 1) * (pose.is_seen ? 1 : 0));
        }
        const std::vector<std::optional<Bearer>> bearers = bearers_of(number, poses.size());
        const std::set places(bearers.begin(), bearers.end());
        for (const std::optional<Bearer>& place : places) {
            const Carrier* carrier = place ? &carriers_.at(*place) : nullptr;
            GltfWriter::Track track;
            for (std::size_t frame = 0; frame < poses.size(); ++frame) {
                Transform transform = prop.transform(poses[frame]);
                if (carrier != nullptr)
                    transform = carrier->places[frame].inverse() * Eigen::Scaling(units_) * transform;
                Trs local = transform.matrix().allFinite() ? Trs::of(transform) : Trs();
                local.scale *= bearers[frame] == place ? scales[frame] : 0;
                track.add(local);
            }
            const std::string name =
                place == *places.begin()
                    ? prop.id
                    : fmt::format("{}_on_{}_{}", prop.id, stage_[place->first].id,
                                  take_.body(place->first).skeleton.joints[place->second].name);
            const int node = add_moving(name, carrier != nullptr ? carrier->node : stage_node(), track);
            writer_.set_meshes(node, look.fixed, prop.color);
            add_parts(prop, look, poses, name, node);
        }
    }

    /// A part turns about its own origin, so that it stays on its hinge between frames too.
    void add_parts(const scene::StagedProp& prop, const scene::PropLook& look,
                   const std::vector<scene::PropPose>& poses, const std::string& whole, int node) {
        for (const auto& [part, meshes] : look.parts) {
            const scene::Kind::MovingPart& moving = prop.kind->parts[part];
            const Eigen::Translation3d hinge(moving.at.on(prop.size));
            GltfWriter::Track track;
            for (const scene::PropPose& pose : poses)
                track.add(Trs::of(prop.transform(pose).inverse() * prop.transform(pose, part) * hinge));
            const std::string name = whole + "_" + moving.name;
            const int pivot = add_moving(name, node, track);
            writer_.set_meshes(writer_.add_node((part == prop.kind->hinge() ? whole : name) + "_leaf", pivot,
                                                {{-hinge.vector()}}),
                               meshes, prop.color);
        }
    }

    void add_camera(std::size_t number) {
        const scene::Camera& camera = performance_.film.cameras[number].entry;
        const double aspect = camera.aspect.value_or(usual_aspect);
        GltfWriter::Lens lens{.aspect = aspect, .id = camera.id, .sensor = camera.sensor};
        for (const Cut& cut : performance_.film.cuts) {
            if (cut.camera == number && options_.covers(cut.start, cut.end))
                lens.shots.push_back({options_.in_file(cut.start), options_.in_file(cut.end)});
        }
        // The camera of a frame is there for one shot, and rests before and after it.
        std::size_t first = 0;
        std::size_t end = frames_.count();
        if (performance_.film.cameras[number].framed) {
            if (lens.shots.empty()) return;
            first = std::min(std::size_t(lens.shots[0][0] * frames_.fps), end - 1);
            end = std::min(end, std::size_t(lens.shots[0][1] * frames_.fps) + 2);
        }
        GltfWriter::Track track;
        for (std::size_t frame = first; frame < end; ++frame) {
            const Viewpoint view = viewpoint(performance_, number, frames_.time(frame));
            track.add({{view.eye, view.rotation()}});
            lens.fields_of_view.push_back(2 * std::atan(view.spread / aspect));
            if (frame == first) lens.millimetres = view.lens;
        }
        if (end - first == frames_.count())
            return writer_.set_camera(add_moving(camera.id, stage_node(), track), lens);
        const int node = writer_.add_node(camera.id, stage_node(), track.front());
        writer_.animate_from(first, node, track);
        writer_.set_camera(node, lens, first);
    }

    /// It rests as in the first frame, which is all that the track of a still thing has.
    int add_moving(const std::string& name, int parent, const GltfWriter::Track& track) {
        const int node = writer_.add_node(name, parent, track.front());
        if (track.positions.size() > 1) writer_.animate(node, track);
        return node;
    }

    void add_scenery(const std::string& name, scene::Meshes meshes) {
        writer_.set_meshes(writer_.add_node(name, stage_node()), scenery_.emplace_back(std::move(meshes)),
                           {});
    }

    const Performance& performance_;
    const scene::Stage& stage_;
    const Take& take_;
    const ExportOptions& options_;
    const Frames& frames_;
    double units_;  ///< of the file, in a metre
    int stage_node_ = -1;
    std::map<Bearer, Carrier> carriers_;
    // What the writer refers to.
    std::vector<std::shared_ptr<const scene::PropLook>> looks_;
    std::deque<scene::Meshes> scenery_;
    GltfWriter writer_;
    GltfCast cast_;
};

}  // namespace

std::string take_as_gltf(const Performance& performance, const ExportOptions& options, bool binary) {
    return GltfExport(performance, options).run(binary);
}

}  // namespace cueline::director
