// The storyboard's panels, to choose among and to caption. The main window stays alive beside it.
#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

#include "app/studio/document.h"
#include "app/studio/files/video_dialog.h"
#include "app/studio/panels/panel_pictures.h"
#include "app/studio/playback.h"

namespace cueline::studio {

class StoryboardWindow : public QDialog {
    Q_OBJECT

public:
    /// Brings up the one that the window keeps.
    static void show_for(QWidget& window, Document& document, Playback& playback);

    ~StoryboardWindow() override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    using PanelChange =
        std::function<void(scene::Scene&, const director::Performance&, const director::Beat&)>;

    StoryboardWindow(QWidget& window, Document& document, Playback& playback);
    void lay_out();
    void connect_board_fields();
    void connect_panel_fields();
    void change_board(const QString& label, const std::function<void(scene::Scene&)>& change);
    void change_panel(const QString& label, const PanelChange& change);
    void refresh();
    void show_pictures();
    void show_chosen();
    const director::Beat* chosen() const;

    Document& document_;
    Playback& playback_;
    Document::State shown_;  ///< which the beats refer to
    std::vector<director::Beat> beats_;
    double chosen_time_ = 0;  ///< by which the chosen panel is found again after an edit
    PanelPictures pictures_;

    QLineEdit* title_ = new QLineEdit;
    QComboBox* layout_ = new QComboBox;
    QComboBox* style_ = new_style_chooser();
    QCheckBox* automatic_ = new QCheckBox(tr("A&utomatic panels"));
    QListWidget* list_ = new QListWidget;
    QLineEdit* caption_ = new QLineEdit;
    QLabel* trouble_ = new QLabel;
    QPushButton* add_ = new QPushButton(tr("&Add at the playhead"));
    QPushButton* move_ = new QPushButton(tr("&Move to the playhead"));
    QPushButton* drop_ = new QPushButton(tr("&Drop"));
    QPushButton* restore_ = new QPushButton(tr("&Restore dropped"));
    QPushButton* export_ = new QPushButton(tr("&Export PDF…"));
};

}  // namespace cueline::studio
