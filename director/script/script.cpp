#include "director/script/script.h"

#include <utility>

#include <fmt/format.h>

#include "director/script/directions.h"
#include "director/script/passengers.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

constexpr double usual_duration = 60;  // seconds for which roles run, and standing orders after all else
constexpr double least_pastime = 10;   // seconds, in a scene that has no duration
constexpr double glance = 0.2;         // between looks at what standing orders wait for
constexpr double thought = 0.5;        // between looks for a duty

std::vector<Request> requests_of(ActorId actor, const Duties::Choice& choice) {
    std::vector<Request> requests;
    for (const Duty::Line& line : choice.duty->lines) {
        Request& request = requests.emplace_back(Request{.actor = actor,
                                                         .priority = Priority::role,
                                                         .origin = {.kind = Origin::Kind::duty,
                                                                    .id = "role",
                                                                    .duty = choice.duty->name,
                                                                    .whereabouts = line.whereabouts},
                                                         .duty = choice.duty,
                                                         .bindings = choice.bindings});
        if (const auto* change = std::get_if<NoteChange>(&line.deed)) request.what = *change;
        if (const auto* command = std::get_if<grammar::Command>(&line.deed))
            request.what = ToldCommand{filled_in(*command, choice.bindings)};
    }
    return requests;
}

}  // namespace

Script::Script(const Show& show, Roster& roster, Log& log, RollBack roll_back)
    : show_(show),
      scene_(show.setup.scene),
      roster_(roster),
      log_(log),
      agenda_(show, roster, log, std::move(roll_back)),
      interludes_(show.setup),
      thinks_at_(show.stage().cast.size()) {}

bool Script::next_batch() {
    agenda_.close_batch();
    crowds_.reset();
    for (;;) {
        switch (step_) {
            case Step::opening:
                open();
                step_ = Step::crowd_paths;
                return true;
            case Step::crowd_paths:
                step_ = roster_.is_live ? Step::events : Step::pastimes;
                if (!has_crowds(true)) break;
                crowds_.emplace(CrowdCalls::following_their_leaders(show_));
                return true;
            case Step::events:
                // One direction is staged before the next is heard, but what it has suspended is not yet
                // taken up.
                only_inserted_ = true;
                if (give_next_event()) return true;
                watch();
                step_ = Step::standing_orders;
                break;
            case Step::standing_orders:
                if (set_off_.empty()) {
                    // Those who are free go on first: what they note on the way out of one duty counts for
                    // the next.
                    only_inserted_ = false;
                    next_thinker_ = 0;
                    step_ = Step::duties;
                } else {
                    agenda_.insert(std::move(set_off_.front()));
                    set_off_.pop_front();
                }
                return true;
            case Step::duties:
                if (!give_next_duty()) step_ = Step::clock;
                return true;
            case Step::clock:
                if (const double next = next_moment(); next < HUGE_VAL) {
                    roster_.now = next;
                    step_ = Step::events;
                } else {
                    close();
                    step_ = Step::pastimes;
                }
                break;
            case Step::pastimes:
                step_ = Step::over;
                if (!has_crowds(false)) break;
                start_pastimes();
                return true;
            case Step::over: return false;
        }
    }
}

std::optional<ActionCall> Script::next_call() {
    if (crowds_) return crowds_->next_call();
    if (drawing_) {
        if (!next_drawn_ && (next_drawn_ = drawing_->next_call()))
            agenda_.append(interludes_.take_before(*next_drawn_), true);
        if (next_drawn_) {
            std::optional<ActionCall> interlude = agenda_.next_call(false);
            return interlude ? std::move(interlude) : std::exchange(next_drawn_, std::nullopt);
        }
        drawing_.reset();
        agenda_.append(std::exchange(after_the_drawing_, {}), true);
    }
    return agenda_.next_call(only_inserted_);
}

void Script::hear(const Staged& staged) {
    if (!crowds_ || crowds_->is_drawn()) agenda_.hear(staged);
}

bool Script::has_crowds(bool that_are_drawn_for) const {
    return std::ranges::count(show_.setup.crowds, that_are_drawn_for, &CastCrowd::is_drawn_for) > 0;
}

/// Only now is it known how long the show is, and where everyone goes who might be watched. So this batch
/// comes last, and goes back to the start.
void Script::start_pastimes() {
    duration_ = std::max({duration_, all_quiet(), scene_.duration ? 0 : least_pastime});
    roster_.now = 0;
    crowds_.emplace(CrowdCalls::passing_the_time(show_, duration_));
}

