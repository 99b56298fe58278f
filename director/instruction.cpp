#include "director/instruction.h"

#include <utility>

#include <fmt/format.h>

#include "director/business.h"
#include "director/clips.h"
#include "director/errands.h"
#include "motionlib/rig.h"

namespace cueline::director {
namespace {

using scene::Posture;

void go_to_figure(Performer& who) {
    const grammar::Motion& motion = who.motion();
    const grammar::Figure& figure = who.figure();
    const double gap = (figure.mark.at - who.now.mark.at).norm();
    // A use finds its own way, and so does a path that sets off from near by.
    if (gap < same_place || motion.uses || motion.errand || (figure.loose && !motion.flies)) return;
    if (figure.time && gap < 1) return;  // it takes a step or two to stop
    if (!who.board.world.set().empty() && motion.travels && !motion.flies && gap < 1) return;
    if (!who.board.world.ground(World::Doors::all_open).is_clear(figure.mark.at)) return;
    const double facing =
        motion.travels ? scene::yaw_of(figure.mark.at - who.now.mark.at) : figure.mark.facing;
    go_to(who, {figure.mark.at, facing}, fmt::format("stroke {} starts back there", who.stroke().id));
}

void stand_in(Performer& who, std::string_view where, std::string_view instead) {
    who.report(fmt::format("is read as \"{}\", but there is no such motion {}; a {} stands in for it",
                           who.motion().action, where, instead));
}

void jump(Performer& who) {
    const grammar::Motion& motion = who.motion();
    if (motion.action != "jump" && motion.action != "flip") stand_in(who, "in the air", "jump");
    World& world = who.board.world;
    motionlib::Jump jump{.to = who.result().mark, .energy = who.energy()};
    jump.to.at.y() = world.set().surface_at(jump.to.at, &world.props());

    std::vector<scene::Block> solids = world.ground(World::Doors::as_they_are).solids();
    const bool has_solids = !solids.empty();
    std::erase_if(solids, [&](const scene::Block& block) {
        return block.offset_on_plan(motion.curve.front()).norm() > motion.curve.length() + 0.2;
    });
    const auto is_in_the_way = [&](const Vec3& point) {
        return std::ranges::any_of(solids, [&](const scene::Block& block) {
            return block.distance(point + Vec3(0, who.body.hip_height, 0)) < 0.2;
        });
    };
    if (has_solids && (std::ranges::any_of(motion.curve.samples(0.1), is_in_the_way) ||
                       !world.ground(World::Doors::as_they_are).is_clear(jump.to.at))) {
        who.report("jumps into something");
        return stand_by(who);
    }
    who.stand_up();
    const std::size_t step = who.drawn_step(all_but_the_head);
    if (scene::level(jump.to.at - who.now.mark.at).norm() >= 0.2 * who.body.scale) {
        who.face(step, jump.to.at, widest_veer);
    } else {
        jump.to.facing = who.now.mark.facing;
    }
    jump.from = who.now.mark;
    for (const Vec3& point : motion.curve.points())
        jump.height = std::max(jump.height, point.y() - jump.from.at.y());
    if (jump.height < same_place)
        jump.height = 0.1 * who.body.scale + 0.15 * motion.curve.length();  // a pinned line
    const double turns = std::round(motion.angle / (2 * scene::pi));
    if (motion.action == "flip") jump.spin = 2 * scene::pi * (turns == 0 ? 1 : turns);

    std::optional<std::size_t> prop;
    if (const auto left = std::exchange(who.player.perch, std::nullopt))
        world.records[*(prop = left->prop)].taken_by.reset();
    for (std::size_t i = 0; i < world.props().size() && jump.to.at.y() > world.set().floor_at(jump.to.at);
         ++i) {
        const scene::StagedProp& each = world.set().props[i];
        if (!each.kind->is("surface") || each.bounds(world.props()[i]).distance(jump.to.at) > 1e-6) continue;
        who.player.perch = {*(prop = i)};
        world.records[i].taken_by = who.actor;
    }
    who.now.mark = jump.to;
    who.player.clock += 2;
    who.start({.work = jump, .step = step, .to = 1, .prop = prop});
}

void play_on_the_spot(Performer& who) {
    const std::shared_ptr<const motionlib::Clip> clip = clip_for(who, "wait");
    if (!clip) return stand_by(who);
    const std::size_t step = who.drawn_step(scene::Limbs().set(), Binding::clip);
    who.board.performance.steps[step].clip = clip->name;
    play(who, clip, step).to = 1;
}

}  // namespace

void gesture(Performer& who, bool rides) {
    const grammar::Motion& motion = who.motion();
    const grammar::Figure& figure = who.figure();
    std::optional<GestureBinding> binding = bind_gesture(motion.action, motion.part);
    if (!binding) {
        stand_in(who, "on the spot", "wait");
        binding = bind_gesture("wait", motion.part);
    }
    if (binding->on_foot) who.stand_up();
    const std::size_t step = who.drawn_step(binding->limbs, binding->by);

    std::function<Vec3(double)> target = [place = motion.curve.back()](double) { return place; };
    if (motion.target) {
        target = [other = who.board.players[*motion.target].base](double time) {
            return eye_place(other->body(), other->at(time));
        };
    } else if (motion.action == "point" && !rides && who.now.posture == Posture::stand) {
        who.face(step, motion.curve.back(), scene::radians(100));
    }
    const scene::Curve local = motion.curve.transformed(figure.mark.transform().inverse(Eigen::Isometry));
    const GestureWork work{binding->make,
                           {motion.part, local, figure.posture, who.now.mark, who.now.posture, rides,
                            motion.angle, motion.repeats, who.energy(), 1, target}};
    who.start(
        {.work = work, .skill = work.make(who.body, work.gesture), .step = step, .to = 1, .rides = rides});
}

bool can_ride(const grammar::Motion& motion, scene::Limbs busy) {
    const std::optional<GestureBinding> binding = bind_gesture(motion.action, motion.part);
    return binding && !motion.result && !motion.uses && (binding->limbs & busy).none();
}

void act_on_the_spot(Performer who, bool rides) {
    const grammar::Motion& motion = who.motion();
    if (motion.errand) return move_prop(who);
    if (motion.action == "clip") return play_on_the_spot(who);
    if (!rides && put_down(who)) return;
    if (motion.uses) return use_prop(who);
    if (motion.target && (motion.action == "handshake" || motion.action == "give")) return meet_hands(who);
    if (motion.result) {
        const Posture posture = who.result().posture;
        who.change_posture(who.drawn_step(all_but_the_head), posture, keys_to(who.body, posture)).to = 1;
    } else if (motion.action == "turn") {
        who.stand_up();
        who.pivot(who.drawn_step(both_legs), motion.angle).to = 1;
    } else {
        gesture(who, rides);
    }
}

void instruct(Blackboard& board, std::size_t actor, std::size_t number, double done) {
    const std::vector<grammar::Motion>& motions = board.performance.tree.motions;
    std::size_t rider = number + 1;
    std::size_t end = rider;
    while (end < motions.size() && motions[end].rides) ++end;

    board.poll();
    Performer who(board, actor, number);
    if (done == 0) go_to_figure(who);
    if (!who.motion().travels) {
        act_on_the_spot(who, false);
    } else if (who.motion().flies) {
        jump(who);
    } else {
        const std::string& action = who.motion().action;
        if (!scene::named<motionlib::Gait>(action) && action != "follow" && action != "clip")
            stand_in(who, "along a path", "walk");
        rider = follow_path(who, end, done);
    }
    while (rider < end) act_on_the_spot({board, actor, rider++}, false);
}

}  // namespace cueline::director
