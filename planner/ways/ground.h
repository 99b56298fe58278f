// The set as it stands at one moment, as something for one body to find a way through.
#pragma once

#include "planner/ways/way_search.h"

namespace cueline::planner {

inline bool is_a_lowest_tread(const scene::Solid& solid) {
    return solid.prop && solid.block.walkable && solid.block.size.y() < 0.25;
}

/// Unseen, at its two ends. A way onto stairs from their side would go on up with one foot over the edge.
std::array<scene::Solid, 2> rails_of(const scene::Solid& tread);

/// Cheap to make.
struct Ground {
    std::shared_ptr<const Layout> layout;
    Girth girth;
    Toll toll;                         ///< if it is empty, shut doors stay shut
    std::vector<scene::Solid> fences;  ///< besides what is really there
    std::optional<PropId> without;

    const scene::Set& set() const { return layout->set(); }

    /// Calls `visit` with all that is in the way and may reach into the box.
    template <class Visit>
    void each_solid(const scene::PlanBox& box, Visit visit) const {
        layout->each_solid(box, [&](const scene::Solid& solid) {
            const bool opens = solid.is_shut_leaf && toll && toll(*solid.prop) < HUGE_VAL;
            if (opens || (without && solid.prop == without)) return;
            visit(solid);
            if (!is_a_lowest_tread(solid)) return;
            for (const scene::Solid& rail : rails_of(solid)) visit(rail);
        });
        for (const scene::Solid& fence : fences) {
            if (fence.offset_on_plan({box.center().x(), 0, box.center().y()}).norm() <=
                box.sizes().norm() / 2)
                visit(fence);
        }
    }

    /// The move that would take a body at `place` to `radius` metres from all that it is nearer to. It is
    /// straight up if the place is inside something, so that there is no telling which way is out.
    Vec3 intrusion(const Vec3& place, double radius) const;

    bool is_clear(const Vec3& place) const { return intrusion(place, girth.radius).norm() < 0.03; }
    bool is_clear(const scene::Curve& curve) const;

    /// The corners of the way for which its length and its tolls are least.
    std::optional<scene::Curve> shortest(const Vec3& from, const Vec3& to) const;

    /// A smooth way.
    std::optional<scene::Curve> way(const Vec3& from, const Vec3& to) const;

    /// The curve where it is clear, and bent round what is in its way. If its end is inside something, or in
    /// a nook that cannot be got into, it stops short. None if there is no way.
    std::optional<scene::Curve> bent(const scene::Curve& drawn) const;
};

}  // namespace cueline::planner
