#include "director/survey.h"

#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "director/acting/bans.h"
#include "director/spots.h"
#include "planner/objects/kinds.h"

namespace cueline::director {
namespace {

using scene::Mark;
using Doors = World::Doors;

constexpr std::size_t most_tools = 4;  // of the props that could be climbed on, the nearest
constexpr std::size_t most_props = 24;
constexpr std::size_t most_helpers = 2;
constexpr double highest_grip = 1.84;  // metres, at the standard height

std::string replaced(std::string text, std::string_view word, const std::string& with) {
    for (std::size_t at = 0; (at = text.find(word, at)) != text.npos; at += 1) {
        const char next = text[at + word.size()];
        if (next == ' ' || next == ')') text.replace(at, word.size(), with);
    }
    return text;
}

}  // namespace

Survey::Survey(const Performer& who, const Goal& goal, Scope scope)
    : who_(who), world_(who.board.world), goal_(goal), actors_{who.actor} {
    const std::vector<Player>& players = who.board.players;
    if (scope == Scope::everything || (goal.course && world_.props()[*goal.prop].is("heavy"))) {
        for (std::size_t other = 0; other < players.size(); ++other) {
            if (other != who.actor && who.board.is_about(other)) actors_.push_back(other);
        }
        std::ranges::stable_sort(actors_.begin() + 1, actors_.end(), {}, [&](std::size_t other) {
            return std::pair(players[other].paths_left > 0,
                             (players[other].now.mark.at - who.now.mark.at).norm());
        });
        actors_.resize(std::min(actors_.size(), 1 + most_helpers));
    }
    choose_props(scope);
    spots_ = world_.props().size();  // the first are where the props are now
    for (const std::size_t actor : actors_) add_actor(actor);
    facts_ += fmt::format("(helping a{})", who.actor);
    if (goal.place)
        goal_.condition = replaced(goal_.condition, "there", fmt::format("p{}", add_place(*goal.place)));
    for (const std::size_t prop : props) add_places(prop);
    if (goal.course) {
        goal_.condition = replaced(goal_.condition, "yonder", fmt::format("s{}", spots_++));
        if (const auto shove = plan_shove(world_, *goal.prop, *goal.course)) add_shove(*shove, true);
    }
    add_ways();
}

void Survey::choose_props(Scope scope) {
    std::vector<std::size_t> others;
    for (std::size_t prop = 0; prop < world_.props().size(); ++prop) {
        const scene::Kind& kind = *world_.set().props[prop].kind;
        const bool names_another = std::ranges::any_of(
            world_.props()[prop].state, [](const auto& each) { return each.second.index() == 1; });
        if (prop == goal_.prop || kind.is("opening") || (names_another && scope >= Scope::tools)) {
            props.push_back(prop);
        } else if ((scope == Scope::tools && kind.is("climbable")) ||
                   (scope == Scope::everything && (kind.is("climbable") || !kind.domain.empty()))) {
            others.push_back(prop);
        }
    }
    const Vec3 middle = goal_.prop ? world_.props()[*goal_.prop].mark.at : who_.now.mark.at;
    std::ranges::stable_sort(
        others, {}, [&](std::size_t prop) { return (world_.props()[prop].mark.at - middle).norm(); });
    others.resize(std::min(others.size(), scope == Scope::tools ? most_tools : most_props));
    props.insert(props.end(), others.begin(), others.end());
}

std::size_t Survey::add_place(const Mark& mark) {
    places.push_back(mark);
    return places.size() - 1;
}

bool Survey::forbids(const planner::Operator& op) const {
    std::size_t actor = who_.actor;
    std::optional<std::size_t> prop;
    for (const std::string& argument : std::views::reverse(op.arguments)) {
        if (argument.size() < 2 || std::isdigit(argument[1]) == 0) continue;
        if (argument[0] == 'a') actor = std::stoul(argument.substr(1));
        if (argument[0] == 'x') prop = std::stoul(argument.substr(1));
    }
    if (op.action == "walk") return who_.is_forbidden("walk");
    if (!prop && op.action != "ask") return false;
    std::string action = op.action == "push_together" ? "push" : op.action;
    if (action == "mount") action = world_.set().props[*prop].kind->is("seat") ? "sit" : "climb_on";
    // What was drawn is kept, whatever has been said.
    const bool is_drawn = who_.is_drawn() && prop == who_.motion().prop &&
                          (who_.motion().errand || action == who_.motion().action);
    if (is_drawn) return false;
    const std::string& target =
        prop ? world_.set().props[*prop].id
             : who_.board.performance.stage.cast[std::stoul(op.arguments[1].substr(1))].id;
    return who_.is_forbidden(action, target) || objection_to(who_.board, actor, action, prop);
}

bool Survey::forbids_anything() const {
    return !who_.stroke().forbid.empty() || std::ranges::any_of(actors_, [&](std::size_t actor) {
        const Player& player = who_.board.players[actor];
        return !player.bans.empty() || !player.character.cannot.empty();
    });
}

bool Survey::reaches(std::size_t actor, const Vec3& from, std::size_t prop) const {
    const double scale = who_.board.players[actor].body->reach_scale();
    scene::PropPose pose = world_.props()[prop];
    const auto is_near = [&] {
        const Vec3 grip = world_.set().props[prop].grip(pose, from);
        const Vec3 offset = grip - from;
        if (scene::level(offset).norm() >= arms_length * std::max(scale, 0.8) ||
            offset.y() >= highest_grip * scale || offset.y() <= -0.1)
            return false;
        return std::ranges::none_of(world_.set().walls, [&](const scene::Block& wall) {
            const Vec3 waist = from + Vec3::UnitY();
            return wall.distance(waist) == 0 || wall.entry(waist, scene::level(offset)).value_or(2) <= 1;
        });
    };
    if (is_near()) return true;
    pose.swing = 1 - pose.swing;  // it may have been swung by then
    return world_.set().props[prop].kind->hinge && is_near();
}

void Survey::add_actor(std::size_t actor) {
    const Player& player = who_.board.players[actor];
    const Performer them(who_.board, actor, who_.serves);
    const std::size_t place = add_place({them.place_on_the_floor(), player.now.mark.facing});
    facts_ += fmt::format("(at a{} p{})", actor, place);
    if (player.now.holding[0] && player.now.holding[1]) facts_ += fmt::format("(hands-full a{})", actor);
    for (const std::size_t prop : props) {
        if (std::ranges::count(player.now.holding, prop) > 0)
            facts_ += fmt::format("(holds a{} x{})", actor, prop);
        const bool on_it = player.perch && player.perch->prop == prop;
        if (on_it) facts_ += fmt::format("(mounted a{} x{})", actor, prop);
        // What swings is worked only from its own places, which are clear of it.
        const bool swings = world_.set().props[prop].kind->is("opening");
        if (!swings && reaches(actor, player.now.mark.at, prop))
            facts_ += fmt::format("(beside a{} x{})", actor, prop);
    }
}

void Survey::add_places(std::size_t number) {
    const scene::StagedProp& prop = world_.set().props[number];
    const scene::PropPose& pose = world_.props()[number];
    const std::optional<std::size_t> taker = world_.records[number].taken_by;
    facts_ += fmt::format("(lies x{0} s{0})", number);
    if (prop.kind->is("portable")) facts_ += fmt::format("(portable x{})", number);
    if (taker) facts_ += fmt::format("(taken x{})", number);
    if (taker && prop.kind->is("portable")) return;

    const bool mountable =
        prop.kind->is("seat") || prop.kind->is("rungs") || (prop.kind->is("climbable") && prop.size.y() < 1);
    const auto add_raises = [&](const Vec3& top, std::size_t spot) {
        if (!prop.kind->is("climbable") || !goal_.prop || goal_.prop == number ||
            !reaches(who_.actor, top, *goal_.prop))
            return false;
        facts_ += fmt::format("(raises a{} x{} s{} x{})", who_.actor, number, spot, *goal_.prop);
        return true;
    };
    for (const scene::Kind::Place& each : prop.kind->places) {
        Mark mark = world_.set().place(number, pose, each);
        // What stands on a table is reached from beside the table.
        for (int i = 0; i < 6 && prop.kind->is("portable") && !is_vacant(who_, mark.at); ++i)
            mark.at -= 0.06 * scene::ahead(mark.facing);
        if (!is_vacant(who_, mark.at)) continue;
        const std::size_t place = add_place(mark);
        facts_ += fmt::format("(marked p{} {})", place, each.name);
        if (mountable) facts_ += fmt::format("(mounts p{0} x{1} s{1})", place, number);
        for (const std::size_t actor : actors_) {
            if (reaches(actor, mark.at, number))
                facts_ += fmt::format("(reaches a{} p{} x{})", actor, place, number);
        }
    }
    if (!mountable || add_raises(prop.top(pose), number) || !prop.kind->is("pushable") || !goal_.prop ||
        goal_.course)
        return;

    // It could be pushed under what is out of reach, from any side that that has.
    const scene::StagedProp& wanted = world_.set().props[*goal_.prop];
    for (const scene::Kind::Place& each : wanted.kind->places) {
        const Mark below = world_.set().place(*goal_.prop, world_.props()[*goal_.prop], each);
        const Vec3 last_leg = 0.7 * scene::ahead(below.facing);
        const Vec3 spot = below.to_world({0, 0, 0.38 - std::max(prop.size.x(), prop.size.z()) / 2});
        if (reaches(who_.actor, below.at, *goal_.prop) ||
            !add_raises(spot + prop.size.y() * Vec3::UnitY(), spots_))
            continue;
        ++spots_;
        if (const auto shove =
                plan_shove(world_, number, scene::Curve({pose.mark.at, spot - last_leg}), last_leg))
            add_shove(*shove, false);
    }
}

void Survey::add_shove(const Shove& shove, bool is_goal) {
    const std::size_t spot = spots_ - 1;
    shoves[spot] = shove;
    const auto add = [&](std::string_view predicate, double aside) {
        const std::size_t start = add_place({shove.start.to_world({aside, 0, 0}), shove.start.facing});
        const std::size_t end = add_place({shove.end.to_world({aside, 0, 0}), shove.end.facing});
        facts_ += fmt::format("({0} x{1} s{1} s{2} p{3} p{4})", predicate, shove.prop, spot, start, end);
        if (!is_goal) facts_ += fmt::format("(mounts p{} x{} s{})", end, shove.prop, spot);
    };
    add("shove", 0);
    if (world_.props()[shove.prop].is("heavy")) {
        add("shove-left", team_spread);
        add("shove-right", -team_spread);
    }
    std::vector<Vec3> points = shove.way.points();
    points.push_back(shove.end.to_world({0, 0, 2 * shove.ahead - pushing_gap}));
    const std::string from = fmt::format("s{}", shove.prop);
    const std::string to = fmt::format("s{}", spot);
    add_doors_on(scene::Curve(points), from, to);
    facts_ += fmt::format("(= (metres {} {}) {:.2f})\n", from, to, 3 + 2 * shove.way.length());
}

void Survey::add_doors_on(const scene::Curve& way, const std::string& from, const std::string& to) {
    for (const auto& [share, door] : world_.doors_on(way))
        facts_ += fmt::format("(through {} {} x{})", from, to, door);
}

void Survey::add_ways() {
    for (std::size_t a = 0; a < places.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const std::optional<scene::Curve> way =
                who_.ground(Doors::all_open).shortest(places[a].at, places[b].at);
            if (!way) continue;
            for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
                // Setting off has a cost of its own, so that no walk is broken in two for nothing.
                facts_ += fmt::format("(way p{0} p{1})(= (metres p{0} p{1}) {2:.2f})\n", from, to,
                                      0.5 + way->length());
                add_doors_on(*way, fmt::format("p{}", from), fmt::format("p{}", to));
            }
        }
    }
}

