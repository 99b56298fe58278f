uniform sampler2D color_map;
uniform float cutoff;
#ifdef HOLES
in vec2 color_uv;
#endif

void main() {
#ifdef HOLES
    if (texture(color_map, color_uv).a < cutoff) discard;
#endif
}
