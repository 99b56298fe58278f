// The objects of an FBX file, with their properties and the links between them.
#pragma once

#include <map>

#include "motionlib/formats/fbx_syntax.h"
#include "scene/geometry.h"

namespace cueline::motionlib::fbx {

/// An object is a record whose name is its type, and whose values are its id, its name and its subtype.
class Objects {
public:
    struct Link {
        const Record* object = nullptr;
        std::string_view property;  ///< of the owner, if the object is linked to one
    };

    /// It refers to `bytes`. Throws FileError.
    Objects(std::string_view bytes, std::string file);
    Objects(const Objects&) = delete;

    const std::string& file() const { return file_; }

    /// The file's own record. As an object, it is the owner of the topmost nodes.
    const Record& root() const { return root_; }

    /// The objects of that type that are linked to `owner`, in the file's order.
    std::vector<Link> linked_to(const Record& owner, std::string_view type) const;

    // A property is the object's own, or else that of the file's template for its type, or else `usual`.
    double number(const Record& object, std::string_view property, double usual) const;
    scene::Vec3 vector(const Record& object, std::string_view property, double usual = 0) const;

private:
    const Record* find(const Record& object, std::string_view property) const;

    std::string file_;
    Record root_;
    std::multimap<std::int64_t, Link> links_;  ///< by the owner's id
    std::map<std::string_view, const Record*> templates_;
};

/// Without its type, which text puts before it, and a binary file after it.
std::string_view name_of(const Record& object);

inline std::string_view subtype_of(const Record& object) {
    return object.text(2);
}

}  // namespace cueline::motionlib::fbx
