#include "app/cli/inspect_command.h"

#include <iostream>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/isolated_import.h"
#include "motionlib/body/skin.h"
#include "motionlib/formats/shown_meshes.h"
#include "motionlib/generators/clip.h"
#include "motionlib/import/character.h"
#include "motionlib/import/retargeting.h"
#include "motionlib/import/sanity.h"
#include "motionlib/pose/posture_file.h"
#include "scene/text.h"

namespace cueline::cli {
namespace {

using Json = nlohmann::ordered_json;
using motionlib::Humanoid;
using motionlib::Model;

double rounded(double value) {
    return std::round(value * 1e3) / 1e3 + 0.0;
}

std::string nearest_axis(const scene::Vec3& direction) {
    Eigen::Index axis = 0;
    direction.cwiseAbs().maxCoeff(&axis);
    return {direction[axis] < 0 ? '-' : '+', "XYZ"[axis]};
}

Json contents_of(const Model& model) {
    std::size_t triangles = 0;
    std::set<std::string> materials;
    std::set<const scene::Texture*> textures;
    for (const Model::Part& part : model.parts) {
        triangles += part.mesh.triangles.size();
        materials.insert(part.mesh.material.name);
        if (part.mesh.material.texture) textures.insert(part.mesh.material.texture.get());
    }
    Json names = Json::array();
    for (const Model::Node& node : model.nodes) {
        if (node.is_joint) names.push_back(node.name);
    }
    const scene::Vec3 size = model.parts.empty()
                                 ? scene::Vec3::Zero()
                                 : scene::Vec3(bounds_of(posed_meshes(model, rest_pose(model))).sizes());
    return {{"file", model.file},
            {"meshes", model.parts.size()},
            {"triangles", triangles},
            {"skinned",
             std::ranges::any_of(model.parts, [](const Model::Part& part) { return !part.bones.empty(); })},
            {"materials", materials},
            {"textures", textures.size()},
            {"size", {rounded(size.x()), rounded(size.y()), rounded(size.z())}},
            {"side_files", model.side_files},
            {"nodes", names}};
}

Json acting_parts_of(const motionlib::Skin& skin) {
    Json parts{{"finger_bones", 0}, {"face", Json::array()}};
    for (const motionlib::Extra& extra : skin.extras) {
        if (std::holds_alternative<motionlib::Phalanx>(extra.drive))
            parts["finger_bones"] = parts["finger_bones"].get<int>() + 1;
        if (std::holds_alternative<motionlib::EyeBone>(extra.drive) ||
            std::holds_alternative<motionlib::JawBone>(extra.drive))
            parts["face"].push_back(extra.name);
    }
    for (const auto& morph : skin.morphs) parts["face"].push_back(morph.first);
    return parts;
}

Json rig_of(const Model& model, const std::optional<Humanoid>& humanoid) {
    const motionlib::JointMap map =
        humanoid ? humanoid->map : map_joints(motionlib::JointTree(model, bind_pose(model)), {});
    Json rig{{"humanoid", humanoid.has_value()},
             {"joints", Json::object()},
             {"found_by", Json::object()},
             {"made_up", Json::array()},
             {"missing", map.lacking()}};
    for (const int role : motionlib::all_roles()) {
        const std::string& name = motionlib::role_name(role);
        if (!map.has(role) && humanoid) rig["made_up"].push_back(name);
        if (!map.has(role)) continue;
        rig["joints"][name] = model.nodes[map[role]].name;
        rig["found_by"][name] = scene::name_of(map.entries[role].evidence);
    }
    if (!map.lacking().empty()) rig["cause"] = lack_of(model, map);
    if (!humanoid) return rig;
    rig["height"] = rounded(height_of(model, *humanoid));
    if (!humanoid->has_rest) return rig;
    if (!model.parts.empty())
        rig.update(acting_parts_of(*make_character(model, *humanoid, scene::standard_height).skin));
    const double drop = scene::degrees(humanoid->arm_drop());
    rig.update({{"up", nearest_axis(humanoid->axes.conjugate() * scene::Vec3::UnitY())},
                {"facing", nearest_axis(humanoid->axes.conjugate() * scene::Vec3::UnitZ())},
                {"pose", drop < 18   ? "T"
                         : drop < 70 ? "A"
                                     : "I"}});
    return rig;
}

Json clips_of(const Model& model, const std::optional<Humanoid>& humanoid) {
    Json clips = Json::array();
    for (const Model::Recording& recording : model.recordings) {
        Json& entry =
            clips.emplace_back(Json{{"name", recording.name}, {"duration", rounded(recording.duration)}});
        if (!humanoid) continue;
        const motionlib::Clip clip = make_clip(model, *humanoid, recording);
        entry.update({{"contacts", clip.contacts},
                      {"starts", motionlib::built_in_postures()[clip.starts].name},
                      {"ends", motionlib::built_in_postures()[clip.ends].name}});
        if (!clip.cycle) continue;
        entry["cycle"] = {{"gait", scene::name_of(clip.cycle->gait())},
                          {"speed", rounded(clip.cycle->stride.speed)},
                          {"steps_per_minute", rounded(60 * clip.cycle->stride.cadence)}};
    }
    return clips;
}

std::string as_text(const Json& report, const std::vector<std::string>& meshes) {
    const auto text = [](const Json& value) {
        return value.is_string() ? value.get<std::string>() : value.dump();
    };
    std::string out = fmt::format("{}\n{} nodes, {} meshes ({}), {} triangles, {} materials, {} textures\n",
                                  text(report["file"]), report["nodes"].size(), text(report["meshes"]),
                                  report["skinned"] == true ? "skinned" : "rigid", text(report["triangles"]),
                                  report["materials"].size(), text(report["textures"]));
    if (report["meshes"] != 0)
        out += fmt::format("{} wide, {} high and {} deep\n", text(report["size"][0]), text(report["size"][1]),
                           text(report["size"][2]));
    if (report["humanoid"] == false) {
        out += fmt::format("\nno humanoid{}\n", report.contains("cause") ? ": " + text(report["cause"]) : "");
    } else {
        out += fmt::format("\na humanoid, {} units tall", text(report["height"]));
        out += report.contains("up") ? fmt::format(", {} up, facing {}, in the {} pose\n", text(report["up"]),
                                                   text(report["facing"]), text(report["pose"]))
                                     : ", with no rest pose\n";
    }
    for (const auto& each : report["joints"].items())
        out += fmt::format("  {:<14} {:<28} by {}\n", each.key(), text(each.value()),
                           text(report["found_by"][each.key()]));
    if (!report["made_up"].empty()) out += fmt::format("  made up: {}\n", scene::listed(report["made_up"]));
    if (report.contains("face")) {
        out += fmt::format("  finger bones: {}\n  face: {}\n", report["finger_bones"].get<int>(),
                           report["face"].empty() ? "nothing that moves" : scene::listed(report["face"]));
    }
    if (meshes.size() > 1) out += fmt::format("\nmeshes: {}\n", scene::listed(meshes));
    if (!report["clips"].empty()) out += "\nclips\n";
    for (const Json& clip : report["clips"]) {
        out += fmt::format("  {:<34} {:6.2f} s", text(clip["name"]), clip["duration"].get<double>());
        if (clip.contains("cycle"))
            out += fmt::format("  a {} at {:.2f} m/s, which can follow a path", text(clip["cycle"]["gait"]),
                               clip["cycle"]["speed"].get<double>());
        out += "\n";
    }
    return out;
}

}  // namespace

int inspect(const Invocation& call) {
    const Model model = import_in_isolation(call.model, [] {});
    std::optional<Humanoid> humanoid;
    try {
        humanoid = humanoid_of(model);
    } catch (const scene::FileError&) {
        humanoid.reset();  // it may well be a prop, and the report says what it lacks
    }
    std::vector<std::string> warnings = model.warnings;
    if (humanoid) std::ranges::copy(doubts_about(model, *humanoid), std::back_inserter(warnings));
    for (const std::string& warning : warnings) std::cerr << "warning: " << warning << "\n";
    Json report = contents_of(model);
    report.update(rig_of(model, humanoid));
    report.update({{"clips", clips_of(model, humanoid)}, {"warnings", warnings}});
    std::cout << (call.json ? report.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n"
                            : as_text(report, mesh_names_of(model)));
    return call.status_after_warnings(!warnings.empty());
}

}  // namespace cueline::cli
