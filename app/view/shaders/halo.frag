// What the air within a metre of a lamp scatters toward the eye. Places are from the lamp.
uniform sampler2D depth_map;
uniform mat4 back;
uniform vec3 tint;

out vec4 result;

void main() {
    vec3 start = place_of(back, gl_FragCoord.xy, 0.0);
    vec3 sight = place_of(back, gl_FragCoord.xy, texelFetch(depth_map, ivec2(gl_FragCoord.xy), 0).r) - start;
    vec3 nearest = start + sight * clamp(-dot(start, sight) / dot(sight, sight), 0.0, 1.0);
    float miss = dot(nearest, nearest);
    float is_in_sight = clamp(2.0 + 3.0 * (length(sight) - length(start)), 0.0, 1.0);
    float inside = max(1.0 - miss, 0.0);
    result = vec4(tint * is_in_sight * inside * inside / (1.0 + 22.0 * miss), 0.0);
}
