// From a scene and its files to a stage: each actor's body and clips, and each prop's model.
#pragma once

#include "director/load/assets.h"
#include "director/load/ids.h"
#include "director/load/role.h"
#include "scene/diagnostic.h"
#include "scene/stage.h"

namespace cueline::director {

/// A clip that has been found, but not yet retargeted.
struct ShelvedClip {
    Assets::Source source;
    std::size_t recording = 0;
    std::optional<ActorId> actor;    ///< whose file it is in
    std::optional<ActionId> action;  ///< or which action names that file

    const std::string& name() const { return source.model->recordings[recording].name; }
};

struct Casting {
    scene::Stage stage;
    std::vector<std::shared_ptr<const motionlib::Body>> bodies;  ///< one for each actor
    std::vector<ShelvedClip> clips;                              ///< any actor can play any of them
    Roles roles;
    scene::Diagnostics diagnostics;
};

/// Actors without a colour or a name get one. A model that cannot be used gets a stand-in and a diagnostic.
/// Throws FileError for an action, a kind of prop or a role that cannot be read.
Casting cast(const scene::Scene& scene, Assets& assets);

std::shared_ptr<const motionlib::Body> generated_body(const scene::Appearance& appearance, double height);

/// A member of the cast with that body's measures, and nothing else yet.
scene::CastMember measured(const motionlib::Body& body, double height, const scene::ActionLibrary& actions);

/// None if the action has no clip, or names one of an actor's.
std::optional<std::filesystem::path> clip_file_of(const scene::Action& action);

/// The colour that the actor in this place in the cast gets, unless they have their own.
scene::Color default_color(std::size_t place);

/// What went wrong with the files of one entry of the scene.
class FileTrouble {
public:
    /// `sort` is "actor", "prop" or "action".
    FileTrouble(const scene::Scene& scene, Assets& assets, scene::Diagnostics& diagnostics,
                std::string_view sort, std::string id)
        : scene_(scene), assets_(assets), diagnostics_(diagnostics), sort_(sort), id_(std::move(id)) {}

    void report(scene::Severity severity, scene::Code code, const std::string& message) const;

    /// Calls `use` with the model. If the file is missing or either fails, says so, and what happens
    /// `instead`.
    void with_model(const std::string& path, std::string_view instead,
                    const std::function<void(const std::shared_ptr<const motionlib::Model>&)>& use) const;

    /// The names of the model's meshes. Warns of each name in `hide` that is none of them.
    std::vector<std::string> check_hidden(const motionlib::Model& model,
                                          const std::vector<std::string>& hide) const;

private:
    const scene::Scene& scene_;
    Assets& assets_;
    scene::Diagnostics& diagnostics_;
    std::string_view sort_;
    std::string id_;
};

/// The rooms and props, with their models.
scene::Set dress_set(const scene::Scene& scene, const scene::ActionLibrary& actions, Assets& assets,
                     scene::Diagnostics& diagnostics);

}  // namespace cueline::director
