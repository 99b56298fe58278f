#include "scene/loose_json.h"

#include <algorithm>
#include <cctype>
#include <cstdint>

namespace cueline::scene {

std::string strict_json(std::string text, const std::function<void(std::size_t, std::size_t)>& on_comment) {
    char previous = ',';
    std::size_t comma = std::string::npos;  // one that follows a value, with nothing yet after it
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '/' && (text[i + 1] == '/' || text[i + 1] == '*')) {
            const std::size_t close = text[i + 1] == '/' ? text.find('\n', i) : text.find("*/", i + 2);
            if (close == std::string::npos && text[i + 1] == '*') break;
            const std::size_t end = text[i + 1] == '*' ? close + 2 : std::min(close, text.size());
            if (on_comment) on_comment(i, end);
            std::fill(text.begin() + std::ptrdiff_t(i), text.begin() + std::ptrdiff_t(end), ' ');
            i = end - 1;
        } else if (text.compare(i, 2, "\xC2\xA0") == 0) {  // a no-break space, as pasted from a web page
            text.replace(i, 2, "  ");
        } else if (!std::isspace(std::uint8_t(c))) {
            if ((c == ']' || c == '}') && comma != std::string::npos) text[comma] = ' ';
            comma = c == ',' && previous != ',' && previous != '[' && previous != '{' ? i : std::string::npos;
            previous = c;
            if (c != '"') continue;
            for (++i; i < text.size() && text[i] != '"'; ++i) i += text[i] == '\\' ? 1 : 0;
        }
    }
    return text;
}

}  // namespace cueline::scene