/// Returns which motions wait for an event, or for a crowd's leader.
std::vector<bool> Script::list_events() {
    const grammar::ParseTree& tree = show_.setup.tree;
    std::vector<bool> put_off(tree.motions.size());
    using Key = std::pair<ActorId, std::optional<double>>;  // and the time at which a stroke takes them over
    std::map<Key, std::vector<Request>> waiting;
    Key key;
    for (std::size_t number = 0; number < tree.motions.size(); ++number) {
        const grammar::Motion& motion = tree.motions[number];
        if (motion.errand || motion.rides) continue;
        const grammar::Figure& figure = tree.figures[motion.figure];
        if (const ActorId actor(figure.actor); show_.stage()[actor].is_extra()) {
            put_off[number] = show_.stage().billed_as(actor) != actor;
            continue;
        }
        if (figure.actor != key.first || figure.time) key = {ActorId(figure.actor), figure.time};
        const std::optional<scene::Moment>& enters = scene_.actors[key.first].enters;
        const bool is_late =
            enters ? !std::holds_alternative<double>(*enters) : scene_.actors[key.first].offstage;
        if (!key.second && !is_late) continue;
        put_off[number] = true;
        waiting[key].push_back(
            {key.first, key.second ? Priority::direction : Priority::script, DrawnMotion{number}});
    }
    for (const ActorId actor : scene::ids_between<ActorId>(0, scene_.actors.size())) {
        const scene::Actor& entry = scene_.actors[actor];
        Presence& presence = roster_.actors[actor].presence;
        if (entry.offstage) presence.enters = HUGE_VAL;
        if (entry.enters) {
            const auto* seconds = std::get_if<double>(&*entry.enters);
            presence.enters = seconds != nullptr ? *seconds : HUGE_VAL;
            events_.push_back({*entry.enters, entry.id, [&, requests = waiting[{actor, {}}]] {
                                   presence.enters = roster_.now;
                                   agenda_.insert(requests);
                               }});
        }
        if (entry.offstage && !entry.enters) agenda_.follow_the_entrance(actor, waiting[{actor, {}}]);
        if (entry.leaves)
            events_.push_back({*entry.leaves, entry.id, [this, actor] { agenda_.send_off(actor); }});
    }
    for (const auto& [whose, requests] : waiting) {
        if (whose.second)
            events_.push_back({*whose.second, scene_.actors[whose.first].id,
                               [this, requests = requests] { give(requests); }});
    }
    // From the last, since that is the one that a vehicle waits for.
    const auto place = std::ssize(events_);
    for (std::size_t number = scene_.directions.size(); number-- > 0;) {
        const scene::Direction& direction = scene_.directions[number];
        if (!direction.at) continue;
        std::vector<Request> requests = requests_of(show_.setup, number, Priority::direction, log_);
        const auto* seconds = std::get_if<double>(&*direction.at);
        wait_for_passengers(show_.setup, requests, put_off, seconds != nullptr && *seconds == 0);
        events_.push_back({*direction.at, direction.id, [this, number, requests = std::move(requests)] {
                               hear_direction(number);
                               give(requests);
                           }});
    }
    std::reverse(events_.begin() + place, events_.end());
    return put_off;
}

void Script::hear_direction(std::size_t number) {
    const grammar::Understanding& heard = show_.setup.tree.directions[number];
    Outcome& outcome = agenda_.outcomes[number];
    outcome.given = roster_.now;
    if (!heard.objection.empty()) outcome.replies.push_back({ActorId(heard.addressee), heard.objection});
}

