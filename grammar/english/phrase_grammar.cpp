#include "grammar/english/phrase_grammar.h"

#include <algorithm>

#include <fmt/format.h>

#include "scene/text.h"

namespace cueline::grammar {
namespace {

constexpr std::size_t most_readings = 6;  // that are kept of any one stretch of words
constexpr double cost_of_a_form = 0.01;   // an inflected word is a little less likely than one as it stands
constexpr double cost_of_skipping = 0.6;

void prune(std::vector<Phrase>& phrases) {
    if (phrases.size() < 2) return;
    std::ranges::stable_sort(phrases, {}, [](const Phrase& each) { return std::pair(each.end, each.cost); });
    std::vector<Phrase> kept;
    for (Phrase& each : phrases) {
        if (kept.size() < most_readings || kept[kept.size() - most_readings].end != each.end)
            kept.push_back(std::move(each));
    }
    phrases = std::move(kept);
}

}  // namespace

const Constituent* Constituent::find(std::string_view wanted) const {
    const auto found = std::ranges::find(inner.rbegin(), inner.rend(), wanted, &Constituent::key);
    return found == inner.rend() ? nullptr : &*found;
}

std::string Constituent::value_of(std::string_view wanted) const {
    const Constituent* slot = find(wanted);
    return slot != nullptr ? slot->value : "";
}

class PhraseGrammar::Reader {
public:
    Reader(std::string_view text, const std::string& file_name, PhraseGrammar& grammar)
        : text_(text), file_name_(file_name), grammar_(grammar) {}

    void read_rules() {
        while (!peek().empty()) {
            Pattern& rule = grammar_.rules_[std::string(take())];
            expect("=");
            rule.form = Pattern::Form::choice;
            std::ranges::move(choice().parts, std::back_inserter(rule.parts));
            expect(";");
        }
        check_names();
        for (const Pattern& filler : grammar_.rules_["filler"].parts)
            grammar_.fillers_.insert(filler.parts.at(0).name);
    }

    Pattern read_pattern(const std::vector<std::string_view>& allowed) {
        allowed_ = &allowed;
        peek();
        const std::size_t start = at_;
        Pattern pattern = choice();
        if (!peek().empty()) fail(fmt::format("\"{}\" has no place here", peek()));
        check_names();
        at_ = start;
        if (can_be_empty(pattern)) fail("this pattern fits no words at all; it needs one that is not in [ ]");
        return pattern;
    }

private:
    static bool can_be_empty(const Pattern& pattern) {
        using enum Pattern::Form;
        return pattern.form == sequence ? std::ranges::all_of(pattern.parts, can_be_empty)
               : pattern.form == choice ? std::ranges::any_of(pattern.parts, can_be_empty)
                                        : pattern.form != word && pattern.form != rule;
    }

    void check_names() {
        for (const auto& [name, offset] : used_) {
            if (grammar_.rules_.contains(name) || grammar_.terminals_.contains(name)) continue;
            std::vector<std::string_view> known(grammar_.terminals_.begin(), grammar_.terminals_.end());
            for (const auto& each : grammar_.rules_) known.push_back(each.first);
            at_ = offset;
            fail(fmt::format("there is no rule \"{}\"{}", name, scene::suggestion(name, known)));
        }
    }

    std::string take_slot() {
        const std::string_view slot = peek();
        if (allowed_ != nullptr && std::ranges::count(*allowed_, slot) == 0)
            fail(fmt::format("there is no slot \"{}\"{}", slot, scene::suggestion(slot, *allowed_)));
        return take();
    }

    /// It is split and spelt as the words of a sentence are, so that "High5" can match.
    Pattern word_as_heard(const std::string& typed) {
        Pattern result;
        for (const Word& word : words_of(typed))
            result.parts.push_back({Pattern::Form::word, *grammar_.vocabulary_.insert(word.text).first});
        at_ -= result.parts.empty() ? typed.size() : 0;
        if (result.parts.empty()) fail(fmt::format("\"{}\" has no place here", typed));
        return result.parts.size() == 1 ? result.parts[0] : result;
    }

    std::string_view peek() {
        for (;; at_ = text_.find('\n', at_)) {
            at_ = std::min(text_.find_first_not_of(" \n", at_), text_.size());
            if (at_ == text_.size() || text_[at_] != '#') break;
        }
        return text_.substr(at_,
                            std::max<std::size_t>(text_.find_first_of(" \n()[]<>{}|*=:;", at_) - at_, 1));
    }

