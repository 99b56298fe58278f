#include "app/view/model_layers.h"

#include <vtkImageData.h>

namespace cueline::view {
namespace {

constexpr int widest_texture = 2048;  // pixels; more would only slow a picture of this size

vtkSmartPointer<vtkTexture> uploaded(const scene::Texture& source, bool cut_out) {
    const int step = (std::max(source.width, source.height) - 1) / widest_texture + 1;
    const int width = std::max(source.width / step, 1);
    const int height = std::max(source.height / step, 1);
    vtkNew<vtkImageData> image;
    image->SetDimensions(width, height, 1);
    image->AllocateScalars(VTK_UNSIGNED_CHAR, cut_out ? 4 : 3);
    auto* out = static_cast<std::uint8_t*>(image->GetScalarPointer());
    for (std::size_t y = 0; y < std::size_t(height); ++y) {
        for (std::size_t x = 0; x < std::size_t(width); ++x) {
            const std::uint8_t* pixel = &source.rgba[4 * step * (y * source.width + x)];
            out = std::copy_n(pixel, 3, out);
            if (cut_out) *out++ = pixel[3] < 0x80 ? 0 : 0xff;  // which needs no sorting
        }
    }
    const auto texture = vtkSmartPointer<vtkTexture>::New();
    texture->SetInputData(image);
    texture->InterpolateOn();
    texture->MipmapOn();
    return texture;
}

}  // namespace

vtkTexture& TextureCache::of(const scene::Material& material) {
    vtkSmartPointer<vtkTexture>& texture = textures_[{material.texture, material.cut_out}];
    if (!texture) texture = uploaded(*material.texture, material.cut_out);
    return *texture;
}

void TextureCache::sweep() {
    std::erase_if(textures_, [](const auto& each) { return each.second->GetReferenceCount() == 1; });
}

ModelLayers::ModelLayers(vtkRenderer& renderer, TextureCache& textures, Layer::Finish finish,
                         std::shared_ptr<const scene::Meshes> meshes, scene::Color owner)
    : meshes_(std::move(meshes)), owner_(owner) {
    const bool is_ghost = finish == Layer::Finish::ghost;
    const auto look = [&](const scene::Material& it) {
        return is_ghost ? std::tuple<const scene::Texture*, bool, double, bool>()
                        : std::tuple(it.texture.get(), it.cut_out, it.opacity, it.two_sided);
    };
    for (const scene::Mesh& mesh : *meshes_) {
        const auto alike = std::ranges::find(members_, look(mesh.material),
                                             [&](const auto& list) { return look(list[0]->material); });
        (alike == members_.end() ? members_.emplace_back() : *alike).push_back(&mesh);
    }
    for (const std::vector<const scene::Mesh*>& members : members_) {
        Shapes shapes;
        for (const scene::Mesh* mesh : members) shapes.add_mesh(*mesh, owner);
        if (is_ghost && members[0]->material.tint == 0) std::ranges::fill(shapes.colors, owner);
        if (is_ghost) shapes.uvs.clear();
        Layer& layer = layers_.emplace_back(renderer, finish);
        layer.set(shapes);
        const scene::Material& material = members[0]->material;
        if (!is_ghost)
            layer.dress(material.texture ? &textures.of(material) : nullptr, material.opacity,
                        material.two_sided);
    }
}

void ModelLayers::pose(const motionlib::PosedSkin& skin) {
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        layers_[i].deform([&](std::span<float> positions, std::span<float> normals) {
            for (std::size_t first = 0; const scene::Mesh* mesh : members_[i]) {
                skin.deform(*mesh, positions.subspan(first), normals.subspan(first));
                first += 3 * mesh->positions.size();
            }
        });
    }
}

}  // namespace cueline::view
