#include "app/view/cast_view.h"

#include <utility>

#include "app/view/staging.h"
#include "scene/memo.h"

namespace cueline::view {
namespace {

constexpr std::size_t most_ghosts = 60;  // more would hide the scene, and slow it
constexpr std::size_t large_cast = 40;

/// A small cast can afford its finest sooner.
motionlib::Detail detail_for(double pixels_tall, std::size_t cast) {
    if (pixels_tall > (cast <= 6 ? 200 : 480)) return motionlib::Detail::near;
    return pixels_tall > (cast <= large_cast ? 50 : 130) ? motionlib::Detail::middle : motionlib::Detail::far;
}

}  // namespace

const std::shared_ptr<const motionlib::Skin>& CastView::skin_for(std::size_t actor,
                                                                 motionlib::Detail detail) {
    const motionlib::Body& body = performance_->take.body(actor);
    const scene::Appearance& appearance = performance_->stage.cast[actor].appearance;
    std::shared_ptr<const motionlib::Skin>& skin = skins_[{body.skin, appearance, body.stature, detail}];
    if (!skin) skin = skin_of(body, appearance, detail);
    return skin;
}

void CastView::show(const director::Performance& performance) {
    performance_ = &performance;
    const director::Take& take = performance.take;
    bodies_.resize(take.actor_count());
    for (Figure& each : bodies_) each.time.reset();
    std::erase_if(skins_,
                  [](const auto& each) { return each.second.use_count() == 1 || std::get<0>(each.first); });

    // Most figures keep their numbers through an edit, and so their ghosts.
    std::map<std::size_t, Ghost> old = std::exchange(ghosts_, {});
    for (std::size_t i = performance.tree.figures.size(); i-- > 0 && ghosts_.size() < most_ghosts;) {
        if (has_a_ghost(performance, i)) ghosts_[i] = std::move(old[i]);
    }
}

bool CastView::stand_in(StandIns stand_ins) {
    if (stand_ins.take == stand_ins_.take) return false;
    stand_ins_ = std::move(stand_ins);
    for (Figure& each : bodies_) each.time.reset();
    return true;
}

bool CastView::pose_actor(std::size_t actor, double time, const Camera& camera, int pixels) {
    const std::size_t stand_in = std::ranges::find(stand_ins_.actors, actor) - stand_ins_.actors.begin();
    const bool is_stood_in_for = stand_in < stand_ins_.actors.size();
    const director::Take& take = is_stood_in_for ? *stand_ins_.take : performance_->take;
    const director::ActorId played_by(is_stood_in_for ? stand_in : actor);
    Figure& figure = bodies_[actor];
    figure.hips = take.hips(played_by, time);
    const bool is_present = take.presence(played_by).at(time) &&
                            (bodies_.size() <= large_cast ||
                             camera.sees(figure.hips, 2 * performance_->stage.cast[actor].height));
    if (!is_present) return false;
    const double distance =
        camera.is_orthographic ? camera.distance : std::max((figure.hips - camera.eye()).norm(), 0.1);
    const double pixels_tall =
        pixels * performance_->stage.cast[actor].height / (2 * distance * std::tan(camera.field_of_view / 2));
    figure.skin = skin_for(actor, detail_for(pixels_tall, bodies_.size()));
    if (const scene::Color color = performance_->stage.cast[actor].color;
        !figure.model || !figure.model->shows(figure.skin->meshes, color)) {
        figure.model = std::make_unique<Model>(
            std::shared_ptr<const scene::Meshes>(figure.skin, &figure.skin->meshes), color, textures_);
        figure.time.reset();
    }
    if (std::exchange(figure.time, time) == time) return true;
    ik::Pose pose;
    motionlib::Expression expression;
    take.sample(played_by, time, pose, expression);
    figure.model->pose({*figure.skin, performance_->take.body(actor), pose, expression});
    return true;
}

/// With no figure, it is hidden.
void CastView::pose_ghost(Ghost& ghost, const grammar::Figure* figure, const Camera& camera) {
    const auto is_seen = [&] {
        const scene::CastMember& member = performance_->stage.cast[figure->actor];
        const Vec3 hips = figure->mark.to_world(member.place_of(scene::Part::hips, figure->posture));
        // A ghost makes way for its actor.
        return (hips - bodies_[figure->actor].hips).norm() > 0.15 * member.scale() &&
               camera.sees(hips, member.height);
    };
    if (figure == nullptr || !is_seen()) {
        if (ghost.layer) ghost.layer->set_visible(false);
        return;
    }
    const scene::Color color = performance_->stage.cast[figure->actor].color;
    const std::shared_ptr<const motionlib::Skin>& skin = skin_for(figure->actor, motionlib::Detail::middle);
    const scene::Posture& posture = performance_->stage[figure->posture];
    const scene::Fingerprint now =
        scene::Recipe("ghost", figure->mark, posture.name, color.red, color.green, color.blue).fingerprint();
    if (ghost.posed_as == now && ghost.skin == skin) return ghost.layer->set_visible(true);
    ghost.posed_as = now;
    ghost.skin = skin;
    const motionlib::Body& body = performance_->take.body(figure->actor);
    const motionlib::PosedSkin posed(*skin, body, director::figure_pose(body, figure->mark, posture));
    Shapes shapes = ghost_of(skin->meshes, color);
    for (std::size_t first = 0; const scene::Mesh& mesh : skin->meshes) {
        if (is_all_clear(mesh.material) || mesh.positions.empty()) continue;
        const std::size_t floats = 3 * mesh.positions.size();
        posed.deform(mesh, {shapes.positions[first].data(), floats}, {shapes.normals[first].data(), floats});
        first += mesh.positions.size();
    }
    if (!ghost.layer) ghost.layer = std::make_unique<Layer>(renderer_, Layer::Finish::ghost);
    ghost.layer->set(shapes);
}

std::vector<Item> CastView::pose(double time, const Camera& camera, int pixels) {
    std::vector<Item> items;
    for (std::size_t actor = 0; actor < bodies_.size(); ++actor) {
        if (pose_actor(actor, time, camera, pixels))
            items.emplace_back(*bodies_[actor].model, Item::Sort::person).moves = true;
    }
    return items;
}

void CastView::show_ghosts(bool shown, const Camera& camera) {
    for (auto& [figure, ghost] : ghosts_)
        pose_ghost(ghost, shown ? &performance_->tree.figures[figure] : nullptr, camera);
    const bool is_cast = added_figure_ && added_figure_->actor < bodies_.size();
    pose_ghost(added_ghost_, is_cast ? &*added_figure_ : nullptr, camera);
}

}  // namespace cueline::view
