#include "motionlib/people/face.h"

#include "motionlib/people/colors.h"
#include "motionlib/people/surface.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using scene::Color;
using scene::Feature;

/// Millimetres to the left of the nose, above the Head joint, and off the skin, on an adult's head.
using Spot = Vec3;

constexpr Color ink{0x2a, 0x1c, 0x1c};
constexpr Color white{0xf4, 0xf1, 0xec};

// How far each layer is off the skin. The lids hide the parts of the eye that are not to be seen.
constexpr double eye_white_layer = 0.5;
constexpr double iris_layer = 1.1;
constexpr double lid_layer = 2.3;
constexpr double line_layer = 2.9;
constexpr double brow_layer = 3.4;
constexpr double mouth_layer = 2;

constexpr double eye_x = 37;
constexpr double eye_y = 55;
constexpr double mouth_y = -11;

/// The face as it is seen from the front. It has the same vertices whatever it does.
class Drawing {
public:
    Drawing(const scene::Appearance& appearance, const scene::Face& face, Detail detail)
        : looks_(appearance), face_(face), detail_(detail), skin_(color_of(appearance.skin)) {
        for (const Side side : both_sides) {
            side_ = side;
            draw_eye();
            draw_lids();
            draw_brow();
            if (detail != Detail::far) draw_cheek();
        }
        side_ = left;
        draw_mouth();
    }

    std::vector<Spot> spots;
    std::vector<Color> colors;
    std::vector<std::array<std::uint32_t, 3>> triangles;

private:
    /// `rows(u)` gives spots from the top down, for `u` from -1 at the nose to 1 at the ear. The columns
    /// crowd together at the ends, where outlines curve most.
    template <class Rows>
    void band(std::optional<Color> color, int finest, Rows rows) {
        const int columns = std::max(2, finest * std::array{1, 2, 5}[scene::index(detail_)] / 5);
        for (int column = 0; column <= columns; ++column) {
            const auto places = rows(-std::cos(scene::pi * column / columns));
            const auto count = std::uint32_t(places.size());
            for (std::uint32_t row = 0; row < count; ++row) {
                const auto last = std::uint32_t(spots.size());
                const Spot& spot = spots.emplace_back(places[row].cwiseProduct(Vec3(outward(side_), 1, 1)));
                colors.push_back(
                    color.value_or(skin_ * complexion_at({spot.x() / 1000, spot.y() / 1000, 0.09})));
                if (column == 0 || row == 0) continue;
                for (std::array corners : {std::array{last - count - 1, last - count, last},
                                           std::array{last - count - 1, last, last - 1}}) {
                    if (side_ == right) std::swap(corners[1], corners[2]);
                    triangles.push_back(corners);
                }
            }
        }
    }

    /// 1 in the middle of a band, and 0 at its ends.
    static double bulge(double u) { return std::sqrt(std::max(1 - u * u, 0.0)); }

    void oval(Color color, int finest, const Spot& centre, double half_width, double half_height) {
        band(color, finest, [&](double u) {
            const Spot middle = centre + Spot(half_width * u, 0, 0);
            const Spot rise(0, half_height * bulge(u), 0);
            return std::array<Spot, 3>{middle + rise, middle, middle - rise};
        });
    }

    /// A line through `path(u)` that is `width(u)` thick.
    template <class Path, class Width>
    void line(Color color, int finest, Path path, Width width) {
        band(color, finest, [&](double u) {
            const Spot half(0, width(u) / 2, 0);
            return std::array<Spot, 2>{path(u) + half, path(u) - half};
        });
    }

    double eye_size() const {
        return looks_.is_child() ? 1.08 : looks_.kind == scene::BodyKind::man ? 0.94 : 1;
    }

