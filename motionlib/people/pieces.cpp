#include "motionlib/people/pieces.h"

#include "motionlib/body/rig.h"
#include "motionlib/people/face.h"
#include "motionlib/people/skirt.h"
#include "motionlib/people/surface.h"
#include "motionlib/people/weights.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using scene::Mesh;

// Metres by which each garment stands off the skin.
constexpr double bottom_cloth = 0.004;
constexpr double top_cloth = 0.011;
constexpr double coat_cloth = 0.019;
constexpr double tuck = 0.03;  // by which what is underneath goes on past an edge

/// How a piece is made at its finest.
struct Pattern {
    Distance solid;
    Eigen::AlignedBox3d box;
    Distance region;  ///< of the surface that is kept; all of it, if empty
    double cell = 0;
    std::size_t triangles = 0;
    Hang hang = Hang::close;
    bool is_one_of_a_pair = false;
};

/// With every joint bent, so that simplifying leaves rings of vertices where the skin has to fold.
std::vector<float> places_when_bent(const Form& form, const Mesh& mesh) {
    ik::Pose pose = ik::rest_pose(form.body.skeleton);
    for (const Side side : both_sides) {
        const auto bend = [&](int joint, const Euler& degrees) {
            pose.rotations[on_side(side, joint)] = sided(side, rotation_of(degrees * scene::radians(1)));
        };
        bend(joint::left_arm, {0, -10, -70});
        bend(joint::left_forearm, {0, -70, 0});
        bend(joint::left_hand, {0, 0, -30});
        bend(joint::left_up_leg, {-45, 0, 6});
        bend(joint::left_leg, {70, 0, 0});
        bend(joint::left_toe, {-30, 0, 0});
    }
    for (const int vertebra : {joint::spine, joint::spine1, joint::spine2})
        pose.rotations[vertebra] = rotation_of({scene::radians(12), 0, 0});
    std::vector<float> places(3 * mesh.positions.size());
    std::vector<float> normals(places.size());
    const scene::HandShape grip = shape_of(scene::Hand::grip);
    PosedSkin(form.armature, form.body, pose, {{grip, grip}}).deform(mesh, places, normals);
    return places;
}

Mesh made_from(const Pattern& pattern, const Form& form, Detail detail) {
    constexpr std::array coarseness{2.4, 1.6, 1.0};
    constexpr std::array share_of_triangles{0.085, 0.24, 1.0};
    Mesh mesh = surface_of(pattern.solid, pattern.box, pattern.cell * coarseness[scene::index(detail)]);
    if (pattern.region) trim(mesh, pattern.region);
    if (mesh.triangles.empty()) return {};
    for (const Eigen::Vector3f& place : mesh.positions)
        mesh.skin.push_back(weights_at(form, place.cast<double>(), pattern.hang));
    simplify(mesh, places_when_bent(form, mesh),
             std::size_t(double(pattern.triangles) * share_of_triangles[scene::index(detail)]));
    if (!pattern.is_one_of_a_pair) return mesh;
    Mesh other = mesh;
    other.transform(Eigen::Affine3d(Eigen::Scaling(-1.0, 1.0, 1.0)));
    for (scene::SkinWeights& weights : other.skin) weights = mirrored(weights);
    append(mesh, other);
    return mesh;
}

Eigen::AlignedBox3d grown(const Eigen::AlignedBox3d& box, double by) {
    return {box.min().array() - by, box.max().array() + by};
}

// The edges of garments. Each of these is positive on the side that is bare.

double past_the_neckline(const Form& form, const Vec3& place) {
    const bool is_scooped = form.appearance.kind == scene::BodyKind::woman;
    const Vec3 local = form.from(joint::neck, place) - Vec3(0, 0, is_scooped ? 0.035 : 0.022);
    return (is_scooped ? 0.08 : 0.068) - Vec3(local.x(), std::min(local.y(), 0.0), 0.9 * local.z()).norm();
}

double past_the_cuff(const Form& form, const Vec3& place) {
    const bool is_short = form.appearance.top == scene::Top::t_shirt && !form.appearance.coat;
    const Vec3 on_the_left(std::abs(place.x()), place.y(), place.z());
    return std::min(form.from(joint::left_arm, on_the_left).x() -
                        (is_short ? 0.56 * form.body.upper_arm : form.body.arm() - 0.022),
                    form.trunk(place) - form.arm(place));
}

double waistline(const Form& form) {
    return form.at(joint::hips).y() + (form.appearance.bottom == scene::Bottom::skirt ? 0.035 : -0.01);
}

