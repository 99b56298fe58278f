// The fields of strokes, cues and directions.
#include "app/studio/editing/edits.h"
#include "app/studio/editing/timing.h"
#include "app/studio/panels/sheet_writer.h"
#include "director/narration/wording.h"
#include "director/state/vetoes.h"
#include "director/timing/anchors.h"
#include "scene/limits.h"

namespace cueline::studio {
namespace {

namespace limits = scene::limits;
using director::Performance;
using scene::Scene;
using scene::Stroke;

QString natural_length(const Performance& performance, const std::string& id) {
    double seconds = 0;
    for (const director::Step& step : performance.steps)
        seconds += step.source == id ? step.end - step.start : 0;
    return tr("as it comes: %1").arg(seconds, 0, 'f', 1);
}

/// Each that can be forbidden has a box, which is empty if it is.
void add_inserted_steps(Sheet& sheet, const Performance& performance, const std::string& id,
                        const std::vector<scene::Veto>& forbidden) {
    std::vector<scene::Veto> listed;
    const auto add = [&](const QString& label, const scene::Veto& veto, bool is_allowed, const QString& tip) {
        if (std::ranges::count(listed, veto) > 0) return;
        if (listed.empty())
            sheet.fields.push_back({tr("Added by the planner; untick to forbid:"), Field::Note()});
        listed.push_back(veto);
        sheet.fields.push_back({label,
                                Field::Flag{is_allowed,
                                            [id, veto](Scene& scene, bool allow) {
                                                std::erase(*vetoes_of(scene, id), veto);
                                                if (!allow) vetoes_of(scene, id)->push_back(veto);
                                            }},
                                tip});
    };
    for (const scene::Veto& veto : forbidden) {
        add(text_of(director::told(performance.stage, veto)), veto, false, tr("Forbidden"));
    }
    for (const director::Step& step : performance.steps) {
        if (const auto veto = veto_for(performance.stage, step); veto && served_by(performance, step) == id)
            add(text_of(told(performance.stage, step)), *veto, true,
                tr("Added because ") + text_of(step.because));
    }
}

void describe_cue(Sheet& sheet, const Stroke& cue) {
    sheet.title = tr("Cue ") + text_of(cue.id);
    SheetWriter writer(sheet, &Scene::strokes, cue);
    writer.add(&Stroke::mode,
               Field::Choice{{{tr("together with the first"), "together"}, {tr("after the first"), "after"}},
                             std::string(name_of(cue.mode)),
                             writer.setter([](Stroke& each, const std::string& mode) {
                                 each.mode = *scene::named<scene::CueMode>(mode);
                             })});
    writer.add(&Stroke::delay);
}

void describe_motion(Sheet& sheet, const Stroke& stroke, const grammar::Reading& reading,
                     const Performance& performance) {
    SheetWriter writer(sheet, &Scene::strokes, stroke);
    if (reading.label.empty()) {
        sheet.title = tr("Unread ink: ") + text_of(stroke.id);
        return writer.add(tr("Not read: ") + text_of(reading.reason) + ".", Field::Note());
    }
    sheet.title = (reading.actor ? text_of(performance.stage.cast[*reading.actor].name) : tr("Camera")) +
                  ": " + spoken(reading.label);
    if (reading.label == "tick" || reading.label == "track") return;
    if (reading.actor) {
        Field::Choice action{{{stroke.as ? tr("as drawn") : spoken(reading.label), ""}},
                             stroke.as.value_or(""),
                             writer.setter([](Stroke& each, const std::string& as) {
                                 pin_action(each, as.empty() ? std::nullopt : std::optional(as));
                             })};
        if (stroke.as) action.options.emplace_back(spoken(*stroke.as), *stroke.as);
        for (const std::string& other : reading.others) action.options.emplace_back(spoken(other), other);
        writer.add(&Stroke::as, action);
        writer.add(&Stroke::speed);
        writer.add(&Stroke::energy);
    }
    writer.add(&Stroke::duration,
               reading.actor ? natural_length(performance, stroke.id) : tr("the whole shot"));
    writer.add(&Stroke::delay);
    add_inserted_steps(sheet, performance, stroke.id, stroke.forbid);
}

void describe(Sheet& sheet, const scene::Direction& direction, const director::Outcome& outcome,
              const Performance& performance) {
    using scene::Direction;
    sheet.title = tr("Direction");
    SheetWriter writer(sheet, &Scene::directions, direction);
    writer.add(
        &Direction::text,
        Field::Text{direction.text,
                    writer.setter([](Direction& each, const std::string& text) { each.text = text; }), true});
    writer.add(
        &Direction::at,
        Field::Number{direction.at ? outcome.given : std::nullopt, 0, limits::seconds,
                      tr(file_key(direction, &Direction::at).otherwise),
                      writer.setter([](Direction& each, std::optional<double> time) { each.at = time; })});
    writer.add(&Direction::duration, natural_length(performance, direction.id));
    writer.add(&Direction::delay);
    add_inserted_steps(sheet, performance, direction.id, direction.forbid);
}

}  // namespace

bool describe_action(Sheet& sheet, const Scene& scene, const Performance& performance,
                     const std::string& id) {
    if (const auto number = find_stroke(scene, id)) {
        const Stroke& stroke = scene.strokes[*number];
        stroke.pen == scene::Pen::cue
            ? describe_cue(sheet, stroke)
            : describe_motion(sheet, stroke, performance.tree.readings[*number], performance);
    }
    if (const auto number = find_entry(scene.directions, id))
        describe(sheet, scene.directions[*number], performance.outcomes[*number], performance);
    double start = HUGE_VAL;
    double end = 0;
    for (const director::Step& step : performance.steps) {
        if (step.source == id && !sheet.title.isEmpty())
            start = std::min(start, step.start), end = std::max(end, step.end);
    }
    if (start < end) sheet.title += tr(", %1 to %2 s").arg(start, 0, 'f', 1).arg(end, 0, 'f', 1);
    return !sheet.title.isEmpty();
}

}  // namespace cueline::studio
