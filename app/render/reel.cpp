#include "app/render/reel.h"

#include <utility>

#include <fmt/format.h>

#include "app/lettering/fonts.h"
#include "director/result/credits.h"
#include "scene/text.h"

namespace cueline::render {

Reel::Reel(cli::Invocation call, std::shared_ptr<const cli::Production> production)
    : call(std::move(call)),
      production(std::move(production)),
      frames(this->production->frames(this->call)),
      crew(*this->production, this->call, frames) {}

std::string Reel::title() const {
    return production->scene.title.value_or(scene::capitalised(scene::spoken(call.scene.stem().string())));
}

void Reel::put_on(view::StageView& stage) const {
    stage.show({production, &production->scene}, {production, &production->performance});
    stage.show_drawing(call.ink);
}

Programme::Programme(const cli::Invocation& call) {
    std::vector<std::filesystem::path> files{call.scene};
    std::ranges::copy(call.later_scenes, std::back_inserter(files));
    const double from = call.from.value_or(0);
    const double to = call.to.value_or(HUGE_VAL);
    double start = 0;
    for (const std::filesystem::path& file : files) {
        cli::Invocation own = call;
        own.scene = file;
        auto production = std::make_shared<const cli::Production>(own);
        std::ranges::copy(production->performance.diagnostics, std::back_inserter(diagnostics));
        const double length = production->performance.take.duration();
        const double before = std::exchange(start, start + length);
        if (files.size() > 1) {
            if (from > to || (from > before && from >= start) ||
                (to < start && to <= before && !reels.empty()))
                continue;
            own.from = std::max(from - before, 0.0);
            own.to = std::min(to - before, length);
        }
        reels.emplace_back(std::move(own), std::move(production));
    }
    if (reels.empty())
        throw cli::UsageError(fmt::format("--from {} is after {}, at {:.2f} s", from,
                                          from > to ? "--to" : "the end of the last scene",
                                          from > to ? to : start));
}

std::string Programme::credits() const {
    std::vector<const director::Performance*> performances;
    for (const Reel& reel : reels) performances.push_back(&reel.performance());
    return director::credits_of(performances);
}

void Programme::check_letters(const std::string& text) {
    const std::optional<scene::Diagnostic> warning = lettering::missing_letters(QString::fromStdString(text));
    if (!warning) return;
    cli::tell({*warning});
    diagnostics.push_back(*warning);
}

}  // namespace cueline::render
