#include "motionlib/import/limb_bends.h"

#include <algorithm>

namespace cueline::motionlib {
namespace {

/// Adds a vertex at that share of the way from one to another, and gives its number.
std::uint32_t add_vertex_between(scene::Mesh& mesh, std::uint32_t from, std::uint32_t to, float share) {
    const auto add_mix = [&]<class Value>(std::vector<Value>& list) {
        if (!list.empty()) list.push_back(Value(list[from] + share * (list[to] - list[from])));
    };
    add_mix(mesh.positions);
    add_mix(mesh.normals);
    add_mix(mesh.uvs);
    add_mix(mesh.glow_uvs);
    add_mix(mesh.alphas);
    for (scene::Morph& morph : mesh.morphs) add_mix(morph.shifts);
    mesh.normals.back().normalize();
    if (!mesh.colors.empty()) mesh.colors.push_back(blend(mesh.colors[from], mesh.colors[to], share));
    mesh.skin.push_back(mesh.skin[share < 0.5 ? from : to]);
    return std::uint32_t(mesh.positions.size() - 1);
}

/// Where the bone of one role ends, and that of the next begins.
class MadeUpJoint {
public:
    MadeUpJoint(const Humanoid& humanoid, int role, const std::vector<int>& roles)
        : place_(humanoid.places[role]),
          along_((place_ - humanoid.places[role - 1]).normalized()),
          half_width_(0.12 * humanoid.bone(role - 1)),
          above_(role - 1),
          roles_(roles) {}

    void bend(scene::Mesh& mesh, std::uint16_t new_node) const {
        cut(mesh, -half_width_);
        cut(mesh, half_width_);
        for (std::uint32_t i = 0; i < mesh.positions.size(); ++i) {
            const auto share = float(std::clamp(0.5 + beyond(mesh, i) / (2 * half_width_), 0.0, 1.0));
            auto& [nodes, weights] = mesh.skin[i];
            float moved = 0;
            for (int k = 0; k < 4; ++k) {
                if (roles_[nodes[k]] != above_) continue;
                moved += share * weights[k];
                weights[k] *= 1 - share;
            }
            if (moved == 0) continue;
            const auto lightest = std::ranges::min_element(weights);
            *lightest += moved;
            nodes[lightest - weights.begin()] = new_node;
        }
    }

private:
    double beyond(const scene::Mesh& mesh, std::uint32_t vertex) const {
        return along_.dot(mesh.positions[vertex].cast<double>() - place_);
    }

    bool carries(const scene::SkinWeights& skin) const {
        return roles_[skin.joints[std::ranges::max_element(skin.weights) - skin.weights.begin()]] == above_;
    }

    /// Each triangle of the limb that spans that distance from the joint becomes three.
    void cut(scene::Mesh& mesh, double distance) const {
        const auto is_past = [&](std::uint32_t vertex) { return beyond(mesh, vertex) > distance; };
        const auto crossing = [&](std::uint32_t from, std::uint32_t to) {
            const double start = beyond(mesh, from);
            return add_vertex_between(mesh, from, to, float((distance - start) / (beyond(mesh, to) - start)));
        };
        for (std::size_t i = 0, count = mesh.triangles.size(); i < count; ++i) {
            std::array corners = mesh.triangles[i];
            if (std::ranges::count_if(corners, is_past) % 3 == 0 ||
                std::ranges::none_of(corners, [&](std::uint32_t each) { return carries(mesh.skin[each]); }))
                continue;
            while (is_past(corners[1]) != is_past(corners[2]))
                std::ranges::rotate(corners, corners.begin() + 1);
            const auto [alone, b, c] = corners;
            const std::uint32_t to_b = crossing(alone, b);
            const std::uint32_t to_c = crossing(alone, c);
            mesh.triangles[i] = {alone, to_b, to_c};
            mesh.triangles.push_back({to_b, b, c});
            mesh.triangles.push_back({to_b, c, to_c});
        }
    }

    Vec3 place_;
    Vec3 along_;
    double half_width_;  ///< of the band in which the skin passes from one bone to the other
    int above_;
    const std::vector<int>& roles_;
};

}  // namespace

void bend_stiff_limbs(const Humanoid& humanoid, scene::Meshes& meshes, std::vector<int>& roles) {
    const auto bend_at = [&](int role) {
        roles.push_back(role);
        for (scene::Mesh& mesh : meshes)
            MadeUpJoint(humanoid, role, roles).bend(mesh, std::uint16_t(roles.size() - 1));
    };
    for (const Side side : both_sides) {
        if (const int elbow = on_side(side, joint::left_forearm); !humanoid.map.has(elbow)) bend_at(elbow);
        const int knee = on_side(side, joint::left_leg);
        if (humanoid.map.has(knee)) continue;
        bend_at(knee);
        if (!humanoid.map.has(knee + 1)) bend_at(knee + 1);  // which keeps the sole flat on the floor
    }
}

}  // namespace cueline::motionlib
