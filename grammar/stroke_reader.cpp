// From the chosen readings of a stroke to motions and figures.
#include <utility>

#include <fmt/format.h>

#include "grammar/sign_reader.h"
#include "grammar/stages.h"
#include "grammar/stroke_chart.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

using scene::Curve;
using Setting = StrokeChart::Setting;

std::vector<Site> figures_around(const Draft& draft, const Ink& ink) {
    std::vector places{ink.curve.front()};
    if (ink.shape.loop.sweep > scene::pi / 2) places.push_back(ink.shape.loop.centre);
    std::vector<Site> sites =
        draft.sites_near(places, 1.8 * draft.greatest_scale);  // a figure that lies down is this long
    for (const Site& prop : draft.props_near(ink.curve.front())) sites.push_back(prop);
    return sites;
}

std::vector<Site> bodies_at_the_end(const Draft& draft, const Ink& ink) {
    return draft.sites_near({ink.curve.back()}, 2);
}

std::vector<Site> nearest_figure(const Draft& draft, const Ink& ink) {
    std::vector<Site> nearest;
    double least = HUGE_VAL;
    for (std::size_t figure = 0; figure < draft.tree.figures.size(); ++figure) {
        const Site site = draft.site_of(figure);
        if (site.figure.passing || site.prop != nullptr ||
            (ink.source->actor && *ink.source->actor != site.member->id))
            continue;
        if (const double distance = (site.place() - ink.curve.front()).norm(); distance <= least + 1e-9) {
            least = distance;
            nearest = {site};
        }
    }
    return nearest;
}

/// A gesture is relative to its figure, so one that has been left behind goes along to it.
/// A path keeps its place, and the actor walks to it.
std::optional<Vec3> way_to_figure(const Ink& ink, const Site& figure) {
    const std::optional<scene::Part> part = ink.source->on->part;
    if (!part || ink.source->target) return std::nullopt;
    const Loop& loop = ink.shape.loop;
    const Vec3 place = figure.place_of(*part);
    const Vec3 from_start = place - ink.curve.front();
    const double slack = 0.45 * figure.member->scale();
    if (from_start.norm() < slack) return std::nullopt;
    if (loop.sweep > scene::radians(140) && loop.roundness > 0.6 &&
        (loop.level() || loop.sweep > scene::radians(270))) {
        const Vec3 from_centre = scene::level(place - loop.centre);
        return from_centre.norm() > std::max(slack, loop.radius) ? std::optional(from_centre) : std::nullopt;
    }
    return *part == scene::Part::feet ? std::nullopt : std::optional(from_start);
}

/// The figure at the start of a path that is far from the one that it is pinned on. The planner then has the
/// actor walk there.
std::optional<Site> figure_of_its_own(const Draft& draft, const Ink& ink, Site site) {
    constexpr double longest_lead = 1;  // metres that are walked as part of the path
    const scene::Stroke& pins = *ink.source;
    const Vec3& start = ink.curve.front();
    if (!site.number || site.prop != nullptr || site.figure.passing || pins.actor ||
        pins.on->part.value_or(scene::Part::feet) != scene::Part::feet)
        return std::nullopt;
    for (const Vec3& place : {site.figure.mark.at, draft.drawn_marks[*site.number].at}) {
        if (scene::level(place - start).norm() <= longest_lead * std::max(1.0, site.member->scale()))
            return std::nullopt;
    }
    site.figure = {.actor = site.figure.actor,
                   .mark = {{start.x(), draft.stage.set.floor_at(start), start.z()},
                            scene::yaw_of(ink.curve.direction(0, 0.3))},
                   .anchor = StrokePoint{ink.stroke, 0}};
    site.posture = draft.stage[scene::standing].name;
    site.number.reset();
    return site;
}

