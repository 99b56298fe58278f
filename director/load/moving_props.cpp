#include "director/load/moving_props.h"

#include <set>

namespace cueline::director {
namespace {

constexpr double on_a_prop = 0.3;  // metres

bool could_go_along(const Setup& setup, const scene::StagedProp& prop, const scene::Stroke& stroke) {
    const std::optional<ActionId> pin = stroke.as ? setup.actions().find(*stroke.as) : std::nullopt;
    return prop.kind->is("vehicle") || prop.kind->is("travels") ||
           (pin && setup.stage[*pin].motion.generator == scene::Generator::travel && prop.kind->is_loose());
}

}  // namespace

void cast_moving_props(Setup& setup) {
    const scene::Set& set = setup.stage.set;
    std::set<PropId> moving;
    for (const scene::Stroke& stroke : setup.scene.strokes) {
        if (stroke.pen != scene::Pen::motion) continue;
        std::vector<std::size_t> near =
            set.prop_index.all_in(scene::box_round(stroke.points.front(), on_a_prop));
        if (const auto pinned = stroke.on ? set.find_prop(stroke.on->anchor.of) : std::nullopt)
            near = {*pinned};
        for (const std::size_t prop : near) {
            if (could_go_along(setup, set.props[prop], stroke)) moving.emplace(prop);
        }
    }
    if (moving.empty()) return;
    const std::shared_ptr<const motionlib::Body> body = generated_body({}, scene::standard_height);
    scene::CastMember member = measured(*body, scene::standard_height, setup.actions());
    for (const PropId prop : moving) {
        member.id = set.props[prop].id;
        member.name = set.props[prop].name;
        member.color = set.props[prop].color;
        member.mark = set.props[prop].start.mark;
        member.prop = prop;
        member.leader = setup.actors.add({body, character_of({}, setup.actions())});
        setup.stage.cast.push_back(member);
    }
}

}  // namespace cueline::director
