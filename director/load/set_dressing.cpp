// Imported models as props and levels.
#include <fmt/format.h>

#include "director/load/casting.h"
#include "director/load/furniture/furnishing.h"
#include "director/load/model_parts.h"
#include "planner/objects/kinds.h"
#include "scene/limits.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

constexpr double largest_level = 5000;  // metres across

struct FittedModel {
    scene::PropLook look;
    Vec3 size;
    std::optional<double> surface;  ///< metres over its base
    std::vector<std::string> complaints;
};

/// The height over its base that is sat, lain or stood on: the middle one of those found around its centre.
std::optional<double> surface_of(const scene::Meshes& meshes, const Eigen::AlignedBox3d& bounds) {
    const scene::Terrain terrain(meshes);
    std::vector<double> heights;
    for (const double x : {-0.15, 0.0, 0.15}) {
        for (const double z : {-0.15, 0.0, 0.15}) {
            if (const auto height =
                    terrain.floor_under(bounds.center() + bounds.sizes().cwiseProduct(Vec3(x, 1, z))))
                heights.push_back(*height - bounds.min().y());
        }
    }
    std::ranges::sort(heights);
    return heights.empty() ? std::nullopt : std::optional(heights[heights.size() / 2]);
}

/// Models come at any scale, and actors have to use them. What matters is the length of a bed or a key, the
/// height of a chair's seat, and of anything else its height.
double scale_to_suit(const scene::Kind& kind, const scene::Meshes& meshes,
                     const Eigen::AlignedBox3d& bounds) {
    if (kind.is("portable") || kind.size.z() > 2 * kind.size.y())
        return kind.size.maxCoeff() / bounds.sizes().maxCoeff();
    const std::optional<double> seat =
        kind.is("seat") && kind.surface < 1 ? surface_of(meshes, bounds) : std::nullopt;
    const bool is_plausible = seat && *seat > 0.2 * bounds.sizes().y();
    return is_plausible ? kind.surface * kind.size.y() / *seat : kind.size.y() / bounds.sizes().y();
}

/// A level keeps its origin, and it and scenery keep their size.
FittedModel fitted(const motionlib::Model& model, const scene::Kind& kind, const std::optional<Vec3>& size) {
    scene::Meshes meshes = posed_meshes(model, rest_pose(model));
    if (meshes.empty()) throw scene::FileError(model.file, "has no mesh");
    const Eigen::AlignedBox3d bounds = bounds_of(meshes);
    const Vec3 own = bounds.sizes().cwiseMax(std::max(1e-4 * bounds.sizes().maxCoeff(), 1e-9));
    Vec3 scale = Vec3::Ones();
    if (size) {
        scale = size->cwiseQuotient(own);
    } else if (!kind.is("level") && !kind.is("scenery")) {
        scale *= scale_to_suit(kind, meshes, bounds);
    }
    FittedModel result{.size = own.cwiseProduct(scale).cwiseMax(0.005)};
    if (const double limit = kind.is("level") ? largest_level : scene::limits::prop_size;
        !(result.size.maxCoeff() <= limit)) {
        throw scene::FileError(
            model.file, fmt::format("would be {:.0f} m across, and the limit is {} m; give the prop a size",
                                    result.size.maxCoeff(), limit));
    }
    const Vec3 base =
        kind.is("level") ? Vec3::Zero() : Vec3(bounds.center().x(), bounds.min().y(), bounds.center().z());
    for (scene::Mesh& mesh : meshes) {
        mesh.skin.clear();
        mesh.morphs.clear();
        mesh.transform(Eigen::Scaling(scale) * Eigen::Translation3d(-base));
    }
    if (kind.is("surface") || kind.surface < 1) result.surface = surface_of(meshes, bounds_of(meshes));
    // Its handles are no part of a door's thickness.
    if (kind.cuts_walls() && !size) result.size.z() = kind.size.z();
    result.look = share_among_parts(model, std::move(meshes), kind, result.size, result.complaints);
    return result;
}

std::string numbers_of(const Vec3& v) {
    return fmt::format("{} {} {} ", v.x(), v.y(), v.z());
}

/// What decides which meshes move.
std::string parts_of(const scene::Kind& kind) {
    std::string text;
    for (const scene::Kind::MovingPart& part : kind.parts)
        text += numbers_of(part.at.on(kind.size)) + scene::listed(part.meshes);
    return text;
}

