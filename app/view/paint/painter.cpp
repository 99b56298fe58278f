#include "app/view/paint/painter.h"

#include "scene/easing.h"

namespace cueline::view {
namespace {

using Pixels = Eigen::Vector2i;
using Quality = scene::Rendition::Quality;
using Style = scene::Rendition::Style;

// Of those in sight, the nearest.
constexpr std::size_t most_lamps = 16;
constexpr std::size_t most_rooms_with_shadows = 12;

constexpr double opaque_alpha = 0.97;
constexpr double rough_ball_radius = 1.03;

/// Where in its pixel each pass looks. No two share a row or a column. The last is the middle, so its depths
/// are true.
const std::array<Vec2, 5> pass_shifts{{{-0.4, -0.2}, {-0.2, 0.4}, {0.4, 0.2}, {0.2, -0.4}, {0, 0}}};

std::string_view option(std::string_view name, bool is_on) {
    return is_on ? name : "";
}

template <class Value, class Distance>
void keep_nearest(std::vector<Value>& values, std::size_t most, Distance distance) {
    if (values.size() <= most) return;
    std::ranges::stable_sort(values, {}, distance);
    values.resize(most);
}

/// How much a lamp adds to that light, from 0 to 1. In daylight it is hardly noticed.
double darkness_in(const Lighting& light) {
    return std::clamp(1.45 - 1.3 * (light.above + light.key.color / 2 + light.sun.color / 2).mean(), 0.14,
                      1.0);
}

/// One that holds a ball whose radius is 1, for all that it has flat faces.
std::shared_ptr<const scene::Meshes> rough_ball() {
    scene::Mesh ball;
    ball.add_ball({Vec3::Constant(-rough_ball_radius), Vec3::Constant(rough_ball_radius)});
    return std::make_shared<const scene::Meshes>(1, ball);
}

/// All that a lamp can light.
Eigen::AlignedBox3d reach_of(const director::Lamp& lamp) {
    const double cone = lamp.light->cone.value_or(scene::pi);
    const auto farthest = [&](const Vec3& way) -> Vec3 {
        const Eigen::Array3d beyond = (way.array().min(1).max(-1).acos() - cone).max(0);
        return (lamp.light->reach * beyond.cos()).max(1);  // a metre holds its halo
    };
    return {lamp.at - farthest(-lamp.toward), lamp.at + farthest(lamp.toward)};
}

}  // namespace

/// Each texture is made when it is first wanted, since a draft needs only two.
struct Painter::Canvas {
    struct Sheet {
        Sheet(GLenum format, const Pixels& size) : texture(format, size), target({&texture}) {}

        gl::Texture texture;
        gl::Target target;
    };
    /// What later steps need to know of the surface at each pixel.
    struct Surfaces {
        explicit Surfaces(const Canvas& canvas)
            : paint(GL_RGBA8, canvas.size),
              facing(GL_RGBA8, canvas.size),
              target({&canvas.lit.texture, &paint, &facing}, &canvas.depth),
              depth_copy(GL_DEPTH_COMPONENT32F, canvas.size),
              for_lamps({&canvas.lit.texture}, &depth_copy) {}

        gl::Texture paint;
        gl::Texture facing;
        gl::Target target;
        gl::Texture depth_copy;  ///< to be tested against, while the other is read
        gl::Target for_lamps;
    };

    explicit Canvas(const Pixels& size)
        : size(size),
          lit(GL_RGBA8, size),
          depth(GL_DEPTH_COMPONENT32F, size),
          lit_in_depth({&lit.texture}, &depth) {}

    Sheet& made(std::optional<Sheet>& sheet, GLenum format, int shrunk = 1) const {
        return sheet ? *sheet : sheet.emplace(format, Pixels((size.array() + shrunk - 1) / shrunk));
    }

