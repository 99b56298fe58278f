#pragma once

namespace cueline::studio {

/// To be called once the QApplication exists. Every window is light, to go with the stage.
void set_up_application();

}  // namespace cueline::studio
