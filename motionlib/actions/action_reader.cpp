#include "motionlib/actions/action_reader.h"

#include <fmt/format.h>

#include "motionlib/actions/phase_reader.h"
#include "motionlib/generators/locomotion/gait.h"
#include "scene/doodles.h"

namespace cueline::motionlib {
namespace {

using scene::Action;
using scene::Generator;
using scene::JsonValue;

constexpr std::size_t longest_pattern = 1000;  // letters
constexpr double palm_to_palm = 0.05;          // metres between two wrists

std::vector<std::string> texts_in(const std::optional<JsonValue>& value) {
    std::vector<std::string> texts;
    for (const JsonValue& item : items_of(value)) texts.push_back(item.text());
    return texts;
}

void read_flag(JsonValue& object, std::string_view key, bool& flag) {
    if (const std::optional<JsonValue> value = object.find(key)) flag = value->boolean();
}

void read_text(JsonValue& object, std::string_view key, std::string& text) {
    if (const std::optional<JsonValue> value = object.find(key)) text = value->text();
}

scene::PropState read_state(const std::optional<JsonValue>& object) {
    scene::PropState state;
    for (const auto& [key, value] : object ? object->members() : decltype(object->members())())
        state[key] = value.is_text() ? scene::StateValue(value.text()) : scene::StateValue(value.boolean());
    return state;
}

bool is_one_of(Generator generator, std::initializer_list<Generator> generators) {
    return std::ranges::count(generators, generator) > 0;
}

class ActionReader {
public:
    ActionReader(JsonValue& root, const std::string& name, const scene::ActionLibrary& library)
        : root_(root), library_(library), action_{.name = name} {}

    Action run() {
        if (library_[*library_.find(action_.name)].mood)
            root_.find("name").value_or(root_).fail(
                fmt::format("\"{}\" is the name of a mood", action_.name));
        read_example();
        within("actor", [&](JsonValue& entry) { read_role(entry, action_.actor); });
        within("partner", [&](JsonValue& entry) { read_partner(entry); });
        within("prop", [&](JsonValue& entry) { read_prop(entry); });
        within("prop_verb", [&](JsonValue& entry) { read_prop_verb(entry); });
        within("support", [&](JsonValue& entry) { read_support(entry); });
        action_.played_as = action_at(root_, "played_as");
        action_.answers = action_at(root_, "answers");
        action_.groups = texts_in(root_.find("groups"));
        read_motion();
        read_contacts();
        read_telling();
        within("effects", [&](JsonValue& entry) { read_effects(entry); });
        within("instead", [&](JsonValue& entry) {
            action_.instead = {action_at(entry, "with_full_hand"), action_at(entry, "without_partner"),
                               action_at(entry, "if_portable"), action_at(entry, "unless_portable"),
                               action_at(entry, "if_low")};
        });
        read_words();
        action_.drawing = read_drawing(root_);
        if (const auto sign = root_.find("sign")) action_.sign = scene::read_doodles(*sign);
        read_need();
        root_.refuse_unknown_members();
        check_motion();
        complete_roles();
        return std::move(action_);
    }

private:
    template <class Read>
    void within(std::string_view key, Read read) {
        if (std::optional<JsonValue> entry = root_.find(key)) {
            read(*entry);
            entry->refuse_unknown_members();
        }
    }

    std::optional<scene::ActionId> action_at(JsonValue& object, std::string_view key) const {
        const std::optional<JsonValue> value = object.find(key);
        if (!value) return std::nullopt;
        if (const auto found = library_.find(value->text())) return found;
        value->fail(fmt::format("\"{}\" is no action{}", value->text(),
                                scene::suggestion(value->text(), library_.names())));
    }

    scene::PostureId posture_at(const JsonValue& value) const {
        if (const auto found = library_.find_posture(value.text())) return *found;
        value.fail(fmt::format("\"{}\" is no posture{}", value.text(),
                               scene::suggestion(value.text(), library_.posture_names())));
    }

    Action::Moment moment_called(const std::string& name, const JsonValue& place) const {
        if (const Action::Moment* found = action_.moment(name)) return *found;
        std::vector<std::string_view> known;
        for (const Action::Moment& each : action_.moments) known.push_back(each.name);
        place.fail(fmt::format("the action has no moment \"{}\"{}", name, scene::suggestion(name, known)));
    }

