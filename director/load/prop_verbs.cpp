#include "director/load/prop_verbs.h"

#include "planner/objects/kinds.h"
#include "planner/pddl/forms.h"

namespace cueline::director {
namespace {

/// A thing that can be picked up can be stood by, on any side.
void add_places_around(scene::Kind& kind) {
    constexpr double standing_off = 0.5;  // metres
    for (int side = 0; const char* name : {"front", "left", "back", "right"}) {
        const double way = scene::pi / 2 * side++;
        kind.places.push_back({name, {.metres = standing_off * scene::ahead(way)}, way + scene::pi});
    }
}

scene::Kind with_implied_verbs(scene::Kind kind, const scene::ActionLibrary& actions) {
    for (const scene::ActionId id : actions.ids()) {
        const std::optional<scene::Action::PropVerb>& verb = actions[id].prop_verb;
        if (!verb || verb->implied_by.empty() || !kind.is(verb->implied_by) ||
            kind.use(actions[id].name) != nullptr)
            continue;
        kind.uses.push_back(
            {.verb = actions[id].name, .goal = verb->goal, .words = verb->words, .is_implied = true});
        if (kind.places.empty()) add_places_around(kind);
    }
    return kind;
}

}  // namespace

void match_verbs_to_actions(scene::Stage& stage) {
    std::optional<scene::ActionLibrary> extended;
    std::map<std::shared_ptr<const scene::Kind>, std::shared_ptr<const scene::Kind>> completed;
    for (scene::StagedProp& prop : stage.set.props) {
        // The built-in kinds and the built-in actions are made for each other.
        if (planner::is_built_in(*prop.kind) && !stage.actions->has_own_files()) continue;
        std::shared_ptr<const scene::Kind>& kind = completed[prop.kind];
        if (!kind) {
            kind = std::make_shared<const scene::Kind>(with_implied_verbs(*prop.kind, *stage.actions));
            if (!extended) extended = *stage.actions;
            for (const scene::Kind::Use& use : kind->uses) extended->add_prop_verb(use.verb);
            for (const std::string& name : planner::action_names({kind->domain_name, kind->domain}))
                extended->add_prop_verb(name);
        }
        if (kind->uses.size() != prop.kind->uses.size()) prop.kind = kind;
    }
    if (extended) stage.actions = std::make_shared<const scene::ActionLibrary>(std::move(*extended));
}

}  // namespace cueline::director
