#include "director/load/furniture/furnishing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "director/load/furniture/leaf_fitting.h"
#include "director/load/furniture/piece_meshes.h"
#include "director/load/furniture/piece_names.h"
#include "director/load/furniture/relief.h"
#include "director/load/furniture/seat_fitting.h"
#include "planner/objects/kinds.h"
#include "scene/text.h"

namespace cueline::director::furniture {
namespace {

using scene::Code;
using scene::Kind;
using scene::Severity;
using scene::Vec3;

constexpr double lowest_step = 0.06;  // metres; a rug is only a picture on the floor

struct FittedPiece {
    Kind kind;
    scene::PropLook look;
    std::vector<std::string> mesh_names;
    bool has_no_seat = false;
};

/// What is too flat to be in the way keeps one piece, since a kind without any is only a mark.
void fit_solids(const Relief& relief, Kind& kind) {
    kind.pieces = {{.low = {{-0.5, 0, -0.5}}, .high = {{0.5, 1, 0.5}}, .solid = false}};
    std::vector<Eigen::AlignedBox3d> boxes = relief.boxes();
    std::ranges::stable_sort(boxes, {}, [](const auto& box) { return box.min().y(); });  // a stem comes first
    for (const Eigen::AlignedBox3d& box : boxes)
        kind.pieces.push_back({.low = {.metres = box.min()}, .high = {.metres = box.max()}});
}

/// Where the catalogue gives no height, it is that of the widest level. A block may be anything, such as a
/// dog, so it is a surface only if it has a top.
void fit_surface(const Relief& relief, const Piece& piece, Kind& kind) {
    constexpr double slack = 0.01;  // metres
    const double listed = piece.surface.value_or(0) * kind.size.y();
    const std::optional<Relief::Level> level =
        listed > 0 ? relief.widest_level(listed - 2 * slack, listed + 2 * slack, slack)
                   : relief.widest_level(0.2 * kind.size.y(), HUGE_VAL, slack);
    kind.surface = listed > 0 ? *piece.surface : level ? level->height / kind.size.y() : 1;
    const bool has_a_top = listed >= 0 && level && level->share > 0.25;
    if (has_a_top) kind.traits.insert("surface");
    if (!has_a_top && kind.is("scenery")) kind.traits.erase("surface");
}

/// A shade is a pale mesh that is round the bulb or near it, and is not the whole of a tall lamp.
void light_the_shades(const Kind::Light& light, const Vec3& size, scene::Meshes& meshes) {
    constexpr double tallest_shade = 0.75;  // metres
    const double near = 0.1 * size.maxCoeff();
    for (scene::Mesh& mesh : meshes) {
        const Eigen::AlignedBox3d box = scene::bounds_of({mesh});
        const scene::Color color = mesh.material.color;
        const bool is_pale =
            std::max({color.red, color.green, color.blue}) > 0xa0 || mesh.material.opacity < 1;
        if (!is_pale || box.sizes().y() > tallest_shade || box.exteriorDistance(light.at.on(size)) > near)
            continue;
        mesh.material.glow = {light.color * color, mesh.material.texture};
        mesh.glow_uvs = mesh.uvs;
    }
}

FittedPiece fitted_piece(const Piece& piece, scene::Meshes meshes, const scene::Prop& entry,
                         const Kind& usual) {
    FittedPiece fit{usual};
    Kind& kind = fit.kind;
    kind.size = entry.size.value_or(piece.size);
    // Its frame and handles are no part of a door's thickness.
    if (kind.cuts_walls()) kind.size.z() = usual.size.z();
    kind.elevation = 0;
    if (kind.size.y() < lowest_step) kind.traits.erase("terrain");
    const std::vector<std::string> phrase = noun_phrase(piece);
    kind.nouns.insert(kind.nouns.end(), {phrase.back(), fmt::to_string(fmt::join(phrase, " "))});

    std::set<std::string> names;
    for (const scene::Mesh& mesh : meshes) names.insert(mesh.name);
    fit.mesh_names = {names.begin(), names.end()};
    std::erase_if(meshes,
                  [&](const scene::Mesh& mesh) { return std::ranges::count(entry.hide, mesh.name) > 0; });
    if (meshes.empty()) throw scene::FileError(piece.id, "has no mesh that is not hidden");
    if (entry.color) tint_main_material(meshes);

    if (piece.bulb && !kind.lights.empty()) {
        kind.lights.resize(1);
        kind.lights[0].at = {*piece.bulb};
        light_the_shades(kind.lights[0], kind.size, meshes);
    }
    if (kind.is("seat")) {
        const auto listed = piece.surface > 0 ? std::optional(*piece.surface * kind.size.y()) : std::nullopt;
        fit.has_no_seat = !fit_seat(meshes, listed, kind);
    } else if (!kind.is("portable") && !kind.is("terrain") && !kind.is("vehicle") && !kind.cuts_walls()) {
        const Relief relief(meshes, kind.size);
        if (std::ranges::any_of(kind.pieces, &Kind::Piece::solid)) fit_solids(relief, kind);
        if (kind.lights.empty()) fit_surface(relief, piece, kind);
    }
    fit.look = kind.cuts_walls() && kind.hinge() ? fit_leaves(std::move(meshes), kind)
                                                 : scene::PropLook{std::move(meshes)};
    return fit;
}

std::string why_there_is_no(const std::string& id, const Catalogue& catalogue) {
    if (catalogue.pieces.empty()) return how_to_install();
    std::vector<std::string_view> known;
    for (const Piece& piece : catalogue.pieces) known.push_back(piece.id);
    return "`cueline furniture` lists what is" + scene::suggestion(id, known);
}

}  // namespace

std::string furnish(scene::StagedProp& prop, const scene::Prop& entry, Assets& assets,
                    const FileTrouble& trouble) {
    if (entry.model) {
        trouble.report(Severity::warning, Code::odd_value,
                       "it has both a \"model\" and \"furniture\"; the model is shown");
        return {};
    }
    const std::string instead = fmt::format("a plain {} stands in", scene::spoken(prop.kind->name));
    const std::shared_ptr<const Catalogue> catalogue = installed_catalogue();
    const Piece* piece = catalogue->find(*entry.furniture);
    if (piece == nullptr) {
        trouble.report(Severity::warning, Code::missing_file,
                       fmt::format("{} for the furniture \"{}\", which is not installed; {}", instead,
                                   *entry.furniture, why_there_is_no(*entry.furniture, *catalogue)));
        return {};
    }
    Vec3 size = entry.size.value_or(piece->size);
    if (prop.kind->cuts_walls()) size.z() = piece->size.z();
    std::string key =
        fmt::format("furniture {}\n{}{} {} {} {} {} {}", piece->id, catalogue->version, prop.kind->name,
                    size.x(), size.y(), size.z(), entry.color.has_value(), entry.hide);
    std::shared_ptr<const FittedPiece> fit;
    try {
        const auto make = [&] {
            return fitted_piece(*piece, meshes_of(*piece, *catalogue, size, assets), entry, *prop.kind);
        };
        // A user's own kind may have changed since the last time.
        fit = planner::is_built_in(*prop.kind) ? assets.remember<FittedPiece>(key, make)
                                               : std::make_shared<const FittedPiece>(make());
    } catch (const scene::FileError& error) {
        trouble.report(Severity::error, Code::unusable_file, fmt::format("{}; {}", error.what(), instead));
        return {};
    }
    prop.kind = {fit, &fit->kind};
    prop.model = {fit, &fit->look};
    prop.size = fit->kind.size;
    prop.start.swings = swings_at_rest(fit->kind, prop.start);
    prop.name = entry.name.value_or(name_in_a_sentence(*piece));
    prop.credit = piece->credit;
    prop.mesh_names = fit->mesh_names;
    for (const std::string& name : entry.hide) {
        if (std::ranges::binary_search(prop.mesh_names, name)) continue;
        trouble.report(
            Severity::warning, Code::file_warning,
            fmt::format("hide: its piece has no mesh \"{}\"{}", name,
                        scene::suggestion(name, {prop.mesh_names.begin(), prop.mesh_names.end()})));
    }
    if (fit->has_no_seat)
        trouble.report(Severity::warning, Code::file_warning,
                       fmt::format("no seat is found in the {}, so it is sat on as a plain {} is", prop.name,
                                   scene::spoken(prop.kind->name)));
    return key;
}

}  // namespace cueline::director::furniture
