#pragma once

#include <QLabel>
#include <QMainWindow>

#include "app/studio/exchange.h"
#include "app/studio/loudspeaker.h"
#include "app/studio/scene_files.h"
#include "app/studio/tree_panel.h"
#include "app/studio/viewport.h"

namespace cueline::studio {

class MainWindow : public QMainWindow {
public:
    /// Shows the meeting scene.
    MainWindow();
    ~MainWindow() override;

    /// Throws FileError.
    void open(const std::filesystem::path& file);

    Document& document() { return document_; }
    Playback& playback() { return playback_; }
    Viewport& viewport() { return *viewport_; }
    const TreePanel& tree_panel() const { return *tree_panel_; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void add_file_menu();
    void add_tools(QToolBar& bar);
    void add_edit_menu(QToolBar& bar);
    void add_view_menu(QToolBar& bar);
    void add_transport();
    void take_dropped(const std::filesystem::path& file, const scene::Mark& place);
    void show_title();

    Document document_;
    Playback playback_;
    Loudspeaker loudspeaker_{document_, playback_};
    SceneFiles files_{*this, document_};
    Exchange exchange_{*this, document_};
    Viewport* viewport_;
    TreePanel* tree_panel_;
    QLabel* hint_;
    QAction* actor_tool_ = nullptr;
};

/// To be called once the QApplication exists. Every window is light, to go with the stage.
void set_up_application();

}  // namespace cueline::studio
