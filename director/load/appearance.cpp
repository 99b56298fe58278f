#include "director/load/appearance.h"

#include <fmt/format.h>

#include "scene/json_document.h"

namespace cueline::director {
namespace {

using scene::Appearance;
using scene::BodyKind;

constexpr double tallest_child = 1.45;  // metres, of one whose kind is not given

template <class Value>
Value any_of(Dice& dice, std::initializer_list<Value> values) {
    return std::data(values)[dice.below(values.size())];
}

/// The same numbers are thrown whatever the kind, so that changing that keeps the rest of the family look.
Appearance varied(BodyKind kind, Dice& dice) {
    using enum scene::HairStyle;
    using scene::Bottom, scene::HairColor, scene::Physique;
    Appearance it{kind};
    it.skin = scene::SkinTone(dice.below(scene::count_of<scene::SkinTone>));
    it.shade = std::uint8_t(dice.below(4));
    it.build = any_of(dice, {Physique::slim, Physique::average, Physique::average});
    it.hair = it.is_female() ? any_of(dice, {bob, loose, bun, ponytail, curly, bob, loose, ponytail})
                             : any_of(dice, {cropped, parted, curly, parted, cropped, parted});
    it.hair_color = it.skin <= scene::SkinTone::fair
                        ? any_of(dice, {HairColor::brown, HairColor::red, HairColor::blond, HairColor::black})
                        : any_of(dice, {HairColor::black, HairColor::black, HairColor::brown});
    it.beard = dice.below(6) == 5 && kind == BodyKind::man;
    it.top = any_of(dice, {scene::Top::t_shirt, scene::Top::sweater});
    const bool has_bare_knees = dice.below(5) < 2;
    it.bottom = !has_bare_knees  ? Bottom::trousers
                : it.is_female() ? Bottom::skirt
                : it.is_child()  ? Bottom::shorts
                                 : Bottom::trousers;
    return it;
}

template <class Choice>
std::optional<Choice> chosen(const std::optional<std::string>& name) {
    return name ? scene::named<Choice>(*name) : std::nullopt;
}

}  // namespace

std::optional<bool> seems_female(const scene::Actor& actor) {
    static const std::map<std::string, bool> known = [] {
        std::map<std::string, bool> words;
        scene::JsonDocument document(first_names(), "first_names.json");
        for (const auto& [sex, list] : document.root().members()) {
            for (const scene::JsonValue& word : list.items()) words[word.text()] = sex == "female";
        }
        return words;
    }();
    std::vector<std::string> words = actor.traits;
    const std::string name = actor.name.value_or(actor.id);
    words.push_back(name.substr(0, name.find_first_of(" ._0123456789")));
    for (const std::string& word : words) {
        if (const auto found = known.find(scene::lowered(word)); found != known.end()) return found->second;
    }
    return actor.voice.name ? std::optional(*actor.voice.name == scene::voice_names[0]) : std::nullopt;
}

Appearance appearance_of(const scene::Actor& actor, std::size_t place, scene::Color color) {
    const scene::BodyChoices& body = actor.body;
    const auto has_trait = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::find_first_of(actor.traits, words, {}, scene::lowered) != actor.traits.end();
    };
    const bool is_female = seems_female(actor).value_or(place % 2 == 0);
    const bool is_small = actor.height.value_or(scene::standard_height) < tallest_child;
    const std::optional<BodyKind> kind = chosen<BodyKind>(body.kind);
    const BodyKind likely = is_small ? (is_female ? BodyKind::girl : BodyKind::boy)
                                     : (is_female ? BodyKind::woman : BodyKind::man);
    Dice dice(0, fmt::format("{} {} {} {}", color.red, color.green, color.blue, actor.color ? 0 : place / 8));
    Appearance it = varied(kind.value_or(likely), dice);

    if (!it.is_child() && has_trait({"elderly", "old"})) it.age = scene::Age::old;
    if (it.is_child() && actor.height)
        it.age = *actor.height < 1.15 ? scene::Age::young : is_small ? scene::Age::middle : scene::Age::old;
    const auto take = [&]<class Choice>(Choice& choice, const std::optional<std::string>& name) {
        choice = chosen<Choice>(name).value_or(choice);
    };
    take(it.age, body.age);
    if (it.age == scene::Age::old && !it.is_child()) it.hair_color = scene::HairColor::grey;
    it.beard = body.beard.value_or(it.beard && it.age != scene::Age::young);
    it.coat = body.coat.value_or(false);
    take(it.build, body.build), take(it.skin, body.skin), take(it.hair, body.hair);
    take(it.hair_color, body.hair_color), take(it.top, body.top), take(it.bottom, body.bottom),
        take(it.hat, body.hat);
    it.has_standard_frame = !kind && it.is_child() && it.build != scene::Physique::heavy;
    return it;
}

Appearance appearance_of_an_extra(Dice& dice) {
    Appearance it = varied(any_of(dice, {BodyKind::woman, BodyKind::man}), dice);
    it.build = scene::Physique::average;  // so that a crowd shares most of its pieces
    it.coat = dice.below(5) == 0;
    it.hat = dice.below(8) == 0 ? any_of(dice, {scene::Hat::cap, scene::Hat::brimmed}) : scene::Hat::none;
    if (dice.below(7) == 0) it.hair_color = scene::HairColor::grey;
    return it;
}

}  // namespace cueline::director
