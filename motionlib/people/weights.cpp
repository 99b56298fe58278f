#include "motionlib/people/weights.h"

#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using scene::ease;

/// A joint that has all the weight at so many metres along a limb.
struct Knot {
    double along;
    int joint;
};
constexpr int trunk_knot = -1;

/// Of a place on the left side. Each step takes its share from all that came before it.
class Weigher {
public:
    Weigher(const Form& form, const Vec3& place) : form_(form), place_(place) { weights_[joint::hips] = 1; }

    void weigh_spine() {
        for (const int vertebra : {joint::spine, joint::spine1, joint::spine2})
            give(vertebra, ease(place_.y() - form_.at(vertebra).y(), -0.07, 0.07));
    }

    void weigh_neck_and_head() {
        const Vec3 from_neck = form_.from(joint::neck, place_);
        if (from_neck.y() < -0.15) return;
        give(joint::neck, ease(from_neck.y() + 0.3 * from_neck.z(), -0.01, 0.05) *
                              ease(scene::level(from_neck).norm(), 0.11, 0.06));
        const double head = ease(form_.neck(place_) - form_.skull(place_), -0.03, 0.008) *
                            ease(form_.skull(place_), 0.03, 0.012);
        give(joint::head, head);
        const Vec3 local = form_.in_the_head(place_);
        give(jaw_joint, head * ease(local.y(), 0, -0.04) * ease(local.z(), 0, 0.05));
    }

    void weigh_hair() {
        give(joint::spine2, 1);
        give(joint::head, ease(form_.in_the_head(place_).y(), -0.17, -0.02));
    }

    void weigh_arm() {
        if (place_.y() < form_.at(joint::spine1).y() && place_.x() < 0.3) return;
        give(joint::left_shoulder,
             ease(place_.x(), 0.04, 0.17) * ease(place_.y() - form_.at(joint::left_arm).y(), -0.16, -0.02));
        const double elbow = form_.body.upper_arm;
        const double wrist = form_.body.arm();
        const double along = form_.from(joint::left_arm, place_).x();
        const double share =
            ease(form_.trunk(place_) - std::min(form_.arm(place_), form_.hand(place_)), -0.04, 0.035);
        give_along(along, share,
                   {{-0.075, trunk_knot},
                    {0, joint_of(Helper::half_arm)},
                    {0.085, joint_of(Helper::arm_root)},
                    {elbow - 0.1, joint::left_arm},
                    {elbow - 0.055, joint::left_arm},
                    {elbow, joint_of(Helper::half_elbow)},
                    {elbow + 0.055, joint_of(Helper::forearm_root)},
                    {elbow + 0.13, joint_of(Helper::mid_forearm)},
                    {wrist - 0.025, joint::left_forearm},
                    {wrist + 0.02, joint::left_hand}});
        if (along > wrist) weigh_fingers();
    }

    /// The right leg has a share of what is near the middle: a little of the crotch, and much of a skirt.
    void weigh_legs(Hang hang) {
        const double down = -form_.from(joint::left_up_leg, place_).y();
        if (down < -0.09 || place_.x() > 0.35) return;
        const bool is_a_skirt = hang == Hang::skirt;
        const double knee = is_a_skirt ? 10 : form_.body.thigh;
        const double ankle = knee + form_.body.shank;
        give_along(down, 1,
                   {{-0.09, trunk_knot},
                    {0.01, joint_of(Helper::half_hip)},
                    {0.12, joint::left_up_leg},
                    {knee - 0.065, joint::left_up_leg},
                    {knee, joint_of(Helper::half_knee)},
                    {knee + 0.065, joint::left_leg},
                    {ankle - 0.03, joint::left_leg},
                    {ankle + 0.02, joint::left_foot}});
        if (down > ankle) give(joint::left_toe, ease(form_.from(joint::left_toe, place_).z(), -0.02, 0.02));
        if (is_a_skirt) {
            // It lies on a raised thigh, and does not hang far below it.
            const auto move_to = [&](Helper helper, double share) {
                weights_[joint_of(helper)] += share * weights_[joint::left_up_leg];
                weights_[joint::left_up_leg] *= 1 - share;
            };
            move_to(Helper::past_hip, ease(place_.z(), -0.02, -0.14));
            move_to(Helper::half_hip, 0.16 * ease(place_.z(), 0.08, 0.16));
        }
        const double middle = is_a_skirt ? 0.085 : std::lerp(0.07, 0.004, ease(down, 0.04, 0.16));
        const double other = ease(place_.x(), middle, -middle);
        for (const int shared :
             {joint_of(Helper::half_hip), joint_of(Helper::past_hip), int(joint::left_up_leg)}) {
            weights_[twin_of(shared)] = other * weights_[shared];
            weights_[shared] *= 1 - other;
        }
    }

