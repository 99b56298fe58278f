#include "app/render/video.h"

#include <fstream>

#include <fmt/format.h>

#include "app/cli/progress.h"
#include "app/render/stills.h"
#include "app/view/soundtrack.h"
#include "scene/files.h"
#include "scene/platform.h"

namespace cueline::render {
namespace {

namespace fs = std::filesystem;

class Ffmpeg {
public:
    Ffmpeg& with(std::initializer_list<std::string> words) {
        command_.insert(command_.end(), words);
        return *this;
    }
    Ffmpeg& reading(const fs::path& file) { return with({"-i", "file:" + file.string()}); }
    Ffmpeg& writing(const fs::path& file) { return with({"file:" + file.string()}); }

    const std::vector<std::string>& command() const { return command_; }

private:
    std::vector<std::string> command_{"ffmpeg", "-loglevel", "error", "-nostdin", "-xerror", "-y"};
};

/// Puts a comment block before the byte that ends a GIF, which ffmpeg cannot do. Returns whether it is
/// written.
bool add_comment(const fs::path& gif, std::string_view text) {
    constexpr std::size_t longest_piece = 255;
    std::fstream stream(gif, std::ios::in | std::ios::out | std::ios::binary);
    stream.seekp(-1, std::ios::end) << "\x21\xFE";
    for (std::size_t done = 0; done < text.size(); done += longest_piece) {
        const std::string_view piece = text.substr(done, longest_piece);
        stream << char(piece.size()) << piece;
    }
    return bool(stream << '\0' << ';' << std::flush);
}

class VideoWriter {
public:
    VideoWriter(const Programme& programme, view::StageView& stage, const Size& size)
        : programme_(programme), call_(programme.reels.front().call), stage_(stage), size_(size) {}

    bool write_mp4(const fs::path& file) const {
        constexpr std::size_t longest_tag = 100'000;  // bytes that one argument may have
        Ffmpeg ffmpeg = fed_with_frames();
        scene::PendingFile track(call_.output);
        if (write_sound(track))
            ffmpeg.with({"-f", "s16le", "-ar", std::to_string(view::Soundtrack::rate), "-ac", "1"})
                .reading(track.path());
        // Players want 4:2:0 colour, and that wants even sides.
        ffmpeg
            .with(
                {"-vf", "scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709:out_range=tv,format=yuv420p"})
            .with({"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709", "-color_range",
                   "tv"});
        const bool is_a_draft = call_.rendition.quality == scene::Rendition::Quality::draft;
        ffmpeg.with({"-crf", is_a_draft ? "21" : "18", "-preset", is_a_draft ? "ultrafast" : "veryfast"})
            .with({"-movflags", "+faststart", "-metadata",
                   "title=" + programme_.title().substr(0, longest_tag)});
        if (const std::string credits = programme_.credits().substr(0, longest_tag); !credits.empty())
            ffmpeg.with({"-metadata", "copyright=" + credits, "-metadata", "comment=" + credits});
        return feed(ffmpeg.writing(file));
    }

    /// No frame can be written until the palette is known, and that takes all of them. So they wait on the
    /// disk, where one pass would keep them in memory.
    bool write_gif(const fs::path& file) const {
        const scene::PendingFile frames(fs::path(call_.output) += ".nut");
        const scene::PendingFile palette(fs::path(call_.output) += ".png");
        Ffmpeg first_pass = fed_with_frames();
        first_pass.with({"-c:v", "ffv1"}).writing(frames.path());
        first_pass.with({"-vf", "palettegen", "-update", "1"}).writing(palette.path());
        Ffmpeg second_pass;
        second_pass.reading(frames.path()).with({"-f", "png_pipe"}).reading(palette.path());
        second_pass.with({"-lavfi", "paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle"})
            .writing(file);
        const std::string credits = programme_.credits();
        return feed(first_pass) &&
               scene::output_of(second_pass.command(), scene::check_interrupt).status == 0 &&
               (credits.empty() || add_comment(file, credits));
    }

private:
    Ffmpeg fed_with_frames() const {
        return Ffmpeg()
            .with({"-f", "rawvideo", "-pixel_format", "rgb24", "-video_size",
                   fmt::format("{}x{}", size_[0], size_[1])})
            .with({"-framerate", fmt::format("{}", call_.fps), "-i", "-"});
    }

    /// A minute at a time, and each scene's as long as its frames. Returns whether anything is heard.
    bool write_sound(scene::PendingFile& track) const {
        constexpr double piece = 60;  // seconds
        bool is_heard = false;
        for (const Reel& reel : programme_.reels) {
            view::Soundtrack soundtrack;
            const scene::Scene& scene = reel.production->scene;
            const double end = reel.frames.time(reel.frames.count());
            for (int done = 0; reel.frames.from + done * piece < end; ++done) {
                const double from = reel.frames.from + done * piece;
                const double to = std::min(from + piece, end);
                std::vector<std::int16_t> samples = soundtrack.mix(scene, reel.performance(), from, to,
                                                                   scene.sound_effects && !call_.no_effects);
                is_heard = is_heard || !samples.empty();
                samples.resize(std::size_t(std::llround((to - from) * view::Soundtrack::rate)));
                track.write(
                    {reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(std::int16_t)});
                scene::check_interrupt();
            }
        }
        return is_heard;
    }

    bool feed(const Ffmpeg& ffmpeg) const {
        std::size_t total = 0;
        for (const Reel& reel : programme_.reels) total += reel.frames.count();
        scene::ChildProcess encoder(ffmpeg.command());
        cli::Progress progress("Rendering", total, call_.progress);
        for (const Reel& reel : programme_.reels) {
            reel.put_on(stage_);
            for (std::size_t frame = 0; frame < reel.frames.count(); ++frame) {
                if (!encoder.write(frame_at(reel, stage_, reel.frames.time(frame), size_).bytes))
                    return false;
                progress.advance();
            }
        }
        return encoder.finish();
    }

    const Programme& programme_;
    const cli::Invocation& call_;
    view::StageView& stage_;
    Size size_;
};

}  // namespace

void write_video(Programme& programme, view::StageView& stage, const Size& size, const fs::path& file) {
    std::string words;
    for (const Reel& reel : programme.reels) words += captioned_words(reel, reel.frames.from, reel.frames.to);
    programme.check_letters(words);

    const cli::Invocation& call = programme.reels.front().call;
    const VideoWriter writer(programme, stage, size);
    const bool is_fine = call.format() == ".gif" ? writer.write_gif(file) : writer.write_mp4(file);
    scene::check_interrupt();  // which stops ffmpeg too
    if (std::error_code error; !is_fine || file_size(file, error) == 0 || error)
        throw scene::FileError(call.output.string(), "cannot be written: ffmpeg failed");
}

}  // namespace cueline::render
