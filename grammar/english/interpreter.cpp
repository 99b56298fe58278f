#include "grammar/english/interpreter.h"

#include <algorithm>

#include <fmt/format.h>

#include "grammar/english/thesaurus.h"
#include "scene/limits.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

using Sort = Entity::Sort;
using Pick = Referent::Pick;

constexpr double longest_move = 500;  // metres
constexpr double most_times = 50;
constexpr double longest_vigil = 60;  // seconds for which "until" is waited for
constexpr int most_repeats_of_a_vigil = 20;
constexpr double walk_in_a_story = 2.5;  // metres, if it does not say

/// Whichever of its ways to say it has that key.
std::string plain_form(const scene::Kind::Use& use, const std::string& key) {
    const auto words =
        std::ranges::find(use.words, key, [](const std::string& each) { return key_of(each); });
    return words != use.words.end() ? *words : scene::spoken(use.verb);
}

class Interpreter {
public:
    Interpreter(const Lexicon& lexicon, std::span<const Word> words, Discourse& discourse)
        : lexicon_(lexicon), words_(words), discourse_(discourse), referents_(lexicon, words, discourse) {}

    std::vector<Meaning> run(const Constituent& sentence) {
        std::vector<Meaning> meanings;
        for (const Constituent& slot : sentence.inner) {
            if (slot.key == "command") add_command(slot, meanings);
            if (slot.key == "question") meanings.emplace_back(question(slot));
            if (slot.key == "standing") meanings.emplace_back(standing_order(slot));
            if (slot.key == "ban") meanings.emplace_back(Ban{deed(slot)});
            if (slot.key == "lift")
                meanings.emplace_back(
                    Ban{slot.find("deed") ? std::optional(deed(*slot.find("deed"))) : std::nullopt, true});
            if (slot.key == "fact") throw Objection{"That is neither an order nor a question."};
        }
        return meanings;
    }

private:
    /// "After five seconds" is a wait before it, and "until Bob sits" a standing order that stops it and does
    /// what follows.
    void add_command(const Constituent& slots, std::vector<Meaning>& meanings) {
        const auto add = [&](Command told) {
            if (vigil_) return std::get<StandingOrder>(meanings[*vigil_]).commands.push_back(std::move(told));
            meanings.emplace_back(std::move(told));
        };
        if (const Constituent* delay = slots.find("delay")) {
            Command wait{.action =
                             lexicon_.stage[lexicon_.stage.actions->serving(scene::Need::pausing)].name};
            measure(*delay, wait);
            add(std::move(wait));
        }
        const Constituent* where = slots.find("where");
        if (where != nullptr) add(command(*where));
        Command told = command(slots);
        if (where != nullptr && (told.uses || told.goal || told.object ||
                                 finds_its_own_way(action_called(told.action).motion.generator)))
            throw Objection{fmt::format("I can't do that {}.", referents_.typed(*where))};
        const Constituent* until = slots.find("until");
        if (until == nullptr) return add(std::move(told));
        const scene::Generator generator =
            told.uses || vigil_ ? scene::Generator::none : action_called(told.action).motion.generator;
        if (generator == scene::Generator::wait || generator == scene::Generator::wander) {
            told.seconds = longest_vigil;
        } else if (generator == scene::Generator::keys) {
            told.times = most_repeats_of_a_vigil;
        } else {
            throw Objection{fmt::format("I can't keep that up until {}.", referents_.typed(*until))};
        }
        const auto stops = [](const scene::Action& it) { return it.effects.cancels; };
        vigil_ = meanings.size();
        meanings.emplace_back(StandingOrder{condition(*until), {{.action = action_that(stops)}}, true});
        meanings.emplace_back(std::move(told));
    }

    std::string action_that(const std::function<bool(const scene::Action&)>& test) const {
        for (const scene::ActionId id : lexicon_.stage.actions->ids()) {
            if (test(lexicon_.stage[id])) return lexicon_.stage[id].name;
        }
        throw Objection{"I don't know how to do that."};
    }

    std::string action_made_by(scene::Generator generator) const {
        return action_that([=](const scene::Action& it) { return it.motion.generator == generator; });
    }

