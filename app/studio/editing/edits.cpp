#include "app/studio/editing/edits.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "app/studio/editing/lifting.h"
#include "director/casting.h"
#include "grammar/parse.h"

namespace cueline::studio {
namespace {

using scene::Scene;
using scene::Stroke;
using Ids = std::set<std::string>;

template <class Entry>
std::optional<std::size_t> find_entry(const std::vector<Entry>& entries, std::string_view id) {
    const auto found = std::ranges::find(entries, id, &Entry::id);
    return found == entries.end() ? std::nullopt : std::optional<std::size_t>(found - entries.begin());
}

bool is_free(const Scene& scene, const std::string& id) {
    return !has_entry(scene, id);
}

std::string fresh_id(const Scene& scene, std::string_view prefix) {
    for (std::size_t number = 1;; ++number) {
        if (std::string id = fmt::format("{}{}", prefix, number); is_free(scene, id)) return id;
    }
}

void carry(Stroke& stroke, const scene::Mark& from, const scene::Mark& to) {
    for (Vec3& point : stroke.points) point = rounded(to.to_world(from.to_local(point)));
}

bool refers_to(const Stroke& stroke, const Ids& ids) {
    const auto in = [&](const std::optional<std::string>& id) { return id && ids.contains(*id); };
    return in(stroke.actor) || in(stroke.target) || (stroke.on && in(stroke.on->anchor.of)) ||
           (stroke.joins && (in((*stroke.joins)[0].of) || in((*stroke.joins)[1].of)));
}

bool refers_to(const std::optional<scene::Moment>& moment, const Ids& ids) {
    const auto* anchor = moment ? std::get_if<scene::Anchor>(&*moment) : nullptr;
    return anchor != nullptr && ids.contains(anchor->of);
}

/// Adds the strokes that are drawn on those in `ids`, or cue them, or tick them, the directions that wait for
/// them, and so on.
Ids with_dependents(const Scene& scene, const grammar::ParseTree& tree, Ids ids) {
    for (std::size_t known = 0; std::exchange(known, ids.size()) < ids.size();) {
        for (const Stroke& stroke : scene.strokes) {
            if (refers_to(stroke, ids)) ids.insert(stroke.id);
        }
        for (const scene::Direction& direction : scene.directions) {
            if ((direction.actor && ids.contains(*direction.actor)) || refers_to(direction.at, ids))
                ids.insert(direction.id);
        }
    }
    for (const grammar::Motion& motion : tree.motions) {
        if (!ids.contains(scene.strokes[motion.stroke].id)) continue;
        for (const std::size_t tick : motion.ticks) ids.insert(scene.strokes[tick].id);
    }
    return ids;
}

/// Where a stroke starts from and ends, if it is a path.
std::optional<std::array<const grammar::Figure*, 2>> ends_of(const grammar::ParseTree& tree,
                                                             std::size_t stroke) {
    std::optional<std::array<const grammar::Figure*, 2>> ends;
    for (const grammar::Motion& motion : tree.motions) {
        if (motion.stroke != stroke || !motion.travels) continue;
        ends = {ends ? (*ends)[0] : &tree.figures[motion.figure], &tree.figures[*motion.result]};
    }
    return ends;
}

/// The newest stroke takes the place and the id of `old`.
void replace_path(Scene& scene, const grammar::ParseTree& tree, std::size_t old) {
    const std::string id = scene.strokes[old].id;
    const scene::Mark from = (*ends_of(tree, old))[1]->mark;
    const scene::Mark to = (*ends_of(tree, scene.strokes.size() - 1))[1]->mark;
    Ids on_its_ghost;
    for (const Stroke& stroke : scene.strokes) {
        if (stroke.on && stroke.on->anchor.of == id && stroke.on->anchor.at == 1)
            on_its_ghost.insert(stroke.id);
    }
    on_its_ghost = with_dependents(scene, tree, on_its_ghost);
    for (Stroke& stroke : scene.strokes) {
        if (stroke.pen == scene::Pen::motion && on_its_ghost.contains(stroke.id)) carry(stroke, from, to);
    }

    Ids gone{scene.strokes.back().id};
    for (const grammar::Motion& motion : tree.motions) {
        for (const std::size_t tick : motion.ticks) {
            if (motion.stroke == old) gone.insert(scene.strokes[tick].id);
        }
    }
    scene.strokes[old] = scene.strokes.back();
    scene.strokes[old].id = id;
    std::erase_if(scene.strokes, [&](const Stroke& stroke) { return gone.contains(stroke.id); });
}

}  // namespace

std::optional<std::size_t> find_stroke(const Scene& scene, std::string_view id) {
    return find_entry(scene.strokes, id);
}

std::optional<std::size_t> find_actor(const Scene& scene, std::string_view id) {
    return find_entry(scene.actors, id);
}

std::optional<std::size_t> find_prop(const Scene& scene, std::string_view id) {
    return find_entry(scene.props, id);
}

std::optional<std::size_t> find_room(const Scene& scene, std::string_view id) {
    return find_entry(scene.rooms, id);
}

bool has_entry(const Scene& scene, std::string_view id) {
    return find_stroke(scene, id) || find_actor(scene, id) || find_prop(scene, id) || find_room(scene, id) ||
           find_entry(scene.directions, id);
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

void move_prop(Scene& scene, const grammar::ParseTree& tree, std::size_t number, const scene::Mark& mark) {
    remember_attachments(scene, tree);
    scene::Prop& prop = scene.props[number];
    const Vec3 shift = rounded(mark.at) - std::exchange(prop.at, rounded(mark.at));
    prop.facing = std::round(scene::degrees(scene::wrapped(mark.facing)));
    for (Stroke& stroke : scene.strokes) {
        const bool starts = stroke.on && stroke.on->anchor.of == prop.id;
        for (std::size_t i = 0; i < stroke.points.size() && (starts || stroke.target == prop.id); ++i) {
            const double along = double(i) / double(std::max<std::size_t>(stroke.points.size() - 1, 1));
            stroke.points[i] = rounded(stroke.points[i] + shift * (starts ? 1 - along : along));
        }
    }
}

void remember_attachments(Scene& scene, const grammar::ParseTree& tree) {
    for (std::size_t i = 0; i < tree.readings.size(); ++i) {
        std::optional<scene::Attachment>& on = scene.strokes[i].on;
        if (!tree.readings[i].on) continue;
        if (!on) on = tree.readings[i].on;
        on->part = tree.readings[i].on->part;
    }
    for (const grammar::Motion& motion : tree.motions) {
        if (motion.target) scene.strokes[motion.stroke].target = scene.actors[*motion.target].id;
        if (motion.prop && !motion.errand) scene.strokes[motion.stroke].target = scene.props[*motion.prop].id;
    }
    for (const grammar::Cue& cue : tree.cues) {
        const auto anchor = [&](int end) {
            return scene::Anchor{scene.strokes[cue.joins[end].stroke].id, cue.joins[end].share};
        };
        if (!scene.strokes[cue.stroke].joins) scene.strokes[cue.stroke].joins = {anchor(0), anchor(1)};
    }
}

std::string add_stroke(Scene& scene, const grammar::ParseTree& before, const scene::Stage& stage,
                       Stroke stroke) {
    remember_attachments(scene, before);
    stroke.id = fresh_id(scene, stroke.pen == scene::Pen::cue ? "c" : "s");
    scene.strokes.push_back(std::move(stroke));
    const grammar::ParseTree tree = grammar::parse(scene, stage);
    remember_attachments(scene, tree);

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

std::string add_actor(Scene& scene, const scene::Mark& mark) {
    constexpr std::array names{"Ada", "Bob",  "Cleo", "Dev",  "Eve", "Finn",
                               "Gus", "Hana", "Ivo",  "June", "Kit", "Lena"};
    scene::Actor actor{.at = rounded(mark.at),
                       .facing = std::round(scene::degrees(scene::wrapped(mark.facing)))};
    for (std::string name : names) {
        actor.name = name;
        name[0] = char(std::tolower(name[0]));
        actor.id = name;
        if (is_free(scene, name)) break;
    }
    if (!is_free(scene, actor.id)) actor.name = actor.id = fresh_id(scene, "actor");

    std::vector<scene::Color> taken;
    for (const scene::Actor& other : scene.actors)
        taken.push_back(other.color.value_or(director::default_color(taken.size())));
    for (std::size_t place = 0; place <= scene.actors.size() && !actor.color; ++place) {
        const scene::Color color = director::default_color(place);
        if (std::ranges::count(taken, color) == 0) actor.color = color;
    }
    return scene.actors.emplace_back(std::move(actor)).id;
}

void move_actor(Scene& scene, const grammar::ParseTree& tree, std::size_t actor, const scene::Mark& mark) {
    remember_attachments(scene, tree);
    scene::Actor& moved = scene.actors[actor];
    const scene::Mark from{moved.at, scene::radians(moved.facing)};
    moved.at = rounded(mark.at);
    moved.facing = std::round(scene::degrees(scene::wrapped(mark.facing)) * 10) / 10;
    for (std::size_t i = 0; i < scene.strokes.size(); ++i) {
        const bool is_errand = scene.strokes[i].on && find_prop(scene, scene.strokes[i].on->anchor.of);
        if (tree.readings[i].actor == actor && !is_errand && !scene.strokes[i].when)
            carry(scene.strokes[i], from, {moved.at, scene::radians(moved.facing)});
    }
}

void remove_entry(Scene& scene, const grammar::ParseTree& tree, const std::string& id) {
    remember_attachments(scene, tree);
    const Ids gone = with_dependents(scene, tree, {id});
    if (find_actor(scene, id)) {
        // The others keep their colours, which would otherwise go by their place in the cast.
        for (std::size_t i = 0; i < scene.actors.size(); ++i)
            scene.actors[i].color = scene.actors[i].color.value_or(director::default_color(i));
    }
    std::erase_if(scene.strokes, [&](const Stroke& stroke) { return gone.contains(stroke.id); });
    std::erase_if(scene.directions,
                  [&](const scene::Direction& direction) { return gone.contains(direction.id); });
    for (scene::Actor& actor : scene.actors) {
        if (refers_to(actor.enters, gone)) actor.enters.reset();
        if (refers_to(actor.leaves, gone)) actor.leaves.reset();
    }
    std::erase_if(scene.rooms, [&](const scene::Room& room) { return room.id == id; });
    std::erase_if(scene.props, [&](const scene::Prop& prop) { return prop.id == id; });
    for (scene::Prop& prop : scene.props)
        std::erase_if(prop.state, [&](const auto& each) { return each.second == scene::StateValue(id); });
    std::erase_if(scene.actors, [&](const scene::Actor& actor) { return actor.id == id; });
}

void pin_action(Stroke& stroke, const std::optional<std::string>& action) {
    stroke.as = action;
    if (stroke.on) stroke.on->part.reset();  // another action may be another part's
}

}  // namespace cueline::studio
