// Asks how a take is to be exported for a game.
#pragma once

#include <QWidget>

#include "director/export/options.h"

namespace cueline::studio {

/// The actors who can be exported by themselves, which are the first of the cast.
std::span<const scene::CastMember> exportable_cast(const director::Performance& performance);

/// For the whole take as glTF. `actor` is the one who is offered first. None if the user cancels.
std::optional<director::ExportOptions> ask_how_to_export(QWidget& window,
                                                         const director::Performance& performance,
                                                         std::optional<std::size_t> actor);

}  // namespace cueline::studio
