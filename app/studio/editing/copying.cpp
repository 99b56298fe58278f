#include "app/studio/editing/copying.h"

#include <set>
#include <utility>

#include <fmt/format.h>

#include "app/studio/editing/copy_notes.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/ink_shift.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/editing/references.h"
#include "director/load/scene_paths.h"
#include "director/timing/anchors.h"
#include "scene/scene_file.h"

namespace cueline::studio {
namespace {

class Copier {
public:
    Copier(const scene::Scene& scene, const director::Performance& performance,
           const std::vector<std::string>& ids)
        : scene_(scene),
          performance_(performance),
          tree_(performance.tree),
          copy_(scene),
          copied_(ids.begin(), ids.end()) {}

    Copied run() && {
        remember_attachments(copy_, tree_);
        for (const std::size_t tick : hang_ticks(copy_.strokes, tree_))
            copy_note::put(copy_.strokes[tick].foreign, copy_note::tick);
        bring_belongings();
        settle_actors();
        note_figures();
        note_times();
        director::each_path(copy_, [&](std::string& path) { path = absolute_path(scene_.folder / path); });
        std::erase_if(copy_.actions, [used = action_files_used()](const std::string& path) {
            return std::ranges::none_of(used,
                                        [&](const std::string& file) { return file.starts_with(path); });
        });
        if (!is_drawn_overhead()) copy_.signs.clear();
        keep_only_context();
        return {scene::write_scene(excerpt()), {copied_.begin(), copied_.end()}};
    }

private:
    static std::string absolute_path(const std::filesystem::path& path) {
        return std::filesystem::absolute(path).lexically_normal().generic_string();
    }

    void bring_belongings() {
        for (const HangingStroke& each : parents_first(copy_.strokes)) {
            const scene::Stroke& stroke = copy_.strokes[each.stroke];
            if (copied_.contains(stroke.on ? stroke.on->anchor.of : stroke.actor.value_or("")))
                copied_.insert(stroke.id);
        }
        for (std::size_t i = 0; i < copy_.directions.size(); ++i) {
            scene::Direction& direction = copy_.directions[i];
            const std::vector<grammar::Order>& orders = tree_.directions[i].orders;
            const auto told = [&](const grammar::Order& order) {
                return performance_.stage.cast[order.actor].id;
            };
            // It may be for whoever the one before it named.
            if (!orders.empty() && !direction.actor) direction.actor = told(orders.front());
            if (direction.actor && (orders.empty() ? copied_.contains(*direction.actor)
                                                   : std::ranges::all_of(orders, [&](const auto& order) {
                                                         return copied_.contains(told(order));
                                                     })))
                copied_.insert(direction.id);
        }
        for (const scene::Key& key : copy_.keys) {
            if (copied_.contains(key.of)) copied_.insert(key.id);
        }
        const bool has_an_actor = std::ranges::any_of(
            copy_.actors, [&](const scene::Actor& each) { return copied_.contains(each.id); });
        for (const scene::Stroke& cue : copy_.strokes) {
            const auto is_copied = [&](const scene::Anchor& end) { return copied_.contains(end.of); };
            if (cue.joins && std::ranges::count_if(*cue.joins, is_copied) >= (has_an_actor ? 1 : 2))
                copied_.insert(cue.id);
        }
    }

    /// Writes down what would otherwise go by their place in the cast, or by a seat that may be left behind.
    void settle_actors() {
        for (std::size_t i = 0; i < copy_.actors.size(); ++i) {
            scene::Actor& actor = copy_.actors[i];
            const scene::CastMember& member = performance_.stage.cast[i];
            actor.color = member.color;
            if (!actor.model) actor.body.kind = std::string(name_of(member.appearance.kind));
            if (!actor.starts.on) continue;
            actor.at = rounded(member.mark.at);
            actor.at.y() = performance_.stage.set.floor_at(actor.at);
            actor.facing = std::round(scene::degrees(scene::wrapped(member.mark.facing)) * 10) / 10;
        }
    }

