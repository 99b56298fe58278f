#include "scene/doodles.h"

#include <algorithm>

#include <fmt/format.h>

#include "scene/json_document.h"
#include "scene/limits.h"

namespace cueline::scene {

std::vector<Doodle> read_doodles(const JsonValue& list) {
    constexpr double greatest_coordinate = 1e9;
    const std::vector<JsonValue> drawings = list.items();
    if (drawings.empty() || drawings.size() > most_doodles)
        list.fail(fmt::format("has {} drawings; a sign has from 1 to {}", drawings.size(), most_doodles));
    std::vector<Doodle> doodles;
    for (const JsonValue& drawing : drawings) {
        Doodle& doodle = doodles.emplace_back();
        for (const JsonValue& point : drawing.items()) {
            const std::vector<JsonValue> pair = point.is_list() ? point.items() : std::vector<JsonValue>();
            if (pair.size() != 2)
                point.fail("expected a point, [x, y]; a sign is a list of drawings, each a list of points");
            const double x = pair[0].number(-greatest_coordinate, greatest_coordinate);
            doodle.emplace_back(x, pair[1].number(-greatest_coordinate, greatest_coordinate));
        }
        if (doodle.size() > limits::points_in_a_stroke)
            drawing.fail(
                fmt::format("has {} points; the limit is {}", doodle.size(), limits::points_in_a_stroke));
        if (std::ranges::adjacent_find(doodle, std::not_equal_to()) == doodle.end())
            drawing.fail("a drawing needs two points or more, which are not all in one place");
    }
    return doodles;
}

}  // namespace cueline::scene
