// The knowledge sources of the blackboard: scheduling picks an actor's next motion, instruction expands it to
// tasks and inserts what it presupposes, task claims limbs and joins it to what went before, and message asks
// another actor for something.
#include <algorithm>

#include <fmt/format.h>

#include "director/blackboard.h"
#include "motionlib/rig.h"
#include "motionlib/skills/change_posture.h"

namespace cueline::director {
namespace {

using grammar::Motion;
using motionlib::Gait;
using scene::Mark;
using scene::Posture;
using scene::radians;
using scene::Vec3;

constexpr double same_place = 0.02;          // metres
constexpr double widest_veer = radians(40);  // that a jump can take without the feet turning first

double turn_toward(const Mark& mark, const Vec3& place) {
    const Vec3 local = mark.to_local(place);
    return std::abs(local.x()) < 1e-6 && local.z() < 0 ? scene::pi : scene::yaw_of(local);
}

class Rehearsal {
public:
    Rehearsal(Blackboard& board, std::size_t actor)
        : board_(board),
          tree_(board.performance.tree),
          steps_(board.performance.steps),
          actor_(actor),
          player_(board.players[actor]),
          body_(*player_.body),
          now_(player_.now) {}

    /// Scheduling: a motion, with those that ride on it. Returns the number of the next.
    std::size_t schedule(std::size_t number) {
        std::size_t end = number + 1;
        while (end < tree_.motions.size() && tree_.motions[end].rides) ++end;
        riders_ = {number + 1, end};
        go_to_figure(number);
        instruct(number);
        while (riders_.first < end) instruct(riders_.first++);
        return end;
    }

    /// Message: turns to face one who comes up to this actor.
    void greet(std::size_t motion, const grammar::Figure& own, const grammar::Figure& other) {
        const double angle = turn_toward(now_.mark, other.mark.at);
        const bool there = (now_.mark.at - own.mark.at).norm() < same_place;
        if (!there || now_.posture != Posture::stand || std::abs(angle) < radians(8)) return;
        const scene::CastMember& visitor = board_.performance.stage.cast[other.actor];
        const std::size_t step =
            insert_step("turn", motion, both_legs, fmt::format("{} comes up to meet them", visitor.name));
        steps_[step].target = visitor.id;
        pivot(step, angle, 0.5);
        board_.messages.push_back({board_.step_of[motion], step});
    }

private:
    const scene::Stroke& stroke_of(std::size_t motion) const {
        return board_.scene.strokes[tree_.motions[motion].stroke];
    }
    double energy_of(std::size_t motion) const { return stroke_of(motion).energy.value_or(0.5); }

    std::size_t add_step(std::size_t number, scene::Limbs limbs, Binding by = Binding::skill) {
        const Motion& motion = tree_.motions[number];
        Step& step = steps_.emplace_back(Step{.actor = actor_,
                                              .action = motion.action,
                                              .source = stroke_of(number).id,
                                              .node = motion.node,
                                              .by = by,
                                              .limbs = limbs});
        if (motion.target) step.target = board_.performance.stage.cast[*motion.target].id;
        board_.motion_of.emplace_back(number);
        return board_.step_of[number] = steps_.size() - 1;
    }

    std::size_t insert_step(std::string action, std::size_t serves, scene::Limbs limbs, std::string because) {
        steps_.push_back({.actor = actor_,
                          .action = std::move(action),
                          .source = "planner",
                          .because = std::move(because),
                          .node = tree_.motions[serves].node,
                          .limbs = limbs});
        board_.motion_of.emplace_back();
        return steps_.size() - 1;
    }

    // ---- Instruction

    void instruct(std::size_t number) {
        const Motion& motion = tree_.motions[number];
        const std::optional<Gait> gait = scene::named<Gait>(motion.action);
        if (motion.travels && motion.flies) {
            if (motion.action != "jump" && motion.action != "flip")
                cannot_perform(number, "in the air", "jump");
            return jump(number);
        }
        if (motion.travels) {
            if (!gait) cannot_perform(number, "along a path", "walk");
            return follow_path(number, gait.value_or(Gait::walk));
        }
        if (motion.result) {
            const Posture posture = tree_.figures[*motion.result].posture;
            change_posture(add_step(number, all_but_the_head), keys_to(body_, now_.posture),
                           keys_to(body_, posture), energy_of(number))
                .to = 1;
            now_.posture = posture;
        } else if (motion.action == "turn") {
            stand_for(number);
            pivot(add_step(number, both_legs), motion.angle, energy_of(number)).to = 1;
        } else {
            gesture(number, false);
        }
    }

    void cannot_perform(std::size_t number, std::string_view where, std::string_view instead) {
        const std::string& id = stroke_of(number).id;
        board_.performance.diagnostics.push_back(
            {scene::Severity::error,
             {id},
             fmt::format(
                 "stroke \"{}\" is read as \"{}\", but there is no such motion {}; a {} stands in for it", id,
                 tree_.motions[number].action, where, instead)});
    }

