#include "director/film/highlights.h"

#include <utility>

#include "director/film/cameras.h"
#include "director/film/subjects.h"
#include "grammar/english/orders.h"

namespace cueline::director::filming {
namespace {

using scene::Generator;
using Sort = Highlight::Sort;

// Seconds.
constexpr double longest_breath = 1.2;  // between the lines of one speech
constexpr double longest_silence = 8;   // in one conversation
constexpr double quick_line = 1.4;
constexpr double reaction_length = 1.9;
constexpr double longest_unbroken = 5.5;  // of one thing, before somebody is seen to take it in
constexpr double look_at_a_journey = 0.25;
constexpr double time_in_the_wings = 6;

constexpr double running_pace = 2.2;  // metres a second
constexpr double arms_reach = 2;      // metres within which the target of a deed is in the shot with it
constexpr double violent = 0.75;      // energy

namespace worth {
constexpr double stunt = 11;
constexpr double violence = 10;
constexpr double deed = 7;
constexpr double speech = 6;
constexpr double aftermath = 6.5;
constexpr double entrance = 5;
constexpr double posture = 4.5;
constexpr double run = 4;
constexpr double chore = 3;
constexpr double walk = 2.5;
constexpr double background = 1;
}  // namespace worth

class HighlightFinder {
public:
    explicit HighlightFinder(const Performance& performance)
        : performance_(performance), stage_(performance.stage) {}

    std::vector<Highlight> run() {
        add_speeches();
        add_banter();
        for (const Step& step : performance_.steps) {
            if (step.text.empty() && step.end > step.start) add_step(step);
        }
        for (const auto& [actor, journey] : journeys_) add_journey(journey);
        add_reactions();
        add_entrances();
        std::ranges::copy(speeches_, std::back_inserter(found_));
        for (Highlight& each : found_) {
            const motionlib::Span seen = performance_.take.presence(each.actor).within(each);
            each.start = seen.start;
            each.end = std::min(seen.end, performance_.take.duration());
            if (each.end > each.start) each.room = room_at(each.actor, (each.start + each.end) / 2);
        }
        std::erase_if(found_, [](const Highlight& each) { return each.end <= each.start; });
        for (Highlight& each : found_) keep_out_of_the_wings(each);
        std::ranges::stable_sort(found_, {}, &Highlight::start);
        return std::move(found_);
    }

private:
    Vec3 hips(ActorId actor, double time) const { return performance_.take.hips(actor, time); }
    const scene::Room* room_at(ActorId actor, double time) const {
        return room_around(stage_.set, hips(actor, time));
    }

    /// Whoever spoke before, or else speaks next, or else is nearest.
    std::optional<Entity> listener_of(std::size_t number) const {
        const Highlight& speech = speeches_[number];
        const std::vector<ActorId> company = company_around(performance_, speech.actor, speech.start);
        const auto can_hear = [&](ActorId other) {
            return other != speech.actor && std::ranges::count(company, other) > 0;
        };
        if (speech.step->addressee && can_hear(*speech.step->addressee))
            return grammar::entity_of(*speech.step->addressee);
        for (std::size_t i = number; i-- > 0 && speeches_[i].end > speech.start - longest_silence;) {
            if (can_hear(speeches_[i].actor)) return grammar::entity_of(speeches_[i].actor);
        }
        for (std::size_t i = number;
             i < speeches_.size() && speeches_[i].start < speech.end + longest_silence; ++i) {
            if (can_hear(speeches_[i].actor)) return grammar::entity_of(speeches_[i].actor);
        }
        return company.size() > 1 ? std::optional(grammar::entity_of(company[1])) : std::nullopt;
    }

    void add_speeches() {
        for (const Step& step : performance_.steps) {
            if (step.text.empty()) continue;
            if (speeches_.empty() || speeches_.back().actor != step.actor ||
                step.start > speeches_.back().end + longest_breath) {
                Highlight speech{{step.start, step.end}, Sort::speech, worth::speech, step.actor};
                speech.step = &step;
                speeches_.push_back(speech);
            }
            speeches_.back().end = std::max(speeches_.back().end, step.end);
            speeches_.back().is_intense |= step.text.ends_with('!') || step.mood.has_value();
        }
        for (std::size_t i = 0; i < speeches_.size(); ++i) speeches_[i].other = listener_of(i);
    }

