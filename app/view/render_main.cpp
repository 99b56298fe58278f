// `cueline render`.
#include <algorithm>

#include <fmt/format.h>

#include "app/cli/platform.h"
#include "app/cli/production.h"
#include "app/cli/progress.h"
#include "app/view/headless_context.h"
#include "app/view/soundtrack.h"
#include "app/view/stage_view.h"
#include "app/view/staging.h"
#include "scene/files.h"

namespace {

using namespace cueline;
using view::Vec3;

/// Frames the action once. It then stands still, or keeps pace with one actor.
class CameraCrew {
public:
    CameraCrew(const cli::Production& production, const cli::Invocation& call, const cli::Frames& frames,
               int width, int height)
        : performance_(production.performance),
          take_(performance_.take),
          slice_(call.slice),
          shot_{.width = width, .height = height} {
        view::Camera& camera = shot_.camera;
        std::vector<Vec3> outline = view::outline_of_action(production.performance, frames.from, frames.to);
        camera.size = {width, height};
        camera.yaw = call.view ? scene::radians((*call.view)[0]) : view::telling_yaw(outline);
        camera.pitch =
            scene::radians(call.view ? (*call.view)[1]
                           : production.scene.rooms.empty() && !performance_.stage.set.terrain ? 15
                                                                                               : 30);
        if (call.actor) {
            followed_ = production.actor_called(*call.actor);
            outline.clear();
            for (int i = 0; i <= 100; ++i) {
                const double time = std::lerp(frames.from, frames.to, i / 100.0);
                const Vec3 offset = travel(time);
                for (const Vec3& place : view::joint_places(take_, *followed_, time))
                    outline.emplace_back(place - offset);
            }
        } else if (call.ink) {
            const std::vector<Vec3> ink = view::outline_of_ink(production.scene, production.performance.tree);
            outline.insert(outline.end(), ink.begin(), ink.end());
        }
        camera.frame(outline, 0.85);
    }

    view::Shot at(double time) const {
        view::Shot shot = shot_;
        shot.time = time;
        shot.slice = slice_ ? *slice_ : view::slice_over_actors(performance_, time);
        if (followed_) shot.camera.focus += travel(time);
        return shot;
    }

private:
    /// The middle of the actor on the floor plan, without the sway of each step.
    Vec3 travel(double time) const {
        Vec3 sum = Vec3::Zero();
        for (int i = -3; i <= 3; ++i) {
            const std::vector<Vec3> places = view::joint_places(take_, *followed_, time + 0.05 * i);
            for (const Vec3& place : places) sum += scene::level(place) / double(7 * places.size());
        }
        return sum;
    }

    const director::Performance& performance_;
    const director::Take& take_;
    std::optional<double> slice_;
    view::Shot shot_;
    std::optional<std::size_t> followed_;
};

view::Image strip_of(view::StageView& stage, const CameraCrew& crew, const cli::Frames& frames, int count,
                     int width) {
    view::Image strip;
    cli::Progress progress("Rendering", std::size_t(count));
    for (int i = 0; i < count; ++i) {
        const view::Image tile =
            stage.capture(crew.at(std::lerp(frames.from, frames.to, double(i) / (count - 1))));
        if (i == 0)
            strip = {width, tile.height,
                     std::vector<std::uint8_t>(3 * std::size_t(width) * tile.height, 0xff)};
        for (std::size_t y = 0; y < std::size_t(tile.height); ++y) {
            std::copy_n(&tile.bytes[3 * y * tile.width], 3 * tile.width,
                        &strip.bytes[3 * (y * width + i * width / count)]);
        }
        progress.advance();
    }
    return strip;
}

void film(view::StageView& stage, const CameraCrew& crew, const cli::Frames& frames,
          const std::vector<std::int16_t>& sound, const cli::Invocation& call,
          const std::filesystem::path& file) {
    const view::Shot first = crew.at(frames.from);
    std::vector<std::string> command{"ffmpeg",
                                     "-loglevel",
                                     "error",
                                     "-y",
                                     "-f",
                                     "rawvideo",
                                     "-pixel_format",
                                     "rgb24",
                                     "-video_size",
                                     fmt::format("{}x{}", first.width, first.height),
                                     "-framerate",
                                     fmt::format("{}", frames.fps),
                                     "-i",
                                     "-"};
    std::optional<scene::PendingFile> track;
    if (!sound.empty()) {
        track.emplace(std::filesystem::path(call.output) += ".raw")
            .write({reinterpret_cast<const char*>(sound.data()), sound.size() * sizeof(std::int16_t)});
        command.insert(command.end(), {"-f", "s16le", "-ar", std::to_string(view::Soundtrack::rate), "-ac",
                                       "1", "-i", "file:" + track->path().string()});
    }
    if (call.format() == ".gif") {
        command.insert(command.end(), {"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"});
    } else {
        // Players want 4:2:0 colour, and that wants even sides.
        command.insert(command.end(), {"-vf", "scale=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p",
                                       "-crf", "18", "-preset", "veryfast", "-movflags", "+faststart"});
    }
    command.push_back("file:" + file.string());

    cli::ChildProcess encoder(command);
    cli::Progress progress("Rendering", frames.count());
    bool fine = true;
    for (std::size_t frame = 0; frame < frames.count() && fine; ++frame) {
        fine = encoder.write(stage.capture(crew.at(frames.time(frame))).bytes);
        progress.advance();
    }
    if (!fine || !encoder.finish())
        throw scene::FileError(call.output.string(), "cannot be written: ffmpeg failed");
}

void check(const cli::Invocation& call) {
    const bool still = call.format() == ".png";
    if (!still && call.format() != ".mp4" && call.format() != ".gif") {
        throw scene::FileError(call.output.string(), "render writes .png, .mp4 and .gif files");
    }
    if (!still && call.strip > 0) throw cli::UsageError("--strip makes a PNG");
    if (call.time && (!still || call.strip > 0))
        throw cli::UsageError("--time picks one frame for a PNG; use --from and --to for more");
    if (call.size && call.strip > 0 && (*call.size)[0] / call.strip < 16)
        throw cli::UsageError("--size is too narrow for that many frames");
}

int render(const cli::Invocation& call) {
    check(call);
    const auto production = std::make_shared<const cli::Production>(call);
    cli::Frames frames = production->frames(call);
    const auto [width, height] =
        call.size.value_or(call.format() == ".gif" ? std::array{640, 360}
                           : call.strip > 0        ? std::array{std::min(220 * call.strip, 8192), 340}
                                                   : std::array{1280, 720});
    const CameraCrew crew(*production, call, frames, call.strip > 0 ? width / call.strip - 2 : width, height);

    cli::defer_interrupts();
    scene::PendingFile file(call.output);
    const view::HeadlessContext context;
    view::StageView stage;
    stage.show({production, &production->scene}, {production, &production->performance});
    stage.show_drawing(call.ink);
    if (call.format() != ".png") {
        const auto sound = call.format() == ".mp4"
                               ? view::Soundtrack().mix(production->scene, production->performance,
                                                        frames.from, frames.time(frames.count()))
                               : std::vector<std::int16_t>();
        film(stage, crew, frames, sound, call, file.path());
    } else if (call.strip > 0) {
        file.write(png_of(strip_of(stage, crew, frames, call.strip, width)));
    } else {
        file.write(png_of(stage.capture(crew.at(call.time.value_or(frames.from)))));
    }
    cli::check_interrupt();
    file.commit();
    return production->exit_status();
}

}  // namespace

int main(int argc, char** argv) {
    return cli::run(argc, argv, render);
}
