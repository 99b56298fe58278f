// Coloured geometry that is gathered so that it is drawn in one call.
#pragma once

#include <vector>

#include "app/view/camera.h"
#include "scene/curve.h"
#include "scene/mesh.h"
#include "scene/scene.h"

namespace cueline::view {

struct Shapes {
    std::vector<Eigen::Vector3f> positions;
    std::vector<Eigen::Vector3f> normals;
    std::vector<scene::Color> colors;
    // Each of these is of use if all its meshes have them.
    std::vector<Eigen::Vector2f> uvs;
    std::vector<Eigen::Vector2f> glow_uvs;
    std::vector<float> alphas;

    std::vector<std::array<std::uint32_t, 3>> triangles;
    std::vector<std::array<std::uint32_t, 2>> lines;

    void add_tube(const scene::Curve& curve, double radius, scene::Color color);
    void add_dashes(const scene::Curve& curve, double radius, scene::Color color);
    void add_ball(const Vec3& centre, double radius, scene::Color color);
    void add_arrowhead(const Vec3& tip, const Vec3& direction, double radius, scene::Color color);
    void add_line(const Vec3& from, const Vec3& to, scene::Color from_color, scene::Color to_color);

    /// As it lies. `owner` is the colour of the actor or the prop.
    void add_mesh(const scene::Mesh& mesh, scene::Color owner);

private:
    struct Ring {
        Vec3 centre;
        Vec3 axis;
        double radius = 0;
        double slope = 0;  ///< the normal's part along the axis
    };
    void add_rings(const std::vector<Ring>& rings, scene::Color color);
    std::uint32_t add_vertex(const Vec3& position, const Vec3& normal, scene::Color color);
};

inline bool is_all_clear(const scene::Material& material) {
    return material.opacity == 0 || (material.cut_out && material.cutoff > 1);
}

}  // namespace cueline::view
