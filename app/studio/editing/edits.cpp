#include "app/studio/editing/edits.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "app/studio/editing/board_edits.h"
#include "app/studio/editing/carrying.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/editing/loads.h"
#include "app/studio/editing/naming.h"
#include "app/studio/editing/presence.h"
#include "app/view/staging.h"
#include "director/load/casting.h"
#include "grammar/parse.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

using scene::Scene;
using scene::Stroke;
using Ids = std::set<std::string>;

bool refers_to(const Stroke& stroke, const Ids& ids) {
    const auto in = [&](const std::optional<std::string>& id) { return id && ids.contains(*id); };
    return in(stroke.actor) || in(stroke.target) || (stroke.on && in(stroke.on->anchor.of)) ||
           (stroke.joins && (in((*stroke.joins)[0].of) || in((*stroke.joins)[1].of)));
}

bool refers_to(const std::optional<scene::Moment>& moment, const Ids& ids) {
    const auto* anchor = moment ? std::get_if<scene::Anchor>(&*moment) : nullptr;
    return anchor != nullptr && ids.contains(anchor->of);
}

/// Adds the strokes that are drawn on those in `ids`, or cue them, or tick them, the directions that are for
/// them, and so on.
Ids with_dependents(const Scene& scene, const director::Performance& performance, Ids ids) {
    const grammar::ParseTree& tree = performance.tree;
    for (std::size_t known = 0; std::exchange(known, ids.size()) < ids.size();) {
        for (const Stroke& stroke : scene.strokes) {
            if (refers_to(stroke, ids)) ids.insert(stroke.id);
        }
        for (std::size_t i = 0; i < scene.directions.size(); ++i) {
            const scene::Direction& direction = scene.directions[i];
            const auto is_gone = [&](std::size_t actor) { return ids.contains(scene.actors[actor].id); };
            const std::vector<grammar::Order>& orders = tree.directions[i].orders;
            const bool is_for_nobody = orders.empty()
                                           ? direction.actor && ids.contains(*direction.actor)
                                           : std::ranges::all_of(orders, is_gone, &grammar::Order::actor);
            if (is_for_nobody || (refers_to(direction.at, ids) && !performance.outcomes[i].given))
                ids.insert(direction.id);
        }
        for (const scene::Shot& shot : scene.shots) {
            const bool shows_nothing =
                shot.frame && !shot.frame->of.empty() &&
                std::ranges::all_of(shot.frame->of, [&](const std::string& id) { return ids.contains(id); });
            if (shot.frame ? shows_nothing : ids.contains(shot.camera)) ids.insert(shot.id);
        }
    }
    for (const grammar::Motion& motion : tree.motions) {
        if (!ids.contains(scene.strokes[motion.stroke].id)) continue;
        for (const std::size_t tick : motion.ticks) ids.insert(scene.strokes[tick].id);
    }
    return ids;
}

/// A direction that came straight after one which goes takes its place. Any other keeps its time.
void release_directions(Scene& scene, const director::Performance& performance, const Ids& gone) {
    const std::vector<scene::Direction> old = scene.directions;
    for (std::size_t i = 0; i < old.size(); ++i) {
        scene::Direction& direction = scene.directions[i];
        if (gone.contains(direction.id)) continue;
        if (direction.actor && gone.contains(*direction.actor)) direction.actor.reset();
        std::size_t place = i;
        while (refers_to(old[place].at, gone)) {
            const auto& anchor = std::get<scene::Anchor>(*old[place].at);
            const std::optional<std::size_t> before = find_entry(old, anchor.of);
            if (!before || anchor.at < 1 || !old[*before].at) break;
            place = *before;
        }
        direction.delay = old[place].delay;
        direction.at = old[place].at;
        if (refers_to(direction.at, gone))
            direction.at = std::round(performance.outcomes[place].given.value_or(0) * 1e3) / 1e3;
    }
}

