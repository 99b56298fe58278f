// Brings each surface toward how it would look in this lamp's full light, so no number of lamps can burn it out.
// Places are from the lamp.
uniform sampler2D depth_map;
uniform sampler2D paint_map;
uniform sampler2D facing_map;
uniform samplerCubeShadow shadow_map;
uniform mat4 back;
uniform vec2 shadow_range;  // metres
uniform float texel;        // of the shadow map, for each metre away
uniform vec3 shift;         // of this pass, in texels
uniform vec3 tint;
uniform float reach;
uniform float brightness;
uniform vec3 toward;
uniform vec2 edge;  // the cosines at which its beam starts, and is whole

out vec4 result;

float unshadowed(vec3 place) {
    float along = max(max(abs(place.x), abs(place.y)), abs(place.z));
    float depth = shadow_range.y / (shadow_range.y - shadow_range.x) * (1.0 - shadow_range.x / along);
    return texture(shadow_map, vec4(place, depth));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 paint = texelFetch(paint_map, pixel, 0);
    vec4 facing = texelFetch(facing_map, pixel, 0);
    vec3 normal = facing.xyz * 2.0 - 1.0;
    float is_a_person = is_a_person_by(facing.a);
    vec3 place = place_of(back, gl_FragCoord.xy, texelFetch(depth_map, pixel, 0).r);
    float away = length(place) + 1e-4;
    vec3 way = place / away;

    float spent = min(away * away / (reach * reach), 1.0);
    float amount = 2.9 * brightness * (1.0 - spent) * (1.0 - spent) / (1.0 + 7.0 * spent);
    amount *= smoothstep(edge.x, edge.y, dot(way, toward));
    amount *= lambert(mix(-dot(normal, way), 1.0, 0.12 + 0.18 * is_a_person));
    vec3 clear = away * texel * (1.8 * normal + shift - normal * dot(normal, shift)) - way * (0.02 + 0.14 * is_a_person);
    amount *= unshadowed(place + clear);

    float share = paint.a * amount * inversesqrt(1.0 + amount * amount);
    result = vec4(1.1 * share * tint * paint.rgb, share);
}
