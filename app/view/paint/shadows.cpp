#include "app/view/paint/shadows.h"

#include <utility>

namespace cueline::view {
namespace {

constexpr std::size_t most_idle_maps = 24;
constexpr int sun_side = 2048;          // texels
constexpr double least_sun_reach = 16;  // metres
constexpr double least_opacity = 0.6;   // that casts a shadow

/// Windows let light through, and so does whatever gives it off.
bool stops_light(const Item& item, const scene::Material& material) {
    const bool is_a_shade = item.glows && !material.glow.texture && material.glow.color != scene::Color{};
    return material.opacity >= least_opacity && (item.sort == Item::Sort::person || !is_a_shade);
}

void draw_casters(gl::Programs& programs, const Tableau& tableau, const Frustum& frustum,
                  std::span<const Item* const> items) {
    for (const Item* item : items) {
        gl::turn(GL_CLIP_DISTANCE0,
                 item->sort != Item::Sort::person && item->bounds.max().y() > tableau.shadow_slice);
        for (const Batch& batch : item->model->batches()) {
            if (!stops_light(*item, batch.material())) continue;
            const bool has_holes = batch.has_alpha() && batch.texture() != nullptr;
            gl::Program& program = programs.use("caster.vert", "caster.frag", {has_holes ? "HOLES" : ""});
            program.set("to_world", item->place.matrix())
                .set("frustum", frustum)
                .set("slice", std::min(tableau.shadow_slice, 1e9));
            if (has_holes) program.set("color_map", *batch.texture()).set("cutoff", batch.material().cutoff);
            batch.draw();
        }
    }
    glDisable(GL_CLIP_DISTANCE0);
}

GLenum shape_with(std::size_t faces) {
    return faces == 1 ? GL_TEXTURE_2D : GL_TEXTURE_CUBE_MAP;
}

}  // namespace

ShadowMap::ShadowMap(int side, std::size_t faces)
    : of_stills_(GL_DEPTH_COMPONENT16, {side, side}, shape_with(faces)),
      with_movers_(GL_DEPTH_COMPONENT16, {side, side}, shape_with(faces)) {
    for (int face = 0; face < int(faces); ++face)
        faces_.push_back({gl::Target({}, &of_stills_, face), gl::Target({}, &with_movers_, face)});
}

void ShadowMap::update(gl::Programs& programs, const Tableau& tableau,
                       std::span<const std::optional<Frustum>> frusta, std::span<const Item* const> casters) {
    const auto seen_in = [&](const std::optional<Frustum>& frustum, bool moves) {
        std::vector<const Item*> seen;
        std::ranges::copy_if(casters, std::back_inserter(seen), [&](const Item* item) {
            return frustum && item->moves == moves && !cover_of(item->bounds, *frustum).isEmpty();
        });
        return seen;
    };
    std::vector<std::vector<const Item*>> movers;
    for (const std::optional<Frustum>& frustum : frusta) movers.push_back(seen_in(frustum, true));
    has_movers_ = std::ranges::any_of(movers, [](const auto& list) { return !list.empty(); });

    for (std::size_t i = 0; i < faces_.size(); ++i) {
        Face& face = faces_[i];
        const Frustum frustum = frusta[i].value_or(Frustum::Zero());
        const scene::Fingerprint now =
            scene::Recipe("shadow", frustum, tableau.stills, tableau.shadow_slice).fingerprint();
        if (std::exchange(face.drawn_from, now) != now) {
            face.of_stills.bind();
            glClear(GL_DEPTH_BUFFER_BIT);
            draw_casters(programs, tableau, frustum, seen_in(frusta[i], false));
            face.is_a_plain_copy = false;
        }
        if (!has_movers_) continue;
        face.with_movers.bind();
        if (!std::exchange(face.is_a_plain_copy, movers[i].empty()))
            face.with_movers.take_depths_of(face.of_stills);
        draw_casters(programs, tableau, frustum, movers[i]);
    }
}

void Shadows::begin(const Tableau& tableau) {
    tableau_ = &tableau;
    const auto is_idle = [](const auto& each) { return !each.second.is_in_use; };
    if (std::size_t(std::ranges::count_if(maps_, is_idle)) > most_idle_maps) std::erase_if(maps_, is_idle);
    for (auto& [key, kept] : maps_) kept.is_in_use = false;
}

template <class Casts>
const gl::Texture& Shadows::update(Source source, std::size_t number, int side,
                                   std::span<const std::optional<Frustum>> frusta, Casts casts) {
    auto kept = maps_.find({source, number, side});
    if (kept == maps_.end())
        kept = maps_.emplace(std::tuple(source, number, side), Kept{{side, frusta.size()}}).first;
    std::vector<const Item*> casters;
    for (const Item& item : tableau_->items) {
        if (item.casts_a_shadow() && casts(item)) casters.push_back(&item);
    }
    kept->second.is_in_use = true;
    kept->second.map.update(programs_, *tableau_, frusta, casters);
    return kept->second.map.texture();
}

BeamShadow Shadows::of_the_sun(const Camera& camera) {
    // Its size and its place change in steps of whole texels, so that it is seldom drawn again, and never
    // shimmers.
    const double seen = camera.metres_per_pixel(camera.focus) * camera.size.maxCoeff();
    const double reach = std::exp2(std::ceil(2 * std::log2(std::max(least_sun_reach, 1.1 * seen))) / 2);
    const Eigen::Isometry3d view =
        looking(Vec3::Zero(), -director::toward_the_sun(tableau_->hour), Vec3::UnitY());
    const Vec3 ahead = view * (camera.focus + 0.4 * reach * scene::level(camera.forward()));
    const Vec3 middle = reach / 4 * (4 * ahead / reach).array().round();
    const Vec3 half(reach, reach, 4 * reach + 30);
    const Frustum frustum = in_parallel(view, {middle - half, middle + half});
    const auto is_out_of_doors = [](const Item& item) { return !item.room || item.is_in_a_wall; };
    return {&update(Source::sun, 0, sun_side, std::array{std::optional(frustum)}, is_out_of_doors), frustum,
            2 * reach / sun_side};
}

BeamShadow Shadows::in_a_room(Source source, std::size_t room, const Vec3& toward, double texel) {
    const Eigen::AlignedBox3d& bounds = tableau_->rooms[room].bounds;
    const Eigen::Isometry3d view = looking(bounds.center(), -toward, Vec3::UnitY());
    const Vec3 extent = bounds.transformed(view).sizes().array() + 1;
    const double width = extent.head<2>().maxCoeff();
    const int side = 64 * int(std::clamp(std::ceil(width / texel / 64), 2.0, 24.0));
    const Vec3 half = Vec3(width, width, extent.z() + 2) / 2;
    const Frustum frustum = in_parallel(view, {-half, half});
    const auto casts = [&](const Item& item) {
        if (item.sort == Item::Sort::shell) return source == Source::window;
        if (item.is_in_a_wall) return source == Source::window && bounds.intersects(item.bounds);
        return item.room == room;
    };
    return {&update(source, room, side, std::array{std::optional(frustum)}, casts), frustum, width / side};
}

BeamShadow Shadows::through_windows(std::size_t room) {
    return in_a_room(Source::window, room, tableau_->rooms[room].lighting.sun.toward, 0.012);
}

BeamShadow Shadows::of_the_key(std::size_t room) {
    return in_a_room(Source::key, room, tableau_->rooms[room].lighting.key.toward, 0.02);
}

const gl::Texture& Shadows::of_a_lamp(const director::Lamp& lamp, bool with_movers) {
    constexpr double to_a_corner = scene::radians(55);  // from the middle of a face
    std::array<std::optional<Frustum>, 6> frusta;
    for (std::size_t face = 0; face < frusta.size(); ++face) {
        // As OpenGL lays a cube out.
        const Vec3 forward = (face % 2 == 0 ? 1 : -1) * Vec3::Unit(Eigen::Index(face / 2));
        const Vec3 up = face / 2 == 1 ? Vec3(0, 0, forward.y()) : Vec3(0, -1, 0);
        if (std::acos(forward.dot(lamp.toward)) > lamp.light->cone.value_or(scene::pi) + to_a_corner)
            continue;
        frusta[face] = in_perspective(looking(lamp.at, forward, up), Vec2::Ones(), lamp_clearance,
                                      lamp_clearance + lamp.light->reach);
    }
    const auto is_in_reach = [&](const Item& item) {
        return (with_movers || !item.moves) && item.bounds.exteriorDistance(lamp.at) < lamp.light->reach;
    };
    return update(Source::lamp, lamp.number, lamp_side, frusta, is_in_reach);
}

}  // namespace cueline::view