/// Under a skirt, the thighs have its colour, so that a knee that pushes through it does not show.
double trouser_hem(const Form& form) {
    if (form.appearance.bottom == scene::Bottom::trousers) return form.at(joint::left_foot).y() + 0.012;
    return form.at(joint::left_leg).y() + (form.appearance.bottom == scene::Bottom::skirt ? 0.12 : 0.07);
}

/// It opens in a V over the chest, and is not quite closed below that.
double in_the_coats_opening(const Form& form, const Vec3& place) {
    const double half = 0.022 + 0.24 * std::max(place.y() - form.at(joint::spine1).y() - 0.04, 0.0);
    return std::min(half - std::abs(place.x()), place.z());
}

double upper_body(const Form& form, const Vec3& place) {
    return melted(form.trunk(place), form.arm(place) + 0.005, 0.022);
}

double lower_body(const Form& form, const Vec3& place) {
    return melted(form.trunk(place), form.leg(place), 0.025);
}

Eigen::AlignedBox3d upper_bounds(const Form& form) {
    return grown(form.trunk.bounds(true).merged(form.arm.bounds(true)), 0.04);
}

Distance head_of(const Form& form) {
    return [&form, features = form.shape("nose_and_ears")](const Vec3& place) {
        const double head = melted(form.skull(place), features(place), 0.008 * form.head_size);
        return melted(head, melted(form.neck(place), form.trunk(place), 0.025), 0.012);
    };
}

}  // namespace

Mesh head_piece(const Form& form, Detail detail) {
    Eigen::AlignedBox3d box = grown(form.skull.bounds(true), 0.025);
    box.min().y() = form.at(joint::neck).y() - 0.13;
    Mesh mesh = made_from({.solid = head_of(form),
                           .box = box,
                           .region =
                               [&](const Vec3& place) {
                                   return std::min(-past_the_neckline(form, place) - tuck,
                                                   form.skull(place) - form.trunk(place));
                               },
                           .cell = 0.004 * form.head_size,
                           .triangles = 3000},
                          form, detail);
    for (const Eigen::Vector3f& place : mesh.positions)
        mesh.colors.push_back(complexion_at(form.in_the_head(place.cast<double>())));
    return mesh;
}

Mesh arms_piece(const Form& form, Detail detail) {
    Eigen::AlignedBox3d box = form.hand.bounds(false);
    if (past_the_cuff(form, form.at(joint::left_forearm)) > 0) box.extend(form.arm.bounds(false));
    return made_from(
        {.solid = [&](const Vec3& place) { return melted(form.arm(place), form.hand(place), 0.008); },
         .box = grown(box, 0.04),
         .region = [&](const Vec3& place) { return -past_the_cuff(form, place) - tuck; },
         .cell = 0.0035,
         .triangles = past_the_cuff(form, form.at(joint::left_forearm)) > 0 ? 1500U : 1100U,
         .is_one_of_a_pair = true},
        form, detail);
}

Mesh legs_piece(const Form& form, Detail detail) {
    if (form.appearance.bottom == scene::Bottom::trousers) return {};
    Eigen::AlignedBox3d box = grown(form.leg.bounds(false), 0.01);
    box.min().x() = 0.02;
    return made_from({.solid = std::cref(form.leg),
                      .box = box,
                      .region = [&](const Vec3& place) { return place.y() - trouser_hem(form) - tuck; },
                      .cell = 0.011,
                      .triangles = 600,
                      .is_one_of_a_pair = true},
                     form, detail);
}

Mesh hair_piece(const Form& form, Detail detail) {
    const Field hair = form.shape(std::string("hair_").append(name_of(form.appearance.hair)));
    if (hair.empty()) return {};
    const bool has_a_hat = form.appearance.hat != scene::Hat::none;
    return made_from(
        {.solid =
             [&](const Vec3& place) {
                 // A hat presses it flat.
                 const Vec3 local = form.in_the_head(place);
                 const double room = 0.006 + 0.9 * std::max(0.1 + 0.15 * local.z() - local.y(), 0.0);
                 return has_a_hat ? std::max(hair(place), form.skull(place) - room) : hair(place);
             },
         .box = grown(hair.bounds(true), 0.01),
         .region = [&](const Vec3& place) { return -form.skull(place) - 0.005; },
         .cell = 0.005 * form.head_size,
         .triangles = 2200,
         .hang = Hang::hair},
        form, detail);
}

Mesh beard_piece(const Form& form, Detail detail) {
    if (!form.appearance.beard) return {};
    const Field beard = form.shape("beard");
    return made_from({.solid = [&](const Vec3& place) { return form.skull(place) - 0.0012; },
                      .box = grown(form.skull.bounds(true), 0.01),
                      .region = std::cref(beard),
                      .cell = 0.004,
                      .triangles = detail == Detail::near ? 900U : 1500U},
                     form, detail);
}

