#include "app/render/video.h"

#include <fmt/format.h>

#include "app/cli/platform.h"
#include "app/cli/progress.h"
#include "app/view/soundtrack.h"
#include "scene/files.h"

namespace cueline::render {

void write_video(const cli::Invocation& call, const std::filesystem::path& file,
                 const director::Frames& frames, const std::array<int, 2>& size,
                 const std::vector<std::int16_t>& sound,
                 const std::function<view::Image(double time)>& picture_at) {
    std::vector<std::string> command{"ffmpeg", "-loglevel", "error", "-xerror", "-y"};
    const auto add = [&](std::initializer_list<std::string> words) { command.insert(command.end(), words); };
    add({"-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", fmt::format("{}x{}", size[0], size[1])});
    add({"-framerate", fmt::format("{}", frames.fps), "-i", "-"});
    std::optional<scene::PendingFile> track;
    if (!sound.empty()) {
        track.emplace(std::filesystem::path(call.output) += ".raw")
            .write({reinterpret_cast<const char*>(sound.data()), sound.size() * sizeof(std::int16_t)});
        add({"-f", "s16le", "-ar", std::to_string(view::Soundtrack::rate), "-ac", "1"});
        add({"-i", "file:" + track->path().string()});
    }
    if (call.format() == ".gif") {
        add({"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"});
    } else {
        // Players want 4:2:0 colour, and that wants even sides.
        add({"-vf", "scale=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p"});
        add({"-crf", "18", "-preset", "veryfast", "-movflags", "+faststart"});
    }
    add({"file:" + file.string()});

    cli::ChildProcess encoder(command);
    cli::Progress progress("Rendering", frames.count(), call.progress);
    bool fine = true;
    for (std::size_t frame = 0; frame < frames.count() && fine; ++frame) {
        fine = encoder.write(picture_at(frames.time(frame)).bytes);
        progress.advance();
    }
    fine = fine && encoder.finish();
    cli::check_interrupt();  // which stops ffmpeg too
    if (std::error_code error; !fine || file_size(file, error) == 0 || error)
        throw scene::FileError(call.output.string(), "cannot be written: ffmpeg failed");
}

}  // namespace cueline::render
