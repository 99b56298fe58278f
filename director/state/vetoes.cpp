#include "director/state/vetoes.h"

#include <fmt/format.h>

#include "scene/text.h"

namespace cueline::director {
namespace {

bool can_be_forbidden(const scene::Action& action) {
    using enum scene::Need;
    return action.prop_verb ||
           std::ranges::count(std::array{travelling, facing, summoning, pushing}, action.serves) > 0;
}

}  // namespace

bool covers(const scene::Veto& veto, std::string_view action, std::string_view target) {
    return (veto.action.empty() || veto.action == action) && (veto.target.empty() || veto.target == target);
}

std::optional<scene::Veto> veto_for(const scene::Stage& stage, const Step& step) {
    if (!step.is_inserted() || step.node == 0) return std::nullopt;
    if (stage[step.what].motion.generator == scene::Generator::gait)
        return scene::Veto{stage[stage.actions->serving(scene::Need::travelling)].name};
    if (!step.target || !can_be_forbidden(stage[step.what])) return std::nullopt;
    return scene::Veto{step.action, *step.target};
}

scene::Diagnostics idle_vetoes(const Setup& setup) {
    std::vector<std::string_view> known;
    for (const ActionId action : setup.actions().ids()) {
        if (can_be_forbidden(setup.stage[action])) known.push_back(setup.stage[action].name);
    }
    scene::Diagnostics diagnostics;
    const auto check = [&](const auto& entries) {
        for (const auto& entry : entries) {
            for (const scene::Veto& veto : entry.forbid) {
                if (veto.action.empty() || std::ranges::count(known, veto.action) > 0) continue;
                diagnostics.push_back(scene::warning(
                    scene::Code::unknown_veto, {entry.id},
                    fmt::format("\"{}\" forbids \"{}\", which is no step that can be forbidden{}", entry.id,
                                veto.action, scene::suggestion(veto.action, known))));
            }
        }
    };
    check(setup.scene.strokes);
    check(setup.scene.directions);
    return diagnostics;
}

}  // namespace cueline::director
