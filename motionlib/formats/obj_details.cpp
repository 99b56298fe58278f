#include "motionlib/formats/obj_details.h"

#include <sstream>

#include <stb/stb_image_write.h>

#include "scene/files.h"
#include "scene/text.h"

namespace cueline::motionlib {
namespace {

struct Tiling {
    Eigen::Array2f scale{1, 1};
    Eigen::Array2f shift{0, 0};
};

/// An option has up to three numbers, and those that are left out keep their defaults.
Tiling tiling_in(std::istream& words) {
    Tiling tiling;
    Eigen::Array2f* option = nullptr;
    int axis = 0;
    for (std::string word; words >> word;) {
        if (const std::optional<double> number = scene::number_in(word)) {
            if (option != nullptr && axis < 2) (*option)[axis++] = float(std::clamp(*number, -1e9, 1e9));
            continue;
        }
        option = word == "-s" ? &tiling.scale : word == "-o" ? &tiling.shift : nullptr;
        axis = 0;
    }
    return tiling;
}

/// By material. The colour's map outranks the opacity's, since they become one texture.
void read_tilings(const std::string& text, std::map<std::string, Tiling>& tilings) {
    std::istringstream lines(text);
    std::string material;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string keyword;
        words >> keyword;
        keyword = scene::lowered(keyword);
        if (keyword == "newmtl" && std::getline(words, material))
            material = std::string(scene::trimmed(material));
        if (keyword == "map_kd") tilings.insert_or_assign(material, tiling_in(words));
        if (keyword == "map_d") tilings.try_emplace(material, tiling_in(words));
    }
}

}  // namespace

std::string with_leading_zeros(std::string_view text) {
    std::string result;
    bool is_a_vertex = false;
    char before = '\n';
    for (const char next : text) {
        if (before == '\n' || before == '\r') is_a_vertex = next == 'v';
        if (is_a_vertex && next == '.' && !scene::is_digit(before)) result += '0';
        result += before = next;
    }
    return result;
}

std::string without_loose_edges(std::string_view text) {
    const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    std::string result;
    while (!text.empty()) {
        const std::string_view line =
            text.substr(0, std::min(text.find_first_of("\r\n"), text.size() - 1) + 1);
        text.remove_prefix(line.size());
        const bool is_a_whole_face =
            line.size() > 1 && line[0] == 'f' && is_blank(line[1]) && line.find('\\') == line.npos;
        int corners = 0;
        for (std::size_t i = 2; is_a_whole_face && i < line.size(); ++i)
            corners += is_blank(line[i - 1]) && !is_blank(line[i]) ? 1 : 0;
        if (!is_a_whole_face || corners >= 3) result += line;
    }
    return result;
}

std::shared_ptr<const scene::Texture> masked(const scene::Texture* colors, const scene::Texture& mask) {
    bool has_alpha = false;
    for (std::size_t i = 3; i < mask.rgba.size(); i += 4) has_alpha |= mask.rgba[i] < 0xff;
    const scene::Texture white{.width = 1, .height = 1, .rgba = {0xff, 0xff, 0xff, 0xff}};
    const scene::Texture& base = colors != nullptr ? *colors : white;

    scene::Texture result{.width = std::max(base.width, mask.width),
                          .height = std::max(base.height, mask.height)};
    for (int y = 0; y < result.height; ++y) {
        for (int x = 0; x < result.width; ++x) {
            const auto pixel = [&](const scene::Texture& of) {
                return &of.rgba[4 * std::size_t(y * of.height / result.height * of.width +
                                                x * of.width / result.width)];
            };
            result.rgba.insert(result.rgba.end(), pixel(base), pixel(base) + 3);
            result.rgba.push_back(pixel(mask)[has_alpha ? 3 : 1]);
        }
    }
    const auto append = [](void* text, void* more, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(more), std::size_t(count));
    };
    stbi_write_png_to_func(append, &result.encoded, result.width, result.height, 4, result.rgba.data(), 0);
    return std::make_shared<const scene::Texture>(std::move(result));
}

void apply_map_options(Model& model) {
    std::map<std::string, Tiling> tilings;
    for (const std::string& file : model.side_files) {
        if (scene::lowered(file).ends_with(".mtl")) read_tilings(scene::read_bytes(file), tilings);
    }
    for (Model::Part& part : model.parts) {
        const auto found = tilings.find(part.mesh.material.name);
        if (found == tilings.end()) continue;
        const auto& [scale, shift] = found->second;
        // The options count from the picture's bottom, and our places from its top.
        for (Eigen::Vector2f& uv : part.mesh.uvs)
            uv = {uv.x() * scale.x() + shift.x(), 1 - ((1 - uv.y()) * scale.y() + shift.y())};
    }
}

}  // namespace cueline::motionlib
