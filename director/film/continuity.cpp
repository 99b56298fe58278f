#include "director/film/continuity.h"

namespace cueline::director::filming {
namespace {

constexpr double least_turn = scene::radians(33);  // the rule says 30
constexpr double least_change_of_size = 1.45;
constexpr double on_the_line = 0.1;  // metres

constexpr double price_of_a_jump = 40;
constexpr double price_of_crossing = 40;
constexpr double price_of_swapping = 20;  // any two who are in both pictures
constexpr double price_of_turning_back = 4;

bool crosses(const Axis& axis, const ShotEdge& from, const ShotEdge& to) {
    const double before = axis.side_of(from.view.eye);
    const double after = axis.side_of(to.view.eye);
    return before * after < 0 || std::min(std::abs(before), std::abs(after)) < on_the_line;
}

double cost_of_crossing(const ShotEdge& owner, const ShotEdge& from, const ShotEdge& to) {
    if (owner.line != SolvedFrame::Line::look || !crosses(owner.axis, from, to)) return 0;
    // A line to a prop orients the viewer far less than one between two people.
    return owner.subjects.size() > 1 && !owner.subjects[1].actor() ? 1 : price_of_crossing;
}

/// What goes one way in the world should go on going one way on the screen.
bool turns_back(const ShotEdge& from, const ShotEdge& to) {
    const auto travels = [](const ShotEdge& edge) { return edge.line == SolvedFrame::Line::journey; };
    if (!travels(from) && !travels(to)) return false;
    if (travels(from) && travels(to) && from.axis.along.dot(to.axis.along) < 0) return false;
    const Vec3& way = (travels(from) ? from : to).axis.along;
    const auto leftward = [&](const ShotEdge& edge) {
        return way.cross(edge.view.eye - edge.view.target).y();
    };
    return leftward(from) * leftward(to) < 0;
}

bool is_a_small_turn(const Vec3& before, const Vec3& after) {
    return scene::level(before).normalized().dot(scene::level(after).normalized()) > std::cos(least_turn);
}

}  // namespace

std::array<ShotEdge, 2> edges_of(const scene::ShotFrame& frame, const SolvedFrame& solved,
                                 Blocking& blocking) {
    const Performance& performance = blocking.performance();
    std::array<ShotEdge, 2> edges;
    for (const std::size_t end : {0, 1}) {
        const std::size_t instant = end * (blocking.size() - 1);
        const Viewpoint view = solved.at(blocking.time(instant));
        edges.at(end) = {view,
                         frame.size,
                         solved.subjects,
                         solved.axes.at(end),
                         solved.line,
                         room_around(performance.stage.set, view.eye)};
        if (solved.subjects.empty() || !solved.subjects.front().actor()) continue;
        const scene::Quat to_lens = view.rotation().conjugate();
        for (const ActorId actor :
             company_around(performance, *solved.subjects.front().actor(), blocking.time(instant))) {
            const Stance& stance = blocking.stance(actor, instant);
            const Vec3 local = to_lens * (stance.face - view.eye);
            const double field = -local.z() * view.spread;
            if (field > 0 && std::abs(local.x()) < field + stance.head_radius)
                edges.at(end).faces.push_back({actor, stance.face, field});
        }
    }
    return edges;
}

double cost_of_cutting(const ShotEdge& from, const ShotEdge& to) {
    if (from.room != to.room) return 0;
    double cost = cost_of_crossing(from, from, to) + cost_of_crossing(to, from, to);
    if (turns_back(from, to)) cost += price_of_turning_back;

    const bool shares_a_subject =
        std::ranges::find_first_of(from.subjects, to.subjects) != from.subjects.end();
    if (from.size == to.size &&
        is_a_small_turn(from.view.target - from.view.eye, to.view.target - to.view.eye))
        cost += shares_a_subject ? price_of_a_jump : price_of_a_jump / 20;

    std::vector<Vec3> in_both;
    for (const ShotEdge::Face& before : from.faces) {
        const auto after = std::ranges::find(to.faces, before.actor, &ShotEdge::Face::actor);
        if (after == to.faces.end()) continue;
        const Entity who = grammar::entity_of(before.actor);
        const auto count_in = [&](const ShotEdge& edge) { return std::ranges::count(edge.subjects, who); };
        const bool is_the_same_size =
            std::abs(std::log(before.field / after->field)) < std::log(least_change_of_size);
        if (count_in(from) + count_in(to) > 0 &&
            is_a_small_turn(before.place - from.view.eye, before.place - to.view.eye) &&
            (is_the_same_size || (from.size == to.size && count_in(from) * count_in(to) > 0)))
            cost += price_of_a_jump;
        for (const Vec3& other : in_both) {
            const Axis pair{other, scene::level(before.place - other).normalized()};
            if (pair.side_of(from.view.eye) * pair.side_of(to.view.eye) < 0) cost += price_of_swapping;
        }
        in_both.push_back(before.place);
    }
    return cost;
}

}  // namespace cueline::director::filming
