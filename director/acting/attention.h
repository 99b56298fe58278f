// What an actor has reason to look at, and which of those things they do.
#pragma once

#include "director/acting/company.h"

namespace cueline::director {

class Footing;

/// Their own, and those that the others give them. They overlap.
std::vector<Interest> interests_of(const Company& company, ActorId actor);

/// The eyes rest on something, from one time until the next fixation starts.
struct Fixation {
    double start = 0;
    Rank rank = Rank::idle;
    Sight sight;  ///< with none, they look where the head does
    motionlib::Euler aside = Vec3::Zero();
};

/// In order, from before the start. Where there is no interest, one who stands or sits still glances about.
std::vector<Fixation> fixations_of(const Company& company, ActorId actor, std::vector<Interest> interests,
                                   const Footing& footing);

}  // namespace cueline::director
