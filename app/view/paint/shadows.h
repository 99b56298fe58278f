// Shadow maps. What stands still is drawn into each once, and what moves is added to a copy for each picture.
#pragma once

#include "app/view/paint/frustum.h"
#include "app/view/paint/tableau.h"

namespace cueline::view {

class ShadowMap {
public:
    /// `faces` is 1, or 6 for a cube.
    ShadowMap(int side, std::size_t faces);

    /// With a frustum for each face. One that is not given is left clear.
    void update(gl::Programs& programs, const Tableau& tableau,
                std::span<const std::optional<Frustum>> frusta, std::span<const Item* const> casters);

    const gl::Texture& texture() const { return has_movers_ ? with_movers_ : of_stills_; }

private:
    struct Face {
        gl::Target of_stills;
        gl::Target with_movers;
        std::optional<scene::Fingerprint> drawn_from;
        bool is_a_plain_copy = false;  ///< the two are alike
    };

    gl::Texture of_stills_;
    gl::Texture with_movers_;
    std::vector<Face> faces_;
    bool has_movers_ = false;
};

/// The shadows of one beam.
struct BeamShadow {
    const gl::Texture* map = nullptr;
    Frustum frustum = Frustum::Identity();
    double texel = 0;  ///< metres
};

/// The shadows of one picture. Each is brought up to date as it is asked for, and lasts until the next
/// picture.
class Shadows {
public:
    /// Metres round a lamp within which nothing casts a shadow, so that its own shade does not put it out.
    static constexpr double lamp_clearance = 0.2;
    static constexpr int lamp_side = 512;  ///< texels

    explicit Shadows(gl::Programs& programs) : programs_(programs) {}

    /// It has to outlive the calls that follow.
    void begin(const Tableau& tableau);

    /// Out of doors, round what the camera looks at.
    BeamShadow of_the_sun(const Camera& camera);
    BeamShadow through_windows(std::size_t room);
    BeamShadow of_the_key(std::size_t room);
    const gl::Texture& of_a_lamp(const director::Lamp& lamp, bool with_movers);

private:
    enum class Source : std::uint8_t { sun, window, key, lamp };
    struct Kept {
        ShadowMap map;
        bool is_in_use = true;
    };

    /// `number` tells those of one source apart.
    template <class Casts>
    const gl::Texture& update(Source source, std::size_t number, int side,
                              std::span<const std::optional<Frustum>> frusta, Casts casts);
    BeamShadow in_a_room(Source source, std::size_t room, const Vec3& toward, double texel);

    gl::Programs& programs_;
    const Tableau* tableau_ = nullptr;
    std::map<std::tuple<Source, std::size_t, int>, Kept> maps_;
};

}  // namespace cueline::view
