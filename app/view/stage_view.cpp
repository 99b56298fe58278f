#include "app/view/stage_view.h"

#include <cstring>
#include <tuple>
#include <utility>

#include <vtkCamera.h>
#include <vtkImageData.h>
#include <vtkLight.h>
#include <vtkPNGWriter.h>
#include <vtkUnsignedCharArray.h>

#include "app/view/caption_view.h"
#include "app/view/cast_view.h"
#include "app/view/hosted_window.h"
#include "app/view/ink_shapes.h"
#include "app/view/palette.h"
#include "app/view/set_view.h"
#include "app/view/soundtrack.h"

namespace cueline::view {
namespace {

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
    lens.SetPosition(camera.eye().data());
    lens.SetFocalPoint(camera.focus.data());
    lens.SetViewUp(camera.up().data());
    lens.SetViewAngle(scene::degrees(Camera::field_of_view));
    lens.SetClippingRange(0.04 * camera.distance, 12 * camera.distance + 100);
}

}  // namespace

struct StageView::Parts {
    vtkSmartPointer<vtkGenericOpenGLRenderWindow> window = make_hosted_window();
    bool software = draws_in_software();
    vtkNew<vtkRenderer> renderer;
    Layer grid{*renderer, Layer::Finish::flat};
    Layer ink{*renderer, Layer::Finish::ink};
    Layer markers{*renderer, Layer::Finish::ink};
    TextureCache textures;
    SetView set{*renderer, textures};
    CastView cast{*renderer, textures};
    CaptionView captions{*renderer};

    std::shared_ptr<const scene::Scene> scene;
    std::shared_ptr<const director::Performance> performance;
    bool drawing_shown = false;
    std::string selected;
    double radius_of_ink = 0;  ///< as the ink was last built; 0 if it is out of date
    std::optional<std::tuple<Vec3, double, double>> grid_for;

    void render(const Shot& shot) {
        // The grid stays under a level, which may have a floor just where it is.
        const scene::Terrain* terrain = performance ? performance->stage.set.terrain.get() : nullptr;
        const double grid_height = terrain != nullptr ? std::min(terrain->bounds().min().y(), 0.0) - 0.02 : 0;
        if (const std::tuple now(shot.camera.focus, shot.camera.distance, grid_height);
            std::exchange(grid_for, now) != now)
            grid.set(floor_grid(shot.camera, grid_height));
        if (performance) {
            cast.pose(shot.time, drawing_shown);
            set.pose(shot.time, shot.slice);
            captions.show(captions_at(*performance, shot.time), shot.width, shot.height);
            if (const double radius = ink_radius(shot.camera);
                std::exchange(radius_of_ink, radius) != radius) {
                ink.set(drawing_shown ? drawing_shapes(*scene, *performance, radius, selected) : Shapes());
            }
        }
        ink.see_from(shot.camera);
        markers.see_from(shot.camera);
        aim(*renderer->GetActiveCamera(), shot.camera);
        window->SetSize(shot.width, shot.height);
        window->SetMultiSamples(!software ? 8 : shot.fine ? 4 : 0);
        render_hosted(*window);
    }
};

StageView::StageView() : parts_(std::make_unique<Parts>()) {
    vtkRenderer& renderer = *parts_->renderer;
    parts_->window->AddRenderer(&renderer);
    renderer.SetBackground(palette::paper.red / 255.0, palette::paper.green / 255.0,
                           palette::paper.blue / 255.0);
    renderer.SetBackgroundAlpha(1);
    add_light(renderer, sun, 0.72, {1, 0.97, 0.92}, false);
    add_light(renderer, {0.7, 0.1, 1}, 0.42, {0.92, 0.95, 1}, true);
    add_light(renderer, {-0.8, 0.4, -1}, 0.3, {1, 1, 1}, true);
    parts_->markers.set({});
    parts_->ink.set({});
}

StageView::~StageView() {
    parts_->window->Finalize();
}

void StageView::show(std::shared_ptr<const scene::Scene> scene,
                     std::shared_ptr<const director::Performance> performance) {
    if (performance == parts_->performance) return;
    parts_->scene = std::move(scene);
    parts_->performance = std::move(performance);
    parts_->radius_of_ink = 0;
    parts_->set.show(*parts_->performance);
    parts_->cast.show(*parts_->performance);
    parts_->textures.sweep();
}

void StageView::show_drawing(bool shown, const std::string& selected) {
    if (shown != parts_->drawing_shown || selected != parts_->selected) parts_->radius_of_ink = 0;
    parts_->drawing_shown = shown;
    parts_->selected = selected;
}

void StageView::show_markers(const Shapes& markers) {
    parts_->markers.set(markers);
}

void StageView::draw(const Shot& shot) {
    parts_->render(shot);
}

Image StageView::capture(const Shot& shot) {
    parts_->window->SetFrameBlitModeToNoBlit();
    parts_->render(shot);
    parts_->window->SetFrameBlitModeToBlitToCurrent();
    vtkNew<vtkUnsignedCharArray> pixels;
    parts_->window->GetPixelData(0, 0, shot.width - 1, shot.height - 1, 1, pixels, 0);

    Image image{shot.width, shot.height};
    const vtkIdType row = 3 * vtkIdType(shot.width);
    for (int y = shot.height - 1; y >= 0; --y) {
        image.bytes.insert(image.bytes.end(), pixels->GetPointer(y * row), pixels->GetPointer(y * row) + row);
    }
    return image;
}

std::string png_of(const Image& image) {
    vtkNew<vtkImageData> data;
    data->SetDimensions(image.width, image.height, 1);
    data->AllocateScalars(VTK_UNSIGNED_CHAR, 3);
    const std::size_t row = 3 * std::size_t(image.width);
    for (int y = 0; y < image.height; ++y)
        std::memcpy(data->GetScalarPointer(0, image.height - 1 - y, 0), &image.bytes[y * row], row);
    vtkNew<vtkPNGWriter> writer;
    writer->SetInputData(data);
    writer->WriteToMemoryOn();
    writer->Write();
    return {reinterpret_cast<const char*>(writer->GetResult()->GetPointer(0)),
            std::size_t(writer->GetResult()->GetNumberOfValues())};
}

}  // namespace cueline::view
