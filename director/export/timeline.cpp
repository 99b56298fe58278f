#include "director/export/timeline.h"

#include <list>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "director/acting/voice.h"
#include "director/export/captions.h"
#include "director/export/holds.h"
#include "director/export/shot_list.h"
#include "director/export/wav_file.h"
#include "director/film/cameras.h"
#include "director/result/credits.h"
#include "motionlib/import/own_rig.h"

namespace cueline::director {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

class Timeline {
public:
    Timeline(const scene::Scene& scene, const Performance& performance, const ExportOptions& options,
             const fs::path& file)
        : scene_(scene),
          performance_(performance),
          stage_(performance.stage),
          options_(options),
          file_(file) {}

    void write() {
        const Frames& frames = options_.frames;
        scene::PendingFile pending(file_);
        Json timeline{{"fps", frames.fps},        {"from", frames.from}, {"duration", seconds(frames.to)},
                      {"frames", frames.count()}, {"shots", shots()},    {"lines", lines()},
                      {"events", events()}};
        for (const auto& [title, author, licence, address] : works_in(std::array{&performance_}))
            timeline["credits"].push_back(
                {{"title", title}, {"author", author}, {"licence", licence}, {"url", address}});
        pending.write(timeline.dump(1, ' ', false, Json::error_handler_t::replace) + "\n");
        options_.progress(1);
        for (scene::PendingFile& sound : sounds_) sound.commit();
        pending.commit();
    }

private:
    static double rounded(double number) { return std::round(number * 1e5) / 1e5; }
    double seconds(double time) const { return rounded(options_.in_file(time)); }
    bool is_exported(double time) const { return time >= options_.frames.from && time <= options_.frames.to; }

    /// One for each frame of the shot, or only the first if the camera does nothing.
    Json views_of(const Cut& cut, std::size_t first_frame) const {
        const auto point = [](const Vec3& at) {
            return Json{rounded(at.x()), rounded(at.y()), rounded(at.z())};
        };
        const Frames& frames = options_.frames;
        const bool is_last = &cut == &performance_.film.cuts.back();
        Json views = Json::array();
        for (std::size_t frame = first_frame;
             views.empty() || (frame < frames.count() && (is_last || frames.time(frame) < cut.end - 1e-9));
             ++frame) {
            const Viewpoint view = viewpoint(performance_, cut.camera, frames.time(frame));
            views.push_back({{"at", point(view.eye)},
                             {"look_at", point(view.target)},
                             {"lens", rounded(view.lens)},
                             {"roll", rounded(scene::degrees(view.roll))}});
        }
        const bool is_still =
            std::all_of(views.begin(), views.end(), [&](const Json& each) { return each == views.front(); });
        return is_still ? Json::array({views.front()}) : views;
    }

    Json shots() const {
        Json list = Json::array();
        for (const auto& [shot, camera, start, end, first_frame, cut, lens] :
             shots_of(scene_, performance_, options_)) {
            Json& json =
                list.emplace_back(Json{{"id", shot != nullptr ? shot->id : camera->entry.id},
                                       {"camera", camera->entry.id},
                                       {"start", rounded(start)},
                                       {"end", rounded(end)},
                                       {"first_frame", first_frame},
                                       {"name", camera->name},
                                       {"lens", lens},
                                       {"aspect", rounded(camera->entry.aspect.value_or(usual_aspect))}});
            if (shot != nullptr && shot->note) json["note"] = *shot->note;
            json["views"] = views_of(*cut, first_frame);
        }
        return list;
    }

    Json lines() {
        Json list = Json::array();
        const std::vector<const Step*> steps = lines_of(performance_, options_);
        for (const Step* line : steps) {
            options_.progress(double(list.size()) / double(steps.size()));
            const Voice voice = voice_of(scene_, performance_, *line);
            const fs::path sound = line->sound ? *line->sound : speak(*line, voice, list.size() + 1);
            Json& json =
                list.emplace_back(Json{{"actor", stage_[line->actor].id},
                                       {"name", stage_[line->actor].name},
                                       {"text", line->text},
                                       {"start", seconds(line->start)},
                                       {"end", seconds(line->end)},
                                       {"sound", from_the_file(sound)},
                                       {"offset", rounded(std::max(options_.frames.from - line->start, 0.0))},
                                       {"volume", rounded(voice.volume)}});
            if (line->addressee) json["listener"] = stage_[*line->addressee].id;
        }
        return list;
    }

    std::string from_the_file(const fs::path& path) const {
        std::error_code error;
        const fs::path way = fs::proximate(fs::absolute(path), fs::absolute(file_).parent_path(), error);
        return (error ? fs::absolute(path) : way).generic_string();
    }

    fs::path speak(const Step& line, const Voice& voice, std::size_t number) {
        const fs::path folder = file_.parent_path() / (file_.stem().string() + "_sounds");
        std::error_code error;
        if (fs::create_directory(folder, error); error)
            throw scene::FileError(folder.string(), "cannot be made: " + error.message());
        fs::path sound = folder / fmt::format("line_{:03}.wav", number);
        write_wav(spoken_in(line.end - line.start, line.text, voice), sounds_.emplace_back(sound));
        return sound;
    }

    Json events() const {
        std::vector<Json> list;
        for (const Step& step : performance_.steps) {
            if (options_.has(step.actor)) add_step(step, list);
        }
        for (std::size_t prop = 0; prop < stage_.set.props.size(); ++prop) {
            for (const Hold& hold : holds_of(performance_.take, prop)) {
                if (!options_.has(hold.actor) || !options_.covers(hold.from, hold.until)) continue;
                list.push_back(hold_event("attach", hold.from, prop, hold));
                if (is_exported(hold.until)) list.push_back(hold_event("release", hold.until, prop, hold));
            }
        }
        std::ranges::stable_sort(list, {}, [](const Json& event) { return event.at("time").get<double>(); });
        return list;
    }

    void add_step(const Step& step, std::vector<Json>& list) const {
        Json doing{{"actor", stage_[step.actor].id}, {"action", step.action}};
        if (step.target) doing["target"] = *step.target;
        if (step.clip) doing["clip"] = *step.clip;
        if (options_.covers(step.start, step.end))
            list.emplace_back(
                    Json{{"type", "step"}, {"time", seconds(step.start)}, {"end", seconds(step.end)}})
                .update(doing);
        for (const auto& [name, time] : step.moments) {
            if (is_exported(time))
                list.emplace_back(Json{{"type", "moment"}, {"time", seconds(time)}, {"name", name}})
                    .update(doing);
        }
    }

    Json hold_event(const char* type, double time, std::size_t prop, const Hold& hold) const {
        const motionlib::Body& body = performance_.take.body(hold.actor);
        Json event{{"type", type},
                   {"time", seconds(time)},
                   {"actor", stage_[hold.actor].id},
                   {"prop", stage_.set.props[prop].id},
                   {"socket", scene::name_of(hold.socket)},
                   {"joint", body.skeleton.joints[hold.joint].name}};
        if (body.rig) event["bone"] = body.rig->model().nodes[body.rig->carrier(hold.joint)].name;
        return event;
    }

    const scene::Scene& scene_;
    const Performance& performance_;
    const scene::Stage& stage_;
    const ExportOptions& options_;
    const fs::path& file_;
    std::list<scene::PendingFile> sounds_;
};

}  // namespace

void write_timeline(const scene::Scene& scene, const Performance& performance, const ExportOptions& options,
                    const fs::path& file) {
    Timeline(scene, performance, options, file).write();
}

}  // namespace cueline::director
