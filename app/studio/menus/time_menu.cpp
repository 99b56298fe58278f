#include "app/studio/menus/time_menu.h"

#include "app/studio/editing/time_shifts.h"
#include "app/studio/qt_types.h"

namespace cueline::studio {

void change_time(Document& document, double time, double seconds) {
    const Document::State before = document.state();
    const Rehearse rehearse = rehearsal_with(document.assets());
    std::string note;
    bool is_refused = false;
    const auto change = [&](scene::Scene& scene, const grammar::ParseTree&) {
        note = seconds > 0 ? insert_time(scene, *before.performance, time, seconds, rehearse)
                           : remove_time(scene, *before.performance, time, time - seconds, rehearse);
        is_refused = scene == *before.scene;
    };
    if (document.edit(seconds > 0 ? QObject::tr("Insert time") : QObject::tr("Remove time"), change) ||
        is_refused)
        Q_EMIT document.noted(text_of(note));
}

void add_time_commands(QMenu& menu, Document& document, Playback& playback) {
    const auto has_a_range = [&playback] { return playback.loop() && playback.loop()->to < HUGE_VAL; };
    const auto add = [&](double sign, const QString& key, const QString& at_the_playhead,
                         const QString& over_the_loop) {
        QAction* action = menu.addAction(QString(), [=, &document, &playback] {
            playback.pause();
            const Playback::Range range =
                has_a_range() ? *playback.loop() : Playback::Range{playback.time(), playback.time() + 1};
            // What comes into a range that has been removed is not what was looped.
            if (has_a_range() && sign < 0) playback.set_loop({});
            change_time(document, range.from, sign * (range.to - range.from));
        });
        action->setShortcut(key);
        const auto name = [=] { action->setText(has_a_range() ? over_the_loop : at_the_playhead); };
        QObject::connect(&menu, &QMenu::aboutToShow, action, name);
        name();
    };
    add(1, QObject::tr("Ctrl+]"), QObject::tr("&Insert a second at the playhead"),
        QObject::tr("&Insert the loop's length of time"));
    add(-1, QObject::tr("Ctrl+["), QObject::tr("Re&move a second at the playhead"),
        QObject::tr("Re&move the loop's time"));
}

}  // namespace cueline::studio
