#include "director/load/crowds.h"

#include <unordered_set>

#include <fmt/format.h>

#include "director/load/appearance.h"
#include "director/load/crowd_course.h"
#include "director/load/crowd_motions.h"
#include "director/load/crowd_places.h"
#include "motionlib/actions/action_reader.h"
#include "scene/entries.h"

namespace cueline::director {
namespace {

using scene::Mark;

// Extras come in a few heights, so that they share their bodies.
constexpr double least_extra_height = 1.55;  // metres
constexpr double extra_height_step = 0.025;
constexpr std::size_t extra_heights = 15;

scene::Diagnostic too_large(const scene::Crowd& crowd, std::size_t held) {
    return scene::warning(
        scene::Code::crowd_too_large, {crowd.id},
        fmt::format(
            "crowd \"{}\" has room for {} of its {}, {} m apart on a floor at {:g} m and clear of walls, "
            "props and actors",
            crowd.id, held == 0 ? "none" : fmt::format("only {}", held), crowd.count, crowd_spacing,
            crowd.elevation));
}

scene::Color muted_shade_of(scene::Color color, Dice& dice) {
    const scene::Color tinted = blend(color, default_color(dice.below(8)), 0.3);
    const std::uint8_t grey = scene::channel_of(dice.between(0.4, 0.95));
    return blend(tinted, {grey, grey, grey}, 0.4);
}

/// The gestures of those who talk, and a name for each pastime, under which it is told as one step.
void add_crowd_actions(Setup& setup) {
    scene::ActionLibrary library = setup.actions();
    const auto add = [&](const std::string& name) {
        const std::string file = name + ".action";
        scene::JsonDocument document(crowd_action_files().at(file), file);
        scene::JsonValue root = document.root();
        const ActionId id = library.reserve(name);
        library.put(motionlib::read_action(root, name, library));
        return id;
    };
    setup.crowd_actions = {.talking = {add("extra_explain"), add("extra_describe")},
                           .agreeing = add("extra_agree"),
                           .looking = add("extra_look")};
    for (const std::string_view name : scene::names<scene::Pastime>) {
        if (!library.find(name))
            library.put({.name = std::string(name), .words = {.verb = std::string(name)}});
    }
    setup.stage.actions = std::make_shared<const scene::ActionLibrary>(std::move(library));
}

class ExtraCaster {
public:
    explicit ExtraCaster(Setup& setup) : setup_(setup), stage_(setup.stage), room_(setup.stage.set) {
        for (const grammar::Figure& figure : setup.tree.figures) {
            if (!figure.passing && !stage_.cast[figure.actor].is_extra()) taken_.take(figure.mark.at);
        }
        each_list(setup.scene, [&](const auto& entries) {
            for (const auto& entry : entries) ids_.insert(entry.id);
        });
    }

    void run() {
        for (CastCrowd& crowd : setup_.crowds) fill(crowd);
        // A crowd may end where another one set out from.
        for (const CastCrowd& crowd : setup_.crowds) {
            if (!crowd.is_drawn_for) continue;
            for (const ActorId extra : crowd.extras) taken_.leave(stage_[extra].mark.at);
        }
        for (CastCrowd& crowd : setup_.crowds) {
            if (crowd.is_drawn_for) share_out_motions(setup_, crowd, room_, taken_);
        }
    }

private:
    /// Where the actor or the prop that is watched from there starts. None if there is nobody to watch.
    std::optional<Vec3> watched_from(const scene::Crowd& crowd, const Vec3& place) const {
        if (const auto prop = crowd.watches ? stage_.set.find_prop(*crowd.watches) : std::nullopt)
            return stage_[*prop].start.mark.at;
        std::optional<Vec3> nearest;
        for (const scene::CastMember& actor : std::span(stage_.cast).first(setup_.scene.actors.size())) {
            if (crowd.watches.value_or(actor.id) != actor.id) continue;
            if (!nearest || (actor.mark.at - place).norm() < (*nearest - place).norm())
                nearest = actor.mark.at;
        }
        return nearest;
    }

    double facing_at(const scene::Crowd& crowd, const Vec3& place, Dice& dice) const {
        const double any = dice.between(-scene::pi, scene::pi);
        if (crowd.does != scene::Pastime::watch) return any;
        const std::optional<Vec3> watched = watched_from(crowd, place);
        return (watched ? scene::yaw_of(*watched - place) : 0) + any / 15;
    }

    /// The one who is in front when the crowd sets off.
    std::size_t foremost_of(const CastCrowd& crowd, const std::vector<Mark>& marks) const {
        const std::optional<scene::Curve> path = first_path_of(setup_.tree, crowd.leader());
        if (!path) return 0;
        std::vector<Vec3> places;
        for (const Mark& mark : marks) places.push_back(mark.at);
        return CrowdCourse(*path, std::move(places), room_).order().front();
    }

