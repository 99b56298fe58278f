#include "grammar/stages.h"

namespace cueline::grammar {
namespace {

using scene::level;

// Metres, for actors of the standard height or less.
constexpr double speaking_distance = 0.75;
constexpr double notice_distance = 1.3;
constexpr double on_top_of = 0.4;

constexpr double toward = 0.55;  // the cosine of how far off the line to the other a path may end

/// A figure, and the path by which it can draw back.
struct Party {
    std::size_t figure = 0;
    Motion* path = nullptr;  ///< null if it stays where it is

    Vec3 place(const Draft& draft, double back) const {
        if (path == nullptr) return draft.tree.figures[figure].mark.at;
        const Vec3 start = draft.tree.figures[path->figure].mark.at;
        const Vec3 end = draft.drawn_marks[figure].at;
        if (!path->flies) return path->curve.at(1 - back / path->curve.length());
        return end + (start - end).normalized() * std::min(back, (start - end).norm());
    }
};

class MeetingFinder {
public:
    explicit MeetingFinder(Draft& draft)
        : draft_(draft),
          figures_(draft.tree.figures),
          arrivals_(figures_.size(), nullptr),
          left_(figures_.size(), false),
          taken_(figures_.size(), false) {
        for (Motion& motion : draft.tree.motions) {
            if (!motion.travels || draft.stops.contains(motion.figure)) continue;
            left_[draft.stations[motion.figure]] = true;
            if (motion.to == 1 && level(motion.curve.back() - motion.curve.front()).norm() > 0) {
                arrivals_[*motion.result] = &motion;
            }
        }
        for (const Meeting& known : draft.tree.meetings) taken_[known.arriving] = taken_[known.met] = true;
    }

    void run() {
        for (std::size_t figure = 0; figure < figures_.size(); ++figure) {
            if (arrivals_[figure] == nullptr || taken_[figure]) continue;
            if (const std::optional<std::size_t> other = partner_of(figure)) meet(figure, *other);
        }
    }

private:
    double size(std::size_t a, std::size_t b) const {
        const scene::CastMember& one = draft_.member_of(a);
        const scene::CastMember& other = draft_.member_of(b);
        return std::max(1.0, (one.scale() + other.scale()) / 2) + 1.5 * (one.bulk + other.bulk);
    }

    bool head_on(std::size_t a, std::size_t b) const {
        return arrivals_[b] != nullptr &&
               std::cos(figures_[a].mark.facing - figures_[b].mark.facing) < -toward;
    }

    std::optional<std::size_t> partner_of(std::size_t figure) const {
        const scene::Mark& mark = figures_[figure].mark;
        std::optional<std::size_t> partner;
        double nearest = HUGE_VAL;
        for (const std::size_t other : draft_.figure_index.near({mark.at}, 3 * notice_distance)) {
            const Figure& each = figures_[other];
            if (each.actor == figures_[figure].actor || each.passing || each.vehicle ||
                draft_.stations[other] != other)
                continue;
            if (left_[other] && !head_on(figure, other)) continue;
            // Nobody walks up to the place where somebody has yet to enter.
            if (!each.anchor && draft_.scene.actors[each.actor].enters) continue;
            const Vec3 offset = level(mark.to_local(each.mark.at));
            const double distance = offset.norm();
            const bool faced = offset.z() > toward * distance || distance < on_top_of;
            if (!faced || distance > notice_distance * size(figure, other) || distance > nearest - 1e-9)
                continue;
            nearest = distance;
            partner = other;
        }
        return partner;
    }

    void meet(std::size_t arriving, std::size_t met) {
        const Party a{arriving, arrivals_[arriving]};
        const Party b{met, head_on(arriving, met) && !taken_[met] ? arrivals_[met] : nullptr};
        const double gap = speaking_distance * size(arriving, met);
        const Vec3 ahead = scene::ahead(figures_[arriving].mark.facing);
        const auto apart = [&](double back) -> Vec3 {
            return level(b.place(draft_, back) - a.place(draft_, back));
        };

        // Both draw back along their paths, until they are far enough apart and have not passed each other.
        double back = 0;
        while (back < 2 * gap && (apart(back).norm() < gap - 1e-6 || apart(back).dot(ahead) < 0))
            back += 0.005;
        const Vec3 line = apart(back).norm() > 1e-6 ? apart(back).normalized() : ahead;
        const double short_by =
            std::max(0.0, gap - apart(back).norm());  // if the paths were too short for that
        const Vec3 place_of_b = b.place(draft_, back);
        move(a, back, {a.place(draft_, back) - short_by * line, scene::yaw_of(line)});
        if (b.path != nullptr) move(b, back, {place_of_b, scene::yaw_of(-line)});
        taken_[arriving] = taken_[met] = true;
        draft_.tree.meetings.push_back({arriving, met});
    }

    void move(const Party& party, double back, const scene::Mark& mark) {
        scene::Curve& curve = party.path->curve;
        if (!party.path->flies) curve = curve.slice(0, 1 - back / curve.length());
        for (std::size_t figure = party.figure; figure < figures_.size(); ++figure) {
            if (draft_.stations[figure] != party.figure) continue;
            // The start of a path that is apart from its station stays where it was drawn.
            if (figures_[figure].anchor && figures_[figure].anchor->share == 0) continue;
            figures_[figure].mark = mark;
            draft_.figure_index.add(figure, mark.at);
        }
    }

    Draft& draft_;
    std::vector<Figure>& figures_;
    std::vector<Motion*>
        arrivals_;             ///< for each figure at the end of a stroke, the motion that arrives there
    std::vector<bool> left_;   ///< a path leaves it
    std::vector<bool> taken_;  ///< it is in a meeting
};

}  // namespace

bool find_meetings(Draft& draft) {
    const std::size_t known = draft.tree.meetings.size();
    MeetingFinder(draft).run();
    return draft.tree.meetings.size() > known;
}

}  // namespace cueline::grammar
