// The signs that a scene knows: those that it has been taught, and those of its actions' files.
#pragma once

#include "grammar/signs/sign_shape.h"
#include "scene/action_library.h"

namespace cueline::grammar {

class SignBook {
public:
    SignBook(std::span<const scene::Sign> taught, const scene::ActionLibrary& actions);

    struct Likeness {
        std::string as;                     ///< what the sign gives
        std::optional<std::size_t> taught;  ///< into Scene::signs
        double distance = HUGE_VAL;

        bool is_a_match() const { return distance <= SignShape::tolerance; }
    };

    /// The sign that the drawing is. Taught ones are tried first, then those of the scene's own files, and
    /// then the built-in ones. If it is none, this is the one that it is most like.
    Likeness look_up(const scene::Doodle& drawing) const;

private:
    struct Entry {
        std::string as;
        std::optional<std::size_t> taught;
        SignShape shape;
    };
    std::array<std::vector<Entry>, 3> tiers_;
};

/// With a memo in use, it is made again only when a sign has changed.
std::shared_ptr<const SignBook> signs_of(const scene::Scene& scene, const scene::ActionLibrary& actions);

/// Ink in the air, as it is seen from the side on which it is widest.
scene::Doodle doodle_of(std::span<const scene::Vec3> ink);

/// Whether ink is where a sign is drawn: wholly above a head, and with its middle within a metre of it.
/// `eyes` is the place of the part "head".
bool is_over_the_head(std::span<const scene::Vec3> ink, const scene::Vec3& eyes, double scale);

/// Metres, at the standard height.
inline constexpr double eyes_to_crown = 0.13;
inline constexpr double reach_of_a_sign = 1;

}  // namespace cueline::grammar
