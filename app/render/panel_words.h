// The words of a panel, set in a box.
#pragma once

#include "app/render/pencil.h"
#include "director/board/beats.h"

namespace cueline::render {

struct Paragraph {
    enum class Style : std::uint8_t { note, camera, action, speaker, speech };

    Style style = Style::action;
    QString text;
};
using Words = std::vector<Paragraph>;

/// Its dialogue is as in a script: the name in capitals, over the line, both in the middle.
Words words_of(const director::Beat& beat);

/// In points, in a column that wide, with letters of that size.
double height_of(const Words& words, double width, int size);

/// Sets as much as fits, and at least one line, and returns the rest. Without a painter it only measures.
Words set_words(QPainter* painter, const QRectF& box, Words words, int size);

}  // namespace cueline::render
