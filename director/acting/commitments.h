// What the things that were asked for mean for acting: the limbs that they take, and the eyes that they draw.
#pragma once

#include "director/acting/company.h"

namespace cueline::director {

/// Gives each player their gates, their range and their own interests, and the company its stirs.
void note_commitments(const Show& show, const Performance& performance, Company& company);

}  // namespace cueline::director
