// The fields of an actor's generated body.
#include "app/studio/panels/sheet_writer.h"

namespace cueline::studio {

void describe_body(Sheet& sheet, const scene::Actor& actor, const scene::Appearance& shown) {
    using scene::Actor, scene::BodyChoices;
    const SheetWriter writer(sheet, &scene::Scene::actors, actor);
    const auto choose = [&](std::optional<std::string> BodyChoices::* member, auto now) {
        const scene::FileKey& key = file_key(actor.body, member);
        Field::Choice choice{
            {}, std::string(name_of(now)), writer.setter([=](Actor& each, const std::string& name) {
                each.body.*member = name;
            })};
        for (const std::string_view name : key.among.words) choice.options.emplace_back(spoken(name), name);
        sheet.fields.push_back(field_for(key, choice));
    };
    const auto tick = [&](std::optional<bool> BodyChoices::* member, bool now) {
        sheet.fields.push_back(field_for(
            file_key(actor.body, member),
            Field::Flag{now, writer.setter([=](Actor& each, bool has_it) { each.body.*member = has_it; })}));
    };
    choose(&BodyChoices::kind, shown.kind);
    if (shown.kind == scene::BodyKind::mannequin) return;
    choose(&BodyChoices::build, shown.build);
    choose(&BodyChoices::age, shown.age);
    choose(&BodyChoices::skin, shown.skin);
    choose(&BodyChoices::hair, shown.hair);
    choose(&BodyChoices::hair_color, shown.hair_color);
    if (shown.kind == scene::BodyKind::man || shown.beard) tick(&BodyChoices::beard, shown.beard);
    choose(&BodyChoices::top, shown.top);
    choose(&BodyChoices::bottom, shown.bottom);
    tick(&BodyChoices::coat, shown.coat);
    choose(&BodyChoices::hat, shown.hat);
}

}  // namespace cueline::studio
