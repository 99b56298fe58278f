// What a stroke would mean if the pen lifted now.
#pragma once

#include "app/studio/editing/footprints.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/editing/vicinity.h"

namespace cueline::grammar {
struct Grammar;
}

namespace cueline::studio {

struct Foresight {
    /// The actor or the prop that the end is on.
    struct Landing {
        std::string name;
        Vec3 base;
        double radius = 0;
    };

    Lifted lifted;
    std::string label;  ///< as Reading::label
    std::string who;
    Footprints footprints;                 ///< at the gait's natural stride, since nothing has been timed
    std::optional<grammar::Figure> ghost;  ///< that it would leave
    std::optional<Landing> landing;
};

/// Reads one stroke again and again as it grows. The real grammar reads it, among what is in its vicinity.
class LiveReader {
public:
    explicit LiveReader(director::Assets& assets) : assets_(assets) {}

    Foresight read(const Sight& sight, std::span<const PenSample> samples);

private:
    grammar::ParseTree parse(const Sight& sight, scene::Stroke stroke);

    director::Assets& assets_;
    scene::Memo memo_;
    std::optional<Vicinity> vicinity_;
    scene::Scene excerpt_;  ///< which ends in the stroke
    scene::Stage stage_;
    std::shared_ptr<const grammar::Grammar> grammar_;
};

}  // namespace cueline::studio