    /// The four heaviest, less the fifth, so that a joint comes in from nothing.
    scene::SkinWeights result() {
        scene::SkinWeights skin;
        for (std::size_t i = 0; i < 4; ++i) {
            Eigen::Index heaviest = 0;
            skin.weights[i] = float(weights_.maxCoeff(&heaviest));
            skin.joints[i] = std::uint16_t(heaviest);
            weights_[heaviest] = 0;
        }
        auto kept = Eigen::Array4f::Map(skin.weights.data());
        kept = (kept - 0.9F * float(weights_.maxCoeff())).max(0);
        kept /= kept.sum();
        return skin;
    }

private:
    void give(int joint, double share) {
        weights_ *= 1 - share;
        weights_[joint] += share;
    }

    void give_along(double along, double share, std::initializer_list<Knot> knots) {
        const Knot* next =
            std::ranges::upper_bound(knots.begin() + 1, knots.end() - 1, along, {}, &Knot::along);
        const Knot* last = std::prev(next);
        const double onward = scene::ramp(along, last->along, next->along);
        const double of_last = last->joint == trunk_knot ? 0 : share * (1 - onward);
        give(next->joint, share * onward / std::max(1 - of_last, 1e-9));
        if (of_last > 0) give(last->joint, of_last);
    }

    /// The nearest finger has it, but for the webs between them.
    void weigh_fingers() {
        using Digits = Eigen::Array<double, fingers_of_a_hand, 1>;
        Digits alongs;
        Digits gaps;
        for (int i = 0; i < fingers_of_a_hand; ++i) {
            const Vec3 offset = place_ - form_.at(joint_of(Finger(i), 0));
            const Vec3 way =
                (form_.at(joint_of(Finger(i), 2)) - form_.at(joint_of(Finger(i), 0))).normalized();
            alongs[i] = offset.dot(way);
            gaps[i] = (offset - std::max(alongs[i], Finger(i) == Finger::thumb ? 0 : -0.06) * way).norm();
        }
        const Digits nearness = ((gaps.minCoeff() - gaps) / 0.003).exp();
        double so_far = 0;
        const Weights palm = weights_;
        Weights sum = Weights::Zero();
        for (int i = 0; i < fingers_of_a_hand; ++i) {
            if (nearness[i] < 0.02) continue;
            weights_ = palm;
            double joint = 0;
            for (int segment = 0; segment < segments_of_a_finger; ++segment) {
                const double soft = segment > 0 ? 0.006 : Finger(i) == Finger::thumb ? 0.02 : 0.011;
                give(joint_of(Finger(i), segment), ease(alongs[i] - joint, -soft, soft));
                joint += form_.bone_of(Finger(i), segment).norm();
            }
            sum += nearness[i] * weights_;
            so_far += nearness[i];
        }
        weights_ = sum / so_far;
    }

    using Weights = Eigen::Array<double, jaw_joint + 1, 1>;
    const Form& form_;
    Vec3 place_;
    Weights weights_ = Weights::Zero();
};

}  // namespace

scene::SkinWeights weights_at(const Form& form, const Vec3& place, Hang hang) {
    Weigher weigher(form, {std::abs(place.x()), place.y(), place.z()});
    weigher.weigh_spine();
    if (hang == Hang::close) {
        weigher.weigh_arm();
        weigher.weigh_neck_and_head();
    }
    hang == Hang::hair ? weigher.weigh_hair() : weigher.weigh_legs(hang);
    return place.x() < 0 ? mirrored(weigher.result()) : weigher.result();
}

scene::SkinWeights mirrored(scene::SkinWeights weights) {
    static const auto twins = [] {
        std::array<std::uint16_t, jaw_joint + 1> all{};
        for (int each = 0; each <= jaw_joint; ++each) {
            const bool is_right = each < joint::count
                                      ? each >= joint::right_shoulder
                                      : each >= joint::count + extras_of_a_side && each < jaw_joint;
            if (is_right) continue;
            all[each] = std::uint16_t(twin_of(each));
            all[twin_of(each)] = std::uint16_t(each);
        }
        return all;
    }();
    for (std::uint16_t& joint : weights.joints) joint = twins[joint];
    return weights;
}

}  // namespace cueline::motionlib
