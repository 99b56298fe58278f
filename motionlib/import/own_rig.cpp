#include "motionlib/import/own_rig.h"

#include <algorithm>

namespace cueline::motionlib {
namespace {

constexpr double alike_bones = 0.02;  // the share of a bone's length by which two copies of a rig may differ

/// A node in the model's space. The rotation is kept apart, so that a squashed parent does not skew it.
struct Placed {
    Transform transform = Transform::Identity();
    Quat rotation = Quat::Identity();

    Placed operator*(const Trs& local) const {
        return {transform * local.transform(), rotation * local.frame.rotation};
    }
};

Trs blended(const Trs& a, const Trs& b, double share) {
    return {between(a.frame, b.frame, share), a.scale + share * (b.scale - a.scale)};
}

Model::Channel constant_channel(int node, const Trs& local) {
    return {node, {{0, local.frame.position}}, {{0, local.frame.rotation}}, {{0, local.scale}}};
}

/// For each node of `model`, the one of `other` that has its name, or -1. A bone comes before a mesh of that
/// name.
std::vector<int> namesakes_in(const Model& other, const Model& model) {
    std::map<std::string_view, int> numbers;
    for (int node = 0; node < std::ssize(other.nodes); ++node) {
        int& known = numbers.emplace(other.nodes[node].name, node).first->second;
        if (!other.nodes[known].is_joint) known = node;
    }
    std::vector<int> namesakes;
    for (const Model::Node& node : model.nodes)
        namesakes.push_back(numbers.contains(node.name) ? numbers[node.name] : -1);
    return namesakes;
}

}  // namespace

OwnRig::OwnRig(std::shared_ptr<const Model> model, const Humanoid& humanoid, const Body& body)
    : model_(std::move(model)),
      body_(body),
      anchors_(body_.skin->bind.size()),
      drivers_(model_->nodes.size(), -1) {
    const auto anchor = [&](int joint, int node) {
        const Transform& bound = humanoid.pose[node];
        anchors_[joint] = {
            node, body_.skin->bind[joint].inverse() * ik::Frame{body_.skin->from_model * bound.translation(),
                                                                humanoid.axes * rotation_in(bound)}};
    };
    top_ = humanoid.carriers[joint::hips];
    for (const int role : all_roles()) {
        anchor(role, humanoid.carriers[role]);
        top_ = model_->fork_of(top_, humanoid.carriers[role]);
        if (humanoid.map.has(role)) drivers_[humanoid.map[role]] = role;
    }
    for (int node = 0; node < std::ssize(drivers_); ++node) {
        rests_.push_back(Trs::of(model_->nodes[node].rest));
        if (const int joint = body_.skin->joints_of_nodes[node];
            joint >= joint::count && anchors_[joint].node < 0)
            anchor(drivers_[node] = joint, node);
    }
    find_root();

    const std::vector<ik::Frame>& bind = body_.skin->bind;
    shifts_.assign(joint::count, Vec3::Zero());
    for (const Side side : both_sides) {
        for (int role = on_side(side, joint::left_shoulder); role <= on_side(side, joint::left_hand); ++role)
            shifts_[role] =
                bind[body_.skeleton.joints[role].parent].inverse() * bind[role].position - body_.offset(role);
    }

    // A rig may be bound at one size and shown at another.
    const NodePoses rest = rest_pose(*model_);
    const int knee = carrier(joint::left_leg);
    units_ = rest[knee].linear().norm() / (body_.skin->from_model * humanoid.pose[knee]).linear().norm();
    if (root_ >= 0) root_at_rest_ = Trs::of(rest[root_]).frame;
}

void OwnRig::find_root() {
    std::vector<bool> is_bone(model_->nodes.size(), false);
    for (const Model::Part& part : model_->parts) {
        for (const Model::Bone& bone : part.bones) is_bone[bone.node] = true;
    }
    for (int node = top_; node >= 0; node = model_->nodes[node].parent) {
        if (drivers_[node] >= 0)
            root_ = -1;
        else if (model_->nodes[node].is_joint && (root_ < 0 || is_bone[node]))
            root_ = node;
    }
}

std::vector<Trs> OwnRig::posed(const ik::Pose& pose, const Expression& expression,
                               const std::optional<ik::Frame>& travel) const {
    const std::vector<ik::Frame> frames = frames_of(body_, body_.skin->extras, pose, expression);
    std::vector<Trs> locals = rests_;
    std::vector<Placed> placed;
    for (int node = 0; node < std::ssize(locals); ++node) {
        Trs& local = locals[node];
        for (const OwnLayer& layer : expression.own) {
            const int joint = model_->is_under(top_, node)
                                  ? int(joint::hips)
                                  : sharing_joint(body_.skin->extras, body_.skin->joints_of_nodes[node]);
            local = blended(local, Trs::of(layer.pose.nodes[node]), layer.shares[joint]);
        }
        const Placed parent = model_->nodes[node].parent < 0 ? Placed() : placed[model_->nodes[node].parent];
        const auto put = [&](const ik::Frame& on_stage) {
            const Vec3 position = parent.transform.inverse() * (units_ * on_stage.position);
            // Nothing can be placed under a node that is scaled to nothing.
            if (position.allFinite()) local.frame.position = position;
            local.frame.rotation = parent.rotation.conjugate() * on_stage.rotation;
        };
        if (const int joint = drivers_[node]; joint >= 0) put(frames[joint] * anchors_[joint].offset);
        if (node == root_ && travel)
            put(*travel * ik::Frame{root_at_rest_.position / units_, root_at_rest_.rotation});
        placed.push_back(parent * local);
    }
    return locals;
}

std::optional<Model::Recording> OwnRig::adopt(const Model& other, const Model::Recording& recording) const {
    if (&other == model_.get() || (!other.version.empty() && other.version == model_->version))
        return recording;
    const std::vector<int> namesakes = namesakes_in(other, *model_);
    const auto hangs_alike = [&](int node) {
        const int parent = model_->nodes[node].parent;
        return namesakes[node] >= 0 && parent >= 0 &&
               other.nodes[namesakes[node]].parent == namesakes[parent];
    };
    for (const int role : all_roles()) {
        for (int node = carrier(role); node != top_; node = model_->nodes[node].parent) {
            if (!hangs_alike(node)) return std::nullopt;
        }
    }
    for (const int role : {joint::left_leg, joint::right_leg, joint::left_forearm, joint::right_forearm}) {
        for (int node = carrier(role); node > carrier(role - 1); node = model_->nodes[node].parent) {
            const Vec3& bone = rests_[node].frame.position;
            const Vec3 theirs = other.nodes[namesakes[node]].rest.translation();
            if ((theirs - bone).norm() > alike_bones * bone.norm() + 1e-6) return std::nullopt;
        }
    }
    Model::Recording adopted{recording.name, recording.duration, recording.frame_time};
    for (int node = 0; node < std::ssize(namesakes); ++node) {
        if (namesakes[node] < 0 || !(model_->is_under(top_, node) || hangs_alike(node))) continue;
        const auto channel = std::ranges::find(recording.channels, namesakes[node], &Model::Channel::node);
        adopted.channels.push_back(channel != recording.channels.end()
                                       ? *channel
                                       : constant_channel(node, Trs::of(other.nodes[namesakes[node]].rest)));
        adopted.channels.back().node = node;
    }
    return adopted;
}

OwnPose OwnRig::recorded(const Model::Recording& recording, double time) const {
    OwnPose own{.nodes = recorded_locals(*model_, recording, time)};
    // The body is as tall as the scene says, whatever the clip does to the size of the whole.
    for (int node = top_; node >= 0; node = model_->nodes[node].parent)
        own.nodes[node] = Trs{Trs::of(own.nodes[node]).frame, rests_[node].scale}.transform();
    std::vector<Placed> placed;
    for (const Model::Node& node : model_->nodes)
        placed.push_back((node.parent < 0 ? Placed() : placed[node.parent]) *
                         Trs::of(own.nodes[placed.size()]));

    std::vector<ik::Frame> frames;
    for (const auto& [node, offset] : anchors_) {
        const std::size_t i = frames.size();
        const int parent =
            i < joint::count ? body_.skeleton.joints[i].parent : body_.skin->extras[i - joint::count].parent;
        frames.push_back(
            node < 0 ? frames[parent] * ik::Frame{body_.offset(int(i))}
                     : ik::Frame{placed[node].transform.translation() / units_, placed[node].rotation} *
                           offset.inverse());
        const ik::Frame local = parent < 0 ? ik::Frame{body_.offset(int(i)), frames[i].rotation}
                                           : frames[parent].inverse() * frames[i];
        if (i >= joint::count) {
            own.extras.push_back(local);
            continue;
        }
        own.joints.rotations.push_back(local.rotation);
        own.joints.shifts.emplace_back(local.position - body_.offset(int(i)));
    }
    return own;
}

}  // namespace cueline::motionlib