/// A door in the open may be meant, as a gate is. One that has just missed a wall is not.
void report_loose_doors(const scene::Set& set, scene::Diagnostics& diagnostics) {
    for (const scene::StagedProp& prop : set.props) {
        if (!prop.kind->cuts_walls()) continue;
        const Vec3 middle = prop.start.mark.at + Vec3::UnitY();
        double gap = HUGE_VAL;
        set.solids->index.each_in(scene::box_round(middle, 1), [&](std::size_t number) {
            const scene::Solid& solid = set.solids->all[number];
            const bool is_parallel = std::abs(solid.forward.dot(scene::ahead(prop.start.mark.facing))) < 0.5;
            if (!solid.prop && !solid.block.walkable && is_parallel)
                gap = std::min(gap, solid.block.distance(middle));
        });
        if (gap < 1 && !prop.is_in_a_wall)
            diagnostics.push_back(scene::warning(
                scene::Code::odd_value, {prop.id},
                fmt::format("prop \"{}\" is {:.1f} m from a wall, and cuts no opening; move it onto the wall",
                            prop.id, gap)));
    }
}

}  // namespace

scene::Set dress_set(const scene::Scene& scene, const scene::ActionLibrary& actions, Assets& assets,
                     scene::Diagnostics& diagnostics) {
    std::vector<scene::StagedProp> props = planner::stage_props(scene, actions, diagnostics);
    std::string terrain_key;
    for (std::size_t i = 0; i < props.size(); ++i) {
        const scene::Prop& entry = scene.props[i];
        scene::StagedProp& prop = props[i];
        const FileTrouble trouble(scene, assets, diagnostics, "prop", prop.id);
        const auto note_if_terrain = [&](const std::string& key) {
            if (prop.is_terrain())
                terrain_key += fmt::format("{} {} {}\n", key, numbers_of(entry.at), entry.facing);
        };
        if (entry.furniture) note_if_terrain(furniture::furnish(prop, entry, assets, trouble));
        if (!prop.model && !entry.model && prop.kind->is("level"))
            trouble.report(scene::Severity::warning, scene::Code::missing_file, "a set needs a \"model\"");
        if (!entry.model) continue;
        trouble.with_model(*entry.model, "a plain shape stands in", [&](const auto& whole) {
            prop.mesh_names = trouble.check_hidden(*whole, entry.hide);
            const auto model = assets.without(whole, entry.hide);
            const std::string key =
                fmt::format("prop {} {} {} {} {}", prop.kind->name, parts_of(*prop.kind),
                            entry.size.has_value(), numbers_of(prop.size), Assets::key_of({model}));
            const auto fit =
                assets.remember<FittedModel>(key, [&] { return fitted(*model, *prop.kind, entry.size); });
            prop.model = {fit, &fit->look};
            prop.size = fit->size;
            for (const std::string& complaint : fit->complaints)
                trouble.report(scene::Severity::warning, scene::Code::file_warning, complaint);
            if (fit->surface || prop.kind->is("vehicle")) {
                scene::Kind kind = *prop.kind;
                if (fit->surface) kind.surface = *fit->surface / fit->size.y();
                centre_wheels(fit->look, kind);
                prop.kind = std::make_shared<const scene::Kind>(std::move(kind));
            }
            note_if_terrain(key);
        });
    }
    const auto build = [&](std::shared_ptr<const scene::Terrain> terrain) {
        scene::Set set = scene::build_set(scene.rooms, std::move(props), std::move(terrain));
        set.ground = scene.ground;
        set.ground_color = scene.ground_color;
        return set;
    };
    if (terrain_key.empty()) {
        scene::Set set = build(nullptr);
        report_loose_doors(set, diagnostics);
        return set;
    }
    const auto terrain = assets.remember<scene::Terrain>("terrain " + terrain_key, [&] {
        scene::Meshes meshes;
        for (const scene::StagedProp& prop : props) {
            if (!prop.is_terrain()) continue;
            for (const scene::Mesh& mesh : prop.model->fixed)
                meshes.emplace_back(mesh).transform(prop.start.mark.transform());
        }
        return meshes;
    });
    return build(terrain);
}

}  // namespace cueline::director
