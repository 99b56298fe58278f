// The window's commands, with their menus, keys and buttons.
#include <QActionGroup>
#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolButton>
#include <utility>

#include "app/studio/editing/tracing.h"
#include "app/studio/files/rendering.h"
#include "app/studio/icons.h"
#include "app/studio/main_window.h"
#include "app/studio/menus/action_dialog.h"
#include "app/studio/menus/cheat_sheet.h"
#include "app/studio/menus/clipboard_menu.h"
#include "app/studio/menus/furniture_palette.h"
#include "app/studio/menus/prop_menus.h"
#include "app/studio/menus/time_menu.h"
#include "app/studio/panels/storyboard_window.h"
#include "app/studio/panels/transport.h"
#include "app/studio/qt_types.h"
#include "app/studio/tools/frame_tool.h"
#include "scene/entries.h"

namespace cueline::studio {
namespace {

QAction* add_action(QMenu* menu, const QString& text, const QKeySequence& key, std::function<void()> act,
                    std::optional<Glyph> glyph = {}, const QString& tip = {}) {
    QAction* action = menu->addAction(glyph ? icon_of(*glyph) : QIcon(), text);
    action->setShortcut(key);
    action->setToolTip(QString("%1 (%2)").arg(tip.isEmpty() ? action->iconText() : tip,
                                              key.toString(QKeySequence::NativeText)));
    QObject::connect(action, &QAction::triggered, action, std::move(act));
    return action;
}

QAction* add_switch(QMenu* menu, const QString& text, const QKeySequence& key, std::function<void(bool)> set,
                    std::optional<Glyph> glyph = {}, const QString& tip = {}) {
    QAction* action = add_action(menu, text, key, [] {}, glyph, tip);
    action->setCheckable(true);
    QObject::connect(action, &QAction::triggered, action, std::move(set));
    return action;
}

void drop_from(const QWidget& button, QMenu& menu) {
    menu.popup(button.mapToGlobal(button.rect().bottomLeft()));
}

/// Shown by its icon alone.
void add_small(QToolBar& bar, QAction* action) {
    action->setPriority(QAction::LowPriority);
    bar.addAction(action);
}

}  // namespace

void MainWindow::add_file_menu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    add_action(menu, tr("&New"), QKeySequence::New, [this] { files_.start_new(); });
    files_.list_sets(*menu->addMenu(tr("New from a se&t")));
    add_action(menu, tr("&Open…"), QKeySequence::Open, [this] { files_.open(); });
    QMenu* recent = menu->addMenu(tr("Open &recent"));
    connect(recent, &QMenu::aboutToShow, this, [=, this] { files_.list_recent(*recent); });
    files_.list_examples(*menu->addMenu(tr("E&xamples")));
    menu->addSeparator();
    // What is half typed in the inspector is taken first.
    add_action(menu, tr("&Save"), QKeySequence::Save, [this] { viewport_->setFocus(), files_.save(); });
    add_action(menu, tr("Save &as…"), tr("Ctrl+Shift+S"),
               [this] { viewport_->setFocus(), files_.save_as(); });
    add_action(menu, tr("&Collect files beside the scene"), {}, [this] {
        if (!document_.file().empty() || files_.save_as()) exchange_.collect_files();
    });
    menu->addSeparator();
    add_action(menu, tr("&Import…"), tr("Ctrl+I"),
               [this] { exchange_.import_file(viewport_->free_place()); });
    add_action(menu, tr("Import a screen&play…"), tr("Ctrl+Shift+I"), [this] { screenplays_.import_file(); });
    add_action(menu, tr("Paste a screenp&lay"), tr("Ctrl+Shift+V"), [this] { screenplays_.paste(); });
    const auto rendering = [this](Rendering what) {
        return [this, what] { playback_.pause(), render_to_a_file(*this, document_, what, playback_); };
    };
    add_action(menu, tr("Export a &video…"), tr("Ctrl+R"), rendering(Rendering::video));
    add_action(menu, tr("Edit the stor&yboard…"), tr("Ctrl+Shift+B"),
               [this] { StoryboardWindow::show_for(*this, document_, playback_); });
    add_action(menu, tr("Export a story&board…"), tr("Ctrl+B"), rendering(Rendering::storyboard));
    add_action(menu, tr("Export this &frame…"), {}, rendering(Rendering::picture));
    add_action(menu, tr("&Export for Blender or an engine…"), tr("Ctrl+E"),
               [this] { exchange_.export_take(); });
    add_action(menu, tr("Export for a &game…"), tr("Ctrl+Shift+E"),
               [this] { exchange_.export_for_a_game(); });
    menu->addSeparator();
    add_action(menu, tr("&Quit"), tr("Ctrl+Q"), [this] { close(); });
}

