#include "director/conversation.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "scene/text.h"

namespace cueline::director {
namespace {

/// "walk to the table", "open the door".
std::string told(const Performance& performance, const Step& step) {
    const std::optional<std::size_t> prop = step.target ? performance.stage.set.find_prop(*step.target) : std::nullopt;
    const std::string action = scene::spoken(step.action);
    if (!step.target) return action;
    const bool travels = !step.ways.empty() && step.action != "push";
    return fmt::format("{} {}{}", action, travels ? "to " : step.action == "sit" || step.action == "lie" ? "on " : "", prop ? performance.stage.set.props[*prop].name : *step.target);
}

}  // namespace

void add_direction(scene::Scene& scene, scene::Direction direction) {
    std::set<std::string_view> ids;
    const auto collect = [&](const auto&... lists) { (std::ranges::for_each(lists, [&](const auto& each) { ids.insert(each.id); }), ...); };
    collect(scene.actors, scene.rooms, scene.props, scene.strokes, scene.directions);
    for (std::size_t number = 1; direction.id.empty() || ids.contains(direction.id); ++number) direction.id = fmt::format("d{}", number);
    scene.directions.push_back(std::move(direction));
}

Response response_to_the_last(const scene::Scene& scene, const Performance& performance) {
    const std::string& id = scene.directions.back().id;
    const grammar::Understanding& heard = performance.tree.directions.back();
    const Outcome& outcome = performance.outcomes.back();
    Response response{.is_followed = heard.objection.empty() && !outcome.is_refused};
    const auto say = [&](std::size_t actor, const std::string& text) {
        response.lines.push_back(actor < performance.stage.cast.size() ? fmt::format("{}: {}", performance.stage.cast[actor].name, text) : text);
    };
    for (const auto& [actor, text] : outcome.replies) say(actor, text);
    const auto is_a_reply = [&](std::string_view text) {
        return std::ranges::any_of(outcome.replies, [&](const Outcome::Reply& reply) { return text.ends_with(reply.text); });
    };
    std::vector<std::string> deeds;
    for (const Step& step : performance.steps) {
        const auto serves = [&](const grammar::Order& order) { return order.node == step.node && std::holds_alternative<grammar::Command>(order.meaning); };
        if (std::ranges::none_of(heard.orders, serves)) continue;
        if (!step.text.empty()) say(step.actor, step.text);
        if (step.text.empty() && step.action != "wait" && (step.target || step.source == id)) deeds.push_back(told(performance, step));
    }
    for (const scene::Diagnostic& each : performance.diagnostics) {
        if (std::ranges::count(each.about, id) == 0) continue;
        response.has_failed |= each.severity == scene::Severity::error;
        if (is_a_reply(each.message)) continue;
        const std::string_view cannot = "cannot be done: ";
        const std::size_t at = each.message.find(cannot);
        at != each.message.npos ? say(heard.addressee, fmt::format("I can't: {}.", each.message.substr(at + cannot.size()))) : response.troubles.push_back(each.message);
    }
    if (response.has_failed && deeds.empty()) response.is_followed = false;
    if (response.lines.empty()) say(heard.addressee, "OK.");
    if (!heard.corrections.empty()) response.lines.back() += fmt::format(" (I took {}.)", scene::listed(heard.corrections));
    if (!deeds.empty()) response.lines.back() += fmt::format(" [{}]", fmt::join(deeds, ", "));
    return response;
}

}  // namespace cueline::director
