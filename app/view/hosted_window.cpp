// GLEW has to come before any other OpenGL header.
#include <GL/glew.h>
// clang-format off
#include "app/view/hosted_window.h"
// clang-format on

#include <stdexcept>

#include <vtkObjectFactory.h>
#include <vtkOpaquePass.h>
#include <vtkOpenGLShaderCache.h>
#include <vtkOpenGLState.h>
#include <vtkRenderState.h>
#include <vtkRenderStepsPass.h>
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

class BackdropPass : public vtkOpaquePass {
public:
    static BackdropPass* New() { VTK_STANDARD_NEW_BODY(BackdropPass); }

    void Render(const vtkRenderState* state) override {
        backdrop();
        // VTK remembers OpenGL's state, and has to be told that it has changed.
        auto& window = *vtkOpenGLRenderWindow::SafeDownCast(state->GetRenderer()->GetRenderWindow());
        window.GetState()->Reset();
        window.GetState()->vtkglEnable(GL_BLEND);
        window.GetState()->vtkglBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                                                  GL_ONE_MINUS_SRC_ALPHA);
        window.GetShaderCache()->ReleaseCurrentShader();
        vtkOpaquePass::Render(state);
    }

    std::function<void()> backdrop;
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

void draw_over(vtkRenderer& renderer, std::function<void()> backdrop) {
    vtkNew<BackdropPass> opaque;
    opaque->backdrop = std::move(backdrop);
    vtkNew<vtkRenderStepsPass> steps;
    steps->SetOpaquePass(opaque);
    renderer.SetPass(steps);
}

void render_hosted(vtkGenericOpenGLRenderWindow& window) {
    vtkOpenGLState& state = *window.GetState();
    state.Reset();
    state.Push();
    state.vtkglDepthFunc(GL_LEQUAL);
    window.Render();
    state.Pop();

    // What is translucent leaves an alpha under 1, through which a Wayland compositor would show the desktop.
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
    glDisable(GL_SCISSOR_TEST);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

}  // namespace cueline::view
