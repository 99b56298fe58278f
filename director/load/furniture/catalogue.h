// The furniture that is installed: Sweet Home 3D's libraries, as they describe their pieces.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "scene/credit.h"
#include "scene/diagnostic.h"
#include "scene/geometry.h"

namespace cueline::director::furniture {

/// Lengths are metres. Places are shares of the size from the middle of the base, with +Z in front.
struct Piece {
    std::string id;  ///< by which a scene names it
    std::string name;
    std::string category;
    std::vector<std::string> tags;
    scene::Credit credit;
    std::string kind;  ///< the built-in kind of prop that suits it

    scene::Vec3 size = scene::Vec3::Ones();
    double elevation = 0;             ///< over the floor, at which it hangs
    std::optional<double> surface;    ///< the share of its height at which things stand; negative if none can
    std::optional<scene::Vec3> bulb;  ///< where its light comes from
    bool is_movable = true;
    bool is_in_a_wall = false;

    std::filesystem::path library;
    std::string model;  ///< a file of the library, as the icon is
    std::string icon;
    Eigen::Matrix3d rotation = Eigen::Matrix3d::Identity();  ///< that sets the model upright, facing +Z
};

struct Catalogue {
    std::vector<Piece> pieces;
    scene::Diagnostics faults;  ///< of the libraries and pieces that are left out
    std::string version;        ///< changes when a library does

    const Piece* find(std::string_view id) const;
};

/// Of the .sh3f files in the folder that CUELINE_FURNITURE names, or else in the system's. It is empty if
/// there are none, and is read again only if they change.
std::shared_ptr<const Catalogue> installed_catalogue();

/// What to tell one who finds the catalogue empty.
std::string how_to_install();

}  // namespace cueline::director::furniture
