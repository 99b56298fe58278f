#include "director/adaptation/breakdown.h"

#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "director/adaptation/characters.h"
#include "grammar/english/listener.h"
#include "grammar/english/orders.h"
#include "grammar/english/story.h"
#include "grammar/english/tone.h"
#include "grammar/english/verb_forms.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using grammar::Clause;
using grammar::Command;
using scene::Generator;
using scene::PassageKind;
using Turn = Breakdown::Turn;

constexpr std::size_t long_line = 10;  // words, over the first of which a deed can be finished

class SceneBreaker {
public:
    SceneBreaker(std::span<const grammar::Passage> passages, const grammar::Lexicon& lexicon)
        : passages_(passages), lexicon_(lexicon), stage_(lexicon.stage), players_(stage_.actor_count()) {
        result_.parts.resize(players_.size());
        result_.unplayed.resize(passages.size());
        for (std::size_t i = 0; i < players_.size(); ++i) discourse_.absent.insert(i);
    }

    Breakdown run() {
        for (; passage_ < passages_.size(); ++passage_) {
            const grammar::Passage& passage = passages_[passage_];
            if (passage.kind == PassageKind::speech) read_speech(passage);
            if (passage.kind == PassageKind::action) read_action(passage.text), is_opening_ = false;
            if (passage.kind == PassageKind::transition && !grammar::key_of(passage.text).ends_with("cutto"))
                note(passage.text);
        }
        // What was supplied afterwards goes in after the turn that it follows.
        for (const auto& [place, turn] : std::views::reverse(supplied_))
            result_.turns.insert(result_.turns.begin() + std::ptrdiff_t(place), turn);
        return std::move(result_);
    }

private:
    struct Player {
        enum class State : std::uint8_t { unmet, here, gone };
        State state = State::unmet;
        bool is_down = false;
        bool has_just_entered = false;
        std::optional<std::size_t> last_turn;
        std::optional<std::size_t> last_move;
    };
    using State = Player::State;

    void note(std::string_view words) { result_.unplayed[passage_].emplace_back(words); }

    std::string verb_of(Generator generator) const {
        for (const scene::ActionId id : stage_.actions->ids()) {
            if (stage_[id].motion.generator == generator) return stage_[id].name;
        }
        return "";
    }

    std::string sentence_for(const std::vector<std::size_t>& actors, const std::string& verb,
                             std::string_view rest = "") const {
        std::vector<std::string> names;
        names.reserve(actors.size());
        for (const std::size_t actor : actors) names.push_back(stage_.cast[actor].name);
        return fmt::format(
            "{} {}{}.", scene::listed(names),
            grammar::conjugated(verb, actors.size() == 1 ? grammar::Tense::present : grammar::Tense::plain),
            rest);
    }

    void add(Turn turn, const std::vector<std::size_t>& actors) {
        turn.passage = passage_;
        turn.text.insert(0, std::exchange(for_the_camera_, {}));
        for (const std::size_t actor : actors) players_[actor].last_turn = result_.turns.size();
        result_.turns.push_back(std::move(turn));
    }

    /// After that turn, and those that go with it.
    void supply(std::size_t after, std::size_t actor, std::string text) {
        std::size_t place = after + 1;
        while (place < result_.turns.size() && result_.turns[place].start != Turn::Start::after) ++place;
        supplied_.emplace(place, Turn{result_.turns[place - 1].passage, std::move(text), actor});
    }

    void arrive(std::size_t actor, bool is_by_an_entrance) {
        Player& player = players_[actor];
        if (!result_.parts[actor].is_played)
            result_.parts[actor] = {.is_played = true, .is_offstage = is_by_an_entrance};
        if (is_by_an_entrance) player = {.has_just_entered = true, .last_move = result_.turns.size()};
        player.state = State::here;
        discourse_.absent.erase(actor);
    }

    void have_on_stage(std::size_t actor) {
        const bool is_gone = players_[actor].state == State::gone;
        arrive(actor, is_gone);
        if (is_gone) add({.text = sentence_for({actor}, verb_of(Generator::enter)), .actor = actor}, {actor});
    }

    /// The verb by which the set's seats are sat on.
    const scene::Kind::Use* way_to_sit() const {
        const auto& chair =
            *std::ranges::find_if(stage_.known_kinds, [](const auto& it) { return it->is("draws-out"); });
        return &chair->uses.front();
    }

    void have_sat_down(std::size_t actor) {
        const Player& player = players_[actor];
        result_.parts[actor].ever_sits = true;
        if (!player.last_move) result_.parts[actor].is_seated = true;
        if (player.last_move)
            supply(*player.last_move, actor, sentence_for({actor}, way_to_sit()->verb, " on a seat"));
    }

