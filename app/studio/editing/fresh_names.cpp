#include "app/studio/editing/fresh_names.h"

#include <set>
#include <sstream>

#include <fmt/ranges.h>

#include "app/studio/editing/renaming.h"
#include "director/load/casting.h"
#include "scene/entries.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

/// Hands out words that differ from all others in more than case, since directions do not tell case apart.
class NameRegister {
public:
    void take(const std::string& word) { taken_.insert(scene::folded(word)); }

    /// One of the copy's, which it keeps if it can.
    void reserve(const std::string& word) { reserved_.insert(scene::folded(word)); }

    /// The word itself, unless it is taken. Then it gets the next free number, after `gap`.
    std::string free_form_of(const std::string& word, std::string_view gap) {
        if (!taken_.contains(scene::folded(word))) return word;
        const std::string stem(scene::trimmed(word.substr(0, word.find_last_not_of("0123456789") + 1)));
        for (int& number = next_.try_emplace(stem + std::string(gap), 2).first->second;; ++number) {
            std::string fresh = fmt::format("{}{}{}", stem, stem.empty() ? "" : gap, number);
            if (!reserved_.contains(scene::folded(fresh)) && taken_.insert(scene::folded(fresh)).second)
                return fresh;
        }
    }

private:
    std::set<std::string> taken_;
    std::set<std::string> reserved_;
    std::map<std::string, int> next_;
};

template <class Entry>
std::string called(const Entry& entry) {
    if constexpr (requires { entry.name; }) return entry.name.value_or(entry.id);
    return entry.id;
}

std::string with_a_capital(std::string_view word) {
    const bool is_ascii = !word.empty() && static_cast<unsigned char>(word.front()) < 0x80;
    return is_ascii ? scene::in_capitals(word.substr(0, 1)) + std::string(word.substr(1)) : std::string(word);
}

/// A thing's name may be a verb too, as in "switch on the switch", and what is said aloud keeps it.
void respell_direction(std::string& text, const Spellings& people, const Spellings& things) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line); lines.push_back(line)) {
        if (line.find_first_of(":\"'") == std::string::npos) respell(line, things);
    }
    text = fmt::format("{}", fmt::join(lines, "\n"));
    respell(text, people);
}

void colour_afresh(scene::Scene& copy, const scene::Scene& scene) {
    constexpr std::size_t most_tried = 64;
    std::vector<scene::Color> taken;
    for (const scene::Actor& actor : scene.actors)
        taken.push_back(actor.color.value_or(director::default_color(taken.size())));
    for (scene::Actor& actor : copy.actors) {
        const auto is_free = [&](scene::Color color) { return std::ranges::count(taken, color) == 0; };
        for (std::size_t place = 0; place < most_tried && !(actor.color && is_free(*actor.color)); ++place) {
            if (is_free(director::default_color(place))) actor.color = director::default_color(place);
        }
        if (actor.color) taken.push_back(*actor.color);
    }
}

}  // namespace

std::map<std::string, std::string> name_afresh(scene::Scene& copy, const scene::Scene& scene) {
    NameRegister ids;
    NameRegister names;
    scene::each_list(scene, [&](const auto& entries) {
        for (const auto& entry : entries) ids.take(entry.id), names.take(called(entry));
    });
    scene::each_list(copy, [&](const auto& entries) {
        for (const auto& entry : entries) ids.reserve(entry.id), names.reserve(called(entry));
    });
    std::map<std::string, std::string> fresh_ids;
    Spellings people;
    Spellings things;
    scene::each_list(copy, [&]<class Entry>(std::vector<Entry>& entries) {
        for (Entry& entry : entries) {
            const std::string old = called(entry);
            entry.id = fresh_ids[entry.id] = ids.free_form_of(entry.id, "");
            if constexpr (requires { entry.name; }) {
                if (entry.name) entry.name = names.free_form_of(*entry.name, " ");
            }
            const std::string fresh = called(entry);
            if constexpr (std::is_same_v<Entry, scene::Actor>) {
                people.insert({{old, fresh},
                               {with_a_capital(old), with_a_capital(fresh)},
                               {scene::in_capitals(old), scene::in_capitals(fresh)}});
            } else if constexpr (std::is_same_v<Entry, scene::Prop> || std::is_same_v<Entry, scene::Room>) {
                things["the " + old] = "the " + fresh;
                if (!old.empty() && scene::is_digit(old.back())) things[old] = fresh;
            }
        }
    });
    for (scene::Direction& direction : copy.directions) respell_direction(direction.text, people, things);
    colour_afresh(copy, scene);
    return fresh_ids;
}

}  // namespace cueline::studio
