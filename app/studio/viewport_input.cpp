// The view's mouse, pen and trackpad.
#include <QMimeData>
#include <QMouseEvent>
#include <utility>

#include "app/studio/editing/camera_keys.h"
#include "app/studio/editing/performing.h"
#include "app/studio/navigation.h"
#include "app/studio/qt_types.h"
#include "app/studio/viewport.h"

namespace cueline::studio {
namespace {

Vec2 vector_of(const QPointF& point) {
    return {point.x(), point.y()};
}

}  // namespace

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
                                                       {free_floor_near(sight(), pixel), camera().yaw});
                           }
                       });
}

bool Viewport::event(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        pointer_.reset();
        labels_->set_caption({}, {});
        update();
    } else if (event->type() == QEvent::WindowBlocked) {
        cancel_tool();  // the button will come up behind a dialog
    } else if (event->type() == QEvent::NativeGesture) {
        const auto& gesture = static_cast<const QNativeGestureEvent&>(*event);
        if (gesture.gestureType() == Qt::ZoomNativeGesture)
            navigate([&](view::Camera& own) {
                zoom(own, vector_of(gesture.position()), std::exp(gesture.value()));
            });
    }
    return QOpenGLWidget::event(event);
}

void Viewport::navigate(const std::function<void(view::Camera&)>& move) {
    if (const director::Cut* shown = cut()) {
        if (shown->direction)
            return Q_EMIT document_.noted(
                tr("A direction calls this shot. Change its words, or press 0 to look about."));
        const Document::State held = document_.state();  // the sight refers to it, and the edit replaces it
        const Sight seen = sight();
        const director::Cut moved = *shown;
        view::Camera lens = seen.camera;
        move(lens);
        const auto change = [&](scene::Scene& scene, const grammar::ParseTree&) {
            scene = *held.scene;  // each step goes on from the last, which it also takes the place of
            reframe(scene, seen, moved, lens);
        };
        const bool goes_on =
            last_reframed_.lock() == document_.state().scene && !document_.history().canRedo();
        if (document_.edit(tr("Move a camera"), change, goes_on)) last_reframed_ = document_.state().scene;
    } else {
        move(camera_);
    }
    in_motion();
    picture_changed();
}

PenSample Viewport::sample_of(const QSinglePointEvent& event) const {
    // A pen's barrel button arrives as the right one.
    const bool air =
        air_ || event.modifiers().testFlag(Qt::ShiftModifier) || event.buttons().testFlag(Qt::RightButton);
    // What is performed to a scene in slow motion is timed by the scene's clock.
    const bool performs = performs_ && tool().can_perform();
    return {vector_of(event.position()),
            double(event.timestamp()) / 1000 * (performs ? playback_.speed() : 1), air,
            event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier), performs};
}

void Viewport::press_tool() {
    hand_to_tool([&](const Sight& now) {
        tool().press(now, pressed_);
        if (!pressed_.performs) return;
        performed_at_ = now.time;
        playback_.roll_from(time_to_perform_from(now, pressed_));
    });
}

void Viewport::end_performance() {
    if (const std::optional<double> time = std::exchange(performed_at_, std::nullopt)) playback_.seek(*time);
}

void Viewport::hand_to_tool(const std::function<void(const Sight&)>& action) {
    const Document::State held = document_.state();  // the sight refers to it, and an edit replaces it
    try {
        action(sight());
    } catch (...) {
        cancel_tool();  // it may have stopped half way, and must not go on from there
        throw;
    }
    if (tool().is_a_pen() && (document_.is_busy() || document_.state().scene != held.scene))
        show_drawing(true);
    Q_EMIT hint_changed();
    update();
}

void Viewport::tabletEvent(QTabletEvent* event) {
    event->accept();
    if (drag_ == Drag::none) pen_is_reversed_ = event->pointerType() == QPointingDevice::PointerType::Eraser;
    if (event->type() == QEvent::TabletMove) return move(*event);
    if (event->type() == QEvent::TabletPress && event->button() != Qt::RightButton) return press(*event);
    // The barrel button is for the air while the tip is down, and opens a menu if it is let go without that.
    if (event->type() == QEvent::TabletRelease && event->button() != Qt::RightButton) return release(*event);
    if (event->type() == QEvent::TabletPress) tip_has_touched_ = drag_ != Drag::none;
    if (event->type() == QEvent::TabletRelease && !tip_has_touched_) ask_for_menu(*event);
}

