// Draws a tableau in light and shade. It is built for software OpenGL, where a pixel is dear and
// multisampling is dearer. A draft is one pass over the picture. A final picture is the mean of a few such
// passes, between which the lens and the shadows shift a little, so edges come out smooth and shadows soft.
#pragma once

#include "app/view/paint/shadows.h"
#include "scene/rendition.h"

namespace cueline::view {

class Painter {
public:
    explicit Painter(TextureCache& textures);
    ~Painter();

    /// It leaves its own framebuffer bound. The size is in pixels.
    void paint(const Tableau& tableau, const Camera& camera, const Eigen::Vector2i& size,
               scene::Rendition rendition);

    /// Stretches the last picture over the viewport of the framebuffer that is bound.
    void present(bool with_depth);

    /// Binds the framebuffer that has the last picture.
    void bind_picture() const;

private:
    struct Canvas;
    class Session;

    gl::Programs programs_;
    Shadows shadows_{programs_};
    Model ball_;
    std::unique_ptr<Canvas> canvas_;
};

}  // namespace cueline::view
