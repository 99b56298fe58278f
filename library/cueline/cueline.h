// Cueline as a library: load a scene, perform it, sample it, export it. Metres, seconds and degrees, with Y
// up. A program that is written against this header goes on working with every later release.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace cueline {

/// A file that cannot be read or written, or an id that is not in the scene. `what()` names the place and the
/// cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One timed thing that one actor does, as `cueline plan` lists it. What does not apply is empty.
struct Step {
    std::string actor;
    std::string action;
    std::string target;
    double start = 0;
    double end = 0;
    std::string source;   ///< the id of a stroke or a direction, or "planner", or "role"
    std::string because;  ///< why it was inserted
    std::string text;     ///< that is said
};

struct Diagnostic {
    bool is_error = false;  ///< part of the scene is not performed
    std::vector<std::string> about;
    std::string message;
};

/// In the world.
struct Placement {
    std::array<double, 3> position{};
    std::array<double, 4> rotation{0, 0, 0, 1};  ///< a quaternion: x, y, z, w
};

/// A scene, performed. It never changes, is cheap to copy, and may be used from several threads.
/// Model files are read in the caller's process, so give it only those that you trust.
class Performance {
public:
    // Each throws Error. What can be read and not performed is a diagnostic instead.
    static Performance from_file(const std::filesystem::path& file);
    static Performance from_text(const std::string& scene, const std::filesystem::path& folder = {});

    double duration() const;
    std::vector<std::string> actors() const;  ///< and then the extras of crowds
    std::vector<std::string> props() const;
    std::vector<Step> steps() const;  ///< in order of their starts
    std::vector<Diagnostic> diagnostics() const;

    /// Each joint by its name, such as "Hips" or "LeftHand". Empty if the actor is not in the scene then.
    /// Throws Error.
    std::map<std::string, Placement> pose(const std::string& actor, double time) const;

    /// Of the middle of its base. Throws Error.
    Placement prop(const std::string& id, double time) const;

    /// A .glb or .gltf of everything, or a .bvh of one actor, who is the first unless one is named. A .json
    /// is the timeline, an .srt the captions and a .csv the shot list. Throws Error.
    void export_to(const std::filesystem::path& file, const std::string& actor = {}, double fps = 30) const;

private:
    struct Parts;
    explicit Performance(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}

    std::shared_ptr<const Parts> parts_;
};

}  // namespace cueline
