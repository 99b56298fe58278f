// `cueline render`.
#include <algorithm>

#include <fmt/format.h>

#include "app/render/stills.h"
#include "app/render/storyboard.h"
#include "app/render/typesetter.h"
#include "app/render/video.h"
#include "app/view/headless_context.h"
#include "scene/files.h"
#include "scene/platform.h"

namespace {

using namespace cueline;

void check(const cli::Invocation& call) {
    const bool is_a_png = call.format() == ".png";
    if (!is_a_png && call.format() != ".mp4" && call.format() != ".gif" && call.format() != ".pdf") {
        throw scene::FileError(call.output.string(), "render writes .png, .mp4, .gif and .pdf files");
    }
    if (!is_a_png && call.strip > 0) throw cli::UsageError("--strip makes a PNG");
    if (call.panels && (!is_a_png || call.strip > 0 || call.time))
        throw cli::UsageError("--panels makes a PNG of each panel, and cannot go with --time or --strip");
    if (call.layout && call.format() != ".pdf")
        throw cli::UsageError("--layout is for a storyboard, which is a PDF");
    if (is_a_png && !call.panels && !call.later_scenes.empty())
        throw cli::UsageError("several scenes make a video or a storyboard; a PNG is of one");
    if (call.time && (!is_a_png || call.strip > 0))
        throw cli::UsageError("--time picks one frame for a PNG; use --from and --to for more");
    if (call.size && call.strip > 0 && (*call.size)[0] / call.strip < 16)
        throw cli::UsageError("--size is too narrow for that many frames");
}

/// Browsers show a GIF's frame for a tenth of a second if it asks for under a fiftieth. Returns whether the
/// rate had to be changed.
bool limit_the_rate(cli::Invocation& call) {
    constexpr double fastest_gif = 50;  // frames a second
    if (call.format() != ".gif" || call.fps <= fastest_gif) return false;
    cli::tell({scene::warning(
        scene::Code::odd_value, {},
        fmt::format("a GIF cannot play {} frames a second, so it has {}", call.fps, fastest_gif))});
    call.fps = fastest_gif;
    return true;
}

render::Size usual_size(const render::Programme& programme) {
    const render::Reel& first = programme.reels.front();
    if (first.call.strip > 0) return {std::min(220 * first.call.strip, 8192), 340};
    const double aspect = first.crew.aspect();
    const double longest = first.call.format() == ".gif"                     ? 640
                           : first.call.format() != ".pdf"                   ? 1280
                           : layout_of(programme) <= scene::BoardLayout::two ? 1600
                                                                             : 960;
    const auto even = [](double pixels) { return 2 * int(std::lround(pixels / 2)); };
    return {even(longest * std::min(aspect, 1.0)), even(longest / std::max(aspect, 1.0))};
}

int render_take(cli::Invocation call) {
    check(call);
    const bool is_slowed = limit_the_rate(call);
    scene::defer_interrupts();
    render::Programme programme(call);
    const render::Size size = call.size.value_or(usual_size(programme));

    const render::Typesetter typesetter;
    const view::HeadlessContext context;
    view::StageView stage;
    std::deque<scene::PendingFile> files;
    if (call.panels) {
        write_panels(programme, stage, size, files);
    } else if (scene::PendingFile& file = files.emplace_back(call.output); call.format() == ".pdf") {
        file.write(storyboard_of(programme, stage, size));
    } else if (call.format() == ".png") {
        file.write(still_of(programme, stage, size));
    } else {
        write_video(programme, stage, size, file.path());
    }
    scene::check_interrupt();
    for (scene::PendingFile& file : files) file.commit();
    return std::max(call.status_after(programme.diagnostics), call.status_after_warnings(is_slowed));
}

}  // namespace

int main(int argc, char** argv) {
    return cli::run(argc, argv, render_take);
}