    Pixels size;
    Sheet lit;
    gl::Texture depth;
    gl::Target lit_in_depth;
    std::optional<Surfaces> surfaces;
    std::optional<Sheet> mean;
    std::optional<Sheet> rough_contact;
    std::optional<Sheet> contact;
    const Sheet* picture = &lit;
};

/// The painting of one picture.
class Painter::Session {
public:
    Session(Painter& painter, const Tableau& tableau, const Camera& camera, scene::Rendition rendition)
        : programs_(painter.programs_),
          ball_(painter.ball_.batches().front()),
          canvas_(*painter.canvas_),
          tableau_(tableau),
          camera_(camera),
          depths_(camera),
          sky_(sky_at(tableau.hour)),
          is_final_(rendition.quality == Quality::final),
          is_pencil_(rendition.style == Style::pencil),
          unshifted_(frustum_of(camera, double(canvas_.size.x()) / canvas_.size.y())) {
        choose_items();
        cast_shadows(painter.shadows_);
    }

    void paint() {
        const bool is_developed = is_final_ || is_pencil_;
        if ((is_developed || !lamps_.empty()) && !canvas_.surfaces) canvas_.surfaces.emplace(canvas_);
        canvas_.picture = is_developed ? &canvas_.made(canvas_.mean, GL_RGBA8) : &canvas_.lit;
        for (int done = 0;
             const Vec2& shift : std::span(pass_shifts).last(is_final_ ? pass_shifts.size() : 1)) {
            shift_ = shift;
            frustum_ = unshifted_;
            frustum_.topRows<2>() += 2 * shift.cwiseQuotient(canvas_.size.cast<double>()) * unshifted_.row(3);
            keeps_surfaces_ = is_pencil_ || !lamps_.empty() || (is_final_ && shift.isZero());
            (keeps_surfaces_ ? canvas_.surfaces->target : canvas_.lit_in_depth).bind();
            draw_the_opaque();
            light_lamps();
            draw_the_clear();
            if (is_developed) develop(done++);
        }
        if (is_final_) shade_contacts();
    }

private:
    struct RoomShadows {
        BeamShadow sun;
        BeamShadow key;
    };
    struct LitLamp {
        director::Lamp lamp;
        Eigen::AlignedBox2d cover;
        const gl::Texture* shadow = nullptr;
    };
    /// Which of a batch is drawn, by its alpha.
    struct Band {
        double from = 0;
        double below = 2;
        bool blends = false;
    };

    /// Near things come first, and the building and the ground last, so that few pixels are shaded twice.
    void choose_items() {
        for (const Item& item : tableau_.items) {
            if (item.sort != Item::Sort::shell && !cover_of(item.bounds, unshifted_).isEmpty())
                items_.push_back(&item);
        }
        std::ranges::stable_sort(items_, {}, [&](const Item* item) {
            return std::pair(std::max(item->sort, Item::Sort::person), camera_.depth(item->bounds.center()));
        });
    }

    void cast_shadows(Shadows& shadows) {
        shadows.begin(tableau_);
        std::vector<std::size_t> rooms;
        for (const Item* item : items_) {
            if (item->room && std::ranges::count(rooms, *item->room) == 0) rooms.push_back(*item->room);
        }
        keep_nearest(rooms, most_rooms_with_shadows, [&](std::size_t room) {
            return tableau_.rooms[room].bounds.exteriorDistance(camera_.focus);
        });
        for (const std::size_t room : rooms) {
            const bool is_sunny = !tableau_.rooms[room].lighting.sun.color.isZero();
            rooms_[room] = {is_sunny ? shadows.through_windows(room) : BeamShadow(),
                            shadows.of_the_key(room)};
        }
        rooms_[std::nullopt] = {.sun = shadows.of_the_sun(camera_)};

        for (const director::Lamp& lamp : tableau_.lamps) {
            if (const auto cover = cover_of(reach_of(lamp), unshifted_); !cover.isEmpty())
                lamps_.push_back({lamp, cover});
        }
        keep_nearest(lamps_, most_lamps,
                     [&](const LitLamp& each) { return (each.lamp.at - camera_.focus).norm(); });
        for (LitLamp& each : lamps_) each.shadow = &shadows.of_a_lamp(each.lamp, is_final_);
    }

