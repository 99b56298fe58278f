#include "grammar/signs/sign_book.h"

#include "scene/memo.h"

namespace cueline::grammar {

using scene::Vec3;

SignBook::SignBook(std::span<const scene::Sign> taught, const scene::ActionLibrary& actions) {
    for (std::size_t i = 0; i < taught.size(); ++i)
        tiers_[0].push_back(
            {taught[i].as, i, SignShape(taught[i].examples).with_the_leeway_of_its_examples()});
    for (const scene::ActionId id : actions.ids()) {
        const scene::Action& action = actions[id];
        if (!action.sign.empty())
            tiers_[action.is_built_in ? 2 : 1].push_back({action.name, std::nullopt, SignShape(action.sign)});
    }
}

SignBook::Likeness SignBook::look_up(const scene::Doodle& drawing) const {
    Likeness best;
    const std::optional<Glyph> glyph = glyph_of(drawing);
    for (const std::vector<Entry>& tier : tiers_) {
        if (!glyph || best.is_a_match()) break;
        for (const Entry& entry : tier) {
            if (const double distance = entry.shape.distance_to(*glyph); distance <= best.distance)
                best = {entry.as, entry.taught, distance};
        }
    }
    return std::isfinite(best.distance) ? best : Likeness();
}

std::shared_ptr<const SignBook> signs_of(const scene::Scene& scene, const scene::ActionLibrary& actions) {
    scene::Recipe recipe("signs", scene.signs.size());
    for (const scene::Sign& sign : scene.signs) recipe.add(sign.as, sign.examples);
    for (const scene::ActionId id : actions.ids()) {
        if (!actions[id].sign.empty())
            recipe.add(actions[id].name, actions[id].is_built_in, actions[id].sign);
    }
    return remembered(recipe, [&] { return SignBook(scene.signs, actions); });
}

scene::Doodle doodle_of(std::span<const Vec3> ink) {
    Vec3 middle = Vec3::Zero();
    for (const Vec3& point : ink) middle += point / double(ink.size());
    Dot squares;  // its angle is twice that of the long axis
    for (const Vec3& point : ink) {
        const Dot on_plan(point.x() - middle.x(), point.z() - middle.z());
        squares += on_plan * on_plan;
    }
    const Dot axis = std::polar(1.0, std::arg(squares) / 2);
    scene::Doodle doodle;
    for (const Vec3& point : ink)
        doodle.emplace_back((point - middle).dot(Vec3(axis.real(), 0, axis.imag())), point.y() - middle.y());
    return doodle;
}

bool is_over_the_head(std::span<const Vec3> ink, const Vec3& eyes, double scale) {
    Eigen::AlignedBox3d box;
    for (const Vec3& point : ink) box.extend(point);
    const Vec3 crown = eyes + eyes_to_crown * scale * Vec3::UnitY();
    return box.min().y() > (eyes.y() + crown.y()) / 2 &&
           (box.center() - crown).norm() < reach_of_a_sign * scale &&
           box.sizes().maxCoeff() < 2 * reach_of_a_sign * scale;
}

}  // namespace cueline::grammar