Motion motion_of(const StrokeChart& chart, const Symbol& reading) {
    Motion motion{.action = reading.kind,
                  .stroke = reading.ink->stroke,
                  .from = reading.ink->from,
                  .to = reading.ink->to,
                  .ticks = chart.dashes_of(reading),
                  .curve = chart.get<Curve>(reading, "curve"),
                  .part = *reading.site->part,
                  .travels = chart.get<bool>(reading, "travels"),
                  .flies = chart.get<bool>(reading, "flies"),
                  .is_bare = chart.get<bool>(reading, "bare"),
                  .angle = std::clamp(chart.get<double>(reading, "angle"), -40 * scene::pi, 40 * scene::pi),
                  .stance = scene::wrapped(chart.get<double>(reading, "stance")),
                  .repeats = int(std::clamp(chart.get<double>(reading, "repeats"), 1.0, 40.0))};
    if (motion.curve.length() == 0) motion.curve = reading.ink->curve;
    if (const auto* target = chart.get<const Symbol*>(reading, "target"); target && target->site) {
        if (target->site->prop != nullptr) motion.prop = reading.ink->set->find_prop(target->site->prop->id);
        if (target->site->prop == nullptr) motion.target = target->site->figure.actor;
    }
    if (chart.get<bool>(reading, "errand") && reading.site->prop != nullptr) {
        motion.errand = true;
        motion.prop = reading.ink->set->find_prop(reading.site->prop->id);
    }
    if (motion.travels && !motion.flies && !reading.site->is_a_stop()) {
        const scene::Set& set = *reading.ink->set;
        motion.curve =
            motion.curve.mapped([&](const Vec3& p, double) { return Vec3(p.x(), set.floor_at(p), p.z()); });
    }
    return motion;
}

/// A cut that changed nothing, such as one at a dash that was no tick, leaves one motion and not two.
bool extends(Motion& motion, const Motion& next) {
    if (!motion.travels || motion.flies || next.action != motion.action || !next.ticks.empty()) return false;
    std::vector<Vec3> points = motion.curve.points();
    points.insert(points.end(), next.curve.points().begin(), next.curve.points().end());
    motion.curve = Curve(points);
    motion.to = next.to;
    return true;
}

scene::Attachment attachment_to(const Draft& draft, const Site& site) {
    const std::optional<StrokePoint>& anchor = site.figure.anchor;
    if (site.is_a_stop() && anchor) return {{draft.scene.strokes[anchor->stroke].id, anchor->share}};
    if (site.prop != nullptr) return {{site.prop->id}};
    if (!anchor) return {{site.member->id}, site.part};
    return {{draft.scene.strokes[anchor->stroke].id, anchor->share}, site.part};
}

/// What a chart makes of a stroke, in terms that outlast the chart and the draft.
struct Verdict {
    struct Piece {
        Motion motion;
        Figure arrival;  ///< if it travels
        std::optional<scene::PostureId> posture;
    };
    std::vector<Piece> pieces;  ///< none if it is not read
    Figure figure;              ///< that it is drawn on
    std::optional<std::size_t> figure_number;
    scene::Attachment on;
    std::optional<std::size_t> used_prop;
    std::optional<std::size_t> used_stop;
    std::vector<std::string> others;
};

/// What its rule gives, or else what its action's file says.
std::optional<scene::PostureId> posture_left_by(const Draft& draft, const StrokeChart& chart,
                                                const Symbol& reading) {
    const scene::ActionLibrary& actions = *draft.stage.actions;
    if (const auto given = actions.find_posture(chart.get<std::string>(reading, "posture"))) return given;
    const std::optional<scene::ActionId> action = actions.find(reading.kind);
    return action ? actions[*action].effects.posture : std::nullopt;
}

Verdict judge(const Draft& draft, const InkedStroke& stroke, const Setting& setting) {
    const StrokeChart chart(draft, stroke, setting);
    const std::vector<const Symbol*> chosen = chart.choose();
    if (chosen.empty()) return {};
    const Site& site = *chosen.front()->site;
    Verdict verdict{.figure = site.figure,
                    .figure_number = site.number,
                    .on = attachment_to(draft, site),
                    .others = chart.others(chosen)};
    for (const Symbol* reading : chosen) {
        verdict.pieces.push_back(
            {motion_of(chart, *reading), chart.arrival(*reading), posture_left_by(draft, chart, *reading)});
    }
    if (const auto* used = chart.get<const Symbol*>(*chosen.back(), "use");
        used && used->site && used->site->prop) {
        verdict.used_prop = draft.stage.set.find_prop(used->site->prop->id);
        if (used->site->is_a_stop()) verdict.used_stop = used->site->number;
    }
    return verdict;
}

