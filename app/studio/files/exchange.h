// Import, export and collecting files, as the user meets them.
#pragma once

#include <QWidget>

#include "app/studio/document.h"
#include "director/export/options.h"

namespace cueline::studio {

class Exchange {
public:
    Exchange(QWidget& window, Document& document) : window_(window), document_(document) {}

    /// Asks which file.
    void import_file(const scene::Mark& place);

    /// Asks what it is to be. An actor or a prop is put at `place`.
    void import_file(const std::filesystem::path& file, const scene::Mark& place);

    /// Asks which file, and writes what its extension says.
    void export_take();

    /// First asks who, on which rig, and with what.
    void export_for_a_game();

    /// The scene has to have a file.
    void collect_files();

private:
    void tell(const QString& message);
    void write(const Document::State& state, director::ExportOptions options,
               const std::filesystem::path& file);

    QWidget& window_;
    Document& document_;
};

}  // namespace cueline::studio
