#include "app/studio/labels.h"

#include <QPainter>
#include <algorithm>
#include <utility>

#include "app/lettering/captions.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/plain_messages.h"
#include "app/studio/editing/teaching.h"
#include "app/studio/menus/sign_menus.h"
#include "app/studio/qt_types.h"
#include "app/view/ink_shapes.h"
#include "app/view/palette.h"
#include "app/view/staging.h"

namespace cueline::studio {
namespace {

constexpr std::size_t most_labels = 80;
constexpr int widest_label = 560;  // pixels

QString text_for(const Sight& sight, std::size_t stroke, bool selected) {
    const grammar::Reading& reading = sight.performance.tree.readings[stroke];
    if (reading.label.empty() && can_be_taught(sight.performance.tree, stroke) &&
        !sight.scene.strokes[stroke].as)
        return QObject::tr("not read · click to teach this sign");
    if (reading.label.empty())
        return selected ? QObject::tr("Not read: %1")
                              .arg(text_of(in_plain_words(sight.scene, sight.performance, reading.reason)))
                        : QObject::tr("not read");
    const std::vector<grammar::Cue>& cues = sight.performance.tree.cues;
    if (const auto cue = std::ranges::find(cues, stroke, &grammar::Cue::stroke); cue != cues.end()) {
        QStringList moments;
        for (const std::optional<std::string>& moment : cue->moments) {
            if (moment) moments << spoken(*moment);
        }
        return text_of(reading.label) + (moments.isEmpty() ? "" : " · " + moments.join(", "));
    }
    if (!reading.actor || (reading.on && find_prop(sight.scene, reading.on->anchor.of)))
        return text_of(reading.label);
    return text_of(sight.performance.stage.cast[*reading.actor].name) + " · " +
           meaning_of(sight.scene.strokes[stroke].clip() ? *sight.scene.strokes[stroke].as : reading.label);
}

/// A cue that nobody drew, between two starts or two ends. Its label would only hide the figures there.
bool speaks_for_itself(const scene::Stroke& cue) {
    if (!cue.points.empty() || !cue.joins || cue.mode != scene::CueMode::together) return false;
    const auto& [first, second] = *cue.joins;
    return first.at == second.at && (first.at == 0 || first.at == 1) && !first.moment && !second.moment;
}

}  // namespace

Labels::Labels(QWidget* viewport) : QWidget(viewport) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

QRectF Labels::box_for(const QString& text) const {
    return {0, 0, std::min(fontMetrics().horizontalAdvance(text), widest_label) + 18.0,
            fontMetrics().height() + 6.0};
}

bool Labels::is_taken(const QRectF& box) const {
    return std::ranges::any_of(labels_, [&](const Label& other) { return other.box.intersects(box); }) ||
           std::ranges::any_of(remarks_, [&](const auto& other) { return other.first.intersects(box); });
}

void Labels::clear() {
    labels_.clear();
    remarks_.clear();
    gate_.reset();
    update();
}

void Labels::set_gate(const Vec2& size, const QString& title) {
    gate_ = {{(width() - size.x()) / 2, (height() - size.y()) / 2, size.x(), size.y()}, title};
}

void Labels::lay_out(const Sight& sight, const std::string& selection, const Footprints& footprints) {
    const auto remark = [&](const Vec3& place, double above, const QString& text) {
        const Vec2 pixel = sight.camera.project(place);
        QRectF box = box_for(text).adjusted(6, 2, -6, -2);
        box.moveCenter({pixel.x(), pixel.y() - above});
        if (!sight.camera.is_too_near(place) && !is_taken(box)) remarks_.emplace_back(box, text);
    };
    for (const auto& [second, mark] : footprints.seconds) {
        const double side =
            sight.camera.project(mark.to_world({1, 0, 0})).y() < sight.camera.project(mark.at).y() ? 1 : -1;
        remark(mark.to_world({0.3 * side, 0, 0}), 9, tr("%1 s").arg(second));
    }
    for (const director::StagedCamera& camera :
         std::span(sight.performance.film.cameras).first(sight.scene.cameras.size()))
        remark(camera.entry.at + 0.1 * Vec3::UnitY(), 14, text_of(camera.name));

    std::vector<std::size_t> order;
    for (std::size_t i = sight.scene.strokes.size(); i-- > 0;) {
        order.insert(sight.scene.strokes[i].id == selection ? order.begin() : order.end(), i);
    }
    for (const std::size_t stroke : order) {
        const bool selected = sight.scene.strokes[stroke].id == selection;
        if (labels_.size() == most_labels || sight.performance.tree.readings[stroke].label == "tick" ||
            !view::is_in_sight(sight.scene, sight.performance.tree, stroke, sight.camera) ||
            (!selected && speaks_for_itself(sight.scene.strokes[stroke])))
            continue;
        const scene::Curve curve = view::shown_curve(sight.scene, sight.performance.tree, stroke);
        const QString text = text_for(sight, stroke, selected);
        // Beside the middle of the curve if there is room, or else elsewhere along it, or else not at all.
        for (const double share : {0.5, 0.35, 0.65, 0.2, 0.8}) {
            const bool from_the_floor = curve.front().y() < 0.15;
            Vec3 place = from_the_floor ? scene::level(curve.at(share)) : curve.at(share);
            // A sign's label is over it, and leaves its shape in sight.
            if (sight.performance.tree.readings[stroke].overhead)
                place.y() = std::ranges::max(curve.points(), {}, [](const Vec3& it) { return it.y(); }).y();
            const Vec2 pixel = sight.camera.project(place);
            QRectF box = box_for(text);
            box.moveCenter({pixel.x(), pixel.y() + (from_the_floor ? 1 : -1) * (box.height() / 2 + 9)});
            if (!QRectF(rect()).contains(box.center())) continue;
            box.moveLeft(std::max(4.0, std::min(box.left(), width() - box.width() - 4)));
            if (is_taken(box)) continue;
            labels_.push_back(
                {stroke, text, color_of(view::color_of_stroke(sight.performance, stroke)), box, selected});
            break;
        }
    }
    // What the planner has added for the selected stroke says why.
    const std::optional<std::size_t> chosen = find_stroke(sight.scene, selection);
    for (const director::Step& step : sight.performance.steps) {
        if (!chosen || step.because.empty() || step.ways.empty()) continue;
        if (!sight.performance.tree.nodes[step.node].id.starts_with(selection + "/")) continue;
        const QString text = text_of(in_plain_words(sight.scene, sight.performance, step.because));
        const Vec2 pixel = sight.camera.project(step.ways.front().at(0.5));
        const QRectF box = box_for(text).translated(pixel.x() - box_for(text).width() / 2, pixel.y() + 10);
        if (std::ranges::any_of(
                labels_, [&](const Label& other) { return other.box.intersects(box) || other.text == text; }))
            continue;
        labels_.push_back({*chosen, text, color_of(view::palette::unread), box});
    }
    update();
}

void Labels::set_caption(const QString& text, const QPointF& pointer) {
    caption_ = {.text = text,
                .color = color_of(view::palette::pencil),
                .box = box_for(text).translated(pointer + QPointF(16, -34)),
                .filled = true};
    update();
}

void Labels::set_dialogue(const director::Performance& performance, double time) {
    const QStringList now = lettering::captions_at(performance, time);
    if (std::exchange(dialogue_, now) != now) update();
}

std::optional<std::size_t> Labels::stroke_at(const QPointF& point) const {
    const auto found =
        std::ranges::find_if(labels_, [&](const Label& label) { return label.box.contains(point); });
    return found == labels_.end() ? std::nullopt : std::optional(found->stroke);
}

std::optional<QRectF> Labels::box_of(std::size_t stroke) const {
    const auto found = std::ranges::find(labels_, stroke, &Label::stroke);
    return found == labels_.end() ? std::nullopt : std::optional(found->box);
}

QString Labels::text_of_label(std::size_t stroke) const {
    const auto found = std::ranges::find(labels_, stroke, &Label::stroke);
    return found == labels_.end() ? QString() : found->text;
}

void Labels::draw(QPainter& painter, const Label& label) {
    painter.setPen(QPen(label.color, 1.2));
    painter.setBrush(label.filled ? label.color.darker(110) : QColor(255, 255, 255, 225));
    painter.drawRoundedRect(label.box, label.box.height() / 2, label.box.height() / 2);
    painter.setPen(label.filled ? QColor(Qt::white) : label.color.darker(140));
    painter.drawText(label.box, Qt::AlignCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(label.text, Qt::ElideRight, widest_label + 1));
}

void Labels::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (gate_) {
        painter.setClipRegion(QRegion(rect()) - gate_->first.toRect());
        painter.fillRect(rect(), QColor(24, 25, 28, 215));
        painter.setClipping(false);
        draw(painter, {.text = gate_->second,
                       .color = color_of(view::palette::pencil),
                       .box = box_for(gate_->second).translated(8, 8),
                       .filled = true});
    }
    for (const auto& [box, text] : remarks_) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0xf3, 0xf1, 0xed, 190));
        painter.drawRoundedRect(box, 3, 3);
        painter.setPen(color_of(view::palette::camera));
        painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, text);
    }
    for (const Label& label : labels_) draw(painter, label);
    lettering::draw_captions(painter, gate_ ? gate_->first : rect(), dialogue_);
    if (!caption_.text.isEmpty()) draw(painter, caption_);
}

}  // namespace cueline::studio
