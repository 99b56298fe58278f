#include "director/acting/stage_manager.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "director/acting/agenda.h"
#include "director/acting/speech.h"
#include "scene/entries.h"

namespace cueline::director {
namespace {

constexpr double usual_duration = 60;  // seconds for which roles run, and standing orders after all else
constexpr double glance = 0.2;         // between looks at what standing orders wait for
constexpr double thought = 0.5;        // between looks for a duty
constexpr double instant = 1e-6;

class StageManager {
public:
    StageManager(Blackboard& board, const Roles& roles)
        : board_(board),
          scene_(board.scene),
          tree_(board.performance.tree),
          roles_(roles),
          agenda_(board),
          thinks_at_(roles.size()) {}

    double run() {
        const bool has_roles = std::ranges::any_of(roles_, [](const auto& role) { return role != nullptr; });
        const double duration = scene_.duration.value_or(has_roles ? usual_duration : 0);
        board_.performance.outcomes.resize(scene_.directions.size());
        const std::vector<bool> put_off = schedule();
        board_.is_live = has_roles || !events_.empty() || !scene_.directions.empty();
        std::vector<Instruction> script = take_untimed_directions();
        rehearse(board_, put_off);
        agenda_.append(std::move(script), true);
        agenda_.proceed();
        for (curtain_ = duration; board_.is_live;) {
            call_events();
            if (!scene_.duration)
                curtain_ = std::max(curtain_, last_event_ + (agenda_.watches.empty() ? 0 : usual_duration));
            if (board_.now < curtain_) watch();
            if (board_.now < duration) hand_out_duties();
            agenda_.proceed();
            const double next = next_moment(duration);
            if (next == HUGE_VAL) break;
            board_.now = next;
        }
        close();
        return duration;
    }

private:
    struct Event {
        scene::Moment moment;
        std::string about;  ///< an id
        std::function<void()> happen;
    };

    /// Returns which motions wait for an event.
    std::vector<bool> schedule() {
        std::vector<bool> put_off(tree_.motions.size());
        std::map<std::pair<std::size_t, std::optional<double>>, std::vector<Instruction>>
            scripts;  // by actor, and takeover
        std::pair<std::size_t, std::optional<double>> key;
        for (std::size_t number = 0; number < tree_.motions.size(); ++number) {
            const grammar::Motion& motion = tree_.motions[number];
            if (motion.errand || motion.rides) continue;
            const grammar::Figure& figure = tree_.figures[motion.figure];
            if (figure.actor != key.first || figure.time) key = {figure.actor, figure.time};
            const std::optional<scene::Moment>& enters = scene_.actors[key.first].enters;
            if (!key.second && (!enters || enters->index() == 0)) continue;
            put_off[number] = true;
            scripts[key].push_back(
                {key.first, key.second ? Priority::direction : Priority::script, Drawn{number}});
        }
        for (std::size_t actor = 0; actor < scene_.actors.size(); ++actor) {
            const scene::Actor& entry = scene_.actors[actor];
            Presence& presence = board_.players[actor].presence;
            if (entry.enters) {
                presence.enters = entry.enters->index() == 0 ? std::get<double>(*entry.enters) : HUGE_VAL;
                events_.push_back({*entry.enters, entry.id, [&, script = scripts[{actor, {}}]] {
                                       presence.enters = board_.now;
                                       if (!script.empty()) agenda_.insert(script);
                                   }});
            }
            if (!entry.leaves) continue;
            events_.push_back({*entry.leaves, entry.id, [&, actor] {
                                   agenda_.dismiss(actor);
                                   presence.leaves = std::min(presence.leaves, board_.now);
                               }});
        }
        for (const auto& [whose, script] : scripts) {
            if (whose.second)
                events_.push_back({*whose.second, scene_.actors[whose.first].id,
                                   [this, script = script] { give(script); }});
        }
        for (std::size_t number = 0; number < scene_.directions.size(); ++number) {
            const scene::Direction& direction = scene_.directions[number];
            if (direction.at)
                events_.push_back({*direction.at, direction.id,
                                   [this, number] { give(instructions_of(number, Priority::direction)); }});
        }
        return put_off;
    }

