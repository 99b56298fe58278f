// Java's .properties files, in which a library of furniture lists its pieces.
#pragma once

#include <map>
#include <string>

namespace cueline::scene {

struct Property {
    std::string value;  ///< UTF-8
    int line = 0;
};
using Properties = std::map<std::string, Property, std::less<>>;

/// `bytes` are Latin-1, as Java writes them, unless they are valid UTF-8. Throws FileError if they are no
/// text.
Properties read_properties(std::string_view bytes, const std::string& file_name);

}  // namespace cueline::scene
