// glTF 2.0, as one file. Assimp's own writer binds characters with the same bone names to one rig.
#pragma once

#include <map>

#include "motionlib/import/trs.h"
#include "scene/mesh.h"

namespace cueline::motionlib {

class GltfWriter {
public:
    /// Every animated node will have this many frames.
    GltfWriter(std::size_t frames, double frame_time, const std::string& animation);
    ~GltfWriter();

    /// Returns the node's number. A name that is taken gets a number of its own. `original` is kept in the
    /// node's extras.
    int add_node(const std::string& name, int parent = -1, const Trs& place = {},
                 const std::string& original = {});

    /// The same for a node of a model, which keeps its name even if that is taken.
    int copy_node(const std::string& name, int parent, const Trs& place);

    /// Meshes that are given again, in the same colour, are written once. They have to outlive the writer.
    /// Each has all the `morphs` that are named, as glTF demands, and no others.
    void set_meshes(int node, std::span<const scene::Mesh> meshes, scene::Color owner,
                    const std::vector<std::string>& morphs = {});

    struct Bone {
        int node = 0;
        Transform offset;  ///< from the meshes' space to the node's
    };
    /// For the meshes of `nodes`. With none, it still tells an importer which nodes are bones. `skeleton` is
    /// the bone that all others are under, if that is known.
    void add_skin(const std::string& name, const std::vector<int>& nodes, std::span<const Bone> bones,
                  int skeleton = -1);

    /// A node in its parent's space, frame by frame. glTF has no visibility, so a scale of 0 hides the node.
    /// That is written as next to nothing, and comes and goes in one step.
    struct Track {
        std::vector<Eigen::Vector3f> positions;
        std::vector<Eigen::Vector4f> rotations;
        std::vector<Eigen::Vector3f> scales;

        void add(const Trs& place);
        Trs front() const;
    };

    /// Which channels are written even if they stay as the node was added.
    enum class Keep : std::uint8_t { nothing, rotation, all };
    void animate(int node, const Track& track, Keep keep = Keep::nothing);

    /// The place and rotation of a node that rests outside the frames which the track covers.
    void animate_from(std::size_t first_frame, int node, const Track& track);

    /// Frame by frame, the weight of each of the node's morphs. It rests with those of the first frame.
    void morph(int node, const std::vector<float>& weights);

    struct Lens {
        double aspect = 1;
        std::vector<double> fields_of_view;  ///< radians from top to bottom, frame by frame; at least one
        std::string id;                      ///< for the node's extras, with the next three
        double millimetres = 0;
        double sensor = 0;
        std::vector<std::array<double, 2>> shots;  ///< the seconds at which each starts and ends
    };
    /// A zoom is written with KHR_animation_pointer. A reader without that keeps the first field of view.
    void set_camera(int node, const Lens& lens, std::size_t first_frame = 0);

    void set_copyright(const std::string& text);

    /// For KHR_lights_punctual. It shines along the node's -Z.
    struct Light {
        scene::Color color;
        double intensity = 1;                      ///< candelas; lux if it has no reach
        std::optional<double> reach;               ///< none if its rays are parallel
        std::optional<double> cone;                ///< radians from the middle of its beam to the edge
        std::vector<std::array<double, 2>> spans;  ///< for the node's extras: the seconds for which it is on
    };
    void set_light(int node, const Light& light);

    /// The bytes of a .glb, or of a .gltf with everything embedded.
    std::string finish(bool binary);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace cueline::motionlib
