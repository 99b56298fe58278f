#include "app/studio/viewport.h"

#include <QMimeData>
#include <QMouseEvent>
#include <QOpenGLContext>
#include <utility>

#include "app/studio/editing/edits.h"
#include "app/studio/navigation.h"
#include "app/studio/qt_types.h"
#include "app/view/staging.h"

namespace cueline::studio {
namespace {

constexpr int settle_milliseconds = 180;

Vec2 vector_of(const QPointF& point) {
    return {point.x(), point.y()};
}

}  // namespace

Viewport::Viewport(Document& document, Playback& playback)
    : document_(document),
      playback_(playback),
      tool_(make_motion_pen(document, playback)),
      labels_(new Labels(this)),
      slider_(new SliceSlider(this)) {
    QSurfaceFormat format;
    format.setVersion(3, 2);
    format.setProfile(QSurfaceFormat::CoreProfile);
    setFormat(format);
    setMouseTracking(true);
    setAcceptDrops(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(320, 240);
    setCursor(Qt::CrossCursor);

    settle_.setSingleShot(true);
    settle_.setInterval(settle_milliseconds);
    connect(&settle_, &QTimer::timeout, this, [this] { update(); });
    connect(&playback, &Playback::moved, this, &Viewport::in_motion);
    connect(&document, &Document::selection_changed, this, &Viewport::picture_changed);
    connect(&document, &Document::changed, this, &Viewport::hint_changed);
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
    cancel_tool();
}

void Viewport::cancel_tool() {
    tool_->cancel();
    drag_ = Drag::none;
    Q_EMIT hint_changed();
    update();
}

void Viewport::show_drawing(bool shown) {
    drawing_shown_ = shown;
    labels_->setVisible(shown);
    update();
}

void Viewport::frame() {
    const director::Performance& performance = document_.performance();
    std::vector<Vec3> outline;
    if (const auto stroke = find_stroke(document_.scene(), document_.selection())) {
        outline = view::shown_curve(document_.scene(), performance.tree, *stroke).points();
        for (const Vec3& end : {outline.front(), outline.back()})
            outline.insert(outline.end(), {scene::level(end), Vec3(end.x(), 1.8, end.z())});
    } else if (const auto actor = find_actor(document_.scene(), document_.selection())) {
        outline = view::joint_places(performance.take, *actor, playback_.time());
    } else {
        outline = view::outline_of_action(performance, 0, performance.take.duration());
        const std::vector<Vec3> ink = view::outline_of_ink(document_.scene(), performance.tree);
        outline.insert(outline.end(), ink.begin(), ink.end());
    }
    camera_.frame(outline, 0.7);  // with room to draw in
    picture_changed();
}

void Viewport::look_from(double yaw_degrees, double pitch_degrees) {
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

void Viewport::dragEnterEvent(QDragEnterEvent* event) {
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) event->acceptProposedAction();
}

void Viewport::dropEvent(QDropEvent* event) {
    event->acceptProposedAction();
    // Later, since the program that the files come from waits until this returns.
    QTimer::singleShot(0, this,
                       [this, urls = event->mimeData()->urls(), pixel = vector_of(event->position())] {
                           for (const QUrl& url : urls) {
                               if (url.isLocalFile())
                                   Q_EMIT file_dropped(path_of(url.toLocalFile()),
                                                       {free_floor_near(sight(), pixel), camera_.yaw});
                           }
                       });
}

void Viewport::picture_changed() {
    labels_->lay_out(sight(), document_.selection());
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
    const Feedback feedback = tool_->feedback(sight(), pointing ? *pointer_ : Vec2(-1e5, -1e5));
    stage_->show(document_.state().scene, document_.state().performance);
    stage_->show_drawing(drawing_shown_, document_.selection());
    stage_->show_markers(feedback.markers);
    stage_->draw({camera_, playback_.time(), qRound(width() * devicePixelRatioF()),
                  qRound(height() * devicePixelRatioF()), !settle_.isActive(), slider_->slice()});
}

void Viewport::resizeEvent(QResizeEvent* event) {
    camera_.size = {width(), height()};
    labels_->resize(size());
    std::exchange(framed_, true) ? picture_changed() : frame();
    QOpenGLWidget::resizeEvent(event);
}

bool Viewport::event(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        pointer_.reset();
        labels_->set_caption({}, {});
        update();
    } else if (event->type() == QEvent::NativeGesture) {
        const auto& gesture = static_cast<const QNativeGestureEvent&>(*event);
        if (gesture.gestureType() == Qt::ZoomNativeGesture)
            zoom(camera_, vector_of(gesture.position()), std::exp(gesture.value()));
        in_motion();
        picture_changed();
    }
    return QOpenGLWidget::event(event);
}

PenSample Viewport::sample_of(const QMouseEvent& event) const {
    // A pen's barrel button arrives as the right one.
    const bool air =
        air_ || event.modifiers().testFlag(Qt::ShiftModifier) || event.buttons().testFlag(Qt::RightButton);
    return {vector_of(event.position()), double(event.timestamp()) / 1000, air};
}

void Viewport::hand_to_tool(const std::function<void(const Sight&)>& action) {
    const Document::State held = document_.state();  // the sight refers to it, and an edit replaces it
    action(sight());
    Q_EMIT hint_changed();
    update();
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (drag_ != Drag::none) return;
    pressed_ = sample_of(*event);
    pointer_ = pressed_.pixel;
    drag_button_ = event->button();
    if (event->button() == Qt::MiddleButton ||
        (event->button() == Qt::LeftButton && event->modifiers().testFlag(Qt::AltModifier))) {
        drag_ = event->modifiers().testFlag(Qt::ShiftModifier) ? Drag::pan : Drag::orbit;
    } else if (event->button() == Qt::RightButton) {
        if (const auto figure = pick_body(sight(), pressed_.pixel)) {
            Q_EMIT figure_menu_asked(*figure, event->globalPosition().toPoint());
        } else if (const auto pick = pick_prop(sight(), pressed_.pixel)) {
            Q_EMIT prop_menu_asked(pick->prop, event->globalPosition().toPoint());
        }
    } else if (event->button() == Qt::LeftButton) {
        drag_ = drawing_shown_ && labels_->stroke_at(event->position()) ? Drag::label : Drag::tool;
        if (drag_ == Drag::tool) hand_to_tool([&](const Sight& now) { tool_->press(now, pressed_); });
    }
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    const PenSample sample = sample_of(*event);
    const Vec2 moved = sample.pixel - std::exchange(pointer_, sample.pixel).value_or(sample.pixel);
    if (drag_ == Drag::label && (sample.pixel - pressed_.pixel).norm() >= click_radius) {
        // A label never gets in the way of a stroke that starts under it.
        drag_ = Drag::tool;
        hand_to_tool([&](const Sight& now) { tool_->press(now, pressed_); });
    }
    if (drag_ == Drag::tool) hand_to_tool([&](const Sight& now) { tool_->drag(now, sample); });
    if (drag_ == Drag::orbit || drag_ == Drag::pan) {
        drag_ == Drag::orbit ? orbit(camera_, moved) : pan(camera_, moved);
        picture_changed();
    }
    const bool on_a_label = drag_ == Drag::none && drawing_shown_ && labels_->stroke_at(event->position());
    const bool captioned = !on_a_label && (drag_ == Drag::none || drag_ == Drag::tool);
    setCursor(on_a_label ? Qt::PointingHandCursor : Qt::CrossCursor);
    labels_->set_caption(captioned ? tool_->feedback(sight(), sample.pixel).caption : QString(),
                         event->position());
    drag_ == Drag::none ? update() : in_motion();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != drag_button_) return;
    const Drag ended = std::exchange(drag_, Drag::none);
    if (ended == Drag::tool) hand_to_tool([&](const Sight& now) { tool_->release(now); });
    if (const auto stroke = labels_->stroke_at(event->position()); stroke && ended == Drag::label) {
        Q_EMIT label_clicked(*stroke, mapToGlobal(labels_->box_of(*stroke)->bottomLeft().toPoint()));
    }
    labels_->set_caption({}, {});
}

void Viewport::wheelEvent(QWheelEvent* event) {
    if (drag_ == Drag::tool) return;  // the stroke so far was drawn from this view
    const bool two_fingers =
        event->deviceType() == QInputDevice::DeviceType::TouchPad && !event->pixelDelta().isNull();
    if (!two_fingers || event->modifiers().testFlag(Qt::ControlModifier)) {
        zoom(camera_, vector_of(event->position()), std::pow(1.15, event->angleDelta().y() / 120.0));
    } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        pan(camera_, vector_of(event->pixelDelta()));
    } else {
        orbit(camera_, vector_of(event->pixelDelta()));
    }
    in_motion();
    picture_changed();
}

}  // namespace cueline::studio
