#include "app/studio/menus/actor_menus.h"

#include <set>

#include "app/studio/editing/edits.h"
#include "app/studio/editing/reshaping.h"
#include "app/studio/long_work.h"
#include "app/studio/menus/joints_dialog.h"
#include "app/studio/menus/presence_menu.h"
#include "app/studio/menus/sign_menus.h"
#include "app/studio/qt_types.h"
#include "app/studio/tools/tool.h"

namespace cueline::studio {
namespace {

/// `choose` is given what `as` is to be.
void add_clips(QMenu& menu, const QString& title, const Document& document,
               const std::function<void(const std::string&)>& choose) {
    std::set<std::string> names;
    for (const director::ShelvedClip& clip : document.performance().clips) names.insert(clip.name());
    if (names.empty()) return;
    QMenu* clips = menu.addMenu(title);
    for (const std::string& name : names)
        clips->addAction(text_of(name).replace("&", "&&"), [=] { choose("clip:" + name); });
}

/// The scene's own actions that any stroke on a figure can be pinned as, and that its reading does not offer.
std::vector<std::string> own_gestures(const director::Performance& performance, std::size_t stroke) {
    const grammar::Reading& reading = performance.tree.readings[stroke];
    std::vector<std::string> names;
    for (const scene::ActionId id : performance.stage.actions->ids()) {
        const scene::Action& action = performance.stage[id];
        if (!action.is_built_in && !action.keys.empty() && !action.partner && !action.prop && reading.on &&
            reading.actor && action.name != reading.label &&
            std::ranges::count(reading.others, action.name) == 0)
            names.push_back(action.name);
    }
    return names;
}

void add_copying(QMenu& menu, Document& document, std::size_t from) {
    const director::Performance& performance = document.performance();
    if (performance.stage.actor_count() < 2) return;
    QMenu* others = menu.addMenu(QObject::tr("Copy the performance to"));
    others->setEnabled(std::ranges::count(performance.tree.readings, from, &grammar::Reading::actor) > 0);
    for (std::size_t to = 0; to < performance.stage.actor_count(); ++to) {
        if (to == from) continue;
        others->addAction(text_of(performance.stage.cast[to].name).replace("&", "&&"), [&document, from, to] {
            document.edit(QObject::tr("Copy a performance"),
                          [&](scene::Scene& scene, const grammar::ParseTree&) {
                              copy_performance(scene, document.performance(), from, to);
                          });
        });
    }
}

void correct_joints(QWidget& window, Document& document, std::size_t number) {
    const scene::Actor actor = document.scene().actors[number];
    try {
        const auto model = document.assets().model(document.scene().folder / *actor.model);
        const std::optional<scene::JointNames> joints = ask_for_joints(window, *model, actor.joints);
        if (!joints || joints == actor.joints) return;
        document.edit(QObject::tr("Correct joints"),
                      [&](scene::Scene& scene, const grammar::ParseTree& tree) {
                          remember_attachments(scene, tree);
                          scene.actors[number].joints = *joints;
                      });
    } catch (const std::runtime_error& error) {
        report_failure(window, QObject::tr("The model cannot be read."), error);
    }
}

}  // namespace

QMenu& new_menu(QWidget& window) {
    auto* menu = new QMenu(&window);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return *menu;
}

void offer_for_figure(QWidget& window, Document& document, Playback& playback, const ShownFigure& figure,
                      const QPoint& on_screen) {
    const std::size_t number = figure.actor;
    document.select(document.performance().stage.cast[number].id);
    if (document.performance().stage.cast[number].is_extra()) return;
    playback.pause();
    QMenu& menu = new_menu(window);
    add_passages(menu, document, number, playback.time());
    menu.addSeparator();
    add_clips(menu, QObject::tr("Play a clip here"), document,
              [&document, &playback, figure](const std::string& pin) {
                  const scene::Stroke dot{
                      .points = {figure.mark.at}, .as = pin, .on = {{figure.anchor, scene::Part::feet}}};
                  std::string id;
                  const auto add = [&](scene::Scene& scene, const grammar::ParseTree& tree) {
                      id = add_stroke(scene, tree, document.performance().stage, dot);
                  };
                  if (document.edit(QObject::tr("Play a clip"), add))
                      play_stroke(playback, document.scene(), document.performance(), id);
              });
    add_copying(menu, document, number);
    if (document.scene().actors[number].model) {
        menu.addAction(QObject::tr("Joints…"),
                       [&window, &document, number] { correct_joints(window, document, number); });
        menu.addAction(QObject::tr("Use a generated body"), [&document, number] {
            document.edit(QObject::tr("Use a generated body"),
                          [&](scene::Scene& scene, const grammar::ParseTree& tree) {
                              remember_attachments(scene, tree);
                              scene.actors[number].model.reset();
                              scene.actors[number].joints.clear();
                              scene.actors[number].hide.clear();
                          });
        });
    }
    menu.popup(on_screen);
}

void offer_readings(QWidget& window, Document& document, Playback& playback, std::size_t number,
                    const QPoint& on_screen) {
    const scene::Stroke& stroke = document.scene().strokes[number];
    document.select(stroke.id);
    if (stroke.pen == scene::Pen::cue) {
        document.edit(QObject::tr("Switch a cue"), [&](scene::Scene& scene, const grammar::ParseTree&) {
            scene::CueMode& mode = scene.strokes[number].mode;
            mode = mode == scene::CueMode::together ? scene::CueMode::after : scene::CueMode::together;
        });
        return;
    }
    if (document.performance().tree.readings[number].overhead)
        return offer_for_sign(window, document, playback, number, on_screen);
    const auto pin = [&document, &playback, number](const std::optional<std::string>& action) {
        document.edit(QObject::tr("Change a reading"),
                      [&](scene::Scene& scene, const grammar::ParseTree& tree) {
                          remember_attachments(scene, tree);
                          pin_action(scene.strokes[number], action);
                      });
        play_stroke(playback, document.scene(), document.performance(), document.scene().strokes[number].id);
    };
    QMenu& menu = new_menu(window);
    if (stroke.as) menu.addAction(QObject::tr("as drawn"), [pin] { pin(std::nullopt); });
    for (const std::string& action : document.performance().tree.readings[number].others)
        menu.addAction(spoken(action), [pin, action] { pin(action); });
    for (const std::string& action : own_gestures(document.performance(), number))
        menu.addAction(spoken(action), [pin, action] { pin(action); });
    add_clips(menu, QObject::tr("clip"), document, pin);
    menu.isEmpty() ? menu.deleteLater() : menu.popup(on_screen);
}

}  // namespace cueline::studio
