// `cueline [SCENE]`.
#include "app/cli/invocation.h"
#include "app/studio/application.h"
#include "app/studio/main_window.h"
#include "app/studio/theme.h"
#include "scene/scene_file.h"

namespace {

/// Without one, Qt aborts.
bool has_display() {
#ifdef Q_OS_LINUX
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
#else
    return true;
#endif
}

}  // namespace

int main(int argc, char** argv) {
    using namespace cueline;
    return cli::run(argc, argv, [&](const cli::Invocation& call) {
        if (!call.scene.empty())
            scene::load_scene(call.scene);  // a bad file is the first thing to be told of
        if (!has_display())
            throw cli::UsageError("there is no display for the studio; `cueline render` needs none");
        int only_the_name = 1;
        const studio::Application application(only_the_name, argv);
        studio::set_up_application();
        studio::MainWindow window;
        if (!call.scene.empty()) window.open(call.scene);
        window.show();
        QTimer::singleShot(0, &window, [&] { window.offer_unsaved_work(); });
        return QApplication::exec();
    });
}
