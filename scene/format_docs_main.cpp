// `cueline-format-docs FOLDER` brings the schema and the table of keys in that folder up to date.
#include <iostream>

#include "scene/diagnostic.h"
#include "scene/files.h"
#include "scene/format_docs.h"

int main(int argc, char** argv) {
    using namespace cueline::scene;
    if (argc != 2) {
        std::cerr << "usage: cueline-format-docs FOLDER\n";
        return 2;
    }
    try {
        const std::filesystem::path docs = argv[1];
        write_file(docs / "scene-format.md", with_key_table(read_text(docs / "scene-format.md")));
        write_file(docs / "scene.schema.json", scene_schema());
        return 0;
    } catch (const FileError& error) {
        std::cerr << error.what() << "\n";
        return 2;
    }
}
