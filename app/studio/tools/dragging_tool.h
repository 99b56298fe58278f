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

    void press(const Sight& sight, const PenSample& pointer) override;
    void drag(const Sight& sight, const PenSample& pointer) override;
    void release(const Sight& sight) override;
    void cancel() override;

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

    /// A drag that changes nothing, but marks out a box of pixels. `take` is given it on release.
    void start_box(std::function<void(const Sight&, const Eigen::AlignedBox2d&)> take);

    /// None until the pointer has moved.
    std::optional<Eigen::AlignedBox2d> box() const;

    /// What to do on release, if the press turns out to be a click.
    void on_click(std::function<void()> act) { click_ = std::move(act); }

    /// After each move that has changed the scene.
    virtual void dragged() {}

    /// The document as it was at the press, which each move of the drag starts from.
    const Document::State& pressed_on() const { return pressed_on_; }

    bool is_dragging() const { return drag_.has_value(); }
    bool is_adding() const { return pressed_.adds; }

private:
    struct Drag {
        QString label;
        std::function<Document::Change(const view::Camera&, const PenSample&)>
            change;  ///< empty if there is none
        bool is_begun = false;
    };
    PenSample pressed_;
    Document::State pressed_on_;
    std::optional<Vec2> pointer_;  ///< once it has left the place where it was pressed
    std::optional<Drag> drag_;
    std::function<void(const Sight&, const Eigen::AlignedBox2d&)> take_box_;
    std::function<void()> click_;
};

}  // namespace cueline::studio
