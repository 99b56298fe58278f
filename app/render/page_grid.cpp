#include "app/render/page_grid.h"

#include <algorithm>

namespace cueline::render {
namespace {

constexpr QSizeF landscape(842, 595);
constexpr double page_margin = 28;
constexpr double head_height = 30;
constexpr double gutter = 12;
constexpr double slate_height = 15;
constexpr std::array<std::size_t, scene::count_of<scene::BoardLayout>> panels_to_a_page{1, 2, 4, 6, 12, 4};

PageGrid bare_page(const QSizeF& paper, double foot) {
    const QRectF page =
        QRectF({}, paper).adjusted(page_margin, page_margin - 6, -page_margin, 8 - page_margin);
    return {.paper = paper,
            .head = {page.topLeft(), QSizeF(page.width(), head_height - 8)},
            .body = page.adjusted(0, head_height, 0, -foot - 6),
            .foot = page.adjusted(0, page.height() - foot, 0, 0)};
}

PageGrid with_words_under(PageGrid grid, std::size_t columns, std::size_t rows, const GridWishes& wishes) {
    const QSizeF cell((grid.body.width() + gutter) / double(columns) - gutter,
                      (grid.body.height() + gutter) / double(rows) - gutter);
    const double words = std::clamp(wishes.words, 0.14 * cell.height(), 0.4 * cell.height());
    const QSizeF picture =
        QSizeF(wishes.aspect, 1)
            .scaled(cell.width(), cell.height() - slate_height - words, Qt::KeepAspectRatio);
    const double width = std::max(picture.width(), std::min(cell.width(), 130.0));
    const double left = grid.body.center().x() - (double(columns) * (width + gutter) - gutter) / 2;
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            const QRectF whole(left + double(column) * (width + gutter),
                               grid.body.top() + double(row) * (cell.height() + gutter), width,
                               cell.height());
            grid.cards.push_back(
                {{whole.topLeft(), QSizeF(width, slate_height)},
                 {whole.topLeft() + QPointF((width - picture.width()) / 2, slate_height), picture},
                 whole.adjusted(0, slate_height + picture.height(), 0, 0)});
        }
    }
    grid.type_size = width > 450 ? 13 : width > 230 ? 11 : 8;
    return grid;
}

PageGrid with_words_beside(PageGrid grid, std::size_t rows, double aspect) {
    const double height = (grid.body.height() + gutter) / double(rows) - gutter;
    const QSizeF picture =
        QSizeF(aspect, 1).scaled(0.62 * grid.body.width(), height - slate_height, Qt::KeepAspectRatio);
    for (std::size_t row = 0; row < rows; ++row) {
        const QRectF slate(grid.body.left(), grid.body.top() + double(row) * (height + gutter),
                           grid.body.width(), slate_height);
        grid.cards.push_back({slate,
                              {slate.bottomLeft(), picture},
                              {slate.left() + picture.width(), slate.bottom(),
                               slate.width() - picture.width(), picture.height()}});
    }
    grid.type_size = 10;
    return grid;
}

}  // namespace

PageGrid grid_for(const GridWishes& wishes) {
    const std::size_t most = panels_to_a_page[index(wishes.layout)];
    if (wishes.layout == scene::BoardLayout::rows)
        return with_words_beside(bare_page(landscape.transposed(), wishes.foot), most, wishes.aspect);
    const std::size_t count = std::clamp<std::size_t>(wishes.panels, 1, most);
    PageGrid best;
    double widest = 0;
    for (const QSizeF& paper : {landscape, landscape.transposed()}) {
        for (std::size_t columns = 1; columns <= count; ++columns) {
            const std::size_t rows = (count + columns - 1) / columns;
            if (columns * rows > most) continue;
            PageGrid grid = with_words_under(bare_page(paper, wishes.foot), columns, rows, wishes);
            // A screen shows landscape better, so portrait has to be clearly larger.
            const double width = grid.cards.front().picture.width() * (paper == landscape ? 1.1 : 1);
            if (width > widest) best = std::move(grid), widest = width;
        }
    }
    return best;
}

}  // namespace cueline::render
