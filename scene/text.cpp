#include "scene/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <unicode/casemap.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "scene/files.h"

namespace cueline::scene {
namespace {

constexpr const char* no_locale = "";

bool continues(char byte) {
    return (byte & 0xC0) == 0x80;
}

/// Without a byte-order mark, UTF-16 shows itself by the zero half of its first character.
std::string_view encoding_of(std::string_view bytes) {
    if (bytes.size() < 2) return "UTF-8";
    if (bytes.starts_with("\xFE\xFF") || bytes[0] == 0) return "UTF-16BE";
    return bytes.starts_with("\xFF\xFE") || bytes[1] == 0 ? "UTF-16LE" : "UTF-8";
}

/// As UTF-8, up to the first bytes that are not in that encoding. `status` says whether there are any.
std::string converted(std::string_view bytes, std::string_view encoding, UErrorCode& status) {
    const icu::LocalUConverterPointer converter(ucnv_open(encoding.data(), &status));
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    std::u16string units(bytes.size(), 0);
    const int count = ucnv_toUChars(converter.getAlias(), units.data(), int(units.size()), bytes.data(),
                                    int(bytes.size()), &status);
    std::string text;
    icu::UnicodeString(false, units.data(), count).toUTF8String(text);
    return text;
}

/// Bytes that are not UTF-8, as a file's name may have, pass through unchanged.
template <class Map>
std::string case_mapped(std::string_view text, Map map) {
    std::string result;
    icu::StringByteSink<std::string> sink(&result);
    UErrorCode status = U_ZERO_ERROR;
    map(text, sink, nullptr, status);
    return result;
}

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
    const std::string goal = folded(b);
    std::vector<std::size_t> row(goal.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : folded(a)) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= goal.size(); ++j) {
            const bool same = letter == goal[j - 1];
            const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (same ? 0 : 1)});
            diagonal = std::exchange(row[j], best);
        }
    }
    return row.back();
}

std::string decoded(std::string_view bytes, const std::string& file_name) {
    if (bytes.size() > most_text_bytes)
        throw FileError(file_name, fmt::format("is larger than {} MB", most_text_bytes >> 20));
    const std::string_view encoding = encoding_of(bytes);
    UErrorCode status = U_ZERO_ERROR;
    std::string text = converted(bytes, encoding, status);

    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::size_t start = 0;
    while (std::string_view(text).substr(start).starts_with(byte_order_mark)) start += byte_order_mark.size();
    std::size_t size = 0;
    for (std::size_t i = start; i < text.size(); ++i) {
        if (text[i] == '\r' && text[i + 1] == '\n') continue;
        text[size++] = text[i] == '\r' ? '\n' : text[i];
    }
    text.resize(size);

    const std::size_t zero = text.find('\0');
    if (U_SUCCESS(status) && zero == text.npos) return text;
    if (status == U_TRUNCATED_CHAR_FOUND && encoding != "UTF-8" && zero == text.npos)
        throw FileError(file_name, place_of(text, size), "the file ends in the middle of a character");
    throw FileError(file_name, place_of(text, zero), "this is not UTF-8 text; save the file as UTF-8");
}

TextPlace place_of(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    return {int(std::ranges::count(before, '\n')) + 1,
            int(std::ssize(line) - std::ranges::count_if(line, continues)) + 1};
}

std::string suggestion(std::string_view word, const std::vector<std::string_view>& known) {
    std::string result;
    std::size_t best = word.size() < 4 ? 2 : 3;
    for (const std::string_view each : known) {
        if (word.size() > each.size() + best || each.size() > word.size() + best) continue;
        // Two letters that have changed places are one slip.
        const std::size_t edits = edit_distance(word, each);
        if (const std::size_t distance = edits == 2 && std::ranges::is_permutation(word, each) ? 1 : edits;
            distance < best) {
            best = distance;
            result = fmt::format("; did you mean \"{}\"?", each);
        }
    }
    return result;
}

std::string lowered(std::string_view text) {
    return case_mapped(text, [](auto&&... rest) { icu::CaseMap::utf8ToLower(no_locale, 0, rest...); });
}

std::string in_capitals(std::string_view text) {
    return case_mapped(text, [](auto&&... rest) { icu::CaseMap::utf8ToUpper(no_locale, 0, rest...); });
}

std::string capitalised(std::string_view words) {
    std::size_t first = std::min<std::size_t>(1, words.size());
    while (first < words.size() && (static_cast<unsigned char>(words[first]) & 0xC0U) == 0x80U) ++first;
    return in_capitals(words.substr(0, first)).append(words.substr(first));
}

std::string folded(std::string_view text) {
    return case_mapped(text, [](auto&&... rest) { icu::CaseMap::utf8Fold(0, rest...); });
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::optional<double> number_in(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    const bool whole = error == std::errc() && end == word.data() + word.size();
    return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string spoken(std::string_view name) {
    std::string words(name);
    std::ranges::replace(words, '_', ' ');
    return words;
}

std::string listed(const std::vector<std::string>& words, std::string_view last_joint) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) text += i + 1 < words.size() ? ", " : fmt::format(" {} ", last_joint);
        text += words[i];
    }
    return text;
}

}  // namespace cueline::scene
