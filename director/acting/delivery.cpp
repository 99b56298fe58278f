#include "director/acting/delivery.h"

#include <fmt/format.h>

#include "director/load/dice.h"

namespace cueline::director {
namespace {

using motionlib::Side;
using scene::Mannerism;
using scene::radians;

// Seconds, at an ordinary pace.
constexpr double between_beats = 0.52;
constexpr double between_gestures = 0.85;
constexpr double stroke_time = 0.24;
constexpr double stroke_lead = 0.03;  // by which it lands ahead of the stress
constexpr double hold_time = 0.32;
constexpr double rise_time = 0.45;
constexpr double fall_time = 0.85;

/// A gesture that lands on one word.
struct Stroke {
    double time = 0;
    const Mannerism* what = nullptr;
    bool is_a_beat = false;
};

class Gesturer {
public:
    Gesturer(const Company& company, const Line& line, std::size_t number, const Footing& footing,
             Delivery& delivery)
        : company_(company),
          line_(line),
          player_(company.players[line.speaker]),
          mood_(player_.mood_at((line.start + line.end) / 2)),
          dice_(company.seed, fmt::format("{} {} {}", player_.id, number, line.text)),
          unit_(player_.body().tempo / mood_.pace),
          delivery_(delivery) {
        if (!line.addressee) return;
        const motionlib::Controls pose = player_.base->arriving(line.start);
        const Vec3 way = company.players[*line.addressee].place_at(line.start) - pose.pelvis;
        const double facing = pose.pelvis_turn.y() + footing.turn_at(std::min(line.start + 1.2, line.end));
        listener_ = std::clamp(0.7 * scene::wrapped(scene::yaw_of(way) - facing), -radians(35), radians(35));
    }

    void run() {
        choose_gestures();
        choose_beats();
        std::ranges::sort(strokes_, {}, &Stroke::time);
        const Side leading = leading_hand();
        move_arm(leading, 0);
        move_arm(opposite(leading), 1);
        for (const Stroke& stroke : strokes_) move_head(stroke, leading);
    }

private:
    bool has_room(double time, double gap) const {
        return std::ranges::none_of(strokes_,
                                    [&](const Stroke& it) { return std::abs(it.time - time) < gap * unit_; });
    }

    const Mannerism* gesture_for(const std::string& word) const {
        for (const scene::Mood* mood : {&mood_, company_.neutral.get()}) {
            const auto found = std::ranges::find_if(
                mood->gestures, [&](const Mannerism& it) { return std::ranges::count(it.words, word) > 0; });
            if (found != mood->gestures.end()) return &*found;
        }
        return nullptr;
    }

    /// Questions have the first claim. No gesture comes twice running.
    void choose_gestures() {
        for (const bool questions : {true, false}) {
            for (const Pronunciation::Word& word : delivery_.utterance.words) {
                if (questions && word.punctuation.find('?') == std::string::npos) continue;
                const Mannerism* what = gesture_for(questions ? "?" : word.text);
                const auto repeats = [&](const Stroke& it) {
                    return it.what == what && std::abs(it.time - word.stress) < 3;
                };
                if (what != nullptr && has_room(word.stress, between_gestures) &&
                    std::ranges::none_of(strokes_, repeats))
                    strokes_.push_back({word.stress, what});
            }
        }
    }

    /// On the words that carry the meaning, and then on any where there is a long gap. The hand keeps its
    /// shape for a few beats together.
    void choose_beats() {
        const std::vector<Mannerism>& beats = mood_.beats.empty() ? company_.neutral->beats : mood_.beats;
        if (beats.empty()) return;
        std::size_t choice = dice_.below(beats.size());
        for (const bool any_word : {false, true}) {
            for (const Pronunciation::Word& word : delivery_.utterance.words) {
                if (!(word.is_content || any_word) ||
                    !has_room(word.stress, any_word ? 1.5 * between_beats : between_beats))
                    continue;
                strokes_.push_back({word.stress, &beats[choice], true});
                if (!word.punctuation.empty() || dice_.below(4) == 0) choice = dice_.below(beats.size());
            }
        }
    }

    /// A free one; and then the one on the listener's side, or more often than not the right.
    Side leading_hand() {
        const double middle = (line_.start + line_.end) / 2;
        const double freer = player_.arms[motionlib::left](middle) - player_.arms[motionlib::right](middle);
        const double chance = dice_.between(-1, 0.45) + 1.2 * listener_;
        return (std::abs(freer) > 0.3 ? freer : chance) > 0 ? motionlib::left : motionlib::right;
    }

