#include "app/view/cast_view.h"

#include <utility>

#include "app/view/staging.h"

namespace cueline::view {
namespace {

constexpr std::size_t most_ghosts = 60;  // more would hide the scene, and slow it

void add_round_shadow(Shapes& shapes, const Vec3& centre, double radius) {
    constexpr int corners = 20;
    std::vector<Vec3> outline;
    for (int i = 0; i < corners; ++i)
        outline.emplace_back(centre + radius * scene::ahead(2 * scene::pi * i / corners));
    scene::Mesh disc{.material = {.color = {}}};
    disc.add_face(outline);
    shapes.add_mesh(disc, {});
}

}  // namespace

const std::shared_ptr<const motionlib::Skin>& CastView::skin(std::size_t actor) {
    const motionlib::Body& body = performance_->take.body(actor);
    if (body.skin) return body.skin;
    std::shared_ptr<const motionlib::Skin>& mannequin = mannequins_[body.stature];
    if (!mannequin) mannequin = skin_of(body);
    return mannequin;
}

ModelLayers& CastView::dress(Models& models, std::size_t place, Layer::Finish finish, std::size_t actor) {
    models.resize(std::max(models.size(), place + 1));
    const std::shared_ptr<const scene::Meshes> meshes(skin(actor), &skin(actor)->meshes);
    const scene::Color color = performance_->stage.cast[actor].color;
    if (!models[place] || !models[place]->shows(*meshes, color))
        models[place] = std::make_unique<ModelLayers>(renderer_, textures_, finish, meshes, color);
    return *models[place];
}

void CastView::show(const director::Performance& performance) {
    performance_ = &performance;
    posed_.reset();
    const director::Take& take = performance.take;
    for (std::size_t actor = 0; actor < take.actor_count(); ++actor)
        dress(bodies_, actor, Layer::Finish::solid, actor)
            .each(&Layer::cast_shadow, !performance.stage.set.terrain);
    bodies_.resize(take.actor_count());

    ghost_figures_.clear();
    const std::vector<grammar::Figure>& figures = performance.tree.figures;
    for (std::size_t i = figures.size(); i-- > 0 && ghost_figures_.size() < most_ghosts;) {
        const grammar::Figure& figure = figures[i];
        if (!has_a_ghost(performance, i)) continue;
        const motionlib::Body& body = take.body(figure.actor);
        dress(ghosts_, ghost_figures_.size(), Layer::Finish::ghost, figure.actor)
            .pose({*skin(figure.actor), body.skeleton,
                   director::figure_pose(body, figure.mark, performance.stage[figure.posture])});
        ghost_figures_.push_back(i);
    }
    ghosts_.resize(ghost_figures_.size());
}

void CastView::pose(double time, bool with_ghosts) {
    if (std::exchange(posed_, {{time, with_ghosts}}) == std::pair(time, with_ghosts)) return;
    const scene::Stage& stage = performance_->stage;
    std::vector<Vec3> hips;
    Shapes shadows;
    ik::Pose now;
    for (std::size_t actor = 0; actor < bodies_.size(); ++actor) {
        performance_->take.sample(actor, time, now);
        hips.push_back(now.root);
        const bool is_present = performance_->take.presence(actor).at(time);
        bodies_[actor]->each(&Layer::set_visible, is_present);
        if (!is_present) continue;
        bodies_[actor]->pose({*skin(actor), performance_->take.body(actor).skeleton, now});
        if (!stage.set.terrain) continue;
        const double floor = stage.set.floor_at(now.root - 0.45 * Vec3::UnitY());
        add_round_shadow(shadows, {now.root.x(), floor + 0.02, now.root.z()},
                         0.26 * stage.cast[actor].scale());
    }
    shadows_.set(shadows);
    // A ghost makes way for its actor.
    for (std::size_t i = 0; i < ghosts_.size(); ++i) {
        const grammar::Figure& figure = performance_->tree.figures[ghost_figures_[i]];
        const scene::CastMember& member = stage.cast[figure.actor];
        const Vec3 place = figure.mark.to_world(member.place_of(scene::Part::hips, figure.posture));
        ghosts_[i]->each(&Layer::set_visible,
                         with_ghosts && (place - hips[figure.actor]).norm() > 0.15 * member.scale());
    }
}

}  // namespace cueline::view