    void stand_for(std::size_t number) {
        if (now_.posture == Posture::stand) return;
        const std::string because =
            fmt::format("{} {} starts on foot", tree_.motions[number].action, stroke_of(number).id);
        change_posture(insert_step("stand", number, all_but_the_head, because), keys_to(body_, now_.posture),
                       keys_to(body_, Posture::stand), 0.5);
        now_.posture = Posture::stand;
    }

    void go_to_figure(std::size_t number) {
        const Mark& mark = tree_.figures[tree_.motions[number].figure].mark;
        if ((mark.at - now_.mark.at).norm() < same_place) return;
        stand_for(number);
        const std::size_t step = insert_step(
            "walk", number, both_legs, fmt::format("stroke {} starts back there", stroke_of(number).id));
        const scene::Curve way({now_.mark.at, mark.at});
        add_lap({.step = step}, {way},
                tree_.motions[number].travels ? scene::yaw_of(way.direction(1)) : mark.facing);
    }

    /// Where a path is cut into laps: at its cues, and where something is drawn on it.
    std::vector<double> cuts_of(std::size_t number) const {
        std::vector<double> shares = board_.cued_shares[number];
        for (std::size_t rider = riders_.first; rider < riders_.second; ++rider)
            shares.push_back(tree_.motions[rider].rides->share);
        std::ranges::sort(shares);
        const double least = same_place / std::max(tree_.motions[number].curve.length(), same_place);
        std::vector<double> cuts{0};
        for (const double share : shares) {
            if (share > cuts.back() + least && share < 1 - least) cuts.push_back(share);
        }
        cuts.push_back(1);
        return cuts;
    }

    void follow_path(std::size_t number, Gait gait) {
        const Motion& motion = tree_.motions[number];
        const bool crawls = gait == Gait::crawl;
        const double energy = energy_of(number);
        stand_for(number);
        const std::size_t step = add_step(number, crawls ? all_but_the_head : both_legs);
        if (crawls) {
            face(step, motion.curve.at(body_.scale / std::max(motion.curve.length(), same_place)),
                 radians(10), energy);
            change_posture(step, keys_to(body_, Posture::stand), keys_to_all_fours(body_), energy);
        }
        const std::vector<double> cuts = cuts_of(number);
        for (std::size_t i = 1; i < cuts.size(); ++i) {
            stand_for(number);
            const bool last = i + 1 == cuts.size();
            add_lap({.step = step, .from = cuts[i - 1], .to = cuts[i]},
                    {motion.curve.slice(cuts[i - 1], cuts[i]), gait, motion.stance,
                     stroke_of(number).speed.value_or(1), energy},
                    last ? tree_.figures[*motion.result].mark.facing
                         : scene::yaw_of(motion.curve.direction(cuts[i], 0.2)) + motion.stance);
            const double up_to = last ? 1 : (cuts[i] + cuts[i + 1]) / 2;
            for (; riders_.first < riders_.second && tree_.motions[riders_.first].rides->share <= up_to;
                 ++riders_.first) {
                const Motion& rider = tree_.motions[riders_.first];
                const auto binding = bind_gesture(rider.action, rider.part);
                const bool limbs_free =
                    binding && !rider.result && (binding->limbs & steps_[step].limbs).none();
                if (!limbs_free && crawls) break;  // it waits until the actor is up again
                limbs_free&& now_.posture == Posture::stand ? gesture(riders_.first, true)
                                                            : instruct(riders_.first);
            }
        }
        if (crawls) change_posture(step, keys_to_all_fours(body_), keys_to(body_, Posture::stand), energy);
    }

    void jump(std::size_t number) {
        const Motion& motion = tree_.motions[number];
        const Mark& landing = tree_.figures[*motion.result].mark;
        stand_for(number);
        const std::size_t step = add_step(number, all_but_the_head);
        motionlib::Jump jump{.to = landing, .energy = energy_of(number)};
        if ((landing.at - now_.mark.at).norm() >= 0.2 * body_.scale) {
            face(step, landing.at, widest_veer, jump.energy);
        } else {
            jump.to.facing = now_.mark.facing;
        }
        jump.from = now_.mark;
        for (const Vec3& point : motion.curve.points())
            jump.height = std::max(jump.height, point.y() - landing.at.y());
        if (jump.height < same_place)
            jump.height = 0.1 * body_.scale + 0.15 * motion.curve.length();  // a pinned line
        const double turns = std::round(motion.angle / (2 * scene::pi));
        if (motion.action == "flip") jump.spin = 2 * scene::pi * (turns == 0 ? 1 : turns);
        now_.mark = jump.to;
        start({.work = jump, .step = step, .to = 1});
    }

