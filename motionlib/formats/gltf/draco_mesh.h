// A primitive that is compressed by KHR_draco_mesh_compression.
#pragma once

#include <memory>

#include <Eigen/Core>

namespace draco {
class Mesh;
}

namespace cueline::motionlib::gltf {

/// Each method throws Fault.
class DracoMesh {
public:
    explicit DracoMesh(std::string_view bytes);
    ~DracoMesh();

    std::size_t vertex_count() const;
    std::size_t triangle_count() const;

    /// Into a row with room for three to a triangle.
    void copy_indices(Eigen::MatrixXf& indices) const;

    /// Into a column for each vertex. Integers are not scaled.
    void copy_attribute(std::uint32_t id, Eigen::MatrixXf& values);

private:
    std::unique_ptr<draco::Mesh> mesh_;
};

}  // namespace cueline::motionlib::gltf
