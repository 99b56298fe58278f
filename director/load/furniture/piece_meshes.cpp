#include "director/load/furniture/piece_meshes.h"

#include <fstream>
#include <random>
#include <sstream>

#include <fmt/format.h>

#include "director/load/furniture/archive.h"
#include "motionlib/import/welding.h"
#include "scene/text.h"

namespace cueline::director::furniture {
namespace {

namespace fs = std::filesystem;

/// A folder that only this user can enter, and that goes when this does.
class ScratchFolder {
public:
    ScratchFolder() {
        std::error_code error;
        const fs::path parent = fs::temp_directory_path(error);
        path_ = parent / fmt::format("cueline-{:08x}{:08x}", std::random_device()(), std::random_device()());
        if (error || !fs::create_directory(path_, error))
            throw scene::FileError(path_.string(),
                                   "cannot be made to unpack furniture in: " + error.message());
        fs::permissions(path_, fs::perms::owner_all, error);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    const fs::path& path() const { return path_; }

    void write(const fs::path& name, std::string_view bytes) const {
        std::ofstream file(path_ / name, std::ios::binary);
        if (!file.write(bytes.data(), std::ssize(bytes)).flush())
            throw scene::FileError((path_ / name).string(), "cannot be written");
    }

private:
    fs::path path_;
};

/// Many materials name pictures that stayed on their maker's machine. Those show their plain colour.
std::string without_lost_pictures(const std::string& materials, const std::vector<std::string>& files) {
    std::string kept;
    std::istringstream lines(materials);
    for (std::string line; std::getline(lines, line);) {
        const std::string words = scene::lowered(scene::trimmed(line));
        const auto is_named = [&](const std::string& file) {
            return words.ends_with(scene::lowered(fs::path(file).filename().string()));
        };
        if (!words.starts_with("map_") || std::ranges::any_of(files, is_named)) kept += line + '\n';
    }
    return kept;
}

/// Its side files are those in its folder of the library. All go into one folder, in which the reader finds
/// them by name, so that no path in a library can lead out of it.
std::shared_ptr<const motionlib::Model> unpacked_model(const Piece& piece, Assets& assets) {
    const Archive archive(piece.library);
    const ScratchFolder scratch;
    const std::string folder = piece.model.substr(0, piece.model.rfind('/') + 1);
    std::vector<std::string> files = archive.names();
    std::erase_if(files,
                  [&](const std::string& file) { return !file.starts_with(folder) || file == piece.model; });
    for (const std::string& file : files) {
        const std::string bytes = archive.read(file);
        scratch.write(fs::path(file).filename(),
                      scene::lowered(file).ends_with(".mtl") ? without_lost_pictures(bytes, files) : bytes);
    }
    const fs::path model = scratch.path() / fs::path(piece.model).filename();
    scratch.write(model.filename(), archive.read(piece.model));
    try {
        auto read = assets.model(model);
        assets.forget(model);
        return read;
    } catch (const scene::FileError& error) {
        std::string message = error.what();
        if (message.starts_with(model.string()))
            message.replace(0, model.string().size(), (piece.library / piece.model).string());
        throw scene::FileError(message);
    }
}

/// Sweet Home 3D shows the numbers of a colour as they are, where our reader takes them for light.
scene::Color as_its_maker_saw_it(scene::Color read) {
    const auto channel = [](std::uint8_t value) { return scene::channel_of(scene::light_of(value)); };
    return {channel(read.red), channel(read.green), channel(read.blue)};
}

scene::Meshes upright_meshes(const Piece& piece, Assets& assets) {
    const std::shared_ptr<const motionlib::Model> model = unpacked_model(piece, assets);
    scene::Meshes meshes = posed_meshes(*model, rest_pose(*model));
    if (meshes.empty()) throw scene::FileError((piece.library / piece.model).string(), "has no mesh");
    for (scene::Mesh& mesh : meshes) {
        mesh.skin.clear();
        mesh.morphs.clear();
        motionlib::weld(mesh);
        mesh.transform(Eigen::Affine3d(piece.rotation));
        mesh.material.color = as_its_maker_saw_it(mesh.material.color);
    }
    return meshes;
}

}  // namespace

scene::Meshes meshes_of(const Piece& piece, const Catalogue& catalogue, const scene::Vec3& size,
                        Assets& assets) {
    scene::Meshes meshes =
        *assets.remember<scene::Meshes>(fmt::format("piece {}\n{}", piece.id, catalogue.version),
                                        [&] { return upright_meshes(piece, assets); });
    const Eigen::AlignedBox3d bounds = bounds_of(meshes);
    const scene::Vec3 own = bounds.sizes().cwiseMax(std::max(1e-6 * bounds.sizes().maxCoeff(), 1e-9));
    const scene::Vec3 base(bounds.center().x(), bounds.min().y(), bounds.center().z());
    for (scene::Mesh& mesh : meshes)
        mesh.transform(Eigen::Scaling(scene::Vec3(size.cwiseQuotient(own))) * Eigen::Translation3d(-base));
    return meshes;
}

void tint_main_material(scene::Meshes& meshes) {
    std::map<std::string, float> areas;
    for (const scene::Mesh& mesh : meshes) {
        float& area = areas[mesh.material.name];
        for (const auto& [a, b, c] : mesh.triangles) {
            const auto& at = mesh.positions;
            if (mesh.material.opacity == 1) area += (at[b] - at[a]).cross(at[c] - at[a]).norm() / 2;
        }
    }
    const auto largest = std::ranges::max_element(areas, {}, [](const auto& each) { return each.second; });
    for (scene::Mesh& mesh : meshes) {
        if (mesh.material.name != largest->first) continue;
        mesh.material.tint = 1;
        if (mesh.material.cut_out) continue;
        mesh.material.texture.reset();
        mesh.uvs.clear();
    }
}

}  // namespace cueline::director::furniture
