#include "app/studio/viewport.h"

#include <QOpenGLContext>
#include <utility>

#include "app/studio/editing/edits.h"
#include "app/studio/qt_types.h"
#include "app/view/ink_shapes.h"
#include "app/view/palette.h"
#include "app/view/staging.h"
#include "director/film/occluding_walls.h"

namespace cueline::studio {
namespace {

constexpr int settle_milliseconds = 180;

void add_footprints(view::Shapes& shapes, const Footprints& prints, double radius) {
    constexpr int corners = 14;
    for (const scene::Mark& foot : prints.feet) {
        std::vector<Vec3> outline;
        for (int i = 0; i < corners; ++i) {
            const Vec3 round = scene::ahead(2 * scene::pi * i / corners);
            outline.push_back(foot.to_world(
                Vec3((0.042 + 0.012 * round.z()) * round.x(), 0.006, 0.12 * round.z()) * prints.scale));
        }
        scene::Mesh sole{.material = {.color = blend(prints.color, view::palette::paper, 0.3)}};
        sole.add_face(outline);
        shapes.add_mesh(sole, {});
    }
    for (const auto& [second, mark] : prints.seconds)
        shapes.add_tube(scene::Curve({mark.to_world({-0.26, 0, 0}), mark.to_world({0.26, 0, 0})}),
                        0.45 * radius, view::palette::pencil);
}

}  // namespace

Viewport::Viewport(Document& document, Playback& playback)
    : document_(document),
      playback_(playback),
      tool_(make_motion_pen(document, playback)),
      eraser_(make_eraser(document, playback)),
      labels_(new Labels(this)),
      slider_(new SliceSlider(this)) {
    QSurfaceFormat format;
    format.setVersion(3, 2);
    format.setProfile(QSurfaceFormat::CoreProfile);
    setFormat(format);
    setMouseTracking(true);
    setTabletTracking(true);
    setAcceptDrops(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(320, 240);
    setCursor(Qt::CrossCursor);

    settle_.setSingleShot(true);
    settle_.setInterval(settle_milliseconds);
    connect(&settle_, &QTimer::timeout, this, [this] { update(); });
    connect(&playback, &Playback::moved, this, [this] {
        in_motion();
        if (looks_through_) picture_changed();
    });
    connect(&document, &Document::changed, this, [this] { audition_.reset(); });
    connect(&document, &Document::selection_changed, this, &Viewport::selection_changed);
    const auto keep_slice_up = [this] { slider_->keep_up(document_.performance(), playback_.time()); };
    connect(&document, &Document::changed, this, keep_slice_up);
    connect(&playback, &Playback::moved, this, keep_slice_up);
    connect(slider_, &QSlider::valueChanged, this, &Viewport::in_motion);
    connect(&document, &Document::replaced, this, [this] {
        follow_with_slice();
        cancel_tool();
        camera_ = {.size = camera_.size};
        frame();
    });
}

Viewport::~Viewport() {
    if (context() != nullptr) context()->disconnect(this);
    release_graphics();
}

void Viewport::set_tool(std::unique_ptr<Tool> tool) {
    tool_ = std::move(tool);
    if (tool_->shows_the_drawing()) look_through(false);
    picture_changed();
    cancel_tool();
}

void Viewport::cancel_tool() {
    tool().cancel();
    drag_ = Drag::none;
    Q_EMIT hint_changed();
    update();
}

void Viewport::show_drawing(bool shown) {
    if (std::exchange(drawing_shown_, shown) == shown) return;
    Q_EMIT drawing_shown_changed(shown);
    picture_changed();
}

view::Camera Viewport::camera() const {
    const director::Cut* shown = cut();
    if (shown == nullptr) return camera_;
    director::Viewpoint view = viewpoint(document_.performance(), shown->camera, playback_.time());
    view.aspect = view.aspect.value_or(director::usual_aspect);
    return view::camera_at(view, camera_.size);
}

const director::Cut* Viewport::cut() const {
    return !looks_through_ ? nullptr
           : audition_     ? &*audition_
                           : document_.performance().film.cut_at(playback_.time());
}

Sight Viewport::sight() const {
    const view::Camera lens = camera();
    const double slice = cut() != nullptr
                             ? view::slice_under(document_.performance(), lens.eye(), playback_.time())
                             : slider_->slice();
    return {document_.scene(), document_.performance(), lens, playback_.time(), slice};
}

QString Viewport::hint() const {
    if (!looks_through_) return tool_->hint();
    return document_.scene().cameras.empty()
               ? tr("There is no camera to look through yet. Add one from the Camera menu.")
               : tr("This is what the film sees. Orbit, pan or zoom to move the camera. Press 0 to go back "
                    "to the drawing.");
}

void Viewport::look_through(bool on) {
    if (std::exchange(looks_through_, on) == on) return;
    Q_EMIT looking_changed(on);
    Q_EMIT hint_changed();
    picture_changed();
}

void Viewport::frame(bool everything) {
    look_through(false);
    std::vector<Vec3> outline = everything
                                    ? std::vector<Vec3>()
                                    : view::outline_of_entry(document_.scene(), document_.performance(),
                                                             document_.selection(), playback_.time());
    if (outline.empty()) {
        outline =
            view::outline_of_action(document_.performance(), 0, document_.performance().take.duration());
        std::ranges::copy(view::outline_of_ink(document_.scene(), document_.performance().tree),
                          std::back_inserter(outline));
    }
    camera_.frame(outline, 0.7);  // with room to draw in
    picture_changed();
}

void Viewport::look_from(double yaw_degrees, double pitch_degrees) {
    look_through(false);
    camera_.yaw = scene::radians(yaw_degrees);
    camera_.pitch = scene::radians(pitch_degrees);
    picture_changed();
}

void Viewport::follow_with_slice() {
    slider_->follow_actors();
    slider_->keep_up(document_.performance(), playback_.time());
}

scene::Mark Viewport::free_place() const {
    return {free_floor_near(sight(), camera_.project(scene::level(camera_.focus))), camera_.yaw};
}

void Viewport::selection_changed() {
    const director::Performance& performance = document_.performance();
    footprints_ = footprints_of(performance, document_.selection());
    audition_.reset();
    if (const auto camera = find_entry(document_.scene().cameras, document_.selection())) {
        audition_ = {.camera = *camera, .end = performance.take.duration()};
        audition_->struck = walls_in_the_way(performance, *audition_);
    }
    Q_EMIT hint_changed();
    picture_changed();
}

void Viewport::picture_changed() {
    labels_->clear();
    if (shows_the_drawing()) labels_->lay_out(sight(), document_.selection(), footprints_);
    if (const director::Cut* shown = cut()) {
        const director::StagedCamera& camera = document_.performance().film.cameras[shown->camera];
        labels_->set_gate(
            view::gate_in(camera_.size, camera.entry.aspect.value_or(director::usual_aspect)),
            QString("%1 · %2 mm").arg(text_of(camera.name), QString::number(camera.entry.lens)));
    }
    if (looks_through_ && cut() == nullptr)
        labels_->set_gate(camera_.size, tr("No shot here: a render frames this part by itself"));
    update();
}

void Viewport::in_motion() {
    settle_.start();
    update();
}

void Viewport::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Viewport::release_graphics);
    try {
        stage_ = std::make_unique<view::StageView>();
    } catch (const std::runtime_error& error) {
        Q_EMIT document_.failed(QString::fromUtf8(error.what()));
    }
}

