#include "motionlib/formats/skin_weights.h"

namespace cueline::motionlib {

void offer_weight(scene::SkinWeights& skin, std::size_t bone, float weight) {
    const auto lightest = std::ranges::min_element(skin.weights);
    if (!(weight > *lightest) || !std::isfinite(weight)) return;
    *lightest = weight;
    skin.joints[lightest - skin.weights.begin()] = std::uint16_t(bone);
}

void normalise_weights(Model::Part& part) {
    for (std::size_t i = 0; i < part.mesh.skin.size(); ++i) {
        scene::SkinWeights& skin = part.mesh.skin[i];
        auto weights = Eigen::Vector4f::Map(skin.weights.data());
        if (weights.sum() > 0) {
            weights /= weights.sum();
            continue;
        }
        const auto nearest = std::ranges::min_element(part.bones, {}, [&](const Model::Bone& bone) {
            return (bone.offset * part.mesh.positions[i].cast<double>()).norm();
        });
        skin = {{std::uint16_t(nearest - part.bones.begin())}, {1}};
    }
}

}  // namespace cueline::motionlib
