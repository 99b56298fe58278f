// ffmpeg decodes and resamples. It runs as a program, because its libraries would take longer to load than
// all the rest of Cueline, and because a damaged file then costs only its line.
#include "director/load/sound.h"

#include <chrono>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include "scene/diagnostic.h"
#include "scene/files.h"
#include "scene/limits.h"
#include "scene/platform.h"

namespace cueline::director {
namespace {

constexpr std::chrono::seconds decoding_patience(120);
constexpr std::size_t most_samples_kept = 1800 * sound_rate;

/// One channel of 16 bits, the low byte first.
std::string decoded_by_ffmpeg(const std::filesystem::path& file) {
    const auto deadline = std::chrono::steady_clock::now() + decoding_patience;
    const auto watch = [&] {
        if (std::chrono::steady_clock::now() < deadline) return;
        throw scene::FileError(file.string(), fmt::format("cannot be read: ffmpeg has not finished in {} s",
                                                          decoding_patience.count()));
    };
    try {
        // A playlist may name any address, so only files are allowed.
        scene::Output output =
            scene::output_of({"ffmpeg", "-nostdin", "-loglevel", "quiet", "-protocol_whitelist", "file", "-i",
                              "file:" + file.string(), "-t", fmt::to_string(scene::limits::seconds + 1),
                              "-ac", "1", "-ar", fmt::to_string(sound_rate), "-f", "s16le", "-"},
                             watch);
        if (output.status != 0) throw scene::FileError(file.string(), "holds no sound that ffmpeg can read");
        return std::move(output.bytes);
    } catch (const std::system_error& error) {
        throw scene::FileError(file.string(), fmt::format("cannot be read: {}", error.what()));
    }
}

Sound decoded_sound(const std::filesystem::path& file) {
    // This also names what ffmpeg would not, such as a file that is locked or is a Git LFS pointer.
    if (scene::read_bytes(file).empty()) throw scene::FileError(file.string(), "is empty");
    const std::string bytes = decoded_by_ffmpeg(file);
    Sound sound{.rate = sound_rate};
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2)
        sound.samples.push_back(
            float(std::int16_t(std::uint8_t(bytes[i]) | std::uint8_t(bytes[i + 1]) << 8)) / 32768);
    if (sound.seconds() > scene::limits::seconds)
        throw scene::FileError(file.string(), "is longer than an hour");
    if (sound.seconds() < 0.01) throw scene::FileError(file.string(), "holds no sound");
    return sound;
}

}  // namespace

Sound read_sound(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!is_regular_file(file, ignored)) throw scene::FileError(file.string(), "there is no such file");
    static std::mutex mutex;
    static std::map<std::tuple<std::filesystem::path, std::uintmax_t, std::filesystem::file_time_type>, Sound>
        known;
    const std::tuple stamp(absolute(file), file_size(file, ignored), last_write_time(file, ignored));
    const std::scoped_lock lock(mutex);
    if (const auto found = known.find(stamp); found != known.end()) return found->second;
    std::size_t samples = 0;
    for (const auto& each : known) samples += each.second.samples.size();
    if (samples > most_samples_kept) known.clear();
    return known.emplace(stamp, decoded_sound(file)).first->second;
}

}  // namespace cueline::director
