#include "motionlib/playback/animation.h"

#include <algorithm>

#include "motionlib/body/rig.h"
#include "motionlib/pose/postures.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using scene::pi;
using scene::radians;

constexpr double settling_time = 0.28;  // seconds, at the standard height
constexpr double same_time = 1e-6;

/// Slowly from one leg to the other, with a glance about. The periods share no multiple, so it never loops.
void shift_weight(const Body& body, double time, double weight, Controls& pose) {
    const double side = weight * std::tanh(2.2 * std::sin(2 * pi * time / 11.3));
    pose.pelvis +=
        scene::turned(Vec3(0.021 * side, -0.0045 * side * side, 0), pose.pelvis_turn.y()) * body.scale;
    pose.pelvis_turn.z() += radians(2.2) * side;
    pose.bend_spine({0, 0, -radians(3.2) * side});
    pose.head += weight * Vec3(radians(1.2) * std::sin(time * 0.83), radians(3) * std::sin(time * 0.47), 0);
}

void breathe(double time, Controls& pose) {
    const double breath = std::sin(2 * pi * time / 3.9);
    pose.spine[2].x() -= radians(0.9) * breath;
    pose.head.x() += radians(0.7) * breath;
    for (ArmControls& arm : pose.arms) arm.shrug += radians(0.8) * breath;
}

}  // namespace

BaseLayer::BaseLayer(std::shared_ptr<const Body> body, const Mark& mark, std::uint64_t seed)
    : body_(std::move(body)), idle_phase_(double((seed * 0x9E3779B97F4A7C15ULL) >> 54) / 10) {
    rest(0, mark);
}

BaseLayer::Handover BaseLayer::handover_to(const Motion& motion, double start) const {
    if (segments_.empty()) return {};
    constexpr double moment = 0.004;  // seconds
    const Controls was = evaluate(before(start), start);
    const Controls is = motion(start);
    Controls rate = difference(difference(was, evaluate(before(start), start - moment)),
                               difference(motion(start + moment), is));
    each_channel([](double& change) { change /= moment; }, rate);
    for (const Side side : both_sides) {
        if (is.legs[side].grip == 1) rate.legs[side].sole.setZero();  // it has just landed
    }
    return {difference(was, is), rate};
}

void BaseLayer::play(double start, Motion motion, std::optional<scene::Fingerprint> fingerprint) {
    // One that starts at the same time stays beneath it, to be there after a rewind.
    while (segments_.size() > 1 && segments_.back().start > start + same_time) segments_.pop_back();
    Segment segment{segments_.empty() ? start : std::max(start, segments_.back().start), std::move(motion)};
    const auto make = [&] { return handover_to(segment.motion, start); };
    if (fingerprint && (segments_.empty() || segments_.back().so_far)) {
        const scene::Recipe recipe("segment", start, fingerprint,
                                   segments_.empty() ? std::nullopt : segments_.back().so_far);
        segment.so_far = recipe.fingerprint();
        segment.handover = remembered(recipe, make);
    } else {
        segment.handover = std::make_shared<const Handover>(make());
    }
    segments_.push_back(std::move(segment));
}

void BaseLayer::rest(double start, const Mark& mark) {
    play(
        start,
        [=, body = body_.get(), phase = idle_phase_, still = placed(resting(*body_), mark)](double time) {
            Controls pose = still;
            shift_weight(*body, time / body->tempo + phase, scene::ease(time, start + 0.2, start + 2), pose);
            return pose;
        },
        scene::Recipe("rest", body_, idle_phase_, mark).fingerprint());
}

const BaseLayer::Segment& BaseLayer::before(double time) const {
    return *std::prev(std::ranges::lower_bound(segments_.begin() + 1, segments_.end(), time - same_time, {},
                                               &Segment::start));
}

Controls BaseLayer::evaluate(const Segment& segment, double time) const {
    Controls pose = segment.motion(time);
    const double span = settling_time * body_->tempo;
    if (const double u = (time - segment.start) / span; u < 1) {
        const double of_offset = scene::hermite(1.0, 0.0, 0.0, 0.0, std::max(u, 0.0));
        const double of_rate = scene::hermite(0.0, span, 0.0, 0.0, std::max(u, 0.0)) * (1 - u);
        each_channel([&](double& x, double offset, double rate) { x += of_offset * offset + of_rate * rate; },
                     pose, segment.handover->offset, segment.handover->rate);
    }
    return pose;
}

Controls BaseLayer::arriving(double time) const {
    return evaluate(before(time), time);
}

Controls BaseLayer::at(double time) const {
    Controls pose = arriving(time);
    breathe(time / body_->tempo + idle_phase_, pose);
    return pose;
}

std::vector<OwnFrame> BaseLayer::own_frames(double time,
                                            const std::function<void(double, Controls&)>& finish) const {
    std::vector<OwnFrame> frames;
    double share = 1;  // that later motions have left
    double until = time;
    for (const Segment* segment = &before(time); share > 0; segment = &before(until)) {
        if (segment->own) {
            OwnFrame& frame = *frames.insert(frames.begin(), segment->own(until));
            finish(until, frame.controls = at(until));
            share -= frame.weight *= share;
        }
        if (segment == segments_.data()) break;
        until = segment->start;
        // Between two such clips, the second's own weight is the whole blend.
        if (!segment->own) share *= scene::ease(time - until, settling_time * body_->tempo, 0);
    }
    return frames;
}

std::vector<OwnFrame> Animation::own_frames(double time,
                                            const std::function<void(double, Controls&)>& finish) const {
    std::vector<OwnFrame> frames = base_->own_frames(time, finish);
    for (const auto& [span, own] : own_) {
        if (time > span[0] && time < span[1]) frames.push_back(own(time));
    }
    return frames;
}

void Animation::overlay(double start, double end, Gesture gesture) {
    const auto place = std::ranges::upper_bound(overlays_, start, {}, &Overlay::start);
    for (auto each = overlays_.insert(place, {start, end, end, std::move(gesture)}); each != overlays_.end();
         ++each) {
        if (each != overlays_.begin()) each->all_over = std::max(each->end, std::prev(each)->all_over);
    }
}

Controls Animation::gestured(double time, Talk talk) const {
    Controls controls = base_->at(time);
    if (acting_) acting_(time, talk, controls);
    return with_overlays(time, controls);
}

Controls Animation::with_overlays(double time, Controls controls) const {
    auto each = std::ranges::upper_bound(overlays_, time, {}, &Overlay::all_over);
    for (; each != overlays_.end() && each->start < time; ++each) {
        if (time < each->end) each->gesture(time, controls);
    }
    for (const Overlay& last : finishes_) {
        if (time > last.start && time < last.end) last.gesture(time, controls);
    }
    return controls;
}

void Animation::shape_face(double time, scene::Face& face) const {
    using enum scene::Feature;
    for (const auto& [span, look] : looks_) {
        if (time <= span[0] || time >= span[1]) continue;
        scene::Face own{look(time).cwiseMax(0).cwiseMin(1)};
        own.between(grin, grimace) *= 1 - std::min(face.between(aa, ss).sum(), 1.0);
        face.between(wide, grimace) *= 1 - std::min(1.5 * own.between(wide, smirk).maxCoeff(), 1.0);
        face.weights = face.weights.cwiseMax(own.weights);
    }
}

void Animation::solve(double time, const Controls& controls, ik::Pose& pose) const {
    solve_pose(body(), controls, pose);
    keys_.apply(time, pose);
}

}  // namespace cueline::motionlib
