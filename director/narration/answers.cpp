#include "director/narration/answers.h"

#include <fmt/format.h>

#include "director/narration/wording.h"
#include "director/state/situation.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using grammar::Question;
using grammar::Tense;

constexpr std::size_t most_listed = 6;

class Answerer {
public:
    Answerer(const Show& show, ActorId actor, const Question& question)
        : show_(show), now_(show, Situation::View::now), actor_(actor), question_(question) {}

    std::string run() const {
        using enum Question::Sort;
        switch (question_.sort) {
            case where: return whereabouts(about());
            case whether: return yes_or_no();
            case holding:
                return is(about()) + " holding " +
                       names([&](Entity each) { return now_.holder_of(each) == about().actor().value(); },
                             "nothing");
            case doing: {
                const Step* step = now_.step_of(about().actor().value());
                return is(about()) + " " +
                       (step != nullptr ? told_of(*step, Tense::ongoing) : "doing nothing");
            }
            case did:
                return last_deed() ? fmt::format("yes, {} {}", subject(about()),
                                                 told_of(step_of(*last_deed()), Tense::past))
                                   : fmt::format("no, {} did not", subject(about()));
            case history: return story();
            case why: return reason();
            case who:
                return names(
                    [&](Entity each) {
                        return each.actor() &&
                               (question_.condition ? fits(each)
                                                    : now_.room_of(each) == now_.room_of(entity_of(actor_)));
                    },
                    "nobody");
            case holder:
                return names(
                    [&](Entity each) { return each.actor() && now_.holder_of(about()) == each.actor(); },
                    "nobody");
            case contents:
                return names(
                    [&](Entity each) {
                        return each != entity_of(actor_) &&
                               (question_.about ? now_.is_in(each, about())
                                                : now_.room_of(each) == now_.room_of(entity_of(actor_)));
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
        return "I am " + now_.name_of(entity_of(actor_));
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
        return entity == entity_of(actor_) ? "I" : now_.name_of(entity);
    }
    std::string is(Entity entity) const {
        return subject(entity) + (entity == entity_of(actor_) ? " am" : " is");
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
        if (const auto holder = now_.holder_of(entity))
            return is(entity_of(*holder)) + " holding " + now_.name_of(entity);
        std::vector<Entity> landmarks = now_.everything();
        std::erase_if(landmarks, [&](Entity each) {
            return each == entity || each == entity_of(actor_) ||
                   (each.prop() && show_.stage()[*each.prop()].kind->is("portable"));
        });
        const std::optional<RoomId> room = entity.room() ? std::nullopt : now_.room_of(entity);
        std::vector<std::string> parts;
        if (room)
            parts.push_back(fmt::format("{} {}", show_.stage()[*room].walls ? "in" : "on",
                                        now_.name_of(entity_of(*room))));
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
            if (!entity.prop()) break;
            const scene::Kind& kind = *show_.stage()[*entity.prop()].kind;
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

    std::string told_of(const Step& step, Tense tense) const {
        return told(show_.stage(), step, tense, about() == entity_of(actor_));
    }

    /// The actor's history, in order.
    std::vector<StepId> deeds() const {
        std::vector<StepId> found;
        for (const Task& task : show_.graph.lanes[about().actor().value()].tasks) {
            if (show_.schedule[task].start < show_.now() - 1e-3 &&
                (found.empty() || found.back() != task.step))
                found.push_back(task.step);
        }
        return found;
    }

    const Step& step_of(StepId id) const { return show_.graph.steps[id].step; }

    /// A step with both a prop and a person has the person as its target.
    bool is_the_deed(StepId id, const grammar::Command& deed) const {
        const std::string& action = deed.goal ? deed.action : deed.gait ? *deed.gait : deed.action;
        const ActionCall& call = show_.graph.call_of(id);
        const bool has_the_prop =
            deed.object && call.prop && call.partner() &&
            std::ranges::count(deed.object->candidates, grammar::entity_of(*call.prop)) > 0;
        return now_.is_deed(step_of(id), action, deed.object && !has_the_prop ? deed.object : deed.goal);
    }

    std::optional<StepId> last_deed() const {
        const std::vector<StepId> all = deeds();
        const std::optional<grammar::Command>& deed = question_.deed;
        for (const StepId id : std::views::reverse(all)) {
            const Step& step = step_of(id);
            if (deed && deed->goal && !step.target) continue;
            if (deed ? is_the_deed(id, *deed) : is_worth_telling(show_.stage(), step)) return id;
        }
        return std::nullopt;
    }

    std::string story() const {
        std::vector<std::string> parts;
        for (const StepId id : deeds()) {
            const Step& step = step_of(id);
            if (is_worth_telling(show_.stage(), step) && (step.target || !step.is_inserted()))
                parts.push_back(told_of(step, Tense::past));
        }
        parts.erase(parts.begin(), parts.end() - std::ptrdiff_t(std::min(parts.size(), most_listed)));
        return parts.empty() ? "nothing yet" : subject(about()) + " " + scene::listed(parts);
    }

    std::string reason() const {
        const std::optional<StepId> id = last_deed();
        if (!id) return subject(about()) + " did not";
        const Step& step = step_of(*id);
        const Origin& origin = show_.graph.call_of(*id).origin;
        const std::string deed = subject(about()) + " " + told_of(step, Tense::past);
        if (origin.kind == Origin::Kind::duty) return fmt::format("{} as a duty: {}", deed, origin.duty);
        if (origin.kind == Origin::Kind::stroke)
            return fmt::format("{} because {}", deed,
                               step.because.empty() ? origin.told() + " was drawn" : step.because);
        return fmt::format("{} {} \"{}\"", deed,
                           step.is_inserted() ? "in order to carry out" : "because of the direction",
                           show_.setup.scene.directions[*origin.direction].text);
    }

    const Show& show_;
    Situation now_;
    ActorId actor_;
    const Question& question_;
};

}  // namespace

std::string answer(const Show& show, ActorId actor, const Question& question) {
    return scene::capitalised(Answerer(show, actor, question).run()) + ".";
}

}  // namespace cueline::director
