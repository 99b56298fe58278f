// A picture of any size, over all of this one.
uniform sampler2D picture;
uniform sampler2D depth_map;
in vec2 share;
out vec4 result;

void main() {
    result = vec4(textureLod(picture, share, 0.0).rgb, 1.0);
#ifdef DEPTH
    gl_FragDepth = texelFetch(depth_map, ivec2(share * vec2(textureSize(depth_map, 0))), 0).r;
#endif
}
