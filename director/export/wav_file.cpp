#include "director/export/wav_file.h"

#include <memory>

#include <sndfile.h>

#include "scene/diagnostic.h"

namespace cueline::director {

void write_wav(const Sound& sound, const scene::PendingFile& file) {
    SF_INFO format{.samplerate = sound.rate, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> wav(sf_open(file.path().c_str(), SFM_WRITE, &format),
                                                          sf_close);
    if (wav) sf_command(wav.get(), SFC_SET_CLIPPING, nullptr, SF_TRUE);
    const auto count = sf_count_t(sound.samples.size());
    if (!wav || sf_write_float(wav.get(), sound.samples.data(), count) != count)
        throw scene::FileError(file.path().parent_path().string(),
                               std::string("a sound cannot be written there: ") + sf_strerror(wav.get()));
}

}  // namespace cueline::director
