#include "director/stage_screenplay.h"

#include <atomic>
#include <numeric>

#include <fmt/format.h>

#include "director/adaptation/adaptation.h"
#include "director/adaptation/characters.h"
#include "director/adaptation/revision.h"
#include "director/film/coverage.h"
#include "director/load/ready_sets.h"
#include "director/load/scene_paths.h"
#include "director/perform.h"
#include "director/timing/anchors.h"
#include "grammar/english/words.h"
#include "scene/entries.h"
#include "scene/parallel.h"
#include "scene/scene_file.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

namespace fs = std::filesystem;
using Passages = std::span<const grammar::Passage>;
using Poll = std::function<void()>;

constexpr int most_rehearsals = 4;
constexpr std::size_t most_words_in_a_name = 6;

std::string heading_of(Passages passages) {
    const auto heading = std::ranges::find(passages, scene::PassageKind::heading, &grammar::Passage::kind);
    return heading != passages.end() ? heading->text : "";
}

/// A deed that turns out not to be possible becomes a note. Returns whether there was one.
bool withdraw_failures(scene::Scene& scene, const Performance& performance) {
    std::map<std::string, std::string> causes;
    for (const scene::Diagnostic& each : performance.diagnostics) {
        if (each.severity != scene::Severity::error && each.code != scene::Code::not_understood &&
            each.code != scene::Code::dropped_on_exit)
            continue;
        for (const std::string& id : each.about) {
            const std::optional<std::size_t> direction = find_entry(scene.directions, id);
            if (direction && std::ranges::none_of(performance.tree.directions[*direction].orders,
                                                  &grammar::Order::is_line))
                causes.emplace(id, each.cause);
        }
    }
    for (const auto& [id, cause] : causes) {
        for (grammar::Passage& passage : scene.script) {
            if (std::ranges::count(passage.directions, id) > 0)
                add_note(passage, entry_called(scene.directions, id)->text +
                                      (cause.empty() ? "" : " (" + cause + ")"));
        }
        withdraw(scene, id);
    }
    return !causes.empty();
}

Performance rehearsed(scene::Scene& scene, Assets& assets, const Poll& poll) {
    Performance performance = perform(scene, assets, poll);
    for (int i = 1; i < most_rehearsals && withdraw_failures(scene, performance); ++i)
        performance = perform(scene, assets, poll);
    return performance;
}

/// The shots that it has are kept, and the fresh directions get those that covering it all again would give
/// them.
void cover_what_is_fresh(scene::Scene& scene, const std::set<std::string>& fresh, Assets& assets,
                         const Poll& poll) {
    const auto anchor_of = [](const scene::Shot& shot) {
        const auto* anchor = std::get_if<scene::Anchor>(&shot.start);
        return anchor != nullptr ? anchor->of : "";
    };
    if (scene.shots.empty()) return;
    const Performance performance = perform(scene, assets, poll);
    scene::Scene covered = scene;
    covered.shots.clear();
    add_coverage(covered, performance);
    const std::vector<scene::Shot> had = scene.shots;
    for (scene::Shot& shot : covered.shots) {
        if (!fresh.contains(anchor_of(shot)) || std::ranges::count(had, anchor_of(shot), anchor_of) > 0)
            continue;
        shot.id = fresh_id(scene, "shot");
        scene.shots.push_back(std::move(shot));
    }
    std::map<std::string, double> times;
    for (const scene::Shot& shot : scene.shots)
        times[shot.id] = time_of(scene, performance, shot.start).value_or(HUGE_VAL) + shot.delay;
    std::ranges::stable_sort(scene.shots, {}, [&](const scene::Shot& shot) { return times.at(shot.id); });
}

/// For each scene, the earlier one with which it shares most, if that is more than a transition or a stray
/// line.
std::vector<std::optional<std::size_t>> pair_up(const std::vector<Passages>& scenes,
                                                const std::vector<scene::Scene>& earlier) {
    std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
    for (std::size_t j = 0; j < earlier.size(); ++j) {
        std::set<std::string_view> texts;
        for (const grammar::Passage& passage : earlier[j].script) texts.insert(passage.text);
        for (std::size_t i = 0; i < scenes.size(); ++i) {
            const auto shared = double(std::ranges::count_if(
                scenes[i], [&](const grammar::Passage& it) { return texts.contains(it.text); }));
            const double likeness = shared / double(std::max(scenes[i].size(), earlier[j].script.size()));
            if (likeness >= 0.4 || heading_of(scenes[i]) == heading_of(earlier[j].script))
                pairs.emplace_back(1e-6 * std::abs(double(i) - double(j)) - likeness, i, j);
        }
    }
    std::ranges::sort(pairs);
    std::vector<std::optional<std::size_t>> found(scenes.size());
    std::set<std::size_t> taken;
    for (const auto& [unlikeness, i, j] : pairs) {
        if (!found[i] && taken.insert(j).second) found[i] = j;
    }
    return found;
}

std::string file_name_for(std::size_t number, std::size_t count, const Location& location) {
    const std::vector<grammar::Word> words = grammar::words_of(location.place);
    std::string name =
        slug_of(grammar::as_typed(std::span(words).first(std::min(words.size(), most_words_in_a_name))), '-');
    if (name.empty() || name.size() > 100) name = "scene";
    return fmt::format("{:0{}}-{}.cueline", number, std::max<std::size_t>(std::to_string(count).size(), 2),
                       name);
}

