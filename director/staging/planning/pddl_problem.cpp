#include "director/staging/planning/pddl_problem.h"

#include <set>

#include <fmt/format.h>

#include "director/staging/props/doors.h"
#include "director/staging/props/push_geometry.h"
#include "director/staging/travel/standing_places.h"
#include "director/staging/travel/walking.h"
#include "planner/objects/kinds.h"

namespace cueline::director {
namespace {

using scene::Mark;

constexpr std::size_t most_tools = 4;  // of the props that could be climbed on, the nearest
constexpr std::size_t most_props = 24;
constexpr std::size_t most_doors = 16;
constexpr std::size_t most_helpers = 2;
constexpr double highest_grip = 1.84;  // metres, at the standard height
constexpr double arms_length = 0.8;    // on the floor plan, within which a hand can be laid on a grip

std::string replaced(std::string text, std::string_view word, const std::string& with) {
    for (std::size_t at = 0; (at = text.find(word, at)) != text.npos; at += 1) {
        const char next = text[at + word.size()];
        if (next == ' ' || next == ')') text.replace(at, word.size(), with);
    }
    return text;
}

}  // namespace

PddlProblem::PddlProblem(const Performer& who, const Goal& goal, Scope scope)
    : actors{who.actor}, who_(who), world_(who.world), goal_(goal), scope_(scope) {
    if (scope == Scope::everything || (goal.course && world_.pose(*goal.prop).is("heavy"))) {
        for (const ActorId other : who.stage.actor_ids()) {
            if (other != who.actor && who.show.is_about(other)) actors.push_back(other);
        }
        std::ranges::stable_sort(actors.begin() + 1, actors.end(), {}, [&](ActorId other) {
            return std::pair(who.show.roster[other].paths_left > 0,
                             (world_.actors[other].mark.at - who.now.mark.at).norm());
        });
        actors.resize(std::min(actors.size(), 1 + most_helpers));
    }
    spots_ = world_.poses().size();  // the first are where the props are now
    for (const ActorId actor : actors)
        add_place({place_on_the_floor(who.as(actor)), world_.actors[actor].mark.facing});
    facts_ += fmt::format("(helping a{})", who.actor);
    if (goal.place)
        goal_.condition = replaced(goal_.condition, "there", fmt::format("p{}", add_place(*goal.place)));
    choose_props();
    if (goal.course) {
        goal_.condition = replaced(goal_.condition, "yonder", fmt::format("s{}", spots_++));
        if (const auto course = plan_push(world_, *goal.prop, *goal.course)) add_course(*course, true);
    }
    add_ways();
    for (std::size_t number = 0; number < actors.size(); ++number) add_actor(number);
}

void PddlProblem::choose_props() {
    if (goal_.prop) bring_in(*goal_.prop);
    // A user's own kind may ask anything of the doors.
    const bool has_own_rules = goal_.prop && !planner::is_built_in(*who_.stage[*goal_.prop].kind) &&
                               !who_.stage[*goal_.prop].kind->domain.empty();
    std::vector<PropId> others;
    for (const PropId prop : who_.stage.prop_ids()) {
        const scene::Kind& kind = *world_.set().props[prop].kind;
        const bool is_wanted =
            kind.is("opening") ? has_own_rules || (scope_ == Scope::everything && !opens_by_hand(who_, prop))
                               : (scope_ >= Scope::tools && kind.is("climbable")) ||
                                     (scope_ == Scope::everything && !kind.domain.empty());
        if (is_wanted && prop != goal_.prop) others.push_back(prop);
    }
    const Vec3 middle = goal_.prop ? world_.pose(*goal_.prop).mark.at : who_.now.mark.at;
    std::ranges::stable_sort(others, {},
                             [&](PropId prop) { return (world_.pose(prop).mark.at - middle).norm(); });
    others.resize(
        std::min(others.size(), scope_ == Scope::everything || has_own_rules ? most_props : most_tools));
    for (const PropId prop : others) bring_in(prop);
}

/// With whatever names it or is named by it, as a key does its door.
void PddlProblem::bring_in(PropId prop) {
    if (std::ranges::count(props, prop) > 0) return;
    props.push_back(prop);
    add_places(prop);
    for (const auto& [key, value] : world_.pose(prop).state) {
        const auto* id = std::get_if<std::string>(&value);
        if (const auto named = id != nullptr ? world_.set().find_prop(*id) : std::nullopt) bring_in(*named);
    }
    for (const PropId other : scope_ >= Scope::tools ? world_.props_that_name(prop) : std::vector<PropId>())
        bring_in(other);
}

std::size_t PddlProblem::add_place(const Mark& mark) {
    places.push_back(mark);
    return places.size() - 1;
}

bool PddlProblem::reaches(ActorId actor, const Vec3& from, PropId prop) const {
    const double scale = who_.show.setup.body(actor).reach_scale();
    scene::PropPose pose = world_.pose(prop);
    const auto is_near = [&] {
        const scene::StagedProp& staged = world_.set().props[prop];
        Vec3 offset = staged.grip(pose, from) - from;
        if (staged.kind->is("swings"))
            offset.y() = std::min(offset.y(), scale);  // its leaf is taken lower down
        if (scene::level(offset).norm() >= arms_length * std::max(scale, 0.8) ||
            offset.y() >= highest_grip * scale || offset.y() <= -0.1)
            return false;
        const Vec3 waist = from + Vec3::UnitY();
        bool is_walled_off = false;
        world_.ground().each_solid(scene::box_round(from, offset.norm()), [&](const scene::Solid& solid) {
            is_walled_off |= !solid.prop && (solid.block.distance(waist) == 0 ||
                                             solid.block.entry(waist, scene::level(offset)).value_or(2) <= 1);
        });
        return !is_walled_off;
    };
    if (is_near()) return true;
    pose.swings = scene::Swings::Ones() - pose.swings;  // it may have been swung by then
    return world_.set().props[prop].kind->hinge() && is_near();
}

/// Each stands on the place of the same number.
void PddlProblem::add_actor(std::size_t number) {
    const ActorId actor = actors[number];
    const Performer them = who_.as(actor);
    facts_ += fmt::format("(at a{} p{})", actor, number);
    if (them.now.has_full_hands()) facts_ += fmt::format("(hands-full a{})", actor);
    for (const PropId prop : props) {
        if (them.now.hand_holding(prop)) facts_ += fmt::format("(holds a{} x{})", actor, prop);
        const bool on_it = them.now.perch && them.now.perch->prop == prop;
        if (on_it) facts_ += fmt::format("(mounted a{} x{})", actor, prop);
        // What swings is worked only from its own places, which are clear of it.
        const bool swings = world_.set().props[prop].kind->is("opening");
        if (!swings && reaches(actor, them.now.mark.at, prop))
            facts_ += fmt::format("(beside a{} x{})", actor, prop);
    }
}

/// One whose arms are too short for a place stands closer, if that helps.
Mark PddlProblem::drawn_nearer(Mark mark, PropId prop) const {
    const planner::Ground ground = world_.ground({0.18});
    const Vec3 toward =
        scene::level(who_.stage[prop].grip(world_.pose(prop), mark.at) - mark.at).normalized();
    for (int i = 0; i < 8 && ground.is_clear(Vec3(mark.at + 0.05 * i * toward)); ++i) {
        if (reaches(who_.actor, mark.at + 0.05 * i * toward, prop))
            return {mark.at + 0.05 * i * toward, mark.facing};
    }
    return mark;
}

void PddlProblem::add_places(PropId number) {
    const scene::StagedProp& prop = world_.set().props[number];
    const scene::PropPose& pose = world_.pose(number);
    const PropRecord& record = world_.records[number];
    facts_ += fmt::format("(lies x{0} s{0})", number);
    if (prop.kind->is("portable")) facts_ += fmt::format("(portable x{})", number);
    if (record.taken_by()) facts_ += fmt::format("(taken x{})", number);
    if (record.held_by) return;

    const bool mountable =
        prop.kind->is("seat") || prop.kind->is("rungs") || (prop.kind->is("climbable") && prop.size.y() < 1);
    const auto add_raises = [&](const Vec3& top, std::size_t spot) {
        if (!prop.kind->is("climbable") || !goal_.prop || goal_.prop == number ||
            !reaches(who_.actor, top, *goal_.prop))
            return false;
        facts_ += fmt::format("(raises a{} x{} s{} x{})", who_.actor, number, spot, *goal_.prop);
        return true;
    };
    const auto add_reaches = [&](std::size_t place) {
        for (const ActorId actor : actors) {
            if (reaches(actor, places[place].at, number))
                facts_ += fmt::format("(reaches a{} p{} x{})", actor, place, number);
        }
    };
    if (prop.kind->places.empty() && prop.kind->is("portable")) {
        if (const std::optional<Mark> spot = spot_to_reach(who_, pose.mark.at, {0.5, 0.65, 0.75}))
            add_reaches(add_place(*spot));
    }
    for (const scene::Kind::Place& each : prop.kind->places) {
        Mark mark = world_.set().place(number, pose, each);
        // What stands on a table is reached from beside the table.
        for (int i = 0; i < 6 && prop.kind->is("portable") && !is_vacant(who_, mark.at); ++i)
            mark.at -= 0.06 * scene::ahead(mark.facing);
        if (!is_vacant(who_, mark.at)) continue;
        const std::size_t place = add_place(mountable ? mark : drawn_nearer(mark, number));
        facts_ += fmt::format("(marked p{} {})", place, each.name);
        if (mountable) facts_ += fmt::format("(mounts p{0} x{1} s{1})", place, number);
        add_reaches(place);
    }
    if (!mountable || add_raises(prop.top(pose), number) || !prop.kind->is("pushable") || !goal_.prop ||
        goal_.course)
        return;

    // It could be pushed under what is out of reach, from any side that that has.
    const scene::StagedProp& wanted = world_.set().props[*goal_.prop];
    for (const scene::Kind::Place& each : wanted.kind->places) {
        const Mark below = world_.set().place(*goal_.prop, world_.pose(*goal_.prop), each);
        const Vec3 last_leg = 0.7 * scene::ahead(below.facing);
        const Vec3 spot = below.to_world({0, 0, 0.38 - std::max(prop.size.x(), prop.size.z()) / 2});
        if (reaches(who_.actor, below.at, *goal_.prop) ||
            !add_raises(spot + prop.size.y() * Vec3::UnitY(), spots_))
            continue;
        ++spots_;
        if (const auto course =
                plan_push(world_, number, scene::Curve({pose.mark.at, spot - last_leg}), last_leg))
            add_course(*course, false);
    }
}

void PddlProblem::add_course(const PushCourse& course, bool is_goal) {
    const std::size_t spot = spots_ - 1;
    courses_[spot] = course;
    const auto add = [&](std::string_view predicate, double aside) {
        const std::size_t start = add_place({course.start.to_world({aside, 0, 0}), course.start.facing});
        const std::size_t end = add_place({course.end.to_world({aside, 0, 0}), course.end.facing});
        facts_ += fmt::format("({0} x{1} s{1} s{2} p{3} p{4})", predicate, course.prop, spot, start, end);
        if (!is_goal) facts_ += fmt::format("(mounts p{} x{} s{})", end, course.prop, spot);
    };
    add("shove", 0);
    if (world_.pose(course.prop).is("heavy")) {
        add("shove-left", team_spread);
        add("shove-right", -team_spread);
    }
    std::vector<Vec3> points = course.way.points();
    points.push_back(course.end.to_world({0, 0, 2 * course.ahead - pushing_gap}));
    const std::string from = fmt::format("s{}", course.prop);
    const std::string to = fmt::format("s{}", spot);
    add_doors_on(scene::Curve(points), from, to, true);
    facts_ += fmt::format("(= (metres {} {}) {:.2f})\n", from, to, 3 + 2 * course.way.length());
}

bool PddlProblem::add_doors_on(const scene::Curve& way, const std::string& from, const std::string& to,
                               bool needs_all) {
    for (const auto& [share, door] : world_.doors_on(way)) {
        if (std::ranges::count(props, door) == 0) {
            if (world_.pose(door).is(scene::open_state) || (!needs_all && opens_by_hand(who_, door)))
                continue;
            if (++doors_ > most_doors) return false;
            bring_in(door);
        }
        facts_ += fmt::format("(through {0} {1} x{2})(through {1} {0} x{2})", from, to, door);
    }
    return true;
}

/// The doors that are brought in on the way add places of their own, which come last.
void PddlProblem::add_ways() {
    const planner::Ground ground = who_.ground(Doors::all_opened);
    for (std::size_t a = 0; a < places.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const std::optional<scene::Curve> way = ground.shortest(places[a].at, places[b].at);
            if (!way || !add_doors_on(*way, fmt::format("p{}", a), fmt::format("p{}", b), false)) continue;
            // Setting off has a cost of its own, so that no walk is broken in two for nothing.
            for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)})
                facts_ += fmt::format("(way p{0} p{1})(= (metres p{0} p{1}) {2:.2f})\n", from, to,
                                      0.5 + way->length());
        }
    }
}

