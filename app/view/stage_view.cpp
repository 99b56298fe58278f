#include "app/view/stage_view.h"

#include <chrono>
#include <cstring>
#include <utility>

#include <vtkCamera.h>
#include <vtkLight.h>
#include <vtkUnsignedCharArray.h>

#include "app/view/cast_view.h"
#include "app/view/hosted_window.h"
#include "app/view/ink_shapes.h"
#include "app/view/paint/painter.h"
#include "app/view/set_view.h"

namespace cueline::view {
namespace {

// Of a larger drawing, it is quicker to build what is in sight for each view than to draw it all.
constexpr std::size_t most_strokes_kept = 300;

void add_light(vtkRenderer& renderer, const Vec3& from, double intensity, const Vec3& tint,
               bool follows_camera) {
    vtkNew<vtkLight> light;
    follows_camera ? light->SetLightTypeToCameraLight() : light->SetLightTypeToSceneLight();
    light->SetPosition(from.data());
    light->SetIntensity(intensity);
    light->SetColor(tint.data());
    renderer.AddLight(light);
}

void aim(vtkCamera& lens, const Camera& camera) {
    const Depths depths(camera);
    lens.SetParallelProjection(camera.is_orthographic);
    lens.SetPosition(depths.origin.data());
    lens.SetFocalPoint(camera.focus.data());
    lens.SetViewUp(camera.up().data());
    lens.SetParallelScale(camera.metres_per_pixel(camera.focus) * camera.size.y() / 2);
    lens.SetViewAngle(scene::degrees(camera.field_of_view));
    lens.SetClippingRange(depths.near, depths.far);
}

/// Of the framebuffer that is bound.
Image read_back(int width, int height) {
    // Mesa hands four bytes a pixel over far sooner than three.
    std::vector<std::array<std::uint8_t, 4>> pixels(std::size_t(width) * height);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    Image image = Image::filled(width, height, 0);
    std::uint8_t* out = image.bytes.data();
    for (std::size_t row = height; row-- > 0;) {
        for (const auto& pixel : std::span(pixels).subspan(row * width, width)) {
            std::memcpy(out, pixel.data(), 3);
            out += 3;
        }
    }
    return image;
}

}  // namespace

Image Image::filled(int width, int height, std::uint8_t grey) {
    return {width, height, std::vector<std::uint8_t>(3 * std::size_t(width) * height, grey)};
}

void Image::paste(const Image& other, int left, int top) {
    for (std::size_t y = 0; y < std::size_t(other.height); ++y)
        std::copy_n(&other.bytes[3 * y * other.width], 3 * other.width,
                    &bytes[3 * ((top + y) * width + left)]);
}

struct StageView::Parts {
    /// What a lit picture was made from.
    struct Painted {
        Exposure exposure;
        std::optional<std::vector<bool>> struck;
        bool has_work_light = false;

        /// Whether it is of the same, and at least as good.
        bool will_do_for(const Painted& wanted) const {
            const auto subject = [](const Painted& each) {
                const Exposure& it = each.exposure;
                return std::tie(it.camera, it.time, it.width, it.height, it.slice, it.rendition.style,
                                each.struck, each.has_work_light);
            };
            return subject(*this) == subject(wanted) &&
                   exposure.rendition.quality >= wanted.exposure.rendition.quality &&
                   exposure.resolution >= wanted.exposure.resolution;
        }
    };

    vtkSmartPointer<vtkGenericOpenGLRenderWindow> window = make_hosted_window();
    bool software = gl::is_software();
    vtkNew<vtkRenderer> renderer;
    Layer ink{*renderer, Layer::Finish::ink};
    Layer cameras{*renderer, Layer::Finish::ink};
    Layer markers{*renderer, Layer::Finish::ink};
    TextureCache textures;
    Painter painter{textures};
    SetView set{*renderer, textures};
    CastView cast{*renderer, textures};

    std::shared_ptr<const scene::Scene> scene;
    std::shared_ptr<const director::Performance> performance;
    bool drawing_shown = false;
    std::string selected;
    std::optional<std::pair<double, std::optional<Camera>>> ink_for;  ///< none if it is out of date
    std::optional<Painted> painted;                                   ///< none if it is out of date

    /// False if the last picture will do.
    bool paint(const Exposure& exposure) {
        const Painted wanted{exposure,
                             exposure.struck != nullptr ? std::optional(*exposure.struck) : std::nullopt,
                             drawing_shown};
        if (painted && painted->will_do_for(wanted)) return false;
        const Tableau tableau =
            performance ? set.tableau(exposure, cast.pose(exposure.time, exposure.camera, exposure.height),
                                      drawing_shown)
                        : Tableau();
        const Vec2 size = exposure.resolution * Vec2(exposure.width, exposure.height);
        painter.paint(tableau, exposure.camera, size.array().round().max(1).cast<int>(), exposure.rendition);
        painted = wanted;
        return true;
    }