    void gesture(std::size_t number, bool rides) {
        const Motion& motion = tree_.motions[number];
        const grammar::Figure& figure = tree_.figures[motion.figure];
        std::optional<GestureBinding> binding = bind_gesture(motion.action, motion.part);
        if (!binding) {
            cannot_perform(number, "on the spot", "wait");
            binding = bind_gesture("wait", motion.part);
        }
        if (binding->on_foot) stand_for(number);
        const std::size_t step = add_step(number, binding->limbs, binding->by);

        std::function<Vec3(double)> target = [place = motion.curve.back()](double) { return place; };
        if (motion.target) {
            target = [other = board_.players[*motion.target].base](double time) {
                return motionlib::eye_place(other->body(), other->at(time));
            };
        } else if (motion.action == "point" && !rides && now_.posture == Posture::stand) {
            face(step, motion.curve.back(), radians(100), energy_of(number));
        }
        const GestureWork work{binding->make,
                               {motion.part, motion.curve.mapped([&](const Vec3& point, double) {
                                    return figure.mark.to_local(point);
                                }),
                                figure.posture, now_.mark, now_.posture, rides, motion.angle, motion.repeats,
                                energy_of(number), target}};
        start({.work = work, .skill = work.make(body_, work.gesture), .step = step, .to = 1, .rides = rides});
    }

    // ---- Task

    Task& pivot(std::size_t step, double angle, double energy) {
        const Mark before = now_.mark;
        now_.mark.facing += angle;
        return start({.skill = motionlib::turn(body_, before, angle, energy), .step = step});
    }

    void face(std::size_t step, const Vec3& place, double leeway, double energy) {
        const double angle = turn_toward(now_.mark, place);
        if (std::abs(angle) > leeway) pivot(step, angle, energy);
    }

    Task& change_posture(std::size_t step, const std::vector<motionlib::KeyPose>& from,
                         const std::vector<motionlib::KeyPose>& to, double energy) {
        return start({.skill = motionlib::change_posture(body_, now_.mark, from, to, energy), .step = step});
    }

    void add_lap(Task task, const motionlib::Lap& lap, double end_facing) {
        // Without length, a journey would take its facings as a turn to be made in full.
        end_facing = now_.mark.facing + scene::wrapped(end_facing - now_.mark.facing);
        task.work = LapWork{lap, now_.mark, end_facing};
        now_.mark = {lap.curve.back(), end_facing};
        start(std::move(task));
    }

    bool strides(const LapWork& work, const motionlib::Jump& jump, double end) const {
        const Vec3 way = jump.to.at - jump.from.at;
        return work.lap.gait <= Gait::sprint && work.lap.curve.length() > 0.6 * body_.scale &&
               way.norm() > 0.6 * body_.scale &&
               work.lap.curve.direction(end, 0.3).dot(way.normalized()) > std::cos(widest_veer);
    }

    bool can_flow(const Task& before, const Task& after) const {
        const auto* lap_before = std::get_if<LapWork>(&before.work);
        const auto* lap_after = std::get_if<LapWork>(&after.work);
        const auto* jump_before = std::get_if<motionlib::Jump>(&before.work);
        const auto* jump_after = std::get_if<motionlib::Jump>(&after.work);
        if (lap_before && jump_after) return strides(*lap_before, *jump_after, 1);
        if (jump_before && lap_after) return jump_before->spin == 0 && strides(*lap_after, *jump_before, 0);
        return (lap_before && lap_after) || (jump_before && jump_after);
    }

    Task& start(Task task) {
        const auto before =
            std::ranges::find(player_.tasks.rbegin(), player_.tasks.rend(), false, &Task::rides);
        if (before != player_.tasks.rend() && !task.rides) before->flows = can_flow(*before, task);
        return player_.tasks.emplace_back(std::move(task));
    }

    Blackboard& board_;
    const grammar::ParseTree& tree_;
    std::vector<Step>& steps_;
    std::size_t actor_;
    Player& player_;
    const motionlib::Body& body_;
    Ending& now_;
    std::pair<std::size_t, std::size_t> riders_;  ///< the motions still to be done on the path in hand
};

}  // namespace

void rehearse(Blackboard& board) {
    const grammar::ParseTree& tree = board.performance.tree;
    board.step_of.resize(tree.motions.size());
    board.cued_shares.resize(tree.motions.size());
    for (const grammar::Cue& cue : tree.cues) {
        for (const grammar::MotionPoint& end : cue.ends) board.cued_shares[end.motion].push_back(end.share);
    }
    for (std::vector<double>& shares : board.cued_shares) std::ranges::sort(shares);

    std::vector<std::size_t> arriving_by(tree.figures.size());
    for (std::size_t motion = 0; motion < tree.motions.size(); ++motion) {
        if (tree.motions[motion].result) arriving_by[*tree.motions[motion].result] = motion;
    }
    for (std::size_t motion = 0; motion < tree.motions.size();) {
        motion = Rehearsal(board, tree.figures[tree.motions[motion].figure].actor).schedule(motion);
    }
    std::vector<bool> greeted(tree.figures.size(), false);
    for (const auto& [arriving, met] : tree.meetings) {
        if (greeted[met]) continue;
        greeted[met] = true;
        Rehearsal(board, tree.figures[met].actor)
            .greet(arriving_by[arriving], tree.figures[met], tree.figures[arriving]);
    }
}

}  // namespace cueline::director
