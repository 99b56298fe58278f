// The fields of actors, crowds, rooms, props and the scene itself.
#include "app/studio/editing/crowd_edits.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/renaming.h"
#include "app/studio/panels/sheet_writer.h"
#include "director/load/crowds.h"
#include "scene/set_meshes.h"

namespace cueline::studio {
namespace {

using scene::Scene;

/// Those that are shown are ticked. A hidden name that the model lacks is listed too, so that it can be taken
/// back.
template <class Entry>
void add_meshes(SheetWriter<Entry>& writer, const Entry& entry, const std::vector<std::string>& names) {
    std::map<std::string, bool> shown;
    for (const std::string& name : names) shown[name] = true;
    for (const std::string& name : entry.hide) shown[name] = false;
    if (shown.size() < 2 && entry.hide.empty()) return;
    const auto set = [](Entry& each, const Field::Checklist::Item& mesh) {
        std::erase(each.hide, mesh.first);
        if (!mesh.second) each.hide.push_back(mesh.first);
    };
    writer.add(tr(file_key(entry, &Entry::hide).label),
               Field::Checklist{{shown.begin(), shown.end()}, writer.setter(set)},
               tr("The model's meshes. Those without a tick are left out"));
}

void describe_actor(Sheet& sheet, const Scene& scene, std::size_t number,
                    const director::Performance& performance) {
    using scene::Actor;
    const Actor& actor = scene.actors[number];
    const scene::CastMember& member = performance.stage.cast[number];
    const scene::ActionLibrary& actions = *performance.stage.actions;
    sheet.title = tr("Actor: ") + text_of(member.name);
    SheetWriter writer(sheet, &Scene::actors, actor);
    writer.add(&Actor::name,
               Field::Text{member.name, [id = actor.id](Scene& changed, const std::string& name) {
                               rename_actor(changed, id, name);
                           }});
    writer.add(&Actor::height, QString::number(member.height));
    writer.add(&Actor::color, member.color);
    describe_mark(sheet, scene, performance, actor.id);

    Field::Choice mood{{},
                       actor.mood.value_or(actions[actions.serving(scene::Need::composure)].name),
                       writer.setter([](Actor& each, const std::string& name) { each.mood = name; })};
    for (const scene::ActionId id : actions.ids()) {
        if (actions[id].mood) mood.options.emplace_back(spoken(actions[id].name), actions[id].name);
    }
    writer.add(&Actor::mood, mood);
    writer.add(&Actor::acting);
    describe_presence(sheet, scene, number, performance);
    describe_character(sheet, scene, actor);
    if (!actor.model) describe_body(sheet, actor, member.appearance);
    if (actor.model) add_meshes(writer, actor, member.mesh_names);
}

void describe(Sheet& sheet, const scene::Crowd& crowd, const Scene& scene,
              const director::Performance& performance) {
    using scene::Crowd;
    using scene::Pastime;
    sheet.title = tr("Crowd: ") + text_of(crowd.name.value_or(crowd.id));
    SheetWriter writer(sheet, &Scene::crowds, crowd);
    writer.add(&Crowd::name, crowd.id);
    writer.add(&Crowd::count, Field::Number{double(crowd.count),
                                            1,
                                            double(extras_left_for(scene, crowd.id)),
                                            {},
                                            writer.setter([](Crowd& each, std::optional<double> count) {
                                                each.count = std::uint64_t(std::round(*count));
                                            })});

    Field::Choice does{
        {}, std::string(name_of(crowd.does)), writer.setter([](Crowd& each, const std::string& name) {
            each.does = scene::named<Pastime>(name).value();
        })};
    for (const std::string_view name : scene::names<Pastime>) does.options.emplace_back(spoken(name), name);
    writer.add(&Crowd::does, does);

    if (crowd.does == Pastime::watch) {
        Field::Choice watches{
            {{tr(file_key(crowd, &Crowd::watches).otherwise), ""}},
            crowd.watches.value_or(""),
            writer.setter([](Crowd& each, const std::string& id) { each.watches = unless_empty(id); })};
        for (const scene::Actor& each : scene.actors)
            watches.options.emplace_back(text_of(each.name.value_or(each.id)), each.id);
        for (const scene::Prop& each : scene.props)
            watches.options.emplace_back(text_of(each.name.value_or(each.id)), each.id);
        writer.add(&Crowd::watches, watches);
    }
    describe_area(sheet, performance, crowd.id, crowd.outline);
    writer.add(&Crowd::elevation);
    writer.add(&Crowd::color, crowd.color.value_or(director::default_crowd_color));
}

template <class Entry>
void add_ground(SheetWriter<Entry>& writer, const Entry& entry) {
    Field::Choice ground{
        {}, std::string(name_of(entry.ground)), writer.setter([](Entry& each, const std::string& name) {
            each.ground = scene::named<scene::Ground>(name).value();
        })};
    for (const std::string_view name : scene::names<scene::Ground>)
        ground.options.emplace_back(spoken(name), name);
    writer.add(&Entry::ground, ground);
}

void describe(Sheet& sheet, const scene::Room& room, const director::Performance& performance) {
    using scene::Room;
    sheet.title = tr("Room: ") + text_of(room.name.value_or(room.id));
    SheetWriter writer(sheet, &Scene::rooms, room);
    writer.add(&Room::name, room.id);
    describe_area(sheet, performance, room.id, room.outline);
    writer.add(&Room::elevation);
    writer.add(&Room::walls);
    add_ground(writer, room);
    writer.add(&Room::floor_color, floor_color(room));
    if (room.walls) writer.add(&Room::wall_color, room.wall_color.value_or(scene::plaster));
}

void describe_prop(Sheet& sheet, const Scene& scene, std::size_t number,
                   const director::Performance& performance) {
    using scene::Prop;
    const Prop& prop = scene.props[number];
    const scene::StagedProp& staged = performance.stage.set.props[number];
    sheet.title = tr("Prop: ") + text_of(staged.name);
    SheetWriter writer(sheet, &Scene::props, prop);
    writer.add(&Prop::name, staged.name);
    describe_mark(sheet, scene, performance, prop.id);
    const scene::Range& side = file_key(prop, &Prop::size).range.value();
    for (int axis = 0; axis < 3 && !staged.is_terrain(); ++axis) {
        writer.add(
            tr(std::array{"Width (m)", "Height (m)", "Depth (m)"}[axis]),
            Field::Number{staged.size[axis],
                          side.least,
                          side.greatest,
                          {},
                          writer.setter([axis, size = staged.size](Prop& each, std::optional<double> metres) {
                              each.size.emplace(size)[axis] = *metres;
                          })});
    }
    writer.add(&Prop::color, staged.color);
    if (prop.model || prop.furniture) add_meshes(writer, prop, staged.mesh_names);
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
    if (const auto actor = find_actor(scene, id)) describe_actor(sheet, scene, *actor, performance);
    if (const scene::Crowd* crowd = entry_called(scene.crowds, id))
        describe(sheet, *crowd, scene, performance);
    if (const auto room = find_room(scene, id)) describe(sheet, scene.rooms[*room], performance);
    if (const auto prop = find_prop(scene, id)) describe_prop(sheet, scene, *prop, performance);
    return !sheet.title.isEmpty();
}

Sheet sheet_for(const Scene& scene, const director::Performance& performance, const std::string& id) {
    Sheet sheet;
    if (describe_staging(sheet, scene, performance, id) || describe_action(sheet, scene, performance, id) ||
        describe_film(sheet, scene, performance, id))
        return sheet;
    sheet.title = tr("Scene");
    SheetWriter<Scene> writer(sheet, scene);
    Field::Choice hour{{}, std::string(name_of(scene.time_of_day)), [](Scene& each, const std::string& name) {
                           each.time_of_day = scene::named<scene::TimeOfDay>(name).value();
                       }};
    for (const std::string_view name : scene::names<scene::TimeOfDay>)
        hour.options.emplace_back(spoken(name), name);
    writer.add(&Scene::time_of_day, hour);
    writer.add(&Scene::duration);
    writer.add(&Scene::seed,
               Field::Number{double(scene.seed), 0, 1e9, {}, [](Scene& each, std::optional<double> seed) {
                                 each.seed = std::uint64_t(*seed);
                             }});
    writer.add(&Scene::sound_effects);
    add_ground(writer, scene);
    writer.add(&Scene::ground_color, scene.ground_color.value_or(usual_color(scene.ground)));
    writer.add(tr("Select anything, in the view or on the timeline, to change it here."), Field::Note());
    return sheet;
}

}  // namespace cueline::studio
