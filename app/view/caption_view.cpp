#include "app/view/caption_view.h"

#include <algorithm>

#include <vtkTextProperty.h>

namespace cueline::view {
namespace {

constexpr std::size_t longest_caption = 600;  // bytes

/// With spaces made into line breaks, and a space at each end of each line.
std::string wrapped(const std::string& text, std::size_t columns) {
    std::string result = " ";
    std::size_t column = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::size_t word = std::min(text.find_first_of(" \n", i + 1), text.size()) - i;
        const bool breaks = text[i] == '\n' || (text[i] == ' ' && column + word > columns);
        column = breaks ? 0 : column + 1;
        // VTK would take a bar for a table.
        result += breaks ? " \n " : text[i] == '|' ? "\u00a6" : std::string(1, text[i]);
    }
    return result + " ";
}

}  // namespace

CaptionView::CaptionView(vtkRenderer& renderer) {
    vtkTextProperty& style = *actor_->GetTextProperty();
    style.SetJustificationToCentered();
    style.SetVerticalJustificationToBottom();
    style.SetColor(1, 1, 1);
    style.SetBackgroundColor(0.12, 0.13, 0.15);
    style.SetBackgroundOpacity(0.78);
    style.SetLineSpacing(1.25);
    renderer.AddActor2D(actor_);
}

void CaptionView::show(std::string text, int width, int height) {
    actor_->SetVisibility(text.empty() ? 0 : 1);
    if (text.empty()) return;
    if (text.size() > longest_caption)
        text = text.substr(0, std::min(text.rfind(' ', longest_caption), text.size())) + " ...";
    const int size = std::max(9, std::min(height / 27, width / 30));
    actor_->GetTextProperty()->SetFontSize(size);
    actor_->SetInput(wrapped(text, std::size_t(std::min(1.7 * width / size, 64.0))).c_str());
    actor_->SetDisplayPosition(width / 2, height / 22);
}

}  // namespace cueline::view
