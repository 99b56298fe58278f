// JSON as people type it (comments, trailing commas), read so that every complaint can name its place.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <nlohmann/json.hpp>

#include "scene/excerpt.h"
#include "scene/scene.h"
#include "scene/text.h"

namespace cueline::scene {

class JsonValue;

class JsonDocument {
public:
    /// Throws FileError.
    JsonDocument(std::string_view text, std::string file_name);

    JsonValue root();
    const Diagnostics& warnings() const { return warnings_; }

private:
    friend class JsonValue;

    std::string text_;
    std::string file_name_;
    nlohmann::ordered_json root_;
    std::unordered_map<std::string, std::size_t> offsets_;  ///< of each member and object, by path
    Diagnostics warnings_;
};

/// A value, with its path such as "actors[1].at". Each accessor throws FileError for a value of another kind.
class JsonValue {
public:
    [[noreturn]] void fail(const std::string& cause) const;
    void warn(const std::string& cause, Code code = Code::odd_value) const;

    /// "FILE:LINE:COLUMN".
    std::string whereabouts() const;

    /// A text, or a list of texts as its lines.
    Excerpt excerpt() const;

    bool is_boolean() const { return json_->is_boolean(); }
    bool is_list() const { return json_->is_array(); }
    bool is_number() const { return json_->is_number(); }
    bool is_object() const { return json_->is_object(); }
    bool is_text() const { return json_->is_string(); }

    double number(double least, double greatest) const;
    std::uint64_t whole_number() const;
    bool boolean() const;
    std::string text() const;
    std::vector<JsonValue> items() const;
    std::vector<std::pair<std::string, JsonValue>> members() const;
    Vec3 point() const;
    Color color() const;

    std::size_t position_among(const std::vector<std::string_view>& words) const;

    template <class Enum>
    Enum choice() const {
        return Enum(position_among({names<Enum>.begin(), names<Enum>.end()}));
    }

    /// A member of an object. Null counts as absent. Asking marks the key as known.
    std::optional<JsonValue> find(std::string_view key);
    JsonValue at(std::string_view key);

    /// A member of an object, even if it is null. Its key stays unknown.
    std::optional<JsonValue> peek(std::string_view key) const;

    /// The members that nobody has asked for, each with a warning.
    ForeignKeys unknown_members() const;

    /// Throws FileError for the first of them instead.
    void refuse_unknown_members() const;

    /// The member stays unknown, because its value is not what `wanted` says.
    void note_misfit(std::string_view key, std::string wanted) {
        misfits_.emplace_back(key, std::move(wanted));
    }

private:
    friend class JsonDocument;
    JsonValue(JsonDocument& document, const nlohmann::ordered_json& json, std::string path)
        : document_(&document), json_(&json), path_(std::move(path)) {}

    [[noreturn]] void fail_as_not(std::string_view wanted) const;
    std::size_t offset(std::size_t earliest = 0) const;
    FileError error(const std::string& cause) const;

    JsonDocument* document_;
    const nlohmann::ordered_json* json_;
    std::string path_;
    std::vector<std::string_view> known_;
    std::vector<std::pair<std::string_view, std::string>> misfits_;
};

}  // namespace cueline::scene