std::vector<planner::Source> PddlProblem::domains() const {
    std::vector<planner::Source> sources{
        {"actors.pddl", std::string(planner::built_in_files().at("actors.pddl"))}};
    // Props of one kind may each have a copy of it that is fitted to their model, so kinds go by name.
    std::set<std::string_view> in_play;
    for (const PropId prop : props) in_play.insert(world_.set().props[prop].kind->name);

    // A kind is a type, a key of its state is a predicate, and the name of a place is a label.
    std::map<std::string_view, const scene::Kind*> kinds;
    for (const auto& [name, kind] : planner::built_in_kinds()) kinds[name] = kind.get();
    for (const scene::StagedProp& prop : world_.set().props) kinds[prop.kind->name] = prop.kind.get();
    std::set<std::string_view> labels;
    for (const PropId prop : props) {
        for (const scene::Kind::Place& place : world_.set().props[prop].kind->places)
            labels.insert(place.name);
    }
    std::string declarations = "(define (domain kinds)";
    for (const auto& [name, kind] : kinds) {
        declarations += fmt::format("(:types {} - prop)", name);
        for (const auto& [key, value] : kind->state)
            declarations += fmt::format("(:predicates ({} ?x {}))", key,
                                        std::holds_alternative<std::string>(value) ? "?y" : "");
        for (const scene::Kind::Place& place : kind->places) labels.insert(place.name);
        if (in_play.contains(name) && !kind->domain.empty())
            sources.push_back({kind->domain_name, kind->domain});
    }
    for (const std::string_view label : labels) declarations += fmt::format("(:constants {} - label)", label);
    sources.push_back({"the states of the kinds", declarations + ")"});
    return sources;
}

