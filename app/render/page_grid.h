// Where the panels are on a page. The unit is the point.
#pragma once

#include <QRectF>

#include "scene/scene.h"

namespace cueline::render {

/// The parts of one panel.
struct Card {
    QRectF slate;
    QRectF picture;
    QRectF words;

    QRectF whole() const { return slate | picture | words; }
};

struct PageGrid {
    QSizeF paper;  ///< A4, one way or the other
    QRectF head;
    QRectF body;
    QRectF foot;
    std::vector<Card> cards;
    int type_size = 9;  ///< of the words under a picture
};

struct GridWishes {
    scene::BoardLayout layout = scene::BoardLayout::six;
    std::size_t panels = 1;  ///< in the whole board, which has larger ones if it cannot fill a page
    double aspect = 1;       ///< of a picture
    double words = 0;        ///< the height that they want, which they get within limits
    double foot = 0;
};

/// Of all ways to lay that many panels on the paper, the one with the largest pictures.
PageGrid grid_for(const GridWishes& wishes);

}  // namespace cueline::render