    Action::Moment moment_at(const JsonValue& value) const { return moment_called(value.text(), value); }

    void read_example() {
        read_text(root_, "example", action_.example);
        for (JsonValue& entry : items_of(root_.find("setting"))) {
            const std::string kind = entry.at("kind").text();
            action_.setting.push_back(
                {.id = kind,
                 .kind = kind,
                 .at = entry.at("at").point(),
                 .facing = entry.find("facing") ? entry.at("facing").number(-360, 360) : 0,
                 .state = read_state(entry.find("state"))});
            entry.refuse_unknown_members();
        }
    }

    void read_role(JsonValue& entry, Action::Role& role) const {
        for (const JsonValue& limb : items_of(entry.find("limbs")))
            role.claims.push_back(limb.choice<Action::Claim>());
        for (const JsonValue& posture : items_of(entry.find("from")))
            role.postures.push_back(posture_at(posture));
    }

    void read_partner(JsonValue& entry) {
        Action::Partner& partner = action_.partner.emplace(Action::Partner());
        read_role(entry, partner);
        if (const auto apart = entry.find("apart")) partner.apart = apart->number(0.3, 10);
        if (const auto bearing = entry.find("bearing"))
            partner.bearing = scene::radians(bearing->number(0, 180));
        partner.step = action_at(entry, "step");
        read_flag(entry, "optional", partner.is_optional);
        read_flag(entry, "met", partner.is_met);
        read_flag(entry, "unaware", partner.is_unaware);
        read_flag(entry, "carried", partner.is_carried);
        read_flag(entry, "beside", partner.faces_the_same_way);
        if (partner.faces_the_same_way && !partner.bearing) partner.bearing = scene::pi / 2;
        if (const auto ends = entry.find("ends")) {
            partner.ends = posture_at(*ends);
            if (library_[*partner.ends].on_seat)
                ends->fail("a posture on a seat is reached through a verb of that seat");
        }
    }

    void read_prop(JsonValue& entry) {
        Action::PropRole& prop = action_.prop.emplace(Action::PropRole());
        prop.traits = texts_in(entry.find("traits"));
        read_text(entry, "verb", prop.verb);
        read_flag(entry, "held", prop.is_held);
        read_flag(entry, "mimed", prop.can_be_mimed);
        read_flag(entry, "upright", prop.stays_upright);
    }

    void read_support(JsonValue& entry) {
        Action::Support& support = action_.support.emplace(Action::Support());
        support.apart = entry.at("apart").number(0.1, 2);
        support.lowest = entry.at("lowest").number(0, 3);
        support.highest = entry.find("highest") ? entry.at("highest").number(support.lowest, 100) : HUGE_VAL;
        read_flag(entry, "behind", support.is_behind);
    }

    void read_clip_use(JsonValue& entry) {
        constexpr double longest = 3600;  // seconds
        scene::ClipUse& use = action_.motion.clip_use;
        if (const auto from = entry.find("from")) use.from = from->number(0, longest);
        if (const auto to = entry.find("to")) use.to = to->number(use.from.value_or(0) + 0.05, longest);
        if (const auto blend = entry.find("blend")) use.blend = blend->number(0, 10);
        read_flag(entry, "loop", use.loops);
        read_flag(entry, "hold", use.holds);
        read_flag(entry, "upper_body", use.is_upper_body);
        read_flag(entry, "plant_feet", use.plants_feet);
    }

    void read_prop_verb(JsonValue& entry) {
        Action::PropVerb& verb = action_.prop_verb.emplace();
        read_text(entry, "implied_by", verb.implied_by);
        if (verb.implied_by.empty()) return;
        verb.goal = entry.at("goal").text();
        verb.words = texts_in(entry.find("words"));
    }