    /// Of the opening between the lids.
    Spot lid(double u, bool is_upper) const {
        using enum Feature;
        const double shut = -4.5;
        const double open = is_upper ? 11 + 7.5 * face_[wide] - 8.5 * face_[heavy] - 1.5 * face_[squint] -
                                           face_[glare] * (4.5 - 7 * u) - face_[droop] * (3 + 6 * u) -
                                           4 * face_[look_down] + 2 * face_[look_up]
                                     : -10 - 4.5 * face_[wide] + 7.5 * face_[squint];
        const double rest = is_upper ? 11 : -10;
        const double height =
            (open + face_[blink] * (shut - rest)) * std::pow(bulge(u), is_upper ? 0.9 : 1.1);
        return {eye_x + 17 * u * eye_size(),
                eye_y + (height + (looks_.is_female() ? 1.2 * u : 0)) * eye_size(), 0};
    }

    void draw_eye() {
        using enum Feature;
        oval(white, 10, {eye_x, eye_y + 1, eye_white_layer}, 21, 21);
        const Spot centre(eye_x - 0.8 + 9.5 * outward(side_) * (face_[look_left] - face_[look_right]),
                          eye_y + 0.8 + 6.5 * (face_[look_up] - face_[look_down]), iris_layer);
        const double radius = (10.8 - 2 * face_[wide]) * eye_size();
        const bool is_fair =
            looks_.skin <= scene::SkinTone::fair && looks_.hair_color >= scene::HairColor::red;
        const Color iris = is_fair ? Color{0x45, 0x72, 0x8c} : Color{0x5a, 0x38, 0x22};
        oval(detail_ == Detail::near ? iris : blend(iris, ink, 0.6), 14, centre, radius, radius);
        if (detail_ != Detail::near) return;
        oval({0x14, 0x10, 0x12}, 10, centre + Spot(0, 0, 0.3), 0.58 * radius, 0.58 * radius);
        oval(white, 6, centre + Spot(-3.2 * outward(side_), 3.4, 0.6), 2.1, 2.1);
    }

    void draw_lids() {
        for (const bool is_upper : {true, false}) {
            band({}, 12, [&](double u) {
                const Spot edge = lid(u, is_upper) + Spot(0, 0, lid_layer);
                const Spot outward(u, (is_upper ? 1 : -1) * bulge(u), 0);
                const Spot rim = Spot(eye_x, eye_y + 1, lid_layer) + 23 * outward;
                std::array<Spot, 4> rows{Spot(eye_x, eye_y + 1, 0.1) + 28 * outward, rim, (rim + edge) / 2,
                                         edge};
                if (!is_upper) std::ranges::reverse(rows);
                return rows;
            });
        }
        const bool has_lashes = looks_.is_female();
        line(
            ink, 12,
            [&](double u) -> Spot {
                return lid(u, true) + Spot(has_lashes ? 1.2 * (u + 1) : 0, 0.6, line_layer);
            },
            [&](double u) { return 1 + 1.5 * bulge(u) + (has_lashes ? 0.9 * (u + 1) : 0); });
        if (detail_ != Detail::near) return;
        line(
            blend(skin_, ink, 0.3), 12,
            [&](double u) -> Spot { return lid(u, false) + Spot(0, 0, line_layer - 0.2); },
            [&](double u) { return 0.8 * bulge(u); });
    }

    void draw_brow() {
        using enum Feature;
        const double thickness = looks_.kind == scene::BodyKind::man ? 6.4 : 4.4;
        const double cocked = side_ == left ? 6 * face_[smirk] : 0;
        line(
            blend(color_of(looks_.hair_color), ink, looks_.skin >= scene::SkinTone::brown ? 0.7 : 0.4), 10,
            [&](double u) -> Spot {
                const double inner = (1 - u) / 2;
                const double arch =
                    4 + 4 * face_[brow_raise] - 3 * face_[brow_knit] - 6.5 * face_[brow_worry];
                return {eye_x + 1 + 20 * u - 4 * inner * (face_[brow_knit] + 0.5 * face_[brow_worry]),
                        eye_y + 24 + 1.5 * inner + arch * (1 - u * u) + 10 * face_[brow_raise] + cocked +
                            face_[brow_knit] * (4 - 18 * inner) + face_[brow_worry] * (17 * inner - 4),
                        brow_layer};
            },
            [&](double u) { return thickness * std::pow(bulge(u), 0.45) * (1 - 0.3 * u); });
    }

