#include "motionlib/formats/fbx_objects.h"

namespace cueline::motionlib::fbx {
namespace {

constexpr std::size_t first_value = 4;  // of a property, after its name, two types and its flags

}  // namespace

Objects::Objects(std::string_view bytes, std::string file)
    : file_(std::move(file)), root_(parse(bytes, file_)) {
    for (const Record& type : root_["Definitions"].children)
        templates_[type.text(0)] = &type["PropertyTemplate"];
    std::map<std::int64_t, const Record*> objects;
    for (const Record& object : root_["Objects"].children) objects[object.integer(0)] = &object;
    for (const Record& link : root_["Connections"].children) {
        if (const auto object = objects.find(link.integer(1)); object != objects.end())
            links_.emplace(link.integer(2), Link{object->second, link.text(3)});
    }
}

std::vector<Objects::Link> Objects::linked_to(const Record& owner, std::string_view type) const {
    std::vector<Link> found;
    for (auto [link, end] = links_.equal_range(owner.integer(0)); link != end; ++link) {
        if (link->second.object->name == type) found.push_back(link->second);
    }
    return found;
}

const Record* Objects::find(const Record& object, std::string_view property) const {
    const auto in = [&](const Record& holder) -> const Record* {
        const std::vector<Record>& all = holder["Properties70"].children;
        const auto found = std::ranges::find(all, property, [](const Record& each) { return each.text(0); });
        return found == all.end() ? nullptr : &*found;
    };
    const Record* own = in(object);
    return own == nullptr && templates_.contains(object.name) ? in(*templates_.at(object.name)) : own;
}

double Objects::number(const Record& object, std::string_view property, double usual) const {
    const Record* found = find(object, property);
    return found != nullptr ? found->number(first_value) : usual;
}

scene::Vec3 Objects::vector(const Record& object, std::string_view property, double usual) const {
    const Record* found = find(object, property);
    if (found == nullptr) return scene::Vec3::Constant(usual);
    return {found->number(first_value), found->number(first_value + 1), found->number(first_value + 2)};
}

std::string_view name_of(const Record& object) {
    const std::string_view name = object.text(1);
    if (const std::size_t end = name.find('\0'); end != name.npos) return name.substr(0, end);
    const std::size_t mark = name.find("::");
    return mark == name.npos ? name : name.substr(mark + 2);
}

}  // namespace cueline::motionlib::fbx
