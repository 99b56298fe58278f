#include "motionlib/formats/gltf/draco_mesh.h"

#include <draco/compression/decode.h>

#include "motionlib/formats/gltf/document.h"

namespace cueline::motionlib::gltf {

DracoMesh::DracoMesh(std::string_view bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) throw Fault("its Draco data is damaged: {}", decoded.status().error_msg());
    mesh_ = std::move(decoded).value();
}

DracoMesh::~DracoMesh() = default;

std::size_t DracoMesh::vertex_count() const {
    return mesh_->num_points();
}

std::size_t DracoMesh::triangle_count() const {
    return mesh_->num_faces();
}

void DracoMesh::copy_indices(Eigen::MatrixXf& indices) const {
    float* out = indices.data();
    for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh_->face(face)) *out++ = float(corner.value());
    }
}

void DracoMesh::copy_attribute(std::uint32_t id, Eigen::MatrixXf& values) {
    const int number = mesh_->GetAttributeIdByUniqueId(id);
    if (number < 0) throw Fault("its Draco data has no attribute {}", id);
    draco::PointAttribute& attribute = *mesh_->attribute(number);
    attribute.set_normalized(false);  // it is the accessor that says so
    for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute.mapped_index(point);
        if (value.value() >= attribute.size() ||
            !attribute.ConvertValue(value, std::int8_t(values.rows()), values.col(point.value()).data()))
            throw Fault("attribute {} of its Draco data is damaged", id);
    }
}

}  // namespace cueline::motionlib::gltf
