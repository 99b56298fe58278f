// What is seen of an actor: a generated person, the mannequin, or their own model.
#pragma once

#include "motionlib/body/skin.h"
#include "scene/appearance.h"

namespace cueline::motionlib {

/// How finely a person is made, for how large they are seen.
enum class Detail : std::uint8_t { far, middle, near };

/// The body's model, if it has one, and else what `appearance` says. Pieces that have been made before, for
/// anybody, are not made again. It is safe on any thread.
std::shared_ptr<const Skin> skin_of(const Body& body, const scene::Appearance& appearance, Detail detail);

/// The extras that skin_of() would have, without the work of its meshes. The mannequin is given fingers.
std::vector<Extra> extras_of(const Body& body);

}  // namespace cueline::motionlib