    /// Bans and standing orders come into force. Returns the rest.
    std::vector<Instruction> take_untimed_directions() {
        std::vector<Instruction> script;
        std::optional<std::size_t> last_line;
        for (std::size_t number = 0; number < scene_.directions.size(); ++number) {
            if (scene_.directions[number].at) continue;
            const std::vector<grammar::Order>& orders = tree_.directions[number].orders;
            std::vector<Instruction> instructions = instructions_of(number, Priority::script);
            for (std::size_t i = 0; i < instructions.size(); ++i) {
                Instruction& each = instructions[i];
                const auto* ban = std::get_if<grammar::Ban>(&each.what);
                if ((ban != nullptr && !ban->lifts) ||
                    std::holds_alternative<grammar::StandingOrder>(each.what)) {
                    agenda_.adopt(each);
                    continue;
                }
                each.follows = orders[i].is_line ? std::exchange(last_line, script.size()) : std::nullopt;
                script.push_back(std::move(each));
            }
        }
        return script;
    }

    std::vector<Instruction> instructions_of(std::size_t number, Priority priority) {
        const grammar::Understanding& heard = tree_.directions[number];
        Outcome& outcome = board_.performance.outcomes[number];
        outcome.given = board_.now;
        if (!heard.objection.empty()) outcome.replies.push_back({heard.addressee, heard.objection});
        std::vector<Instruction> instructions;
        for (const grammar::Order& order : heard.orders) {
            Instruction instruction{order.actor, priority};
            instruction.origin = {.motion = {.node = order.node},
                                  .pins = {.id = scene_.directions[number].id,
                                           .forbid = scene_.directions[number].forbid,
                                           .delay = scene_.directions[number].delay},
                                  .direction = number};
            std::visit(
                [&]<class Meaning>(const Meaning& meaning) {
                    if constexpr (std::is_same_v<Meaning, grammar::Command>) {
                        instruction.what = Charge{meaning};
                    } else {
                        instruction.what = meaning;
                    }
                },
                order.meaning);
            if (order.is_line && !instructions.empty()) instruction.follows = instructions.size() - 1;
            instructions.push_back(std::move(instruction));
        }
        fit_speech(scene_.directions[number], instructions);
        return instructions;
    }

    /// Shares the direction's own duration, or its recording's, among what it says.
    void fit_speech(const scene::Direction& direction, std::vector<Instruction>& instructions) {
        const auto warn = [&](const std::string& what) {
            board_.performance.diagnostics.push_back(
                {.about = {direction.id},
                 .message = fmt::format("direction \"{}\": {}", direction.id, what)});
        };
        std::vector<Charge*> lines;
        double natural = 0;
        for (Instruction& instruction : instructions) {
            auto* charge = std::get_if<Charge>(&instruction.what);
            if (charge != nullptr && charge->command.action == "say")
                natural += time_to_say(lines.emplace_back(charge)->command.text);
        }
        std::optional<double> seconds = direction.duration;
        auto* deed = instructions.size() == 1 ? std::get_if<Charge>(&instructions[0].what) : nullptr;
        if (lines.empty() && seconds && deed != nullptr) instructions[0].origin.pins.duration = seconds;
        if (lines.empty() && seconds && deed == nullptr)
            warn("its duration is left out, as it says nothing, and is not a single deed");
        if (direction.sound && lines.size() != 1)
            warn("its sound is left out, as it does not say exactly one line");
        try {
            if (direction.sound && lines.size() == 1) {
                seconds = direction.duration.value_or(read_sound(scene_.folder / *direction.sound).seconds());
                lines[0]->sound = scene_.folder / *direction.sound;
            }
        } catch (const scene::FileError& error) {
            warn(fmt::format("{}; the actor's voice stands in", error.what()));
        }
        for (Charge* line : seconds ? lines : std::vector<Charge*>())
            line->command.seconds = *seconds * time_to_say(line->command.text) / natural;
    }

