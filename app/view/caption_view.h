// Words at the foot of the picture. Only the view's own sources include this.
#pragma once

#include <string>

#include <vtkNew.h>
#include <vtkRenderer.h>
#include <vtkTextActor.h>

namespace cueline::view {

class CaptionView {
public:
    explicit CaptionView(vtkRenderer& renderer);

    /// In a picture of that many pixels.
    void show(std::string text, int width, int height);

private:
    vtkNew<vtkTextActor> actor_;
};

}  // namespace cueline::view
