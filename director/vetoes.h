// The steps that a stroke or a direction forbids the planner to insert.
#pragma once

#include "director/performance.h"

namespace cueline::director {

bool covers(const scene::Veto& veto, std::string_view action, std::string_view target);

/// The veto that would keep an inserted step out. None for one that cannot be done without, such as getting
/// up.
std::optional<scene::Veto> veto_for(const Step& step);

/// For each veto that names an action which the planner never inserts.
void warn_of_idle_vetoes(const scene::Scene& scene, Performance& performance);

}  // namespace cueline::director
