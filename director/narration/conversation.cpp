#include "director/narration/conversation.h"

#include <algorithm>

#include <fmt/format.h>

#include "director/narration/wording.h"
#include "grammar/english/listener.h"
#include "scene/entries.h"
#include "scene/text.h"

namespace cueline::director {

void add_direction(scene::Scene& scene, scene::Direction direction) {
    direction.id = fresh_id(scene, "d");
    scene.directions.push_back(std::move(direction));
}

Response response_to_the_last(const scene::Scene& scene, const Performance& performance) {
    const std::string& id = scene.directions.back().id;
    const grammar::Understanding& heard = performance.tree.directions.back();
    const Outcome& outcome = performance.outcomes.back();
    Response response{.is_followed = heard.objection.empty() && !outcome.is_refused};
    const auto say = [&](std::size_t actor, const std::string& text) {
        response.lines.push_back(actor < performance.stage.actor_count()
                                     ? fmt::format("{}: {}", performance.stage.cast[actor].name, text)
                                     : text);
    };
    for (const auto& [actor, text] : outcome.replies) say(actor, text);
    const auto is_a_reply = [&](const scene::Diagnostic& each) {
        return each.code == scene::Code::not_understood || each.code == scene::Code::passed_over ||
               std::ranges::any_of(outcome.replies,
                                   [&](const Outcome::Reply& reply) { return each.cause == reply.text; });
    };
    std::vector<std::string> deeds;
    for (const Cut& cut : performance.film.cuts) {
        if (cut.direction == scene.directions.size() - 1) deeds.push_back(performance.film.name_of(cut));
    }
    for (const Step& step : performance.steps) {
        const auto serves = [&](const grammar::Order& order) {
            return order.node == step.node && order.actor == step.actor &&
                   std::holds_alternative<grammar::Command>(order.meaning);
        };
        if (std::ranges::none_of(heard.orders, serves)) continue;
        if (!step.text.empty()) say(step.actor, step.text);
        if (step.text.empty() && is_worth_telling(performance.stage, step) &&
            (step.target || step.source == id))
            deeds.push_back(told(performance.stage, step, grammar::Tense::plain, true));
    }
    for (const scene::Diagnostic& each : performance.diagnostics) {
        if (std::ranges::count(each.about, id) == 0) continue;
        response.has_failed |= each.severity == scene::Severity::error;
        if (is_a_reply(each)) continue;
        each.code == scene::Code::cannot_be_done
            ? say(heard.addressee, fmt::format("I can't: {}.", each.cause))
            : response.troubles.push_back(each.message);
    }
    if (response.has_failed && deeds.empty()) response.is_followed = false;
    response.is_in_part = !heard.passed.empty();
    if (response.is_in_part) say(heard.addressee, grammar::apology_for(heard.passed));
    if (response.lines.empty()) say(heard.addressee, "OK.");
    if (!heard.corrections.empty())
        response.lines.back() += fmt::format(" (I took {}.)", scene::listed(heard.corrections));
    if (!deeds.empty()) response.lines.back() += fmt::format(" [{}]", fmt::join(deeds, ", "));
    return response;
}

}  // namespace cueline::director
