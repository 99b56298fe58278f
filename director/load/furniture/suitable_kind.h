// A library says nothing of what can be done with a piece, so that is judged by its name and its size.
#pragma once

#include "director/load/furniture/catalogue.h"

namespace cueline::director::furniture {

/// The text of suitable_kinds.json.
std::string_view suitable_kinds();

/// The name of a built-in kind.
std::string suitable_kind(const Piece& piece);

}  // namespace cueline::director::furniture