    void give(std::vector<Instruction> instructions) {
        const auto is_gone = [&](const Instruction& each) {
            return board_.players[each.actor].presence.leaves <= board_.now;
        };
        if (const auto gone = std::ranges::find_if(instructions, is_gone); gone != instructions.end()) {
            const scene::CastMember& member = board_.performance.stage.cast[gone->actor];
            board_.performance.diagnostics.push_back(
                {.about = {member.id},
                 .message = fmt::format("{} has left by {:.1f} s, and cannot be directed then", member.name,
                                        board_.now)});
            return;
        }
        agenda_.insert(std::move(instructions));
    }

    /// None if it is not yet known.
    std::optional<double> time_of(const scene::Moment& moment) const {
        const std::optional<scene::PlainMoment> plain = plain_moment(scene_, moment);
        if (!plain) return std::nullopt;
        if (const auto* seconds = std::get_if<double>(&plain->moment)) return *seconds;
        const std::optional<double> time = time_of(std::get<scene::Anchor>(plain->moment));
        return time ? *time + plain->delay : time;
    }

    std::optional<double> time_of(const scene::Anchor& anchor) const {
        const auto direction =
            std::size_t(std::ranges::find(scene_.directions, anchor.of, &scene::Direction::id) -
                        scene_.directions.begin());
        if (direction < scene_.directions.size()) {
            const std::optional<std::array<double, 2>> span = span_of(direction);
            if (!span || (anchor.at > 0 && agenda_.has_work_for(direction))) return std::nullopt;
            return std::lerp((*span)[0], (*span)[1], anchor.at);
        }
        std::optional<double> time;
        for (const Player& player : board_.players) {
            for (const Task& task : player.tasks) {
                const scene::Stroke* stroke = board_.stroke_of(task.step);
                if (stroke == nullptr || stroke->id != anchor.of) continue;
                const grammar::Motion& motion = board_.motion(board_.records[task.step].serves);
                const double share = (anchor.at - motion.from) / (motion.to - motion.from);
                if (share <= 0 && !time) return task.start;
                if (task.from < task.to && share >= task.from && share <= task.to + instant)
                    time = std::lerp(task.start, task.end, (share - task.from) / (task.to - task.from));
            }
        }
        return time;
    }

    std::optional<std::array<double, 2>> span_of(std::size_t direction) const {
        const std::optional<double> given = board_.performance.outcomes[direction].given;
        if (!given) return std::nullopt;
        std::array span{HUGE_VAL, *given};
        // What a standing order sets off later is no part of giving it.
        const auto stands = [](const grammar::Order& order) {
            return std::holds_alternative<grammar::StandingOrder>(order.meaning);
        };
        for (const std::size_t step : board_.steps_for(direction)) {
            if (std::ranges::all_of(tree_.directions[direction].orders, stands)) break;
            span = {std::min(span[0], board_.performance.steps[step].start),
                    std::max(span[1], board_.performance.steps[step].end)};
        }
        return std::array{std::min(span[0], span[1]), span[1]};
    }

    void call_events() {
        const auto is_due = [&](const Event& event) {
            return time_of(event.moment).value_or(HUGE_VAL) <= board_.now + instant;
        };
        for (auto due = events_.begin(); (due = std::ranges::find_if(events_, is_due)) != events_.end();) {
            const std::function<void()> happen = std::move(due->happen);
            events_.erase(due);
            happen();
            last_event_ = board_.now;
            // One direction is rehearsed before the next is heard, but what it has suspended is not yet taken
            // up.
            agenda_.proceed_with_calls();
        }
        if (board_.now == 0) last_event_ = all_quiet();
    }

    double all_quiet() const {
        double time = 0;
        for (const Player& player : board_.players) time = std::max(time, player.free_at());
        return time;
    }

