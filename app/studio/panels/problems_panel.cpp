#include "app/studio/panels/problems_panel.h"

#include <QRegularExpression>

#include "app/studio/editing/plain_messages.h"
#include "app/studio/icons.h"
#include "app/studio/qt_types.h"
#include "app/view/palette.h"

namespace cueline::studio {
namespace {

constexpr int most_listed = 500;
constexpr int message_role = Qt::UserRole + 1;  // as the director worded it

/// Some messages say when, as in "at 3.2 s".
std::optional<double> time_in(const QString& message) {
    static const QRegularExpression time(R"(\b(?:at|by) (\d+(?:\.\d+)?) s\b)");
    const QRegularExpressionMatch match = time.match(message);
    return match.hasMatch() ? std::optional(match.captured(1).toDouble()) : std::nullopt;
}

}  // namespace

ProblemsPanel::ProblemsPanel(Document& document) : document_(document) {
    setWordWrap(true);
    setTextElideMode(Qt::ElideNone);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);  // the keys belong to the view
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    connect(this, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        const std::string id = item->data(Qt::UserRole).toString().toStdString();
        if (!id.empty()) Q_EMIT chosen(id, time_in(item->data(message_role).toString()));
    });
    connect(&document, &Document::changed, this, &ProblemsPanel::rebuild);
}

void ProblemsPanel::rebuild() {
    clear();
    int problems = 0;
    for (const scene::Diagnostics* list :
         {&document_.performance().diagnostics, &document_.file_warnings()}) {
        for (const scene::Diagnostic& each : *list) {
            if (++problems > most_listed) continue;
            const scene::Color color =
                each.severity == scene::Severity::error ? view::palette::conflict : view::palette::highlight;
            const std::string text = in_plain_words(document_.scene(), document_.performance(), each);
            auto* item = new QListWidgetItem(dot_icon(color_of(color)), text_of(text), this);
            item->setData(message_role, text_of(each.message));
            if (!each.about.empty()) item->setData(Qt::UserRole, text_of(each.about.back()));
        }
    }
    if (problems == 0) (new QListWidgetItem(tr("Nothing is wrong."), this))->setFlags(Qt::NoItemFlags);
    Q_EMIT counted(problems);
}

}  // namespace cueline::studio
