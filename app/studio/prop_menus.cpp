#include "app/studio/prop_menus.h"

#include "app/studio/editing/posing.h"
#include "app/studio/icons.h"
#include "app/studio/qt_types.h"
#include "planner/objects/kinds.h"

namespace cueline::studio {

QMenu* make_palette(QWidget* parent, const std::function<void(const std::string& kind)>& choose) {
    auto* menu = new QMenu(parent);
    for (const auto& [name, kind] : planner::built_in_kinds()) {
        if (!kind->pieces.empty() && !kind->is("level"))
            menu->addAction(dot_icon(color_of(kind->color)), spoken(name),
                            [choose, name = name] { choose(name); });
    }
    return menu;
}

void offer_for_prop(QWidget* parent, Document& document, std::size_t number, double time,
                    const QPoint& on_screen) {
    const scene::Set& set = document.performance().stage.set;
    const scene::StagedProp& prop = set.props[number];
    document.select(prop.id);
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](const QString& text, bool checked,
                           const std::function<void(scene::Prop&)>& change) {
        QAction* action = menu->addAction(text, [&document, number, change] {
            document.edit(
                QObject::tr("Set a prop's state"),
                [&](scene::Scene& scene, const grammar::ParseTree&) { change(scene.props[number]); });
        });
        action->setCheckable(true);
        action->setChecked(checked);
    };
    for (const auto& entry : prop.start.state) {
        const std::string& key = entry.first;
        if (const bool* truth = std::get_if<bool>(&entry.second)) {
            offer(spoken(key), *truth,
                  [key, now = *truth](scene::Prop& changed) { changed.state[key] = !now; });
            continue;
        }
        for (const scene::StagedProp& other : set.props) {
            if (!other.kind->is("opening")) continue;
            offer(spoken(key) + " " + text_of(other.id), entry.second == scene::StateValue(other.id),
                  [key, id = other.id](scene::Prop& changed) { changed.state[key] = id; });
        }
    }
    for (const auto& obstacle : prop.kind->obstacles) {
        const std::string& key = obstacle.first;
        offer(QObject::tr("actors do not know if it is %1").arg(spoken(key)),
              std::ranges::count(prop.hidden, key) > 0, [key](scene::Prop& changed) {
                  if (std::erase(changed.hidden, key) == 0) changed.hidden.push_back(key);
              });
    }
    menu->addSeparator();
    const scene::PropPose now = document.performance().take.prop(number, time);
    const auto offer_key = [&](const QString& text, const scene::Key& key) {
        menu->addAction(text, [&document, key, time] {
            std::string id;
            const auto add = [&](scene::Scene& scene, const grammar::ParseTree&) {
                id = set_key(scene, document.performance(), key, time);
            };
            if (document.edit(QObject::tr("Key a prop"), add)) document.select(id);
        });
    };
    offer_key(
        now.is_seen ? QObject::tr("Hide from the playhead on") : QObject::tr("Show from the playhead on"),
        {.of = prop.id, .visible = !now.is_seen});
    offer_key(QObject::tr("Key it larger"), {.of = prop.id, .scale = now.scale * 1.5});
    offer_key(QObject::tr("Key it smaller"), {.of = prop.id, .scale = now.scale / 1.5});
    menu->popup(on_screen);
}

}  // namespace cueline::studio