void MainWindow::add_tools(QToolBar& bar) {
    QMenu* menu = menuBar()->addMenu(tr("&Tools"));
    auto* group = new QActionGroup(this);
    const auto add_tool = [&](const QString& text, Qt::Key key, Glyph glyph, const QString& tip, auto make) {
        QAction* action = add_action(
            menu, text, key, [this, make] { viewport_->set_tool(make(document_, playback_)); }, glyph, tip);
        action->setCheckable(true);
        bar.addAction(group->addAction(action));
        return action;
    };
    add_tool(tr("Select"), Qt::Key_V, Glyph::select, tr("Select, move and bend"), make_select_tool);
    actor_tool_ = add_tool(tr("Actor"), Qt::Key_A, Glyph::actor, tr("Add an actor"), make_actor_tool);
    add_tool(tr("Crowd"), Qt::Key_G, Glyph::crowd, tr("Fill an area with extras"), make_crowd_tool);
    add_tool(tr("Room"), Qt::Key_R, Glyph::room, tr("Add a room"), make_room_tool);
    const auto kind = std::make_shared<PropChoice>("crate");
    QAction* prop = add_tool(tr("Prop"), Qt::Key_P, Glyph::prop, tr("Add a door, furniture or another prop"),
                             [kind](Document& d, Playback& p) { return make_prop_tool(d, p, *kind); });
    const auto take_up = [=, this](const PropChoice& chosen) {
        prop->setChecked(true);
        viewport_->set_tool(make_prop_tool(document_, playback_, *kind = chosen));
    };
    QMenu* palette = make_palette(this, take_up);
    QWidget* button = bar.widgetForAction(prop);
    palette->addSeparator();
    palette->addAction(add_action(menu, tr("Furniture…"), tr("Shift+P"), [=, this] {
        (new FurniturePalette(*this, take_up))->pop_up(button->mapToGlobal(button->rect().bottomLeft()));
    }));
    connect(prop, &QAction::triggered, palette, [=] { drop_from(*button, *palette); });
    bar.addSeparator();
    add_tool(tr("Motion pen"), Qt::Key_M, Glyph::motion, tr("Draw what an actor, a prop or a camera does"),
             make_motion_pen)
        ->setChecked(true);
    bar.addAction(add_switch(
        menu, tr("Air"), Qt::Key_J, [this](bool air) { viewport_->set_air(air); }, Glyph::air,
        tr("Keep the motion pen in the air, as holding Shift does")));
    add_switch(menu, tr("Perform"), tr("Shift+M"),
               [this](bool on) { viewport_->set_performing(on), show_hint(); });
    add_tool(tr("Cue pen"), Qt::Key_C, Glyph::cue, tr("Tie two motions together in time"), make_cue_pen);
    add_tool(tr("Redraw"), Qt::Key_D, Glyph::redraw, tr("Sketch over part of a curve"), make_redrawing_pen);
    add_tool(tr("Erase"), Qt::Key_E, Glyph::eraser, tr("Erase curves"), make_eraser);
    add_tool(tr("Pose"), Qt::Key_K, Glyph::pose, tr("Key a pose or a prop at the playhead"), make_pose_tool);
    add_action(menu, tr("Save keys as an action…"), tr("Shift+K"),
               [this] { playback_.pause(), save_action_of_keys(*this, document_, files_); });

    menu->addSeparator();
    add_action(menu, tr("Drop what is in hand"), Qt::Key_Escape,
               [this] { viewport_->cancel_tool(), timeline_->cancel(); });
}

