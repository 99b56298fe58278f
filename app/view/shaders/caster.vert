// What casts a shadow, as its light sees it.
uniform mat4 to_world;
uniform mat4 frustum;
uniform float slice;
in vec3 position;
#ifdef HOLES
in vec2 uv;
out vec2 color_uv;
#endif

void main() {
    vec4 place = to_world * vec4(position, 1.0);
    gl_Position = frustum * place;
    gl_ClipDistance[0] = slice - place.y;
#ifdef HOLES
    color_uv = uv;
#endif
}
