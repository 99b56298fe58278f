// All that is known of one action. docs/actions.md describes the file that this is read from.
#pragma once

#include <algorithm>
#include <map>
#include <tuple>

#include "scene/clip_use.h"
#include "scene/excerpt.h"
#include "scene/expression.h"
#include "scene/ids.h"
#include "scene/kind.h"

namespace cueline::scene {

/// The code that stages an action. Most need none of their own, and are `keys` or a `clip`.
enum class Generator : std::uint8_t {
    none,
    keys,
    clip,

    // Travel.
    gait,
    jump,
    turn,
    follow,
    climb_down,

    // These choose where to go, and get there in a gait.
    go,
    move,
    wander,
    leave,
    enter,
    make_way,
    take_cover,

    // On the spot.
    posture,
    wait,
    speak,
    reach,
    bend,
    kick,
    rotate,
    point,
    look,

    // With a prop, or a partner.
    handle,
    pick_up,
    put_down,
    push,
    clasp,

    mood,    ///< of a mood's file
    tumble,  ///< key poses that carry the whole body
    vault,
    drive,   ///< a vehicle, with whoever is in it
    travel,  ///< a loose prop, by itself
    alight,
};
template <>
inline constexpr auto names<Generator> = std::to_array<std::string_view>(
    {"none",  "keys",   "clip",  "gait",   "jump",     "turn",       "follow",  "climb_down", "go",
     "move",  "wander", "leave", "enter",  "make_way", "take_cover", "posture", "wait",       "speak",
     "reach", "bend",   "kick",  "rotate", "point",    "look",       "handle",  "pick_up",    "put_down",
     "push",  "clasp",  "mood",  "tumble", "vault",    "drive",      "travel",  "alight"});

constexpr bool finds_its_own_way(Generator generator) {
    return generator >= Generator::go && generator <= Generator::take_cover;
}

/// What the director may have to do unasked. One action serves each.
enum class Need : std::uint8_t {
    travelling,
    facing,
    leaping,
    pausing,
    speaking,
    summoning,
    hailing,
    making_way,
    hiding,
    picking_up,
    putting_down,
    pushing,
    climbing_up,
    climbing_down,
    inspecting,
    handling_in_hand,
    reacting,
    playing_clips,
    composure,
    boarding,
    alighting,
    riding,
    throwing,
    taking,
    flinching,
};
template <>
inline constexpr auto names<Need> = std::to_array<std::string_view>(
    {"travelling",       "facing",   "leaping",       "pausing",       "speaking",
     "summoning",        "hailing",  "making_way",    "hiding",        "picking_up",
     "putting_down",     "pushing",  "climbing_up",   "climbing_down", "inspecting",
     "handling_in_hand", "reacting", "playing_clips", "composure",     "boarding",
     "alighting",        "riding",   "throwing",      "taking",        "flinching"});

/// A place on a body that can be touched, or that a prop can be attached to.
enum class Socket : std::uint8_t { hand, shoulder, knee, head, face, chest, back, hips };
template <>
inline constexpr auto names<Socket> =
    std::to_array<std::string_view>({"hand", "shoulder", "knee", "head", "face", "chest", "back", "hips"});

/// Written for the left arm. Metres at the standard height, and radians. Every channel blends linearly.
struct ArmPose {
    double shrug = 0;
    double hunch = 0;
    double placed = 0;             ///< 1 puts the wrist at `wrist`
    Vec3 wrist = Vec3::Zero();     ///< out, up and forward, along the chest's axes
    Vec3 measured = Vec3::Zero();  ///< how far that is measured by the shoulder, the midline and the eyes
    double grounded = 0;           ///< 1 measures it from the floor instead, in a tumble
    double wing = 0;
    double elbow_lead = 0;  ///< 1 bends the elbow ahead of the shoulder's rise
    double turned = 0;      ///< 1 turns the hand to `fingers` and `palm`
    Vec3 fingers = Vec3::Zero();
    Vec3 palm = Vec3::Zero();
    double shaped = 0;  ///< 1 gives the hand that shape
    HandShape hand = HandShape::Zero();

    static constexpr auto channels() {
        using A = ArmPose;
        return std::tuple(&A::shrug, &A::hunch, &A::placed, &A::wrist, &A::measured, &A::grounded, &A::wing,
                          &A::elbow_lead, &A::turned, &A::fingers, &A::palm, &A::shaped, &A::hand);
    }
};

/// From where the left foot stands.
struct FootPose {
    Vec3 shift = Vec3::Zero();
    Vec3 turn = Vec3::Zero();