/// Drops what still names an entry that is gone.
void forget(Scene& scene, const Ids& gone) {
    std::erase_if(scene.keys,
                  [&](const scene::Key& key) { return gone.contains(key.of) || refers_to(key.at, gone); });
    for (scene::Shot& shot : scene.shots) {
        if (refers_to(shot.start, gone)) shot.start = 0.0;
        if (!shot.frame) continue;
        std::erase_if(shot.frame->of, [&](const std::string& id) { return gone.contains(id); });
        for (std::optional<std::string>* id : {&shot.frame->over, &shot.frame->toward}) {
            if (*id && gone.contains(**id)) id->reset();
        }
        if (!shot.frame->of.empty() && shot.frame->over == shot.frame->of.front()) shot.frame->over.reset();
    }
    for (scene::Actor& actor : scene.actors) {
        if (refers_to(actor.enters, gone)) actor.enters.reset();
        if (refers_to(actor.leaves, gone)) actor.leaves.reset();
        if (actor.starts.on && gone.contains(*actor.starts.on))
            actor.starts.on = actor.starts.posture = std::nullopt;
        std::erase_if(actor.starts.holding, [&](const std::string& id) { return gone.contains(id); });
    }
    for (scene::Prop& prop : scene.props) {
        std::erase_if(prop.state, [&](const auto& each) {
            return each.second.index() == 1 && gone.contains(std::get<std::string>(each.second));
        });
    }
    for (scene::Crowd& crowd : scene.crowds) {
        if (crowd.watches && gone.contains(*crowd.watches)) crowd.watches.reset();
    }
    const auto is_idle = [&](const scene::Veto& veto) { return gone.contains(veto.target); };
    for (Stroke& stroke : scene.strokes) std::erase_if(stroke.forbid, is_idle);
    for (scene::Direction& direction : scene.directions) std::erase_if(direction.forbid, is_idle);
}

/// A camera has one move and one subject. Returns whether the newest stroke is a camera's.
bool replace_camera_work(Scene& scene, const grammar::ParseTree& tree) {
    const auto newest =
        std::ranges::find(tree.camera_work, scene.strokes.size() - 1, &grammar::CameraWork::stroke);
    if (newest == tree.camera_work.end()) return false;
    Ids gone;
    for (const grammar::CameraWork& work : tree.camera_work) {
        if (&work != &*newest && work.camera == newest->camera &&
            work.subject.has_value() == newest->subject.has_value())
            gone.insert(scene.strokes[work.stroke].id);
    }
    std::erase_if(scene.strokes, [&](const Stroke& stroke) { return gone.contains(stroke.id); });
    return true;
}

/// The newest stroke takes the place and the id of `old`.
void replace_path(Scene& scene, const grammar::ParseTree& tree, std::size_t old) {
    const std::string id = scene.strokes[old].id;
    const scene::Mark from = (*ends_of(tree, old))[1]->mark;
    const scene::Mark to = (*ends_of(tree, scene.strokes.size() - 1))[1]->mark;
    for (std::size_t later = 0; later < scene.strokes.size(); ++later) {
        const std::optional<scene::Attachment>& on = tree.readings[later].on;
        if (on && on->anchor.of == id && on->anchor.at == 1) carry(scene, tree, later, {from, to});
    }

    Ids gone{scene.strokes.back().id};
    for (const grammar::Motion& motion : tree.motions) {
        for (const std::size_t tick : motion.ticks) {
            if (motion.stroke == old) gone.insert(scene.strokes[tick].id);
        }
    }
    // Ink that was not read before may have found its figure on the newest stroke.
    const auto rename = [&, newest = scene.strokes.back().id](scene::Anchor& anchor) {
        if (anchor.of == newest) anchor.of = id;
    };
    for (Stroke& stroke : scene.strokes) {
        if (stroke.on) rename(stroke.on->anchor);
        if (stroke.joins) std::ranges::for_each(*stroke.joins, rename);
    }
    scene.strokes[old] = scene.strokes.back();
    scene.strokes[old].id = id;
    std::erase_if(scene.strokes, [&](const Stroke& stroke) { return gone.contains(stroke.id); });
}

}  // namespace

std::optional<std::array<const grammar::Figure*, 2>> ends_of(const grammar::ParseTree& tree,
                                                             std::size_t stroke) {
    std::optional<std::array<const grammar::Figure*, 2>> ends;
    for (const grammar::Motion& motion : tree.motions) {
        if (motion.stroke != stroke || !motion.travels) continue;
        ends = {ends ? (*ends)[0] : &tree.figures[motion.figure], &tree.figures[*motion.result]};
    }
    return ends;
}

std::string add_room(Scene& scene, const Vec3& a, const Vec3& b) {
    const std::vector<Vec2> outline{{a.x(), a.z()}, {b.x(), a.z()}, {b.x(), b.z()}, {a.x(), b.z()}};
    return scene.rooms.emplace_back(scene::Room{.id = fresh_id(scene, "room"), .outline = outline}).id;
}

std::string add_prop(Scene& scene, const std::string& kind, const scene::Mark& mark) {
    const double facing = std::round(scene::degrees(scene::wrapped(mark.facing)));
    return scene.props
        .emplace_back(
            scene::Prop{.id = fresh_id(scene, kind), .kind = kind, .at = rounded(mark.at), .facing = facing})
        .id;
}

scene::Anchor anchor_of(const Scene& scene, const grammar::Cue& cue, int end) {
    return {.of = scene.strokes[cue.joins[end].stroke].id,
            .at = cue.moments[end] ? 0 : cue.joins[end].share,
            .moment = cue.moments[end]};
}

