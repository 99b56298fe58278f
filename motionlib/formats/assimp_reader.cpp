// FBX, Collada, OBJ, STL, PLY, 3DS and glTF 1.
#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include "motionlib/formats/fbx_rig.h"
#include "motionlib/formats/model_file.h"
#include "motionlib/formats/obj_details.h"
#include "motionlib/formats/skin_weights.h"
#include "motionlib/formats/textures.h"
#include "scene/files.h"
#include "scene/text.h"

namespace cueline::motionlib {
namespace {

namespace fs = std::filesystem;

// Joining identical vertices would tear skins.
constexpr unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                           aiProcess_GenSmoothNormals | aiProcess_TransformUVCoords;
// The normals of an STL are flat at best, and often 0.
constexpr unsigned stl_steps = steps | aiProcess_ForceGenNormals;

/// Hands Assimp the bytes of the model, and notes the side files that it opens or looks for in vain.
class WatchedFiles : public Assimp::IOSystem {
public:
    WatchedFiles(Model& model, fs::path file, std::string_view bytes)
        : model_(model), file_(std::move(file)), bytes_(bytes) {}

    bool Exists(const char* name) const override { return disk_.Exists(name); }
    char getOsSeparator() const override { return disk_.getOsSeparator(); }
    void Close(Assimp::IOStream* stream) override { disk_.Close(stream); }

    Assimp::IOStream* Open(const char* name, const char* mode) override {
        if (file_ == name)
            return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()),
                                              bytes_.size());
        std::error_code ignored;
        if (fs::is_regular_file(name, ignored)) {
            // This throws for what Assimp would pass over, such as a Git LFS pointer.
            scene::read_bytes(name);
            model_.side_files.push_back(fs::absolute(name).lexically_normal().string());
            return disk_.Open(name, mode);
        }
        const std::string warning =
            fmt::format("{}: its materials, in \"{}\", are missing; a plain colour stands in", file_.string(),
                        fs::path(name).filename().string());
        if (warning.find(".mtl\"") != warning.npos && model_.warnings.empty())
            model_.warnings.push_back(warning);
        return nullptr;
    }

private:
    Model& model_;
    fs::path file_;
    std::string_view bytes_;
    Assimp::DefaultIOSystem disk_;
};

Transform transform_of(const aiMatrix4x4& matrix) {
    Transform transform = Transform::Identity();
    transform.affine() = Eigen::Matrix<ai_real, 3, 4, Eigen::RowMajor>::Map(&matrix.a1).cast<double>();
    return transform;
}

