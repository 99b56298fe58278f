#include "director/load/sound.h"

#include <memory>

#include <sndfile.h>

#include "scene/diagnostic.h"
#include "scene/limits.h"

namespace cueline::director {

Sound read_sound(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!is_regular_file(file, ignored)) throw scene::FileError(file.string(), "there is no such file");
    SF_INFO format{};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> source(sf_open(file.c_str(), SFM_READ, &format),
                                                             sf_close);
    if (!source)
        throw scene::FileError(file.string(),
                               std::string("is not a sound that can be read: ") + sf_strerror(nullptr));
    Sound sound{.rate = format.samplerate};
    constexpr sf_count_t block = 4096;
    std::vector<float> frames(std::size_t(block * format.channels));
    while (const sf_count_t count = sf_readf_float(source.get(), frames.data(), block)) {
        for (sf_count_t i = 0; i < count * format.channels; ++i) {
            if (i % format.channels == 0) sound.samples.push_back(0);
            sound.samples.back() += frames[std::size_t(i)] / float(format.channels);
        }
        if (sound.seconds() > scene::limits::seconds)
            throw scene::FileError(file.string(), "is longer than an hour");
    }
    if (sound.seconds() < 0.01) throw scene::FileError(file.string(), "holds no sound");
    return sound;
}

}  // namespace cueline::director
