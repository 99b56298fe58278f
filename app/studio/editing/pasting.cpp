#include "app/studio/editing/pasting.h"

#include <set>
#include <utility>

#include "app/studio/editing/copy_notes.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/fresh_names.h"
#include "app/studio/editing/ink_shift.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/editing/party.h"
#include "app/studio/editing/paste_room.h"
#include "app/studio/editing/references.h"
#include "app/studio/editing/selecting.h"
#include "director/load/scene_paths.h"
#include "scene/json_document.h"
#include "scene/polygon.h"
#include "scene/scene_file.h"

namespace cueline::studio {
namespace {

const std::string clipboard_name = "the clipboard";

/// The scene's list of that type of entry.
template <class Entry>
std::vector<Entry>& list_of(scene::Scene& scene) {
    std::vector<Entry>* list = nullptr;
    scene::each_list(scene, [&]<class Each>(std::vector<Each>& entries) {
        if constexpr (std::is_same_v<Each, Entry>) list = &entries;
    });
    return *list;
}

// Whether an entry with the same id is what a copy meant. Every scene has an "s1", so its id is not enough.

bool is_what_was_meant(const scene::Stroke& here, const scene::Stroke& meant) {
    return here.pen == meant.pen && here.points == meant.points;
}

bool is_what_was_meant(const scene::Direction& here, const scene::Direction& meant) {
    return here.text == meant.text;
}

bool is_what_was_meant(const scene::Shot& here, const scene::Shot& meant) {
    return here.camera == meant.camera && here.frame == meant.frame;
}

bool is_what_was_meant(const auto&, const auto&) {
    return true;
}

template <class Entry>
std::string told_in_a_paste(const Entry& entry) {
    if constexpr (requires { entry.name; }) return entry.name.value_or(entry.id);
    return std::is_same_v<Entry, scene::Stroke>      ? "a stroke"
           : std::is_same_v<Entry, scene::Direction> ? "a direction"
                                                     : "a shot";
}

class Paster {
public:
    Paster(scene::Scene& scene, const director::Performance& performance, std::string_view text)
        : scene_(scene), performance_(performance), copy_(scene::read_scene(text, clipboard_name).scene) {}

    Pasted run(std::optional<std::size_t> onto) && {
        remember_attachments(scene_, performance_.tree);
        copy_.folder = scene_.folder;
        director::rebase(copy_, scene_.folder);
        set_context_aside();
        if (every_entry(copy_).empty()) throw scene::FileError(clipboard_name, "its scene is empty");
        shift_ = shift_into_the_clear(copy_, scene_, performance_.stage);
        give_up_what_is_taken();
        rename();
        find_figures(onto);
        redirect_all();
        shift_things();
        shift_ink();
        pasted_.ids = every_entry(copy_);
        pasted_.has_other_rules = !copy_.strokes.empty() && copy_.rules != scene_.rules;
        add_to_the_scene();
        return std::move(pasted_);
    }

private:
    /// For a stroke that was copied without its figure.
    struct Landing {
        scene::Attachment on;
        scene::Mark move;  ///< from the old figure to the new
    };

    /// What the copy only refers to is taken out of it, and is looked for in the scene.
    void set_context_aside() {
        scene::each_list(copy_, [&]<class Entry>(std::vector<Entry>& entries) {
            for (Entry& entry : std::exchange(entries, {})) {
                if (!copy_note::take(entry.foreign, copy_note::context)) {
                    entries.push_back(std::move(entry));
                    continue;
                }
                context_[entry.id] = told_in_a_paste(entry);
                const Entry* here = entry_called(list_of<Entry>(scene_), entry.id);
                if (here != nullptr && is_what_was_meant(*here, entry)) ids_[entry.id] = entry.id;
            }
        });
        std::erase_if(copy_.signs, [&](const scene::Sign& sign) {
            return std::ranges::any_of(scene_.signs, [&](const scene::Sign& known) {
                return known.as == sign.as && known.examples == sign.examples;
            });
        });
    }

    void lose(const std::string& id) {
        const std::string& name = context_.try_emplace(id, id).first->second;
        if (std::ranges::count(pasted_.lost, name) == 0) pasted_.lost.push_back(name);
    }

    /// A seat or a load that was not copied stays with whoever has it, and a seat stays where it is.
    void give_up_what_is_taken() {
        const auto is_in_use = [&](const std::string& id) {
            return std::ranges::any_of(scene_.actors, [&](const scene::Actor& other) {
                return other.starts.on == id || std::ranges::count(other.starts.holding, id) > 0;
            });
        };
        const auto gives_up = [&](const std::string& id, bool is_out_of_reach) {
            const bool has_to = context_.contains(id) && (is_out_of_reach || is_in_use(id));
            if (has_to) lose(id);
            return has_to;
        };
        for (scene::Actor& actor : copy_.actors) {
            if (actor.starts.on && gives_up(*actor.starts.on, !shift_.isZero()))
                actor.starts.on = actor.starts.posture = std::nullopt;
            std::erase_if(actor.starts.holding, [&](const std::string& id) { return gives_up(id, false); });
        }
    }

    void rename() {
        // Others may be anchored to a shot, so one that has no camera goes before they are redirected.
        pasted_.left_out += std::erase_if(copy_.shots, [&](const scene::Shot& shot) {
            if (!context_.contains(shot.camera) || ids_.contains(shot.camera)) return false;
            context_[shot.id] = told_in_a_paste(shot);
            lose(shot.camera);
            return true;
        });
        for (const auto& [old, fresh] : name_afresh(copy_, scene_)) ids_[old] = *own_.insert(fresh).first;
    }

