// Every curved shape is a profile that is swept round an upright axis. A rounded box is a ball whose four
// quarters have been pulled apart.
#include "scene/piece_mesh.h"

namespace cueline::scene {
namespace {

/// As out from the axis, and up from the middle.
struct ProfilePoint {
    Vec2 at;
    Vec2 normal;
};
using Profile = std::vector<ProfilePoint>;

/// How many faces a quarter of a turn needs to look round. Scenes have hundreds of small pieces.
int faces_in_a_quarter(double radius) {
    return radius < 0.045 ? 2 : radius < 0.25 ? 4 : 6;
}

/// One face with blended normals is enough for a narrow edge.
int faces_in_an_edge(double radius) {
    return radius <= 0 ? 0 : radius < 0.04 ? 1 : faces_in_a_quarter(radius / 2);
}

/// Adds a quarter of a turn, counter-clockwise. Quarter 0 goes from facing down to facing out.
void add_arc(Profile& profile, const Vec2& centre, double radius, int quarter, int faces) {
    faces = std::max(faces, 1);
    for (int i = 0; i <= faces; ++i) {
        const double angle = pi / 2 * (quarter + double(i) / faces);
        const Vec2 normal(std::sin(angle), -std::cos(angle));
        profile.push_back({centre + radius * normal, normal});
    }
}

/// Of a solid cylinder with rounded rims.
Profile drum_profile(double radius, double half_height, double rim, int faces) {
    Profile profile{{{0, -half_height}, {0, -1}}};
    add_arc(profile, {radius - rim, rim - half_height}, rim, 0, faces);
    add_arc(profile, {radius - rim, half_height - rim}, rim, 1, faces);
    profile.push_back({{0, half_height}, {0, 1}});
    return profile;
}

Profile ring_profile(double radius, double tube) {
    Profile profile;
    for (int quarter = 0; quarter < 4; ++quarter)
        add_arc(profile, {radius - tube, 0}, tube, quarter, faces_in_an_edge(tube));
    return profile;
}

Profile bowl_profile(double radius, double half_height, double wall) {
    Profile profile{{{0, -half_height}, {0, -1}}};
    add_arc(profile, {radius, -half_height}, 0, 0, 1);
    for (const int quarter : {1, 2})
        add_arc(profile, {radius - wall / 2, half_height - wall / 2}, wall / 2, quarter, 1);
    for (const Vec2& normal : {Vec2(-1, 0), Vec2(0, 1)})
        profile.push_back({{radius - wall, wall - half_height}, normal});
    profile.push_back({{0, wall - half_height}, {0, 1}});
    return profile;
}

/// Each quarter of the sweep is about its own corner of a rectangle, whose half sizes are `core`.
Mesh swept(const Profile& profile, int faces, const Vec2& core = Vec2::Zero()) {
    constexpr double sliver = 1e-6;  // metres
    Mesh mesh;
    const auto columns = std::uint32_t(4 * (faces + 1));
    for (const auto& [at, normal] : profile) {
        for (int quarter = 0; quarter < 4; ++quarter) {
            const Vec3 corner(quarter < 2 ? core.x() : -core.x(), at.y(),
                              quarter % 3 == 0 ? core.y() : -core.y());
            for (int i = 0; i <= faces; ++i) {
                const Vec3 out = ahead(pi / 2 * (quarter + double(i) / faces));
                mesh.positions.emplace_back((corner + at.x() * out).cast<float>());
                mesh.normals.emplace_back((normal.x() * out + normal.y() * Vec3::UnitY()).cast<float>());
            }
        }
    }
    const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const auto& at = mesh.positions;
        if (std::min({(at[a] - at[b]).norm(), (at[b] - at[c]).norm(), (at[c] - at[a]).norm()}) > sliver)
            mesh.triangles.push_back({a, b, c});
    };
    for (std::uint32_t low = 0; low + columns < mesh.positions.size(); ++low) {
        const std::uint32_t next = low - low % columns + (low + 1) % columns;
        add(low, next, next + columns);
        add(low, next + columns, low + columns);
    }
    if (core.isZero()) return mesh;

