#include "app/studio/editing/footprints.h"

#include <utility>

#include "app/view/staging.h"
#include "director/timing/anchors.h"

namespace cueline::studio {
namespace {

using scene::Vec3;
namespace joint = motionlib::joint;

constexpr double look = 1.0 / 30;  // seconds
constexpr double planted = 0.12;   // metres a second, and above the floor
constexpr double longest = 120;    // seconds of a step that are shown

void add_step(const director::Performance& performance, const director::Step& step, Footprints& prints) {
    const scene::Set& set = performance.stage.set;
    const double end = std::min(step.end, step.start + longest);
    std::vector<Vec3> last = view::joint_places(performance.take, step.actor, step.start - look);
    std::array<std::optional<Vec3>, 2> printed;
    for (int i = 0; step.start + i * look <= end; ++i) {
        const std::vector<Vec3> now = view::joint_places(performance.take, step.actor, step.start + i * look);
        for (const auto side : motionlib::both_sides) {
            const Vec3& toe = now[on_side(side, joint::left_toe)];
            const Vec3& ankle = now[on_side(side, joint::left_foot)];
            const double floor = set.surface_at(toe);
            const bool is_new = !printed[side] || (toe - *printed[side]).norm() > 0.15 * prints.scale;
            if (!is_new || (toe - last[on_side(side, joint::left_toe)]).norm() > planted * look ||
                toe.y() > floor + planted)
                continue;
            printed[side] = toe;
            prints.feet.push_back(
                {{std::lerp(ankle.x(), toe.x(), 0.6), floor, std::lerp(ankle.z(), toe.z(), 0.6)},
                 scene::yaw_of(toe - ankle)});
        }
        last = now;
    }
    for (int second = int(std::ceil(step.start)); second < end; ++second) {
        const auto hips_at = [&](double time) {
            return view::joint_places(performance.take, step.actor, time)[joint::hips];
        };
        const Vec3 hips = hips_at(second);
        const scene::Mark mark{{hips.x(), set.floor_at(hips - 0.45 * Vec3::UnitY()), hips.z()},
                               scene::yaw_of(hips_at(second + 0.4) - hips_at(second - 0.4))};
        if (prints.seconds.empty() || (prints.seconds.back().second.at - mark.at).norm() > 0.3)
            prints.seconds.emplace_back(second, mark);
    }
}

}  // namespace

Footprints footprints_of(const director::Performance& performance, const std::string& id) {
    Footprints prints;
    for (const director::Step& step : performance.steps) {
        const bool travels = !step.ways.empty() || performance.generator_of(step) == scene::Generator::jump;
        if (!travels || served_by(performance, step) != id) continue;
        prints.scale = performance.stage.cast[step.actor].scale();
        prints.color = performance.stage.cast[step.actor].color;
        add_step(performance, step, prints);
    }
    return prints;
}

}  // namespace cueline::studio
