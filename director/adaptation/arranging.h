// Finds places in a set for what a screenplay brings to it.
#pragma once

#include "director/adaptation/breakdown.h"
#include "director/load/assets.h"

namespace cueline::director {

/// Adds each to the scene as it finds it a place, round the middle where people gather.
class Arranger {
public:
    Arranger(scene::Scene& scene, const scene::Vec3& middle, Assets& assets);

    /// Furniture goes on free floor, and what is small on a table. False if there is no room.
    bool add_prop(scene::Prop prop);

    /// Adds chairs, until there are seats for so many within reach of the talk.
    void seat(std::size_t sitters);

    struct Newcomer {
        scene::Actor actor;
        Breakdown::Part part;
        std::optional<std::string> near;  ///< the id of their part's prop
    };

    /// Those who are there stand in a ring that is open to the front, or sit. The rest wait outside.
    void add_actors(std::vector<Newcomer> newcomers);

    /// Whether a thing could be left anywhere but on the floor.
    bool has_a_table() const;

private:
    void refresh();
    std::vector<const scene::StagedProp*> nearest_that(std::string_view trait,
                                                       const scene::Vec3& place) const;
    std::optional<scene::Vec3> place_on_a_table(const scene::Vec3& size) const;
    std::optional<scene::Mark> place_on_the_floor(const scene::Vec3& size) const;
    scene::Vec3 room_to_stand_near(const scene::Vec3& place) const;
    scene::Mark place_in_the_wings(std::size_t number) const;
    bool sit_down(Newcomer& newcomer) const;

    scene::Scene& scene_;
    scene::Vec3 middle_;
    Assets& assets_;
    scene::Set set_;
};

}  // namespace cueline::director