    /// From a pixel and its depth to metres from `origin`.
    Eigen::Matrix4d back_to(const Vec3& origin) const {
        Eigen::Affine3d to_clip(Eigen::Translation3d(-Vec3::Ones()));
        to_clip.scale(Vec3(2.0 / canvas_.size.x(), 2.0 / canvas_.size.y(), 2));
        return (frustum_ * Eigen::Affine3d(Eigen::Translation3d(origin)).matrix()).inverse() *
               to_clip.matrix();
    }

    /// Metres that a pixel spans at the lens, and more for each metre beyond.
    Vec2 pixel_span() const {
        const double spread = 2 * std::tan(camera_.field_of_view / 2) / canvas_.size.y();
        return camera_.is_orthographic ? Vec2(spread * camera_.distance, 0) : Vec2(0, spread);
    }

    /// This pass's shift, square to a beam, in units that fill a disc of about 1.
    Vec3 shift_across(const Vec3& toward) const {
        const Vec3 across = toward.unitOrthogonal();
        return 2.2 * (shift_.x() * across + shift_.y() * toward.cross(across));
    }

    void set_light(gl::Program& program, const Item& item, const RoomShadows& shadows) const {
        const Lighting& light = item.lighting;
        const bool is_a_person = item.sort == Item::Sort::person;
        program.set("above", light.above)
            .set("below", light.below)
            .set("fill", Vec3(light.fill * (is_a_person ? 1 : 0.22)))
            .set("rim", is_a_person ? light.rim : Vec3::Zero())
            .set("toward_fill",
                 Vec3(0.3 * camera_.up() - 0.3 * camera_.right() - camera_.forward()).normalized())
            .set("is_a_person", is_a_person ? 1.0 : 0.0)
            .set("is_soft", is_a_person ? 1.0 : 0.0)
            .set("key.color", light.key.color)
            .set("key.toward", light.key.toward)
            .set("sun.color", light.sun.color)
            .set("sun.toward", light.sun.toward);
        if (const auto& [map, frustum, texel] = shadows.sun; map != nullptr) {
            program.set("sun_map", *map).set("sun.frustum", frustum).set("sun.texel", texel);
            program.set("sun.shift", shift_across(light.sun.toward));
        }
        if (const auto& [map, frustum, texel] = shadows.key; map != nullptr) {
            program.set("key_map", *map).set("key.frustum", frustum).set("key.texel", texel);
            program.set("key.shift", shift_across(light.key.toward));
        }
    }

