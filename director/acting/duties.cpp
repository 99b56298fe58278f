#include "director/acting/duties.h"

#include <algorithm>

namespace cueline::director {
namespace {

using Test = Query::Test;
using Sort = Entity::Sort;

constexpr std::size_t most_work = 20'000;  // tests for one duty, after which it is taken not to apply
constexpr double second_thoughts = 5;      // seconds

}  // namespace

grammar::Command filled_in(grammar::Command command, const Bindings& bindings) {
    using Pick = grammar::Referent::Pick;
    for (std::optional<grammar::Referent>* party : {&command.object, &command.goal, &command.from}) {
        if (!*party || ((*party)->pick != Pick::variable && (*party)->pick != Pick::cause)) continue;
        const auto found = bindings.find((*party)->pick == Pick::cause ? "cause" : (*party)->words);
        if (found != bindings.end()) *party = {.candidates = {found->second}, .words = (*party)->words};
    }
    for (grammar::Command& other : command.meanwhile) other = filled_in(other, bindings);
    return command;
}

Duties::Duties(const Blackboard& board) : board_(board), world_(board), random_(board.scene.seed) {}

bool Duties::is_free(Entity entity) const {
    if (const auto claim = claims_.find(entity); claim != claims_.end() && claim->second != actor_)
        return false;
    if (!entity.is(Sort::prop)) return true;
    if (board_.world.records[entity.number].taken_by.value_or(actor_) != actor_) return false;
    // What is on its way somewhere is not there yet.
    const std::optional<std::size_t> last_use = board_.world.records[entity.number].last_use;
    return !last_use || (*last_use < board_.settled.tasks.size() &&
                         board_.settled.tasks[*last_use][1] <= board_.now + 1e-6);
}

bool Duties::passes(const Query& test, const Bindings& bindings) {
    const auto term = [&](std::size_t i) { return bindings.at(test.terms[i]); };
    const auto is_listed = [&](const auto& index) {
        return index.contains(test.word) && index.at(test.word).contains(term(0));
    };
    switch (test.test) {
        case Test::called: return is_listed(lexicon_->nouns) || is_listed(lexicon_->names);
        case Test::is:
            return lexicon_->qualities.contains(test.word) &&
                   std::ranges::any_of(
                       lexicon_->qualities.at(test.word),
                       [&](const grammar::Quality& quality) { return world_.has(term(0), quality); });
        case Test::on: return world_.is_in(term(0), term(1));
        case Test::near: return term(0) != term(1) && world_.is_near(term(0), term(1));
        case Test::holds:
            return term(0).is(Sort::actor) && term(1).is(Sort::prop) &&
                   world_.holder_of(term(1).number) == term(0).number;
        case Test::free: return is_free(term(0));
        case Test::chance: return double(random_() >> 11) * 0x1p-53 < test.number;
        default: break;
    }
    double count = 0;
    return !search(test.inner, bindings, [&](const Bindings&) { return ++count >= test.number; });
}

bool Duties::search_notes(std::span<const Query> tests, const Bindings& bindings, const Found& found) {
    const Query& test = tests.front();
    for (const Note& note : notes_) {
        if (note.word != test.word || note.about.size() != test.terms.size() ||
            board_.now - note.time < test.number)
            continue;
        Bindings more = bindings;
        bool fits = true;
        for (std::size_t i = 0; i < note.about.size(); ++i)
            fits &= more.try_emplace(test.terms[i], note.about[i]).first->second == note.about[i] &&
                    world_.is_present(note.about[i]);
        if (fits && search(tests.subspan(1), more, found)) return true;
    }
    return false;
}

bool Duties::search(std::span<const Query> tests, const Bindings& bindings, const Found& found) {
    if (tests.empty()) return found(bindings);
    if (++work_ > most_work) return false;
    const Query& test = tests.front();
    if (test.test == Test::noted || test.test == Test::aged) return search_notes(tests, bindings, found);
    const auto unbound =
        std::ranges::find_if(test.terms, [&](const std::string& term) { return !bindings.contains(term); });
    if (unbound == test.terms.end())
        return passes(test, bindings) && search(tests.subspan(1), bindings, found);
    Bindings more = bindings;
    return std::ranges::any_of(nearest_, [&, &bound = more[*unbound]](Entity each) {
        bound = each;
        return search(tests, more, found);
    });
}

std::optional<Duties::Choice> Duties::choose(std::size_t actor, const Role& role) {
    if (!lexicon_) lexicon_.emplace(board_.performance.stage);
    release_claims(actor_ = actor);
    nearest_ = world_.everything();
    for (std::size_t room = 0; room < board_.world.set().rooms.size(); ++room)
        nearest_.push_back({Sort::room, room});
    std::ranges::stable_sort(nearest_, {}, [&, here = board_.players[actor].now.mark.at](Entity each) {
        return (world_.place_of(each) - here).squaredNorm();
    });

    for (const Duty& duty : role.duties) {
        if (const auto until = put_off_.find({actor, duty.name});
            until != put_off_.end() && until->second > board_.now)
            continue;
        Choice choice{&duty};
        work_ = 0;
        const auto keep = [&](const Bindings& bindings) {
            choice.bindings = bindings;
            return true;
        };
        if (!search(duty.when, {{"me", actor_entity(actor)}}, keep)) continue;
        for (const Query& test : duty.when) {
            if (test.test == Test::free) claims_[choice.bindings.at(test.terms[0])] = actor;
        }
        return choice;
    }
    return std::nullopt;
}

void Duties::jot(const Jotting& jotting, const Bindings& bindings) {
    std::erase_if(notes_, [&](const Note& note) {
        return note.word == jotting.word &&
               std::ranges::equal(jotting.terms, note.about, [&](const std::string& term, Entity entity) {
                   return !bindings.contains(term) || bindings.at(term) == entity;
               });
    });
    if (jotting.forgets) return;
    Note& note = notes_.emplace_back(Note{jotting.word, {}, board_.now});
    for (const std::string& term : jotting.terms) note.about.push_back(bindings.at(term));
}

void Duties::put_off(std::size_t actor, const std::string& duty) {
    put_off_[{actor, duty}] = board_.now + second_thoughts;
}

void Duties::release_claims(std::size_t actor) {
    std::erase_if(claims_, [&](const auto& claim) { return claim.second == actor; });
}

}  // namespace cueline::director
