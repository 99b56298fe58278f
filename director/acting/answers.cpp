#include "director/acting/answers.h"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "scene/text.h"

namespace cueline::director {
namespace {

using grammar::Question;
using Sort = Entity::Sort;

constexpr std::size_t most_listed = 6;

struct Verb {
    std::string_view action;
    std::string_view past;
    std::string_view ongoing;
    std::string_view before_target = "";
};

/// Those that "-ed" and "-ing" do not make.
constexpr auto irregular = std::to_array<Verb>({{"run", "ran", "running", "to"},
                                                {"skip", "skipped", "skipping", "to"},
                                                {"sidestep", "stepped aside", "stepping aside"},
                                                {"walk_backward", "walked backward", "walking backward"},
                                                {"sit", "sat down", "sitting down", "on"},
                                                {"lie", "lay down", "lying down", "on"},
                                                {"stand", "stood up", "standing up"},
                                                {"grasp", "picked up", "picking up"},
                                                {"release", "put down", "putting down"},
                                                {"give", "handed something", "handing something", "to"},
                                                {"drink", "drank", "drinking", "from"},
                                                {"say", "spoke", "speaking", "to"},
                                                {"nod", "nodded", "nodding", "to"},
                                                {"shake", "shook a head", "shaking a head"},
                                                {"handshake", "shook hands", "shaking hands", "with"},
                                                {"bend", "bowed", "bowing", "to"},
                                                {"flip", "did a flip", "doing a flip"},
                                                {"clip", "played a clip", "playing a clip"},
                                                {"look", "looked", "looking", "at"},
                                                {"point", "pointed", "pointing", "at"},
                                                {"wave", "waved", "waving", "to"},
                                                {"turn", "turned", "turning", "to"}});

std::string capitalised(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = char(text[0] - 'a' + 'A');
    return text;
}

class Answerer {
public:
    Answerer(const Blackboard& board, std::size_t actor, const Question& question)
        : board_(board), now_(board, board.now), actor_(actor), question_(question) {}

    std::string run() const {
        using enum Question::Sort;
        switch (question_.sort) {
            case where: return whereabouts(about());
            case whether: return yes_or_no();
            case holding:
                return is(about()) + " holding " +
                       names(
                           [&](Entity each) {
                               return each.is(Sort::prop) && now_.holder_of(each.number) == about().number;
                           },
                           "nothing");
            case doing: {
                const Step* step = now_.step_of(about().number);
                return is(about()) + " " + (step != nullptr ? told(*step, false) : "doing nothing");
            }
            case did:
                return last_deed() != nullptr
                           ? fmt::format("yes, {} {}", subject(about()), told(*last_deed(), true))
                           : fmt::format("no, {} did not", subject(about()));
            case history: return story();
            case why: return reason();
            case who:
                return names(
                    [&](Entity each) {
                        return each.is(Sort::actor) &&
                               (question_.condition
                                    ? fits(each)
                                    : now_.room_of(each) == now_.room_of(actor_entity(actor_)));
                    },
                    "nobody");
            case holder:
                return names(
                    [&](Entity each) {
                        return each.is(Sort::actor) && about().is(Sort::prop) &&
                               now_.holder_of(about().number) == each.number;
                    },
                    "nobody");
            case contents:
                return names(
                    [&](Entity each) {
                        return each != actor_entity(actor_) &&
                               (question_.about ? now_.is_in(each, about())
                                                : now_.room_of(each) == now_.room_of(actor_entity(actor_)));
                    },
                    "nothing");
            case count: {
                const auto number =
                    std::ranges::count_if(now_.matching(*question_.about, actor_),
                                          [&](Entity each) { return !question_.condition || fits(each); });
                return number == 0   ? "there are none"
                       : number == 1 ? "there is one"
                                     : fmt::format("there are {}", number);
            }
            case name: break;
        }
        return "I am " + now_.name_of(actor_entity(actor_));
    }

private:
    /// One who has left can still be asked about.
    Entity single(const grammar::Referent& referent) const {
        return referent.candidates.size() == 1 && referent.pick != grammar::Referent::Pick::held
                   ? referent.candidates[0]
                   : now_.resolve(referent, actor_);
    }
    Entity about() const { return single(*question_.about); }
    bool fits(Entity entity) const { return now_.holds(*question_.condition, entity, actor_); }
    std::string subject(Entity entity) const {
        return entity == actor_entity(actor_) ? "I" : now_.name_of(entity);
    }
    std::string is(Entity entity) const {
        return subject(entity) + (entity == actor_entity(actor_) ? " am" : " is");
    }

    template <class Test>
    std::string names(Test test, const std::string& none) const {
        std::vector<std::string> found;
        for (const Entity each : now_.everything()) {
            if (test(each)) found.push_back(now_.name_of(each));
        }
        if (const std::size_t count = found.size(); count > most_listed + 1) {
            found.resize(most_listed);
            found.push_back(fmt::format("{} more", count - most_listed));
        }
        return found.empty() ? none : scene::listed(found);
    }

