#include "director/export/export.h"

#include <deque>
#include <utility>

#include <fmt/format.h>

#include "director/film/cameras.h"
#include "motionlib/formats/bvh_writer.h"
#include "motionlib/formats/gltf_writer.h"
#include "motionlib/people/person.h"
#include "scene/files.h"
#include "scene/set_meshes.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

constexpr double most_gltf_bytes = 2e9;
constexpr double bytes_of_a_pose = 1250;

void write_bvh(const Take& take, const ExportOptions& options, scene::PendingFile& file) {
    const Frames& frames = options.frames;
    const std::size_t actor = options.actor.value_or(0);
    motionlib::BvhWriter writer(take.body(actor).skeleton);
    std::string text = writer.header(frames.count(), 1 / frames.fps);
    ik::Pose pose;
    for (std::size_t frame = 0; frame < frames.count(); ++frame) {
        take.sample(actor, frames.time(frame), pose);
        text += writer.frame(pose);
        if (text.size() > 1 << 20) {
            file.write(text);
            text.clear();
        }
        options.progress(double(frame + 1) / double(frames.count()));
    }
    file.write(text);
}

ik::Frame frame_of(const Eigen::Affine3d& transform) {
    return {transform.translation(), ik::Quat(transform.linear())};
}

bool has_no_morphs(const scene::Mesh& mesh) {
    return mesh.morphs.empty();
}

class GltfExport {
public:
    GltfExport(const Performance& performance, const ExportOptions& options)
        : performance_(performance),
          stage_(performance.stage),
          take_(performance.take),
          options_(options),
          frames_(options.frames),
          writer_(frames_.count(), 1 / frames_.fps) {}

    std::string run(bool binary) {
        for (std::size_t actor = 0; actor < stage_.cast.size(); ++actor) {
            if (options_.actor.value_or(actor) == actor) add_actor(actor);
        }
        // Without the set, what moves is still part of the action.
        for (std::size_t prop = 0; prop < stage_.set.props.size(); ++prop) add_prop(prop);
        if (options_.with_set) {
            for (const scene::Room& room : stage_.set.rooms)
                add_scenery(room.id, {floor_mesh(room, room.walls ? 0 : 0.002)});
            scene::Meshes walls;
            for (const scene::Block& wall : stage_.set.walls)
                walls.push_back(wall_mesh(wall, 0, wall.size.y()));
            if (!walls.empty()) add_scenery("walls", std::move(walls));
        }
        for (std::size_t camera = 0; camera < performance_.film.cameras.size(); ++camera) add_camera(camera);
        options_.progress(1);
        return writer_.finish(binary);
    }

private:
    /// With the meshes that have morphs last, since glTF wants those on a node of their own.
    const motionlib::Skin& skin_for(std::size_t actor) {
        const scene::CastMember& member = stage_.cast[actor];
        const motionlib::Body& body = take_.body(actor);
        const auto [known, is_new] =
            skins_.try_emplace({&body, body.skin ? scene::Appearance() : member.appearance});
        if (!is_new) return known->second;
        known->second = *skin_of(body, member.appearance,
                                 member.is_extra() ? motionlib::Detail::far : motionlib::Detail::near);
        std::ranges::stable_partition(known->second.meshes, has_no_morphs);
        return known->second;
    }

    /// The body's own joints, and then the skin's extras.
    std::vector<int> add_joints(std::size_t actor, const motionlib::Skin& skin) {
        const std::string& id = stage_.cast[actor].id;
        const int root = writer_.add_node(id);
        std::vector<int> nodes;
        for (const ik::Joint& joint : take_.body(actor).skeleton.joints) {
            nodes.push_back(writer_.add_node(id + "_" + joint.name,
                                             joint.parent < 0 ? root : nodes[joint.parent], {joint.offset},
                                             skin.sources[nodes.size()]));
        }
        for (const motionlib::Extra& extra : skin.extras)
            nodes.push_back(writer_.add_node(id + "_" + extra.name, nodes[extra.parent], {extra.offset}));
        return nodes;
    }

