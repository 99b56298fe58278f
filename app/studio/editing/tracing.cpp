#include "app/studio/editing/tracing.h"

#include "grammar/english/orders.h"

namespace cueline::studio {
namespace {

using director::Step;

constexpr double point_spacing = 0.1;  // metres

std::vector<const Step*> walks_for(const director::Performance& performance, const grammar::Order& order) {
    std::vector<const Step*> walks;
    for (const Step& step : performance.steps) {
        if (step.node == order.node && step.actor == order.actor && !step.ways.empty())
            walks.push_back(&step);
    }
    return walks;
}

double in_thousandths(double value) {
    return std::round(value * 1000) / 1000;
}

}  // namespace

bool can_be_traced(const director::Performance& performance, std::size_t direction) {
    using enum scene::Generator;
    const std::vector<grammar::Order>& orders = performance.tree.directions[direction].orders;
    const scene::Action* action =
        orders.size() == 1 ? grammar::action_of(performance.stage, orders[0]) : nullptr;
    return action != nullptr &&
           (action->motion.generator == go || action->motion.generator == move ||
            action->motion.generator == wander) &&
           std::get<grammar::Command>(orders[0].meaning).meanwhile.empty() &&
           !walks_for(performance, orders[0]).empty();
}

bool tells_a_shape(const director::Performance& performance, std::size_t direction) {
    if (!can_be_traced(performance, direction)) return false;
    const auto& command =
        std::get<grammar::Command>(performance.tree.directions[direction].orders[0].meaning);
    return command.mood.empty() && (command.course.shape != grammar::Course::Shape::straight ||
                                    command.relation >= grammar::Relation::round);
}

void trace(scene::Scene& scene, const director::Performance& performance, std::size_t direction) {
    const grammar::Order& order = performance.tree.directions[direction].orders[0];
    const std::vector<const Step*> walks = walks_for(performance, order);
    const std::string& actor = scene.actors[order.actor].id;
    scene::Stroke stroke{.id = scene.directions[direction].id,
                         .as = walks.back()->action,
                         .on = scene::Attachment{{actor}, scene::Part::feet},
                         .speed = std::get<grammar::Command>(order.meaning).speed};
    for (const Step* walk : walks) {
        for (const scene::Curve& way : walk->ways) {
            for (const scene::Vec3& point : way.samples(point_spacing))
                stroke.points.emplace_back(point.unaryExpr(&in_thousandths));
        }
    }
    // It takes the actor over where and when the direction did, unless that is where they start.
    const double begun = in_thousandths(performance.outcomes[direction].begun);
    const scene::Vec3 ahead =
        performance.take.hips_frame(director::ActorId(order.actor), begun).rotation * scene::Vec3::UnitZ();
    const auto is_theirs = [&](const grammar::Reading& reading) { return reading.actor == order.actor; };
    if (begun > 0 || std::ranges::any_of(performance.tree.readings, is_theirs))
        stroke.when = {begun, stroke.points.front(), std::round(scene::degrees(scene::yaw_of(ahead)))};
    scene.directions.erase(scene.directions.begin() + std::ptrdiff_t(direction));
    scene.strokes.push_back(std::move(stroke));
}

}  // namespace cueline::studio
