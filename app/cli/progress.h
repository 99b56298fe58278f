#pragma once

#include <string>

namespace cueline::cli {

/// A bar on standard error. A terminal sees it grow; a log gets a line for each quarter, or if `fine` for
/// each hundredth.
class Progress {
public:
    Progress(std::string label, std::size_t total, bool fine)
        : label_(std::move(label)), total_(total), fine_(fine) {}
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// Throws Interrupted.
    void advance();

private:
    std::string label_;
    std::size_t total_;
    bool fine_;
    std::size_t done_ = 0;
    bool line_open_ = false;
};

}  // namespace cueline::cli
