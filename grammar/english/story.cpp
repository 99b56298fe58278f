#include "grammar/english/story.h"

#include <utility>

#include "grammar/english/orders.h"
#include "grammar/english/rewording.h"
#include "grammar/english/subjects.h"

namespace cueline::grammar {
namespace {

bool is_subordinate(const Constituent& joint) {
    return joint.find("earlier") != nullptr || joint.find("later") != nullptr ||
           joint.find("together") != nullptr;
}

class StoryReader {
public:
    StoryReader(std::vector<Word> words, const Lexicon& lexicon, Discourse& discourse)
        : words_(std::move(words)),
          lexicon_(lexicon),
          discourse_(discourse),
          predicates_(lexicon, discourse) {}

    /// It has a subject, and no comma after that as an order would; or else its verb is no order's.
    bool tells() const {
        const std::optional<Phrase> joint = opening("joint", 0);
        for (std::size_t at = joint ? joint->end : 0; at < words_.size();
             at = predicates_.next_joint(words_, at) + 1) {
            at = end_of_the_preamble(at, joint && is_subordinate({.inner = joint->slots}));
            const std::optional<Phrase> subject = opening("subject", at);
            const std::size_t verb = at + (subject ? subject->end : 0);
            if (predicates_.starts_a_deed(from(verb)) ||
                (subject &&
                 (!lexicon_.names_an_actor(words_[verb - 1]) ||
                  (subject->slots.size() > 1 && verb < words_.size() && words_[verb].text != ",") ||
                  (verb < words_.size() && words_[verb].is_optional))))
                return true;
        }
        return false;
    }

    Story run(bool has_a_subject) {
        if (has_a_subject) subject_ = {discourse_.addressee};
        look_ahead();
        while (at_ < words_.size()) {
            // What comes of "so loudly that" does happen.
            if (at_ + 2 < words_.size() && words_[at_].text == "so" && words_[at_ + 1].is_optional)
                pass_over(at_, at_ + 2);
            if (at_ >= 2 && words_[at_ - 2].text == "so" && words_[at_].text == "that") ++at_;
            const std::size_t start = at_;
            // The "after" of "after five seconds" joins nothing.
            std::size_t delay = at_;
            while (delay < words_.size() && !opening("delay", delay)) ++delay;
            const std::optional<Phrase> joint = lexicon_.opening("joint", from(at_).first(delay - at_));
            at_ += joint ? joint->end : 0;
            if (at_ < words_.size())
                read_clause({.inner = joint ? joint->slots : std::vector<Constituent>()}, start);
            if (is_conditional_) return {.passed = {{as_typed(words_), "I don't understand its condition."}}};
        }
        if (postponed_) story_.clauses.push_back(*std::move(postponed_));
        return std::move(story_);
    }

private:
    std::span<const Word> from(std::size_t at) const {
        return std::span(words_).subspan(std::min(at, words_.size()));
    }
    std::optional<Phrase> opening(const std::string& rule, std::size_t at) const {
        return lexicon_.opening(rule, from(at));
    }

    /// In "Having sat down, Bob yawned" and "Before she left, Ada waved", the subject comes late.
    void look_ahead() {
        const std::optional<Phrase> joint = opening("joint", 0);
        const std::size_t first = joint ? joint->end : 0;
        if (first == words_.size()) return;
        for (std::size_t at = first + 1; at < words_.size(); ++at) {
            const std::optional<Phrase> subject = starts_a_clause(at) ? opening("subject", at) : std::nullopt;
            if (!subject || words_[at - 1].text != ",") continue;
            const bool is_dependent =
                (joint && is_subordinate({.inner = joint->slots})) ||
                (!opening("subject", first) && (words_[first].text.ends_with("ing") ||
                                                words_[first].is_optional || is_past(words_[first])));
            if (is_dependent) take_subject(*subject);
            return;
        }
    }

    /// Whether a subject and its verb stand there, after a link.
    bool starts_a_clause(std::size_t at, bool needs_a_link = true) const {
        const bool is_linked =
            !needs_a_link || words_[at - 1].is_quoted || lexicon_.is_a("link", words_[at - 1].text);
        const std::optional<Phrase> subject =
            is_linked && words_[at].text != "," ? opening("subject", at) : std::nullopt;
        if (!subject) return false;
        std::size_t verb = at + subject->end;
        while (verb < words_.size() && words_[verb].is_optional && !predicates_.starts_a_deed(from(verb)))
            ++verb;
        if (subject->slots.size() > 1 && opening("predicate", verb))
            return !words_[verb].text.ends_with("ing");
        return predicates_.starts_a_deed(from(verb)) && !words_[verb].text.ends_with("ing");
    }

