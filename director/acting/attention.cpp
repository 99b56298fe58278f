#include "director/acting/attention.h"

#include <set>
#include <utility>

#include "director/acting/footing.h"
#include "director/load/dice.h"
#include "motionlib/body/rig.h"

namespace cueline::director {
namespace {

using motionlib::Euler;
using scene::radians;

// The shares of time for which people look at their partner, after Argyle and Kendon.
constexpr double gaze_in_speaking = 0.4;
constexpr double gaze_in_listening = 0.78;

constexpr double earshot = 6;              // metres, for an ordinary voice
constexpr double memory_of_talk = 10;      // seconds for which one who has spoken is still in the group
constexpr double shortest_fixation = 0.3;  // seconds

class Observer {
public:
    Observer(const Company& company, ActorId actor)
        : company_(company),
          actor_(actor),
          self_(company.players[actor]),
          dice_(company.seed, self_.id + " attends"),
          owed_(dice_.between(-0.1, 0.3)) {}

    std::vector<Interest> run() && {
        interests_ = self_.interests;
        if (!self_.acts) {
            std::erase_if(interests_, [](const Interest& each) { return each.rank != Rank::asked_for; });
            return std::move(interests_);
        }
        for (std::size_t i = 0; i < company_.lines.size(); ++i)
            company_.lines[i].speaker == actor_ ? speak(i) : listen(i);
        for (const Stir& stir : company_.stirs) notice(stir);
        return std::move(interests_);
    }

private:
    bool can_see(ActorId other, double time, double reach) const {
        const Player& them = company_.players[other];
        if (other == actor_ || them.range.exteriorDistance(self_.range) > reach) return false;
        if (!self_.presence.at(time) || !them.presence.at(time)) return false;
        const Vec3 here = self_.place_at(time);
        const Vec3 there = them.place_at(time);
        return (there - here).norm() < reach && company_.is_in_view(here, there);
    }

    Interest& watch(ActorId other, Span span, Rank rank) {
        span.end = std::min(span.end, company_.players[other].presence.leaves);
        return interests_.emplace_back(Interest{span, rank, company_.players[other].sight_during(span)});
    }

    /// Off to one side, and mostly down.
    void look_away(ActorId other, Span span, Rank rank) {
        const double side = dice_.below(2) == 0 ? 1 : -1;
        watch(other, span, rank).aside = {radians(dice_.between(-5, 17)),
                                          side * radians(dice_.between(22, 33)), 0};
    }

    /// The way to face so as to see all who have a part in the talk round this line. None for one who has
    /// none.
    std::optional<double> facing_for(std::size_t number) const {
        const Line& now = company_.lines[number];
        std::set<ActorId> group;
        const auto join = [&](const Line& line) {
            if (line.end < now.start - memory_of_talk || line.start > now.end + memory_of_talk) return false;
            if ((line.place - now.place).norm() > earshot) return true;
            group.insert(line.speaker);
            if (line.addressee) group.insert(*line.addressee);
            return true;
        };
        for (std::size_t i = number; i < company_.lines.size() && join(company_.lines[i]);) ++i;
        for (std::size_t i = number; i > 0 && join(company_.lines[i - 1]);) --i;
        if (group.erase(actor_) == 0) return std::nullopt;
        Vec3 sum = Vec3::Zero();
        double count = 0;
        for (const ActorId other : group) {
            if (!can_see(other, now.start, earshot)) continue;
            sum += scene::level(company_.players[other].place_at(now.start) - self_.place_at(now.start))
                       .normalized();
            ++count;
        }
        // One who stands between the others cannot face them all.
        return sum.norm() > 0.4 * count ? std::optional(scene::yaw_of(sum)) : std::nullopt;
    }

    /// A speaker looks away to find the words, and back to hand over the turn.
    void speak(std::size_t number) {
        const Line& line = company_.lines[number];
        if (!line.addressee) return;
        watch(*line.addressee, {line.end - 0.1, line.end + 3}, Rank::afterthought);
        watch(*line.addressee, {line.start - 0.25, line.end + 0.2}, Rank::speaking).facing =
            facing_for(number);
        const double length = line.end - line.start;
        if (length < 0.9) return;
        const double contact = self_.mood_at(line.start + length / 2).eye_contact;
        const double away = 1 - std::min(gaze_in_speaking * contact * contact, 1.0);
        const int rounds = int(std::ceil(length / 3.4));
        for (int round = 0; round < rounds; ++round) {
            const double start = line.start + length * round / rounds + dice_.between(0, 0.1);
            const double seconds = away * length / rounds * dice_.between(0.88, 1.12);
            if (seconds > shortest_fixation)
                look_away(*line.addressee, {start, start + seconds}, Rank::speaking);
        }
    }

    /// A listener looks away whenever they have looked for more than their share.
    void listen(std::size_t number) {
        const Line& line = company_.lines[number];
        const double reach = (line.addressee == actor_ ? 3 : 1) * earshot * std::sqrt(line.voice.volume);
        if (!can_see(line.speaker, line.start, reach) && !can_see(line.speaker, line.end, reach)) return;
        const double start = line.start + dice_.between(0.08, line.addressee == actor_ ? 0.2 : 0.38);
        watch(line.speaker, {start, line.end + dice_.between(1.6, 2.8)}, Rank::afterthought);
        watch(line.speaker, {start, line.end + 0.45}, Rank::listening).facing = facing_for(number);
        const double away =
            1 - std::min(gaze_in_listening * std::sqrt(self_.mood_at(start).eye_contact), 1.0);
        double counted = start;
        for (double time = start + dice_.between(0.6, 1.2); time < line.end - 0.6;) {
            owed_ += away * (time - std::exchange(counted, time));
            const double seconds = std::min(dice_.between(0.7, 1.3), line.end - time);
            if (owed_ > seconds / 2) {
                look_away(line.speaker, {time, time + seconds}, Rank::listening);
                owed_ -= seconds;
                time += seconds + 0.8;
            }
            time += dice_.between(0.2, 0.6);
        }
        owed_ = std::min(owed_ + away * (line.end - counted), 1.5);
    }

