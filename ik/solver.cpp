// Damped least squares (Levenberg-Marquardt) over joint angles. An angle at a limit that the step would push
// further is taken out of that step, so that the others do its share.
#include "ik/solver.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include <Eigen/Cholesky>

namespace cueline::ik {
namespace {

constexpr int most_iterations = 80;
constexpr double pinned_weight = 30;
constexpr double metres_per_radian = 0.3;  // how an error of rotation counts against one of position
constexpr double longest_error = 0.5;      // metres; a far target pulls no harder than one this far away

Quat turn(const Axis& axis, double angle) {
    return Quat(Eigen::AngleAxisd(angle, axis.direction));
}

Vec3 rotation_vector(const Quat& rotation) {
    const Eigen::AngleAxisd turn(rotation);
    return turn.angle() * turn.axis();
}

/// The turns about `axes` that make up `rotation`, each clamped. Of the two ways to split a rotation among
/// three axes, it takes the one that the limits spoil least.
std::array<double, 3> split(const Quat& rotation, const std::vector<Axis>& axes) {
    constexpr double pi = std::numbers::pi;
    Eigen::Matrix3d basis;
    basis.col(0) = axes[0].direction;
    basis.col(1) = axes.size() > 1 ? axes[1].direction : axes[0].direction.unitOrthogonal();
    basis.col(2) = basis.col(0).cross(basis.col(1));
    const double handedness = axes.size() > 2 ? basis.col(2).dot(axes[2].direction) : 1;
    const Eigen::Matrix3d m = basis.transpose() * rotation.toRotationMatrix() * basis;
    const std::array first{std::atan2(-m(1, 2), m(2, 2)), std::asin(std::clamp(m(0, 2), -1.0, 1.0)),
                           handedness * std::atan2(-m(0, 1), m(0, 0))};
    std::array ways{first, std::array{first[0] + pi, pi - first[1], first[2] + pi}};
    std::array<double, 2> spoilt{};
    for (int way = 0; way < 2; ++way) {
        for (std::size_t i = 0; i < 3; ++i) {
            const double angle = std::remainder(ways[way][i], 2 * pi);
            ways[way][i] = i < axes.size() ? std::clamp(angle, axes[i].least, axes[i].greatest) : 0;
            spoilt[way] += std::abs(angle - ways[way][i]);
        }
    }
    return ways[spoilt[1] < spoilt[0] ? 1 : 0];
}

/// One thing that the solver may change: an angle, or a coordinate of the root.
struct Variable {
    int joint = -1;         ///< -1 for the root's travel
    std::size_t index = 0;  ///< into the angles, or the root's coordinates
    double ease = 1;        ///< one over the root of the stiffness
    double least = -HUGE_VAL;
    double greatest = HUGE_VAL;

    double& in(Configuration& c) const { return joint < 0 ? c.root[Eigen::Index(index)] : c.angles[index]; }
};

class Descent {
public:
    Descent(const Skeleton& skeleton, const Problem& problem)
        : skeleton_(skeleton), problem_(problem), frames_(skeleton.joints.size()) {
        for (const Freedom& freedom : problem.freedoms) {
            std::size_t index = first_angle(skeleton, freedom.joint);
            for (const Axis& axis : skeleton.joints[freedom.joint].axes) {
                variables_.push_back(
                    {freedom.joint, index++, 1 / std::sqrt(freedom.stiffness), axis.least, axis.greatest});
            }
        }
        for (std::size_t axis = 0; problem.root_stiffness && axis < 3; ++axis) {
            variables_.push_back({.index = axis, .ease = 1 / std::sqrt(*problem.root_stiffness)});
        }
        Eigen::Index rows = problem.balance ? 3 : 0;
        for (const Target& target : problem.targets) rows += target.rotation ? 6 : 3;
        error_.resize(rows);
        jacobian_.resize(rows, std::ssize(variables_));
        axes_.resize(first_angle(skeleton, int(skeleton.joints.size())));
    }

