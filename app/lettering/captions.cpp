#include "app/lettering/captions.h"

#include <QPainterPath>
#include <QTextLayout>
#include <deque>

#include "app/lettering/fonts.h"

namespace cueline::lettering {
namespace {

constexpr double lingering = 0.4;  // seconds for which a caption outlasts its line
constexpr std::size_t most_captions = 3;
constexpr qsizetype longest_caption = 400;  // letters

QString shortened(const QString& text) {
    if (text.size() <= longest_caption) return text;
    const qsizetype space = text.lastIndexOf(' ', longest_caption);
    const qsizetype end = space > longest_caption / 2 ? space : longest_caption;
    return text.left(text[end].isLowSurrogate() ? end - 1 : end) + "…";
}

QString caption_of(const std::string& speaker, const std::string& line) {
    constexpr QChar left_to_right(0x200E), right_to_left(0x200F), isolate(0x2068), end_of_isolate(0x2069);
    const QString words = shortened(QString::fromStdString(line).simplified());
    return QString(words.isRightToLeft() ? right_to_left : left_to_right) + isolate +
           shortened(QString::fromStdString(speaker).simplified()) + end_of_isolate + ": " + words;
}

}  // namespace

QStringList captions_at(const director::Performance& performance, double time) {
    std::vector<const director::Step*> lines;
    for (const director::Step& step : performance.steps) {
        if (step.start > time) break;
        if (step.text.empty()) continue;
        std::erase_if(lines, [&](const director::Step* each) { return each->end <= step.start + 1e-6; });
        if (time < step.end + lingering && lines.size() < most_captions) lines.push_back(&step);
    }
    QStringList captions;
    for (const director::Step* line : lines)
        captions << caption_of(performance.stage[line->actor].name, line->text);
    return captions;
}

void draw_captions(QPainter& painter, const QRectF& picture, const QStringList& captions) {
    const int size = std::max(9, int(std::min(picture.height() / 25, picture.width() / 28)));
    const double width = std::min(0.9 * picture.width(), 36.0 * size);
    QTextOption options(Qt::AlignHCenter);
    options.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);

    std::deque<QTextLayout> layouts;
    QPainterPath backing;
    backing.setFillRule(Qt::WindingFill);
    double height = 0;
    for (const QString& caption : captions) {
        QTextLayout& layout = layouts.emplace_back(caption, font_of(size));
        options.setTextDirection(caption.isRightToLeft() ? Qt::RightToLeft : Qt::LeftToRight);
        layout.setTextOption(options);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(width);
            line.setPosition({0, height});
            height += line.height();
            backing.addRoundedRect(
                line.naturalTextRect().adjusted(-0.45 * size, -0.08 * size, 0.45 * size, 0.08 * size),
                0.15 * size, 0.15 * size);
        }
        layout.endLayout();
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(std::round(picture.center().x() - width / 2),
                      std::round(picture.bottom() - picture.height() / 22 - height));
    painter.fillPath(backing, QColor(0x1f, 0x21, 0x26, 200));
    painter.setPen(Qt::white);
    for (const QTextLayout& layout : layouts) layout.draw(&painter, {});
    painter.restore();
}

}  // namespace cueline::lettering
