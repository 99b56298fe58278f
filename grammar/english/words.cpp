#include "grammar/english/words.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "grammar/english/verb_forms.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

using scene::is_digit;

constexpr std::array<std::string_view, 20> units{"zero",    "one",     "two",       "three",    "four",
                                                 "five",    "six",     "seven",     "eight",    "nine",
                                                 "ten",     "eleven",  "twelve",    "thirteen", "fourteen",
                                                 "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
constexpr std::array<std::string_view, 8> tens{"twenty", "thirty",  "forty",  "fifty",
                                               "sixty",  "seventy", "eighty", "ninety"};
constexpr std::array<std::array<std::string_view, 2>, 4> quotes{
    {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}}};

struct Quotation {
    std::string_view inside;
    std::size_t end = 0;
};

/// An apostrophe is no quotation mark: that has no letter on its outer side.
std::optional<Quotation> quotation_at(std::string_view text, std::size_t at) {
    for (const auto& [opens, closes] : quotes) {
        if (!text.substr(at).starts_with(opens) || (at > 0 && is_letter_at(text, at - 1))) continue;
        const std::size_t first = at + opens.size();
        std::size_t last = text.find(closes, first);
        while (last != text.npos && is_letter_at(text, last + closes.size()))
            last = text.find(closes, last + 1);
        return Quotation{text.substr(first, last - first),
                         last == text.npos ? text.size() : last + closes.size()};
    }
    return std::nullopt;
}

void add_number_word(std::vector<Word>& words, Word word) {
    const auto unit = std::ranges::find(units, word.text) - units.begin();
    const auto ten = std::ranges::find(tens, word.text) - tens.begin();
    const double before =
        words.empty() || !is_letter_at(words.back().typed, 0) ? 0 : words.back().number.value_or(0);
    if (unit < std::ssize(units)) word.number = double(unit);
    if (ten < std::ssize(tens)) word.number = 20 + 10 * double(ten);
    if (word.text == "hundred") word.number = 100 * std::max(before, 1.0);
    if (word.number && before > 0 &&
        (word.text == "hundred" || (before >= 20 && int(before) % 10 == 0 && *word.number < before / 2))) {
        if (word.text != "hundred") *word.number += before;
        word.typed = {words.back().typed.begin(), word.typed.end()};
        words.pop_back();
    }
    if (word.number) word.text = fmt::format("{}", *word.number);
    words.push_back(std::move(word));
}

/// The bytes of the comma, or of what reads as one.
std::size_t pause_at(std::string_view text, std::size_t at) {
    for (const std::string_view pause : {",", ":", "(", ")", "--", "- ", "—", "–"}) {
        if (text.substr(at).starts_with(pause)) return pause.size();
    }
    return 0;
}

bool ends_in_a_title(std::string_view text) {
    const std::string last = scene::lowered(text.substr(text.find_last_of(" (") + 1));
    return last == "mr" || last == "mrs" || last == "ms" || last == "dr" || last == "prof" || last == "st";
}

}  // namespace

std::vector<std::string> Word::forms() const {
    std::vector<std::string> all = stems_of(text);
    all.insert(all.begin(), bases.begin(), bases.end());
    all.insert(all.begin(), text);
    return all;
}

std::string as_typed(std::span<const Word> words) {
    const auto is_a_comma = [](const Word& word) {
        return !word.is_quoted && word.text == "," && !word.is_reworded;
    };
    while (!words.empty() && is_a_comma(words.front())) words = words.subspan(1);
    while (!words.empty() && is_a_comma(words.back())) words = words.first(words.size() - 1);
    std::string text;
    const char* end = nullptr;
    for (const Word& word : words) {
        // Words that have been put in another order have only a space between them.
        const bool follows = end != nullptr && word.typed.data() >= end &&
                             words_of(std::string_view(end, word.typed.data())).empty();
        if (end != nullptr) text += follows ? std::string_view(end, word.typed.data()) : " ";
        text += word.typed;
        end = word.typed.data() + word.typed.size();
    }
    const bool is_left_open =
        std::ranges::count(words, "(", &Word::typed) > std::ranges::count(words, ")", &Word::typed);
    return is_left_open ? text + ")" : text;
}

