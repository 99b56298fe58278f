// The numbers of a glTF file, as floats whatever they are stored as.
#pragma once

#include "motionlib/formats/gltf/buffers.h"

namespace cueline::motionlib::gltf {

/// A column for each item. A float holds every index that the limits allow.
using Numbers = Eigen::MatrixXf;

/// Scales integers to the range from 0 or -1 to 1, if the accessor says that they are normalised.
void normalise(Numbers& numbers, const tinygltf::Accessor& accessor);

/// Each method throws Fault.
class Accessors {
public:
    Accessors(const Document& document, Buffers& buffers) : document_(document), buffers_(buffers) {}

    /// Each item has `width` numbers.
    Numbers read(int index, int width);

    /// How many numbers each item has.
    int width_of(int index) const;

    /// Room for that many items. A few bytes can ask for any number of them, so all are counted.
    Numbers zeros(int width, std::size_t count);
    void spend(std::size_t numbers);

private:
    void fill(Numbers& numbers, int view, std::size_t offset, int component_type);
    void patch(Numbers& numbers, const tinygltf::Accessor& accessor);

    const Document& document_;
    Buffers& buffers_;
    std::size_t spent_ = 0;
};

}  // namespace cueline::motionlib::gltf
