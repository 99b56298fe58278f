#include "director/acting/commitments.h"

#include <utility>

#include "director/acting/gaze.h"
#include "motionlib/body/rig.h"
#include "scene/entries.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using motionlib::both_sides;
using motionlib::Side;
using scene::Generator;

constexpr double foresight = 0.7;  // seconds by which the eyes are ahead of the hand, or of the feet

Sight fixed_on(const Vec3& place) {
    return [place](double) { return place; };
}

class Commitments {
public:
    Commitments(const Show& show, const Performance& performance, ActorId actor, Company& company)
        : show_(show),
          stage_(performance.stage),
          take_(performance.take),
          actor_(actor),
          company_(company),
          player_(company.players[actor]) {}

    void run() {
        const std::vector<Task>& tasks = show_.graph.lanes[actor_].tasks;
        player_.range.extend(scene::on_plan(player_.place_at(0)));
        if (const double enters = player_.presence.enters; enters > 0)
            stir({enters, enters + 2.5}, Rank::arrival, 12);
        std::array<double, 2> holds_since{HUGE_VAL, HUGE_VAL};
        for (const Side side : both_sides) {
            if (show_.setup.actors[actor_].holding[side]) holds_since[side] = -HUGE_VAL;
        }
        const Task* carrier = nullptr;
        const auto note_rest = [&](double until) {
            carrier != nullptr ? note_posture(carrier->ends.posture, {show_.schedule[*carrier].start, until})
                               : note_posture(stage_[actor_].posture, {-HUGE_VAL, until});
        };
        for (const Task& task : tasks) {
            const Span span = show_.schedule[task];
            player_.range.extend(scene::on_plan(task.ends.mark.at));
            if (task.leaves)
                player_.arms[*task.leaves].close(
                    {std::min(std::exchange(holds_since[*task.leaves], HUGE_VAL), span.start), span.end});
            if (task.takes) holds_since[*task.takes] = span.start;
            if (action_of(task).mood || action_of(task).motion.generator == Generator::wait) continue;
            if (task.is_gesture()) {
                note_gesture(task, span);
                continue;
            }
            note_rest(span.start);
            task.lap() != nullptr ? note_lap(task, span, carrier) : note_work(task, span);
            carrier = &task;
        }
        note_rest(HUGE_VAL);
        for (const Side side : both_sides) {
            if (holds_since[side] < HUGE_VAL) player_.arms[side].close({holds_since[side], HUGE_VAL});
        }
    }

private:
    const scene::Action& action_of(const Task& task) const { return stage_[show_.graph.step_of(task).what]; }

    void close_arms(Span span, scene::Limbs limbs = scene::both_arms) {
        for (const Side side : both_sides) {
            if ((limbs & arm_of(side)).any()) player_.arms[side].close(span);
        }
    }

    void stir(Span span, Rank rank, double reach, std::optional<ActorId> toward = {}) {
        if (!player_.is_extra && span.start < HUGE_VAL)
            company_.stirs.push_back({span, actor_, rank, reach, toward});
    }

    void note_posture(PostureId posture, Span span) {
        if (posture == scene::standing) return;
        player_.afoot.close({span.start, span.end + 1});
        player_.feet.close(span);
        const double pitch = std::abs(stage_[posture].keys.back().pelvis_pitch);
        if (pitch > scene::radians(60)) player_.head.close(span);
        if (pitch < scene::radians(40) && stage_[posture].keys.back().pelvis_up < 0.2) return;
        player_.trunk.close(span);
        close_arms(span);
    }

