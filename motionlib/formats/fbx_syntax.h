// An FBX file, binary or text, as a tree of records. It knows the meaning of none.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace cueline::motionlib::fbx {

/// Numbers as they lie in the file. Most are of meshes, and are never unpacked here.
struct Array {
    char type = 0;  ///< the format's letter for it, or 0 if the numbers are text
    std::size_t count = 0;
    bool is_deflated = false;
    std::string_view bytes;
};

struct Record {
    std::string_view name;
    std::vector<std::variant<std::int64_t, double, std::string_view, Array>> values;
    std::vector<Record> children;

    /// The first child of that name, or else an empty record.
    const Record& operator[](std::string_view child) const;

    // Each is 0 or empty if the value is missing, or of another type.
    std::int64_t integer(std::size_t place) const;
    double number(std::size_t place) const;
    std::string_view text(std::size_t place) const;
};

/// The records refer to `bytes`. Throws FileError.
Record parse(std::string_view bytes, const std::string& file);

/// The array that is the record's value. Throws FileError.
std::vector<double> numbers_of(const Record& record, const std::string& file);

}  // namespace cueline::motionlib::fbx
