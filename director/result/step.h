#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "director/load/ids.h"
#include "scene/anatomy.h"
#include "scene/curve.h"

namespace cueline::director {

/// What makes a step's poses.
enum class Binding : std::uint8_t { ik, skill, clip };

/// The source of a step that nobody asked for.
inline constexpr std::string_view planner_source = "planner";

/// One timed thing that one actor does.
struct Step {
    ActorId actor;
    ActionId what;
    std::string action;                 ///< its name
    std::optional<std::string> target;  ///< an id
    double start = 0;                   ///< seconds
    double end = 0;
    std::string source;    ///< the id of the stroke or direction that asked for it, or "planner", or "role"
    std::string because;   ///< why it was inserted, or a role's duty
    std::size_t node = 0;  ///< the parse node that it serves
    Binding by = Binding::skill;
    scene::Limbs limbs;
    std::optional<std::string> clip;             ///< the name of the one that it plays
    std::vector<scene::Curve> ways;              ///< along the floor, for a step that travels
    std::string text;                            ///< that it says
    std::optional<std::filesystem::path> sound;  ///< a recording of that
    double loudness = 1;
    std::optional<ActorId> addressee;  ///< if it was said whom it is for
    std::optional<ActionId> mood;      ///< that it was asked to be done in

    std::vector<std::pair<std::string, double>> moments;  ///< that its action names, in seconds
    /// Each piece of a path: the share of the drawn curve at which it ends, and when.
    std::vector<std::pair<double, double>> laps;
    /// For any other step, when it passes a share of its curve. Empty if it has nothing to follow.
    std::function<double(double share)> passes;

    double energy = 0.5;  ///< 0 is gentle, 1 violent

    bool is_inserted() const { return source == planner_source; }
};

}  // namespace cueline::director

template <>
inline constexpr auto cueline::scene::names<cueline::director::Binding> =
    std::to_array<std::string_view>({"ik", "skill", "clip"});
