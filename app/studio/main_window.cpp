// The window's parts, and how they hear of each other.
#include "app/studio/main_window.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

#include "app/studio/application.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/plain_messages.h"
#include "app/studio/icons.h"
#include "app/studio/menus/actor_menus.h"
#include "app/studio/menus/prop_menus.h"
#include "app/studio/menus/sign_menus.h"
#include "app/studio/qt_types.h"
#include "app/studio/takes/takes_menu.h"
#include "app/studio/tools/frame_tool.h"
#include "app/view/palette.h"
#include "director/cover.h"
#include "scene/scene_file.h"

namespace cueline::studio {
namespace {

constexpr int message_milliseconds = 12'000;

QWidget* column_of(std::initializer_list<QWidget*> widgets) {
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    for (QWidget* each : widgets) layout->addWidget(each, each == *std::rbegin(widgets) ? 1 : 0);
    return column;
}

/// The outline, with a button that turns to the parse tree and back.
QWidget* outline_over_tree(QWidget* outline, QWidget* tree) {
    auto* pages = new QStackedWidget;
    pages->addWidget(outline);
    pages->addWidget(tree);
    auto* turn = new QToolButton;
    turn->setText(QObject::tr("Parse tree"));
    turn->setToolTip(QObject::tr("Show how the drawing and the directions were read"));
    turn->setCheckable(true);
    turn->setFocusPolicy(Qt::NoFocus);
    QObject::connect(turn, &QToolButton::toggled, pages, &QStackedWidget::setCurrentIndex);
    QWidget* column = column_of({pages});
    static_cast<QVBoxLayout*>(column->layout())->addWidget(turn, 0, Qt::AlignRight);
    return column;
}

}  // namespace

MainWindow::MainWindow() {
    setCentralWidget(column_of({disk_watch_, comparison_}));
    setContextMenuPolicy(Qt::NoContextMenu);
    hint_->setTextFormat(Qt::PlainText);
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    statusBar()->addWidget(hint_, 1);
    statusBar()->setSizeGripEnabled(false);

    QToolBar& bar = *addToolBar(tr("Tools"));
    bar.setObjectName("tools");
    bar.setMovable(false);
    bar.setIconSize({20, 20});
    bar.setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    add_file_menu();
    add_tools(bar);
    add_camera_menu(bar);
    add_edit_menu(bar);
    menuBar()->addMenu(new TakesMenu(*this, document_, *comparison_));
    add_panels();
    add_view_menu(bar);
    add_help_menu();
    connect_parts();
    document_.reset(scene::read_scene(first_scene(), "meet.cueline").scene);

    resize(1280, 760);
    usual_layout_ = saveState();
    restoreGeometry(QSettings().value("geometry").toByteArray());
    restoreState(QSettings().value("layout").toByteArray());
    findChild<QDockWidget*>(tr("Script"))->hide();
    viewport_->setFocus();
}

MainWindow::~MainWindow() {
    document_.drop_requests();  // they refer to tools
    // These refer to members, which go before the children do.
    qDeleteAll(findChildren<QDockWidget*>());
    delete takeCentralWidget();
}

QDockWidget* MainWindow::add_dock(const QString& name, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(name);
    dock->setObjectName(name);
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    dock->setWidget(panel);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::add_panels() {
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setDocumentMode(true);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
    auto* heading = new QLabel;
    heading->setTextFormat(Qt::PlainText);
    heading->setWordWrap(true);
    heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    heading->setStyleSheet("font-weight: bold; padding: 4px 7px 0");
    connect(inspector_, &Inspector::title_changed, heading, &QLabel::setText);
    QDockWidget* inspector =
        add_dock(tr("Inspector"), column_of({heading, inspector_}), Qt::RightDockWidgetArea);
    QDockWidget* outline =
        add_dock(tr("Outline"), outline_over_tree(outline_, tree_panel_), Qt::RightDockWidgetArea);
    outline->setObjectName("Parse tree");  // as stored layouts know it
    QDockWidget* problems = add_dock(tr("Problems"), problems_, Qt::RightDockWidgetArea);
    QDockWidget* timeline =
        add_dock(tr("Timeline"), column_of({add_transport(), timeline_}), Qt::BottomDockWidgetArea);
    timeline->setTitleBarWidget(new QWidget);
    tabifyDockWidget(outline, problems);
    outline->raise();
    // It is there only for a scene that has a screenplay.
    QDockWidget* script =
        add_dock(tr("Script"), column_of({screenplays_.make_scene_list(), script_}), Qt::LeftDockWidgetArea);
    connect(&document_, &Document::replaced, script,
            [=, this] { script->setVisible(!document_.scene().script.empty()); });
    resizeDocks({script, inspector}, {270, 310}, Qt::Horizontal);
    resizeDocks({inspector, outline, timeline}, {350, 310, 216}, Qt::Vertical);

    auto* alarm = new QToolButton;
    alarm->setAutoRaise(true);
    alarm->setFocusPolicy(Qt::NoFocus);
    alarm->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    statusBar()->addPermanentWidget(alarm);
    connect(alarm, &QToolButton::clicked, problems, [problems] { problems->show(), problems->raise(); });
    connect(problems_, &ProblemsPanel::counted, this, [=, this](int count) {
        problems->setWindowTitle(count > 0 ? tr("Problems (%1)").arg(count) : tr("Problems"));
        alarm->setText(count == 1 ? tr("1 problem") : tr("%1 problems").arg(count));
        alarm->setIcon(
            dot_icon(color_of(has_errors(document_.performance().diagnostics) ? view::palette::conflict
                                                                              : view::palette::highlight)));
        // A new problem shows itself, and the outline comes back once there is none.
        if (alarm->isHidden() != (count == 0)) (count > 0 ? problems : outline)->raise();
        alarm->setVisible(count > 0);
    });
}

void MainWindow::connect_parts() {
    connect(viewport_, &Viewport::hint_changed, this, [this] { show_hint(); });
    connect(timeline_, &Timeline::hint_changed, this, &MainWindow::show_hint);
    connect(viewport_, &Viewport::prop_menu_asked, this, [this](std::size_t prop, const QPoint& at) {
        offer_for_prop(this, document_, prop, playback_.time(), at);
    });
    connect(viewport_, &Viewport::figure_menu_asked, this,
            [this](const ShownFigure& figure, const QPoint& at) {
                offer_for_figure(*this, document_, playback_, figure, at);
            });
    connect(viewport_, &Viewport::palette_asked, this, [this](const OverheadPick& where, const QPoint& at) {
        offer_actions(*this, document_, playback_, where, at);
    });
    connect(viewport_, &Viewport::label_clicked, this, [this](std::size_t stroke, const QPoint& at) {
        offer_readings(*this, document_, playback_, stroke, at);
    });
    connect(viewport_, &Viewport::file_dropped, this,
            [this](const std::filesystem::path& file, const scene::Mark& place) {
                if (grammar::is_a_screenplay(file)) return screenplays_.import_file(file);
                file.extension() == ".cueline" ? files_.open(file) : exchange_.import_file(file, place);
            });
    connect(inspector_, &Inspector::finished, viewport_, qOverload<>(&QWidget::setFocus));
    connect(problems_, &ProblemsPanel::chosen, this, &MainWindow::go_to);
    connect(outline_, &OutlinePanel::chosen, this, [this](const std::string& id, double time) {
        document_.select(id);
        playback_.seek(time);
    });
    connect(comparison_, &Comparison::changed, this,
            [this] { playback_.set_duration(comparison_->duration()); });
    for (const auto signal : {&Document::failed, &Document::noted}) {
        connect(&document_, signal, this, [this](const QString& message) {
            const std::string plain =
                in_plain_words(document_.scene(), document_.performance(), message.toStdString());
            statusBar()->showMessage(text_of(plain), message_milliseconds);
        });
    }
    if (const auto* application = qobject_cast<Application*>(QApplication::instance()))
        connect(application, &Application::faulted, this, &MainWindow::tell_of_fault);
    connect(&document_.history(), &QUndoStack::cleanChanged, this, &MainWindow::show_title);
    connect(&document_, &Document::saved, this, &MainWindow::show_title);
    connect(&document_, &Document::changed, this, [this] {
        playback_.set_duration(comparison_->duration());
        statusBar()->clearMessage();
        show_title();
    });
    connect(&document_, &Document::glimpsed, this, [this] {
        const Glimpse& glimpse = *document_.glimpse();
        playback_.set_duration(
            std::max(document_.performance().take.duration(), glimpse.performance.take.duration()));
        play_stroke(playback_, glimpse.scene, glimpse.performance, glimpse.stroke);
        show_hint(tr("Those nearby are shown at once. The rest are being rehearsed…"));
    });
    connect(&document_, &Document::replaced, this, [this] {
        playback_.set_loop({});
        playback_.seek(0);
        if (document_.performance().stage.cast.empty()) actor_tool_->trigger();
    });
}

void MainWindow::tell_of_fault(const QString& cause) {
    recovery_.keep_soon();  // the fault may have kept it from hearing of an edit
    const QString message = tr("Something went wrong, but your work is kept: %1").arg(cause);
    // To show it again could bring on another paint, and so the same fault without end.
    if (statusBar()->currentMessage() != message) statusBar()->showMessage(message, message_milliseconds);
}

void MainWindow::show_title() {
    const std::filesystem::path& file = document_.file();
    QString title = file.empty() ? tr("Untitled") : text_of(file.stem());
    if (const std::optional<std::string>& take = document_.scene().take)
        title += " · " + text_of(*take).simplified();
    setWindowTitle(title.replace("[*]", "[*][*]") + "[*] – Cueline");
    setWindowModified(!document_.history().isClean());
}

void MainWindow::show_hint(const QString& instead) {
    hint_->setText(instead.isEmpty() ? viewport_->hint() : instead);
}

void MainWindow::go_to(const std::string& id, std::optional<double> time) {
    document_.select(id);
    if (!time) time = time_of_entry(document_.scene(), document_.performance(), id);
    if (time) playback_.seek(*time);
    viewport_->frame();
}

void MainWindow::set_up_shot(Framing framing) {
    const std::optional<scene::ShotFrame> frame =
        frame_up(viewport_->sight(), framing,
                 actor_of(document_.scene(), document_.performance(), document_.selection()));
    if (!frame)
        return statusBar()->showMessage(
            cast_of(framing) == 1 ? tr("That needs an actor.") : tr("That needs two actors."),
            message_milliseconds);
    if (add_shot(document_, playback_, *frame)) viewport_->look_through(true);
}

void MainWindow::cover_the_scene() {
    playback_.pause();
    const auto cover = [this](scene::Scene& scene, const grammar::ParseTree&) {
        director::cover(scene, document_.performance(), document_.assets());
    };
    const auto show_it = [this] {
        document_.select("");
        viewport_->look_through(true);
        playback_.play_from(0, document_.performance().take.duration());
        const std::size_t count = document_.scene().shots.size();
        statusBar()->showMessage(
            count == 1
                ? tr("The scene is covered in one shot.")
                : tr("The scene is covered in %1 shots. Click one on the timeline to change it.").arg(count),
            message_milliseconds);
    };
    document_.edit_soon({tr("Cover the scene"), cover, false, show_it});
}

void MainWindow::closeEvent(QCloseEvent* event) {
    viewport_->setFocus();  // what is half typed is taken
    event->setAccepted(files_.let_go());
    QSettings().setValue("geometry", saveGeometry());
    QSettings().setValue("layout", saveState());
}

}  // namespace cueline::studio
