#include "director/world.h"

#include <utility>

namespace cueline::director {

World::World(const scene::Set& set)
    : set_(&set),
      is_uneven_(set.has_steps() ||
                 std::ranges::any_of(set.rooms, [](const scene::Room& room) { return room.elevation > 0; })) {
    for (const scene::StagedProp& prop : set.props) {
        props_.push_back(prop.start);
        records.push_back({.unknown = prop.hidden});
    }
}

void World::put(std::size_t prop, const scene::PropPose& pose) {
    const bool is_solid = std::ranges::any_of(set_->props[prop].kind->pieces, &scene::Kind::Piece::solid);
    if (is_solid && pose.swing != props_[prop].swing) grounds_[scene::index(Doors::as_they_are)].clear();
    if (is_solid && pose.mark.at != props_[prop].mark.at)
        for (auto& grounds : grounds_) grounds.clear();
    props_[prop] = pose;
}

std::vector<scene::Block> World::solids(Doors doors, std::optional<std::size_t> without) const {
    std::vector<scene::Block> blocks = set_->walls;
    for (std::size_t i = 0; i < props_.size(); ++i) {
        const scene::StagedProp& prop = set_->props[i];
        scene::PropPose pose = props_[i];
        if (doors == Doors::all_open && prop.kind->is("opening")) pose.swing = 1;
        if (i != without) prop.add_solids(pose, true, blocks);
    }
    return blocks;
}

std::vector<scene::Block> World::solids(const Fences& fences) const {
    constexpr double height = 1.5;
    std::vector<scene::Block> blocks;
    for (const auto& [entity, margin] : fences) {
        if (entity.is(grammar::Entity::Sort::prop)) {
            const Vec3& size = set_->props[entity.number].size;
            blocks.push_back(
                {props_[entity.number].mark, {size.x() + 2 * margin, height, size.z() + 2 * margin}});
            continue;
        }
        const scene::Room& room = set_->rooms[entity.number];
        for (std::size_t i = 0; i < room.outline.size(); ++i) {
            const scene::Vec2 middle = (room.outline[i] + room.outline[(i + 1) % room.outline.size()]) / 2;
            const scene::Vec2 half = room.outline[i] - middle;
            blocks.push_back({{{middle.x(), room.elevation, middle.y()}, std::atan2(half.x(), half.y())},
                              {2 * margin, height, 2 * (half.norm() + margin)}});
        }
    }
    return blocks;
}

const planner::Ground& World::ground(Doors doors, const Fences& fences) const {
    auto& grounds = grounds_[scene::index(doors)];
    if (const auto known = grounds.find(fences); known != grounds.end()) return known->second;
    std::vector<scene::Block> blocks = solids(doors);
    std::ranges::copy(solids(fences), std::back_inserter(blocks));
    return grounds.try_emplace(fences, *set_, std::move(blocks), walking_room).first->second;
}

std::vector<std::pair<double, std::size_t>> World::doors_on(const scene::Curve& way) const {
    std::vector<std::pair<double, std::size_t>> doors;
    for (std::size_t door = 0; door < props_.size(); ++door) {
        if (!set_->props[door].kind->is("opening")) continue;
        const Vec3& size = set_->props[door].size;
        if ((props_[door].mark.at - way.front()).norm() > way.length() + size.norm()) continue;
        const Eigen::Affine3d to_door = props_[door].mark.transform().inverse(Eigen::Isometry);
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