    /// `role` is 0 for the arm that leads. The other joins in a moment later, and never does quite the same.
    void move_arm(Side side, std::size_t role) {
        ArmPhrase* phrase = nullptr;
        double last = -HUGE_VAL;  // when the stroke before landed
        motionlib::ArmControls held;
        const auto finish = [&] {
            if (phrase == nullptr) return;
            phrase->poses.add(last + hold_time * unit_, held);
            phrase->end = std::min(last + (hold_time + fall_time) * unit_, line_.end + Delivery::tail);
        };
        for (const Stroke& stroke : strokes_) {
            scene::ArmPose key = stroke.what->pose.arms[role];
            if (key.placed == 0) continue;
            const double lands = stroke.time - stroke_lead + 0.04 * double(role);
            const double size = mood_.size * dice_.between(0.75, 1.25);
            if (stroke.is_a_beat)
                key.wrist += Vec3(dice_.between(-0.025, 0.045), dice_.between(-0.03, 0.04),
                                  dice_.between(-0.015, 0.03));
            // A listless gesture stays low, unless it is on the body.
            if (!stroke.is_a_beat && key.wrist.z() > 0.22)
                key.wrist.y() -= 0.22 * std::max(1 - mood_.size, 0.0);
            const double turn = outward(side) * listener_ *
                                (stroke.what->aims      ? 1
                                 : key.wrist.z() > 0.22 ? 0.35
                                                        : 0);
            const motionlib::ArmControls struck = arm_for(player_.body(), key, turn);
            key.wrist += std::min(size, 1.7) * stroke.what->swing.arms[role].wrist;
            key.fingers += stroke.what->swing.arms[role].fingers;

            const double ready = std::max(lands - stroke_time * unit_, (last + lands) / 2);
            if (ready - last > 1.3 * unit_) {
                finish();
                const double start = std::max(ready - rise_time * unit_, line_.start - Delivery::lead);
                phrase = &delivery_.phrases.emplace_back(
                    ArmPhrase{{start}, side, ready + 0.08 - start, fall_time * unit_});
            } else if (ready - last > 0.55 * unit_) {
                phrase->poses.add(ready - 0.35 * unit_, held);
            }
            phrase->poses.add(ready, arm_for(player_.body(), key, turn));
            phrase->poses.add(lands, struck);
            // The hand gives a little after it has landed.
            held = mix(struck, phrase->poses.at(ready), 0.14);
            last = lands;
        }
        finish();
    }

    void move_head(const Stroke& stroke, Side leading) {
        const Vec3 mirror(1, outward(leading), outward(leading));
        const double size = std::min(mood_.size, 1.4);
        const scene::BodyPose& pose = stroke.what->pose;
        const double time = stroke.time;
        const bool asks = std::ranges::count(stroke.what->words, "?") > 0;
        std::vector<Pulse>& pulses = delivery_.pulses;
        pulses.push_back({{time - 0.4, time + 1},
                          pose.head.cwiseProduct(mirror),
                          pose.spine.cwiseProduct(mirror),
                          0,
                          asks ? 0.7 : 0});
        if (!stroke.what->swing.head.isZero()) {
            pulses.push_back({{time - 0.25, time + 1.15}, size * stroke.what->swing.head, Vec3::Zero(), 3});
            return;
        }
        const Vec3 dip(dice_.between(2.5, 5.5), dice_.between(-2.5, 2.5), dice_.between(-2.5, 2.5));
        const Vec3 lean(dice_.between(0.4, 1.6), -outward(leading) * dice_.between(0.5, 3), 0);
        pulses.push_back(
            {{time - 0.2, time + 0.36}, radians(size) * dip, Vec3::Zero(), 0, dice_.below(3) == 0 ? 0.4 : 0});
        pulses.push_back({{time - 0.35, time + 0.6}, Vec3::Zero(), radians(size) * lean});
    }

    const Company& company_;
    const Line& line_;
    const Player& player_;
    const scene::Mood& mood_;
    Dice dice_;
    double unit_;
    double listener_ = 0;  ///< radians to the left
    std::vector<Stroke> strokes_;
    Delivery& delivery_;
};

}  // namespace

Delivery::Delivery(const Company& company, const Line& line, std::size_t number, const Footing& footing)
    : utterance(line) {
    if (company.players[line.speaker].acts) Gesturer(company, line, number, footing, *this).run();
}

}  // namespace cueline::director
