// A surface in all light but that of lamps: see Lighting. It is lit here, as vertices are far fewer than pixels. That
// is exact on a flat face, and people are finely made.

// Parallel light, and the map of its shadows.
struct Beam {
    vec3 color;
    vec3 toward;
    mat4 frustum;
    float texel;  // metres
    vec3 shift;   // of this pass, in texels
};

uniform mat4 to_world;
uniform mat4 frustum;
uniform vec3 eye;
uniform float slice;
uniform vec2 haze_range;  // the metres at which it starts, and its share for each metre beyond

uniform vec3 above;
uniform vec3 below;
uniform vec3 fill;
uniform vec3 toward_fill;
uniform vec3 rim;
uniform Beam sun;
uniform Beam key;

uniform float is_soft;  // as skin and cloth are
uniform float is_two_sided;
uniform float is_unlit;

in vec3 position;
in vec3 normal;
in vec4 color;
in vec2 uv;
in vec2 glow_uv;
in float alpha;

out vec3 in_shade;  // its colour there
out vec3 from_key;  // and what each beam adds to that
out vec3 from_sun;
out vec3 in_key_map;
out vec3 in_sun_map;
out vec4 tint;
out vec3 facing;
out vec2 color_uv;
out vec2 glow_map_uv;
out vec2 on_plan;
out float haziness;

// The place that is looked up is clear of the surface, and is shifted along it, so the surface never shades itself. A
// nose or a fringe would throw only blotches on a face, so a person is shaded by what is farther off.
vec3 in_map_of(Beam beam, vec3 place) {
    vec3 along = beam.shift - facing * dot(facing, beam.shift);
    place += beam.texel * (1.5 * facing + 1.3 * along) + mix(0.01, 0.14, is_soft) * beam.toward;
    return (beam.frustum * vec4(place, 1.0)).xyz * 0.5 + 0.5;
}

vec3 light_of(Beam beam) {
    return beam.color * lambert(mix(dot(facing, beam.toward), 1.0, 0.12 * is_soft));
}

// More light than shows its colour as it is counts for half.
vec3 seen_in(vec3 light) {
    return color.rgb * mix(min(light, 0.5 + 0.5 * light), vec3(1.0), is_unlit);
}

void main() {
    vec4 place = to_world * vec4(position, 1.0);
    gl_Position = frustum * place;
    gl_ClipDistance[0] = slice - place.y;
    vec3 sight = normalize(place.xyz - eye);
    facing = normalize(mat3(to_world) * normal + vec3(0.0, 1e-9, 0.0));
    if (is_two_sided * dot(facing, sight) > 0.0) facing = -facing;

    vec3 light = mix(below, above, 0.5 + 0.5 * facing.y) + fill * max(dot(facing, toward_fill), 0.0);
#ifndef KEY
    light += light_of(key);
    vec3 with_key = light;
#else
    vec3 with_key = light + light_of(key);
#endif
    float edge = clamp(1.0 + dot(facing, sight), 0.0, 1.0);
    in_shade = seen_in(light) + rim * edge * edge * edge * (0.6 + 0.4 * facing.y);
    from_key = seen_in(with_key) - seen_in(light);
    from_sun = seen_in(with_key + light_of(sun)) - seen_in(with_key);
    in_key_map = in_map_of(key, place.xyz);
    in_sun_map = in_map_of(sun, place.xyz);

    tint = color;
#ifdef ALPHA
    tint.a = alpha;
#endif
    color_uv = uv;
    glow_map_uv = glow_uv;
    on_plan = place.xz;
    haziness = (gl_Position.w - haze_range.x) * haze_range.y;
}
