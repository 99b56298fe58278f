uniform sampler2D lit_map;
out vec4 result;

void main() {
    result = texelFetch(lit_map, ivec2(gl_FragCoord.xy), 0);
}
