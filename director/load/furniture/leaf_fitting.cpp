#include "director/load/furniture/leaf_fitting.h"

#include <utility>

#include <fmt/format.h>

#include "scene/text.h"

namespace cueline::director::furniture {
namespace {

using scene::Vec3;

/// The digit after `mark` in the mesh's name.
std::optional<char> hinge_number(const scene::Mesh& mesh, std::string_view mark) {
    const std::size_t found = mesh.name.find(mark);
    const char digit = found == std::string::npos ? ' ' : mesh.name[found + mark.size()];
    return scene::is_digit(digit) ? std::optional(digit) : std::nullopt;
}

struct Leaf {
    scene::Meshes meshes;
    bool hangs_on_the_right = false;  ///< at +X

    double width() const { return bounds_of(meshes).sizes().x(); }
};

/// Leaves the frame in `meshes`. The widest comes first.
std::vector<Leaf> take_leaves(scene::Meshes& meshes) {
    constexpr std::string_view on_a_hinge = "_on_hinge_";
    std::map<char, Leaf> by_number;
    for (const scene::Mesh& mesh : meshes) {
        if (const auto number = hinge_number(mesh, on_a_hinge)) by_number[*number].meshes.push_back(mesh);
    }
    std::erase_if(meshes,
                  [&](const scene::Mesh& mesh) { return hinge_number(mesh, on_a_hinge).has_value(); });
    std::vector<Leaf> leaves;
    for (auto& [number, leaf] : by_number) {
        const double middle = bounds_of(leaf.meshes).center().x();
        for (const scene::Mesh& mesh : meshes) {
            if (hinge_number(mesh, "sweethome3d_hinge_") == number)
                leaf.hangs_on_the_right = scene::bounds_of({mesh}).center().x() > middle;
        }
        leaves.push_back(std::move(leaf));
    }
    std::ranges::stable_sort(leaves, std::greater(), &Leaf::width);
    return leaves;
}

void mirror(scene::Meshes& meshes) {
    for (scene::Mesh& mesh : meshes) mesh.transform(Eigen::Affine3d(Eigen::Scaling(-1.0, 1.0, 1.0)));
}

}  // namespace

scene::PropLook fit_leaves(scene::Meshes meshes, scene::Kind& kind) {
    std::vector<Leaf> leaves = take_leaves(meshes);
    if (leaves.empty() && kind.is("opening")) leaves.push_back({std::exchange(meshes, {})});
    if (leaves.empty()) return {std::move(meshes)};

    // The kind's places are those of a leaf that hangs on the left.
    const bool is_mirrored = leaves.front().hangs_on_the_right;
    if (is_mirrored) mirror(meshes);
    scene::PropLook look{std::move(meshes)};
    const scene::Kind::MovingPart usual = kind.parts[*kind.hinge()];
    const double angle = kind.is("opening") ? usual.angle : scene::radians(60);
    kind.parts = {};
    kind.pieces.clear();
    for (Leaf& leaf : leaves) {
        if (is_mirrored) mirror(leaf.meshes);
        const bool is_on_the_right = leaf.hangs_on_the_right != is_mirrored;
        const Eigen::AlignedBox3d box = bounds_of(leaf.meshes);
        const Vec3 pivot(is_on_the_right ? box.max().x() : box.min().x(), 0, box.center().z());
        const scene::MovingId part = kind.parts.add({.name = fmt::format("leaf{}", kind.parts.size() + 1),
                                                     .state = usual.state,
                                                     .at = {.metres = pivot},
                                                     .angle = is_on_the_right ? -angle : angle});
        kind.pieces.push_back({.low = {{0, 0, -0.5}, {box.min().x(), 0, 0}},
                               .high = {{0, 1, 0.5}, {box.max().x(), 0, 0}},
                               .part = kind.is("opening") ? std::optional(part) : std::nullopt});
        look.parts[part] = std::move(leaf.meshes);
    }
    if (kind.is("opening")) {
        const double shift = kind.pieces.front().high.metres.x() - kind.size.x() / 2;
        kind.grip.metres.x() += shift;
        for (scene::Kind::Place& place : kind.places) place.at.metres.x() += shift;
    }
    return look;
}

}  // namespace cueline::director::furniture
