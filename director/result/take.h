#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "director/load/ids.h"
#include "motionlib/playback/clock.h"
#include "motionlib/playback/contact.h"
#include "scene/posture.h"
#include "scene/set.h"

namespace cueline::motionlib {
class Animation;
class PoseKeys;
struct Expression;
struct OwnLayer;
}  // namespace cueline::motionlib

namespace cueline::director {

/// A prop's changes, in order. Each holds from its time until the next.
using PropTrack = std::vector<std::pair<double, std::function<scene::PropPose(double time)>>>;

/// When an actor is in the scene.
struct Presence {
    double enters = 0;                      ///< for the first time
    double leaves = HUGE_VAL;               ///< for the last
    std::vector<motionlib::Span> absences;  ///< between those two, in order

    bool at(double time) const {
        const auto is_during = [time](const motionlib::Span& it) { return time > it.start && time < it.end; };
        return std::max(time, 0.0) >= enters && time <= leaves && std::ranges::none_of(absences, is_during);
    }

    /// From each entrance to the exit after it.
    std::vector<motionlib::Span> stays() const;

    /// The part of that time for which they are first there. It ends before it starts if there is none.
    motionlib::Span within(const motionlib::Span& span) const;
};

/// Where on a body something is fixed.
struct Mount {
    scene::Socket socket = scene::Socket::hand;
    motionlib::Side side = motionlib::right;
    bool is_upright = true;  ///< it turns only as the hips face, as a glass is carried
    ik::Frame offset;        ///< of the prop's base, from the socket
};

/// The one way in which a prop is carried or worn.
struct Attachment {
    PropId child;
    ActorId parent;
    Mount mount;
    double from = 0;  ///< seconds
    double until = HUGE_VAL;
    double ease_in = 0;  ///< seconds over which it comes from where it was
    double ease_out = 0;
};

/// A hand on the actor's own body, on a partner's, or at a place.
struct TimedContact {
    motionlib::HandContact contact;
    ActorId on;
    motionlib::Clock clock;
};

/// Every actor's and prop's pose as a pure function of time. Cheap to copy, and safe to sample from any
/// thread.
class Take {
public:
    struct Actor {
        std::shared_ptr<const motionlib::Animation> animation;
        Presence presence;
        std::vector<TimedContact> contacts;
    };

    Take() = default;
    Take(std::vector<Actor> actors, std::vector<PropTrack> props, double duration)
        : actors_(std::make_shared<const std::vector<Actor>>(std::move(actors))),
          props_(std::make_shared<const std::vector<PropTrack>>(std::move(props))),
          duration_(duration) {}

    /// Seconds until the last step ends. Actors go on idling after it.
    double duration() const { return duration_; }
    void last_until(double time) { duration_ = std::max(duration_, time); }

    std::size_t actor_count() const { return actors_ ? actors_->size() : 0; }
    const motionlib::Body& body(std::size_t actor) const;
    const motionlib::PoseKeys& keys(std::size_t actor) const;
    const Presence& presence(std::size_t actor) const { return (*actors_)[actor].presence; }

    /// Allocates nothing once `pose` has the body's size, except while a model plays a clip of its own.
    void sample(std::size_t actor, double time, ik::Pose& pose) const;

    /// The same, with the hands and the face.
    void sample(std::size_t actor, double time, ik::Pose& pose, motionlib::Expression& expression) const;

    /// Without what is done unasked, and without hands and feet being kept out of things, which indoors is
    /// most of the cost. It serves to aim a camera.
    void sample_roughly(std::size_t actor, double time, ik::Pose& pose) const;

    /// As roughly, but turned to whoever they attend to. It leaves out the gestures of talk, since timing
    /// those means synthesising the line.
    void sample_attending(std::size_t actor, double time, ik::Pose& pose) const;

    /// Where travel alone has the hips, without gestures or keys.
    Vec3 hips(ActorId actor, double time) const;
    ik::Frame hips_frame(ActorId actor, double time) const;

    /// Under each ankle, as the feet were asked to go.
    std::array<Vec3, 2> soles(ActorId actor, double time) const;

    /// Of the socket, without the mount's offset.
    ik::Frame socket_frame(ActorId actor, const Mount& mount, double time) const;

    scene::PropPose prop(std::size_t prop, double time) const;
    scene::PropPose unkeyed_prop(std::size_t prop, double time) const;
    bool is_still(std::size_t prop) const {
        return (*props_)[prop].size() == 1 && !corrections_.contains(prop) && !attachments_.contains(prop);
    }

    /// Those of one prop are given in order of time.
    void attach(const Attachment& attachment) { attachments_[attachment.child].push_back(attachment); }

    std::span<const Attachment> attachments(std::size_t prop) const {
        return attachments_.contains(prop) ? attachments_.at(prop) : std::span<const Attachment>();
    }

    /// Hands and feet stay out of all in it that never moves, unless a contact or a key says otherwise.
    void keep_clear_of(const scene::Set& set) {
        solids_ = set.solids;
        terrain_ = set.terrain;
    }

    /// And out of a prop that does move, while it rests there.
    void keep_clear_of(const scene::Block& block, motionlib::Span span) {
        resting_solids_.emplace_back(span, block);
    }

    /// On top of the prop's track and its attachments.
    using Correction = std::function<void(double time, scene::PropPose& pose)>;
    void correct(PropId prop, Correction correction) { corrections_[prop] = std::move(correction); }

    /// `eyes` is between the two, and turned as the head is.
    using FaceTrack = std::function<scene::Face(double time, const ik::Frame& eyes)>;
    void give_faces(std::vector<FaceTrack> faces) {
        faces_ = std::make_shared<const std::vector<FaceTrack>>(std::move(faces));
    }

private:
    motionlib::Controls controls_at(std::size_t actor, double time) const;
    std::vector<motionlib::OwnLayer> solve(std::size_t actor, double time,
                                           const motionlib::Controls& controls, ik::Pose& pose) const;
    ik::Frame attached_frame(const Attachment& attachment, double time) const;
    void keep_clear(const motionlib::Animation& animation, double time, motionlib::Controls& controls) const;

    std::shared_ptr<const std::vector<Actor>> actors_;
    std::shared_ptr<const std::vector<PropTrack>> props_;
    std::shared_ptr<const std::vector<FaceTrack>> faces_;
    std::shared_ptr<const scene::Solids> solids_;
    std::shared_ptr<const scene::Terrain> terrain_;
    std::vector<std::pair<motionlib::Span, scene::Solid>> resting_solids_;
    std::map<std::size_t, std::vector<Attachment>> attachments_;
    std::map<std::size_t, Correction> corrections_;
    double duration_ = 0;
};

/// Even times that cover a span of seconds: the first is at `from`, and the last at or just after `to`.
struct Frames {
    double from = 0;
    double to = 0;
    double fps = 30;

    std::size_t count() const { return std::size_t(std::ceil((to - from) * fps - 1e-6)) + 1; }
    double time(std::size_t frame) const { return from + double(frame) / fps; }
};

/// How a figure is drawn: the body at rest in a posture, on a mark.
ik::Pose figure_pose(const motionlib::Body& body, const scene::Mark& mark, const scene::Posture& posture);

}  // namespace cueline::director
