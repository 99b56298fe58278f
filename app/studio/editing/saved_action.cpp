#include "app/studio/editing/saved_action.h"

#include <fmt/format.h>

#include "app/studio/editing/edits.h"
#include "motionlib/actions/action_writer.h"
#include "motionlib/body/pose_controls.h"
#include "scene/files.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

namespace fs = std::filesystem;

fs::path file_for_action(const std::string& name, const fs::path& folder) {
    return fs::absolute(folder / (name + ".action")).lexically_normal();
}

/// When the pose starts or stops changing: as each key sets in, is reached, is let go and is gone.
std::vector<double> turning_points(const scene::Scene& scene, const director::Performance& performance,
                                   double shortest) {
    constexpr double usual_blend = 0.5;  // seconds
    std::vector<double> reached;
    std::vector<double> blends;
    for (std::size_t i = 0; i < scene.keys.size(); ++i) {
        if (!performance.key_times[i]) continue;
        const scene::Key& key = scene.keys[i];
        const double time = *performance.key_times[i];
        const double blend = std::max(key.blend.value_or(usual_blend), 2 * shortest);
        reached.insert(reached.end(), {time, time + key.hold});
        blends.insert(blends.end(), {time - blend, time + key.hold + blend});
    }
    if (reached.empty()) throw std::runtime_error("None of those keys is ever reached.");
    std::vector<double> times;
    const auto add = [&](double time) {
        if (std::ranges::none_of(times, [&](double other) { return std::abs(other - time) < shortest; }))
            times.push_back(time);
    };
    std::ranges::for_each(reached, add);
    add(std::ranges::min(blends));
    add(std::ranges::max(blends));
    if (times.size() > motionlib::most_phases + 1)
        throw std::runtime_error(
            fmt::format("An action has at most {} phases, and those keys would make {}. Choose fewer.",
                        motionlib::most_phases, times.size() - 1));
    for (const double time : blends) {
        if (times.size() <= motionlib::most_phases) add(time);
    }
    std::ranges::sort(times);
    return times;
}

}  // namespace

std::string action_name_for(std::string_view typed) {
    std::string name;
    for (const char letter : scene::lowered(scene::trimmed(typed))) {
        const bool parts_words = letter == ' ' || letter == '-' || letter == '_';
        if (!parts_words || !name.ends_with('_')) name += parts_words ? '_' : letter;
    }
    return name;
}

std::optional<std::string> objection_to_name(const std::string& name, const scene::ActionLibrary& actions,
                                             const fs::path& folder) {
    constexpr std::size_t longest_name = 60;  // letters
    if (name.empty()) return "Give it a name, such as \"salaam\".";
    if (name[0] < 'a' || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != name.npos)
        return "A name starts with a letter, and has only the letters a to z, digits and spaces.";
    if (name.size() > longest_name) return fmt::format("A name has at most {} letters.", longest_name);
    if (actions.find(name))
        return fmt::format("There is already an action called \"{}\".", scene::spoken(name));
    if (std::error_code error; fs::exists(fs::symlink_status(file_for_action(name, folder), error)))
        return fmt::format("There is already a file {}.action beside the scene.", name);
    return std::nullopt;
}

std::string save_keys_as_action(const scene::Scene& scene, const std::vector<std::string>& keys,
                                const std::string& name, const fs::path& folder, director::Assets& assets) {
    scene::Scene chosen = scene;
    std::erase_if(chosen.keys, [&](const scene::Key& key) { return std::ranges::count(keys, key.id) == 0; });
    const std::optional<std::size_t> actor =
        chosen.keys.empty() ? std::nullopt : find_actor(scene, chosen.keys[0].of);
    if (!actor ||
        std::ranges::count(chosen.keys, chosen.keys[0].of, &scene::Key::of) < std::ssize(chosen.keys))
        throw std::runtime_error("An action is made of the keys of one actor.");
    const director::Performance keyed = director::perform(chosen, assets);
    if (const auto objection = objection_to_name(name, *keyed.stage.actions, folder))
        throw std::runtime_error(*objection);

    const motionlib::Body& body = keyed.take.body(*actor);
    const std::vector<double> times = turning_points(chosen, keyed, motionlib::shortest_phase * body.tempo);
    chosen.keys.clear();
    const director::Performance plain = director::perform(chosen, assets);
    std::vector<motionlib::Snapshot> snapshots;
    for (const double time : times) {
        const auto controls_in = [&](const director::Take& take) {
            ik::Pose pose;
            take.sample_roughly(*actor, time, pose);
            return controls_of(body, pose);
        };
        snapshots.push_back({time, controls_in(plain.take), controls_in(keyed.take)});
    }

    const fs::path file = file_for_action(name, folder);
    scene::write_file(file, action_text(name, body, snapshots));
    // A scene that has been saved elsewhere since it was opened still has its old folder.
    const bool is_beside = !scene.folder.empty() && file_for_action(name, scene.folder) == file;
    return (is_beside ? file.filename() : file).generic_string();
}

}  // namespace cueline::studio
