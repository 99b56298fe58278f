#include "grammar/ink.h"

#include <algorithm>
#include <map>

#include "grammar/cuts.h"
#include "grammar/spatial_index.h"
#include "scene/parallel.h"

namespace cueline::grammar {
namespace {

using scene::Curve;

// Metres.
constexpr double jitter_radius = 0.012;
constexpr double longest_hook = 0.14;
constexpr double longest_dash = 1;  // twice a tick, so that a near miss can be explained
constexpr double shortest_crossed = 0.7;
constexpr double side_by_side = 0.55;  // dashes this close make one cut
constexpr double shortest_piece = 0.25;

constexpr std::size_t most_pieces = 400;

/// The share at the start of `curve` that is a hook: a flick as the pen lands, at a sharp angle to the rest.
double hook_share(const Curve& curve) {
    const double longest = std::min(0.07, longest_hook / curve.length());
    double hook = 0;
    double sharpest = std::cos(scene::radians(80));
    constexpr int tries = 12;
    for (int i = 1; i <= tries; ++i) {
        const double share = longest * i / tries;
        const Vec3 flick = curve.at(share) - curve.front();
        const Vec3 onward = curve.at(share + longest) - curve.at(share);
        // Taking the point farthest back keeps the hook's tip, and not the way back from it.
        const double cosine = flick.normalized().dot(onward.normalized());
        const double score = cosine - flick.norm() / curve.length();
        if (cosine < std::cos(scene::radians(80)) && score < sharpest - 1e-9) {
            sharpest = score;
            hook = share;
        }
    }
    return hook;
}

Curve cleaned(const Curve& fitted) {
    if (fitted.length() < 5 * jitter_radius) return fitted;
    // A very long stroke was not drawn to the centimetre, and would take a point for every few millimetres.
    const Curve smooth = fitted.smoothed(
        std::max(std::clamp(fitted.length() / 80, jitter_radius / 3, jitter_radius), fitted.length() / 1500));
    const Curve reversed({smooth.points().rbegin(), smooth.points().rend()});
    return smooth.slice(hook_share(smooth), 1 - hook_share(reversed));
}

Ink stretch_of(const Ink& whole, Span span) {
    if (span.from == 0 && span.to == 1) return whole;
    const Curve curve = whole.curve.slice(span.from, span.to);
    return {whole.source, whole.set, whole.stroke, span.from, span.to, curve, shape_of(curve)};
}

struct Crossing {
    double share = 0;  ///< of the stroke that is crossed
    std::size_t dash = 0;
    double distance = 0;  ///< from the middle of the dash
};

std::optional<Crossing> crossing(const Ink& dash, const Ink& path) {
    const Vec3 middle = dash.curve.at(0.5);
    const Curve::Nearest nearest = path.curve.nearest(middle);
    const Vec3 place = path.curve.at(nearest.share);
    const Vec3 along = path.curve.direction(nearest.share, 0.15);
    const Vec3 chord = dash.curve.back() - dash.curve.front();
    const bool steep = std::abs(along.dot(chord)) < std::cos(scene::radians(40)) * chord.norm();
    const auto aside = [&](const Vec3& point) -> Vec3 { return (point - place).cross(along); };
    const bool through = aside(dash.curve.front()).dot(aside(dash.curve.back())) < 0;
    const bool from_its_end = (dash.curve.front() - path.curve.back()).norm() < 0.35;
    if (!steep || !through || from_its_end || nearest.distance > chord.norm() / 2 + 0.03) return std::nullopt;
    return Crossing{nearest.share, dash.stroke, nearest.distance};
}

/// For each stroke, the dashes that cross it. A dash belongs only to the nearest stroke that it crosses,
/// and does not cut one that is pinned.
std::vector<std::vector<Crossing>> find_crossings(std::vector<InkedStroke>& strokes) {
    const auto is_a_motion = [](const Ink& ink) { return ink.source->pen == scene::Pen::motion; };
    SpatialIndex paths;
    for (const InkedStroke& each : strokes) {
        const Curve& curve = each.whole.curve;
        if (is_a_motion(each.whole) && curve.length() > shortest_crossed &&
            clearance(*each.whole.set, curve.front()) < 0.35) {
            paths.add(each.whole.stroke, curve);
        }
    }
    std::vector<std::vector<Crossing>> crossings(strokes.size());
    for (InkedStroke& dash : strokes) {
        const Ink& ink = dash.whole;
        if (!is_a_motion(ink) || ink.source->as || ink.source->on || ink.curve.length() > longest_dash)
            continue;
        std::optional<Crossing> best;
        for (const std::size_t path : paths.near({ink.curve.at(0.5)}, longest_dash)) {
            if (strokes[path].whole.curve.length() <= ink.curve.length()) continue;
            const std::optional<Crossing> found = crossing(ink, strokes[path].whole);
            if (!found || (best && found->distance > best->distance - 1e-9)) continue;
            best = found;
            dash.crosses = path;
        }
        if (best && !strokes[*dash.crosses].whole.source->as) crossings[*dash.crosses].push_back(*best);
    }
    return crossings;
}

/// The share at which a plain line turns into a scribble that it ends in: much ink in a small place.
std::optional<double> start_of_scribble(const Curve& curve) {
    constexpr double widest = 0.95;  // metres
    constexpr double step = 0.04;
    constexpr double lead = 0.6;  // of the plain line
    std::optional<double> start;
    double densest = 3.5;  // its length over its width
    Eigen::AlignedBox3d box(curve.back());
    for (int steps = 1; steps * step < curve.length() - lead; ++steps) {
        const double share = 1 - steps * step / curve.length();
        const double width = box.extend(curve.at(share)).sizes().maxCoeff();
        if (width > widest) break;
        const bool follows_a_line =
            (curve.at(share) - curve.at(share - lead / curve.length())).norm() > 0.9 * lead;
        if (const double density = steps * step / std::max(width, 0.2); follows_a_line && density > densest) {
            densest = density;
            start = share;
        }
    }
    return start;
}

/// Appends the pieces of a stretch that lies on the floor.
void cut_floor(const Ink& whole, Span span, const std::vector<Crossing>& crossings,
               std::vector<Ink>& pieces) {
    struct Cut {
        double wiggle = -1;  ///< negative if it goes on as it was
        std::vector<std::size_t> dashes;
    };
    std::map<double, Cut> cuts{{span.from, {0}}};
    const auto cut_near = [&](double share, double within) -> Cut& {
        const double margin = within / whole.curve.length();
        const auto found = cuts.lower_bound(share - margin);
        return found != cuts.end() && found->first < share + margin ? found->second : cuts[share];
    };
    for (const Wiggle& wiggle : find_wiggles(whole.curve.slice(span.from, span.to), whole.source->pixel)) {
        cut_near(std::lerp(span.from, span.to, wiggle.span.from), shortest_piece).wiggle = wiggle.width;
        if (wiggle.span.to < 1) cuts[std::lerp(span.from, span.to, wiggle.span.to)].wiggle = 0;
    }
    if (const auto scribble =
            span.to == 1 ? start_of_scribble(whole.curve.slice(span.from, 1)) : std::nullopt) {
        const double share = std::lerp(span.from, 1.0, *scribble);
        cuts.erase(cuts.upper_bound(share - shortest_piece / whole.curve.length()), cuts.end());
        cuts[share].wiggle = 0;
    }
    double previous = -HUGE_VAL;
    for (const Crossing& each : crossings) {
        if (each.share < span.from || (span.to - each.share) * whole.curve.length() < shortest_piece)
            continue;
        const bool paired = (each.share - previous) * whole.curve.length() < side_by_side;
        if (!paired) previous = each.share;
        cut_near(previous, shortest_piece).dashes.push_back(each.dash);
    }
    double wiggle = 0;
    for (auto cut = cuts.begin(); cut != cuts.end(); ++cut) {
        const auto next = std::next(cut);
        Ink& piece =
            pieces.emplace_back(stretch_of(whole, {cut->first, next == cuts.end() ? span.to : next->first}));
        piece.wiggle = wiggle = cut->second.wiggle < 0 ? wiggle : cut->second.wiggle;
        piece.dashes = cut->second.dashes;
    }
}

std::vector<Ink> cut(const Ink& whole, std::vector<Crossing> crossings) {
    if (whole.curve.length() < shortest_piece) return {whole};
    std::ranges::sort(crossings, {}, &Crossing::share);
    std::vector<Ink> pieces;
    double done = 0;
    for (const Span& arch : find_arches(whole.curve, *whole.set)) {
        if (arch.from > done) cut_floor(whole, {done, arch.from}, crossings, pieces);
        pieces.push_back(stretch_of(whole, arch));
        done = arch.to;
        if (pieces.size() > most_pieces) return {whole};
    }
    if (done < 1) cut_floor(whole, {done, 1}, crossings, pieces);
    return pieces.size() > most_pieces ? std::vector{whole} : pieces;
}

}  // namespace

std::vector<InkedStroke> ink_strokes(const scene::Scene& scene, const scene::Set& set) {
    std::vector<InkedStroke> strokes(scene.strokes.size());
    // What is remembered may have been made for another scene.
    const auto adopt = [&](Ink& ink, std::size_t number) {
        ink.source = &scene.strokes[number];
        ink.set = &set;
        ink.stroke = number;
    };
    scene::in_parallel(strokes.size(), [&](std::size_t i) {
        const scene::Stroke& stroke = scene.strokes[i];
        strokes[i] = *remembered(scene::Recipe("ink", stroke.points, stroke.pen), [&] {
            const Curve fitted = Curve::fit(stroke.points);
            const Curve curve = stroke.pen == scene::Pen::cue ? fitted : cleaned(fitted);
            return InkedStroke{fitted, {.curve = curve, .shape = shape_of(curve)}};
        });
        adopt(strokes[i].whole, i);
    });
    const std::vector<std::vector<Crossing>> crossings = find_crossings(strokes);
    scene::in_parallel(strokes.size(), [&](std::size_t i) {
        scene::Recipe recipe("pieces", scene.strokes[i].points, scene.strokes[i].pen, scene.strokes[i].pixel,
                             set.floors);
        for (const Crossing& each : crossings[i]) recipe.add(each.share, each.dash);
        strokes[i].pieces = *remembered(recipe, [&] { return cut(strokes[i].whole, crossings[i]); });
        for (Ink& piece : strokes[i].pieces) adopt(piece, i);
    });
    return strokes;
}

InkedStroke shifted(InkedStroke stroke, const Vec3& offset) {
    Ink& ink = stroke.whole;
    ink.curve = ink.curve.mapped([&](const Vec3& point, double) -> Vec3 { return point + offset; });
    ink.shape = shape_of(ink.curve);
    stroke.pieces = cut(ink, {});
    return stroke;
}

Curve middle_of(const Ink& ink) {
    return ink.wiggle > 0 ? ink.curve.smoothed(wiggle_radius) : ink.curve;
}

}  // namespace cueline::grammar
