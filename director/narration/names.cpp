#include "director/narration/names.h"

#include "scene/text.h"

namespace cueline::director {

/// One to a line: what people are called who have no name, such as "thief".
std::string_view common_nouns();

namespace {

/// "Thief" and "Old lady" are descriptions, which take an article. "Martin King" is a name.
bool is_a_description(const std::string& name) {
    const std::string noun = name.substr(name.rfind(' ') + 1);
    const std::string small = scene::lowered(noun);
    return (noun == name || noun == small) && name.find('\'') == name.npos &&
           ("\n" + std::string(common_nouns())).find("\n" + small + "\n") != name.npos;
}

/// An id is worded without its number, unless too little is left of it to be a word.
std::string worded_id(std::string_view id, std::string_view otherwise) {
    constexpr std::size_t shortest_word = 3;
    const std::string_view word = id.substr(0, id.find_last_not_of("0123456789_- ") + 1);
    return as_a_thing(word.size() < shortest_word || word == "prop" ? otherwise : word);
}

}  // namespace

std::string as_a_thing(std::string_view name) {
    std::string words = scene::spoken(name);
    const std::size_t digits = words.find_last_not_of("0123456789") + 1;
    if (digits > 0 && digits < words.size() && words[digits - 1] != ' ') words.insert(digits, " ");
    const bool is_definite = digits < words.size() || scene::lowered(words).starts_with("the ") ||
                             words.find("'s ") != std::string::npos;
    return is_definite ? words : "the " + words;
}

std::string story_name(const scene::Stage& stage, scene::ActorId actor) {
    const scene::CastMember& member = stage[stage.billed_as(actor)];
    if (member.prop) return story_name(stage, *member.prop);
    if (!member.is_extra())
        return is_a_description(member.name) ? as_a_thing(scene::lowered(member.name))
                                             : scene::capitalised(member.name);
    return member.name == member.id ? worded_id(member.id, "crowd") : as_a_thing(member.name);
}

std::string story_name(const scene::Stage& stage, scene::PropId prop) {
    const scene::StagedProp& staged = stage[prop];
    return staged.name == staged.kind->name ? worded_id(staged.id, staged.name) : as_a_thing(staged.name);
}

std::string story_name(const scene::Stage& stage, scene::RoomId room) {
    return stage[room].name ? as_a_thing(*stage[room].name) : worded_id(stage[room].id, "room");
}

Pronouns pronouns_of(const scene::CastMember& member) {
    if (member.prop) return {"it", "it", "its"};
    if (member.is_extra() || !member.mesh_names.empty() ||
        member.appearance.kind == scene::BodyKind::mannequin)
        return {"", "", "their"};
    return member.appearance.is_female() ? Pronouns{"she", "her", "her"} : Pronouns{"he", "him", "his"};
}

}  // namespace cueline::director
