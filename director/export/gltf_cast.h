// The actors of a glTF.
#pragma once

#include <deque>
#include <set>

#include "director/export/armature.h"
#include "director/export/model_skins.h"
#include "director/export/options.h"
#include "motionlib/formats/gltf_writer.h"

namespace cueline::director {

/// A node that a prop can be parented to.
struct Carrier {
    int node = 0;
    motionlib::NodePoses places;  ///< in the file's world, frame by frame, as if it were never hidden
};

/// The writer refers to its meshes.
class GltfCast {
public:
    GltfCast(const Performance& performance, const ExportOptions& options, motionlib::GltfWriter& writer)
        : performance_(performance), options_(options), writer_(writer) {}

    /// Returns the carriers of those joints of the actor's body.
    std::map<int, Carrier> add(ActorId actor, const std::set<int>& carrying);

private:
    /// A node whose meshes have morphs, and their names.
    struct Face {
        int node = 0;
        std::vector<std::string> morphs;
    };
    struct Motion {
        std::vector<motionlib::GltfWriter::Track> tracks;  ///< one for each node of the armature
        std::vector<scene::Face> faces;
        std::map<int, Carrier> carriers;
    };

    const motionlib::Skin& skin_for(ActorId actor);
    Motion motion_of(ActorId actor, const Armature& armature, const std::set<int>& carrying) const;

    // `nodes` has the writer's number for each of the armature's numbers.
    std::vector<Face> add_skin(ActorId actor, const motionlib::Skin& skin, const std::vector<int>& nodes);
    std::vector<Face> add_model(ActorId actor, const motionlib::Model& model, const std::vector<int>& nodes);

    const Performance& performance_;
    const ExportOptions& options_;
    motionlib::GltfWriter& writer_;
    std::map<std::pair<const motionlib::Body*, scene::Appearance>, motionlib::Skin> skins_;
    std::deque<ModelSkins> models_;
};

}  // namespace cueline::director
