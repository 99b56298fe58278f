#pragma once

#include "grammar/engine/rules.h"
#include "grammar/engine/tokens.h"

namespace cueline::grammar {

/// Reads one expression of the type `wanted`, in which `variables` name a rule's slots. Throws FileError.
Expression read_expression(Tokens& tokens, Type wanted, const std::vector<std::string_view>& variables,
                           const Vocabulary& vocabulary);

}  // namespace cueline::grammar
