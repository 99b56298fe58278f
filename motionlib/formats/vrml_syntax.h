// VRML97 as a tree of nodes and fields, with USE and PROTO worked out. It knows the meaning of no node.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "scene/diagnostic.h"

namespace cueline::motionlib::vrml {

struct Node;

/// A field's type is told from what is written, so no table of nodes is needed. TRUE and FALSE are 1 and 0.
struct Field {
    std::vector<double> numbers;
    std::vector<std::string> strings;
    std::vector<std::shared_ptr<const Node>> nodes;
    std::string is;  ///< in a PROTO's body: the field of its interface that this stands for
};

struct Node {
    std::string type;
    std::string name;  ///< given by DEF
    std::size_t offset = 0;
    std::map<std::string, Field, std::less<>> fields;
    std::shared_ptr<const Node> body;  ///< what a PROTO makes of it

    /// Empty if it is not there.
    const Field& operator[](std::string_view field) const;
    const Node* child(std::string_view field) const;
};

struct Route {
    const Node* from = nullptr;
    const Node* to = nullptr;
    std::string field;  ///< of `to`, without "set_"
};

struct Document {
    Field roots;
    std::vector<Route> routes;
    std::vector<std::shared_ptr<const Node>> named;  ///< which keeps the routes' nodes alive
};

/// Throws FileError.
Document parse(std::string_view text, const std::string& file);

}  // namespace cueline::motionlib::vrml
