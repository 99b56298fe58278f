#include "director/export/shot_list.h"

#include <fmt/format.h>

#include "director/export/captions.h"
#include "director/film/cameras.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

/// A spreadsheet works out a cell that starts with one of these, in quotes or not. The last are the
/// full-width forms.
constexpr std::array<std::string_view, 8> formula_starts{"=",      "+",      "-",      "@",
                                                         "\uff1d", "\uff0b", "\uff0d", "\uff20"};

/// An apostrophe tells a spreadsheet that the rest is text.
std::string text_cell(std::string_view text) {
    const bool is_a_formula = std::ranges::any_of(
        formula_starts, [&](std::string_view start) { return scene::trimmed(text).starts_with(start); });
    const bool starts_unseen = !text.empty() && static_cast<unsigned char>(text.front()) < ' ';
    std::string cell = is_a_formula || starts_unseen ? "\"'" : "\"";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

}  // namespace

std::vector<ListedShot> shots_of(const scene::Scene& scene, const Performance& performance,
                                 const ExportOptions& options) {
    std::vector<ListedShot> shots;
    for (const Cut& cut : performance.film.cuts) {
        if (!options.covers(cut.start, cut.end)) continue;
        const double start = options.in_file(cut.start);
        shots.push_back({cut.shot ? &scene.shots[*cut.shot] : nullptr, &performance.film.cameras[cut.camera],
                         start, options.in_file(cut.end), Frames{0, start, options.frames.fps}.count() - 1,
                         &cut, std::round(viewpoint(performance, cut.camera, cut.start).lens * 1e4) / 1e4});
    }
    return shots;
}

std::string shot_list_as_csv(const scene::Scene& scene, const Performance& performance,
                             const ExportOptions& options) {
    const std::vector<const Step*> lines = lines_of(performance, options);
    std::string text = "shot,camera,camera_name,start,end,duration,first_frame,lens,note,dialogue\r\n";
    for (const auto& [shot, camera, start, end, first_frame, cut, lens] :
         shots_of(scene, performance, options)) {
        std::string dialogue;
        for (const Step* line : lines) {
            const double middle = (options.in_file(line->start) + options.in_file(line->end)) / 2;
            if (middle >= start && middle < end)
                dialogue += fmt::format("{}{}: {}", dialogue.empty() ? "" : " / ",
                                        performance.stage[line->actor].name, line->text);
        }
        text += fmt::format("{},{},{},{:.3f},{:.3f},{:.3f},{},{},{},{}\r\n",
                            text_cell(shot != nullptr ? shot->id : ""), text_cell(camera->entry.id),
                            text_cell(camera->name), start, end, end - start, first_frame, lens,
                            text_cell(shot != nullptr ? shot->note.value_or("") : ""), text_cell(dialogue));
    }
    return text;
}

}  // namespace cueline::director
