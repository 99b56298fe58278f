#include "director/acting/waiting.h"

#include "director/load/dice.h"

namespace cueline::director {

std::vector<Pulse> nods_of(const Company& company, ActorId actor, std::span<const Fixation> fixations) {
    const Player& player = company.players[actor];
    Dice dice(company.seed, player.id + " nods");
    std::vector<Pulse> nods;
    for (const Line& line : company.lines) {
        for (std::size_t end = 0; line.speaker != actor && end < line.text.size(); ++end) {
            end = std::min(line.text.find_first_of(".,;!?", end), line.text.size() - 1);
            const double time =
                std::lerp(line.start, line.end - 0.35, double(end + 1) / double(line.text.size()));
            const Fixation& now = *std::prev(std::ranges::upper_bound(fixations, time, {}, &Fixation::start));
            if (now.rank != Rank::listening || line.text[end] == '?') continue;
            const double chance = (line.addressee == actor ? 0.6 : 0.3) * player.mood_at(time).nods;
            if (dice.between(0, 1) > chance || (!nods.empty() && time < nods.back().end + 1.2)) continue;
            const double start = time + dice.between(-0.15, 0.2);
            const bool is_double = dice.below(2) == 0;
            nods.push_back(
                {.head = {scene::radians(dice.between(4.5, 8)), 0, 0}, .cycles = is_double ? 2.0 : 0.0});
            static_cast<Span&>(nods.back()) = {start, start + (is_double ? 1 : 0.6)};
        }
    }
    return nods;
}

std::array<std::vector<ArmPhrase>, 2> stances_of(const Company& company, ActorId actor) {
    constexpr double change = 1.1;  // seconds
    const Player& player = company.players[actor];
    std::array<std::vector<ArmPhrase>, 2> stances;
    // They touch the body, and so are only for one whose shape is known.
    if (!player.acts || player.is_extra || player.body().skin) return stances;
    Gate idle = player.still;
    for (const Line& line : company.lines) {
        if (line.speaker == actor) idle.close({line.start - 0.5, line.end + 1});
    }
    for (const Player::Feeling& feeling : std::span(player.feelings).subspan(1))
        idle.close({feeling.start, feeling.start});
    idle.settle();

    Dice dice(company.seed, player.id + " waits");
    for (const Span& wait : idle.openings(std::min(company.horizon, player.presence.leaves))) {
        const scene::Mood& mood = player.mood_at((wait.start + wait.end) / 2);
        const bool has_its_own_way = !mood.stances.empty() || mood.pose.arms[0].placed * mood.settles > 0.3;
        const std::vector<scene::Mannerism>& choices = (has_its_own_way ? mood : *company.neutral).stances;
        double time = std::max(wait.start, player.presence.enters) + dice.between(3, 9);
        while (!choices.empty() && time < wait.end - 4) {
            const Span span{time, std::min(time + dice.between(6, 14), wait.end)};
            const scene::Mannerism& stance = choices[dice.below(choices.size())];
            const auto leading = motionlib::Side(dice.below(2));
            time = span.end + dice.between(2, 9);
            if (!player.afoot.is_open_throughout(span) || !player.trunk.is_open_throughout(span) ||
                !player.arms[0].is_open_throughout(span) || !player.arms[1].is_open_throughout(span))
                continue;
            for (const motionlib::Side side : motionlib::both_sides) {
                const scene::ArmPose& key = stance.pose.arms[side == leading ? 0 : 1];
                if (key.placed == 0) continue;
                const double lag = side == leading ? 0 : 0.12;
                stances[side].push_back({{span.start + lag, span.end - lag}, side, change, change});
                stances[side].back().poses.add(0, arm_for(player.body(), key));
            }
        }
    }
    return stances;
}

}  // namespace cueline::director
