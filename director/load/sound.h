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

/// WAV, FLAC, Ogg, MP3 and the like. Throws FileError.
Sound read_sound(const std::filesystem::path& file);

}  // namespace cueline::director
