#include "app/render/storyboard.h"

#include <QBuffer>
#include <QPdfWriter>

#include <fmt/format.h>

#include "app/cli/progress.h"
#include "app/render/floor_plan.h"
#include "app/render/page_grid.h"
#include "app/render/panel_picture.h"
#include "app/render/panel_words.h"
#include "app/render/stills.h"
#include "director/film/cameras.h"
#include "scene/text.h"

namespace cueline::render {
namespace {

using director::Beat;

// Points.
constexpr double padding = 7;
constexpr int smallest_type = 7;
constexpr int credits_type = 6;
constexpr double tallest_foot = 40;
constexpr double least_plan_height = 220;

const QColor card_paper(0xf5, 0xf4, 0xf1);
const QColor hairline(0xcf, 0xce, 0xca);

/// The panels of one scene.
struct Sequence {
    const Reel* reel = nullptr;
    std::vector<Beat> beats;
};

std::vector<Sequence> sequences_of(const Programme& programme) {
    std::vector<Sequence> sequences;
    for (const Reel& reel : programme.reels) {
        const auto cut_at = [&reel](double time) { return reel.crew.cut_at(time); };
        sequences.push_back({&reel, beats_of(reel.production->scene, reel.performance(),
                                             {reel.frames.from, reel.frames.to, cut_at})});
    }
    return sequences;
}

std::size_t count_of_panels(const std::vector<Sequence>& sequences) {
    std::size_t count = 0;
    for (const Sequence& each : sequences) count += each.beats.size();
    return count;
}

QRectF padded(const QRectF& box) {
    return box.adjusted(padding, padding - 2, -padding, 3 - padding);
}

/// "Over Mara · 45 mm".
QString camera_of(const director::Performance& performance, const Beat& beat) {
    if (beat.cut == nullptr) return {};
    const double lens = viewpoint(performance, beat.cut->camera, beat.pictured).lens;
    return text_of(
        fmt::format("{} · {:.0f} mm", scene::capitalised(performance.film.name_of(*beat.cut)), lens));
}

class Storyboard {
public:
    Storyboard(const Programme& programme, const Size& size)
        : programme_(programme), size_(size), sequences_(sequences_of(programme)) {
        if (const QString credits = text_of(programme.credits()); !credits.isEmpty())
            credits_ = {{Paragraph::Style::note, "Credits: " + QString(credits).replace('\n', "; ")}};
        choose_grid();
        for (const Sequence& each : sequences_) paginate(each);
        // Credits that are too long for the foot of each page have the last ones.
        for (Words rest = has_credits_in_the_foot_ ? Words() : credits_; !rest.empty();) {
            pages_.push_back({.reel = sequences_.back().reel, .credits = rest});
            rest = set_words(nullptr, grid_.body, rest, grid_.type_size);
        }
    }

    std::string all_words() const {
        QString text = credits_.empty() ? QString() : credits_.front().text;
        for (const Page& page : pages_) {
            text += heading_of(*page.reel);
            for (const Slot& slot : page.slots_taken) {
                text += camera_of(page.reel->performance(), *slot.beat);
                for (const Paragraph& paragraph : slot.is_continued ? Words() : slot.words)
                    text += paragraph.text;
            }
            if (page.has_the_plan) text += names_on_the_plan(page.reel->performance());
        }
        return text.toStdString();
    }

    void draw(QIODevice& output, view::StageView& stage) const {
        QPdfWriter writer(&output);
        writer.setTitle(text_of(programme_.title()));
        writer.setCreator("Cueline");
        writer.setResolution(72);
        const bool is_wide = grid_.paper.width() > grid_.paper.height();
        writer.setPageLayout(
            {QPageSize(QPageSize::A4), is_wide ? QPageLayout::Landscape : QPageLayout::Portrait, {}});
        QPainter painter(&writer);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        cli::Progress progress("Drawing", count_of_panels(sequences_),
                               programme_.reels.front().call.progress);
        for (const Page& page : pages_) {
            if (&page != pages_.data()) writer.newPage();
            draw_head_and_foot(painter, page);
            page.reel->put_on(stage);
            for (std::size_t i = 0; i < page.slots_taken.size(); ++i) {
                draw_card(painter, grid_.cards[i], *page.reel, page.slots_taken[i], stage);
                if (!page.slots_taken[i].is_continued) progress.advance();
            }
            if (page.has_the_plan) draw_plan(painter, room_left_on(page), *page.reel);
            set_words(&painter, grid_.body, page.credits, grid_.type_size);
        }
    }

private:
    /// A panel, or the words that did not fit under it.
    struct Slot {
        const Beat* beat = nullptr;
        Words words;
        int type_size = 0;
        bool is_continued = false;
    };
    struct Page {
        const Reel* reel = nullptr;
        std::vector<Slot> slots_taken;
        bool has_the_plan = false;
        Words credits;
    };