void MainWindow::add_camera_menu(QToolBar& bar) {
    QMenu* menu = menuBar()->addMenu(tr("&Camera"));
    auto* shots = new QMenu(this);
    const auto add_item = [&](const QString& text, const QString& key, const std::function<void()>& act) {
        QAction* action = add_action(menu, text, key, act);
        shots->addAction(action);
        return action;
    };
    const auto add_framing = [&](const QString& text, const QString& key, Framing framing) {
        add_item(text, key, [=, this] { set_up_shot(framing); });
    };
    add_item(tr("From this &view"), tr("N"), [this] {
        if (add_shot(document_, playback_, camera_at_the_view(viewport_->sight())))
            viewport_->look_through(true);
    });
    QAction* frame_tool = add_item(tr("&Draw a frame"), tr("Shift+N"),
                                   [this] { viewport_->set_tool(make_frame_tool(document_, playback_)); });
    frame_tool->setCheckable(true);
    actor_tool_->actionGroup()->addAction(frame_tool);
    for (QMenu* each : {menu, shots}) each->addSeparator();
    add_framing(tr("&Wide shot"), {}, Framing::wide);
    add_framing(tr("&Full shot"), {}, Framing::full);
    add_framing(tr("&Single"), tr("Shift+S"), Framing::single);
    add_framing(tr("Close-&up"), tr("Shift+U"), Framing::close_up);
    add_framing(tr("&Two-shot"), tr("Shift+T"), Framing::two_shot);
    add_framing(tr("&Over the shoulder"), tr("Shift+O"), Framing::over_the_shoulder);
    for (QMenu* each : {menu, shots}) each->addSeparator();
    add_item(tr("Cov&er the scene"), {}, [this] { cover_the_scene(); });
    QMenu* cameras = menu->addMenu(tr("&Cut here to"));
    shots->addMenu(cameras);
    connect(&document_, &Document::changed, cameras,
            [=, this] { cameras->setEnabled(!document_.scene().cameras.empty()); });
    connect(cameras, &QMenu::aboutToShow, this, [=, this] {
        cameras->clear();
        for (const scene::Camera& camera : document_.scene().cameras) {
            cameras->addAction(text_of(camera.name.value_or(camera.id)).replace("&", "&&"),
                               [this, id = camera.id] { add_shot(document_, playback_, id); });
        }
    });
    auto* button = new QToolButton;
    button->setText(tr("Camera"));
    button->setFocusPolicy(Qt::NoFocus);
    button->setIcon(icon_of(Glyph::camera));
    button->setToolTip(tr("Cut to a new shot at the playhead"));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(button, &QToolButton::clicked, shots, [=] { drop_from(*button, *shots); });
    bar.addSeparator();
    bar.addWidget(button);

    menu->addSeparator();
    QAction* through = add_switch(
        menu, tr("&Look through"), Qt::Key_0, [this](bool on) { viewport_->look_through(on); }, Glyph::eye,
        tr("See what the film sees"));
    through->setShortcuts({Qt::Key_0, Qt::KeypadModifier | Qt::Key_0});
    connect(viewport_, &Viewport::looking_changed, through, &QAction::setChecked);
    add_small(bar, through);
}

