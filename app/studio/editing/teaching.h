// Teaching a scene signs, and forgetting them. Other ink that is read keeps its meaning through either.
#pragma once

#include "director/perform.h"

namespace cueline::studio {

inline constexpr std::size_t drawings_of_a_sign = 3;

/// Whether the stroke is over a head, and is more than a dot.
bool can_be_taught(const grammar::ParseTree& tree, std::size_t stroke);

/// Makes the stroke's shape stand for `as`. It becomes one more drawing of the taught sign that stands for
/// that, or else the first of a new one. So does other unread ink of its shape, while the sign has room.
void teach_sign(scene::Scene& scene, const director::Performance& performance, std::size_t stroke,
                const std::string& as);

void forget_sign(scene::Scene& scene, const director::Performance& performance, std::string_view id);

/// Into Scene::signs: the one by which the stroke is read, if any is.
std::optional<std::size_t> taught_sign_of(const scene::Scene& scene, const director::Performance& performance,
                                          std::size_t stroke);

}  // namespace cueline::studio
