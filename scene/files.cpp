#include "scene/files.h"

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include <fmt/format.h>

#include "scene/diagnostic.h"
#include "scene/platform.h"
#include "scene/text.h"

namespace cueline::scene {
namespace {

namespace fs = std::filesystem;

std::string last_error() {
    return std::generic_category().message(errno);
}

/// A link is written through, so that it still points at the file afterwards.
fs::path followed(const fs::path& file) {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(file, error);
    return error ? file : target;
}

FileError write_error(const fs::path& file, const std::string& cause) {
    std::error_code ignored;
    return {file.string(),
            fmt::format("cannot be written: {}{}", cause,
                        fs::is_regular_file(file, ignored) ? "; the old file is unchanged" : "")};
}

}  // namespace

std::string read_bytes(const fs::path& file, std::size_t most) {
    std::error_code ignored;
    if (fs::is_directory(file, ignored)) throw FileError(file.string(), "is a folder, not a file");
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw FileError(file.string(), "cannot be read: " + last_error());

    const auto too_large = [&] {
        return FileError(file.string(), fmt::format("is larger than {} MB", most >> 20));
    };
    if (fs::is_regular_file(file, ignored) && fs::file_size(file, ignored) > most) throw too_large();

    std::string bytes;
    std::string block(1 << 16, '\0');
    while (stream.read(block.data(), std::ssize(block)).gcount() > 0) {
        bytes.append(block, 0, std::size_t(stream.gcount()));
        if (bytes.size() > most) throw too_large();
    }
    if (stream.bad()) throw FileError(file.string(), "cannot be read: " + last_error());
    if (bytes.starts_with("version https://git-lfs.github.com/spec/"))
        throw FileError(file.string(), "is a Git LFS pointer, and not the file itself; run `git lfs pull`");
    return bytes;
}

std::string read_text(const fs::path& file) {
    return decoded(read_bytes(file, most_text_bytes), file.string());
}

PendingFile::PendingFile(fs::path destination) : destination_(std::move(destination)) {
    std::error_code ignored;
    const fs::file_status old = fs::status(destination_, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old)) throw write_error(destination_, "it is not a file");
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        throw write_error(destination_, "it is read-only");
    }
    path_ = followed(destination_)
                .replace_filename(fmt::format(".cueline-{:08x}{}", std::random_device()(),
                                              destination_.extension().string()));
    if (!std::ofstream(path_)) throw write_error(destination_, last_error());
    note_unfinished(path_, true);
    if (fs::exists(old)) fs::permissions(path_, old.permissions(), ignored);
}

PendingFile::~PendingFile() {
    std::error_code ignored;
    fs::remove(path_, ignored);
    note_unfinished(path_, false);
}

void PendingFile::write(std::string_view bytes) {
    std::ofstream stream(path_, std::ios::binary | std::ios::app);
    stream.write(bytes.data(), std::ssize(bytes));
    stream.close();
    if (!stream) throw write_error(destination_, last_error());
}

void PendingFile::commit() {
    std::error_code error = sync_to_disk(path_);
    if (!error) fs::rename(path_, followed(destination_), error);
    if (error) throw write_error(destination_, error.message());
    // Not every file system can sync a folder. Either name leads to a whole file.
    sync_to_disk(fs::absolute(path_).parent_path());
}

void write_file(const fs::path& file, std::string_view bytes) {
    PendingFile pending(file);
    pending.write(bytes);
    pending.commit();
}

}  // namespace cueline::scene
