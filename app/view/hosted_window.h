// A VTK window in a context that somebody else made. Only the view's own sources include this.
#pragma once

#include <functional>

#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkSmartPointer.h>

namespace cueline::view {

/// For the context that is current. Throws if that is older than OpenGL 3.2.
vtkSmartPointer<vtkGenericOpenGLRenderWindow> make_hosted_window();

/// Has the renderer call `backdrop` to fill in the colours and the depths that its actors are then drawn
/// over.
void draw_over(vtkRenderer& renderer, std::function<void()> backdrop);

/// Renders, leaving the host's OpenGL state as it was.
void render_hosted(vtkGenericOpenGLRenderWindow& window);

}  // namespace cueline::view
