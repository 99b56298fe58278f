#include "app/view/quality_governor.h"

namespace cueline::view {
namespace {

struct Level {
    scene::Rendition::Quality quality;
    double resolution;
    double cost;  ///< at most, beside the others
};
constexpr std::array<Level, 4> levels{{{scene::Rendition::Quality::final, 1, 8},
                                       {scene::Rendition::Quality::draft, 1, 1},
                                       {scene::Rendition::Quality::draft, 0.7, 0.5},
                                       {scene::Rendition::Quality::draft, 0.5, 0.25}}};

// Seconds for a picture. There is a gap between them, so that it does not go back and forth.
constexpr double too_slow = 1.0 / 22;
constexpr double quick_enough = 1.0 / 28;

constexpr std::size_t times_to_judge_by = 5;  // whose median ignores a hiccup

}  // namespace

void QualityGovernor::choose_for(Exposure& exposure) const {
    exposure.rendition.quality = levels[level_].quality;
    exposure.resolution = levels[level_].resolution;
}

void QualityGovernor::note(double seconds) {
    times_.push_back(seconds);
    if (times_.size() < times_to_judge_by) return;
    std::ranges::sort(times_);
    const double usual = times_[times_.size() / 2];
    times_.clear();
    if (usual > too_slow && level_ + 1 < levels.size()) {
        ++level_;
    } else if (level_ > 0 && usual * levels[level_ - 1].cost / levels[level_].cost < quick_enough) {
        --level_;
    }
}

}  // namespace cueline::view
