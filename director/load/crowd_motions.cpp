#include "director/load/crowd_motions.h"

#include <utility>

#include <fmt/format.h>

#include "director/load/crowd_course.h"

namespace cueline::director {
namespace {

using grammar::Motion;
using scene::Curve;
using scene::Mark;

// Seconds by which an extra starts after the leader.
constexpr double least_lag = 0.15;
constexpr double lag_for_each_metre = 0.12;  // behind the foremost
constexpr double lag_of_the_last = 0.6;      // besides that, so that no two who are abreast start together

bool is_on_the_way(const Motion& motion) {
    return motion.travels && !motion.rides && !motion.uses && !motion.errand;
}

/// What is done to a prop or a person is the leader's alone.
bool is_for_all(const Motion& motion) {
    return !motion.uses && !motion.errand && (motion.travels || (!motion.prop && !motion.target));
}

/// The motion as it goes over the floor, without the height of a jump.
Curve floor_line_of(const Motion& motion) {
    return motion.flies ? Curve({motion.curve.front(), motion.curve.back()}) : motion.curve;
}

/// The floor line of the stroke whose first motion on the way is `first`.
Curve line_from(std::span<const Motion> motions, std::size_t first) {
    std::vector<Vec3> points;
    for (const Motion& motion : motions.subspan(first)) {
        if (motion.rides) continue;
        if (motion.stroke != motions[first].stroke) break;
        if (is_on_the_way(motion))
            std::ranges::copy(floor_line_of(motion).points(), std::back_inserter(points));
    }
    return Curve(std::move(points));
}

Mark mark_along(const Curve& way, double share, double stance) {
    return {way.at(share), scene::yaw_of(way.direction(share, 0.3)) + stance};
}

class MotionSharer {
public:
    MotionSharer(Setup& setup, CastCrowd& crowd, const StandingRoom& room, TakenPlaces& taken)
        : setup_(setup), tree_(setup.tree), drawn_(setup.drawn), crowd_(crowd), room_(room), taken_(taken) {
        for (const ActorId extra : crowd.extras) {
            const double rank = double(extras_.size()) / double(crowd.extras.size());
            order_.push_back(extras_.size());
            taken_.take(setup.stage[extra].mark.at);
            extras_.push_back({extra, setup.stage[extra].mark, least_lag + lag_of_the_last * rank});
        }
    }

    void run() {
        std::optional<std::size_t> stroke;
        for (std::size_t number = 0; number < drawn_.motions.size(); ++number) {
            const Motion& motion = drawn_.motions[number];
            if (drawn_.figures[motion.figure].actor != crowd_.leader() || motion.rides || !is_for_all(motion))
                continue;
            if (!motion.travels) {
                for (const std::size_t i : order_) add_on_the_spot(extras_[i], number);
                continue;
            }
            if (std::exchange(stroke, motion.stroke) != motion.stroke) find_ways(number);
            add_travel(number);
        }
    }

private:
    struct Extra {
        ActorId actor;
        Mark mark;  ///< where their motions so far leave them
        double lag = 0;
        std::optional<Curve> way;  ///< along the whole of the stroke in hand
    };

    void find_ways(std::size_t first) {
        const Curve line = line_from(drawn_.motions, first);
        length_ = std::max(line.length(), 1e-9);
        done_ = 0;
        std::vector<Vec3> starts;
        for (const Extra& extra : extras_) taken_.leave(starts.emplace_back(extra.mark.at));
        CrowdCourse course(line, std::move(starts), room_);
        const std::vector<std::optional<Curve>> ways = course.ways(taken_);
        order_ = course.order();
        for (std::size_t rank = 0; rank < order_.size(); ++rank) {
            Extra& extra = extras_[order_[rank]];
            extra.way = ways[order_[rank]];
            extra.lag = least_lag + lag_for_each_metre * course.depth_of(order_[rank]) +
                        lag_of_the_last * double(rank) / double(order_.size());
            if (!extra.way) taken_.take(extra.mark.at);
        }
        const auto left_behind = std::ranges::count_if(ways, [](const auto& way) { return !way; });
        if (left_behind == 0) return;
        const std::string& id = setup_.scene.strokes[drawn_.motions[first].stroke].id;
        tree_.diagnostics.push_back(scene::warning(
            scene::Code::crowd_too_large, {id, crowd_.entry->id},
            fmt::format("stroke \"{}\" ends where there is room for only {} of the {} in crowd \"{}\"", id,
                        std::ssize(ways) - left_behind, ways.size(), crowd_.entry->id)));
    }

    /// The leader's motion is cut at its cues when it is staged. The others' are cut there now, so that each
    /// piece can wait for the leader.
    std::vector<double> cuts_of(std::size_t number) const {
        constexpr double shortest_piece = 0.3;  // metres
        const Motion& motion = drawn_.motions[number];
        std::vector<double> shares;
        for (const grammar::Cue& cue : tree_.cues) {
            for (int end = 0; end < 2 && !motion.flies; ++end) {
                if (cue.is_on_ink(end) && cue.ends[end].motion == number)
                    shares.push_back(cue.ends[end].share);
            }
        }
        std::ranges::sort(shares);
        const double least = shortest_piece / std::max(motion.curve.length(), shortest_piece);
        std::vector<double> cuts{0};
        for (const double share : shares) {
            if (share > cuts.back() + least && share < 1 - least) cuts.push_back(share);
        }
        cuts.push_back(1);
        return cuts;
    }