    const scene::Kind* kind_of(Entity entity) const {
        return entity.is(Sort::prop) ? lexicon_.stage.set.props[entity.number].kind.get() : nullptr;
    }

    const scene::Action& action_called(const std::string& name) const {
        return lexicon_.stage[lexicon_.stage.actions->find(name).value()];
    }

    Suits fitting(const scene::Action::PropRole& role) const {
        return {[this, &role](Entity each) { return kind_of(each) != nullptr && role.fits(*kind_of(each)); },
                role.verb};
    }

    Suits another_actor(std::string verb) const {
        return {[this](Entity each) { return each.is(Sort::actor) && each.number != discourse_.addressee; },
                std::move(verb)};
    }

    static std::optional<double> amount(const Constituent& slots, std::string_view key, double unit,
                                        double most) {
        const Constituent* slot = slots.find(key);
        if (slot == nullptr) return std::nullopt;
        const double whole =
            scene::number_in(slot->value + slot->value_of("") + slot->value_of("whole")).value_or(0);
        const double value = unit * (whole + (slot->find("half") != nullptr ? 0.5 : 0));
        if (value <= 0 || value > most)
            throw Objection{
                fmt::format("The number of {} has to be above 0, and at most {:g}.", key, most / unit)};
        return value;
    }

    static void measure(const Constituent& slots, Command& command) {
        const auto first_of = [](std::initializer_list<std::optional<double>> amounts) {
            return std::ranges::max(amounts);
        };
        command.metres = first_of({amount(slots, "metres", 1, longest_move),
                                   amount(slots, "centimetres", 0.01, longest_move),
                                   amount(slots, "feet", 0.3048, longest_move)});
        command.seconds = first_of({amount(slots, "seconds", 1, scene::limits::seconds),
                                    amount(slots, "minutes", 60, scene::limits::seconds)});
        command.steps = amount(slots, "steps", 1, longest_move);
        command.degrees = amount(slots, "degrees", 1, 3600);
        command.speed = amount(slots, "speed", 1, scene::limits::greatest_speed);
        command.energy = amount(slots, "energy", 1, 1);
        command.times = int(std::ceil(amount(slots, "times", 1, most_times).value_or(1)));
        const auto seconds_of = [&](std::string_view key) {
            return slots.find(key) != nullptr ? scene::number_in(slots.value_of(key)) : std::nullopt;
        };
        command.clip = {seconds_of("first"),
                        seconds_of("last"),
                        seconds_of("blend"),
                        slots.find("loops") != nullptr,
                        slots.find("holds") != nullptr,
                        slots.find("upper") != nullptr,
                        slots.find("unplanted") == nullptr};
    }

    /// With a shape, left and right are the way that it bends. Forward and to one side at once is a diagonal.
    void read_course(const Constituent& slots, Command& command) const {
        using Shape = Course::Shape;
        Course& course = command.course;
        const scene::Generator generator = action_called(command.action).motion.generator;
        course.side = scene::named<Bearing>(slots.value_of("side"));
        if (generator == scene::Generator::turn && course.side) command.bearing = course.side;
        if (!command.degrees && slots.find("quadrant") != nullptr) command.degrees = 90;
        if (const auto laps = amount(slots, "laps", 1, 10))
            command.degrees = *laps * command.degrees.value_or(360);
        if (generator != scene::Generator::move) return;

        course.shape =
            scene::named<Shape>(slots.value_of("shape")).value_or(course.side ? Shape::arc : Shape::straight);
        course.size = amount(slots, "size", 1, 10).value_or(1);
        if (const Constituent* radius = slots.find("radius")) {
            Command measured;
            measure(*radius, measured);
            course.radius = measured.metres;
            if (course.radius && radius->find("across") != nullptr) *course.radius /= 2;
        }
        if (slots.find("returns") != nullptr && discourse_.travelled.contains(discourse_.addressee))
            course.shape = Shape::home;
        std::optional<Bearing> aside;
        std::optional<Bearing> along;
        for (const Constituent& slot : slots.inner) {
            const auto bearing = slot.key == "bearing" ? scene::named<Bearing>(slot.value) : std::nullopt;
            if (bearing) (bearing == Bearing::left || bearing == Bearing::right ? aside : along) = bearing;
        }
        if (aside && along && course.shape == Shape::straight) course.shape = Shape::diagonal;
        if (course.shape == Shape::straight) command.bearing = aside ? aside : along;
        if (course.shape == Shape::straight || course.shape == Shape::there_and_back) return;
        command.bearing = course.shape == Shape::home ? std::nullopt : along;
        if (!course.side) course.side = aside;
    }

