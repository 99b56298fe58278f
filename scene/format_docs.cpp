#include "scene/format_docs.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "scene/doodles.h"
#include "scene/file_keys.h"
#include "scene/limits.h"
#include "scene/scene_file.h"
#include "scene/text.h"

namespace cueline::scene {
namespace {

using Schema = nlohmann::ordered_json;

/// What a key takes, told to a program and to a person.
struct ValueForm {
    Schema schema;
    std::string words;
    Schema usual;  ///< null if its default is nothing worth telling
};

/// A whole number is written without ".0".
Schema plain_number(double number) {
    return number == std::floor(number) ? Schema(std::int64_t(number)) : Schema(number);
}

Schema of_type(const char* type) {
    return {{"type", type}};
}

Schema defined_as(std::string_view name) {
    return {{"$ref", fmt::format("#/$defs/{}", name)}};
}

Schema any_of(const std::vector<Schema>& schemas) {
    return schemas.size() == 1 ? schemas.front() : Schema{{"anyOf", schemas}};
}

Schema number_within(const Range& range) {
    return {{"type", "number"},
            {"minimum", plain_number(range.least)},
            {"maximum", plain_number(range.greatest)}};
}

Schema list_of_exactly(int count, const Schema& item) {
    return {{"type", "array"}, {"items", item}, {"minItems", count}, {"maxItems", count}};
}

std::string range_in_words(const Range& range) {
    return fmt::format("{:g} to {:g}{}{}", range.least, range.greatest,
                       range.unit.empty() || range.unit == "°" ? "" : " ", range.unit);
}

ValueForm one_of_words(const std::vector<std::string_view>& words) {
    std::vector<std::string> marked;
    for (const std::string_view word : words) marked.push_back(fmt::format("`{}`", word));
    return {{{"enum", words}}, listed(marked, "or")};
}

constexpr Range any_coordinate{-limits::distance, limits::distance, "m"};

/// The form of a value of each type. Each is given the key's default.
struct FormOfKey {
    const FileKey& key;

    ValueForm of(FormatVersion) const {
        return {{{"const", format_version}}, std::to_string(format_version)};
    }
    ValueForm of(bool usual) const { return {of_type("boolean"), "`true` or `false`", usual}; }
    ValueForm of(std::uint64_t usual) const {
        if (!key.range) return {{{"type", "integer"}, {"minimum", 0}}, "a whole number", usual};
        Schema schema = number_within(*key.range);
        schema["type"] = "integer";
        return {schema, "a whole number, " + range_in_words(*key.range), usual};
    }
    ValueForm of(const Vec2&) const {
        return {list_of_exactly(2, number_within(any_coordinate)), "`[x, z]`"};
    }
    ValueForm of(const std::shared_ptr<const Scene>&) const { return {{{"$ref", "#"}}, "a scene"}; }
    ValueForm of(const Color&) const { return {defined_as("color"), "a colour"}; }
    ValueForm of(const Veto&) const { return {any_of({of_type("string"), defined_as("veto")}), "a veto"}; }
    ValueForm of(const std::array<Anchor, 2>&) const {
        return {list_of_exactly(2, defined_as("anchor")), "two anchors"};
    }

    ValueForm of(const std::vector<Doodle>&) const {
        const Schema doodle{
            {"type", "array"}, {"items", list_of_exactly(2, of_type("number"))}, {"minItems", 2}};
        return {{{"type", "array"}, {"items", doodle}, {"minItems", 1}, {"maxItems", most_doodles}},
                "a list, each a list of `[x, y]`"};
    }

    ValueForm of(double usual) const {
        return {number_within(key.range.value()), range_in_words(*key.range), plain_number(usual)};
    }

    ValueForm of(const Moment& usual) const {
        return {defined_as("moment"), "a moment", plain_number(std::get<double>(usual))};
    }

    ValueForm of(const std::string&) const {
        if (!key.among.words.empty()) return one_of_words(key.among.words);
        if (key.declares != 0) return {defined_as("id"), "an id"};
        if (key.refers_to.kinds != 0)
            return {defined_as("id"), fmt::format("the id of {}", key.refers_to.wording)};
        ValueForm form{of_type("string"), "text"};
        if (key.longest != no_limit) form.schema["maxLength"] = key.longest;
        return form;
    }

