// The nodes that an actor is exported as: the built-in skeleton's, or those of their model.
#pragma once

#include <functional>

#include "motionlib/import/own_rig.h"

namespace cueline::director {

struct Armature {
    struct Node {
        std::string name;
        int parent = -1;                     ///< an earlier node
        std::optional<motionlib::Trs> rest;  ///< a model's own; any other node rests as in the first frame
        std::string original;                ///< what a model calls the joint that this stands for
        bool is_a_bone = false;
    };
    std::vector<Node> nodes;
    /// For each joint of the skin, or else each node of the model: its number here, or -1 if it is left out.
    std::vector<int> numbers;
    std::array<int, motionlib::joint::count>
        carriers{};  ///< the node that each of the body's joints moves with
    int top = 0;     ///< the node that hides the whole body when it is scaled to nothing

    /// Each node in its parent's space. With `root`, which is in metres, one above the hips carries them.
    std::function<std::vector<motionlib::Trs>(const ik::Pose&, const motionlib::Expression&,
                                              const std::optional<ik::Frame>& root)>
        posed;
};

// Each refers to what it is given.

/// A node called `id`, and under it the body's joints and the skin's extras, with `id` before their names. If
/// it `needs_a_root`, that is one more bone above the hips, and has the last of the numbers.
Armature built_in_armature(const std::string& id, const motionlib::Body& body, const motionlib::Skin& skin,
                           bool needs_a_root);

/// The model's nodes, less those that only its reader made. If it `needs_a_root` and has none, one is added.
Armature original_armature(const motionlib::OwnRig& rig, bool needs_a_root);

}  // namespace cueline::director
