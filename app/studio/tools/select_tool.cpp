#include "app/studio/editing/edits.h"
#include "app/studio/tools/tool.h"
#include "app/view/ink_shapes.h"
#include "app/view/palette.h"

namespace cueline::studio {
namespace {

constexpr double ring_radius = 0.55;  // metres, at the standard height
constexpr double ring_reach = 12;     // pixels

class SelectTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override {
        return QObject::tr(
            "Click a curve or an actor to select it. Drag an actor to move them, or their ring to turn "
            "them.");
    }

    void press(const Sight& sight, const PenSample& pointer) override {
        playback_.pause();
        if (const std::optional<std::size_t> actor = ring_under(sight, pointer.pixel))
            return grab(sight, *actor, pointer.pixel, true, 0);
        const std::optional<ShownFigure> body = pick_body(sight, pointer.pixel);
        const std::optional<CurvePick> stroke = pick_stroke(sight, pointer.pixel);
        if (stroke || !body) return document_.select(stroke ? sight.scene.strokes[stroke->stroke].id : "");

        // The body slides in the level plane of the point that was grabbed, so it stays under the pointer.
        const Vec3 touched =
            sight.camera.at_depth(pointer.pixel, sight.camera.depth(body->place_of(scene::Part::hips)));
        document_.select(sight.scene.actors[body->actor].id);
        grab(sight, body->actor, pointer.pixel, false, touched.y());
    }

    void drag(const Sight& sight, const PenSample& pointer) override {
        if (!drag_ || (!drag_->begun && (pointer.pixel - drag_->pixel).norm() < click_radius)) return;
        const std::optional<Vec3> place = place_under(sight, pointer.pixel);
        if (!place) return;
        scene::Mark mark = drag_->mark;
        if (drag_->turning) {
            mark.facing += scene::yaw_of(*place - mark.at) - scene::yaw_of(drag_->place - mark.at);
        } else {
            mark.at += scene::level(*place - drag_->place);
        }
        const auto move = [&](scene::Scene& scene, const grammar::ParseTree& tree) {
            move_actor(scene, tree, drag_->actor, mark);
        };
        drag_->begun |= document_.edit(
            drag_->turning ? QObject::tr("Turn an actor") : QObject::tr("Move an actor"), move, drag_->begun);
    }

    void release(const Sight& /*sight*/) override { drag_.reset(); }
    void cancel() override { drag_.reset(); }

    Feedback feedback(const Sight& sight, const Vec2& pointer) const override {
        Feedback feedback;
        if (const std::optional<std::size_t> actor = find_actor(sight.scene, document_.selection())) {
            const scene::CastMember& member = sight.performance.stage.cast[*actor];
            const bool live = drag_ ? drag_->turning : ring_under(sight, pointer).has_value();
            add_mark(feedback.markers, member.mark, ring_radius * member.scale(),
                     view::ink_radius(sight.camera), live ? view::palette::highlight : member.color);
        }
        return feedback;
    }

private:
    struct Drag {
        std::size_t actor = 0;
        scene::Mark mark;
        bool turning = false;
        Vec2 pixel;
        Vec3 place;
        bool begun = false;
    };

    void grab(const Sight& sight, std::size_t actor, const Vec2& pixel, bool turning, double height) {
        const scene::Mark& mark = sight.performance.stage.cast[actor].mark;
        drag_ = {actor, mark, turning, pixel, {mark.at.x(), turning ? mark.at.y() : height, mark.at.z()}};
        drag_->place = place_under(sight, pixel).value_or(drag_->place);
    }

    std::optional<Vec3> place_under(const Sight& sight, const Vec2& pixel) const {
        const bool level_view = std::abs(sight.camera.pitch) < scene::radians(8);
        return sight.camera.ray(pixel).hit(
            drag_->place, level_view && !drag_->turning ? sight.camera.forward() : Vec3::UnitY());
    }

    std::optional<std::size_t> ring_under(const Sight& sight, const Vec2& pixel) const {
        const std::optional<std::size_t> actor = find_actor(sight.scene, document_.selection());
        if (!actor) return std::nullopt;
        const scene::CastMember& member = sight.performance.stage.cast[*actor];
        const std::optional<Vec3> floor = sight.camera.ray(pixel).hit_floor(member.mark.at.y());
        if (!floor) return std::nullopt;
        const Vec3 on_ring =
            member.mark.at + (*floor - member.mark.at).normalized() * ring_radius * member.scale();
        return (sight.camera.project(on_ring) - pixel).norm() < ring_reach ? actor : std::nullopt;
    }

    std::optional<Drag> drag_;
};

}  // namespace

std::unique_ptr<Tool> make_select_tool(Document& document, Playback& playback) {
    return std::make_unique<SelectTool>(document, playback);
}

}  // namespace cueline::studio