    void read_motion() {
        Action::Motion& motion = action_.motion;
        if (const auto phases = root_.find("phases")) {
            read_phases(*phases, action_);
            motion.generator = Generator::keys;
        }
        within("motion", [&](JsonValue& entry) {
            read_text(entry, "clip", motion.clip);
            if (!motion.clip.empty()) motion.generator = Generator::clip;
            if (const auto generator = entry.find("generator"))
                motion.generator = generator->choice<Generator>();
            if (const auto part = entry.find("part")) motion.part = part->choice<scene::Part>();
            if (const auto seconds = entry.find("seconds")) motion.seconds = seconds->number(0.05, 600);
            if (const auto gait = entry.find("gait")) motion.gait = scene::name_of(gait->choice<Gait>());
            if (const auto speed = entry.find("speed")) motion.speed = speed->number(0.1, 2);
            if (const auto height = entry.find("height")) motion.height = height->number(0.05, 2);
            if (const auto turns = entry.find("turns")) motion.turns = turns->number(-20, 20);
            if (const auto pump = entry.find("pump")) motion.pump = pump->number(0, 0.3);
            for (const JsonValue& point : items_of(entry.find("curve")))
                motion.curve.push_back(read_triple(point, 3));
            if (motion.generator == Generator::clip) read_clip_use(entry);
            read_flag(entry, "walks", motion.walks);
            read_flag(entry, "at_a_run", motion.at_a_run);
            read_flag(entry, "lively", motion.is_lively);
            read_flag(entry, "lasts", motion.lasts);
            if (const auto travel = entry.find("travel")) motion.travel = travel->number(-5, 5);
        });
        if (const auto moments = root_.find("moments")) {
            if (motion.generator == Generator::gait || finds_its_own_way(motion.generator))
                moments->fail("a path has no moments; an anchor can be at any share of it");
            for (const auto& [name, share] : moments->members())
                add_moment(share, {name, {}, share.number(0, 1)}, action_);
        }
    }

    void read_telling() {
        if (const auto pictured = root_.find("pictured")) action_.pictured = moment_at(*pictured).name;
        const std::optional<JsonValue> sounds = root_.find("sounds");
        if (!sounds) return;
        for (const auto& [moment, noise] : sounds->members())
            action_.sounds[moment_called(moment, noise).name] = noise.choice<scene::Noise>();
    }

    void read_toucher(JsonValue& entry, Action::Contact& contact) const {
        if (const auto with = entry.find("with")) {
            const std::size_t part = with->position_among({"hand", "other_hand", "face"});
            contact.is_other_hand = part == 1;
            contact.is_the_face = part == 2;
            if (contact.is_the_face &&
                (contact.on != Action::Contact::Target::partner || contact.socket != scene::Socket::face))
                with->fail("a face is brought only to the partner's face");
        }
        if (const auto by = entry.find("by")) {
            contact.is_the_partners = by->position_among({"actor", "partner"}) == 1;
            if (contact.is_the_partners &&
                (!action_.partner || action_.keys.empty() || contact.on > Action::Contact::Target::partner))
                by->fail("only a \"partner\" in \"phases\" can touch, and only the actor or themselves");
        }
        read_flag(entry, "drawn", contact.follows_ink);
        read_flag(entry, "fist", contact.is_a_fist);
        if (const auto wing = entry.find("wing")) contact.wing = scene::radians(wing->number(-120, 120));
    }

    void read_contacts() {
        using Target = Action::Contact::Target;
        for (JsonValue& entry : items_of(root_.find("contacts"))) {
            if (!is_one_of(action_.motion.generator, {Generator::keys, Generator::clasp}))
                entry.fail("only an action with \"phases\", or a clasp, has contacts");
            Action::Contact& contact =
                action_.contacts.emplace_back(Action::Contact{.on = entry.at("on").choice<Target>(),
                                                              .from = moment_at(entry.at("from")),
                                                              .until = moment_at(entry.at("until"))});
            if ((contact.on == Target::partner && !action_.partner) ||
                (contact.on == Target::prop && !action_.prop) ||
                (contact.on == Target::support && !action_.support))
                entry.at("on").fail(fmt::format("the action has no \"{}\"", name_of(contact.on)));
            if (contact.on == Target::prop && action_.prop->is_held)
                entry.at("on").fail("the prop is in the hand already");
            if (contact.from.phase.has_value() == contact.until.phase.has_value() &&
                std::pair(contact.until.phase, contact.until.share) <
                    std::pair(contact.from.phase, contact.from.share))
                entry.at("until").fail("this comes before \"from\"");
            if (contact.on == Target::self || contact.on == Target::partner)
                contact.socket = entry.at("socket").choice<scene::Socket>();
            read_toucher(entry, contact);
            if (contact.on == Target::partner && contact.socket == scene::Socket::hand)
                contact.offset.z() = palm_to_palm;
            if (const auto offset = entry.find("offset")) contact.offset = read_triple(*offset, 2);
            if (const auto taps = entry.find("taps")) contact.taps = int(taps->number(1, 50));
            contact.lift = entry.find("lift") ? entry.at("lift").number(0, 0.5) : 0.07;
            entry.refuse_unknown_members();
        }
    }

