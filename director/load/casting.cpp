#include "director/load/casting.h"

#include <set>

#include <fmt/format.h>

#include "director/load/appearance.h"
#include "director/load/prop_verbs.h"
#include "grammar/english/lexicon.h"
#include "motionlib/actions/action_files.h"
#include "motionlib/formats/model_file.h"
#include "motionlib/formats/shown_meshes.h"
#include "motionlib/import/sanity.h"
#include "motionlib/people/proportions.h"
#include "motionlib/pose/postures.h"
#include "planner/objects/kinds.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using motionlib::Body;
using scene::Code;
using scene::Severity;

/// Far apart in hue and lightness, also to the colour-blind, and all clear on a pale floor.
constexpr std::array<scene::Color, 8> palette{{{0xe8, 0x73, 0x4a},
                                               {0x3d, 0x8f, 0xd1},
                                               {0x4c, 0xae, 0x7d},
                                               {0xe3, 0xb0, 0x3b},
                                               {0x9a, 0x72, 0xcf},
                                               {0xdd, 0x6f, 0xa3},
                                               {0x3f, 0xb5, 0xc0},
                                               {0xa0, 0x7c, 0x5b}}};

/// "moves.glb#Dance" is that clip of that file.
std::pair<std::string, std::string> file_and_clip(const scene::Action& action) {
    const std::string& text = action.motion.clip;
    const std::size_t mark = text.rfind('#');
    if (mark == text.npos || motionlib::is_model_file(text)) return {text, {}};
    return {text.substr(0, mark), text.substr(mark + 1)};
}

std::size_t recording_for(const scene::Action& action, const motionlib::Model& model,
                          const std::filesystem::path& file) {
    const auto [path, wanted] = file_and_clip(action);
    std::vector<std::string_view> names;
    for (const auto& recording : model.recordings) names.push_back(recording.name);
    if (names.empty()) throw scene::FileError(file.string(), "holds no clip");
    if (wanted.empty() && names.size() > 1) {
        throw scene::FileError(file.string(), fmt::format("holds {} clips; name one, as in \"{}#{}\"",
                                                          names.size(), path, names.back()));
    }
    const auto found = wanted.empty() ? names.begin() : std::ranges::find(names, wanted);
    if (found == names.end()) {
        throw scene::FileError(file.string(),
                               fmt::format("has no clip \"{}\"{}", wanted, scene::suggestion(wanted, names)));
    }
    return std::size_t(found - names.begin());
}

class Caster {
public:
    Caster(const scene::Scene& scene, Assets& assets) : scene_(scene), assets_(assets) {}

    Casting run() {
        casting_.stage.actions = motionlib::load_actions(scene_);
        // A mistake in an action's words is one in its file, whether or not anybody speaks.
        if (casting_.stage.actions->has_own_files()) grammar::english_for(*casting_.stage.actions);
        casting_.stage.set = dress_set(scene_, *casting_.stage.actions, assets_, casting_.diagnostics);
        match_verbs_to_actions(casting_.stage);
        for (const scene::Actor& actor : scene_.actors) add(actor);
        for (const ActionId action : casting_.stage.actions->ids()) shelve_clip_of(action);
        if (has_use_for_kinds()) {
            for (const auto& [name, kind] : planner::built_in_kinds())
                casting_.stage.known_kinds.push_back(kind);
        }
        casting_.roles = read_roles(scene_, casting_.stage, casting_.diagnostics);
        return std::move(casting_);
    }

private:
    /// With no props and no English, reading them would only slow the start.
    bool has_use_for_kinds() const {
        const auto has_a_role = [](const scene::Actor& actor) { return actor.role.has_value(); };
        return !scene_.props.empty() || !scene_.directions.empty() ||
               std::ranges::any_of(scene_.actors, has_a_role);
    }

    void add(const scene::Actor& actor) {
        const FileTrouble trouble(scene_, assets_, casting_.diagnostics, "actor", actor.id);
        const scene::Color color = actor.color.value_or(default_color(casting_.bodies.size()));
        scene::Appearance appearance = appearance_of(actor, casting_.bodies.size(), color);
        const double height = actor.height.value_or(motionlib::usual_height(appearance));
        std::shared_ptr<const Body> body;
        std::vector<std::string> mesh_names;
        if (actor.model) {
            trouble.with_model(*actor.model, "the mannequin stands in", [&](const auto& model) {
                mesh_names = trouble.check_hidden(*model, actor.hide);
                const Assets::Source source{assets_.without(model, actor.hide), actor.joints};
                for (const std::string& complaint : complaints_about(source))
                    trouble.report(Severity::warning, Code::file_warning, "joints: " + complaint);
                body = assets_.character(source, height);
                check(source, trouble);
                shelve(source);
            });
        }
        for (const std::string& file : actor.clips) {
            trouble.with_model(file, "its clips are left out", [&](const auto& model) {
                // Corrections are for the actor's own rig, which its clips may well be made for.
                Assets::Source source{model, actor.joints};
                if (!complaints_about(source).empty()) source.joints.clear();
                if (model->recordings.empty())
                    trouble.report(Severity::warning, Code::file_warning, file + " holds no clip");
                check(source, trouble);
                shelve(source);
            });
        }
        if (!body) {
            if (actor.model) appearance.kind = scene::BodyKind::mannequin;
            std::shared_ptr<const Body>& made = generated_[{motionlib::frame_of(appearance), height}];
            if (!made) made = generated_body(appearance, height);
            body = made;
        }
        if (scene::Memo* memo = scene::Memo::current()) memo->keep(body);
        const auto [known, is_new] = measures_.try_emplace(body.get());
        if (is_new) known->second = measured(*body, height, *casting_.stage.actions);
        scene::CastMember member = known->second;
        member.id = actor.id;
        member.descriptions = actor.traits;
        member.name = actor.name.value_or(actor.id);
        member.color = color;
        member.appearance = appearance;
        member.mesh_names = std::move(mesh_names);
        member.mark = {actor.at, scene::radians(actor.facing)};
        if (const scene::Set& set = casting_.stage.set; set.terrain)
            member.mark.at.y() = set.surface_at(actor.at);
        casting_.stage.cast.push_back(std::move(member));
        casting_.bodies.push_back(body);
    }

