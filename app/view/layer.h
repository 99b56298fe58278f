// What is drawn over the lit picture: ink, markers and ghosts. Only the view's own sources include this,
// since it names VTK.
#pragma once

#include <vtkActor.h>
#include <vtkNew.h>
#include <vtkPolyData.h>
#include <vtkRenderer.h>

#include "app/view/shapes.h"

namespace cueline::view {

class Layer {
public:
    enum class Finish : std::uint8_t {
        ink,  ///< barely shaded, and faintly seen through a body that hides it
        ghost,
    };

    Layer(vtkRenderer& renderer, Finish finish);
    Layer(const Layer&) = delete;
    Layer& operator=(const Layer&) = delete;
    ~Layer();

    /// It is seen, unless they are empty.
    void set(const Shapes& shapes);
    void set_visible(bool visible);

    /// For ink, whenever the camera moves.
    void see_from(const Camera& camera);

private:
    vtkRenderer& renderer_;
    vtkNew<vtkPolyData> data_;
    vtkNew<vtkActor> actor_;
    vtkNew<vtkActor> double_;  ///< the faint copy of ink
};

/// A ghost is plain, in its owner's colour.
Shapes ghost_of(const scene::Meshes& meshes, scene::Color owner);

}  // namespace cueline::view
