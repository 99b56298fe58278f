// See Sky.
uniform mat4 back;
uniform vec3 toward_sun;
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 glow;
uniform vec3 clouds;
uniform float stars;

out vec4 result;
out vec4 result_paint;
out vec4 result_facing;

// One cell in twelve of a grid over the sky has a star.
float star_toward(vec3 way) {
    vec2 place = 110.0 * way.xz / (1.0 + way.y);
    float luck = random_at(ivec2(floor(place)));
    vec2 offset = fract(place) - 0.25 - 0.5 * fract(luck * vec2(97.0, 613.0));
    return max(1.0 - dot(offset, offset) * 70.0, 0.0) * max(12.0 * luck - 11.0, 0.0);
}

void main() {
    vec3 way = normalize(place_of(back, gl_FragCoord.xy, 0.9) - place_of(back, gl_FragCoord.xy, 0.0));
    float height = max(way.y, 0.0);
    float above_haze = smoothstep(0.0, 0.12, height);
    vec3 color = mix(horizon, zenith, 1.2 * height / (height + 0.2));

    float near_sun = max(dot(way, toward_sun), 0.0);
    color += above_haze * (glow * near_sun * near_sun * near_sun + stars * star_toward(way));
    color = mix(color, vec3(1.0, 0.98, 0.9), smoothstep(0.9996, 0.9997, near_sun));

    vec2 overhead = 1.7 * way.xz / (height + 0.14);
    float cover = 0.7 * noise_at(overhead) + 0.3 * noise_at(2.7 * overhead + 11.0);
    color = mix(color, clouds, 0.7 * above_haze * smoothstep(0.55, 0.85, cover));

    result = vec4(color, 1.0);
    result_paint = vec4(1.0, 1.0, 1.0, 0.0);
    result_facing = vec4(0.5, 1.0, 0.5, 0.0);
}
