// The command line, parsed. `cueline` and the programs that it launches all read the same one.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

#include "director/perform.h"
#include "scene/diagnostic.h"
#include "scene/rendition.h"

namespace cueline::cli {

enum class Command : std::uint8_t {
    studio,
    parse,
    plan,
    sample,
    render,
    export_take,
    solve,
    inspect,
    direct,
    actions,
    cover,
    furniture,
    stage,
};

struct Invocation {
    Command command = Command::studio;
    std::filesystem::path scene;
    std::filesystem::path screenplay;
    std::filesystem::path output;
    bool json = false;
    bool strict = false;
    bool detail = false;                 ///< with fingers and faces
    std::optional<std::string> example;  ///< the action whose example to print
    std::vector<std::string> words;      ///< to search the furniture for
    std::optional<std::string> actor;
    std::filesystem::path model;  ///< to inspect

    // Seconds.
    std::optional<double> time;
    std::optional<double> from;
    std::optional<double> to;
    double fps = 30;

    // Exporting.
    bool no_set = false;
    bool original_rig = false;
    bool animation_only = false;
    bool root_motion = false;

    // Rendering.
    scene::Rendition rendition;
    std::optional<std::array<int, 2>> size;
    std::optional<std::array<double, 2>> view;  ///< degrees round from +Z, and down
    std::optional<std::string> camera;
    bool progress = false;  ///< a line for every hundredth, even into a log
    bool ink = false;
    std::optional<double> slice;  ///< metres, above which a level is cut away
    int strip = 0;                ///< frames side by side

    std::vector<std::filesystem::path> later_scenes;  ///< which follow `scene` in one film or storyboard
    std::optional<scene::BoardLayout> layout;
    std::optional<std::string> title;
    bool panels = false;  ///< a PNG for each of the storyboard's
    bool no_captions = false;
    bool no_effects = false;

    // Solving.
    std::filesystem::path domain;
    std::filesystem::path problem;
    std::optional<std::filesystem::path> world;
    bool optimal = false;
    double effort = 1;

    /// The output's extension in lower case, with its dot.
    std::string format() const;

    /// The exit status of a command that has met these, and has put out all that it could.
    int status_after(const scene::Diagnostics& diagnostics) const;
    int status_after_warnings(bool has_any) const;
};

/// A call that cannot be carried out as it stands.
class UsageError : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

namespace exit_status {
inline constexpr int done = 0;
inline constexpr int partly_performed = 1;
inline constexpr int refused = 2;
}  // namespace exit_status

/// To standard error.
void tell(const scene::Diagnostics& diagnostics);

/// Parses the command line and runs `body` on it. Whatever is thrown becomes a message and an exit status.
int run(int argc, char** argv, const std::function<int(const Invocation&)>& body);

}  // namespace cueline::cli
