#include "director/film/subjects.h"

#include <fmt/format.h>

#include "grammar/english/lexicon.h"
#include "scene/entries.h"
#include "scene/polygon.h"
#include "scene/text.h"

namespace cueline::director::filming {
namespace {

using scene::ShotSize;

constexpr std::size_t most_in_a_group = 12;
constexpr double company_range = 12;  // metres
constexpr double largest_hand_prop =
    0.7;  // metres; of a larger one, a near shot shows only where it is handled
constexpr double largest_set_piece = 6;  // and so does any shot, of one that is larger than this

void add_person(Portrait& portrait, const Stance& stance, Entity who, ShotSize size, double weight) {
    namespace joint = motionlib::joint;
    const auto show = [&](int number, double radius) {
        portrait.outline.push_back({stance.joints[number], radius * stance.scale});
    };
    const auto keep_clear = [&](int number, double share) {
        portrait.landmarks.push_back({stance.joints[number], who, weight * share, 0.03});
    };
    portrait.landmarks.push_back({stance.face, who, weight, 0.8 * stance.head_radius});
    portrait.outline.push_back(
        {stance.face, stance.head_radius * (size == ShotSize::extreme_close_up ? 0.8 : 1)});
    if (size == ShotSize::extreme_close_up) return;
    if (size == ShotSize::close_up) return show(joint::neck, 0.16);

    keep_clear(joint::spine2, 0.1);
    for (const int shoulder : {joint::left_arm, joint::right_arm}) show(shoulder, 0.1);
    show(joint::hips, 0.06);
    for (const int hand : {joint::left_hand_end, joint::right_hand_end}) {
        if (size == ShotSize::medium && stance.joints[hand].y() < stance.joints[joint::hips].y()) continue;
        show(hand, 0.05);
        keep_clear(hand, 0.02);
    }
    if (size == ShotSize::medium) return;

    keep_clear(joint::hips, 0.05);
    for (const int foot : {joint::left_foot, joint::right_foot}) show(foot, 0.12);
    for (const int knee : {joint::left_leg, joint::right_leg}) keep_clear(knee, 0.015);
}

/// `handler` is the face of a person who is in the shot too.
void add_prop(Portrait& portrait, const scene::StagedProp& prop, const scene::PropPose& pose, Entity which,
              ShotSize size, double weight, const std::optional<Vec3>& handler) {
    const double extent = prop.size.maxCoeff() * pose.scale;
    if (handler && extent > (size >= ShotSize::medium ? largest_hand_prop : largest_set_piece)) {
        const Vec3 grip = prop.grip(pose, *handler);
        return portrait.outline.push_back({grip, 0.2});
    }
    for (const double x : {-0.5, 0.5}) {
        for (const double y : {0.0, 1.0}) {
            for (const double z : {-0.5, 0.5})
                portrait.outline.push_back(
                    {prop.to_world(pose, prop.size.cwiseProduct(Vec3(x, y, z))), 0.03});
        }
    }
    portrait.landmarks.push_back({prop.to_world(pose, {0, 0.7 * prop.size.y(), 0}), which,
                                  handler ? 0.1 : weight, std::min(0.1 * extent, 0.1)});
}

/// A camera that is in a room cannot see all of it, so its middle stands for it.
void add_room(Portrait& portrait, const scene::Room& room, const Vec3& middle) {
    const double share = room.walls ? 0.45 : 1;
    for (const Vec2& corner : room.outline)
        portrait.outline.push_back({middle + share * scene::level(scene::raised(corner) - middle), 0.6});
}

std::string name_in_a_frame(const scene::Stage& stage, const std::string& id) {
    const std::vector<Entity> entities = entities_called(stage, id);
    if (entities.empty()) return id;
    const auto actor = entities.front().actor();
    if (const auto prop = entities.front().prop(); prop && grammar::name_of(stage, entities.front()) == id)
        return "the " + stage[*prop].name;
    return actor ? stage[stage.billed_as(*actor)].name : grammar::name_of(stage, entities.front());
}

}  // namespace

std::vector<Entity> entities_called(const scene::Stage& stage, std::string_view id) {
    if (const auto prop = stage.set.find_prop(id)) return {grammar::entity_of(*prop)};
    if (const auto room = find_entry(stage.set.rooms, id)) return {grammar::entity_of(scene::RoomId(*room))};
    const std::optional<std::size_t> billed = find_entry(stage.cast, id);
    if (!billed) return {};
    if (!stage.cast[*billed].is_extra()) return {grammar::entity_of(ActorId(*billed))};
    std::vector<Entity> all;
    for (const ActorId member : stage.actor_ids()) {
        if (stage.billed_as(member) == ActorId(*billed)) all.push_back(grammar::entity_of(member));
    }
    std::vector<Entity> some;
    const std::size_t stride = (all.size() + most_in_a_group - 1) / most_in_a_group;
    for (std::size_t i = 0; i < all.size(); i += stride) some.push_back(all[i]);
    return some;
}

std::vector<ActorId> company_around(const Performance& performance, ActorId member, double time) {
    const scene::Set& set = performance.stage.set;
    const Vec3 place = performance.take.hips(member, time);
    const scene::Room* room = room_around(set, place);
    std::vector<std::pair<double, ActorId>> near{{-1, member}};
    for (const ActorId other : scene::ids_between<ActorId>(0, performance.stage.actor_count())) {
        if (other == member || !performance.take.presence(other).at(time)) continue;
        const Vec3 hips = performance.take.hips(other, time);
        if ((hips - place).norm() < company_range && room_around(set, hips) == room)
            near.emplace_back((hips - place).norm(), other);
    }
    std::ranges::sort(near);
    std::vector<ActorId> company;
    for (std::size_t i = 0; i < std::min(near.size(), most_in_a_group); ++i)
        company.push_back(near[i].second);
    return company;
}

std::vector<Entity> subjects_of(const scene::ShotFrame& frame, const Performance& performance,
                                motionlib::Span span) {
    const scene::Stage& stage = performance.stage;
    std::vector<Entity> subjects;
    for (const std::string& id : frame.of)
        std::ranges::copy(entities_called(stage, id), std::back_inserter(subjects));
    if (!subjects.empty()) return subjects;

    std::vector<double> busy(stage.actor_count());
    for (std::size_t actor = 0; actor < busy.size(); ++actor) {
        const motionlib::Span seen = performance.take.presence(actor).within(span);
        if (seen.start > seen.end || stage.cast[actor].id == frame.over) busy[actor] = -HUGE_VAL;
    }
    for (const Step& step : performance.steps) {
        if (step.actor < busy.size())
            busy[step.actor] +=
                std::max(0.0, std::min(step.end, span.end) - std::max(step.start, span.start));
    }
    if (const auto busiest = std::ranges::max_element(busy); busiest != busy.end() && *busiest >= 0) {
        const ActorId lead(std::size_t(busiest - busy.begin()));
        if (frame.size >= ShotSize::close_up || frame.over) return {grammar::entity_of(lead)};
        for (const ActorId each : company_around(performance, lead, span.start))
            subjects.push_back(grammar::entity_of(each));
        return subjects;
    }
    if (stage.billed().size() > stage.actor_count())
        return entities_called(stage, stage.cast[stage.actor_count()].id);
    if (!stage.set.rooms.empty()) return {grammar::entity_of(scene::RoomId(0))};
    for (const PropId prop : scene::ids_between<PropId>(0, std::min(stage.set.props.size(), most_in_a_group)))
        subjects.push_back(grammar::entity_of(prop));
    return subjects;
}

std::string name_of_frame(const scene::ShotFrame& frame, const scene::Stage& stage) {
    constexpr std::size_t most_named = 3;
    constexpr auto sizes = std::to_array<std::string_view>(
        {"wide shot", "full shot", "medium shot", "close-up", "extreme close-up"});
    std::vector<std::string> names;
    for (const std::string& id : std::span(frame.of).first(std::min(frame.of.size(), most_named)))
        names.push_back(name_in_a_frame(stage, id));
    if (frame.of.size() > most_named)
        names.back() = fmt::format("{} others", frame.of.size() - most_named + 1);

    const auto is_an_actor = [&](const std::string& id) {
        return find_entry(stage.cast, id).value_or(stage.cast.size()) < stage.actor_count();
    };
    const bool is_a_two_shot =
        frame.size == ShotSize::medium && frame.of.size() == 2 && std::ranges::all_of(frame.of, is_an_actor);
    std::string name(is_a_two_shot ? "two-shot" : sizes.at(scene::index(frame.size)));
    if (frame.angle != scene::ShotAngle::level)
        name = fmt::format("{} {}", scene::name_of(frame.angle), name);
    name.front() = char(std::toupper(name.front()));
    if (!names.empty()) name += " of " + scene::listed(names);
    if (frame.over) name += fmt::format(" over {}'s shoulder", name_in_a_frame(stage, *frame.over));
    return name;
}

Portrait portrait_of(Blocking& blocking, std::size_t instant, std::span<const Entity> subjects,
                     ShotSize size) {
    const Performance& performance = blocking.performance();
    const auto is_there = [&](Entity each) { return blocking.is_present(each, instant); };
    const bool is_anybody_there = std::ranges::any_of(subjects, is_there);
    const auto person = std::ranges::find(subjects, Entity::Sort::actor, &Entity::sort);
    const std::optional<Vec3> handler =
        person != subjects.end() ? std::optional(blocking.place_of(*person, instant)) : std::nullopt;
    Portrait portrait;
    for (const Entity& each : subjects) {
        if (is_anybody_there && !is_there(each)) continue;
        const double weight = &each == subjects.data() ? 1 : std::min(0.6, 2.4 / double(subjects.size()));
        if (const auto actor = each.actor()) {
            // In a crowd, somebody is always behind somebody else.
            add_person(portrait, blocking.stance(*actor, instant), each, size,
                       performance.stage[*actor].is_extra() ? 0.02 : weight);
        } else if (const auto prop = each.prop()) {
            add_prop(portrait, performance.stage[*prop], performance.take.prop(*prop, blocking.time(instant)),
                     each, size, weight, handler);
        } else {
            add_room(portrait, performance.stage.set.rooms[each.number], blocking.place_of(each, instant));
        }
    }
    if (!is_anybody_there) portrait.landmarks.clear();
    Eigen::AlignedBox3d bounds;
    for (const Ball& ball : portrait.outline) bounds.extend(ball.centre);
    portrait.centre = bounds.center();
    return portrait;
}

Layout layout_for(ShotSize size, bool is_of_people, double aspect) {
    // In the order of ShotSize.
    constexpr auto of_people = std::to_array<Layout>({{0.42, -0.52, 0.74},
                                                      {0.84, -0.88, 0.86},
                                                      {0.84, -1.0, 0.8, true},
                                                      {0.9, -1.0, 0.8, true},
                                                      {1.0, -1.0, 0.9}});
    constexpr std::array fill_of_things{0.42, 0.72, 0.72, 0.8, 1.1};
    const double fill = fill_of_things.at(scene::index(size));
    Layout layout = is_of_people ? of_people.at(scene::index(size)) : Layout{fill, -fill, fill};
    layout.aspect = aspect;
    return layout;
}

}  // namespace cueline::director::filming
