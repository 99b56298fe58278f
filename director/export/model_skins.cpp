#include "director/export/model_skins.h"

#include <algorithm>

namespace cueline::director {
namespace {

using Bone = motionlib::Model::Bone;
using Bones = std::vector<Bone>;

bool agree(const Bones& skin, const Bones& bones) {
    return std::ranges::all_of(bones, [&](const Bone& bone) {
        const auto known = std::ranges::find(skin, bone.node, &Bone::node);
        return known == skin.end() || known->offset.isApprox(bone.offset, 1e-5);
    });
}

/// Adds the bones that the skin lacks, and has the mesh count the skin's.
void bind_to(Bones& skin, const Bones& bones, scene::Mesh& mesh) {
    std::vector<std::uint16_t> numbers;
    for (const Bone& bone : bones) {
        numbers.push_back(std::uint16_t(std::ranges::find(skin, bone.node, &Bone::node) - skin.begin()));
        if (numbers.back() == skin.size()) skin.push_back(bone);
    }
    for (scene::SkinWeights& vertex : mesh.skin) {
        for (std::uint16_t& joint : vertex.joints) joint = numbers[joint];
    }
}

}  // namespace

ModelSkins skins_of(const motionlib::Model& model) {
    ModelSkins all;
    for (const motionlib::Model::Part& part : model.parts) {
        scene::Mesh mesh = part.mesh;
        std::optional<std::size_t> skin;
        if (!part.bones.empty()) {
            const auto fits = [&](const Bones& each) { return agree(each, part.bones); };
            skin = std::size_t(std::ranges::find_if(all.skins, fits) - all.skins.begin());
            if (skin == all.skins.size()) all.skins.emplace_back();
            bind_to(all.skins[*skin], part.bones, mesh);
        }
        const auto holder = std::ranges::find_if(all.holders, [&](const ModelSkins::Holder& each) {
            return each.node == part.node && each.skin == skin;
        });
        (holder != all.holders.end() ? *holder
                                     : all.holders.emplace_back(ModelSkins::Holder{part.node, skin}))
            .meshes.push_back(std::move(mesh));
    }
    return all;
}

}  // namespace cueline::director
