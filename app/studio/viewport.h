// The 3D view. It owns all input: the left button goes to the tool, and the rest moves the camera.
#pragma once

#include <QMouseEvent>
#include <QOpenGLWidget>

#include "app/studio/editing/footprints.h"
#include "app/studio/labels.h"
#include "app/studio/slice_slider.h"
#include "app/studio/tools/tool.h"
#include "app/view/quality_governor.h"

namespace cueline::studio {

class Viewport : public QOpenGLWidget {
    Q_OBJECT

public:
    Viewport(Document& document, Playback& playback);
    ~Viewport() override;

    /// What is seen from: the view's own, or while it looks through the film, that one's.
    view::Camera camera() const;
    Sight sight() const;
    QString hint() const;
    const Labels& labels() const { return *labels_; }
    SliceSlider& slider() { return *slider_; }
    bool is_still() const { return !settle_.isActive(); }
    bool shows_the_drawing() const {
        return drawing_shown_ && cut() == nullptr && tool_->shows_the_drawing();
    }

    void set_tool(std::unique_ptr<Tool> tool);
    void cancel_tool();
    void set_air(bool air) { air_ = air; }
    void set_performing(bool on) { performs_ = on; }
    void show_drawing(bool shown);
    void set_style(scene::Rendition::Style style);

    /// Sets how a picture is drawn: at its best when it is still, and otherwise as well as there is time for.
    void choose_rendition(view::Exposure& exposure) const;

    /// Fits the selection in the view, or else everything.
    void frame(bool everything = false);
    void look_from(double yaw_degrees, double pitch_degrees);
    void look_at_the_plan();

    /// Through the selected camera, or else the one that the film is on. Moving the view then moves that.
    void look_through(bool on);

    /// Moves in or out, so that it sees as far to each side as when its width over its height was that.
    void keep_width_in_sight(double aspect_before);

    void follow_with_slice();

    /// A place on the floor near the middle of the view where nobody and nothing is, facing the camera.
    scene::Mark free_place() const;

Q_SIGNALS:
    void figure_menu_asked(const cueline::studio::ShownFigure& figure, const QPoint& on_screen);
    void file_dropped(const std::filesystem::path& file, const cueline::scene::Mark& place);
    void hint_changed();
    void sight_changed();  ///< or it has come to rest
    void drawing_shown_changed(bool shown);
    void looking_changed(bool through);
    void palette_asked(const cueline::studio::OverheadPick& where, const QPoint& on_screen);
    void prop_menu_asked(std::size_t prop, const QPoint& on_screen);
    void label_clicked(std::size_t stroke, const QPoint& on_screen);

protected:
    void initializeGL() override;
    void paintGL() override;
    void resizeEvent(QResizeEvent* event) override;
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override { move(*event); }
    void mouseReleaseEvent(QMouseEvent* event) override { release(*event); }
    void tabletEvent(QTabletEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    enum class Drag : std::uint8_t { none, label, tool, orbit, pan };

    Tool& tool() const { return pen_is_reversed_ ? *eraser_ : *tool_; }

    /// Null unless a camera is looked through.
    const director::Cut* cut() const;

    /// The playhead's, or while a stroke is performed, what that was as the pen came down.
    double time_in_sight() const { return performed_at_.value_or(playback_.time()); }

    // In viewport_input.cpp.
    void press_tool();
    void end_performance();
    PenSample sample_of(const QSinglePointEvent& event) const;
    void hand_to_tool(const std::function<void(const Sight&)>& action);
    void navigate(const std::function<void(view::Camera&)>& move);
    void ask_for_menu(const QSinglePointEvent& event);
    void press(const QSinglePointEvent& event);
    void move(const QSinglePointEvent& event);
    void release(const QSinglePointEvent& event);

    void selection_changed();
    void picture_changed();
    void in_motion();
    void release_graphics();

    Document& document_;
    Playback& playback_;
    view::Camera camera_;
    std::unique_ptr<view::StageView> stage_;
    view::QualityGovernor governor_;
    scene::Rendition::Style style_ = scene::Rendition::Style::colour;
    std::unique_ptr<Tool> tool_;
    std::unique_ptr<Tool> eraser_;  ///< the other end of a pen
    Footprints footprints_;
    std::optional<director::Cut> audition_;  ///< of a selected camera
    Labels* labels_;
    SliceSlider* slider_;

    Drag drag_ = Drag::none;
    Qt::MouseButton drag_button_ = Qt::NoButton;
    PenSample pressed_;
    std::optional<Vec2> pointer_;
    bool air_ = false;
    bool performs_ = false;
    std::optional<double> performed_at_;
    bool pen_is_reversed_ = false;
    bool tip_has_touched_ = false;  ///< since the barrel button went down
    bool looks_through_ = false;
    std::weak_ptr<const scene::Scene> last_reframed_;  ///< more moves of a camera amend the edit that made it
    bool drawing_shown_ = true;
    bool framed_ = false;
    QTimer settle_;  ///< runs while the picture moves, and is drawn the quick way
};

}  // namespace cueline::studio
