#pragma once

#include <QWidget>

#include "app/studio/document.h"

namespace cueline::studio {

struct ImportChoice {
    enum class Use : std::uint8_t { character, clips, prop };
    Use use = Use::character;
    std::optional<std::size_t> actor;  ///< who gets it; or else a new actor
    scene::JointNames joints;
    std::string kind;  ///< of prop
};

/// Says what the file holds, and offers what it can be, with the likeliest chosen.
std::optional<ImportChoice> ask_how_to_import(QWidget& window, Document& document,
                                              const std::shared_ptr<const motionlib::Model>& model);

}  // namespace cueline::studio
