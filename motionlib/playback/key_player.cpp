#include "motionlib/playback/key_player.h"

#include <utility>

#include "motionlib/body/rig.h"
#include "motionlib/playback/key_pose.h"
#include "motionlib/pose/body_help.h"
#include "motionlib/pose/postures.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using scene::Action;
using scene::BodyPose;

constexpr double hand_lag = 0.7;    // radians of a swing by which the hand trails, as the end of a whip does
constexpr double arm_delay = 0.06;  // seconds by which the arms trail the trunk
constexpr double overshoot = 0.08;  // of the first pose
constexpr double variation = 0.07;  // of the size, from one playing to the next

constexpr double counterweight = 0.1;  // metres by which the hips go back for a radian of lean

/// How long each phase is, at the standard height and an ordinary energy, and how often a loop goes round.
struct Layout {
    std::vector<double> seconds;
    std::vector<double> cycles;
};

Layout lay_out(const Action& action, const Gesture& gesture, double unit) {
    double spare = gesture.lasts.value_or(0) / unit;
    for (const Action::Phase& phase : action.phases) spare -= phase.seconds;
    Layout layout;
    for (const Action::Phase& phase : action.phases) {
        double& seconds = layout.seconds.emplace_back(phase.seconds);
        double& cycles = layout.cycles.emplace_back(1);
        if (const std::optional<Action::Loop>& loop = phase.loop) {
            const double drawn = std::floor((gesture.repeats + 1) * loop->per_zigzag);
            const double more = std::max({0.0, drawn - loop->times, std::round(spare / loop->each)});
            seconds += more * loop->each;
            cycles = (loop->times + more) * loop->cycles;
        } else if (phase.holds) {
            seconds += std::max(spare, 0.0);
        }
        spare -= seconds - phase.seconds;
    }
    return layout;
}

/// What reels from a blow in front reels in the same way from one that is so far round, toward the leading
/// hand.
scene::BodyPose reeling_from(double angle, BodyPose pose) {
    for (Euler* turn : {&pose.head, &pose.spine, &pose.chest, &pose.hips_turn}) {
        const Vec3 lean = scene::turned({-turn->z(), 0, turn->x()}, angle);
        *turn = {lean.z(), turn->y(), -lean.x()};
    }
    pose.hips = scene::turned(pose.hips, angle);
    pose.feet[0].shift = scene::turned(pose.feet[0].shift, angle);
    pose.feet[1].shift = scene::turned(pose.feet[1].shift, -angle);
    return pose;
}

class KeyPlayer {
public:
    KeyPlayer(const Body& body, const Action& action, const std::vector<Action::Key>& keys,
              const Gesture& gesture, const Layout& layout, double unit)
        : body_(&body),
          side_(gesture.side()),
          mark_(gesture.mark),
          stands_still_(gesture.standing_still()),
          life_(action.motion.is_lively ? 1 : 0) {
        const double size = 1 + life_ * variation * std::sin(double(gesture.seed) * 2.4);
        const double energy = (vigour(gesture.energy) * size - 1) / (vigour(1) - 1);
        for (Track<scene::FootPose>& foot : feet_) foot.add(0, {});
        for (std::size_t i = 0; i < layout.seconds.size(); ++i) {
            const double start = i > 0 ? ends_.back() : 0;
            const double end = ends_.emplace_back(start + layout.seconds[i] * unit);
            BodyPose pose = i < keys.size() ? keys[i].pose : BodyPose();
            if (i < keys.size())
                each_channel([&](double& x, double gain) { x += energy * gain; }, pose, keys[i].gain);
            pose.arms[0].wrist.y() += gesture.lift;
            if (gesture.angle != 0) pose = reeling_from(outward(side_) * gesture.angle, pose);
            // The feet have tracks of their own, since one that is planted cannot overshoot.
            for (std::size_t foot = 0; foot < feet_.size(); ++foot)
                feet_[foot].add(end, std::exchange(pose.feet[foot], {}));
            if (i == keys.size()) break;
            moves_the_feet_ |= keys[i].pose.moves_the_feet() || keys[i].swing.moves_the_feet();
            poses_.add(end, pose);
            if (!action.phases[i].loop) continue;
            Swing& swing = swings_.emplace_back(Swing{keys[i].swing, start, end, layout.cycles[i]});
            each_channel([&](double& x) { x *= vigour(gesture.energy) * size; }, swing.size);
        }
        if (gesture.leans_to && stands_still_) {
            const scene::Part hand = hand_of(side_);
            help_.emplace(
                body, hand,
                scene::Curve({part_places(body, standing_posture())[index(hand)], *gesture.leans_to}));
        }
    }

    void operator()(double time, Controls& pose) const {
        const double weight = weight_at(time);
        if (help_) help_->apply(1, std::min(weight, 1.0), mark_, pose);

        BodyPose now = pose_at(time, weight);
        now.hips += life_ * counterweight * Vec3(now.spine.z(), 0, -now.spine.x());
        for (std::size_t i = 0; i < feet_.size() && moves_the_feet_; ++i) {
            const scene::FootPose keyed = foot_at(i, time);
            now.feet[i] = {keyed.shift + weight * now.feet[i].shift, keyed.turn + weight * now.feet[i].turn};
            now.feet[i].shift.y() = std::max(now.feet[i].shift.y(), 0.0);
        }
        // The delay dies away at both ends, so that the arms start and finish with the rest.
        const double late = time - life_ * std::min(arm_delay, ends_[0] / 4) * std::min(weight, 1.0);
        lay_pose(*body_, now, {side_, mark_.facing, stands_still_, weight, weight_at(late)}, pose);
    }

