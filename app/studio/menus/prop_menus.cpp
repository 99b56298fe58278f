#include "app/studio/menus/prop_menus.h"

#include <QGridLayout>
#include <QToolButton>
#include <QWidgetAction>

#include "app/studio/editing/naming.h"
#include "app/studio/editing/posing.h"
#include "app/studio/icons.h"
#include "app/studio/menus/kind_picture.h"
#include "app/studio/qt_types.h"
#include "planner/objects/kinds.h"
#include "scene/interiors.h"
#include "scene/text.h"

namespace cueline::studio {

namespace {

using ChooseKind = std::function<void(const std::string& kind)>;

/// A grid of the pictures of that group's kinds.
void add_group(QMenu& palette, QMenu& menu, const std::string& group, const ChooseKind& choose) {
    constexpr int columns = 5;
    constexpr int side = 64;  // pixels
    auto* sheet = new QWidget;
    auto* grid = new QGridLayout(sheet);
    grid->setSpacing(2);
    for (const auto& [name, kind] : planner::built_in_kinds()) {
        if (std::ranges::count(kind->groups, group) == 0) continue;
        auto* button = new QToolButton;
        button->setText(spoken(name));
        button->setIcon(QPixmap::fromImage(picture_of_kind(kind, int(side * menu.devicePixelRatioF()))));
        button->setIconSize({side, side});
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
        button->setAutoRaise(true);
        QObject::connect(button, &QToolButton::clicked, &menu, [&palette, &menu, choose, name = name] {
            menu.close();
            palette.close();
            choose(name);
        });
        grid->addWidget(button, grid->count() / columns, grid->count() % columns);
    }
    auto* holder = new QWidgetAction(&menu);
    holder->setDefaultWidget(sheet);
    menu.addAction(holder);
}

}  // namespace

QMenu* make_palette(QWidget* parent, const std::function<void(const std::string& kind)>& choose) {
    auto* menu = new QMenu(parent);
    for (const char* name : {"door", "window", "table", "chair", "lamp", "crate"}) {
        menu->addAction(dot_icon(color_of(planner::built_in_kinds().at(name)->color)), spoken(name),
                        [choose, name] { choose(name); });
    }
    menu->addSeparator();
    std::set<std::string> groups;
    for (const auto& [name, kind] : planner::built_in_kinds())
        groups.insert(kind->groups.begin(), kind->groups.end());
    for (const std::string& group : groups) {
        QMenu* shelf = menu->addMenu(text_of(scene::capitalised(scene::spoken(group))));
        QObject::connect(
            shelf, &QMenu::aboutToShow, shelf, [=] { add_group(*menu, *shelf, group, choose); },
            Qt::SingleShotConnection);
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
            if (key == scene::switch_state ? !is_a_switch(*other.kind) : !other.kind->is("opening")) continue;
            offer(spoken(key) + " " +
                      text_of(name_of_entry(document.scene(), document.performance(), other.id))
                          .replace("&", "&&"),
                  entry.second == scene::StateValue(other.id),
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
