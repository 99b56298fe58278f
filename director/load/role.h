// A role: what an actor does unbidden. docs/roles.md describes the file that this is read from.
#pragma once

#include <map>
#include <memory>

#include "grammar/english/meaning.h"
#include "scene/diagnostic.h"
#include "scene/stage.h"

namespace cueline::director {

/// One line of a duty's `when`. Its terms are "me" and variables.
struct Query {
    enum class Test : std::uint8_t { called, is, on, near, holds, free, noted, aged, chance, fewer };
    Test test = Test::called;
    std::vector<std::string> terms;
    std::string word;  ///< a noun's key, a key of a state, or a note's first word
    double number = 0;
    std::vector<Query> inner;  ///< of `fewer`, which is also how "not" is kept
};

/// Puts a note on the board, or takes off those like it.
struct NoteChange {
    bool forgets = false;
    std::string word;
    std::vector<std::string> terms;
};

struct Duty {
    std::string name;
    double priority = 0;
    std::vector<Query> when;
    bool interrupts = true;  ///< a less pressing duty, or else it waits until the actor is free

    struct Line {
        std::variant<grammar::Command, NoteChange> deed;
        std::string whereabouts;  ///< in its file
    };
    std::vector<Line> lines;
};

struct Role {
    std::vector<std::string> lineage;  ///< its own name, and those of the roles that it extends
    std::vector<Duty> duties;          ///< the most pressing first
};

/// For each actor; null for one who has none.
using Roles = std::vector<std::shared_ptr<const Role>>;

/// The files of roles/, by name.
std::map<std::string_view, std::string_view> built_in_roles();
bool is_built_in_role(const std::string& name);

/// Also makes each actor answer to the names of their role. Throws FileError.
Roles read_roles(const scene::Scene& scene, scene::Stage& stage, scene::Diagnostics& diagnostics);

}  // namespace cueline::director

template <>
inline constexpr auto cueline::scene::names<cueline::director::Query::Test> = std::to_array<std::string_view>(
    {"called", "is", "on", "near", "holds", "free", "noted", "aged", "chance", "fewer"});
