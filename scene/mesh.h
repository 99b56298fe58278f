#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <Eigen/Core>

namespace cueline::scene {

/// The joints that carry a vertex. The weights sum to 1.
struct SkinWeights {
    std::array<std::uint16_t, 4> joints{};
    std::array<float, 4> weights{};
};

/// Triangles, counter-clockwise from outside, in metres.
struct Mesh {
    std::vector<Eigen::Vector3f> positions;
    std::vector<Eigen::Vector3f> normals;
    std::vector<float> shades;      ///< per vertex, what the owner's colour is multiplied by
    std::vector<SkinWeights> skin;  ///< per vertex; empty on a rigid mesh
    std::vector<std::array<std::uint32_t, 3>> triangles;
};

}  // namespace cueline::scene
