// Getting into a vehicle and out of it, and going along in it.
#pragma once

#include "motionlib/playback/skill.h"
#include "motionlib/pose/postures.h"
#include "scene/set/vehicle.h"

namespace cueline::motionlib {

/// The mark of one who sits there, in the vehicle's frame.
Mark mark_in(const Body& body, const scene::Berth& berth);

/// Those of sitting, with the legs stretched out in the last, and the driver's hands on the wheel.
std::vector<KeyPose> keys_in(const Body& body, const scene::Berth& berth);

struct Boarding {
    Mark vehicle;
    scene::Berth berth;
    double door_angle = 0;  ///< when it is wide open
    Side opens_with = right;
    bool gets_out = false;  ///< which is getting in, backward
    double energy = 0.5;
};

struct BoardingSkill {
    Skill skill;
    std::function<double(double natural)> door;  ///< how far it is open
};

/// Between standing at the berth's entry and sitting in it, with the door shut before and after.
BoardingSkill board(const Body& body, const Boarding& boarding);

/// Sits there, wherever the vehicle is at each natural time, and sways as it turns and brakes.
Skill ride(const Body& body, const scene::Berth& berth, std::vector<Phase> phases,
           std::function<scene::PropPose(double natural)> vehicle);

}  // namespace cueline::motionlib
