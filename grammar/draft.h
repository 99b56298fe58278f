// A parse in progress. Strokes are settled into it one at a time, and later strokes attach to what is there.
#pragma once

#include "grammar/engine/rules.h"
#include "grammar/ink.h"
#include "grammar/site.h"
#include "grammar/spatial_index.h"

namespace cueline::grammar {

class SignBook;

struct Draft {
    Draft(const scene::Scene& scene, const scene::Stage& stage, const Grammar& grammar);

    const scene::Scene& scene;
    const scene::Stage& stage;
    const Grammar& grammar;
    std::vector<InkedStroke> strokes;
    std::unordered_map<std::string_view, std::size_t> stroke_numbers;
    std::unordered_map<std::string_view, std::size_t> actor_numbers;

    std::vector<scene::Fingerprint> members;  ///< of all that a rule can see of each actor
    double greatest_scale = 1;
    std::shared_ptr<const SignBook> signs;  ///< null until ink is found over a head

    ParseTree tree;
    std::vector<std::vector<std::size_t>> motions_of;  ///< for each stroke, in order along it
    std::vector<scene::Mark> drawn_marks;              ///< for each figure, before any meeting moved it
    std::vector<std::size_t> stations;  ///< for each figure, the first figure to stand in its place
    SpatialIndex figure_index;          ///< those that ink can start on
    SpatialIndex path_index;            ///< motions along the floor

    SpatialIndex prop_index;
    /// By figure: each prop that goes by itself, as it stands where it starts and where each of its routes
    /// ends.
    std::map<std::size_t, scene::StagedProp> stops;
    std::vector<bool> has_set_off;  ///< for each actor

    std::size_t add_figure(const Figure& figure, std::optional<std::size_t> in_place_of = std::nullopt);
    bool is_read(std::size_t stroke) const { return !tree.readings[stroke].label.empty(); }
    const scene::CastMember& member_of(std::size_t figure) const {
        return stage.cast[tree.figures[figure].actor];
    }

    Site site_of(std::size_t figure) const;

    /// The figures at rest, and in mid-path, that stand within about `radius` metres of one of `places`.
    std::vector<Site> sites_near(const std::vector<Vec3>& places, double radius) const;

    std::vector<Site> props_near(const Vec3& place) const;

    /// One that goes by itself is taken at its stop that is nearest to `near`, or else where it starts.
    Site site_of_prop(std::size_t prop, const std::optional<Vec3>& near = {}) const;

    /// The figure at an anchor, or none if its stroke has not been read.
    std::optional<Site> site_at(const scene::Anchor& anchor) const;

    /// The point must be on a stroke that has motions.
    MotionPoint locate(const StrokePoint& point) const;
};

}  // namespace cueline::grammar
