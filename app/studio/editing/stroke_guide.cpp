#include "app/studio/editing/stroke_guide.h"

#include "grammar/sketch_grammar.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

/// Adds what the rule takes and needs, and what the phrases that it takes do.
void add_surroundings(const grammar::Grammar& grammar, const grammar::Rule& rule, GuideEntry& entry) {
    const std::vector<scene::Vec2>& ink = entry.shown.ink;
    for (const grammar::Slot& slot : rule.slots) {
        const std::string& kind = slot.kinds.front();
        const auto is_near = [&](const char* measure) {
            return slot.near && slot.near->point.function == &grammar.vocabulary->functions.at(measure);
        };
        const double rightmost = std::ranges::max(ink, {}, [](const scene::Vec2& it) { return it.x(); }).x();
        if (kind == "dash") ++entry.ticks;
        if (kind == "curve") entry.joins_curves = true;
        if (kind == "camera") entry.camera = ink.front();
        if (kind == "prop") entry.prop = is_near("start") ? ink.front() : ink.back();
        if (kind == "body" && !entry.camera) entry.partner = rightmost + (is_near("centre") ? -0.45 : 0.2);
        const auto phrase = std::ranges::find_if(
            grammar.rules, [&](const grammar::Rule& each) { return each.phrase && each.head == kind; });
        if (phrase != grammar.rules.end()) add_surroundings(grammar, *phrase, entry);
    }
}

/// Such as "from hand, by the rule for mine.action".
std::string what_it_takes(const grammar::Rule& rule, const scene::Action& action) {
    std::vector<std::string> kinds;
    for (const grammar::Slot& slot : rule.slots) kinds.push_back(scene::spoken(slot.kinds.front()));
    return scene::listed(kinds) + ", by the rule for " + action.file.filename().string();
}

}  // namespace

std::vector<GuideEntry> stroke_guide(const grammar::Grammar& grammar, const scene::ActionLibrary& actions) {
    std::vector<GuideEntry> entries;
    for (const grammar::Rule& rule : grammar.rules) {
        if (!rule.shown) continue;
        GuideEntry& entry = entries.emplace_back(GuideEntry{rule.head, *rule.shown});
        if (!entry.shown.ink.empty()) add_surroundings(grammar, rule, entry);
    }
    for (const grammar::Rule& rule : grammar.rules) {
        const std::optional<scene::ActionId> action = actions.find(rule.head);
        if (action && grammar::needs_no_pin(rule) &&
            std::ranges::count(entries, rule.head, &GuideEntry::name) == 0)
            entries.push_back({rule.head, {what_it_takes(rule, actions[*action])}});
    }
    // The actions come before the rules for props, cameras and cues.
    std::ranges::stable_partition(entries,
                                  [&](const GuideEntry& it) { return actions.find(it.name).has_value(); });
    return entries;
}

}  // namespace cueline::studio
