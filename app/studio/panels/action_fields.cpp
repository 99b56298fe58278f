// The fields of strokes, cues and directions.
#include "app/studio/editing/edits.h"
#include "app/studio/editing/moments.h"
#include "app/studio/editing/naming.h"
#include "app/studio/editing/plain_messages.h"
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
void add_inserted_steps(Sheet& sheet, const Scene& shown, const Performance& performance,
                        const std::string& id, const std::vector<scene::Veto>& forbidden) {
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
                tr("Added because ") + text_of(in_plain_words(shown, performance, step.because)));
    }
}

/// The moments that one end of a cue can hold, if there are any. With none, it holds its place on the ink.
void add_moment_choice(SheetWriter<Stroke>& writer, const scene::Anchor& anchor, double share, int end,
                       const Performance& performance) {
    const QString place = share == 0 ? tr("its start") : share == 1 ? tr("its end") : tr("partway");
    Field::Choice choice{{{tr("no moment: %1").arg(place), ""}},
                         anchor.moment.value_or(""),
                         writer.setter([=](Stroke& each, const std::string& name) {
                             (*each.joins)[end].moment = unless_empty(name);
                             (*each.joins)[end].at = name.empty() ? share : 0;
                         })};
    for (const NamedMoment& each : moments_of(performance)) {
        if (each.step->source == anchor.of)
            choice.options.emplace_back(tr("%1 of %2").arg(spoken(each.name), spoken(each.step->action)),
                                        each.name);
    }
    if (choice.options.size() > 1 || anchor.moment)
        writer.add(end == 0 ? tr("First end") : tr("Second end"), choice,
                   tr("The moment of the action that this end of the cue holds"));
}

void describe_cue(Sheet& sheet, const Scene& scene, std::size_t number, const Performance& performance) {
    const Stroke& cue = scene.strokes[number];
    SheetWriter writer(sheet, &Scene::strokes, cue);
    const auto read = std::ranges::find(performance.tree.cues, number, &grammar::Cue::stroke);
    const bool is_read = read != performance.tree.cues.end();
    for (int end = 0; end < 2 && (is_read || cue.joins); ++end) {
        const scene::Anchor anchor = cue.joins ? (*cue.joins)[end] : anchor_of(scene, *read, end);
        const double share = !anchor.moment ? anchor.at : is_read ? read->joins[end].share : 1;
        add_moment_choice(writer, anchor, share, end, performance);
    }
    writer.add(&Stroke::mode,
               Field::Choice{{{tr("together with the first"), "together"}, {tr("after the first"), "after"}},
                             std::string(name_of(cue.mode)),
                             writer.setter([](Stroke& each, const std::string& mode) {
                                 each.mode = *scene::named<scene::CueMode>(mode);
                             })});
    writer.add(&Stroke::delay);
}

void describe_motion(Sheet& sheet, const Scene& scene, const Stroke& stroke, const grammar::Reading& reading,
                     const Performance& performance) {
    SheetWriter writer(sheet, &Scene::strokes, stroke);
    if (reading.label.empty())
        return writer.add(
            tr("Not read: %1.").arg(text_of(in_plain_words(scene, performance, reading.reason))),
            Field::Note());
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
        if (!stroke.times.empty()) {
            writer.add(&Stroke::timing,
                       Field::Choice{{{tr("natural"), "natural"}, {tr("the pen's"), "drawn"}},
                                     std::string(name_of(stroke.timing)),
                                     writer.setter([](Stroke& each, const std::string& timing) {
                                         each.timing = *scene::named<scene::Timing>(timing);
                                     })});
        }
        writer.add(&Stroke::speed);
        writer.add(&Stroke::energy);
    }
    writer.add(&Stroke::duration,
               reading.actor ? natural_length(performance, stroke.id) : tr("the whole shot"));
    writer.add(&Stroke::delay);
    add_inserted_steps(sheet, scene, performance, stroke.id, stroke.forbid);
}

void describe(Sheet& sheet, const Scene& scene, const scene::Direction& direction,
              const director::Outcome& outcome, const Performance& performance) {
    using scene::Direction;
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
    add_inserted_steps(sheet, scene, performance, direction.id, direction.forbid);
}

}  // namespace

bool describe_action(Sheet& sheet, const Scene& scene, const Performance& performance,
                     const std::string& id) {
    if (find_stroke(scene, id) || find_entry(scene.directions, id))
        sheet.title = text_of(capitalised(name_of_entry(scene, performance, id)));
    if (const auto number = find_stroke(scene, id)) {
        const Stroke& stroke = scene.strokes[*number];
        stroke.pen == scene::Pen::cue
            ? describe_cue(sheet, scene, *number, performance)
            : describe_motion(sheet, scene, stroke, performance.tree.readings[*number], performance);
    }
    if (const auto number = find_entry(scene.directions, id))
        describe(sheet, scene, scene.directions[*number], performance.outcomes[*number], performance);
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