bool is_letter_at(std::string_view text, std::size_t at) {
    if (at >= text.size()) return false;
    while (at > 0 && (text[at] & 0xc0) == 0x80) --at;
    const std::string_view rest = text.substr(at);
    if (std::uint8_t(rest[0]) >= 0x80) return !rest.starts_with("\xe2\x80") && !rest.starts_with("\xc2");
    return (rest[0] | 0x20) >= 'a' && (rest[0] | 0x20) <= 'z';
}

std::vector<Word> words_of(std::string_view text) {
    std::vector<Word> words;
    for (std::size_t at = 0, end = 0; at < text.size(); at = std::max(end, at + 1)) {
        end = at;
        const auto is_digit_at = [&](std::size_t i) { return i < text.size() && is_digit(text[i]); };
        const auto typed = [&] { return text.substr(at, end - at); };
        if (const std::optional<Quotation> quotation = quotation_at(text, at)) {
            end = quotation->end;
            words.push_back({std::string(quotation->inside), typed(), true});
        } else if (const bool signs = text[at] == '.' || text[at] == '-';
                   is_digit_at(at) || (signs && is_digit_at(at + 1) && (at == 0 || text[at - 1] == ' '))) {
            for (++end; is_digit_at(end) || (is_digit_at(end + 1) && text[end] == '.');) ++end;
            const std::optional<double> number = scene::number_in(typed());
            words.push_back(
                {number ? fmt::format("{}", *number) : std::string(typed()), typed(), false, number});
        } else if (is_letter_at(text, at) ||
                   (text[at] == '?' && is_letter_at(text, at + 1) && (at == 0 || text[at - 1] == ' '))) {
            std::string word;
            do {
                word += text[end++];
                for (const std::string_view apostrophe : {"'", "’"}) {
                    if (text.substr(end).starts_with(apostrophe) &&
                        is_letter_at(text, end + apostrophe.size()))
                        end += apostrophe.size();
                }
            } while (is_letter_at(text, end));
            add_number_word(words, {scene::folded(word), typed()});
        } else if (const std::size_t pause = pause_at(text, at); pause > 0) {
            end = at + pause;
            words.push_back({",", typed()});
        } else if (text[at] == '&' || text.substr(at).starts_with("°")) {
            words.push_back({text[at] == '&' ? "and" : "degrees", text.substr(at, text[at] == '&' ? 1 : 2)});
        }
    }
    return words;
}

std::vector<std::string_view> sentences_of(std::string_view text) {
    std::vector<std::string_view> sentences;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        if (const auto quotation = at < text.size() ? quotation_at(text, at) : std::nullopt)
            at = quotation->end;
        const bool is_inside = at + 1 < text.size() &&
                               (is_digit(text[at + 1]) || (text[at] == '?' && is_letter_at(text, at + 1)));
        if (at < text.size() && (is_inside || std::string_view(".!?;").find(text[at]) == text.npos)) continue;
        if (at < text.size() && text[at] == '.' && ends_in_a_title(text.substr(start, at - start))) continue;
        const std::string_view sentence = scene::trimmed(text.substr(start, at + 1 - start));
        if (!words_of(sentence).empty()) sentences.push_back(sentence);
        start = at + 1;
    }
    return sentences;
}

std::string key_of(std::string_view name) {
    std::string key;
    for (const Word& word : words_of(name))
        key += word.is_quoted ? key_of(word.text) : word.text == "," ? "" : word.text;
    return key;
}

bool is_slip_for(std::string_view typed, std::string_view word) {
    if (typed.size() < 3 || word.size() < 3 || typed[0] != word[0]) return false;
    const auto [in_typed, in_word] = std::ranges::mismatch(typed, word);
    const std::size_t same = std::size_t(in_typed - typed.begin());
    const bool swapped = typed.size() == word.size() && same + 1 < word.size() &&
                         typed[same] == word[same + 1] && typed[same + 1] == word[same] &&
                         typed.substr(same + 2) == word.substr(same + 2);
    // A short word with one letter changed is as likely another word.
    const std::size_t allowed = word.size() >= 8                                             ? 2
                                : word.size() > 4 || (word.size() == 4 && typed.size() != 4) ? 1
                                                                                             : 0;
    return swapped || scene::edit_distance(typed, word) <= allowed;
}

}  // namespace cueline::grammar
