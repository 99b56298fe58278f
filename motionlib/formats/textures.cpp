#include "motionlib/formats/textures.h"

#include <fmt/format.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <webp/decode.h>

#include "motionlib/formats/model_file.h"
#include "scene/files.h"
#include "scene/text.h"

namespace cueline::motionlib {
namespace {

namespace fs = std::filesystem;

constexpr scene::Color stand_in{0xc8, 0xc4, 0xbe};

std::string unescaped(std::string_view uri) {
    std::string text;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        const bool escape = uri[i] == '%' && i + 2 < uri.size() &&
                            std::isxdigit(std::uint8_t(uri[i + 1])) != 0 &&
                            std::isxdigit(std::uint8_t(uri[i + 2])) != 0;
        text += escape ? char(std::stoi(std::string(uri.substr(i + 1, 2)), nullptr, 16)) : uri[i];
        if (escape) i += 2;
    }
    return text;
}

bool has_a_usable_size(const scene::Texture& texture) {
    return std::min(texture.width, texture.height) > 0 &&
           std::max(texture.width, texture.height) <= model_limits::texture_side;
}

/// Gives the texture its size and its pixels, if it is a picture.
bool decode_pixels(scene::Texture& texture) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(texture.encoded.data());
    const std::size_t size = texture.encoded.size();
    if (WebPGetInfo(data, size, &texture.width, &texture.height) != 0 && has_a_usable_size(texture)) {
        texture.rgba.resize(4 * std::size_t(texture.width) * texture.height);
        return WebPDecodeRGBAInto(data, size, texture.rgba.data(), texture.rgba.size(), 4 * texture.width) !=
               nullptr;
    }
    int channels = 0;
    if (stbi_info_from_memory(data, int(size), &texture.width, &texture.height, &channels) == 0 ||
        !has_a_usable_size(texture))
        return false;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, int(size), &texture.width, &texture.height, &channels, 4),
        stbi_image_free);
    if (!pixels || !has_a_usable_size(texture)) return false;
    texture.rgba.assign(pixels.get(), pixels.get() + 4 * std::size_t(texture.width) * texture.height);
    return true;
}

std::shared_ptr<const scene::Texture> decoded(std::string bytes) {
    scene::Texture texture{std::move(bytes)};
    if (!decode_pixels(texture)) return nullptr;
    if (!texture.is_jpeg() && !texture.encoded.starts_with("\x89PNG")) {  // glTF takes no other
        texture.encoded.clear();
        const auto append = [](void* text, void* more, int count) {
            static_cast<std::string*>(text)->append(static_cast<const char*>(more), std::size_t(count));
        };
        stbi_write_png_to_func(append, &texture.encoded, texture.width, texture.height, 4,
                               texture.rgba.data(), 0);
    }
    return std::make_shared<const scene::Texture>(std::move(texture));
}

}  // namespace

std::optional<fs::path> find_side_file(const fs::path& model, std::string reference) {
    std::ranges::replace(reference, '\\', '/');
    if (reference.starts_with("file://")) reference.erase(0, 7);
    const fs::path folder = fs::absolute(model).parent_path();
    std::error_code ignored;
    for (const fs::path given : {reference, unescaped(reference)}) {
        if (fs::is_regular_file(folder / given, ignored)) return (folder / given).lexically_normal();
        const std::string name = scene::lowered(given.filename().string());
        for (const fs::path& place :
             {folder / given.parent_path(), folder, folder / "textures", folder / "Textures",
              folder / model.stem().concat(".fbm"), folder / "../textures"}) {
            for (const fs::directory_entry& entry : fs::directory_iterator(place, ignored)) {
                if (scene::lowered(entry.path().filename().string()) == name &&
                    entry.is_regular_file(ignored))
                    return entry.path().lexically_normal();
            }
        }
    }
    return std::nullopt;
}

void TextureShelf::apply(scene::Material& material, const std::string& reference, std::string_view embedded) {
    material.texture = find(reference, embedded);
    if (!material.texture) material.color = material.color * stand_in;
}

std::shared_ptr<const scene::Texture> TextureShelf::find(const std::string& reference,
                                                         std::string_view embedded) {
    const auto [texture, is_new] = loaded_.try_emplace(reference);
    if (is_new) texture->second = load(reference, std::string(embedded));
    return texture->second;
}

std::shared_ptr<const scene::Texture> TextureShelf::load(const std::string& reference, std::string bytes) {
    const auto warn = [&](std::string_view why) {
        model_.warnings.push_back(
            fmt::format("{}: texture \"{}\" {}; a plain colour stands in", file_.string(), reference, why));
        return nullptr;
    };
    if (bytes.empty()) {
        const std::optional<fs::path> found = find_side_file(file_, reference);
        if (!found) return warn("is missing");
        model_.side_files.push_back(found->string());
        try {
            bytes = scene::read_bytes(*found);
        } catch (const scene::FileError& error) {
            return warn(fmt::format("cannot be read ({})", error.what()));
        }
    }
    const std::shared_ptr<const scene::Texture> texture = decoded(std::move(bytes));
    return texture ? texture : warn("is no PNG, JPEG, WebP, TGA, BMP, GIF or PSD picture that can be read");
}

}  // namespace cueline::motionlib
