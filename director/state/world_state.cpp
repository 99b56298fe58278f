#include "director/state/world_state.h"

#include <utility>

#include "director/state/personal_space.h"

namespace cueline::director {

std::optional<motionlib::Side> ActorState::hand_holding(PropId prop) const {
    const auto found = std::ranges::find(holding, prop);
    return found == holding.end() ? std::nullopt : std::optional(motionlib::Side(found - holding.begin()));
}

WorldState::WorldState(const Setup& setup) : clocks(setup.actors.size()), set_(&setup.stage.set) {
    for (const ActorId actor : setup.actors.ids())
        actors.add({{setup.stage[actor].mark}, keys_to(setup.body(actor), setup.stage[scene::standing])});
    for (const scene::StagedProp& prop : set_->props) {
        poses_.push_back(prop.start);
        records.add({.unknown = prop.hidden});
    }
}

std::optional<PropId> WorldState::vacate(ActorId actor) {
    const std::optional<ActorState::Perch> perch = std::exchange(actors[actor].perch, std::nullopt);
    if (!perch) return std::nullopt;
    records[perch->prop].occupied_by.reset();
    return perch->prop;
}

void WorldState::occupy(ActorId actor, ActorState::Perch perch) {
    records[perch.prop].occupied_by = actor;
    actors[actor].perch = std::move(perch);
}

void WorldState::put(PropId prop, const scene::PropPose& pose) {
    const bool is_solid = std::ranges::any_of(set_->props[prop].kind->pieces, &scene::Kind::Piece::solid);
    if (is_solid && pose.swing != poses_[prop].swing) grounds_[scene::index(Doors::as_they_are)].clear();
    if (is_solid && pose.mark.at != poses_[prop].mark.at)
        for (auto& grounds : grounds_) grounds.clear();
    poses_[prop] = pose;
}

std::vector<scene::Block> WorldState::solids(Doors doors, std::optional<PropId> without) const {
    std::vector<scene::Block> blocks = set_->walls;
    for (const PropId i : records.ids()) {
        const scene::StagedProp& prop = set_->props[i];
        scene::PropPose pose = poses_[i];
        if (doors == Doors::all_open && prop.kind->is("opening")) pose.swing = 1;
        if (i != without) prop.add_solids(pose, true, blocks);
    }
    return blocks;
}

std::vector<scene::Block> WorldState::solids(const Fences& fences) const {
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
    return blocks;
}

const planner::Ground& WorldState::ground(Doors doors, const Fences& fences) const {
    auto& grounds = grounds_[scene::index(doors)];
    if (const auto known = grounds.find(fences); known != grounds.end()) return known->second;
    std::vector<scene::Block> blocks = solids(doors);
    std::ranges::copy(solids(fences), std::back_inserter(blocks));
    return grounds.try_emplace(fences, *set_, std::move(blocks), PersonalSpace::from_walls).first->second;
}

std::vector<std::pair<double, PropId>> WorldState::doors_on(const scene::Curve& way) const {
    std::vector<std::pair<double, PropId>> doors;
    for (const PropId door : records.ids()) {
        if (!set_->props[door].kind->is("opening")) continue;
        const Vec3& size = set_->props[door].size;
        if ((poses_[door].mark.at - way.front()).norm() > way.length() + size.norm()) continue;
        const Eigen::Affine3d to_door = poses_[door].mark.transform().inverse(Eigen::Isometry);
        double along = 0;
        Vec3 b = to_door * way.front();
        for (std::size_t i = 1; i < way.points().size(); ++i) {
            const Vec3 a = std::exchange(b, to_door * way.points()[i]);
            const double share = a.z() / (a.z() - b.z());
            const Vec3 crossing = a + share * (b - a);
            if ((a.z() < 0) != (b.z() < 0) && std::abs(crossing.x()) < size.x() / 2 &&
                std::abs(crossing.y()) < size.y()) {
                doors.emplace_back((along + share * (b - a).norm()) / way.length(), door);
            }
            along += (b - a).norm();
        }
    }
    std::ranges::sort(doors);
    return doors;
}

}  // namespace cueline::director
