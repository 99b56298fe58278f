#include "app/studio/menus/clipboard_menu.h"

#include <QApplication>
#include <QClipboard>

#include "app/studio/editing/copying.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/pasting.h"
#include "app/studio/editing/selecting.h"
#include "app/studio/qt_types.h"
#include "scene/polygon.h"
#include "scene/scene_file.h"

namespace cueline::studio {
namespace {

Copied copy_of_selection(const Document& document) {
    return copy_entries(document.scene(), document.performance(), document.all_selected());
}

std::vector<std::string> put_on_the_clipboard(Document& document) {
    const Copied copied = copy_of_selection(document);
    QApplication::clipboard()->setText(text_of(copied.text));
    Q_EMIT document.noted(QObject::tr("Copied %1.").arg(text_of(census_of(document.scene(), copied.ids))));
    return copied.ids;
}

QString report_of_paste(const scene::Scene& scene, const Pasted& pasted) {
    QStringList sentences{pasted.ids.empty()
                              ? QObject::tr("Nothing was added.")
                              : QObject::tr("Added %1.").arg(text_of(census_of(scene, pasted.ids)))};
    if (!pasted.lost.empty())
        sentences << QObject::tr("The copy's ties to what is missing or taken here were dropped: %1.")
                         .arg(text_of(scene::listed(pasted.lost)));
    if (pasted.left_out > 0)
        sentences
            << QObject::tr("So were the cues, shots or keys that needed them (%1).").arg(pasted.left_out);
    if (pasted.has_other_rules) sentences << QObject::tr("The strokes are now read by this scene's rules.");
    return sentences.join(' ');
}

void add_copy(Document& document, Viewport& viewport, const QString& label, const std::string& text,
              std::optional<std::size_t> onto) {
    const Document::State before = document.state();
    Pasted pasted;
    bool is_read = false;
    const auto paste = [&](scene::Scene& scene, const grammar::ParseTree&) {
        pasted = paste_entries(scene, *before.performance, text, onto);
        is_read = true;
    };
    if (document.edit(label, paste)) {
        document.select_several(pasted.ids);
        const scene::PlanBox bounds = bounds_of_entries(document.scene(), document.performance(), pasted.ids);
        const view::Camera camera = viewport.camera();
        if (!bounds.isEmpty() && !Eigen::AlignedBox2d(Vec2::Zero(), camera.size)
                                      .contains(camera.project(scene::raised(bounds.center()))))
            viewport.frame();
    } else if (!is_read || !pasted.ids.empty()) {
        return;  // the document has said why
    }
    Q_EMIT document.noted(report_of_paste(document.scene(), pasted));
}

void paste_from_the_clipboard(Document& document, Viewport& viewport) {
    const std::string text = QApplication::clipboard()->text().toStdString();
    try {
        if (scene::trimmed(text).empty()) throw scene::FileError("the clipboard", "it holds no text");
        scene::read_scene(text, "the clipboard");
    } catch (const scene::FileError& error) {
        Q_EMIT document.failed(
            QObject::tr("Nothing was pasted, since the clipboard holds no part of a scene (%1).")
                .arg(QString::fromUtf8(error.what())));
        return;
    }
    const bool is_one = document.all_selected().size() == 1;
    add_copy(document, viewport, QObject::tr("Paste"), text,
             is_one ? find_actor(document.scene(), document.selection()) : std::nullopt);
}

}  // namespace

void add_clipboard_commands(QMenu& menu, Document& document, Viewport& viewport) {
    const auto add = [&](const QString& text, const QKeySequence& key, const std::function<void()>& act) {
        QAction* action = menu.addAction(text, [&viewport, act] { viewport.cancel_tool(), act(); });
        action->setShortcut(key);
        return action;
    };
    menu.addSeparator();
    QAction* cut =
        add(QObject::tr("Cu&t"), QKeySequence::Cut, [&] { document.remove(put_on_the_clipboard(document)); });
    QAction* copy = add(QObject::tr("&Copy"), QKeySequence::Copy, [&] { put_on_the_clipboard(document); });
    add(QObject::tr("&Paste"), QKeySequence::Paste, [&] { paste_from_the_clipboard(document, viewport); });
    QAction* duplicate = add(QObject::tr("Dup&licate"), QObject::tr("Ctrl+D"), [&] {
        add_copy(document, viewport, QObject::tr("Duplicate"), copy_of_selection(document).text, {});
    });
    add(QObject::tr("Select &all"), QKeySequence::SelectAll,
        [&] { document.select_several(every_entry(document.scene())); });
    QObject::connect(&document, &Document::selection_changed, &menu, [=, &document] {
        for (QAction* each : {cut, copy, duplicate}) each->setEnabled(!document.selection().empty());
    });
}

}  // namespace cueline::studio
