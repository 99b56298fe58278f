// GLEW has to come before any other OpenGL header.
#include <GL/glew.h>
// clang-format off
#include "app/view/hosted_window.h"
// clang-format on

#include <stdexcept>
#include <string_view>

#include <vtkObjectFactory.h>
#include <vtkOpenGLState.h>
#include <vtkVersionMacros.h>

namespace cueline::view {
namespace {

class HostedWindow : public vtkGenericOpenGLRenderWindow {
public:
    static HostedWindow* New() { VTK_STANDARD_NEW_BODY(HostedWindow); }

#if VTK_MAJOR_VERSION == 9 && VTK_MINOR_VERSION < 4
    /// Without an X display GLEW reports failure, for want of GLX, although it has loaded every function.
    /// VTK would take its word for it.
    void OpenGLInitContext() override {
        glewInit();
        GlewInitValid = Initialized = GLEW_VERSION_3_2;
        MaximumHardwareLineWidth = 1;
    }
#endif
};

}  // namespace

vtkSmartPointer<vtkGenericOpenGLRenderWindow> make_hosted_window() {
    glewExperimental = GL_TRUE;
    glewInit();
    if (!GLEW_VERSION_3_2)
        throw std::runtime_error("OpenGL 3.2 is needed, and this system does not offer it");
    const auto window = vtkSmartPointer<HostedWindow>::New();
    window->SetReadyForRendering(true);
    window->SetIsCurrent(true);
    window->SetOwnContext(false);
    window->SetFrameBlitModeToBlitToCurrent();
    window->OpenGLInitContext();
    window->OpenGLInitState();
    return window;
}

bool draws_in_software() {
    const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return name.find("llvmpipe") != std::string_view::npos || name.find("oftware") != std::string_view::npos;
}

void render_hosted(vtkGenericOpenGLRenderWindow& window) {
    vtkOpenGLState& state = *window.GetState();
    state.Reset();
    state.Push();
    state.vtkglDepthFunc(GL_LEQUAL);
    window.Render();
    state.Pop();
}

}  // namespace cueline::view
