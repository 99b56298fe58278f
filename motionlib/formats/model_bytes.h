// A model on its way from one process to another of the same build. This is no file format.
#pragma once

#include "motionlib/import/model.h"

namespace cueline::motionlib {

std::string bytes_of(const Model& model);
Model model_from(std::string bytes);

}  // namespace cueline::motionlib
