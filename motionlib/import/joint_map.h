// Which of a model's joints plays each role of the built-in body.
#pragma once

#include "motionlib/import/joint_tree.h"

namespace cueline::motionlib {

/// Each outranks those before it.
enum class Evidence : std::uint8_t { none, shape, name, file, scene };

struct JointMap {
    struct Entry {
        int node = -1;
        Evidence evidence = Evidence::none;
    };
    std::array<Entry, joint::count> entries;
    std::vector<std::string> complaints;  ///< about the corrections

    int operator[](int role) const { return entries[role].node; }
    bool has(int role) const { return entries[role].node >= 0; }

    /// The names of the roles that a humanoid cannot do without, and this has not. Any other can be made up.
    std::vector<std::string> lacking() const;
};

JointMap map_joints(const JointTree& tree, const scene::JointNames& corrections);

}  // namespace cueline::motionlib

template <>
inline constexpr auto cueline::scene::names<cueline::motionlib::Evidence> =
    std::to_array<std::string_view>({"none", "shape", "name", "file", "scene"});
