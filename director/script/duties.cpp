#include "director/script/duties.h"

namespace cueline::director {
namespace {

using Test = Query::Test;

constexpr std::size_t most_work = 20'000;  // tests for one duty, after which it is taken not to apply
constexpr double retry_delay = 5;          // seconds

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

Duties::Duties(const Show& show) : show_(show), random_(show.setup.scene.seed) {}

bool Duties::is_free(Entity entity) const {
    if (const auto claim = claims_.find(entity); claim != claims_.end() && claim->second != actor_)
        return false;
    if (!entity.prop()) return true;
    const PropRecord& record = show_.world.records[*entity.prop()];
    if (record.taken_by().value_or(actor_) != actor_) return false;
    // What is on its way somewhere is not there yet.
    return !record.last_use || (show_.graph.is_committed(*record.last_use) &&
                                show_.schedule[*record.last_use].end <= show_.now() + same_time);
}

bool Duties::is_called(Entity entity, const std::string& word) const {
    return std::ranges::any_of(std::array{&lexicon_->nouns, &lexicon_->names}, [&](const auto* index) {
        const auto found = index->find(word);
        return found != index->end() && found->second.contains(entity);
    });
}

const std::vector<Entity>& Duties::those_called(const std::string& word) {
    const auto [known, is_new] = called_.try_emplace(word);
    if (!is_new) return known->second;
    for (const auto* index : {&lexicon_->nouns, &lexicon_->names}) {
        if (const auto found = index->find(word); found != index->end())
            std::ranges::copy_if(found->second, std::back_inserter(known->second),
                                 [&](Entity each) { return world_->is_present(each); });
    }
    sort_by_nearness(known->second);
    return known->second;
}

const std::vector<Entity>& Duties::everything() {
    if (!nearest_.empty()) return nearest_;
    nearest_ = world_->everything();
    for (const RoomId room : show_.stage().room_ids()) nearest_.push_back(entity_of(room));
    sort_by_nearness(nearest_);
    return nearest_;
}

void Duties::sort_by_nearness(std::vector<Entity>& entities) const {
    const Vec3 here = world_->place_of(entity_of(actor_));
    std::vector<std::pair<double, Entity>> ranked;
    ranked.reserve(entities.size());
    for (const Entity each : entities)
        ranked.emplace_back((world_->place_of(each) - here).squaredNorm(), each);
    std::ranges::sort(ranked);
    entities.clear();
    for (const auto& [distance, each] : ranked) {
        if (entities.empty() || entities.back() != each) entities.push_back(each);
    }
}

bool Duties::passes(const Query& test, const Bindings& bindings) {
    const auto term = [&](std::size_t i) { return bindings.at(test.terms[i]); };

    switch (test.test) {
        case Test::called: return is_called(term(0), test.word);
        case Test::is:
            return lexicon_->qualities.contains(test.word) &&
                   std::ranges::any_of(
                       lexicon_->qualities.at(test.word),
                       [&](const grammar::Quality& quality) { return world_->has(term(0), quality); });
        case Test::on: return world_->is_in(term(0), term(1));
        case Test::near: return term(0) != term(1) && world_->is_near(term(0), term(1));
        case Test::holds: return term(0).actor() && world_->holder_of(term(1)) == term(0).actor();
        case Test::free: return is_free(term(0));
        case Test::chance: return double(random_() >> 11) * 0x1p-53 < test.number;
        default: break;
    }
    double count = 0;
    return !search(test.inner, bindings, [&](const Bindings&) { return ++count >= test.number; });
}

bool Duties::search_notes(std::span<const Query> tests, const Bindings& bindings, const Found& found) {
    const Query& test = tests.front();
    std::vector<std::optional<Entity>> bound;
    for (const std::string& term : test.terms) {
        const auto known = bindings.find(term);
        bound.push_back(known != bindings.end() ? std::optional(known->second) : std::nullopt);
    }
    const auto agrees = [](const std::optional<Entity>& term, Entity about) {
        return term.value_or(about) == about;
    };
    for (const Note& note : notes_[test.word]) {
        if (!std::ranges::equal(bound, note.about, agrees) || show_.now() - note.time < test.number) continue;
        Bindings more = bindings;
        bool fits = true;
        for (std::size_t i = 0; i < note.about.size(); ++i)
            fits &= more.try_emplace(test.terms[i], note.about[i]).first->second == note.about[i] &&
                    world_->is_present(note.about[i]);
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
    return std::ranges::any_of(test.test == Test::called ? those_called(test.word) : everything(),
                               [&, &bound = more[*unbound]](Entity each) {
                                   bound = each;
                                   return search(test.test == Test::called ? tests.subspan(1) : tests, more,
                                                 found);
                               });
}

std::optional<Duties::Choice> Duties::choose(ActorId actor, const Role& role, const Duty* under_way) {
    if (!lexicon_) lexicon_.emplace(show_.stage());
    actor_ = actor;
    if (under_way == nullptr) release_claims(actor);
    world_.emplace(show_, under_way != nullptr ? Situation::View::now : Situation::View::after_duties);
    nearest_.clear();
    called_.clear();

    for (const Duty& duty : role.duties) {
        if (under_way != nullptr && (!duty.interrupts || duty.priority <= under_way->priority)) continue;
        if (const auto until = put_off_.find({actor, duty.name});
            until != put_off_.end() && until->second > show_.now())
            continue;
        Choice choice{&duty};
        work_ = 0;
        const auto keep = [&](const Bindings& bindings) {
            choice.bindings = bindings;
            return true;
        };
        if (!search(duty.when, {{"me", entity_of(actor)}}, keep)) continue;
        for (const Query& test : duty.when) {
            if (test.test == Test::free) claims_[choice.bindings.at(test.terms[0])] = actor;
        }
        return choice;
    }
    return std::nullopt;
}

void Duties::change_notes(const NoteChange& change, const Bindings& bindings) {
    std::vector<Note>& notes = notes_[change.word];
    std::erase_if(notes, [&](const Note& note) {
        return std::ranges::equal(change.terms, note.about, [&](const std::string& term, Entity entity) {
            return !bindings.contains(term) || bindings.at(term) == entity;
        });
    });
    if (change.forgets) return;
    Note& note = notes.emplace_back(Note{{}, show_.now()});
    for (const std::string& term : change.terms) note.about.push_back(bindings.at(term));
}

void Duties::put_off(ActorId actor, const Duty& duty) {
    put_off_[{actor, duty.name}] = show_.now() + retry_delay;
}

void Duties::release_claims(ActorId actor) {
    std::erase_if(claims_, [&](const auto& claim) { return claim.second == actor; });
}

}  // namespace cueline::director
