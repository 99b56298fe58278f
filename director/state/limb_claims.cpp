#include "director/state/limb_claims.h"

namespace cueline::director {
namespace {

using scene::Generator;
using scene::Limb;
using scene::Part;

bool is_on_the_right(Part part) {
    return limb_of(part) == Limb::right_arm || limb_of(part) == Limb::right_leg;
}

}  // namespace

Part leading_part(const scene::Action& action, const ActionCall& call, const ActorState& actor) {
    const Part own = action.motion.part;
    if (const grammar::Motion* drawn = call.drawn) {
        const Generator generator = action.motion.generator;
        const bool follows_ink =
            !drawn->is_bare && generator != Generator::keys && generator != Generator::point;
        if (follows_ink || (is_of_an_arm(own) && is_of_an_arm(drawn->part))) return drawn->part;
    }
    const bool has_only_the_left =
        is_of_an_arm(own) && actor.holding[motionlib::right] && !actor.holding[motionlib::left];
    const bool is_left =
        call.manner.bearing ? call.manner.bearing == grammar::Bearing::left : has_only_the_left;
    if (call.manner.bearing == grammar::Bearing::right && own == Part::left_hand) return Part::right_hand;
    return is_left && is_on_the_right(own) ? Part(index(own) - 1) : own;
}

Generator generator_on(const scene::Action& action, Part part) {
    if (action.motion.generator != Generator::reach || is_of_an_arm(part)) return action.motion.generator;
    return is_of_a_leg(part) ? Generator::kick : Generator::bend;
}

scene::Limbs limbs_of(const scene::Action::Role& role, Part leading) {
    using Claim = scene::Action::Claim;
    const motionlib::Side side = is_on_the_right(leading) ? motionlib::right : motionlib::left;
    scene::Limbs limbs;
    for (const Claim claim : role.claims) {
        switch (claim) {
            case Claim::arm: limbs |= arm_of(side); break;
            case Claim::other_arm: limbs |= arm_of(opposite(side)); break;
            case Claim::arms: limbs |= scene::both_arms; break;
            case Claim::legs: limbs |= scene::both_legs; break;
            case Claim::torso: limbs |= scene::limbs(Limb::torso); break;
            case Claim::head: limbs |= scene::limbs(Limb::head); break;
            // The other leg takes the weight.
            case Claim::part:
                limbs |= is_of_a_leg(leading) ? scene::both_legs : scene::limbs(limb_of(leading));
        }
    }
    return limbs;
}

std::optional<scene::Limbs> gesture_limbs(const scene::Action& action, Part leading) {
    switch (generator_on(action, leading)) {
        case Generator::mood:
        case Generator::speak: return scene::Limbs();
        case Generator::kick: return scene::both_legs | scene::limbs(Limb::torso);
        case Generator::bend: return scene::limbs(Limb::torso);
        case Generator::keys:
            if (action.partner || action.prop || action.support) return std::nullopt;
            [[fallthrough]];
        case Generator::reach:
        case Generator::rotate:
        case Generator::point:
        case Generator::look:
        case Generator::wait: return limbs_of(action.actor, leading);
        default: return std::nullopt;
    }
}

std::optional<scene::Limbs> limbs_to_overlay(const scene::Stage& stage, const ActionCall& call,
                                             const ActorState& actor) {
    const scene::Action& action = stage[call.action];
    const std::vector<PostureId>& postures = action.actor.postures;
    const bool changes_the_body = call.uses_verb || (call.drawn != nullptr && call.drawn->result);
    if (changes_the_body || !call.meanwhile.empty() ||
        (!postures.empty() && std::ranges::count(postures, actor.posture) == 0))
        return std::nullopt;
    if (action.motion.generator == Generator::clip)
        return call.manner.clip.over(action.motion.clip_use).is_upper_body ? std::optional(~scene::both_legs)
                                                                           : std::nullopt;
    const std::optional<scene::Limbs> limbs = gesture_limbs(action, leading_part(action, call, actor));
    return limbs && (*limbs & scene::both_legs).none() ? limbs : std::nullopt;
}

}  // namespace cueline::director
