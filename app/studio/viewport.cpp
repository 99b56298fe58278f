#include "app/studio/viewport.h"

#include <QOpenGLContext>
#include <utility>

#include "app/studio/editing/edits.h"
#include "app/studio/editing/party.h"
#include "app/studio/qt_types.h"
#include "app/studio/tools/selection_marks.h"
#include "app/view/ink_shapes.h"
#include "app/view/palette.h"
#include "app/view/staging.h"
#include "director/film/occluding_walls.h"

namespace cueline::studio {
namespace {

constexpr int settle_milliseconds = 180;

/// Each has a ring where their next path would start, and a thin one wherever else they now are.
void add_party(view::Shapes& shapes, const Sight& sight, const std::vector<std::string>& ids) {
    const double radius = view::ink_radius(sight.camera);
    for (const std::string& id : ids) {
        const std::size_t actor = *find_actor(sight.scene, id);
        const double size = 0.4 * sight.performance.stage.cast[actor].scale();
        const Vec3 latest = latest_figure(sight.performance.tree, actor).mark.at;
        add_ring(shapes, latest, size, 1.6 * radius, view::palette::highlight);
        if (!sight.performance.take.presence(actor).at(sight.time)) continue;
        Vec3 now = sight.performance.take.hips(scene::ActorId(actor), sight.time);
        now.y() = sight.performance.stage.set.floor_at(now - 0.45 * Vec3::UnitY());
        if ((now - latest).norm() > size) add_ring(shapes, now, size, 0.6 * radius, view::palette::highlight);
    }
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
    connect(&settle_, &QTimer::timeout, this, &Viewport::sight_changed);
    connect(&playback, &Playback::moved, this, [this] {
        in_motion();
        if (looks_through_) picture_changed();
        labels_->set_dialogue(document_.performance(), playback_.time());
    });
    connect(&document, &Document::changed, this, [this] { audition_.reset(); });
    connect(&document, &Document::selection_changed, this, &Viewport::selection_changed);
    connect(&document, &Document::busy_changed, this, &Viewport::in_motion);
    connect(&document, &Document::busy_changed, this, &Viewport::hint_changed);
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
    document_.settle();
    tool_ = std::move(tool);
    if (tool_->shows_the_drawing()) look_through(false);
    picture_changed();
    cancel_tool();
}

void Viewport::cancel_tool() {
    tool().cancel();
    end_performance();
    drag_ = Drag::none;
    Q_EMIT hint_changed();
    update();
}

void Viewport::show_drawing(bool shown) {
    if (std::exchange(drawing_shown_, shown) == shown) return;
    Q_EMIT drawing_shown_changed(shown);
    picture_changed();
}

void Viewport::set_style(scene::Rendition::Style style) {
    style_ = style;
    picture_changed();
}

void Viewport::choose_rendition(view::Exposure& exposure) const {
    exposure.rendition.style = style_;
    if (!is_still()) governor_.choose_for(exposure);
}

view::Camera Viewport::camera() const {
    const director::Cut* shown = cut();
    if (shown == nullptr) return camera_;
    director::Viewpoint view = viewpoint(document_.performance(), shown->camera, time_in_sight());
    view.aspect = view.aspect.value_or(director::usual_aspect);
    return view::camera_at(view, camera_.size);
}

const director::Cut* Viewport::cut() const {
    return !looks_through_ ? nullptr
           : audition_     ? &*audition_
                           : document_.performance().film.cut_at(time_in_sight());
}

Sight Viewport::sight() const {
    const view::Camera lens = camera();
    const double slice = cut() != nullptr
                             ? view::slice_under(document_.performance(), lens.eye(), time_in_sight())
                             : slider_->slice();
    return {document_.scene(), document_.performance(), lens, time_in_sight(), slice};
}

QString Viewport::hint() const {
    if (performs_ && tool().can_perform())
        return tr(
            "Perform is on (Shift+M). The scene plays as you draw, and the pace of the pen is the stroke's, "
            "pauses included.");
    if (!looks_through_) return tool_->hint();
    return document_.performance().film.cameras.empty()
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
    std::vector<Vec3> outline;
    for (const std::string& id : everything ? std::vector<std::string>() : document_.all_selected()) {
        std::ranges::copy(
            view::outline_of_entry(document_.scene(), document_.performance(), id, playback_.time()),
            std::back_inserter(outline));
    }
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
    camera_.is_orthographic = false;
    picture_changed();
}

void Viewport::look_at_the_plan() {
    look_through(false);
    camera_ = camera_.in_plan();
    picture_changed();
}

void Viewport::keep_width_in_sight(double aspect_before) {
    camera_.distance *= aspect_before * height() / width();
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
    labels_->set_dialogue(document_.performance(), playback_.time());
    if (shows_the_drawing()) labels_->lay_out(sight(), document_.selection(), footprints_);
    if (const director::Cut* shown = cut()) {
        const director::StagedCamera& camera = document_.performance().film.cameras[shown->camera];
        labels_->set_gate(
            view::gate_in(camera_.size, camera.entry.aspect.value_or(director::usual_aspect)),
            QString("%1 · %2 mm")
                .arg(text_of(camera.name),
                     QString::number(viewpoint(document_.performance(), shown->camera, time_in_sight()).lens,
                                     'g', 4)));
    }
    if (looks_through_ && cut() == nullptr)
        labels_->set_gate(camera_.size, tr("No shot here: a render frames this part by itself"));
    Q_EMIT sight_changed();
    update();
}

void Viewport::in_motion() {
    settle_.start();
    Q_EMIT sight_changed();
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
    if (const std::vector<std::string> party = document_.selected_actors();
        party.size() > 1 && shows_the_drawing())
        add_party(feedback.markers, seen, party);
    if (const std::vector<std::string> several = document_.all_selected();
        several.size() > 1 && shows_the_drawing())
        add_selection_marks(feedback.markers, seen, several);
    if (cut() != nullptr && tool_->shows_the_drawing() && drag_ != Drag::tool) feedback = {};
    for (const Document::Request& request : document_.requests()) {
        if (request.ink && request.ink->pen == scene::Pen::motion)
            view::add_ink(feedback.markers, seen.performance.stage.set, scene::Curve(request.ink->points),
                          view::ink_radius(seen.camera), view::palette::pencil);
    }
    const std::shared_ptr<const Glimpse>& glimpse = document_.glimpse();
    stage_->show_stand_ins(glimpse ? view::StandIns{{glimpse, &glimpse->performance.take}, glimpse->actors}
                                   : view::StandIns());
    stage_->show_ghost(feedback.ghost);
    stage_->show_drawing(shows_the_drawing(), document_.selection());
    stage_->show_markers(feedback.markers);
    view::Exposure exposure{.camera = seen.camera,
                            .time = playback_.time(),
                            .width = qRound(width() * devicePixelRatioF()),
                            .height = qRound(height() * devicePixelRatioF()),
                            .slice = seen.slice,
                            .struck = cut() != nullptr ? &cut()->struck : nullptr};
    choose_rendition(exposure);
    if (const std::optional<double> seconds = stage_->draw(exposure); seconds && !is_still())
        governor_.note(*seconds);
}

void Viewport::resizeEvent(QResizeEvent* event) {
    camera_.size = {width(), height()};
    labels_->resize(size());
    std::exchange(framed_, true) ? picture_changed() : frame();
    QOpenGLWidget::resizeEvent(event);
}

}  // namespace cueline::studio
