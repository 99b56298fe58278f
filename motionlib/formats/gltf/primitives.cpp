#include "motionlib/formats/gltf/primitives.h"

#include <numeric>

#include "motionlib/formats/gltf/draco_mesh.h"
#include "motionlib/formats/skin_weights.h"

namespace cueline::motionlib::gltf {
namespace {

using Triangles = std::vector<std::array<std::uint32_t, 3>>;

/// The attributes and indices of a primitive, whether they are compressed or not.
class Vertices {
public:
    Vertices(const Sources& sources, const tinygltf::Primitive& primitive)
        : sources_(sources),
          primitive_(primitive),
          packing_(extension_of(primitive, "KHR_draco_mesh_compression")) {
        if (!packing_.is_null()) draco_.emplace(sources.buffers.view(packing_.at("bufferView").get<int>()));
        count_ = draco_ ? draco_->vertex_count() : accessor("POSITION").count;
    }

    std::size_t count() const { return count_; }
    bool has(const std::string& name) const { return primitive_.attributes.contains(name); }
    int width_of(const std::string& name) const {
        return sources_.accessors.width_of(primitive_.attributes.at(name));
    }

    Numbers attribute(const std::string& name, int width) {
        if (!draco_ || !packing_.at("attributes").contains(name))
            return read(primitive_.attributes.at(name), width);
        Numbers values = sources_.accessors.zeros(width, count_);
        draco_->copy_attribute(packing_.at("attributes").at(name).get<std::uint32_t>(), values);
        normalise(values, accessor(name));
        return values;
    }

    /// An accessor that has an item for each vertex.
    Numbers read(int index, int width) const {
        Numbers values = sources_.accessors.read(index, width);
        if (std::size_t(values.cols()) != count_)
            throw Fault("it has {} vertices, and accessor {} has {}", count_, index, values.cols());
        return values;
    }

    Triangles triangles() const {
        const Numbers order = indices();
        const auto corner = [&](Eigen::Index i) {
            return std::uint32_t(order(i) >= 0 && order(i) < float(count_) ? order(i) : float(count_));
        };
        const int mode = draco_ ? TINYGLTF_MODE_TRIANGLES : primitive_.mode;
        Triangles list;
        for (Eigen::Index i = 0; i + 2 < order.size(); i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
            list.push_back(
                {corner(mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i), corner(i + 1), corner(i + 2)});
            if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1) std::swap(list.back()[1], list.back()[2]);
        }
        if (std::erase_if(list, [&](const auto& corners) { return std::ranges::max(corners) == count_; }) > 0)
            sources_.warn("triangles with a vertex that their mesh lacks are left out");
        return list;
    }

private:
    const tinygltf::Accessor& accessor(const std::string& name) const {
        return item_of(sources_.document.core.accessors, primitive_.attributes.at(name), "accessor");
    }

    Numbers indices() const {
        if (!draco_ && primitive_.indices >= 0) return sources_.accessors.read(primitive_.indices, 1);
        Numbers order = sources_.accessors.zeros(1, draco_ ? 3 * draco_->triangle_count() : count_);
        draco_ ? draco_->copy_indices(order) : std::iota(order.data(), order.data() + order.size(), 0.0F);
        return order;
    }

