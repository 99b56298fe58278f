#include "motionlib/formats/gltf/nodes.h"

#include <set>

#include "motionlib/formats/model_file.h"

namespace cueline::motionlib::gltf {
namespace {

constexpr std::size_t deepest = 10 * model_limits::nesting;

bool is_given(const std::vector<double>& numbers, std::size_t size, std::string_view name) {
    if (!numbers.empty() && numbers.size() != size)
        throw Fault("its {} has {} numbers, and {} are needed", name, numbers.size(), size);
    return !numbers.empty();
}

Transform rest_of(const tinygltf::Node& node) {
    if (!is_given(node.matrix, 16, "matrix")) return placement_of(node).transform();
    Transform rest = Transform::Identity();
    rest.affine() = Eigen::Matrix4d::Map(node.matrix.data()).topRows<3>();
    return rest;
}

class TreeWalker {
public:
    TreeWalker(const Document& document, Model& model)
        : core_(document.core),
          model_(model),
          parents_(core_.nodes.size(), -1),
          is_open_(core_.nodes.size(), false) {
        numbers_.of_node.assign(core_.nodes.size(), -1);
        for (int index = 0; index < std::ssize(core_.nodes); ++index)
            within("node", index, [&] { survey(index); });
    }

    NodeNumbers run() {
        const std::vector<int> roots = scene_roots();
        // Several roots are given a common joint, so that a skeleton among them has a place to fork from.
        if (roots.size() > 1) model_.nodes.push_back({"ROOT", 0});
        const int top = int(model_.nodes.size()) - 1;
        for (const int root : roots) add(root, top, true, 0);
        // Some tools leave a skin's joints out of the scene.
        for (const auto& [index, number] : std::vector(numbers_.shown)) {
            if (core_.nodes[index].skin < 0) continue;
            for (const int joint : item_of(core_.skins, core_.nodes[index].skin, "skin").joints) {
                if (item_of(numbers_.of_node, joint, "node") < 0) add(root_over(joint), top, false, 0);
            }
        }
        return std::move(numbers_);
    }

private:
    void survey(int index) {
        for (const int child : core_.nodes[index].children) {
            item_of(core_.nodes, child, "node");
            parents_[child] = index;
        }
        const Json levels = extension_of(core_.nodes[index], "MSFT_lod");
        for (const Json& id : part_of(levels, "/ids")) coarse_.insert(id.get<int>());
    }

    std::vector<int> scene_roots() const {
        if (!core_.scenes.empty())
            return item_of(core_.scenes, std::max(core_.defaultScene, 0), "scene").nodes;
        std::vector<int> roots;
        for (int index = 0; index < std::ssize(parents_); ++index) {
            if (parents_[index] < 0) roots.push_back(index);
        }
        return roots;
    }

    int root_over(int index) const {
        for (std::size_t depth = 0; parents_[index] >= 0 && depth < deepest; ++depth) index = parents_[index];
        return index;
    }

    void add(int index, int parent, bool is_seen, std::size_t depth) {
        const tinygltf::Node& node = item_of(core_.nodes, index, "node");
        if (is_open_[index]) throw Fault("node {} is under itself", index);
        if (depth > deepest) throw Fault("its nodes are nested too deep");
        if (model_.nodes.size() >= model_limits::nodes)
            throw Fault("it has more than {} nodes", model_limits::nodes);
        const int number = int(model_.nodes.size());
        within("node", index, [&] {
            model_.nodes.push_back({node.name.empty() ? fmt::format("nodes[{}]", index) : node.name, parent,
                                    rest_of(node), node.mesh < 0 || node.skin < 0});
            const Json visibility = extension_of(node, "KHR_node_visibility");
            is_seen &=
                !coarse_.contains(index) && (visibility.is_null() || visibility.value("visible", true));
        });
        if (numbers_.of_node[index] < 0) numbers_.of_node[index] = number;
        if (is_seen && node.mesh >= 0) numbers_.shown.emplace_back(index, number);
        is_open_[index] = true;
        for (const int child : node.children) add(child, number, is_seen, depth + 1);
        is_open_[index] = false;
    }

    const tinygltf::Model& core_;
    Model& model_;
    NodeNumbers numbers_;
    std::vector<int> parents_;
    std::vector<bool> is_open_;  ///< the walk is under it
    std::set<int> coarse_;       ///< each is a lower level of detail of another
};

}  // namespace

Placement placement_of(const tinygltf::Node& node) {
    Placement place;
    if (!node.matrix.empty()) {
        const Transform rest = rest_of(node);
        const double sign = rest.linear().determinant() < 0 ? -1 : 1;
        return {rest.translation(), rotation_in(rest), sign * rest.linear().colwise().norm().transpose()};
    }
    if (is_given(node.translation, 3, "translation")) place.position = Vec3(node.translation.data());
    if (is_given(node.rotation, 4, "rotation")) place.rotation = Quat(node.rotation.data()).normalized();
    if (is_given(node.scale, 3, "scale")) place.scale = Vec3(node.scale.data());
    return place;
}

NodeNumbers add_nodes(const Document& document, const std::string& root_name, Model& model) {
    model.nodes.push_back({.name = root_name, .is_joint = false});
    return TreeWalker(document, model).run();
}

}  // namespace cueline::motionlib::gltf
