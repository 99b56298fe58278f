// The set as the rehearsal has left it so far.
#pragma once

#include <map>

#include "grammar/english/meaning.h"
#include "planner/ground.h"

namespace cueline::director {

using scene::Vec3;

/// Metres that the middle of a walking actor keeps from walls and props.
inline constexpr double walking_room = 0.27;

class World {
public:
    explicit World(const scene::Set& set);

    const scene::Set& set() const { return *set_; }
    const std::vector<scene::PropPose>& props() const { return props_; }
    void put(std::size_t prop, const scene::PropPose& pose);

    /// What the rehearsal knows of a prop besides its pose.
    struct Record {
        std::optional<std::size_t> taken_by;  ///< the actor who holds it, or is on it
        scene::Mark
            held_at;  ///< the wrist and the facing with which it was picked up, in the pose that it has
        std::optional<std::size_t> last_use;  ///< a task's id
        std::vector<std::size_t> passes;      ///< of a door: the tasks that have gone through it since
        std::vector<std::string> unknown;     ///< keys of its state that nobody has yet found out
    };
    std::vector<Record> records;

    enum class Doors : std::uint8_t { as_they_are, all_open };

    /// A room or a prop that is to be kept out of, and by how many metres.
    using Fences = std::vector<std::pair<grammar::Entity, double>>;

    /// Valid until the next put().
    const planner::Ground& ground(Doors doors, const Fences& fences = {}) const;
    std::vector<scene::Block> solids(const Fences& fences) const;
    std::vector<scene::Block> solids(Doors doors, std::optional<std::size_t> without = std::nullopt) const;

    /// The doors that a way goes through, each with the share of the way at which it does, in order.
    std::vector<std::pair<double, std::size_t>> doors_on(const scene::Curve& way) const;

    bool is_uneven() const { return is_uneven_; }

private:
    const scene::Set* set_;
    std::vector<scene::PropPose> props_;
    bool is_uneven_;
    mutable std::array<std::map<Fences, planner::Ground>, 2> grounds_;
};

}  // namespace cueline::director
