#include <QOpenGLContext>
#include <QOpenGLFunctions>

#include "tests/app/studio/window/user.h"

using namespace cueline;
using namespace cueline::test;

TEST_CASE("under Wayland the studio draws a scene, and its ghosts leave the window opaque", "[.wayland]") {
    int argc = 1;
    std::array<char, 5> name{"test"};
    char* argv = name.data();
    const studio::Application application(argc, &argv);
    studio::set_up_application();
    REQUIRE(QApplication::platformName() == "wayland");
    studio::MainWindow window;
    window.open(CUELINE_SOURCE_DIR "/examples/chase.cueline");
    window.show();
    studio::Viewport& viewport = window.viewport();
    REQUIRE(eventually([&] { return viewport.isValid(); }));
    QImage picture = viewport.grabFramebuffer().convertToFormat(QImage::Format_RGBA8888);
    viewport.makeCurrent();
    viewport.context()->functions()->glReadPixels(0, 0, picture.width(), picture.height(), GL_RGBA,
                                                  GL_UNSIGNED_BYTE, picture.bits());
    int of_the_red_car = 0;
    int translucent = 0;
    for (int i = 0; i < picture.width() * picture.height(); ++i) {
        const QColor color = picture.pixelColor(i % picture.width(), i / picture.width());
        of_the_red_car += color.red() > 2 * color.blue() ? 1 : 0;
        translucent += color.alpha() < 255 ? 1 : 0;
    }
    CHECK(of_the_red_car > 100);
    CHECK(translucent == 0);
}