    std::string take() {
        const std::string word(peek());
        at_ += word.size();
        return word;
    }

    bool accept(std::string_view word) { return peek() == word && !take().empty(); }

    void expect(std::string_view word) {
        if (!accept(word)) fail(fmt::format("expected {}", word));
    }

    [[noreturn]] void fail(const std::string& cause) const {
        throw scene::FileError(file_name_, scene::place_of(text_, at_), cause);
    }

    Pattern choice() {
        Pattern result{Pattern::Form::choice};
        do {
            Pattern& sequence = result.parts.emplace_back();
            while (std::string_view("|)];").find(peek()) == std::string_view::npos) {
                Pattern part = item();
                sequence.parts.push_back(accept("*") ? Pattern{.form = Pattern::Form::repeat, .parts = {part}}
                                                     : part);
            }
            if (sequence.parts.empty()) fail("expected a word");
        } while (accept("|"));
        return result;
    }

    Pattern item() {
        Pattern result{Pattern::Form::word, take()};
        if (result.name == "(" || result.name == "[") {
            const bool optional = result.name == "[";
            result = optional ? Pattern{.form = Pattern::Form::optional, .parts = {choice()}} : choice();
            expect(optional ? "]" : ")");
        } else if (result.name == "<") {
            result = {Pattern::Form::rule, take()};
            used_.emplace(result.name, at_ - result.name.size());
            if (accept(":")) result.value = take_slot();
            expect(">");
        } else if (result.name == "{") {
            result = {Pattern::Form::fill, take_slot()};
            if (accept("=")) result.value = take();
            expect("}");
        } else if (allowed_ != nullptr) {
            result = word_as_heard(result.name);
        } else {
            grammar_.vocabulary_.insert(result.name);
        }
        return result;
    }

    std::string_view text_;
    const std::string& file_name_;
    PhraseGrammar& grammar_;
    std::size_t at_ = 0;
    const std::vector<std::string_view>* allowed_ = nullptr;  ///< slots, unless any will do
    std::map<std::string, std::size_t> used_;
};

/// Top down, with each rule read once at each place.
class PhraseGrammar::Parser {
public:
    Parser(const PhraseGrammar& grammar, std::span<const Word> words, const Terminal& terminal)
        : grammar_(grammar), words_(words), terminal_(terminal) {
        for (const Word& word : words) forms_.push_back(word.forms());
    }

    bool is_filler(std::size_t at) const {
        return at < words_.size() && !words_[at].is_quoted && grammar_.fillers_.contains(words_[at].text);
    }

    const std::vector<Phrase>& read(const std::string& name, std::size_t from) {
        const auto [known, is_new] = memory_.try_emplace({name, from});
        if (!is_new) return known->second;
        std::vector<Phrase> found;
        if (const auto rule = grammar_.rules_.find(name); rule != grammar_.rules_.end()) {
            found = match(rule->second, from);
        } else {
            for (Phrase lead{from};; skip(lead)) {
                if (lead.end == words_.size()) next_terminals.insert(*grammar_.terminals_.find(name));
                if (lead.end == words_.size()) break;
                for (Phrase& each : terminal_(name, lead.end))
                    found.push_back({each.end, each.cost + lead.cost, std::move(each.slots), lead.skipped});
                if (!can_skip(lead.end)) break;
            }
        }
        for (const Phrase& each : found) farthest = name == "rest" ? farthest : std::max(farthest, each.end);
        return known->second = std::move(found);
    }

    std::size_t farthest = 0;
    std::set<std::string_view> next_words;
    std::set<std::string_view> next_terminals;

private:
    bool can_skip(std::size_t at) const {
        return is_filler(at) || (words_[at].is_optional && at < longest_sentence);
    }

    void skip(Phrase& lead) const {
        if (!is_filler(lead.end)) lead.cost += cost_of_skipping, lead.skipped.set(lead.end);
        ++lead.end;
    }