    void note_uses(const Command& command, std::size_t actor, const scene::Action* action) {
        for (const auto* party : {&command.object, &command.goal, &command.from}) {
            if (!*party || (*party)->candidates.empty()) continue;
            for (const grammar::Referent* each : {&**party, (*party)->by.get()}) {
                if (each == nullptr || each->candidates.empty() ||
                    each->pick == grammar::Referent::Pick::held)
                    continue;
                const grammar::Entity entity = each->candidates.front();
                if (entity.actor() && each->candidates.size() == 1 &&
                    players_[entity.number].state == State::unmet)
                    wanted_.insert(entity.number);
                if (!entity.prop()) continue;
                const bool is_handled = party == &command.object && each == &**party;
                const auto [use, is_new] = result_.uses.try_emplace(
                    *entity.prop(), Breakdown::Use{actor, false, action == nullptr || !is_handled});
                use->second.is_handled |= is_handled;
                if (is_new && is_handled && action != nullptr && !command.goal)
                    use->second.is_in_hand =
                        stage_[action->played_as.value_or(*stage_.actions->find(action->name))].serves ==
                        scene::Need::putting_down;
                if (is_new && is_handled) last_new_use_ = entity.prop();
            }
        }
        for (const Command& other : command.meanwhile) note_uses(other, actor, action);
    }

    /// "Enters with a tray" and "takes a key from her pocket" say that they have had it all along. Returns
    /// whether that is all that the words say.
    bool note_what_is_borne(const std::string& passed, std::size_t actor) {
        const std::vector<grammar::Word> words = grammar::words_with_forms(passed);
        if (last_new_use_ && lexicon_.opening("pocketed", words))
            result_.uses.at(*last_new_use_).is_in_hand = true;
        const std::optional<grammar::Phrase> borne = lexicon_.opening("borne", words);
        if (!borne || (!is_opening_ && !players_[actor].has_just_entered)) return false;
        try {
            const auto prop = grammar::Referents(lexicon_, words, discourse_)
                                  .read(borne->slots.front(), {.takes_any = true})
                                  .candidates.front()
                                  .prop();
            return prop && stage_[*prop].kind->is("portable") &&
                   result_.uses.try_emplace(*prop, Breakdown::Use{actor, true, false, true}).second &&
                   borne->end == words.size();
        } catch (const grammar::Objection&) {
            return false;
        }
    }

    /// False if it only says how things are as the scene opens, or what has been said already.
    bool follow(Clause& clause) {
        const grammar::Order& last = clause.orders.back();
        const auto& command = std::get<Command>(last.meaning);
        const scene::Action* action = grammar::action_of(stage_, last);
        const Generator generator = action != nullptr ? action->motion.generator : Generator::none;
        const bool sits = command.action == way_to_sit()->verb &&
                          clause.plain.find(" the floor") == std::string::npos &&
                          clause.plain.find(" the ground") == std::string::npos;
        const bool rises = generator == Generator::posture && action->effects.posture == scene::standing;
        // "Sits at the table" and "stands by the door" may say how things are, which "sits down" and "stands
        // up" never do.
        const bool is_a_change =
            std::ranges::any_of(std::array{" down", " up", " rise"},
                                [&](const char* it) { return clause.plain.find(it) != std::string::npos; });
        const bool is_a_state = (sits || rises || command.stands) && !is_in_a_speech_ &&
                                (clause.is_ongoing || (is_opening_ && !is_a_change));
        if (sits && !command.uses) clause.plain = sentence_for(clause.actors, command.action, " on a seat");
        for (const grammar::Order& order : clause.orders)
            note_uses(std::get<Command>(order.meaning), order.actor, grammar::action_of(stage_, order));
        // "Carrying a tray", of one who has just come in or is found so.
        if (last_new_use_ && clause.is_ongoing && (is_opening_ || players_[last.actor].has_just_entered) &&
            command.action == stage_[stage_.actions->serving(scene::Need::picking_up)].name) {
            have_on_stage(last.actor);
            result_.uses.at(*last_new_use_).is_in_hand = true;
            return false;
        }

        bool is_news = false;
        for (const std::size_t actor : clause.actors) {
            Player& player = players_[actor];
            Breakdown::Part& part = result_.parts[actor];
            if (generator == Generator::enter) {
                if (player.has_just_entered && player.state == State::here) continue;
                if (player.state == State::here && player.last_turn)
                    supply(*player.last_turn, actor, sentence_for({actor}, verb_of(Generator::leave)));
                if (player.state == State::here && !player.last_turn) part.is_played = false;
                arrive(actor, true);
                is_news = true;
                continue;
            }
            if (generator == Generator::leave && player.state == State::gone) continue;
            // One who is first seen running up to somebody was not there before.
            if (player.state == State::unmet && !is_opening_ && generator == Generator::go && command.gait &&
                command.goal && command.goal->candidates.front().actor())
                player.state = State::gone;
            have_on_stage(actor);
            const bool is_found_so = is_a_state && !player.last_move && !player.last_turn;
            if (is_found_so) {
                const std::optional<grammar::Referent>& place =
                    command.object ? command.object : command.goal;
                const grammar::Referent* landmark = place && place->by ? place->by.get()
                                                    : place            ? &*place
                                                                       : nullptr;
                part.is_seated = sits;
                if (landmark != nullptr && !landmark->candidates.empty())
                    part.near = landmark->candidates.front().prop();
            }
            const bool is_so_already = is_a_state && !command.stands && player.is_down == sits;
            if (rises && !player.is_down && !is_a_state) have_sat_down(actor);
            is_news |= !is_found_so && !is_so_already;
            part.ever_sits |= sits;
            const bool stays_put = action != nullptr && !action->effects.posture && !action->partner &&
                                   !action->prop && !action->support && !finds_its_own_way(generator) &&
                                   generator != Generator::turn && generator != Generator::jump &&
                                   generator != Generator::tumble && action->actor.postures.empty();
            if (!stays_put && !is_found_so) player.last_move = result_.turns.size();
            if (!stays_put) player.is_down = sits || (action != nullptr && action->effects.posture && !rises);
            player.has_just_entered = false;
            if (generator == Generator::leave) player.state = State::gone;
        }
        return is_news;
    }

