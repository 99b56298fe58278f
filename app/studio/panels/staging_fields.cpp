// The fields of actors, rooms, props and the scene itself.
#include <QRegularExpression>

#include "app/studio/editing/edits.h"
#include "app/studio/editing/renaming.h"
#include "app/studio/panels/sheet_writer.h"
#include "director/acting/role.h"
#include "scene/limits.h"

namespace cueline::studio {
namespace {

namespace limits = scene::limits;
using scene::Scene;

void describe(Sheet& sheet, const scene::Actor& actor, const scene::CastMember& member) {
    using scene::Actor;
    sheet.title = tr("Actor: ") + text_of(member.name);
    SheetWriter writer(sheet, &Scene::actors, actor);
    writer.add(tr("Name"), Field::Text{member.name, [id = actor.id](Scene& scene, const std::string& name) {
                                           rename_actor(scene, id, name);
                                       }});
    writer.number(tr("Height (m)"), &Actor::height, limits::least_height, limits::greatest_height);
    writer.add(tr("Colour"), Field::Tint{member.color, writer.setter([](Actor& each, scene::Color color) {
                                             each.color = color;
                                         })});

    const auto unless_empty = [](const std::string& text) {
        return text.empty() ? std::nullopt : std::optional(text);
    };
    Field::Choice role{
        {{tr("none"), ""}}, actor.role.value_or(""), writer.setter([=](Actor& each, const std::string& name) {
            each.role = unless_empty(name);
        })};
    for (const auto& [file, text] : director::built_in_roles()) {
        const std::string name = std::filesystem::path(file).stem().string();
        role.options.emplace_back(spoken(name), name);
    }
    if (actor.role && !director::is_built_in_role(*actor.role))
        role.options.emplace_back(text_of(*actor.role), *actor.role);
    writer.add(tr("Role"), role, tr("What they do when nothing is drawn or said"));

    QStringList traits;
    for (const std::string& trait : actor.traits) traits << text_of(trait);
    writer.add(
        tr("Traits"),
        Field::Text{traits.join(", ").toStdString(), writer.setter([](Actor& each, const std::string& words) {
                        each.traits.clear();
                        for (const QString& word :
                             text_of(words).split(QRegularExpression("[,\\s]+"), Qt::SkipEmptyParts))
                            each.traits.push_back(word.toStdString());
                    })},
        tr("Words such as hurried, stealthy, elderly, or happy child"));

    Field::Choice voice{
        {{tr("any"), ""}},
        actor.voice.name.value_or(""),
        writer.setter([=](Actor& each, const std::string& name) { each.voice.name = unless_empty(name); })};
    for (const std::string_view name : scene::voice_names) voice.options.emplace_back(text_of(name), name);
    writer.add(tr("Voice"), voice);
}

void describe(Sheet& sheet, const scene::Room& room) {
    using scene::Room;
    sheet.title = tr("Room: ") + text_of(room.name.value_or(room.id));
    SheetWriter writer(sheet, &Scene::rooms, room);
    writer.text(tr("Name"), &Room::name, room.id);
    writer.number(tr("Elevation (m)"), &Room::elevation, 0, limits::prop_size);
    writer.add(tr("Has walls"),
               Field::Flag{room.walls, writer.setter([](Room& each, bool walls) { each.walls = walls; })});
}

void describe(Sheet& sheet, const scene::Prop& prop, const scene::StagedProp& staged) {
    using scene::Prop;
    sheet.title = tr("Prop: ") + text_of(staged.name);
    SheetWriter writer(sheet, &Scene::props, prop);
    writer.text(tr("Name"), &Prop::name, staged.name);
    for (int axis = 0; axis < 3 && !staged.is_terrain(); ++axis) {
        writer.add(
            tr(std::array{"Width (m)", "Height (m)", "Depth (m)"}[axis]),
            Field::Number{staged.size[axis],
                          0.005,
                          limits::prop_size,
                          {},
                          writer.setter([axis, size = staged.size](Prop& each, std::optional<double> metres) {
                              each.size.emplace(size)[axis] = *metres;
                          })});
    }
    writer.add(tr("Above the ground (m)"),
               Field::Number{
                   prop.at.y(),
                   -limits::prop_size,
                   limits::prop_size,
                   {},
                   writer.setter([](Prop& each, std::optional<double> metres) { each.at.y() = *metres; })});
    writer.add(
        tr("Colour"),
        Field::Tint{staged.color, writer.setter([](Prop& each, scene::Color color) { each.color = color; })});
    for (const auto& entry : staged.start.state) {
        if (const bool* truth = std::get_if<bool>(&entry.second))
            writer.add(tr("Is ") + spoken(entry.first),
                       Field::Flag{*truth, writer.setter([key = entry.first](Prop& each, bool now) {
                                       each.state[key] = now;
                                   })});
    }
}

}  // namespace

bool describe_staging(Sheet& sheet, const Scene& scene, const director::Performance& performance,
                      const std::string& id) {
    if (const auto actor = find_actor(scene, id))
        describe(sheet, scene.actors[*actor], performance.stage.cast[*actor]);
    if (const auto room = find_room(scene, id)) describe(sheet, scene.rooms[*room]);
    if (const auto prop = find_prop(scene, id))
        describe(sheet, scene.props[*prop], performance.stage.set.props[*prop]);
    return !sheet.title.isEmpty();
}

Sheet sheet_for(const Scene& scene, const director::Performance& performance, const std::string& id) {
    Sheet sheet;
    if (describe_staging(sheet, scene, performance, id) || describe_action(sheet, scene, performance, id) ||
        describe_film(sheet, scene, performance, id))
        return sheet;
    return {
        tr("Scene"),
        {{tr("Length (s)"),
          Field::Number{scene.duration, 0, limits::seconds, tr("until all is done"),
                        [](Scene& each, std::optional<double> seconds) { each.duration = seconds; }},
          tr("The scene lasts at least this long, and roles go on until then")},
         {tr("Variation"),
          Field::Number{double(scene.seed),
                        0,
                        1e9,
                        {},
                        [](Scene& each, std::optional<double> seed) { each.seed = std::uint64_t(*seed); }},
          tr("Another number varies how actors idle, and what roles choose")},
         {tr("Select anything, in the view or on the timeline, to change it here."), Field::Note()}}};
}

}  // namespace cueline::studio