std::vector<planner::Source> Survey::domains() const {
    std::vector<planner::Source> sources{
        {"actors.pddl", std::string(planner::built_in_files().at("actors.pddl"))}};
    std::set<const scene::Kind*> in_play;
    for (const std::size_t prop : props) in_play.insert(world_.set().props[prop].kind.get());

    // A kind is a type, a key of its state is a predicate, and the name of a place is a label.
    std::map<std::string_view, const scene::Kind*> kinds;
    for (const auto& [name, kind] : planner::built_in_kinds()) kinds[name] = kind.get();
    for (const scene::StagedProp& prop : world_.set().props) kinds[prop.kind->name] = prop.kind.get();
    std::string declarations = "(define (domain kinds)";
    for (const auto& [name, kind] : kinds) {
        declarations += fmt::format("(:types {} - prop)", name);
        for (const auto& [key, value] : kind->state)
            declarations += fmt::format("(:predicates ({} ?x {}))", key, value.index() == 1 ? "?y" : "");
        for (const scene::Kind::Place& place : kind->places)
            declarations += fmt::format("(:constants {} - label)", place.name);
        if (in_play.contains(kind) && !kind->domain.empty())
            sources.push_back({kind->domain_name, kind->domain});
    }
    sources.push_back({"the states of the kinds", declarations + ")"});
    return sources;
}