void Viewport::release_graphics() {
    makeCurrent();
    stage_.reset();
    doneCurrent();
}

void Viewport::paintGL() {
    if (!stage_) return;
    const bool pointing = pointer_ && drag_ != Drag::orbit && drag_ != Drag::pan;
    const Sight seen = sight();
    Feedback feedback = tool().feedback(seen, pointing ? *pointer_ : Vec2(-1e5, -1e5));
    stage_->show(document_.state().scene, document_.state().performance);
    if (shows_the_drawing()) add_footprints(feedback.markers, footprints_, view::ink_radius(seen.camera));
    if (cut() != nullptr && tool_->shows_the_drawing() && drag_ != Drag::tool) feedback = {};
    stage_->show_drawing(shows_the_drawing(), document_.selection());
    stage_->show_markers(feedback.markers);
    stage_->draw({seen.camera, playback_.time(), qRound(width() * devicePixelRatioF()),
                  qRound(height() * devicePixelRatioF()), !settle_.isActive(), seen.slice,
                  cut() != nullptr ? &cut()->struck : nullptr});
}

void Viewport::resizeEvent(QResizeEvent* event) {
    camera_.size = {width(), height()};
    labels_->resize(size());
    std::exchange(framed_, true) ? picture_changed() : frame();
    QOpenGLWidget::resizeEvent(event);
}

}  // namespace cueline::studio
