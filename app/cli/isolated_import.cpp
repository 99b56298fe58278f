#include "app/cli/isolated_import.h"

#include <chrono>

#include <fmt/format.h>

#include "app/cli/invocation.h"
#include "motionlib/formats/model_bytes.h"
#include "scene/platform.h"

namespace cueline::cli {

motionlib::Model import_in_isolation(const std::filesystem::path& file, const std::function<void()>& poll) {
    // Many times what a sound file of that size takes.
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    const std::chrono::seconds patience(20 + (error ? 0 : size >> 19));
    const auto deadline = std::chrono::steady_clock::now() + patience;

    scene::Output output = scene::output_of({scene::sibling("cueline-import").string(), file.string()}, [&] {
        poll();
        if (std::chrono::steady_clock::now() < deadline) return;
        throw scene::FileError(
            file.string(),
            fmt::format("cannot be read: its reader has not finished in {} s", patience.count()));
    });
    if (output.status == exit_status::done) return motionlib::model_from(std::move(output.bytes));
    if (output.status == exit_status::refused) throw scene::FileError(output.bytes);
    throw scene::FileError(file.string(), "cannot be read: it is so damaged that it stops its reader");
}

}  // namespace cueline::cli
