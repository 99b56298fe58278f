#include "app/studio/editing/repertoire.h"

#include <set>
#include <sstream>

#include "app/studio/editing/edits.h"
#include "grammar/sketch_grammar.h"
#include "planner/ways/ground.h"
#include "scene/mood.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

using scene::Generator;

Shelf shelf_for(const scene::Action& action) {
    const Generator generator = action.motion.generator;
    if (!action.is_built_in) return Shelf::own;
    if (action.mood) return Shelf::mood;
    if (action.prop || action.support) return Shelf::prop;
    if (action.partner) return Shelf::partner;
    const bool goes = (generator >= Generator::gait && generator <= Generator::take_cover) ||
                      generator == Generator::tumble;
    return goes ? Shelf::going : Shelf::alone;
}

Offer offer_of(const scene::Action& action) {
    Offer offer{action.name, scene::spoken(action.name), action.example, action.words.verb,
                shelf_for(action)};
    for (const scene::Excerpt& words : action.mood ? action.mood->adjectives : action.words.patterns)
        offer.words += " " + words.text;
    return offer;
}

/// The path that the figure is on, or sets off along.
const grammar::Motion* path_of_figure(const scene::Scene& scene, const grammar::ParseTree& tree,
                                      const ShownFigure& figure) {
    const auto found = std::ranges::find_if(tree.motions, [&](const grammar::Motion& motion) {
        const grammar::Figure& from = tree.figures[motion.figure];
        if (!motion.travels || from.actor != figure.actor) return false;
        if (figure.passing && !figure.when) return scene.strokes[motion.stroke].id == figure.anchor.of;
        return from.mark.at == figure.mark.at;
    });
    return found == tree.motions.end() ? nullptr : &*found;
}

/// The end of a short straight way that is clear, as nearly ahead as there is one.
std::optional<Vec3> clear_way_from(const director::Performance& performance, const ShownFigure& figure) {
    constexpr double elbow_room = 1.5;  // metres; any nearer would be a meeting
    const scene::Set& set = performance.stage.set;
    const planner::Ground ground{.layout = std::make_shared<planner::Layout>(set)};
    for (const double metres : {2.5, 1.2}) {
        for (const double degrees : {0, 45, -45, 90, -90, 135, -135, 180}) {
            const Vec3 way =
                metres * figure.scale * scene::ahead(figure.mark.facing + scene::radians(degrees));
            const scene::Curve path({figure.mark.at + 0.4 * way, figure.mark.at + way});
            const auto is_near = [&](const grammar::Figure& other) {
                return other.actor != figure.actor && (path.back() - other.mark.at).norm() < elbow_room;
            };
            if (ground.is_clear(path) && std::abs(set.floor_at(path.back()) - path.back().y()) < 0.05 &&
                std::ranges::none_of(performance.tree.figures, is_near))
                return path.back();
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<Offer> offers_of(const director::Performance& performance) {
    const scene::ActionLibrary& actions = *performance.stage.actions;
    std::vector<Offer> offers;
    for (const std::string_view name : actions.names()) {
        const scene::Action& action = actions[*actions.find(name)];
        if (grammar::can_be_signed(action) && action.serves != scene::Need::playing_clips)
            offers.push_back(offer_of(action));
    }
    std::set<std::string> clips;
    for (const director::ShelvedClip& clip : performance.clips) {
        if (!clip.action) clips.insert(clip.name());
    }
    for (const std::string& name : clips)
        offers.push_back({"clip:" + name, name, "Ada plays '" + name + "'", "clip", Shelf::clip});
    std::ranges::stable_partition(offers, [](const Offer& offer) { return offer.shelf == Shelf::own; });
    return offers;
}

std::vector<Offer> matching(std::vector<Offer> offers, std::string_view search) {
    const std::string wanted = scene::folded(scene::spoken(scene::trimmed(search)));
    std::istringstream words(wanted);
    for (std::string word; words >> word;) {
        std::erase_if(offers, [&](const Offer& offer) {
            return scene::folded(scene::spoken(offer.name + " " + offer.words)).find(word) == word.npos;
        });
    }
    std::ranges::stable_sort(offers, {}, [&](const Offer& offer) {
        const std::string name = scene::folded(scene::spoken(offer.name));
        return std::pair(name != wanted, name.find(wanted));
    });
    return offers;
}

std::string give_action(scene::Scene& scene, const director::Performance& performance,
                        const OverheadPick& where, const std::string& as) {
    const scene::Stage& stage = performance.stage;
    scene::Stroke stroke = sign_over(where.figure, {rounded(where.place)});
    stroke.as = as;
    if (const auto id = stage.actions->find(as); id && stage[*id].motion.generator == Generator::gait) {
        const grammar::Motion* path = path_of_figure(scene, performance.tree, where.figure);
        if (path != nullptr && !path->flies) {
            remember_attachments(scene, performance.tree);
            pin_action(scene.strokes[path->stroke], as);
            return scene.strokes[path->stroke].id;
        }
        if (const auto end = path == nullptr ? clear_way_from(performance, where.figure) : std::nullopt)
            stroke.points = {rounded(where.figure.mark.at), rounded(*end)};
    }
    return add_stroke(scene, performance.tree, stage, std::move(stroke));
}

}  // namespace cueline::studio
