#include "director/script/pastimes.h"

#include <set>
#include <utility>

#include "director/load/dice.h"
#include "motionlib/generators/locomotion/route.h"
#include "scene/polygon.h"

namespace cueline::director {
namespace {

// Seconds. What is allowed for a motion is generous, so that each is over before the next is due.
constexpr double first_doing = 0.15;
constexpr double time_to_turn = 1.6;
constexpr double time_to_look = 1.3;
constexpr double time_to_start_and_stop = 2;

class PastimePlanner {
public:
    PastimePlanner(const Show& show, const CastCrowd& crowd, double until, const StandingRoom& room,
                   TakenPlaces& taken)
        : show_(show),
          actions_(show.setup.actions()),
          crowd_(crowd),
          until_(until),
          room_(room),
          taken_(taken),
          dice_(show.setup.scene.seed + 1, crowd.entry->id) {}

    std::vector<Doing> run() {
        switch (crowd_.entry->does) {
            case scene::Pastime::mill: mill(); break;
            case scene::Pastime::talk:
                for (const std::vector<ActorId>& ring : crowd_.rings) talk(ring);
                break;
            case scene::Pastime::watch:
                for (const ActorId extra : crowd_.extras) watch(extra);
                break;
        }
        std::erase_if(doings_, [&](const Doing& doing) { return doing.time < show_.free_at(doing.actor); });
        std::ranges::stable_sort(doings_, {}, &Doing::time);
        return std::move(doings_);
    }

private:
    struct Miller {
        ActorId actor;
        Vec3 place;
        double speed = 1;  ///< a multiple of a walk's
    };

    /// Something that is watched, at one moment.
    struct Spectacle {
        Entity entity;
        Vec3 place;
    };

    /// They choose in order of time, so each knows which places are vacant just then.
    void mill() {
        std::vector<Miller> millers;
        std::set<std::pair<double, std::size_t>> due;
        for (const ActorId extra : crowd_.extras) {
            if (show_.free_at(extra) > 0) continue;
            const Vec3& place = show_.world.actors[extra].mark.at;
            due.emplace(first_doing + dice_.between(0, 4), millers.size());
            millers.push_back({extra, place, dice_.between(0.55, 0.8)});
        }
        while (!due.empty() && due.begin()->first < until_) {
            const auto [time, number] = due.extract(due.begin()).value();
            while (!visits_.empty() && visits_.begin()->first < time)
                taken_.leave(visits_.extract(visits_.begin()).mapped());
            const double busy = move_on(millers[number], time);
            due.emplace(time + busy + dice_.between(1, 5), number);
        }
    }

    double time_to_stroll(const Miller& miller, const Vec3& to) const {
        return time_to_start_and_stop +
               (to - miller.place).norm() /
                   cruising_speed(show_.setup.body(miller.actor), {.speed = miller.speed});
    }

    /// Returns the seconds that it takes. One who has nowhere to go turns another way.
    double move_on(Miller& miller, double time) {
        constexpr double shortest_stay = 1;  // seconds
        const bool comes_back = crowd_.is_drawn_for;
        const std::optional<Vec3> to = vacant_place_near(miller.place);
        const double there = to ? time_to_stroll(miller, *to) : 0;
        if (to && time + (comes_back ? 2 * there + shortest_stay : there) <= until_) {
            stroll(miller, *to, time);
            taken_.take(*to);
            if (!comes_back) {
                taken_.leave(std::exchange(miller.place, *to));
                return there;
            }
            const double back = std::min(time + there + dice_.between(shortest_stay, 4), until_ - there);
            stroll(miller, miller.place, back);
            visits_.emplace(back + time_to_start_and_stop, *to);
            return back + there - time;
        }
        if (time + time_to_turn <= until_) {
            const Vec3 aim = miller.place + scene::ahead(dice_.between(-scene::pi, scene::pi));
            doings_.push_back({time, miller.actor, actions_.serving(scene::Need::facing), aim});
        }
        return time_to_turn;
    }

    void stroll(const Miller& miller, const Vec3& to, double time) {
        doings_.push_back({.time = time,
                           .actor = miller.actor,
                           .action = actions_.serving(scene::Need::travelling),
                           .place = to,
                           .speed = miller.speed,
                           .energy = 0.35});
    }

    /// One that can be walked to in a straight line, within the outline and past nobody.
    std::optional<Vec3> vacant_place_near(const Vec3& from) {
        constexpr int tries = 8;
        constexpr double stride = 0.3;  // metres
        taken_.leave(from);
        std::optional<Vec3> place;
        for (int attempt = 0; attempt < tries && !place; ++attempt) {
            const Vec3 step = stride * scene::ahead(dice_.between(-scene::pi, scene::pi));
            place = from;
            for (std::size_t left = 4 + dice_.below(8); left > 0 && place; --left) {
                place = room_.on_the_floor(*place + step);
                const double gap = left == 1 ? PersonalSpace::comfortable : PersonalSpace::passing;
                if (place && !(taken_.is_vacant(*place, gap) && room_.has_room_at(*place) &&
                               scene::encloses(crowd_.entry->outline, *place)))
                    place.reset();
            }
        }
        taken_.take(from);
        return place;
    }

