// The ids by which one entry names others.
#pragma once

#include <functional>

#include "scene/scene.h"

namespace cueline::studio {

/// Is given each id that an entry names, which it may change. It returns false to have the reference dropped.
using Redirection = std::function<bool(std::string& id)>;

// Each returns false if the entry makes no sense without what was dropped. An anchor that is dropped leaves
// the time that is noted on it.
bool redirect(scene::Actor& actor, const Redirection& follow);
bool redirect(scene::Prop& prop, const Redirection& follow);
bool redirect(scene::Crowd& crowd, const Redirection& follow);
bool redirect(scene::Stroke& stroke, const Redirection& follow);
bool redirect(scene::Direction& direction, const Redirection& follow);
bool redirect(scene::Camera& camera, const Redirection& follow);
bool redirect(scene::Shot& shot, const Redirection& follow);
bool redirect(scene::Key& key, const Redirection& follow);
bool redirect(scene::Panel& panel, const Redirection& follow);

inline bool redirect(scene::Room&, const Redirection&) {
    return true;
}

inline bool redirect(scene::Sign&, const Redirection&) {
    return true;
}

}  // namespace cueline::studio
