#include "director/acting/footing.h"

#include <utility>

#include <fmt/format.h>

#include "director/load/dice.h"
#include "scene/easing.h"

namespace cueline::director {
namespace {

using scene::ease;
using scene::pi;
using scene::radians;

constexpr double widest_shift = radians(62);
constexpr double seconds_of_a_shift = 0.85;
constexpr double feet_after_eyes = 0.4;  // seconds
constexpr double settling = 0.35;        // at either end of a stay

int shifts_for(double angle) {
    return int(std::ceil(std::abs(angle) / widest_shift));
}

}  // namespace

Footing::Footing(const Company& company, const Player& player, std::span<const Interest> interests)
    : body_(player.body()) {
    if (!player.acts || player.is_extra) return;
    std::vector<Wish> wishes;
    for (const Interest& it : interests) {
        const bool is_compelling =
            it.rank >= Rank::listening && it.rank != Rank::going && it.rank < Rank::own_work;
        if (!is_compelling || !it.aside.isZero() || it.end - it.start < 0.9) continue;
        const double toward = scene::yaw_of(it.sight(it.end) - player.place_at(it.start));
        const bool is_partner = it.facing || it.rank == Rank::speaking;
        wishes.push_back(
            {it.start + feet_after_eyes, it.facing.value_or(toward), radians(is_partner ? 32 : 72)});
    }
    // A look that was asked for is not to be turned away from.
    std::erase_if(wishes, [&](const Wish& wish) {
        return std::ranges::any_of(player.interests, [&](const Interest& it) {
            return it.rank == Rank::asked_for && it.start <= wish.time && wish.time < it.end;
        });
    });
    std::ranges::sort(wishes, {}, &Wish::time);
    for (Span stay : player.feet.openings(company.horizon)) {
        const auto is_in = [&](double time) { return time >= stay.start && time <= stay.end; };
        if (std::ranges::any_of(player.planted, is_in)) continue;
        stay = {std::max(stay.start > 0 ? stay.start + settling : 0, player.presence.enters),
                stay.end - settling};
        if (stay.end > stay.start + 2) plan_stay(stay, wishes, company.seed, player);
    }
}

void Footing::plan_stay(Span stay, std::span<const Wish> wishes, std::uint64_t seed, const Player& player) {
    const auto [left, right] = player.base->arriving(stay.start + 0.01).legs;
    if (std::abs(left.sole.y() - right.sole.y()) > 0.01) return;  // on a stair
    const Vec3 centre = (left.sole + right.sole) / 2;
    const double facing = left.turn.y() + scene::wrapped(right.turn.y() - left.turn.y()) / 2;

    Dice dice(seed, fmt::format("{} stays {}", player.id, shifts_.size()));
    double turn = 0;
    double wanted = 0;
    double free = stay.start;
    const auto turn_to = [&](double time, double to) {
        time = std::max(time, free);
        if (time + seconds_for(to - turn) + 1 + seconds_for(to) > stay.end) return;
        add_turn(time, turn, to, centre);
        free = time + seconds_for(to - std::exchange(turn, to));
    };
    const auto fidget_until = [&](double end) {
        for (double time = free + dice.between(11, 20); time < end - 3;) {
            turn_to(time, wanted + (turn > wanted ? -1 : 1) * radians(dice.between(5, 12)));
            time += dice.between(11, 20);
        }
    };
    for (const Wish& wish : std::ranges::subrange(
             std::ranges::lower_bound(wishes, stay.start - 1, {}, &Wish::time), wishes.end())) {
        if (wish.time > stay.end) break;
        const double off = scene::wrapped(wish.facing - facing - turn);
        if (std::abs(off) < wish.leeway || wish.time < free - 1) continue;
        fidget_until(wish.time);
        // People stop a little short of square on.
        wanted = turn + off - std::copysign(wish.leeway * dice.between(0.15, 0.4), off);
        turn_to(wish.time + dice.between(0, 0.25), wanted);
    }
    fidget_until(stay.end);
    const double whole_turns = turn - scene::wrapped(turn);
    add_turn(stay.end - seconds_for(turn - whole_turns), turn, whole_turns, centre);
    if (whole_turns != 0) shifts_.push_back({{stay.end, stay.end + settling}, 0, 0, centre});
}

double Footing::seconds_for(double angle) const {
    return shifts_for(angle) * seconds_of_a_shift * body_.tempo;
}

void Footing::add_turn(double start, double from, double to, const Vec3& centre) {
    const int count = shifts_for(to - from);
    const double each = seconds_of_a_shift * body_.tempo;
    for (int i = 0; i < count; ++i) {
        shifts_.push_back({{start + i * each, start + (i + 1) * each},
                           std::lerp(from, to, double(i) / count),
                           std::lerp(from, to, double(i + 1) / count),
                           centre});
    }
}

const Footing::Shift* Footing::shift_at(double time) const {
    const auto next = std::ranges::upper_bound(shifts_, time, {}, &Shift::start);
    return next == shifts_.begin() ? nullptr : &*std::prev(next);
}

double Footing::turn_at(double time) const {
    const Shift* shift = shift_at(time);
    if (shift == nullptr) return 0;
    // Half of it is even, so that the hips do not stop between one pair of steps and the next.
    const double u = scene::ramp(time, shift->start, shift->end);
    const bool goes_on = shift != &shifts_.back() && (shift + 1)->start < shift->end + 1e-6;
    const bool went_on = shift != shifts_.data() && (shift - 1)->end > shift->start - 1e-6;
    const double slope = 0.8 * (shift->to - shift->from);
    return scene::hermite(shift->from, went_on ? slope : 0, shift->to, goes_on ? slope : 0, u);
}

void Footing::apply(double time, motionlib::Controls& pose) const {
    const Shift* shift = shift_at(time);
    if (shift == nullptr || (shift->to == 0 && (time >= shift->end || shift->from == 0))) return;
    const auto swing = [&](Vec3& place, double angle) {
        place = shift->centre + scene::turned(place - shift->centre, angle);
    };
    const double turn = turn_at(time);
    swing(pose.pelvis, turn);
    pose.pelvis_turn.y() += turn;

    const double u = scene::ramp(time, shift->start, shift->end);
    const motionlib::Side first = shift->to > shift->from ? motionlib::left : motionlib::right;
    for (const motionlib::Side side : motionlib::both_sides) {
        const double step = side == first ? scene::ramp(u, 0.08, 0.52) : scene::ramp(u, 0.52, 0.96);
        const double angle = std::lerp(shift->from, shift->to, ease(step, 0.15, 0.85));
        const double aloft = std::pow(std::sin(pi * step), 2);
        motionlib::LegControls& leg = pose.legs[side];
        swing(leg.sole, angle);
        leg.sole.y() += 0.03 * body_.scale * aloft;
        leg.turn += Vec3(radians(9) * aloft, angle, 0);
    }
    // The weight goes over each foot as the other is lifted.
    const double stepping = std::sin(pi * u);
    const Vec3 lean(-outward(first) * 0.035 * std::sin(2 * pi * u) * stepping, -0.009 * stepping * stepping,
                    0);
    pose.pelvis += scene::turned(lean, pose.pelvis_turn.y()) * body_.scale;
}

}  // namespace cueline::director