    /// Adds the gesture if there is time for it, and returns the seconds that it takes.
    double gesture(ActorId actor, ActionId action, double time) {
        constexpr double margin = 1.15;  // for a tall body's tempo, and the player's own variation
        const double speed = dice_.between(0.8, 1.1);
        double seconds = 0;
        for (const scene::Action::Phase& phase : actions_[action].phases)
            seconds += margin * phase.seconds / speed;
        if (time + seconds <= until_)
            doings_.push_back({.time = time,
                               .actor = actor,
                               .action = action,
                               .speed = speed,
                               .energy = dice_.between(0.3, 0.7)});
        return seconds;
    }

    void talk(const std::vector<ActorId>& ring) {
        const CrowdActions& gestures = show_.setup.crowd_actions;
        std::size_t speaker = dice_.below(ring.size());
        double time = first_doing + dice_.between(0, 2);
        while (time < until_) {
            const double seconds =
                gesture(ring[speaker], gestures.talking[dice_.below(gestures.talking.size())], time);
            for (const ActorId listener : ring) {
                if (listener != ring[speaker] && dice_.below(2) == 0)
                    gesture(listener, gestures.agreeing, time + dice_.between(0.2, 0.5) * seconds);
            }
            time += seconds + dice_.between(0, 0.6);
            speaker = (speaker + 1) % ring.size();
        }
    }

    /// What the crowd may be watching in that second of the take.
    const std::vector<Spectacle>& spectacles_in(int second) {
        const auto [known, is_new] = spectacles_.try_emplace(second);
        if (!is_new) return known->second;
        const scene::Scene& scene = show_.setup.scene;
        const std::optional<std::string>& id = crowd_.entry->watches;
        if (const std::optional<PropId> prop = id ? show_.stage().set.find_prop(*id) : std::nullopt)
            known->second.push_back({grammar::entity_of(*prop), show_.prop_at(*prop, second).mark.at});
        for (const ActorId actor : scene::ids_between<ActorId>(0, scene.actors.size())) {
            if ((id && *id != scene.actors[actor].id) || !show_.roster[actor].presence.at(second)) continue;
            known->second.push_back(
                {grammar::entity_of(actor), show_.tracks.actors[actor].base->at(second).pelvis});
        }
        return known->second;
    }

    /// The eyes follow an actor by themselves. The feet are moved when the head has turned far enough.
    void watch(ActorId extra) {
        constexpr double moved = 0.5;  // metres that a prop goes before it is looked at afresh
        scene::Mark mark = show_.world.actors[extra].mark;
        const double leeway = scene::radians(dice_.between(30, 50));
        std::optional<Spectacle> seen;
        double time = first_doing + dice_.between(0, 0.8);
        while (time + time_to_look <= until_) {
            const std::vector<Spectacle>& all = spectacles_in(int(std::ceil(time)));
            const auto nearest = std::ranges::min_element(
                all, {}, [&](const Spectacle& each) { return (each.place - mark.at).norm(); });
            if (nearest != all.end()) {
                const double angle = mark.turn_toward(nearest->place);
                if (std::abs(angle) > leeway && time + time_to_turn + time_to_look <= until_) {
                    doings_.push_back({time, extra, actions_.serving(scene::Need::facing), nearest->place});
                    mark.facing += angle;
                    seen.reset();
                }
                if (!seen || seen->entity != nearest->entity ||
                    (seen->entity.prop() && (seen->place - nearest->place).norm() > moved)) {
                    doings_.push_back(
                        {time, extra, show_.setup.crowd_actions.looking, nearest->place, nearest->entity});
                    seen = *nearest;
                    time += time_to_look;
                }
            }
            time += dice_.between(1, 2);
        }
    }

    const Show& show_;
    const scene::ActionLibrary& actions_;
    const CastCrowd& crowd_;
    double until_;
    const StandingRoom& room_;
    TakenPlaces& taken_;
    Dice dice_;
    std::vector<Doing> doings_;
    std::multimap<double, Vec3> visits_;  ///< places that millers come back from, by when they have left
    std::map<int, std::vector<Spectacle>> spectacles_;
};

}  // namespace

std::vector<Doing> plan_pastime(const Show& show, const CastCrowd& crowd, double until,
                                const StandingRoom& room, TakenPlaces& taken) {
    return PastimePlanner(show, crowd, until, room, taken).run();
}

}  // namespace cueline::director