    /// A flush, a bag under the eye, and the fold from the nose to the mouth.
    void draw_cheek() {
        using enum Feature;
        oval(blend(skin_, {0xd8, 0x48, 0x48}, 0.3), 10, {51, 14, 1.2}, 15 * face_[blush], 11 * face_[blush]);
        if (detail_ != Detail::near) return;
        const double age = looks_.age == scene::Age::old && !looks_.is_child() ? 1 : 0;
        const Color crease = blend(skin_, ink, 0.25);
        line(
            crease, 8,
            [&](double u) { return Spot(eye_x + 1 + 13 * u, eye_y - 13 - 4.5 * (1 - u * u), line_layer); },
            [&](double u) { return (0.9 * age + 2.2 * face_[heavy]) * bulge(u); });
        line(
            crease, 8,
            [&](double u) { return Spot(29 + 9 * u, 5 - 11 * u + 3.5 * (1 - u * u), mouth_layer - 0.3); },
            [&](double u) { return 2.2 * age * bulge(u); });
    }

    /// The top and the bottom of the gap between the lips.
    std::array<Spot, 2> lips(double u) const {
        using enum Feature;
        const scene::Face& f = face_;
        const double half_width = (looks_.is_child() ? 19 : 22.5) + 7 * f[smile] - 1 * f[frown] +
                                  3 * f[grin] + 4 * f[snarl] - 8 * f[gape] + 5 * f[grimace] - 2 * f[aa] +
                                  3 * f[ee] + 2 * f[ih] - 8 * f[oh] - 12 * f[oo] - 2 * f[pp] + 2 * f[ss];
        const double curve =
            1.5 + 10 * f[smile] - 12 * f[frown] - 4 * f[snarl] - 1.5 * f[gape] - 8 * f[grimace];
        const double middle = mouth_y + curve * (u * u - 0.4) + f[smirk] * (3.5 * u + 3 * u * u);
        const double round = bulge(u);
        const double square = std::pow(round, 0.45);
        const double pointed = round * round;
        const double up = round * (9 * f[gape] + 4 * f[aa] + 6 * f[oh] + 4 * f[oo]) +
                          square * (5 * f[snarl] + 3.5 * f[grimace] + 2 * f[ss]) +
                          pointed * (3 * f[grin] + 2.5 * f[ee] + 2 * f[ih] + 2.5 * f[ff]);
        const double down = round * (12 * f[grin] + 19 * f[gape] + 16 * f[aa] + 9 * f[ee] + 5.5 * f[ih] +
                                     12 * f[oh] + 5 * f[oo]) +
                            square * (6 * f[snarl] + 9 * f[grimace] + 3 * f[ss]) + pointed * 1.5 * f[ff];
        const double seam = 0.5 + 0.7 * round;
        const double x = half_width * u + 2 * f[smirk];
        return {Spot(x, middle + up + seam, mouth_layer), Spot(x, middle - down - seam, mouth_layer)};
    }