    void note_lap(const Task& task, Span span, const Task* before) {
        const motionlib::Lap& lap = task.lap()->lap;
        const bool is_given = lap.cycle || lap.gait == motionlib::Gait::crawl;
        player_.still.close(span);
        player_.feet.close(span);
        player_.range.extend(scene::box_round(lap.curve.points(), 0));
        if (is_given) player_.head.close(span);
        if (is_given || task.prop || lap.faces) player_.trunk.close(span);
        if (is_given || task.prop || lap.gait != motionlib::Gait::walk) close_arms(span);
        if (task.prop) return note_prop(task, span);

        const bool sets_off = before == nullptr || !show_.schedule[*before].flows;
        if (task.lap()->is_a_run() &&
            (sets_off || before->lap() == nullptr || before->lap()->lap.gait != lap.gait))
            stir({span.start + 0.3, span.start + 2.5}, Rank::surprise, 8);
        if (lap.curve.length() < 1) return;
        stir({span.start + 0.4, span.end + 0.8}, Rank::passer_by, 5);
        if (lap.faces || lap.stance != 0 || lap.gait >= motionlib::Gait::walk_backward) return;

        // A look along the way on setting off, and another every few seconds if there is talk to distract.
        const double eyes = 0.85 * stage_[actor_].height;
        const double pace = lap.curve.length() / std::max(span.end - span.start, 0.1);
        const Sight ahead = [=, curve = lap.curve](double time) -> Vec3 {
            const double beyond = std::max(time - span.start, 0.0) * pace + 2.2 - curve.length();
            return curve.at(1 + beyond / curve.length()) + std::max(beyond, 0.0) * curve.direction(1, 0.5) +
                   eyes * Vec3::UnitY();
        };
        for (int i = 0; span.start + 3 * i < span.end - 1.5; ++i) {
            const double time = span.start + 3 * i;
            player_.interests.push_back(
                {{i == 0 && sets_off ? time - foresight : time, time + 1}, Rank::going, ahead});
        }
    }

    /// Any other task that carries the body.
    void note_work(const Task& task, Span span) {
        const Step& step = show_.graph.step_of(task);
        const Generator generator = action_of(task).motion.generator;
        player_.still.close(span);
        player_.feet.close(span);
        if (generator == Generator::turn) {
            player_.planted.push_back(step.is_inserted() ? span.start - 0.5 : span.end + 0.5);
            return;
        }
        const bool is_a_leap =
            std::holds_alternative<motionlib::Jump>(task.work) || generator == Generator::tumble;
        player_.trunk.close(span);
        close_arms(span, (step.limbs & scene::both_arms).count() == 1 ? step.limbs : scene::both_arms);
        if (is_a_leap || step.by == Binding::clip || (generator == Generator::keys && task.turns_prop))
            player_.head.close(span);
        note_deed(task, span, is_a_leap);
        if (task.prop && step.by == Binding::ik && !action_of(task).partner) note_prop(task, span);
    }

    void note_gesture(const Task& task, Span span) {
        const Step& step = show_.graph.step_of(task);
        const scene::Action& action =
            task.mirrors ? stage_[show_.graph.call_of(task.step).action] : action_of(task);
        const GestureWork& work = *task.gesture();
        if (action.motion.generator == Generator::speak) return;
        if (work.gesture.target) {
            const double end = work.is_gaze
                                   ? std::max(end_of_gaze(show_.graph, show_.schedule, task), span.end)
                                   : span.end - 0.5;
            player_.interests.push_back({{span.start, end}, Rank::asked_for, work.gesture.target});
        }
        if (work.is_gaze) return;
        note_deed(task, span, false);

        if (work.lasts) span.end = end_of_pose(show_.graph, show_.schedule, task);
        span.end += task.skill.release;
        close_arms(span, step.limbs);
        const bool is_placed =
            show_.graph.call_of(task.step).drawn != nullptr || step.target || !task.contacts.empty();
        const bool is_free =
            action.motion.generator == Generator::keys && task.contacts.empty() && !action.partner;
        const bool moves_the_trunk =
            (step.limbs & (scene::both_legs | scene::limbs(scene::Limb::torso))).any();
        if (is_placed || moves_the_trunk || !is_free) player_.feet.close(span);
        if (!is_free) player_.trunk.close(span);
        // A nod goes with a look, but a pose of the head takes its place.
        const auto poses_the_head = [](const scene::Action::Key& key) {
            return key.pose.head.norm() > scene::radians(12);
        };
        if (action.keys.empty()
                ? !work.gesture.target
                : !task.contacts.empty() ||
                      std::ranges::any_of(task.mirrors ? action.partner_keys : action.keys, poses_the_head))
            player_.head.close(span);
    }

