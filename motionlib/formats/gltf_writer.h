// glTF 2.0, as one file. Assimp's own writer binds characters with the same bone names to one rig.
#pragma once

#include <map>

#include "ik/skeleton.h"
#include "scene/mesh.h"

namespace cueline::motionlib {

class GltfWriter {
public:
    /// Every animated node will have this many frames.
    GltfWriter(std::size_t frames, double frame_time);
    ~GltfWriter();

    /// Returns the node's number. A name that is taken gets a number of its own. `original` is kept in the
    /// node's extras.
    int add_node(const std::string& name, int parent = -1, const ik::Frame& place = {},
                 const std::string& original = {});

    /// Meshes that are given again, in the same colour, are written once. They have to outlive the writer.
    /// Each has all the `morphs` that are named, as glTF demands, and no others.
    void set_meshes(int node, std::span<const scene::Mesh> meshes, scene::Color owner,
                    const std::vector<std::string>& morphs = {});

    /// `bind` has each joint's frame in the pose that the meshes of the nodes are in.
    void set_skin(const std::vector<int>& nodes, std::vector<int> joints, std::span<const ik::Frame> bind);

    /// In its parent's frame. What stays as the node was added is left out.
    void animate(int node, std::span<const ik::Frame> frames);

    /// Frame by frame, the weight of each of the node's morphs.
    void morph(int node, const std::vector<float>& weights);

    /// glTF has no visibility, so a scale of 0, which is written as next to nothing, hides the node.
    void scale(int node, std::span<const double> scales);

    struct Lens {
        double aspect = 1;
        double field_of_view = 0;  ///< radians, top to bottom
        double millimetres = 0;    ///< for the node's extras, with the next two
        double sensor = 0;
        std::vector<std::array<double, 2>> shots;  ///< the seconds at which each starts and ends
    };
    void set_camera(int node, const Lens& lens);

    /// The bytes of a .glb, or of a .gltf with everything embedded.
    std::string finish(bool binary);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace cueline::motionlib
