// A zip file, which is what a library of furniture is.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

struct zip;

namespace cueline::director::furniture {

/// It is for one thread at a time.
class Archive {
public:
    /// Throws FileError.
    explicit Archive(std::filesystem::path file);

    /// Of its files, with their folders.
    std::vector<std::string> names() const;

    /// Throws FileError.
    std::string read(const std::string& name) const;

private:
    std::filesystem::path file_;
    std::unique_ptr<zip, void (*)(zip*)> zip_;
};

}  // namespace cueline::director::furniture
