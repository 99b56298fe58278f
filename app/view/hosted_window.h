// A VTK window in a context that somebody else made. Only the view's own sources include this.
#pragma once

#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkSmartPointer.h>

namespace cueline::view {

/// For the context that is current. Throws if that is older than OpenGL 3.2.
vtkSmartPointer<vtkGenericOpenGLRenderWindow> make_hosted_window();

/// Whether the current context draws without a graphics card.
bool draws_in_software();

/// Renders, leaving the host's OpenGL state as it was.
void render_hosted(vtkGenericOpenGLRenderWindow& window);

}  // namespace cueline::view