bool is_a_sequence_cue(const Stroke& stroke) {
    if (!stroke.joins || stroke.mode != scene::CueMode::after) return false;
    const auto& [first, second] = *stroke.joins;
    return first.at == 1 && second.at == 0 && !second.moment;
}

void add_sequence_cue(Scene& scene, const std::string& first, const std::string& second) {
    scene.strokes.push_back({.id = fresh_id(scene, "c"),
                             .pen = scene::Pen::cue,
                             .mode = scene::CueMode::after,
                             .joins = {{scene::Anchor{first, 1}, scene::Anchor{second, 0}}}});
}

void remember_attachments(Scene& scene, const grammar::ParseTree& tree) {
    for (std::size_t i = 0; i < tree.readings.size(); ++i) {
        std::optional<scene::Attachment>& on = scene.strokes[i].on;
        if (!tree.readings[i].on) continue;
        if (!on) on = tree.readings[i].on;
        on->part = tree.readings[i].on->part;
    }
    const auto is_an_actor = [&](std::optional<std::size_t> member) {
        return member && *member < scene.actors.size();
    };
    for (const grammar::Motion& motion : tree.motions) {
        if (is_an_actor(motion.target)) scene.strokes[motion.stroke].target = scene.actors[*motion.target].id;
        if (motion.prop && !motion.errand) scene.strokes[motion.stroke].target = scene.props[*motion.prop].id;
    }
    for (const grammar::CameraWork& work : tree.camera_work) {
        if (is_an_actor(work.subject)) scene.strokes[work.stroke].target = scene.actors[*work.subject].id;
    }
    for (const grammar::Cue& cue : tree.cues) {
        if (!scene.strokes[cue.stroke].joins)
            scene.strokes[cue.stroke].joins = {anchor_of(scene, cue, 0), anchor_of(scene, cue, 1)};
    }
}

std::string add_stroke(Scene& scene, const grammar::ParseTree& before, const scene::Stage& stage,
                       Stroke stroke) {
    remember_attachments(scene, before);
    stroke.id = fresh_id(scene, stroke.pen == scene::Pen::cue ? "c" : "s");
    scene.strokes.push_back(std::move(stroke));
    const grammar::ParseTree tree = grammar::parse(scene, stage);
    remember_attachments(scene, tree);

    if (replace_camera_work(scene, tree)) return scene.strokes.back().id;

    const std::size_t added = scene.strokes.size() - 1;
    const auto ends = ends_of(tree, added);
    for (std::size_t old = 0; ends && old < added; ++old) {
        const auto others = ends_of(tree, old);
        if (!others || (*others)[0]->actor != (*ends)[0]->actor) continue;
        // A figure that has only changed its posture still stands in the same place in the story.
        const auto station = [&](std::size_t stroke) {
            std::optional<std::size_t> maker = stroke;
            std::optional<scene::Takeover> when;
            while (maker && (maker == stroke || !ends_of(tree, *maker))) {
                when = scene.strokes[*maker].when;
                maker = find_stroke(scene, scene.strokes[*maker].on->anchor.of);
            }
            return std::pair(maker, when);
        };
        if (station(old) != station(added)) continue;
        const std::string id = scene.strokes[old].id;
        replace_path(scene, tree, old);
        return id;
    }
    return scene.strokes.back().id;
}

void seat_actor(scene::Actor& actor, const scene::Set& set) {
    const auto is_under = [&](const scene::StagedProp& prop) {
        return (prop.kind->is("seat") || !prop.kind->seats.empty()) &&
               prop.bounds(prop.start).distance(actor.at) < 0.05;
    };
    const auto seat = std::ranges::find_if(set.props, is_under);
    const std::optional<std::string> on = seat != set.props.end() ? std::optional(seat->id) : std::nullopt;
    if (std::exchange(actor.starts.on, on) != on) actor.starts.posture.reset();
}

std::string add_actor(Scene& scene, const scene::Mark& mark) {
    constexpr std::array names{"Ada", "Bob",  "Cleo", "Dev",  "Eve", "Finn",
                               "Gus", "Hana", "Ivo",  "June", "Kit", "Lena"};
    scene::Actor actor{.at = rounded(mark.at),
                       .facing = std::round(scene::degrees(scene::wrapped(mark.facing)))};
    for (const char* name : names) {
        actor.name = name;
        actor.id = scene::lowered(name);
        if (!has_entry(scene, actor.id)) break;
    }
    if (has_entry(scene, actor.id)) actor.name = actor.id = fresh_id(scene, "actor");

    std::vector<scene::Color> taken;
    for (const scene::Actor& other : scene.actors)
        taken.push_back(other.color.value_or(director::default_color(taken.size())));
    for (std::size_t place = 0; place <= scene.actors.size() && !actor.color; ++place) {
        const scene::Color color = director::default_color(place);
        if (std::ranges::count(taken, color) == 0) actor.color = color;
    }
    return scene.actors.emplace_back(std::move(actor)).id;
}

