#include "director/narration/wording.h"

#include <fmt/format.h>

#include "grammar/english/lexicon.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using grammar::Tense;

std::optional<std::string> name_for_id(const scene::Stage& stage, std::string_view id) {
    std::optional<std::string> name;
    const auto look_among = [&](auto ids) {
        for (const auto each : ids) {
            if (stage[each].id == id) name = grammar::name_of(stage, grammar::entity_of(each));
        }
    };
    look_among(stage.actor_ids());
    look_among(stage.prop_ids());
    look_among(stage.room_ids());
    return name;
}

std::string worded(const scene::Stage& stage, const scene::Action::Words& words, std::string_view target,
                   Tense tense, bool is_own) {
    const std::size_t end = std::min(words.verb.find(' '), words.verb.size());
    const bool is_given = tense != Tense::plain && !words.forms.empty();
    std::string text =
        (is_given ? words.forms[scene::index(tense) - 1] : conjugated(words.verb.substr(0, end), tense)) +
        words.verb.substr(end);

    // A verb is written as an order, so "shake your head" is of whoever does it.
    constexpr std::string_view your = " your ";
    if (const std::size_t at = text.find(your); at != text.npos)
        text.replace(at, your.size(), is_own ? " my " : " their ");

    const std::optional<std::string> name = name_for_id(stage, target);
    for (const std::string& part :
         name ? std::vector{words.before_target, *name, words.after_target} : std::vector<std::string>()) {
        if (!part.empty()) text += " " + part;
    }
    return text;
}

}  // namespace

std::string told(const scene::Stage& stage, const Step& step, Tense tense, bool is_own) {
    return worded(stage, stage[step.what].words, step.target.value_or(""), tense, is_own);
}

std::string told(const scene::Stage& stage, const scene::Veto& veto) {
    const std::optional<ActionId> action = stage.actions->find(veto.action);
    const scene::Action::Words bare{.verb = veto.action.empty() ? "use" : scene::spoken(veto.action)};
    return worded(stage, action ? stage[*action].words : bare, veto.target, Tense::plain, false);
}

std::string caption_of(const scene::Stage& stage, const Step& step) {
    if (step.clip && stage[step.what].serves == scene::Need::playing_clips)
        return fmt::format("plays \"{}\"", *step.clip);
    return told(stage, step, Tense::present);
}

bool is_worth_telling(const scene::Stage& stage, const Step& step) {
    using enum scene::Need;
    return std::ranges::count(std::array{pausing, speaking, reacting}, stage[step.what].serves) == 0;
}

}  // namespace cueline::director
