#include "grammar/english/verb_forms.h"

#include <map>
#include <sstream>

namespace cueline::grammar {
namespace {

/// The forms that a verb's spelling does not tell. An empty one is regular.
struct Irregular {
    std::string past;
    std::string ongoing;
    std::string present;
};

const Irregular* irregular(std::string_view verb) {
    static const auto verbs = [] {
        std::map<std::string, Irregular, std::less<>> all;
        std::istringstream text{std::string(irregular_verbs())};
        for (std::string line, name; std::getline(text, line);) {
            std::istringstream words(line);
            if (words >> name && name[0] != '#')
                words >> all[name].past >> all[name].ongoing >> all[name].present;
        }
        return all;
    }();
    const auto found = verbs.find(verb);
    return found == verbs.end() ? nullptr : &found->second;
}

bool is_vowel(char letter) {
    return std::string_view("aeiou").find(letter) != std::string_view::npos;
}

/// One syllable that ends in one vowel and one consonant: "tap", "shrug", "squat".
bool doubles_its_end(std::string_view verb) {
    std::size_t vowel = verb.find_first_of("aeiou");
    if (vowel != verb.npos && vowel > 0 && verb.substr(vowel - 1, 2) == "qu") ++vowel;
    return vowel + 2 == verb.size() && is_vowel(verb[vowel]) && !is_vowel(verb.back()) &&
           std::string_view("wxy").find(verb.back()) == verb.npos;
}

std::string by_spelling(std::string verb, Tense tense) {
    const bool ends_in_soft_y = verb.size() > 1 && verb.back() == 'y' && !is_vowel(verb[verb.size() - 2]);
    const std::string stem = verb.substr(0, verb.size() - 1);
    if (tense == Tense::present) {
        const bool hisses = verb.ends_with("sh") || verb.ends_with("ch") ||
                            std::string_view("sxz").find(verb.back()) != verb.npos;
        return ends_in_soft_y ? stem + "ies" : verb + (hisses ? "es" : "s");
    }
    if (doubles_its_end(verb)) verb += verb.back();
    if (tense == Tense::past) return ends_in_soft_y ? stem + "ied" : verb + (verb.back() == 'e' ? "d" : "ed");
    if (verb.ends_with("ie")) return verb.substr(0, verb.size() - 2) + "ying";
    const bool has_a_silent_e =
        verb.back() == 'e' && !verb.ends_with("ee") && !verb.ends_with("oe") && !verb.ends_with("ye");
    return (has_a_silent_e ? stem : verb) + "ing";
}

}  // namespace

std::string conjugated(std::string_view verb, Tense tense) {
    if (tense == Tense::plain || verb.empty()) return std::string(verb);
    if (const Irregular* forms = irregular(verb)) {
        const std::string& form = tense == Tense::past      ? forms->past
                                  : tense == Tense::ongoing ? forms->ongoing
                                                            : forms->present;
        if (!form.empty()) return form;
    } else if (verb.starts_with("un") && verb.size() > 3) {
        return "un" + conjugated(verb.substr(2), tense);
    }
    return by_spelling(std::string(verb), tense);
}

std::vector<std::string> stems_of(const std::string& word) {
    std::vector<std::string> stems;
    for (const auto& [ending, in_its_place] : {std::pair<std::string_view, const char*>{"s", ""},
                                               {"es", ""},
                                               {"ies", "y"},
                                               {"ves", "f"},
                                               {"ied", "y"},
                                               {"ed", ""},
                                               {"ed", "e"},
                                               {"ing", ""},
                                               {"ing", "e"},
                                               {"ying", "ie"}}) {
        if (word.size() <= ending.size() || !word.ends_with(ending) || word.ends_with("ss")) continue;
        const std::string stem = word.substr(0, word.size() - ending.size()) + in_its_place;
        // "Bed" is no form of "be", nor "thing" of "the".
        const bool is_one_syllable = word.find_first_of("aeiouy") >= word.size() - ending.size();
        if (stem.size() < 2 || (is_one_syllable && (ending == "ed" || ending == "ing"))) continue;
        stems.push_back(stem);
        if (stem.back() == stem[stem.size() - 2]) stems.push_back(stem.substr(0, stem.size() - 1));
    }
    return stems;
}

}  // namespace cueline::grammar
