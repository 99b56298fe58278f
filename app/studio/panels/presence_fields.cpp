// The fields that say how an actor starts, and when they enter and leave.
#include "app/studio/editing/presence.h"
#include "app/studio/panels/sheet_writer.h"
#include "scene/limits.h"

namespace cueline::studio {
namespace {

using scene::Scene;

bool is_anothers(const Scene& scene, const scene::Actor& actor, const std::string& prop) {
    return std::ranges::any_of(scene.actors, [&](const scene::Actor& other) {
        return &other != &actor &&
               (other.starts.on == prop || std::ranges::count(other.starts.holding, prop) > 0);
    });
}

void add_posture(Sheet& sheet, const scene::Actor& actor, const scene::CastMember& member,
                 const scene::Stage& stage) {
    const SheetWriter writer(sheet, &Scene::actors, actor);
    const bool is_seated = stage[member.posture].on_seat;
    Field::Choice posture{
        {}, stage[member.posture].name, writer.setter([](scene::Actor& each, const std::string& name) {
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
    sheet.fields.push_back(field_for(file_key(actor.starts, &scene::Starts::posture), posture));
}

void add_perch(Sheet& sheet, const Scene& scene, std::size_t number,
               const director::Performance& performance) {
    const scene::Actor& actor = scene.actors[number];
    Field::Choice perch{{{tr("the floor"), ""}},
                        actor.starts.on.value_or(""),
                        [number, &performance](Scene& changed, const std::string& id) {
                            start_on(changed, performance, number, unless_empty(id));
                        }};
    for (const scene::StagedProp& prop : performance.stage.set.props) {
        if (!prop.kind->seats.empty() || prop.kind->sitters > 1 ||
            ((prop.kind->is("seat") || prop.kind->is("surface")) && !is_anothers(scene, actor, prop.id)))
            perch.options.emplace_back(text_of(prop.name), prop.id);
    }
    if (perch.options.size() > 1 || actor.starts.on)
        sheet.fields.push_back({tr("On"), perch, tr("The seat, bed, vehicle or surface that they start on")});
}

/// The first thing is in the right hand, so the left is offered only once that is full.
void add_loads(Sheet& sheet, const Scene& scene, const scene::Actor& actor, const scene::Set& set) {
    SheetWriter writer(sheet, &Scene::actors, actor);
    const std::vector<std::string>& held = actor.starts.holding;
    for (std::size_t hand = 0; hand < 2 && hand <= held.size(); ++hand) {
        Field::Choice load{{{tr("nothing"), ""}},
                           hand < held.size() ? held[hand] : "",
                           writer.setter([hand](scene::Actor& each, const std::string& id) {
                               each.starts.holding.resize(2);
                               each.starts.holding[hand] = id;
                               std::erase(each.starts.holding, "");
                           })};
        for (const scene::StagedProp& prop : set.props) {
            const bool is_free =
                std::ranges::count(held, prop.id) == 0 && !is_anothers(scene, actor, prop.id);
            if (prop.id == load.value || (prop.kind->is("portable") && is_free))
                load.options.emplace_back(text_of(prop.name), prop.id);
        }
        if (load.options.size() > 1)
            writer.add(hand == 0 ? tr("Holding") : tr("And holding"), load,
                       hand == 0 ? tr("What they start with in the right hand")
                                 : tr("What they start with in the left hand"));
    }
}

void add_passage(Sheet& sheet, const scene::Actor& actor, Passage passage, double time) {
    SheetWriter writer(sheet, &Scene::actors, actor);
    const auto member = member_for(passage);
    const bool is_set = (actor.*member).has_value();
    writer.add(member,
               Field::Number{is_set && time < HUGE_VAL ? std::optional(time) : std::nullopt, 0,
                             scene::limits::seconds,
                             passage == Passage::entrance && !is_set ? tr("there from the start")
                             : time < HUGE_VAL                       ? tr("as they are told")
                                                                     : tr("never"),
                             writer.setter([member](scene::Actor& each, std::optional<double> seconds) {
                                 each.*member = seconds;
                             })});
}

}  // namespace

void describe_presence(Sheet& sheet, const Scene& scene, std::size_t number,
                       const director::Performance& performance) {
    const scene::Actor& actor = scene.actors[number];
    add_posture(sheet, actor, performance.stage.cast[number], performance.stage);
    add_perch(sheet, scene, number, performance);
    add_loads(sheet, scene, actor, performance.stage.set);
    for (const Passage passage : {Passage::entrance, Passage::exit})
        add_passage(sheet, actor, passage, time_of_passage(performance, number, passage));
}

}  // namespace cueline::studio
