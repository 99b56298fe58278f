// Each option leaves work out, for what has no need of it.
uniform sampler2DShadow sun_map;
uniform sampler2DShadow key_map;
uniform sampler2D color_map;
uniform sampler2D glow_map;
uniform vec3 haze;
uniform vec3 glow;
uniform float opacity;
uniform vec3 band;  // the alphas that are drawn, from and below, and 1 if they blend
uniform vec2 grid_middle;
uniform vec2 grid;  // metres between its lines, and to where it has faded
uniform float is_a_person;
uniform float darkness;  // how much a lamp could add to its light

in vec3 in_shade;
in vec3 from_key;
in vec3 from_sun;
in vec3 in_key_map;
in vec3 in_sun_map;
in vec4 tint;
in vec3 facing;
in vec2 color_uv;
in vec2 glow_map_uv;
in vec2 on_plan;
in float haziness;

out vec4 result;
out vec4 result_paint;   // its own colour, and its darkness
out vec4 result_facing;  // its normal, and a note

float grid_line() {
    vec2 cells = on_plan / grid.x;
    vec2 pixel = fwidth(cells) + 1e-9;
    vec2 lines = max(1.0 - abs(fract(cells + 0.5) - 0.5) / pixel, 0.0) * max(1.0 - 4.0 * pixel, 0.0);
    return max(lines.x, lines.y) * (1.0 - smoothstep(0.15 * grid.y, grid.y, distance(on_plan, grid_middle)));
}

void main() {
    vec4 texel = vec4(1.0);
#ifdef COLOR_MAP
    texel = texture(color_map, color_uv);
#endif
    result.a = opacity;
#ifdef ALPHA
    float alpha = tint.a * texel.a;
    if (alpha < band.x || alpha >= band.y) discard;
    result.a *= mix(1.0, alpha, band.z);
#endif

    vec3 color = in_shade;
    float unshadowed = 1.0;
#ifdef SUN
    unshadowed = texture(sun_map, in_sun_map);
#ifndef KEY
    // Out of doors, shadows fade toward the edge of their map.
    vec2 out_in_map = abs(in_sun_map.xy - 0.5);
    unshadowed = max(unshadowed, min(40.0 * max(out_in_map.x, out_in_map.y) - 19.0, 1.0));
#endif
    color += from_sun * unshadowed;
#endif
#ifdef KEY
    unshadowed = texture(key_map, in_key_map);
    color += from_key * unshadowed;
#endif
    color *= texel.rgb;
#ifdef GRID
    color *= 1.0 - 0.16 * grid_line();
#endif

    float openness = darkness;
#ifdef GLOW
    vec3 given = glow;
#ifdef GLOW_MAP
    given *= texture(glow_map, glow_map_uv).rgb;
#endif
    color = max(color, given);
    openness *= 1.0 - brightness_of(given);
#endif
#ifdef HAZE
    float clarity = clamp(1.0 - haziness, 0.0, 1.0);
    color = mix(haze, color, clarity * clarity);
#endif

    result.rgb = color;
#ifdef SURFACES
    result_paint = vec4(tint.rgb * texel.rgb, openness);
    result_facing = vec4(facing * 0.5 + 0.5, max(is_a_person, 0.4 - 0.4 * unshadowed));
#endif
}