    std::vector<std::string> complaints_about(const Assets::Source& source) {
        if (source.joints.empty()) return {};
        return *assets_.remember<std::vector<std::string>>("complaints " + Assets::key_of(source), [&] {
            return map_joints(motionlib::JointTree(*source.model, bind_pose(*source.model)), source.joints)
                .complaints;
        });
    }

    /// Throws FileError if it is no humanoid.
    void check(const Assets::Source& source, const FileTrouble& trouble) {
        const auto doubts = assets_.remember<std::vector<std::string>>(
            "doubts " + Assets::key_of(source),
            [&] { return doubts_about(*source.model, *assets_.humanoid(source)); });
        for (const std::string& doubt : *doubts) {
            if (doubts_told_.insert(doubt).second)
                trouble.report(Severity::warning, Code::file_warning, doubt);
        }
    }

    void shelve(const Assets::Source& source) {
        for (std::size_t i = 0; i < source.model->recordings.size(); ++i)
            casting_.clips.push_back({source, i, ActorId(casting_.bodies.size())});
    }

    /// An action's clip is in a file beside it, or else it is an actor's.
    void shelve_clip_of(ActionId id) {
        const scene::Action& action = casting_.stage[id];
        const std::optional<std::filesystem::path> file = clip_file_of(action);
        if (!file) return;
        const FileTrouble trouble(scene_, assets_, casting_.diagnostics, "action", action.name);
        trouble.with_model(
            std::filesystem::absolute(*file).string(), "the action has no motion", [&](const auto& model) {
                const std::size_t recording = recording_for(action, *model, *file);
                check({model}, trouble);
                casting_.clips.push_back({.source = {model}, .recording = recording, .action = id});
            });
    }

    const scene::Scene& scene_;
    Assets& assets_;
    Casting casting_;
    std::map<std::pair<scene::Appearance, double>, std::shared_ptr<const Body>> generated_;  ///< and height
    std::map<const Body*, scene::CastMember> measures_;
    std::set<std::string> doubts_told_;
};

}  // namespace

void FileTrouble::report(Severity severity, Code code, const std::string& message) const {
    diagnostics_.push_back({severity, code, {id_}, fmt::format("{} \"{}\": {}", sort_, id_, message)});
}

void FileTrouble::with_model(
    const std::string& path, std::string_view instead,
    const std::function<void(const std::shared_ptr<const motionlib::Model>&)>& use) const {
    std::error_code ignored;
    if (!std::filesystem::exists(scene_.folder / path, ignored))
        return report(Severity::warning, Code::missing_file,
                      fmt::format("{} is missing; {}", (scene_.folder / path).string(), instead));
    try {
        const auto model = assets_.model(scene_.folder / path);
        for (const std::string& warning : model->warnings) {
            const auto is_told = [&](const scene::Diagnostic& each) {
                return each.message.ends_with(warning);
            };
            if (std::ranges::none_of(diagnostics_, is_told))
                report(Severity::warning, Code::file_warning, warning);
        }
        use(model);
    } catch (const scene::FileError& error) {
        report(Severity::error, Code::unusable_file, fmt::format("{}; {}", error.what(), instead));
    }
}

std::vector<std::string> FileTrouble::check_hidden(const motionlib::Model& model,
                                                   const std::vector<std::string>& hide) const {
    std::vector<std::string> names = mesh_names_of(model);
    for (const std::string& name : hide) {
        if (std::ranges::binary_search(names, name)) continue;
        report(Severity::warning, Code::file_warning,
               fmt::format("hide: its model shows no mesh \"{}\"{}", name,
                           scene::suggestion(name, {names.begin(), names.end()})));
    }
    return names;
}

std::optional<std::filesystem::path> clip_file_of(const scene::Action& action) {
    const std::filesystem::path file = action.file.parent_path() / file_and_clip(action).first;
    return !action.motion.clip.empty() && motionlib::is_model_file(file) ? std::optional(file) : std::nullopt;
}

scene::CastMember measured(const Body& body, double height, const scene::ActionLibrary& actions) {
    scene::CastMember member{
        .height = height, .arm_length = body.arm(), .bulk = std::max(body.front - 0.2 * body.stature, 0.0)};
    for (const auto& posture : actions.postures()) member.parts.push_back(part_places(body, *posture));
    return member;
}

std::shared_ptr<const Body> generated_body(const scene::Appearance& appearance, double height) {
    const scene::Appearance frame = motionlib::frame_of(appearance);
    std::shared_ptr<const Body> body =
        remembered(scene::Recipe("body", frame.kind, frame.build, frame.age, height),
                   [&] { return motionlib::make_body(appearance, height); });
    if (scene::Memo* memo = scene::Memo::current()) memo->keep(body);
    return body;
}

scene::Color default_color(std::size_t place) {
    return palette[place % palette.size()];
}

Casting cast(const scene::Scene& scene, Assets& assets) {
    return Caster(scene, assets).run();
}

}  // namespace cueline::director
