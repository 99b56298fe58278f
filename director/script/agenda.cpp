#include "director/script/agenda.h"

#include <utility>

#include <fmt/format.h>

#include "director/narration/answers.h"
#include "director/script/calls.h"
#include "director/state/bans.h"
#include "director/state/limb_claims.h"

namespace cueline::director {
namespace {

constexpr double turn_taking = 0.25;   // seconds between two speakers' lines
constexpr double longest_gesture = 3;  // seconds for which a limb has to be spare

bool is_a_deed(const Request& request) {
    return std::holds_alternative<DrawnMotion>(request.what) ||
           std::holds_alternative<ToldCommand>(request.what);
}

/// Whether it has to wait until the actor has really done all that comes before it.
bool needs_the_moment(const Request& request) {
    return !is_a_deed(request) || request.priority == Priority::role;
}

}  // namespace

Agenda::Agenda(const Show& show, Roster& roster, Log& log, RollBack roll_back)
    : duties(show),
      outcomes(show.setup.scene.directions.size()),
      show_(show),
      roster_(roster),
      log_(log),
      roll_back_(std::move(roll_back)),
      queues_(show.stage().cast.size()) {}

std::vector<RequestId> Agenda::enrol(std::vector<Request> requests) {
    std::vector<RequestId> ids;
    const std::size_t first = requests_.size();
    for (Request& request : requests) {
        request.origin.request = ids.emplace_back(requests_.size());
        if (request.follows) *request.follows += first;
        if (const auto* drawn = std::get_if<DrawnMotion>(&request.what))
            request_of_motion_[drawn->motion] = ids.back();
        requests_.push_back({std::move(request)});
    }
    return ids;
}

void Agenda::append(std::vector<Request> requests, bool at_once) {
    for (const RequestId id : enrol(std::move(requests))) {
        Queue& queue = queues_[requests_[id].actor];
        queue.pending.push_back(id);
        queue.goes_on |= at_once;
    }
}

/// A motion of the first batch has no request until it is interrupted. One that rides goes with its path.
RequestId Agenda::request_for_motion(const ActionCall& call, const Undone& undone) {
    const std::vector<grammar::Motion>& motions = show_.setup.tree.motions;
    const std::size_t carrier =
        call.drawn->rides ? call.drawn->rides->motion : std::size_t(call.drawn - motions.data());
    if (!request_of_motion_.contains(carrier)) enrol({{.actor = call.actor, .what = DrawnMotion{carrier}}});
    const RequestId id = request_of_motion_.at(carrier);
    if (!show_.graph.steps[undone.step].step.is_inserted() && motions[carrier].travels &&
        !motions[carrier].flies)
        std::get<DrawnMotion>(requests_[id].what).done =
            call.drawn->rides ? call.drawn->rides->share : undone.done;
    return id;
}

void Agenda::suspend(ActorId actor, double time) {
    const std::vector<Undone> all = roll_back_(actor, time);
    for (const Undone& undone : std::views::reverse(all)) {
        Presence& presence = roster_.actors[show_.graph.steps[undone.step].step.actor].presence;
        if (presence.leaves > time) presence.leaves = HUGE_VAL;
        // One who was only stepping aside has nothing to take up again.
        if (show_.graph.steps[undone.step].makes_room) continue;
        const ActionCall& call = show_.graph.call_of(undone.step);
        const std::optional<RequestId> id =
            call.drawn != nullptr ? request_for_motion(call, undone) : call.origin.request;
        if (!id) continue;
        std::deque<RequestId>& pending = queues_[requests_[*id].actor].pending;
        std::erase(pending, *id);
        pending.push_front(*id);
        requests_[*id].is_pending = true;
    }
}

/// What somebody was only going to do to a thing does not keep it from one who is told to use it now.
void Agenda::clear_the_way(const grammar::Command& command, ActorId actor) {
    for (const Entity thing : command.object ? command.object->candidates : std::vector<Entity>()) {
        for (const ActorId other : queues_.ids()) {
            const std::vector<Task>& tasks = show_.graph.lanes[other].tasks;
            const auto use = std::ranges::find_if(tasks, [&](const Task& task) {
                return task.prop && task.prop == thing.prop() &&
                       show_.schedule[task.step].start > show_.now();
            });
            if (other != actor && use != tasks.end()) suspend(other, show_.schedule[use->step].start);
        }
    }
}

/// An answer or a gesture with a limb to spare interrupts nothing.
bool Agenda::is_laid_over(const Request& request) const {
    const double now = show_.now();
    if (!roster_[request.actor].presence.at(now) || request.priority == Priority::role) return false;
    const auto* told = std::get_if<ToldCommand>(&request.what);
    if (told == nullptr) return !is_a_deed(request);
    const std::optional<scene::Limbs> limbs = limbs_to_overlay(
        show_.stage(), outline_of(show_.setup, request, told->command), show_.world.actors[request.actor]);
    return limbs && show_.free_at(request.actor) > now + 0.05 &&
           std::ranges::none_of(show_.graph.lanes[request.actor].tasks, [&](const Task& task) {
               return show_.schedule[task].end > now &&
                      show_.schedule[task].start < now + longest_gesture * told->command.times &&
                      (show_.graph.step_of(task).limbs & *limbs).any();
           });
}

void Agenda::insert(std::vector<Request> requests) {
    std::map<ActorId, std::vector<RequestId>> by_actor;
    for (const RequestId id : enrol(std::move(requests))) by_actor[requests_[id].actor].push_back(id);
    for (const auto& [actor, ids] : by_actor) {
        if (by_actor.size() == 1 &&
            std::ranges::all_of(ids, [&](RequestId id) { return is_laid_over(requests_[id]); })) {
            // A new ban has what is under way planned again.
            const auto is_a_ban = [&](RequestId id) {
                return std::holds_alternative<grammar::Ban>(requests_[id].what);
            };
            if (std::ranges::any_of(ids, is_a_ban)) suspend(actor, show_.now());
            for (const RequestId id : ids) {
                if (id != ids[0]) requests_[id].follows = id - 1;
                overlaid_.push_back(id);
            }
            continue;
        }
        Queue& queue = queues_[actor];
        const Priority priority = requests_[ids[0]].priority;
        if (priority_of(queue) <= priority || is_free(actor)) {
            suspend(actor, show_.now());
            queue.goes_on = true;
        }
        for (const RequestId id : ids) {
            const auto* told = std::get_if<ToldCommand>(&requests_[id].what);
            if (told == nullptr) continue;
            if (priority != Priority::role) clear_the_way(told->command, actor);
            if (show_.stage()[outline_of(show_.setup, requests_[id], told->command).asked].effects.cancels) {
                suspend(actor, show_.now());
                cancel_work_of(actor);
            }
        }
        const auto place = std::ranges::find_if(
            queue.pending, [&](RequestId id) { return requests_[id].priority <= priority; });
        queue.pending.insert(place, ids.begin(), ids.end());
    }
}

void Agenda::cancel_work_of(ActorId actor) {
    for (const RequestId id : std::exchange(queues_[actor].pending, {})) {
        requests_[id].is_pending = false;
        requests_[id].last_task = task_before(requests_[id]);
    }
    duties.release_claims(actor);
}

void Agenda::drop_work_of(ActorId actor) {
    const scene::CastMember& member = show_.stage()[actor];
    for (const RequestId id : queues_[actor].pending) {
        const Request& request = requests_[id];
        if (request.priority == Priority::role) continue;
        const auto* drawn = std::get_if<DrawnMotion>(&request.what);
        const auto* told = std::get_if<ToldCommand>(&request.what);
        const std::string& source =
            drawn != nullptr ? show_.setup.scene.strokes[show_.setup.tree.motions[drawn->motion].stroke].id
                             : request.origin.id;
        const std::string what =
            drawn != nullptr ? fmt::format("{}stroke \"{}\"", drawn->done > 0 ? "the rest of " : "", source)
            : told == nullptr
                ? fmt::format("direction \"{}\"", source)
                : fmt::format("\"{}\" in direction \"{}\"",
                              told->command.text.empty() ? told->command.action : told->command.text, source);
        log_.add(scene::warning(
            scene::Code::dropped_on_exit, {source, member.id},
            fmt::format("{} is dropped: {} has {} by {:.1f} s", what, member.name,
                        roster_[actor].presence.enters < HUGE_VAL ? "left" : "not entered", show_.now())));
    }
    cancel_work_of(actor);
}

double Agenda::cue_in_the_wings(ActorId actor) const {
    const Entry& next = requests_[queues_[actor].pending.front()];
    const std::optional<TaskId> before = task_before(next);
    return is_waiting(next) ? HUGE_VAL
                            : std::max(before ? show_.schedule[*before].end : 0, show_.now() + same_time);
}

void Agenda::call_from_the_wings(ActorId actor) {
    Presence& presence = roster_.actors[actor].presence;
    std::deque<RequestId>& pending = queues_[actor].pending;
    for (; !pending.empty(); pending.pop_front()) {
        const Request& next = requests_[pending.front()];
        const auto* told = std::get_if<ToldCommand>(&next.what);
        const bool enters =
            told != nullptr &&
            show_.stage()[outline_of(show_.setup, next, told->command).action].motion.generator ==
                scene::Generator::enter;
        if (!enters && (told == nullptr || !told->command.is_unseen)) break;
        if (cue_in_the_wings(actor) > show_.now() + same_time) return;
        if (!enters) {
            overlaid_.push_back(pending.front());
            continue;
        }
        if (presence.leaves < HUGE_VAL) presence.absences.push_back({presence.leaves, show_.now()});
        presence.enters = std::min(presence.enters, show_.now());
        presence.leaves = HUGE_VAL;
        const std::vector<RequestId> drawn = enrol(std::exchange(queues_[actor].after_entering, {}));
        pending.insert(pending.begin() + 1, drawn.begin(), drawn.end());
        queues_[actor].goes_on = true;
        return;
    }
    drop_work_of(actor);
}

void Agenda::send_off(ActorId actor) {
    suspend(actor, show_.now());
    drop_work_of(actor);
    double& leaves = roster_.actors[actor].presence.leaves;
    leaves = std::min(leaves, show_.now());
}

void Agenda::adopt(const Request& request) {
    if (const auto* order = std::get_if<grammar::StandingOrder>(&request.what)) {
        // "When Bob enters" waits for a change; "if the door is open" does not.
        Watch& watch = watches.emplace_back(Watch{request.actor, *order, request.origin});
        using enum grammar::Condition::Test;
        if (order->when.test != quality && order->when.test != holds)
            watch.true_of = order->when.subject.candidates;
        return;
    }
    const auto& ban = std::get<grammar::Ban>(request.what);
    std::vector<grammar::Command>& bans = roster_.actors[request.actor].bans;
    if (!ban.lifts) return bans.push_back(*ban.deed);
    const auto is_lifted = [&](const grammar::Command& deed) {
        return !ban.deed || is_alike(show_.stage(), *ban.deed, deed);
    };
    std::erase_if(bans, is_lifted);
    std::erase_if(watches, [&](const Watch& watch) {
        return watch.actor == request.actor && std::ranges::any_of(watch.order.commands, is_lifted);
    });
}

bool Agenda::is_free(ActorId actor) const {
    return roster_[actor].presence.at(show_.now()) && show_.graph.lanes[actor].batch().empty() &&
           show_.free_at(actor) <= show_.now() + same_time;
}

bool Agenda::has_work_for(const std::string& id) const {
    return std::ranges::any_of(queues_, [&](const Queue& queue) {
        return std::ranges::any_of(queue.pending, [&](RequestId each) {
            const auto* drawn = std::get_if<DrawnMotion>(&requests_[each].what);
            return id == (drawn != nullptr
                              ? show_.setup.scene.strokes[show_.setup.tree.motions[drawn->motion].stroke].id
                              : requests_[each].origin.id);
        });
    });
}

const Duty* Agenda::duty_of(ActorId actor) const {
    const Queue& queue = queues_[actor];
    const Duty* duty = queue.doing && !is_free(actor) ? requests_[*queue.doing].duty : nullptr;
    if (duty == nullptr || queue.pending.empty()) return duty;
    const Duty* next = requests_[queue.pending.front()].duty;
    return next == nullptr || next->priority > duty->priority ? next : duty;
}

bool Agenda::is_ready(ActorId actor) const {
    const Queue& queue = queues_[actor];
    if (queue.pending.empty()) return false;
    const Request& next = requests_[queue.pending.front()];
    if (is_waiting(next) || roster_[actor].presence.leaves < HUGE_VAL) return false;
    if (const auto* drawn = std::get_if<DrawnMotion>(&next.what)) {
        const auto is_pending = [&](std::size_t motion) {
            return request_of_motion_.contains(motion) && requests_[request_of_motion_.at(motion)].is_pending;
        };
        if (std::ranges::any_of(show_.setup.tree.motions[drawn->motion].after, is_pending)) return false;
    }
    if (is_free(actor)) return true;
    // What was suspended waits until what suspended it is really over.
    const bool is_of_a_piece =
        show_.graph.lanes[actor].batch().empty() || next.priority == priority_of(queue);
    return queue.goes_on && is_of_a_piece && !needs_the_moment(next) &&
           roster_[actor].presence.enters < HUGE_VAL && std::ranges::count(leaving_, actor) == 0;
}

std::optional<RequestId> Agenda::take_next(bool only_inserted) {
    std::deque<RequestId>* oldest = overlaid_.empty() ? nullptr : &overlaid_;
    current_is_overlaid_ = oldest != nullptr;
    for (const ActorId actor : queues_.ids()) {
        Queue& queue = queues_[actor];
        if (!current_is_overlaid_ && (queue.goes_on || !only_inserted) && is_ready(actor) &&
            (oldest == nullptr || queue.pending.front() < oldest->front()))
            oldest = &queue.pending;
    }
    if (oldest == nullptr) return std::nullopt;
    const RequestId id = oldest->front();
    oldest->pop_front();
    return id;
}

/// "Every" becomes one request for each, in an order that keeps the way short.
bool Agenda::take_apart(const Request& request) {
    using Pick = grammar::Referent::Pick;
    const grammar::Command& command = std::get<ToldCommand>(request.what).command;
    const auto party = command.object && command.object->pick == Pick::every ? &grammar::Command::object
                                                                             : &grammar::Command::goal;
    if (!(command.*party) || (command.*party)->pick != Pick::every) return false;
    const Situation world(show_);
    std::vector<Entity> left = world.matching(*(command.*party), request.actor);
    if (left.empty())
        throw grammar::Objection{fmt::format("I don't see \"{}\" anywhere now.", (command.*party)->words)};
    std::vector<Request> parts;
    for (Entity last = entity_of(request.actor); !left.empty(); std::erase(left, last)) {
        last = std::ranges::min(left, {}, [&](Entity each) { return world.gap(last, each); });
        Request& part = parts.emplace_back(request);
        part.follows.reset();
        std::get<ToldCommand>(part.what).command.*
            party = {.candidates = {last}, .words = world.name_of(last)};
    }
    const std::vector<RequestId> ids = enrol(std::move(parts));
    std::deque<RequestId>& pending = current_is_overlaid_ ? overlaid_ : queues_[request.actor].pending;
    pending.insert(pending.begin(), ids.begin(), ids.end());
    return true;
}

/// None for one that needs no staging, and has been dealt with. Throws grammar::Objection.
std::optional<ActionCall> Agenda::call_for(Entry& request) {
    if (const auto* question = std::get_if<grammar::Question>(&request.what)) {
        const std::string text = answer(show_, request.actor, *question);
        outcomes[*request.origin.direction].replies.push_back({request.actor, text});
        request.what =
            ToldCommand{{.action = show_.stage()[show_.setup.actions().serving(scene::Need::speaking)].name,
                         .text = text}};
    }
    if (const auto* drawn = std::get_if<DrawnMotion>(&request.what))
        return call_for_motion(show_.setup, request.actor, *drawn);
    if (std::holds_alternative<ToldCommand>(request.what))
        return take_apart(request) ? std::nullopt : std::optional(call_for_command(show_, request));
    if (const auto* change = std::get_if<NoteChange>(&request.what)) {
        duties.change_notes(*change, request.bindings);
    } else {
        adopt(request);
    }
    return std::nullopt;
}

std::optional<TaskId> Agenda::task_before(const Entry& request) const {
    return request.follows ? requests_[*request.follows].last_task : std::nullopt;
}

std::optional<ActionCall> Agenda::next_call(bool only_inserted) {
    if (making_way_) return std::exchange(making_way_, std::nullopt);
    while (const std::optional<RequestId> id = take_next(only_inserted)) {
        Entry& request = requests_[*id];
        Staged staged;
        try {
            if (std::optional<ActionCall> call = call_for(request)) {
                current_ = id;
                call->layer = current_is_overlaid_ ? Layer::overlaid : Layer::in_turn;
                call->after = task_before(request);
                call->gap =
                    call->after && requests_[*request.follows].actor != request.actor ? turn_taking : 0;
                return call;
            }
        } catch (const grammar::Objection& objection) {
            staged = {objection.reply,
                      {cannot_be_done(show_.setup, {.actor = request.actor, .origin = request.origin},
                                      objection.reply)}};
            log_.add(staged.diagnostics);
        }
        finish(request, staged);
    }
    return std::nullopt;
}

void Agenda::hear(const Staged& staged) {
    log_.add(staged.diagnostics);
    if (current_) finish(requests_[*std::exchange(current_, std::nullopt)], staged);
}

void Agenda::finish(Entry& request, const Staged& staged) {
    const ActorId actor = request.actor;
    request.is_pending = false;
    request.last_task = staged.last_task ? staged.last_task : task_before(request);
    if (staged.refusal && request.origin.direction)
        outcomes[*request.origin.direction].replies.push_back({actor, *staged.refusal});
    if (staged.exits) leaving_.push_back(actor);
    auto* told = std::get_if<ToldCommand>(&request.what);
    if (told != nullptr) told->destination = staged.destination;
    if (current_is_overlaid_) return;

    Queue& queue = queues_[actor];
    queue.doing = request.origin.request;
    queue.goes_on = true;
    if (request.duty != nullptr && has_errors(staged.diagnostics)) {
        duties.put_off(actor, *request.duty);
        std::erase_if(queue.pending, [&](RequestId id) { return requests_[id].duty == request.duty; });
    }
    if (told != nullptr && staged.last_task && queue.pending.empty() &&
        !may_stand(show_, actor, show_.world.actors[actor].mark.at)) {
        const ActionId action = show_.setup.actions().serving(scene::Need::making_way);
        making_way_ = {.action = action, .asked = action, .actor = actor, .origin = request.origin};
    }
}

void Agenda::close_batch() {
    for (Queue& queue : queues_) queue.goes_on = false;
    for (const ActorId actor : std::exchange(leaving_, {}))
        roster_.actors[actor].presence.leaves = std::max(show_.now(), show_.free_at(actor));
}

}  // namespace cueline::director