    void read_effects(JsonValue& entry) {
        Action::Effects& effects = action_.effects;
        if (const auto posture = entry.find("posture")) {
            effects.posture = posture_at(*posture);
            if (action_.motion.generator == Generator::none) action_.motion.generator = Generator::posture;
            if (!is_one_of(action_.motion.generator, {Generator::posture, Generator::tumble}))
                posture->fail(
                    "a posture's own keys lead to it, so this action can have no other motion but a tumble");
            if (library_[*effects.posture].on_seat)
                posture->fail("a posture on a seat is reached through a verb of that seat");
        }
        read_flag(entry, "cancels", effects.cancels);
        if (const auto at = entry.find("at")) effects.at = moment_at(*at);
        if (const auto socket = entry.find("attach")) effects.attach = socket->choice<scene::Socket>();
        if (const auto offset = entry.find("offset")) effects.offset = read_triple(*offset, 2);
        read_flag(entry, "let_go", effects.lets_go);
        read_flag(entry, "hand_over", effects.hands_over);
        read_flag(entry, "take_over", effects.takes_over);
        if (const auto metres = entry.find("thrown"))
            effects.thrown = metres->number(0, 20), effects.lets_go = true;
        if (const auto caught = entry.find("caught")) {
            effects.caught = moment_at(*caught);
            if (!effects.thrown || !effects.at || !action_.partner ||
                effects.caught->phase <= effects.at->phase)
                caught->fail("a \"partner\" catches what is thrown \"at\" an earlier moment");
        }
        effects.state = read_state(entry.find("state"));

        const int moves = int(effects.attach.has_value()) + int(effects.lets_go) + int(effects.hands_over) +
                          int(effects.takes_over);
        const bool changes_hands = effects.hands_over || effects.takes_over;
        if (moves == 0 && effects.state.empty()) return;
        if (!action_.prop) entry.fail("the action has no \"prop\" for that to be done to");
        if (moves > 1) entry.fail("a prop is attached, let go or handed over, and only one of those");
        if ((effects.lets_go || effects.hands_over) && !action_.prop->is_held)
            entry.fail("the \"prop\" has to be \"held\" for that");
        if (changes_hands && (!action_.partner || action_.motion.generator != Generator::clasp))
            entry.fail("a prop is handed over to a \"partner\", by the generator \"clasp\"");
        if (!changes_hands && action_.motion.generator != Generator::keys)
            entry.fail("only an action with \"phases\" can do that to its prop");
    }

    /// Unless the file says otherwise, the name is the word for it.
    void read_words() {
        Action::Words& words = action_.words;
        words.verb = scene::spoken(action_.name);
        bool has_patterns = false;
        within("words", [&](JsonValue& entry) {
            const std::optional<JsonValue> patterns = entry.find("patterns");
            has_patterns = patterns.has_value();
            for (const JsonValue& pattern : items_of(patterns)) {
                if (pattern.text().size() > longest_pattern)
                    pattern.fail("this pattern is too long; make several of it");
                words.patterns.push_back(pattern.excerpt());
            }
            words.senses = texts_in(entry.find("senses"));
            read_text(entry, "verb", words.verb);
            if (scene::trimmed(words.verb).empty()) entry.at("verb").fail("this is empty");
            words.forms = texts_in(entry.find("forms"));
            if (!words.forms.empty() && words.forms.size() != 3)
                entry.at("forms").fail("expected three, such as [\"throws\", \"threw\", \"throwing\"]");
            read_text(entry, "before_target", words.before_target);
            read_text(entry, "after_target", words.after_target);
            read_text(entry, "violently", words.violent_verb);
        });
        if (action_.prop && action_.prop->verb.empty()) action_.prop->verb = words.verb;
        if (has_patterns) return;
        const bool is_a_gait = action_.motion.generator == Generator::gait;
        if (!is_a_gait && !action_.partner && !action_.prop && words.before_target.empty())
            words.before_target = "toward";
        const char* const parties = is_a_gait ? ""
                                    : action_.prop
                                        ? "[<thing:object>] [(to | with | at) <thing:goal>] [<hand>]"
                                    : action_.partner ? "[[to | with | at] <thing:goal>] [<hand>]"
                                                      : "[(to | at | toward) <thing:goal>] [<hand>]";
        words.patterns.push_back(
            {root_.whereabouts(), fmt::format("{} {}", scene::spoken(action_.name), parties)});
    }