void add_site(scene::Recipe& recipe, const Draft& draft, const Site& site) {
    const Figure& figure = site.figure;
    recipe.add(site.number, figure.actor, figure.mark, figure.posture, figure.passing, figure.loose,
               figure.time, figure.vehicle);
    recipe.add(draft.members[figure.actor], bool(draft.has_set_off[figure.actor]));
    site.prop != nullptr ? recipe.add(draft.stage.set.find_prop(site.prop->id), *site.prop)
                         : recipe.add(false);
    figure.anchor ? recipe.add(figure.anchor->stroke, figure.anchor->share,
                               draft.scene.strokes[figure.anchor->stroke].id)
                  : recipe.add(false);
}

/// All that a chart is given.
scene::Recipe recipe_of(const Draft& draft, const InkedStroke& stroke, const Setting& setting) {
    const scene::Stroke& pins = *stroke.whole.source;
    scene::Recipe recipe("verdict",
                         draft.stage.set.fingerprint_in(scene::box_round(stroke.whole.curve.points(), 0.5)),
                         stroke.whole.stroke, pins.points, stroke.whole.curve.front());
    recipe.add(pins.times, pins.pixel, pins.as, pins.actor, pins.target,
               pins.on ? pins.on->part : std::nullopt, setting.attached, setting.overrule_shape);
    std::vector<Site> targets = draft.props_near(stroke.whole.curve.back());
    if (const auto pinned = pins.target ? draft.site_at({*pins.target}) : std::nullopt)
        targets.push_back(*pinned);
    for (const auto& [stop, prop] : draft.stops) {
        if (prop.id == pins.target) targets.push_back(draft.site_of(stop));
    }
    for (const std::vector<Site>* sites : {&setting.figures, &setting.bodies, &std::as_const(targets)}) {
        recipe.add(sites->size());
        for (const Site& site : *sites) add_site(recipe, draft, site);
    }
    for (const Ink& piece : stroke.pieces) {
        recipe.add(piece.from, piece.dashes);
        for (const std::size_t dash : piece.dashes) {
            recipe.add(draft.scene.strokes[dash].points);
            for (const Site& site : draft.sites_near({draft.strokes[dash].whole.curve.front()}, 1))
                add_site(recipe, draft, site);
        }
    }
    return recipe;
}

void add_to_draft(Draft& draft, std::size_t stroke, const Verdict& verdict) {
    ParseTree& tree = draft.tree;
    std::vector<std::size_t>& numbers = draft.motions_of[stroke];
    std::size_t figure = verdict.figure_number ? *verdict.figure_number : draft.add_figure(verdict.figure);

    for (auto [motion, arrival, posture] : verdict.pieces) {
        motion.figure = figure;
        for (const std::size_t tick : motion.ticks) {
            tree.readings[tick].label = "tick";
            tree.readings[tick].actor = verdict.figure.actor;
        }
        if (motion.travels && draft.stops.contains(figure)) {
            figure = add_route(draft, std::move(motion));
            continue;
        }
        if (!numbers.empty() && extends(tree.motions.back(), motion)) {
            tree.figures[figure] = arrival;
            draft.drawn_marks[figure] = tree.figures[figure].mark;
            continue;
        }
        if (motion.travels) {
            motion.result = figure = draft.add_figure(arrival);
            draft.has_set_off[verdict.figure.actor] = true;
        } else if (posture) {
            Figure changed = numbers.empty() ? verdict.figure : tree.figures[figure];
            changed.posture = *posture;
            changed.time.reset();
            if (!changed.passing) changed.anchor = {stroke, 1};
            motion.result = figure = draft.add_figure(changed, figure);
        }
        numbers.push_back(tree.motions.size());
        tree.motions.push_back(std::move(motion));
    }

    if (verdict.used_prop) figure = end_at_prop(draft, stroke, *verdict.used_prop, verdict.used_stop);
    const bool is_a_person = !draft.stops.contains(figure);

    Reading& reading = tree.readings[stroke];
    for (const std::size_t number : numbers) {
        const Motion& motion = tree.motions[number];
        reading.label += (reading.label.empty() ? "" : ", ") + motion.action;
        if (motion.travels && !motion.flies && is_a_person) draft.path_index.add(number, motion.curve);
    }
    if (tree.motions.back().result && is_a_person)
        draft.figure_index.add(figure, tree.figures[figure].mark.at);
    reading.actor = verdict.figure.actor;
    reading.others = verdict.others;
    reading.on = verdict.on;
    reading.reason.clear();  // it may have been tried as a sign
    reading.overhead.reset();
}

