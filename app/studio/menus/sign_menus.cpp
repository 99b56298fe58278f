#include "app/studio/menus/sign_menus.h"

#include "app/studio/editing/edits.h"
#include "app/studio/editing/teaching.h"
#include "app/studio/menus/action_palette.h"
#include "app/studio/menus/actor_menus.h"
#include "app/studio/qt_types.h"
#include "app/studio/tools/tool.h"

namespace cueline::studio {
namespace {

using ChooseAction = std::function<void(const std::string& as)>;

void ask_palette(QWidget& window, Document& document, const QString& prompt, const QPoint& on_screen,
                 const ChooseAction& choose) {
    auto* palette = new ActionPalette(window, document.state(), prompt);
    QObject::connect(palette, &ActionPalette::chosen, &document, choose);
    QObject::connect(&document, &Document::changed, palette, &QWidget::close);
    palette->pop_up(on_screen);
}

/// Plays the stroke, or else says why the action that was chosen for it is not done.
void show_outcome(Document& document, Playback& playback, const std::string& id) {
    document.select(id);
    play_stroke(playback, document.scene(), document.performance(), id);
    for (const scene::Diagnostic& each : document.performance().diagnostics) {
        if (std::ranges::count(each.about, id) > 0) return Q_EMIT document.failed(text_of(each.message));
    }
}

QString menu_text_of(const std::string& as) {
    return meaning_of(as).replace("&", "&&");
}

}  // namespace

QString meaning_of(const std::string& as) {
    const std::optional<std::string> clip = scene::Stroke{.as = as}.clip();
    return clip ? text_of(*clip) : spoken(as);
}

void offer_actions(QWidget& window, Document& document, Playback& playback, const OverheadPick& where,
                   const QPoint& on_screen) {
    const QString name = text_of(document.performance().stage.cast[where.figure.actor].name);
    ask_palette(window, document, QObject::tr("What does %1 do or feel here?").arg(name), on_screen,
                [&document, &playback, where](const std::string& as) {
                    std::string id;
                    const auto give = [&](scene::Scene& scene, const grammar::ParseTree&) {
                        id = give_action(scene, document.performance(), where, as);
                    };
                    if (document.edit(QObject::tr("Give an action"), give))
                        show_outcome(document, playback, id);
                });
}

void offer_for_sign(QWidget& window, Document& document, Playback& playback, std::size_t number,
                    const QPoint& on_screen) {
    const scene::Scene& now = document.scene();
    const std::string id = now.strokes[number].id;
    const auto pin = [&document, &playback, number, id](const std::optional<std::string>& as) {
        const auto change = [&](scene::Scene& scene, const grammar::ParseTree& tree) {
            remember_attachments(scene, tree);
            scene.strokes[number].as = as;
            scene.strokes[number].target.reset();
        };
        if (document.edit(QObject::tr("Change a reading"), change)) show_outcome(document, playback, id);
    };
    const ChooseAction teach = [&document, &playback, number, id](const std::string& as) {
        const auto change = [&](scene::Scene& scene, const grammar::ParseTree&) {
            teach_sign(scene, document.performance(), number, as);
        };
        if (!document.edit(QObject::tr("Teach a sign"), change)) return;
        Q_EMIT document.noted(
            QObject::tr("That shape over a head now means “%1”. F1 shows the signs.").arg(meaning_of(as)));
        show_outcome(document, playback, id);
    };
    const auto from_the_palette = [&window, &document, on_screen](const QString& prompt,
                                                                  const ChooseAction& act) {
        return [&window, &document, on_screen, prompt, act] {
            ask_palette(window, document, prompt, on_screen, act);
        };
    };

    QMenu& menu = new_menu(window);
    const bool has_a_shape = can_be_taught(document.performance().tree, number);
    if (has_a_shape) {
        menu.addAction(QObject::tr("Teach this sign…"),
                       from_the_palette(QObject::tr("What does it mean?"), teach));
        for (const scene::Sign& sign : now.signs) {
            if (sign.examples.size() >= drawings_of_a_sign) continue;
            menu.addAction(QObject::tr("Add it to the sign for “%1”").arg(menu_text_of(sign.as)),
                           [teach, as = sign.as] { teach(as); });
        }
        if (const std::optional<std::size_t> taught = taught_sign_of(now, document.performance(), number)) {
            menu.addAction(QObject::tr("Forget the sign for “%1”").arg(menu_text_of(now.signs[*taught].as)),
                           [&document, sign = now.signs[*taught].id] { forget_taught_sign(document, sign); });
        }
        menu.addSeparator();
    }
    menu.addAction(has_a_shape ? QObject::tr("Another action, just here…") : QObject::tr("Another action…"),
                   from_the_palette(QObject::tr("What is done here?"), pin));
    if (has_a_shape && now.strokes[number].as)
        menu.addAction(QObject::tr("as drawn"), [pin] { pin(std::nullopt); });
    menu.popup(on_screen);
}

void forget_taught_sign(Document& document, const std::string& id) {
    document.edit(QObject::tr("Forget a sign"), [&](scene::Scene& scene, const grammar::ParseTree&) {
        forget_sign(scene, document.performance(), id);
    });
}

}  // namespace cueline::studio
