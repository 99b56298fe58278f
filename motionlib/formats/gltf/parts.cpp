#include "motionlib/formats/gltf/parts.h"

#include "motionlib/formats/model_file.h"
#include "motionlib/formats/skin_weights.h"

namespace cueline::motionlib::gltf {
namespace {

/// The specification gives morphs no names, but tools agree on where to put them.
std::vector<std::string> morph_names_of(const tinygltf::Mesh& mesh) {
    Json list = member_in(mesh.extras_json_string, "targetNames");
    if (list.is_null() && !mesh.primitives.empty())
        list = member_in(mesh.primitives.front().extras_json_string, "targetNames");
    std::vector<std::string> names;
    for (const Json& name : list) names.push_back(name.is_string() ? name.get<std::string>() : "");
    return names;
}

void append_vertices(scene::Mesh& whole, const scene::Mesh& more) {
    const auto first = std::uint32_t(whole.positions.size());
    const auto append = [](auto& list, const auto& tail) {
        list.insert(list.end(), tail.begin(), tail.end());
    };
    append(whole.positions, more.positions);
    append(whole.normals, more.normals);
    append(whole.uvs, more.uvs);
    append(whole.glow_uvs, more.glow_uvs);
    append(whole.colors, more.colors);
    append(whole.alphas, more.alphas);
    append(whole.skin, more.skin);
    for (const auto& [a, b, c] : more.triangles) whole.triangles.push_back({first + a, first + b, first + c});
}

class PartMaker {
public:
    PartMaker(const Sources& sources, const NodeNumbers& numbers, Model& model)
        : sources_(sources),
          core_(sources.document.core),
          numbers_(numbers),
          model_(model),
          rest_(rest_pose(model)) {}

    void add(const tinygltf::Node& node, int number) {
        const tinygltf::Mesh& mesh = item_of(core_.meshes, node.mesh, "mesh");
        const std::vector<Model::Bone> bones =
            node.skin < 0 ? std::vector<Model::Bone>()
                          : within("skin", node.skin, [&] { return bones_of(core_.skins[node.skin]); });
        const Wearing wearing{morph_names_of(mesh), node.weights.empty() ? mesh.weights : node.weights,
                              bones.size()};
        const std::vector<Transform> instances = instances_of(node);
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            Model::Part part{number, within("mesh", node.mesh,
                                            [&] { return read_primitive(sources_, primitive, wearing); })};
            if (part.mesh.triangles.empty()) continue;
            triangles_ += part.mesh.triangles.size() * std::max<std::size_t>(instances.size(), 1);
            if (triangles_ > model_limits::triangles)
                throw Fault("the file comes to more than {} triangles", model_limits::triangles);
            if (!instances.empty()) part.mesh = repeated(std::move(part.mesh), instances);
            part.mesh.name = model_.nodes[number].name;
            if (!part.mesh.skin.empty()) {
                part.bones = bones;
                normalise_weights(part);
                if (core_.skins[node.skin].inverseBindMatrices < 0) bind_at_rest(part);
                if (is_quantised(primitive)) restore_unit(part);
            }
            model_.parts.push_back(std::move(part));
        }
    }

private:
    std::vector<Model::Bone> bones_of(const tinygltf::Skin& skin) const {
        if (skin.joints.size() > model_limits::nodes)
            throw Fault("it has more than {} joints", model_limits::nodes);
        std::vector<Model::Bone> bones;
        for (const int joint : skin.joints) {
            if (numbers_.of_node[joint] < 0) throw Fault("its joint, node {}, is under no root", joint);
            bones.push_back({numbers_.of_node[joint]});
        }
        if (skin.inverseBindMatrices < 0) return bones;
        const Numbers matrices = sources_.accessors.read(skin.inverseBindMatrices, 16);
        if (matrices.cols() < std::ssize(bones))
            throw Fault("it has {} joints, and {} inverse bind matrices", bones.size(), matrices.cols());
        for (Eigen::Index i = 0; Model::Bone & bone : bones)
            bone.offset.affine() = Eigen::Matrix4f::Map(matrices.col(i++).data()).topRows<3>().cast<double>();
        return bones;
    }