    std::vector<Phrase> match_word(const std::string& word, std::size_t from) {
        for (Phrase lead{from};; skip(lead)) {
            if (lead.end == words_.size()) next_words.insert(word);
            if (lead.end == words_.size() || words_[lead.end].is_quoted) return {};
            if (std::ranges::count(forms_[lead.end], word) > 0) {
                if (words_[lead.end].text != word) lead.cost += cost_of_a_form;
                farthest = std::max(farthest, ++lead.end);
                return {lead};
            }
            if (!can_skip(lead.end)) return {};
        }
    }

    /// Each of `before`, followed by each match of the pattern.
    std::vector<Phrase> extend(const std::vector<Phrase>& before, const Pattern& pattern, bool must_advance) {
        std::vector<Phrase> result;
        for (const Phrase& first : before) {
            for (Phrase& next : match(pattern, first.end)) {
                if (must_advance && next.end == first.end) continue;
                next.cost += first.cost;
                next.skipped |= first.skipped;
                next.slots.insert(next.slots.begin(), first.slots.begin(), first.slots.end());
                result.push_back(std::move(next));
            }
        }
        prune(result);
        return result;
    }

    std::vector<Phrase> match(const Pattern& pattern, std::size_t from) {
        using enum Pattern::Form;
        std::vector<Phrase> result;
        switch (pattern.form) {
            case word: return match_word(pattern.name, from);
            case fill:
                if (pattern.name == "cost") return {{from, scene::number_in(pattern.value).value_or(0)}};
                return {{from, 0, {{pattern.name, pattern.value, {}, from, from}}}};
            case rule:
                result = read(pattern.name, from);
                for (Phrase& each : result) {
                    if (pattern.value.empty()) continue;
                    const bool is_plain = each.slots.size() == 1 && each.slots[0].key.empty();
                    each.slots = {{pattern.value, is_plain ? each.slots[0].value : "",
                                   is_plain ? std::vector<Constituent>() : each.slots, from, each.end}};
                }
                return result;
            case sequence:
                result = match(pattern.parts.front(), from);
                for (std::size_t i = 1; i < pattern.parts.size() && !result.empty(); ++i)
                    result = extend(result, pattern.parts[i], false);
                return result;
            case repeat:
                for (std::vector<Phrase> last{{from}}; !last.empty();
                     last = extend(last, pattern.parts[0], true))
                    result.insert(result.end(), last.begin(), last.end());
                break;
            case optional: result.push_back({from}); [[fallthrough]];
            case choice:
                for (const Pattern& part : pattern.parts)
                    std::ranges::move(match(part, from), std::back_inserter(result));
        }
        prune(result);
        return result;
    }

    const PhraseGrammar& grammar_;
    std::span<const Word> words_;
    const Terminal& terminal_;
    std::vector<std::vector<std::string>> forms_;
    std::map<std::pair<std::string, std::size_t>, std::vector<Phrase>> memory_;
};

PhraseGrammar::PhraseGrammar(std::string_view text, const std::string& file_name,
                             const std::set<std::string_view>& terminals)
    : terminals_(terminals) {
    Reader(text, file_name, *this).read_rules();
}

void PhraseGrammar::extend(const std::string& rule, const scene::Excerpt& pattern, const Constituent& slot,
                           const std::vector<std::string_view>& allowed) {
    // The slot comes last, so that it wins over one of a rule that the pattern reads.
    Pattern whole{.parts = {Reader(pattern.text, pattern.file, *this).read_pattern(allowed),
                            {Pattern::Form::fill, slot.key, slot.value}}};
    std::vector<Pattern>& ways = rules_.at(rule).parts;
    ways.insert(ways.begin() + extensions_[rule]++, std::move(whole));
}

PhraseGrammar::Parse PhraseGrammar::parse(const std::string& start, std::span<const Word> words,
                                          const Terminal& terminal) const {
    Parser parser(*this, words, terminal);
    std::size_t end = words.size();
    while (end > 0 && parser.is_filler(end - 1)) --end;
    Parse result;
    for (const Phrase& each : parser.read(start, 0))
        (each.end < end ? result.openings : result.readings).push_back(each);
    result.next_words = std::move(parser.next_words);
    result.next_terminals = std::move(parser.next_terminals);
    std::ranges::stable_sort(result.readings, {}, &Phrase::cost);
    for (result.farthest = parser.farthest; parser.is_filler(result.farthest);) ++result.farthest;
    return result;
}

}  // namespace cueline::grammar