    /// After paint(). False if there is nothing to draw over the picture.
    bool arrange_the_drawing(const Exposure& exposure) {
        if (!performance) return false;
        cameras.set(drawing_shown ? camera_shapes(*scene, *performance, exposure.camera, selected)
                                  : Shapes());
        cast.show_ghosts(drawing_shown, exposure.camera);
        set.show_ghosts(drawing_shown, exposure.time);
        const double radius = ink_radius(exposure.camera);
        const bool is_large = drawing_shown && scene->strokes.size() > most_strokes_kept;
        const std::optional<Camera> only_for = is_large ? std::optional(exposure.camera) : std::nullopt;
        if (const std::pair now(radius, only_for); std::exchange(ink_for, now) != now)
            ink.set(drawing_shown ? drawing_shapes(*scene, *performance, radius, selected, only_for)
                                  : Shapes());
        for (Layer* layer : {&ink, &cameras, &markers}) layer->see_from(exposure.camera);
        return renderer->VisibleActorCount() > 0;
    }

    /// The picture with the drawing over it, into the framebuffer that is bound.
    void overlay(const Exposure& exposure) {
        aim(*renderer->GetActiveCamera(), exposure.camera);
        window->SetSize(exposure.width, exposure.height);
        window->SetMultiSamples(!software                                                        ? 8
                                : exposure.rendition.quality == scene::Rendition::Quality::final ? 4
                                                                                                 : 0);
        render_hosted(*window);
    }
};

StageView::StageView() : parts_(std::make_unique<Parts>()) {
    vtkRenderer& renderer = *parts_->renderer;
    parts_->window->AddRenderer(&renderer);
    draw_over(renderer, [&painter = parts_->painter] { painter.present(true); });
    add_light(renderer, director::toward_the_sun(scene::TimeOfDay::day), 0.72, {1, 0.97, 0.92}, false);
    add_light(renderer, {0.7, 0.1, 1}, 0.42, {0.92, 0.95, 1}, true);
    add_light(renderer, {-0.8, 0.4, -1}, 0.3, {1, 1, 1}, true);
}

StageView::~StageView() {
    parts_->window->Finalize();
}

void StageView::show(std::shared_ptr<const scene::Scene> scene,
                     std::shared_ptr<const director::Performance> performance) {
    if (performance == parts_->performance) return;
    parts_->set.show(*performance, scene->time_of_day);
    parts_->scene = std::move(scene);
    parts_->performance = std::move(performance);
    parts_->ink_for.reset();
    parts_->painted.reset();
    parts_->cast.show(*parts_->performance);
    parts_->textures.sweep();
}

void StageView::show_drawing(bool shown, const std::string& selected) {
    if (shown != parts_->drawing_shown || selected != parts_->selected) parts_->ink_for.reset();
    parts_->drawing_shown = shown;
    parts_->selected = selected;
}

void StageView::show_markers(const Shapes& markers) {
    parts_->markers.set(markers);
}

void StageView::show_ghost(const std::optional<grammar::Figure>& figure) {
    parts_->cast.add_ghost(figure);
}

void StageView::show_stand_ins(StandIns stand_ins) {
    if (parts_->cast.stand_in(std::move(stand_ins))) parts_->painted.reset();
}

std::optional<double> StageView::draw(const Exposure& exposure) {
    const auto start = std::chrono::steady_clock::now();
    GLint host = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &host);
    const bool is_new = parts_->paint(exposure);
    glBindFramebuffer(GL_FRAMEBUFFER, host);
    glViewport(0, 0, exposure.width, exposure.height);
    parts_->arrange_the_drawing(exposure) ? parts_->overlay(exposure) : parts_->painter.present(false);
    if (!is_new) return std::nullopt;
    glFinish();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Image StageView::capture(const Exposure& exposure) {
    parts_->paint(exposure);
    if (!parts_->arrange_the_drawing(exposure) && exposure.resolution == 1) {
        parts_->painter.bind_picture();
        return read_back(exposure.width, exposure.height);
    }
    const gl::Texture sheet(GL_RGBA8, {exposure.width, exposure.height});
    const gl::Target target({&sheet});
    parts_->overlay(exposure);
    target.bind();
    return read_back(exposure.width, exposure.height);
}

}  // namespace cueline::view
