#include "director/bake/attachments.h"

#include <utility>

namespace cueline::director {
namespace {

constexpr double righting_time = 0.25;  // seconds in which a thing that was turned is upright again

/// A task that does something about a prop's attachment, and when it first does.
struct Handling {
    double time = 0;
    ActorId actor;
    const Task* task = nullptr;
    bool is_swung = false;  ///< and is not the task's own prop
};

/// The same place on the same hand, but fixed to the hand itself.
Mount fixed_to_the_hand(const Take& take, const Attachment& held, double time) {
    Mount mount = held.mount;
    const ik::Frame upright = take.socket_frame(held.parent, mount, time);
    mount.is_upright = false;
    const ik::Frame hand = take.socket_frame(held.parent, mount, time);
    const scene::Quat to_hand = hand.rotation.conjugate() * upright.rotation;
    mount.offset = {to_hand * mount.offset.position, to_hand * mount.offset.rotation};
    return mount;
}

std::optional<Attachment> held_from_the_start(const Setup& setup, PropId prop) {
    for (const ActorId actor : setup.actors.ids()) {
        for (const motionlib::Side side : motionlib::both_sides) {
            if (setup.actors[actor].holding[side] == prop)
                return Attachment{prop,
                                  actor,
                                  {scene::Socket::hand, side, true, {place_in_hand(setup.stage[prop], side)}},
                                  -HUGE_VAL};
        }
    }
    return std::nullopt;
}

void add_attachments(const Show& show, const Take& take, PropId prop, const std::vector<Handling>& handlings,
                     std::vector<Attachment>& all) {
    std::optional<Attachment> open = held_from_the_start(show.setup, prop);
    const auto close = [&](double time, double ease) {
        if (!open) return;
        open->until = time;
        open->ease_out = ease;
        all.push_back(*std::exchange(open, std::nullopt));
    };
    // What is swung stays fixed to the hand from one clip into the next, and until the arm has come back.
    std::optional<Mount> swung;
    for (const auto& [time, actor, task, is_swung] : handlings) {
        if (is_swung && open) {
            const double end = show.schedule[*task].end + 2 * righting_time;
            const Attachment upright = *open;
            if (swung && upright.from > time - righting_time) {
                all.back().until = end;
            } else {
                close(time, 0);
                all.push_back(
                    {prop, actor, swung.emplace(fixed_to_the_hand(take, upright, time)), time, end});
            }
            open = {prop, actor, upright.mount, end, HUGE_VAL, righting_time};
            continue;
        }
        if (std::exchange(swung, std::nullopt) && open->from > time) all.back().until = open->from = time;
        if (task->turns_prop && open) {
            const Attachment upright = *open;
            close(time, 0);
            open = {prop, actor, fixed_to_the_hand(take, upright, time), time};
            if (!task->fastening) {
                const double end = show.schedule[*task].end;
                close(end, 0);
                open = {prop, actor, upright.mount, end, HUGE_VAL, righting_time};
            }
        }
        if (const std::optional<Fastening>& fastening = task->fastening; fastening && !is_swung) {
            const double when = motionlib::Clock(show.schedule[*task].knots).time_of(fastening->at);
            close(when, fastening->mount ? 0 : fastening->ease);
            if (fastening->mount) open = {prop, actor, *fastening->mount, when, HUGE_VAL, fastening->ease};
        }
    }
    close(HUGE_VAL, 0);
}

}  // namespace

std::vector<Attachment> attachments_of(const Show& show, const Take& take) {
    std::map<PropId, std::vector<Handling>> by_prop;
    for (const ActorId actor : show.stage().actor_ids()) {
        for (const std::optional<PropId>& held : show.setup.actors[actor].holding) {
            if (held) by_prop.try_emplace(*held);
        }
        for (const Task& task : show.graph.lanes[actor].tasks) {
            if (task.fastening || task.turns_prop)
                by_prop[*task.prop].push_back(
                    {show.schedule[task].start + (task.mirrors ? same_time : 0), actor, &task});
            for (const std::optional<PropId>& prop : task.swung) {
                if (prop) by_prop[*prop].push_back({show.schedule[task].start, actor, &task, true});
            }
        }
    }
    std::vector<Attachment> all;
    for (auto& [prop, handlings] : by_prop) {
        std::ranges::stable_sort(handlings, {}, &Handling::time);
        add_attachments(show, take, prop, handlings, all);
    }
    return all;
}

}  // namespace cueline::director
