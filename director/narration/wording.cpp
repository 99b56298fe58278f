#include "director/narration/wording.h"

#include <fmt/format.h>

#include "director/narration/names.h"
#include "grammar/english/lexicon.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using grammar::Tense;

std::string name_for_id(const scene::Stage& stage, std::string_view id) {
    std::string name;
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

/// Returns whether there was any.
bool put_in_place_of(std::string& text, std::string_view word, std::string_view other) {
    const std::string whole = fmt::format(" {} ", word);
    text += ' ';
    bool found = false;
    for (std::size_t at = text.find(whole); at != text.npos; at = text.find(whole, at + other.size() + 1)) {
        text.replace(at + 1, word.size(), other);
        found = true;
    }
    text.pop_back();
    return found;
}

std::string worded(const scene::Action::Words& words, Tense tense, const StepTerms& terms) {
    const std::size_t end = std::min(words.verb.find(' '), words.verb.size());
    const bool is_given = tense != Tense::plain && !words.forms.empty();
    std::string text =
        (is_given ? words.forms[scene::index(tense) - 1] : conjugated(words.verb.substr(0, end), tense)) +
        words.verb.substr(end);

    // A verb is written as an order, so "shake your head" is of whoever does it.
    put_in_place_of(text, "your", terms.possessive);
    if (!terms.thing.empty() && !put_in_place_of(text, "something", terms.thing)) text += " " + terms.thing;
    if (terms.target.empty()) return text;
    for (const std::string& part : {words.before_target, terms.target, words.after_target}) {
        if (!part.empty()) text += " " + part;
    }
    return text;
}

}  // namespace

std::string told(const scene::Stage& stage, const Step& step, Tense tense, bool is_own) {
    return worded(
        stage[step.what].words, tense,
        {.possessive = is_own ? "my" : "their", .target = name_for_id(stage, step.target.value_or(""))});
}

std::string told(const scene::Stage& stage, const scene::Veto& veto) {
    const std::optional<ActionId> action = stage.actions->find(veto.action);
    const scene::Action::Words bare{.verb = veto.action.empty() ? "use" : scene::spoken(veto.action)};
    return worded(action ? stage[*action].words : bare, Tense::plain,
                  {.target = name_for_id(stage, veto.target)});
}

std::string caption_of(const scene::Stage& stage, const Step& step, Tense tense, const StepTerms& terms) {
    constexpr double violent = 0.85;  // of a step's energy
    if (step.clip && stage[step.what].serves == scene::Need::playing_clips)
        return fmt::format("{} \"{}\"", conjugated("play", tense), *step.clip);
    scene::Action::Words words = stage[step.what].words;
    if (step.energy >= violent && !step.is_inserted() && !scene::trimmed(words.violent_verb).empty()) {
        words.verb = words.violent_verb;
        words.forms.clear();
    }
    return worded(words, tense, terms);
}

std::string caption_of(const scene::Stage& stage, const Step& step) {
    return caption_of(stage, step, Tense::present,
                      {.possessive = pronouns_of(stage[step.actor]).possessive,
                       .target = name_for_id(stage, step.target.value_or(""))});
}

bool is_handing_over_unasked(const scene::Stage& stage, const Step& step) {
    return step.is_inserted() && stage[step.what].serves == scene::Need::putting_down && step.target &&
           std::ranges::count(stage.billed(), *step.target, &scene::CastMember::id) > 0 &&
           !stage.set.find_prop(*step.target);
}

bool is_worth_telling(const scene::Stage& stage, const Step& step) {
    using enum scene::Need;
    return std::ranges::count(std::array{pausing, speaking, reacting}, stage[step.what].serves) == 0;
}

}  // namespace cueline::director
