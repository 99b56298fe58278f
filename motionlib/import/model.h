// What a model or clip file holds, in the file's own axes and units, before anything is made of it.
#pragma once

#include <map>

#include "scene/mesh.h"

namespace cueline::motionlib {

using scene::Quat;
using scene::Vec3;
using Transform = Eigen::Affine3d;

/// One for each node of a model, in the space of the model as a whole.
using NodePoses = std::vector<Transform>;

struct Model {
    struct Node {
        std::string name;
        int parent = -1;  ///< an earlier node
        Transform rest = Transform::Identity();
        bool is_joint = true;  ///< or else a pivot, or the holder of a skin, which can play no role
    };
    struct Bone {
        int node = 0;
        Transform offset = Transform::Identity();  ///< from the mesh's space to the node's
    };
    struct Part {
        int node = 0;
        scene::Mesh mesh;
        std::vector<Bone> bones;  ///< what the skin's joints count; none if it is rigid
    };
    template <class Value>
    struct Key {
        double time = 0;  ///< seconds
        Value value;
    };
    /// Takes the place of a node's rest. Each list has at least one key.
    struct Channel {
        int node = 0;
        std::vector<Key<Vec3>> positions;
        std::vector<Key<Quat>> rotations;
        std::vector<Key<Vec3>> scales;
    };
    struct Recording {
        std::string name;
        double duration = 0;
        double frame_time = 0;  ///< 0 unless it is made of even frames
        std::vector<Channel> channels;
    };

    std::string file;
    std::string version;  ///< tells it from any other file, and from this one once it has changed
    std::vector<std::string> side_files;  ///< the buffers, materials and textures that it refers to
    std::vector<Node> nodes;
    std::vector<Part> parts;
    std::vector<Recording> recordings;
    std::map<std::string, std::string> declared_roles;  ///< to names of nodes, if the file has such a map
    std::vector<std::string> warnings;                  ///< each names the file

    /// Whether `node` is `ancestor`, or hangs from it.
    bool is_under(int node, int ancestor) const;

    /// The lowest node that both are under, or -1.
    int fork_of(int a, int b) const;

    std::vector<std::vector<int>> children() const;
};

NodePoses rest_pose(const Model& model);
NodePoses recorded_pose(const Model& model, const Model::Recording& recording, double time);

/// The same, but with each node in its parent's space.
NodePoses recorded_locals(const Model& model, const Model::Recording& recording, double time);

/// The pose in which the skins were bound, which may not be the one that the nodes were saved in.
NodePoses bind_pose(const Model& model);

/// Every part in that pose. Each is skinned, and its joints count the model's nodes.
scene::Meshes posed_meshes(const Model& model, const NodePoses& poses);

/// Without its scale.
Quat rotation_in(const Transform& transform);

}  // namespace cueline::motionlib
