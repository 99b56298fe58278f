#include "app/render/storyboard.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QLoggingCategory>
#include <QPdfWriter>

#include "app/cli/progress.h"
#include "app/render/beats.h"
#include "app/render/floor_plan.h"
#include "app/render/pencil.h"
#include "app/view/staging.h"

namespace cueline::render {
namespace {

using scene::Vec3;

// Points.
constexpr double margin = 34;
constexpr double gutter = 16;
constexpr double heading = 26;
constexpr double slate = 13;
constexpr int columns = 3;
constexpr int rows = 2;

QString text_of(const std::string& text) {
    return QString::fromStdString(text);
}

QString clock_of(double seconds) {
    const long tenths = std::lround(seconds * 10);
    return QString("%1:%2").arg(tenths / 600).arg(double(tenths % 600) / 10, 4, 'f', 1, '0');
}

class Storyboard {
public:
    Storyboard(const cli::Production& production, QString title, QIODevice& output)
        : performance_(production.performance), title_(std::move(title)), writer_(&output) {
        writer_.setTitle(title_);
        writer_.setCreator("Cueline");
        writer_.setResolution(72);
        writer_.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Landscape, {}});
        painter_.begin(&writer_);
        painter_.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    }

    void add_panel(const Beat& beat, const view::Camera& camera, const view::Image& picture) {
        QRectF cell = next_cell();
        const QSizeF size = QSizeF(picture.width, picture.height)
                                .scaled(cell.width(), 0.62 * cell.height(), Qt::KeepAspectRatio);
        draw_slate(beat, camera, {cell.topLeft(), QSizeF(cell.width(), slate)});
        const QRectF frame({cell.center().x() - size.width() / 2, cell.top() + slate}, size);
        painter_.drawImage(frame, QImage(picture.bytes.data(), picture.width, picture.height,
                                         3 * qsizetype(picture.width), QImage::Format_RGB888)
                                      .copy());
        draw_arrows(beat, camera, frame);
        painter_.setPen(QPen(graphite, 0.8, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter_.drawRect(frame);
        cell.setTop(frame.bottom() + 5);
        add_words(cell, beat, text_of(beat.note), font_of(8.5, false, true), faint);
        add_words(cell, beat, text_of(beat.action), font_of(8.5), graphite);
        for (const auto& [who, line] : beat.dialogue)
            add_words(cell, beat, text_of(who).toUpper() + ":  “" + text_of(line) + "”", font_of(8.5, true),
                      graphite);
    }

    void add_floor_plan(double from, double to) {
        draw_floor_plan(painter_, new_page("floor plan"), performance_, from, to);
        painter_.end();
    }

private:
    QRectF new_page(const QString& subject) {
        if (pages_++ > 0) writer_.newPage();
        const QRectF page =
            QRectF(0, 0, writer_.width(), writer_.height()).adjusted(margin, margin - 8, -margin, 8 - margin);
        painter_.setPen(graphite);
        painter_.setFont(font_of(12, true));
        painter_.drawText(page, Qt::TextSingleLine,
                          painter_.fontMetrics().elidedText(title_, Qt::ElideRight, int(0.7 * page.width())));
        painter_.setPen(faint);
        painter_.setFont(font_of(8));
        painter_.drawText(page.adjusted(0, 3, 0, 0), Qt::AlignRight,
                          QString("%1 · page %2").arg(subject).arg(pages_));
        return page.adjusted(0, heading, 0, 0);
    }

    QRectF next_cell() {
        const int place = cells_++ % (columns * rows);
        if (place == 0) page_ = new_page("storyboard");
        const QSizeF step((page_.width() + gutter) / columns, (page_.height() + gutter) / rows);
        const int row = place / columns;
        return {page_.topLeft() + QPointF(place % columns * step.width(), row * step.height()),
                step - QSizeF(gutter, gutter)};
    }

    /// What does not fit under its picture goes on in the next cell, so that no line is lost.
    void add_words(QRectF& cell, const Beat& beat, const QString& text, const QFont& font,
                   const QColor& color) {
        constexpr qsizetype cellful = 400;  // letters, however wide
        for (qsizetype done = 0; done < text.size();) {
            const qsizetype space =
                text.size() - done > cellful ? text.lastIndexOf(' ', done + cellful) : text.size();
            const QString part = text.mid(done, space > done ? space - done : cellful);
            done += part.size();
            if (write(painter_, cell, part.simplified(), font, color)) continue;
            cell = next_cell();
            write(painter_, cell, text_of(beat.number) + ", continued", font_of(7), faint);
            write(painter_, cell, part.simplified(), font, color);
        }
    }

    void draw_slate(const Beat& beat, const view::Camera& camera, const QRectF& line) {
        const double own_lens = scene::Camera().sensor / 2 / std::tan(camera.field_of_view / 2) *
                                camera.size.y() / camera.size.x();
        QString lens = QString("%1 mm").arg(std::lround(own_lens));
        if (beat.cut != nullptr) {
            const director::StagedCamera& staged = performance_.film.cameras[beat.cut->camera];
            lens = QString("%1 · %2 mm%3")
                       .arg(text_of(staged.name), QString::number(staged.entry.lens, 'g', 4),
                            staged.move.length() > 0 ? " · moving" : "");
        }
        painter_.setPen(graphite);
        painter_.setFont(font_of(8.5, true));
        painter_.drawText(line, text_of(beat.number));
        painter_.setPen(faint);
        painter_.setFont(font_of(7));
        painter_.drawText(line.adjusted(24, 1.5, 0, 0), clock_of(beat.start) + " – " + clock_of(beat.end));
        painter_.drawText(line.adjusted(0, 1.5, 0, 0), Qt::AlignRight,
                          painter_.fontMetrics().elidedText(lens, Qt::ElideLeft, int(0.6 * line.width())));
    }

    void draw_arrows(const Beat& beat, const view::Camera& camera, const QRectF& frame) {
        painter_.save();
        painter_.setClipRect(frame);
        const auto draw = [&](const std::vector<Vec3>& places, const QColor& color, double width) {
            QPolygonF points;
            for (const Vec3& place : scene::Curve(places).samples(0.04)) {
                const scene::Vec2 pixel = camera.project(place) * frame.width() / camera.size.x();
                // An arrow that leaves the picture ends at its edge, where its head can be seen.
                const QPointF point = frame.topLeft() + QPointF(pixel.x(), pixel.y());
                if (frame.adjusted(3, 3, -3, -3).contains(point))
                    points << point;
                else if (!points.empty())
                    break;
            }
            draw_arrow(painter_, points, color, width);
        };
        for (const std::size_t prop : beat.moved_props)
            draw({performance_.take.prop(prop, beat.start).mark.at,
                  performance_.take.prop(prop, beat.end).mark.at},
                 graphite, 1.6);
        std::vector<bool> is_drawn(performance_.stage.cast.size());
        for (const director::Step* step : beat.steps) {
            const QColor color = color_of(performance_.stage.cast[step->actor].color).darker(115);
            const auto motion =
                std::ranges::find(performance_.tree.motions, step->node, &grammar::Motion::node);
            const bool was_drawn = motion != performance_.tree.motions.end() && !step->is_inserted();
            if (was_drawn &&
                (motion->flies || (!motion->travels && !motion->prop && !motion->is_bare &&
                                   performance_.generator_of(*step) != scene::Generator::look))) {
                draw(motion->curve.points(), color, 1.6);
            } else if (!step->ways.empty() && !is_drawn[step->actor]) {
                is_drawn[step->actor] = true;
                std::vector<Vec3> trail = view::trail_of(performance_, step->actor, beat.start, beat.end);
                // Where the picture has no floor, the arrow is at the waist.
                const bool shows_feet = camera.project(scene::Curve(trail).at(0.5)).y() < camera.size.y();
                for (Vec3& place : trail)
                    place.y() += shows_feet ? 0 : 0.65 * performance_.stage.cast[step->actor].height;
                draw(trail, color, 2.6);
            }
        }
        painter_.restore();
    }

    const director::Performance& performance_;
    QString title_;
    QPdfWriter writer_;
    QPainter painter_;
    QRectF page_;
    int pages_ = 0;
    int cells_ = 0;
};

/// With no camera to say otherwise, a panel closes in on those who act in it.
void close_in(const director::Performance& performance, const Beat& beat, view::Camera& camera) {
    std::vector<Vec3> outline;
    for (const director::Step* step : beat.steps) {
        for (const scene::ActorId extra : performance.stage.actor_ids()) {
            if (performance.stage[extra].leader != step->actor) continue;
            const Vec3 hips = performance.take.hips(extra, beat.pictured);
            outline.insert(outline.end(), {hips - Vec3::UnitY(), hips + Vec3::UnitY()});
        }
        for (int i = 0; i <= 6; ++i) {
            const std::vector<Vec3> places =
                view::joint_places(performance.take, step->actor, std::lerp(beat.start, beat.end, i / 6.0));
            outline.insert(outline.end(), places.begin(), places.end());
        }
    }
    camera.frame(outline, 0.72);
}

}  // namespace

std::string storyboard_of(const cli::Production& production, const cli::Invocation& call,
                          const CameraCrew& crew, view::StageView& stage, const std::array<int, 2>& size) {
    qputenv("QT_QPA_PLATFORM", "offscreen");  // text needs an application, and that needs no display
    qunsetenv("QT_SCALE_FACTOR");
    QLoggingCategory::setFilterRules("*.warning=false");  // of a desktop that it has no use for
    int count = 1;
    std::array<char, 8> name{"cueline"};
    char* arguments = name.data();
    const QGuiApplication application(count, &arguments);

    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    const cli::Frames frames = production.frames(call);
    const std::vector<Beat> beats = beats_of(production, crew, frames);
    Storyboard board(production, QString::fromStdU16String(call.scene.stem().u16string()), bytes);
    cli::Progress progress("Drawing", beats.size(), call.progress);
    for (const Beat& beat : beats) {
        view::Exposure exposure = crew.at(beat.pictured, size);
        exposure.captions = false;
        if (beat.cut == nullptr && !call.actor) close_in(production.performance, beat, exposure.camera);
        board.add_panel(beat, exposure.camera, stage.capture(exposure));
        progress.advance();
    }
    board.add_floor_plan(frames.from, frames.to);
    return bytes.data().toStdString();
}

}  // namespace cueline::render