    void fill(CastCrowd& crowd) {
        const scene::Crowd& entry = *crowd.entry;
        const ActorId leader = crowd.leader();
        Dice dice(setup_.scene.seed, entry.id);
        std::vector<Vec3> places = scatter(entry, room_, taken_, dice);
        if (places.empty()) places.push_back(stage_[leader].mark.at);
        if (places.size() < entry.count) setup_.tree.diagnostics.push_back(too_large(entry, places.size()));
        std::vector<Mark> marks;
        for (const Vec3& place : places) {
            taken_.take(place);
            marks.push_back({place, facing_at(entry, place, dice)});
        }
        const std::vector<std::vector<std::size_t>> rings =
            entry.does == scene::Pastime::talk ? form_rings(entry, room_, taken_, dice, marks)
                                               : std::vector<std::vector<std::size_t>>();

        const std::size_t foremost = foremost_of(crowd, marks);
        stage_.cast[leader].mark = marks[foremost];
        Dice looks(setup_.scene.seed, entry.id + " looks");
        std::vector<ActorId> at_mark;
        std::size_t number = 1;
        for (std::size_t i = 0; i < marks.size(); ++i) {
            // These are thrown for the leader too, so that drawing a path changes nobody else's look.
            const std::size_t height = (dice.below(extra_heights) + dice.below(extra_heights + 1)) / 2;
            const scene::Color color = muted_shade_of(stage_[leader].color, dice);
            at_mark.push_back(i == foremost ? leader : add_extra(crowd, number, marks[i], height, color));
            stage_.cast[at_mark.back()].appearance = appearance_of_an_extra(looks);
        }
        for (const std::vector<std::size_t>& ring : rings) {
            crowd.rings.emplace_back();
            for (const std::size_t i : ring) crowd.rings.back().push_back(at_mark[i]);
        }
        crowd.is_drawn_for = std::ranges::any_of(setup_.tree.motions, [&](const grammar::Motion& motion) {
            return !motion.errand && setup_.tree.figures[motion.figure].actor == leader;
        });
    }

    /// Their id is the crowd's and the first number after `number` that makes it unique.
    ActorId add_extra(CastCrowd& crowd, std::size_t& number, const Mark& mark, std::size_t height,
                      scene::Color color) {
        auto& [body, measures] = bodies_[height];
        if (!body) {
            const double metres = least_extra_height + extra_height_step * double(height);
            body = generated_body({}, metres);
            measures = measured(*body, metres, setup_.actions());
        }
        scene::CastMember member = measures;
        do {
            member.id = fmt::format("{}.{}", crowd.entry->id, ++number);
        } while (!ids_.insert(member.id).second);
        member.name = fmt::format("{} {}", stage_[crowd.leader()].name, number);
        member.color = color;
        member.mark = mark;
        member.leader = crowd.leader();
        stage_.cast.push_back(std::move(member));
        return crowd.extras.emplace_back(setup_.actors.add({body, setup_.actors[crowd.leader()].character}));
    }

    Setup& setup_;
    scene::Stage& stage_;
    StandingRoom room_;
    TakenPlaces taken_;
    std::unordered_set<std::string> ids_;
    std::array<std::pair<std::shared_ptr<const motionlib::Body>, scene::CastMember>, extra_heights> bodies_;
};

}  // namespace

void cast_leaders(Setup& setup) {
    if (setup.scene.crowds.empty()) return;
    const StandingRoom room(setup.stage.set);
    TakenPlaces taken;
    for (const scene::CastMember& actor : setup.stage.cast) taken.take(actor.mark.at);
    // A leader is of the standard height, so a crowd's path is read and paced as it would be for such an
    // actor.
    const std::shared_ptr<const motionlib::Body> body = generated_body({}, scene::standard_height);
    scene::CastMember leader = measured(*body, scene::standard_height, setup.actions());
    for (const scene::Crowd& crowd : setup.scene.crowds) {
        Dice dice(setup.scene.seed, crowd.id);
        const std::vector<Vec3> places = scatter(crowd, room, taken, dice);
        if (places.empty()) continue;
        for (const Vec3& place : places) taken.take(place);
        leader.id = crowd.id;
        leader.name = crowd.name.value_or(crowd.id);
        leader.color = crowd.color.value_or(default_crowd_color);
        leader.mark = {places.front()};
        leader.leader = setup.actors.add({body, character_of({}, setup.actions())});
        setup.stage.cast.push_back(leader);
        setup.crowds.push_back({&crowd, {*leader.leader}});
    }
}

void cast_extras(Setup& setup) {
    for (const scene::Crowd& crowd : setup.scene.crowds) {
        if (std::ranges::count(setup.crowds, &crowd, &CastCrowd::entry) == 0)
            setup.tree.diagnostics.push_back(too_large(crowd, 0));
    }
    if (setup.crowds.empty()) return;
    setup.drawn = {setup.tree.figures, setup.tree.motions};
    add_crowd_actions(setup);
    ExtraCaster(setup).run();
}

}  // namespace cueline::director
