// What a scene's heading says of where and when it is.
#pragma once

#include "scene/scene.h"

namespace cueline::director {

struct Location {
    std::string set;                           ///< the name of a ready one
    scene::Vec3 middle = scene::Vec3::Zero();  ///< where people gather
    scene::TimeOfDay time_of_day = scene::TimeOfDay::day;
    std::string place;  ///< the heading's words for it
};

/// `before` is the time of the scene before, which "CONTINUOUS" and "LATER" keep.
Location location_of(std::string_view heading, scene::TimeOfDay before);

/// The text of locations.json.
std::string_view location_words();

}  // namespace cueline::director