    /// With no inverse bind matrices, each vertex is in the space of its joints. That would be a bind pose
    /// with all joints in one place, so the mesh is bound afresh as it is seen at rest.
    void bind_at_rest(Model::Part& part) const {
        const Transform to_mesh = rest_[part.node].inverse();
        std::vector<scene::SkinWeights> skin = part.mesh.skin;
        part.mesh = std::move(posed_meshes({.parts = {part}}, rest_).front());
        part.mesh.skin = std::move(skin);
        part.mesh.transform(to_mesh);
        for (Model::Bone& bone : part.bones) bone.offset = (to_mesh * rest_[bone.node]).inverse();
    }

    bool is_quantised(const tinygltf::Primitive& primitive) const {
        return item_of(core_.accessors, primitive.attributes.at("POSITION"), "accessor").componentType !=
               TINYGLTF_COMPONENT_TYPE_FLOAT;
    }

    /// A quantised skin has its scale in its inverse bind matrices. That is moved back into the vertices, so
    /// that the bind pose has the file's unit.
    void restore_unit(Model::Part& part) const {
        const Model::Bone& first = part.bones.front();
        const double scale = std::cbrt(std::abs((rest_[first.node] * first.offset).linear().determinant() /
                                                rest_[part.node].linear().determinant()));
        if (!std::isnormal(scale)) return;
        part.mesh.transform(Transform(Eigen::Scaling(scale)));
        for (Model::Bone& bone : part.bones) bone.offset.scale(1 / scale);
    }

    /// None unless the node has EXT_mesh_gpu_instancing.
    std::vector<Transform> instances_of(const tinygltf::Node& node) const {
        const Json instancing = extension_of(node, "EXT_mesh_gpu_instancing");
        const auto read = [&](const std::string& name, int width) {
            const Json& index = part_of(instancing, "/attributes/" + name);
            return index.is_null() ? Numbers() : sources_.accessors.read(index.get<int>(), width);
        };
        const Numbers positions = read("TRANSLATION", 3);
        const Numbers rotations = read("ROTATION", 4);
        const Numbers scales = read("SCALE", 3);
        const Eigen::Index count = std::max({positions.cols(), rotations.cols(), scales.cols()});
        if (std::size_t(count) > model_limits::triangles)
            throw Fault("it has {} instances; the limit is {}", count, model_limits::triangles);
        std::vector<Transform> instances;
        for (Eigen::Index i = 0; i < count; ++i) {
            Placement place;
            if (i < positions.cols())
                place.position = Eigen::Vector3f(positions.col(i).data()).cast<double>();
            if (i < rotations.cols())
                place.rotation = Eigen::Quaternionf(rotations.col(i).data()).cast<double>().normalized();
            if (i < scales.cols()) place.scale = Eigen::Vector3f(scales.col(i).data()).cast<double>();
            instances.push_back(place.transform());
        }
        return instances;
    }

    /// All the instances as one mesh, since they move as one.
    scene::Mesh repeated(scene::Mesh mesh, const std::vector<Transform>& instances) const {
        constexpr std::size_t numbers_in_a_vertex = 8;
        sources_.accessors.spend(numbers_in_a_vertex * mesh.positions.size() * instances.size());
        mesh.morphs.clear();
        scene::Mesh whole{.material = mesh.material};
        for (const Transform& place : instances) {
            scene::Mesh copy = mesh;
            copy.transform(place);
            append_vertices(whole, copy);
        }
        return whole;
    }

    const Sources& sources_;
    const tinygltf::Model& core_;
    const NodeNumbers& numbers_;
    Model& model_;
    NodePoses rest_;
    std::size_t triangles_ = 0;
};

}  // namespace

void add_parts(const Sources& sources, const NodeNumbers& numbers, Model& model) {
    PartMaker maker(sources, numbers, model);
    for (const std::pair<int, int>& node : numbers.shown)
        within("node", node.first, [&] { maker.add(sources.document.core.nodes[node.first], node.second); });
}

}  // namespace cueline::motionlib::gltf
