#include "director/vetoes.h"

#include <fmt/format.h>

#include "motionlib/locomotion/gait.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

/// Whatever the set has, besides its props' own actions.
constexpr auto everyday =
    std::to_array<std::string_view>({"walk", "turn", "ask", "grasp", "push", "climb_on", "sit"});

}  // namespace

bool covers(const scene::Veto& veto, std::string_view action, std::string_view target) {
    return (veto.action.empty() || veto.action == action) && (veto.target.empty() || veto.target == target);
}

std::optional<scene::Veto> veto_for(const Step& step) {
    if (!step.is_inserted() || step.node == 0) return std::nullopt;
    if (scene::named<motionlib::Gait>(step.action)) return scene::Veto{"walk"};
    if (!step.target || step.action == "climb_off" || step.action == "handshake") return std::nullopt;
    return scene::Veto{step.action, *step.target};
}

void warn_of_idle_vetoes(const scene::Scene& scene, Performance& performance) {
    const auto is_known = [&](const std::string& action) {
        const auto has_it = [&](const scene::Kind& kind) {
            const std::string opening = ":action " + action;
            const std::size_t at = kind.domain.find(opening);
            return at != std::string::npos &&
                   std::isspace(std::uint8_t(kind.domain[at + opening.size()])) != 0;
        };
        return action.empty() || std::ranges::count(everyday, action) > 0 ||
               std::ranges::any_of(performance.stage.known_kinds,
                                   [&](const auto& kind) { return has_it(*kind); }) ||
               std::ranges::any_of(performance.stage.set.props,
                                   [&](const auto& prop) { return has_it(*prop.kind); });
    };
    const auto check = [&](const auto& entries) {
        for (const auto& entry : entries) {
            for (const scene::Veto& veto : entry.forbid) {
                if (is_known(veto.action)) continue;
                std::vector<std::string_view> known(everyday.begin(), everyday.end());
                known.insert(known.end(), {"open", "unlock", "check"});
                performance.diagnostics.push_back(
                    {.about = {entry.id},
                     .message = fmt::format("\"{}\" forbids \"{}\", which is no step that can be forbidden{}",
                                            entry.id, veto.action, scene::suggestion(veto.action, known))});
            }
        }
    };
    check(scene.strokes);
    check(scene.directions);
}

}  // namespace cueline::director