    /// Where the subject is in "Without thinking Mia touched it" and "One day Tom fell", which have no comma.
    /// Only after a word such as "when" can it have a verb of its own.
    std::size_t end_of_the_preamble(std::size_t first, bool is_subordinate) const {
        if (first + 1 >= words_.size() || opening("subject", first) || opening("predicate", first) ||
            lexicon_.is_a("narrator", words_[first].text))
            return first;
        if (words_[first].is_quoted) return starts_a_clause(first + 1) ? first + 1 : first;
        for (std::size_t at = first + 1; at < predicates_.next_joint(words_, first); ++at) {
            const Word& last = words_[at - 1];
            if (!is_subordinate && predicates_.starts_a_deed(from(at - 1)) && !last.text.ends_with("ing"))
                break;
            if (!lexicon_.is_a("adjunct", last.text) && !lexicon_.is_a("small-word", last.text) &&
                !lexicon_.is_a("nobody", last.text) && starts_a_clause(at, false))
                return at;
        }
        return first;
    }

    /// No deed reaches into the next subject's clause, as "claps" would in "Ada claps, Bob bows".
    std::size_t limit_from(std::size_t at, bool is_subordinate) const {
        for (++at; at < words_.size(); ++at) {
            if (starts_a_clause(at)) return words_[at - 1].is_quoted ? at : at - 1;
            // "Gets up, crosses" is not "gets up, cross".
            if (words_[at - 1].text == "," && words_[at].text.ends_with('s') && opening("feeling", at) &&
                is_inflected(words_[at]))
                return at - 1;
            // "When he enters he coughs" has no comma.
            if (is_subordinate && starts_a_clause(at, false)) return at;
        }
        return words_.size();
    }

    /// Returns why not, if there is no telling who it is.
    std::string take_subject(const Phrase& phrase) {
        try {
            subject_ = actors_meant_by({.inner = phrase.slots}, lexicon_, discourse_);
        } catch (const Objection& objection) {
            subject_.clear();
            return objection.reply;
        }
        for (const std::size_t actor : subject_) discourse_.mention(actor);
        if (subject_.size() > 1) discourse_.group = subject_;
        discourse_.addressee = subject_.back();
        return "";
    }

    /// A later "it" or "she" may stand for what is named in words that are not played.
    void take_note_of(std::span<const Word> words) {
        for (std::size_t at = 0; at < words.size(); ++at) {
            const std::optional<Phrase> thing = lexicon_.opening("nominal", words.subspan(at));
            if (!thing) continue;
            try {
                Referents(lexicon_, words.subspan(at), discourse_)
                    .read({.inner = thing->slots, .to = thing->end});
            } catch (const Objection&) {
                continue;  // nothing in the scene
            }
            at += thing->end - 1;
        }
        for (const std::size_t actor : subject_) discourse_.mention(actor);
    }

    void pass_over(std::size_t first, std::size_t end, const std::string& why = "") {
        const std::span<const Word> words = from(first).first(end - first);
        at_ = end;
        take_note_of(words);
        is_in_doubt_ |=
            std::ranges::any_of(words, [&](const Word& it) { return lexicon_.is_a("negation", it.text); });
        was_played_ = false;
        if (std::ranges::all_of(
                words, [&](const Word& it) { return !it.is_quoted && lexicon_.is_a("filler", it.text); }))
            return;
        if (passed_from_ && why.empty()) {
            story_.passed.back().words = as_typed(from(*passed_from_).first(end - *passed_from_));
        } else {
            story_.passed.push_back({as_typed(words), why});
            passed_from_ = first;
        }
    }

    /// After "the dog barked", it is not Ada who "ran off".
    bool has_a_subject_of_its_own(std::size_t first, std::size_t end) const {
        if (predicates_.starts_a_deed(from(first)) || words_[first].is_optional ||
            opening("adjunct", first) || opening("negation", first))
            return lexicon_.is_a("nobody", words_[first].text);
        for (std::size_t at = first + 1; at < end; ++at) {
            if (predicates_.starts_a_deed(from(at).first(end - at))) return true;
        }
        return words_[first].text != "," && end < words_.size() && opening("determiner", first) &&
               story_.clauses.empty();
    }

    /// What stands between the subject and its verb, as in "a man in a hat walks".
    std::size_t end_of_the_subject() const {
        if (!opening("adjunct", at_) || opening("predicate", at_)) return at_;
        for (std::size_t at = at_ + 2; at < predicates_.next_joint(words_, at_); ++at) {
            if (opening("negation", at - 1)) break;
            if (!opening("determiner", at - 1) && predicates_.starts_a_deed(from(at))) return at;
        }
        return at_;
    }

