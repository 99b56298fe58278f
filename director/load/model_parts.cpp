#include "director/load/model_parts.h"

#include <utility>

#include <fmt/format.h>

#include "scene/text.h"

namespace cueline::director {
namespace {

std::string names_over(const motionlib::Model& model, const motionlib::Model::Part& part) {
    std::string names = part.mesh.name;
    // What holds the whole model is no part of it.
    const auto holds_all = [&](int node) {
        return std::ranges::all_of(model.parts,
                                   [&](const auto& each) { return model.is_under(each.node, node); });
    };
    for (int node = part.node; node >= 0 && !holds_all(node); node = model.nodes[node].parent)
        names += " " + model.nodes[node].name;
    return scene::lowered(names);
}

/// The part with the longest word that is in the names, and of those the nearest.
std::optional<scene::MovingId> part_for(const scene::Kind& kind, const scene::Vec3& size,
                                        const std::string& names, const scene::Vec3& middle) {
    std::optional<scene::MovingId> best;
    std::pair<std::size_t, double> best_fit;
    for (const scene::MovingId id : kind.parts.ids()) {
        const scene::Kind::MovingPart& part = kind.parts[id];
        const scene::Vec3 place = (part.at.on(size) + part.grip.value_or(part.at).on(size)) / 2;
        for (const std::string& word : part.meshes) {
            const std::pair fit(word.size(), -(place - middle).norm());
            if (names.find(scene::lowered(word)) == std::string::npos || (best && fit <= best_fit)) continue;
            best = id;
            best_fit = fit;
        }
    }
    return best;
}

}  // namespace

scene::PropLook share_among_parts(const motionlib::Model& model, scene::Meshes meshes,
                                  const scene::Kind& kind, const scene::Vec3& size,
                                  std::vector<std::string>& complaints) {
    scene::PropLook look;
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        const std::optional<scene::MovingId> part =
            kind.parts.empty() ? std::nullopt
                               : part_for(kind, size, names_over(model, model.parts[i]),
                                          scene::bounds_of({meshes[i]}).center());
        (part ? look.parts[*part] : look.fixed).push_back(std::move(meshes[i]));
    }
    const std::optional<scene::MovingId> hinge = kind.hinge();
    if (!hinge || look.parts.contains(*hinge)) return look;
    if (kind.is("opening")) {
        look.parts[*hinge] = std::exchange(look.fixed, {});
    } else if (const std::vector<std::string>& words = kind.parts[*hinge].meshes; !words.empty()) {
        complaints.push_back(fmt::format("no mesh of its model has {} in its name, so no part of it moves",
                                         scene::listed(words, "or")));
    }
    return look;
}

void centre_wheels(const scene::PropLook& look, scene::Kind& kind) {
    for (const auto& [id, meshes] : look.parts) {
        scene::Kind::MovingPart& part = kind.parts[id];
        if (part.rolls || part.steers != 0) part.at = {.metres = bounds_of(meshes).center()};
    }
}

}  // namespace cueline::director
