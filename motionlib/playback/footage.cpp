#include "motionlib/playback/footage.h"

#include <algorithm>

#include "motionlib/body/rig.h"
#include "motionlib/pose/signal.h"

namespace cueline::motionlib {
namespace {

using scene::level;

// Metres and seconds.
constexpr double on_the_floor = 0.045;
constexpr double shortest_swing = 0.09;
constexpr double shortest_contact = 0.03;
constexpr double longest_skid = 0.25;  // a foot that goes farther is meant to slide
constexpr double letting_go = 0.3;

Vec3 ball_of(const LegControls& leg) {
    return leg.sole + scene::turned(level(standard_body().offset(joint::left_toe)), leg.turn.y());
}

template <class Place>
Vec3 velocity(const Footage& footage, std::size_t frame, Place place) {
    const std::size_t from = frame - std::min<std::size_t>(frame, 1);
    const std::size_t to = std::min(frame + 1, footage.frames.size() - 1);
    return (place(footage.frames[to]) - place(footage.frames[from])) /
           (footage.frame_time * double(to - from));
}

double median(std::vector<double> values) {
    std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
    return values[values.size() / 2];
}

/// What takes each frame's foot to its print. Between contacts it fades out, and in again.
std::vector<Vec3> corrections(const Footage& footage, Side side, const std::vector<Contact>& contacts) {
    std::vector<Vec3> moves(footage.frames.size(), Vec3::Zero());
    const auto ball = [&](std::size_t i) { return ball_of(footage.frames[i].legs[side]); };
    for (const auto& [first, last] : contacts) {
        Vec3 print = Vec3::Zero();
        for (std::size_t i = first; i <= last; ++i) print += ball(i) / double(last - first + 1);
        if (print.y() < 2 * on_the_floor) print.y() = 0;
        const bool slides = level(ball(last) - ball(first)).norm() > longest_skid;
        for (std::size_t i = first; i <= last; ++i)
            moves[i] = slides ? Vec3(0, print.y() - ball(i).y(), 0) : Vec3(print - ball(i));
    }
    for (std::size_t k = 0; k <= contacts.size() && !contacts.empty(); ++k) {
        const std::size_t from = k > 0 ? contacts[k - 1].last + 1 : 0;
        const std::size_t to = k < contacts.size() ? contacts[k].first : moves.size();
        const double fade = std::min(double(to - from) + 1, letting_go / footage.frame_time);
        for (std::size_t i = from; i < to; ++i) {
            if (k > 0) moves[i] += moves[from - 1] * scene::ease(double(i + 1 - from), fade, 0);
            if (k < contacts.size()) moves[i] += moves[to] * scene::ease(double(to - i), fade, 0);
        }
    }
    return moves;
}

}  // namespace

Controls Footage::at(double time) const {
    const double place = std::clamp(time / frame_time, 0.0, double(frames.size() - 1));
    const std::size_t frame = std::min(std::size_t(place), frames.size() - 2);
    return mix(frames[frame], frames[frame + 1], place - double(frame));
}

Controls retargeted(const Body& body, Controls pose) {
    const double on_the_feet = scene::ease(pose.pelvis.y(), 0.14, 0.44);
    pose.pelvis *= body.scale;
    pose.pelvis.y() += std::lerp(0.115 * (body.girth - body.scale), body.lift(), on_the_feet);
    for (const Side side : both_sides) {
        LegControls& leg = pose.legs[side];
        const double wider =
            body.offset(joint::left_up_leg).x() - standard_body().offset(joint::left_up_leg).x() * body.scale;
        const Vec3 ball = ball_of(leg) * body.scale;
        leg.sole = ball + scene::turned(Vec3(outward(side) * wider, 0, -body.offset(joint::left_toe).z()),
                                        leg.turn.y());
        pose.arms[side] = clear_of(body, pose.arms[side]);
    }
    return pose;
}

std::vector<Contact> find_contacts(const Footage& footage, Side side) {
    std::vector<Contact> contacts;
    const auto seconds = [&](std::size_t from, std::size_t to) {
        return double(to - from) * footage.frame_time;
    };
    for (std::size_t i = 0; i < footage.frames.size(); ++i) {
        const Controls& pose = footage.frames[i];
        // The faster the body, the more a recorded foot skids. One that paws backward is down all the same.
        const Vec3 travel = level(velocity(footage, i, [](const Controls& each) { return each.pelvis; }));
        const double pace = travel.norm();
        const auto speed_of = [&](auto place) {
            const Vec3 way =
                velocity(footage, i, [&](const Controls& each) { return place(each.legs[side]); });
            return (way - travel.normalized() * std::clamp(way.dot(travel.normalized()), -2 * pace, 0.0))
                .norm();
        };
        const double speed =
            std::min(speed_of(ball_of), speed_of([](const LegControls& leg) { return leg.sole; }));
        const bool is_low = pose.legs[side].sole.y() < on_the_floor * (1 + 0.15 * pace);
        const bool is_on_a_step = speed < 0.08 && pose.pelvis.y() - pose.legs[side].sole.y() > 0.5;
        if (!(is_low && speed < 0.2 + 0.4 * pace) && !is_on_a_step) continue;
        if (contacts.empty() || seconds(contacts.back().last, i) > shortest_swing) contacts.push_back({i, i});
        contacts.back().last = i;
    }
    std::erase_if(contacts, [&](const Contact& each) {
        const bool is_raised =
            footage.frames[(each.first + each.last) / 2].legs[side].sole.y() > 2 * on_the_floor;
        return seconds(each.first, each.last) <
               (is_raised ? 0.25 : std::min(shortest_contact, footage.duration() / 2));
    });
    return contacts;
}

void set_travelling(Footage& footage) {
    std::vector<Controls>& frames = footage.frames;
    std::vector<Vec3> belt;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (level(frames[i].pelvis - frames[0].pelvis).norm() > 0.4) return;
        const Side lower = frames[i].legs[left].sole.y() < frames[i].legs[right].sole.y() ? left : right;
        if (frames[i].legs[lower].sole.y() < on_the_floor / 2)
            belt.push_back(
                level(velocity(footage, i, [&](const Controls& each) { return each.legs[lower].sole; })));
    }
    if (belt.size() < 4) return;
    Vec3 usual = Vec3::Zero();
    for (const int axis : {0, 2}) {
        std::vector<double> speeds;
        for (const Vec3& each : belt) speeds.push_back(each[axis]);
        usual[axis] = median(speeds);
    }
    const auto agreeing = std::ranges::count_if(
        belt, [&](const Vec3& each) { return each.dot(usual) > 0.4 * usual.squaredNorm(); });
    if (usual.norm() < 0.2 || double(agreeing) < 0.65 * double(belt.size())) return;
    for (std::size_t i = 0; i < frames.size(); ++i)
        frames[i] = placed(frames[i], {-usual * double(i) * footage.frame_time});
}

