#include "director/load/furniture/archive.h"

#include <fmt/format.h>
#include <zip.h>

#include "scene/diagnostic.h"
#include "scene/files.h"

namespace cueline::director::furniture {

Archive::Archive(std::filesystem::path file) : file_(std::move(file)), zip_(nullptr, zip_discard) {
    int code = 0;
    zip_.reset(zip_open(file_.string().c_str(), ZIP_RDONLY, &code));
    if (zip_) return;
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    throw scene::FileError(file_.string(), fmt::format("cannot be read as a zip file ({})", cause));
}

std::vector<std::string> Archive::names() const {
    std::vector<std::string> names;
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip_.get(), 0); ++i) {
        const char* name = zip_get_name(zip_.get(), zip_uint64_t(i), 0);
        if (name != nullptr && !std::string_view(name).ends_with('/')) names.emplace_back(name);
    }
    return names;
}

std::string Archive::read(const std::string& name) const {
    const auto failure = [&](std::string_view cause) {
        return scene::FileError(file_.string(), fmt::format("\"{}\" in it cannot be read ({})", name, cause));
    };
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(zip_fopen(zip_.get(), name.c_str(), 0),
                                                                  zip_fclose);
    if (!entry) throw failure(zip_strerror(zip_.get()));
    std::string bytes;
    std::string block(1 << 16, '\0');
    while (const zip_int64_t count = zip_fread(entry.get(), block.data(), block.size())) {
        if (count < 0) throw failure(zip_file_strerror(entry.get()));
        bytes.append(block, 0, std::size_t(count));
        if (bytes.size() > scene::most_text_bytes)
            throw failure(fmt::format("it is larger than {} MB", scene::most_text_bytes >> 20));
    }
    return bytes;
}

}  // namespace cueline::director::furniture
