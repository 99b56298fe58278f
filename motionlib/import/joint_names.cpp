#include "motionlib/import/joint_names.h"

#include <algorithm>
#include <map>
#include <set>

#include "scene/text.h"

namespace cueline::motionlib {
namespace {

using enum Term;

// clang-format off
const std::map<std::string_view, Term> terms{
    {"hips", pelvis}, {"pelvis", pelvis}, {"waist", pelvis}, {"sacroiliac", pelvis},
    {"torso", torso}, {"body", torso}, {"chest", torso},
    {"neck", neck}, {"lowerneck", neck}, {"vc", neck},
    {"head", head}, {"skull", head}, {"skullbase", head},
    {"clavicle", collar}, {"collar", collar}, {"collarbone", collar}, {"sternoclavicular", collar},
    {"shoulder", shoulder}, {"arm", arm},
    {"upperarm", upper_arm}, {"uparm", upper_arm}, {"armupper", upper_arm}, {"humerus", upper_arm}, {"shldr", upper_arm}, {"bicep", upper_arm},
    {"forearm", forearm}, {"lowerarm", forearm}, {"lowarm", forearm}, {"armlower", forearm}, {"elbow", forearm}, {"radius", forearm},
    {"hand", hand}, {"wrist", hand}, {"radiocarpal", hand}, {"palm", hand},
    {"hip", hip}, {"leg", leg},
    {"upleg", thigh}, {"upperleg", thigh}, {"legupper", thigh}, {"thigh", thigh}, {"femur", thigh},
    {"lowerleg", knee}, {"lowleg", knee}, {"leglower", knee}, {"knee", knee}, {"shin", knee}, {"calf", knee}, {"tibia", knee},
    {"foot", foot}, {"ankle", foot}, {"talocrural", foot},
    {"toe", toe}, {"toes", toe}, {"toebase", toe}, {"ball", toe}, {"metatarsal", toe}};

const std::set<std::string_view> helpers{
    "ik", "fk", "pole", "target", "ctrl", "control", "mch", "twist", "roll", "tweak", "end", "nub", "tip", "top",
    "finger", "thumb", "index", "ring", "pinky"};

const std::map<std::string_view, std::string_view> vrm_names{
    {"upperleg", "upleg"}, {"lowerleg", "leg"}, {"toes", "toebase"}, {"toe", "toebase"}, {"upperarm", "arm"},
    {"lowerarm", "forearm"}, {"upperchest", "spine2"}, {"chest", "spine1"}};
// clang-format on

bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool is_small(char letter) {
    return letter >= 'a' && letter <= 'z';
}

/// "mixamorig:LHipJoint_01" is l, hip, joint.
std::vector<std::string> words_of(std::string_view name) {
    name.remove_prefix(name.find_last_of(":|") + 1);
    std::vector<std::string> words;
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (!is_capital(name[i]) && !is_small(name[i])) continue;
        const char before = i > 0 ? name[i - 1] : ' ';
        const bool ends_capitals = is_capital(before) && i + 1 < name.size() && is_small(name[i + 1]);
        const bool starts = (!is_capital(before) && !is_small(before)) ||
                            (is_capital(name[i]) && (is_small(before) || ends_capitals));
        if (starts) words.emplace_back();
        words.back() += scene::lowered(name.substr(i, 1));
    }
    return words;
}

/// Parts "lfemur" and "leftforearm" into two.
void part_from_sides(std::vector<std::string>& words) {
    for (std::size_t i = 0; i < words.size(); ++i) {
        for (const std::string side : {"left", "right", "l", "r"}) {
            if (terms.contains(words[i]) || !words[i].starts_with(side) ||
                !terms.contains(words[i].substr(side.size())))
                continue;
            words[i].erase(0, side.size());
            words.insert(words.begin() + std::ptrdiff_t(i), side);
        }
    }
}

}  // namespace

NameReading read_joint_name(std::string_view name) {
    std::vector<std::string> words = words_of(name);
    part_from_sides(words);
    NameReading reading;
    for (const std::array<std::string_view, 2> sides :
         {std::array<std::string_view, 2>{"left", "right"}, {"l", "r"}}) {
        const auto found = std::ranges::find_first_of(words, sides);
        if (found != words.end() && !reading.side) reading.side = *found == sides[left] ? left : right;
    }
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (helpers.contains(words[i])) return {none, reading.side};
        // The more telling word wins, as the elbow does in LARM_ELBOW.
        for (const std::string& word : {words[i], i + 1 < words.size() ? words[i] + words[i + 1] : ""}) {
            if (const auto found = terms.find(word); found != terms.end())
                reading.term = std::max(reading.term, found->second);
        }
    }
    if (reading.term == hip && !reading.side) reading.term = pelvis;
    return reading;
}

std::optional<int> role_called(std::string_view name) {
    std::string word = scene::lowered(name);
    std::erase_if(word, [](char letter) { return letter == '_' || letter == ' '; });
    const std::size_t side = word.starts_with("left") ? 4 : word.starts_with("right") ? 5 : 0;
    if (const auto alias = vrm_names.find(word.substr(side)); alias != vrm_names.end())
        word.replace(side, word.npos, alias->second);
    const auto found =
        std::ranges::find(all_roles(), word, [](int role) { return scene::lowered(role_name(role)); });
    return found == all_roles().end() ? std::nullopt : std::optional(*found);
}

const std::string& role_name(int role) {
    return standard_body().skeleton.joints[role].name;
}

const std::vector<int>& all_roles() {
    static const std::vector<int> roles = [] {
        std::vector<int> result;
        for (int i = 0; i < joint::count; ++i) {
            if (!standard_body().skeleton.joints[i].end_site) result.push_back(i);
        }
        return result;
    }();
    return roles;
}

}  // namespace cueline::motionlib
