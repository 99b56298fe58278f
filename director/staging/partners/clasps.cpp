// Two hands that meet: to be shaken, or to pass something from one to the other.
#include <fmt/format.h>

#include "director/staging/contacts.h"
#include "director/staging/generators.h"
#include "director/staging/partners/partners.h"
#include "director/staging/planning/goal_planning.h"
#include "director/staging/props/prop_tasks.h"
#include "director/staging/travel/momentum.h"
#include "grammar/english/referents.h"
#include "motionlib/body/rig.h"

namespace cueline::director {

using motionlib::Side;
using scene::radians;

void clasp(Performer& who) {
    const scene::Action& action = who.action();
    Performer other = who.as(*who.call.partner());
    const std::optional<PropId> gift = action.effects.hands_over ? who.call.prop : std::nullopt;
    if (gift &&
        !fetch(who, *gift, fmt::format("{} is for {}", who.name_of(grammar::entity_of(*gift)), other.name())))
        return who.stand_by();
    const std::optional<PropId> prize = action.effects.takes_over ? who.call.prop : std::nullopt;
    if (prize && !other.now.hand_holding(*prize))
        throw grammar::Objection{
            fmt::format("{} is not holding {}.", other.name(), who.name_of(grammar::entity_of(*prize)))};
    const auto is_full = [&](const Performer& each) {
        return gift || prize ? !has_hands_for(each, *who.call.prop) : each.now.has_full_hands();
    };
    if (const Performer* full = !prize && is_full(other) ? &other : !gift && is_full(who) ? &who : nullptr) {
        who.fail(fmt::format("{}'s hands are full", full->name()));
        return who.stand_by();
    }
    if (prize && snatch(who)) return;
    if (!go_to_partner(who)) return who.stand_by();
    who.get_into(action.actor.postures);
    get_partner_ready(who);

    const bool takes_both = (gift || prize) && takes_both_hands(who.stage[*who.call.prop]);
    const Side own = gift         ? *who.now.hand_holding(*gift)
                     : takes_both ? motionlib::left
                                  : hand_for_partner(who);
    const Side theirs = prize                    ? *other.now.hand_holding(*prize)
                        : other.now.holding[own] ? opposite(own)
                                                 : own;
    const StepId step = who.add_step(arm_of(own));
    const StepId answer = insert_partner_step(who, arm_of(theirs));
    if (who.is_standing()) who.face(step, other.now.mark.at, radians(8));

    // Each hand goes to the middle, where palm to palm the wrists are a hand's length apart. The contact then
    // keeps them together.
    const auto height_of = [](const Performer& each) {
        return shoulder_place(each.body, each.now.keys.back().pose, motionlib::left).y() /
               shoulder_place(each.body, motionlib::resting(each.body), motionlib::left).y() *
               each.body.shoulder_height;
    };
    const Vec3 middle = (middle_of(who, action.actor) + middle_of(other, *action.partner)) / 2 +
                        Vec3(0, 0.74 * (height_of(who) + height_of(other)) / 2, 0);
    const auto wrist_of = [&](const Performer& each, Side hand) {
        const double aside =
            takes_both ? -place_in_hand(who.stage[*who.call.prop], hand).x() : outward(hand) * 0.015;
        const Vec3 wrist = middle + scene::turned({aside, 0, -0.085}, each.now.mark.facing);
        return [wrist, pump = action.motion.pump * motionlib::vigour(who.energy()),
                turns = action.motion.turns](double share) -> Vec3 {
            return wrist + Vec3::UnitY() * pump * std::sin(2 * turns * scene::pi * share) *
                               std::sin(scene::pi * share);
        };
    };
    const double seconds = action.motion.seconds.value_or(1);
    Task offer = handling(who, step, own, wrist_of(who, own), seconds);
    Task reply = handling(other, answer, theirs, wrist_of(other, theirs), seconds);
    if (!takes_both) add_contacts(who, own, theirs, offer);
    const auto pass = [&](PropId prop, Performer& giver, Task& giving, Performer& taker, Side hand,
                          Task& taking) {
        const scene::Mark& grip = who.world.records[prop].grip;
        scene::PropPose pose = who.world.pose(prop);
        pose.mark = {
            scene::Mark{wrist_of(giver, *giver.now.hand_holding(prop))(0), giver.now.mark.facing}.to_world(
                grip.at),
            giver.now.mark.facing + grip.facing};
        who.world.put(prop, pose);
        let_go_of(giver, prop, giving);
        take_in_hand(taker, hand, prop, wrist_of(taker, hand)(0), taking);
    };
    if (gift) pass(*gift, who, offer, other, theirs, reply);
    if (prize) pass(*prize, other, reply, who, own, offer);
    who.start(std::move(offer));
    other.start(std::move(reply));
    work_together(who.work.graph, who.tasks().back(), other.tasks().back());
}

}  // namespace cueline::director