    /// "Walks forward, then to the left" says the verb only once.
    std::optional<Predicate> read_without_a_verb(std::size_t first, std::size_t end) {
        if (!was_played_ || predicates_.starts_a_deed(from(first))) return std::nullopt;
        std::vector<Word> words = last_verb_;
        words.insert(words.end(), words_.begin() + std::ptrdiff_t(first),
                     words_.begin() + std::ptrdiff_t(end));
        const Discourse before = discourse_;
        try {
            Predicate found = predicates_.read(words, story_.clauses.back().actors);
            const auto has_an_aim = [](const Command& it) { return it.goal || it.object || it.bearing; };
            if (found.end == words.size() && found.passed.empty() &&
                has_an_aim(std::get<Command>(found.clause.orders.back().meaning))) {
                found.end = end - at_;
                return found;
            }
        } catch (const Objection&) {
            return std::nullopt;
        }
        discourse_ = before;
        return std::nullopt;
    }

    void read_clause(const Constituent& joint, std::size_t start) {
        const std::size_t next_joint = std::max(predicates_.next_joint(words_, at_), at_ + 1);
        // The "if" of "asked if" belongs to what was passed over.
        const bool is_reported =
            joint.find("condition") != nullptr && words_[start].text == "if" && !was_played_ && passed_from_;
        is_conditional_ = (joint.find("condition") != nullptr && !is_reported) ||
                          (joint.find("when") != nullptr && !discourse_.is_a_story);
        const bool is_a_date = start == 0 && words_[0].text == "that";  // "That night"
        if ((joint.find("aside") != nullptr && !is_a_date) || is_reported) {
            pass_over(start, next_joint);
            // What follows may belong to it too, unless it stands between commas.
            is_in_doubt_ |= words_[start].text != "," || at_ == words_.size() || words_[at_].text != ",";
            return;
        }
        if (joint.find("contrast") != nullptr) is_in_doubt_ = false;
        if (joint.find("relative") != nullptr && !awaits_a_verb_) {
            const auto name = std::find_if(words_.rend() - std::ptrdiff_t(start), words_.rend(),
                                           [](const Word& it) { return it.text != ","; });
            subject_.clear();
            if (name != words_.rend() && lexicon_.names_an_actor(*name))
                take_subject(*lexicon_.opening("subject", {&*name, 1}));
        }

        if (const std::size_t end = end_of_the_preamble(at_, start == 0 && is_subordinate(joint));
            end > at_ && !words_[at_].is_optional)
            pass_over(at_, end);

        const std::size_t first = at_;
        std::string why;
        const std::optional<Phrase> subject =
            lexicon_.opening("subject", from(at_), !opening("predicate", at_));
        if (subject && at_ + subject->end < words_.size()) {
            std::ranges::move(skipped_by(*subject, from(at_)), std::back_inserter(story_.passed));
            why = take_subject(*subject);
            at_ += subject->end;
            is_in_doubt_ = false;
            awaits_a_verb_ = true;
            if (lexicon_.is_a("link", words_[at_].text) && (discourse_.is_a_story || words_[at_].text != ","))
                return;
            if (const std::size_t end = end_of_the_subject(); end > at_) pass_over(at_, end);
        }
        const bool is_purpose = !subject && opening("purpose", at_);
        if (is_purpose && !can_have_a_purpose())
            return pass_over(first, std::max(predicates_.next_joint(words_, at_ + 1), at_ + 1));
        // After "saw Bob fall", the "get up" is Bob's.
        const bool is_anothers = !subject && !was_played_ && passed_from_ && discourse_.is_a_story &&
                                 base_of(words_[at_].text, WordClass::verb) == words_[at_].text &&
                                 subject_.size() == 1;
        const std::size_t end = predicates_.next_joint(words_, at_ + 1);
        try {
            if (subject_.empty() || is_in_doubt_ || is_anothers) throw Objection{why};
            return play(
                predicates_.read(
                    from(at_).first(
                        std::max(limit_from(at_, story_.clauses.empty() && is_subordinate(joint)), at_ + 1) -
                        at_),
                    subject_),
                joint);
        } catch (const Objection& objection) {
            why = objection.reply;
        }
        if (auto again = at_ == first ? read_without_a_verb(first, end) : std::nullopt)
            return play(*std::move(again), joint);
        if (at_ == first && !awaits_a_verb_ && has_a_subject_of_its_own(first, end)) subject_.clear();
        awaits_a_verb_ &= at_ == first;
        pass_over(passed_from_ && why.empty() ? start : first, end, why);
    }

    /// One who goes, bends or stops in order to do something does it. One who asks Bob to does not.
    bool can_have_a_purpose() const {
        if (!was_played_ || had_a_tail_) return false;
        const Order& last = story_.clauses.back().orders.back();
        const scene::Action* action = action_of(lexicon_.stage, last);
        const std::optional<Referent>& goal = std::get<Command>(last.meaning).goal;
        return action == nullptr || finds_its_own_way(action->motion.generator) ||
               (!goal && action->motion.generator != scene::Generator::speak && !action->partner);
    }

