#include "app/studio/editing/vicinity.h"

#include <utility>

#include "app/studio/editing/edits.h"
#include "director/load/setup.h"

namespace cueline::studio {

using scene::Vec3;

namespace {

constexpr double reach_of_a_figure = 2;  // metres, which is the length of one that lies down
constexpr double reach_of_a_path = 1;
constexpr std::size_t smallest_cast_to_glimpse = 30;
constexpr std::size_t most_cued_in = 12;

/// The actor or the stroke that has that id, if either has.
void add_entry(Vicinity& vicinity, const scene::Scene& scene, std::string_view id) {
    if (const auto actor = find_actor(scene, id)) {
        vicinity.actors.insert(*actor);
    } else if (const auto stroke = find_stroke(scene, id)) {
        vicinity.strokes.insert(*stroke);
    }
}

void add_figure(Vicinity& vicinity, const scene::Scene& scene, const grammar::Figure& figure) {
    if (figure.anchor) vicinity.strokes.insert(figure.anchor->stroke);
    if (figure.actor < scene.actors.size()) vicinity.actors.insert(figure.actor);
}

/// Adds what its strokes are drawn on and end on, whom they meet, and their ticks.
void add_what_it_rests_on(Vicinity& vicinity, const scene::Scene& scene, const grammar::ParseTree& tree) {
    std::set<std::size_t> followed;
    while (followed.size() < vicinity.strokes.size()) {
        for (const std::size_t stroke : std::set(vicinity.strokes)) {
            if (!followed.insert(stroke).second) continue;
            if (const auto& on = tree.readings[stroke].on) add_entry(vicinity, scene, on->anchor.of);
        }
        for (const grammar::Meeting& meeting : tree.meetings) {
            const std::array both{&tree.figures[meeting.arriving], &tree.figures[meeting.met]};
            const auto is_in = [&](const grammar::Figure* it) {
                return it->anchor && followed.contains(it->anchor->stroke);
            };
            if (std::ranges::none_of(both, is_in)) continue;
            for (const grammar::Figure* figure : both) add_figure(vicinity, scene, *figure);
        }
    }
    for (const grammar::Motion& motion : tree.motions) {
        if (!followed.contains(motion.stroke)) continue;
        vicinity.strokes.insert(motion.ticks.begin(), motion.ticks.end());
        if (motion.target && *motion.target < scene.actors.size()) vicinity.actors.insert(*motion.target);
    }
}

/// Adds those who are cued to its actors, all that any of them has been drawn to do, and the cues among that.
void add_their_whole_parts(Vicinity& vicinity, const scene::Scene& scene, const grammar::ParseTree& tree) {
    const auto is_in = [&](std::optional<std::size_t> actor) {
        return actor && vicinity.actors.contains(*actor);
    };
    for (std::size_t known = 0; std::exchange(known, vicinity.actors.size()) < vicinity.actors.size();) {
        for (const grammar::Cue& cue : tree.cues) {
            for (int end = 0; end < 2 && cue.is_on_ink(0) && cue.is_on_ink(1); ++end) {
                const std::optional<std::size_t> other = tree.readings[cue.joins[1 - end].stroke].actor;
                if (is_in(tree.readings[cue.joins[end].stroke].actor) && other &&
                    *other < scene.actors.size() && vicinity.actors.size() < most_cued_in)
                    vicinity.actors.insert(*other);
            }
        }
    }
    for (std::size_t stroke = 0; stroke < tree.readings.size(); ++stroke) {
        if (is_in(tree.readings[stroke].actor)) vicinity.strokes.insert(stroke);
    }
    add_what_it_rests_on(vicinity, scene, tree);
    for (const grammar::Cue& cue : tree.cues) {
        if (cue.is_on_ink(0) && cue.is_on_ink(1) && vicinity.strokes.contains(cue.joins[0].stroke) &&
            vicinity.strokes.contains(cue.joins[1].stroke))
            vicinity.strokes.insert(cue.stroke);
    }
}

/// What was left to chance goes by an actor's place in the cast, which an excerpt changes.
scene::Actor same_person(scene::Actor actor, const scene::CastMember& member) {
    actor.color = member.color;
    actor.height = member.height;
    actor.body.build = name_of(member.appearance.build);
    actor.body.age = name_of(member.appearance.age);
    if (!member.appearance.has_standard_frame) actor.body.kind = name_of(member.appearance.kind);
    actor.role.reset();
    for (std::optional<scene::Moment>* passage : {&actor.enters, &actor.leaves}) {
        if (*passage && std::holds_alternative<scene::Anchor>(**passage)) passage->reset();
    }
    return actor;
}

}  // namespace

Vicinity vicinity_of(const scene::Scene& scene, const grammar::ParseTree& tree, const scene::Stroke& stroke) {
    const std::array ends{stroke.points.front(), stroke.points.back()};
    Vicinity vicinity;
    if (stroke.on) add_entry(vicinity, scene, stroke.on->anchor.of);
    if (stroke.target) add_entry(vicinity, scene, *stroke.target);
    const auto stands_near = [&](const grammar::Figure& figure) {
        return std::ranges::any_of(ends, [&](const Vec3& end) {
            return scene::level(end - figure.mark.at).norm() < reach_of_a_figure;
        });
    };
    for (const grammar::Figure& figure : tree.figures) {
        if (stands_near(figure)) add_figure(vicinity, scene, figure);
    }
    for (const grammar::Motion& path : tree.motions) {
        const auto is_near = [&](const Vec3& end) {
            const Vec3 below(end.x(), path.curve.front().y(), end.z());
            return (below - path.curve.front()).norm() < path.curve.length() + reach_of_a_path &&
                   path.curve.nearest(below, reach_of_a_path).distance < reach_of_a_path;
        };
        if (path.travels && (stands_near(tree.figures[path.figure]) || std::ranges::any_of(ends, is_near)))
            vicinity.strokes.insert(path.stroke);
    }
    // A stroke on a prop is for whoever is nearest, however far that is.
    if (vicinity.actors.empty() && !scene.actors.empty()) {
        const auto nearest = std::ranges::min_element(
            scene.actors, {}, [&](const scene::Actor& actor) { return (actor.at - ends.front()).norm(); });
        vicinity.actors.insert(std::size_t(nearest - scene.actors.begin()));
    }
    add_what_it_rests_on(vicinity, scene, tree);
    return vicinity;
}

scene::Scene excerpt_of(const scene::Scene& scene, const director::Performance& performance,
                        const Vicinity& vicinity) {
    scene::Scene excerpt{.seed = scene.seed,
                         .rules = scene.rules,
                         .actions = scene.actions,
                         .rooms = scene.rooms,
                         .props = scene.props,
                         .crowds = scene.crowds,
                         .cameras = scene.cameras,
                         .signs = scene.signs,
                         .folder = scene.folder};
    for (scene::Camera& camera : excerpt.cameras) camera.look_at.reset();
    for (scene::Crowd& crowd : excerpt.crowds) crowd.count = 1, crowd.watches.reset();
    for (const std::size_t actor : vicinity.actors)
        excerpt.actors.push_back(same_person(scene.actors[actor], performance.stage.cast[actor]));
    for (const std::size_t number : vicinity.strokes) {
        scene::Stroke& stroke = excerpt.strokes.emplace_back(scene.strokes[number]);
        if (!stroke.on) stroke.on = performance.tree.readings[number].on;
        stroke.forbid.clear();
        for (std::optional<std::string>* pin : {&stroke.actor, &stroke.target}) {
            if (*pin && !has_entry(excerpt, **pin)) pin->reset();
        }
    }
    return excerpt;
}

std::shared_ptr<const Glimpse> glimpse_of(const scene::Scene& scene, const director::Performance& performance,
                                          const scene::Stroke& stroke, director::Assets& assets,
                                          const std::function<void()>& poll) {
    if (performance.stage.cast.size() < smallest_cast_to_glimpse || !stroke.on ||
        !actor_of(scene, performance, stroke.on->anchor.of))
        return nullptr;
    Vicinity vicinity = vicinity_of(scene, performance.tree, stroke);
    add_their_whole_parts(vicinity, scene, performance.tree);
    if (2 * vicinity.actors.size() > performance.stage.cast.size()) return nullptr;

    Glimpse glimpse{.scene = excerpt_of(scene, performance, vicinity),
                    .actors = {vicinity.actors.begin(), vicinity.actors.end()}};
    const director::Setup before = director::load(glimpse.scene, assets);
    glimpse.stroke = add_stroke(glimpse.scene, before.tree, before.stage, stroke);
    glimpse.performance = director::perform(glimpse.scene, assets, poll);
    return std::make_shared<const Glimpse>(std::move(glimpse));
}

}  // namespace cueline::studio
