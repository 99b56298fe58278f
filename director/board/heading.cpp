#include "director/board/heading.h"

#include "scene/polygon.h"

namespace cueline::director {
namespace {

constexpr double within_reach = 1.5;     // metres
constexpr double least_landmark = 0.02;  // metres high; nobody goes to a line on the road
constexpr double in_the_doorway = 1;     // seconds after a door is opened

std::optional<Heading> change_of_room(const Performance& performance, ActorId actor, double from, double to) {
    const std::optional<RoomId> left = room_round(performance.stage, performance.take.hips(actor, from));
    const std::optional<RoomId> reached = room_round(performance.stage, performance.take.hips(actor, to));
    if (left == reached) return std::nullopt;
    return reached ? Heading{"into", performance.stage[*reached].id}
                   : Heading{"out of", performance.stage[*left].id};
}

class Onlooker {
public:
    Onlooker(const Performance& performance, const Happening& journey)
        : performance_(performance),
          stage_(performance.stage),
          journey_(journey),
          from_(place_of(journey.actor, journey.start)),
          to_(place_of(journey.actor, journey.end)) {}

    Heading heading() const {
        const std::optional<RoomId> reached = room_round(stage_, to_);
        const Step* deed = journey_.leads_to;
        const std::string on = journey_.goes_on ? "on " : "";
        const double set_out =
            std::min(journey_.start + (journey_.goes_on ? in_the_doorway : 0), journey_.end);
        if (const auto change = change_of_room(performance_, journey_.actor, set_out, journey_.end))
            return *change;
        if (deed != nullptr && deed->target && comes_to(*deed))
            return {on + (stage_.set.find_prop(*deed->target) ? "to" : "up to"), deed->target};
        if (const auto quarry = nearest([&](ActorId other) { return is_pursued(other); }))
            return {"after", stage_[*quarry].id};
        if (const auto met = nearest([&](ActorId other) {
                return is_reached(place_of(other, journey_.end)) && !is_aboard(other);
            }))
            return {"up to", stage_[*met].id};
        if (const std::optional<PropId> prop = prop_reached()) return {on + "to", stage_[*prop].id};
        if (reached && stage_[*reached].walls)
            return {gap(from_, to_) > within_reach ? "across" : "round", stage_[*reached].id};
        const auto gain_on = [&](ActorId other) {
            const Vec3 there = place_of(other, journey_.end);
            return gap(there, from_) - gap(there, to_);
        };
        const std::optional<ActorId> neighbour = nearest([&](ActorId other) { return !is_aboard(other); });
        if (neighbour && gain_on(*neighbour) > 0.5 * gap(from_, to_) + within_reach)
            return {on + "toward", stage_[*neighbour].id};
        return {journey_.goes_on ? "on" : neighbour && gain_on(*neighbour) < -2 * within_reach ? "away" : ""};
    }

private:
    static double gap(const Vec3& a, const Vec3& b) { return scene::level(a - b).norm(); }

    Vec3 place_of(ActorId actor, double time) const { return performance_.take.hips(actor, time); }

    bool is_reached(const Vec3& place, double radius = 0) const {
        return gap(place, to_) < within_reach + radius &&
               gap(place, from_) > gap(place, to_) + within_reach / 2;
    }

    /// One can point or wave at what is far off.
    bool comes_to(const Step& deed) const {
        const auto actor = std::ranges::find(stage_.billed(), *deed.target, &scene::CastMember::id);
        if (const std::optional<PropId> prop = stage_.set.find_prop(*deed.target))
            return is_reached(performance_.take.prop(*prop, journey_.end).mark.at,
                              stage_[*prop].size.maxCoeff() / 2);
        return actor != stage_.billed().end() &&
               is_reached(place_of(ActorId(actor - stage_.billed().begin()), deed.start), within_reach);
    }

    /// They are ahead, and going the same way.
    bool is_pursued(ActorId other) const {
        constexpr double farthest = 15;  // metres
        const Vec3 way = scene::level(to_ - from_).normalized();
        const Vec3 there = place_of(other, journey_.end);
        const Vec3 theirs = scene::level(there - place_of(other, journey_.start));
        const Vec3 lead = scene::level(there - to_);
        return theirs.norm() > 0.5 * gap(to_, from_) && theirs.normalized().dot(way) > 0.8 &&
               lead.normalized().dot(way) > 0.7 && lead.norm() > within_reach && lead.norm() < farthest &&
               !is_aboard(other);
    }

    bool is_aboard(ActorId other) const {
        return std::ranges::any_of(performance_.steps, [&](const Step& step) {
            return step.actor == other && step.start < journey_.end && step.end > journey_.moment &&
                   (stage_[step.what].serves == scene::Need::riding ||
                    performance_.generator_of(step) == scene::Generator::drive);
        });
    }

    /// Of the other actors for whom it holds, as the journey ends.
    template <class Condition>
    std::optional<ActorId> nearest(Condition holds) const {
        std::optional<ActorId> found;
        double least = HUGE_VAL;
        for (const ActorId other : scene::ids_between<ActorId>(0, stage_.actor_count())) {
            if (other == journey_.actor || !performance_.take.presence(other).at(journey_.end)) continue;
            const double metres = gap(place_of(other, journey_.end), to_);
            if (metres < least && holds(other)) found = other, least = metres;
        }
        return found;
    }

    std::optional<PropId> prop_reached() const {
        std::optional<PropId> found;
        double least = within_reach / 2;
        for (const PropId prop : stage_.prop_ids()) {
            const scene::StagedProp& staged = stage_[prop];
            const scene::PropPose pose = performance_.take.prop(prop, journey_.end);
            const double radius = std::max(staged.size.x(), staged.size.z()) / 2;
            const double metres = gap(pose.mark.at, to_) - radius;
            if (metres < least && !pose.parent && !staged.is_terrain() && staged.size.y() > least_landmark &&
                prop != stage_[journey_.actor].prop && staged.id != journey_.step->target &&
                is_reached(pose.mark.at, radius))
                found = prop, least = metres;
        }
        return found;
    }

    const Performance& performance_;
    const scene::Stage& stage_;
    const Happening& journey_;
    Vec3 from_;
    Vec3 to_;
};

}  // namespace

Heading heading_of(const Performance& performance, const Happening& journey) {
    return Onlooker(performance, journey).heading();
}

std::optional<Heading> passage_of(const Performance& performance, const Step& deed) {
    const std::optional<PropId> door = performance.stage.set.find_prop(deed.target.value_or(""));
    if (!door || !performance.stage[*door].kind->is("opening")) return std::nullopt;
    return change_of_room(performance, deed.actor, deed.start, deed.end + in_the_doorway);
}

std::optional<RoomId> room_round(const scene::Stage& stage, const Vec3& place) {
    std::optional<RoomId> found;
    for (const RoomId id : stage.room_ids()) {
        const scene::Room& room = stage[id];
        const double height = place.y() - room.elevation;
        if (height < -0.1 || height > scene::wall_height || !scene::encloses(room.outline, place)) continue;
        if (!found || scene::area_of(room.outline) < scene::area_of(stage[*found].outline)) found = id;
    }
    return found;
}

}  // namespace cueline::director
