// What the left button does. The viewport hands each tool the pointer, and shows what it gives back.
#pragma once

#include "app/studio/document.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/playback.h"
#include "app/view/shapes.h"

namespace cueline::studio {

struct Feedback {
    view::Shapes markers;
    QString caption;  ///< beside the pointer
};

class Tool {
public:
    Tool(Document& document, Playback& playback) : document_(document), playback_(playback) {}
    virtual ~Tool() = default;

    /// One line on how to use it.
    virtual QString hint() const = 0;

    virtual bool shows_the_drawing() const { return true; }

    /// What a pen draws brings a hidden drawing back.
    virtual bool is_a_pen() const { return false; }

    virtual void press(const Sight& sight, const PenSample& pointer) = 0;
    virtual void drag(const Sight& sight, const PenSample& pointer) = 0;
    virtual void release(const Sight& sight) = 0;

    /// Drops whatever is half done.
    virtual void cancel() = 0;

    virtual Feedback feedback(const Sight& sight, const Vec2& pointer) const = 0;

protected:
    /// Adds a stroke, selects it and plays it, from just before it.
    void commit(const QString& label, const scene::Stroke& stroke, bool amend = false);
    void play(const std::string& stroke);

    Document& document_;
    Playback& playback_;
};

std::unique_ptr<Tool> make_motion_pen(Document& document, Playback& playback);
std::unique_ptr<Tool> make_cue_pen(Document& document, Playback& playback);
std::unique_ptr<Tool> make_redrawing_pen(Document& document, Playback& playback);
std::unique_ptr<Tool> make_eraser(Document& document, Playback& playback);
std::unique_ptr<Tool> make_pose_tool(Document& document, Playback& playback);
std::unique_ptr<Tool> make_select_tool(Document& document, Playback& playback);
std::unique_ptr<Tool> make_actor_tool(Document& document, Playback& playback);
std::unique_ptr<Tool> make_crowd_tool(Document& document, Playback& playback);

std::unique_ptr<Tool> make_room_tool(Document& document, Playback& playback);
std::unique_ptr<Tool> make_prop_tool(Document& document, Playback& playback, std::string kind);

/// Pixels. A pointer that moves less between press and release has clicked.
inline constexpr double click_radius = 4;

bool is_click(std::span<const PenSample> samples);

/// A ring on the floor, with an arrow the way that the mark faces.
void add_mark(view::Shapes& shapes, const scene::Mark& mark, double ring, double radius, scene::Color color);

}  // namespace cueline::studio
