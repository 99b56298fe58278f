#include "director/acting/moods.h"

#include "director/acting/accents.h"
#include "director/load/dice.h"

namespace cueline::director {
namespace {

// Seconds.
constexpr double afterglow = 1.2;  // for which the mood of one step outlasts it
constexpr double change_of_face = 0.35;
constexpr double change_of_pose = 0.8;
constexpr Span settling{2.5, 5};  // after a mood has set in

/// Lays a span over those that are there, which are end to end.
void paint(std::vector<MoodSpan>& spans, const MoodSpan& added) {
    if (added.end <= added.start) return;
    std::vector<MoodSpan> painted;
    const auto add = [&](MoodSpan span, double start, double end) {
        if (end <= start) return;
        const bool goes_on =
            !painted.empty() && painted.back().mood == span.mood && painted.back().source == span.source;
        if (!goes_on) painted.emplace_back(std::move(span)).start = start;
        painted.back().end = end;
    };
    for (const MoodSpan& span : spans) add(span, span.start, std::min(span.end, added.start));
    add(added, added.start, added.end);
    for (const MoodSpan& span : spans) add(span, std::max(span.start, added.end), span.end);
    spans = std::move(painted);
}

}  // namespace

std::vector<std::vector<MoodSpan>> moods_of(const Setup& setup, const Performance& performance) {
    const scene::Stage& stage = performance.stage;
    std::vector<std::vector<MoodSpan>> moods;
    for (const ActorId actor : stage.actor_ids()) {
        const ActionId mood =
            setup.actors[actor].mood.value_or(stage.actions->serving(scene::Need::composure));
        moods.push_back({{{0, HUGE_VAL}, mood, stage[actor].id}});
    }
    for (std::size_t i = 0; i < performance.tree.directions.size(); ++i) {
        for (const grammar::Order& order : performance.tree.directions[i].orders) {
            if (setup.sets_the_opening_mood(order))
                moods[order.actor][0].source = setup.scene.directions[i].id;
        }
    }
    for (const Step& step : performance.steps) {
        if (stage[step.what].mood) {
            paint(moods[step.actor], {{step.start, HUGE_VAL}, step.what, step.source});
        } else if (step.mood) {
            const std::string& source = step.is_inserted() ? stage[step.actor].id : step.source;
            paint(moods[step.actor], {{step.start, step.end + afterglow}, *step.mood, source});
        }
    }
    return moods;
}

Demeanour::Demeanour(const Company& company, const Player& player)
    : player_(player), phase_(Dice(company.seed, player.id + " sways").between(0, 100)) {
    for (const Player::Feeling& it : player.feelings) {
        const auto& [leading, other] = it.mood->pose.arms;
        if (!arms_.contains(it.mood.get()))
            arms_[it.mood.get()] = {arm_for(player.body(), other), arm_for(player.body(), leading)};
    }
}

template <class Visit>
void Demeanour::each_mood(double time, double fade, Visit visit) const {
    const auto begun = [&](double start) { return scene::ease(time - start, -0.3 * fade, 0.7 * fade); };
    const std::vector<Player::Feeling>& all = player_.feelings;
    for (auto it = std::ranges::upper_bound(all, time - fade, {}, &Span::end);
         it != all.end() && it->start < time + fade; ++it) {
        const double settled = scene::ease(time - std::max(it->start, 0.0), settling.start, settling.end);
        if (const double share = begun(it->start) - begun(it->end); share > 0)
            visit(*it->mood, share, std::lerp(1.0, it->mood->settles, settled));
    }
}

double Demeanour::sway_at(const scene::Mood& mood, double time, int channel) const {
    const double angle = 2 * scene::pi * (time + phase_) / mood.period;
    return 0.65 * std::sin(angle + 1.9 * channel) + 0.35 * std::sin(0.57 * angle + 4.1 * channel);
}

void Demeanour::bend_trunk(double time, motionlib::Controls& pose) const {
    if (player_.stoops) {
        const double stoop = scene::radians(11) * player_.trunk(time);
        pose.spine[2].x() += stoop;
        pose.head.x() -= 0.8 * stoop;
    }
    each_mood(time, change_of_pose, [&](const scene::Mood& mood, double share, double /*fresh*/) {
        const scene::BodyPose& own = mood.pose;
        const scene::BodyPose& sway = mood.sway;
        const bool sways = !sway.spine.isZero() || !sway.chest.isZero() || !sway.hips.isZero();
        if (!sways && own.spine.isZero() && own.chest.isZero() && own.hips.isZero()) return;
        const Vec3 swing = sways
                               ? Vec3(sway_at(mood, time, 0), sway_at(mood, time, 1), sway_at(mood, time, 2))
                               : Vec3::Zero();
        share *= player_.trunk(time);
        pose.bend_spine(share * (own.spine + sway.spine.cwiseProduct(swing)));
        pose.spine[2] += share * (own.chest + sway.chest.cwiseProduct(swing));
        // The hips go against the lean. Legs that are walking have no slack but downward.
        Vec3 shift = own.hips + sway.hips.cwiseProduct(Vec3(swing.z(), 0, -swing.x()));
        shift = shift.cwiseProduct(
            Vec3(player_.still(time), 0.5 + 0.5 * player_.still(time), player_.still(time)));
        pose.pelvis +=
            share * player_.afoot(time) * player_.body().scale * scene::turned(shift, pose.pelvis_turn.y());
    });
}

void Demeanour::tilt_head(double time, motionlib::Controls& pose) const {
    each_mood(time, change_of_pose, [&](const scene::Mood& mood, double share, double /*fresh*/) {
        Vec3 turn = mood.pose.head;
        if (!mood.sway.head.isZero()) {
            const double late = time - mood.period / 10;
            turn += mood.sway.head.cwiseProduct(
                Vec3(sway_at(mood, late, 0), sway_at(mood, late, 1), sway_at(mood, late, 2)));
        }
        if (!turn.isZero()) pose.head += share * player_.head(time) * turn;
    });
}

void Demeanour::hold_arms(double time, motionlib::Controls& pose) const {
    each_mood(time, change_of_pose, [&](const scene::Mood& mood, double share, double fresh) {
        for (const motionlib::Side side : motionlib::both_sides) {
            const scene::ArmPose& key = mood.pose.arms[side == motionlib::right ? 0 : 1];
            if (key.placed == 0 && key.shaped == 0 && key.shrug == 0 && key.hunch == 0) continue;
            const double free = share * player_.arms[side](time);
            motionlib::ArmControls& arm = pose.arms[side];
            arm.shrug += free * key.shrug;
            arm.hunch += free * key.hunch;
            if (key.hand.y() > 0)
                arm.hand = motionlib::mix(arm.hand, key.hand, free);  // a fist stays on the move
            lead_arm(arm, arms_.at(&mood)[side],
                     free * fresh * key.placed *
                         std::lerp(mood.carried, 1.0, player_.still(time) * player_.afoot(time)));
        }
    });
}

scene::Face Demeanour::face_at(double time) const {
    scene::Face face;
    each_mood(time, change_of_face, [&](const scene::Mood& mood, double share, double fresh) {
        scene::Face own = mood.face;
        own.between(scene::Feature::grin, scene::Feature::grimace) *= fresh;
        // No face holds quite still.
        const double drift = 0.5 + 0.5 * std::sin(0.9 * time + phase_) * std::sin(0.37 * time);
        own.between(scene::Feature::wide, scene::Feature::smirk) *=
            1 - 0.25 * drift * scene::ease(time, 0, 4);
        face.weights += share * own.weights;
    });
    return face;
}

}  // namespace cueline::director