    /// "With the left hand" is nothing that a walk or a jump could heed.
    void read_limb(const Constituent& slots, Command& command) const {
        const Constituent* limb = slots.find("limb");
        if (limb == nullptr) return;
        using enum scene::Generator;
        const scene::Generator generator =
            command.uses ? keys : action_called(command.action).motion.generator;
        const scene::Action* action = command.uses ? nullptr : &action_called(command.action);
        const bool is_both = limb->find("both") != nullptr;
        if (command.bearing || (generator != keys && generator != kick && generator != reach) ||
            (is_both && (action == nullptr || action->prop || action->partner)))
            throw Objection{fmt::format("I can't do that {}.", referents_.typed(*limb))};
        command.bearing = scene::named<Bearing>(limb->value_of("bearing"));
        if (!is_both || std::ranges::count(action->actor.claims, scene::Action::Claim::arm) == 0 ||
            action->actor.claims.size() > 1)
            return;
        // What one arm does, the other does meanwhile.
        command.bearing = Bearing::left;
        command.meanwhile = {command};
        command.bearing = Bearing::right;
    }

    /// The verb is whichever of those with these words the thing has.
    void read_use(const Constituent& slots, Command& command, bool is_an_order) {
        const Constituent its_own{.value = key_of(command.action)};
        const Constituent* verb = slots.find("uses") != nullptr ? slots.find("verb") : &its_own;
        const auto verbs =
            lexicon_.verbs.find((verb != nullptr ? verb->value : "") + slots.value_of("particle"));
        const std::string said = verb == nullptr ? "use"
                                 : verbs != lexicon_.verbs.end()
                                     ? plain_form(*verbs->second.front().use, verbs->first)
                                     : verb->value;
        const auto use_for = [&](Entity entity) -> const scene::Kind::Use* {
            const scene::Kind* kind = kind_of(entity);
            if (kind == nullptr || kind->uses.empty()) return nullptr;
            if (verb == nullptr) return &kind->uses.front();
            for (const Lexicon::Verb& each :
                 verbs != lexicon_.verbs.end() ? verbs->second : std::vector<Lexicon::Verb>()) {
                if (each.kind->name == kind->name) return each.use;
            }
            return nullptr;
        };
        const Suits suits{[&](Entity each) { return use_for(each) != nullptr; }, said,
                          slots.find("behind") != nullptr};
        command.uses = true;
        if (const Constituent* object = slots.find("object")) {
            command.object = referents_.read(*object, suits);
            // The door that is to be shut behind one is the nearest that is open.
            const auto effect = suits.takes_any && !command.object->candidates.empty()
                                    ? use_for(command.object->candidates[0])->effect()
                                    : std::nullopt;
            if (effect && command.object->candidates.size() > 1)
                command.object->qualities.push_back({effect->first, !effect->second});
        } else if (is_an_order) {
            command.object = {.pick = Pick::any};
            for (std::size_t i = 0; i < lexicon_.stage.set.props.size(); ++i) {
                if (suits.test({Sort::prop, i})) command.object->candidates.push_back({Sort::prop, i});
            }
            if (command.object->candidates.empty())
                throw Objection{fmt::format("There is nothing here to {}.", said)};
            if (const Constituent* by = slots.find("by"))
                command.object->by = std::make_shared<const Referent>(referents_.read(*by));
        }
        if (command.object && !command.object->candidates.empty()) {
            command.action = use_for(command.object->candidates[0])->verb;
        } else if (verbs != lexicon_.verbs.end()) {
            command.action = verbs->second.front().use->verb;
        } else {
            throw Objection{fmt::format("I don't know how to {} that.", said)};
        }
    }