    /// Whoever is named has been there all along, unless it turns out that they are coming in.
    void meet_those_named_in(std::span<const grammar::Word> words) {
        for (const grammar::Word& word : words) {
            const std::optional<std::size_t> actor =
                word.is_quoted ? std::nullopt : lexicon_.actor_called(word.text);
            if (actor && players_[*actor].state == State::unmet) discourse_.absent.erase(*actor);
        }
    }

    bool calls_a_shot(std::span<const grammar::Word> words) const {
        return words.size() <= grammar::longest_sentence && words.size() > 2 &&
               !lexicon_.parse("shot", words).readings.empty() &&
               std::ranges::any_of(words,
                                   [&](const grammar::Word& it) { return lexicon_.names_an_actor(it); });
    }

    /// Returns whether the last of it goes on under what follows.
    bool read_action(std::string_view text) {
        bool goes_on = false;
        for (const std::string_view sentence : grammar::sentences_of(text)) {
            const std::vector<grammar::Word> words = grammar::words_with_forms(sentence);
            if (calls_a_shot(words)) {
                for_the_camera_.append(sentence).append("\n\n");
                continue;
            }
            meet_those_named_in(words);
            discourse_.travelled.clear();
            last_new_use_.reset();
            grammar::Story story = players_.empty()
                                       ? grammar::Story()
                                       : grammar::story_in(sentence, lexicon_, discourse_, false);
            for (Clause& clause : story.clauses) {
                const bool is_meanwhile = clause.is_meanwhile && !result_.turns.empty() &&
                                          result_.turns.back().passage == passage_ &&
                                          std::ranges::count(clause.actors, result_.turns.back().actor) == 0;
                // Only speeches are spoken, and never what the action reports.
                const auto& command = std::get<Command>(clause.orders.back().meaning);
                if (!command.text.empty()) story.passed.push_back({clause.plain});
                if (!command.text.empty() || !follow(clause)) continue;
                add({.text = clause.plain,
                     .actor = clause.actors.front(),
                     .start = is_meanwhile ? Turn::Start::with : Turn::Start::after},
                    clause.actors);
                goes_on = clause.is_ongoing && players_[clause.actors.front()].state == State::here;
            }
            for (const std::size_t actor : std::exchange(wanted_, {})) {
                if (players_[actor].state == State::unmet) arrive(actor, false);
            }
            for (std::size_t actor = 0; actor < players_.size(); ++actor) {
                players_[actor].state == State::here ? void(discourse_.absent.erase(actor))
                                                     : void(discourse_.absent.insert(actor));
            }
            if (story.clauses.empty()) story.passed = {{std::string(sentence)}};
            for (const grammar::PassedOver& passed : story.passed) {
                if (story.clauses.empty() ||
                    !note_what_is_borne(passed.words, story.clauses.front().actors.front()))
                    note(passed.words);
            }
        }
        return goes_on;
    }

    /// In the words that a direction's aside is sure to be read back from.
    std::string aside_for(const grammar::Tone& tone) const {
        std::vector<std::string> parts;
        if (!tone.mood.empty()) parts.push_back(scene::spoken(tone.mood));
        if (tone.energy) parts.emplace_back(*tone.energy > 0.5 ? "loudly" : "quietly");
        if (tone.addressee && players_[*tone.addressee].state == State::here)
            parts.push_back("to " + stage_.cast[*tone.addressee].name);
        return parts.empty() ? "" : fmt::format("({})\n", fmt::join(parts, ", "));
    }