    std::string whereabouts(Entity entity) const {
        if (!now_.is_present(entity)) return is(entity) + " not here";
        if (const auto holder = entity.is(Sort::prop) ? now_.holder_of(entity.number) : std::nullopt)
            return is(actor_entity(*holder)) + " holding " + now_.name_of(entity);
        std::vector<Entity> landmarks = now_.everything();
        std::erase_if(landmarks, [&](Entity each) {
            return each == entity || each == actor_entity(actor_) ||
                   (each.is(Sort::prop) && board_.world.set().props[each.number].kind->is("portable"));
        });
        const std::optional<std::size_t> room = entity.is(Sort::room) ? std::nullopt : now_.room_of(entity);
        std::vector<std::string> parts;
        if (room)
            parts.push_back(fmt::format("{} {}", board_.world.set().rooms[*room].walls ? "in" : "on",
                                        now_.name_of({Sort::room, *room})));
        if (!landmarks.empty()) {
            const Entity nearest =
                std::ranges::min(landmarks, {}, [&](Entity each) { return now_.gap(entity, each); });
            if (now_.is_near(entity, nearest))
                parts.push_back((now_.is_in(entity, nearest) ? "on " : "near ") + now_.name_of(nearest));
            if (parts.empty())
                parts.push_back(
                    fmt::format("{:.0f} metres from {}", now_.gap(entity, nearest), now_.name_of(nearest)));
        }
        return is(entity) + " " +
               (parts.empty() ? "out in the open" : fmt::to_string(fmt::join(parts, ", ")));
    }

    std::string yes_or_no() const {
        const grammar::Condition& condition = *question_.condition;
        const grammar::Referent& whom = condition.subject;
        const auto test = [&](Entity each) { return fits(each); };
        if (whom.pick == grammar::Referent::Pick::any)
            return std::ranges::any_of(now_.matching(whom, actor_), test) ? "yes" : "no";
        if (whom.pick == grammar::Referent::Pick::every)
            return std::ranges::all_of(now_.matching(whom, actor_), test) ? "yes" : "no";
        const Entity entity = single(whom);
        std::string verdict = fits(entity) ? "yes" : "no";
        for (const grammar::Quality& quality : condition.qualities) {
            const scene::Kind& kind = *board_.world.set().props[entity.number].kind;
            if (!kind.state.contains(quality.key)) continue;
            const auto opposite = kind.opposites.find(quality.key);
            const bool is_true = now_.has(entity, {quality.key, true});
            return fmt::format("{}, {} {}", verdict, is(entity),
                               is_true                            ? quality.key
                               : opposite != kind.opposites.end() ? opposite->second.at(0)
                                                                  : "not " + quality.key);
        }
        return verdict;
    }

    /// "opened the door", or "opening the door".
    std::string told(const Step& step, bool is_past) const {
        std::string words;
        std::string before_target = scene::named<motionlib::Gait>(step.action) ? "to" : "";
        if (const auto verb = std::ranges::find(irregular, step.action, &Verb::action);
            verb != irregular.end()) {
            words = is_past ? verb->past : verb->ongoing;
            before_target = verb->before_target;
        } else {
            words = scene::spoken(step.action);
            const std::size_t end = std::min(words.find(' '), words.size());
            const std::size_t silent = words[end - 1] == 'e' ? 1 : 0;
            words.replace(end - silent, silent, is_past ? "ed" : "ing");
        }
        std::vector<Entity> all = now_.everything();
        for (std::size_t room = 0; room < board_.world.set().rooms.size(); ++room)
            all.push_back({Sort::room, room});
        for (const Entity each : step.target ? all : std::vector<Entity>()) {
            if (now_.is_deed(step, step.action, grammar::Referent{.candidates = {each}}))
                return fmt::format("{} {}{}{}", words, before_target, before_target.empty() ? "" : " ",
                                   now_.name_of(each));
        }
        return words;
    }

    /// The actor's history, in order.
    std::vector<const Step*> deeds() const {
        std::vector<const Step*> found;
        for (const Task& task : board_.players[about().number].tasks) {
            const Step* step = &board_.performance.steps[task.step];
            if (task.start < board_.now - 1e-3 && (found.empty() || found.back() != step))
                found.push_back(step);
        }
        return found;
    }

    static bool is_worth_telling(const Step* step) { return step->action != "wait" && step->action != "say"; }

    const Step* last_deed() const {
        const std::vector<const Step*> all = deeds();
        const std::optional<grammar::Command>& deed = question_.deed;
        for (const Step* step : std::views::reverse(all)) {
            if (deed && deed->goal && !step->target) continue;
            if (deed ? now_.is_deed(*step, deed->goal ? deed->action : deed->gait.value_or(deed->action),
                                    deed->object ? deed->object : deed->goal)
                     : is_worth_telling(step))
                return step;
        }
        return nullptr;
    }

    std::string story() const {
        std::vector<std::string> parts;
        for (const Step* step : deeds()) {
            if (is_worth_telling(step) && (step->target || step->source != "planner"))
                parts.push_back(told(*step, true));
        }
        parts.erase(parts.begin(), parts.end() - std::ptrdiff_t(std::min(parts.size(), most_listed)));
        return parts.empty() ? "nothing yet" : subject(about()) + " " + scene::listed(parts);
    }

    std::string reason() const {
        const Step* step = last_deed();
        if (step == nullptr) return subject(about()) + " did not";
        const std::size_t serves = board_.records[std::size_t(step - board_.performance.steps.data())].serves;
        const Improvisation* made = board_.improvisation(serves);
        const std::string deed = subject(about()) + " " + told(*step, true);
        if (made != nullptr && !made->direction) return fmt::format("{} as a duty: {}", deed, made->because);
        if (made == nullptr)
            return fmt::format(
                "{} because {}", deed,
                step->because.empty() ? "stroke " + step->source + " was drawn" : step->because);
        return fmt::format("{} {} \"{}\"", deed,
                           step->source == "planner" ? "in order to carry out" : "because of the direction",
                           board_.scene.directions[*made->direction].text);
    }

    const Blackboard& board_;
    Situation now_;
    std::size_t actor_;
    const Question& question_;
};

}  // namespace

std::string answer(const Blackboard& board, std::size_t actor, const Question& question) {
    return capitalised(Answerer(board, actor, question).run()) + ".";
}

}  // namespace cueline::director
