#include "motionlib/import/welding.h"

#include <meshoptimizer.h>

namespace cueline::motionlib {

void weld(scene::Mesh& mesh) {
    if (mesh.triangles.empty()) return;
    const auto each_list = [&](auto visit) {
        std::apply([&](auto&... lists) { ((lists.empty() ? void() : visit(lists)), ...); },
                   std::tie(mesh.positions, mesh.normals, mesh.uvs, mesh.colors, mesh.glow_uvs, mesh.alphas));
    };
    std::vector<meshopt_Stream> streams;
    each_list([&](const auto& list) { streams.push_back({list.data(), sizeof list[0], sizeof list[0]}); });

    std::uint32_t* corners = mesh.triangles[0].data();
    const std::size_t corner_count = 3 * mesh.triangles.size();
    std::vector<std::uint32_t> numbers(mesh.positions.size());
    const std::size_t count = meshopt_generateVertexRemapMulti(
        numbers.data(), corners, corner_count, numbers.size(), streams.data(), streams.size());
    meshopt_remapIndexBuffer(corners, corners, corner_count, numbers.data());
    each_list([&](auto& list) {
        meshopt_remapVertexBuffer(list.data(), list.data(), list.size(), sizeof list[0], numbers.data());
        list.resize(count);
    });
}

}  // namespace cueline::motionlib
