#include "app/view/layer.h"

#include <cstring>

#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkTypeInt32Array.h>
#include <vtkUnsignedCharArray.h>

namespace cueline::view {
namespace {

template <class Array, class Tuple>
vtkSmartPointer<Array> array_of(const std::vector<Tuple>& tuples) {
    auto array = vtkSmartPointer<Array>::New();
    array->SetNumberOfComponents(sizeof(Tuple) / sizeof(typename Array::ValueType));
    array->SetNumberOfTuples(std::ssize(tuples));
    if (!tuples.empty()) std::memcpy(array->GetPointer(0), tuples.data(), tuples.size() * sizeof(Tuple));
    return array;
}

template <std::size_t size>
vtkSmartPointer<vtkCellArray> cells_of(const std::vector<std::array<std::uint32_t, size>>& list) {
    const vtkSmartPointer<vtkTypeInt32Array> corners = array_of<vtkTypeInt32Array>(list);
    corners->SetNumberOfComponents(1);
    auto cells = vtkSmartPointer<vtkCellArray>::New();
    if (!list.empty()) cells->SetData(size, corners);
    return cells;
}

void connect(vtkActor& actor, vtkPolyData& data, vtkRenderer& renderer, double opacity) {
    vtkNew<vtkPolyDataMapper> mapper;
    mapper->SetInputData(&data);
    actor.SetMapper(mapper);
    vtkProperty& look = *actor.GetProperty();
    look.BackfaceCullingOn();
    look.SetAmbient(0.7);
    look.SetDiffuse(0.36);
    look.SetOpacity(opacity);
    renderer.AddActor(&actor);
}

}  // namespace

Layer::Layer(vtkRenderer& renderer, Finish finish) : renderer_(renderer) {
    connect(*actor_, *data_, renderer, finish == Finish::ghost ? 0.24 : 1);
    if (finish == Finish::ink) connect(*double_, *data_, renderer, 0.55);
    set_visible(false);
}

Layer::~Layer() {
    renderer_.RemoveActor(actor_);
    renderer_.RemoveActor(double_);
}

void Layer::set(const Shapes& shapes) {
    vtkNew<vtkPoints> points;
    points->SetData(array_of<vtkFloatArray>(shapes.positions));
    data_->SetPoints(points);
    data_->GetPointData()->SetNormals(array_of<vtkFloatArray>(shapes.normals));
    data_->GetPointData()->SetScalars(array_of<vtkUnsignedCharArray>(shapes.colors));
    data_->SetPolys(cells_of(shapes.triangles));
    data_->SetLines(cells_of(shapes.lines));
    set_visible(!shapes.positions.empty());
}

void Layer::set_visible(bool visible) {
    actor_->SetVisibility(visible);
    double_->SetVisibility(visible);
}

void Layer::see_from(const Camera& camera) {
    // Shrinking toward the eye brings the copy out in front of a body, and leaves it where it was on the
    // screen. With parallel rays, sliding it does.
    constexpr double depth_of_a_body = 0.35;  // metres
    const double scale = std::max(0.7, 1 - depth_of_a_body / camera.distance);
    double_->SetOrigin(camera.eye().data());
    double_->SetScale(camera.is_orthographic ? 1 : scale);
    Vec3 slide = (camera.is_orthographic ? -depth_of_a_body : 0) * camera.forward();
    double_->SetPosition(slide.data());
}

Shapes ghost_of(const scene::Meshes& meshes, scene::Color owner) {
    Shapes shapes;
    for (const scene::Mesh& mesh : meshes) {
        if (!is_all_clear(mesh.material)) shapes.add_mesh(mesh, owner);
    }
    if (!meshes.empty() && meshes.front().material.tint == 0) std::ranges::fill(shapes.colors, owner);
    return shapes;
}

}  // namespace cueline::view
