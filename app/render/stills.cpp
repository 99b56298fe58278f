#include "app/render/stills.h"

#include <QBuffer>

#include "app/cli/progress.h"
#include "app/lettering/captions.h"
#include "app/render/pencil.h"

namespace cueline::render {
namespace {

view::Image strip_of(const Reel& reel, view::StageView& stage, const Size& size) {
    const int count = reel.call.strip;
    view::Image strip = view::Image::filled(size[0], size[1], 0xff);
    cli::Progress progress("Rendering", std::size_t(count), reel.call.progress);
    for (int i = 0; i < count; ++i) {
        const double time = std::lerp(reel.frames.from, reel.frames.to, double(i) / (count - 1));
        strip.paste(frame_at(reel, stage, time, {size[0] / count - 2, size[1]}), i * size[0] / count, 0);
        progress.advance();
    }
    return strip;
}

}  // namespace

view::Image frame_at(const Reel& reel, view::StageView& stage, double time, const Size& size) {
    view::Image picture = reel.crew.capture(stage, time, size);
    const QStringList captions = lettering::captions_at(reel.performance(), time);
    if (reel.call.no_captions || captions.empty()) return picture;
    QImage canvas = canvas_on(picture);
    QPainter painter(&canvas);
    lettering::draw_captions(painter, canvas.rect(), captions);
    painter.end();
    return picture;
}

std::string captioned_words(const Reel& reel, double from, double to) {
    std::string words;
    for (const director::Step& step : reel.performance().steps) {
        if (!reel.call.no_captions && !step.text.empty() && step.start <= to && step.end >= from)
            words += reel.performance().stage[step.actor].name + step.text;
    }
    return words;
}

std::string still_of(Programme& programme, view::StageView& stage, const Size& size) {
    const Reel& reel = programme.reels.front();
    const bool is_a_strip = reel.call.strip > 0;
    const double time = reel.call.time.value_or(reel.frames.from);
    programme.check_letters(captioned_words(reel, time, is_a_strip ? reel.frames.to : time));
    reel.put_on(stage);
    return png_of(is_a_strip ? strip_of(reel, stage, size) : frame_at(reel, stage, time, size),
                  programme.credits());
}

std::string png_of(view::Image image, const std::string& credits) {
    QImage picture = canvas_on(image);
    if (!credits.empty()) picture.setText("Copyright", QString::fromStdString(credits));
    QBuffer bytes;
    picture.save(&bytes, "PNG");
    return bytes.data().toStdString();
}

}  // namespace cueline::render
