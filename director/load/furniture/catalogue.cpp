#include "director/load/furniture/catalogue.h"

#include <mutex>
#include <sstream>

#include <fmt/format.h>

#include "director/load/furniture/archive.h"
#include "director/load/furniture/suitable_kind.h"
#include "scene/java_properties.h"
#include "scene/limits.h"
#include "scene/text.h"

namespace cueline::director::furniture {
namespace {

namespace fs = std::filesystem;
using scene::Vec3;

constexpr const char* list_of_pieces = "PluginFurnitureCatalog.properties";
constexpr double centimetre = 0.01;
constexpr double thinnest = 0.005;  // metres, as for any prop

/// The terms of a library, from its sentence about them. The notice is what the licence says to keep.
struct Terms {
    std::string licence;
    std::string address;
    std::string notice;
};

Terms terms_in(const std::string& sentence) {
    constexpr std::string_view attribution = "Creative Commons Attribution ";
    const std::string version =
        sentence.starts_with(attribution) ? sentence.substr(attribution.size(), 3) : std::string();
    if (!scene::number_in(version)) return {sentence};
    const bool is_american = sentence.find("United States") != sentence.npos;
    return {fmt::format("CC BY {}{}", version, is_american ? " US" : ""),
            fmt::format("https://creativecommons.org/licenses/by/{}/{}", version, is_american ? "us/" : ""),
            sentence.substr(std::min(sentence.find("©"), sentence.size()))};
}

/// The keys of one piece, which all end in its number.
class Listing {
public:
    Listing(const scene::Properties& properties, const fs::path& library, std::string suffix)
        : properties_(properties), library_(library), suffix_(std::move(suffix)) {}

    /// Throws FileError.
    Piece piece() const {
        Piece piece{.id = text("id"),
                    .name = text("name"),
                    .category = text("category"),
                    .size = {length("width"), length("height"), length("depth")},
                    .elevation = std::max(centimetre * mean("elevation").value_or(0), 0.0),
                    .is_movable = scene::lowered(text("movable")) != "false",
                    .is_in_a_wall = scene::lowered(text("doorOrWindow")) == "true",
                    .library = library_,
                    .model = file("model"),
                    .icon = file("icon")};
        if (piece.name.empty()) fail("name", "is empty");
        if (piece.model.empty()) fail("model", "is missing");
        if (piece.id.empty())
            piece.id = library_.stem().string() + "#" + fs::path(piece.model).stem().string();
        std::istringstream tags(text("tags"));
        for (std::string tag; std::getline(tags, tag, ',');) piece.tags.emplace_back(scene::trimmed(tag));
        if (const auto top = mean("dropOnTopElevation"))
            piece.surface = std::min(centimetre * *top / piece.size.y(), 1.0);
        if (const std::vector<double> rows = numbers("modelRotation"); !rows.empty()) {
            if (rows.size() != 9) fail("modelRotation", "is not nine numbers");
            piece.rotation = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>::Map(rows.data());
            if (std::abs(std::abs(piece.rotation.determinant()) - 1) > 0.1)
                fail("modelRotation", "is no rotation");
        }
        // A light is measured from the left, the front and the base. Several are taken as one.
        if (const auto x = mean("lightSourceX"), y = mean("lightSourceY"), z = mean("lightSourceZ");
            x && y && z)
            piece.bulb = centimetre * Vec3(*x, *z, -*y).cwiseQuotient(piece.size) + Vec3(-0.5, 0, 0.5);
        piece.credit = credit();
        piece.kind = suitable_kind(piece);
        return piece;
    }

private:
    const scene::Property* find(const std::string& key) const {
        const auto found = properties_.find(key);
        return found == properties_.end() ? nullptr : &found->second;
    }

    [[noreturn]] void fail(const std::string& key, std::string_view cause) const {
        const scene::Property* at =
            find(key + suffix_) != nullptr ? find(key + suffix_) : find("name" + suffix_);
        throw scene::FileError((library_ / list_of_pieces).string(), {at->line, 1},
                               fmt::format("{}{} {}", key, suffix_, cause));
    }

    std::string text(const std::string& key) const {
        const scene::Property* found = find(key + suffix_);
        return found != nullptr ? found->value : std::string();
    }

    std::string file(const std::string& key) const {
        return fs::path(text(key)).relative_path().generic_string();
    }

