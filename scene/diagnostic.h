#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "scene/anatomy.h"

namespace cueline::scene {

enum class Severity : std::uint8_t {
    warning,  ///< everything that could be read is performed
    error,    ///< part of the scene cannot be performed
};
template <>
inline constexpr auto names<Severity> = std::to_array<std::string_view>({"warning", "error"});

/// What a diagnostic is about. Programs branch on these names, so none is ever changed or used again.
enum class Code : std::uint8_t {
    // Files.
    unknown_key,
    odd_value,
    unknown_state,
    missing_file,
    unusable_file,
    file_warning,

    // Reading.
    unread_stroke,
    not_understood,
    unknown_veto,

    // Staging.
    cannot_be_done,
    no_way,
    collides,
    no_such_motion,
    no_such_clip,
    done_otherwise,
    ban_broken,
    dropped_on_exit,

    // Timing.
    too_fast,
    duration_missed,
    duration_unused,
    sound_unused,
    cues_contradict,
    cue_missed,
    moment_never_comes,

    // The rest.
    actors_collide,
    shot_never_seen,
    keyed_prop_used,
    crowd_too_large,
    rooms_overlap,
    actor_in_furniture,
    missing_letter,
    shot_compromised,
    passed_over,
};
template <>
inline constexpr auto names<Code> = std::to_array<std::string_view>(
    {"unknown_key",     "odd_value",        "unknown_state",   "missing_file",       "unusable_file",
     "file_warning",    "unread_stroke",    "not_understood",  "unknown_veto",       "cannot_be_done",
     "no_way",          "collides",         "no_such_motion",  "no_such_clip",       "done_otherwise",
     "ban_broken",      "dropped_on_exit",  "too_fast",        "duration_missed",    "duration_unused",
     "sound_unused",    "cues_contradict",  "cue_missed",      "moment_never_comes", "actors_collide",
     "shot_never_seen", "keyed_prop_used",  "crowd_too_large", "rooms_overlap",      "actor_in_furniture",
     "missing_letter",  "shot_compromised", "passed_over"});

/// Something to tell the user about a scene that was read.
struct Diagnostic {
    Diagnostic(Severity severity, Code code, std::vector<std::string> about, std::string message)
        : severity(severity), code(code), about(std::move(about)), message(std::move(message)) {}

    Severity severity;
    Code code;
    std::vector<std::string> about;  ///< ids of the entries concerned
    std::string message;             ///< a sentence that stands alone
    std::string cause;               ///< of what cannot be done, by itself, for the actor to reply with
};

inline Diagnostic warning(Code code, std::vector<std::string> about, std::string message) {
    return {Severity::warning, code, std::move(about), std::move(message)};
}

using Diagnostics = std::vector<Diagnostic>;

inline bool has_errors(const Diagnostics& diagnostics) {
    return std::ranges::any_of(diagnostics, [](const auto& d) { return d.severity == Severity::error; });
}

/// A place in a text file, counted from 1. Line 0 stands for the file as a whole.
struct TextPlace {
    int line = 0;
    int column = 0;
};

/// A file that cannot be read or written. `what()` is the whole message: "FILE:LINE:COLUMN: cause".
class FileError : public std::runtime_error {
public:
    FileError(const std::string& file, TextPlace place, const std::string& cause);
    explicit FileError(const std::string& whole_message) : std::runtime_error(whole_message) {}
    FileError(const std::string& file, const std::string& cause) : FileError(file, {}, cause) {}
};

}  // namespace cueline::scene
