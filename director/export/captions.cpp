#include "director/export/captions.h"

#include <cctype>

#include <fmt/format.h>

namespace cueline::director {
namespace {

std::string srt_time(double seconds) {
    const long long ms = std::llround(1000 * seconds);
    return fmt::format("{:02}:{:02}:{:02},{:03}", ms / 3'600'000, ms / 60'000 % 60, ms / 1000 % 60,
                       ms % 1000);
}

/// SubRip has no escapes. A word joiner, which is not seen, breaks up what a player would take for a tag or
/// for a caption's times, and a space takes the place of a line break, which could end the caption.
std::string srt_text(std::string_view text) {
    std::string plain;
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        const bool makes_markup =
            (plain.ends_with('<') && (letter == '/' || (code < 0x80 && std::isalpha(code) != 0))) ||
            (plain.ends_with('{') && letter != ' ') || (plain.ends_with("--") && letter == '>') ||
            (plain.ends_with('\\') && (letter == 'N' || letter == 'n' || letter == 'h'));
        if (makes_markup) plain += "\u2060";
        plain += code < ' ' ? ' ' : letter;
    }
    return plain;
}

}  // namespace

std::vector<const Step*> lines_of(const Performance& performance, const ExportOptions& options) {
    std::vector<const Step*> lines;
    for (const Step& step : performance.steps) {
        if (!step.text.empty() && options.has(step.actor) &&
            options.in_file(step.start) < options.in_file(step.end))
            lines.push_back(&step);
    }
    return lines;
}

std::string captions_as_srt(const Performance& performance, const ExportOptions& options) {
    std::string text;
    int number = 0;
    for (const Step* line : lines_of(performance, options)) {
        text += fmt::format("{}\n{} --> {}\n{}\n\n", ++number, srt_time(options.in_file(line->start)),
                            srt_time(options.in_file(line->end)),
                            srt_text(performance.stage[line->actor].name + ": " + line->text));
    }
    return text;
}

}  // namespace cueline::director
