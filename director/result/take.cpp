#include "director/result/take.h"

#include <algorithm>

#include "motionlib/body/extras.h"
#include "motionlib/body/rig.h"
#include "motionlib/import/own_rig.h"
#include "motionlib/playback/animation.h"
#include "motionlib/pose/keeping_clear.h"
#include "motionlib/pose/postures.h"
#include "scene/easing.h"

namespace cueline::director {

const motionlib::Body& Take::body(std::size_t actor) const {
    return (*actors_)[actor].animation->body();
}

const motionlib::PoseKeys& Take::keys(std::size_t actor) const {
    return (*actors_)[actor].animation->keys();
}

void Take::keep_clear(const motionlib::Animation& animation, double time,
                      motionlib::Controls& controls) const {
    if (!solids_) return;
    const motionlib::Body& body = animation.body();
    constexpr double thinnest = 0.06;  // metres; what is thinner than this cannot hide a joint
    std::array<const scene::Solid*, 32> near{};
    std::size_t count = 0;
    solids_->index.each_in(scene::box_round(controls.pelvis, span_of(body)), [&](std::size_t number) {
        const scene::Solid& solid = solids_->all[number];
        const bool stays = !solid.prop || (*props_)[*solid.prop].size() == 1;
        if (stays && solid.block.size.minCoeff() > thinnest && count < near.size()) near[count++] = &solid;
    });
    for (const auto& [span, solid] : resting_solids_) {
        if (time >= span.start && time <= span.end && count < near.size() &&
            solid.offset_on_plan(controls.pelvis).norm() < span_of(body))
            near[count++] = &solid;
    }
    if (count == 0 && !terrain_ && nearness_to_the_floor(body, controls) == 0) return;
    motionlib::keep_clear(
        body, {std::span(near).first(count), terrain_.get()},
        [&](double when) { return animation.gestured(when); }, time, controls);
}

motionlib::Controls Take::controls_at(std::size_t actor, double time) const {
    const motionlib::Animation& animation = *(*actors_)[actor].animation;
    motionlib::Controls controls = animation.gestured(time);
    keep_clear(animation, time, controls);
    for (const auto& [contact, on, clock] : (*actors_)[actor].contacts) {
        if (time <= clock.start() || time >= clock.end() || !contact.is_under_way(clock(time))) continue;
        // The other body is taken without its own contacts, so two hands never chase each other.
        const motionlib::Animation& other = *(*actors_)[on].animation;
        motionlib::Controls touched = on == actor ? controls : other.gestured(time);
        other.apply_keys(time, touched);
        keep_contact(contact, clock(time), touched_place(contact, other.body(), touched), animation.body(),
                     controls);
    }
    animation.apply_keys(time, controls);
    return controls;
}

std::vector<motionlib::OwnLayer> Take::solve(std::size_t actor, double time,
                                             const motionlib::Controls& controls, ik::Pose& pose) const {
    const motionlib::Animation& animation = *(*actors_)[actor].animation;
    animation.solve(time, controls, pose);
    if (!animation.body().rig) return {};
    pose.shifts = animation.body().rig->shifts();
    // A rig's own clip was made on a floor, so what keeping out of that does to the controls is not passed on
    // to it.
    const auto keep_off_the_floor = [&](double when, motionlib::Controls& played) {
        if (!solids_ || terrain_ || nearness_to_the_floor(animation.body(), played) == 0) return;
        motionlib::keep_clear(
            animation.body(), {}, [&](double each) { return animation.base().at(each); }, when, played);
    };
    std::vector<motionlib::OwnLayer> layers;
    for (motionlib::OwnFrame& frame : animation.own_frames(time, keep_off_the_floor))
        layers.push_back(lay_over(animation.body(), std::move(frame), controls, pose));
    return layers;
}

void Take::sample(std::size_t actor, double time, ik::Pose& pose) const {
    solve(actor, time, controls_at(actor, time), pose);
}

void Take::sample(std::size_t actor, double time, ik::Pose& pose, motionlib::Expression& expression) const {
    const motionlib::Controls controls = controls_at(actor, time);
    expression.own = solve(actor, time, controls, pose);
    for (const motionlib::Side side : motionlib::both_sides)
        expression.hands[side] = controls.arms[side].hand;
    expression.face = faces_ ? (*faces_)[actor](time, eye_frame(body(actor), pose)) : scene::Face();
    (*actors_)[actor].animation->shape_face(time, expression.face);
}

void Take::sample_roughly(std::size_t actor, double time, ik::Pose& pose) const {
    const motionlib::Animation& animation = *(*actors_)[actor].animation;
    motionlib::Controls controls = animation.as_asked(time);
    animation.apply_keys(time, controls);
    animation.solve(time, controls, pose);
}

void Take::sample_attending(std::size_t actor, double time, ik::Pose& pose) const {
    const motionlib::Animation& animation = *(*actors_)[actor].animation;
    motionlib::Controls controls = animation.gestured(time, motionlib::Talk::still);
    animation.apply_keys(time, controls);
    animation.solve(time, controls, pose);
}

Vec3 Take::hips(ActorId actor, double time) const {
    return (*actors_)[actor].animation->base().arriving(time).pelvis;
}

ik::Frame Take::hips_frame(ActorId actor, double time) const {
    const motionlib::Controls controls = (*actors_)[actor].animation->base().arriving(time);
    return {controls.pelvis, motionlib::rotation_of(controls.pelvis_turn)};
}

std::array<Vec3, 2> Take::soles(ActorId actor, double time) const {
    const motionlib::Controls controls = (*actors_)[actor].animation->base().arriving(time);
    return {controls.legs[0].sole, controls.legs[1].sole};
}

ik::Frame Take::socket_frame(ActorId actor, const Mount& mount, double time) const {
    thread_local ik::Pose pose;
    sample(actor, time, pose);
    return socket_place(body(actor), pose, mount.socket, mount.side, mount.is_upright).frame;
}

ik::Frame Take::attached_frame(const Attachment& attachment, double time) const {
    const ik::Frame socket = socket_frame(attachment.parent, attachment.mount, time);
    return socket * attachment.mount.offset;
}

scene::PropPose Take::unkeyed_prop(std::size_t prop, double time) const {
    const PropTrack& track = (*props_)[prop];
    const auto& on_its_track = std::prev(std::ranges::upper_bound(track.begin() + 1, track.end(), time, {},
                                                                  &PropTrack::value_type::first))
                                   ->second;
    scene::PropPose pose = on_its_track(time);
    const auto list = attachments_.find(prop);
    if (list == attachments_.end()) return pose;
    const auto next = std::ranges::upper_bound(list->second, time, {}, &Attachment::from);
    if (next == list->second.begin()) return pose;
    const Attachment& last = *std::prev(next);
    if (time >= last.until + last.ease_out) return pose;

    const ik::Frame loose{pose.mark.at, pose.rotation()};
    ik::Frame frame = attached_frame(last, time);
    if (time < last.from + last.ease_in) {
        const Attachment* before =
            &last != list->second.data() && (&last - 1)->until >= last.from ? &last - 1 : nullptr;
        frame = between(before != nullptr ? attached_frame(*before, time) : loose, frame,
                        scene::ease(time, last.from, last.from + last.ease_in));
    }
    if (time >= last.until) {
        // What is let go gathers speed, as it falls, and keeps whatever speed its own track has.
        ik::Frame released = attached_frame(last, last.until);
        released.position += loose.position - on_its_track(last.until).mark.at;
        frame = between(released, loose, std::pow((time - last.until) / last.ease_out, 2));
    } else {
        pose.parent = last.parent;
        pose.is_seen = presence(last.parent).at(time);
    }
    pose.mark.at = frame.position;
    pose.turn_to(frame.rotation);
    return pose;
}

scene::PropPose Take::prop(std::size_t prop, double time) const {
    scene::PropPose pose = unkeyed_prop(prop, time);
    if (const auto correction = corrections_.find(prop); correction != corrections_.end())
        correction->second(time, pose);
    return pose;
}

ik::Pose figure_pose(const motionlib::Body& body, const scene::Mark& mark, const scene::Posture& posture) {
    ik::Pose pose;
    solve_pose(body, placed(resting(body, posture), mark), pose);
    return pose;
}

std::vector<motionlib::Span> Presence::stays() const {
    std::vector<motionlib::Span> all{{enters, leaves}};
    for (const motionlib::Span& absence : absences) {
        all.back().end = absence.start;
        all.push_back({absence.end, leaves});
    }
    return all;
}

motionlib::Span Presence::within(const motionlib::Span& span) const {
    const std::vector<motionlib::Span> all = stays();
    const motionlib::Span& stay =
        *std::ranges::upper_bound(all.begin(), all.end() - 1, span.start, {}, &motionlib::Span::end);
    return {std::max(span.start, stay.start), std::min(span.end, stay.end)};
}

}  // namespace cueline::director
