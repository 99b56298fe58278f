#include "app/studio/editing/foresight.h"

#include "director/load/setup.h"
#include "grammar/parse.h"
#include "grammar/sketch_grammar.h"
#include "motionlib/generators/locomotion/gait.h"
#include "scene/entries.h"

namespace cueline::studio {
namespace {

void add_strides(Footprints& prints, const scene::Stage& stage, const grammar::Motion& motion) {
    const std::optional<scene::ActionId> action = stage.actions->find(motion.action);
    const auto gait = action ? scene::named<motionlib::Gait>(stage[*action].motion.gait) : std::nullopt;
    if (!gait || motion.flies) return;
    const double speed = pace_of(*gait).speed;
    const motionlib::Stride stride = stride_of(*gait, speed, speed, 0.5);
    const double step = prints.scale * speed / stride.cadence;
    for (int i = 1; i * step < motion.curve.length(); ++i) {
        const double share = i * step / motion.curve.length();
        const scene::Mark on_the_line{motion.curve.at(share),
                                      scene::yaw_of(motion.curve.direction(share, 0.2))};
        const double aside =
            (prints.feet.size() % 2 == 0 ? 1 : -1) * std::max(stride.track, 0.07) * prints.scale;
        prints.feet.push_back({on_the_line.to_world({aside, 0, 0}), on_the_line.facing + motion.stance});
    }
}

Foresight::Landing landing_on(const scene::Stage& stage, const grammar::Figure& figure) {
    return {stage.cast[figure.actor].name, figure.mark.at, 0.4 * stage.cast[figure.actor].scale()};
}

std::optional<Foresight::Landing> landing_of(const scene::Stage& stage, const grammar::ParseTree& tree,
                                             const grammar::Motion& motion, const Vec3& end) {
    const auto nearest_figure_of = [&](std::size_t member) -> const grammar::Figure& {
        return *std::ranges::min_element(tree.figures, {}, [&](const grammar::Figure& figure) {
            return std::pair(figure.actor != member, (figure.mark.at - end).norm());
        });
    };
    if (motion.target) return landing_on(stage, nearest_figure_of(*motion.target));
    if (motion.prop && !motion.errand) {
        const scene::StagedProp& prop = stage.set.props[*motion.prop];
        const auto moving =
            std::ranges::find(stage.cast, scene::PropId(*motion.prop), &scene::CastMember::prop);
        const Vec3 base = moving == stage.cast.end()
                              ? prop.start.mark.at
                              : nearest_figure_of(std::size_t(moving - stage.cast.begin())).mark.at;
        return {{prop.name, base, scene::level(prop.size).norm() / 2 + 0.08}};
    }
    for (const grammar::Meeting& meeting : tree.meetings) {
        if (meeting.arriving == motion.result) return landing_on(stage, tree.figures[meeting.met]);
    }
    return std::nullopt;
}

}  // namespace

grammar::ParseTree LiveReader::parse(const Sight& sight, scene::Stroke stroke) {
    const scene::Memo::InUse remembering(&memo_);
    memo_.age();
    Vicinity vicinity = vicinity_of(sight.scene, sight.performance.tree, stroke);
    if (vicinity == vicinity_ && stroke.on == excerpt_.strokes.back().on) {
        stroke.id = excerpt_.strokes.back().id;
        excerpt_.strokes.back() = std::move(stroke);
        return grammar::parse(excerpt_, stage_, *grammar_);
    }
    vicinity_.reset();
    excerpt_ = excerpt_of(sight.scene, sight.performance, vicinity);
    stroke.id = fresh_id(excerpt_, "s");
    excerpt_.strokes.push_back(std::move(stroke));
    director::Setup setup = director::load(excerpt_, assets_);
    stage_ = std::move(setup.stage);
    if (!grammar_) grammar_ = grammar::sketch_grammar(excerpt_, *stage_.actions);
    vicinity_ = std::move(vicinity);
    return std::move(setup.tree);
}

Foresight LiveReader::read(const Sight& sight, std::span<const PenSample> samples) {
    Foresight foreseen{lift(sight, samples, false)};
    const scene::Stroke stroke =
        samples.back().air ? lift(sight, samples, true).stroke : foreseen.lifted.stroke;
    grammar::ParseTree tree;
    try {
        tree = parse(sight, stroke);
    } catch (const scene::FileError&) {
        return foreseen;  // the edit will tell of it
    }
    const grammar::Reading& reading = tree.readings.back();
    foreseen.label = reading.label;
    if (!reading.actor) return foreseen;
    const scene::CastMember& member = stage_.cast[*reading.actor];
    const std::optional<std::size_t> actor = find_entry(sight.scene.actors, member.id);
    foreseen.footprints = {.scale = member.scale(), .color = member.color};
    for (const grammar::Motion& motion : tree.motions) {
        if (motion.stroke + 1 != tree.readings.size() || motion.errand) continue;
        foreseen.who = actor ? sight.performance.stage.cast[*actor].name : member.name;
        if (motion.travels && !member.prop) add_strides(foreseen.footprints, stage_, motion);
        if (motion.result && actor) {
            const grammar::Figure& result = tree.figures[*motion.result];
            foreseen.ghost = {*actor, result.mark, result.posture};
        }
        if (const auto landing = landing_of(stage_, tree, motion, stroke.points.back()))
            foreseen.landing = landing;
    }
    return foreseen;
}

}  // namespace cueline::studio
