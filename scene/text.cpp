#include "scene/text.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>

namespace cueline::scene {
namespace {

bool continues(char byte) {
    return (byte & 0xC0) == 0x80;
}

void append_utf8(char32_t code, std::string& text) {
    const int extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += char(extra == 0 ? code : (0xFF00 >> (extra + 1)) | (code >> (6 * extra)));
    for (int i = extra - 1; i >= 0; --i) text += char(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string from_utf16(std::string_view bytes, bool big_endian, const std::string& file_name) {
    const auto unit = [&](std::size_t i) {
        const auto first = std::uint8_t(bytes[i]);
        const auto second = std::uint8_t(bytes[i + 1]);
        return char32_t(big_endian ? first << 8 | second : second << 8 | first);
    };
    std::string text;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        char32_t code = unit(i);
        if ((code & 0xFC00) == 0xD800 && i + 3 < bytes.size() && (unit(i + 2) & 0xFC00) == 0xDC00) {
            i += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unit(i) & 0x3FF));
        }
        append_utf8(code, text);
    }
    if (bytes.size() % 2 != 0) {
        throw FileError(file_name, place_of(text, text.size()), "the file ends in the middle of a character");
    }
    return text;
}

/// The offset of the first byte that does not belong in UTF-8 text, or the size.
std::size_t first_fault(std::string_view text) {
    for (std::size_t i = 0; i < text.size();) {
        const auto lead = std::uint8_t(text[i]);
        const std::size_t size = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        if (lead == 0 || (lead >= 0x80 && lead < 0xC2) || lead > 0xF4 || i + size > text.size()) return i;
        if (!std::ranges::all_of(text.substr(i + 1, size - 1), continues)) return i;
        i += size;
    }
    return text.size();
}

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const bool same = std::tolower(std::uint8_t(letter)) == std::tolower(std::uint8_t(b[j - 1]));
            const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (same ? 0 : 1)});
            diagonal = std::exchange(row[j], best);
        }
    }
    return row.back();
}

std::string decoded(std::string bytes, const std::string& file_name) {
    // Without a byte-order mark, UTF-16 shows itself by the zero half of its first character.
    if (bytes.size() >= 2 && (bytes[0] != 0 || bytes[1] != 0)) {
        const bool big_endian = bytes.starts_with("\xFE\xFF") || bytes[0] == 0;
        if (big_endian || bytes.starts_with("\xFF\xFE") || bytes[1] == 0) {
            bytes = from_utf16(bytes, big_endian, file_name);
        }
    }
    while (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);

    std::size_t size = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        if (bytes[i] == '\r' && bytes[i + 1] == '\n') continue;
        bytes[size++] = bytes[i] == '\r' ? '\n' : bytes[i];
    }
    bytes.resize(size);

    if (const std::size_t fault = first_fault(bytes); fault < bytes.size()) {
        throw FileError(file_name, place_of(bytes, fault), "this is not UTF-8 text; save the file as UTF-8");
    }
    return bytes;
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
        if (const std::size_t distance = edit_distance(word, each); distance < best) {
            best = distance;
            result = fmt::format("; did you mean \"{}\"?", each);
        }
    }
    return result;
}

std::string lowered(std::string_view text) {
    std::string result(text);
    for (char& letter : result) letter = letter >= 'A' && letter <= 'Z' ? char(letter - 'A' + 'a') : letter;
    return result;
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
