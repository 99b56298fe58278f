#include "motionlib/pose/posture_file.h"

#include <deque>

#include <fmt/format.h>

namespace cueline::motionlib {
namespace {

using scene::JsonValue;
using scene::Posture;

constexpr double farthest_in_a_posture = 3;  // metres

Posture::Foot read_foot(const JsonValue& value) {
    const std::vector<JsonValue> items = value.items();
    if (items.size() != 3 && items.size() != 5)
        value.fail("expected [up, forward, pitch], perhaps with inward and splay");
    return {items[0].number(0, farthest_in_a_posture),
            items[1].number(-farthest_in_a_posture, farthest_in_a_posture),
            scene::radians(items[2].number(-180, 180)), items.size() > 3 ? items[3].number(-1, 1) : 0,
            items.size() > 3 ? scene::radians(items[4].number(-90, 90)) : 0};
}

Posture::Key read_posture_key(JsonValue& entry, bool is_first_of_all) {
    const auto angle = [&](std::string_view name) {
        const std::optional<JsonValue> value = entry.find(name);
        return value ? scene::radians(value->number(-180, 180)) : 0;
    };
    const std::vector<JsonValue> pelvis = entry.at("pelvis").items();
    if (pelvis.size() != 2) entry.at("pelvis").fail("expected [up, forward]");
    for (const JsonValue& each : entry.at("wrist").items())
        each.number(-farthest_in_a_posture, farthest_in_a_posture);
    Posture::Key key{.seconds = entry.at("seconds").number(is_first_of_all ? 0 : 0.1, 30),
                     .pelvis_up = pelvis[0].number(0, farthest_in_a_posture),
                     .pelvis_forward = pelvis[1].number(-farthest_in_a_posture, farthest_in_a_posture),
                     .pelvis_pitch = angle("pitch"),
                     .spine = angle("spine"),
                     .head = angle("head"),
                     .wrist = entry.at("wrist").point(),
                     .wing = angle("wing"),
                     .fingers = angle("fingers")};
    if (const auto flat = entry.find("flat")) key.flat = flat->number(0, 1);
    if (const auto foot = entry.find("foot")) key.foot = read_foot(*foot);
    if (const auto foot = entry.find("right_foot")) key.right_foot = read_foot(*foot);
    entry.refuse_unknown_members();
    return key;
}

void add_posture(const std::string& stem, JsonValue& root, scene::ActionLibrary& library) {
    Posture posture{scene::PostureId(library.postures().size()), read_name(root, stem)};
    if (library.find_posture(posture.name))
        root.fail(fmt::format("there is a posture \"{}\" already; give this one another name", posture.name));
    posture.called = root.find("called") ? root.at("called").text() : posture.name;
    if (posture.id != scene::standing) {
        posture.from = library.postures()[*library.find_posture(root.at("from").text())];
        const std::optional<JsonValue> on_seat = root.find("on_seat");
        posture.on_seat = posture.from->on_seat || (on_seat && on_seat->boolean());
    }
    for (JsonValue& entry : root.at("keys").items())
        posture.keys.push_back(read_posture_key(entry, !posture.from));
    if (posture.keys.empty()) root.at("keys").fail("a posture needs a key");
    root.refuse_unknown_members();
    library.add_posture(std::make_shared<const Posture>(std::move(posture)));
}

}  // namespace

std::string read_name(JsonValue& root, const std::string& stem) {
    const std::optional<JsonValue> given = root.find("name");
    const std::string name = given ? given->text() : stem;
    if (name.empty() || name[0] < 'a' ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != name.npos) {
        given.value_or(root).fail(
            fmt::format("the name \"{}\" has to be one word of small letters, digits and _{}", name,
                        given ? "" : "; rename the file, or give it a \"name\""));
    }
    return name;
}

void read_postures(std::vector<std::pair<std::string, JsonValue>> files, scene::ActionLibrary& library) {
    const auto can_be_read = [&](std::pair<std::string, JsonValue>& file) {
        return library.postures().empty() ? !file.second.find("from")
                                          : library.find_posture(file.second.at("from").text()).has_value();
    };
    while (!files.empty()) {
        const auto next = std::ranges::find_if(files, can_be_read);
        if (next == files.end()) {
            const JsonValue from = files[0].second.at("from");
            from.fail(fmt::format("\"{}\" is no posture that can be reached from standing{}", from.text(),
                                  scene::suggestion(from.text(), library.posture_names())));
        }
        add_posture(next->first, next->second, library);
        files.erase(next);
    }
}

const scene::ActionLibrary& built_in_postures() {
    static const scene::ActionLibrary library = [] {
        std::deque<scene::JsonDocument> documents;
        std::vector<std::pair<std::string, JsonValue>> files;
        for (const auto& [name, text] : built_in_posture_files())
            files.emplace_back(name.substr(0, name.find('.')),
                               documents.emplace_back(text, std::string(name)).root());
        scene::ActionLibrary made;
        read_postures(std::move(files), made);
        return made;
    }();
    return library;
}

const Posture& built_in_posture(std::string_view name) {
    return built_in_postures()[built_in_postures().find_posture(name).value()];
}

}  // namespace cueline::motionlib
