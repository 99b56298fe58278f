#include "director/acting/acting.h"

#include <deque>
#include <mutex>

#include "director/acting/delivery.h"
#include "director/acting/looking.h"
#include "director/acting/moods.h"
#include "director/acting/waiting.h"
#include "motionlib/body/rig.h"

namespace cueline::director {
namespace {

using motionlib::Controls;

/// Made by whichever thread first asks for it.
template <class Value>
class Lazy {
public:
    template <class... Arguments>
    const Value& get(const Arguments&... arguments) const {
        std::call_once(is_made_, [&] { value_ = std::make_unique<const Value>(arguments...); });
        return *value_;
    }

private:
    mutable std::once_flag is_made_;
    mutable std::unique_ptr<const Value> value_;
};

/// Of spans that are in order and do not overlap. Null if none is under way.
template <class Item>
const Item* under_way(const std::vector<Item>& items, double time) {
    const auto next = std::ranges::upper_bound(items, time, {}, &Span::end);
    return next != items.end() && next->start < time ? &*next : nullptr;
}

/// One actor's.
class Acting {
public:
    Acting(const Company& company, ActorId actor) : Acting(company, actor, interests_of(company, actor)) {}

    void apply(double time, motionlib::Talk talk, Controls& pose) const {
        const bool gestures = player_.acts && talk == motionlib::Talk::gestured;
        footing_.apply(time, pose);
        const Controls upright = pose;
        demeanour_.bend_trunk(time, pose);
        looking_.apply(time, pose);
        demeanour_.tilt_head(time, pose);
        const auto add = [&](const Pulse& pulse) {
            const double size = pulse.size_at(time);
            if (size == 0) return;
            pose.head += size * player_.head(time) * pulse.head;
            pose.bend_spine(size * player_.trunk(time) * pulse.spine);
        };
        if (const Pulse* nod = under_way(nods_, time)) add(*nod);
        if (gestures) each_delivery(time, [&](const Delivery& it) { std::ranges::for_each(it.pulses, add); });

        leave_arms(time, upright, pose);
        demeanour_.hold_arms(time, pose);
        const auto move = [&](const ArmPhrase& it) {
            if (time > it.start && time < it.end) it.apply(time, player_.arms[it.side](time), pose);
        };
        for (const std::vector<ArmPhrase>& stances : stances_) {
            if (const ArmPhrase* stance = under_way(stances, time)) move(*stance);
        }
        if (gestures)
            each_delivery(time, [&](const Delivery& it) { std::ranges::for_each(it.phrases, move); });
    }

    scene::Face face_at(double time, const ik::Frame& eyes) const {
        scene::Face face = demeanour_.face_at(time);
        each_delivery(time, [&](const Delivery& it) {
            it.utterance.shape_mouth(time, face);
            double& brows = face[scene::Feature::brow_raise];
            for (const Pulse& pulse : it.pulses)
                brows +=
                    pulse.brows * pulse.size_at(time) * (1 - brows) * (1 - face[scene::Feature::brow_knit]);
        });
        looking_.apply(time, eyes, face);
        return face;
    }

private:
    struct OwnLine {
        const Line* line = nullptr;
        double all_over = 0;  ///< when this and all before it have ended
        Lazy<Delivery> delivery;
    };

    Acting(const Company& company, ActorId actor, const std::vector<Interest>& interests)
        : company_(company),
          player_(company.players[actor]),
          demeanour_(company, player_),
          footing_(company, player_, interests),
          looking_(company, player_, fixations_of(company, actor, interests, footing_)),
          nods_(nods_of(company, actor, looking_.fixations())),
          stances_(stances_of(company, actor)) {
        double all_over = 0;
        for (const Line& line : company.lines) {
            if (line.speaker != actor) continue;
            lines_.emplace_back().line = &line;
            lines_.back().all_over = all_over = std::max(all_over, line.end + Delivery::tail);
        }
    }

    template <class Visit>
    void each_delivery(double time, Visit visit) const {
        for (auto it = std::ranges::upper_bound(lines_, time, {}, &OwnLine::all_over);
             it != lines_.end() && it->line->start - Delivery::lead < time; ++it)
            visit(it->delivery.get(company_, *it->line, std::size_t(it - lines_.begin()), footing_));
    }

    /// The arms do not go with the trunk: they go on hanging, or stay on the lap.
    void leave_arms(double time, const Controls& before, Controls& pose) const {
        const motionlib::Euler lean = pose.spine_turn() - before.spine_turn();
        if (lean.isZero()) return;
        const motionlib::Body& body = player_.body();
        const double afoot = player_.afoot(time);
        const scene::Quat back = motionlib::rotation_of(-afoot * Vec3(lean.x(), 0.4 * lean.y(), lean.z()));
        for (const motionlib::Side side : motionlib::both_sides) {
            motionlib::ArmControls& arm = pose.arms[side];
            if (afoot < 1) {
                const Vec3 wrist = wrist_place(body, before, side);
                const motionlib::ArmControls now = arm_to(body, pose, side, wrist);
                const motionlib::ArmControls was = arm_to(body, before, side, wrist);
                each_channel([&](double& x, double to, double from) { x += (1 - afoot) * (to - from); }, arm,
                             now, was);
            }
            arm.shoulder = (motionlib::sided(side, back) * scene::Quat(arm.shoulder)).coeffs();
        }
    }

    const Company& company_;
    const Player& player_;
    Demeanour demeanour_;
    Footing footing_;
    Looking looking_;
    std::vector<Pulse> nods_;
    std::array<std::vector<ArmPhrase>, 2> stances_;
    std::deque<OwnLine> lines_;
};

struct Troupe {
    Company company;
    std::vector<Lazy<Acting>> actings{company.players.size()};

    const Acting& of(ActorId actor) const { return actings[actor].get(company, actor); }
};

}  // namespace

void act(const Show& show, Tracks& tracks, Performance& performance) {
    performance.moods = moods_of(show.setup, performance);
    const std::shared_ptr<const Troupe> troupe(new Troupe{company_of(show, performance)});
    std::vector<Take::FaceTrack> faces;
    for (const ActorId actor : performance.stage.actor_ids()) {
        tracks.actors[actor].animation->underlay([=](double time, motionlib::Talk talk, Controls& pose) {
            troupe->of(actor).apply(time, talk, pose);
        });
        faces.emplace_back(
            [=](double time, const ik::Frame& eyes) { return troupe->of(actor).face_at(time, eyes); });
    }
    performance.take.give_faces(std::move(faces));
}

}  // namespace cueline::director