    void notice(const Stir& stir) {
        const bool is_for_me = stir.toward == actor_;
        if (self_.is_extra && stir.rank < Rank::arrival) return;
        const double reach = is_for_me ? 3 * earshot : stir.reach;
        // One who comes through a door, or from afar, is seen only a little later.
        for (double time = stir.start; time < stir.end - 0.5;) {
            if (can_see(stir.cause, time, reach)) {
                const double start = time + dice_.between(0.1, stir.rank == Rank::surprise ? 0.25 : 0.55);
                const double longest = stir.rank == Rank::passer_by ? dice_.between(2, 4) : 4;
                watch(stir.cause, {start, std::min(stir.end + dice_.between(0, 0.5), start + longest)},
                      is_for_me ? std::max(stir.rank, Rank::arrival) : stir.rank);
                return;
            }
            if (company_.players[stir.cause].range.exteriorDistance(self_.range) > reach) return;
            time += std::max(0.7, (stir.end - stir.start) / 8);
        }
    }

    const Company& company_;
    ActorId actor_;
    const Player& self_;
    Dice dice_;
    double owed_;  ///< seconds of looking away
    std::vector<Interest> interests_;
};

void add_glances(const Company& company, const Player& player, const Footing& footing,
                 std::vector<Interest>& interests) {
    constexpr double company_range = 3.5;  // metres
    Dice dice(company.seed, player.id + " glances");
    std::vector<const Player*> neighbours;
    for (const Player& other : company.players) {
        if (player.is_extra) break;
        if (&other != &player && !other.is_extra &&
            other.range.exteriorDistance(player.range) < company_range)
            neighbours.push_back(&other);
    }
    // One who is near and in front.
    const auto companion = [&](double time, const Vec3& place, double facing) -> const Player* {
        for (std::size_t i = 0, first = dice.below(std::max<std::size_t>(neighbours.size(), 1));
             i < neighbours.size(); ++i) {
            const Player* other = neighbours[(first + i) % neighbours.size()];
            const Vec3 way = other->place_at(time) - place;
            if (other->presence.at(time) && way.norm() < company_range &&
                std::abs(scene::wrapped(scene::yaw_of(way) - facing)) < radians(85) &&
                company.is_in_view(place, place + way))
                return other;
        }
        return nullptr;
    };
    for (const Span& rest : player.still.openings(std::min(company.horizon, player.presence.leaves))) {
        bool is_ahead = true;
        for (double time = std::max(rest.start, player.presence.enters) + dice.between(1.5, 4);
             time < rest.end - 2;) {
            const double end = std::min(time + dice.between(1.2, 3.2), rest.end - 0.8);
            const motionlib::Controls pose = player.base->arriving(time);
            const double yaw = pose.pelvis_turn.y() + footing.turn_at(end) +
                               radians(dice.between(-1, 1) * (is_ahead ? 20 : 48));
            const Vec3 place =
                eye_place(player.body(), pose) + 4 * scene::ahead(yaw) - dice.between(0, 0.9) * Vec3::UnitY();
            const Player* other =
                dice.below(3) > 0 ? companion(time, pose.pelvis, pose.pelvis_turn.y() + footing.turn_at(end))
                                  : nullptr;
            interests.push_back({{time, end},
                                 Rank::idle,
                                 other != nullptr ? other->sight_during({time, end})
                                                  : Sight([place](double) { return place; })});
            is_ahead = dice.below(3) > 0;
            time = end + (is_ahead && other == nullptr ? dice.between(1, 3.5) : 0);
        }
    }
}

}  // namespace

std::vector<Interest> interests_of(const Company& company, ActorId actor) {
    return Observer(company, actor).run();
}

std::vector<Fixation> fixations_of(const Company& company, ActorId actor, std::vector<Interest> interests,
                                   const Footing& footing) {
    if (company.players[actor].acts) add_glances(company, company.players[actor], footing, interests);
    std::ranges::stable_sort(interests, {}, &Interest::start);
    std::set<double> times;
    for (const Interest& each : interests) times.insert({each.start, each.end});
    times.erase(HUGE_VAL);

    std::vector<std::pair<double, const Interest*>> winners{{-HUGE_VAL, nullptr}};
    std::vector<const Interest*> open;
    auto next = interests.begin();
    for (const double time : times) {
        for (; next != interests.end() && next->start <= time; ++next) open.push_back(&*next);
        std::erase_if(open, [&](const Interest* each) { return each->end <= time; });
        const auto best = std::ranges::max_element(open.rbegin(), open.rend(), {}, &Interest::rank);
        const Interest* winner = best == open.rend() ? nullptr : *best;
        if (winner == winners.back().second) continue;
        if (time - winners.back().first < shortest_fixation) winners.pop_back();
        if (winner != winners.back().second) winners.emplace_back(time, winner);
    }
    std::vector<Fixation> fixations;
    for (const auto& [time, it] : winners)
        fixations.push_back(it != nullptr ? Fixation{time, it->rank, it->sight, it->aside} : Fixation{time});
    return fixations;
}

}  // namespace cueline::director
