#include "motionlib/body/mannequin.h"

#include "motionlib/body/rig.h"
#include "motionlib/body/track.h"

namespace cueline::motionlib {
namespace {

using scene::pi;

enum Shade : std::uint8_t { limb_shade, joint_shade, eye_shade };
constexpr scene::Color unlit{0x1c, 0x1a, 0x22};

/// An ellipse across a part, in metres at the standard height.
struct Section {
    double along = 0;
    double wide = 0;  ///< half its size along the first axis across
    double deep = 0;  ///< and along the second
    double shift_wide = 0;
    double shift_deep = 0;
};

/// A part as it lies on the left of the body, from its joint.
struct Loft {
    int joint = 0;
    Vec3 along;
    Vec3 wide;
    std::vector<Section> sections;  ///< the first and the last are points
    Shade shade = limb_shade;
    int sides = 14;
    int rings_between = 1;
    Vec3 offset = Vec3::Zero();
};

Loft ball(int joint, double radius, Shade shade = joint_shade, const Vec3& offset = Vec3::Zero(),
          int sides = 12) {
    Loft loft{joint, Vec3::UnitY(), Vec3::UnitX(), {}, shade, sides, 0, offset};
    for (int i = 0; i <= sides / 2; ++i) {
        const double angle = 2 * pi * i / sides;
        loft.sections.push_back(
            {-radius * std::cos(angle), radius * std::sin(angle), radius * std::sin(angle)});
    }
    return loft;
}

// The second axis across is `wide` crossed with `along`: forward for the trunk, and backward for the legs.
// clang-format off
std::vector<Loft> trunk_lofts() {
    using namespace joint;
    const Vec3 up = Vec3::UnitY();
    const Vec3 x = Vec3::UnitX();
    return {
        {hips, up, x, {{-0.135}, {-0.125, 0.05, 0.05}, {-0.075, 0.138, 0.098, 0, -0.012}, {-0.01, 0.156, 0.106, 0, -0.012},
                       {0.06, 0.137, 0.092, 0, -0.002}, {0.13, 0.122, 0.085, 0, 0.004}, {0.22, 0.136, 0.098, 0, 0.008},
                       {0.33, 0.158, 0.113, 0, 0.012}, {0.42, 0.168, 0.099, 0, 0.002}, {0.478, 0.158, 0.07, 0, -0.01},
                       {0.52, 0.07, 0.05, 0, -0.014}, {0.53, 0, 0, 0, -0.014}}, limb_shade, 20},
        {neck, up, x, {{-0.04}, {-0.03, 0.05, 0.046}, {0.04, 0.041, 0.043, 0, 0.006}, {0.11, 0.042, 0.045, 0, 0.012}, {0.12}}, joint_shade, 12, 0},
        {head, up, x, {{-0.052, 0, 0, 0, 0.052}, {-0.043, 0.027, 0.028, 0, 0.047}, {-0.01, 0.057, 0.066, 0, 0.024},
                       {0.04, 0.073, 0.089, 0, 0.008}, {0.09, 0.078, 0.096, 0, 0.002}, {0.135, 0.066, 0.08}, {0.166, 0.036, 0.044}, {0.175}}, limb_shade, 18},
        {head, up, x, {{0.01, 0, 0, 0, 0.094}, {0.018, 0.014, 0.018, 0, 0.097}, {0.045, 0.008, 0.012, 0, 0.095}, {0.075, 0, 0, 0, 0.092}}, limb_shade, 8},
    };
}

std::vector<Loft> left_side() {
    using namespace joint;
    const Vec3 x = Vec3::UnitX();
    const Vec3 down = -Vec3::UnitY();
    const Vec3 z = Vec3::UnitZ();
    return {
        ball(head, 0.0115, eye_shade, {0.03, 0.068, 0.083}, 8),
        ball(left_arm, 0.051, joint_shade, {-0.004, 0, 0}),
        {left_arm, x, z, {{0.01}, {0.03, 0.044, 0.044}, {0.085, 0.049, 0.048}, {0.17, 0.044, 0.041}, {0.26, 0.033, 0.033}, {0.275}}},
        ball(left_forearm, 0.035),
        {left_forearm, x, z, {{0.012}, {0.028, 0.034, 0.032}, {0.08, 0.041, 0.037}, {0.17, 0.031, 0.026}, {0.238, 0.025, 0.02}, {0.246}}},
        ball(left_hand, 0.023, joint_shade, Vec3::Zero(), 10),
        {left_hand, x, z, {{0.008}, {0.02, 0.028, 0.017}, {0.06, 0.041, 0.018}, {0.1, 0.042, 0.014, 0, -0.002},
                           {0.14, 0.037, 0.011, 0, -0.012}, {0.168, 0.024, 0.008, 0, -0.024}, {0.176, 0, 0, 0, -0.029}}, limb_shade, 10},
        {left_hand, Vec3(0.76, -0.3, 0.58).normalized(), Vec3(0, 0.888, 0.459),
         {{0}, {0.012, 0.015, 0.018}, {0.055, 0.011, 0.012}, {0.08, 0.009, 0.009}, {0.088}}, limb_shade, 8, 0, {0.025, -0.004, 0.014}},
        ball(left_up_leg, 0.071),
        {left_up_leg, down, x, {{-0.01}, {0.02, 0.07, 0.072}, {0.1, 0.08, 0.085, 0.002, -0.004}, {0.23, 0.068, 0.074, 0, -0.006},
                                {0.35, 0.052, 0.055}, {0.392, 0.044, 0.046}, {0.405}}},
        ball(left_leg, 0.049),
        {left_leg, down, x, {{0.015}, {0.032, 0.043, 0.045}, {0.125, 0.053, 0.059, 0, 0.012}, {0.25, 0.04, 0.043, 0, 0.007},
                             {0.36, 0.028, 0.031}, {0.402, 0.028, 0.03}, {0.41}}},
        ball(left_foot, 0.032, joint_shade, Vec3::Zero(), 10),
        {left_foot, z, -x, {{-0.066, 0, 0, 0, -0.048}, {-0.055, 0.025, 0.025, 0, -0.048}, {-0.01, 0.035, 0.036, 0, -0.039},
                            {0.05, 0.04, 0.032, 0, -0.043}, {0.125, 0.046, 0.022, 0, -0.053}, {0.146, 0.036, 0.017, 0, -0.053}, {0.15, 0, 0, 0, -0.053}}, limb_shade, 12},
        {left_toe, z, -x, {{-0.016, 0, 0, 0, -0.006}, {-0.005, 0.044, 0.02, 0, -0.006}, {0.035, 0.042, 0.016, 0, -0.011},
                           {0.06, 0.026, 0.011, 0, -0.014}, {0.068, 0, 0, 0, -0.015}}, limb_shade, 12},
    };
}
// clang-format on

class Builder {
public:
    explicit Builder(const Body& body)
        : body_(body), rest_(ik::forward_kinematics(body.skeleton, ik::rest_pose(body.skeleton))) {}

