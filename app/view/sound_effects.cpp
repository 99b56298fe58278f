#include "app/view/sound_effects.h"

#include "director/board/heading.h"

namespace cueline::view {
namespace {

using director::Performance;
using director::Step;
using scene::Vec3;

constexpr double listening_rate = 60;  // looks at the take in a second
constexpr double memory = 1.5;         // seconds of the past that a sound can depend on
constexpr std::size_t most_walkers_heard = 8;

/// Calls `visit` with times that are the same whatever the span.
template <class Visit>
void each_tick(double from, double to, Visit visit) {
    for (auto tick = std::int64_t(std::max(from, 0.0) * listening_rate);
         double(tick) <= to * listening_rate + 1; ++tick)
        visit(double(tick) / listening_rate);
}

scene::Ground ground_under(const scene::Stage& stage, const Vec3& place) {
    const std::optional<scene::RoomId> room = director::room_round(stage, place);
    return room ? stage[*room].ground : stage.set.ground;
}

class Listener {
public:
    Listener(const Performance& performance, double from, double to)
        : performance_(performance), from_(from), to_(to) {}

    std::vector<SoundEffect> run() && {
        for (const Step& step : performance_.steps) hear_moments(step);
        for (const Walk& walk : walks()) hear_feet(walk);
        for (const scene::PropId prop : performance_.stage.prop_ids()) {
            if (!performance_.take.is_still(prop)) hear_prop(prop);
        }
        std::erase_if(heard_, [&](const SoundEffect& each) {
            return each.time < from_ || each.time >= to_ ||
                   each.source == decltype(each.source)(scene::Noise::none);
        });
        std::ranges::stable_sort(heard_, {}, &SoundEffect::time);
        return std::move(heard_);
    }

private:
    struct Walk : motionlib::Span {
        scene::ActorId actor;
    };

    /// A blow that is aimed at nobody is silent, and a hand that taps is heard each time.
    void hear_moments(const Step& step) {
        const scene::Action& action = performance_.stage[step.what];
        if (action.partner && !action.prop && !step.target) return;
        const auto time_of = [&](const std::string& moment) {
            const auto found =
                std::ranges::find(step.moments, moment, &std::pair<std::string, double>::first);
            return found == step.moments.end() ? std::nullopt : std::optional(found->second);
        };
        for (const auto& [moment, noise] : action.sounds) {
            const std::optional<double> time = time_of(moment);
            if (!time) continue;
            const double loudness = 0.5 + 0.7 * step.energy;
            heard_.push_back({*time, noise, loudness});
            for (const scene::Action::Contact& contact : action.contacts) {
                const std::optional<double> until = time_of(contact.until.name);
                for (int tap = 1; contact.from.name == moment && until && tap < contact.taps; ++tap)
                    heard_.push_back(
                        {std::lerp(*time, *until, double(tap) / (contact.taps - 1)), noise, loudness});
            }
        }
    }

    /// The times for which feet may be moving. Of a throng, only the first few are heard.
    std::vector<Walk> walks() const {
        constexpr double settling = 0.4;  // seconds
        std::vector<Walk> all;
        std::vector<std::size_t> under_way;
        for (const Step& step : performance_.steps) {
            const scene::Generator generator = performance_.generator_of(step);
            const bool is_on_foot = generator == scene::Generator::turn ||
                                    generator == scene::Generator::clip ||
                                    (!step.ways.empty() && generator != scene::Generator::drive);
            if (!is_on_foot || performance_.stage[step.actor].prop) continue;
            std::erase_if(under_way, [&](std::size_t walk) { return all[walk].end < step.start; });
            const auto own =
                std::ranges::find(under_way, step.actor, [&](std::size_t walk) { return all[walk].actor; });
            if (own != under_way.end()) {
                all[*own].end = std::max(all[*own].end, step.end + settling);
            } else if (under_way.size() < most_walkers_heard) {
                under_way.push_back(all.size());
                all.push_back({{step.start, step.end + settling}, step.actor});
            }
        }
        return all;
    }

