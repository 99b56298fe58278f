#include <fmt/format.h>

#include "grammar/stages.h"

namespace cueline::grammar {

namespace {

/// Its symbol, and the deed that it is about.
std::pair<std::string, const Command*> summary_of(const Meaning& meaning) {
    if (const auto* command = std::get_if<Command>(&meaning))
        return {command->gait.value_or(command->action), command};
    if (const auto* ban = std::get_if<Ban>(&meaning))
        return {ban->lifts ? "lift" : "ban", ban->deed ? &*ban->deed : nullptr};
    return {std::holds_alternative<Question>(meaning) ? "question" : "standing_order", nullptr};
}

Node leaf_for(const scene::Stage& stage, Entity entity) {
    if (entity.is(Entity::Sort::actor)) return {"actor", stage.cast[entity.number].id};
    return entity.is(Entity::Sort::prop) ? Node{"prop", stage.set.props[entity.number].id}
                                         : Node{"room", stage.set.rooms[entity.number].id};
}

}  // namespace

void build_nodes(Draft& draft) {
    ParseTree& tree = draft.tree;
    const auto add = [&](std::size_t parent, Node node) {
        tree.nodes[parent].children.push_back(tree.nodes.size());
        tree.nodes.push_back(std::move(node));
        return tree.nodes.size() - 1;
    };
    const auto id_of = [&](std::size_t stroke) { return draft.scene.strokes[stroke].id; };
    tree.nodes = {{"scenario", "/"}};

    // An inner node's id ends in a slash and a number, so it stays the same when other strokes change.
    std::optional<std::size_t> actor;
    std::size_t sequence = 0;
    for (std::size_t m = 0; m < tree.motions.size(); ++m) {
        Motion& motion = tree.motions[m];
        const std::string& who = draft.member_of(motion.figure).id;
        if (!motion.errand && actor != tree.figures[motion.figure].actor)
            sequence = add(0, {"sequence", who + "/0"});
        actor = tree.figures[motion.figure].actor;
        const std::vector<std::size_t>& siblings = draft.motions_of[motion.stroke];
        const auto place = std::ranges::find(siblings, m) - siblings.begin() + 1;
        motion.node = add(motion.errand ? 0 : sequence,
                          {motion.action, fmt::format("{}/{}", id_of(motion.stroke), place)});
        add(motion.node, {"curve", id_of(motion.stroke)});
        for (const std::size_t tick : motion.ticks) add(motion.node, {"curve", id_of(tick)});
        if (!motion.errand && !draft.member_of(motion.figure).prop)
            add(motion.node, {"part", who, motion.part});
        if (motion.prop) add(motion.node, {"prop", draft.stage.set.props[*motion.prop].id});
        if (motion.target) add(motion.node, {"part", draft.stage.cast[*motion.target].id, scene::Part::head});
    }
    for (const CameraWork& work : tree.camera_work) {
        const std::size_t node = add(0, {tree.readings[work.stroke].label, id_of(work.stroke) + "/1"});
        add(node, {"curve", id_of(work.stroke)});
        add(node, {"camera", draft.scene.cameras[work.camera].id});
        if (work.subject) add(node, {"part", draft.stage.cast[*work.subject].id, scene::Part::head});
    }
    for (Cue& cue : tree.cues) {
        cue.node = add(0, {"cue", id_of(cue.stroke) + "/1"});
        add(cue.node, {"cue_curve", id_of(cue.stroke)});
        for (int end = 0; end < 2; ++end) {
            add(cue.node,
                cue.is_on_the_clock[end] ? Node{"shot", (*draft.scene.strokes[cue.stroke].joins)[end].of}
                : cue.directions[end]    ? Node{"text", draft.scene.directions[*cue.directions[end]].id}
                                         : Node{"curve", id_of(cue.joins[end].stroke)});
        }
    }
    for (std::size_t number = 0; number < tree.directions.size(); ++number) {
        const std::string& id = draft.scene.directions[number].id;
        std::vector<Order>& orders = tree.directions[number].orders;
        const std::size_t direction = orders.empty() ? 0 : add(0, {"direction", id + "/0"});
        for (std::size_t i = 0; i < orders.size(); ++i) {
            const auto [symbol, deed] = summary_of(orders[i].meaning);
            orders[i].node = add(direction, {symbol, fmt::format("{}/{}", id, i + 1)});
            add(orders[i].node, {"text", id});
            add(orders[i].node, leaf_for(draft.stage, {Entity::Sort::actor, orders[i].actor}));
            for (const std::optional<Referent>& party : deed != nullptr
                                                            ? std::vector{deed->object, deed->goal}
                                                            : std::vector<std::optional<Referent>>()) {
                if (party && party->candidates.size() == 1)
                    add(orders[i].node, leaf_for(draft.stage, party->candidates[0]));
            }
        }
    }
}

}  // namespace cueline::grammar
