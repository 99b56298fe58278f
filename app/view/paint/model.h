// Meshes on the graphics card, in as few batches as their materials allow.
#pragma once

#include "app/view/paint/gl.h"
#include "motionlib/body/skin.h"

namespace cueline::view {

/// Gives each texture to the graphics card once, for as long as any model has it.
class TextureCache {
public:
    /// Null for null.
    std::shared_ptr<const gl::Texture> of(const std::shared_ptr<const scene::Texture>& picture,
                                          const scene::Sampling& sampling);

    /// Lets go of those that no model has.
    void sweep();

private:
    using Use = std::tuple<std::shared_ptr<const scene::Texture>, std::array<scene::Sampling::Wrap, 2>, bool>;
    std::map<Use, std::shared_ptr<const gl::Texture>> textures_;
};

/// Triangles whose materials differ only in colour, which is in their vertices.
class Batch {
public:
    Batch(std::vector<const scene::Mesh*> meshes, scene::Color owner, TextureCache& textures);

    const scene::Material& material() const { return meshes_.front()->material; }

    /// Null if it has none.
    const gl::Texture* texture() const { return texture_.get(); }
    const gl::Texture* glow_texture() const { return glow_texture_.get(); }

    /// Whether some of it is clearer than the rest.
    bool has_alpha() const { return has_alpha_; }

    const Eigen::AlignedBox3f& bounds() const { return bounds_; }
    void pose(const motionlib::PosedSkin& skin);
    void draw() const;

private:
    template <class Value>
    void upload(gl::Attribute attribute, const std::vector<Value>& values, int count, GLenum type);
    void place(const std::vector<Eigen::Vector3f>& positions, const std::vector<Eigen::Vector3f>& normals);

    std::vector<const scene::Mesh*> meshes_;
    std::shared_ptr<const gl::Texture> texture_;
    std::shared_ptr<const gl::Texture> glow_texture_;
    bool has_alpha_ = false;
    std::size_t vertices_ = 0;
    std::size_t triangles_ = 0;
    Eigen::AlignedBox3f bounds_;
    gl::Object array_{gl::Object::Sort::vertex_array};
    gl::Object corners_{gl::Object::Sort::buffer};
    std::map<gl::Attribute, gl::Object> buffers_;
};

class Model {
public:
    /// `owner` is the colour of the actor or the prop.
    Model(std::shared_ptr<const scene::Meshes> meshes, scene::Color owner, TextureCache& textures);

    bool shows(const scene::Meshes& meshes, scene::Color owner) const {
        return &meshes == meshes_.get() && owner == owner_;
    }

    const std::vector<Batch>& batches() const { return batches_; }
    Eigen::AlignedBox3d bounds() const;
    void pose(const motionlib::PosedSkin& skin);

private:
    std::shared_ptr<const scene::Meshes> meshes_;
    scene::Color owner_;
    std::vector<Batch> batches_;
};

}  // namespace cueline::view
