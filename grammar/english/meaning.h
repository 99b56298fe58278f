// What a sentence asks of an actor. Names are already resolved to what they could stand for; which of those
// is meant may depend on the moment, and is left to the director.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scene/anatomy.h"
#include "scene/clip_use.h"
#include "scene/ids.h"
#include "scene/scene.h"

namespace cueline::grammar {

struct Entity {
    enum class Sort : std::uint8_t { actor, prop, room };
    Sort sort = Sort::actor;
    std::size_t number = 0;  ///< into Stage::cast, Set::props or Set::rooms

    bool is(Sort which) const { return sort == which; }
    auto operator<=>(const Entity&) const = default;

    // None if it is of another sort.
    std::optional<scene::ActorId> actor() const { return as<scene::ActorId>(Sort::actor); }
    std::optional<scene::PropId> prop() const { return as<scene::PropId>(Sort::prop); }
    std::optional<scene::RoomId> room() const { return as<scene::RoomId>(Sort::room); }

private:
    template <class Id>
    std::optional<Id> as(Sort which) const {
        return is(which) ? std::optional(Id(number)) : std::nullopt;
    }
};

inline Entity entity_of(scene::ActorId actor) {
    return {Entity::Sort::actor, actor};
}
inline Entity entity_of(scene::PropId prop) {
    return {Entity::Sort::prop, prop};
}
inline Entity entity_of(scene::RoomId room) {
    return {Entity::Sort::room, room};
}

/// A key of a prop's state, and whether it is to be true.
struct Quality {
    std::string key;
    bool truth = true;
};

/// A noun phrase.
struct Referent {
    enum class Pick : std::uint8_t {
        the,  ///< there has to be exactly one
        any,  ///< the nearest will do
        farthest,
        every,
        held,      ///< whatever is in the actor's hand
        cause,     ///< whoever or whatever has set off the standing order
        variable,  ///< of a role's duty; `words` is its name
    };
    Pick pick = Pick::the;
    std::vector<Entity> candidates;
    std::vector<Quality> qualities;
    std::shared_ptr<const Referent> by;  ///< a room that it is in, or something that it is on or near
    bool is_elsewhere = false;           ///< "the other room" is not the one that the actor is in
    std::string words;                   ///< as they were written
};

/// Where to be, or to put something, with regard to a referent.
enum class Relation : std::uint8_t {
    near,
    in,
    on,
    behind,
    in_front,
    beside,
    away,
    out,

    // These are only for going.
    round,
    past,
    between,  ///< it and `Command::from`
    from,     ///< by so many metres
};

/// In the actor's own frame.
enum class Bearing : std::uint8_t { forward, back, left, right, up, down, around };

/// The shape of a path that is told and not drawn. It starts where the actor stands.
struct Course {
    enum class Shape : std::uint8_t {
        straight,
        diagonal,
        arc,  ///< of `Command::degrees`
        zigzag,
        there_and_back,
        u_turn,
        figure_of_eight,
        square,
        home,  ///< back to where the actor set out from
    };
    Shape shape = Shape::straight;
    std::optional<Bearing> side;   ///< to which it bends first
    double size = 1;               ///< a multiple of the usual
    std::optional<double> radius;  ///< metres
};

struct Command {
    /// A prop's own verb, or the name of an action.
    std::string action;
    bool uses = false;  ///< it is the former
    std::optional<Referent> object;
    std::optional<Referent> goal;  ///< a place, or whom it is for
    std::optional<Referent> from;  ///< what to take cover from, or whom to put a thing near
    Relation relation = Relation::near;
    bool stands = false;  ///< it is about staying there, and not about going
    std::optional<Bearing> bearing;
    std::optional<std::string> gait;
    std::optional<double> metres;
    std::optional<double> steps;
    std::optional<double> degrees;
    std::optional<double> seconds;
    std::optional<double> speed;
    std::optional<double> energy;
    int times = 1;
    std::string text;  ///< to say, or a clip's name
    std::vector<Command> meanwhile;
    std::string mood;                         ///< for as long as it lasts
    std::optional<scene::ActorId> addressee;  ///< of a line, if a parenthetical names one
    scene::ClipUse clip;
    Course course;
    bool is_mimed = false;   ///< with an empty hand
    bool is_unseen = false;  ///< a line that is heard even from one who is out of the scene
};

/// Something that is so, or not, at a moment.
struct Condition {
    enum class Test : std::uint8_t { in, out, near, quality, holds, does, arrives, departs };
    Test test = Test::in;
    Referent subject;
    std::optional<Referent> object;
    std::vector<Quality> qualities;  ///< any of which will do, as kinds may have their own words
    std::string action;
    bool negated = false;
};

struct Question {
    enum class Sort : std::uint8_t {
        where,
        whether,
        holding,
        doing,
        did,
        history,
        why,
        who,
        holder,
        contents,
        count,
        name
    };
    Sort sort = Sort::where;
    std::optional<Referent> about;
    std::optional<Condition> condition;
    std::optional<Command> deed;
};

struct StandingOrder {
    Condition when;
    std::vector<Command> commands;
    bool once = false;
};

/// With `lifts`, it takes back the bans and standing orders that are like it, or with no deed all of them.
struct Ban {
    std::optional<Command> deed;
    bool lifts = false;
};

using Meaning = std::variant<Command, Question, StandingOrder, Ban>;

/// One thing that one actor is told.
struct Order {
    std::size_t actor = 0;
    Meaning meaning;
    bool is_line = false;  ///< of dialogue, which waits for the line before it
    std::size_t node = 0;
    std::optional<std::size_t> after;  ///< an earlier order of its direction, which it waits for
};

/// Words of a sentence that nothing is done about.
struct PassedOver {
    std::string words;
    std::string why;  ///< a sentence, if there is more to say than that they are not understood
};

/// A sentence for the camera, such as "Close-up of Ada".
struct ShotCall {
    scene::ShotFrame frame;
    std::size_t orders_before = 0;  ///< in its direction; it starts with the next
};

/// How one direction was read.
struct Understanding {
    std::vector<Order> orders;  ///< none if there is an objection
    std::size_t addressee = 0;
    std::string objection;                 ///< what the actor replies instead
    std::vector<std::string> corrections;  ///< such as "dor" as "door"
    std::vector<std::string> doubts;       ///< about what was taken one way and may be meant another
    std::vector<ShotCall> shots;
    std::vector<PassedOver> passed;
};

}  // namespace cueline::grammar

template <>
inline constexpr auto cueline::scene::names<cueline::grammar::Relation> = std::to_array<std::string_view>(
    {"near", "in", "on", "behind", "in_front", "beside", "away", "out", "round", "past", "between", "from"});
template <>
inline constexpr auto cueline::scene::names<cueline::grammar::Course::Shape> =
    std::to_array<std::string_view>({"straight", "diagonal", "arc", "zigzag", "there_and_back", "u_turn",
                                     "figure_of_eight", "square", "home"});
template <>
inline constexpr auto cueline::scene::names<cueline::grammar::Bearing> =
    std::to_array<std::string_view>({"forward", "back", "left", "right", "up", "down", "around"});
template <>
inline constexpr auto cueline::scene::names<cueline::grammar::Condition::Test> =
    std::to_array<std::string_view>({"in", "out", "near", "quality", "holds", "does", "arrives", "departs"});
template <>
inline constexpr auto cueline::scene::names<cueline::grammar::Question::Sort> =
    std::to_array<std::string_view>({"where", "whether", "holding", "doing", "did", "history", "why", "who",
                                     "holder", "contents", "count", "name"});