    /// The pictures give up as much room as nearly all captions need.
    void choose_grid() {
        GridWishes wishes{.layout = layout_of(programme_), .aspect = double(size_[0]) / size_[1], .foot = 10};
        for (const Sequence& each : sequences_) wishes.panels = std::max(wishes.panels, each.beats.size());
        grid_ = grid_for(wishes);
        const double credits = height_of(
            credits_, credits_box(std::min(grid_.paper.width(), grid_.paper.height())), credits_type);
        has_credits_in_the_foot_ = credits <= tallest_foot;
        if (has_credits_in_the_foot_) wishes.foot = std::max(wishes.foot, credits + 1);
        std::vector<double> heights{0};
        for (const Sequence& each : sequences_) {
            for (const Beat& beat : each.beats)
                heights.push_back(
                    height_of(words_of(beat), padded(grid_.cards.front().words).width(), grid_.type_size));
        }
        std::ranges::sort(heights);
        wishes.words = heights[heights.size() * 9 / 10] + 2 * padding;
        grid_ = grid_for(wishes);
    }

    /// The width that is left beside the page's number.
    static double credits_box(double paper) { return paper - 130; }

    static QRectF box_of(const Card& card, bool is_continued) {
        return padded(is_continued ? card.picture | card.words : card.words);
    }

    QRectF room_left_on(const Page& page) const {
        QRectF room = grid_.body;
        if (!page.slots_taken.empty())
            room.setTop(grid_.cards[page.slots_taken.size() - 1].whole().bottom() + 12);
        return room;
    }

    /// Words are set smaller to fit under their picture, and what still does not goes on in the next place.
    void paginate(const Sequence& sequence) {
        pages_.push_back({sequence.reel});
        const Card& card = grid_.cards.front();
        for (const Beat& beat : sequence.beats) {
            Slot slot{&beat, words_of(beat), grid_.type_size};
            const auto rest = [&] {
                return set_words(nullptr, box_of(card, slot.is_continued), slot.words, slot.type_size);
            };
            while (slot.type_size > std::max(smallest_type, grid_.type_size - 3) && !rest().empty())
                --slot.type_size;
            for (; !slot.is_continued || !slot.words.empty(); slot.is_continued = true) {
                if (pages_.back().slots_taken.size() == grid_.cards.size()) pages_.push_back({sequence.reel});
                pages_.back().slots_taken.push_back(slot);
                slot.words = rest();
            }
        }
        if (room_left_on(pages_.back()).height() < least_plan_height) pages_.push_back({sequence.reel});
        pages_.back().has_the_plan = true;
    }

    QString heading_of(const Reel& reel) const {
        if (programme_.reels.size() == 1) return text_of(programme_.title());
        const std::optional<std::string>& title = reel.call.title;
        const auto number = std::ranges::find(sequences_, &reel, &Sequence::reel) - sequences_.begin() + 1;
        return text_of(fmt::format("{}Scene {}: {}", title ? *title + " · " : "", number, reel.title()));
    }