    /// The director stages these itself, so most have to be the motion that it gives them.
    void read_need() {
        using enum Generator;
        static constexpr auto generators = std::to_array<std::optional<Generator>>(
            {gait,    turn,     jump,   wait,   speak,      speak,  std::nullopt, make_way, std::nullopt,
             pick_up, put_down, push,   handle, climb_down, handle, keys,         none,     clip,
             mood,    handle,   alight, none,   keys,       clasp,  keys});
        static_assert(generators.size() == scene::count_of<scene::Need>);
        const scene::ActionId id = *library_.find(action_.name);
        const std::optional<JsonValue> given = root_.find("serves");
        // A copy under another name is a new action, and leaves the built-in one its place.
        const std::optional<scene::Need> claimed =
            given ? std::optional(given->choice<scene::Need>()) : std::nullopt;
        const bool is_vacant = claimed && library_[library_.serving(*claimed)].serves != claimed;
        action_.serves = is_vacant ? claimed : library_[id].serves;
        const std::optional<Generator> wanted =
            action_.serves ? generators[index(*action_.serves)] : std::nullopt;
        if (!wanted || action_.motion.generator == wanted) return;
        root_.find("motion").value_or(root_).fail(
            fmt::format("the director uses \"{}\" for {}, so its generator has to be \"{}\"", action_.name,
                        scene::spoken(name_of(*action_.serves)), name_of(*wanted)));
    }

    void check_phases(const JsonValue& at) const {
        const Action::Motion& motion = action_.motion;
        const auto leaves_the_spot = [](const Action::Key& key) {
            return key.pose.arms[0].grounded + key.pose.arms[1].grounded > 0 || key.pose.hips.norm() > 1;
        };
        if (motion.generator == Generator::tumble) {
            if (action_.partner || action_.prop ||
                std::ranges::any_of(action_.phases,
                                    [](const Action::Phase& it) { return it.loop.has_value(); }))
                at.fail("a tumble has no partner, prop or loop");
        } else if (motion.travel != 0 || std::ranges::any_of(action_.keys, leaves_the_spot) ||
                   std::ranges::any_of(action_.partner_keys, leaves_the_spot)) {
            at.fail(
                "only the generator \"tumble\" can travel, move the hips by over a metre, or measure from "
                "the floor");
        }
        const bool is_keyed = motion.generator == Generator::keys;
        if (motion.lasts && (!is_keyed || action_.partner || action_.prop))
            at.fail("only \"phases\" with no partner or prop can last");
        if (action_.support && (!is_keyed || action_.partner || action_.prop))
            at.fail("only \"phases\" with no partner or prop can have a \"support\"");
        const auto hold = std::ranges::find(action_.phases, true, &Action::Phase::holds);
        if (motion.walks && (!is_keyed || !action_.partner || action_.prop ||
                             hold == action_.phases.begin() || hold == action_.phases.end()))
            at.fail("what \"walks\" has a \"partner\" and no prop, and a phase after the first that holds");
        if (action_.partner && action_.partner->is_carried && !motion.walks)
            at.fail("a partner is \"carried\" only by an action that \"walks\"");
        if (motion.at_a_run &&
            (action_.moments.empty() || !is_one_of(motion.generator, {Generator::keys, Generator::clasp})))
            at.fail("what is done \"at_a_run\" has \"phases\" or is a clasp, and has a moment");
    }