Mesh hat_piece(const Form& form, Detail detail) {
    const Field hat = form.shape(std::string("hat_").append(name_of(form.appearance.hat)));
    if (hat.empty()) return {};
    // Seen edge on, a thin brim is nearer than its field says.
    return made_from({.solid = [&](const Vec3& place) { return 0.2 * hat(place); },
                      .box = hat.bounds(true),
                      .cell = (detail == Detail::near ? 0.005 : 0.004) * form.head_size,
                      .triangles = 1200,
                      .hang = Hang::hair},
                     form, detail);
}

Mesh top_piece(const Form& form, Detail detail) {
    const bool is_under_a_coat = form.appearance.coat;
    const auto region = [&](const Vec3& place) {
        const double bare =
            std::max({past_the_neckline(form, place), past_the_cuff(form, place),
                      std::min(waistline(form) - place.y(), form.arm(place) - form.trunk(place))});
        return is_under_a_coat ? std::max(bare, -in_the_coats_opening(form, place) - tuck) : bare;
    };
    Mesh mesh = made_from({.solid = [&](const Vec3& place) { return upper_body(form, place) - top_cloth; },
                           .box = upper_bounds(form),
                           .region = region,
                           .cell = 0.012,
                           .triangles = is_under_a_coat ? 500U : 3200U},
                          form, detail);
    if (detail != Detail::far) hem(mesh, 0.016);
    return mesh;
}

Mesh coat_piece(const Form& form, Detail detail) {
    if (!form.appearance.coat) return {};
    const Field collar = form.shape("collar");
    const double waist = form.at(joint::spine).y();
    const auto cloth = [&](const Vec3& place) {
        const double slack = std::lerp(coat_cloth, 0.013, scene::ease(std::abs(place.x()), 0.12, 0.25));
        return melted(upper_body(form, place) - slack, collar(place), 0.008);
    };
    const auto region = [&](const Vec3& place) {
        return std::max({past_the_neckline(form, place), past_the_cuff(form, place),
                         in_the_coats_opening(form, place),
                         std::min(waist - tuck - place.y(), form.arm(place) - form.trunk(place))});
    };
    Mesh mesh = made_from(
        {.solid = cloth, .box = upper_bounds(form), .region = region, .cell = 0.011, .triangles = 3200}, form,
        detail);
    hem(mesh, 0.016);
    append(mesh,
           draped({.over = [&](const Vec3& place) { return lower_body(form, place) - coat_cloth - 0.003; },
                   .top = waist,
                   .bottom = form.at(joint::left_leg).y() + 0.11,
                   .flare = 0.07,
                   .gap = scene::radians(10)},
                  form, detail));
    return mesh;
}

Mesh bottom_piece(const Form& form, Detail detail) {
    const double top = waistline(form) + tuck;
    const auto cloth = [&](const Vec3& place) {
        // It is drawn in under the top.
        return lower_body(form, place) -
               std::lerp(bottom_cloth, -0.003, scene::ease(place.y(), top - 0.08, top - tuck));
    };
    Eigen::AlignedBox3d box = grown(form.trunk.bounds(true).merged(form.leg.bounds(true)), 0.02);
    box.max().y() = top + tuck;
    Mesh mesh = made_from(
        {.solid = cloth,
         .box = box,
         .region =
             [&](const Vec3& place) { return std::max(place.y() - top, trouser_hem(form) - place.y()); },
         .cell = 0.012,
         .triangles = form.appearance.bottom == scene::Bottom::trousers ? 2400U : 1300U},
        form, detail);
    hem(mesh, 0.016);
    if (form.appearance.bottom != scene::Bottom::skirt) return mesh;
    append(mesh, draped({.over = [&](const Vec3& place) { return cloth(place) - 0.005; },
                         .top = top,
                         .bottom = form.at(joint::left_leg).y() + 0.05,
                         .flare = form.appearance.coat ? 0.04 : 0.08},
                        form, detail));
    return mesh;
}

Mesh shoes_piece(const Form& form, Detail detail) {
    const Field shoe = form.shape("shoe");
    const double floor = form.at(joint::left_foot).y() - form.body.ankle_height;
    return made_from(
        {.solid = [&](const Vec3& place) { return -melted(-shoe(place), place.y() - floor, 0.008); },
         .box = shoe.bounds(false),
         .cell = 0.007,
         .triangles = 420,
         .is_one_of_a_pair = true},
        form, detail);
}

}  // namespace cueline::motionlib
