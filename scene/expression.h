// The words for faces and hands that files and rigs share. Both blend linearly, and are at rest at zero.
#pragma once

#include <Eigen/Core>

#include "scene/anatomy.h"

namespace cueline::scene {

/// One thing that a face can do, from 0 to 1.
enum class Feature : std::uint8_t {
    // The eyes, to the owner's own left and right.
    look_left,
    look_right,
    look_up,
    look_down,

    // The lids.
    blink,
    wide,
    squint,  ///< the lower ones rise
    glare,   ///< the upper ones slant down toward the nose
    droop,   ///< and away from it
    heavy,   ///< they are half shut

    brow_raise,
    brow_knit,
    brow_worry,  ///< the inner ends rise

    // With the lips together.
    smile,
    frown,
    smirk,

    // With the lips apart. These give way to speech.
    grin,
    snarl,
    gape,
    grimace,

    // The shapes of speech, as in "father", "bed", "bit", "go", "boot", "map", "five" and "sit".
    aa,
    ee,
    ih,
    oh,
    oo,
    pp,
    ff,
    ss,

    blush,
};
template <>
inline constexpr auto names<Feature> = std::to_array<std::string_view>(
    {"look_left", "look_right", "look_up",    "look_down", "blink",      "wide",  "squint", "glare",
     "droop",     "heavy",      "brow_raise", "brow_knit", "brow_worry", "smile", "frown",  "smirk",
     "grin",      "snarl",      "gape",       "grimace",   "aa",         "ee",    "ih",     "oh",
     "oo",        "pp",         "ff",         "ss",        "blush"});

struct Face {
    using Weights = Eigen::Matrix<double, count_of<Feature>, 1>;
    Weights weights = Weights::Zero();

    /// Radians by which the eyes have turned when a `look_` feature is 1.
    static constexpr double farthest_across = 0.7;
    static constexpr double farthest_up = 0.5;

    double& operator[](Feature feature) { return weights[Eigen::Index(feature)]; }
    double operator[](Feature feature) const { return weights[Eigen::Index(feature)]; }

    /// Those from `first` to `last`.
    auto between(Feature first, Feature last) {
        return weights.segment(Eigen::Index(first), Eigen::Index(last) - Eigen::Index(first) + 1);
    }

    /// The eyes' pitch, which is positive downward, and their yaw, from the way that the head faces.
    Eigen::Vector3d gaze() const;
    void look(double pitch, double yaw);

    /// From 0 to 1.
    double mouth_opening() const;
};

/// How far the thumb, the forefinger and the other three are closed, from -1 (straight) through 0 (relaxed)
/// to 1 (a fist); and how far they are spread, from -1 to 1.
using HandShape = Eigen::Vector4d;

enum class Hand : std::uint8_t { relaxed, flat, open, fist, point, grip };
template <>
inline constexpr auto names<Hand> =
    std::to_array<std::string_view>({"relaxed", "flat", "open", "fist", "point", "grip"});

HandShape shape_of(Hand hand);

/// Closed round something that is so many metres thick, by a hand of the standard size.
HandShape grip_round(double thickness);

}  // namespace cueline::scene