/// Null if it fits nothing.
std::shared_ptr<const Verdict> verdict_on(const Draft& draft, const InkedStroke& stroke, Setting setting) {
    if (setting.figures.empty()) return nullptr;
    setting.bodies = bodies_at_the_end(draft, stroke.whole);
    for (const bool overrule_shape : {false, true}) {
        if (overrule_shape && !stroke.whole.source->as) break;
        setting.overrule_shape = overrule_shape;
        // A scene's own rules and actions are read afresh each time, and may have changed.
        const auto make = [&] { return judge(draft, stroke, setting); };
        const bool is_kept =
            scene::Memo::current() != nullptr && !draft.scene.rules && draft.scene.actions.empty();
        const auto verdict = is_kept ? remembered(recipe_of(draft, stroke, setting), make)
                                     : std::make_shared<const Verdict>(make());
        if (!verdict->pieces.empty()) return verdict;
    }
    return nullptr;
}

bool read_on(Draft& draft, const InkedStroke& stroke, Setting setting) {
    const std::shared_ptr<const Verdict> verdict = verdict_on(draft, stroke, std::move(setting));
    if (verdict) add_to_draft(draft, stroke.whole.stroke, *verdict);
    return verdict != nullptr;
}

/// Reads a path where it is. It takes its turn at the figure that it is pinned on.
bool read_apart(Draft& draft, const InkedStroke& stroke, Site pinned) {
    const std::optional<Site> own = figure_of_its_own(draft, stroke.whole, pinned);
    const auto found = own ? verdict_on(draft, stroke, {.figures = {*own}, .attached = true}) : nullptr;
    if (!found || !found->pieces.front().motion.travels) return false;
    // A loop round two people starts far from the one whose hug it is.
    if (const Loop& loop = stroke.whole.shape.loop;
        !stroke.whole.source->as && loop.sweep > scene::radians(270) &&
        scene::level(loop.centre - pinned.figure.mark.at).norm() < loop.radius) {
        const auto in_place = verdict_on(draft, stroke, {.figures = {pinned}, .attached = true});
        if (in_place && in_place->pieces.front().motion.target && !in_place->pieces.front().motion.travels)
            return false;
    }
    Verdict verdict = *found;
    const std::size_t figure = verdict.figure_number.emplace(draft.add_figure(own->figure, pinned.number));
    draft.tree.figures[figure].mark = draft.drawn_marks[figure] = own->figure.mark;
    pinned.part = scene::Part::feet;
    verdict.on = attachment_to(draft, pinned);
    add_to_draft(draft, stroke.whole.stroke, verdict);
    return true;
}

bool add_sign(Draft& draft, const Overhead& ink) {
    const std::optional<SignReading> sign = read_sign(draft, ink);
    if (!sign) return false;
    const scene::ActionLibrary& actions = *draft.stage.actions;
    const std::optional<scene::ActionId> action = actions.find(sign->motion.action);
    Verdict verdict{.pieces = {{.motion = sign->motion}},
                    .figure = ink.figure.figure,
                    .figure_number = ink.figure.number,
                    .on = {attachment_to(draft, ink.figure).anchor, scene::Part::feet},
                    .used_prop = sign->used_prop};
    if (action && !sign->used_prop) verdict.pieces[0].posture = actions[*action].effects.posture;
    if (sign->used_prop) {
        const Site prop = draft.site_of_prop(*sign->used_prop, verdict.figure.mark.at);
        if (prop.is_a_stop()) verdict.used_stop = prop.number;
    }
    add_to_draft(draft, ink.stroke, verdict);
    Reading& reading = draft.tree.readings[ink.stroke];
    reading.label = sign->label;
    reading.overhead = draft.tree.motions.back().figure;
    return true;
}

}  // namespace

bool read_as_a_sign(Draft& draft, std::size_t stroke) {
    const std::optional<Overhead> ink =
        draft.scene.strokes[stroke].on ? std::nullopt : find_overhead(draft, stroke);
    return ink && add_sign(draft, *ink);
}