    static constexpr auto channels() { return std::tuple(&FootPose::shift, &FootPose::turn); }
};

/// A change to whatever the body is doing, written as if the left hand led. Turns are pitch, yaw and roll.
struct BodyPose {
    Vec3 head = Vec3::Zero();
    Vec3 spine = Vec3::Zero();  ///< spread along it
    Vec3 chest = Vec3::Zero();  ///< of its last joint alone
    Vec3 hips = Vec3::Zero();   ///< metres; only for one who stands still
    Vec3 hips_turn = Vec3::Zero();
    std::array<ArmPose, 2> arms;   ///< the one that leads, and the other
    std::array<FootPose, 2> feet;  ///< only for one who stands still
    Face::Weights face = Face::Weights::Zero();

    bool moves_the_feet() const {
        return std::ranges::any_of(
            feet, [](const FootPose& it) { return !it.shift.isZero() || !it.turn.isZero(); });
    }

    static constexpr auto channels() {
        using B = BodyPose;
        return std::tuple(&B::head, &B::spine, &B::chest, &B::hips, &B::hips_turn, &B::arms, &B::feet,
                          &B::face);
    }
};

struct Mood;

struct Action {
    struct Words {
        std::vector<Excerpt> patterns;    ///< in the notation of english.grammar
        std::vector<std::string> senses;  ///< of WordNet's verbs, such as "walk#1", that the patterns mean
        std::string verb;                 ///< for replies and captions, such as "shake hands"
        std::vector<std::string>
            forms;                  ///< of its first word, if they are given: "hugs", "hugged", "hugging"
        std::string before_target;  ///< "with"
        std::string after_target;   ///< "on the back"
        std::string violent_verb;   ///< for captions, when it is done with great energy: "slam"

        /// "shake hands with".
        std::string verb_toward() const { return before_target.empty() ? verb : verb + " " + before_target; }
    };

    /// The limbs that a role claims. `part` is the one that was drawn on.
    enum class Claim : std::uint8_t { arm, other_arm, arms, legs, torso, head, part };
    struct Role {
        std::vector<Claim> claims;
        std::vector<PostureId> postures;  ///< that it can start from; any, if there are none
    };
    struct Partner : Role {
        double apart = 0.85;              ///< metres, for arms of the standard length
        std::optional<double> bearing;    ///< radians round from the partner's front; with none they face
        std::optional<ActionId> step;     ///< what the partner's step is
        bool is_optional = false;         ///< with nobody named, it is done to the air
        bool faces_the_same_way = false;  ///< as the actor, who stands beside them
        bool is_met = true;               ///< the actor comes to them
        bool is_unaware = false;  ///< they do not turn round for it, and reel the way that it sends them
        bool is_carried = false;
        std::optional<PostureId> ends;  ///< that they change to meanwhile
    };
    /// A wall or a piece of furniture that the actor goes to, and leans on.
    struct Support {
        double apart = 0;   ///< metres from the feet
        double lowest = 0;  ///< of its top
        double highest = 0;
        bool is_behind = false;
    };
    struct PropRole {
        std::vector<std::string> traits;  ///< it must have one of these, if there are any
        std::string verb;                 ///< for saying that it has none: "I can't carry the bed."
        bool is_held = false;             ///< it is fetched first
        bool can_be_mimed = false;        ///< if what it is said to be done with is not there
        bool stays_upright = false;       ///< or else it turns with the hand that holds it

        bool fits(const Kind& kind) const {
            return traits.empty() ||
                   std::ranges::any_of(traits, [&](const std::string& trait) { return kind.is(trait); });
        }
    };
    /// A verb that kinds of prop may have. A kind with the trait `implied_by` has it without saying so.
    struct PropVerb {
        std::string implied_by;
        std::string goal;
        std::vector<std::string> words;
    };

    struct Motion {
        Generator generator = Generator::none;
        Part part = Part::head;  ///< that leads, unless a stroke says
        std::optional<double> seconds;
        std::string gait;
        double speed = 1;
        double height = 0;        ///< of a jump that is not drawn; metres at the standard height
        double turns = 0;         ///< of somersault, or of a hand that is pumped
        double pump = 0;          ///< metres up and down
        std::vector<Vec3> curve;  ///< that the part follows from where it is, unless one is drawn
        std::string clip;         ///< a name, or a file beside the action's
        ClipUse clip_use;
        bool is_lively = true;  ///< the player adds overshoot, lag, balance and variation
        bool lasts = false;     ///< the last pose is kept until its limbs have something else to do
        double travel = 0;      ///< metres forward, at which a tumble ends
        bool walks = false;     ///< two who do it can go somewhere, in the phase that holds
        bool at_a_run = false;  ///< it is done in passing, or at the end of a run without stopping first
    };

