// The phases of an action file, the sparse poses in them, and what else a mood's file has too.
#pragma once

#include "scene/action.h"
#include "scene/json_document.h"

namespace cueline::motionlib {

/// Gives the action its phases, keys and moments. A channel that a phase does not name stays as the one
/// before left it. Throws FileError.
void read_phases(const scene::JsonValue& list, scene::Action& action);

/// A pose says where a wrist is. A swing or a gain only says by how much that changes.
enum class PoseUse : std::uint8_t { key, change };

/// Changes the channels that the entry names.
void read_pose(scene::JsonValue entry, PoseUse use, scene::BodyPose& pose);

/// A file's `drawing`: the lines of one rule, or a list of such rules.
std::vector<scene::Excerpt> read_drawing(scene::JsonValue& root);

/// One text stands for a list of it.
std::vector<scene::JsonValue> items_of(const std::optional<scene::JsonValue>& value);

/// [x, y, z], none of which is larger than `greatest`.
scene::Vec3 read_triple(const scene::JsonValue& value, double greatest);

/// Throws FileError if the action has one of that name already.
void add_moment(const scene::JsonValue& at, scene::Action::Moment moment, scene::Action& action);

/// Each weight is from `least` to 1.
scene::Face read_face(const scene::JsonValue& entry, double least);

}  // namespace cueline::motionlib
