#pragma once

#include <QBuffer>

#include "app/studio/document.h"
#include "app/studio/playback.h"
#include "app/view/soundtrack.h"

class QAudioSink;

namespace cueline::studio {

/// Plays the soundtrack while the playhead moves at its true speed. Without a sound device it does nothing.
class Loudspeaker : public QObject {
public:
    Loudspeaker(const Document& document, const Playback& playback);
    ~Loudspeaker() override;

private:
    void follow();
    void mix_more(double time);

    const Document& document_;
    const Playback& playback_;
    view::Soundtrack soundtrack_;
    QBuffer samples_;
    std::unique_ptr<QAudioSink> sink_;
    std::optional<double> heard_to_;  ///< where the playhead last was, if it was moving
    double mixed_to_ = 0;
};

}  // namespace cueline::studio