    void check_motion() {
        const Action::Motion& motion = action_.motion;
        const JsonValue at = root_.find("motion").value_or(root_);
        const auto require = [&](bool is_so, std::string_view what) {
            if (!is_so)
                at.fail(fmt::format("the generator \"{}\" needs {}", name_of(motion.generator), what));
        };
        if (action_.played_as && motion.generator != Generator::none)
            at.fail("an action that is \"played_as\" another has no motion of its own");
        if (!action_.phases.empty() && !is_one_of(motion.generator, {Generator::keys, Generator::tumble}))
            at.fail(
                "\"phases\" are a motion by themselves, and go with no clip, and no generator but "
                "\"tumble\"");
        check_phases(at);
        switch (motion.generator) {
            case Generator::none:
                if (action_.answers)
                    return require(action_.partner.has_value(), "the \"partner\" whom it answers");
                if (!action_.played_as && !root_.find("motion"))
                    at.fail("the action has no motion; give it \"phases\", a \"motion\" or \"played_as\"");
                break;
            case Generator::mood: at.fail("a mood is a .mood file, and no action's motion");
            case Generator::tumble:
            case Generator::keys: return require(!action_.phases.empty(), "\"phases\"");
            case Generator::gait:
                return require(!motion.gait.empty() || !motion.clip.empty(), "a \"gait\" or a \"clip\"");
            case Generator::posture:
                return require(action_.effects.posture.has_value(), "a \"posture\" among the \"effects\"");
            case Generator::reach:
            case Generator::bend:
            case Generator::kick:
                return require(motion.curve.size() > 1, "a \"curve\" of two points or more");
            case Generator::clasp:
            case Generator::follow: return require(action_.partner.has_value(), "a \"partner\"");
            case Generator::vault:
            case Generator::drive:
            case Generator::travel:
            case Generator::alight:
            case Generator::pick_up:
            case Generator::put_down:
            case Generator::push:
            case Generator::handle: return require(action_.prop.has_value(), "a \"prop\"");
            default: break;
        }
    }

    /// A role that names no limbs claims those that its poses move.
    static void claim_what_moves(Action::Role& role, const std::vector<Action::Key>& keys) {
        const auto claim = [&](bool moves, Action::Claim limb) {
            if (moves && std::ranges::count(role.claims, limb) == 0) role.claims.push_back(limb);
        };
        const auto moves = [](const scene::ArmPose& arm) {
            return arm.placed > 0 || arm.shaped > 0 || arm.shrug != 0 || arm.hunch != 0;
        };
        for (const Action::Key& key : keys) {
            for (const scene::BodyPose* pose : {&key.pose, &key.swing}) {
                claim(!pose->head.isZero(), Action::Claim::head);
                claim(!pose->spine.isZero() || !pose->chest.isZero(), Action::Claim::torso);
                claim(pose->moves_the_feet(), Action::Claim::legs);
                claim(moves(pose->arms[0]), Action::Claim::arm);
                claim(moves(pose->arms[1]), Action::Claim::other_arm);
            }
        }
    }

    void complete_roles() {
        std::vector<Action::Claim>& claims = action_.actor.claims;
        if (claims.empty()) claim_what_moves(action_.actor, action_.keys);
        if (action_.partner && action_.partner->claims.empty())
            claim_what_moves(*action_.partner, action_.partner_keys);
        for (const Action::Contact& contact : action_.contacts) {
            (contact.is_the_partners ? action_.partner->claims : claims)
                .push_back(contact.is_the_face     ? Action::Claim::head
                           : contact.is_other_hand ? Action::Claim::other_arm
                                                   : Action::Claim::arm);
        }
        if (action_.prop && action_.motion.generator == Generator::keys) claims.push_back(Action::Claim::arm);
        const bool has_a_leading_arm =
            std::ranges::count(claims, Action::Claim::arm) + std::ranges::count(claims, Action::Claim::arms) >
            0;
        if (has_a_leading_arm && !is_of_an_arm(action_.motion.part))
            action_.motion.part = scene::Part::right_hand;
    }

    JsonValue& root_;
    const scene::ActionLibrary& library_;
    Action action_;
};

}  // namespace

Action read_action(JsonValue& root, const std::string& name, const scene::ActionLibrary& library) {
    return ActionReader(root, name, library).run();
}

}  // namespace cueline::motionlib
