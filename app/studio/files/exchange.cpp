#include "app/studio/files/exchange.h"

#include <QFileDialog>

#include "app/studio/editing/edits.h"
#include "app/studio/files/export_dialog.h"
#include "app/studio/files/import_dialog.h"
#include "app/studio/files/scene_files.h"
#include "app/studio/long_work.h"
#include "app/studio/qt_types.h"
#include "director/export/export.h"
#include "director/load/scene_paths.h"
#include "motionlib/formats/model_file.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

namespace fs = std::filesystem;

std::string add_to(scene::Scene& scene, const ImportChoice& choice, const fs::path& file,
                   const scene::Mark& place) {
    if (choice.use == ImportChoice::Use::prop) {
        const bool is_level = choice.kind == "set";
        const std::string id = add_prop(scene, choice.kind, is_level ? scene::Mark() : scene::Mark{place.at});
        scene.props.back().model = file.generic_string();
        if (is_level || choice.kind == "block") scene.props.back().name = file.stem().string();
        return id;
    }
    const std::string id = choice.actor ? scene.actors[*choice.actor].id : add_actor(scene, place);
    scene::Actor& actor = scene.actors[*find_actor(scene, id)];
    if (choice.use == ImportChoice::Use::clips) {
        actor.clips.push_back(file.generic_string());
    } else {
        actor.model = file.generic_string();
        actor.joints = choice.joints;
        actor.hide.clear();
    }
    return id;
}

}  // namespace

void Exchange::tell(const QString& message) {
    Q_EMIT document_.noted(message);
}

void Exchange::import_file(const scene::Mark& place) {
    QString patterns;
    for (const std::string_view extension : motionlib::model_extensions)
        patterns += " *" + text_of(extension);
    const QString file = QFileDialog::getOpenFileName(
        &window_, QObject::tr("Import"), likely_folder(document_),
        QObject::tr("Models and clips (%1);;All files (*)").arg(patterns.trimmed()));
    if (!file.isEmpty()) import_file(path_of(file), place);
}

void Exchange::import_file(const fs::path& file, const scene::Mark& place) {
    try {
        std::shared_ptr<const motionlib::Model> model;
        document_.assets().forget(file);
        const auto read = [&](const ReportProgress&) { model = document_.assets().model(file); };
        if (!do_long_work(window_, QObject::tr("Reading the file…"), read)) return;
        const std::optional<ImportChoice> choice = ask_how_to_import(window_, document_, model);
        std::string id;
        const auto add = [&](scene::Scene& scene, const grammar::ParseTree& tree) {
            remember_attachments(scene, tree);
            id = add_to(scene, *choice, fs::absolute(file), place);
        };
        if (!choice || !document_.edit(QObject::tr("Import"), add)) return;
        document_.select(id);
        if (!model->recordings.empty() && choice->use != ImportChoice::Use::prop)
            tell(QObject::tr("To play a clip, right-click the actor or a ghost, or click a path's label."));
    } catch (const std::runtime_error& error) {
        report_failure(window_, QObject::tr("The file was not imported."), error);
    }
}

void Exchange::export_take() {
    const Document::State state = document_.state();
    QStringList filters{QObject::tr("The whole take, as binary glTF (*.glb)"),
                        QObject::tr("The whole take, as glTF (*.gltf)"),
                        QObject::tr("The timeline, with the sound of each line (*.json)"),
                        QObject::tr("The captions (*.srt)"), QObject::tr("The shot list (*.csv)")};
    const qsizetype wholes = filters.size();
    for (const scene::CastMember& member : exportable_cast(*state.performance))
        filters << QObject::tr("The motion of %1, as BVH (*.bvh)").arg(text_of(member.id));

    const std::optional<Destination> destination = ask_where_to_export(window_, document_, filters);
    if (!destination) return;
    const fs::path& file = destination->file;
    director::ExportOptions options{{0, state.performance->take.duration()}};
    if (scene::lowered(file.extension().string()) == ".bvh") {
        const qsizetype chosen = destination->filter - wholes;
        options.actor = chosen >= 0 ? std::optional<std::size_t>(chosen)
                                    : find_actor(*state.scene, document_.selection());
    }
    write(state, options, file);
}

void Exchange::export_for_a_game() {
    const Document::State state = document_.state();
    const std::optional<director::ExportOptions> options =
        ask_how_to_export(window_, *state.performance, find_actor(*state.scene, document_.selection()));
    if (!options) return;
    const QStringList filters{QObject::tr("Binary glTF (*.glb)"), QObject::tr("glTF (*.gltf)")};
    if (const std::optional<Destination> destination = ask_where_to_export(window_, document_, filters))
        write(state, *options, destination->file);
}

void Exchange::write(const Document::State& state, director::ExportOptions options, const fs::path& file) {
    try {
        const bool done =
            do_long_work(window_, QObject::tr("Exporting…"), [&](const ReportProgress& progress) {
                options.progress = progress;
                director::export_file(*state.scene, *state.performance, options, file);
            });
        tell(done ? QObject::tr("Exported to %1").arg(text_of(file))
                  : QObject::tr("The export was called off; nothing is written."));
    } catch (const scene::FileError& error) {
        report_failure(window_, QObject::tr("The take was not exported."), error);
    }
}

void Exchange::collect_files() {
    scene::Scene collected = document_.scene();
    director::Collected result;
    try {
        const auto copy = [&](const ReportProgress&) {
            result = director::collect_files(collected, document_.file(), document_.assets());
        };
        if (!do_long_work(window_, QObject::tr("Collecting files…"), copy)) return;
    } catch (const std::runtime_error& error) {
        return report_failure(window_, QObject::tr("The files were not collected."), error);
    }
    if (scene::Scene same = document_.scene(); director::rebase(same, collected.folder), same != collected)
        document_.edit(QObject::tr("Collect files"),
                       [&](scene::Scene& scene, const grammar::ParseTree&) { scene = collected; });
    QString message = result.copied > 0 ? QObject::tr("Files copied beside the scene: %1.").arg(result.copied)
                                        : QObject::tr("No file needed copying.");
    if (!result.missing.empty())
        message += QObject::tr(" Missing: %1.").arg(text_of(scene::listed(result.missing)));
    tell(message);
}

}  // namespace cueline::studio
