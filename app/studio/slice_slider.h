// The height above which the set is cut away, so that lower floors can be seen and drawn on.
#pragma once

#include <QSlider>

#include "director/perform.h"

namespace cueline::studio {

/// It is there only for a set with floors above one another, and follows the actors until it is moved.
class SliceSlider : public QSlider {
public:
    explicit SliceSlider(QWidget* viewport);

    void follow_actors() { moved_ = false; }
    void nudge(int steps);

    /// Whenever the performance or the time changes.
    void keep_up(const director::Performance& performance, double time);

    /// Metres; infinite if nothing is cut away.
    double slice() const { return isHidden() || value() == maximum() ? HUGE_VAL : value() / 100.0; }

private:
    bool moved_ = false;
};

}  // namespace cueline::studio
