#pragma once

#include <QLabel>
#include <QMainWindow>

#include "app/studio/editing/framing.h"
#include "app/studio/files/exchange.h"
#include "app/studio/files/recovery.h"
#include "app/studio/files/scene_files.h"
#include "app/studio/files/screenplay_import.h"
#include "app/studio/loudspeaker.h"
#include "app/studio/panels/inspector.h"
#include "app/studio/panels/outline_panel.h"
#include "app/studio/panels/problems_panel.h"
#include "app/studio/panels/script_panel.h"
#include "app/studio/panels/timeline.h"
#include "app/studio/panels/tree_panel.h"
#include "app/studio/takes/comparison.h"
#include "app/studio/viewport.h"

namespace cueline::studio {

class MainWindow : public QMainWindow {
public:
    /// Shows the meeting scene, laid out as the window last was.
    MainWindow();
    ~MainWindow() override;

    /// Throws FileError.
    void open(const std::filesystem::path& file) { document_.open(document_.prepare(file)); }

    void offer_unsaved_work() { recovery_.offer(); }

    Document& document() { return document_; }
    Playback& playback() { return playback_; }
    Viewport& viewport() { return *viewport_; }
    const Timeline& timeline() const { return *timeline_; }
    Inspector& inspector() const { return *inspector_; }
    Comparison& comparison() { return *comparison_; }
    const OutlinePanel& outline() const { return *outline_; }
    const TreePanel& tree_panel() const { return *tree_panel_; }
    const ScriptPanel& script() const { return *script_; }
    const ProblemsPanel& problems() const { return *problems_; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    // In menus/menu_bar.cpp.
    void add_file_menu();
    void add_edit_menu(QToolBar& bar);
    void add_tools(QToolBar& bar);
    void add_camera_menu(QToolBar& bar);
    void add_view_menu(QToolBar& bar);
    QToolBar* add_transport();
    void add_help_menu();

    QDockWidget* add_dock(const QString& name, QWidget* panel, Qt::DockWidgetArea area);
    void add_panels();
    void connect_parts();
    void tell_of_fault(const QString& cause);
    void show_title();
    void show_hint(const QString& instead = {});
    void go_to(const std::string& id, std::optional<double> time);
    void set_up_shot(Framing framing);
    void cover_the_scene();

    Document document_{this};
    Playback playback_;
    Loudspeaker loudspeaker_{document_, playback_};
    DiskWatch* disk_watch_ = new DiskWatch(document_);
    SceneFiles files_{*this, document_, *disk_watch_};
    ScreenplayImport screenplays_{*this, document_, files_};
    Recovery recovery_{*this, document_};
    Exchange exchange_{*this, document_};
    Viewport* viewport_ = new Viewport(document_, playback_);
    Timeline* timeline_ = new Timeline(document_, playback_);
    Inspector* inspector_ = new Inspector(document_, [this] { return viewport_->sight(); });
    Comparison* comparison_ = new Comparison(document_, playback_, viewport_);
    OutlinePanel* outline_ = new OutlinePanel(document_);
    TreePanel* tree_panel_ = new TreePanel(document_);
    ProblemsPanel* problems_ = new ProblemsPanel(document_);
    ScriptPanel* script_ = new ScriptPanel(document_, playback_);
    QLabel* hint_ = new QLabel;
    QAction* actor_tool_ = nullptr;
    QByteArray usual_layout_;
};

}  // namespace cueline::studio