    void draw(const Item& item, const Batch& batch, const Band& band) const {
        const scene::Material& material = batch.material();
        const auto found = rooms_.find(item.room);
        const RoomShadows shadows = found != rooms_.end() ? found->second : RoomShadows();
        const double clear_air = camera_.is_orthographic ? depths_.far : 2 * camera_.distance + 12;
        const Vec3 glow = item.glows ? shares_of(material.glow.color) : Vec3::Zero();
        const bool is_hazy =
            camera_.depth(item.bounds.center()) + item.bounds.diagonal().norm() / 2 > clear_air;
        gl::Program& program = programs_.use(
            "surface.vert", "surface.frag",
            {option("SUN", shadows.sun.map != nullptr), option("KEY", shadows.key.map != nullptr),
             option("COLOR_MAP", batch.texture() != nullptr),
             option("GLOW_MAP", batch.glow_texture() != nullptr), option("ALPHA", batch.has_alpha()),
             option("GRID", item.has_grid), option("GLOW", !glow.isZero()), option("HAZE", is_hazy),
             option("SURFACES", keeps_surfaces_ && material.opacity == 1 && !band.blends)});
        program.set("to_world", item.place.matrix())
            .set("frustum", frustum_)
            .set("eye", depths_.origin)
            .set("slice", std::min(tableau_.slice, 1e9))
            .set("haze", sky_.horizon)
            .set("haze_range", Vec2(clear_air, 1 / std::max(0.6 * depths_.far - clear_air, 1.0)))
            .set("opacity", material.opacity)
            .set("is_unlit", material.unlit ? 1.0 : 0.0)
            .set("is_two_sided", material.two_sided ? 1.0 : 0.0)
            .set("glow", glow)
            .set("darkness", material.unlit ? 0 : darkness_in(item.lighting))
            .set("band", Vec3(band.from, band.below, band.blends ? 1 : 0));
        set_light(program, item, shadows);
        if (batch.texture() != nullptr) program.set("color_map", *batch.texture());
        if (batch.glow_texture() != nullptr) program.set("glow_map", *batch.glow_texture());
        if (item.has_grid) {
            const double reach = std::max(7.0, 1.15 * camera_.distance);
            const double cell = reach < 40 ? 1 : std::pow(10, std::ceil(std::log10(reach / 40)));
            program.set("grid_middle", scene::on_plan(camera_.focus)).set("grid", Vec2(cell, reach));
        }
        gl::turn(GL_CLIP_DISTANCE0,
                 item.sort != Item::Sort::person && item.bounds.max().y() > tableau_.slice);
        gl::turn(GL_POLYGON_OFFSET_FILL, item.sort >= Item::Sort::floor);
        batch.draw();
        glDisable(GL_CLIP_DISTANCE0);
        glDisable(GL_POLYGON_OFFSET_FILL);
    }

    // See-through triangles are mixed in no order, which would show the back of a head through its hair. So
    // what is opaque of a blended batch is drawn as such, and only the rest is blended.

    void draw_the_opaque() const {
        glDisable(GL_BLEND);
        glEnable(GL_DEPTH_TEST);
        glDepthMask(GL_TRUE);
        glClear(GL_DEPTH_BUFFER_BIT);
        for (const Item* item : items_) {
            for (const Batch& batch : item->model->batches()) {
                const scene::Material& material = batch.material();
                if (material.opacity == 1)
                    draw(*item, batch, {material.blended ? opaque_alpha : material.cutoff});
            }
        }
        glDepthMask(GL_FALSE);
        glDisable(GL_CULL_FACE);
        programs_.use_on_all("sky.frag")
            .set("back", back_to(depths_.origin))
            .set("toward_sun", director::toward_the_sun(tableau_.hour))
            .set("zenith", sky_.zenith)
            .set("horizon", sky_.horizon)
            .set("glow", sky_.glow)
            .set("clouds", sky_.clouds)
            .set("stars", sky_.stars);
        programs_.cover();
    }

    void draw_the_clear() const {
        canvas_.lit_in_depth.bind();
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        for (const Item* item : items_ | std::views::reverse) {
            for (const Batch& batch : item->model->batches()) {
                const scene::Material& material = batch.material();
                const bool blends = material.blended && batch.has_alpha();
                if (material.opacity < 1) {
                    draw(*item, batch, {.from = material.cut_out ? material.cutoff : 0, .blends = blends});
                } else if (blends) {
                    draw(*item, batch, {.below = opaque_alpha, .blends = true});
                }
            }
        }
    }

    gl::Program& given_surfaces(gl::Program& program) const {
        const Canvas::Surfaces& surfaces = canvas_.surfaces.value();
        return program.set("depth_map", canvas_.depth)
            .set("paint_map", surfaces.paint)
            .set("facing_map", surfaces.facing);
    }

