// How much of what is round a surface is taken up by others nearby, at every second pixel. Each of a block of nine
// looks at other places, and the blur then takes their mean.
uniform sampler2D depth_map;
uniform sampler2D facing_map;
uniform mat4 back;
uniform vec3 forward;
uniform vec2 pixel_span;  // metres at the lens, and more for each metre beyond

out vec4 result;  // that share, and the metres to the surface

const int looks = 10;
const float reach = 0.55;  // metres

vec3 place_at(ivec2 pixel) {
    return place_of(back, vec2(pixel) + 0.5, texelFetch(depth_map, pixel, 0).r);
}

void main() {
    ivec2 last = textureSize(depth_map, 0) - 1;
    ivec2 own = ivec2(gl_FragCoord.xy);
    ivec2 pixel = min(2 * own, last);
    vec3 place = place_at(pixel);
    vec4 facing = texelFetch(facing_map, pixel, 0);
    vec3 normal = facing.xyz * 2.0 - 1.0;
    float away = dot(place, forward);
    float span = pixel_span.x + pixel_span.y * away;
    float radius = min(reach / span, 0.14 * float(last.y));

    float phase = (float(own.x % 3 * 3 + own.y % 3) + 0.5) / 9.0;
    vec2 way = vec2(cos(25.13 * phase), sin(25.13 * phase));
    const mat2 golden_turn = mat2(-0.7374, 0.6755, -0.6755, -0.7374);
    float taken = 0.0;
    for (int i = 0; i < looks; ++i) {
        way = golden_turn * way;
        ivec2 other = pixel + ivec2(way * (2.0 + radius * (float(i) + phase) / float(looks)));
        vec3 offset = place_at(clamp(other, ivec2(0), last)) - place;
        float squared = dot(offset, offset) + 1e-6;
        taken += max((dot(offset, normal) - 0.02) * inversesqrt(squared) - 0.06, 0.0) * max(1.0 - squared / (reach * reach), 0.0);
    }
    // A face stays clean.
    result = vec4(min(2.6 * taken / float(looks), 1.0) * (1.0 - 0.6 * is_a_person_by(facing.a)), away, 0.0, 1.0);
}