    /// Others watch it, and its doer watches whomever it is for.
    void note_deed(const Task& task, Span span, bool is_sudden) {
        const ActionCall& call = show_.graph.call_of(task.step);
        const std::optional<ActorId> other = task.mirrors           ? call.actor
                                             : call.actor == actor_ ? call.partner()
                                                                    : std::nullopt;
        if (other && other != actor_ && !call.uses_verb) {
            const Sight eyes = [base = company_.players[*other].base](double time) {
                return eye_place(base->body(), base->arriving(time));
            };
            player_.interests.push_back({{span.start - 0.3, span.end + 0.3}, Rank::own_work, eyes});
        }
        if (show_.graph.step_of(task).limbs == scene::limbs(scene::Limb::head)) return;
        const bool startles = is_sudden || call.energy() > 0.8;
        stir({span.start + 0.25, span.end + 0.7}, startles ? Rank::surprise : Rank::deed, startles ? 9 : 5,
             other);
    }

    void note_prop(const Task& task, Span span) {
        const scene::StagedProp& prop = stage_[*task.prop];
        if (prop.kind->is("opening")) stir({span.start + 0.5, span.end + 2.5}, Rank::arrival, 9);
        const scene::PropPose pose = take_.prop(*task.prop, task.leaves ? span.end : span.start);
        if (pose.parent) return;
        player_.interests.push_back({{span.start - foresight, std::min(span.start + 1.2, span.end - 0.3)},
                                     Rank::own_work,
                                     fixed_on(prop.grip(pose, task.ends.mark.at))});
    }

    const Show& show_;
    const scene::Stage& stage_;
    const Take& take_;
    ActorId actor_;
    Company& company_;
    Player& player_;
};

/// A key is a change to the pose as it was asked for, so all that carries its part keeps still for it.
void note_key(const scene::Key& key, double time, Player& player) {
    const double blend = key.blend.value_or(0.5);
    const Span span{time - blend, time + key.hold + blend};
    player.trunk.close(span);
    player.feet.close(span);
    const auto keep_still = [&](const std::string& name) {
        const auto names = [&](std::string_view word) { return name.find(word) != name.npos; };
        if (names("head") || names("neck") || names("spine")) player.head.close(span);
        if (names("hand") || names("arm") || names("shoulder"))
            player.arms[names("left") ? motionlib::left : motionlib::right].close(span);
    };
    if (key.part) keep_still(std::string(name_of(*key.part)));
    if (key.joint) keep_still(scene::lowered(*key.joint));
    for (const auto& [joint, turn] : key.pose) keep_still(scene::lowered(joint));
}

}  // namespace

void note_commitments(const Show& show, const Performance& performance, Company& company) {
    const scene::Scene& scene = show.setup.scene;
    for (std::size_t i = 0; i < scene.keys.size(); ++i) {
        const std::optional<std::size_t> actor = find_entry(scene.actors, scene.keys[i].of);
        if (actor && performance.key_times[i])
            note_key(scene.keys[i], *performance.key_times[i], company.players[ActorId(*actor)]);
    }
    for (const ActorId actor : company.players.ids()) {
        Commitments(show, performance, actor, company).run();
        Player& it = company.players[actor];
        for (Gate* gate :
             {&it.head, &it.trunk, &it.arms.front(), &it.arms.back(), &it.feet, &it.still, &it.afoot})
            gate->settle();
    }
}

}  // namespace cueline::director