    void draw_mouth() {
        using enum Feature;
        const scene::Face& f = face_;
        const auto teeth = [&](double u) {
            return std::pow(bulge(u), 1.3) * (6.5 * f[grin] + 4 * f[gape] + 4.5 * f[aa] + 5 * f[ee] +
                                              4 * f[ih] + 2.5 * f[oh] + 4 * f[ff]) +
                   std::pow(bulge(u), 0.6) * (5.2 * f[snarl] + 4.5 * f[grimace] + 2.8 * f[ss]);
        };
        const auto lower_teeth = [&](double u) {
            return std::pow(bulge(u), 0.6) * (4.8 * f[snarl] + 3 * f[grimace] + 2 * f[ss]);
        };
        const auto tongue = [&](double u) {
            return std::pow(bulge(u), 3) * (3.5 * f[grin] + 7 * f[gape] + 6 * f[aa] + 2 * f[ee] + 4 * f[oh]);
        };
        const double fullness =
            (looks_.kind == scene::BodyKind::woman ? 1.5 : 1) * (1 + 0.6 * f[oo] - 0.55 * f[pp]);
        const Color lip =
            blend(skin_, {0xb4, 0x40, 0x48}, looks_.kind == scene::BodyKind::woman ? 0.55 : 0.25);
        const Color dark{0x48, 0x1a, 0x1e};
        // From the top of the upper lip down, each stripe has its colour and its lower edge.
        const std::array stripes{lip, dark, white, dark, dark, Color{0xc0, 0x58, 0x5e}, white, dark, lip};
        const auto edges = [&](double u) {
            const auto [top, bottom] = lips(u);
            const Spot up = Spot::UnitY();
            const Spot gums = top - 0.45 * up;
            const Spot floor = bottom + (0.45 + lower_teeth(u)) * up;
            return std::array<Spot, 10>{top + 1.9 * fullness * bulge(u) * up,
                                        top,
                                        gums,
                                        gums - teeth(u) * up,
                                        (gums + floor + (tongue(u) - teeth(u)) * up) / 2,
                                        floor + tongue(u) * up,
                                        floor,
                                        bottom + 0.45 * up,
                                        bottom,
                                        bottom - 3 * fullness * bulge(u) * up};
        };
        for (std::size_t i = 0; i < stripes.size(); ++i)
            band(stripes[i], 15, [&](double u) { return std::array{edges(u)[i], edges(u)[i + 1]}; });
    }

    const scene::Appearance& looks_;
    const scene::Face& face_;
    Detail detail_;
    Color skin_;
    Side side_ = left;
};

/// Where a spot is on the head, and the normal there.
std::pair<Vec3, Vec3> laid_on(const Form& form, const Spot& spot) {
    const double millimetre = form.head_size / 1000;
    Vec3 place = form.at(joint::head) + millimetre * Vec3(spot.x(), spot.y(), 120);
    for (int step = 0; step < 12; ++step) place.z() -= form.skull(place);
    const Vec3 normal = normal_of(std::cref(form.skull), place, 2 * millimetre);
    return {place + millimetre * spot.z() * normal, normal};
}

}  // namespace

Color complexion_at(const Vec3& place) {
    const auto near = [&](const Vec3& centre, double radius) {
        return scene::ease((Vec3(std::abs(place.x()), place.y(), place.z()) - centre).norm(), radius, 0);
    };
    const double warmth = 0.45 * near({0.05, 0.012, 0.08}, 0.036) + 0.7 * near({0, 0.018, 0.118}, 0.026) +
                          0.7 * near({0.097, 0.04, 0}, 0.028);
    return scene::blend({0xff, 0xff, 0xff}, {0xfa, 0xd6, 0xd0}, std::min(warmth, 1.0));
}

scene::Mesh face_piece(const Form& form, Detail detail) {
    const Drawing rest(form.appearance, {}, detail);
    scene::Mesh mesh{.colors = rest.colors, .triangles = rest.triangles};
    for (const Spot& spot : rest.spots) {
        const auto [place, normal] = laid_on(form, spot);
        mesh.positions.emplace_back(place.cast<float>());
        mesh.normals.emplace_back(normal.cast<float>());
        mesh.skin.push_back({{joint::head}, {1}});
    }
    for (std::size_t feature = 0; feature < scene::count_of<Feature>; ++feature) {
        scene::Face face;
        face[Feature(feature)] = 1;
        const Drawing changed(form.appearance, face, detail);
        scene::Morph& morph = mesh.morphs.emplace_back(scene::Morph{std::string(name_of(Feature(feature)))});
        morph.shifts.assign(rest.spots.size(), Eigen::Vector3f::Zero());
        for (std::size_t i = 0; i < rest.spots.size(); ++i) {
            if (changed.spots[i] != rest.spots[i])
                morph.shifts[i] = laid_on(form, changed.spots[i]).first.cast<float>() - mesh.positions[i];
        }
    }
    return mesh;
}

}  // namespace cueline::motionlib