Eigen::Vector3f vector_of(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

scene::Color color_of(const aiColor4D& light) {
    return {scene::channel_of_light(light.r), scene::channel_of_light(light.g),
            scene::channel_of_light(light.b)};
}

scene::Color shown_color_of(const aiColor4D& shares) {
    return {scene::channel_of(shares.r), scene::channel_of(shares.g), scene::channel_of(shares.b)};
}

class Converter {
public:
    Converter(const aiScene& source, Model& model, const fs::path& file)
        : source_(source), model_(model), file_(file), shelf_(model, file) {}

    void run(std::string_view bytes) {
        model_.nodes.push_back({.name = file_.stem().string(), .is_joint = false});
        // An STL does not say which way is up. In CAD and in printing, that is Z.
        if (is(".stl")) model_.nodes[0].rest = Eigen::AngleAxisd(-scene::pi / 2, Vec3::UnitX());
        add_node(*source_.mRootNode, 0, 0);
        for (const auto& [node, mesh] : instances_) add_part(node, *source_.mMeshes[mesh]);
        if (is(".fbx")) {
            apply_fbx_rig(bytes, file_.string(), model_);
        } else {
            for (const aiAnimation* each : std::span(source_.mAnimations, source_.mNumAnimations))
                add_recording(*each);
        }
        for (std::size_t i = 0; i < model_.recordings.size(); ++i)
            model_.recordings[i].name = name_for_clip(model_.recordings[i].name, file_, i);
        if (is(".obj")) apply_map_options(model_);
        for (Model::Part& part : model_.parts) normalise_weights(part);
    }

private:
    bool is(std::string_view extension) const {
        return scene::lowered(file_.extension().string()) == extension;
    }

    /// Such a mesh has the colours of its vertices, which are given as they are shown, or else the prop's
    /// own.
    bool has_no_materials() const { return is(".stl") || is(".ply"); }

    void add_node(const aiNode& node, int parent, std::size_t depth) {
        if (depth > 10 * model_limits::nesting)
            throw scene::FileError(file_.string(), "its nodes are nested too deep");
        const int number = int(model_.nodes.size());
        const std::string name = node.mName.C_Str();
        bool is_joint = true;
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            instances_.emplace_back(number, mesh);
            is_joint &= !source_.mMeshes[mesh]->HasBones();
        }
        model_.nodes.push_back({name, parent, transform_of(node.mTransformation), is_joint});
        // A skin is often named after a bone, and it is the bone that is meant.
        if (const auto known = numbers_.emplace(name, number).first; !model_.nodes[known->second].is_joint)
            known->second = number;
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            add_node(*child, number, depth + 1);
    }

    scene::Material material_of(const aiMaterial& source) {
        scene::Material material{.name = source.GetName().C_Str()};
        aiColor4D light(1, 1, 1, 1);
        if (source.Get(AI_MATKEY_BASE_COLOR, light) != AI_SUCCESS) source.Get(AI_MATKEY_COLOR_DIFFUSE, light);
        material.color = color_of(light);
        material.tint = material.name == AI_DEFAULT_MATERIAL_NAME ? 1 : 0;
        // In these formats, opacity and the way that a triangle faces are as often a slip, which would hide
        // the model.
        material.two_sided = true;

        aiString reference;
        if (source.GetTexture(aiTextureType_BASE_COLOR, 0, &reference) != AI_SUCCESS &&
            source.GetTexture(aiTextureType_DIFFUSE, 0, &reference) != AI_SUCCESS)
            return material;
        material.color = {0xff, 0xff, 0xff};  // a texture takes the colour's place
        material.cut_out = source.GetTextureCount(aiTextureType_OPACITY) > 0;
        const aiTexture* inside = source_.GetEmbeddedTexture(reference.C_Str());
        const bool encoded = inside != nullptr && inside->mHeight == 0;
        shelf_.apply(
            material, reference.C_Str(),
            encoded ? std::string_view(reinterpret_cast<const char*>(inside->pcData), inside->mWidth) : "");
        return material;
    }

    /// An OBJ's `d` or `Tr`, and its `map_d`. No opacity at all is a slip of tools that mix the first two up.
    void add_opacity(const aiMaterial& source, scene::Material& material) {
        if (float opacity = 1; source.Get(AI_MATKEY_OPACITY, opacity) == AI_SUCCESS && opacity > 0)
            material.opacity = std::clamp(double(opacity), 0.1, 1.0);
        aiString reference;
        if (source.GetTexture(aiTextureType_OPACITY, 0, &reference) != AI_SUCCESS) return;
        scene::Material mask;
        shelf_.apply(mask, reference.C_Str());
        if (!mask.texture) return;
        auto& both = masked_[{material.texture.get(), mask.texture.get()}];
        if (!both) both = masked(material.texture.get(), *mask.texture);
        material.texture = both;
        material.cut_out = true;
    }

    void add_part(int node, const aiMesh& source) {
        Model::Part part{node, {.name = model_.nodes[node].name}};
        scene::Mesh& mesh = part.mesh;
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
            if (face.mNumIndices == 3)
                mesh.triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
        }
        if (mesh.triangles.empty()) return;
        mesh.material = material_of(*source_.mMaterials[source.mMaterialIndex]);
        if (is(".obj")) add_opacity(*source_.mMaterials[source.mMaterialIndex], mesh.material);
        if (has_no_materials() && !mesh.material.texture)
            mesh.material = {.tint = source.HasVertexColors(0) ? 0.0 : 1.0, .two_sided = true};
        if (!source.HasTextureCoords(0)) mesh.material.texture.reset();
        const auto vertex_color = has_no_materials() ? shown_color_of : color_of;
        for (unsigned i = 0; i < source.mNumVertices; ++i) {
            mesh.positions.push_back(vector_of(source.mVertices[i]));
            if (source.HasNormals()) mesh.normals.push_back(vector_of(source.mNormals[i]));
            if (mesh.material.texture)
                mesh.uvs.emplace_back(source.mTextureCoords[0][i].x, 1 - source.mTextureCoords[0][i].y);
            if (source.HasVertexColors(0) && !mesh.material.texture)
                mesh.colors.push_back(vertex_color(source.mColors[0][i]));
        }
        for (const aiAnimMesh* shape : std::span(source.mAnimMeshes, source.mNumAnimMeshes)) {
            scene::Morph& morph = mesh.morphs.emplace_back(scene::Morph{shape->mName.C_Str()});
            morph.shifts.assign(source.mNumVertices, Eigen::Vector3f::Zero());
            for (unsigned i = 0;
                 shape->HasPositions() && i < std::min(shape->mNumVertices, source.mNumVertices); ++i)
                morph.shifts[i] = vector_of(shape->mVertices[i]) - mesh.positions[i];
        }
        if (!source.HasNormals()) mesh.smooth_normals();
        mesh.transform(Transform::Identity());  // which leaves every normal a unit
        add_skin(part, source);
        model_.parts.push_back(std::move(part));
    }

    void add_skin(Model::Part& part, const aiMesh& source) const {
        std::vector<scene::SkinWeights> skin(source.mNumVertices);
        for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
            const auto node = numbers_.find(bone->mName.C_Str());
            if (node == numbers_.end()) continue;
            for (const aiVertexWeight& each : std::span(bone->mWeights, bone->mNumWeights)) {
                if (each.mVertexId < skin.size())
                    offer_weight(skin[each.mVertexId], part.bones.size(), each.mWeight);
            }
            part.bones.push_back({node->second, transform_of(bone->mOffsetMatrix)});
        }
        if (!part.bones.empty()) part.mesh.skin = std::move(skin);
    }

    void add_recording(const aiAnimation& source) {
        const double tick = 1 / (source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25);
        const std::span channels(source.mChannels, source.mNumChannels);
        double first = HUGE_VAL;
        for (const aiNodeAnim* each : channels) {
            if (each->mNumRotationKeys > 1) first = std::min(first, each->mRotationKeys[0].mTime);
        }
        Model::Recording recording{.name = source.mName.C_Str()};
        const auto seconds = [&](double ticks) {
            const double time = (ticks - (std::isfinite(first) ? first : 0)) * tick;
            recording.duration = std::max(recording.duration, time);
            return time;
        };
        for (const aiNodeAnim* each : channels) {
            const auto node = numbers_.find(each->mNodeName.C_Str());
            if (node == numbers_.end()) continue;
            const Transform& rest = model_.nodes[node->second].rest;
            Model::Channel& channel = recording.channels.emplace_back(Model::Channel{node->second});
            for (const aiVectorKey& key : std::span(each->mPositionKeys, each->mNumPositionKeys))
                channel.positions.push_back({seconds(key.mTime), vector_of(key.mValue).cast<double>()});
            for (const aiVectorKey& key : std::span(each->mScalingKeys, each->mNumScalingKeys))
                channel.scales.push_back({seconds(key.mTime), vector_of(key.mValue).cast<double>()});
            for (const aiQuatKey& key : std::span(each->mRotationKeys, each->mNumRotationKeys)) {
                const aiQuaternion& q = key.mValue;
                channel.rotations.push_back({seconds(key.mTime), Quat(q.w, q.x, q.y, q.z).normalized()});
            }
            if (channel.positions.empty()) channel.positions = {{0, rest.translation()}};
            if (channel.rotations.empty()) channel.rotations = {{0, rotation_in(rest)}};
            if (channel.scales.empty()) channel.scales = {{0, rest.linear().colwise().norm().transpose()}};
        }
        if (!recording.channels.empty()) model_.recordings.push_back(std::move(recording));
    }

    const aiScene& source_;
    Model& model_;
    const fs::path& file_;
    TextureShelf shelf_;
    std::map<std::array<const scene::Texture*, 2>, std::shared_ptr<const scene::Texture>> masked_;
    std::map<std::string, int> numbers_;
    std::vector<std::pair<int, unsigned>> instances_;  ///< of meshes, on nodes
};

}  // namespace

Model read_through_assimp(const fs::path& file) {
    const std::string extension = scene::lowered(file.extension().string());
    std::string bytes = scene::read_bytes(file);
    if (extension == ".obj") bytes = without_loose_edges(with_leading_zeros(bytes));
    if (bytes.empty()) throw scene::FileError(file.string(), "is empty");
    Model model;
    Assimp::Importer importer;
    importer.SetIOHandler(new WatchedFiles(model, file, bytes));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 50);
    const aiScene* source = importer.ReadFile(file.string(), extension == ".stl" ? stl_steps : steps);
    if (source == nullptr || source->mRootNode == nullptr)
        throw scene::FileError(file.string(), fmt::format("cannot be read: {}", importer.GetErrorString()));
    Converter(*source, model, file).run(bytes);
    return model;
}

}  // namespace cueline::motionlib
