#include "grammar/parse.h"

#include <fmt/format.h>

#include "grammar/sign_reader.h"
#include "grammar/sketch_grammar.h"
#include "grammar/stages.h"

namespace cueline::grammar {
namespace {

/// A pin overrules the ticks on its path. They stay part of it, and count again once the pin is taken out.
bool absorb_tick(Draft& draft, const InkedStroke& dash) {
    constexpr double longest_tick = 0.5;  // metres, at the standard height
    if (!dash.crosses || !draft.scene.strokes[*dash.crosses].as || draft.motions_of[*dash.crosses].empty())
        return false;
    const double share = draft.strokes[*dash.crosses].fitted.nearest(dash.whole.curve.at(0.5)).share;
    Motion& path = draft.tree.motions[draft.locate({*dash.crosses, share}).motion];
    if (dash.whole.curve.length() >= longest_tick * draft.member_of(path.figure).scale()) return false;
    path.ticks.push_back(dash.whole.stroke);
    Reading& reading = draft.tree.readings[dash.whole.stroke];
    reading.label = "tick";
    reading.actor = draft.tree.readings[*dash.crosses].actor;
    return true;
}

/// Reads strokes in drawing order. One that fits nothing yet waits for the figures that later ones make.
void read_motions(Draft& draft) {
    std::vector<std::size_t> waiting;
    std::vector<std::size_t> dashes;  // their paths get the first claim on them
    for (const InkedStroke& stroke : draft.strokes) {
        if (stroke.whole.source->pen != scene::Pen::motion) continue;
        if (stroke.whole.source->on && read_camera_stroke(draft, stroke.whole.stroke)) continue;
        const bool ahead_of_its_path = stroke.crosses && *stroke.crosses > stroke.whole.stroke &&
                                       !draft.scene.strokes[*stroke.crosses].as;
        (ahead_of_its_path ? dashes : waiting).push_back(stroke.whole.stroke);
    }
    waiting.insert(waiting.end(), dashes.begin(), dashes.end());

    const auto read = [&](std::size_t stroke, bool insist) {
        if (crowds_objection(draft, stroke)) return false;
        return is_pinned_on_a_crowd(draft, stroke) ? read_crowd_stroke(draft, stroke)
                                                   : read_stroke(draft, stroke, insist);
    };
    const auto pass = [&](bool insist) {
        std::vector<std::size_t> still;
        for (const std::size_t stroke : waiting) {
            if (!draft.is_read(stroke) && !read(stroke, insist)) still.push_back(stroke);
        }
        std::swap(waiting, still);
        return waiting.size() < still.size();
    };
    // Going back and forth reads a chain that is listed last link first in two passes, and not in one each.
    for (bool insist = false;; std::ranges::reverse(waiting)) {
        if (pass(insist) || find_meetings(draft)) continue;
        if (insist) break;
        insist = true;
        // A crowd gets only what fits no figure, so an actor who stands in one keeps their own strokes.
        std::ranges::sort(waiting);
        for (const std::size_t stroke :
             draft.scene.crowds.empty() ? std::span<const std::size_t>() : waiting) {
            if (!draft.is_read(stroke) && !crowds_objection(draft, stroke) && !read(stroke, false))
                read_crowd_stroke(draft, stroke);
        }
        std::ranges::sort(waiting, std::greater());
    }
    std::ranges::sort(waiting);
    std::erase_if(waiting, [&](std::size_t stroke) {
        return read_camera_stroke(draft, stroke) || absorb_tick(draft, draft.strokes[stroke]);
    });
    // Only what has no other reading is a sign. One that changes a posture leaves a figure for more ink.
    const auto is_a_sign = [&](std::size_t stroke) {
        return !crowds_objection(draft, stroke) && read_as_a_sign(draft, stroke);
    };
    while (std::erase_if(waiting, is_a_sign) > 0) {
        while (pass(true) || find_meetings(draft)) continue;
    }
    for (const std::size_t stroke : waiting) {
        if (draft.tree.readings[stroke].overhead) continue;
        const std::optional<std::string> objection = crowds_objection(draft, stroke);
        draft.tree.readings[stroke].reason = objection ? *objection : explain_unread(draft, stroke);
    }
}

}  // namespace

ParseTree parse(const scene::Scene& scene, const scene::Stage& stage, const Grammar& grammar) {
    Draft draft(scene, stage, grammar);
    read_motions(draft);
    arrange_motions(draft);
    read_directions(draft);
    read_cues(draft);
    build_nodes(draft);
    check_taught_signs(draft);
    for (std::size_t stroke = 0; stroke < scene.strokes.size(); ++stroke) {
        if (draft.is_read(stroke)) continue;
        const std::string& id = scene.strokes[stroke].id;
        draft.tree.diagnostics.push_back(scene::warning(
            scene::Code::unread_stroke, {id},
            fmt::format("stroke \"{}\" is not read: {}", id, draft.tree.readings[stroke].reason)));
    }
    return std::move(draft.tree);
}

ParseTree parse(const scene::Scene& scene, const scene::Stage& stage) {
    return parse(scene, stage, *sketch_grammar(scene, *stage.actions));
}

}  // namespace cueline::grammar