    /// Readies a step that works on the picture's pixels, from what is known of the surface at each.
    gl::Program& over(const Canvas::Sheet& sheet, std::string_view shader, GLenum of_new,
                      GLenum of_old) const {
        sheet.target.bind();
        glDisable(GL_DEPTH_TEST);
        glDisable(GL_CULL_FACE);
        gl::turn(GL_BLEND, of_old != GL_ZERO || of_new != GL_ONE);
        glBlendFunc(of_new, of_old);
        return given_surfaces(programs_.use_on_all(shader));
    }

    /// Keeps what is drawn to that part of the picture.
    void confine_to(const Eigen::AlignedBox2d& cover) const {
        const Eigen::Array2d half = canvas_.size.cast<double>() / 2;
        const Pixels low = ((cover.min().array() + 1) * half).floor().cast<int>();
        const Pixels high = ((cover.max().array() + 1) * half).ceil().cast<int>();
        glEnable(GL_SCISSOR_TEST);
        glScissor(low.x(), low.y(), high.x() - low.x(), high.y() - low.y());
    }

    /// By drawing the ball that it reaches: its near side where that hides a surface, or from within, its far
    /// side where a surface hides that.
    void light_lamp(const LitLamp& lit) const {
        const director::Lamp& lamp = lit.lamp;
        const scene::Kind::Light& light = *lamp.light;
        const bool is_within = (depths_.origin - lamp.at).norm() < 1.5 * light.reach;
        glCullFace(is_within ? GL_FRONT : GL_BACK);
        glDepthFunc(is_within ? GL_GEQUAL : GL_LEQUAL);
        confine_to(lit.cover);
        given_surfaces(programs_.use("volume.vert", "lamp.frag"))
            .set("to_clip",
                 Frustum(frustum_ * (Eigen::Translation3d(lamp.at) * Eigen::Scaling(light.reach)).matrix()))
            .set("back", back_to(lamp.at))
            .set("shadow_map", *lit.shadow)
            .set("shadow_range", Vec2(Shadows::lamp_clearance, Shadows::lamp_clearance + light.reach))
            .set("texel", 2.0 / Shadows::lamp_side)
            .set("shift", Vec3(3 * Vec3(shift_.x(), shift_.sum() / 2, shift_.y())))
            .set("tint", shares_of(light.color))
            .set("reach", light.reach)
            .set("brightness", light.brightness)
            .set("toward", lamp.toward)
            .set("edge",
                 light.cone ? Vec2(std::cos(*light.cone), std::cos(0.55 * *light.cone)) : Vec2(-3, -2));
        ball_.draw();
    }

    void add_halo(const director::Lamp& lamp) const {
        // A beam is not seen from behind.
        const double edge = lamp.light->cone ? std::cos(*lamp.light->cone) : -1;
        const double facing = lamp.toward.dot((depths_.origin - lamp.at).normalized());
        const double strength = sky_.halos * scene::ease(facing, edge - 1, edge - 0.4);
        const Eigen::AlignedBox2d cover =
            cover_of({lamp.at - Vec3::Ones(), lamp.at + Vec3::Ones()}, frustum_);
        if (strength == 0 || cover.isEmpty()) return;
        confine_to(cover);
        over(canvas_.lit, "halo.frag", GL_ONE_MINUS_DST_COLOR, GL_ONE)
            .set("back", back_to(lamp.at))
            .set("tint", Vec3(strength * shares_of(lamp.light->color)));
        programs_.cover();
    }

    void light_lamps() const {
        if (lamps_.empty()) return;
        canvas_.surfaces.value().for_lamps.take_depths_of(canvas_.lit_in_depth);
        glEnable(GL_DEPTH_CLAMP);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        for (const LitLamp& each : lamps_) light_lamp(each);
        glDisable(GL_DEPTH_CLAMP);
        glCullFace(GL_BACK);
        glDepthFunc(GL_LEQUAL);
        for (const LitLamp& each : lamps_) add_halo(each.lamp);
        glDisable(GL_SCISSOR_TEST);
    }

