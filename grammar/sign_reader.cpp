#include "grammar/sign_reader.h"

#include <fmt/format.h>

#include "grammar/engine/chart.h"
#include "grammar/signs/sign_book.h"
#include "grammar/sketch_grammar.h"
#include "scene/entries.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

// Metres.
constexpr double widest_dot = 0.03;
constexpr double handicap_in_passing = 0.25;  // a figure at rest is the likelier one to be drawn over

/// Ink on an upper floor is not over the head of one who stands beneath it.
bool is_in_the_air(const Ink& ink) {
    return std::ranges::any_of(ink.shape.outline.points(), [&](const Vec3& point) {
        return std::abs(point.y() - ink.set->floor_at(point)) > 0.1;
    });
}

bool is_over(const Ink& ink, const Site& figure) {
    return figure.prop == nullptr &&
           is_over_the_head(ink.source->points, figure.place_of(scene::Part::head), figure.member->scale()) &&
           is_in_the_air(ink);
}

bool is_a_dot(const Draft& draft, std::size_t stroke) {
    return draft.strokes[stroke].whole.shape.extent <= widest_dot;
}

/// By the points as they were drawn, since cleaning would round the corners of a small sign.
SignBook::Likeness likeness_of(Draft& draft, std::size_t stroke) {
    if (is_a_dot(draft, stroke)) return {};
    if (!draft.signs) draft.signs = signs_of(draft.scene, *draft.stage.actions);
    const std::vector<Vec3>& points = draft.scene.strokes[stroke].points;
    return *remembered(scene::Recipe("likeness", draft.signs, points),
                       [&] { return draft.signs->look_up(doodle_of(points)); });
}

std::string action_in(const std::string& as) {
    return *scene::Stroke{.as = as}.action();
}

/// Why `as` cannot be given by a sign, as a clause. None if it can.
std::optional<std::string> fault_in(const scene::ActionLibrary& actions, const std::string& as) {
    const std::optional<scene::ActionId> id = actions.find(action_in(as));
    if (id ? can_be_signed(actions[*id]) : actions.find_prop_verb(as).has_value()) return std::nullopt;
    return fmt::format(
        "\"{}\", which is {}", as,
        id ? "only ever a part of another action" : "no action" + scene::suggestion(as, actions.names()));
}

std::string why_no_sign(const Draft& draft, const Overhead& ink, const SignBook::Likeness& likeness) {
    const std::string where = fmt::format("over {}'s head", ink.figure.member->name);
    if (is_a_dot(draft, ink.stroke))
        return fmt::format("it is a dot {}, and no action is pinned on it", where);
    const std::string nearly = likeness.distance < 1.25 * SignShape::tolerance
                                   ? fmt::format(", though it is a little like that for \"{}\"", likeness.as)
                                   : "";
    return fmt::format("it is {}, but is no known sign{}; it can be taught as one", where, nearly);
}

/// The pinned prop, or else the nearest that has the verb. One that the verb would change comes first.
std::optional<std::size_t> prop_with_verb(const Draft& draft, const Overhead& ink, const std::string& verb) {
    const std::optional<std::string>& pinned = draft.scene.strokes[ink.stroke].target;
    std::optional<std::size_t> best;
    std::pair least(true, HUGE_VAL);
    for (std::size_t i = 0; i < draft.stage.set.props.size(); ++i) {
        const scene::StagedProp& prop = draft.stage.set.props[i];
        const scene::Kind::Use* use = prop.kind->use(verb);
        if (use == nullptr || pinned.value_or(prop.id) != prop.id) continue;
        const auto effect = use->effect();
        const std::pair rank(
            (effect && prop.start.is(effect->first) == effect->second) || !prop.holder.empty(),
            prop.bounds(prop.start).distance(ink.figure.figure.mark.at));
        if (rank < least) least = rank, best = i;
    }
    return best;
}

/// The action that the cheapest rule makes of a sign with that meaning.
std::optional<std::string> by_the_rules(const Draft& draft, const Overhead& ink, const std::string& meaning) {
    Site head = ink.figure;
    head.part = scene::Part::head;
    Chart chart(draft.grammar, {.tries_rare_rules = false});
    chart.add({.kind = "head", .site = &head, .scale = head.member->scale()});
    chart.add({.kind = "head_sign",
               .cover = {0},
               .ink = &draft.strokes[ink.stroke].whole,
               .attributes = {{"means", meaning}}});
    chart.close();
    const Symbol* best = nullptr;
    for (const Symbol* each : chart.readings()) {
        if (each->faults.empty() && (best == nullptr || each->cost < best->cost)) best = each;
    }
    if (best == nullptr) return std::nullopt;
    return best->kind == sign_rule ? meaning : best->kind;
}

}  // namespace