    /// Of an actor's strokes that are copied without them, only the first of a chain says whose it is.
    void note_figures() {
        std::set<std::size_t> seen;
        for (const grammar::Motion& motion : tree_.motions) {
            scene::Stroke& stroke = copy_.strokes[motion.stroke];
            const grammar::Figure& figure = tree_.figures[motion.figure];
            if (!seen.insert(motion.stroke).second || motion.errand || !stroke.on ||
                figure.actor >= scene_.actors.size() || copied_.contains(scene_.actors[figure.actor].id) ||
                !copied_.contains(stroke.id))
                continue;
            stroke.actor.reset();
            if (copied_.contains(stroke.on->anchor.of)) continue;
            stroke.actor = scene_.actors[figure.actor].id;
            const Vec3& at = figure.mark.at;
            copy_note::put(stroke.foreign, copy_note::figure,
                           fmt::format(R"({{"at": [{}, {}, {}], "facing": {}}})", at.x(), at.y(), at.z(),
                                       scene::wrapped(figure.mark.facing)));
        }
    }

    /// The anchors of strokes are places in the drawing, and need no time.
    void note_times() {
        std::vector<scene::Stroke> strokes = std::exchange(copy_.strokes, {});
        each_anchor(copy_, [&](scene::Anchor& anchor) {
            if (const std::optional<double> time = director::time_of(scene_, performance_, anchor))
                copy_note::put(anchor.foreign, copy_note::time, fmt::format("{:.3f}", *time));
        });
        copy_.strokes = std::move(strokes);
    }

    std::set<std::string> action_files_used() const {
        std::set<std::string> files;
        const auto use = [&](scene::ActionId action, const std::string& source) {
            const std::filesystem::path& file = performance_.stage[action].file;
            if (copied_.contains(source) && !file.empty()) files.insert(absolute_path(file));
        };
        for (const director::Step& step : performance_.steps) {
            use(step.what, step.source);
            use(step.what, performance_.stage[step.actor].id);
        }
        for (const auto& moods : performance_.moods) {
            for (const director::MoodSpan& span : moods) use(span.mood, span.source);
        }
        for (const scene::StagedProp& prop : performance_.stage.set.props) {
            for (const auto& [name, business] : prop.kind->business) {
                if (const auto skill = performance_.stage.actions->find(business.skill.value_or("")))
                    use(*skill, prop.id);
            }
        }
        return files;
    }

    bool is_drawn_overhead() const {
        for (std::size_t i = 0; i < scene_.strokes.size(); ++i) {
            if (tree_.readings[i].overhead && copied_.contains(scene_.strokes[i].id)) return true;
        }
        return false;
    }

    /// Besides what is copied, only what that names stays, so that the text is a whole scene.
    void keep_only_context() {
        std::set<std::string> needed = copied_;
        for (const scene::Sign& sign : copy_.signs) needed.insert(sign.id);
        const std::set<std::string> pasted = needed;
        std::set<std::string> followed;
        const auto need = [&](const std::string& id) { return needed.insert(id), true; };
        for (std::size_t known = 0; std::exchange(known, needed.size()) < needed.size();) {
            each_list(copy_, [&]<class Entry>(const std::vector<Entry>& entries) {
                for (const Entry& entry : entries) {
                    if (!needed.contains(entry.id) || !followed.insert(entry.id).second) continue;
                    Entry scratch = entry;
                    redirect(scratch, need);
                }
            });
        }
        each_list(copy_, [&](auto& entries) {
            std::erase_if(entries, [&](const auto& entry) { return !needed.contains(entry.id); });
            for (auto& entry : entries) {
                if (!pasted.contains(entry.id)) copy_note::put(entry.foreign, copy_note::context);
            }
        });
    }

    /// Without the scene's own settings, takes and comments.
    scene::Scene excerpt() const {
        return {.rules = copy_.rules,
                .actions = copy_.actions,
                .actors = copy_.actors,
                .rooms = copy_.rooms,
                .props = copy_.props,
                .crowds = copy_.crowds,
                .strokes = copy_.strokes,
                .directions = copy_.directions,
                .cameras = copy_.cameras,
                .shots = copy_.shots,
                .keys = copy_.keys,
                .signs = copy_.signs};
    }

    const scene::Scene& scene_;
    const director::Performance& performance_;
    const grammar::ParseTree& tree_;
    scene::Scene copy_;
    std::set<std::string> copied_;
};

}  // namespace

Copied copy_entries(const scene::Scene& scene, const director::Performance& performance,
                    const std::vector<std::string>& ids) {
    return Copier(scene, performance, ids).run();
}

}  // namespace cueline::studio