    void read_parties(const Constituent& slots, Command& command) {
        const scene::Action& action = action_called(command.action);
        const auto read = [&](std::string_view key, const Suits& suits) {
            return slots.find(key) != nullptr ? std::optional(referents_.read(*slots.find(key), suits))
                                              : std::nullopt;
        };
        command.object = read("object", action.prop ? fitting(*action.prop) : Suits());
        const bool meets = action.partner && !action.instead.without_partner && !action.effects.thrown &&
                           action.motion.generator != scene::Generator::kick;
        const Suits a_floor{[&](Entity each) {
                                return each.is(Sort::room) ||
                                       (kind_of(each) != nullptr &&
                                        (kind_of(each)->is("opening") || kind_of(each)->is("surface") ||
                                         kind_of(each)->pieces.empty()));
                            },
                            command.relation == Relation::out ? "leave" : "go into"};
        const bool needs_a_floor = action.motion.generator == scene::Generator::go &&
                                   (command.relation == Relation::in || command.relation == Relation::out);
        command.goal = read("goal", meets           ? another_actor(action.words.verb_toward())
                                    : needs_a_floor ? a_floor
                                                    : Suits());
        if (slots.find("goal-pronoun") != nullptr) {
            if (discourse_.things.empty()) throw Objection{"I don't know where \"there\" is."};
            command.goal = discourse_.things.back();
        }
        if (slots.find("company") != nullptr)
            command.goal = referents_.read({.inner = {{"pronoun", "person"}}}, {.takes_any = true});
        if (slots.find("outdoors") != nullptr)
            command.goal = referents_.read({.inner = {{"noun", "room"}}}, {.takes_any = true});
        // What is taken out of a chest is picked up, which is another reading of the same words.
        if (action.prop && command.relation == Relation::out && command.goal &&
            !command.goal->candidates.empty() && command.goal->candidates[0].prop() &&
            !kind_of(command.goal->candidates[0])->is("opening"))
            throw Objection{
                fmt::format("I can't {} anything out of {}.", action.words.verb, command.goal->words)};
        command.from = read("from", {});
        if (action.prop && action.prop->can_be_mimed && !command.object) {
            const auto fits = [&](const scene::StagedProp& prop) { return action.prop->fits(*prop.kind); };
            command.is_mimed = (discourse_.is_a_story || slots.find("nothing") != nullptr) &&
                               std::ranges::none_of(lexicon_.stage.set.props, fits);
        }
        // What was handled is likelier to be "it" than where it went.
        if (command.object && !command.object->candidates.empty() && command.object->pick != Pick::held &&
            command.object->pick != Pick::cause)
            discourse_.things.push_back(*command.object);
    }

    /// Words such as "move" and "take" mean what suits the things that they are said of.
    void suit_action_to_things(Command& command) const {
        const auto all = [&](const std::optional<Referent>& referent, auto test) {
            return referent && !referent->candidates.empty() &&
                   std::ranges::all_of(referent->candidates, test);
        };
        const auto is_carried = [&](Entity each) {
            return kind_of(each) != nullptr && kind_of(each)->is("portable");
        };
        const auto is_no_actor = [](Entity each) { return !each.is(Sort::actor); };
        const auto change_if = [&](std::optional<scene::ActionId> scene::Action::Instead::* other,
                                   bool is_so) {
            if (const auto id = action_called(command.action).instead.*other; id && is_so)
                command.action = lexicon_.stage[*id].name;
        };
        change_if(&scene::Action::Instead::without_partner, all(command.goal, is_no_actor));
        change_if(&scene::Action::Instead::if_portable, all(command.object, is_carried));
        change_if(&scene::Action::Instead::unless_portable, all(command.object, std::not_fn(is_carried)));
    }

