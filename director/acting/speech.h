// How long a line takes. The voice is then fitted to that, so that no time in a plan depends on a
// synthesiser.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace cueline::director {

/// Seconds, at an ordinary rate.
double time_to_say(std::string_view text);

struct Sound {
    std::vector<float> samples;  ///< one channel
    int rate = 1;                ///< a second

    double seconds() const { return double(samples.size()) / rate; }
};

/// WAV, FLAC, Ogg, MP3 and the like. Throws FileError.
Sound read_sound(const std::filesystem::path& file);

}  // namespace cueline::director