    ValueForm of(const Vec3&) const {
        if (key.is_yaw) return of(0.0);
        if (!key.range) return {defined_as("point"), "`[x, y, z]`"};
        return {list_of_exactly(3, number_within(*key.range)),
                "`[x, y, z]`, each " + range_in_words(*key.range)};
    }

    template <class Enum>
        requires std::is_enum_v<Enum>
    ValueForm of(Enum usual) const {
        ValueForm form = one_of_words(
            key.among.words.empty() ? std::vector(names<Enum>.begin(), names<Enum>.end()) : key.among.words);
        form.usual = name_of(usual);
        return form;
    }

    template <Keyed Entry>
    ValueForm of(const Entry& entry) const {
        const KeyTable& table = keys_of(entry);
        const bool starts_with_a_vowel = table.definition.find_first_of("aeiou") == 0;
        ValueForm form{defined_as(table.definition),
                       fmt::format("{} {}", starts_with_a_vowel ? "an" : "a", table.definition)};
        if (!key.may_be_single) return form;
        const FileKey& first = table.keys.front();
        return {any_of({FormOfKey{first}.of(std::string()).schema, form.schema}),
                fmt::format("{}, or its `{}` alone", form.words, first.name)};
    }

    template <class Plain>
    ValueForm of(const std::variant<Plain, std::string>&) const {
        const ValueForm plain = of(Plain());
        const ValueForm id = of(std::string());
        return {any_of({plain.schema, id.schema}), plain.words + ", or " + id.words};
    }

    template <class Value>
    ValueForm of(const std::optional<Value>&) const {
        ValueForm form = of(Value());
        const std::optional<double> usual = number_in(key.otherwise);
        form.usual = usual ? plain_number(*usual) : Schema();
        return form;
    }

    template <class Item>
    ValueForm of(const std::vector<Item>&) const {
        const ValueForm item = of(Item());
        ValueForm form{{{"type", "array"}, {"items", item.schema}}, "a list, each " + item.words};
        if (std::is_same_v<Item, Vec2>) form.schema["minItems"] = 3;  // they are the corners of an outline
        if (key.most != no_limit) form.schema["maxItems"] = key.most;
        if (!key.may_be_single) return form;
        return {any_of({of_type("string"), form.schema}), form.words + "; or one text"};
    }

