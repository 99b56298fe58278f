// The steps by which one who stands turns to the others, or only shifts. They are back as they were before
// anything that was asked for needs the feet.
#pragma once

#include "director/acting/company.h"

namespace cueline::director {

class Footing {
public:
    Footing(const Company& company, const Player& player, std::span<const Interest> interests);

    /// Radians to the left of the way that the actor would otherwise face.
    double turn_at(double time) const;

    void apply(double time, motionlib::Controls& pose) const;

private:
    /// One step with each foot.
    struct Shift : Span {
        double from = 0;  ///< radians
        double to = 0;
        Vec3 centre;
    };
    /// A way to face, and by how much the actor has to be off it to bother.
    struct Wish {
        double time = 0;
        double facing = 0;
        double leeway = 0;
    };

    void plan_stay(Span stay, std::span<const Wish> wishes, std::uint64_t seed, const Player& player);
    double seconds_for(double angle) const;
    void add_turn(double start, double from, double to, const Vec3& centre);
    const Shift* shift_at(double time) const;

    const motionlib::Body& body_;
    std::vector<Shift> shifts_;
};

}  // namespace cueline::director