planner::Source Survey::problem(const std::vector<scene::PropPose>& poses, bool with_doubts) const {
    std::string objects;
    std::string facts = facts_;
    for (const std::size_t actor : actors_) objects += fmt::format("a{} - actor ", actor);
    for (std::size_t place = 0; place < places.size(); ++place) objects += fmt::format("p{} - place ", place);
    for (std::size_t spot = world_.props().size(); spot < spots_; ++spot)
        objects += fmt::format("s{} - spot ", spot);
    for (const std::size_t prop : props) {
        objects += fmt::format("x{0} - {1} s{0} - spot ", prop, world_.set().props[prop].kind->name);
        for (const auto& [key, value] : poses[prop].state) {
            const auto* id = std::get_if<std::string>(&value);
            const std::optional<std::size_t> other =
                id != nullptr ? world_.set().find_prop(*id) : std::nullopt;
            if (with_doubts && std::ranges::count(world_.records[prop].unknown, key) > 0) {
                facts += fmt::format("(unknown ({} x{}))", key, prop);
            } else if (poses[prop].is(key)) {
                facts += fmt::format("({} x{})", key, prop);
            } else if (const auto named = std::ranges::find(props, other); named != props.end()) {
                facts += fmt::format("({} x{} x{})", key, prop, *named);
            }
        }
    }
    const std::string goal = replaced(replaced(goal_.condition, "?a", fmt::format("a{}", who_.actor)), "?x",
                                      fmt::format("x{}", goal_.prop.value_or(0)));
    return {
        goal_.prop ? "the goal of the " + world_.set().props[*goal_.prop].name : "the goal",
        fmt::format(
            "(define (problem errand) (:goal {})\n(:metric minimize (total-cost)) (:objects {})\n(:init {}))",
            goal, objects, facts)};
}

}  // namespace cueline::director
