#include "app/studio/editing/ink_shift.h"

#include <unordered_map>
#include <utility>

#include "app/studio/editing/lifting.h"

namespace cueline::studio {

void InkShift::apply_to(scene::Stroke& stroke) const {
    if (stroke.points.empty() || (start.isZero() && end.isZero())) return;
    const double length = std::max(scene::Curve(stroke.points).length(), 1e-9);
    double along = 0;
    Vec3 last = stroke.points.front();
    for (Vec3& point : stroke.points) {
        along += (point - std::exchange(last, point)).norm();
        point = rounded(point + at(along / length));
    }
    if (stroke.when) stroke.when->at = rounded(stroke.when->at + start);
}

std::vector<HangingStroke> parents_first(const std::vector<scene::Stroke>& strokes) {
    std::unordered_map<std::string_view, std::size_t> numbers;
    for (std::size_t i = 0; i < strokes.size(); ++i) numbers[strokes[i].id] = i;
    std::vector<HangingStroke> order;
    std::vector<std::vector<HangingStroke>> children(strokes.size());
    for (std::size_t i = 0; i < strokes.size(); ++i) {
        const auto parent = strokes[i].on ? numbers.find(strokes[i].on->anchor.of) : numbers.end();
        if (parent == numbers.end()) {
            order.push_back({i});
        } else {
            children[parent->second].push_back({i, parent->second, strokes[i].on->anchor.at});
        }
    }
    for (std::size_t i = 0; i < order.size(); ++i)
        std::ranges::copy(children[order[i].stroke], std::back_inserter(order));
    return order;
}

std::vector<std::size_t> hang_ticks(std::vector<scene::Stroke>& strokes, const grammar::ParseTree& tree) {
    std::vector<std::size_t> ticks;
    for (const grammar::Motion& motion : tree.motions) {
        for (const std::size_t tick : motion.ticks) {
            if (strokes[tick].on) continue;
            const Vec3 crossing = tree.readings[tick].ink.at(0.5);
            strokes[tick].on = scene::Attachment{
                {strokes[motion.stroke].id, tree.readings[motion.stroke].ink.nearest(crossing).share}};
            ticks.push_back(tick);
        }
    }
    return ticks;
}

}  // namespace cueline::studio
