// The studio's icons, drawn so that they are sharp at any scale.
#pragma once

#include <QIcon>

namespace cueline::studio {

enum class Glyph : std::uint8_t {
    select,
    actor,
    crowd,
    room,
    prop,
    motion,
    cue,
    air,
    redraw,
    eraser,
    pose,
    camera,
    eye,
    loop,
    erase,
    undo,
    redo,
    frame,
    play,
    pause,
    rewind
};

QIcon icon_of(Glyph glyph);
QIcon dot_icon(const QColor& color);

}  // namespace cueline::studio
