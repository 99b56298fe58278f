#include "grammar/english/completion.h"

#include "grammar/english/thesaurus.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

constexpr std::size_t most_completions = 12;

/// Of the whole sentence, or failing that of as much of its end as the grammar can start on.
PhraseGrammar::Parse parse_so_far(std::span<const Word> words, const Lexicon& lexicon) {
    for (std::size_t first = 0;; ++first) {
        if (first > 0 && first < words.size() && !lexicon.is_a("link", words[first - 1].text)) continue;
        if (first == words.size() && first > 0 && !lexicon.is_a("link", words.back().text)) return {};
        for (const char* rule : {"sentence", "clause"}) {
            PhraseGrammar::Parse parse = lexicon.parse(rule, words.subspan(first));
            if (!parse.next_words.empty()) return parse;
        }
    }
}

std::vector<std::string> names_in(const scene::Stage& stage, const PhraseGrammar::Parse& parse,
                                  bool has_an_article) {
    std::vector<std::string> names;
    // Where an order could start, a thing would only be the subject of a remark.
    const bool takes_a_thing =
        parse.next_terminals.contains("noun") && !parse.next_terminals.contains("verb");
    for (std::size_t i = 0; i < stage.actor_count() && !has_an_article &&
                            (takes_a_thing || parse.next_terminals.contains("name"));
         ++i)
        names.push_back(stage.cast[i].name);
    const auto add = [&](Entity entity) {
        const std::string name = name_of(stage, entity);
        names.push_back(name.starts_with("the ") ? name.substr(4) : name);
    };
    for (const scene::PropId prop : stage.prop_ids()) {
        if (takes_a_thing && !stage[prop].kind->is("backdrop")) add(entity_of(prop));
    }
    for (const scene::RoomId room : stage.room_ids()) {
        if (takes_a_thing) add(entity_of(room));
    }
    return names;
}

std::vector<std::string> verbs_in(const scene::Stage& stage, const PhraseGrammar::Parse& parse) {
    std::set<std::string> verbs;
    if (!parse.next_terminals.contains("verb")) return {};
    for (const scene::ActionId id : stage.actions->ids()) {
        const std::string& verb = stage[id].words.verb;
        if (parse.next_words.contains(std::string_view(verb).substr(0, verb.find(' ')))) verbs.insert(verb);
    }
    for (const scene::StagedProp& prop : stage.set.props) {
        for (const scene::Kind::Use& use : prop.kind->uses) {
            const std::optional<scene::ActionId> action = stage.actions->find(use.verb);
            verbs.insert(action ? stage[*action].words.verb : scene::spoken(use.verb));
        }
    }
    return {verbs.begin(), verbs.end()};
}

}  // namespace

std::vector<std::string> completions_of(std::string_view text, const Lexicon& lexicon) {
    const std::string_view before = text.substr(0, text.find_last_of(" ,") + 1);
    const std::string begun = scene::folded(text.substr(before.size()));
    const std::string_view sentence = before.substr(before.find_last_of(".!?;") + 1);
    const std::vector<Word> words = words_with_forms(sentence);
    // Nobody is prompted in what they have an actor say.
    if (text.find_first_of(":\n\"") != text.npos || words.size() >= longest_sentence ||
        (words.empty() && begun.empty()))
        return {};
    const PhraseGrammar::Parse parse = parse_so_far(words, lexicon);
    if (parse.next_terminals.contains("rest")) return {};
    const bool has_an_article = !words.empty() && lexicon.is_a("determiner", words.back().text);
    if (begun.empty() && !has_an_article) return {};
    std::vector<std::string> offers = names_in(lexicon.stage, parse, has_an_article);
    if (!begun.empty()) {
        std::ranges::copy(verbs_in(lexicon.stage, parse), std::back_inserter(offers));
        offers.insert(offers.end(), parse.next_words.begin(), parse.next_words.end());
    }
    std::vector<std::string> completions;
    for (const std::string& offer : offers) {
        const std::string folded = scene::folded(offer);
        const std::string whole = std::string(before) + offer;
        if (folded.starts_with(begun) && folded != begun && std::ranges::count(completions, whole) == 0 &&
            completions.size() < most_completions)
            completions.push_back(whole);
    }
    return completions;
}

}  // namespace cueline::grammar