    void add(const Loft& loft, Side side) {
        using Shape = Eigen::Matrix<double, 5, 1>;
        Track<Shape> profile;
        for (int i = 0; const Section& s : loft.sections)
            profile.add(i++, Shape(s.along, s.wide, s.deep, s.shift_wide, s.shift_deep));

        scene::Mesh& mesh = meshes_[loft.shade];
        const auto first = std::uint32_t(mesh.positions.size());
        const int joint = loft.joint < joint::left_shoulder ? loft.joint : on_side(side, loft.joint);
        const int gaps = (int(loft.sections.size()) - 1) * (loft.rings_between + 1);
        const Vec3 deep = loft.wide.cross(loft.along);
        for (int ring = 0; ring <= gaps; ++ring) {
            const Shape s = profile.at(double(ring) / (loft.rings_between + 1));
            for (int i = 0; i < (ring == 0 || ring == gaps ? 1 : loft.sides); ++i) {
                const double angle = 2 * pi * i / loft.sides;
                const Vec3 local = loft.offset + s[0] * loft.along +
                                   (s[3] + s[1] * std::cos(angle)) * loft.wide +
                                   (s[4] + s[2] * std::sin(angle)) * deep;
                add_vertex(mesh, joint, rest_[joint].position + sided(side, local) * body_.scale);
            }
        }
        const auto vertex = [&](int ring, int i) {
            return first +
                   (ring == 0 ? 0 : 1 + (ring - 1) * loft.sides + (ring == gaps ? 0 : i % loft.sides));
        };
        for (int ring = 0; ring < gaps; ++ring) {
            for (int i = 0; i < loft.sides; ++i) {
                if (ring > 0)
                    add_triangle(mesh, {vertex(ring, i), vertex(ring + 1, i), vertex(ring, i + 1)}, side);
                if (ring + 1 < gaps)
                    add_triangle(mesh, {vertex(ring, i + 1), vertex(ring + 1, i), vertex(ring + 1, i + 1)},
                                 side);
            }
        }
    }

    scene::Meshes finish() {
        for (scene::Mesh& mesh : meshes_) mesh.smooth_normals();
        return std::move(meshes_);
    }

private:
    void add_vertex(scene::Mesh& mesh, int joint, const Vec3& place) const {
        scene::SkinWeights skin{{std::uint16_t(joint)}, {1}};
        if (joint == joint::hips) {
            // The trunk hands over from each vertebra to the next as it passes the joint between them.
            const auto above = [&](int i) {
                return float(
                    scene::ease(place.y() - rest_[i].position.y(), -0.07 * body_.scale, 0.07 * body_.scale));
            };
            skin = {{joint::hips, joint::spine, joint::spine1, joint::spine2},
                    {1 - above(1), above(1) - above(2), above(2) - above(3), above(3)}};
        }
        mesh.positions.emplace_back(place.cast<float>());
        mesh.skin.push_back(skin);
    }

    static void add_triangle(scene::Mesh& mesh, std::array<std::uint32_t, 3> corners, Side side) {
        if (side == right) std::swap(corners[1], corners[2]);
        mesh.triangles.push_back(corners);
    }

    const Body& body_;
    std::vector<ik::Frame> rest_;
    scene::Meshes meshes_{{.material = {"limbs", unlit, 1}},
                          {.material = {"joints", unlit, 0.74}},
                          {.material = {"eyes", unlit, 0.12}}};
};

}  // namespace

scene::Meshes make_mannequin(const Body& body) {
    Builder builder(body);
    for (const Loft& loft : trunk_lofts()) builder.add(loft, left);
    for (const Side side : both_sides) {
        for (const Loft& loft : left_side()) builder.add(loft, side);
    }
    return builder.finish();
}

}  // namespace cueline::motionlib