std::size_t pin_feet(Footage& footage) {
    const Body& body = standard_body();
    std::vector<Controls>& frames = footage.frames;
    std::vector<double> overreach(frames.size(), 0);
    std::size_t count = 0;
    for (const Side side : both_sides) {
        const std::vector<Contact> contacts = find_contacts(footage, side);
        const std::vector<Vec3> moves = corrections(footage, side, contacts);
        for (std::size_t i = 0; i < frames.size(); ++i) frames[i].legs[side].sole += moves[i];
        for (std::size_t i = 0; i < frames.size(); ++i) {
            // A foot that is under way does not scuff the floor.
            const double speed = level(velocity(footage, i, [&](const Controls& each) {
                                     return ball_of(each.legs[side]);
                                 })).norm();
            const double clear = frames[i].pelvis.y() > 0.6 ? 0.028 * scene::ease(speed, 0.1, 0.9) : 0;
            LegControls& leg = frames[i].legs[side];
            leg.sole.y() = std::max(leg.sole.y(), clear);
            leg.grip = scene::ease(leg.sole.y(), 0.08, 0.01);
        }
        for (const auto& [first, last] : contacts) {
            for (std::size_t i = first; i <= last; ++i) {
                if (frames[i].pelvis.y() > 0.6)
                    overreach[i] = std::max(overreach[i], sink_to_reach(body, frames[i], side));
            }
        }
        count += contacts.size();
    }
    Signal<double> sink(0, footage.duration(), footage.frame_time, [&](double time) {
        return overreach[std::size_t(std::lround(time / footage.frame_time))];
    });
    sink.cover(0.08);
    for (std::size_t i = 0; i < frames.size(); ++i)
        frames[i].pelvis.y() -= sink(double(i) * footage.frame_time);
    return count;
}

}  // namespace cueline::motionlib
