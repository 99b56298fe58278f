// The window's parts, and how they hear of each other.
#include "app/studio/main_window.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

#include "app/studio/actor_menus.h"
#include "app/studio/application.h"
#include "app/studio/editing/edits.h"
#include "app/studio/icons.h"
#include "app/studio/prop_menus.h"
#include "app/studio/qt_types.h"
#include "app/view/palette.h"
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

}  // namespace

MainWindow::MainWindow() {
    setCentralWidget(column_of({disk_watch_, viewport_}));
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
    add_panels();
    add_view_menu(bar);
    add_help_menu();
    connect_parts();
    document_.reset(scene::read_scene(first_scene(), "meet.cueline").scene);

    resize(1280, 760);
    usual_layout_ = saveState();
    restoreGeometry(QSettings().value("geometry").toByteArray());
    restoreState(QSettings().value("layout").toByteArray());
    viewport_->setFocus();
}

MainWindow::~MainWindow() {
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
    heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    heading->setStyleSheet("font-weight: bold; padding: 4px 7px 0");
    connect(inspector_, &Inspector::title_changed, heading, &QLabel::setText);
    QDockWidget* inspector =
        add_dock(tr("Inspector"), column_of({heading, inspector_}), Qt::RightDockWidgetArea);
    QDockWidget* tree = add_dock(tr("Parse tree"), tree_panel_, Qt::RightDockWidgetArea);
    QDockWidget* problems = add_dock(tr("Problems"), problems_, Qt::RightDockWidgetArea);
    QDockWidget* timeline =
        add_dock(tr("Timeline"), column_of({add_transport(), timeline_}), Qt::BottomDockWidgetArea);
    timeline->setTitleBarWidget(new QWidget);
    tabifyDockWidget(tree, problems);
    tree->raise();
    resizeDocks({inspector}, {310}, Qt::Horizontal);
    resizeDocks({inspector, tree, timeline}, {350, 310, 216}, Qt::Vertical);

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
        // A new problem shows itself, and the tree comes back once there is none.
        if (alarm->isHidden() != (count == 0)) (count > 0 ? problems : tree)->raise();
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
    connect(viewport_, &Viewport::label_clicked, this, [this](std::size_t stroke, const QPoint& at) {
        offer_readings(*this, document_, playback_, stroke, at);
    });
    connect(viewport_, &Viewport::file_dropped, this,
            [this](const std::filesystem::path& file, const scene::Mark& place) {
                file.extension() == ".cueline" ? files_.open(file) : exchange_.import_file(file, place);
            });
    connect(inspector_, &Inspector::finished, viewport_, qOverload<>(&QWidget::setFocus));
    connect(problems_, &ProblemsPanel::chosen, this, &MainWindow::go_to);
    for (const auto signal : {&Document::failed, &Document::noted}) {
        connect(&document_, signal, this,
                [this](const QString& message) { statusBar()->showMessage(message, message_milliseconds); });
    }
    if (const auto* application = qobject_cast<Application*>(QApplication::instance()))
        connect(application, &Application::faulted, this, &MainWindow::tell_of_fault);
    connect(&document_.history(), &QUndoStack::cleanChanged, this, &MainWindow::show_title);
    connect(&document_, &Document::saved, this, &MainWindow::show_title);
    connect(&document_, &Document::changed, this, [this] {
        playback_.set_duration(document_.performance().take.duration());
        statusBar()->clearMessage();
        show_title();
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
    setWindowTitle((file.empty() ? tr("Untitled") : text_of(file.stem())) + "[*] – Cueline");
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
    playback_.pause();
    const Document::State before = document_.state();
    const std::optional<scene::Camera> camera = frame_up(
        viewport_->sight(), framing, actor_of(*before.scene, *before.performance, document_.selection()));
    if (!camera)
        return statusBar()->showMessage(
            cast_of(framing) == 1 ? tr("That needs an actor.") : tr("That needs two actors."),
            message_milliseconds);
    std::string shot;
    const auto add = [&](scene::Scene& scene, const grammar::ParseTree&) {
        shot = cut_to_new(scene, *before.performance, *camera, playback_.time());
    };
    if (!document_.edit(tr("Add a camera"), add)) return;
    document_.select(shot);
    // The cut is to the millisecond, and the playhead must not be left just before it.
    playback_.seek(
        time_of_entry(document_.scene(), document_.performance(), shot).value_or(playback_.time()));
    viewport_->look_through(true);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    viewport_->setFocus();  // what is half typed is taken
    event->setAccepted(files_.let_go());
    QSettings().setValue("geometry", saveGeometry());
    QSettings().setValue("layout", saveState());
}

}  // namespace cueline::studio