/// Of the directions that have no moment, bans and standing orders hold from the start, and the rest follows
/// the drawing, unless a cue puts it before a stroke.
void Script::open() {
    const bool has_roles = std::ranges::any_of(
        show_.setup.actors, [](const Setup::Actor& actor) { return actor.role != nullptr; });
    curtain_ = duration_ = scene_.duration.value_or(has_roles ? usual_duration : 0);
    std::vector<bool> put_off = list_events();
    roster_.is_live = has_roles || !events_.empty() || !scene_.directions.empty();

    interludes_.take_errands(put_off);
    std::vector<Request>& untimed = after_the_drawing_;
    std::optional<std::size_t> last_line;
    for (std::size_t number = 0; number < scene_.directions.size(); ++number) {
        if (scene_.directions[number].at) continue;
        hear_direction(number);
        std::vector<Request> requests = requests_of(show_.setup, number, Priority::script, log_);
        if (interludes_.take_direction(number, requests)) continue;
        std::map<std::size_t, std::size_t> places;  // of its orders, among the untimed
        for (std::size_t i = 0; i < requests.size(); ++i) {
            Request& each = requests[i];
            const auto* ban = std::get_if<grammar::Ban>(&each.what);
            if ((ban != nullptr && !ban->lifts) ||
                std::holds_alternative<grammar::StandingOrder>(each.what)) {
                agenda_.adopt(each);
                continue;
            }
            const grammar::Order& order = show_.setup.tree.directions[number].orders[i];
            if (show_.setup.sets_the_opening_mood(order)) continue;
            each.follows = order.is_line || sets_a_mood(show_.setup, order) ? last_line : std::nullopt;
            if (order.after && places.contains(*order.after)) each.follows = places.at(*order.after);
            if (order.is_line) last_line = untimed.size();
            places[i] = untimed.size();
            untimed.push_back(std::move(each));
        }
    }
    wait_for_passengers(show_.setup, untimed, put_off, true);
    drawing_.emplace(show_, roster_, put_off);
}

bool Script::is_in_the_wings(ActorId actor) const {
    const Presence& presence = roster_[actor].presence;
    return presence.leaves <= roster_.now || (presence.enters == HUGE_VAL && !scene_.actors[actor].enters);
}

void Script::give(std::vector<Request> requests) {
    agenda_.insert(std::move(requests));
    for (const ActorId actor : show_.stage().actor_ids()) {
        if (is_in_the_wings(actor) && agenda_.has_work(actor)) agenda_.call_from_the_wings(actor);
    }
}

std::optional<Span> Script::span_of(std::size_t direction) const {
    const std::optional<double> given = agenda_.outcomes[direction].given;
    if (!given) return std::nullopt;
    // What a standing order sets off later is no part of giving it.
    const auto stands = [](const grammar::Order& order) {
        return std::holds_alternative<grammar::StandingOrder>(order.meaning);
    };
    Span span{HUGE_VAL, *given};
    if (!std::ranges::all_of(show_.setup.tree.directions[direction].orders, stands)) {
        for (const StepId step : show_.graph.steps_for(direction))
            span = {std::min(span.start, show_.schedule[step].start),
                    std::max(span.end, show_.schedule[step].end)};
    }
    return Span{std::min(span.start, span.end), span.end};
}

Timeline Script::timeline() const {
    return {
        scene_,
        show_.setup.tree,
        [this](std::size_t node) {
            std::vector<director::Step> steps;
            for (const StepId id : show_.graph.steps.ids()) {
                const PlannedStep& each = show_.graph.steps[id];
                if (each.step.node == node && !each.is_dropped && !each.step.is_inserted())
                    steps.push_back(show_.timed_step(id));
            }
            return steps;
        },
        [this](ActorId actor, double time) { return show_.tracks.actors[actor].base->arriving(time).pelvis; },
        [this](std::size_t direction) { return span_of(direction); },
        [](std::size_t) { return std::optional<Span>(); },
        [this](const std::string& id) { return agenda_.has_work_for(id); }};
}

double Script::all_quiet() const {
    double time = 0;
    for (const ActorId actor : show_.stage().actor_ids()) time = std::max(time, show_.free_at(actor));
    return time;
}

bool Script::give_next_event() {
    give({});
    const Timeline so_far = timeline();
    const auto due = std::ranges::find_if(events_, [&](const Event& event) {
        return time_of(so_far, event.moment).value_or(HUGE_VAL) <= roster_.now + same_time;
    });
    if (due == events_.end()) return false;
    const std::function<void()> happen = std::move(due->happen);
    events_.erase(due);
    happen();
    last_event_ = roster_.now;
    return true;
}

void Script::watch() {
    if (roster_.now == 0) last_event_ = all_quiet();
    if (!scene_.duration)
        curtain_ = std::max(curtain_, last_event_ + (agenda_.watches.empty() ? 0 : usual_duration));
    if (roster_.now >= curtain_) return;
    const Situation now(show_, Situation::View::now);
    for (Watch& each : agenda_.watches) {
        std::vector<Entity> true_of = each.order.when.subject.candidates;
        std::erase_if(true_of,
                      [&](Entity subject) { return !now.holds(each.order.when, subject, each.actor); });
        for (const Entity subject : true_of) {
            if (std::ranges::count(each.true_of, subject) > 0 || !now.is_present(entity_of(each.actor)))
                continue;
            std::vector<Request>& requests = set_off_.emplace_back();
            for (const grammar::Command& command : each.order.commands)
                requests.push_back({each.actor, Priority::standing_order,
                                    ToldCommand{filled_in(command, {{"cause", subject}})}, each.origin});
            if (!each.order.once) continue;
            each.order.when.subject.candidates.clear();
            break;
        }
        each.true_of = std::move(true_of);
    }
}

