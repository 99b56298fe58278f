#include "app/studio/editing/vignette.h"

#include "app/view/staging.h"
#include "director/load/example_scene.h"
#include "scene/mood.h"

namespace cueline::studio {
namespace {

using scene::Vec2;
using scene::Vec3;
namespace joint = motionlib::joint;

constexpr int moments_tried = 16;

/// The last that Ada was asked for. Those before it only prepare for it.
const director::Step* shown_step(const director::Performance& performance, const std::string& as) {
    const director::Step* shown = nullptr;
    for (const director::Step& step : performance.steps) {
        if (step.actor == 0 && !step.is_inserted() &&
            (shown == nullptr || shown->action != as || step.action == as))
            shown = &step;
    }
    return shown;
}

/// Ada's joints, less her travel along the floor.
std::vector<Vec3> pose_on_the_spot(const director::Take& take, double time) {
    std::vector<Vec3> joints = view::joint_places(take, 0, time);
    const Vec3 under_the_hips = scene::level(joints[joint::hips]);
    for (Vec3& place : joints) place -= under_the_hips;
    return joints;
}

struct Climax {
    double time = 0;
    std::vector<Vec3> shifts;  ///< of each joint, since the step began
    double size = -1;
};

/// When the pose is least like the one that the step starts in.
Climax climax_of(const director::Take& take, double start, double end) {
    const std::vector<Vec3> first = pose_on_the_spot(take, start);
    Climax best;
    for (int i = 1; i <= moments_tried; ++i) {
        Climax now{std::lerp(start, end, double(i) / moments_tried), {}, 0};
        now.shifts = pose_on_the_spot(take, now.time);
        for (std::size_t j = 0; j < first.size(); ++j) now.size += (now.shifts[j] -= first[j]).squaredNorm();
        if (now.size > best.size) best = std::move(now);
    }
    return best;
}

/// A parallel view, from a little above.
struct Elevation {
    double yaw = 0;  ///< of the way to the eye

