// `cueline render`.
#include <algorithm>

#include "app/cli/platform.h"
#include "app/cli/progress.h"
#include "app/render/storyboard.h"
#include "app/render/video.h"
#include "app/view/headless_context.h"
#include "app/view/soundtrack.h"
#include "scene/files.h"

namespace {

using namespace cueline;
using Size = std::array<int, 2>;

view::Image strip_of(view::StageView& stage, const render::CameraCrew& crew, const cli::Frames& frames,
                     const cli::Invocation& call, const Size& size) {
    view::Image strip = view::Image::filled(size[0], size[1], 0xff);
    cli::Progress progress("Rendering", std::size_t(call.strip), call.progress);
    for (int i = 0; i < call.strip; ++i) {
        const double time = std::lerp(frames.from, frames.to, double(i) / (call.strip - 1));
        strip.paste(crew.capture(stage, time, {size[0] / call.strip - 2, size[1]}), i * size[0] / call.strip,
                    0);
        progress.advance();
    }
    return strip;
}

void check(const cli::Invocation& call) {
    const bool still = call.format() == ".png";
    if (!still && call.format() != ".mp4" && call.format() != ".gif" && call.format() != ".pdf") {
        throw scene::FileError(call.output.string(), "render writes .png, .mp4, .gif and .pdf files");
    }
    if (!still && call.strip > 0) throw cli::UsageError("--strip makes a PNG");
    if (call.time && (!still || call.strip > 0))
        throw cli::UsageError("--time picks one frame for a PNG; use --from and --to for more");
    if (call.size && call.strip > 0 && (*call.size)[0] / call.strip < 16)
        throw cli::UsageError("--size is too narrow for that many frames");
}

Size usual_size(const cli::Invocation& call, double aspect) {
    if (call.strip > 0) return {std::min(220 * call.strip, 8192), 340};
    const double longest = call.format() == ".gif" ? 640 : call.format() == ".pdf" ? 960 : 1280;
    const auto even = [](double pixels) { return 2 * int(std::lround(pixels / 2)); };
    return {even(longest * std::min(aspect, 1.0)), even(longest / std::max(aspect, 1.0))};
}

int render_take(const cli::Invocation& call) {
    check(call);
    const auto production = std::make_shared<const cli::Production>(call);
    const cli::Frames frames = production->frames(call);
    const render::CameraCrew crew(*production, call, frames);
    const Size size = call.size.value_or(usual_size(call, crew.aspect()));

    cli::defer_interrupts();
    scene::PendingFile file(call.output);
    const view::HeadlessContext context;
    view::StageView stage;
    stage.show({production, &production->scene}, {production, &production->performance});
    stage.show_drawing(call.ink);
    if (call.format() == ".pdf") {
        file.write(storyboard_of(*production, call, crew, stage, size));
    } else if (call.format() != ".png") {
        const auto sound = call.format() == ".mp4"
                               ? view::Soundtrack().mix(production->scene, production->performance,
                                                        frames.from, frames.time(frames.count()))
                               : std::vector<std::int16_t>();
        render::write_video(call, file.path(), frames, size, sound,
                            [&](double time) { return crew.capture(stage, time, size); });
    } else if (call.strip > 0) {
        file.write(png_of(strip_of(stage, crew, frames, call, size)));
    } else {
        file.write(png_of(crew.capture(stage, call.time.value_or(frames.from), size)));
    }
    cli::check_interrupt();
    file.commit();
    return call.status_after(production->performance.diagnostics);
}

}  // namespace

int main(int argc, char** argv) {
    return cli::run(argc, argv, render_take);
}
