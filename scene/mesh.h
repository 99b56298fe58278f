// Triangles and their look: all that the view and the exporter know of any model.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "scene/color.h"
#include "scene/geometry.h"

namespace cueline::scene {

struct Texture {
    std::string encoded;  ///< a PNG or JPEG file
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;  ///< rows from the top

    bool is_jpeg() const { return encoded.starts_with("\xff\xd8"); }
};

/// How a texture is read between its pixels, and beyond its edges.
struct Sampling {
    enum class Wrap : std::uint8_t { repeat, clamp, mirror };
    std::array<Wrap, 2> wrap{};  ///< across and down
    bool nearest = false;        ///< its pixels are seen as squares

    bool operator==(const Sampling&) const = default;
};

/// The light that a surface gives off, which is added to what it reflects.
struct Glow {
    Color color;
    std::shared_ptr<const Texture> texture;  ///< multiplied by the colour
    Sampling sampling;

    bool operator==(const Glow&) const = default;
};

/// The alpha of a place on a mesh is its texture's times its vertices'. It counts only where the material is
/// cut out or blended.
struct Material {
    std::string name;
    Color color{0xff, 0xff, 0xff};
    double tint = 0;  ///< the share of the colour that is the actor's or the prop's own
    double opacity = 1;
    std::shared_ptr<const Texture> texture;
    bool cut_out = false;  ///< it has holes where the texture is clear
    bool two_sided = false;
    double cutoff = 0.5;   ///< the alpha below which it has a hole, if it is cut out
    bool blended = false;  ///< its opacity is multiplied by the alpha
    bool unlit = false;    ///< its shading is painted on, as a scan's is
    Sampling sampling;
    Glow glow;

    Color worn_by(Color owner) const { return blend(color, owner, tint); }
};

/// The joints that carry a vertex. The weights sum to 1.
struct SkinWeights {
    std::array<std::uint16_t, 4> joints{};
    std::array<float, 4> weights{};
};

/// A change of shape, such as a blink.
struct Morph {
    std::string name;
    std::vector<Eigen::Vector3f> shifts;  ///< one for each vertex
};

/// Counter-clockwise from outside.
struct Mesh {
    std::string name;
    Material material;
    std::vector<Eigen::Vector3f> positions;
    std::vector<Eigen::Vector3f> normals;
    // Each of these has an entry for each vertex, or none.
    std::vector<Eigen::Vector2f> uvs;  ///< from the texture's top left corner
    std::vector<Color> colors;         ///< multiplied by the material's
    std::vector<SkinWeights> skin;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    std::vector<Morph> morphs;
    // Each of these has an entry for each vertex, or none.
    std::vector<Eigen::Vector2f> glow_uvs;
    std::vector<float> alphas;  ///< from 0 to 1

    /// Flat and convex.
    void add_face(std::span<const Vec3> corners);

    // Each fills the box, about its upright axis.
    void add_box(const Eigen::AlignedBox3d& box);
    void add_ball(const Eigen::AlignedBox3d& box);
    /// `taper` is the top's width over the base's: 0 makes a cone.
    void add_cylinder(const Eigen::AlignedBox3d& box, double taper = 1);

    /// One that mirrors still leaves the triangles facing out.
    void transform(const Eigen::Affine3d& change);

    /// Gives each vertex the mean normal of the triangles that share it.
    void smooth_normals();
};

using Meshes = std::vector<Mesh>;

Eigen::AlignedBox3d bounds_of(const Meshes& meshes);

}  // namespace cueline::scene
