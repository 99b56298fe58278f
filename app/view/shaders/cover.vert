// One triangle over the whole picture, as far off as can be.
out vec2 share;  // of the picture's width and height

void main() {
    share = vec2(gl_VertexID == 1, gl_VertexID == 2) * 2.0;
    gl_Position = vec4(share * 2.0 - 1.0, 1.0, 1.0);
}
