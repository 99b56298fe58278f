#include "app/studio/editing/group_move.h"

#include <set>

#include "app/studio/editing/edits.h"
#include "app/studio/editing/ink_shift.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/editing/placement.h"
#include "app/studio/editing/reshaping.h"

namespace cueline::studio {
namespace {

/// Every new place is worked out from `before_`, and never from what an earlier move has left.
class GroupMove {
public:
    GroupMove(scene::Scene& scene, const director::Performance& performance,
              const std::vector<std::string>& ids, const Vec3& shift)
        : scene_(scene),
          before_(scene),
          performance_(performance),
          tree_(performance.tree),
          chosen_(ids.begin(), ids.end()),
          shift_(shift) {}

    void run() && {
        move_props();
        move_actors();
        move_cameras();
        move_areas();
        move_ink();
    }

private:
    /// Supports go before what is on them, which has then moved already. Those in front go first, so that
    /// none comes under another's load.
    void move_props() {
        std::vector<std::size_t> order;
        for (std::size_t i = 0; i < before_.props.size(); ++i) {
            if (chosen_.contains(before_.props[i].id)) order.push_back(i);
        }
        std::ranges::stable_sort(order, {}, [&](std::size_t i) {
            return std::pair(before_.props[i].at.y(), -before_.props[i].at.dot(shift_));
        });
        for (const std::size_t i : order) {
            const scene::Prop& old = before_.props[i];
            if (scene_.props[i].at == old.at)
                move_prop(scene_, tree_, i, {old.at + shift_, scene::radians(old.facing)});
        }
        for (std::size_t i = 0; i < before_.props.size(); ++i) {
            const scene::Prop& old = before_.props[i];
            if (scene_.props[i].at == old.at) continue;
            scene_.props[i].at = rounded(old.at + shift_);
            scene_.props[i].facing = old.facing;
            moved_.insert(old.id);
        }
    }

    void move_actors() {
        for (std::size_t i = 0; i < before_.actors.size(); ++i) {
            const scene::Actor& old = before_.actors[i];
            scene::Actor& actor = scene_.actors[i];
            if (old.starts.on && moved_.contains(*old.starts.on)) {
                actor.at = rounded(old.at + shift_);
            } else if (chosen_.contains(old.id)) {
                const scene::Mark& mark = performance_.stage.cast[i].mark;
                put_on_mark(scene_, performance_, old.id, {mark.at + shift_, mark.facing});
                // That seat is no longer where they came down.
                if (actor.starts.on && moved_.contains(*actor.starts.on)) actor.starts = old.starts;
            } else if (actor.at == old.at) {
                continue;
            }
            moved_.insert(old.id);
        }
    }

    /// A point that one looks at goes along, so that its picture stays the same.
    void move_cameras() {
        for (std::size_t i = 0; i < before_.cameras.size(); ++i) {
            scene::Camera& camera = scene_.cameras[i];
            if (!chosen_.contains(camera.id)) continue;
            move_camera(scene_, tree_, i, before_.cameras[i].at + shift_);
            if (Vec3* aim = camera.look_at ? std::get_if<Vec3>(&*camera.look_at) : nullptr)
                *aim = rounded(*aim + shift_);
            moved_.insert(camera.id);
        }
    }

    void move_areas() {
        const auto move = [&](auto& areas) {
            for (auto& area : areas) {
                if (!chosen_.contains(area.id)) continue;
                for (Vec2& corner : area.outline)
                    corner = scene::on_plan(rounded(Vec3(corner.x(), 0, corner.y()) + shift_));
                moved_.insert(area.id);
            }
        };
        move(scene_.rooms);
        move(scene_.crowds);
    }

    Vec3 shift_if(bool moves) const { return moves ? shift_ : Vec3::Zero(); }

    bool moves_its_mark(const scene::Stroke& path) const {
        return path.target && find_prop(before_, *path.target) ? moved_.contains(*path.target)
                                                               : chosen_.contains(path.id);
    }

    /// An actor may be met where a path has taken them.
    bool target_moves(const scene::Stroke& stroke) const {
        const std::optional<std::size_t> actor = find_actor(before_, *stroke.target);
        if (!actor) return moved_.contains(*stroke.target);
        const auto met = std::ranges::min_element(tree_.figures, {}, [&](const grammar::Figure& figure) {
            return figure.actor == *actor ? scene::level(figure.mark.at - stroke.points.back()).norm()
                                          : HUGE_VAL;
        });
        return met->anchor ? moves_its_mark(before_.strokes[met->anchor->stroke])
                           : moved_.contains(*stroke.target);
    }

    /// The moves above have each bent the ink as if no other were made, so it is laid again.
    void move_ink() {
        std::vector<scene::Stroke> strokes = before_.strokes;
        hang_ticks(strokes, tree_);
        std::vector<bool> goes_somewhere(strokes.size());
        for (const grammar::Motion& motion : tree_.motions) {
            if (motion.travels || motion.errand) goes_somewhere[motion.stroke] = true;
        }
        std::vector<InkShift> shifts(strokes.size());
        for (const auto& [number, parent, share] : parents_first(strokes)) {
            scene::Stroke& stroke = strokes[number];
            InkShift& own = shifts[number];
            own.start = parent ? shifts[*parent].at(share)
                               : shift_if(stroke.on ? moved_.contains(stroke.on->anchor.of)
                                                    : chosen_.contains(stroke.id));
            own.end = stroke.target && stroke.on ? shift_if(target_moves(stroke))
                      : goes_somewhere[number]   ? shift_if(chosen_.contains(stroke.id))
                                                 : own.start;
            own.apply_to(stroke);
            scene_.strokes[number].points = stroke.points;
            scene_.strokes[number].times = stroke.times;
            scene_.strokes[number].when = stroke.when;
        }
    }

    scene::Scene& scene_;
    const scene::Scene before_;
    const director::Performance& performance_;
    const grammar::ParseTree& tree_;
    const std::set<std::string> chosen_;
    const Vec3 shift_;
    std::set<std::string> moved_;  ///< the things that were chosen, and those that have gone along
};

}  // namespace

void move_together(scene::Scene& scene, const director::Performance& performance,
                   const std::vector<std::string>& ids, const Vec3& shift) {
    if (shift.isZero()) return;
    remember_attachments(scene, performance.tree);
    GroupMove(scene, performance, ids, shift).run();
}

}  // namespace cueline::studio
