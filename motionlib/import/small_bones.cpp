#include "motionlib/import/small_bones.h"

#include "motionlib/body/rig.h"
#include "motionlib/import/joint_tree.h"
#include "scene/text.h"

namespace cueline::motionlib {
namespace {

/// In small letters, and without what a tool puts in front. What the file declares the node to be comes
/// first.
std::string plain_name(const Model& model, int node) {
    const std::string& name = model.nodes[node].name;
    const auto declared =
        std::ranges::find(model.declared_roles, name, &std::pair<const std::string, std::string>::second);
    return scene::lowered(declared != model.declared_roles.end() ? declared->first
                                                                 : name.substr(name.find_last_of(":|") + 1));
}

bool has_any(std::string_view name, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return name.find(word) != name.npos; });
}

std::optional<Finger> finger_called(std::string_view name) {
    // Each also has the name that 3ds Max gives it.
    if (has_any(name, {"thumb", "finger0"})) return Finger::thumb;
    if (has_any(name, {"palm", "carpal", "inhand", "middlehand"})) return std::nullopt;
    if (has_any(name, {"index", "finger1"})) return Finger::index;
    if (has_any(name, {"mid", "finger2"})) return Finger::middle;
    if (has_any(name, {"fingers"})) return Finger::middle;  // a mitten
    if (has_any(name, {"ring", "finger3"})) return Finger::ring;
    if (has_any(name, {"pinky", "little", "finger4"})) return Finger::pinky;
    return std::nullopt;
}

using Drives = std::map<int, decltype(Extra::drive)>;

void add_fingers(const JointTree& tree, const Humanoid& humanoid, Side side, Drives& drives) {
    const int role = on_side(side, joint::left_hand);
    if (!humanoid.map.has(role)) return;
    std::map<Finger, std::vector<int>> chains;
    for (const int node : tree.numbers) {
        if (node == humanoid.map[role] || !tree.model.is_under(node, humanoid.map[role])) continue;
        const std::optional<Finger> finger = finger_called(plain_name(tree.model, node));
        if (finger && (chains[*finger].empty() || tree[node].parent == chains[*finger].back()))
            chains[*finger].push_back(node);
    }
    for (const auto& [finger, chain] : chains) {
        Vec3 bone = tree.middle_below(chain[0]) - tree[chain[0]].place;
        for (int segment = 0; segment < std::min(int(chain.size()), segments_of_a_finger); ++segment) {
            const JointTree::Joint& joint = tree[chain[segment]];
            // The last goes on as the one before it does, unless it has a tip.
            const int next = segment + 1 < int(chain.size()) ? chain[segment + 1]
                             : joint.children.empty()        ? chain[segment]
                                                             : joint.children[0];
            if (!tree.coincide(chain[segment], next)) bone = tree[next].place - joint.place;
            if (bone.isZero(0)) break;
            drives[chain[segment]] =
                Phalanx{side, finger, segment,
                        sided(side, Vec3(humanoid.turns[role].conjugate() * (humanoid.axes * bone)))};
        }
    }
}

}  // namespace

Drives small_bones_of(const Model& model, const Humanoid& humanoid) {
    const JointTree tree(model, humanoid.pose);
    Drives drives;
    for (const Side side : both_sides) add_fingers(tree, humanoid, side, drives);
    if (!humanoid.map.has(joint::head)) return drives;
    for (const int node : tree.numbers) {
        const auto carries_it = [&](const auto& drive) { return model.is_under(node, drive.first); };
        if (!model.is_under(node, humanoid.map[joint::head]) || std::ranges::any_of(drives, carries_it))
            continue;
        const std::string name = plain_name(model, node);
        if (has_any(name, {"lid", "brow", "lash", "upper", "master", "socket"})) continue;
        if (has_any(name, {"eye"}) && (tree[node].name.side || has_any(name, {"left", "right"})))
            drives[node] = EyeBone();
        if (has_any(name, {"jaw"}) && !tree[node].name.side) drives[node] = JawBone{scene::radians(14)};
    }
    return drives;
}

}  // namespace cueline::motionlib