/// Whether the actor is at a duty that another could interrupt.
bool Script::may_change_duty(ActorId actor) const {
    const std::vector<Duty>& duties = show_.setup.actors[actor].role->duties;
    const auto most_pressing = std::ranges::find_if(duties, &Duty::interrupts);
    const Duty* duty = most_pressing != duties.end() ? agenda_.duty_of(actor) : nullptr;
    return duty != nullptr && most_pressing->priority > duty->priority && show_.is_about(actor);
}

bool Script::give_next_duty() {
    while (roster_.now < duration_ && next_thinker_ < thinks_at_.size()) {
        const ActorId actor(next_thinker_++);
        const std::shared_ptr<const Role>& role = show_.setup.actors[actor].role;
        if (!role || thinks_at_[actor] > roster_.now + same_time) continue;
        const bool is_idle = !agenda_.has_work(actor) && agenda_.is_free(actor);
        if (!is_idle && !may_change_duty(actor)) continue;
        thinks_at_[actor] = roster_.now + thought;
        const std::optional<Duties::Choice> choice =
            agenda_.duties.choose(actor, *role, is_idle ? nullptr : agenda_.duty_of(actor));
        if (!choice) continue;
        is_idle ? agenda_.append(requests_of(actor, *choice), false)
                : agenda_.insert(requests_of(actor, *choice));
        return true;
    }
    return false;
}

double Script::next_moment() const {
    const double now = roster_.now;
    double next = HUGE_VAL;
    const auto consider = [&](double time) {
        next = time > now + same_time / 2 ? std::min(next, time) : next;
    };
    const Timeline so_far = timeline();
    for (const Event& event : events_)
        consider(std::max(time_of(so_far, event.moment).value_or(HUGE_VAL), now + same_time));
    for (const ActorId actor : show_.stage().actor_ids()) {
        const Presence& presence = roster_[actor].presence;
        const double free_at = std::max(show_.free_at(actor), presence.enters);
        if (agenda_.has_work(actor))
            consider(is_in_the_wings(actor)       ? agenda_.cue_in_the_wings(actor)
                     : presence.leaves < HUGE_VAL ? std::max(presence.leaves, now + same_time)
                                                  : free_at);
        if (free_at >= presence.leaves || !show_.setup.actors[actor].role) continue;
        const double thinks =
            std::max(may_change_duty(actor) ? std::min(now + thought, free_at) : free_at, thinks_at_[actor]);
        if (thinks < duration_) consider(thinks);
    }
    if (!agenda_.watches.empty() && now < std::min(curtain_, next < HUGE_VAL ? next : all_quiet()))
        consider(now + glance);
    return next;
}

void Script::close() {
    for (const Event& event : events_) {
        const auto& anchor = std::get<scene::Anchor>(event.moment);
        std::vector<std::string_view> moments;
        for (const PlannedStep& each : show_.graph.steps) {
            if (each.step.source != anchor.of) continue;
            for (const auto& moment : show_.stage()[each.step.what].moments) moments.push_back(moment.name);
        }
        log_.add(scene::warning(
            scene::Code::moment_never_comes, {event.about},
            fmt::format("the moment for \"{}\" never comes: it waits for {}\"{}\"{}", event.about,
                        anchor.moment ? "\"" + *anchor.moment + "\" in " : "", anchor.of,
                        anchor.moment ? scene::suggestion(*anchor.moment, moments) : "")));
    }
}

std::vector<Outcome> Script::outcomes() const {
    std::vector<Outcome> outcomes = agenda_.outcomes;
    for (std::size_t number = 0; number < outcomes.size(); ++number) {
        const Span span = span_of(number).value_or(Span());
        outcomes[number].begun = span.start;
        outcomes[number].done = span.end;
        outcomes[number].is_refused =
            !outcomes[number].replies.empty() && show_.graph.steps_for(number).empty();
    }
    return outcomes;
}

}  // namespace cueline::director
