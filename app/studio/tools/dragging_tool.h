// A tool that takes hold of things. Each move of a drag amends one edit, so that the take keeps up with it.
#pragma once

#include "app/studio/tools/tool.h"

namespace cueline::studio {

/// On the floor round something, to turn it by.
struct Ring {
    scene::Mark mark;
    double radius = 0;
    scene::Color color;

    bool is_at(const Sight& sight, const Vec2& pixel) const;
};

Ring ring_round(const scene::StagedProp& prop, const scene::PropPose& pose);

/// Something to drag. It is about as large on the screen wherever it is, and is seen through a body.
void add_dot(view::Shapes& shapes, const Sight& sight, const Vec3& place, bool is_lit);

class DraggingTool : public Tool {
public:
    using Tool::Tool;

    void press(const Sight& sight, const PenSample& pointer) final;
    void drag(const Sight& sight, const PenSample& pointer) final;
    void release(const Sight& /*sight*/) final { drag_.reset(); }
    void cancel() final { drag_.reset(); }

protected:
    /// How a held point follows the pointer.
    enum class Slide : std::uint8_t {
        floor,    ///< level
        level,    ///< the same, or with Shift, upright
        upright,  ///< straight up and down
        facing,   ///< in the plane that faces the eye
    };

    /// Selects what is there, and may start a drag.
    virtual void grab(const Sight& sight, const Vec2& pixel) = 0;

    // Each is given how to make the change for where the drag has got to.
    void start_slide(const QString& label, const Vec3& held, Slide slide,
                     std::function<Document::Change(const Vec3& shift)> change);
    void start_turn(const QString& label, const scene::Mark& mark,
                    std::function<Document::Change(double facing)> change);

    /// After each move that has changed the scene.
    virtual void dragged() {}

    bool is_dragging() const { return drag_.has_value(); }

private:
    struct Drag {
        QString label;
        std::function<Document::Change(const view::Camera&, const PenSample&)>
            change;  ///< empty if there is none
        bool is_begun = false;
    };
    Vec2 pressed_;
    std::optional<Drag> drag_;
};

}  // namespace cueline::studio
