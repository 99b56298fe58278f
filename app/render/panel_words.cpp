#include "app/render/panel_words.h"

#include <QTextLayout>

namespace cueline::render {
namespace {

using Style = Paragraph::Style;

constexpr double line_spacing = 1.25;        // of the size
constexpr qsizetype most_in_a_box = 20'000;  // letters, beyond which a text need not be shaped

/// Sets its lines from `top` down, which it moves. Returns how many of its letters fit.
qsizetype set_paragraph(QPainter* painter, const QRectF& box, const Paragraph& paragraph, int size,
                        double& top) {
    const Style style = paragraph.style;
    const bool is_first = top == box.top();
    const double inset =
        style == Style::speech ? std::max(0.06 * box.width(), box.width() / 2 - 19 * size) : 0;
    const double leading = line_spacing * size;
    if (!is_first && style != Style::speech) top += 0.3 * size;
    // A name stays with the first line that is said.
    if (!is_first && style == Style::speaker && top + 2 * leading > box.bottom()) return 0;

    QTextLayout layout(paragraph.text.left(most_in_a_box),
                       font_of(style == Style::speaker ? size - 1 : size, style == Style::speaker,
                               style == Style::note || style == Style::camera));
    QTextOption options(style >= Style::speaker ? Qt::AlignHCenter : Qt::AlignLeading);
    options.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    options.setTextDirection(paragraph.text.isRightToLeft() ? Qt::RightToLeft : Qt::LeftToRight);
    layout.setTextOption(options);
    if (painter != nullptr)
        painter->setPen(style == Style::note ? faint : style == Style::camera ? camera_red : graphite);
    qsizetype done = 0;
    int lines = 0;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine(), ++lines) {
        if (top != box.top() && top + leading > box.bottom()) break;
        line.setLineWidth(box.width() - 2 * inset);
        line.setPosition({box.left() + inset, top + 0.95 * size - line.ascent()});
        top += leading;
        done = line.textStart() + line.textLength();
    }
    layout.endLayout();
    for (int i = 0; painter != nullptr && i < lines; ++i) layout.lineAt(i).draw(painter, {});
    return done;
}

}  // namespace

Words words_of(const director::Beat& beat) {
    Words words;
    const auto add = [&](Style style, const QString& text) {
        if (!text.trimmed().isEmpty())
            words.push_back({style, text.trimmed().replace('\n', QChar::LineSeparator)});
    };
    add(Style::note, text_of(beat.note));
    if (beat.move) add(Style::camera, text_of(sentence_of(*beat.move)));
    add(Style::action, text_of(beat.action));
    for (const director::Speech& speech : beat.dialogue) {
        add(Style::speaker, text_of(speech.speaker).toUpper() + (speech.is_off_screen ? " (O.S.)" : "") +
                                (speech.manner.empty() ? "" : " (" + text_of(speech.manner) + ")"));
        add(Style::speech, text_of(speech.text).simplified());
    }
    return words;
}

double height_of(const Words& words, double width, int size) {
    constexpr double page = 1000;  // points
    double top = 0;
    for (const Paragraph& paragraph : words)
        set_paragraph(nullptr, {0, 0, width, page}, paragraph, size, top);
    return top;
}

Words set_words(QPainter* painter, const QRectF& box, Words words, int size) {
    double top = box.top();
    auto rest = words.begin();
    for (; rest != words.end(); ++rest) {
        rest->text.remove(0, set_paragraph(painter, box, *rest, size, top));
        if (!rest->text.isEmpty()) break;
    }
    words.erase(words.begin(), rest);
    return words;
}

}  // namespace cueline::render
