#include "director/state/world_state.h"

#include <utility>

#include "director/state/personal_space.h"
#include "motionlib/generators/riding.h"

namespace cueline::director {

std::optional<motionlib::Side> ActorState::hand_holding(PropId prop) const {
    const auto found = std::ranges::find(holding, prop);
    return found == holding.end() ? std::nullopt : std::optional(motionlib::Side(found - holding.begin()));
}

std::vector<motionlib::KeyPose> first_keys(const Setup& setup, ActorId actor) {
    const scene::CastMember& member = setup.stage[actor];
    const std::optional<PropId> perch = setup.actors[actor].perch;
    if (perch && !setup.stage[*perch].kind->seats.empty())
        return keys_in(setup.body(actor), berth_of(setup.stage[*perch], setup.actors[actor].seat));
    const double seat =
        perch ? setup.stage[*perch].surface(setup.stage[*perch].start) - member.mark.at.y() : 0;
    return keys_to(setup.body(actor), setup.stage[member.posture], seat);
}

WorldState::WorldState(const Setup& setup)
    : clocks(setup.actors.size()),
      set_(&setup.stage.set),
      layout_(std::make_shared<const planner::Layout>(*set_)) {
    for (const ActorId actor : setup.actors.ids()) {
        actors.add({{setup.stage[actor].mark}, first_keys(setup, actor)});
        actors.back().posture = setup.stage[actor].posture;
        actors.back().mood = setup.actors[actor].mood;
        entrances.add(setup.stage[actor].mark);
    }
    for (const scene::StagedProp& prop : set_->props) {
        poses_.push_back(prop.start);
        const PropId id = records.add({.unknown = prop.hidden});
        const auto is_an_id = [](const auto& each) {
            return std::holds_alternative<std::string>(each.second);
        };
        if (std::ranges::any_of(prop.start.state, is_an_id)) namers_.push_back(id);
    }
    for (const ActorId actor : setup.actors.ids()) {
        if (const std::optional<PropId> perch = setup.actors[actor].perch)
            occupy(actor, {*perch, {}, setup.actors[actor].seat});
        for (const motionlib::Side side : motionlib::both_sides) {
            const std::optional<PropId> held = actors[actor].holding[side] =
                setup.actors[actor].holding[side];
            if (!held || records[*held].held_by) continue;
            records[*held].held_by = actor;
            records[*held].grip = {place_in_hand(setup.stage[*held], side)};
        }
    }
}

std::optional<PropId> WorldState::vacate(ActorId actor) {
    const std::optional<ActorState::Perch> perch = std::exchange(actors[actor].perch, std::nullopt);
    if (!perch) return std::nullopt;
    records[perch->prop].occupied_by.reset();
    return perch->prop;
}

void WorldState::occupy(ActorId actor, ActorState::Perch perch) {
    const scene::Kind& kind = *set_->props[perch.prop].kind;
    if (kind.seats.empty() && kind.sitters == 1) records[perch.prop].occupied_by = actor;
    actors[actor].perch = std::move(perch);
}

std::optional<PropId> WorldState::vehicle_of(ActorId actor) const {
    const std::optional<ActorState::Perch>& perch = actors[actor].perch;
    return perch && !set_->props[perch->prop].kind->seats.empty() ? std::optional(perch->prop) : std::nullopt;
}

std::optional<PropId> WorldState::container_of(PropId prop) const {
    if (records[prop].held_by || !set_->props[prop].kind->is("portable")) return std::nullopt;
    for (const PropId other : records.ids()) {
        if (other != prop && set_->props[other].contains(poses_[other], poses_[prop].mark.at)) return other;
    }
    return std::nullopt;
}

void WorldState::put(PropId prop, const scene::PropPose& pose) {
    const bool is_solid = std::ranges::any_of(set_->props[prop].kind->pieces, &scene::Kind::Piece::solid);
    const scene::PropPose& old = poses_[prop];
    if (is_solid && (pose.swings != old.swings || pose.mark.at != old.mark.at ||
                     pose.is(scene::open_state) != old.is(scene::open_state)))
        layout_ = std::make_shared<const planner::Layout>(layout_->with(prop, pose));
    poses_[prop] = pose;
    Moves moves = *moves_;
    moves[prop] = std::make_shared<const scene::PropPose>(pose);
    moves_ = std::make_shared<const Moves>(std::move(moves));
}

std::vector<scene::Solid> WorldState::solids(const Fences& fences) const {
    constexpr double height = 1.5;
    std::vector<scene::Block> blocks;
    for (const auto& [entity, margin] : fences) {
        if (const std::optional<PropId> prop = entity.prop()) {
            const Vec3& size = set_->props[*prop].size;
            blocks.push_back({poses_[*prop].mark, {size.x() + 2 * margin, height, size.z() + 2 * margin}});
            continue;
        }
        const scene::Room& room = set_->rooms[*entity.room()];
        for (std::size_t i = 0; i < room.outline.size(); ++i) {
            const scene::Vec2 middle = (room.outline[i] + room.outline[(i + 1) % room.outline.size()]) / 2;
            const scene::Vec2 half = room.outline[i] - middle;
            blocks.push_back({{{middle.x(), room.elevation, middle.y()}, std::atan2(half.x(), half.y())},
                              {2 * margin, height, 2 * (half.norm() + margin)}});
        }
    }
    return {blocks.begin(), blocks.end()};
}

std::vector<PropId> WorldState::props_that_name(PropId prop) const {
    const scene::StateValue id = set_->props[prop].id;
    std::vector<PropId> found;
    std::ranges::copy_if(namers_, std::back_inserter(found), [&](PropId each) {
        return std::ranges::count(poses_[each].state | std::views::values, id) > 0;
    });
    return found;
}

std::vector<PropId> WorldState::doors_in(const scene::PlanBox& box) const {
    std::vector<PropId> doors;
    for (const std::size_t number : set_->prop_index.all_in(box)) {
        if (set_->props[number].kind->is("opening")) doors.emplace_back(number);
    }
    return doors;
}

std::vector<std::pair<double, PropId>> WorldState::doors_on(const scene::Curve& way) const {
    std::vector<std::pair<double, PropId>> doors;
    for (const PropId door : doors_in(scene::box_round(way.points(), 0))) {
        const Vec3& size = set_->props[door].size;
        const Eigen::Affine3d to_door = poses_[door].mark.transform().inverse(Eigen::Isometry);
        double along = 0;
        Vec3 b = to_door * way.front();
        for (std::size_t i = 1; i < way.points().size(); ++i) {
            const Vec3 a = std::exchange(b, to_door * way.points()[i]);
            const double share = a.z() / (a.z() - b.z());
            const Vec3 crossing = a + share * (b - a);
            if ((a.z() < 0) != (b.z() < 0) && std::abs(crossing.x()) < size.x() / 2 &&
                std::abs(crossing.y()) < size.y() / 2) {
                doors.emplace_back((along + share * (b - a).norm()) / way.length(), door);
            }
            along += (b - a).norm();
        }
    }
    std::ranges::sort(doors);
    return doors;
}

}  // namespace cueline::director