void MainWindow::add_edit_menu(QToolBar& bar) {
    auto* menu = new QMenu(tr("&Edit"), this);
    menuBar()->insertMenu(menuBar()->actions().at(1), menu);
    const QUndoStack& history = document_.history();
    const auto after_cancelling = [this](auto act) {
        return [this, act] { viewport_->cancel_tool(), act(); };
    };
    QAction* undo = add_action(menu, tr("&Undo"), QKeySequence::Undo,
                               after_cancelling([this] { document_.undo(); }), Glyph::undo);
    QAction* redo = add_action(menu, tr("&Redo"), tr("Ctrl+Shift+Z"),
                               after_cancelling([this] { document_.redo(); }), Glyph::redo);
    redo->setShortcuts({redo->shortcut(), tr("Ctrl+Y")});
    QAction* erase =
        add_action(menu, tr("&Delete"), QKeySequence::Delete,
                   after_cancelling([this] { document_.remove(document_.all_selected()); }), Glyph::erase);
    erase->setShortcuts({erase->shortcut(), Qt::Key_Backspace});
    add_clipboard_commands(*menu, document_, *viewport_);
    const auto traceable = [this] {
        const std::optional<std::size_t> direction =
            find_entry(document_.scene().directions, document_.selection());
        return direction && can_be_traced(document_.performance(), *direction) ? direction : std::nullopt;
    };
    QAction* ink = add_action(menu, tr("&Trace this walk in ink"), tr("Ctrl+K"), [this, traceable] {
        document_.edit(tr("Trace"), [&](scene::Scene& scene, const grammar::ParseTree&) {
            if (const std::optional<std::size_t> direction = traceable())
                trace(scene, document_.performance(), *direction);
        });
    });
    for (const auto signal : {&Document::changed, &Document::selection_changed})
        connect(&document_, signal, ink, [=] { ink->setEnabled(traceable().has_value()); });
    menu->addSeparator();
    add_time_commands(*menu, document_, playback_);

    bar.addSeparator();
    for (QAction* each : {undo, redo, erase}) {
        each->setEnabled(false);
        add_small(bar, each);
    }
    for (const auto signal : {&Document::changed, &Document::busy_changed})
        connect(&document_, signal, undo,
                [=, this] { undo->setEnabled(document_.history().canUndo() || document_.is_busy()); });
    connect(&history, &QUndoStack::canRedoChanged, redo, &QAction::setEnabled);
    connect(&history, &QUndoStack::undoTextChanged, undo,
            [undo](const QString& what) { undo->setText(tr("&Undo %1").arg(what.toLower())); });
    connect(&history, &QUndoStack::redoTextChanged, redo,
            [redo](const QString& what) { redo->setText(tr("&Redo %1").arg(what.toLower())); });
    connect(&document_, &Document::selection_changed, erase,
            [this, erase] { erase->setEnabled(!document_.selection().empty()); });
}

void MainWindow::add_view_menu(QToolBar& bar) {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    add_small(bar, add_action(
                       menu, tr("&Frame"), Qt::Key_F, [this] { viewport_->frame(); }, Glyph::frame,
                       tr("Fit the selection in the view")));
    add_action(menu, tr("Frame &everything"), tr("Shift+F"), [this] { viewport_->frame(true); });
    const auto add_view = [&](const QString& text, Qt::Key key, double yaw, double pitch) {
        add_action(menu, text, key, [=, this] {
            viewport_->look_from(yaw, pitch);
        })->setShortcuts({key, Qt::KeypadModifier | key});
    };
    add_action(menu, tr("&Plan"), Qt::Key_7, [this] {
        viewport_->look_at_the_plan();
    })->setShortcuts({Qt::Key_7, Qt::KeypadModifier | Qt::Key_7});
    add_view(tr("F&ront"), Qt::Key_1, 0, 3);
    add_view(tr("&Side"), Qt::Key_3, 90, 3);
    add_view(tr("Three-&quarter"), Qt::Key_5, scene::degrees(view::Camera().yaw),
             scene::degrees(view::Camera().pitch));
    menu->addSeparator();
    add_action(menu, tr("Slice &higher"), Qt::Key_PageUp, [this] { viewport_->slider().nudge(1); });
    add_action(menu, tr("Slice &lower"), Qt::Key_PageDown, [this] { viewport_->slider().nudge(-1); });
    add_action(menu, tr("Slice over the &actors"), {}, [this] { viewport_->follow_with_slice(); });
    menu->addSeparator();
    QAction* drawing = add_switch(menu, tr("Show the &drawing"), Qt::Key_H,
                                  [this](bool shown) { viewport_->show_drawing(shown); });
    drawing->setChecked(true);
    connect(viewport_, &Viewport::drawing_shown_changed, drawing, &QAction::setChecked);
    add_switch(menu, tr("In pen&cil"), {}, [this](bool on) {
        viewport_->set_style(on ? scene::Rendition::Style::pencil : scene::Rendition::Style::colour);
    });
    menu->addSeparator();
    for (const QDockWidget* dock : findChildren<QDockWidget*>()) menu->addAction(dock->toggleViewAction());
    add_action(menu, tr("Put the panels &back"), {}, [this] { restoreState(usual_layout_); });
}

