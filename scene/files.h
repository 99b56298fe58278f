// Reading text as people save it, and writing files so that a failure never damages an older one.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace cueline::scene {

inline constexpr std::size_t most_text_bytes = 256 << 20;
inline constexpr std::size_t most_model_bytes = 1024 << 20;

/// Throws FileError.
std::string read_bytes(const std::filesystem::path& file, std::size_t most = most_model_bytes);

/// The file as UTF-8 without a byte-order mark. Throws FileError.
std::string read_text(const std::filesystem::path& file);

/// A file being written beside its destination. Unless it is committed, it is removed.
class PendingFile {
public:
    /// Throws FileError if nothing can be written there.
    explicit PendingFile(std::filesystem::path destination);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    /// Where to write. It has the destination's extension.
    const std::filesystem::path& path() const { return path_; }

    /// Adds to the end of the file. Throws FileError.
    void write(std::string_view bytes);

    /// Puts the file in the destination's place, in one step, once it is on the disk. Throws FileError.
    void commit();

private:
    std::filesystem::path destination_;
    std::filesystem::path path_;
};

/// Replaces `file` whole or not at all. Throws FileError.
void write_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace cueline::scene
