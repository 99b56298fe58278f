// The fields of actors, crowds, rooms, props and the scene itself.
#include <QRegularExpression>

#include "app/studio/editing/crowd_edits.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/renaming.h"
#include "app/studio/panels/sheet_writer.h"
#include "director/load/crowds.h"
#include "director/load/role.h"
#include "scene/limits.h"

namespace cueline::studio {
namespace {

namespace limits = scene::limits;
using scene::Scene;

/// The prop that they start on is the one that they are put down on.
void describe_start(Sheet& sheet, const scene::Actor& actor, const scene::CastMember& member,
                    const scene::Stage& stage) {
    using scene::Actor, scene::Starts;
    const SheetWriter writer(sheet, &Scene::actors, actor);
    const bool is_seated = stage[member.posture].on_seat;
    Field::Choice posture{
        {}, stage[member.posture].name, writer.setter([](Actor& each, const std::string& name) {
            each.starts.posture = name;
        })};
    for (const auto& each : stage.actions->postures()) {
        const bool is_offered =
            is_seated ? each->on_seat && actor.starts.on &&
                            stage.set.props[*stage.set.find_prop(*actor.starts.on)].kind->use(each->called) !=
                                nullptr
                      : !each->on_seat;
        if (is_offered) posture.options.emplace_back(spoken(each->name), each->name);
    }
    sheet.fields.push_back(field_for(file_key(actor.starts, &Starts::posture), posture));

    Field::Choice load{{{tr("nothing"), ""}},
                       actor.starts.holding.empty() ? "" : actor.starts.holding[0],
                       writer.setter([](Actor& each, const std::string& id) {
                           each.starts.holding.assign(id.empty() ? 0 : 1, id);
                       })};
    for (const scene::StagedProp& prop : stage.set.props) {
        if (prop.kind->is("portable")) load.options.emplace_back(text_of(prop.name), prop.id);
    }
    if (load.options.size() > 1)
        sheet.fields.push_back(field_for(file_key(actor.starts, &Starts::holding), load));
}

void describe(Sheet& sheet, const scene::Actor& actor, const scene::CastMember& member,
              const scene::Stage& stage) {
    using scene::Actor;
    const scene::ActionLibrary& actions = *stage.actions;
    sheet.title = tr("Actor: ") + text_of(member.name);
    SheetWriter writer(sheet, &Scene::actors, actor);
    writer.add(&Actor::name, Field::Text{member.name, [id = actor.id](Scene& scene, const std::string& name) {
                                             rename_actor(scene, id, name);
                                         }});
    writer.add(&Actor::height, QString::number(member.height));
    writer.add(&Actor::color, member.color);

    Field::Choice mood{{},
                       actor.mood.value_or(actions[actions.serving(scene::Need::composure)].name),
                       writer.setter([](Actor& each, const std::string& name) { each.mood = name; })};
    for (const scene::ActionId id : actions.ids()) {
        if (actions[id].mood) mood.options.emplace_back(spoken(actions[id].name), actions[id].name);
    }
    writer.add(&Actor::mood, mood);
    writer.add(&Actor::acting);
    describe_start(sheet, actor, member, stage);

    Field::Choice role{
        {{tr(file_key(actor, &Actor::role).otherwise), ""}},
        actor.role.value_or(""),
        writer.setter([=](Actor& each, const std::string& name) { each.role = unless_empty(name); })};
    for (const auto& [file, text] : director::built_in_roles()) {
        const std::string name = std::filesystem::path(file).stem().string();
        role.options.emplace_back(spoken(name), name);
    }
    if (actor.role && !director::is_built_in_role(*actor.role))
        role.options.emplace_back(text_of(*actor.role), *actor.role);
    writer.add(&Actor::role, role);

    QStringList traits;
    for (const std::string& trait : actor.traits) traits << text_of(trait);
    writer.add(&Actor::traits, Field::Text{traits.join(", ").toStdString(),
                                           writer.setter([](Actor& each, const std::string& words) {
                                               each.traits.clear();
                                               for (const QString& word : text_of(words).split(
                                                        QRegularExpression("[,\\s]+"), Qt::SkipEmptyParts))
                                                   each.traits.push_back(word.toStdString());
                                           })});

    const scene::FileKey& voice_key = file_key(actor.voice, &scene::Voice::name);
    Field::Choice voice{
        {{tr(voice_key.otherwise), ""}},
        actor.voice.name.value_or(""),
        writer.setter([=](Actor& each, const std::string& name) { each.voice.name = unless_empty(name); })};
    for (const std::string_view name : voice_key.among.words) voice.options.emplace_back(text_of(name), name);
    sheet.fields.push_back(field_for(voice_key, voice));
    if (!actor.model) describe_body(sheet, actor, member.appearance);
}

void describe(Sheet& sheet, const scene::Crowd& crowd, const Scene& scene) {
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
    writer.add(&Crowd::elevation);
    writer.add(&Crowd::color, crowd.color.value_or(director::default_crowd_color));
}

void describe(Sheet& sheet, const scene::Room& room) {
    using scene::Room;
    sheet.title = tr("Room: ") + text_of(room.name.value_or(room.id));
    SheetWriter writer(sheet, &Scene::rooms, room);
    writer.add(&Room::name, room.id);
    writer.add(&Room::elevation);
    writer.add(&Room::walls);
}

void describe(Sheet& sheet, const scene::Prop& prop, const scene::StagedProp& staged) {
    using scene::Prop;
    sheet.title = tr("Prop: ") + text_of(staged.name);
    SheetWriter writer(sheet, &Scene::props, prop);
    writer.add(&Prop::name, staged.name);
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
    writer.add(tr("Above the ground (m)"),
               Field::Number{
                   prop.at.y(),
                   -limits::prop_size,
                   limits::prop_size,
                   {},
                   writer.setter([](Prop& each, std::optional<double> metres) { each.at.y() = *metres; })});
    writer.add(&Prop::color, staged.color);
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
        describe(sheet, scene.actors[*actor], performance.stage.cast[*actor], performance.stage);
    if (const scene::Crowd* crowd = entry_called(scene.crowds, id)) describe(sheet, *crowd, scene);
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
    sheet.title = tr("Scene");
    SheetWriter<Scene> writer(sheet, scene);
    writer.add(&Scene::duration);
    writer.add(&Scene::seed,
               Field::Number{double(scene.seed), 0, 1e9, {}, [](Scene& each, std::optional<double> seed) {
                                 each.seed = std::uint64_t(*seed);
                             }});
    writer.add(tr("Select anything, in the view or on the timeline, to change it here."), Field::Note());
    return sheet;
}

}  // namespace cueline::studio