    struct Loop {
        int times = 1;          ///< for which the phase's seconds are given; it never goes round fewer
        double each = 0;        ///< seconds for each further time
        double cycles = 1;      ///< of the swing, each time
        double per_zigzag = 1;  ///< times for each swing of a drawn zigzag
    };
    struct Phase {
        double seconds = 0;
        double least = 0;
        double greatest = 0;
        bool holds = false;  ///< it takes up whatever time is asked for
        std::optional<Loop> loop;
    };
    /// What one role has got to when a phase ends.
    struct Key {
        BodyPose pose;
        BodyPose swing;  ///< to and fro, all through the phase
        BodyPose gain;   ///< added at the greatest energy, and taken away at the least
    };

    /// The end of a phase of key poses, or else a share of a generator's work.
    struct Moment {
        std::string name;
        std::optional<std::size_t> phase;
        double share = 0;
    };

    /// A hand stays on something between two moments.
    struct Contact {
        enum class Target : std::uint8_t { self, partner, prop, floor, support };
        bool is_other_hand = false;
        bool is_the_face = false;      ///< and no hand
        bool is_the_partners = false;  ///< the two change places, so that it is their hand on the actor
        bool follows_ink = false;      ///< a stroke chooses the socket
        bool is_a_fist = false;
        double wing = 0;
        Target on = Target::partner;
        Socket socket = Socket::hand;
        Vec3 offset = Vec3::Zero();  ///< out, up and forward: from a socket, the prop's grip, or the feet
        Moment from;
        Moment until;
        int taps = 0;
        double lift = 0;  ///< metres between taps
    };

    struct Effects {
        std::optional<PostureId> posture;
        bool cancels = false;  ///< all else that the actor was to do

        // On the prop.
        std::optional<Moment> at;  ///< or else half way
        std::optional<Socket> attach;
        Vec3 offset = Vec3::Zero();  ///< from that socket
        bool lets_go = false;
        bool hands_over = false;
        bool takes_over = false;       ///< from the partner
        std::optional<double> thrown;  ///< metres, unless it is said where to
        std::optional<Moment> caught;  ///< by the partner
        PropState state;
    };

    /// Words and strokes mean what suits the things that they are about.
    struct Instead {
        std::optional<ActionId> with_full_hand;
        std::optional<ActionId> without_partner;
        std::optional<ActionId> if_portable;
        std::optional<ActionId> unless_portable;
        std::optional<ActionId> if_low;  ///< for a support
    };

    std::string name;
    std::filesystem::path file;  ///< empty for one that only a kind of prop or a rule names
    bool is_built_in = false;
    std::string example;
    std::vector<Prop> setting;  ///< for the example

    Words words;
    std::vector<Excerpt> drawing;     ///< the clauses of each sketch rule
    std::vector<Doodle> sign;         ///< examples of the shape that gives it over a head
    std::vector<std::string> groups;  ///< by which bans, traits and questions may name it too

    Role actor;
    std::optional<Partner> partner;
    std::optional<PropRole> prop;
    std::optional<PropVerb> prop_verb;
    std::optional<Support> support;

    Motion motion;
    std::vector<Phase> phases;
    std::vector<Key> keys;  ///< one for each phase but the last, which leads back to rest
    std::vector<Key> partner_keys;
    std::vector<Moment> moments;
    std::vector<Contact> contacts;
    Effects effects;
    std::shared_ptr<const Mood> mood;  ///< that it sets

    std::optional<ActionId> played_as;  ///< for one that is only other words for another
    std::optional<ActionId> answers;    ///< for one that is the partner's side of another
    Instead instead;
    std::optional<Need> serves;

    Noises sounds;         ///< by the names of its moments
    std::string pictured;  ///< the moment that a storyboard shows, if the file names one

    /// Null if it has none of that name.
    const Moment* moment(std::string_view wanted) const {
        const auto found = std::ranges::find(moments, wanted, &Moment::name);
        return found == moments.end() ? nullptr : &*found;
    }

    /// Whether it means nothing but what a kind of prop makes of it.
    bool is_only_a_prop_verb() const {
        return prop_verb && (motion.generator == Generator::handle || motion.generator == Generator::pick_up);
    }

    /// Whether it is a word for doing anything at all to a prop, which can be banned and not done.
    bool stands_for_any_use() const {
        return prop && motion.generator == Generator::none && !played_as && !answers;
    }

    /// Whether it can be asked for, and is then a step of this name.
    bool is_a_step() const {
        return !played_as && (motion.generator != Generator::none || answers) &&
               !finds_its_own_way(motion.generator) && motion.generator != Generator::travel &&
               serves != Need::handling_in_hand && !mood;
    }
};

template <>
inline constexpr auto names<Action::Claim> =
    std::to_array<std::string_view>({"arm", "other_arm", "arms", "legs", "torso", "head", "part"});
template <>
inline constexpr auto names<Action::Contact::Target> =
    std::to_array<std::string_view>({"self", "partner", "prop", "floor", "support"});

}  // namespace cueline::scene
