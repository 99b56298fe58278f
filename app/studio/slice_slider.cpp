#include "app/studio/slice_slider.h"

#include "app/view/staging.h"

namespace cueline::studio {

SliceSlider::SliceSlider(QWidget* viewport) : QSlider(Qt::Vertical, viewport) {
    setGeometry(12, 14, 22, 170);
    setPageStep(50);
    setSingleStep(10);
    setFocusPolicy(Qt::NoFocus);
    setCursor(Qt::ArrowCursor);
    setToolTip(tr("Cut the set away above this height (Page Up, Page Down)"));
    hide();
    connect(this, &QSlider::actionTriggered, this, [this] { moved_ = true; });
}

void SliceSlider::nudge(int steps) {
    triggerAction(steps > 0 ? SliderPageStepAdd : SliderPageStepSub);
}

void SliceSlider::keep_up(const director::Performance& performance, double time) {
    const scene::Set& set = performance.stage.set;
    double low = set.terrain ? std::min(set.terrain->bounds().min().y(), 0.0) : 0;
    double high = set.terrain ? set.terrain->bounds().max().y() : 0;
    for (const scene::Room& room : set.rooms)
        high = std::max(high, room.elevation > 0 ? room.elevation + scene::wall_height : 0);
    setVisible(high - low > 2);
    setRange(int(100 * low) + 50, int(100 * high) + 10);
    if (!moved_) setValue(int(std::min<double>(100 * view::slice_over_actors(performance, time), maximum())));
}

}  // namespace cueline::studio
