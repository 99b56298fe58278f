#include <fmt/format.h>

#include "grammar/stages.h"

namespace cueline::grammar {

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
        if (!motion.errand) add(motion.node, {"part", who, motion.part});
        if (motion.prop) add(motion.node, {"prop", draft.stage.set.props[*motion.prop].id});
        if (motion.target) add(motion.node, {"part", draft.stage.cast[*motion.target].id, scene::Part::head});
    }
    for (Cue& cue : tree.cues) {
        cue.node = add(0, {"cue", id_of(cue.stroke) + "/1"});
        add(cue.node, {"cue_curve", id_of(cue.stroke)});
        for (const StrokePoint& end : cue.joins) add(cue.node, {"curve", id_of(end.stroke)});
    }
}

}  // namespace cueline::grammar