    /// Improves `at` until it is good enough or stops improving, and returns what is left of the cost.
    double descend(Configuration& at) {
        for (const Variable& v : variables_) v.in(at) = std::clamp(v.in(at), v.least, v.greatest);
        double cost = evaluate(at);
        double damping = 0.1;
        Configuration trial;
        for (int i = 0; i < most_iterations && !satisfied_ && !variables_.empty() && damping < 1e3; ++i) {
            linearise();
            trial = at;
            step(trial, damping);
            const double trial_cost = evaluate(trial);
            if (trial_cost < cost) {
                const bool stalled = trial_cost > cost * (1 - 1e-5);
                std::swap(at, trial);
                cost = trial_cost;
                damping = std::max(damping / 3, 1e-7);
                if (stalled) break;
            } else {
                evaluate(at);
                damping *= 8;
            }
        }
        return cost;
    }

    void scatter(Configuration& at, std::mt19937& random) const {
        for (const Variable& v : variables_) {
            if (v.joint >= 0)
                v.in(at) = std::lerp(v.least, v.greatest, double(random()) / std::mt19937::max());
        }
    }

    bool satisfied() const { return satisfied_; }
    double miss() const { return miss_; }

private:
    bool carries(int joint, int descendant) const {
        while (descendant > joint) descendant = skeleton_.joints[descendant].parent;
        return descendant == joint;
    }

    void place_joints(const Configuration& at) {
        std::size_t angle = 0;
        for (std::size_t i = 0; i < frames_.size(); ++i) {
            const Joint& joint = skeleton_.joints[i];
            Frame frame = joint.parent < 0 ? Frame{at.root} : frames_[joint.parent];
            if (joint.parent >= 0) frame.position = frame * joint.offset;
            for (const Axis& axis : joint.axes) {
                axes_[angle] = frame.rotation * axis.direction;
                frame.rotation *= turn(axis, at.angles[angle++]);
            }
            frames_[i] = frame;
        }
    }

    /// The sum of weight times place, and of weight, over all that `joint` carries.
    Eigen::Vector4d load(int joint) const {
        Eigen::Vector4d sum = Eigen::Vector4d::Zero();
        for (int i = std::max(joint, 0); i < std::ssize(frames_); ++i) {
            const Joint& each = skeleton_.joints[i];
            if (each.mass > 0 && carries(joint, i))
                sum += each.mass * (frames_[i] * each.mass_centre).homogeneous();
        }
        return sum;
    }

    double evaluate(const Configuration& at) {
        place_joints(at);
        double cost = 0;
        double worst = 0;
        miss_ = 0;
        Eigen::Index row = 0;
        const auto add = [&](const Vec3& error, double weight) {
            const double size = error.norm();
            const double pull = std::min(size, longest_error);
            error_.segment<3>(row) = size > 0 ? Vec3(error * (weight * pull / size)) : error;
            cost += weight * weight * pull * (2 * size - pull);
            row += 3;
            return size;
        };
        for (const Target& target : problem_.targets) {
            const double weight = target.pinned ? pinned_weight : 1;
            const Frame& frame = frames_[target.joint];
            miss_ = std::max(miss_, add(target.position - frame.position, weight));
            if (!target.rotation) continue;
            const Vec3 twist = rotation_vector(*target.rotation * frame.rotation.conjugate());
            worst = std::max(worst, add(twist, weight * metres_per_radian));
        }
        if (problem_.balance) {
            const Eigen::Vector4d all = load(-1);
            Vec3 away = all.w() > 0 ? Vec3(all.head<3>() / all.w() - problem_.balance->centre) : Vec3::Zero();
            away.y() = 0;
            const double excess = away.norm() - problem_.balance->radius;
            toppling_ = excess > 0 ? Vec3(away.normalized()) : Vec3::Zero();
            worst = std::max(worst, add(-excess * toppling_, balance_weight));
        }
        satisfied_ = std::max(worst, miss_) <= problem_.tolerance;
        return cost;
    }

