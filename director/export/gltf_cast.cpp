#include "director/export/gltf_cast.h"

#include "director/export/root_motion.h"
#include "motionlib/people/person.h"

namespace cueline::director {
namespace {

using motionlib::GltfWriter;

bool has_no_morphs(const scene::Mesh& mesh) {
    return mesh.morphs.empty();
}

std::vector<std::string> morphs_of(const scene::Meshes& meshes) {
    std::vector<std::string> names;
    for (const scene::Mesh& mesh : meshes) {
        for (const scene::Morph& morph : mesh.morphs) {
            if (std::ranges::count(names, morph.name) == 0) names.push_back(morph.name);
        }
    }
    return names;
}

motionlib::Transform in_the_world(const Armature& armature, const std::vector<motionlib::Trs>& locals,
                                  int node) {
    motionlib::Transform place = motionlib::Transform::Identity();
    for (; node >= 0; node = armature.nodes[node].parent) place = locals[node].transform() * place;
    return place;
}

}  // namespace

std::map<int, Carrier> GltfCast::add(ActorId actor, const std::set<int>& carrying) {
    const motionlib::Body& body = performance_.take.body(actor);
    const bool is_original = options_.on_original_rig;
    const motionlib::Skin& skin = is_original ? *body.skin : skin_for(actor);
    const Armature armature =
        is_original ? original_armature(*body.rig, options_.root_motion)
                    : built_in_armature(performance_.stage[actor].id, body, skin, options_.root_motion);
    Motion motion = motion_of(actor, armature, carrying);

    // An engine leaves a bone that has no channel as its last clip left it.
    const GltfWriter::Keep of_a_bone = is_original ? GltfWriter::Keep::all : GltfWriter::Keep::rotation;
    std::vector<int> written;
    for (const auto& [name, above, rest, original, is_a_bone] : armature.nodes) {
        const GltfWriter::Track& track = motion.tracks[written.size()];
        const int parent = above < 0 ? -1 : written[above];
        written.push_back(rest ? writer_.copy_node(name, parent, *rest)
                               : writer_.add_node(name, parent, track.front(), original));
        writer_.animate(written.back(), track, is_a_bone ? of_a_bone : GltfWriter::Keep::nothing);
    }
    std::vector<int> nodes;
    for (const int number : armature.numbers) nodes.push_back(number < 0 ? -1 : written[number]);

    for (const auto& [node, morphs] :
         is_original ? add_model(actor, body.rig->model(), nodes) : add_skin(actor, skin, nodes)) {
        std::vector<float> weights;
        for (const scene::Face& face : motion.faces) {
            for (const std::string& morph : morphs)
                weights.push_back(skin.morphs.contains(morph) ? float(skin.weight_of(morph, face)) : 0);
        }
        writer_.morph(node, weights);
    }
    for (auto& [joint, carrier] : motion.carriers) carrier.node = written[armature.carriers[joint]];
    return std::move(motion.carriers);
}

/// With the meshes that have morphs last, since glTF wants those on a node of their own.
const motionlib::Skin& GltfCast::skin_for(ActorId actor) {
    const scene::CastMember& member = performance_.stage[actor];
    const motionlib::Body& body = performance_.take.body(actor);
    const auto [known, is_new] =
        skins_.try_emplace({&body, body.skin ? scene::Appearance() : member.appearance});
    if (!is_new) return known->second;
    known->second = *skin_of(body, member.appearance,
                             member.is_extra() ? motionlib::Detail::far : motionlib::Detail::near);
    std::ranges::stable_partition(known->second.meshes, has_no_morphs);
    return known->second;
}

GltfCast::Motion GltfCast::motion_of(ActorId actor, const Armature& armature,
                                     const std::set<int>& carrying) const {
    const Frames& frames = options_.frames;
    Motion motion;
    motion.tracks.resize(armature.nodes.size());
    ik::Pose pose;
    motionlib::Expression expression;
    for (std::size_t frame = 0; frame < frames.count(); ++frame) {
        const double time = frames.time(frame);
        performance_.take.sample(actor, time, pose, expression);
        std::vector<motionlib::Trs> locals = armature.posed(
            pose, expression,
            options_.root_motion ? std::optional(root_at(performance_, actor, time)) : std::nullopt);
        for (const int joint : carrying)
            motion.carriers[joint].places.push_back(in_the_world(armature, locals, armature.carriers[joint]));
        if (!performance_.take.presence(actor).at(time)) locals[armature.top].scale.setZero();
        for (std::size_t i = 0; i < locals.size(); ++i) motion.tracks[i].add(locals[i]);
        motion.faces.push_back(expression.face);
        options_.progress((double(std::size_t(actor)) + double(frame) / double(frames.count())) /
                          double(performance_.stage.cast.size() + 1));
    }
    return motion;
}

std::vector<GltfCast::Face> GltfCast::add_skin(ActorId actor, const motionlib::Skin& skin,
                                               const std::vector<int>& nodes) {
    const scene::CastMember& member = performance_.stage[actor];
    const auto first_face = std::ranges::partition_point(skin.meshes, has_no_morphs);
    std::vector<int> holders;
    std::vector<Face> faces;
    if (!options_.animation_only && first_face != skin.meshes.begin())
        writer_.set_meshes(holders.emplace_back(writer_.add_node(member.id + "_mesh")),
                           {skin.meshes.begin(), first_face}, member.color);
    if (!options_.animation_only && first_face != skin.meshes.end()) {
        Face& face = faces.emplace_back(Face{holders.emplace_back(writer_.add_node(member.id + "_face"))});
        for (const auto& each : skin.morphs) face.morphs.push_back(each.first);
        writer_.set_meshes(face.node, {first_face, skin.meshes.end()}, member.color, face.morphs);
    }
    std::vector<GltfWriter::Bone> bones;
    for (const ik::Frame& bound : skin.bind)
        bones.push_back(
            {nodes[bones.size()],
             motionlib::Trs{ik::Frame{bound.position, bound.rotation.normalized()}.inverse()}.transform()});
    if (options_.root_motion) bones.push_back({nodes.back(), motionlib::Transform::Identity()});
    writer_.add_skin(member.id + "_mesh", holders, bones,
                     options_.root_motion ? nodes.back() : nodes.front());
    return faces;
}

std::vector<GltfCast::Face> GltfCast::add_model(ActorId actor, const motionlib::Model& model,
                                                const std::vector<int>& nodes) {
    const scene::CastMember& member = performance_.stage[actor];
    const ModelSkins& parts = models_.emplace_back(skins_of(model));
    std::vector<std::vector<int>> wearers(parts.skins.size());
    std::vector<Face> faces;
    std::set<int> taken;
    for (const auto& [place, skin, meshes] : parts.holders) {
        if (options_.animation_only) break;
        const int node = taken.insert(place).second ? nodes[place]
                                                    : writer_.add_node(model.nodes[place].name, nodes[place]);
        std::vector<std::string> morphs = morphs_of(meshes);
        writer_.set_meshes(node, meshes, member.color, morphs);
        if (skin) wearers[*skin].push_back(node);
        if (!morphs.empty()) faces.push_back({node, std::move(morphs)});
    }
    for (std::size_t skin = 0; skin < parts.skins.size(); ++skin) {
        std::vector<GltfWriter::Bone> bones;
        for (const motionlib::Model::Bone& bone : parts.skins[skin])
            bones.push_back({nodes[bone.node], bone.offset});
        writer_.add_skin(member.id, wearers[skin], bones);
    }
    return faces;
}

}  // namespace cueline::director