    const Sources& sources_;
    const tinygltf::Primitive& primitive_;
    Json packing_;
    std::optional<DracoMesh> draco_;
    std::size_t count_ = 0;
};

std::vector<Eigen::Vector3f> vectors_of(const Numbers& numbers) {
    std::vector<Eigen::Vector3f> vectors;
    vectors.reserve(std::size_t(numbers.cols()));
    for (Eigen::Index i = 0; i < numbers.cols(); ++i) vectors.emplace_back(numbers.col(i).data());
    return vectors;
}

/// None if the primitive lacks that set.
std::vector<Eigen::Vector2f> uvs_of(Vertices& vertices, const Mapping& mapping) {
    const std::string name = fmt::format("TEXCOORD_{}", mapping.uv_set);
    if (!vertices.has(name)) return {};
    const Numbers given = vertices.attribute(name, 2);
    std::vector<Eigen::Vector2f> uvs;
    for (Eigen::Index i = 0; i < given.cols(); ++i)
        uvs.push_back(mapping.transform * Eigen::Vector2f(given.col(i).data()));
    return uvs;
}

void add_material(scene::Mesh& mesh, Vertices& vertices, const MappedMaterial& look) {
    scene::Material& material = mesh.material = look.material;
    if (material.texture) mesh.uvs = uvs_of(vertices, look.color);
    if (mesh.uvs.empty()) material.texture.reset();
    if (material.glow.texture) mesh.glow_uvs = uvs_of(vertices, look.glow);
    if (material.glow.texture && mesh.glow_uvs.empty()) material.glow = {};
    if (!vertices.has("COLOR_0")) return;

    const Numbers lights = vertices.attribute("COLOR_0", vertices.width_of("COLOR_0") == 4 ? 4 : 3);
    const bool has_alpha = lights.rows() == 4 && (material.blended || material.cut_out);
    for (Eigen::Index i = 0; i < lights.cols(); ++i) {
        mesh.colors.push_back({scene::channel_of_light(lights(0, i)), scene::channel_of_light(lights(1, i)),
                               scene::channel_of_light(lights(2, i))});
        if (has_alpha) mesh.alphas.push_back(lights(3, i) > 0 ? std::min(lights(3, i), 1.0F) : 0);
    }
}

void add_morphs(scene::Mesh& mesh, const Vertices& vertices, const tinygltf::Primitive& primitive,
                const Wearing& wearing, Accessors& accessors) {
    for (std::size_t k = 0; k < primitive.targets.size(); ++k) {
        const std::map<std::string, int>& target = primitive.targets[k];
        const auto shifts_of = [&](const char* name) {
            return vectors_of(target.contains(name) ? vertices.read(target.at(name), 3)
                                                    : accessors.zeros(3, vertices.count()));
        };
        scene::Morph& morph = mesh.morphs.emplace_back(scene::Morph{
            k < wearing.morph_names.size() ? wearing.morph_names[k] : "", shifts_of("POSITION")});
        const float weight = k < wearing.morph_weights.size() ? float(wearing.morph_weights[k]) : 0;
        if (weight == 0) continue;
        // The mesh takes its shape at rest, and the morph is left with the rest of the way.
        const std::vector<Eigen::Vector3f> turns = shifts_of("NORMAL");
        for (std::size_t i = 0; i < vertices.count(); ++i) {
            mesh.positions[i] += weight * morph.shifts[i];
            if (!mesh.normals.empty()) mesh.normals[i] += weight * turns[i];
            morph.shifts[i] *= 1 - weight;
        }
    }
}

std::vector<scene::SkinWeights> skin_of(Vertices& vertices, std::size_t joint_count) {
    std::vector<scene::SkinWeights> skin;
    for (int set = 0;; ++set) {
        const std::string joints_name = fmt::format("JOINTS_{}", set);
        const std::string weights_name = fmt::format("WEIGHTS_{}", set);
        if (!vertices.has(joints_name) || !vertices.has(weights_name)) return skin;
        const Numbers joints = vertices.attribute(joints_name, 4);
        const Numbers weights = vertices.attribute(weights_name, 4);
        skin.resize(vertices.count());
        for (Eigen::Index i = 0; i < joints.size(); ++i) {
            if (joints(i) >= 0 && joints(i) < float(joint_count))
                offer_weight(skin[std::size_t(i / 4)], std::size_t(joints(i)), weights(i));
        }
    }
}

/// A mesh without normals is flat shaded, so each triangle needs vertices of its own.
void make_facets(scene::Mesh& mesh, Accessors& accessors) {
    const auto spread = [&]<class Item>(std::vector<Item>& list) {
        if (list.empty()) return;
        accessors.spend(3 * mesh.triangles.size() * sizeof(Item) / sizeof(float));
        std::vector<Item> corners;
        for (const auto& triangle : mesh.triangles) {
            for (const std::uint32_t vertex : triangle) corners.push_back(list[vertex]);
        }
        list = std::move(corners);
    };
    std::apply([&](auto&... lists) { (spread(lists), ...); },
               std::tie(mesh.positions, mesh.uvs, mesh.glow_uvs, mesh.colors, mesh.alphas, mesh.skin));
    for (scene::Morph& morph : mesh.morphs) spread(morph.shifts);
    for (std::uint32_t next = 0; auto& triangle : mesh.triangles) {
        for (std::uint32_t& vertex : triangle) vertex = next++;
    }
    mesh.smooth_normals();
}

}  // namespace

scene::Mesh read_primitive(const Sources& sources, const tinygltf::Primitive& primitive,
                           const Wearing& wearing) {
    scene::Mesh mesh;
    const bool is_a_surface =
        primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN;
    if (!is_a_surface || !primitive.attributes.contains("POSITION")) return mesh;
    Vertices vertices(sources, primitive);
    mesh.positions = vectors_of(vertices.attribute("POSITION", 3));
    mesh.triangles = vertices.triangles();
    if (vertices.has("NORMAL")) mesh.normals = vectors_of(vertices.attribute("NORMAL", 3));
    if (wearing.joints > 0) mesh.skin = skin_of(vertices, wearing.joints);
    add_material(mesh, vertices, sources.materials.at(primitive.material));
    add_morphs(mesh, vertices, primitive, wearing, sources.accessors);
    if (mesh.normals.empty()) make_facets(mesh, sources.accessors);
    mesh.transform(Transform::Identity());  // which leaves every normal a unit
    return mesh;
}

}  // namespace cueline::motionlib::gltf