    void add_actor(std::size_t actor) {
        const scene::CastMember& member = stage_.cast[actor];
        const motionlib::Skin& skin = skin_for(actor);
        const std::vector<int> nodes = add_joints(actor, skin);
        const auto first_face = std::ranges::partition_point(skin.meshes, has_no_morphs);
        std::vector<std::string> morphs;
        for (const auto& each : skin.morphs) morphs.push_back(each.first);
        std::vector<int> holders;
        if (first_face != skin.meshes.begin())
            writer_.set_meshes(holders.emplace_back(writer_.add_node(member.id + "_mesh")),
                               {skin.meshes.begin(), first_face}, member.color);
        if (first_face != skin.meshes.end())
            writer_.set_meshes(holders.emplace_back(writer_.add_node(member.id + "_face")),
                               {first_face, skin.meshes.end()}, member.color, morphs);
        writer_.set_skin(holders, nodes, skin.bind);

        std::vector<Vec3> roots;
        std::vector<std::vector<scene::Quat>> turns;
        std::vector<float> weights;
        std::vector<double> scales;
        ik::Pose pose;
        motionlib::Expression expression;
        for (std::size_t frame = 0; frame < frames_.count(); ++frame) {
            scales.push_back(take_.presence(actor).at(frames_.time(frame)) ? 1 : 0);
            take_.sample(actor, frames_.time(frame), pose, expression);
            roots.push_back(pose.root);
            std::ranges::copy(turns_of(skin.extras, pose, expression),
                              std::back_inserter(turns.emplace_back(pose.rotations)));
            for (const std::string& morph : morphs)
                weights.push_back(float(skin.weight_of(morph, expression.face)));
            options_.progress((double(actor) + double(frame) / double(frames_.count())) /
                              double(stage_.cast.size() + 1));
        }
        constexpr std::size_t own = motionlib::joint::count;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            const Vec3& offset = i < own ? take_.body(actor).offset(int(i)) : skin.extras[i - own].offset;
            std::vector<ik::Frame> track;
            for (std::size_t frame = 0; frame < turns.size(); ++frame)
                track.push_back({i == 0 ? roots[frame] : offset, turns[frame][i]});
            writer_.animate(nodes[i], track);
        }
        if (first_face != skin.meshes.end()) writer_.morph(holders.back(), weights);
        writer_.scale(nodes[0], scales);
    }

    void add_prop(std::size_t number) {
        const scene::StagedProp& prop = stage_.set.props[number];
        const scene::PropLook& look = *looks_.emplace_back(look_of(prop));
        std::vector<ik::Frame> whole;
        std::vector<ik::Frame> hinged;
        std::vector<double> scales;
        for (std::size_t frame = 0; frame < (take_.is_still(number) ? 1 : frames_.count()); ++frame) {
            scene::PropPose pose = take_.prop(number, frames_.time(frame));
            scales.push_back(std::exchange(pose.scale, 1) * (pose.is_seen ? 1 : 0));
            whole.push_back(frame_of(prop.transform(pose, false)));
            hinged.push_back(frame_of(prop.transform(pose, false).inverse() * prop.transform(pose, true)));
        }
        if (!options_.with_set && take_.is_still(number)) return;
        const int node = writer_.add_node(prop.id, -1, whole.front());
        writer_.set_meshes(node, look.fixed, prop.color);
        writer_.animate(node, whole);
        writer_.scale(node, scales);
        if (look.hinged.empty()) return;

        // It turns about its own origin, so that it stays on its hinge between frames too.
        const scene::Vec3 hinge = prop.kind->hinge ? prop.kind->hinge->at.on(prop.size) : scene::Vec3::Zero();
        for (ik::Frame& frame : hinged) frame.position = hinge;
        const int pivot = writer_.add_node(prop.id + "_hinge", node, hinged.front());
        writer_.set_meshes(writer_.add_node(prop.id + "_leaf", pivot, {-hinge}), look.hinged, prop.color);
        writer_.animate(pivot, hinged);
    }

    void add_camera(std::size_t number) {
        const scene::Camera& camera = performance_.film.cameras[number].entry;
        std::vector<ik::Frame> track;
        for (std::size_t frame = 0; frame < frames_.count(); ++frame) {
            const Viewpoint view = viewpoint(performance_, number, frames_.time(frame));
            track.push_back({view.eye, view.rotation()});
        }
        const double aspect = camera.aspect.value_or(usual_aspect);
        motionlib::GltfWriter::Lens lens{aspect, 2 * std::atan(camera.sensor / aspect / 2 / camera.lens),
                                         camera.lens, camera.sensor};
        for (const Cut& cut : performance_.film.cuts) {
            if (cut.camera == number && cut.end > frames_.from && cut.start <= frames_.to)
                lens.shots.push_back({std::max(cut.start, frames_.from) - frames_.from,
                                      std::min(cut.end, frames_.to) - frames_.from});
        }
        const int node = writer_.add_node(camera.id, -1, track.front());
        writer_.set_camera(node, lens);
        writer_.animate(node, track);
    }

    void add_scenery(const std::string& name, scene::Meshes meshes) {
        writer_.set_meshes(writer_.add_node(name), scenery_.emplace_back(std::move(meshes)), {});
    }

    const Performance& performance_;
    const scene::Stage& stage_;
    const Take& take_;
    const ExportOptions& options_;
    const Frames& frames_;
    // What the writer refers to.
    std::map<std::pair<const motionlib::Body*, scene::Appearance>, motionlib::Skin> skins_;
    std::vector<std::shared_ptr<const scene::PropLook>> looks_;
    std::deque<scene::Meshes> scenery_;
    motionlib::GltfWriter writer_;
};

}  // namespace

void check_export_format(const std::filesystem::path& file) {
    const std::string format = scene::lowered(file.extension().string());
    if (format == ".glb" || format == ".gltf" || format == ".bvh") return;
    throw scene::FileError(
        file.string(),
        fmt::format("export writes .glb, .gltf and .bvh files{}",
                    format == ".fbx" ? "; Blender, Unity, Unreal and Godot all read .glb" : ""));
}

void export_take(const Performance& performance, const ExportOptions& options,
                 const std::filesystem::path& file) {
    check_export_format(file);
    const std::string format = scene::lowered(file.extension().string());
    const std::size_t actors = options.actor ? 1 : performance.stage.cast.size();
    if (actors == 0 && (format == ".bvh" || performance.stage.set.empty() || !options.with_set))
        throw scene::FileError(file.string(), "is not written: the scene has no actor to export");
    if (format != ".bvh" &&
        double(options.frames.count()) * double(actors) * bytes_of_a_pose > most_gltf_bytes)
        throw scene::FileError(file.string(), "would be larger than 2 GB; export fewer frames, or one actor");
    scene::PendingFile pending(file);
    if (format == ".bvh") {
        write_bvh(performance.take, options, pending);
    } else {
        pending.write(GltfExport(performance, options).run(format == ".glb"));
    }
    options.progress(1);
    pending.commit();
}

}  // namespace cueline::director