    template <class Value, class Order>
    ValueForm of(const std::map<std::string, Value, Order>&) const {
        const ValueForm value = of(Value());
        return {{{"type", "object"}, {"additionalProperties", value.schema}},
                "an object, each value " + value.words};
    }
};

ValueForm form_of(const KeyTable& table, const FileKey& key) {
    ValueForm form =
        std::visit([&](const auto* usual) { return FormOfKey{key}.of(*usual); }, key.slot_in(table.defaults));
    if (key.presence == Presence::required) form.usual = nullptr;
    return form;
}

Schema requiring(const std::vector<std::string_view>& names) {
    return {{"required", names}};
}

/// Which keys an object must have, and which it may not have together.
Schema presence_rules(const KeyTable& table) {
    Schema rules = Schema::object();
    for (const FileKey& key : table.keys) {
        const std::string_view other = key.replaced_by.empty() ? key.optional_with : key.replaced_by;
        if (!key.replaced_by.empty()) rules["allOf"].push_back({{"not", requiring({key.name, other})}});
        if (key.presence != Presence::required) continue;
        other.empty() ? rules["required"].push_back(key.name)
                      : rules["allOf"].push_back(any_of({requiring({key.name}), requiring({other})}));
    }
    return rules;
}

/// The key of that name, in whichever of the tables have one.
Schema key_schema(const std::vector<const KeyTable*>& tables, std::string_view name) {
    std::vector<Schema> shapes;
    std::string help;
    for (const KeyTable* table : tables) {
        const auto key = std::ranges::find(table->keys, name, &FileKey::name);
        if (key == table->keys.end()) continue;
        ValueForm form = form_of(*table, *key);
        if (!form.usual.is_null()) form.schema["default"] = form.usual;
        if (std::ranges::count(shapes, form.schema) == 0) shapes.push_back(form.schema);
        if (help.empty()) help = key->help;
        if (!help.starts_with(key->help)) help += fmt::format(". For a {}: {}", table->title, key->help);
    }
    Schema schema = any_of(shapes);
    schema["description"] = help;
    return schema;
}

/// The object that takes the keys of any of the tables with that definition.
Schema object_schema(std::string_view definition) {
    std::vector<const KeyTable*> tables = all_key_tables();
    std::erase_if(tables, [&](const KeyTable* table) { return table->definition != definition; });
    std::vector<Schema> rules;
    Schema properties;
    for (const KeyTable* table : tables) {
        rules.push_back(presence_rules(*table));
        for (const FileKey& key : table->keys)
            properties[std::string(key.name)] = key_schema(tables, key.name);
    }
    Schema object = of_type("object");
    object.update(any_of(rules));
    object["properties"] = properties;
    return object;
}

/// Each definition and each key gets a line, so that a change to one key is a change to one line.
std::string laid_out(const Schema& schema, const std::string& indent, bool lists_keys) {
    if (!lists_keys && !schema.contains("properties")) return schema.dump();
    std::string text;
    for (const auto& [name, value] : schema.items()) {
        text += fmt::format("{}\n{}  \"{}\": {}", text.empty() ? "{" : ",", indent, name,
                            laid_out(value, indent + "  ", name == "properties" || name == "$defs"));
    }
    return text + "\n" + indent + "}";
}

std::string table_row(const KeyTable& table, const FileKey& key) {
    const ValueForm form = form_of(table, key);
    std::string usual = form.usual.is_null()     ? std::string(key.otherwise)
                        : form.usual.is_string() ? fmt::format("`{}`", form.usual.get<std::string>())
                                                 : form.usual.dump();
    if (!key.optional_with.empty()) usual = fmt::format("not needed with `{}`", key.optional_with);
    std::string help(key.help);
    if (!key.replaced_by.empty()) help += fmt::format(". Not with `{}`", key.replaced_by);
    if (!key.see.empty()) help += fmt::format(" ([more]({}))", key.see);
    return fmt::format("| {0} | {1}`{2}`{1} | {3} | {4} | {5} |\n",
                       &key == &table.keys.front() ? table.title : "",
                       key.presence == Presence::required ? "**" : "", key.name, form.words, usual, help);
}

}  // namespace

std::string scene_schema() {
    Schema schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                  {"title", "Cueline scene"},
                  {"description",
                   "Metres, seconds and degrees; Y is up. That ids are unique and refer to something is "
                   "checked only by Cueline."}};
    schema.update(object_schema("scene"));
    Schema& definitions = schema["$defs"];
    definitions["id"] = {{"type", "string"}, {"minLength", 1}};
    definitions["point"] = list_of_exactly(3, number_within(any_coordinate));
    definitions["color"] = any_of({{{"type", "string"}, {"pattern", "^#?([0-9a-fA-F]{3}){1,2}$"}},
                                   list_of_exactly(3, number_within({0, 255}))});
    definitions["moment"] = any_of({number_within({0, limits::seconds}), defined_as("anchor")});
    for (const KeyTable* table : all_key_tables()) {
        if (table->definition != "scene")
            definitions[std::string(table->definition)] = object_schema(table->definition);
    }
    return laid_out(schema, "", true) + "\n";
}

std::string with_key_table(std::string page) {
    constexpr std::string_view opening = "<!-- scripts/format-docs writes this table. -->\n";
    constexpr std::string_view closing = "<!-- The table ends here. -->\n";
    const std::size_t start = page.find(opening);
    const std::size_t end = page.find(closing, start);
    if (end == page.npos)
        throw FileError("scene-format.md", "the comments round the table of keys are missing");
    std::string text =
        fmt::format("{}\n| entry | key | value | default | |\n|---|---|---|---|---|\n", opening);
    for (const KeyTable* table : all_key_tables()) {
        for (const FileKey& key : table->keys) text += table_row(*table, key);
    }
    return page.replace(start, end - start, text + "\n");
}

}  // namespace cueline::scene
