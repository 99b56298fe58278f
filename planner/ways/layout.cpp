#include "planner/ways/layout.h"

namespace cueline::planner {

Layout Layout::with(PropId prop, const scene::PropPose& pose) const {
    std::vector<scene::Solid> solids;
    set_->props[prop].add_solids(pose, prop, solids);
    Moved moved{prop};
    for (const scene::Solid& solid : solids) moved.box.extend(solid.block.box());
    moved.solids = std::make_shared<const std::vector<scene::Solid>>(std::move(solids));

    Layout changed = *this;
    std::erase_if(changed.moved_, [&](const Moved& each) { return each.prop == prop; });
    changed.moved_.insert(std::ranges::upper_bound(changed.moved_, prop, {}, &Moved::prop), std::move(moved));
    return changed;
}

}  // namespace cueline::planner
