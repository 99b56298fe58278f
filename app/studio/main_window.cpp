#include "app/studio/main_window.h"

#include <QActionGroup>
#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>
#include <utility>

#include "app/studio/actor_menus.h"
#include "app/studio/command_box.h"
#include "app/studio/editing/edits.h"
#include "app/studio/icons.h"
#include "app/studio/prop_menus.h"
#include "app/studio/qt_types.h"
#include "app/studio/scrubber.h"
#include "scene/scene_file.h"

namespace cueline::studio {
namespace {

QAction* add_action(QMenu* menu, const QString& text, const QKeySequence& key, std::function<void()> act,
                    std::optional<Glyph> glyph = {}) {
    QAction* action = menu->addAction(glyph ? icon_of(*glyph) : QIcon(), text);
    action->setShortcut(key);
    action->setToolTip(QString("%1 (%2)").arg(action->iconText(), key.toString(QKeySequence::NativeText)));
    QObject::connect(action, &QAction::triggered, action, std::move(act));
    return action;
}

QToolBar& add_bar(QMainWindow& window, Qt::ToolBarArea area) {
    auto* bar = new QToolBar;
    bar->setMovable(false);
    bar->setIconSize({22, 22});
    window.addToolBar(area, bar);
    return *bar;
}

}  // namespace

MainWindow::MainWindow()
    : viewport_(new Viewport(document_, playback_)),
      tree_panel_(new TreePanel(document_)),
      hint_(new QLabel) {
    setCentralWidget(viewport_);
    setContextMenuPolicy(Qt::NoContextMenu);
    auto* dock = new QDockWidget(tr("Parse tree"));
    dock->setFeatures(QDockWidget::NoDockWidgetFeatures);
    dock->setWidget(tree_panel_);
    addDockWidget(Qt::RightDockWidgetArea, dock);
    resizeDocks({dock}, {330}, Qt::Horizontal);
    hint_->setTextFormat(Qt::PlainText);
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    statusBar()->addWidget(hint_, 1);
    statusBar()->setSizeGripEnabled(false);

    QToolBar& bar = add_bar(*this, Qt::TopToolBarArea);
    bar.setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    add_file_menu();
    add_tools(bar);
    add_edit_menu(bar);
    add_view_menu(bar);
    add_transport();

    connect(viewport_, &Viewport::hint_changed, this, [this] { hint_->setText(viewport_->tool().hint()); });
    connect(viewport_, &Viewport::prop_menu_asked, this,
            [this](std::size_t prop, const QPoint& at) { offer_states(this, document_, prop, at); });
    connect(viewport_, &Viewport::figure_menu_asked, this,
            [this](const ShownFigure& figure, const QPoint& at) {
                offer_for_figure(*this, document_, playback_, figure, at);
            });
    connect(viewport_, &Viewport::label_clicked, this, [this](std::size_t stroke, const QPoint& at) {
        offer_readings(*this, document_, playback_, stroke, at);
    });
    connect(viewport_, &Viewport::file_dropped, this, &MainWindow::take_dropped);
    for (const auto signal : {&Document::failed, &Document::noted})
        connect(&document_, signal, this,
                [this](const QString& message) { statusBar()->showMessage(message, 12'000); });
    connect(&document_.history(), &QUndoStack::cleanChanged, this, &MainWindow::show_title);
    connect(&document_, &Document::changed, this, [this] {
        playback_.set_duration(document_.performance().take.duration());
        show_title();
    });
    connect(&document_, &Document::replaced, this, [this] {
        playback_.seek(0);
        if (document_.scene().actors.empty()) actor_tool_->trigger();
    });
    document_.reset(scene::read_scene(first_scene(), "meet.cueline").scene);
    resize(1280, 760);
    viewport_->setFocus();
}

MainWindow::~MainWindow() {
    // These refer to members, which go before the children do.
    delete viewport_;
    delete tree_panel_;
}

void MainWindow::open(const std::filesystem::path& file) {
    const Document::Opened opened = document_.prepare(file);
    document_.open(opened);
    tree_panel_->set_file_warnings(opened.warnings);
}

void MainWindow::take_dropped(const std::filesystem::path& file, const scene::Mark& place) {
    if (file.extension() != ".cueline") return exchange_.import_file(file, place);
    if (auto warnings = files_.open(file)) tree_panel_->set_file_warnings(*std::move(warnings));
}

void MainWindow::show_title() {
    const std::filesystem::path& file = document_.file();
    setWindowTitle((file.empty() ? tr("Untitled") : text_of(file.stem())) + "[*] – Cueline");
    setWindowModified(!document_.history().isClean());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_.let_go());
}

void MainWindow::add_file_menu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    add_action(menu, tr("&New"), QKeySequence::New, [this] { files_.start_new(); });
    add_action(menu, tr("&Open…"), QKeySequence::Open, [this] {
        if (auto warnings = files_.open()) tree_panel_->set_file_warnings(*std::move(warnings));
    });
    add_action(menu, tr("&Save"), QKeySequence::Save, [this] { files_.save(); });
    add_action(menu, tr("Save &as…"), tr("Ctrl+Shift+S"), [this] { files_.save_as(); });
    menu->addSeparator();
    add_action(menu, tr("&Import…"), tr("Ctrl+I"),
               [this] { exchange_.import_file(viewport_->free_place()); });
    add_action(menu, tr("&Export…"), tr("Ctrl+E"), [this] { exchange_.export_take(); });
    add_action(menu, tr("&Collect files beside the scene"), {}, [this] {
        if (!document_.file().empty() || files_.save_as()) exchange_.collect_files();
    });
    menu->addSeparator();
    add_action(menu, tr("&Quit"), tr("Ctrl+Q"), [this] { close(); });
}

void MainWindow::add_tools(QToolBar& bar) {
    QMenu* menu = menuBar()->addMenu(tr("&Tools"));
    auto* group = new QActionGroup(this);
    const auto add_tool = [&](const QString& text, Qt::Key key, Glyph glyph, auto make) {
        QAction* action = add_action(
            menu, text, key, [this, make] { viewport_->set_tool(make(document_, playback_)); }, glyph);
        action->setCheckable(true);
        bar.addAction(group->addAction(action));
        return action;
    };
    add_tool(tr("Select"), Qt::Key_V, Glyph::select, make_select_tool);
    actor_tool_ = add_tool(tr("Actor"), Qt::Key_A, Glyph::actor, make_actor_tool);
    add_tool(tr("Room"), Qt::Key_R, Glyph::room, make_room_tool);
    const auto kind = std::make_shared<std::string>("crate");
    QAction* prop = add_tool(tr("Prop"), Qt::Key_P, Glyph::prop,
                             [kind](Document& d, Playback& p) { return make_prop_tool(d, p, *kind); });
    auto* button = static_cast<QToolButton*>(bar.widgetForAction(prop));
    QMenu* palette = make_palette(this, [prop, kind](const std::string& chosen) {
        *kind = chosen;
        prop->trigger();
    });
    connect(button, &QToolButton::clicked, palette,
            [=] { palette->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    add_tool(tr("Motion pen"), Qt::Key_M, Glyph::motion, make_motion_pen)->setChecked(true);
    add_tool(tr("Cue pen"), Qt::Key_C, Glyph::cue, make_cue_pen);

    bar.addSeparator();
    menu->addSeparator();
    QAction* air = add_action(menu, tr("Air"), Qt::Key_J, [] {}, Glyph::air);
    air->setCheckable(true);
    air->setToolTip(tr("Draw in the air, as holding Shift does (J)"));
    connect(air, &QAction::toggled, viewport_, &Viewport::set_air);
    bar.addAction(air);
    add_action(menu, tr("Drop the stroke in hand"), Qt::Key_Escape, [this] { viewport_->cancel_tool(); });
}

void MainWindow::add_edit_menu(QToolBar& bar) {
    auto* menu = new QMenu(tr("&Edit"), this);
    menuBar()->insertMenu(menuBar()->actions().back(), menu);
    QUndoStack& history = document_.history();
    const auto after_cancelling = [this](auto act) {
        return [this, act] { viewport_->cancel_tool(), act(); };
    };
    QAction* undo = add_action(menu, tr("&Undo"), QKeySequence::Undo,
                               after_cancelling([&] { history.undo(); }), Glyph::undo);
    QAction* redo = add_action(menu, tr("&Redo"), tr("Ctrl+Shift+Z"),
                               after_cancelling([&] { history.redo(); }), Glyph::redo);
    redo->setShortcuts({redo->shortcut(), tr("Ctrl+Y")});
    QAction* erase =
        add_action(menu, tr("&Delete"), QKeySequence::Delete, after_cancelling([this] {
                       const std::string id = document_.selection();
                       document_.edit(tr("Delete"), [&](scene::Scene& scene, const grammar::ParseTree& tree) {
                           remove_entry(scene, tree, id);
                       });
                   }),
                   Glyph::erase);
    erase->setShortcuts({erase->shortcut(), Qt::Key_Backspace});

    bar.addSeparator();
    for (QAction* each : {undo, redo, erase}) {
        each->setEnabled(false);
        each->setPriority(QAction::LowPriority);  // shown by its icon alone
        bar.addAction(each);
    }
    connect(&history, &QUndoStack::canUndoChanged, undo, &QAction::setEnabled);
    connect(&history, &QUndoStack::canRedoChanged, redo, &QAction::setEnabled);
    connect(&document_, &Document::selection_changed, erase,
            [this, erase] { erase->setEnabled(!document_.selection().empty()); });
}

void MainWindow::add_view_menu(QToolBar& bar) {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    QAction* frame = add_action(menu, tr("&Frame"), Qt::Key_F, [this] { viewport_->frame(); }, Glyph::frame);
    frame->setPriority(QAction::LowPriority);
    bar.addSeparator();
    bar.addAction(frame);
    const auto add_view = [&](const QString& text, Qt::Key key, double yaw, double pitch) {
        add_action(menu, text, key, [=, this] {
            viewport_->look_from(yaw, pitch);
        })->setShortcuts({key, Qt::KeypadModifier | key});
    };
    add_view(tr("&Top"), Qt::Key_7, 0, 89);
    add_view(tr("F&ront"), Qt::Key_1, 0, 3);
    add_view(tr("&Side"), Qt::Key_3, 90, 3);
    add_view(tr("Three-&quarter"), Qt::Key_5, scene::degrees(view::Camera().yaw),
             scene::degrees(view::Camera().pitch));
    menu->addSeparator();
    add_action(menu, tr("Slice &higher"), Qt::Key_PageUp, [this] { viewport_->slider().nudge(1); });
    add_action(menu, tr("Slice &lower"), Qt::Key_PageDown, [this] { viewport_->slider().nudge(-1); });
    add_action(menu, tr("Slice over the &actors"), {}, [this] { viewport_->follow_with_slice(); });
    menu->addSeparator();
    QAction* drawing = add_action(menu, tr("Show the &drawing"), Qt::Key_H, [] {});
    drawing->setCheckable(true);
    drawing->setChecked(true);
    connect(drawing, &QAction::toggled, viewport_, &Viewport::show_drawing);
}

void MainWindow::add_transport() {
    QMenu* menu = menuBar()->addMenu(tr("&Play"));
    QAction* play =
        add_action(menu, tr("&Play or pause"), Qt::Key_Space, [this] { playback_.toggle(); }, Glyph::play);
    QAction* rewind =
        add_action(menu, tr("To the &start"), Qt::Key_Home, [this] { playback_.seek(0); }, Glyph::rewind);
    add_action(menu, tr("To the &end"), Qt::Key_End, [this] { playback_.seek(playback_.duration()); });
    add_action(menu, tr("A frame &back"), Qt::Key_Left, [this] { playback_.step(-1); });
    add_action(menu, tr("A frame &on"), Qt::Key_Right, [this] { playback_.step(1); });
    connect(&playback_, &Playback::moved, play, [this, play, playing = false]() mutable {
        if (std::exchange(playing, playback_.playing()) != playback_.playing())
            play->setIcon(icon_of(playing ? Glyph::pause : Glyph::play));
    });

    QToolBar& bar = add_bar(*this, Qt::BottomToolBarArea);
    bar.addActions({rewind, play});
    bar.addWidget(new Scrubber(document_, playback_));

    auto* box = new CommandBox(document_, playback_);
    box->setFixedWidth(400);
    bar.addWidget(box);
    connect(box, &CommandBox::finished, viewport_, [this] { viewport_->setFocus(); });
    menu->addSeparator();
    add_action(menu, tr("&Tell an actor…"), Qt::Key_T, [box] { box->setFocus(); });
}

void set_up_application() {
    QApplication::setApplicationName("Cueline");
    // A fast stroke would otherwise lose points whenever a frame is slow.
    QApplication::setAttribute(Qt::AA_CompressHighFrequencyEvents, false);
    QApplication::setStyle("Fusion");
    QPalette palette(QColor(0xf6, 0xf5, 0xf3), QColor(0xfa, 0xf9, 0xf7));
    palette.setColor(QPalette::Highlight, QColor(0xdd, 0xe6, 0xf4));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, QColor(0x2b, 0x2d, 0x33));
        palette.setColor(QPalette::Disabled, role, QColor(0xa8, 0xa8, 0xac));
    }
    QApplication::setPalette(palette);
    qApp->setStyleSheet(R"(
        QToolBar { border: none; padding: 3px 6px; spacing: 2px; }
        QToolBar QToolButton { border: none; border-radius: 6px; padding: 5px 8px; }
        QToolBar QToolButton:hover { background: #ecebe8; }
        QToolBar QToolButton:checked { background: #dde6f4; }
        QStatusBar QLabel { padding: 2px 10px 4px; color: #55585f; }
        QTreeView::item { padding: 2px 0; }
        QHeaderView::section { background: white; border: none; border-bottom: 1px solid #e4e2de; color: #77797f; padding: 4px; }
    )");
}

}  // namespace cueline::studio
