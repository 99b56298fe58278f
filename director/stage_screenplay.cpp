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

/// The shots that it has are kept. An added direction gets the one that covering it all again would give it,
/// and the cut then goes back to the shot that was interrupted.
void cover_what_is_added(scene::Scene& scene, const scene::Scene& before, Assets& assets, const Poll& poll) {
    constexpr double shortest_shot = 0.6;  // seconds
    if (scene.shots.empty()) return;
    const Performance performance = perform(scene, assets, poll);
    scene::Scene covered = scene;
    covered.shots.clear();
    add_coverage(covered, performance);
    const auto start_of = [&](const scene::Shot& shot) {
        return time_of(scene, performance, shot.start).value_or(HUGE_VAL) + shot.delay;
    };
    const auto shot_at = [&](std::vector<scene::Shot>& shots, double time) {
        return std::prev(std::ranges::upper_bound(shots.begin() + 1, shots.end(), time, {}, start_of));
    };
    std::vector<scene::Shot>& shots = scene.shots;
    std::ranges::stable_sort(shots, {}, start_of);
    for (const scene::Direction& direction : scene.directions) {
        if (has_entry(before, direction.id) || covered.shots.empty()) continue;
        const scene::Anchor opening{direction.id, 0}, close{direction.id, 1};
        const double start = time_of(scene, performance, opening).value_or(0);
        const double end = time_of(scene, performance, close).value_or(0);
        const std::optional<scene::ShotFrame> wanted = shot_at(covered.shots, (start + end) / 2)->frame;
        const auto had = shot_at(shots, (start + end) / 2);
        if (end - start < shortest_shot || had->frame == wanted) continue;
        scene::Shot resumed = *had;
        const bool had_barely_begun = had != shots.begin() && start_of(*had) > start - shortest_shot;
        const auto next = had_barely_begun ? shots.erase(had) : had + 1;
        const bool is_resumed =
            had_barely_begun || next == shots.end() || start_of(*next) > end + shortest_shot;
        const auto added =
            shots.insert(next, {.id = fresh_id(scene, "shot"), .start = opening, .frame = wanted});
        resumed = {fresh_id(scene, "shot"), resumed.camera, close, 0, resumed.note,
                   resumed.frame,           resumed.foreign};
        if (is_resumed && end + shortest_shot < performance.take.duration())
            shots.insert(added + 1, std::move(resumed));
    }
    // A shot that began just before a passage that is now cut has nothing left to show.
    for (std::size_t i = shots.size() - 1; i-- > 1;) {
        const bool is_squeezed_out = start_of(shots[i + 1]) - start_of(shots[i]) < shortest_shot / 3;
        if (is_squeezed_out && shots[i].frame && !shots[i].note)
            shots.erase(shots.begin() + std::ptrdiff_t(i));
    }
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
            result.set = location.set;
            draft.time_of_day = location.time_of_day;
            draft.title = heading_of(scenes[i]).empty() ? screenplay.title : heading_of(scenes[i]);
            add_coverage(draft, performance);
            result.scene = std::move(draft);
            return;
        }
        result.scene = *before;
        result.changes = revise(result.scene, draft);
        if (const std::string heading = heading_of(scenes[i]); heading != heading_of(before->script)) {
            result.scene.time_of_day = location.time_of_day;
            if (before->title == heading_of(before->script)) result.scene.title = heading;
        }
        if (result.changes > 0) cover_what_is_added(result.scene, *before, assets, poll);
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
