// Pieces pass through each other, which QPainter cannot sort out, and a menu has no OpenGL. So the triangles
// are filled here, against a buffer of depths.
#include "app/studio/menus/kind_picture.h"

#include "scene/set_meshes.h"

namespace cueline::studio {
namespace {

using Point = Eigen::Vector3f;  ///< pixels to the right and up, and toward the viewer

class DepthCanvas {
public:
    explicit DepthCanvas(int side)
        : image_(side, side, QImage::Format_ARGB32),
          depths_(Eigen::MatrixXf::Constant(side, side, -HUGE_VALF)) {
        image_.fill(Qt::transparent);
    }

    const QImage& image() const { return image_; }

    void fill(const scene::Mesh& mesh, const std::array<std::uint32_t, 3>& triangle) {
        Eigen::Matrix3f corners;
        Eigen::Matrix3f normals;
        for (int i = 0; i < 3; ++i) {
            corners.col(i) = mesh.positions[triangle[i]];
            normals.col(i) = mesh.normals[triangle[i]];
        }
        const Point depths = corners.row(2);
        corners.row(2).setOnes();
        if (corners.determinant() < 1e-3F) return;
        const Eigen::Matrix3f to_weights = corners.inverse();
        const Eigen::Vector3i low = corners.rowwise().minCoeff().cast<int>().cwiseMax(0);
        const Eigen::Vector3i high = corners.rowwise().maxCoeff().cast<int>().cwiseMin(image_.width() - 1);
        for (int y = low.y(); y <= high.y(); ++y) {
            for (int x = low.x(); x <= high.x(); ++x) {
                const Point weights = to_weights * Point(float(x) + 0.5F, float(y) + 0.5F, 1);
                if (weights.minCoeff() < -1e-4F || weights.dot(depths) <= depths_(x, y)) continue;
                depths_(x, y) = weights.dot(depths);
                image_.setPixel(x, image_.height() - 1 - y, shaded(mesh.material.color, normals * weights));
            }
        }
    }

private:
    static QRgb shaded(scene::Color color, const Point& normal) {
        const double lit = std::max(normal.normalized().dot(Point(-0.35F, 0.7F, 0.62F)), 0.0F);
        const scene::Color seen = blend({}, color, std::min(0.6 + 0.42 * lit, 1.0));
        return qRgb(seen.red, seen.green, seen.blue);
    }

    QImage image_;
    Eigen::MatrixXf depths_;
};

}  // namespace

QImage picture_of_kind(const std::shared_ptr<const scene::Kind>& kind, int side) {
    const std::shared_ptr<const scene::PropLook> look =
        scene::look_of({.kind = kind, .size = kind->size, .color = kind->color});
    scene::Meshes meshes = look->fixed;
    for (const auto& [part, moving] : look->parts) std::ranges::copy(moving, std::back_inserter(meshes));
    const Eigen::Affine3d view(Eigen::AngleAxisd(scene::radians(20), scene::Vec3::UnitX()) *
                               Eigen::AngleAxisd(scene::radians(-30), scene::Vec3::UnitY()));
    for (scene::Mesh& mesh : meshes) mesh.transform(view);

    const int fine = 3 * side;  // and shrunk, for smooth edges
    const Eigen::AlignedBox3d bounds = bounds_of(meshes);
    const Eigen::Affine3d fit = Eigen::Translation3d(fine / 2.0, fine / 2.0, 0) *
                                Eigen::Scaling(0.94 * fine / bounds.sizes().head<2>().maxCoeff()) *
                                Eigen::Translation3d(-bounds.center());
    DepthCanvas canvas(fine);
    for (scene::Mesh& mesh : meshes) {
        mesh.transform(fit);
        for (const auto& triangle : mesh.triangles) canvas.fill(mesh, triangle);
    }
    return canvas.image().scaled(side, side, Qt::KeepAspectRatio, Qt::SmoothTransformation);
}

}  // namespace cueline::studio