    /// A stroke goes back to its own figure if nothing has been drawn in its place, and otherwise to where
    /// the drawing leaves its actor.
    void find_figures(std::optional<std::size_t> onto) {
        for (scene::Stroke& stroke : copy_.strokes) {
            const std::optional<std::string> note = copy_note::take(stroke.foreign, copy_note::figure);
            if (!note || !stroke.on || !stroke.actor) continue;
            const std::optional<std::size_t> owner = find_actor(scene_, *stroke.actor);
            if (!onto && !owner) continue;
            const std::size_t actor = onto ? *onto : *owner;
            Landing landing{*std::exchange(stroke.on, std::nullopt)};
            stroke.actor.reset();
            const auto is_in_its_place = [&](const scene::Stroke& other) { return other.on == landing.on; };
            if (actor != owner || !ids_.contains(landing.on.anchor.of) ||
                std::ranges::any_of(scene_.strokes, is_in_its_place)) {
                const ShownFigure figure =
                    at_rest({scene_, performance_}, latest_figure(performance_.tree, actor));
                landing.on.anchor = figure.anchor;
                landing.move = move_between(mark_in(*note), figure.mark);
                stroke.when = figure.when;
            }
            landings_[stroke.id] = landing;
        }
    }

    static scene::Mark mark_in(const std::string& note) {
        scene::JsonDocument document(note, clipboard_name);
        scene::JsonValue figure = document.root();
        return {figure.at("at").point(), figure.at("facing").number(-4, 4)};
    }

    static scene::Mark move_between(const scene::Mark& from, const scene::Mark& to) {
        return to * scene::Mark{from.to_local(Vec3::Zero()), -from.facing};
    }

    void redirect_all() {
        const Redirection follow = [&](std::string& id) {
            const auto found = ids_.find(id);
            found != ids_.end() ? void(id = found->second) : lose(id);
            return found != ids_.end();
        };
        scene::each_list(copy_, [&](auto& entries) {
            for (auto& entry : std::exchange(entries, {})) {
                redirect(entry, follow) ? entries.push_back(std::move(entry)) : void(++pasted_.left_out);
            }
        });
    }

    void shift_things() {
        const auto shift = [&](Vec3& place) { place = rounded(place + shift_); };
        for (scene::Actor& actor : copy_.actors) shift(actor.at);
        for (scene::Prop& prop : copy_.props) shift(prop.at);
        for (scene::Camera& camera : copy_.cameras) {
            shift(camera.at);
            if (Vec3* aim = camera.look_at ? std::get_if<Vec3>(&*camera.look_at) : nullptr) shift(*aim);
        }
        const auto shift_areas = [&](auto& areas) {
            for (auto& area : areas) {
                for (Vec2& corner : area.outline)
                    corner = scene::on_plan(rounded(scene::raised(corner) + shift_));
            }
        };
        shift_areas(copy_.rooms);
        shift_areas(copy_.crowds);
    }

    /// A chain of strokes goes as its first figure does, and then is bent to end on targets that have stayed.
    void shift_ink() {
        std::vector<scene::Mark> moves(copy_.strokes.size());
        std::vector<InkShift> bends(copy_.strokes.size());
        for (const auto& [number, parent, share] : parents_first(copy_.strokes)) {
            scene::Stroke& stroke = copy_.strokes[number];
            if (stroke.points.empty()) continue;
            scene::Mark& move = moves[number];
            if (const auto landing = landings_.find(stroke.id); landing != landings_.end()) {
                stroke.on = landing->second.on;
                move = landing->second.move;
            } else {
                const bool stays = stroke.on && !own_.contains(stroke.on->anchor.of);
                move = parent ? moves[*parent] : scene::Mark{stays ? Vec3::Zero() : shift_};
                if (stroke.when) stroke.when->at = rounded(move.to_world(stroke.when->at));
            }
            const Vec3 old_end = stroke.points.back();
            for (Vec3& point : stroke.points) point = rounded(move.to_world(point));
            InkShift& bend = bends[number];
            if (parent) bend.start = bend.end = bends[*parent].at(share);
            if (stroke.target)
                bend.end =
                    old_end + (own_.contains(*stroke.target) ? shift_ : Vec3::Zero()) - stroke.points.back();
            bend.apply_to(stroke);
        }
        for (scene::Stroke& stroke : copy_.strokes) {
            if (copy_note::take(stroke.foreign, copy_note::tick)) stroke.on.reset();
        }
    }

    void add_to_the_scene() {
        scene::each_list(copy_, [&]<class Entry>(std::vector<Entry>& entries) {
            std::ranges::move(entries, std::back_inserter(list_of<Entry>(scene_)));
        });
        const auto place_of = [&](const std::string& path) {
            return std::filesystem::absolute(scene_.folder / path / "").lexically_normal();
        };
        for (const std::string& path : copy_.actions) {
            if (std::ranges::count(scene_.actions, place_of(path), place_of) == 0)
                scene_.actions.push_back(path);
        }
    }

    scene::Scene& scene_;
    const director::Performance& performance_;
    scene::Scene copy_;
    std::map<std::string, std::string> context_;  ///< what to call each id that was not copied
    std::map<std::string, std::string> ids_;      ///< what each id of the text stands for here, if anything
    std::set<std::string> own_;                   ///< the new ids
    std::map<std::string, Landing> landings_;     ///< by new id
    Vec3 shift_ = Vec3::Zero();
    Pasted pasted_;
};

}  // namespace

Pasted paste_entries(scene::Scene& scene, const director::Performance& performance, std::string_view text,
                     std::optional<std::size_t> onto) {
    return Paster(scene, performance, text).run(onto);
}

}  // namespace cueline::studio
