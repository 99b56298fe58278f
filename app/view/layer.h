// Shapes on the screen. Only the view's own sources include this, since it names VTK.
#pragma once

#include <span>

#include <vtkActor.h>
#include <vtkNew.h>
#include <vtkPlane.h>
#include <vtkPolyData.h>
#include <vtkRenderer.h>
#include <vtkTexture.h>

#include "app/view/shapes.h"

namespace cueline::view {

class Layer {
public:
    enum class Finish : std::uint8_t {
        flat,   ///< unlit
        ink,    ///< barely shaded, and faintly seen through a body that hides it
        solid,  ///< lit, with a shadow on the floor
        matte,  ///< lit softly, for walls, which would otherwise be dark on one side
        ghost,
        glass,  ///< fainter still
    };

    Layer(vtkRenderer& renderer, Finish finish);
    Layer(const Layer&) = delete;
    Layer& operator=(const Layer&) = delete;
    ~Layer();

    void set(const Shapes& shapes);
    void set_visible(bool visible);

    // For a solid.
    void dress(vtkTexture* texture, double opacity, bool two_sided);
    /// Matte and more evenly lit, so that a face reads from any side.
    void soften();
    void place(const Eigen::Affine3d& transform);
    void cast_shadow(bool casts);

    /// Hides what is above that height.
    void cut_at(double height);

    /// For ink, whenever the camera moves.
    void see_from(const Camera& camera);

    /// Lets `move(positions, normals)` rewrite the vertices.
    template <class Move>
    void deform(Move move) {
        move(floats(false), floats(true));
    }

private:
    std::span<float> floats(bool normals);

    vtkRenderer& renderer_;
    vtkNew<vtkPolyData> data_;
    vtkNew<vtkActor> actor_;
    vtkNew<vtkActor> double_;  ///< the shadow of a solid, or the faint copy of ink
    vtkNew<vtkPlane> cut_;
    bool has_double_ = true;
    bool is_cut_ = false;
};

/// The way to the light that casts the shadows.
inline const Vec3 sun(-0.42, 1, 0.5);

}  // namespace cueline::view
