#include "app/studio/takes/take_view.h"

#include <QCoreApplication>
#include <QOpenGLContext>

#include "app/studio/qt_types.h"
#include "app/view/staging.h"

namespace cueline::studio {

TakeView::TakeView(Viewport& leader, const Playback& playback) : leader_(leader), playback_(playback) {
    setFormat(leader.format());
    setMinimumSize(leader.minimumSize());
    connect(&leader, &Viewport::sight_changed, this, &TakeView::follow_leader);
    connect(&leader, &Viewport::looking_changed, this, [this](bool through) { looks_through_ = through; });
}

TakeView::~TakeView() {
    if (context() != nullptr) context()->disconnect(this);
    release_graphics();
}

void TakeView::show_state(Document::State state) {
    state_ = std::move(state);
    follow_leader();
}

const director::Cut* TakeView::cut() const {
    return looks_through_ ? state_.performance->film.cut_at(playback_.time()) : nullptr;
}

view::Exposure TakeView::exposure() const {
    const Sight seen = leader_.sight();
    view::Exposure exposure{.camera = seen.camera,
                            .time = seen.time,
                            .width = qRound(width() * devicePixelRatioF()),
                            .height = qRound(height() * devicePixelRatioF()),
                            .slice = seen.slice};
    leader_.choose_rendition(exposure);
    exposure.camera.size = {width(), height()};
    if (const director::Cut* shown = cut()) {
        director::Viewpoint view = viewpoint(*state_.performance, shown->camera, seen.time);
        view.aspect = view.aspect.value_or(director::usual_aspect);
        exposure.camera = view::camera_at(view, exposure.camera.size);
        exposure.slice = view::slice_under(*state_.performance, view.eye, seen.time);
        exposure.struck = &shown->struck;
    }
    return exposure;
}

void TakeView::follow_leader() {
    if (!state_.performance) return;
    labels_->clear();
    labels_->set_dialogue(*state_.performance, playback_.time());
    if (const director::Cut* shown = cut()) {
        const director::StagedCamera& camera = state_.performance->film.cameras[shown->camera];
        labels_->set_gate(
            view::gate_in({width(), height()}, camera.entry.aspect.value_or(director::usual_aspect)),
            QString("%1 · %2 mm")
                .arg(text_of(camera.name),
                     QString::number(viewpoint(*state_.performance, shown->camera, playback_.time()).lens,
                                     'g', 4)));
    }
    update();
}

void TakeView::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &TakeView::release_graphics);
    stage_ = std::make_unique<view::StageView>();
}

void TakeView::release_graphics() {
    makeCurrent();
    stage_.reset();
    doneCurrent();
}

void TakeView::paintGL() {
    if (!stage_ || !state_.performance) return;
    stage_->show(state_.scene, state_.performance);
    stage_->show_drawing(cut() == nullptr && leader_.shows_the_drawing());
    stage_->draw(exposure());
}

void TakeView::resizeEvent(QResizeEvent* event) {
    labels_->resize(size());
    follow_leader();
    QOpenGLWidget::resizeEvent(event);
}

/// What would move the view goes to the leader, which is as large.
bool TakeView::event(QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::MouseButtonPress) {
        const auto& press = static_cast<const QMouseEvent&>(*event);
        is_moving_the_view_ =
            press.button() == Qt::MiddleButton ||
            (press.button() == Qt::LeftButton && press.modifiers().testFlag(Qt::AltModifier));
    }
    const bool is_a_drag =
        type == QEvent::MouseButtonPress || type == QEvent::MouseMove || type == QEvent::MouseButtonRelease;
    if (type != QEvent::Wheel && type != QEvent::NativeGesture && !(is_a_drag && is_moving_the_view_))
        return QOpenGLWidget::event(event);
    const std::unique_ptr<QEvent> copy(event->clone());
    QCoreApplication::sendEvent(&leader_, copy.get());
    return true;
}

}  // namespace cueline::studio