    /// As it is spoken of in a ban, a condition or a question, where it may be vague.
    Command deed(const Constituent& slots, bool is_an_order = false) {
        Command command{.action = slots.value_of("action"), .text = slots.value_of("text")};
        command.relation = scene::named<Relation>(slots.value_of("relation")).value_or(Relation::near);
        command.bearing = scene::named<Bearing>(slots.value_of("bearing"));
        command.stands = slots.find("stands") != nullptr;
        command.mood = slots.value_of("mood");
        if (const std::string gait = slots.value_of("gait"); !gait.empty()) command.gait = gait;
        measure(slots, command);
        if (slots.find("uses") != nullptr || action_called(command.action).is_only_a_prop_verb()) {
            read_use(slots, command, is_an_order);
        } else {
            read_parties(slots, command);
            suit_action_to_things(command);
            read_course(slots, command);
        }
        read_limb(slots, command);
        return command;
    }

    /// Keeps track of who has left and who has moved, since "comes back" means something else for each.
    void follow_whereabouts(Command& command) {
        if (command.uses || discourse_.cause) return;
        const std::size_t actor = discourse_.addressee;
        const bool comes_back = command.course.shape == Course::Shape::home ||
                                (command.bearing == Bearing::back && !command.metres && !command.steps &&
                                 action_called(command.action).motion.generator == scene::Generator::move);
        if (comes_back && discourse_.absent.contains(actor))
            command = {.action = action_made_by(scene::Generator::enter),
                       .gait = command.gait,
                       .speed = command.speed};
        const auto has_left = [&](Entity each) {
            return each.actor() && discourse_.absent.contains(each.number);
        };
        if (action_called(command.action).motion.generator == scene::Generator::follow && command.goal &&
            !command.goal->candidates.empty() && std::ranges::all_of(command.goal->candidates, has_left))
            command = {.action = action_made_by(scene::Generator::leave),
                       .gait = command.gait,
                       .speed = command.speed};
        const scene::Generator generator = action_called(command.action).motion.generator;
        if (generator == scene::Generator::leave) discourse_.absent.insert(actor);
        if (generator == scene::Generator::enter) discourse_.absent.erase(actor);
        if (finds_its_own_way(generator) && command.bearing != Bearing::back)
            discourse_.travelled.insert(actor);
    }

    /// "Said hello" gives the words. "Said something rude" only tells of them, and "says hello and he waves"
    /// goes on.
    bool only_tells_of_words(const Constituent& slots) const {
        const Constituent* text = slots.find("text");
        if (text == nullptr || text->to == text->from || words_[text->from].is_quoted) return false;
        const std::span<const Word> verb = words_.subspan(slots.from, text->from - slots.from);
        const std::span<const Word> said = words_.subspan(text->from, text->to - text->from);
        if (std::ranges::none_of(verb, is_inflected)) return false;
        for (std::size_t i = 1; i < said.size(); ++i) {
            if (said[i - 1].text == "and" && lexicon_.opening("subject", said.subspan(i))) return true;
        }
        return lexicon_.opening("nothing", said) ||
               (std::ranges::any_of(verb, is_past) &&
                (said.size() > 2 || lexicon_.opening("determiner", said)));
    }

    Command command(const Constituent& slots) {
        if (only_tells_of_words(slots)) throw Objection{"Words to be spoken go in quotation marks."};
        Command result = deed(slots, true);
        const std::string said = scene::lowered(referents_.typed(slots));
        if (slots.find("vague") != nullptr && !result.seconds && !discourse_.is_a_story)
            throw Objection{fmt::format("Where to? \"{}\" needs a place or a direction.", said)};
        const bool is_unmeasured = !result.uses &&
                                   action_called(result.action).motion.generator == scene::Generator::move &&
                                   result.course.shape == Course::Shape::straight && !result.metres &&
                                   !result.steps && !result.seconds;
        if (discourse_.is_a_story && is_unmeasured && result.bearing != Bearing::back)
            result.metres = walk_in_a_story;
        follow_whereabouts(result);
        const scene::Action* action = result.uses ? nullptr : &action_called(result.action);
        if (action != nullptr && action->stands_for_any_use() && result.object)
            throw Objection{fmt::format("What am I to do with {}?", result.object->words)};
        if (action != nullptr && action->motion.generator == scene::Generator::push && result.object &&
            !result.goal && !result.bearing && !result.metres)
            throw Objection{fmt::format("Where am I to {} {}?", action->words.verb, result.object->words)};
        // In "Ada waves as he sits", it is not she who sits.
        if (!is_of_sex(lexicon_.stage.cast[discourse_.addressee], slots.value_of("same")) &&
            lexicon_.stage.actor_count() > 1)
            throw Objection{"I can't do that for somebody else."};
        for (const Constituent& slot : slots.inner) {
            if (slot.key == "meanwhile") result.meanwhile.push_back(command(slot));
        }
        return result;
    }

