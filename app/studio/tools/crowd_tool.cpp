#include "app/studio/editing/crowd_edits.h"
#include "app/studio/editing/edits.h"
#include "app/studio/tools/tool.h"
#include "app/view/ink_shapes.h"
#include "app/view/palette.h"
#include "scene/limits.h"

namespace cueline::studio {
namespace {

class CrowdTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override {
        if (is_full()) return QObject::tr("The scene has as many crowds or extras as it can.");
        return QObject::tr(
            "Drag across the floor, or draw round an area, to fill it with extras. A path from it sends them "
            "off.");
    }

    void press(const Sight& sight, const PenSample& pointer) override {
        cancel();
        if (const auto floor = is_full() ? std::nullopt : pick_floor(sight, pointer.pixel))
            drag_ = {rounded(*floor)};
    }

    void drag(const Sight& sight, const PenSample& pointer) override {
        if (drag_.empty()) return;
        if (const auto floor = sight.camera.ray(pointer.pixel).hit_floor(drag_.front().y()))
            drag_.push_back(*floor);
    }

    void release(const Sight& /*sight*/) override {
        if (const std::vector<Vec2> outline = crowd_outline_from(drag_); !outline.empty()) {
            std::string id;
            const auto add = [&](scene::Scene& scene, const grammar::ParseTree& tree) {
                remember_attachments(scene, tree);
                id = add_crowd(scene, outline, drag_.front().y());
            };
            if (document_.edit(QObject::tr("Add a crowd"), add)) document_.select(id);
        }
        cancel();
    }

    void cancel() override { drag_.clear(); }

    Feedback feedback(const Sight& sight, const Vec2& pointer) const override {
        Feedback feedback;
        const double radius = view::ink_radius(sight.camera);
        if (const std::optional<Vec3> floor = pick_floor(sight, pointer))
            feedback.markers.add_ball(*floor, 3 * radius, view::palette::highlight);
        if (const std::vector<Vec2> outline = crowd_outline_from(drag_); !outline.empty()) {
            feedback.markers.add_tube(view::border_of(outline, drag_.front().y()), radius,
                                      view::palette::pencil);
            feedback.caption = QObject::tr("a crowd of %1").arg(usual_count_for(outline));
        }
        return feedback;
    }

private:
    bool is_full() const {
        const scene::Scene& scene = document_.scene();
        return scene.crowds.size() >= scene::limits::crowds || extras_left_for(scene, "") == 0;
    }

    std::vector<Vec3> drag_;  ///< on the floor where it began
};

}  // namespace

std::unique_ptr<Tool> make_crowd_tool(Document& document, Playback& playback) {
    return std::make_unique<CrowdTool>(document, playback);
}

}  // namespace cueline::studio