    double nearness(const Vec3& place) const { return place.dot(scene::ahead(yaw)); }
    Vec2 operator()(const Vec3& place) const {
        return {place.dot(scene::ahead(yaw + scene::pi / 2)), place.y() - 0.12 * nearness(place)};
    }
};

/// From the side for what goes forward or involves another, and otherwise from nearly in front.
Elevation telling_view(const std::vector<Vec3>& joints, const Climax& climax, bool has_company) {
    const double facing =
        scene::yaw_of(joints[joint::left_up_leg] - joints[joint::right_up_leg]) - scene::pi / 2;
    Vec3 spread = Vec3::Zero();
    for (const Vec3& shift : climax.shifts) spread += scene::turned(shift, -facing).cwiseAbs2();
    const double hips_or_legs = climax.shifts[joint::head].norm() + climax.shifts[joint::left_foot].norm();
    const bool is_sideways = has_company || (spread.z() > 2 * spread.x() && hips_or_legs > 0.2);
    return {facing - scene::radians(is_sideways ? 72 : 32)};
}

void add_facets(Vignette& vignette, const director::Performance& performance, double time,
                const Elevation& view) {
    const std::vector<scene::StagedProp>& props = performance.stage.set.props;
    for (std::size_t i = 0; i < props.size(); ++i) {
        const scene::PropPose pose = performance.take.prop(i, time);
        for (const auto& [piece, box] : props[i].boxes()) {
            if (!piece->is_seen) continue;
            // A corner's number has a bit for each axis.
            for (const auto& corners :
                 {std::array{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}, {2, 3, 7, 6}}) {
                Vignette::Line facet;
                for (const int corner : corners)
                    facet.push_back(view(props[i].to_world(
                        pose, box.corner(Eigen::AlignedBox3d::CornerType(corner)), piece->part)));
                vignette.facets.emplace_back(std::move(facet), piece->color.value_or(props[i].color));
            }
        }
    }
}

}  // namespace

scene::Scene demonstration_of(const scene::Scene& scene, const director::Performance& performance,
                              const std::string& as) {
    const scene::Stroke dot{.id = "example", .points = {{0, 2, 0}}, .as = as};
    const scene::Action& action = performance.stage[performance.stage.actions->find(*dot.action()).value()];
    scene::Scene shown = director::example_scene(action);
    shown.folder = scene.folder;
    if (!action.is_built_in) shown.actions = scene.actions;
    if (action.example.empty() || dot.clip()) {
        shown.directions.clear();
        shown.strokes = {dot};
    }
    const auto clip = std::ranges::find(performance.clips, dot.clip().value_or(action.motion.clip),
                                        &director::ShelvedClip::name);
    if (clip != performance.clips.end() && !clip->action) {
        const std::string file = std::filesystem::absolute(clip->source.model->file).string();
        // Corrections to a file's joints go with an actor's model.
        clip->source.joints.empty() ? shown.actors[0].clips.push_back(file)
                                    : void(shown.actors[0].model = file);
        shown.actors[0].joints = clip->source.joints;
    }
    for (scene::Actor& actor : shown.actors) actor.acting = false;
    return shown;
}

Vignette vignette_of(const director::Performance& demonstration, const std::string& as) {
    const director::Take& take = demonstration.take;
    const director::Step* step = shown_step(demonstration, as);
    const double start = step != nullptr ? step->start : 0;
    const Climax climax = climax_of(take, start, step != nullptr ? step->end : 0);
    const scene::Action* action = step != nullptr ? &demonstration.stage[step->what] : nullptr;
    const bool has_a_partner = action != nullptr && action->partner && take.actor_count() > 1;
    const std::vector<Vec3> joints = view::joint_places(take, 0, climax.time);
    const Elevation view = telling_view(joints, climax, has_a_partner || !demonstration.stage.set.empty());

    Vignette vignette;
    for (std::size_t actor = has_a_partner ? 2 : 1; actor-- > 0;) {
        const std::vector<Vec3> places = view::joint_places(take, actor, climax.time);
        Vignette::Person& person = vignette.people.emplace_back();
        person.is_the_actor = actor == 0;
        person.has_the_left_nearer =
            view.nearness(places[joint::left_arm]) > view.nearness(places[joint::right_arm]);
        for (const Vec3& place : places) vignette.frame.extend(person.joints.emplace_back(view(place)));
    }
    add_facets(vignette, demonstration, climax.time, view);

    const auto busiest =
        std::size_t(std::ranges::max_element(climax.shifts, {}, [](const Vec3& it) { return it.norm(); }) -
                    climax.shifts.begin());
    const bool goes = step != nullptr && !step->ways.empty();
    for (int i = 0; i <= moments_tried; ++i) {
        const double time =
            std::lerp(std::max(start, climax.time - 1), climax.time, double(i) / moments_tried);
        const std::vector<Vec3> places = view::joint_places(take, 0, time);
        vignette.trail.push_back(view(goes ? scene::level(places[joint::hips]) : places[busiest]));
    }

    // What leaves the legs alone is seen from the hips up, and what leaves all alone by the face.
    const double lower = climax.shifts[joint::hips].norm() + climax.shifts[joint::left_foot].norm() +
                         climax.shifts[joint::right_foot].norm();
    if (lower < 0.09 && !goes && vignette.facets.empty() && joints[joint::hips].y() > 0.8)
        vignette.frame.min().y() = view(joints[joint::hips]).y() - 0.1;
    if (const auto named = demonstration.stage.actions->find(as); named && demonstration.stage[*named].mood)
        vignette.face = demonstration.stage[*named].mood->face;
    if (action != nullptr && climax.shifts[busiest].norm() < 0.12 && !has_a_partner) {
        for (const scene::Action::Key& key : action->keys) {
            if (key.pose.face.sum() > (vignette.face ? vignette.face->weights.sum() : 0.5))
                vignette.face = {key.pose.face};
        }
    }
    return vignette;
}

}  // namespace cueline::studio
