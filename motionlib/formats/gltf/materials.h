// What Cueline shows of a glTF material: its colour, what is seen through it, and the light that it gives.
#pragma once

#include "motionlib/formats/gltf/buffers.h"
#include "motionlib/formats/textures.h"

namespace cueline::motionlib::gltf {

/// Where on a mesh a texture lies.
struct Mapping {
    int uv_set = 0;
    Eigen::Affine2f transform = Eigen::Affine2f::Identity();
};

struct MappedMaterial {
    scene::Material material;
    Mapping color;
    Mapping glow;
};

class Materials {
public:
    /// Side files and warnings go into `model`.
    Materials(const Document& document, Buffers& buffers, Model& model, const std::filesystem::path& file)
        : document_(document), buffers_(buffers), shelf_(model, file) {}

    /// -1 is the default material. Throws Fault.
    const MappedMaterial& at(int index);

private:
    struct Picture {
        std::string reference;
        std::string bytes;  ///< unless it is a file
    };

    MappedMaterial read(const tinygltf::Material& source);
    void add_glow(const tinygltf::Material& source, MappedMaterial& look);
    const Picture& picture_of(int texture);
    scene::Sampling sampling_of(int texture) const;

    const Document& document_;
    Buffers& buffers_;
    TextureShelf shelf_;
    std::map<int, MappedMaterial> materials_;
    std::map<int, Picture> pictures_;  ///< by image
};

}  // namespace cueline::motionlib::gltf
