#include "app/studio/files/screenplay_import.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>

#include "app/studio/qt_types.h"
#include "director/stage_screenplay.h"
#include "scene/text.h"

namespace cueline::studio {

void ScreenplayImport::attempt(const std::function<void()>& work) {
    try {
        if (files_.let_go()) work();
    } catch (const std::runtime_error& error) {
        report_failure(window_, QObject::tr("The screenplay was not staged."), error);
    }
}

void ScreenplayImport::import_file() {
    QFileDialog dialog(&window_, QObject::tr("Import a screenplay"), likely_folder(document_),
                       QObject::tr("Screenplays (*.fountain *.fdx *.txt)"));
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (dialog.exec() == QDialog::Accepted) import_file(path_of(dialog.selectedFiles().front()));
}

void ScreenplayImport::import_file(const std::filesystem::path& file) {
    attempt([&] {
        const grammar::Screenplay screenplay = grammar::load_screenplay(file);
        stage_into(screenplay, revises_the_open_scene(screenplay) ? document_.file().parent_path()
                                                                  : file.parent_path() / file.stem());
    });
}

void ScreenplayImport::paste() {
    attempt([&] {
        const std::string name = "the clipboard";
        const grammar::Screenplay screenplay = grammar::read_plain_screenplay(
            scene::decoded(QApplication::clipboard()->text().toStdString(), name), name);
        if (screenplay.passages.empty()) throw scene::FileError(name, "has no text");
        if (revises_the_open_scene(screenplay)) return stage_into(screenplay, document_.file().parent_path());
        if (grammar::scenes_of(screenplay).size() > 1) {
            const QString folder = QFileDialog::getExistingDirectory(
                &window_, QObject::tr("A folder for its scenes"), likely_folder(document_));
            return folder.isEmpty() ? void() : stage_into(screenplay, path_of(folder));
        }
        std::vector<director::StagedScene> staged;
        if (do_long_work(window_, QObject::tr("Staging…"), [&](const ReportProgress&) {
                staged = director::stage_screenplay(screenplay, {}, document_.assets());
            })) {
            document_.reset(staged.front().scene);
            document_.set_saved(false);
        }
    });
}

/// It has at least half of that one's paragraphs.
bool ScreenplayImport::revises_the_open_scene(const grammar::Screenplay& screenplay) const {
    const std::vector<grammar::Passage>& script = document_.scene().script;
    const auto shared = std::ranges::count_if(script, [&](const grammar::Passage& it) {
        return std::ranges::count(screenplay.passages, it.text, &grammar::Passage::text) > 0;
    });
    return !document_.file().empty() && !script.empty() && 2 * shared >= std::ssize(script);
}

void ScreenplayImport::stage_into(const grammar::Screenplay& screenplay, std::filesystem::path folder) {
    if (folder.empty()) folder = ".";
    director::StagedFolder staged;
    const auto work = [&](const ReportProgress& report) {
        staged = director::stage_into_folder(screenplay, folder, document_.assets(), [&] { report(-1); });
    };
    if (!do_long_work(window_, QObject::tr("Staging…"), work)) return;
    if (staged.scenes.empty()) throw std::runtime_error("It has no heading, action or speech.");

    // The scene that was open stays so.
    const auto likeness = [&](const director::StagedScene& each) {
        return std::ranges::count_if(document_.scene().script, [&](const grammar::Passage& it) {
            return std::ranges::count(each.scene.script, it.text, &grammar::Passage::text) > 0;
        });
    };
    const std::filesystem::path shown =
        folder / std::ranges::max_element(staged.scenes, {}, likeness)->file_name;
    std::size_t changes = 0;
    for (const director::StagedScene& each : staged.scenes)
        changes += each.earlier ? each.changes : each.scene.script.size();
    document_.open(document_.prepare(shown));
    QString message = QObject::tr("%1 scenes are in %2. Paragraphs that are new or changed: %3.")
                          .arg(staged.scenes.size())
                          .arg(text_of(folder))
                          .arg(changes);
    if (!staged.set_aside.empty()) message += QObject::tr(" Those that were cut are in its folder “cut”.");
    Q_EMIT document_.noted(message);
}

QComboBox* ScreenplayImport::make_scene_list() {
    auto* list = new QComboBox;
    list->setFocusPolicy(Qt::NoFocus);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const auto fill = [this, list] {
        list->clear();
        const QFileInfo open(text_of(document_.file()));
        if (!document_.file().empty() && !document_.scene().script.empty()) {
            for (const QFileInfo& file :
                 open.dir().entryInfoList({"[0-9]*.cueline"}, QDir::Files, QDir::Name))
                list->addItem(file.completeBaseName(), file.filePath());
        }
        list->setCurrentText(open.completeBaseName());
        list->setVisible(list->count() > 1);
    };
    QObject::connect(&document_, &Document::replaced, list, fill);
    QObject::connect(list, &QComboBox::activated, list, [this, list, fill] {
        files_.open(path_of(list->currentData().toString()));
        fill();
    });
    return list;
}

}  // namespace cueline::studio
