// The director's front door: a scene goes in, and everything derived from it comes out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "director/casting.h"
#include "director/film.h"
#include "director/take.h"
#include "grammar/parse_tree.h"

namespace cueline::director {

/// What makes a step's poses.
enum class Binding : std::uint8_t { ik, skill, clip };

/// One timed thing that one actor does.
struct Step {
    std::size_t actor = 0;
    std::string action;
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

    bool is_inserted() const { return source == "planner"; }
};

/// When a cue's two anchors are passed, in seconds.
struct CueTimes {
    double first = 0;
    double second = 0;
    bool dropped = false;  ///< it contradicted others, and does not hold
};

/// Where and how an actor is left.
struct Ending {
    scene::Mark mark;
    scene::Posture posture = scene::Posture::stand;
    std::array<std::optional<std::size_t>, 2> holding;  ///< props, in the left hand and the right
};

/// What became of a direction.
struct Outcome {
    std::optional<double> given;  ///< seconds; none if its moment never came
    double begun = 0;
    double done = 0;
    struct Reply {
        std::size_t actor = 0;
        std::string text;
    };
    std::vector<Reply> replies;
    bool is_refused = false;  ///< it has changed nothing
};

struct Performance {
    scene::Stage stage;
    std::vector<ShelvedClip> clips;
    grammar::ParseTree tree;
    std::vector<Step> steps;                       ///< by start time
    std::vector<CueTimes> cues;                    ///< one for each of the tree's
    std::vector<Ending> endings;                   ///< one for each actor
    std::vector<Outcome> outcomes;                 ///< one for each direction
    std::vector<std::optional<double>> key_times;  ///< one for each key; none if its moment never came
    Take take;
    Film film;
    scene::Diagnostics diagnostics;  ///< the parser's, then the director's
};

/// Deterministic. What cannot be performed becomes a diagnostic, and the rest still plays.
/// Throws FileError only for a rule file, a kind of prop or a role that cannot be read.
/// `poll` is called every so often, and calls the work off by throwing.
Performance perform(
    const scene::Scene& scene, Assets& assets = Assets::in_process(),
    const std::function<void()>& poll = [] {});

}  // namespace cueline::director

template <>
inline constexpr auto cueline::scene::names<cueline::director::Binding> =
    std::to_array<std::string_view>({"ik", "skill", "clip"});
