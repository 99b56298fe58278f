#include "app/view/layer.h"

#include <cstring>
#include <utility>

#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkMatrix4x4.h>
#include <vtkObjectFactory.h>
#include <vtkOpenGLPolyDataMapper.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkProperty.h>
#include <vtkUnsignedCharArray.h>

#include "app/view/palette.h"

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
    auto cells = vtkSmartPointer<vtkCellArray>::New();
    for (const auto& corners : list) {
        cells->InsertNextCell(size);
        for (const std::uint32_t corner : corners) cells->InsertCellPoint(corner);
    }
    return cells;
}

/// VTK lists the triangles again whenever a point moves. This one does so only if they have changed.
class DeformingMapper : public vtkOpenGLPolyDataMapper {
public:
    static DeformingMapper* New() { VTK_STANDARD_NEW_BODY(DeformingMapper); }

    void ReleaseGraphicsResources(vtkWindow* window) override {
        listed_ = 0;
        vtkOpenGLPolyDataMapper::ReleaseGraphicsResources(window);
    }

private:
    void BuildIBO(vtkRenderer* renderer, vtkActor* actor, vtkPolyData* data) override {
        const vtkMTimeType changed = std::max(data->GetPolys()->GetMTime(), data->GetLines()->GetMTime());
        if (std::exchange(listed_, changed) != changed)
            vtkOpenGLPolyDataMapper::BuildIBO(renderer, actor, data);
    }

    vtkMTimeType listed_ = 0;
};

vtkPolyDataMapper& connect(vtkActor& actor, vtkPolyData& data, vtkRenderer& renderer) {
    vtkNew<DeformingMapper> mapper;
    mapper->SetInputData(&data);
    actor.SetMapper(mapper);
    actor.GetProperty()->BackfaceCullingOn();
    renderer.AddActor(&actor);
    return *mapper;
}

void set_matrix(vtkActor& actor, const Eigen::Affine3d& transform) {
    vtkNew<vtkMatrix4x4> matrix;
    matrix->DeepCopy(Eigen::Matrix<double, 4, 4, Eigen::RowMajor>(transform.matrix()).data());
    actor.SetUserMatrix(matrix);
}

}  // namespace

Layer::Layer(vtkRenderer& renderer, Finish finish) : renderer_(renderer) {
    connect(*actor_, *data_, renderer);
    vtkProperty& look = *actor_->GetProperty();
    look.SetLighting(finish != Finish::flat);
    look.SetAmbient(finish == Finish::flat ? 1 : finish == Finish::solid ? 0.5 : 0.7);
    look.SetDiffuse(finish == Finish::flat ? 0 : finish == Finish::solid ? 0.62 : 0.36);
    if (finish == Finish::matte) look.SetAmbient(0.8), look.SetDiffuse(0.22);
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
    place(Eigen::Affine3d::Identity());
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
    data_->GetPointData()->SetTCoords(shapes.uvs.empty() ? nullptr : array_of<vtkFloatArray>(shapes.uvs));
    data_->SetPolys(cells_of(shapes.triangles));
    data_->SetLines(cells_of(shapes.lines));
    set_visible(!shapes.positions.empty());
}

void Layer::set_visible(bool visible) {
    actor_->SetVisibility(visible);
    double_->SetVisibility(visible && has_double_);
}

void Layer::dress(vtkTexture* texture, double opacity, bool two_sided) {
    actor_->SetTexture(texture);
    actor_->GetProperty()->SetOpacity(opacity);
    actor_->SetForceOpaque(opacity == 1);
    for (vtkActor* each : {actor_.Get(), double_.Get()}) each->GetProperty()->SetBackfaceCulling(!two_sided);
}

void Layer::soften() {
    actor_->GetProperty()->SetAmbient(0.64);
    actor_->GetProperty()->SetDiffuse(0.47);
    actor_->GetProperty()->SetSpecular(0.025);
}

void Layer::place(const Eigen::Affine3d& transform) {
    Eigen::Affine3d flatten(Eigen::Translation3d(0, -0.002, 0));
    flatten.linear().col(1) = Vec3(-sun.x() / sun.y(), 1e-4, -sun.z() / sun.y());
    set_matrix(*actor_, transform);
    set_matrix(*double_, flatten * transform);
}

void Layer::cast_shadow(bool casts) {
    has_double_ = casts;
    set_visible(actor_->GetVisibility() != 0);
}

void Layer::cut_at(double height) {
    if (std::isfinite(height)) cut_->SetOrigin(0, height, 0);
    if (std::exchange(is_cut_, std::isfinite(height)) == std::isfinite(height)) return;
    cut_->SetNormal(0, -1, 0);
    is_cut_ ? actor_->GetMapper()->AddClippingPlane(cut_) : actor_->GetMapper()->RemoveAllClippingPlanes();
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
