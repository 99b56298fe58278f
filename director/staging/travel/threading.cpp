#include "director/staging/travel/threading.h"

#include <queue>

#include "scene/block.h"

namespace cueline::director {
namespace {

// Metres.
constexpr double grid_step = 0.12;
constexpr double widest_way_round = 3;
constexpr double ample_room = 0.25;

constexpr double squeezing = 1.5;  // what it adds to a metre to have no room to spare
constexpr int most_squares = 250'000;

}  // namespace

std::optional<scene::Curve> thread_through(const scene::Curve& way,
                                           const std::function<double(const Vec3&)>& room_at) {
    const scene::PlanBox box = scene::box_round(way.points(), widest_way_round);
    const Eigen::Array2i first =
        ((box.min() - scene::on_plan(way.front())).array() / grid_step).floor().cast<int>();
    const Eigen::Array2i size = (box.sizes().array() / grid_step).cast<int>() + 2;
    if (size.cast<double>().prod() > most_squares) return std::nullopt;
    const auto place_of = [&](int number) -> Vec3 {
        return way.front() +
               grid_step * Vec3(first.x() + number % size.x(), 0, first.y() + int(number / size.x()));
    };

    struct Square {
        float cost = HUGE_VALF;
        float room = NAN;
        int before = -1;
    };
    std::vector<Square> squares(std::size_t(size.prod()));
    const int start = -first.y() * size.x() - first.x();
    squares[start].cost = 0;
    std::priority_queue<std::tuple<double, float, int>> open;
    for (open.emplace(0, 0, start); !open.empty();) {
        const auto [estimate, cost, here] = open.top();
        open.pop();
        if (cost > squares[here].cost) continue;
        if (scene::level(place_of(here) - way.back()).norm() < 1.5 * grid_step) {
            std::vector points{way.back()};
            for (int each = squares[here].before; each >= 0; each = squares[each].before)
                points.push_back(place_of(each));
            points.push_back(way.front());
            return scene::Curve({points.rbegin(), points.rend()}).smoothed(grid_step);
        }
        for (int k = 0; k < 9; ++k) {
            const Eigen::Array2i step(k % 3 - 1, k / 3 - 1);
            const Eigen::Array2i there = Eigen::Array2i(here % size.x(), here / size.x()) + step;
            if ((there < 0).any() || (there >= size).any()) continue;
            const int next = there.y() * size.x() + there.x();
            Square& square = squares[next];
            if (std::isnan(square.room)) square.room = float(room_at(place_of(next)));
            const double tightness = std::max(0.0, 1 - square.room / ample_room);
            const auto total = float(cost + grid_step * step.matrix().cast<double>().norm() *
                                                (1 + squeezing * tightness * tightness));
            if (square.room < 0 || total >= square.cost) continue;
            square.cost = total;
            square.before = here;
            open.emplace(-total - scene::level(place_of(next) - way.back()).norm(), total, next);
        }
    }
    return std::nullopt;
}

}  // namespace cueline::director
