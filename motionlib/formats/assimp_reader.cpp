// glTF, VRM, FBX, Collada and OBJ.
#include <assimp/DefaultIOSystem.h>
#include <assimp/GltfMaterial.h>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/version.h>
#include <fmt/format.h>

#include "motionlib/formats/model_file.h"
#include "motionlib/formats/textures.h"
#include "motionlib/formats/vrm.h"
#include "scene/files.h"
#include "scene/text.h"

namespace cueline::motionlib {
namespace {

namespace fs = std::filesystem;

// Joining identical vertices would tear skins. FBX pivots are kept, since channels name their nodes.
constexpr unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                           aiProcess_GenSmoothNormals | aiProcess_TransformUVCoords;

/// Notes the side files that Assimp opens, and those that it looks for in vain.
class WatchedFiles : public Assimp::DefaultIOSystem {
public:
    WatchedFiles(Model& model, fs::path file) : model_(model), file_(std::move(file)) {}

    Assimp::IOStream* Open(const char* name, const char* mode) override {
        std::error_code ignored;
        if (fs::is_regular_file(name, ignored)) {
            if (file_ != name) model_.side_files.push_back(fs::absolute(name).lexically_normal().string());
            return DefaultIOSystem::Open(name, mode);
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

/// To metres, with Y up. Assimp does that for the other formats, and from 5.4 on does all but the
/// centimetres.
Transform fbx_correction(const aiScene& file) {
    Transform correction(Eigen::Scaling(0.01));
    if (file.mMetaData == nullptr || aiGetVersionMajor() * 100 + aiGetVersionMinor() >= 504)
        return correction;
    const auto axis = [&](const std::string& name, int usual) -> Vec3 {
        int sign = 1;
        file.mMetaData->Get(name, usual);
        file.mMetaData->Get(name + "Sign", sign);
        return Vec3::Unit(std::clamp(usual, 0, 2)) * (sign < 0 ? -1 : 1);
    };
    Eigen::Matrix3d axes;
    axes << axis("CoordAxis", 0), axis("UpAxis", 1), axis("FrontAxis", 2);
    float centimetres = 1;
    file.mMetaData->Get("UnitScaleFactor", centimetres);
    if (axes.determinant() > 0 && centimetres > 0) correction.linear() *= axes.transpose() * centimetres;
    return correction;
}

/// Keeps the four heaviest.
void add_weight(scene::SkinWeights& skin, std::size_t bone, float weight) {
    const auto lightest = std::ranges::min_element(skin.weights);
    if (!(weight > *lightest) || !std::isfinite(weight)) return;
    *lightest = weight;
    skin.joints[lightest - skin.weights.begin()] = std::uint16_t(bone);
}

class Converter {
public:
    Converter(const aiScene& source, Model& model, const fs::path& file)
        : source_(source), model_(model), file_(file), shelf_(model, file) {}

    void run() {
        model_.nodes.push_back({.name = file_.stem().string(), .is_joint = false});
        if (is(".fbx")) model_.nodes[0].rest = fbx_correction(source_);
        add_node(*source_.mRootNode, 0, 0);
        for (const auto& [node, mesh] : instances_) add_part(node, *source_.mMeshes[mesh]);
        for (const aiAnimation* each : std::span(source_.mAnimations, source_.mNumAnimations))
            add_recording(*each);
    }

private:
    bool is(std::string_view extension) const {
        return scene::lowered(file_.extension().string()) == extension;
    }

    void add_node(const aiNode& node, int parent, std::size_t depth) {
        if (depth > 10 * model_limits::nesting)
            throw scene::FileError(file_.string(), "its nodes are nested too deep");
        const int number = int(model_.nodes.size());
        const std::string name = node.mName.C_Str();
        bool is_joint = name.find("$AssimpFbx$") == name.npos;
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
        int two_sided = 0;
        source.Get(AI_MATKEY_TWOSIDED, two_sided);

        // Only glTF is trusted on opacity and on which way a triangle faces. In the other formats these are
        // as often a slip, which would hide the model.
        aiString alpha_mode;
        const bool is_gltf = source.Get(AI_MATKEY_GLTF_ALPHAMODE, alpha_mode) == AI_SUCCESS;
        material.two_sided = two_sided != 0 || !is_gltf;
        material.cut_out = is_gltf && alpha_mode != aiString("OPAQUE");
        if (is_gltf && alpha_mode == aiString("BLEND") && light.a < 1)
            material.opacity = std::max(0.1, double(light.a));

        aiString reference;
        if (source.GetTexture(aiTextureType_BASE_COLOR, 0, &reference) != AI_SUCCESS &&
            source.GetTexture(aiTextureType_DIFFUSE, 0, &reference) != AI_SUCCESS)
            return material;
        if (!is_gltf) material.color = {0xff, 0xff, 0xff};  // there, a texture takes the colour's place
        if (!is_gltf) material.cut_out = source.GetTextureCount(aiTextureType_OPACITY) > 0;
        const aiTexture* inside = source_.GetEmbeddedTexture(reference.C_Str());
        const bool encoded = inside != nullptr && inside->mHeight == 0;
        shelf_.apply(
            material, reference.C_Str(),
            encoded ? std::string_view(reinterpret_cast<const char*>(inside->pcData), inside->mWidth) : "");
        return material;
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
        if (!source.HasTextureCoords(0)) mesh.material.texture.reset();
        for (unsigned i = 0; i < source.mNumVertices; ++i) {
            mesh.positions.push_back(vector_of(source.mVertices[i]));
            if (source.HasNormals()) mesh.normals.push_back(vector_of(source.mNormals[i]));
            if (mesh.material.texture)
                mesh.uvs.emplace_back(source.mTextureCoords[0][i].x, 1 - source.mTextureCoords[0][i].y);
            if (source.HasVertexColors(0) && !mesh.material.texture)
                mesh.colors.push_back(color_of(source.mColors[0][i]));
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
                    add_weight(skin[each.mVertexId], part.bones.size(), each.mWeight);
            }
            part.bones.push_back({node->second, transform_of(bone->mOffsetMatrix)});
        }
        if (part.bones.empty()) return;
        for (std::size_t i = 0; i < skin.size(); ++i) {
            auto weights = Eigen::Vector4f::Map(skin[i].weights.data());
            if (weights.sum() > 0) {
                weights /= weights.sum();
                continue;
            }
            // A vertex that was left unweighted goes with the nearest bone, and does not stay behind.
            const auto nearest = std::ranges::min_element(part.bones, {}, [&](const Model::Bone& bone) {
                return (bone.offset * part.mesh.positions[i].cast<double>()).norm();
            });
            skin[i] = {{std::uint16_t(nearest - part.bones.begin())}, {1}};
        }
        part.mesh.skin = std::move(skin);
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
        // FBX puts the rig's name first. The names that tools make up say less than the file's.
        recording.name.erase(0, recording.name.rfind('|') + 1);
        if (recording.name.empty() || recording.name == "mixamo.com" ||
            recording.name.starts_with("Take 0") || recording.name.starts_with("combinedAnim")) {
            recording.name = file_.stem().string();
            if (!model_.recordings.empty())
                recording.name += fmt::format("_{}", model_.recordings.size() + 1);
        }
        if (!recording.channels.empty()) model_.recordings.push_back(std::move(recording));
    }

    const aiScene& source_;
    Model& model_;
    const fs::path& file_;
    TextureShelf shelf_;
    std::map<std::string, int> numbers_;
    std::vector<std::pair<int, unsigned>> instances_;  ///< of meshes, on nodes
};

}  // namespace

Model read_through_assimp(const fs::path& file) {
    const std::string bytes = scene::read_bytes(file);
    if (bytes.empty()) throw scene::FileError(file.string(), "is empty");
    Model model;
    Assimp::Importer importer;
    importer.SetIOHandler(new WatchedFiles(model, file));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 50);
    // Assimp opens a VRM only when it is told that it is a GLB.
    const aiScene* source = scene::lowered(file.extension().string()) == ".vrm"
                                ? importer.ReadFileFromMemory(bytes.data(), bytes.size(), steps, "glb")
                                : importer.ReadFile(file.string(), steps);
    if (source == nullptr || source->mRootNode == nullptr)
        throw scene::FileError(file.string(), fmt::format("cannot be read: {}", importer.GetErrorString()));
    Converter(*source, model, file).run();
    apply_vrm(bytes, model);
    return model;
}

}  // namespace cueline::motionlib
