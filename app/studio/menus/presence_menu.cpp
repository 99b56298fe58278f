#include "app/studio/menus/presence_menu.h"

#include "app/studio/editing/edits.h"
#include "app/studio/editing/moments.h"

namespace cueline::studio {
namespace {

Document::Change passing_at(std::size_t actor, Passage passage, const std::optional<scene::Moment>& moment) {
    return [=](scene::Scene& scene, const grammar::ParseTree& tree) {
        remember_attachments(scene, tree);
        scene.actors[actor].*member_for(passage) = moment;
    };
}

std::ptrdiff_t missed_cues(const director::Performance& performance) {
    return std::ranges::count(performance.cues, true, &director::CueTimes::dropped);
}

}  // namespace

void set_passage(Document& document, std::size_t actor, Passage passage, double time) {
    constexpr double near_enough = 0.05;  // seconds
    const QString label =
        passage == Passage::entrance ? QObject::tr("Set an entrance") : QObject::tr("Set an exit");
    if (passage == Passage::entrance && time <= 0) {
        if (document.scene().actors[actor].enters) document.edit(label, passing_at(actor, passage, {}));
        return;
    }
    const std::optional<scene::Anchor> anchor =
        anchor_for_passage(document.scene(), document.performance(), actor, passage, time);
    bool holds = anchor.has_value();
    const auto is_on_time = [&](const Document::State& after) {
        // What the actor does is decided only once their anchor is passed, which may be too late for a cue.
        const bool breaks_a_cue = passage == Passage::entrance &&
                                  missed_cues(*after.performance) > missed_cues(document.performance());
        holds = !breaks_a_cue &&
                std::abs(time_of_passage(*after.performance, actor, passage) - time) < near_enough;
        return holds;
    };
    if (anchor) document.edit(label, passing_at(actor, passage, *anchor), false, is_on_time);
    // It is rounded so that the actor is still there at that time.
    const double thousandths =
        passage == Passage::entrance ? std::floor(time * 1e3 + 1e-6) : std::ceil(time * 1e3 - 1e-6);
    if (!holds) document.edit(label, passing_at(actor, passage, thousandths / 1e3));
}

void add_passages(QMenu& menu, Document& document, std::size_t actor, double playhead) {
    const std::optional<NamedMoment> moment =
        moment_near(document.performance(), playhead, reach_of_a_moment);
    const double time = moment ? moment->time : playhead;
    const director::Presence presence = document.performance().take.presence(actor);
    const auto add_setting = [&](const QString& text, Passage passage, bool is_possible) {
        menu.addAction(text, [=, &document] { set_passage(document, actor, passage, time); })
            ->setEnabled(is_possible);
    };
    const auto add_clearing = [&](const QString& text, Passage passage) {
        if (document.scene().actors[actor].*member_for(passage))
            menu.addAction(text, [=, &document] { document.edit(text, passing_at(actor, passage, {})); });
    };
    add_setting(QObject::tr("Enters now"), Passage::entrance, time > 0 && time < presence.leaves);
    add_setting(QObject::tr("Leaves now"), Passage::exit, time > presence.enters);
    add_clearing(QObject::tr("Clear the entrance"), Passage::entrance);
    add_clearing(QObject::tr("Clear the exit"), Passage::exit);
}

}  // namespace cueline::studio