    scene::Face::Weights face_at(double time) const {
        const double weight = weight_at(time);
        return weight * pose_at(time, weight).face;
    }

private:
    struct Swing {
        BodyPose size;
        double from = 0;
        double to = 0;
        double cycles = 1;
    };

    BodyPose pose_at(double time, double weight) const {
        BodyPose now = poses_.at(time);
        for (const Swing& swing : swings_) add_swing(swing, time, weight, now);
        return now;
    }

    /// It comes in over the first phase, a little too far, and goes out over the last.
    double weight_at(double time) const {
        const double in = ends_.front();
        const double beyond = std::sin(scene::pi * scene::ramp(time, 0.6 * in, 1.7 * in));
        return scene::ease(time, 0, in) * (1 + life_ * overshoot * beyond * beyond) *
               scene::glide(time, ends_.back(), ends_[ends_.size() - 2]);
    }

    /// A swing goes on into the first and the last phase, which fade it. Next to any other it fades itself.
    void add_swing(const Swing& swing, double time, double weight, BodyPose& pose) const {
        const double fade = 0.25 * (swing.to - swing.from) / std::max(swing.cycles, 1.0);
        const double size =
            (swing.from <= ends_.front() ? 1 : scene::ease(time, swing.from - fade, swing.from + fade)) *
            (swing.to >= ends_[ends_.size() - 2] ? 1 : scene::ease(time, swing.to + fade, swing.to - fade));
        const double angle = 2 * scene::pi * swing.cycles * (time - swing.from) / (swing.to - swing.from);
        const double sway = size * std::sin(angle);
        each_channel([&](double& x, double by) { x += sway * by; }, pose, swing.size);
        for (std::size_t i = 0; i < pose.arms.size(); ++i) {
            pose.arms[i].wrist += (weight - 1) * sway * swing.size.arms[i].wrist;
            pose.arms[i].fingers += (size * std::sin(angle - hand_lag) - sway) * swing.size.arms[i].fingers;
        }
    }

    scene::FootPose foot_at(std::size_t number, double time) const {
        constexpr double moment = 0.02;  // seconds
        scene::FootPose foot = feet_[number].at(time);
        const double speed =
            scene::level(feet_[number].at(time + moment).shift - feet_[number].at(time - moment).shift)
                .norm() /
            (2 * moment);
        foot.shift.y() = height_in_stepping(foot.shift.y(), speed);
        return foot;
    }

    const Body* body_;
    Side side_;
    Mark mark_;
    bool stands_still_;
    double life_;
    std::vector<double> ends_;  ///< of the phases, in natural time
    Track<BodyPose> poses_;
    std::array<Track<scene::FootPose>, 2> feet_;
    bool moves_the_feet_ = false;
    std::vector<Swing> swings_;
    std::optional<BodyHelp> help_;
};

}  // namespace

Animation::Gesture key_poses(const Body& body, const Action& action, bool as_partner, double tempo,
                             const Gesture& gesture) {
    const double unit = tempo / std::sqrt(vigour(gesture.energy));
    return KeyPlayer(body, action, as_partner ? action.partner_keys : action.keys, gesture,
                     lay_out(action, gesture, unit), unit);
}

Skill play_keys(const Body& body, const Action& action, bool as_partner, double tempo,
                const Gesture& gesture) {
    const double unit = tempo / std::sqrt(vigour(gesture.energy));
    const Layout layout = lay_out(action, gesture, unit);
    Skill skill;
    double total = 0;
    for (std::size_t i = 0; i < action.phases.size(); ++i) {
        const Action::Phase& phase = action.phases[i];
        skill.phases.push_back(
            {layout.seconds[i] * unit, phase.least / phase.seconds, phase.greatest / phase.seconds});
        total += skill.phases.back().seconds;
    }
    // What is drawn stands for all between the way in and the way out.
    skill.moment = [from = skill.phases.front().seconds, to = total - skill.phases.back().seconds](
                       double share) { return std::lerp(from, to, share); };
    const auto player = std::make_shared<const KeyPlayer>(
        body, action, as_partner ? action.partner_keys : action.keys, gesture, layout, unit);
    // A pose that lasts is left when something else begins, so the way out is no part of its own time.
    const bool lasts = action.motion.lasts && !gesture.lasts;
    const double way_out = lasts ? skill.phases.back().seconds : 0;
    if (lasts) skill.phases.pop_back();
    skill.release = way_out;
    const bool has_a_face =
        std::ranges::any_of(as_partner ? action.partner_keys : action.keys,
                            [](const Action::Key& key) { return !key.pose.face.isZero(); });
    skill.bake = [=](const Timing& timing, Animation& animation) {
        const Clock& clock = timing.clock;
        const double lets_go = lasts ? std::max(timing.held_until - way_out / 2, clock.end()) : clock.end();
        const auto natural = [=](double time) {
            return clock(std::min(time, clock.end())) + std::max(time - lets_go, 0.0);
        };
        animation.overlay(clock.start(), lets_go + way_out,
                          [=](double time, Controls& pose) { (*player)(natural(time), pose); });
        if (has_a_face)
            animation.express(clock.start(), lets_go + way_out,
                              [=](double time) { return player->face_at(natural(time)); });
    };
    return skill;
}

double natural_time_of(const Action::Moment& moment, const Skill& skill) {
    if (!moment.phase) return skill.natural_time_at(moment.share);
    double time = 0;
    for (const Phase& phase : std::span(skill.phases).first(*moment.phase + 1)) time += phase.seconds;
    return time;
}

}  // namespace cueline::motionlib