    /// Three or more quick lines between the same two are left to play in one shot.
    void add_banter() {
        const auto is_quick = [](const Highlight& each) {
            return each.other && each.end - each.start < quick_line;
        };
        for (std::size_t first = 0, end = 1; first < speeches_.size(); first = end++) {
            Highlight banter = speeches_[first];
            if (!is_quick(banter)) continue;
            for (; end < speeches_.size() && is_quick(speeches_[end]) &&
                   speeches_[end].start < banter.end + longest_breath;
                 ++end) {
                if (speeches_[end].actor != banter.actor &&
                    grammar::entity_of(speeches_[end].actor) != banter.other)
                    break;
                banter.end = speeches_[end].end;
            }
            banter.sort = Sort::banter;
            banter.involves_other = true;
            if (end - first >= 3) found_.push_back(banter);
        }
    }

    /// Steps that follow straight on from each other are one journey.
    void go_on_with(const Highlight& leg) {
        const auto [found, is_first] = journeys_.try_emplace(leg.actor, leg);
        Highlight& journey = found->second;
        if (is_first) return;
        if (leg.start < journey.end + longest_breath &&
            (leg.worth == journey.worth || leg.end < journey.end)) {
            journey.end = std::max(journey.end, leg.end);
        } else {
            add_journey(std::exchange(journey, leg));
        }
    }

    /// A camera does not follow anybody through a door, so a journey is one highlight for each room.
    void add_journey(Highlight journey) {
        const double end = journey.end;
        const scene::Room* room = room_at(journey.actor, journey.start);
        const int looks = stage_.set.rooms.empty() ? 0 : int((end - journey.start) / look_at_a_journey);
        for (int look = looks - 1; look > 0; --look) {
            const double time = end - look * look_at_a_journey;
            const scene::Room* now = room_at(journey.actor, time);
            if (now == room) continue;
            room = now;
            journey.end = time;
            found_.push_back(journey);
            journey.start = time;
        }
        journey.end = end;
        found_.push_back(journey);
    }

    void add_step(const Step& step) {
        const scene::Action& action = stage_[step.what];
        const Generator generator = action.motion.generator;
        if (generator == Generator::wait || action.mood || action.serves == scene::Need::riding) return;
        Highlight highlight{{step.start, step.end}, Sort::journey, worth::background, step.actor};
        highlight.step = &step;
        highlight.is_intense = step.energy > violent;
        const std::vector<Entity> targets =
            step.target ? entities_called(stage_, *step.target) : std::vector<Entity>();
        const std::optional<Entity> target =
            targets.empty() || targets.front().room() ? std::nullopt : std::optional(targets.front());

        if (performance_.is_a_pastime(step)) return found_.push_back(highlight);
        if (generator == Generator::drive || stage_[step.actor].prop) {
            highlight.vehicle = stage_[step.actor].prop ? stage_[step.actor].prop
                                : target                ? target->prop()
                                                        : std::nullopt;
            highlight.worth = worth::chore;
            return found_.push_back(highlight);
        }
        // What the planner adds, such as opening a door, is part of getting there.
        if (generator == Generator::gait || generator == Generator::follow || finds_its_own_way(generator) ||
            (step.is_inserted() && !action.answers)) {
            double metres = 0;
            for (const scene::Curve& way : step.ways) metres += way.length();
            highlight.worth = metres > running_pace * (step.end - step.start) ? worth::run : worth::walk;
            return go_on_with(highlight);
        }
        // The other half of a shared deed is seen with the first.
        if (action.answers) return;

        const bool is_a_stunt =
            generator == Generator::tumble || generator == Generator::vault || generator == Generator::jump;
        const bool uses_the_legs = (step.limbs & scene::both_legs).any();
        const bool is_slight = generator == Generator::turn || generator == Generator::look;
        highlight.sort = is_a_stunt || uses_the_legs ? Sort::feat : Sort::gesture;
        highlight.other = target;
        highlight.involves_other =
            target && (target->prop() ? generator != Generator::point && !is_slight && !is_a_stunt
                                      : (hips(*target->actor(), (step.start + step.end) / 2) -
                                         hips(step.actor, (step.start + step.end) / 2))
                                                    .norm() < arms_reach &&
                                            !is_slight);
        const bool is_shared = highlight.involves_other && target->actor();
        highlight.worth = is_slight                 ? worth::background
                          : is_a_stunt || is_shared ? worth::stunt
                          : highlight.is_intense    ? worth::violence
                          : generator == Generator::posture && action.serves != scene::Need::boarding
                              ? worth::posture
                              : worth::deed;
        found_.push_back(highlight);
    }

