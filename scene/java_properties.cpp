#include "scene/java_properties.h"

#include <charconv>
#include <sstream>

#include <unicode/unistr.h>

#include "scene/text.h"

namespace cueline::scene {
namespace {

constexpr std::string_view white_space = " \t\f";

std::string utf8_of(const icu::UnicodeString& text) {
    std::string bytes;
    return text.toUTF8String(bytes);
}

std::string as_text(std::string_view bytes, const std::string& file_name) {
    try {
        return decoded(bytes, file_name);
    } catch (const FileError&) {
        return decoded(utf8_of({bytes.data(), int(bytes.size()), "ISO-8859-1"}), file_name);
    }
}

std::string_view after_blanks(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(white_space), text.size()));
}

/// A character beyond the first 65,536 is two escapes, so those in a row are converted together.
std::string without_escapes(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        icu::UnicodeString units;
        for (std::uint16_t unit = 0; text.starts_with("\\u") && text.size() >= 6 &&
                                     std::from_chars(&text[2], &text[2] + 4, unit, 16).ptr == &text[2] + 4;
             text.remove_prefix(6))
            units += char16_t(unit);
        if (units.length() > 0) {
            plain += utf8_of(units);
            continue;
        }
        const bool is_escaped = text.size() > 1 && text[0] == '\\';
        const char letter = text[is_escaped ? 1 : 0];
        plain += is_escaped && std::string_view("tnrf").find(letter) != text.npos ? ' ' : letter;
        text.remove_prefix(is_escaped ? 2 : 1);
    }
    return plain;
}

bool goes_on(std::string_view line) {
    return (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1;
}

}  // namespace

Properties read_properties(std::string_view bytes, const std::string& file_name) {
    Properties properties;
    std::istringstream lines(as_text(bytes, file_name));
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        const int first = ++number;
        line = std::string(after_blanks(line));
        if (line.empty() || line[0] == '#' || line[0] == '!') continue;
        for (std::string more; goes_on(line); ++number) {
            line.pop_back();
            if (std::getline(lines, more)) line += after_blanks(more);
        }
        const std::size_t end = std::min(line.find_first_of("=: \t\f"), line.size());
        std::string_view value = after_blanks(std::string_view(line).substr(end));
        if (value.starts_with('=') || value.starts_with(':')) value.remove_prefix(1);
        properties[without_escapes(line.substr(0, end))] = {std::string(trimmed(without_escapes(value))),
                                                            first};
    }
    return properties;
}

}  // namespace cueline::scene