void Viewport::ask_for_menu(const QSinglePointEvent& event) {
    document_.settle();
    const Vec2 pixel = vector_of(event.position());
    const QPoint on_screen = event.globalPosition().toPoint();
    if (const auto figure = pick_body(sight(), pixel)) {
        Q_EMIT figure_menu_asked(*figure, on_screen);
    } else if (const auto now = pick_prop(sight(), pixel, true), at_first = pick_prop(sight(), pixel);
               now || at_first) {
        Q_EMIT prop_menu_asked((now ? now : at_first)->prop, on_screen);
    }
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (drag_ == Drag::none) pen_is_reversed_ = false;
    press(*event);
}

void Viewport::press(const QSinglePointEvent& event) {
    if (drag_ != Drag::none) return;
    if (event.button() == Qt::LeftButton && !tool().runs_ahead()) document_.settle();
    setFocus();
    tip_has_touched_ = true;
    pressed_ = sample_of(event);
    pointer_ = pressed_.pixel;
    drag_button_ = event.button();
    if (event.button() == Qt::MiddleButton ||
        (event.button() == Qt::LeftButton && event.modifiers().testFlag(Qt::AltModifier))) {
        drag_ = event.modifiers().testFlag(Qt::ShiftModifier) ? Drag::pan : Drag::orbit;
    } else if (event.button() == Qt::RightButton) {
        ask_for_menu(event);
    } else if (event.button() == Qt::LeftButton) {
        drag_ = !pen_is_reversed_ && labels_->stroke_at(event.position()) ? Drag::label : Drag::tool;
        if (drag_ == Drag::tool) press_tool();
    }
}

void Viewport::move(const QSinglePointEvent& event) {
    const PenSample sample = sample_of(event);
    const Vec2 moved = sample.pixel - std::exchange(pointer_, sample.pixel).value_or(sample.pixel);
    if (drag_ == Drag::label && (sample.pixel - pressed_.pixel).norm() >= click_radius) {
        // A label never gets in the way of a stroke that starts under it.
        drag_ = Drag::tool;
        press_tool();
    }
    if (drag_ == Drag::tool) hand_to_tool([&](const Sight& now) { tool().drag(now, sample); });
    if (drag_ == Drag::orbit || drag_ == Drag::pan)
        navigate([&](view::Camera& own) { drag_ == Drag::orbit ? orbit(own, moved) : pan(own, moved); });
    const bool on_a_label = drag_ == Drag::none && labels_->stroke_at(event.position());
    const bool captioned = !on_a_label && (drag_ == Drag::none || drag_ == Drag::tool);
    setCursor(on_a_label ? Qt::PointingHandCursor : Qt::CrossCursor);
    labels_->set_caption(captioned ? tool().feedback(sight(), sample.pixel).caption : QString(),
                         event.position());
    drag_ == Drag::none ? update() : in_motion();
}

void Viewport::release(const QSinglePointEvent& event) {
    if (event.button() != drag_button_) return;
    const Drag ended = std::exchange(drag_, Drag::none);
    // The pen may have rested before it lifted.
    if (performed_at_) hand_to_tool([&](const Sight& now) { tool().drag(now, sample_of(event)); });
    end_performance();
    if (ended == Drag::tool) hand_to_tool([&](const Sight& now) { tool().release(now); });
    if (const auto where = std::exchange(tool().palette_wanted, std::nullopt))
        Q_EMIT palette_asked(*where, event.globalPosition().toPoint());
    if (ended == Drag::label) document_.settle();
    if (const auto stroke = labels_->stroke_at(event.position()); stroke && ended == Drag::label) {
        if (pressed_.adds) return document_.select_also(document_.scene().strokes[*stroke].id);
        Q_EMIT label_clicked(*stroke, mapToGlobal(labels_->box_of(*stroke)->bottomLeft().toPoint()));
    }
    labels_->set_caption({}, {});
}

void Viewport::wheelEvent(QWheelEvent* event) {
    if (drag_ == Drag::tool) return;  // the stroke so far was drawn from this view
    const bool two_fingers =
        event->deviceType() == QInputDevice::DeviceType::TouchPad && !event->pixelDelta().isNull();
    navigate([&](view::Camera& own) {
        if (!two_fingers || event->modifiers().testFlag(Qt::ControlModifier)) {
            zoom(own, vector_of(event->position()), std::pow(1.15, event->angleDelta().y() / 120.0));
        } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
            pan(own, vector_of(event->pixelDelta()));
        } else {
            orbit(own, vector_of(event->pixelDelta()));
        }
    });
}

}  // namespace cueline::studio
