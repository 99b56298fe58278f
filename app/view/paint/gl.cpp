#include "app/view/paint/gl.h"

#include <sstream>
#include <utility>

#include <fmt/format.h>

namespace cueline::view::gl {
namespace {

constexpr int widest_texture = 2048;  // pixels; more would only slow a picture of this size

void set_filter(GLenum shape, GLint shrunk, GLint enlarged) {
    glTexParameteri(shape, GL_TEXTURE_MIN_FILTER, shrunk);
    glTexParameteri(shape, GL_TEXTURE_MAG_FILTER, enlarged);
}

/// Software OpenGL fetches a fragment shader's uniforms anew for every pixel, which can take longer than all
/// else that the shader does. So they are moved to the vertex shader, under the name NAME_, and handed on
/// from there.
void hand_uniforms_on(std::string& vertex, std::string& fragment) {
    std::string declarations;
    std::string copies;
    std::istringstream lines(std::exchange(fragment, {}));
    for (std::string line; std::getline(lines, line); fragment += line + "\n") {
        std::string qualifier;
        std::string type;
        std::string name;
        std::getline(std::istringstream(line) >> qualifier >> type >> std::ws, name, ';');
        if (qualifier != "uniform" || type.starts_with("sampler")) continue;
        declarations += fmt::format("uniform {0} {1}_; flat out {0} {1};\n", type, name);
        copies += fmt::format("{0} = {0}_;\n", name);
        line = fmt::format("flat in {} {};", type, name);
    }
    vertex = fmt::format("#define main own_main\n{}\n#undef main\n{}void main() {{\nown_main();\n{}}}\n",
                         vertex, declarations, copies);
}

void attach_shader(GLuint program, GLenum stage, std::string_view file, const std::string& source) {
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint is_compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    std::array<char, 1000> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glDeleteShader(shader);
    if (is_compiled == 0) throw std::runtime_error(fmt::format("OpenGL refuses {}: {}", file, log.data()));
}

}  // namespace

Object::Object(Sort sort) : sort_(sort) {
    switch (sort) {
        case Sort::buffer: glGenBuffers(1, &name_); break;
        case Sort::vertex_array: glGenVertexArrays(1, &name_); break;
        case Sort::texture: glGenTextures(1, &name_); break;
        case Sort::framebuffer: glGenFramebuffers(1, &name_); break;
        case Sort::program: name_ = glCreateProgram();
    }
}

Object::~Object() {
    switch (sort_) {
        case Sort::buffer: glDeleteBuffers(1, &name_); break;
        case Sort::vertex_array: glDeleteVertexArrays(1, &name_); break;
        case Sort::texture: glDeleteTextures(1, &name_); break;
        case Sort::framebuffer: glDeleteFramebuffers(1, &name_); break;
        case Sort::program: glDeleteProgram(name_);
    }
}

Texture::Texture(GLenum format, const Eigen::Vector2i& size, GLenum shape)
    : Object(Sort::texture), shape_(shape), size_(size) {
    const bool is_a_cube = shape == GL_TEXTURE_CUBE_MAP;
    const bool is_a_shadow = format == GL_DEPTH_COMPONENT16;
    const bool is_depth = is_a_shadow || format == GL_DEPTH_COMPONENT32F;
    glBindTexture(shape, name());
    for (int face = 0; face < (is_a_cube ? 6 : 1); ++face) {
        glTexImage2D(is_a_cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : shape, 0, GLint(format), size.x(),
                     size.y(), 0, is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, nullptr);
    }
    set_filter(shape, GL_LINEAR, GL_LINEAR);
    glTexParameteri(shape, GL_TEXTURE_MAX_LEVEL, 0);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(shape, axis, GL_CLAMP_TO_EDGE);
    if (is_a_shadow) glTexParameteri(shape, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

Texture::Texture(const scene::Texture& picture, const scene::Sampling& sampling) : Object(Sort::texture) {
    const int step = (std::max(picture.width, picture.height) - 1) / widest_texture + 1;
    size_ = {std::max(picture.width / step, 1), std::max(picture.height / step, 1)};
    std::vector<std::uint8_t> pixels(4 * std::size_t(size_.prod()));
    auto out = pixels.begin();
    for (std::size_t y = 0; y < std::size_t(size_.y()); ++y) {
        for (std::size_t x = 0; x < std::size_t(size_.x()); ++x)
            out = std::copy_n(&picture.rgba[4 * std::size_t(step) * (y * picture.width + x)], 4, out);
    }
    glBindTexture(shape_, name());
    glTexImage2D(shape_, 0, GL_RGBA8, size_.x(), size_.y(), 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    constexpr std::array wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    glTexParameteri(shape_, GL_TEXTURE_WRAP_S, wraps[std::size_t(sampling.wrap[0])]);
    glTexParameteri(shape_, GL_TEXTURE_WRAP_T, wraps[std::size_t(sampling.wrap[1])]);
    // Filtering must never be anisotropic. Mesa's software OpenGL then visits every texel that a pixel
    // covers, and on a triangle that is seen edge-on there is no end of those.
    if (sampling.nearest) {
        set_filter(shape_, GL_NEAREST, GL_NEAREST);
    } else {
        set_filter(shape_, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
        glGenerateMipmap(shape_);
    }
}

Target::Target(std::initializer_list<const Texture*> colors, const Texture* depth, int face)
    : Object(Sort::framebuffer), size_((depth != nullptr ? depth : *colors.begin())->size()) {
    glBindFramebuffer(GL_FRAMEBUFFER, name());
    std::vector<GLenum> outputs;
    for (const Texture* color : colors) {
        outputs.push_back(GL_COLOR_ATTACHMENT0 + GLenum(outputs.size()));
        glFramebufferTexture2D(GL_FRAMEBUFFER, outputs.back(), GL_TEXTURE_2D, color->name(), 0);
    }
    if (depth != nullptr) {
        const GLenum sheet =
            depth->shape() == GL_TEXTURE_2D ? GL_TEXTURE_2D : GL_TEXTURE_CUBE_MAP_POSITIVE_X + face;
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, sheet, depth->name(), 0);
    }
    if (outputs.empty()) outputs.push_back(GL_NONE);
    glDrawBuffers(GLsizei(outputs.size()), outputs.data());
    glReadBuffer(outputs.front());
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw std::runtime_error(fmt::format("OpenGL cannot make a picture of {}x{}", size_.x(), size_.y()));
}

void Target::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, name());
    glViewport(0, 0, size_.x(), size_.y());
}

void Target::take_depths_of(const Target& other) const {
    bind();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, other.name());
    glBlitFramebuffer(0, 0, size_.x(), size_.y(), 0, 0, size_.x(), size_.y(), GL_DEPTH_BUFFER_BIT,
                      GL_NEAREST);
}

Program::Program(std::string_view vertex, std::string_view fragment,
                 std::span<const std::string_view> options)
    : Object(Sort::program) {
    static const auto files = shader_files();
    std::string start = "#version 150\n";
    for (const std::string_view option : options) start += fmt::format("#define {}\n", option);
    start += fmt::format("{}\n#line 1\n", files.at("common.glsl"));
    std::string vertex_text(files.at(vertex));
    std::string fragment_text(files.at(fragment));
    if (is_software()) hand_uniforms_on(vertex_text, fragment_text);
    attach_shader(name(), GL_VERTEX_SHADER, vertex, start + vertex_text);
    attach_shader(name(), GL_FRAGMENT_SHADER, fragment, start + fragment_text);
    for (GLuint i = 0; const char* input : {"position", "normal", "color", "uv", "glow_uv", "alpha"})
        glBindAttribLocation(name(), i++, input);
    for (GLuint i = 0; const char* output : {"result", "result_paint", "result_facing"})
        glBindFragDataLocation(name(), i++, output);
    glLinkProgram(name());
    GLint is_linked = 0;
    glGetProgramiv(name(), GL_LINK_STATUS, &is_linked);
    if (is_linked == 0)
        throw std::runtime_error(fmt::format("OpenGL cannot link {} with {}", vertex, fragment));
}

GLint Program::place_of(const char* uniform) {
    const auto [known, is_new] = places_.try_emplace(uniform);
    if (is_new) {
        known->second = std::max(glGetUniformLocation(name(), uniform),
                                 glGetUniformLocation(name(), fmt::format("{}_", uniform).c_str()));
    }
    return known->second;
}

Program& Program::set(const char* uniform, int value) {
    glUniform1i(place_of(uniform), value);
    return *this;
}

Program& Program::set(const char* uniform, double value) {
    glUniform1f(place_of(uniform), float(value));
    return *this;
}

Program& Program::set(const char* uniform, const scene::Vec2& value) {
    glUniform2f(place_of(uniform), float(value.x()), float(value.y()));
    return *this;
}

Program& Program::set(const char* uniform, const scene::Vec3& value) {
    glUniform3f(place_of(uniform), float(value.x()), float(value.y()), float(value.z()));
    return *this;
}

Program& Program::set(const char* uniform, const Eigen::Matrix4d& value) {
    glUniformMatrix4fv(place_of(uniform), 1, GL_FALSE, Eigen::Matrix4f(value.cast<float>()).data());
    return *this;
}

Program& Program::set(const char* uniform, const Texture& texture) {
    const int unit = units_.try_emplace(uniform, int(units_.size())).first->second;
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(texture.shape(), texture.name());
    return set(uniform, unit);
}

Program& Programs::use(std::string_view vertex, std::string_view fragment,
                       std::vector<std::string_view> options) {
    std::erase(options, "");
    Program& program =
        programs_.try_emplace({vertex, fragment, options}, vertex, fragment, options).first->second;
    glUseProgram(program.name());
    return program;
}

void Programs::cover() const {
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

bool is_software() {
    const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return name.find("llvmpipe") != std::string_view::npos || name.find("oftware") != std::string_view::npos;
}

}  // namespace cueline::view::gl
