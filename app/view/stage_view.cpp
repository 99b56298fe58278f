#include "app/view/stage_view.h"

#include <cstring>
#include <deque>
#include <map>
#include <utility>

#include <vtkCamera.h>
#include <vtkImageData.h>
#include <vtkLight.h>
#include <vtkPNGWriter.h>
#include <vtkUnsignedCharArray.h>

#include "app/view/hosted_window.h"
#include "app/view/ink_shapes.h"
#include "app/view/layer.h"
#include "app/view/palette.h"
#include "app/view/set_shapes.h"
#include "motionlib/mannequin.h"

namespace cueline::view {
namespace {

constexpr std::size_t most_ghosts = 60;  // more would hide the scene, and slow it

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
    Layer floors{*renderer, Layer::Finish::flat};
    Layer props{*renderer, Layer::Finish::solid};
    Layer walls{*renderer, Layer::Finish::glass};
    Layer gloom{*renderer, Layer::Finish::ghost};
    std::optional<std::vector<scene::PropPose>> props_as_built;
    std::deque<Layer> bodies;
    std::deque<Layer> ghosts;
    std::vector<std::size_t> ghost_figures;
    std::map<double, scene::Mesh> mannequins;  ///< by height

    std::shared_ptr<const scene::Scene> scene;
    std::shared_ptr<const director::Performance> performance;
    bool drawing_shown = false;
    std::string selected;
    double radius_of_ink = 0;  ///< as the ink was last built; 0 if it is out of date
    std::optional<std::pair<Vec3, double>> grid_for;

    const scene::Mesh& mannequin(std::size_t actor) {
        const auto [mesh, is_new] = mannequins.try_emplace(performance->stage.cast[actor].height);
        if (is_new) mesh->second = motionlib::make_mannequin(performance->take.body(actor));
        return mesh->second;
    }

    void dress(std::deque<Layer>& layers, std::size_t place, Layer::Finish finish, std::size_t actor) {
        if (place == layers.size()) layers.emplace_back(*renderer, finish);
        Shapes shapes;
        shapes.add_mesh(mannequin(actor), performance->stage.cast[actor].color);
        layers[place].set(shapes);
    }

    void pose(Layer& layer, std::size_t actor, const ik::Pose& pose) {
        layer.deform([&](std::span<float> positions, std::span<float> normals) {
            motionlib::skin(mannequin(actor), performance->take.body(actor).skeleton, pose, positions,
                            normals);
        });
    }

    void build_cast() {
        const std::size_t actors = performance->take.actor_count();
        for (std::size_t actor = 0; actor < actors; ++actor)
            dress(bodies, actor, Layer::Finish::solid, actor);
        while (bodies.size() > actors) bodies.pop_back();

        ghost_figures.clear();
        const std::vector<grammar::Figure>& figures = performance->tree.figures;
        for (std::size_t i = figures.size(); i-- > 0 && ghost_figures.size() < most_ghosts;) {
            const grammar::Figure& figure = figures[i];
            if (figure.passing) continue;
            dress(ghosts, ghost_figures.size(), Layer::Finish::ghost, figure.actor);
            pose(ghosts[ghost_figures.size()], figure.actor,
                 director::figure_pose(performance->take.body(figure.actor), figure.mark, figure.posture));
            ghost_figures.push_back(i);
        }
        while (ghosts.size() > ghost_figures.size()) ghosts.pop_back();
    }

    void pose_cast(double time) {
        std::vector<Vec3> hips;
        ik::Pose now;
        for (std::size_t actor = 0; actor < bodies.size(); ++actor) {
            performance->take.sample(actor, time, now);
            pose(bodies[actor], actor, now);
            hips.push_back(now.root);
        }
        // A ghost makes way for its actor.
        for (std::size_t i = 0; i < ghosts.size(); ++i) {
            const grammar::Figure& figure = performance->tree.figures[ghost_figures[i]];
            const scene::CastMember& member = performance->stage.cast[figure.actor];
            const Vec3 place = figure.mark.to_world(member.place_of(scene::Part::hips, figure.posture));
            ghosts[i].set_visible(drawing_shown &&
                                  (place - hips[figure.actor]).norm() > 0.15 * member.scale());
        }
    }

    void pose_set(double time) {
        const scene::Set& set = performance->stage.set;
        std::vector<scene::PropPose> poses;
        for (std::size_t prop = 0; prop < set.props.size(); ++prop)
            poses.push_back(performance->take.prop(prop, time));
        const auto same = [](const scene::PropPose& a, const scene::PropPose& b) {
            return a.mark.at == b.mark.at && a.mark.facing == b.mark.facing && a.swing == b.swing &&
                   a.state == b.state;
        };
        if (props_as_built && std::ranges::equal(poses, *props_as_built, same)) return;
        if (!props_as_built) walls.set(wall_shapes(set));
        floors.set(floor_shapes(set, poses));
        gloom.set(gloom_shapes(set, poses));
        props.set(prop_shapes(set, poses));
        props_as_built = std::move(poses);
    }

    void render(const Shot& shot) {
        if (const std::pair now(shot.camera.focus, shot.camera.distance);
            std::exchange(grid_for, now) != now) {
            grid.set(floor_grid(shot.camera));
        }
        if (performance) {
            pose_cast(shot.time);
            pose_set(shot.time);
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
    parts_->props_as_built.reset();
    parts_->build_cast();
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
