// A recorded line.
#pragma once

#include <filesystem>
#include <vector>

namespace cueline::director {

struct Sound {
    std::vector<float> samples;  ///< one channel
    int rate = 1;                ///< a second

    double seconds() const { return double(samples.size()) / rate; }
};

inline constexpr int sound_rate = 32'000;  ///< of what is read, and of the soundtrack

/// Anything that ffmpeg reads, a video's sound included. It is decoded again only if it changes on disk.
/// Throws FileError.
Sound read_sound(const std::filesystem::path& file);

}  // namespace cueline::director