    /// A foot is heard as it comes to rest after a swing, and the louder the faster it swung.
    void hear_feet(const Walk& walk) {
        constexpr double resting = 0.3;       // metres a second
        constexpr double least_swing = 0.08;  // metres
        struct Swing {
            double metres = 0;
            double fastest = 0;
        };
        if (walk.end < from_ || walk.start > to_) return;
        std::array<Swing, 2> swings;
        std::optional<std::array<Vec3, 2>> before;
        each_tick(std::max(walk.start, from_ - memory), std::min(walk.end, to_), [&](double time) {
            const std::array<Vec3, 2> soles = performance_.take.soles(walk.actor, time);
            for (std::size_t foot = 0; foot < 2 && before; ++foot) {
                const double metres = (soles[foot] - (*before)[foot]).norm();
                const double speed = metres * listening_rate;
                const Swing swing = swings[foot];
                swings[foot] =
                    speed > resting ? Swing{swing.metres + metres, std::max(swing.fastest, speed)} : Swing();
                if (speed <= resting && swing.metres > least_swing &&
                    performance_.take.presence(walk.actor).at(time))
                    heard_.push_back({time, ground_under(performance_.stage, soles[foot]),
                                      std::min(0.2 + 0.15 * swing.fastest, 1.3)});
            }
            before = soles;
        });
    }

    void hear(scene::PropId prop, std::string_view occasion, double time, double loudness) {
        const scene::Noises& sounds = performance_.stage[prop].kind->sounds;
        if (const auto found = sounds.find(occasion); found != sounds.end())
            heard_.push_back({time, found->second, std::min(loudness, 1.2)});
    }

    /// What a prop was doing at the last tick.
    struct Watch {
        std::optional<scene::PropPose> pose;
        double falling = 0;  ///< metres a second
        scene::Swings fastest =
            scene::Swings::Zero();  ///< of each part as it shuts, in whole swings a second
    };

    void hear_parts(scene::PropId prop, double time, const scene::PropPose& pose, Watch& watch) {
        constexpr double ajar = 0.01;
        for (Eigen::Index part = 0; part < pose.swings.size(); ++part) {
            const double was = watch.pose->swings[part];
            const double is = pose.swings[part];
            watch.fastest[part] = is < was ? std::max(watch.fastest[part], (was - is) * listening_rate) : 0;
            if (was <= ajar && is > ajar) hear(prop, "opens", time, 0.7);
            if (was > ajar && is <= ajar)
                hear(prop, "shuts", time, 0.1 + 0.35 * std::pow(watch.fastest[part], 2));
        }
    }

    void hear_prop(scene::PropId prop) {
        constexpr double least_fall = 0.8;  // metres a second
        const std::span<const director::Attachment> holds = performance_.take.attachments(prop);
        Watch watch;
        each_tick(from_ - memory, to_, [&](double time) {
            if (std::ranges::any_of(holds, [&](const auto& hold) {
                    return hold.from <= time && time <= hold.until + hold.ease_out;
                })) {
                watch = {};
                return;
            }
            scene::PropPose pose = performance_.take.prop(prop, time);
            if (watch.pose) {
                const double falling = (watch.pose->mark.at.y() - pose.mark.at.y()) * listening_rate;
                if (watch.falling > least_fall && falling < 0.5 * watch.falling)
                    hear(prop, "lands", time, 0.25 * watch.falling);
                watch.falling = falling < 0.5 * watch.falling ? 0 : falling;
                hear_parts(prop, time, pose, watch);
                if (pose.state != watch.pose->state && !performance_.stage[prop].kind->hinge())
                    hear(prop, "switches", time, 0.7);
            }
            watch.pose = std::move(pose);
        });
        for (const director::Attachment& hold : holds) {
            const double time = hold.until + hold.ease_out;
            if (time < from_ || time >= to_) continue;
            const scene::PropPose left = performance_.take.prop(prop, time + 0.02);
            const scene::PropPose later = performance_.take.prop(prop, time + 0.2);
            if (!later.parent && (later.mark.at - left.mark.at).norm() < 0.01)
                hear(prop, "lands", time, 0.3);  // put down
        }
    }

    const Performance& performance_;
    double from_;
    double to_;
    std::vector<SoundEffect> heard_;
};

}  // namespace

std::vector<SoundEffect> sound_effects(const Performance& performance, double from, double to) {
    return Listener(performance, from, to).run();
}

}  // namespace cueline::view
