// Falls, rolls and the like, which take the whole body and need floor to do it on.
#include <fmt/format.h>

#include "director/staging/generators.h"
#include "director/staging/gestures.h"
#include "director/staging/planning/goal_planning.h"
#include "director/staging/travel/floor_space.h"
#include "director/staging/travel/walking.h"
#include "grammar/english/referents.h"
#include "motionlib/generators/tumble.h"

namespace cueline::director {
namespace {

/// It comes at the end of the path, and what is before that is a run-up. Returns how far the tumble is
/// stretched.
double take_up_the_path(Performer& who, double natural) {
    const scene::Curve& path = who.call.drawn->curve;
    const double stretch = natural > 0 ? std::clamp(path.length() / natural, 0.75, 1.15) : 1;
    const double spare = path.length() - stretch * natural;
    if (spare < -0.2)
        who.warn(scene::Code::done_otherwise, fmt::format("is too short for a {}, which takes {:.1f} m",
                                                          who.action().words.verb, stretch * natural));
    if (spare < 0.2) return stretch;

    const scene::Curve run_up = path.slice(0, spare / path.length());
    const double facing =
        scene::yaw_of(natural > 0 ? Vec3(path.back() - run_up.back()) : path.direction(1, 0.3));
    const std::string because = who.source() + " needs a run-up";
    std::optional<Stride> stride = own_stride(who);
    if (stride && (run_up.front() - who.now.mark.at).norm() < same_place &&
        who.world.ground().is_clear(run_up)) {
        stride->lap.curve = run_up;
        travel(who, who.insert_step(stride->action, limbs_for(stride->lap), because), stride->lap, facing);
    } else {
        go_to(who, {run_up.back(), facing}, because);
    }
    return stretch;
}

bool comes_in_stride(const Performer& who) {
    const Task* last = who.last_in_turn();
    return last != nullptr && last->lap() != nullptr &&
           last->lap()->is_in_stride_with(who.body, scene::ahead(who.now.mark.facing), 1);
}

}  // namespace

void tumble(Performer& who) {
    const scene::Action& action = who.action();
    const PostureId ends = action.effects.posture.value_or(scene::standing);
    const double natural = action.motion.travel * who.body.scale;
    const bool is_a_path = who.call.drawn != nullptr && who.call.drawn->travels;
    get_ready_to_walk(who);
    const double stretch = is_a_path ? take_up_the_path(who, natural) : 1;
    find_floor_space(who, ends);
    const StepId step = who.add_step(scene::Limbs().set());
    if (is_a_path && natural > 0) who.face(step, who.call.drawn->curve.back(), scene::radians(4));

    const motionlib::Tumble tumble{
        who.now.mark, who.call.manner.bearing == grammar::Bearing::left ? motionlib::left : motionlib::right,
        stretch, who.energy(), comes_in_stride(who)};
    const scene::Mark end = end_of(who.body, action, tumble);
    if (natural != 0 && (!who.world.ground().is_clear(scene::Curve({who.now.mark.at, end.at})) ||
                         std::abs(who.world.set().floor_at(end.at) - end.at.y()) > 0.05)) {
        who.fail(fmt::format("there is no room ahead for {} to {}", who.name(), action.words.verb));
        who.pause(step, 0.3).to = 1;
        return;
    }
    who.now.mark = end;
    who.now.posture = ends;
    who.now.keys = keys_to(who.body, who.stage[ends]);
    who.start({.work = FixedWork{tumble.is_in_stride, ends == scene::standing && natural > 0},
               .skill = motionlib::tumble(who.body, action, who.stage[ends], tumble),
               .step = step,
               .to = 1,
               .swung = who.now.swingable()});
}

}  // namespace cueline::director