QToolBar* MainWindow::add_transport() {
    QMenu* menu = menuBar()->addMenu(tr("&Play"));
    QAction* play =
        add_action(menu, tr("&Play or pause"), Qt::Key_Space, [this] { playback_.toggle(); }, Glyph::play);
    QAction* rewind =
        add_action(menu, tr("To the &start"), Qt::Key_Home, [this] { playback_.seek(0); }, Glyph::rewind);
    add_action(menu, tr("To the &end"), Qt::Key_End, [this] { playback_.seek(playback_.duration()); });
    add_action(menu, tr("A frame &back"), Qt::Key_Left, [this] { playback_.step(-1); });
    add_action(menu, tr("A frame &on"), Qt::Key_Right, [this] { playback_.step(1); });
    menu->addSeparator();
    QAction* loop = add_switch(
        menu, tr("&Loop"), Qt::Key_L,
        [this](bool on) { playback_.set_loop(on ? std::optional(Playback::Range()) : std::nullopt); },
        Glyph::loop, tr("Loop; hold Shift and drag on the timeline for a range"));
    add_action(menu, tr("Slo&wer"), Qt::Key_BracketLeft,
               [this] { playback_.set_speed(playback_.speed() / 2); });
    add_action(menu, tr("&Faster"), Qt::Key_BracketRight,
               [this] { playback_.set_speed(playback_.speed() * 2); });
    connect(&playback_, &Playback::moved, play, [=, this, playing = false]() mutable {
        if (std::exchange(playing, playback_.playing()) != playback_.playing())
            play->setIcon(icon_of(playing ? Glyph::pause : Glyph::play));
        loop->setChecked(playback_.loop().has_value());
    });

    auto* box = new CommandBox(document_, playback_);
    connect(box, &CommandBox::shot_added, viewport_, [this] { viewport_->look_through(true); });
    connect(box, &CommandBox::finished, viewport_, [this] { viewport_->setFocus(); });
    menu->addSeparator();
    add_action(menu, tr("&Tell an actor…"), Qt::Key_T, [box] { box->setFocus(); });
    return new Transport(playback_, {rewind, play, loop}, box);
}

void MainWindow::add_help_menu() {
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    add_action(menu, tr("&Strokes"), Qt::Key_F1,
               [this] { show_cheat_sheet(*this, document_, SheetPage::strokes); });
    add_action(menu, tr("Si&gns"), {}, [this] { show_cheat_sheet(*this, document_, SheetPage::signs); });
    add_action(menu, tr("&About Cueline"), {}, [this] {
        QMessageBox::about(
            this, tr("About Cueline"),
            tr("Cueline %1\nDirect 3D characters by drawing.").arg(QApplication::applicationVersion()));
    });
}

}  // namespace cueline::studio
