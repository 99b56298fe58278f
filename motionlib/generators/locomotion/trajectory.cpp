#include "motionlib/generators/locomotion/trajectory.h"

namespace cueline::motionlib {
namespace {

// Seconds, at the standard height.
constexpr double sample_interval = 1.0 / 30;
constexpr double place_blur = 0.09;
constexpr double facing_blur = 0.12;
constexpr double change_of_gait = 0.22;

}  // namespace

Trajectory::Trajectory(const Body& body, const Journey& journey, const Route& route, const Timing& timing,
                       Span span)
    : start_(span.start), end_(span.end), tempo_(body.tempo), speed_unit_(body.scale / body.tempo) {
    const Clock& clock = timing.clock;
    const double interval = sample_interval * tempo_;
    std::vector<double> facings;
    places_ = {start_, end_, interval, [&](double time) -> Vec3 {
                   const double natural = clock(time);
                   const Route::Point point = route.at(natural);
                   const Mark shift = timing.swerve.at(natural);
                   facings.push_back(point.facing + shift.facing);
                   return point.place + shift.at;
               }};
    facings_ = {start_, end_, interval, [next = facings.begin()](double) mutable { return *next++; }};
    const double hurry = std::min(1.0, (end_ - start_) / (clock(end_) - clock(start_)));
    places_.smooth(place_blur * tempo_ * hurry);
    facings_.smooth(facing_blur * tempo_ * hurry);

    if (journey.aside != 0) {
        places_ = {start_, end_, interval,
                   [&](double time) { return mark(time).to_world({journey.aside, 0, 0}); }};
    }

    for (const Lap& lap : journey.laps)
        manners_.push_back({start_, lap.gait, lap.energy, lap.cycle, lap.style});
    const int samples = int(std::min((end_ - start_) / interval / 2, 1e6)) + 2;
    for (int i = 0; i <= samples; ++i) {
        const double time = std::lerp(start_, end_, double(i) / samples);
        Manner& manner = manners_[route.at(clock(time)).lap];
        manner.end = time;
        manner.top_speed = std::max(manner.top_speed, velocity(time).norm() / speed_unit_);
    }
    // Laps in one gait are one path that a cue has cut, and share its top speed.
    for (std::size_t i = manners_.size() - 1; i > 0; --i) {
        if (manners_[i].gait != manners_[i - 1].gait || manners_[i].energy != manners_[i - 1].energy ||
            manners_[i].cycle != manners_[i - 1].cycle || manners_[i].style != manners_[i - 1].style)
            continue;
        manners_[i - 1].top_speed = std::max(manners_[i].top_speed, manners_[i - 1].top_speed);
        manners_[i - 1].end = std::max(manners_[i].end, manners_[i - 1].end);
        manners_.erase(manners_.begin() + std::ptrdiff_t(i));
    }
    for (std::size_t i = 1; i < manners_.size(); ++i)
        manners_[i].end = std::max(manners_[i].end, manners_[i - 1].end);
}

Vec3 Trajectory::velocity(double time) const {
    const double half = sample_interval * tempo_;
    return (places_(time + half) - places_(time - half)) / (2 * half);
}

Vec3 Trajectory::acceleration(double time) const {
    const double half = 6 * sample_interval * tempo_;
    return (places_(time + half) - 2 * places_(time) + places_(time - half)) / (half * half);
}

double Trajectory::turn_rate(double time) const {
    const double half = 4 * sample_interval * tempo_;
    return (facings_(time + half) - facings_(time - half)) / (2 * half);
}

Stride Trajectory::stride(double time) const {
    const double speed = velocity(time).norm() / speed_unit_;
    const auto manner_at = [&](double when) {
        return std::ranges::lower_bound(manners_.begin(), manners_.end() - 1, when, {}, &Manner::end);
    };
    const auto stride_in = [&](const Manner& m) {
        return m.cycle ? stride_of(*m.cycle, speed, m.top_speed)
                       : styled(stride_of(m.gait, speed, m.top_speed, m.energy), m.style);
    };
    const double half = change_of_gait * tempo_;
    const auto before = manner_at(time - half);
    const auto after = manner_at(time + half);
    if (before == after) return stride_in(*before);
    return mix(stride_in(*before), stride_in(*after),
               scene::ease(time, before->end - half, before->end + half));
}

}  // namespace cueline::motionlib