    void linearise() {
        jacobian_.setZero();
        const double weight_of_all = toppling_.isZero() ? 0 : load(-1).w();
        for (Eigen::Index column = 0; column < jacobian_.cols(); ++column) {
            const Variable& v = variables_[std::size_t(column)];
            const auto velocity = [&](const Vec3& point) -> Vec3 {
                if (v.joint < 0) return Vec3::Unit(Eigen::Index(v.index));
                return axes_[v.index].cross(point - frames_[v.joint].position);
            };
            auto rates = jacobian_.col(column);
            Eigen::Index row = 0;
            for (const Target& target : problem_.targets) {
                const double weight = v.ease * (target.pinned ? pinned_weight : 1);
                if (carries(v.joint, target.joint)) {
                    rates.segment<3>(row) = weight * velocity(frames_[target.joint].position);
                    if (target.rotation && v.joint >= 0) {
                        rates.segment<3>(row + 3) = weight * metres_per_radian * axes_[v.index];
                    }
                }
                row += target.rotation ? 6 : 3;
            }
            if (weight_of_all == 0) continue;
            if (const Eigen::Vector4d carried = load(v.joint); carried.w() > 0) {
                const double outward = toppling_.dot(velocity(carried.head<3>() / carried.w()));
                rates.segment<3>(row) =
                    v.ease * balance_weight * carried.w() / weight_of_all * outward * toppling_;
            }
        }
    }

    void step(Configuration& at, double damping) {
        Eigen::VectorXd change;
        for (bool blocked = true; blocked;) {
            Eigen::MatrixXd normal = jacobian_.lazyProduct(jacobian_.transpose());
            normal.diagonal().array() += damping;
            change = jacobian_.transpose().lazyProduct(normal.ldlt().solve(error_).eval());
            blocked = false;
            for (Eigen::Index i = 0; i < change.size(); ++i) {
                const Variable& v = variables_[std::size_t(i)];
                if ((change[i] < 0 && v.in(at) <= v.least) || (change[i] > 0 && v.in(at) >= v.greatest)) {
                    jacobian_.col(i).setZero();
                    blocked = true;
                }
            }
        }
        for (Eigen::Index i = 0; i < change.size(); ++i) {
            const Variable& v = variables_[std::size_t(i)];
            v.in(at) = std::clamp(v.in(at) + v.ease * change[i], v.least, v.greatest);
        }
    }

    static constexpr double balance_weight = 10;

    const Skeleton& skeleton_;
    const Problem& problem_;
    std::vector<Variable> variables_;

    // Of the configuration last evaluated.
    std::vector<Frame> frames_;
    std::vector<Vec3> axes_;  ///< in the world, one for each angle
    Eigen::VectorXd error_;
    Eigen::MatrixXd jacobian_;
    Vec3 toppling_ = Vec3::Zero();  ///< the way that the centre of mass has left its patch, if it has
    double miss_ = 0;
    bool satisfied_ = false;
};

}  // namespace

std::size_t first_angle(const Skeleton& skeleton, int joint) {
    std::size_t count = 0;
    for (int i = 0; i < joint; ++i) count += skeleton.joints[i].axes.size();
    return count;
}

Pose pose_of(const Skeleton& skeleton, const Configuration& configuration) {
    Pose pose{configuration.root, {}};
    auto angle = configuration.angles.begin();
    for (const Joint& joint : skeleton.joints) {
        Quat& rotation = pose.rotations.emplace_back(Quat::Identity());
        for (const Axis& axis : joint.axes) rotation *= turn(axis, *angle++);
    }
    return pose;
}

Configuration configuration_of(const Skeleton& skeleton, const Pose& pose) {
    Configuration configuration{pose.root, {}};
    for (std::size_t i = 0; i < skeleton.joints.size(); ++i) {
        const std::vector<Axis>& axes = skeleton.joints[i].axes;
        if (axes.empty()) continue;
        const std::array<double, 3> angles = split(pose.rotations[i], axes);
        configuration.angles.insert(configuration.angles.end(), angles.begin(),
                                    angles.begin() + std::ssize(axes));
    }
    return configuration;
}

Solution solve(const Skeleton& skeleton, const Configuration& start, const Problem& problem) {
    Descent descent(skeleton, problem);
    std::mt19937 random;  // default-seeded: the same problem gets the same answer
    Solution best;
    double least_cost = HUGE_VAL;
    for (int attempt = 0; attempt <= problem.restarts && best.outcome != Outcome::reached; ++attempt) {
        Configuration at = start;
        if (attempt > 0) descent.scatter(at, random);
        const double cost = descent.descend(at);
        // A fresh start has to do clearly better, to be worth a pose unlike the one that we began in.
        if (attempt == 0 || descent.satisfied() || cost < 0.9 * least_cost) {
            least_cost = cost;
            best = {std::move(at), descent.satisfied() ? Outcome::reached : Outcome::closest, descent.miss()};
        }
    }
    return best;
}

}  // namespace cueline::ik
