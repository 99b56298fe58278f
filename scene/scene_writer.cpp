#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "scene/comments.h"
#include "scene/file_keys.h"
#include "scene/files.h"
#include "scene/scene_file.h"

namespace cueline::scene {
namespace {

bool is_written(const KeyTable& table, const FileKey& key, const void* entry) {
    const auto has = [&](std::string_view name) {
        return !name.empty() && !table.is_at_default(table.key_called(name), entry);
    };
    if (has(key.replaced_by)) return false;
    return (key.presence != Presence::optional && !has(key.optional_with)) ||
           !table.is_at_default(key, entry);
}

/// A list that this version does not know still gets a line for each entry.
ForeignKeys spread(ForeignKeys foreign) {
    for (ForeignKey& member : foreign) {
        if (!member.json.starts_with("[{")) continue;
        std::string lines;
        for (const auto& entry : nlohmann::ordered_json::parse(member.json)) {
            lines += (lines.empty() ? "[\n    " : ",\n    ") + entry.dump();
        }
        member.json = lines + "\n  ]";
    }
    return foreign;
}

class SceneWriter {
public:
    std::string text_of(const Scene& scene) && {
        const ForeignKeys foreign = spread(scene.foreign);
        text_ = "{\n  ";
        write_keys(keys_of(scene), &scene, &foreign, ",\n  ");
        text_ += "\n}";
        return std::move(text_);
    }

private:
    void write_keys(const KeyTable& table, const void* entry, const ForeignKeys* foreign,
                    std::string_view separator) {
        std::string_view before;
        for (const FileKey& key : table.keys) {
            if (!is_written(table, key, entry)) continue;
            text_.append(std::exchange(before, separator)).append("\"").append(key.name).append("\": ");
            const Slot slot = key.slot_in(entry);
            key.is_yaw ? write(std::get<std::optional<Vec3>*>(slot)->value().y())
                       : std::visit([&](const auto* member) { write(*member); }, slot);
        }
        if (foreign == nullptr) return;
        for (const ForeignKey& member : *foreign) {
            // A late key that has been given a value takes the place of an unknown one of its name.
            const auto key = std::ranges::find(table.keys, member.key, &FileKey::name);
            if (key != table.keys.end() && is_written(table, *key, entry)) continue;
            text_ += std::exchange(before, separator);
            write(member.key);
            text_.append(": ").append(member.json);
        }
    }

    template <class Items>
    void write_items(std::string_view opening, const Items& items, std::string_view separator,
                     std::string_view closing) {
        text_ += opening;
        std::string_view before;
        for (const auto& item : items) {
            text_ += std::exchange(before, separator);
            write(item);
        }
        text_ += closing;
    }

    // A value of each type.

    void write(FormatVersion) { text_ += std::to_string(format_version); }
    void write(bool truth) { text_ += truth ? "true" : "false"; }
    void write(std::uint64_t number) { text_ += std::to_string(number); }
    void write(const Vec2& corner) { write_items("[", corner, ", ", "]"); }
    void write(const Vec3& point) { write_items("[", point, ", ", "]"); }
    void write(const std::array<Anchor, 2>& ends) { write_items("[", ends, ", ", "]"); }

    /// In the shortest digits that read back the same, and never as "-0".
    void write(double number) { text_ += fmt::format("{}", number + 0.0); }

    void write(const std::string& text) {
        text_ += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }

    void write(const std::vector<KeptScene>& takes) { write_items("[\n    ", takes, ",\n    ", "\n  ]"); }

    /// As a file of its own would have it, but further in.
    void write(const std::shared_ptr<const Scene>& kept) {
        for (const char c : SceneWriter().text_of(*kept)) c == '\n' ? text_ += "\n    " : text_ += c;
    }

    void write(const Color& color) {
        text_ += fmt::format("\"#{:02x}{:02x}{:02x}\"", color.red, color.green, color.blue);
    }

    template <class Enum>
        requires std::is_enum_v<Enum>
    void write(Enum choice) {
        write(std::string(name_of(choice)));
    }

    template <Keyed Entry>
    void write(const Entry& entry) {
        text_ += '{';
        write_keys(keys_of(entry), &entry, foreign_keys_of(entry), ", ");
        text_ += '}';
    }

    template <class Value>
    void write(const std::optional<Value>& member) {
        member ? write(*member) : void(text_ += "null");
    }

    template <class... Values>
    void write(const std::variant<Values...>& either) {
        std::visit([&](const auto& value) { write(value); }, either);
    }

    /// The scene's entries, which are what has an id, get a line each.
    template <class Item>
    void write(const std::vector<Item>& list) {
        constexpr bool are_entries = requires(Item item) { item.id; };
        are_entries ? write_items("[\n    ", list, ",\n    ", "\n  ]") : write_items("[", list, ", ", "]");
    }

    template <class Value, class Order>
    void write(const std::map<std::string, Value, Order>& map) {
        write_items("{", map, ", ", "}");
    }

    template <class Value>
    void write(const std::pair<const std::string, Value>& member) {
        write(member.first);
        text_ += ": ";
        write(member.second);
    }

    std::string text_;
};

}  // namespace

std::string write_scene(const Scene& scene) {
    return with_comments(SceneWriter().text_of(scene) + '\n', scene);
}

void save_scene(const Scene& scene, const std::filesystem::path& file) {
    write_file(file, write_scene(scene));
}

}  // namespace cueline::scene
