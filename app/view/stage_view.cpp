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
    lens.SetViewAngle(scene::degrees(camera.field_of_view));
    lens.SetClippingRange(std::min(0.04 * camera.distance, 0.1 + 0.01 * camera.distance),
                          12 * camera.distance + 100);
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
    vtkSmartPointer<vtkGenericOpenGLRenderWindow> window = make_hosted_window();
    bool software = draws_in_software();
    vtkNew<vtkRenderer> renderer;
    Layer grid{*renderer, Layer::Finish::flat};
    Layer ink{*renderer, Layer::Finish::ink};
    Layer cameras{*renderer, Layer::Finish::ink};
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

    void render(const Exposure& exposure) {
        // The grid stays under a level, which may have a floor just where it is.
        const scene::Terrain* terrain = performance ? performance->stage.set.terrain.get() : nullptr;
        const double grid_height = terrain != nullptr ? std::min(terrain->bounds().min().y(), 0.0) - 0.02 : 0;
        if (const std::tuple now(exposure.camera.focus, exposure.camera.distance, grid_height);
            std::exchange(grid_for, now) != now)
            grid.set(floor_grid(exposure.camera, grid_height));
        if (performance) {
            cameras.set(drawing_shown ? camera_shapes(*scene, *performance, exposure.camera, selected)
                                      : Shapes());
            cast.pose(exposure.time, drawing_shown, exposure.camera, exposure.height);
            set.pose(exposure.time, exposure.slice, exposure.struck);
            captions.show(exposure.captions ? captions_at(*performance, exposure.time) : "", exposure.width,
                          exposure.height);
            if (const double radius = ink_radius(exposure.camera);
                std::exchange(radius_of_ink, radius) != radius) {
                ink.set(drawing_shown ? drawing_shapes(*scene, *performance, radius, selected) : Shapes());
            }
        }
        ink.see_from(exposure.camera);
        cameras.see_from(exposure.camera);
        markers.see_from(exposure.camera);
        aim(*renderer->GetActiveCamera(), exposure.camera);
        window->SetSize(exposure.width, exposure.height);
        window->SetMultiSamples(!software ? 8 : exposure.fine ? 4 : 0);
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
    parts_->cameras.set({});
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

void StageView::draw(const Exposure& exposure) {
    parts_->render(exposure);
}

Image StageView::capture(const Exposure& exposure) {
    parts_->window->SetFrameBlitModeToNoBlit();
    parts_->render(exposure);
    parts_->window->SetFrameBlitModeToBlitToCurrent();
    vtkNew<vtkUnsignedCharArray> pixels;
    parts_->window->GetPixelData(0, 0, exposure.width - 1, exposure.height - 1, 1, pixels, 0);

    Image image{exposure.width, exposure.height};
    const vtkIdType row = 3 * vtkIdType(exposure.width);
    for (int y = exposure.height - 1; y >= 0; --y) {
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
