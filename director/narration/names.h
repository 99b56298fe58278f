// What a reader would call the people and things of a scene.
#pragma once

#include "scene/stage.h"

namespace cueline::director {

/// "kitchen_table" is "the kitchen table" and "room2" is "room 2". "Ada's bag" needs no article.
std::string as_a_thing(std::string_view name);

/// As a story has them, where the picture shows which is meant: "the chair", and never "chair 1".
std::string story_name(const scene::Stage& stage, scene::ActorId actor);
std::string story_name(const scene::Stage& stage, scene::PropId prop);
std::string story_name(const scene::Stage& stage, scene::RoomId room);

struct Pronouns {
    std::string_view subject;  ///< empty for one who is better named each time
    std::string_view object;
    std::string_view possessive;
};

/// By what is seen of them. Nothing is guessed of a model or a mannequin.
Pronouns pronouns_of(const scene::CastMember& member);

}  // namespace cueline::director
