#include "director/blackboard.h"

#include <algorithm>

namespace cueline::director {

double Player::free_at() const {
    double time = 0;
    for (const Task& task : std::span(tasks).first(settled)) time = std::max(time, task.end);
    return time;
}

const Improvisation* Blackboard::improvisation(std::size_t motion) const {
    const std::size_t drawn = performance.tree.motions.size();
    return motion < drawn ? nullptr : &improvised[motion - drawn];
}

const grammar::Motion& Blackboard::motion(std::size_t number) const {
    const Improvisation* made = improvisation(number);
    return made != nullptr ? made->motion : performance.tree.motions[number];
}

const scene::Stroke& Blackboard::pins(std::size_t motion) const {
    const Improvisation* made = improvisation(motion);
    return made != nullptr ? made->pins : scene.strokes[performance.tree.motions[motion].stroke];
}

std::size_t Blackboard::improvise(Improvisation what) {
    improvised.push_back(std::move(what));
    step_of.emplace_back();
    cued_shares.emplace_back();
    return step_of.size() - 1;
}

std::vector<std::size_t> Blackboard::steps_for(std::size_t direction) const {
    std::vector<std::size_t> steps;
    for (std::size_t step = 0; step < records.size(); ++step) {
        const Improvisation* made = improvisation(records[step].serves);
        if (made != nullptr && made->direction == direction && !records[step].is_dropped)
            steps.push_back(step);
    }
    return steps;
}

bool Blackboard::is_about(std::size_t actor) const {
    const Player& player = players[actor];
    return (player.presence.enters <= now || (player.presence.enters < HUGE_VAL && !player.tasks.empty())) &&
           player.presence.leaves == HUGE_VAL;
}

scene::PropPose Blackboard::prop_at(std::size_t prop, double time) const {
    const auto next =
        std::ranges::upper_bound(changes[prop], time, {}, [](const Change& each) { return each.from.first; });
    return next == changes[prop].begin() ? world.set().props[prop].start : std::prev(next)->from.second(time);
}

}  // namespace cueline::director