    /// A gesture is laid over a walk, as in "walks to the door, waving".
    bool lay_over_the_last(const Clause& clause) {
        if (story_.clauses.empty()) return false;
        Clause& last = story_.clauses.back();
        const scene::Action* walk = action_of(lexicon_.stage, last.orders.back());
        const scene::Action* gesture = action_of(lexicon_.stage, clause.orders.back());
        if (last.actors != clause.actors || last.orders.size() != 1 || clause.orders.size() != 1 ||
            walk == nullptr || gesture == nullptr || !finds_its_own_way(walk->motion.generator) ||
            gesture->partner || gesture->prop ||
            (gesture->motion.generator != scene::Generator::keys &&
             gesture->motion.generator != scene::Generator::look) ||
            std::ranges::count(gesture->actor.claims, scene::Action::Claim::legs) > 0)
            return false;
        std::vector<Command>& meanwhile = std::get<Command>(last.orders.back().meaning).meanwhile;
        if (!meanwhile.empty()) return false;
        meanwhile.push_back(std::get<Command>(clause.orders.back().meaning));
        last.plain.pop_back();
        const scene::CastMember& member = lexicon_.stage.cast[clause.actors[0]];
        last.plain +=
            (member.appearance.is_female() ? " as she" : " as he") + clause.plain.substr(member.name.size());
        return true;
    }

    void play(Predicate found, const Constituent& joint) {
        const bool is_first = story_.clauses.empty() && !postponed_;
        at_ += found.end;
        if (discourse_.things.empty() && !found.passed.empty())
            take_note_of(from(at_ - found.end).first(found.end));
        was_played_ = true;
        awaits_a_verb_ = false;
        had_a_tail_ = found.has_a_tail;
        last_verb_ = std::move(found.verb);
        passed_from_.reset();
        std::ranges::move(found.passed, std::back_inserter(story_.passed));
        std::ranges::move(found.corrections, std::back_inserter(story_.corrections));
        std::ranges::move(found.doubts, std::back_inserter(story_.doubts));

        Clause& clause = found.clause;
        const bool is_together = joint.find("together") != nullptr;
        const bool is_as_told = joint.find("sequel") == nullptr && joint.find("earlier") == nullptr &&
                                joint.find("later") == nullptr;
        if ((is_together || (clause.is_ongoing && is_as_told)) && lay_over_the_last(clause)) return;
        clause.is_meanwhile = !is_first && (std::exchange(next_is_meanwhile_, false) || is_together);
        next_is_meanwhile_ = is_first && is_together;
        if (is_first && joint.find("later") != nullptr) {
            postponed_ = std::move(clause);
            was_played_ = false;
        } else if (!story_.clauses.empty() && joint.find("earlier") != nullptr &&
                   joint.find("sequel") == nullptr) {
            story_.clauses.insert(story_.clauses.end() - 1, std::move(clause));
        } else {
            story_.clauses.push_back(std::move(clause));
        }
    }

    std::vector<Word> words_;
    const Lexicon& lexicon_;
    Discourse& discourse_;
    PredicateReader predicates_;
    Story story_;
    std::size_t at_ = 0;
    std::vector<std::size_t> subject_;  ///< empty if it is nobody in the scene
    std::vector<Word> last_verb_;
    std::optional<Clause> postponed_;  ///< "before she left", at the start of a sentence
    std::optional<std::size_t>
        passed_from_;          ///< the start of what was last passed over, if nothing has been played since
    bool was_played_ = false;  ///< the clause before
    bool had_a_tail_ = false;
    bool awaits_a_verb_ = false;  ///< the subject does, as in "Ada, a tired nurse, sits"
    bool is_in_doubt_ = false;    ///< a negation may still hold, as in "did not run and jump"
    bool is_conditional_ = false;
    bool next_is_meanwhile_ = false;
};

}  // namespace

Story story_in(std::string_view sentence, const Lexicon& lexicon, Discourse& discourse,
               bool may_be_an_order) {
    std::vector<Word> words = words_with_forms(sentence);
    if (words.size() > longest_sentence) return {.passed = {{as_typed(words), "It is too long."}}};
    reword(lexicon, words);
    put_subject_first(lexicon, words);
    Discourse after = discourse;
    StoryReader reader(std::move(words), lexicon, after);
    after.is_a_story = !may_be_an_order || reader.tells();
    Story story = reader.run(may_be_an_order || !discourse.people.empty());
    after.is_a_story = false;
    if (!story.clauses.empty() || !may_be_an_order) discourse = std::move(after);
    return story;
}

bool tells_the_past(const Lexicon& lexicon, std::span<const Word> words) {
    for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string& before = words[i - 1].text;
        if ((before == "he" || before == "she" || before == "they" || lexicon.names_an_actor(words[i - 1])) &&
            is_past(words[i]))
            return true;
    }
    return false;
}

}  // namespace cueline::grammar