planner::Source PddlProblem::text(const std::vector<scene::PropPose>& poses, bool with_doubts) const {
    std::string objects;
    std::string facts = facts_;
    for (const ActorId actor : actors) objects += fmt::format("a{} - actor ", actor);
    for (std::size_t place = 0; place < places.size(); ++place) objects += fmt::format("p{} - place ", place);
    for (std::size_t spot = world_.poses().size(); spot < spots_; ++spot)
        objects += fmt::format("s{} - spot ", spot);
    for (const PropId prop : props) {
        objects += fmt::format("x{0} - {1} s{0} - spot ", prop, world_.set().props[prop].kind->name);
        for (const auto& [key, value] : poses[prop].state) {
            const auto* id = std::get_if<std::string>(&value);
            const std::optional<PropId> other = id != nullptr ? world_.set().find_prop(*id) : std::nullopt;
            if (with_doubts && std::ranges::count(world_.records[prop].unknown, key) > 0) {
                facts += fmt::format("(unknown ({} x{}))", key, prop);
            } else if (poses[prop].is(key)) {
                facts += fmt::format("({} x{})", key, prop);
            } else if (other && std::ranges::count(props, *other) > 0) {
                facts += fmt::format("({} x{} x{})", key, prop, *other);
            }
        }
    }
    const std::string goal = replaced(replaced(goal_.condition, "?a", fmt::format("a{}", who_.actor)), "?x",
                                      fmt::format("x{}", goal_.prop.value_or(PropId())));
    return {
        goal_.prop ? "the goal of the " + world_.set().props[*goal_.prop].name : "the goal",
        fmt::format(
            "(define (problem errand) (:goal {})\n(:metric minimize (total-cost)) (:objects {})\n(:init {}))",
            goal, objects, facts)};
}

}  // namespace cueline::director