    std::vector<double> numbers(const std::string& key) const {
        std::vector<double> all;
        std::istringstream words(text(key));
        for (std::string word; words >> word;) {
            const std::optional<double> number = scene::number_in(word);
            if (!number || std::abs(*number) > scene::limits::prop_size / centimetre)
                fail(key, fmt::format("has \"{}\", which is no number within {} m", word,
                                      scene::limits::prop_size));
            all.push_back(*number);
        }
        return all;
    }

    std::optional<double> mean(const std::string& key) const {
        const std::vector<double> all = numbers(key);
        return all.empty() ? std::nullopt
                           : std::optional(Eigen::VectorXd::Map(all.data(), std::ssize(all)).mean());
    }

    double length(const std::string& key) const {
        const std::vector<double> given = numbers(key);
        if (given.size() != 1 || given[0] <= 0) fail(key, "is not a length in centimetres");
        return std::max(std::round(100 * given[0]) / 1e4, thinnest);
    }

    scene::Credit credit() const {
        const scene::Property* own = find("license" + suffix_);
        const scene::Property* sentence = own != nullptr ? own : find("license");
        const Terms terms = sentence != nullptr ? terms_in(sentence->value) : Terms();
        return {text("name"), text("creator") + (terms.notice.empty() ? "" : " (" + terms.notice + ")"),
                terms.licence, terms.address};
    }

    const scene::Properties& properties_;
    const fs::path& library_;
    std::string suffix_;
};

void add_library(const fs::path& library, Catalogue& catalogue) {
    const auto leave_out = [&](const scene::FileError& error, std::string_view what) {
        catalogue.faults.push_back(scene::warning(scene::Code::unusable_file, {},
                                                  fmt::format("{}; the {} is left out", error.what(), what)));
    };
    scene::Properties properties;
    try {
        properties = scene::read_properties(Archive(library).read(list_of_pieces),
                                            (library / list_of_pieces).string());
    } catch (const scene::FileError& error) {
        leave_out(error, "library");
    }
    for (const auto& [key, property] : properties) {
        if (!key.starts_with("name#")) continue;
        try {
            catalogue.pieces.push_back(Listing(properties, library, key.substr(key.find('#'))).piece());
        } catch (const scene::FileError& error) {
            leave_out(error, "piece");
        }
    }
}

const char* chosen_folder() {
    const char* folder = std::getenv("CUELINE_FURNITURE");
    return folder != nullptr && *folder != '\0' ? folder : nullptr;
}

std::vector<fs::path> installed_libraries() {
    std::vector<fs::path> libraries;
    std::error_code ignored;
    const char* folder = chosen_folder() != nullptr ? chosen_folder() : "/usr/share/sweethome3d/furniture";
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (scene::lowered(entry.path().extension().string()) == ".sh3f" && entry.is_regular_file(ignored))
            libraries.push_back(fs::absolute(entry.path()));
    }
    std::ranges::sort(libraries);
    return libraries;
}

}  // namespace

const Piece* Catalogue::find(std::string_view id) const {
    const auto found = std::ranges::find(pieces, id, &Piece::id);
    return found == pieces.end() ? nullptr : &*found;
}

std::shared_ptr<const Catalogue> installed_catalogue() {
    const std::vector<fs::path> libraries = installed_libraries();
    Catalogue catalogue;
    std::error_code ignored;
    for (const fs::path& file : libraries)
        catalogue.version += fmt::format("{} {} {}\n", file.string(), fs::file_size(file, ignored),
                                         fs::last_write_time(file, ignored).time_since_epoch().count());

    static std::mutex mutex;
    static std::shared_ptr<const Catalogue> last;
    const std::scoped_lock lock(mutex);
    if (last && last->version == catalogue.version) return last;
    for (const fs::path& library : libraries) add_library(library, catalogue);
    std::ranges::stable_sort(catalogue.pieces, {},
                             [](const Piece& piece) { return std::tie(piece.name, piece.id); });
    return last = std::make_shared<const Catalogue>(std::move(catalogue));
}

std::string how_to_install() {
    return chosen_folder() != nullptr
               ? fmt::format("CUELINE_FURNITURE names \"{}\", which holds no .sh3f library that can be read",
                             chosen_folder())
               : "install the package sweethome3d-furniture, or name a folder of .sh3f libraries in "
                 "CUELINE_FURNITURE";
}

}  // namespace cueline::director::furniture