    Condition condition(const Constituent& slots, const std::optional<Referent>& subject = {}) {
        Condition result{.test = *scene::named<Condition::Test>(slots.value_of("test")),
                         .negated = slots.find("negated") != nullptr};
        if (const Constituent* quality = slots.find("quality"))
            result.qualities = lexicon_.qualities.at(quality->value);
        if (const Constituent* verb = slots.find("verb")) {
            for (const Lexicon::Verb& each : lexicon_.verbs.at(verb->value)) {
                const auto effect = each.use->effect();
                if (effect && std::ranges::count(result.qualities, effect->first, &Quality::key) == 0)
                    result.qualities.push_back({effect->first, effect->second});
            }
        }
        Suits suits{.verb = "tell that of"};
        if (result.test == Condition::Test::quality) {
            suits.test = [&](Entity each) {
                return kind_of(each) != nullptr &&
                       std::ranges::any_of(result.qualities, [&](const Quality& q) {
                           return kind_of(each)->state.contains(q.key);
                       });
            };
        } else if (result.test >= Condition::Test::holds) {
            suits.test = [](Entity each) { return each.is(Sort::actor); };
        }
        result.subject = subject                            ? *subject
                         : slots.find("subject") != nullptr ? referents_.read(*slots.find("subject"), suits)
                                                            : referents_.addressee();
        if (const Constituent* object = slots.find("object")) result.object = referents_.read(*object);
        if (const Constituent* done = slots.find("deed")) {
            const Command what = deed(*done);
            result.action = what.gait.value_or(what.action);
            result.object = what.object ? what.object : what.goal;
        }
        if (slots.find("speaks") != nullptr)
            result.action = lexicon_.stage[lexicon_.stage.actions->serving(scene::Need::speaking)].name;
        return result;
    }

    StandingOrder standing_order(const Constituent& slots) {
        StandingOrder order{.when = condition(*slots.find("when")), .once = slots.find("once") != nullptr};
        discourse_.cause = order.when.subject;
        for (const Constituent& slot : slots.inner) {
            if (slot.key == "command") order.commands.push_back(command(slot));
        }
        discourse_.cause.reset();
        return order;
    }

    Question question(const Constituent& slots) {
        Question result{*scene::named<Question::Sort>(slots.value_of("ask"))};
        using enum Question::Sort;
        const bool is_of_a_person = result.sort >= holding && result.sort <= why;
        if (const Constituent* about = slots.find("about")) {
            Constituent phrase = *about;
            if (result.sort == count) phrase.inner.push_back({"pick", "every"});
            result.about = referents_.read(
                phrase,
                {[&](Entity each) { return !is_of_a_person || each.is(Sort::actor); }, "tell that of"});
        } else if (is_of_a_person || result.sort == where) {
            result.about = referents_.addressee();
        }
        if (slots.find("test") != nullptr)
            result.condition =
                condition(slots, result.sort == whether ? std::nullopt : std::optional(Referent()));
        if (const Constituent* done = slots.find("deed"); done != nullptr && !result.condition) {
            // Whichever of them it was done to.
            Constituent phrase = *done;
            for (Constituent& party : phrase.inner) {
                if (party.find("noun") != nullptr && party.find("pick") == nullptr)
                    party.inner.push_back({"pick", "any"});
            }
            result.deed = deed(phrase);
        }
        return result;
    }

    const Lexicon& lexicon_;
    std::span<const Word> words_;
    Discourse& discourse_;
    Referents referents_;
    std::optional<std::size_t> vigil_;  ///< the place of such a standing order among the meanings
};

}  // namespace

std::vector<Meaning> interpret(const Constituent& sentence, const Lexicon& lexicon,
                               std::span<const Word> words, Discourse& discourse) {
    return Interpreter(lexicon, words, discourse).run(sentence);
}

}  // namespace cueline::grammar
