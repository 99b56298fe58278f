// The fields of an actor's role, traits and voice.
#include <QRegularExpression>

#include "app/studio/panels/sheet_writer.h"
#include "director/load/known_traits.h"
#include "director/load/role.h"

namespace cueline::studio {
namespace {

void add_role(SheetWriter<scene::Actor>& writer, const scene::Scene& scene, const scene::Actor& actor) {
    const auto set = [folder = std::filesystem::absolute(scene.folder / ".").lexically_normal()](
                         scene::Actor& each, const std::string& name) {
        const std::filesystem::path file = name;
        each.role =
            unless_empty(file.is_absolute() ? file.lexically_proximate(folder).generic_string() : name);
    };
    Field::Choice role{{{tr(file_key(actor, &scene::Actor::role).otherwise), ""}},
                       actor.role.value_or(""),
                       writer.setter(set),
                       tr("Roles (*.role);;All files (*)")};
    for (const auto& [file, text] : director::built_in_roles()) {
        const std::string name = std::filesystem::path(file).stem().string();
        role.options.emplace_back(spoken(name), name);
    }
    std::set<std::string> files;
    for (const scene::Actor& each : scene.actors) {
        if (each.role && !director::is_built_in_role(*each.role)) files.insert(*each.role);
    }
    for (const std::string& file : files)
        role.options.emplace_back(text_of(std::filesystem::path(file).filename()), file);
    writer.add(&scene::Actor::role, role);
}

bool is_a_known_trait(const std::string& word) {
    return std::ranges::binary_search(director::known_traits(), scene::lowered(word));
}

/// The known ones are ticked. Any other is only something to call the actor by, and is typed.
void add_traits(SheetWriter<scene::Actor>& writer, const scene::Actor& actor) {
    Field::Checklist known{{}, writer.setter([](scene::Actor& each, const Field::Checklist::Item& trait) {
                               std::erase_if(each.traits, [&](const std::string& word) {
                                   return scene::lowered(word) == trait.first;
                               });
                               if (trait.second) each.traits.push_back(trait.first);
                           })};
    for (const std::string& trait : director::known_traits())
        known.items.emplace_back(trait, std::ranges::count(actor.traits, trait, scene::lowered) > 0);
    writer.add(tr("Traits"), known,
               tr("They change how the actor goes when told to, and what they cannot do"));

    QStringList others;
    for (const std::string& trait : actor.traits) {
        if (!is_a_known_trait(trait)) others << text_of(trait);
    }
    const auto set = [](scene::Actor& each, const std::string& words) {
        std::erase_if(each.traits, std::not_fn(is_a_known_trait));
        for (const QString& word : text_of(words).split(QRegularExpression("[,\\s]+"), Qt::SkipEmptyParts)) {
            if (std::ranges::count(each.traits, word.toStdString()) == 0)
                each.traits.push_back(word.toStdString());
        }
    };
    writer.add(tr("Also called"), Field::Text{others.join(", ").toStdString(), writer.setter(set)},
               tr("Any other words by which directions may name them, such as doctor or tall"));
}

void add_voice(Sheet& sheet, const SheetWriter<scene::Actor>& writer, const scene::Voice& voice) {
    constexpr std::array<const char*, scene::voice_names.size()> sounds{"woman", "man", "man, Scottish",
                                                                        "man, robotic"};
    const scene::FileKey& name_key = file_key(voice, &scene::Voice::name);
    Field::Choice speaker{{{tr("to suit the body"), ""}},
                          voice.name.value_or(""),
                          writer.setter([](scene::Actor& each, const std::string& name) {
                              each.voice.name = unless_empty(name);
                          })};
    for (std::size_t i = 0; i < sounds.size(); ++i)
        speaker.options.emplace_back(tr(sounds[i]) + " (" + text_of(scene::voice_names[i]) + ")",
                                     scene::voice_names[i]);
    sheet.fields.push_back(field_for(name_key, speaker));
    for (const auto member : {&scene::Voice::rate, &scene::Voice::pitch, &scene::Voice::volume}) {
        const scene::FileKey& key = file_key(voice, member);
        const auto set = [member](scene::Actor& each, std::optional<double> value) {
            each.voice.*member = *value;
        };
        sheet.fields.push_back(field_for(
            key, Field::Number{
                     voice.*member, key.range.value().least, key.range->greatest, {}, writer.setter(set)}));
    }
}

}  // namespace

void describe_character(Sheet& sheet, const scene::Scene& scene, const scene::Actor& actor) {
    SheetWriter writer(sheet, &scene::Scene::actors, actor);
    add_role(writer, scene, actor);
    add_traits(writer, actor);
    add_voice(sheet, writer, actor.voice);
}

}  // namespace cueline::studio
