#include "app/studio/editing/party.h"

#include "app/studio/editing/edits.h"
#include "app/studio/editing/formation.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/editing/performing.h"
#include "grammar/parse.h"

namespace cueline::studio {
namespace {

using grammar::ParseTree;
using scene::Scene;

/// The path that starts where this stroke does.
std::optional<std::size_t> path_replaced_by(const Sight& sight, const scene::Stroke& stroke) {
    const ParseTree& tree = sight.performance.tree;
    for (std::size_t old = 0; old < tree.readings.size(); ++old) {
        const std::optional<scene::Attachment>& on = tree.readings[old].on;
        if (on && on->anchor == stroke.on->anchor && sight.scene.strokes[old].when == stroke.when &&
            ends_of(tree, old))
            return old;
    }
    return std::nullopt;
}

/// Where the actor's path starts that sets off with that one. Null if they have none.
const grammar::Figure* start_alongside(const ParseTree& tree, std::size_t path, std::size_t actor) {
    for (const grammar::Cue& cue : tree.cues) {
        for (int end = 0; end < 2; ++end) {
            const grammar::StrokePoint& own = cue.joins[1 - end];
            if (!cue.is_on_ink(0) || !cue.is_on_ink(1) || cue.joins[end].stroke != path ||
                cue.joins[end].share + own.share > 0 || tree.readings[own.stroke].actor != actor)
                continue;
            if (const auto ends = ends_of(tree, own.stroke)) return (*ends)[0];
        }
    }
    return nullptr;
}

Walker walker_at(const scene::Stage& stage, std::size_t actor, const scene::Mark& mark) {
    return {mark, std::max(1.0, stage.cast[actor].scale()) + 3 * stage.cast[actor].bulk};
}

/// All who stay, as they are left. Extras are where they start.
std::vector<Walker> bystanders_of(const Scene& scene, const ParseTree& tree, const scene::Stage& stage,
                                  std::size_t leader, const std::vector<ShownFigure>& followers) {
    std::vector<Walker> people;
    for (std::size_t actor = 0; actor < stage.cast.size(); ++actor) {
        if (actor == leader || std::ranges::count(followers, actor, &ShownFigure::actor) > 0) continue;
        people.push_back(walker_at(
            stage, actor,
            actor < scene.actors.size() ? latest_figure(tree, actor).mark : stage.cast[actor].mark));
    }
    return people;
}

/// A gait that is not the usual one has to be pinned, since the others' ink has no wiggle to say it.
std::optional<std::string> gait_of(const std::vector<const grammar::Motion*>& legs,
                                   const scene::Stage& stage) {
    const auto on_foot = std::ranges::find(legs, false, &grammar::Motion::flies);
    if (on_foot == legs.end())
        return legs.front()->angle != 0 ? std::optional(legs.front()->action) : std::nullopt;
    const std::optional<scene::ActionId> action = stage.actions->find((*on_foot)->action);
    const bool is_pinned = action && action != stage.actions->serving(scene::Need::travelling) &&
                           stage[*action].motion.generator == scene::Generator::gait;
    return is_pinned ? std::optional((*on_foot)->action) : std::nullopt;
}

/// Ties one place on two strokes, unless they have inherited such a cue. Returns its id.
std::string keep_together(Scene& scene, const std::string& first, const std::string& second, double share) {
    const std::array<scene::Anchor, 2> joins{{{first, share}, {second, share}}};
    for (const scene::Stroke& each : scene.strokes) {
        if (each.joins && std::ranges::is_permutation(*each.joins, joins)) return each.id;
    }
    const scene::Stroke cue{.id = fresh_id(scene, "c"), .pen = scene::Pen::cue, .joins = joins};
    return scene.strokes.emplace_back(cue).id;
}

Scene without_cues(Scene scene, const std::vector<std::string>& ids) {
    std::erase_if(scene.strokes,
                  [&](const scene::Stroke& each) { return std::ranges::count(ids, each.id) > 0; });
    return scene;
}

double last_arrival(const director::Performance& performance, const std::vector<std::string>& paths) {
    double time = 0;
    for (const director::Step& step : performance.steps) {
        if (std::ranges::count(paths, step.source) > 0) time = std::max(time, step.end);
    }
    return time;
}

/// A swerve that is forced on somebody by a cue can take them off their path and into a wall.
bool strays_into_a_wall(const director::Performance& performance, const std::vector<std::string>& paths) {
    constexpr double glance = 0.05;   // seconds
    constexpr double grazing = 0.15;  // metres
    const std::vector<scene::Block>& walls = performance.stage.set.walls;
    for (const director::Step& step : performance.steps) {
        if (walls.empty() || std::ranges::count(paths, step.source) == 0) continue;
        for (int i = 0; step.start + i * glance < step.end; ++i) {
            const Vec3 hips = performance.take.hips(step.actor, step.start + i * glance);
            if (std::ranges::any_of(walls,
                                    [&](const scene::Block& wall) { return wall.distance(hips) < grazing; }))
                return true;
        }
    }
    return false;
}

/// Only a performance shows whether the cues can be kept. Those who have to queue at a door, for one, could
/// arrive together only by running into each other, or after a long wait. The first path is the leader's.
void tie_where_they_can(Scene& scene, const std::vector<std::string>& paths, const Rehearse& rehearse) {
    constexpr double longest_wait = 1;  // seconds
    std::vector<std::string> starts;
    std::vector<std::string> ends;
    for (const std::string& path : std::span(paths).subspan(1)) {
        starts.push_back(keep_together(scene, paths[0], path, 0));
        ends.push_back(keep_together(scene, paths[0], path, 1));
    }
    const auto is_worse = [&](const director::Performance& tried, const director::Performance& plain) {
        return tried.diagnostics.size() > plain.diagnostics.size() ||
               (strays_into_a_wall(tried, paths) && !strays_into_a_wall(plain, paths));
    };
    Scene setting_off = without_cues(scene, ends);
    const director::Performance at_ease = rehearse(setting_off);
    // Setting off together is also arriving together, for the paths that came before.
    if (!at_ease.diagnostics.empty() || strays_into_a_wall(at_ease, paths)) {
        if (Scene untied = without_cues(setting_off, starts); is_worse(at_ease, rehearse(untied))) {
            scene = std::move(untied);
            return;
        }
    }
    const director::Performance in_step = rehearse(scene);
    if (is_worse(in_step, at_ease) ||
        last_arrival(in_step, paths) > last_arrival(at_ease, paths) + longest_wait)
        scene = std::move(setting_off);
}

}  // namespace

const grammar::Figure& latest_figure(const ParseTree& tree, std::size_t actor) {
    std::size_t figure = actor;
    for (const grammar::Motion& motion : tree.motions) {
        if (motion.result && !motion.rides && !motion.errand && tree.figures[motion.figure].actor == actor)
            figure = *motion.result;
    }
    return tree.figures[figure];
}

std::vector<ShownFigure> followers_of(const Sight& sight, const std::vector<std::string>& selected,
                                      const scene::Stroke& stroke) {
    if (selected.size() < 2 || !stroke.on || stroke.on->part != scene::Part::feet) return {};
    const std::vector<ShownFigure> shown = shown_figures(sight);
    const auto leader = std::ranges::find_if(shown, [&](const ShownFigure& each) {
        return each.anchor == stroke.on->anchor && each.when == stroke.when;
    });
    if (leader == shown.end() || leader->actor >= sight.scene.actors.size() ||
        (leader->passing && !leader->when) ||
        std::ranges::count(selected, sight.performance.stage.cast[leader->actor].id) == 0)
        return {};
    const ParseTree& tree = sight.performance.tree;
    const std::optional<std::size_t> replaced = path_replaced_by(sight, stroke);
    std::vector<ShownFigure> followers;
    for (const std::string& id : selected) {
        const std::size_t actor = find_actor(sight.scene, id).value_or(leader->actor);
        if (actor == leader->actor) continue;
        // One who is acting on their own is taken over where they now are.
        const auto free = std::ranges::find_if(
            shown, [&](const ShownFigure& each) { return each.actor == actor && each.passing && each.when; });
        const grammar::Figure* figure =
            replaced ? start_alongside(tree, *replaced, actor) : &latest_figure(tree, actor);
        if (figure == nullptr && &latest_figure(tree, actor) == &tree.figures[actor])
            figure = &tree.figures[actor];
        if (figure != nullptr)
            followers.push_back(free != shown.end() && !replaced ? *free : at_rest(sight, *figure));
    }
    return followers;
}

PartyPath add_party_path(Scene& scene, const ParseTree& before, const scene::Stage& stage,
                         const scene::Stroke& stroke, const std::vector<ShownFigure>& followers,
                         const Rehearse& rehearse) {
    PartyPath added{add_stroke(scene, before, stage, stroke)};
    const ParseTree tree = grammar::parse(scene, stage);
    const std::size_t number = *find_stroke(scene, added.stroke);
    std::vector<const grammar::Motion*> legs;
    for (const grammar::Motion& motion : tree.motions) {
        if (motion.stroke == number && motion.travels) legs.push_back(&motion);
    }
    if (legs.empty()) return added;

    const grammar::Figure& arrival = tree.figures[*legs.back()->result];
    Formation formation{.leader = walker_at(stage, arrival.actor, arrival.mark),
                        .bystanders = bystanders_of(scene, tree, stage, arrival.actor, followers)};
    for (const grammar::Motion* leg : legs) formation.legs.push_back({leg->curve, leg->flies});
    for (const ShownFigure& each : followers)
        formation.followers.push_back(walker_at(stage, each.actor, each.mark));
    std::vector<std::vector<Vec3>> ways = ways_in_formation(stage.set, formation);

    std::vector paths{added.stroke};
    for (std::size_t i = 0; i < followers.size(); ++i) {
        if (ways[i].empty()) {
            added.left_behind.push_back(followers[i].actor);
            continue;
        }
        for (Vec3& point : ways[i]) point = rounded(point);
        // Each stroke that is added leaves every attachment written down, so the next needs no tree.
        const std::string id = add_stroke(scene, {}, stage,
                                          {.points = std::move(ways[i]),
                                           .as = gait_of(legs, stage),
                                           .on = {{followers[i].anchor, scene::Part::feet}},
                                           .when = followers[i].when});
        take_timing(*entry_called(scene.strokes, id), stroke);
        paths.push_back(id);
    }
    if (paths.size() > 1) tie_where_they_can(scene, paths, rehearse);
    return added;
}

}  // namespace cueline::studio
