#pragma once

#include "app/cli/production.h"
#include "app/view/stage_view.h"

namespace cueline::render {

/// Decides what each frame is seen from: the scene's shots, unless the call asks for another view. Where
/// there is neither, it frames the action once, and then stands still or keeps pace with one actor.
class CameraCrew {
public:
    /// Throws UsageError.
    CameraCrew(const cli::Production& production, const cli::Invocation& call, const cli::Frames& frames);

    /// The width of the film's picture over its height.
    double aspect() const;

    /// The picture is smaller than `size` one way if its camera has another aspect.
    view::Exposure at(double time, const std::array<int, 2>& size) const;

    /// With black bars where the picture is smaller.
    view::Image capture(view::StageView& stage, double time, const std::array<int, 2>& size) const;

    /// The shot that is on, if the picture is a camera's.
    const director::Cut* cut_at(double time) const;

private:
    view::Vec3 travel(double time) const;

    const director::Performance& performance_;
    double from_;
    std::optional<double> slice_;
    scene::Rendition rendition_;
    bool follows_shots_;
    std::optional<director::Cut> only_cut_;
    std::optional<std::size_t> followed_;
    view::Camera own_camera_;
    std::vector<view::Vec3> outline_;
};

}  // namespace cueline::render
