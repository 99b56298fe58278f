// How the timeline looks.
#pragma once

#include <QPainter>

#include "app/studio/panels/time_layout.h"
#include "app/studio/playback.h"

namespace cueline::studio {

/// The lanes, with their absences, blocks, moments, cues and keys. What belongs to the selection stands out.
void paint_lanes(QPainter& painter, const QSizeF& size, const TimeLayout& layout,
                 const std::vector<std::string>& selection);

/// What lies on top of them: the names, the ruler, the loop and the playhead.
void paint_frame(QPainter& painter, const QSizeF& size, const TimeLayout& layout,
                 const std::vector<std::string>& selection, const Playback& playback);

void paint_cue(QPainter& painter, const QPointF& from, const QPointF& to, bool is_after, const QPen& pen);

/// A few words beside the pointer.
void paint_tag(QPainter& painter, const QSizeF& size, const QPointF& at, const QString& text);

}  // namespace cueline::studio
