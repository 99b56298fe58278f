#include "app/cli/progress.h"

#include <iostream>

#include <fmt/format.h>

#include "scene/platform.h"

namespace cueline::cli {

Progress::~Progress() {
    if (line_open_) std::cerr << "\n";
}

void Progress::advance() {
    scene::check_interrupt();
    const bool live = scene::errors_go_to_a_terminal();
    const std::size_t updates = live || fine_ ? 100 : 4;
    ++done_;
    if (done_ * updates / total_ == (done_ - 1) * updates / total_) return;
    constexpr std::size_t width = 30;
    std::cerr << fmt::format("{}{} [{:<{}}] {:3}%  {}/{}{}", live ? "\r" : "", label_,
                             std::string(done_ * width / total_, '#'), width, done_ * 100 / total_, done_,
                             total_, live ? "" : "\n");
    line_open_ = live;
}

}  // namespace cueline::cli
