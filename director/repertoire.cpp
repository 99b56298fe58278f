#include "director/repertoire.h"

namespace cueline::director {
namespace {

using scene::Limb;
using scene::Part;

Limb limb_of(Part part) {
    switch (part) {
        case Part::feet:
        case Part::left_foot:
        case Part::left_knee: return Limb::left_leg;
        case Part::right_foot:
        case Part::right_knee: return Limb::right_leg;
        case Part::left_elbow:
        case Part::left_hand: return Limb::left_arm;
        case Part::right_elbow:
        case Part::right_hand: return Limb::right_arm;
        case Part::head: return Limb::head;
        case Part::hips:
        case Part::chest: break;
    }
    return Limb::torso;
}

}  // namespace

std::optional<GestureBinding> bind_gesture(std::string_view action, Part part) {
    using enum Binding;
    const Limb limb = limb_of(part);
    const bool leg = limb == Limb::left_leg || limb == Limb::right_leg;
    const bool arm = limb == Limb::left_arm || limb == Limb::right_arm;
    const scene::Limbs own = leg ? both_legs : scene::limbs(limb);  // the other leg takes the weight
    const scene::Limbs an_arm = arm ? own : scene::limbs(Limb::left_arm);
    const scene::Limbs head = scene::limbs(Limb::head);
    const scene::Limbs torso = scene::limbs(Limb::torso);

    if (action == "reach" && arm) return {{motionlib::reach, ik, own}};
    if (action == "kick" || (action == "reach" && leg))
        return {{motionlib::kick, ik, both_legs | torso, true}};
    if (action == "bend" || action == "reach") return {{motionlib::bend, ik, torso}};
    if (action == "rotate") return {{motionlib::rotate, ik, own, leg}};
    if (action == "point") return {{motionlib::point, ik, an_arm}};
    if (action == "look") return {{motionlib::look, ik, head}};
    if (action == "wave") return {{motionlib::wave, skill, an_arm}};
    if (action == "join_hands") return {{motionlib::join_hands, skill, both_arms}};
    if (action == "nod") return {{motionlib::nod, skill, head}};
    if (action == "shake") return {{motionlib::shake, skill, head}};
    if (action == "wait") return {{motionlib::wait, skill, both_legs}};
    return std::nullopt;
}

}  // namespace cueline::director