    void add_travel(std::size_t number) {
        const double from = done_;
        done_ = std::min(from + floor_line_of(drawn_.motions[number]).length() / length_, 1.0);
        const std::vector<double> cuts = cuts_of(number);
        for (const std::size_t i : order_) {
            Extra& extra = extras_[i];
            if (extra.actor == crowd_.leader()) {
                add_piece(extra, number,
                          extra.way ? extra.way->slice(from, done_) : drawn_.motions[number].curve, 0, 1);
            } else if (extra.way) {
                const Curve way = extra.way->slice(from, done_);
                for (std::size_t cut = 1; cut < cuts.size(); ++cut)
                    add_piece(extra, number, way, cuts[cut - 1], cuts[cut]);
            }
        }
    }

    /// The part between two shares of the extra's `way` for that motion, and what rides on it.
    void add_piece(Extra& extra, std::size_t number, const Curve& way, double from, double to) {
        Motion piece = drawn_.motions[number];
        if (piece.flies) {
            const Vec3 lead = way.front() - piece.curve.front();
            const Vec3 tail = way.back() - piece.curve.back();
            piece.curve = piece.curve.mapped([&](const Vec3& point, double share) -> Vec3 {
                return point + lead + share * (tail - lead);
            });
        } else {
            piece.curve = way.slice(from, to);
        }
        const Mark start = extra.mark;
        extra.mark = way.length() > 0.1 ? mark_along(way, to, piece.stance) : Mark{way.at(to), start.facing};
        const std::size_t carrier = put(extra.actor, number, piece, start, extra.mark);
        follow(extra, carrier, {number, from});

        for (std::size_t next = number + 1; next < drawn_.motions.size() && drawn_.motions[next].rides;
             ++next) {
            Motion rider = drawn_.motions[next];
            const double share = rider.rides->share;
            if (!is_for_all(rider) || share < from || (share >= to && to < 1)) continue;
            rider.rides = {carrier, (share - from) / (to - from)};
            put_at(extra.actor, next, rider, mark_along(way, share, piece.stance));
        }
    }

    void add_on_the_spot(const Extra& extra, std::size_t number) {
        follow(extra, put_at(extra.actor, number, drawn_.motions[number], extra.mark), {number, 0});
    }

    void follow(const Extra& extra, std::size_t motion, const grammar::MotionPoint& led_from) {
        if (extra.actor != crowd_.leader())
            crowd_.followings.push_back({extra.actor, motion, led_from, extra.lag});
    }

    /// The motion as it would be if it had been drawn on a figure at that mark.
    std::size_t put_at(ActorId actor, std::size_t number, Motion motion, const Mark& mark) {
        const Mark& drawn_on = drawn_.figures[motion.figure].mark;
        const Mark& left = drawn_.figures[motion.result.value_or(motion.figure)].mark;
        motion.curve =
            motion.curve.transformed(mark.transform() * drawn_on.transform().inverse(Eigen::Isometry));
        return put(actor, number, std::move(motion), mark,
                   {mark.to_world(drawn_on.to_local(left.at)), mark.facing + left.facing - drawn_on.facing});
    }

    /// The leader's takes the place of what was drawn, since cues and meetings refer to that. Returns its
    /// number.
    std::size_t put(ActorId actor, std::size_t number, Motion motion, const Mark& start, const Mark& end) {
        const auto add_figure = [&](std::size_t like, const Mark& mark) {
            grammar::Figure& figure = tree_.figures.emplace_back(drawn_.figures[like]);
            figure.actor = actor;
            figure.mark = mark;
            figure.loose = false;
            return tree_.figures.size() - 1;
        };
        motion.figure = add_figure(motion.figure, start);
        if (actor == crowd_.leader()) {
            if (motion.result) tree_.figures[*motion.result].mark = end;
            tree_.motions[number] = std::move(motion);
            return number;
        }
        if (motion.result) motion.result = add_figure(*motion.result, end);
        motion.node = 0;  // anchors go by the leader
        tree_.motions.push_back(std::move(motion));
        return tree_.motions.size() - 1;
    }

    const Setup& setup_;
    grammar::ParseTree& tree_;
    const Setup::Drawn& drawn_;
    CastCrowd& crowd_;
    const StandingRoom& room_;
    TakenPlaces& taken_;
    std::vector<Extra> extras_;
    std::vector<std::size_t> order_;  ///< into `extras_`, from front to back
    double length_ = 0;               ///< metres of the stroke in hand
    double done_ = 0;                 ///< the share of that which has been shared out
};

}  // namespace

std::optional<Curve> first_path_of(const grammar::ParseTree& tree, ActorId leader) {
    const auto first = std::ranges::find_if(tree.motions, [&](const Motion& motion) {
        return tree.figures[motion.figure].actor == leader && is_on_the_way(motion);
    });
    if (first == tree.motions.end()) return std::nullopt;
    return line_from(tree.motions, std::size_t(first - tree.motions.begin()));
}

void share_out_motions(Setup& setup, CastCrowd& crowd, const StandingRoom& room, TakenPlaces& taken) {
    MotionSharer(setup, crowd, room, taken).run();
}

}  // namespace cueline::director
