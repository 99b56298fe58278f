// What the left button does. The viewport hands each tool the pointer, and shows what it gives back.
#pragma once

#include "app/studio/document.h"
#include "app/studio/editing/footprints.h"
#include "app/studio/editing/overhead.h"
#include "app/studio/playback.h"
#include "app/view/shapes.h"
#include "director/load/furniture/catalogue.h"

namespace cueline::studio {

struct Feedback {
    view::Shapes markers;
    QString caption;  ///< beside the pointer
    std::optional<grammar::Figure> ghost;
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

    /// Whether it can be used while the director is still at work on the last edit.
    virtual bool runs_ahead() const { return false; }

    /// Whether Perform gives what it draws the pace of the pen.
    virtual bool can_perform() const { return false; }

    virtual void press(const Sight& sight, const PenSample& pointer) = 0;
    virtual void drag(const Sight& sight, const PenSample& pointer) = 0;
    virtual void release(const Sight& sight) = 0;

    /// Drops whatever is half done.
    virtual void cancel() = 0;

    virtual Feedback feedback(const Sight& sight, const Vec2& pointer) const = 0;

    /// Where a click has asked for the palette of actions. The viewport takes it, once the button is up.
    std::optional<OverheadPick> palette_wanted;

protected:
    /// Asks for a stroke to be added. Once it is, it is selected and played, and `then` is given its id.
    void commit(const QString& label, const scene::Stroke& stroke, bool amend = false,
                const std::function<void(const std::string&)>& then = {});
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

/// The name of a built-in kind, or a piece of the catalogue.
using PropChoice = std::variant<std::string, director::furniture::Piece>;
std::unique_ptr<Tool> make_prop_tool(Document& document, Playback& playback, const PropChoice& choice);

/// From just before it.
void play_stroke(Playback& playback, const scene::Scene& scene, const director::Performance& performance,
                 const std::string& id);

/// Pixels. A pointer that moves less between press and release has clicked.
inline constexpr double click_radius = 4;

bool is_click(std::span<const PenSample> samples);

void add_ring(view::Shapes& shapes, const Vec3& centre, double ring, double radius, scene::Color color);

void add_footprints(view::Shapes& shapes, const Footprints& prints, double radius);

/// A ring on the floor, with an arrow the way that the mark faces.
void add_mark(view::Shapes& shapes, const scene::Mark& mark, double ring, double radius, scene::Color color);

}  // namespace cueline::studio