void remove_entries(Scene& scene, const director::Performance& performance,
                    const std::vector<std::string>& ids) {
    remember_attachments(scene, performance.tree);
    const Ids gone = with_dependents(scene, performance, {ids.begin(), ids.end()});
    release_directions(scene, performance, gone);
    for (std::size_t prop = 0; prop < scene.props.size(); ++prop) {
        if (gone.contains(scene.props[prop].id)) set_load_down(scene, performance, prop);
    }
    for (const director::Cut& cut : performance.film.cuts) {
        if (!cut.shot || !refers_to(scene.shots[*cut.shot].start, gone)) continue;
        scene.shots[*cut.shot].start = cut.start;
        scene.shots[*cut.shot].delay = 0;
    }
    for (std::size_t i = 0; i < scene.keys.size(); ++i) {
        if (!performance.key_times[i] || !refers_to(scene.keys[i].at, gone)) continue;
        scene.keys[i].at = *performance.key_times[i];
        scene.keys[i].delay = 0;
    }
    release_panels(scene, performance, [&](const scene::Moment& moment) { return refers_to(moment, gone); });
    for (std::size_t i = 0; i < scene.actors.size(); ++i) {
        for (const Passage passage : {Passage::entrance, Passage::exit}) {
            std::optional<scene::Moment>& moment = scene.actors[i].*member_for(passage);
            const double time = time_of_passage(performance, i, passage);
            if (refers_to(moment, gone) && time < HUGE_VAL) moment = std::round(time * 1e3) / 1e3;
        }
    }
    for (std::size_t i = 0; i < scene.cameras.size(); ++i) {
        auto& subject = scene.cameras[i].look_at;
        if (subject && subject->index() == 1 && gone.contains(std::get<std::string>(*subject)))
            subject = rounded(view::resting_viewpoint(performance, i).target);
    }
    // The others keep their colours, which would otherwise go by their place in the cast.
    if (std::ranges::any_of(ids, [&](const std::string& id) { return find_actor(scene, id).has_value(); })) {
        for (std::size_t i = 0; i < scene.actors.size(); ++i)
            scene.actors[i].color = scene.actors[i].color.value_or(director::default_color(i));
    }
    each_list(scene, [&](auto& entries) {
        std::erase_if(entries, [&](const auto& entry) { return gone.contains(entry.id); });
    });
    forget(scene, gone);
}

std::string what_else_went(const Scene& before, const director::Performance& performance, const Scene& after,
                           const std::vector<std::string>& ids) {
    constexpr std::size_t most_named = 6;
    const auto names_of = [&](const std::vector<std::string>& entries) {
        std::vector<std::string> names;
        for (const std::string& id : entries | std::views::take(most_named))
            names.push_back(name_of_entry(before, performance, id));
        if (entries.size() > most_named) names.push_back(fmt::format("{} more", entries.size() - most_named));
        return scene::listed(names);
    };
    std::vector<std::string> others;
    each_list(before, [&](const auto& entries) {
        for (const auto& entry : entries) {
            if (!has_entry(after, entry.id) && std::ranges::count(ids, entry.id) == 0)
                others.push_back(entry.id);
        }
    });
    // Deeds matter more than the cues between them.
    std::ranges::stable_partition(others, [&](const std::string& id) {
        const Stroke* stroke = entry_called(before.strokes, id);
        return stroke == nullptr || stroke->pen != scene::Pen::cue;
    });
    return others.empty() ? "" : fmt::format("Deleted {}, and also {}.", names_of(ids), names_of(others));
}

std::optional<std::size_t> actor_of(const Scene& scene, const director::Performance& performance,
                                    std::string_view id) {
    if (const auto stroke = find_stroke(scene, id)) {
        const std::optional<std::size_t> actor = performance.tree.readings[*stroke].actor;
        return actor < scene.actors.size() ? actor : std::nullopt;
    }
    if (const auto direction = find_entry(scene.directions, id); direction && !scene.actors.empty())
        return performance.tree.directions[*direction].addressee;
    const scene::Key* key = entry_called(scene.keys, id);
    return find_actor(scene, key != nullptr ? key->of : id);
}

void pin_action(Stroke& stroke, const std::optional<std::string>& action) {
    stroke.as = action;
    if (action == "dolly") stroke.target.reset();
    if (stroke.on) stroke.on->part.reset();  // another action may be another part's
}

}  // namespace cueline::studio
