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

/// A small cast can afford its finest sooner.
motionlib::Detail detail_for(double pixels_tall, std::size_t cast) {
    if (pixels_tall > (cast <= 6 ? 200 : 480)) return motionlib::Detail::near;
    return pixels_tall > (cast <= 40 ? 50 : 130) ? motionlib::Detail::middle : motionlib::Detail::far;
}

}  // namespace

bool CastView::dress(Figure& figure, Layer::Finish finish, std::size_t actor, motionlib::Detail detail) {
    const motionlib::Body& body = performance_->take.body(actor);
    const scene::CastMember& member = performance_->stage.cast[actor];
    std::shared_ptr<const motionlib::Skin>& skin =
        skins_[{body.skin, member.appearance, body.stature, detail}];
    if (!skin) skin = skin_of(body, member.appearance, detail);
    if (figure.layers && figure.layers->shows(skin->meshes, member.color)) return false;
    figure.skin = skin;
    figure.layers = std::make_unique<ModelLayers>(renderer_, textures_, finish,
                                                  std::shared_ptr<const scene::Meshes>(skin, &skin->meshes),
                                                  member.color);
    if (finish == Layer::Finish::solid) figure.layers->each(&Layer::soften);
    return true;
}

void CastView::show(const director::Performance& performance) {
    performance_ = &performance;
    time_.reset();
    const director::Take& take = performance.take;
    bodies_.resize(take.actor_count());
    for (Figure& each : bodies_) each.time.reset();
    std::erase_if(skins_,
                  [](const auto& each) { return each.second.use_count() == 1 || std::get<0>(each.first); });

    ghost_figures_.clear();
    const std::vector<grammar::Figure>& figures = performance.tree.figures;
    for (std::size_t i = figures.size(); i-- > 0 && ghost_figures_.size() < most_ghosts;) {
        if (has_a_ghost(performance, i)) ghost_figures_.push_back(i);
    }
    ghosts_.resize(ghost_figures_.size());
    for (Figure& each : ghosts_) each.time.reset();
}

void CastView::pose_actor(std::size_t actor, double time, const Camera& camera, int pixels) {
    const director::Take& take = performance_->take;
    Figure& figure = bodies_[actor];
    if (figure.time != time) figure.hips = take.hips(director::ActorId(actor), time);
    const bool is_present = take.presence(actor).at(time);
    if (!is_present && !figure.layers) return;
    const double distance = std::max((figure.hips - camera.eye()).norm(), 0.1);
    const double pixels_tall =
        pixels * performance_->stage.cast[actor].height / (2 * distance * std::tan(camera.field_of_view / 2));
    const bool is_new =
        is_present && dress(figure, Layer::Finish::solid, actor, detail_for(pixels_tall, bodies_.size()));
    if (std::exchange(figure.time, time) == time && !is_new) return;
    figure.layers->each(&Layer::cast_shadow, !performance_->stage.set.terrain);
    figure.layers->each(&Layer::set_visible, is_present);
    if (!is_present) return;
    ik::Pose pose;
    motionlib::Expression expression;
    take.sample(actor, time, pose, expression);
    figure.layers->pose({*figure.skin, take.body(actor), pose, expression});
}

void CastView::pose(double time, bool with_ghosts, const Camera& camera, int pixels) {
    const scene::Stage& stage = performance_->stage;
    const director::Take& take = performance_->take;
    for (std::size_t actor = 0; actor < bodies_.size(); ++actor) pose_actor(actor, time, camera, pixels);
    if (std::exchange(time_, time) != time) {
        Shapes shadows;
        for (std::size_t actor = 0; actor < bodies_.size() && stage.set.terrain; ++actor) {
            if (!take.presence(actor).at(time)) continue;
            const Vec3& hips = bodies_[actor].hips;
            const double floor = stage.set.floor_at(hips - 0.45 * Vec3::UnitY());
            add_round_shadow(shadows, {hips.x(), floor + 0.02, hips.z()}, 0.26 * stage.cast[actor].scale());
        }
        shadows_.set(shadows);
    }
    for (std::size_t i = 0; i < ghosts_.size(); ++i) {
        Figure& ghost = ghosts_[i];
        const grammar::Figure& figure = performance_->tree.figures[ghost_figures_[i]];
        const scene::CastMember& member = stage.cast[figure.actor];
        if (with_ghosts && !std::exchange(ghost.time, 0)) {
            const motionlib::Body& body = take.body(figure.actor);
            dress(ghost, Layer::Finish::ghost, figure.actor, motionlib::Detail::middle);
            ghost.layers->pose(
                {*ghost.skin, body, director::figure_pose(body, figure.mark, stage[figure.posture])});
        }
        // A ghost makes way for its actor.
        const Vec3 place = figure.mark.to_world(member.place_of(scene::Part::hips, figure.posture));
        if (ghost.layers)
            ghost.layers->each(
                &Layer::set_visible,
                with_ghosts && (place - bodies_[figure.actor].hips).norm() > 0.15 * member.scale());
    }
}

}  // namespace cueline::view
