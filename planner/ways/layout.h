// What is solid in a set at one moment.
#pragma once

#include <map>

#include "scene/set.h"

namespace cueline::planner {

using scene::PropId;
using scene::Vec3;

struct NavTile;

/// It never changes. It holds only what differs from the start, so one is cheap to keep for any moment.
class Layout {
public:
    explicit Layout(const scene::Set& set) : set_(&set) {}

    /// With a prop put elsewhere, or swung.
    Layout with(PropId prop, const scene::PropPose& pose) const;

    const scene::Set& set() const { return *set_; }

    /// Calls `visit` with each solid that may reach into the box.
    template <class Visit>
    void each_solid(const scene::PlanBox& box, Visit visit) const {
        const scene::Solids& start = *set_->solids;
        start.index.each_in(box, [&](std::size_t number) {
            const scene::Solid& solid = start.all[number];
            if (!solid.prop || !std::ranges::binary_search(moved_, *solid.prop, {}, &Moved::prop))
                visit(solid);
        });
        for (const Moved& each : moved_) {
            if (!each.box.intersects(box)) continue;
            for (const scene::Solid& solid : *each.solids) visit(solid);
        }
    }

    /// The tiles that have been built, by what they were built of. The layouts of one show share them.
    using Tiles = std::map<scene::Fingerprint, std::shared_ptr<const NavTile>>;
    Tiles& tiles() const { return *tiles_; }

private:
    struct Moved {
        PropId prop;
        scene::PlanBox box;
        std::shared_ptr<const std::vector<scene::Solid>> solids;
    };

    const scene::Set* set_;
    std::vector<Moved> moved_;  ///< by prop
    std::shared_ptr<Tiles> tiles_ = std::make_shared<Tiles>();
};

}  // namespace cueline::planner
