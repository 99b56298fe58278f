#include "director/staging/contacts.h"

#include "director/staging/partners/blows.h"
#include "director/staging/props/supports.h"
#include "motionlib/body/rig.h"
#include "motionlib/playback/key_player.h"
#include "scene/easing.h"

namespace cueline::director {
namespace {

using motionlib::Side;
using scene::Action;
using Target = Action::Contact::Target;

constexpr double last_approach = 0.12;  // seconds in which a generator's hand closes the gap

// Arms above the shoulder.
constexpr double highest_touch = 0.9;
constexpr double easy_touch = 0.45;

/// The socket of the partner's that a stroke ends nearest to, or else the file's.
scene::Socket socket_for(const Performer& who, const Action::Contact& contact, ActorId on) {
    if (!contact.follows_ink || who.call.drawn == nullptr || who.call.drawn->is_bare) return contact.socket;
    const motionlib::Body& body = who.show.setup.body(on);
    const motionlib::Controls pose = who.as(on).pose_at_rest();
    using enum scene::Socket;
    // They will be facing each other, whichever way they stand now, so only the height counts.
    return std::ranges::min({shoulder, head, face, chest, hips}, {}, [&](scene::Socket socket) {
        return std::abs(socket_place(body, pose, socket, motionlib::left, false).frame.position.y() -
                        who.call.drawn->curve.back().y());
    });
}

/// What is too high on a taller body is done to its trunk, as high up as the hand gets.
void bring_within_reach(const Performer& who, const Performer& them, motionlib::HandContact& contact) {
    if (contact.socket == scene::Socket::hand || contact.is_the_face) return;
    // Short arms get only part of the way round.
    if (contact.socket == scene::Socket::back && them.now.mark.to_local(who.now.mark.at).z() > 0.3) {
        contact.round -= outward(contact.socket_side) * scene::radians(75) *
                         scene::ramp(them.body.stature - who.body.stature, 0.135, 0.4);
    }
    const double shoulder = shoulder_place(who.body, who.pose_at_rest(), contact.hand).y();
    const motionlib::Controls theirs = them.pose_at_rest();
    const auto rise = [&] { return touched_place(contact, them.body, theirs).frame.position.y() - shoulder; };
    if (rise() <= highest_touch * who.body.arm()) return;
    if (contact.socket != scene::Socket::back && contact.socket != scene::Socket::chest) {
        const bool is_behind = them.now.mark.to_local(who.now.mark.at).z() < 0 && contact.round == 0;
        contact.offset = Vec3(contact.socket == scene::Socket::shoulder ? 0.06 * them.body.stature : 0, 0, 0);
        contact.socket = is_behind ? scene::Socket::back : scene::Socket::chest;
    }
    contact.offset.y() -= std::max(rise() - easy_touch * who.body.arm(), 0.0);
}

/// For a hand of `who`, who may be the partner; and on whom it is.
std::pair<motionlib::HandContact, ActorId> contact_for(const Performer& who, const Action::Contact& contact,
                                                       Side side, Side theirs) {
    const Side hand = contact.is_other_hand ? opposite(side) : side;
    const Vec3 offset = contact.offset * who.body.stature;
    motionlib::HandContact made{hand,
                                contact.socket,
                                hand,
                                offset,
                                contact.taps,
                                contact.lift * who.body.stature,
                                contact.is_a_fist,
                                contact.wing,
                                contact.is_the_face};
    if (contact.on == Target::self) {
        if (contact.socket == scene::Socket::hand || contact.socket == scene::Socket::shoulder)
            made.socket_side = opposite(hand);
        return {made, who.actor};
    }
    if (contact.on == Target::partner) {
        const ActorId other = contact.is_the_partners ? who.call.actor : *who.call.partner();
        const bool is_on_their_left =
            who.world.actors[other].mark.to_local(who.now.mark.to_world({outward(hand) * 0.2, 0, 0})).x() > 0;
        made.socket = socket_for(who, contact, other);
        made.socket_side = contact.socket == scene::Socket::hand ? (hand == side ? theirs : opposite(theirs))
                           : is_on_their_left                    ? motionlib::left
                                                                 : motionlib::right;
        if (const double round = contact.is_the_partners ? 0 : bearing_of_blow(who); round != 0) {
            made.round = round;
            made.socket_side = opposite(hand);
        }
        bring_within_reach(who, who.as(other), made);
        return {made, other};
    }
    const Vec3 from = contact.on == Target::prop
                          ? who.stage[*who.call.prop].grip(who.world.pose(*who.call.prop), who.now.mark.at)
                      : contact.on == Target::support ? edge_of_support(who)
                                                      : who.now.mark.at;
    made.socket.reset();
    made.offset = from + scene::turned(motionlib::sided(hand, offset), who.now.mark.facing);
    return {made, who.actor};
}

/// The hand sets off as the phase before the contact starts, and is back as the phase after it ends.
std::array<double, 4> times_of(const Action::Contact& contact, const motionlib::Skill& skill,
                               bool is_all_the_way) {
    const double arrives = motionlib::natural_time_of(contact.from, skill);
    const double lets_go = std::max(arrives, motionlib::natural_time_of(contact.until, skill));
    if (!is_all_the_way) return {arrives - last_approach, arrives, lets_go, lets_go + last_approach};
    const std::size_t after =
        std::min(contact.until.phase.value_or(skill.phases.size()) + 1, skill.phases.size() - 1);
    return {arrives - skill.phases[contact.from.phase.value_or(0)].seconds, arrives, lets_go,
            lets_go + skill.phases[after].seconds};
}

}  // namespace

Vec3 expected_place(const Performer& who, const Action::Contact& contact, Side side, Side theirs) {
    const auto [made, on] = contact_for(who, contact, side, theirs);
    const Performer them = who.as(on);
    return touched_place(made, them.body, them.pose_at_rest()).frame.position;
}

double lift_of_offered_hand(const Performer& who) {
    constexpr double share = 0.8;  // of the difference; the hand that takes it makes up the rest
    const Action& action = who.action();
    const bool is_the_partner = who.actor != who.call.actor;
    const auto taking = std::ranges::find_if(action.contacts, [&](const Action::Contact& each) {
        return each.on == Target::partner && each.socket == scene::Socket::hand &&
               each.is_the_partners != is_the_partner;
    });
    if (taking == action.contacts.end() || !who.call.partner() || !taking->from.phase || action.partner->ends)
        return 0;
    const auto& keys = is_the_partner ? action.partner_keys : action.keys;
    const double keyed = keys[std::min(*taking->from.phase, keys.size() - 1)].pose.arms[0].wrist.y();
    const auto height_on = [&](const motionlib::Body& body) {
        return body.shoulder_height + keyed * body.arm_scale;
    };
    const motionlib::Body& other = who.show.setup.body(is_the_partner ? who.call.actor : *who.call.partner());
    return share * (height_on(other) - height_on(who.body)) / who.body.arm_scale;
}

void add_contacts(const Performer& who, Side side, Side theirs, Task& task) {
    for (const Action::Contact& contact : who.action().contacts) {
        if (contact.is_the_partners != (who.actor != who.call.actor) ||
            (contact.on == Target::partner && !who.call.partner()) ||
            (contact.on == Target::prop && !who.call.prop))
            continue;
        task.contacts.push_back(contact_for(who, contact, side, theirs));
        task.contacts.back().first.times = times_of(contact, task.skill, !who.action().keys.empty());
    }
}

}  // namespace cueline::director