    /// Adds this pass to the mean of those that are `done`.
    void develop(int done) const {
        glBlendColor(0, 0, 0, 1 / float(done + 1));
        gl::Program& program =
            over(*canvas_.picture, is_pencil_ ? "pencil.frag" : "copy.frag",
                 done == 0 ? GL_ONE : GL_CONSTANT_ALPHA, done == 0 ? GL_ZERO : GL_ONE_MINUS_CONSTANT_ALPHA);
        program.set("lit_map", canvas_.lit.texture);
        if (is_pencil_) {
            // A line is a whole number of pixels wide in each pass, and so any number in their mean.
            const double scale = std::sqrt(double(canvas_.size.prod())) / 960;
            program.set("line_width", std::max(1, int(std::lround(1.7 * scale + shift_.x()))))
                .set("hatch_spacing", std::max(3.5, 6.5 * scale))
                .set("shift", shift_)
                .set("depths", Vec3(depths_.near, depths_.far, camera_.is_orthographic ? 1 : 0))
                .set("pixel_span", pixel_span());
        }
        programs_.cover();
    }

    /// Darkens corners, and wherever one thing comes close to another. It is soft, so it is made at half the
    /// size.
    void shade_contacts() const {
        const Canvas::Sheet& rough = canvas_.made(canvas_.rough_contact, GL_RG32F, 2);
        const Canvas::Sheet& smooth = canvas_.made(canvas_.contact, GL_RGBA8, 2);
        over(rough, "contact.frag", GL_ONE, GL_ZERO)
            .set("back", back_to(depths_.origin))
            .set("forward", camera_.forward())
            .set("pixel_span", pixel_span());
        programs_.cover();
        over(smooth, "contact_blur.frag", GL_ONE, GL_ZERO)
            .set("contact_map", rough.texture)
            .set("darkest", is_pencil_ ? Vec3(0.66, 0.66, 0.66) : Vec3(0.46, 0.44, 0.48));
        programs_.cover();
        over(*canvas_.picture, "stretch.frag", GL_ZERO, GL_SRC_COLOR).set("picture", smooth.texture);
        programs_.cover();
    }

    gl::Programs& programs_;
    const Batch& ball_;
    Canvas& canvas_;
    const Tableau& tableau_;
    const Camera& camera_;
    Depths depths_;
    Sky sky_;
    bool is_final_;
    bool is_pencil_;
    Frustum unshifted_;
    std::vector<const Item*> items_;
    std::map<std::optional<std::size_t>, RoomShadows> rooms_;  ///< and out of doors
    std::vector<LitLamp> lamps_;
    // Of this pass.
    Vec2 shift_ = Vec2::Zero();
    bool keeps_surfaces_ = false;
    Frustum frustum_ = Frustum::Identity();
};

Painter::Painter(TextureCache& textures) : ball_(rough_ball(), {}, textures) {}
Painter::~Painter() = default;

void Painter::paint(const Tableau& tableau, const Camera& camera, const Pixels& size,
                    scene::Rendition rendition) {
    if (!canvas_ || canvas_->size != size) canvas_ = std::make_unique<Canvas>(size);
    for (const GLenum capability : {GL_BLEND, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_TEXTURE_CUBE_MAP_SEAMLESS})
        glDisable(capability);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glClearDepth(1);
    glCullFace(GL_BACK);
    glPolygonOffset(1, 2);
    Session(*this, tableau, camera, rendition).paint();
    glDepthMask(GL_TRUE);
}

void Painter::present(bool with_depth) {
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    gl::turn(GL_DEPTH_TEST, with_depth);
    glDepthMask(GL_TRUE);
    programs_.use_on_all("stretch.frag", {option("DEPTH", with_depth)})
        .set("picture", canvas_->picture->texture)
        .set("depth_map", canvas_->depth);
    programs_.cover();
}

void Painter::bind_picture() const {
    canvas_->picture->target.bind();
}

}  // namespace cueline::view
