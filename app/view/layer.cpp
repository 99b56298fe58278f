#include "app/view/layer.h"

#include <cstring>

#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkMatrix4x4.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkUnsignedCharArray.h>

#include "app/view/palette.h"

namespace cueline::view {
namespace {

template <class Array, class Triple>
vtkSmartPointer<Array> array_of(const std::vector<Triple>& triples) {
    static_assert(sizeof(Triple) == 3 * sizeof(typename Array::ValueType));
    auto array = vtkSmartPointer<Array>::New();
    array->SetNumberOfComponents(3);
    array->SetNumberOfTuples(std::ssize(triples));
    if (!triples.empty()) std::memcpy(array->GetPointer(0), triples.data(), triples.size() * sizeof(Triple));
    return array;
}

template <std::size_t size>
vtkSmartPointer<vtkCellArray> cells_of(const std::vector<std::array<std::uint32_t, size>>& list) {
    auto cells = vtkSmartPointer<vtkCellArray>::New();
    for (const auto& corners : list) {
        cells->InsertNextCell(size);
        for (const std::uint32_t corner : corners) cells->InsertCellPoint(corner);
    }
    return cells;
}

vtkPolyDataMapper& connect(vtkActor& actor, vtkPolyData& data, vtkRenderer& renderer) {
    vtkNew<vtkPolyDataMapper> mapper;
    mapper->SetInputData(&data);
    actor.SetMapper(mapper);
    actor.GetProperty()->BackfaceCullingOn();
    renderer.AddActor(&actor);
    return *mapper;
}

}  // namespace

Layer::Layer(vtkRenderer& renderer, Finish finish) : renderer_(renderer) {
    connect(*actor_, *data_, renderer);
    vtkProperty& look = *actor_->GetProperty();
    look.SetLighting(finish != Finish::flat);
    look.SetAmbient(finish == Finish::flat ? 1 : finish == Finish::solid ? 0.5 : 0.7);
    look.SetDiffuse(finish == Finish::flat ? 0 : finish == Finish::solid ? 0.62 : 0.36);
    if (finish >= Finish::ghost) look.SetOpacity(finish == Finish::ghost ? 0.24 : 0.11);
    if (finish == Finish::ink) {
        connect(*double_, *data_, renderer);
        double_->GetProperty()->DeepCopy(&look);
        double_->GetProperty()->SetOpacity(0.55);
    }
    if (finish != Finish::solid) return;
    look.SetSpecular(0.12);
    look.SetSpecularPower(22);

    // The shadow is the same mesh, flattened along the light. It costs far less than a shadow map without
    // a graphics card, and has no jagged edge.
    connect(*double_, *data_, renderer).ScalarVisibilityOff();
    vtkNew<vtkMatrix4x4> flatten;
    flatten->SetElement(0, 1, -sun.x() / sun.y());
    flatten->SetElement(2, 1, -sun.z() / sun.y());
    flatten->SetElement(1, 1, 1e-4);
    flatten->SetElement(1, 3, -0.002);
    double_->SetUserMatrix(flatten);
    double_->GetProperty()->LightingOff();
    double_->GetProperty()->SetColor(palette::shadow.red / 255.0, palette::shadow.green / 255.0,
                                     palette::shadow.blue / 255.0);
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
    // screen.
    constexpr double depth_of_a_body = 0.35;  // metres
    const double scale = std::max(0.7, 1 - depth_of_a_body / camera.distance);
    double_->SetOrigin(camera.eye().data());
    double_->SetScale(scale);
}

std::span<float> Layer::floats(bool normals) {
    auto* array = vtkFloatArray::SafeDownCast(normals ? data_->GetPointData()->GetNormals()
                                                      : data_->GetPoints()->GetData());
    array->Modified();
    data_->GetPoints()->Modified();
    return {array->GetPointer(0), std::size_t(array->GetNumberOfValues())};
}

}  // namespace cueline::view