bool read_stroke(Draft& draft, std::size_t number, bool insist) {
    const InkedStroke& stroke = draft.strokes[number];
    const scene::Stroke& pins = *stroke.whole.source;
    if (pins.on) {
        std::optional<Site> figure = draft.site_at(pins.on->anchor);
        if (figure && figure->is_a_stop() && figure->figure.anchor && pins.on->part)
            figure = rider_at(draft, *figure->number, pins);
        if (!figure) return false;
        if (pins.when && figure->prop == nullptr) {
            figure->figure = {.actor = figure->figure.actor,
                              .mark = {pins.when->at, scene::radians(pins.when->facing)},
                              .time = pins.when->time};
            figure->posture = draft.stage[scene::standing].name;
            figure->number.reset();
        }
        if (const Overhead ink{number, *figure}; is_meant_as_a_sign(draft, ink)) {
            if (pins.on->part) return add_sign(draft, ink);
            // With no part named, what the ink is on or goes round comes first, as it does with no pin.
            if (looks_like_a_sign(draft, number))
                return read_on(draft, stroke, {.figures = {*figure}}) || add_sign(draft, ink);
        }
        const std::optional<Vec3> offset = way_to_figure(stroke.whole, *figure);
        // A loop that has been left behind is a turn, unless it is pinned as a path.
        if ((!offset || pins.as) && read_apart(draft, stroke, *figure)) return true;
        return read_on(draft, offset ? shifted(stroke, *offset) : stroke,
                       {.figures = {*figure}, .attached = true});
    }
    if (draft.stage.cast.empty()) return false;
    if (read_on(draft, stroke, {figures_around(draft, stroke.whole)})) return true;
    if (!insist || !pins.actor) return false;
    if (const auto ink = find_overhead(draft, number); ink && looks_like_a_sign(draft, number))
        return add_sign(draft, *ink);
    return read_on(draft, stroke, {.figures = nearest_figure(draft, stroke.whole), .attached = true});
}

std::string explain_unread(const Draft& draft, std::size_t number) {
    const InkedStroke& stroke = draft.strokes[number];
    const scene::Stroke& pins = *stroke.whole.source;
    if (draft.stage.cast.empty()) return "there is no actor to perform it";

    if (stroke.crosses && draft.is_read(*stroke.crosses)) {
        return fmt::format(
            "it was nearly a tick on \"{}\", but a tick is under 0.5 m long, away from the path's ends, and "
            "alone or in a pair; this is {:.2f} m",
            draft.scene.strokes[*stroke.crosses].id, stroke.whole.curve.length());
    }
    std::vector<std::string_view> actions;
    for (const Rule& rule : draft.grammar.rules) {
        if (!rule.phrase) actions.push_back(rule.head);
    }
    for (const scene::StagedProp& prop : draft.stage.set.props) {
        for (const scene::Kind::Use& use : prop.kind->uses) actions.push_back(use.verb);
    }
    if (pins.as && std::ranges::count(actions, *pins.action()) == 0) {
        if (draft.stage.actions->find(*pins.as))
            return fmt::format("it is pinned as \"{}\", which needs {}", *pins.as,
                               draft.stage.actions->find_prop_verb(*pins.as) ? "a prop that has that verb"
                                                                             : "the words of a direction");
        return fmt::format("it is pinned as \"{}\", which is no action{}", *pins.as,
                           scene::suggestion(*pins.as, actions));
    }
    Setting setting{.figures = figures_around(draft, stroke.whole), .keep_far = true};
    for (const Site& site : nearest_figure(draft, stroke.whole)) setting.figures.push_back(site);
    if (pins.on) {
        const std::optional<Site> figure = draft.site_at(pins.on->anchor);
        if (!figure) return fmt::format("it is drawn on \"{}\", which is not read", pins.on->anchor.of);
        if (pins.actor && *pins.actor != figure->member->id) {
            return fmt::format("it is pinned to \"{}\", but drawn on {}", *pins.actor, figure->member->name);
        }
        setting = {.figures = {*figure}, .attached = true};
    }
    setting.bodies = bodies_at_the_end(draft, stroke.whole);
    return StrokeChart(draft, stroke, setting).nearest_miss();
}

}  // namespace cueline::grammar
