#include "director/load/setup.h"

#include "director/load/crowds.h"
#include "director/load/moving_props.h"
#include "director/load/opening_moods.h"
#include "director/load/overlaps.h"
#include "director/load/starts.h"
#include "grammar/parse.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

/// A rule may name an action that no file has. It gets one that is only a name, and what the rule gives says
/// whether that can be performed.
void name_unknown_actions(Setup& setup) {
    for (const grammar::Motion& motion : setup.tree.motions) {
        if (motion.uses || setup.actions().find(motion.action)) continue;
        scene::ActionLibrary actions = setup.actions();
        actions.put({.name = motion.action, .words = {.verb = scene::spoken(motion.action)}});
        setup.stage.actions = std::make_shared<const scene::ActionLibrary>(std::move(actions));
    }
}

}  // namespace

Setup load(const scene::Scene& scene, Assets& assets) {
    Casting casting = cast(scene, assets);
    Setup setup{.scene = scene,
                .assets = assets,
                .stage = std::move(casting.stage),
                .clips = std::move(casting.clips)};
    for (const ActorId actor : setup.stage.actor_ids()) {
        setup.actors.add({casting.bodies[actor], character_of(scene.actors[actor].traits, setup.actions()),
                          casting.roles[actor]});
    }
    std::ranges::copy(take_places(setup), std::back_inserter(casting.diagnostics));
    report_overlaps(setup, casting.diagnostics);
    cast_leaders(setup);
    cast_moving_props(setup);
    setup.tree = grammar::parse(scene, setup.stage);
    scene::Diagnostics& diagnostics = setup.tree.diagnostics;
    diagnostics.insert(diagnostics.begin(), casting.diagnostics.begin(), casting.diagnostics.end());
    name_unknown_actions(setup);
    find_opening_moods(setup);
    cast_extras(setup);
    return setup;
}

}  // namespace cueline::director