    void draw_head_and_foot(QPainter& painter, const Page& page) const {
        const QRectF& head = grid_.head;
        write_line(painter, head.adjusted(0, -3, -150, 0), heading_of(*page.reel), font_of(15, true),
                   graphite);
        const cli::Frames& frames = page.reel->frames;
        write_line(painter, head,
                   text_of(fmt::format("Storyboard · {:.0f} seconds", frames.to - frames.from)), font_of(8),
                   faint, Qt::AlignRight);
        painter.setPen(QPen(graphite, 0.8, Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(head.bottomLeft(), head.bottomRight());
        QRectF foot = grid_.foot;
        write_line(painter, foot, QString("Page %1 of %2").arg(&page - pages_.data() + 1).arg(pages_.size()),
                   font_of(7), faint, Qt::AlignRight);
        foot.setWidth(credits_box(grid_.paper.width()));
        set_words(&painter, foot,
                  has_credits_in_the_foot_ ? credits_
                                           : Words{{Paragraph::Style::note, "The credits are at the end."}},
                  credits_type);
    }

    void draw_card(QPainter& painter, const Card& card, const Reel& reel, const Slot& slot,
                   view::StageView& stage) const {
        const Beat& beat = *slot.beat;
        const QString number = text_of(beat.number) + (slot.is_continued ? ", continued" : "");
        const QFont bold = font_of(10, true);
        write_line(painter, card.slate, number, bold, graphite);
        const QRectF panel = card.picture | card.words;
        painter.setPen(QPen(hairline, 0.5, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.setBrush(card_paper);
        painter.drawRect(panel);
        painter.setBrush(Qt::NoBrush);
        if (!slot.is_continued) {
            const QString times =
                text_of(director::clock_of(beat.start) + " – " + director::clock_of(beat.end));
            const QFont small = font_of(7);
            const QRectF line =
                card.slate.adjusted(QFontMetricsF(bold).horizontalAdvance(number) + 6, 2, 0, 0);
            write_line(painter, line.adjusted(0, 0, -QFontMetricsF(small).horizontalAdvance(times) - 5, 0),
                       camera_of(reel.performance(), beat), small, faint);
            write_line(painter, line, times, small, faint, Qt::AlignRight);
            draw_picture(painter, card.picture, reel, beat, stage);
        }
        set_words(&painter, box_of(card, slot.is_continued), slot.words, slot.type_size);
    }

    void draw_picture(QPainter& painter, const QRectF& box, const Reel& reel, const Beat& beat,
                      view::StageView& stage) const {
        const view::Exposure exposure = exposure_of(reel, beat, size_);
        view::Image picture = stage.capture(exposure);
        QRectF frame({}, QSizeF(picture.width, picture.height).scaled(box.size(), Qt::KeepAspectRatio));
        frame.moveCenter(box.center());
        painter.fillRect(box, graphite);
        painter.drawImage(frame, canvas_on(picture).copy());
        draw_arrows(painter, frame, reel.performance(), beat, exposure.camera);
        painter.setPen(QPen(graphite, 0.8, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(box);
    }

    static void draw_plan(QPainter& painter, const QRectF& box, const Reel& reel) {
        write_line(painter, {box.topLeft(), QSizeF(box.width(), 15)}, "Floor plan", font_of(10, true),
                   graphite);
        painter.save();
        draw_floor_plan(painter, box.adjusted(0, 15, 0, -4), reel.performance(), reel.frames.from,
                        reel.frames.to);
        painter.restore();
    }

    const Programme& programme_;
    Size size_;
    std::vector<Sequence> sequences_;
    Words credits_;
    bool has_credits_in_the_foot_ = true;
    PageGrid grid_;
    std::vector<Page> pages_;
};

}  // namespace

scene::BoardLayout layout_of(const Programme& programme) {
    const Reel& first = programme.reels.front();
    return first.call.layout.value_or(first.production->scene.board_layout);
}

std::string storyboard_of(Programme& programme, view::StageView& stage, const Size& size) {
    const Storyboard board(programme, size);
    programme.check_letters(board.all_words());
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    board.draw(bytes, stage);
    return bytes.data().toStdString();
}

void write_panels(const Programme& programme, view::StageView& stage, const Size& size,
                  std::deque<scene::PendingFile>& files) {
    const cli::Invocation& call = programme.reels.front().call;
    const std::vector<Sequence> sequences = sequences_of(programme);
    if (count_of_panels(sequences) == 0) throw cli::UsageError("--panels: the storyboard has none");
    cli::Progress progress("Drawing", count_of_panels(sequences), call.progress);
    for (const auto& [reel, beats] : sequences) {
        reel->put_on(stage);
        for (const Beat& beat : beats) {
            scene::PendingFile& file = files.emplace_back(
                std::filesystem::path(call.output)
                    .replace_filename(fmt::format("{}-{:03}{}", call.output.stem().string(), files.size() + 1,
                                                  call.output.extension().string())));
            const view::Exposure exposure = exposure_of(*reel, beat, size);
            view::Image picture = stage.capture(exposure);
            QImage canvas = canvas_on(picture);
            QPainter painter(&canvas);
            painter.setRenderHint(QPainter::Antialiasing);
            draw_arrows(painter, canvas.rect(), reel->performance(), beat, exposure.camera);
            painter.end();
            file.write(png_of(std::move(picture), programme.credits()));
            progress.advance();
        }
    }
}

}  // namespace cueline::render
