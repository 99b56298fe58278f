#include "motionlib/formats/gltf/accessors.h"

#include <bit>
#include <cstring>

#include "motionlib/formats/model_file.h"

namespace cueline::motionlib::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie");

constexpr std::size_t most_items = 3 * model_limits::triangles;
constexpr std::size_t most_numbers = 500'000'000;  // in a whole file
static_assert(most_items < std::size_t(1) << std::numeric_limits<float>::digits);

/// Calls `use` with a value of that type.
template <class Use>
void with_component(int type, Use use) {
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return use(std::int8_t());
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return use(std::uint8_t());
        case TINYGLTF_COMPONENT_TYPE_SHORT: return use(std::int16_t());
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return use(std::uint16_t());
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return use(std::uint32_t());
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return use(float());
        default: throw Fault("there is no component type {}", type);
    }
}

}  // namespace

void normalise(Numbers& numbers, const tinygltf::Accessor& accessor) {
    if (!accessor.normalized) return;
    with_component(accessor.componentType, [&]<class Component>(Component) {
        if constexpr (std::is_integral_v<Component>)
            numbers = (numbers / float(std::numeric_limits<Component>::max())).cwiseMax(-1.0F);
    });
}

Numbers Accessors::read(int index, int width) {
    const tinygltf::Accessor& accessor = item_of(document_.core.accessors, index, "accessor");
    return within("accessor", index, [&] {
        if (width_of(index) != width)
            throw Fault("its items have {} numbers, and {} are needed", width_of(index), width);
        Numbers numbers = zeros(width, accessor.count);
        if (accessor.bufferView >= 0)
            fill(numbers, accessor.bufferView, accessor.byteOffset, accessor.componentType);
        if (accessor.sparse.isSparse) patch(numbers, accessor);
        normalise(numbers, accessor);
        return numbers;
    });
}

int Accessors::width_of(int index) const {
    return tinygltf::GetNumComponentsInType(
        std::uint32_t(item_of(document_.core.accessors, index, "accessor").type));
}

Numbers Accessors::zeros(int width, std::size_t count) {
    if (count > most_items) throw Fault("it has {} items; the limit is {}", count, most_items);
    spend(std::size_t(width) * count);
    return Numbers::Zero(width, Eigen::Index(count));
}

void Accessors::spend(std::size_t numbers) {
    spent_ += numbers;
    if (spent_ > most_numbers) throw Fault("the file comes to more than {} numbers", most_numbers);
}

void Accessors::fill(Numbers& numbers, int view, std::size_t offset, int component_type) {
    const std::string_view bytes = buffers_.view(view);
    const auto count = std::size_t(numbers.cols());
    const auto width = std::size_t(numbers.rows());
    with_component(component_type, [&](auto component) {
        const std::size_t size = width * sizeof component;
        const std::size_t given = document_.core.bufferViews[view].byteStride;
        const std::size_t stride = given > 0 ? given : size;
        if (count > 0 && (offset > bytes.size() || (count - 1) * stride + size > bytes.size() - offset))
            throw Fault("it reaches past the end of buffer view {}, which has {} bytes", view, bytes.size());
        float* out = numbers.data();
        for (std::size_t item = 0; item < count; ++item) {
            for (std::size_t k = 0; k < width; ++k) {
                std::memcpy(&component, &bytes[offset + item * stride + k * sizeof component],
                            sizeof component);
                *out++ = float(component);
            }
        }
    });
}

/// A sparse accessor lists the items that differ from its buffer view, or from zero.
void Accessors::patch(Numbers& numbers, const tinygltf::Accessor& accessor) {
    const auto& sparse = accessor.sparse;
    Numbers places = zeros(1, std::size_t(sparse.count));
    Numbers values = zeros(int(numbers.rows()), std::size_t(sparse.count));
    fill(places, sparse.indices.bufferView, std::size_t(sparse.indices.byteOffset),
         sparse.indices.componentType);
    fill(values, sparse.values.bufferView, std::size_t(sparse.values.byteOffset), accessor.componentType);
    for (Eigen::Index i = 0; i < places.size(); ++i) {
        if (!(places(i) >= 0 && places(i) < float(numbers.cols())))
            throw Fault("it has {} items, and a sparse value for item {}", numbers.cols(), places(i));
        numbers.col(Eigen::Index(places(i))) = values.col(i);
    }
}

}  // namespace cueline::motionlib::gltf
