// One actor's motion: a base layer that carries the whole body, and gestures laid over it.
// It is baked forward once, and then is a pure function of time.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <vector>

#include "motionlib/playback/own_motion.h"
#include "motionlib/pose/pose_keys.h"

namespace cueline::motionlib {

/// What a clip that was made for the body's own rig does at a time of the take.
using OwnMotion = std::function<OwnFrame(double time)>;

class BaseLayer {
public:
    using Motion = std::function<Controls(double time)>;

    /// The actor stands on `mark` until told otherwise. `seed` varies the idle.
    BaseLayer(std::shared_ptr<const Body> body, const Mark& mark, std::uint64_t seed);

    const Body& body() const { return *body_; }

    /// How many motions it has been told to play; and a way back to when it had been told of so many.
    std::size_t bookmark() const { return segments_.size() - 1; }
    void rewind(std::size_t bookmark) { segments_.resize(std::min(segments_.size(), bookmark + 1)); }

    /// From `start` on, in place of whatever was to be. The difference from the pose and velocity at that
    /// instant dies away, so nothing pops.
    void play(double start, Motion motion, std::optional<scene::Fingerprint> fingerprint = {});

    /// Goes with the motion that was last played, and lasts as long. Its frames need no controls.
    void accompany(OwnMotion own) { segments_.back().own = std::move(own); }

    /// Forgets all that it was told, and stands there instead.
    void start_on(const Mark& mark) {
        segments_.clear();
        rest(0, mark);
    }

    /// The same, but in that pose, which does not change.
    void start_in(const Controls& pose) {
        segments_.clear();
        play(0, [pose](double) { return pose; });
    }

    /// Stands there from `start` on.
    void rest(double start, const Mark& mark);

    Controls at(double time) const;

    /// The pose in which the motions that start before `time` arrive there.
    Controls arriving(double time) const;

    /// Those that are seen at that time, the oldest first. One that has ended dies away from its last pose.
    /// `finish` is given the controls of each, with the time that they are of.
    std::vector<OwnFrame> own_frames(double time, const std::function<void(double, Controls&)>& finish) const;

private:
    /// By how much the pose that a motion takes over differs from its own.
    struct Handover {
        Controls offset;
        Controls rate;
    };
    struct Segment {
        double start = 0;
        Motion motion;
        std::shared_ptr<const Handover> handover;
        std::optional<scene::Fingerprint> so_far;
        OwnMotion own;
    };
    Handover handover_to(const Motion& motion, double start) const;
    Controls evaluate(const Segment& segment, double time) const;
    const Segment& before(double time) const;

    std::shared_ptr<const Body> body_;
    double idle_phase_;
    std::vector<Segment> segments_;
};

/// Whether a speaker's head and hands go with their words.
enum class Talk : std::uint8_t { still, gestured };

class Animation {
public:
    using Gesture = std::function<void(double time, Controls& controls)>;

    explicit Animation(std::shared_ptr<BaseLayer> base) : base_(std::move(base)) {}

    const Body& body() const { return base_->body(); }
    BaseLayer& base() { return *base_; }
    const BaseLayer& base() const { return *base_; }

    /// What is done unasked. It lies under all gestures, and so gives way to them.
    using Acting = std::function<void(double time, Talk talk, Controls& pose)>;
    void underlay(Acting acting) { acting_ = std::move(acting); }

    /// A gesture applies on top of those that start before it. It must fade in and out by itself.
    void overlay(double start, double end, Gesture gesture);

    /// The same, but on top of all gestures, whenever they start.
    void finish(double start, double end, Gesture gesture) {
        finishes_.push_back({start, end, end, std::move(gesture)});
    }

    /// Goes with an overlay that plays a clip of the body's own rig.
    void accompany(double start, double end, OwnMotion own) {
        own_.emplace_back(std::array{start, end}, std::move(own));
    }

    /// The base layer's, and then those of the overlays.
    std::vector<OwnFrame> own_frames(double time, const std::function<void(double, Controls&)>& finish) const;

    /// A face that was asked for. It takes the place of a mood's, and leaves the eyes and speech alone.
    using Look = std::function<scene::Face::Weights(double time)>;
    void express(double start, double end, Look look) {
        looks_.emplace_back(std::array{start, end}, std::move(look));
    }
    void shape_face(double time, scene::Face& face) const;

    /// On top of all gestures.
    void correct(PoseKeys keys) { keys_ = std::move(keys); }
    const PoseKeys& keys() const { return keys_; }

    // A pose is made in three steps, so that contacts can come between the first two. None allocates once
    // `pose` has the body's size.
    Controls gestured(double time, Talk talk = Talk::gestured) const;
    Controls as_asked(double time) const { return with_overlays(time, base_->at(time)); }
    void apply_keys(double time, Controls& controls) const { keys_.apply(body(), time, controls); }
    void solve(double time, const Controls& controls, ik::Pose& pose) const;

private:
    struct Overlay {
        double start = 0;
        double end = 0;
        double all_over = 0;  ///< when this and all before it have ended
        Gesture gesture;
    };
    Controls with_overlays(double time, Controls controls) const;

    std::shared_ptr<BaseLayer> base_;
    Acting acting_;
    std::vector<Overlay> overlays_;
    std::vector<Overlay> finishes_;
    std::vector<std::pair<std::array<double, 2>, Look>> looks_;
    std::vector<std::pair<std::array<double, 2>, OwnMotion>> own_;
    PoseKeys keys_;
};

}  // namespace cueline::motionlib
