// What the picture is multiplied by: the mean of a block of nine, but for those that are of another surface.
uniform sampler2D contact_map;
uniform vec3 darkest;
out vec4 result;

void main() {
    ivec2 last = textureSize(contact_map, 0) - 1;
    ivec2 own = ivec2(gl_FragCoord.xy);
    float away = texelFetch(contact_map, own, 0).g;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 9; ++i) {
        vec2 other = texelFetch(contact_map, clamp(own + ivec2(i % 3, i / 3) - 1, ivec2(0), last), 0).rg;
        sum += vec2(other.r, 1.0) * max(1.0 - 25.0 * abs(other.g - away) / away, 1e-3);
    }
    result = vec4(mix(vec3(1.0), darkest, sum.x / sum.y), 1.0);
}