    // The core leaves a hole at each end.
    const std::uint32_t side = columns / 4;
    const std::uint32_t top = std::uint32_t(mesh.positions.size()) - columns;
    for (const std::uint32_t i : {1, 2}) {
        add(0, (i + 1) * side, i * side);
        add(top, top + i * side, top + (i + 1) * side);
    }
    return mesh;
}

Mesh rounded_box(const Vec3& half, double round) {
    const double radius = std::min(round, 0.999 * half.minCoeff());
    const int faces = faces_in_an_edge(radius);
    if (faces > 0)
        return swept(drum_profile(radius, half.y(), radius, faces), faces,
                     {half.x() - radius, half.z() - radius});
    Mesh mesh;
    mesh.add_box({-half, half});
    return mesh;
}

Mesh lathed(const Kind::Piece& piece, const Vec3& half) {
    const double radius = std::max(half.x(), half.z());
    const double height = piece.shape == Kind::Shape::ball ? radius : half.y();
    const double round = std::min({piece.round, radius, height});
    const int faces = faces_in_a_quarter(radius * std::max(piece.taper.maxCoeff(), 1.0));
    const auto profile = [&] {
        if (piece.shape == Kind::Shape::ball) return drum_profile(radius, radius, radius, std::min(faces, 4));
        if (piece.shape == Kind::Shape::ring) return ring_profile(radius, std::min(height, radius / 2));
        if (piece.shape == Kind::Shape::bowl)
            return bowl_profile(radius, height, round > 0 ? round : std::min(radius, height) / 10);
        return drum_profile(radius, height, round, faces_in_an_edge(round));
    };
    Mesh mesh = swept(profile(), faces);
    mesh.transform(Eigen::Affine3d(Eigen::Scaling(half.x() / radius, half.y() / height, half.z() / radius)));
    return mesh;
}

/// About the origin. A disc or a ring lies across whichever axis its box is thinnest along.
Mesh plain_shape(const Kind::Piece& piece, const Vec3& half) {
    if (piece.shape == Kind::Shape::box || piece.shape == Kind::Shape::steps)
        return rounded_box(half, piece.round);
    Eigen::Index axis = 1;
    if (piece.shape == Kind::Shape::disc || piece.shape == Kind::Shape::ring) half.minCoeff(&axis);
    Eigen::Affine3d swap = Eigen::Affine3d::Identity();
    swap.linear().col(1).swap(swap.linear().col(axis));
    Mesh mesh = lathed(piece, swap * half);
    mesh.transform(swap);
    return mesh;
}

void taper_upward(Mesh& mesh, const Vec2& taper, double half_height) {
    const Vec3 slope = Vec3(taper.x() - 1, 0, taper.y() - 1) / (2 * half_height);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const Vec3 at = mesh.positions[i].cast<double>();
        const Vec3 scale = Vec3::Ones() + slope * (at.y() + half_height);
        Vec3 normal = mesh.normals[i].cast<double>().cwiseQuotient(scale);
        normal.y() -= normal.dot(slope.cwiseProduct(at));
        mesh.positions[i] = at.cwiseProduct(scale).cast<float>();
        mesh.normals[i] = normal.normalized().cast<float>();
    }
}

}  // namespace

Mesh piece_mesh(const Kind::Piece& piece, const Eigen::AlignedBox3d& box, const Vec3& size) {
    constexpr double thinnest = 1e-5;  // metres
    const Vec3 half = (box.sizes() / 2).cwiseMax(thinnest);
    Mesh mesh = plain_shape(piece, half);
    if (!piece.taper.isOnes()) taper_upward(mesh, piece.taper, half.y());
    const Vec3 skew = piece.skew.on(size);
    Eigen::Affine3d shear(Eigen::Translation3d(skew / 2));
    shear.linear().col(1) += skew / (2 * half.y());
    mesh.transform(Eigen::Translation3d(box.center()) * Eigen::AngleAxisd(piece.turn.y(), Vec3::UnitY()) *
                   Eigen::AngleAxisd(piece.turn.x(), Vec3::UnitX()) *
                   Eigen::AngleAxisd(piece.turn.z(), Vec3::UnitZ()) * shear);
    return mesh;
}

}  // namespace cueline::scene
