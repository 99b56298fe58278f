// What the drawings of one sign have in common, and how far another drawing is from that.
#pragma once

#include "grammar/signs/contour.h"
#include "grammar/signs/pattern.h"
#include "scene/geometry.h"

namespace cueline::grammar {

/// One drawing, in the forms in which it is compared.
struct Glyph {
    Contour contour;
    std::optional<Pattern> pattern;
};

/// The points are in any units, with y up. None if they are all in one place.
std::optional<Glyph> glyph_of(std::span<const scene::Vec2> points);

class SignShape {
public:
    explicit SignShape(std::span<const std::vector<scene::Vec2>> examples);

    /// Forgives more, the more its examples differ. That suits examples which are all meant as one shape.
    SignShape with_the_leeway_of_its_examples() &&;

    /// To the nearest example. It is infinite if there is none.
    double distance_to(const Glyph& drawn) const;

    /// The greatest distance at which a drawing is this shape.
    static constexpr double tolerance = 0.37;

private:
    std::vector<Glyph> examples_;
    bool is_a_pattern_ = false;
    double leeway_ = 1;  ///< by which distances are divided
};

}  // namespace cueline::grammar
