#include "app/lettering/fonts.h"

#include <QGlyphRun>
#include <QTextLayout>
#include <set>

#include <fmt/format.h>

#include "scene/text.h"

namespace cueline::lettering {
namespace {

bool is_in_a_font(char32_t letter) {
    QTextLayout layout(QString::fromUcs4(&letter, 1), font_of(12));
    layout.beginLayout();
    layout.createLine();
    layout.endLayout();
    return std::ranges::none_of(layout.glyphRuns(),
                                [](const QGlyphRun& run) { return run.glyphIndexes().contains(0); });
}

}  // namespace

QFont font_of(int size, bool bold, bool italic) {
    QFont font(QStringList{"Noto Sans", "DejaVu Sans"});
    font.setPixelSize(size);
    font.setBold(bold);
    font.setItalic(italic);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

std::optional<scene::Diagnostic> missing_letters(const QString& text) {
    constexpr std::size_t most_named = 5;
    const QList<uint> all = text.toUcs4();
    std::vector<std::string> names;
    for (const char32_t letter : std::set<char32_t>(all.begin(), all.end())) {
        const QChar::Category category = QChar::category(letter);
        const bool is_unseen = QChar::isSpace(letter) || category == QChar::Other_Control ||
                               category == QChar::Other_Format || (letter >= 0xFE00 && letter <= 0xFE0F);
        if (letter < 0x80 || is_unseen || is_in_a_font(letter)) continue;
        names.push_back(
            fmt::format("\"{}\" (U+{:04X})", QString::fromUcs4(&letter, 1).toStdString(), unsigned(letter)));
    }
    if (names.empty()) return std::nullopt;
    if (const std::size_t count = names.size(); count > most_named) {
        names.resize(most_named);
        names.push_back(fmt::format("{} more", count - most_named));
    }
    return scene::warning(
        scene::Code::missing_letter, {},
        fmt::format("no font has {}, so a box is shown instead; install one that does, such as Noto's",
                    scene::listed(names, "or")));
}

}  // namespace cueline::lettering
