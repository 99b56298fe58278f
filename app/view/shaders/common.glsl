// This comes before every shader. Colours are as they are displayed, and light multiplies them.

float brightness_of(vec3 color) {
    return dot(color, vec3(0.3, 0.55, 0.15));
}

// How much of a light a surface shows, from the cosine between them. The curve stands in for the display's.
float lambert(float cosine) {
    float share = clamp(cosine, 0.0, 1.0);
    return share * (2.0 - share);
}

// From a pixel and its depth to metres, by a matrix that goes that way.
vec3 place_of(mat4 back, vec2 pixel, float depth) {
    vec4 place = back * vec4(pixel, depth, 1.0);
    return place.xyz / place.w;
}

// Beside its normal, a pixel keeps a note: 1 for a person, or else 0.4 times how far it is in a cast shadow.
float is_a_person_by(float note) {
    return step(0.5, note);
}

// From 0 to 1, and the same on every graphics card.
float random_at(ivec2 cell) {
    uint bits = uint(cell.x) * 0x9e3779b1u + uint(cell.y) * 0x85ebca77u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return float(int((bits ^ (bits >> 13u)) & 0xffffu)) / 65535.0;
}

// The same, blended from cell to cell.
float noise_at(vec2 place) {
    ivec2 cell = ivec2(floor(place));
    vec2 share = smoothstep(0.0, 1.0, fract(place));
    return mix(mix(random_at(cell), random_at(cell + ivec2(1, 0)), share.x),
               mix(random_at(cell + ivec2(0, 1)), random_at(cell + ivec2(1, 1)), share.x), share.y);
}