    void add_reaction(const Highlight& cause, ActorId witness, double start, double worth) {
        Highlight reaction{{start, start + reaction_length}, Sort::reaction, worth, witness};
        reaction.other = grammar::entity_of(cause.actor);
        reaction.is_intense = cause.is_intense;
        const bool is_upright =
            (face_of(performance_, witness, start) - hips(witness, start)).normalized().y() > 0.5;
        if (is_upright && scene::level(hips(witness, reaction.end) - hips(witness, start)).norm() < 0.6)
            found_.push_back(reaction);
    }

    /// What goes on for long is broken up by the face of somebody who is watching.
    void break_up(const Highlight& cause, std::optional<ActorId> witness) {
        const double length = cause.end - cause.start;
        const int breaks = length < longest_unbroken ? 0 : int(std::ceil(length / (1.6 * longest_unbroken)));
        for (int i = 1; i <= breaks; ++i) {
            const double start = cause.start + length * i / (breaks + 1) - reaction_length / 2 + 0.3;
            const std::vector<ActorId> company = company_around(performance_, cause.actor, start);
            if (company.size() < 2) continue;
            // The one who is spoken to reacts first, and then the others do in turn.
            const ActorId next = company[1 + std::size_t(i - 1) % (company.size() - 1)];
            add_reaction(cause, i == 1 ? witness.value_or(next) : next, start, cause.worth + 3);
        }
    }

    void add_reactions() {
        for (const Highlight& each : std::vector(found_)) {
            if (each.sort != Sort::banter && !each.vehicle && !each.involves_other &&
                each.worth != worth::run && !stage_[each.actor].is_extra())
                break_up(each, std::nullopt);
        }
        for (std::size_t i = 0; i < speeches_.size(); ++i) {
            const Highlight& speech = speeches_[i];
            const std::optional<ActorId> listener = speech.other ? speech.other->actor() : std::nullopt;
            if (!listener) continue;
            break_up(speech, listener);
            // A line that is not answered at once is seen to land, and so is the end of one that is shouted.
            const bool hangs = i + 1 == speeches_.size() || speeches_[i + 1].start > speech.end + 1;
            const bool stings = speech.is_intense && speech.end - speech.start > 2.5;
            if (hangs || stings)
                add_reaction(speech, *listener, speech.end - (stings ? 0.8 : 0),
                             stings ? worth::deed : worth::aftermath);
        }
    }

    bool is_told_to_enter(ActorId actor) const {
        for (const auto& direction : performance_.tree.directions) {
            for (const grammar::Order& order : direction.orders) {
                const scene::Action* action =
                    order.actor == actor ? grammar::action_of(stage_, order) : nullptr;
                if (action != nullptr && action->motion.generator == Generator::enter) return true;
            }
        }
        return false;
    }

    /// A room has no outside worth seeing. So while somebody is on their way in from nowhere, or out to it,
    /// the camera stays with those inside.
    void keep_out_of_the_wings(Highlight& highlight) const {
        if (highlight.room != nullptr ||
            (highlight.sort != Sort::journey && highlight.sort != Sort::setting &&
             highlight.sort != Sort::reaction))
            return;
        const Presence& presence = performance_.take.presence(highlight.actor);
        const bool comes_in_at_once =
            highlight.start < time_in_the_wings && is_told_to_enter(highlight.actor);
        if (!comes_in_at_once && presence.at(highlight.start - time_in_the_wings) &&
            presence.at(highlight.end + time_in_the_wings))
            return;
        const double time = std::midpoint(highlight.start, highlight.end);
        for (const ActorId other : scene::ids_between<ActorId>(0, stage_.actor_count())) {
            if (!performance_.take.presence(other).at(time) || room_at(other, time) == nullptr) continue;
            highlight = {motionlib::Span(highlight), Sort::setting, worth::background, other};
            highlight.room = room_at(other, time);
            return;
        }
    }

    void add_entrances() {
        for (const ActorId actor : scene::ids_between<ActorId>(0, stage_.actor_count())) {
            for (const auto& [enters, leaves] : performance_.take.presence(actor).stays()) {
                if (enters > 0 && enters < performance_.take.duration())
                    found_.push_back({{enters, enters + 2}, Sort::setting, worth::entrance, actor});
            }
        }
    }

    const Performance& performance_;
    const scene::Stage& stage_;
    std::vector<Highlight> speeches_;
    std::map<ActorId, Highlight> journeys_;  ///< the latest of each
    std::vector<Highlight> found_;
};

}  // namespace

std::vector<Highlight> highlights_of(const Performance& performance) {
    return HighlightFinder(performance).run();
}

}  // namespace cueline::director::filming
