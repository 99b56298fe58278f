#include "app/view/paint/model.h"

#include "app/view/shapes.h"

namespace cueline::view {
namespace {

bool has_clear_pixels(const scene::Texture& texture) {
    for (std::size_t i = 3; i < texture.rgba.size(); i += 4) {
        if (texture.rgba[i] < 0xff) return true;
    }
    return false;
}

/// Meshes can share a batch if all this is alike.
auto batch_key_of(const scene::Mesh& mesh) {
    const scene::Material& it = mesh.material;
    return std::pair(std::tie(it.texture, it.sampling, it.opacity, it.cut_out, it.cutoff, it.blended,
                              it.two_sided, it.unlit, it.glow),
                     mesh.alphas.empty());
}

}  // namespace

std::shared_ptr<const gl::Texture> TextureCache::of(const std::shared_ptr<const scene::Texture>& picture,
                                                    const scene::Sampling& sampling) {
    if (!picture) return nullptr;
    std::shared_ptr<const gl::Texture>& texture = textures_[{picture, sampling.wrap, sampling.nearest}];
    if (!texture) texture = std::make_shared<const gl::Texture>(*picture, sampling);
    return texture;
}

void TextureCache::sweep() {
    std::erase_if(textures_, [](const auto& each) { return each.second.use_count() == 1; });
}

template <class Value>
void Batch::upload(gl::Attribute attribute, const std::vector<Value>& values, int count, GLenum type) {
    if (values.size() != vertices_) return;
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER,
                 buffers_.try_emplace(attribute, gl::Object::Sort::buffer).first->second.name());
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(values.size() * sizeof(Value)), values.data(), GL_DYNAMIC_DRAW);
    glVertexAttribPointer(GLuint(attribute), count, type, type == GL_UNSIGNED_BYTE, sizeof(Value), nullptr);
    glEnableVertexAttribArray(GLuint(attribute));
    glBindVertexArray(0);
}

Batch::Batch(std::vector<const scene::Mesh*> meshes, scene::Color owner, TextureCache& textures)
    : meshes_(std::move(meshes)),
      texture_(textures.of(material().texture, material().sampling)),
      glow_texture_(textures.of(material().glow.texture, material().glow.sampling)) {
    Shapes shapes;
    for (const scene::Mesh* mesh : meshes_) shapes.add_mesh(*mesh, owner);
    vertices_ = shapes.positions.size();
    triangles_ = shapes.triangles.size();
    has_alpha_ = (material().cut_out || material().blended) &&
                 (!shapes.alphas.empty() || (texture_ && has_clear_pixels(*material().texture)));
    if (has_alpha_) shapes.alphas.resize(vertices_, 1);
    std::vector<std::array<std::uint8_t, 4>> colors;
    colors.reserve(vertices_);
    for (const auto& [red, green, blue] : shapes.colors) colors.push_back({red, green, blue, 0xff});
    place(shapes.positions, shapes.normals);
    upload(gl::Attribute::color, colors, 4, GL_UNSIGNED_BYTE);
    upload(gl::Attribute::uv, shapes.uvs, 2, GL_FLOAT);
    upload(gl::Attribute::glow_uv, shapes.glow_uvs, 2, GL_FLOAT);
    upload(gl::Attribute::alpha, shapes.alphas, 1, GL_FLOAT);
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, corners_.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, GLsizeiptr(triangles_ * sizeof shapes.triangles[0]),
                 shapes.triangles.data(), GL_STATIC_DRAW);
    // No array is ever left bound: as VTK frees a buffer of its own, it takes the triangles from that one.
    glBindVertexArray(0);
}

void Batch::place(const std::vector<Eigen::Vector3f>& positions,
                  const std::vector<Eigen::Vector3f>& normals) {
    bounds_.setEmpty();
    for (const Eigen::Vector3f& position : positions) bounds_.extend(position);
    upload(gl::Attribute::position, positions, 3, GL_FLOAT);
    upload(gl::Attribute::normal, normals, 3, GL_FLOAT);
}

void Batch::pose(const motionlib::PosedSkin& skin) {
    std::vector<Eigen::Vector3f> positions(vertices_);
    std::vector<Eigen::Vector3f> normals(vertices_);
    for (std::size_t first = 0; const scene::Mesh* mesh : meshes_) {
        const std::size_t floats = 3 * mesh->positions.size();
        skin.deform(*mesh, {positions[first].data(), floats}, {normals[first].data(), floats});
        first += mesh->positions.size();
    }
    place(positions, normals);
}

void Batch::draw() const {
    gl::turn(GL_CULL_FACE, !material().two_sided);
    glBindVertexArray(array_.name());
    glDrawElements(GL_TRIANGLES, GLsizei(3 * triangles_), GL_UNSIGNED_INT, nullptr);
    glBindVertexArray(0);
}

Model::Model(std::shared_ptr<const scene::Meshes> meshes, scene::Color owner, TextureCache& textures)
    : meshes_(std::move(meshes)), owner_(owner) {
    std::vector<std::vector<const scene::Mesh*>> groups;
    for (const scene::Mesh& mesh : *meshes_) {
        if (mesh.triangles.empty() || is_all_clear(mesh.material)) continue;
        const auto alike = std::ranges::find_if(
            groups, [&](const auto& group) { return batch_key_of(*group[0]) == batch_key_of(mesh); });
        (alike == groups.end() ? groups.emplace_back() : *alike).push_back(&mesh);
    }
    for (std::vector<const scene::Mesh*>& group : groups)
        batches_.emplace_back(std::move(group), owner, textures);
}

Eigen::AlignedBox3d Model::bounds() const {
    Eigen::AlignedBox3d all;
    for (const Batch& batch : batches_) all.extend(batch.bounds().cast<double>());
    return all;
}

void Model::pose(const motionlib::PosedSkin& skin) {
    for (Batch& batch : batches_) batch.pose(skin);
}

}  // namespace cueline::view