    void watch() {
        const Situation now(board_, board_.now);
        std::vector<std::vector<Instruction>> set_off;
        for (Watch& each : agenda_.watches) {
            std::vector<Entity> true_of = each.order.when.subject.candidates;
            std::erase_if(true_of,
                          [&](Entity subject) { return !now.holds(each.order.when, subject, each.actor); });
            for (const Entity subject : true_of) {
                if (std::ranges::count(each.true_of, subject) > 0 ||
                    !now.is_present(actor_entity(each.actor)))
                    continue;
                std::vector<Instruction>& instructions = set_off.emplace_back();
                for (const grammar::Command& command : each.order.commands)
                    instructions.push_back({each.actor, Priority::standing_order,
                                            Charge{filled_in(command, {{"cause", subject}})}, each.origin});
                if (each.order.once) each.order.when.subject.candidates.clear();
                if (each.order.once) break;
            }
            each.true_of = std::move(true_of);
        }
        for (std::vector<Instruction>& instructions : set_off) {
            agenda_.insert(std::move(instructions));
            agenda_.proceed_with_calls();
        }
    }

    void hand_out_duties() {
        agenda_.proceed();  // what was noted on the way out of the last duty counts for the next
        for (std::size_t actor = 0; actor < roles_.size(); ++actor) {
            if (!roles_[actor] || thinks_at_[actor] > board_.now + instant || agenda_.has_work(actor) ||
                !agenda_.is_free(actor))
                continue;
            thinks_at_[actor] = board_.now + thought;
            const std::optional<Duties::Choice> choice = agenda_.duties.choose(actor, *roles_[actor]);
            if (!choice) continue;
            std::vector<Instruction> instructions;
            for (const auto& deed : choice->duty->deeds) {
                Instruction& instruction = instructions.emplace_back(
                    Instruction{actor,
                                Priority::role,
                                {},
                                {.pins = {.id = "role"}, .because = choice->duty->name},
                                choice->bindings});
                if (const auto* jotting = std::get_if<Jotting>(&deed)) instruction.what = *jotting;
                if (const auto* command = std::get_if<grammar::Command>(&deed))
                    instruction.what = Charge{filled_in(*command, choice->bindings)};
            }
            agenda_.append(std::move(instructions), false);
            agenda_.proceed();
        }
    }

    double next_moment(double duration) const {
        double next = HUGE_VAL;
        const auto consider = [&](double time) {
            next = time > board_.now + instant / 2 ? std::min(next, time) : next;
        };
        for (const Event& event : events_)
            consider(std::max(time_of(event.moment).value_or(HUGE_VAL), board_.now + instant));
        for (std::size_t actor = 0; actor < roles_.size(); ++actor) {
            const Player& player = board_.players[actor];
            const double free_at = std::max(player.free_at(), player.presence.enters);
            if (free_at >= player.presence.leaves) continue;
            if (agenda_.has_work(actor)) consider(free_at);
            if (const double thinks = std::max(free_at, thinks_at_[actor]);
                roles_[actor] && thinks < duration)
                consider(thinks);
        }
        if (!agenda_.watches.empty() && board_.now < std::min(curtain_, next < HUGE_VAL ? next : all_quiet()))
            consider(board_.now + glance);
        return next;
    }

    void close() {
        for (const Event& event : events_) {
            board_.performance.diagnostics.push_back(
                {.about = {event.about},
                 .message = fmt::format("the moment for \"{}\" never comes: it waits for \"{}\"", event.about,
                                        std::get<scene::Anchor>(event.moment).of)});
        }
        for (std::size_t number = 0; number < scene_.directions.size(); ++number) {
            Outcome& outcome = board_.performance.outcomes[number];
            const std::array span = span_of(number).value_or(std::array{0.0, 0.0});
            outcome.begun = span[0];
            outcome.done = span[1];
            outcome.is_refused = !outcome.replies.empty() && board_.steps_for(number).empty();
        }
    }

    Blackboard& board_;
    const scene::Scene& scene_;
    const grammar::ParseTree& tree_;
    const Roles& roles_;
    Agenda agenda_;
    std::vector<Event> events_;  ///< that have not yet happened
    std::vector<double> thinks_at_;
    double last_event_ = 0;
    double curtain_ = 0;  ///< when standing orders lapse
};

}  // namespace

double run_the_show(Blackboard& board, const Roles& roles) {
    return StageManager(board, roles).run();
}

}  // namespace cueline::director
