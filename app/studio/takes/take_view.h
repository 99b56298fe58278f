// Another version of the scene, seen as the viewport sees the present one. It cannot be drawn on.
#pragma once

#include "app/studio/viewport.h"

namespace cueline::studio {

class TakeView : public QOpenGLWidget {
public:
    TakeView(Viewport& leader, const Playback& playback);
    ~TakeView() override;

    void show_state(Document::State state);
    const Document::State& state() const { return state_; }

    /// The leader's, except that while that looks through its film, this looks through its own.
    view::Exposure exposure() const;

protected:
    void initializeGL() override;
    void paintGL() override;
    void resizeEvent(QResizeEvent* event) override;
    bool event(QEvent* event) override;

private:
    const director::Cut* cut() const;
    void follow_leader();
    void release_graphics();

    Viewport& leader_;
    const Playback& playback_;
    Document::State state_;
    std::unique_ptr<view::StageView> stage_;
    Labels* labels_ = new Labels(this);
    bool looks_through_ = false;
    bool is_moving_the_view_ = false;
};

}  // namespace cueline::studio
