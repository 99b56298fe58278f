#include "director/adaptation/location.h"

#include "grammar/english/thesaurus.h"
#include "scene/json_document.h"

namespace cueline::director {
namespace {

struct LocationWords {
    struct Set {
        std::string name;
        scene::Vec3 middle;
        bool is_outdoors = false;
        std::vector<std::string> words;
    };
    std::vector<Set> sets;
    std::array<std::string, 2> usual;                              ///< indoors and outdoors
    std::map<std::string, std::optional<scene::TimeOfDay>> times;  ///< none for the same as before
};

LocationWords read_location_words() {
    scene::JsonDocument document(location_words(), "locations.json");
    scene::JsonValue root = document.root();
    LocationWords known{.usual = {root.at("indoors").text(), root.at("outdoors").text()}};
    for (auto& [name, entry] : root.at("sets").members()) {
        const std::vector<scene::JsonValue> middle = entry.at("middle").items();
        LocationWords::Set& set = known.sets.emplace_back(
            LocationWords::Set{name,
                               {middle.at(0).number(-100, 100), 0, middle.at(1).number(-100, 100)},
                               entry.find("outdoors").has_value()});
        for (const scene::JsonValue& word : entry.at("words").items()) set.words.push_back(word.text());
    }
    for (const auto& [time, words] : root.at("times").members()) {
        for (const scene::JsonValue& word : words.items())
            known.times[word.text()] = scene::named<scene::TimeOfDay>(time);
    }
    for (const scene::JsonValue& word : root.at("same_time").items()) known.times[word.text()] = std::nullopt;
    return known;
}

}  // namespace

Location location_of(std::string_view heading, scene::TimeOfDay before) {
    static const LocationWords known = read_location_words();
    Location location;
    std::optional<bool> is_outdoors;
    std::vector<std::string> place;
    bool is_timed = false;
    for (const grammar::Word& word : grammar::words_of(heading)) {
        const std::string& text = word.text;
        if (place.empty() &&
            (text == "int" || text == "ext" || text == "est" || text == "i" || text == "e")) {
            is_outdoors = is_outdoors.value_or(text.starts_with('e'));
        } else if (!place.empty() && known.times.contains(text)) {
            if (known.times.at(text) || !is_timed)
                location.time_of_day = known.times.at(text).value_or(before);
            is_timed = true;
        } else if (text != "," && !word.is_quoted) {
            place.push_back(text);
            if (!is_timed) location.place.append(location.place.empty() ? "" : " ").append(text);
        }
    }
    const auto set_with = [&](const std::string& word) {
        return std::ranges::find_if(known.sets, [&](const LocationWords::Set& it) {
            return it.is_outdoors == is_outdoors.value_or(it.is_outdoors) &&
                   std::ranges::count(it.words, word) > 0;
        });
    };
    const auto is_listed = [&](const std::string& word) { return set_with(word) != known.sets.end(); };
    // In "SCHOOL - KITCHEN", the last place is the nearest.
    const auto listed = std::ranges::find_if(place.rbegin(), place.rend(), is_listed);
    std::optional<std::string> word = listed != place.rend() ? std::optional(*listed) : std::nullopt;
    for (auto each = place.rbegin(); each != place.rend() && !word; ++each)
        word = grammar::noun_like(*each, 1, is_listed);
    const auto set = word ? set_with(*word)
                          : std::ranges::find(known.sets, known.usual[is_outdoors.value_or(false) ? 1 : 0],
                                              &LocationWords::Set::name);
    location.set = set->name;
    location.middle = set->middle;
    return location;
}

}  // namespace cueline::director
