#include "grammar/sketch_grammar.h"

#include "grammar/sketch_vocabulary.h"
#include "scene/files.h"

namespace cueline::grammar {
namespace {

using scene::Generator;

// A pin works on any ink that starts at a figure. These fit only once shapes have been overruled, and cost
// more than any rule of the action's own.
constexpr std::string_view pinned_anywhere = R"(
    takes  s: stroke
    where  s.pin == this
    needs  p: feet | hips | chest | head | hand  near s.start within 0.35m
    looks  s.pin != this  else "it is not drawn as that is"
    cost   8
    gives  bare = true
)";
constexpr std::string_view toward_an_actor = R"(
    needs  t: body  near s.end within 0.6m
    where  not same_actor(p, t)
    cost   -1
    gives  target = t
)";
constexpr std::string_view toward_a_prop = R"(
    needs  t: prop  near s.end within 0.15m
    cost   -1
    gives  target = t
)";
constexpr std::string_view pinned_on_a_path = R"(
    takes  s: stroke
    where  s.pin == this
    needs  f: feet  near s.start within 0.35m
    where  not f.passing
    looks  s.pin != this  else "it is not drawn as that is"
    cost   8
    gives  travels = true
)";

// So that the label of a cup or a cap offers every mood.
constexpr std::string_view pinned_on_the_face = R"(
    takes  s: stroke
    needs  p: head  near s.start within 0.2m
    where  s.extent < 0.3m and gap(p, s.end) < 0.2 and abs(s.sag) > 0.14 and s.swings < 2
    looks  s.pin == this  else "that mood has to be pinned"
    cost   -1
)";

// It is here and not in sketch.rules, so that signs work with any rule file.
constexpr std::string_view any_sign = R"(
    takes  s: head_sign
    cost   1
)";

void add_rules_for_pins(const scene::Action& action, RuleReader& reader) {
    const auto add = [&](std::string_view rule, std::string_view more = "") {
        reader.read_clauses(action.name, std::string(rule).append(more), action.file.string());
    };
    switch (action.motion.generator) {
        case Generator::gait: return add(pinned_on_a_path);
        case Generator::tumble: add(pinned_on_a_path, "where s.extent > 0.5m\ncost -1"); break;
        case Generator::vault:
        case Generator::jump: return add(pinned_on_a_path, "gives flies = true");
        case Generator::go:
        case Generator::move:
        case Generator::enter:
        case Generator::make_way:
        case Generator::follow:
        case Generator::push:
        case Generator::travel:
        case Generator::drive: return;
        case Generator::none:
            if (!action.answers) return;
            break;
        case Generator::mood: add(pinned_on_the_face); break;
        default: break;
    }
    if (action.motion.walks) add(pinned_on_a_path, "where s.extent > 1m and s.clearance < 0.25m\ncost -3");
    // A kind's verb is pinned on a stroke that ends at such a prop.
    if (action.prop_verb && action.prop) return;
    add(pinned_anywhere);
    if (action.partner) add(pinned_anywhere, toward_an_actor);
    if (action.prop) add(pinned_anywhere, toward_a_prop);
}

/// Whether it is `s.pin == this`, and no more.
bool asks_for_a_pin(const Constraint& constraint) {
    const std::vector<Expression>& sides = constraint.test.operands;
    return constraint.test.kind == Expression::Kind::equal && sides[1].kind == Expression::Kind::head &&
           sides[0].function == &sketch_vocabulary().functions.at("pin");
}

}  // namespace

Grammar sketch_grammar(std::string_view rules, const std::string& file_name,
                       const scene::ActionLibrary& actions) {
    RuleReader reader(sketch_vocabulary());
    const std::optional<std::vector<std::string>> first = reader.read_file(rules, file_name);

    // Of two readings that cost the same, the earlier rule's wins. So a new action never takes old ink by a
    // tie.
    std::vector<const scene::Action*> in_order;
    for (const scene::ActionId id : actions.ids()) {
        if (!actions[id].file.empty()) in_order.push_back(&actions[id]);
    }
    if (first) {
        std::ranges::stable_sort(in_order, {}, [&](const scene::Action* action) {
            return std::ranges::find(*first, action->name) - first->begin();
        });
    }
    for (const scene::Action* action : in_order) {
        if (!first && action->is_built_in) continue;
        for (const scene::Excerpt& rule : action->drawing)
            reader.read_clauses(action->name, rule.text, rule.file);
        add_rules_for_pins(*action, reader);
    }
    reader.read_clauses(std::string(sign_rule), any_sign, file_name);
    Grammar grammar = std::move(reader).grammar();
    for (Rule& rule : grammar.rules) {
        rule.is_rare = std::ranges::any_of(
            rule.constraints, [](const Constraint& it) { return !it.shape && asks_for_a_pin(it); });
    }
    return grammar;
}

std::shared_ptr<const Grammar> sketch_grammar(const scene::Scene& scene,
                                              const scene::ActionLibrary& actions) {
    const auto read = [&](std::string_view rules, const std::string& file_name) {
        return std::make_shared<const Grammar>(sketch_grammar(rules, file_name, actions));
    };
    if (scene.rules)
        return read(scene::read_text(scene.folder / *scene.rules), (scene.folder / *scene.rules).string());
    if (actions.has_own_files()) return read(built_in_rules(), "sketch.rules");
    static const std::shared_ptr<const Grammar> built_in = read(built_in_rules(), "sketch.rules");
    return built_in;
}

bool can_be_signed(const scene::Action& action) {
    return action.is_a_step() || !action.example.empty() || (action.played_as && !action.is_built_in);
}

bool needs_no_pin(const Rule& rule) {
    return !rule.phrase && std::ranges::none_of(rule.constraints, asks_for_a_pin);
}

bool can_be_drawn(const Grammar& grammar, const scene::Action& action) {
    const auto reads_it = [&](const Rule& rule) { return rule.head == action.name && needs_no_pin(rule); };
    return !action.sign.empty() || std::ranges::any_of(grammar.rules, reads_it);
}

}  // namespace cueline::grammar