/// The longest first, so that no core is left with one at the end.
void for_each_scene(const std::vector<Passages>& scenes, const std::function<void(std::size_t)>& work) {
    std::vector<std::size_t> order(scenes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return scenes[i].size(); });
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> workers;
    while (workers.size() < std::min(scene::thread_count(), scenes.size())) {
        workers.push_back(std::async(std::launch::async, [&] {
            for (std::size_t i = 0; (i = next++) < order.size();) work(order[i]);
        }));
    }
    for (std::future<void>& worker : workers) worker.get();
}

}  // namespace

std::vector<StagedScene> stage_screenplay(const grammar::Screenplay& screenplay,
                                          const std::vector<scene::Scene>& earlier, Assets& assets,
                                          const Poll& poll) {
    std::vector<scene::Actor> known;
    for (const scene::Scene& scene : earlier) {
        std::ranges::copy_if(scene.actors, std::back_inserter(known),
                             [&](const scene::Actor& it) { return !find_entry(known, it.id); });
    }
    const std::vector<scene::Actor> characters = characters_of(screenplay, known);
    const std::vector<Passages> scenes = grammar::scenes_of(screenplay);
    const std::vector<std::optional<std::size_t>> sources = pair_up(scenes, earlier);
    std::vector<Location> locations;
    std::vector<std::vector<scene::Actor>> candidates;
    for (const Passages passages : scenes) {
        locations.push_back(location_of(
            heading_of(passages), locations.empty() ? scene::TimeOfDay::day : locations.back().time_of_day));
        candidates.push_back(candidates_for(
            passages, characters, candidates.empty() ? std::vector<scene::Actor>() : candidates.back()));
    }

    std::vector<StagedScene> staged(scenes.size());
    for_each_scene(scenes, [&](std::size_t i) {
        const Location& location = locations[i];
        StagedScene& result = staged[i] = {file_name_for(i + 1, scenes.size(), location), {}, sources[i]};
        const scene::Scene* before = sources[i] ? &earlier[*sources[i]] : nullptr;
        scene::Scene draft = before != nullptr ? bare_set_of(*before) : ready_set(location.set).value();
        adapt(draft, scenes[i], candidates[i], location.middle, assets);
        const Performance performance = rehearsed(draft, assets, poll);
        if (before == nullptr) {
            draft.time_of_day = location.time_of_day;
            draft.title = heading_of(scenes[i]).empty() ? screenplay.title : heading_of(scenes[i]);
            add_coverage(draft, performance);
            result.scene = std::move(draft);
            return;
        }
        result.scene = *before;
        const Revision revision = revise(result.scene, draft);
        result.changes = revision.changes;
        if (const std::string heading = heading_of(scenes[i]); heading != heading_of(before->script)) {
            result.scene.time_of_day = location.time_of_day;
            if (before->title == heading_of(before->script)) result.scene.title = heading;
        }
        if (revision.changes > 0) cover_what_is_fresh(result.scene, revision.fresh, assets, poll);
    });
    return staged;
}

StagedFolder stage_into_folder(const grammar::Screenplay& screenplay, const fs::path& folder, Assets& assets,
                               const Poll& poll) {
    std::error_code error;
    if (fs::create_directories(folder, error); error)
        throw scene::FileError(folder.string(), "cannot be made a folder: " + error.message());
    std::vector<fs::path> files;
    std::vector<scene::Scene> earlier;
    for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(folder), {})) {
        if (file.extension() != ".cueline" || !scene::is_digit(file.filename().string()[0])) continue;
        scene::Scene scene = scene::load_scene(file).scene;
        if (scene.script.empty()) continue;
        files.push_back(file);
        earlier.push_back(std::move(scene));
    }
    StagedFolder result{stage_screenplay(screenplay, earlier, assets, poll)};
    std::set<fs::path> written;
    for (const StagedScene& each : result.scenes) {
        const fs::path& file = *written.insert(folder / each.file_name).first;
        if (fs::exists(file) && std::ranges::count(files, file) == 0)
            throw scene::FileError(
                file.string(),
                "was not staged from a screenplay, and would be written over; choose another folder");
    }

    // Every earlier scene is in a safe place before any file is written over. One that moves is taken from
    // there again.
    std::vector<fs::path> stale;
    for (std::size_t j = 0; j < files.size(); ++j) {
        const auto revised = std::ranges::find(result.scenes, std::optional(j), &StagedScene::earlier);
        if (revised != result.scenes.end() && folder / revised->file_name == files[j]) continue;
        fs::path place = folder / "cut" / files[j].filename();
        for (int copy = 2; fs::exists(place); ++copy)
            place.replace_filename(fmt::format("{}-{}.cueline", files[j].stem().string(), copy));
        fs::create_directories(place.parent_path());
        rebase(earlier[j], place.parent_path());
        scene::save_scene(earlier[j], place);
        (revised == result.scenes.end() ? result.set_aside : stale).push_back(place);
        if (!written.contains(files[j])) stale.push_back(files[j]);
    }
    for (const StagedScene& each : result.scenes) scene::save_scene(each.scene, folder / each.file_name);
    for (const fs::path& file : stale) fs::remove(file);
    fs::remove(folder / "cut", error);  // if it is empty
    return result;
}

}  // namespace cueline::director
