#include "scene/set.h"

#include "scene/curve.h"
#include "scene/polygon.h"

namespace cueline::scene {
namespace {

// Metres.
constexpr double wall_thickness = 0.1;
constexpr double door_snap = 0.35;
constexpr double tallest_riser = 0.18;
constexpr double knee = 0.45;
constexpr double headroom = 2;
constexpr double slab = 0.15;

template <class Visit>
void each_edge(const Room& room, Visit visit) {
    for (std::size_t i = 0; i < room.outline.size(); ++i) {
        const Vec3 from = raised(room.outline[i], room.elevation);
        const Vec3 to = raised(room.outline[(i + 1) % room.outline.size()], room.elevation);
        if ((to - from).norm() > 1e-6) visit(from, to);
    }
}

/// False if there is none near enough. A door comes down to the floor, and a window keeps its height.
bool snap_to_wall(const std::vector<Room>& rooms, StagedProp& prop) {
    Mark& door = prop.start.mark;
    const Mark drawn = door;
    double nearest = door_snap;
    for (const Room& room : rooms) {
        const double sill = drawn.at.y() - room.elevation;
        const Vec3 lift =
            Vec3::UnitY() * (prop.kind->is("window") && sill > 0 && sill < wall_height ? sill : 0);
        each_edge(room, [&](const Vec3& from, const Vec3& to) {
            if (!box_round(std::array{from, to}, door_snap).contains(on_plan(drawn.at))) return;
            const Curve edge({from + lift, to + lift});
            const auto [share, distance] = edge.nearest(drawn.at);
            if (!room.walls || distance >= nearest) return;
            nearest = distance;
            door = {edge.at(share),
                    drawn.facing + std::remainder(yaw_of(to - from) + pi / 2 - drawn.facing, pi)};
        });
    }
    return nearest < door_snap;
}

/// A window of the usual size that is put on a floor is meant to be at the usual height.
void raise_off_the_floor(const std::vector<Room>& rooms, StagedProp& window) {
    double& height = window.start.mark.at.y();
    if (window.size.y() == window.kind->size.y() && std::ranges::any_of(rooms, [&](const Room& room) {
            return std::abs(room.elevation - height) < 0.01;
        }))
        height += window.kind->elevation;
}

/// From a piece to each of its copies, the first of which is itself.
std::vector<Vec3> shifts_of_copies(const Kind::Piece& piece, const Vec3& size) {
    constexpr double most_copies = 1000;
    const Vec3 spread = piece.spread.on(size);
    const Vec3 spacing = piece.spacing.on(size);
    std::vector<Vec3> shifts{Vec3::Zero()};
    for (int axis = 0; axis < 3; ++axis) {
        const std::size_t count = shifts.size();
        const double wanted = spacing[axis] == 0 ? 0 : std::round(spread[axis] / spacing[axis]);
        const int gaps = int(std::clamp(wanted, 0.0, most_copies / double(count) - 1));
        for (int gap = 1; gap <= gaps; ++gap) {
            for (std::size_t i = 0; i < count; ++i)
                shifts.push_back(shifts[i] + Vec3::Unit(axis) * spread[axis] * gap / gaps);
        }
    }
    return shifts;
}

void add_boxes(const Kind::Piece& piece, const Vec3& size,
               std::vector<std::pair<const Kind::Piece*, Eigen::AlignedBox3d>>& boxes) {
    const Eigen::AlignedBox3d box = Eigen::AlignedBox3d(piece.low.on(size)).extend(piece.high.on(size));
    const int count = piece.shape == Kind::Shape::steps ? int(std::ceil(box.sizes().y() / tallest_riser)) : 1;
    for (const Vec3& shift : shifts_of_copies(piece, size)) {
        for (int i = 0; i < count; ++i) {
            const Vec3 step = box.sizes() / count;
            const Vec3 low(box.min().x(), box.min().y(), box.max().z() - (i + 1) * step.z());
            const Vec3 high(box.max().x(), box.min().y() + (i + 1) * step.y(), box.max().z() - i * step.z());
            boxes.emplace_back(&piece, Eigen::AlignedBox3d(Vec3(low + shift), Vec3(high + shift)));
        }
    }
}

template <class Items, class BoxOf>
PlanIndex index_of(const Items& items, BoxOf box_of) {
    std::vector<PlanBox> boxes;
    std::ranges::transform(items, std::back_inserter(boxes), box_of);
    return PlanIndex(std::move(boxes));
}

void add_wall(const Vec3& from, const Vec3& to, Set& set) {
    const Mark along{from, yaw_of(to - from)};
    const auto add = [&](double start, double end, double bottom, double top, bool walkable = false) {
        if (end <= start || top <= bottom) return;
        set.walls.push_back({{along.to_world({0, bottom, (start + end) / 2}), along.facing},
                             {wall_thickness, top - bottom, end - start},
                             walkable});
    };
    const double length = (to - from).norm();
    std::vector<std::tuple<double, double, double, double, bool>> openings;
    for (const std::size_t number : set.prop_index.all_in(box_round(std::array{from, to}, wall_thickness))) {
        const StagedProp& prop = set.props[number];
        const Vec3 at = along.to_local(prop.start.mark.at);
        // A door of a raised room also cuts the wall of the lower room next to it, above a sill.
        const bool is_in_it = std::abs(at.x()) <= wall_thickness && at.z() >= 0 && at.z() <= length &&
                              at.y() < wall_height && at.y() + prop.size.y() > 0;
        if (!prop.kind->cuts_walls() || !is_in_it) continue;
        openings.emplace_back(at.z() - prop.size.x() / 2, at.z() + prop.size.x() / 2, at.y(),
                              at.y() + prop.size.y(), prop.kind->is("opening"));
    }
    std::ranges::sort(openings);
    double built = -wall_thickness / 2;
    for (const auto& [start, end, sill, lintel, is_a_door] : openings) {
        add(built, start, 0, wall_height);
        add(start, end, 0, sill < 0.01 ? 0 : sill, is_a_door);
        add(start, end, lintel, wall_height);
        built = std::max(built, end);
    }
    add(built, length + wall_thickness / 2, 0, wall_height);
}

/// From the back of a tread to a floor that it stops a little short of.
std::optional<Block> bridge_from(const Block& tread, const Set& set) {
    const auto behind = [&](double gap) {
        return tread.base.to_world({0, tread.size.y(), -tread.size.z() / 2 - gap});
    };
    for (int probes = 0; probes < 30; ++probes) {
        const double gap = 0.002 + 0.01 * probes;
        if (set.floor_at(behind(gap)) < tread.top() - tallest_riser) continue;
        if (probes == 0) break;
        return Block{{behind(gap / 2) - slab * Vec3::UnitY(), tread.base.facing},
                     {tread.size.x(), slab, gap + 0.01},
                     true};
    }
    return std::nullopt;
}

}  // namespace

Swings swings_at_rest(const Kind& kind, const PropPose& pose) {
    Swings swings = Swings::Zero();
    for (const MovingId part : kind.parts.ids())
        swings[Eigen::Index(part)] = pose.is(kind.parts[part].state) ? 1 : 0;
    return swings;
}

Vec3 StagedProp::to_world(const PropPose& pose, Vec3 local, std::optional<MovingId> part) const {
    if (part) {
        const Kind::MovingPart& moving = kind->parts[*part];
        const double swing = pose.swings[Eigen::Index(*part)];
        const Vec3 pivot = moving.at.on(size);
        local -= pivot;
        if (moving.rolls)
            local = Eigen::AngleAxisd(pose.rolled / std::max(pivot.y(), 0.01), Vec3::UnitX()) * local;
        local = pivot + swing * moving.slide.on(size) +
                Eigen::AngleAxisd(swing * moving.angle + pose.steering * moving.steers, moving.axis) * local;
    }
    return pose.mark.to_world(pose.tilt * (pose.scale * local));
}

Eigen::Affine3d StagedProp::transform(const PropPose& pose, std::optional<MovingId> part) const {
    Eigen::Affine3d result = Eigen::Affine3d::Identity();
    result.translation() = to_world(pose, Vec3::Zero(), part);
    for (int axis = 0; axis < 3; ++axis)
        result.linear().col(axis) = to_world(pose, Vec3::Unit(axis), part) - result.translation();
    return result;
}

Mark StagedProp::inside(const PropPose& pose) const {
    const std::optional<MovingId> part = kind->hinge();
    const bool is_a_drawer = part && kind->parts[*part].slide.on(size).z() > 0;
    return {to_world(pose, kind->inside->on(size), is_a_drawer ? part : std::nullopt), pose.mark.facing};
}

bool StagedProp::contains(const PropPose& pose, const Vec3& place) const {
    if (!kind->is_a_container()) return false;
    const Vec3 local = inside(pose).to_local(place);
    const double height = place.y() - pose.mark.at.y();
    return std::abs(local.x()) < size.x() / 2 && std::abs(local.z()) < size.z() / 2 && height > -0.01 &&
           height < size.y() - 0.03;
}

Vec3 StagedProp::grip_in_frame(const PropPose& pose, const Vec3& from) const {
    Vec3 local = kind->grip.on(size);
    if (kind->is("portable") || kind->is("all-round")) {
        constexpr double hand_length = 0.13;  // metres, with the fingers bent
        const Vec3 toward = level(pose.mark.to_local(from)).normalized();
        const Vec3 edge = bounds(pose).offset_on_plan(from);
        local = kind->is("portable")
                    ? Vec3(toward * local.z() + local.y() * Vec3::UnitY())
                    : Vec3(level(pose.mark.to_local(from - edge + hand_length * edge.normalized())) +
                           local.y() * Vec3::UnitY());
    } else if (kind->cuts_walls() && (transform(pose, kind->hinge()).inverse() * from).z() < 0) {
        local.z() *= -1;
    }
    return local;
}

std::vector<std::pair<const Kind::Piece*, Eigen::AlignedBox3d>> StagedProp::boxes() const {
    std::vector<std::pair<const Kind::Piece*, Eigen::AlignedBox3d>> result;
    for (const Kind::Piece& piece : kind->pieces) add_boxes(piece, size, result);
    return result;
}

void StagedProp::add_solids(const PropPose& pose, bool with_parts, std::vector<Block>& solids) const {
    if (is_terrain()) return;
    std::vector<std::pair<const Kind::Piece*, Eigen::AlignedBox3d>> boxes;
    for (const Kind::Piece& piece : kind->pieces) {
        if (piece.solid && (with_parts || !piece.part)) add_boxes(piece, size, boxes);
    }
    for (const auto& [piece, box] : boxes) {
        const Vec3 base(box.center().x(), box.min().y(), box.center().z());
        const Vec3 at = to_world(pose, base, piece->part);
        solids.push_back({{at, yaw_of(to_world(pose, base + Vec3::UnitZ(), piece->part) - at)},
                          box.sizes(),
                          piece->shape == Kind::Shape::steps});
    }
}

void StagedProp::add_solids(const PropPose& pose, PropId number, std::vector<Solid>& solids) const {
    std::vector<Block> blocks;
    add_solids(pose, true, blocks);
    const bool is_shut = kind->is("opening") && !pose.is(open_state);
    std::vector<Block> frame;
    if (is_shut) add_solids(pose, false, frame);
    for (const Block& block : blocks) {
        const auto is_it = [&](const Block& each) {
            return each.base.at == block.base.at && each.size == block.size;
        };
        solids.emplace_back(block, number, is_shut && std::ranges::none_of(frame, is_it));
    }
}

const Kind::Place& StagedProp::resting_place(const Kind::Place& entry, bool lies) const {
    constexpr double seat_for_one = 0.8;  // metres across
    const auto main = std::ranges::find(kind->places, entry.side_of, &Kind::Place::name);
    return main != kind->places.end() && (lies || size.x() < seat_for_one) ? *main : entry;
}

void add_to(Recipe& recipe, const StagedProp& prop) {
    recipe.add(prop.id, prop.kind, prop.model, prop.size, prop.start.mark, prop.start.swings, prop.holder);
}

Fingerprint Set::fingerprint_in(const PlanBox& box) const {
    Recipe recipe("set", floors);
    for (const std::size_t number : prop_index.all_in(box)) recipe.add(number, props[number]);
    return recipe.fingerprint();
}

double Set::floor_at(const Vec3& point) const {
    // A level's floor takes the place of the ground, so it may have a cellar.
    double height = terrain ? terrain->floor_under(point + knee * Vec3::UnitY()).value_or(0) : 0;
    const auto is_better = [&](double level) { return level > height && level <= point.y() + knee; };
    for (const Room& room : rooms) {
        if (is_better(room.elevation) && encloses(room.outline, point)) height = room.elevation;
    }
    for (const Block& tread : treads) {
        if (is_better(tread.top()) && tread.offset_on_plan(point).norm() < 1e-9) height = tread.top();
    }
    return height;
}

double Set::surface_at(const Vec3& point, const std::vector<PropPose>* poses) const {
    double height = floor_at(point);
    for (std::size_t i = 0; i < props.size(); ++i) {
        const PropPose& pose = poses != nullptr ? (*poses)[i] : props[i].start;
        const double top = props[i].surface(pose);
        if (props[i].kind->is("surface") && top <= point.y() + 0.2 &&
            props[i].bounds(pose).offset_on_plan(point).isZero()) {
            height = std::max(height, top);
        }
    }
    return height;
}

Mark Set::place(std::size_t prop, const PropPose& pose, const Kind::Place& place) const {
    Vec3 at = pose.mark.to_world(place.at.on(props[prop].size));
    at.y() = floor_at(at);
    return {at, pose.mark.facing + place.facing};
}

std::optional<PropId> Set::find_prop(std::string_view id) const {
    const auto found = std::ranges::find(props, id, &StagedProp::id);
    return found == props.end() ? std::nullopt : std::optional(PropId(found - props.begin()));
}

Set build_set(std::vector<Room> rooms, std::vector<StagedProp> props,
              std::shared_ptr<const Terrain> terrain) {
    Set set{.rooms = std::move(rooms), .props = std::move(props), .terrain = std::move(terrain)};
    for (StagedProp& prop : set.props) {
        prop.is_in_a_wall = prop.kind->cuts_walls() && snap_to_wall(set.rooms, prop);
        if (prop.is_in_a_wall && prop.kind->is("window")) raise_off_the_floor(set.rooms, prop);
        prop.add_solids(prop.start, false, set.treads);
    }
    std::erase_if(set.treads, [](const Block& block) { return !block.walkable; });
    set.prop_index =
        index_of(set.props, [](const StagedProp& prop) { return prop.bounds(prop.start).box(); });
    for (const Room& room : set.rooms) {
        each_edge(room, [&](const Vec3& from, const Vec3& to) {
            if (room.walls) add_wall(from, to, set);
            // Below a floor with headroom there is only its edge.
            const double depth = room.elevation > headroom ? slab : room.elevation;
            if (depth == 0) return;
            set.walls.push_back({{(from + to) / 2 - depth * Vec3::UnitY(), yaw_of(to - from)},
                                 {wall_thickness, depth, (to - from).norm()},
                                 true});
        });
    }
    const std::vector<Block> stairs = set.treads;
    std::ranges::copy_if(set.walls, std::back_inserter(set.treads), &Block::walkable);
    for (const Block& tread : stairs) {
        if (const std::optional<Block> bridge = bridge_from(tread, set))
            set.walls.push_back(set.treads.emplace_back(*bridge));
    }
    Solids solids{{set.walls.begin(), set.walls.end()}};
    for (const PropId prop : ids_between<PropId>(0, set.props.size()))
        set.props[prop].add_solids(set.props[prop].start, prop, solids.all);
    solids.index = index_of(solids.all, [](const Solid& solid) { return solid.block.box(); });
    set.solids = std::make_shared<const Solids>(std::move(solids));

    Recipe recipe("floors", set.treads, set.terrain);
    for (const Room& room : set.rooms) {
        if (room.elevation != 0) recipe.add(room.outline, room.elevation);
    }
    set.floors = recipe.fingerprint();
    return set;
}

}  // namespace cueline::scene
