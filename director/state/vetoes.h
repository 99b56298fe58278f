// The steps that a stroke or a direction forbids the planner to insert.
#pragma once

#include "director/load/setup.h"
#include "director/result/step.h"

namespace cueline::director {

bool covers(const scene::Veto& veto, std::string_view action, std::string_view target);

/// The veto that would keep an inserted step out. None for one that cannot be done without, such as getting
/// up.
std::optional<scene::Veto> veto_for(const scene::Stage& stage, const Step& step);

/// For each veto that names an action which the planner never inserts.
scene::Diagnostics idle_vetoes(const Setup& setup);

}  // namespace cueline::director
