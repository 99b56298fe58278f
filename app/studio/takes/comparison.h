// The viewport, and beside it another version of the scene, on one playhead.
#pragma once

#include <QLabel>

#include "app/studio/takes/take_view.h"

namespace cueline::studio {

class Comparison : public QWidget {
    Q_OBJECT

public:
    /// The viewport becomes its child.
    Comparison(Document& document, const Playback& playback, Viewport* viewport);

    /// A kept take, or the scene as it was opened.
    using Version = std::shared_ptr<const scene::Scene>;

    const Version& as_opened() const { return as_opened_; }

    /// Null while the viewport is alone.
    const Version& compared() const { return compared_; }
    const TakeView& view() const { return *view_; }

    /// Of the longer of the two.
    double duration() const;

    /// If it cannot be performed, nothing changes and the document's failed() says why.
    void compare_with(const Version& version);
    void stop();

    /// Compares with what it last did, or else with the scene as it was opened if that differs, or else with
    /// the first take. Or it stops.
    void toggle();

    /// Makes that the present version. If it was being compared, the two change sides.
    void switch_to(const Version& version);

Q_SIGNALS:
    void changed();

private:
    const scene::KeptScene* take_of(const Version& version) const;
    bool exists(const Version& version) const;
    void follow_document();
    void set_split(bool is_split);

    Document& document_;
    Viewport& viewport_;
    TakeView* view_;
    QLabel* present_name_ = new QLabel;
    QLabel* other_name_ = new QLabel;
    QWidget* present_heading_ = new QWidget;
    QWidget* other_heading_ = new QWidget;
    Version as_opened_;
    Version compared_;
    std::weak_ptr<const scene::Scene> last_compared_;
    bool is_switching_ = false;
};

}  // namespace cueline::studio
