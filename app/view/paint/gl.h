// OpenGL's objects, owned. Each needs its context to be current for as long as it lives.
#pragma once

// GLEW has to come before any other OpenGL header.
#include <map>
#include <span>
#include <string>
#include <utility>

#include <GL/glew.h>

#include "scene/mesh.h"

namespace cueline::view {

/// The files of shaders/, by name.
std::map<std::string_view, std::string_view> shader_files();

namespace gl {

class Object {
public:
    enum class Sort : std::uint8_t { buffer, vertex_array, texture, framebuffer, program };

    explicit Object(Sort sort);
    Object(Object&& other) noexcept : sort_(other.sort_), name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&&) = delete;
    ~Object();

    GLuint name() const { return name_; }

private:
    Sort sort_;
    GLuint name_ = 0;
};

class Texture : public Object {
public:
    /// To be drawn into. `shape` is GL_TEXTURE_2D or GL_TEXTURE_CUBE_MAP. One of GL_DEPTH_COMPONENT16 is a
    /// shadow map.
    Texture(GLenum format, const Eigen::Vector2i& size, GLenum shape = GL_TEXTURE_2D);

    Texture(const scene::Texture& picture, const scene::Sampling& sampling);

    GLenum shape() const { return shape_; }
    const Eigen::Vector2i& size() const { return size_; }

private:
    GLenum shape_ = GL_TEXTURE_2D;
    Eigen::Vector2i size_;
};

/// Textures that are drawn into together.
class Target : public Object {
public:
    /// `face` is of a cube.
    explicit Target(std::initializer_list<const Texture*> colors, const Texture* depth = nullptr,
                    int face = 0);

    /// For drawing on all of it, and for reading.
    void bind() const;

    /// From one of the same size. This one is then bound.
    void take_depths_of(const Target& other) const;

private:
    Eigen::Vector2i size_;
};

/// What a vertex has, in the order of the shaders' inputs.
enum class Attribute : std::uint8_t { position, normal, color, uv, glow_uv, alpha };

class Program : public Object {
public:
    /// Of two of shader_files(), in which each of `options` is defined. The two share no uniform. Throws if
    /// the driver refuses it.
    Program(std::string_view vertex, std::string_view fragment, std::span<const std::string_view> options);

    // While it is in use. A uniform is named by a literal, and is passed over if the program lacks it.
    Program& set(const char* uniform, int value);
    Program& set(const char* uniform, double value);
    Program& set(const char* uniform, const scene::Vec2& value);
    Program& set(const char* uniform, const scene::Vec3& value);
    Program& set(const char* uniform, const Eigen::Matrix4d& value);
    Program& set(const char* uniform, const Texture& texture);

private:
    GLint place_of(const char* uniform);

    std::map<std::string_view, GLint> places_;
    std::map<std::string_view, int> units_;  ///< of its textures
};

/// Compiles each program when it is first wanted.
class Programs {
public:
    /// Empty options are passed over.
    Program& use(std::string_view vertex, std::string_view fragment,
                 std::vector<std::string_view> options = {});

    /// One that runs for every pixel, when cover() is called.
    Program& use_on_all(std::string_view fragment, std::vector<std::string_view> options = {}) {
        return use("cover.vert", fragment, std::move(options));
    }
    void cover() const;

private:
    std::map<std::tuple<std::string_view, std::string_view, std::vector<std::string_view>>, Program>
        programs_;
    Object no_vertices_{Object::Sort::vertex_array};
};

inline void turn(GLenum capability, bool on) {
    on ? glEnable(capability) : glDisable(capability);
}

/// Whether the current context draws without a graphics card.
bool is_software();

}  // namespace gl
}  // namespace cueline::view
