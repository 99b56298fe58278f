// A model's parts as glTF wants them: by node, and with one skin for all that are on a node.
#pragma once

#include "motionlib/import/model.h"

namespace cueline::director {

struct ModelSkins {
    struct Holder {
        int node = 0;
        std::optional<std::size_t> skin;  ///< none for rigid parts
        scene::Meshes meshes;             ///< whose joints count the skin's bones
    };
    std::vector<Holder> holders;  ///< a node has more than one only if its parts are bound in different ways
    std::vector<std::vector<motionlib::Model::Bone>> skins;
};

/// Parts share a skin unless they disagree on where a bone was bound.
ModelSkins skins_of(const motionlib::Model& model);

}  // namespace cueline::director