std::optional<Overhead> find_overhead(const Draft& draft, std::size_t stroke) {
    const Ink& ink = draft.strokes[stroke].whole;
    Eigen::AlignedBox3d box;
    for (const Vec3& point : ink.source->points) box.extend(point);
    const Vec3 middle = box.center();
    std::optional<Overhead> best;
    double least = HUGE_VAL;
    // The head of one who lies down is far from their feet.
    for (const Site& site : draft.sites_near({middle}, (reach_of_a_sign + 1.8) * draft.greatest_scale)) {
        if (ink.source->actor.value_or(site.member->id) != site.member->id || !is_over(ink, site)) continue;
        const double gap = scene::level(site.place_of(scene::Part::head) - middle).norm() +
                           (site.figure.passing ? handicap_in_passing : 0);
        // Of two in one place, it is the later.
        if (gap - 1e-7 * double(site.number.value_or(0)) >= least) continue;
        least = gap - 1e-7 * double(site.number.value_or(0));
        best = {stroke, site};
    }
    return best;
}

bool is_meant_as_a_sign(const Draft& draft, const Overhead& overhead) {
    const Ink& ink = draft.strokes[overhead.stroke].whole;
    const Site& figure = overhead.figure;
    if (figure.prop != nullptr || ink.source->actor.value_or(figure.member->id) != figure.member->id)
        return false;
    if (!ink.source->on->part) return is_over(ink, figure);
    const double chest = std::max(figure.place_of(scene::Part::chest).y(), figure.figure.mark.at.y() + 0.2);
    return ink.source->on->part == scene::Part::feet &&
           std::ranges::all_of(ink.source->points, [&](const Vec3& point) { return point.y() > chest; }) &&
           is_in_the_air(ink);
}

bool looks_like_a_sign(Draft& draft, std::size_t stroke) {
    return is_a_dot(draft, stroke) ? draft.scene.strokes[stroke].as.has_value()
                                   : likeness_of(draft, stroke).is_a_match();
}

std::optional<SignReading> read_sign(Draft& draft, const Overhead& ink) {
    const scene::Stroke& pins = draft.scene.strokes[ink.stroke];
    const scene::ActionLibrary& actions = *draft.stage.actions;
    const auto refuse = [&](std::string reason) {
        draft.tree.readings[ink.stroke].reason = std::move(reason);
        draft.tree.readings[ink.stroke].overhead = ink.figure.number.value_or(ink.figure.figure.actor);
        return std::nullopt;
    };
    std::optional<std::string> as = pins.as;
    if (!as) {
        const SignBook::Likeness likeness = likeness_of(draft, ink.stroke);
        if (likeness.is_a_match()) as = by_the_rules(draft, ink, likeness.as);
        if (!as) return refuse(why_no_sign(draft, ink, likeness));
    }
    if (const std::optional<std::string> fault = fault_in(actions, *as))
        return refuse((pins.as ? "it is pinned as " : "it is the sign for ") + *fault);

    SignReading reading{.motion = {.action = action_in(*as),
                                   .stroke = ink.stroke,
                                   .curve = scene::Curve({ink.figure.place_of(scene::Part::head)}),
                                   .part = scene::Part::head,
                                   .is_bare = true},
                        .label = *as};
    const std::optional<scene::ActionId> id = actions.find(reading.motion.action);
    const std::optional<std::size_t> pinned_prop = draft.stage.set.find_prop(pins.target.value_or(""));
    const bool is_only_a_verb = !id || actions[*id].is_only_a_prop_verb();
    if (is_only_a_verb || (actions[*id].prop_verb && (actions[*id].prop || pinned_prop)))
        reading.used_prop = prop_with_verb(draft, ink, *as);
    if (is_only_a_verb && !reading.used_prop)
        return refuse(fmt::format("it stands for \"{}\", which needs a prop that has that verb", *as));
    if (reading.used_prop) reading.motion.part = scene::Part::right_hand;
    reading.motion.prop = pinned_prop;
    if (pins.target) reading.motion.target = scene::find_entry(draft.scene.actors, *pins.target);
    return reading;
}

void check_taught_signs(Draft& draft) {
    for (const scene::Sign& sign : draft.scene.signs) {
        if (const std::optional<std::string> fault = fault_in(*draft.stage.actions, sign.as))
            draft.tree.diagnostics.push_back(
                scene::warning(scene::Code::odd_value, {sign.id},
                               fmt::format("sign \"{}\" stands for {}", sign.id, *fault)));
    }
}

}  // namespace cueline::grammar
