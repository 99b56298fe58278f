#include "grammar/sketch_vocabulary.h"

#include <algorithm>
#include <map>
#include <utility>

#include "grammar/cuts.h"
#include "grammar/engine/symbol.h"
#include "grammar/ink.h"
#include "scene/easing.h"

namespace cueline::grammar {
namespace {

using scene::Part;
using scene::pi;
using scene::radians;

/// A symbol as a measure sees it. A rule may ask any symbol for any measure, so what it lacks is a blank.
struct Subject {
    const Ink& ink;
    const Site& site;

    explicit Subject(const Symbol* symbol)
        : ink(symbol && symbol->ink ? *symbol->ink : no_ink()),
          site(symbol && symbol->site ? *symbol->site : nobody()) {}

    const Loop& loop() const { return ink.shape.loop; }
    double floor() const { return site.figure.mark.at.y(); }
    Vec3 local_end() const { return site.figure.mark.to_local(ink.curve.back()); }

private:
    static const Ink& no_ink() {
        static const scene::Stroke stroke;
        static const scene::Set set;
        static const Ink ink{.source = &stroke, .set = &set, .shape = shape_of({})};
        return ink;
    }
    static const Site& nobody() {
        static const scene::CastMember member = [] {
            scene::CastMember blank;
            blank.parts.emplace_back().fill(Vec3::Zero());
            return blank;
        }();
        static const Site site{.member = &member};
        return site;
    }
};

template <class T>
using Stored = std::conditional_t<std::is_same_v<T, Subject>, const Symbol*, T>;

template <class T>
Type type_of() {
    return Type(Value(std::in_place_type<Stored<T>>).index());
}

/// Wraps a plain function, taking the types that rules are checked against from its signature.
template <class Result, class... Parameters>
Function measure(Result (*function)(Parameters...)) {
    const auto call = [function]<std::size_t... i>(std::span<const Value> arguments,
                                                   std::index_sequence<i...>) {
        return function(
            std::decay_t<Parameters>(std::get<Stored<std::decay_t<Parameters>>>(arguments[i]))...);
    };
    return {{type_of<std::decay_t<Parameters>>()...},
            type_of<Result>(),
            [call](std::span<const Value> arguments) {
                return Value(call(arguments, std::index_sequence_for<Parameters...>()));
            }};
}

bool holds(const Ink& ink, const Vec3& point) {
    const Loop& loop = ink.shape.loop;
    const Vec3 axis = loop.level() ? Vec3(std::copysign(1.0, loop.normal.y()) * Vec3::UnitY()) : loop.normal;
    return winding(ink.shape.outline.points(), point, axis) >= std::max(radians(125), 0.55 * loop.sweep);
}

bool holds_all(Subject s, std::initializer_list<Part> parts) {
    return std::ranges::all_of(parts, [&](Part part) { return holds(s.ink, s.site.place_of(part)); });
}

/// 1 if the figure stands in the very middle of the ink, and 0 if the ink passes over them.
double centred(Subject s) {
    double least = HUGE_VAL;
    double greatest = 1e-9;
    for (const Vec3& point : s.ink.shape.outline.points()) {
        const double distance = scene::level(point - s.site.figure.mark.at).norm();
        least = std::min(least, distance);
        greatest = std::max(greatest, distance);
    }
    return least / greatest;
}

/// The angle swept, positive to the figure's left. Near a whole turn, it is a whole turn.
double turning(Subject s) {
    const double whole_turns = 2 * pi * std::round(s.loop().sweep / (2 * pi));
    const bool whole = whole_turns > 0 && std::abs(s.loop().sweep - whole_turns) <= radians(50);
    const Vec3 normal = scene::turned(s.loop().normal, -s.site.figure.mark.facing);
    const double sense = s.loop().level()              ? normal.y()
                         : std::abs(normal.z()) > 0.05 ? normal.z()
                                                       : normal.x();
    return std::copysign(whole ? whole_turns : s.loop().sweep, sense);
}

/// A stroke's first piece starts from a figure at rest, and each other from where the piece before ends.
bool leads_on(Subject feet, Subject piece) {
    if (piece.ink.from == 0) return feet.site.after == nullptr && !feet.site.figure.passing;
    return feet.site.after != nullptr && feet.site.after->to == piece.ink.from;
}

double greatest_clearance(Subject s) {
    double greatest = -HUGE_VAL;
    for (const Vec3& point : s.ink.shape.outline.points())
        greatest = std::max(greatest, clearance(*s.ink.set, point));
    return greatest;
}

/// How far the middle of the ink hangs below its ends, over the distance between those. A cap's is negative.
double sag(Subject s) {
    const scene::Curve& curve = s.ink.curve;
    const double depth = (curve.front().y() + curve.back().y()) / 2 - curve.at(0.5).y();
    return depth / std::max((curve.back() - curve.front()).norm(), 1e-6);
}

/// The height of the tallest prop whose top the middle of the ink skims. 0 if there is none.
double skims(Subject s) {
    double tallest = 0;
    const std::vector<Vec3> middle = s.ink.curve.slice(0.25, 0.75).samples(0.05);
    for (const scene::StagedProp& prop : s.ink.set->props) {
        const scene::Block bounds = prop.bounds(prop.start);
        const auto is_just_over = [&](const Vec3& point) {
            return bounds.offset_on_plan(point).isZero() &&
                   std::abs(point.y() - bounds.base.at.y() - bounds.size.y()) < 0.3;
        };
        if (!prop.is_terrain() && std::ranges::any_of(middle, is_just_over) &&
            !bounds.offset_on_plan(s.ink.curve.back()).isZero() &&
            !bounds.offset_on_plan(s.ink.curve.front()).isZero())
            tallest = std::max(tallest, bounds.size.y());
    }
    return tallest;
}

double to_other_hand(Subject s) {
    const Part other = s.site.part == Part::left_hand ? Part::right_hand : Part::left_hand;
    return (s.ink.curve.back() - s.site.place_of(other)).norm();
}

void add_ink_measures(std::map<std::string, Function, std::less<>>& to) {
    to["start"] = measure(+[](Subject s) { return s.ink.curve.front(); });
    to["end"] = measure(+[](Subject s) { return s.ink.curve.back(); });
    to["length"] = measure(+[](Subject s) { return s.ink.curve.length(); });
    to["extent"] = measure(+[](Subject s) { return s.ink.shape.extent; });
    to["drop"] = measure(+[](Subject s) { return s.ink.curve.front().y() - s.ink.curve.back().y(); });
    to["rise"] = measure(+[](Subject s) {
        return std::min(greatest_clearance(s),
                        s.ink.shape.top - std::max(s.ink.curve.front().y(), s.ink.curve.back().y()));
    });
    to["clearance"] =
        measure(+[](Subject s) { return std::min(greatest_clearance(s), s.ink.shape.top - s.floor()); });
    to["landing_gap"] = measure(
        +[](Subject s) { return s.ink.curve.back().y() - s.ink.set->surface_at(s.ink.curve.back()); });
    to["sag"] = measure(sag);
    to["pen_speed"] = measure(+[](Subject s) {
        const std::vector<double>& times = s.ink.source->times;
        return times.empty() ? 0 : s.ink.curve.length() / std::max(times.back() - times.front(), 1e-3);
    });
    to["skims"] = measure(skims);
    to["is_first"] = measure(+[](Subject s) { return s.ink.from == 0; });
    to["is_last"] = measure(+[](Subject s) { return s.ink.to == 1; });
    to["wiggle"] = measure(+[](Subject s) { return s.ink.wiggle; });
    to["middle"] = measure(+[](Subject s) { return middle_of(s.ink); });
    to["loops"] = measure(+[](Subject s) { return double(s.ink.shape.loops); });
    to["swings"] = measure(+[](Subject s) { return double(s.ink.shape.zigzag.swings); });
    to["upright_swings"] = measure(+[](Subject s) { return s.ink.shape.zigzag.upright; });
    to["centre"] = measure(+[](Subject s) { return s.loop().centre; });
    to["radius"] = measure(+[](Subject s) { return s.loop().radius; });
    to["sweep"] = measure(+[](Subject s) { return s.loop().sweep; });
    to["roundness"] = measure(+[](Subject s) { return s.loop().roundness; });
    to["level"] = measure(+[](Subject s) { return s.loop().level(); });
    to["pin"] = measure(+[](Subject s) { return s.ink.source->action().value_or(""); });
    to["marks"] =
        measure(+[](Subject t, Subject s) { return std::ranges::count(s.ink.dashes, t.ink.stroke) > 0; });
    to["drawn_before"] = measure(+[](Subject a, Subject b) { return a.ink.stroke < b.ink.stroke; });
    to["same_stroke"] = measure(+[](Subject a, Subject b) { return a.ink.stroke == b.ink.stroke; });
    to["snap"] =
        measure(+[](Subject s, Vec3 point, double favourite) { return snap(s.ink.curve, point, favourite); });
}

void add_figure_measures(std::map<std::string, Function, std::less<>>& to) {
    using enum Part;
    to["part"] = measure(+[](Subject s) { return terminal_for(s.site.part); });
    to["at_axis"] =
        measure(+[](Subject s) { return s.site.part == feet || s.site.part == hips || s.site.part == head; });
    to["passing"] = measure(+[](Subject s) { return s.site.figure.passing; });
    to["ghostly"] = measure(+[](Subject s) { return s.site.figure.anchor ? 1.0 : 0.0; });
    to["posture_now"] = measure(+[](Subject s) { return std::string(s.site.posture); });
    to["same_actor"] = measure(+[](Subject a, Subject b) { return a.site.member == b.site.member; });
    to["gap"] =
        measure(+[](Subject s, Vec3 point) { return s.site.distance(point) / s.site.member->scale(); });
    to["leads_on"] = measure(leads_on);
    to["top"] = measure(+[](Subject s) { return s.ink.shape.top - s.floor(); });
    to["end_height"] = measure(+[](Subject s) { return s.local_end().y(); });
    to["end_ahead"] = measure(+[](Subject s) { return s.local_end().z(); });
    to["end_away"] = measure(+[](Subject s) { return scene::level(s.local_end()).norm(); });
    to["to_other_hand"] = measure(to_other_hand);
    to["side"] = measure(+[](Subject s) {
        return scene::turned(s.ink.curve.direction(0, 0.5), -s.site.figure.mark.facing).x() < -1e-6 ? -1.0
                                                                                                    : 1.0;
    });
    to["holds"] = measure(+[](Subject s) { return holds(s.ink, s.site.place()); });
    to["holds_part"] = measure(+[](Subject s, Subject p) { return holds(s.ink, p.site.place()); });
    to["holds_both_feet"] = measure(+[](Subject s) { return holds_all(s, {left_foot, right_foot}); });
    to["holds_whole_body"] = measure(+[](Subject s) {
        return holds_all(s, {chest, hips}) && (holds_all(s, {left_knee}) || holds_all(s, {right_knee}));
    });
    to["off_plane"] = measure(+[](Subject s, Subject p) {
        return std::abs(s.loop().normal.dot(p.site.place() - s.loop().centre));
    });
    to["to_the_head"] =
        measure(+[](Subject s, Vec3 point) { return (point - s.site.place_of(head)).norm(); });
    to["to_a_hand"] = measure(+[](Subject s, Vec3 point) {
        return std::min((point - s.site.place_of(left_hand)).norm(),
                        (point - s.site.place_of(right_hand)).norm());
    });
    to["usable"] = measure(+[](Subject s) {
        return s.site.prop != nullptr &&
               std::ranges::count(s.site.prop->kind->uses, false, &scene::Kind::Use::is_implied) > 0;
    });
    to["is"] = measure(+[](Subject s, const std::string& trait) {
        return s.site.prop != nullptr && s.site.prop->kind->is(trait);
    });
    to["loose"] = measure(+[](Subject s) { return s.site.prop != nullptr && s.site.prop->kind->is_loose(); });
    to["can_travel"] = measure(+[](Subject s) { return s.site.is_a_stop(); });
    to["held"] = measure(+[](Subject s) { return s.site.prop != nullptr && !s.site.prop->holder.empty(); });
    to["held_by"] = measure(+[](Subject s, Subject who) {
        return s.site.prop != nullptr && s.site.prop->holder == who.site.member->id;
    });
    to["centred"] = measure(centred);
    to["turning"] = measure(turning);
}

Vocabulary make_vocabulary() {
    Vocabulary vocabulary{
        .terminals = {"stroke", "piece", "dash", "tie", "lead", "curve", "camera", "prop", "body", "feet",
                      "foot", "knee", "hips", "chest", "head", "elbow", "hand", "head_sign"},
        .attributes = {{"travels", false},
                       {"flies", false},
                       {"pace", std::string("walk")},
                       {"posture", std::string()},
                       {"curve", scene::Curve()},
                       {"angle", 0.0},
                       {"stance", 0.0},
                       {"repeats", 1.0},
                       {"target", static_cast<const Symbol*>(nullptr)},
                       {"use", static_cast<const Symbol*>(nullptr)},
                       {"errand", false},
                       {"bare", false},
                       {"means", std::string()},
                       {"first", 0.0},
                       {"second", 0.0}},
        .distance = [](const Symbol& symbol, const Vec3& point) {
            if (symbol.site != nullptr) return symbol.site->distance(point);
            return Subject(&symbol).ink.curve.nearest(point).distance;
        }};
    auto& functions = vocabulary.functions;
    add_ink_measures(functions);
    add_figure_measures(functions);
    functions["abs"] = measure(+[](double x) { return std::abs(x); });
    functions["ramp"] = measure(scene::ramp);
    functions["inside"] = measure(+[](double share) { return share > 0 && share < 1 ? 1.0 : 0.0; });
    functions["choose"] =
        measure(+[](bool first, const std::string& a, const std::string& b) { return first ? a : b; });
    return vocabulary;
}

}  // namespace

const Vocabulary& sketch_vocabulary() {
    static const Vocabulary vocabulary = make_vocabulary();
    return vocabulary;
}

std::string terminal_for(std::optional<Part> part) {
    if (!part) return "body";
    const std::string_view name = name_of(*part);
    return std::string(name.substr(name.find('_') + 1));
}

double snap(const scene::Curve& curve, const Vec3& point, double favourite) {
    constexpr double pull_of_an_end = 0.15;  // metres
    constexpr double pull_of_the_favourite = 0.04;
    const scene::Curve::Nearest nearest = curve.nearest(point);
    const auto to_end = [&](double end) { return (curve.at(end) - point).norm(); };
    const double other = 1 - favourite;
    const double end = to_end(favourite) - pull_of_the_favourite <= to_end(other) ? favourite : other;
    return to_end(end) <= nearest.distance + std::min(pull_of_an_end, 0.2 * curve.length()) ? end
                                                                                            : nearest.share;
}

}  // namespace cueline::grammar
