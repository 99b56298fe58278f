// The row above the timeline: play, the time, the loop, the speed, and the box for directions.
#pragma once

#include <QToolBar>

#include "app/studio/panels/command_box.h"

namespace cueline::studio {

class Transport : public QToolBar {
public:
    /// `actions` come first.
    Transport(Playback& playback, const QList<QAction*>& actions, CommandBox* box);
};

}  // namespace cueline::studio
