// A model's skeleton as it was authored. Poses go from the body to its nodes, and from its clips to the body.
#pragma once

#include "motionlib/body/skin.h"
#include "motionlib/import/humanoid.h"
#include "motionlib/import/trs.h"

namespace cueline::motionlib {

class OwnRig {
public:
    /// `body` is the character that was made of the model.
    OwnRig(std::shared_ptr<const Model> model, const Humanoid& humanoid, const Body& body);

    const Model& model() const { return *model_; }
    const Body& body() const { return body_; }

    /// How many of the model's units a metre of the stage is, with its nodes scaled as they were saved.
    double units() const { return units_; }

    /// The node that one of the body's joints moves with.
    int carrier(int joint) const { return anchors_[joint].node; }

    /// Skills take the two arms to be alike. These shifts of a pose give each the lengths that it was
    /// authored with, so that turning the model's bones is enough to follow it.
    const std::vector<Vec3>& shifts() const { return shifts_; }

    /// The lowest node that the whole body is under, or -1.
    int top() const { return top_; }

    /// The node that can carry the body over the floor: the highest bone above it, or else the node just
    /// above it. -1 if there is none.
    int root() const { return root_; }

    /// Each node in its parent's space, such that the model is as the body is on the stage, in the model's
    /// units. With `travel`, the root is moved and turned by that from where it rests.
    std::vector<Trs> posed(const ik::Pose& pose, const Expression& expression,
                           const std::optional<ik::Frame>& travel) const;

    /// A recording of `other`, for this model's nodes. None unless the two have the same bones, by name and
    /// by length.
    std::optional<Model::Recording> adopt(const Model& other, const Model::Recording& recording) const;

    /// Of one of this model's recordings, or one that it has adopted. The hips are turned as in the file.
    OwnPose recorded(const Model::Recording& recording, double time) const;

private:
    /// Where a joint of the skin has its node.
    struct Anchor {
        int node = -1;     ///< none for the tip of a chain
        ik::Frame offset;  ///< in the joint's frame, in metres
    };
    void find_root();

    std::shared_ptr<const Model> model_;
    Body body_;
    double units_ = 1;
    int top_ = -1;
    int root_ = -1;
    std::vector<Vec3> shifts_;
    std::vector<Anchor> anchors_;  ///< for the body's joints, and then the extras
    std::vector<int> drivers_;  ///< for each node, the joint that places it, or -1 if it goes with its parent
    std::vector<Trs> rests_;    ///< for each node, in its parent's space
    ik::Frame root_at_rest_;    ///< in the model's space
};

}  // namespace cueline::motionlib
