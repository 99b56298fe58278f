#include "director/script/directions.h"

#include <fmt/format.h>

#include "director/acting/speech.h"
#include "director/load/sound.h"

namespace cueline::director {
namespace {

void fit_speech(const Setup& setup, const scene::Direction& direction, std::vector<Request>& requests,
                Log& log) {
    const auto warn = [&](scene::Code code, const std::string& what) {
        log.add(
            scene::warning(code, {direction.id}, fmt::format("direction \"{}\": {}", direction.id, what)));
    };
    std::vector<ToldCommand*> lines;
    double natural = 0;
    for (Request& request : requests) {
        auto* told = std::get_if<ToldCommand>(&request.what);
        if (told != nullptr &&
            setup.actions().find(told->command.action) == setup.actions().serving(scene::Need::speaking))
            natural += time_to_say(lines.emplace_back(told)->command.text);
    }
    std::optional<double> seconds = direction.duration;
    auto* deed = requests.size() == 1 ? std::get_if<ToldCommand>(&requests[0].what) : nullptr;
    if (lines.empty() && deed != nullptr && seconds)
        (deed->command.seconds ? deed->command.seconds : deed->duration) = seconds;
    if (lines.empty() && seconds && deed == nullptr)
        warn(scene::Code::duration_unused,
             "its duration is left out, as it says nothing, and is not a single deed");
    if (direction.sound && lines.size() != 1)
        warn(scene::Code::sound_unused, "its sound is left out, as it does not say exactly one line");
    try {
        if (direction.sound && lines.size() == 1) {
            seconds =
                direction.duration.value_or(read_sound(setup.scene.folder / *direction.sound).seconds());
            lines[0]->sound = setup.scene.folder / *direction.sound;
        }
    } catch (const scene::FileError& error) {
        warn(scene::Code::unusable_file, fmt::format("{}; the actor's voice stands in", error.what()));
    }
    for (ToldCommand* line : seconds ? lines : std::vector<ToldCommand*>())
        line->command.seconds = *seconds * time_to_say(line->command.text) / natural;
}

}  // namespace

bool sets_a_mood(const Setup& setup, const grammar::Order& order) {
    const auto* command = std::get_if<grammar::Command>(&order.meaning);
    const std::optional<ActionId> action =
        command != nullptr ? setup.actions().find(command->action) : std::nullopt;
    return action && setup.stage[*action].mood;
}

std::vector<Request> requests_of(const Setup& setup, std::size_t number, Priority priority, Log& log) {
    const scene::Direction& direction = setup.scene.directions[number];
    std::vector<Request> requests;
    for (const grammar::Order& order : setup.tree.directions[number].orders) {
        Request request{.actor = ActorId(order.actor),
                        .priority = priority,
                        .origin = {.kind = Origin::Kind::direction,
                                   .id = direction.id,
                                   .node = order.node,
                                   .direction = number,
                                   .forbid = direction.forbid,
                                   .delay = direction.delay}};
        std::visit(
            [&]<class Meaning>(const Meaning& meaning) {
                if constexpr (std::is_same_v<Meaning, grammar::Command>) {
                    request.what = ToldCommand{meaning};
                } else {
                    request.what = meaning;
                }
            },
            order.meaning);
        if ((order.is_line || sets_a_mood(setup, order)) && !requests.empty())
            request.follows = requests.size() - 1;
        if (order.after) request.follows = order.after;
        requests.push_back(std::move(request));
    }
    fit_speech(setup, direction, requests, log);
    return requests;
}

}  // namespace cueline::director