    std::vector<std::size_t> speakers_of(const grammar::CharacterCue& cue) const {
        std::vector<std::size_t> speakers;
        for (const std::string& name : cue.names) {
            if (const auto actor = lexicon_.actor_called(name); actor && !is_everybody(name))
                speakers.push_back(*actor);
            for (std::size_t actor = 0; is_everybody(name) && actor < players_.size(); ++actor) {
                if (players_[actor].state == State::here) speakers.push_back(actor);
            }
        }
        return speakers;
    }

    void read_speech(const grammar::Passage& passage) {
        const grammar::CharacterCue cue = grammar::cue_in(*passage.speaker);
        const std::vector<std::size_t> speakers = speakers_of(cue);
        if (speakers.empty()) return note(*passage.speaker + ": " + passage.text);
        is_opening_ = false;
        const bool is_unseen = std::ranges::any_of(cue.extensions, grammar::is_off_screen);
        const auto take_the_floor = [&] {
            for (const std::size_t actor : speakers) discourse_.mention(actor);
            discourse_.addressee = speakers.front();
        };
        std::string asides;
        Turn::Start start = cue.is_dual && !result_.turns.empty() ? Turn::Start::with : Turn::Start::after;
        const auto read_aside = [&](std::string_view aside) {
            if (grammar::pause_in(aside)) return void(asides += fmt::format("({})\n", aside));
            const grammar::Tone tone = grammar::tone_in(aside, lexicon_);
            asides += aside_for(tone);
            // "(Laughing)" is a tone and a deed.
            const bool is_also_a_deed =
                tone.rest.empty() &&
                !lexicon_.parse("commands", grammar::words_with_forms(aside)).readings.empty();
            const bool is_all_of_it =
                is_also_a_deed || (tone.mood.empty() && !tone.addressee && !tone.energy);
            const std::string rest =
                is_all_of_it ? std::string(aside) : fmt::format("{}", fmt::join(tone.rest, ", "));
            if (is_unseen && players_[speakers.front()].state != State::here)
                return rest.empty() ? void() : note(rest);
            take_the_floor();
            is_in_a_speech_ = true;
            const bool goes_on = read_action(rest);
            is_in_a_speech_ = false;
            if (!result_.turns.empty() && result_.turns.back().passage == passage_ &&
                !result_.turns.back().is_spoken)
                start = goes_on ? Turn::Start::during : Turn::Start::after;
        };
        for (const std::string& extension : cue.extensions) {
            if (!grammar::is_off_screen(extension)) read_aside(extension);
        }
        for (const std::size_t actor : speakers) {
            if (!is_unseen) discourse_.absent.erase(actor);
        }
        for (const std::string_view line : grammar::lines_of(passage.text)) {
            if (grammar::is_an_aside(line)) {
                read_aside(line.substr(1, line.size() - 2));
                continue;
            }
            if (start == Turn::Start::during && grammar::words_of(line).size() < long_line)
                start = Turn::Start::after;
            for (const std::size_t actor : speakers)
                say(actor, is_unseen, asides + std::string(line), std::exchange(start, Turn::Start::with));
            start = Turn::Start::after;
            asides.clear();
            take_the_floor();
        }
    }

    void say(std::size_t actor, bool is_unseen, const std::string& text, Turn::Start start) {
        Player& player = players_[actor];
        if (!is_unseen) have_on_stage(actor);
        if (player.state == State::unmet) {
            result_.parts[actor] = {.is_played = true, .is_offstage = true};
            player.state = State::gone;
        }
        player.has_just_entered = false;
        add({.text = fmt::format("{}{}\n{}", scene::in_capitals(stage_.cast[actor].name),
                                 is_unseen ? " (O.S.)" : "", text),
             .actor = actor,
             .is_spoken = true,
             .start = start},
            {actor});
    }

    std::span<const grammar::Passage> passages_;
    const grammar::Lexicon& lexicon_;
    const scene::Stage& stage_;
    grammar::Discourse discourse_;
    std::vector<Player> players_;
    std::size_t passage_ = 0;
    bool is_opening_ = true;
    bool is_in_a_speech_ = false;
    std::optional<scene::PropId> last_new_use_;  ///< in this sentence
    std::string for_the_camera_;                 ///< which goes with the next turn
    std::set<std::size_t>
        wanted_;  ///< whom somebody has gone to or looked at, before they have done anything
    std::multimap<std::size_t, Turn> supplied_;  ///< by their places among the others
    Breakdown result_;
};

}  // namespace

Breakdown break_down(std::span<const grammar::Passage> passages, const grammar::Lexicon& lexicon) {
    return SceneBreaker(passages, lexicon).run();
}

}  // namespace cueline::director
