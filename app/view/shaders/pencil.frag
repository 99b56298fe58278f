// The picture as a drawing: bold outlines, finer creases and markings, a light wash, and hatching in the shade.
uniform sampler2D lit_map;
uniform sampler2D depth_map;
uniform sampler2D paint_map;
uniform sampler2D facing_map;
uniform int line_width;       // pixels
uniform float hatch_spacing;  // pixels
uniform vec2 shift;           // of this pass, in pixels
uniform vec3 depths;          // the metres at which the picture starts and ends, and 1 if its rays are parallel
uniform vec2 pixel_span;      // metres at the lens, and more for each metre beyond

out vec4 result;

const vec3 paper = vec3(0.985, 0.98, 0.965);
const vec3 lead = vec3(0.15, 0.15, 0.165);

vec4 beside(sampler2D map, ivec2 offset) {
    return texelFetch(map, clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(map, 0) - 1), 0);
}

// From 0 where `value` is `high` or more, to 1 where it is `low` or less.
float falling(float high, float low, float value) {
    return 1.0 - smoothstep(low, high, value);
}

float metres_to(float depth) {
    float in_perspective = depths.x * depths.y / (depths.y - depth * (depths.y - depths.x));
    return mix(in_perspective, mix(depths.x, depths.y, depth), depths.z);
}

// Depth runs evenly across a plane, however it is tilted. So it is an edge where what is on the two sides is, on
// average, well behind.
float outline(float depth, float away) {
    ivec2 across = ivec2(line_width, 0);
    float behind = max(beside(depth_map, across).r + beside(depth_map, -across).r,
                       beside(depth_map, across.yx).r + beside(depth_map, -across.yx).r) / 2.0;
    float least = 0.012 + 2.0 * float(line_width) * (pixel_span.x + pixel_span.y * away);
    return smoothstep(least, 2.0 * least, metres_to(behind) - away);
}

// The greater change of a map's colour to the right and upward.
float change_of(sampler2D map, vec3 here) {
    ivec2 across = ivec2((line_width + 1) / 2, 0);
    return max(distance(beside(map, across).rgb, here), distance(beside(map, across.yx).rgb, here));
}

// Strokes that slant up to the right, and press harder and softer along their length.
float hatching() {
    vec2 place = mat2(0.6, 0.8, -0.8, 0.6) * (gl_FragCoord.xy - shift) / hatch_spacing;
    float row = floor(place.y);
    float pressure = 0.75 + 0.25 * sin(0.45 * place.x + 40.0 * random_at(ivec2(row, 0)));
    return pressure * falling(0.3, 0.1, abs(place.y - row - 0.5));
}

void main() {
    const ivec2 here = ivec2(0);
    float depth = beside(depth_map, here).r;
    vec3 paint = beside(paint_map, here).rgb;
    vec4 facing = beside(facing_map, here);
    float away = metres_to(depth);
    float is_sky = step(1.0, depth);
    float is_a_person = is_a_person_by(facing.a);

    float lit = brightness_of(beside(lit_map, here).rgb);
    float own = brightness_of(paint);
    float light = (lit + 0.03) / (own + 0.03);
    float cast_shadow = 2.5 * facing.a * (1.0 - is_a_person) * falling(1.0, 0.9, light);
    float wash = mix(0.18, 0.5, is_a_person) * falling(0.78, 0.05, own) + 0.3 * is_a_person * falling(0.24, 0.1, own);
    float tone = wash + mix(0.42, 0.24, is_a_person) * falling(0.98, 0.1, light) + 0.07 * cast_shadow;
    tone += 0.17 * hatching() * max(falling(0.72, 0.55, light) * (1.0 - is_a_person), cast_shadow);
    tone = mix(tone, (0.52 + 0.12 * hatching()) * falling(0.62, 0.05, lit), is_sky);

    float crease = smoothstep(0.2, 0.42, change_of(facing_map, facing.xyz)) * mix(0.7, 0.45, is_a_person);
    float marking = smoothstep(0.02, mix(0.4, 0.22, is_a_person), change_of(paint_map, paint)) * mix(0.6, 0.75, is_a_person);
    float line = max(outline(depth, away) * mix(0.85, 1.0, is_a_person), max(crease, marking));
    line *= mix(1.0, 0.4, smoothstep(0.04, 0.3, away / depths.y) * (1.0 - depths.z));

    result = vec4(mix(paper, lead, 1.0 - (1.0 - min(tone, 1.0)) * (1.0 - line)), 1.0);
}
