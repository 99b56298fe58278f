// What acting needs to know of a finished show. It is quick to make, and refers to nothing that the take does
// not keep, so each actor's acting can be worked out when they are first looked at.
#pragma once

#include "director/acting/gate.h"
#include "director/acting/voice.h"
#include "director/state/show.h"
#include "scene/mood.h"

namespace cueline::director {

/// A place in the world at each time.
using Sight = std::function<Vec3(double time)>;

/// Of several things to look at, the latest of the highest rank wins.
enum class Rank : std::uint8_t {
    idle,
    passer_by,
    deed,  ///< somebody else's
    afterthought,
    listening,
    going,
    speaking,
    arrival,  ///< or something that is done to oneself
    surprise,
    own_work,
    asked_for,
};

struct Interest : Span {
    Rank rank = Rank::idle;
    Sight sight;
    motionlib::Euler aside = Vec3::Zero();  ///< by which the eyes are turned away from it
    std::optional<double> facing;           ///< that it makes one want to stand in, if not toward it
};

struct Line : Span {
    ActorId speaker;
    std::optional<ActorId> addressee;
    std::string text;
    std::optional<std::filesystem::path> sound;
    Voice voice;
    Vec3 place;  ///< of the speaker
};

/// Something that draws the eyes of those within `reach` metres.
struct Stir : Span {
    ActorId cause;
    Rank rank = Rank::deed;
    double reach = 0;
    std::optional<ActorId> toward;
};

struct Player {
    std::string id;
    std::shared_ptr<const motionlib::BaseLayer> base;
    Presence presence;
    bool acts = true;
    bool is_extra = false;
    bool stoops = false;   ///< with age
    scene::PlanBox range;  ///< of all the places that they stand in or walk to

    struct Feeling : Span {
        std::shared_ptr<const scene::Mood> mood;
    };
    std::vector<Feeling> feelings;  ///< end to end, for all time

    // Each is closed while the user, or the work in hand, has a use for it.
    Gate head;
    Gate trunk;
    std::array<Gate, 2> arms;
    Gate feet;
    Gate still;  ///< closed while the whole body moves
    Gate afoot;  ///< and in any posture but standing
    /// When the feet are left as they are: after a turn that was asked for, and before one that is planned.
    std::vector<double> planted;

    std::vector<Interest> interests;  ///< that their own steps give

    const motionlib::Body& body() const { return base->body(); }
    Vec3 place_at(double time) const { return base->arriving(time).pelvis; }
    const scene::Mood& mood_at(double time) const {
        return *std::ranges::upper_bound(feelings.begin(), feelings.end() - 1, time, {}, &Feeling::end)->mood;
    }

    /// Their eyes, which is a fixed place if they stay where they are.
    Sight sight_during(Span span) const;
};

struct Company {
    Table<ActorId, Player> players;
    std::vector<Line> lines;  ///< by start time
    std::vector<Stir> stirs;
    std::shared_ptr<const scene::Solids> solids;
    std::shared_ptr<const scene::Mood> neutral;
    std::uint64_t seed = 0;
    double horizon = 0;  ///< seconds, after which everybody only stands and blinks

    /// Whether no wall is between two places.
    bool is_in_view(const Vec3& from, const Vec3& to) const;
};

/// The performance has its steps, its moods and its keys.
Company company_of(const Show& show, const Performance& performance);

}  // namespace cueline::director
