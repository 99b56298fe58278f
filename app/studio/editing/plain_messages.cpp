#include "app/studio/editing/plain_messages.h"

#include <cctype>

#include "app/studio/editing/naming.h"
#include "scene/entries.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

/// What a message may call an entry, just before its id. The name takes the place of both.
constexpr auto sorts_of_entry =
    std::to_array<std::string_view>({"actor", "camera", "crowd", "cue", "direction", "key", "panel", "prop",
                                     "room", "shot", "sign", "stroke"});

/// What leads up to an id that stands alone.
constexpr auto leads_to_an_id = std::to_array<std::string_view>(
    {": ", "; ", " on ", " to ", " in ", " from ", " joins ", " holding ", " waits for ", " moment for "});

/// What leads up to a word that is no id, however it is spelt.
constexpr auto leads_to_a_word = std::to_array<std::string_view>({" as ", " ban on ", " mean "});

bool is_part_of_a_word(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

class MessageRewriter {
public:
    MessageRewriter(const scene::Scene& scene, const director::Performance& performance,
                    std::vector<std::string> about = {})
        : scene_(scene), performance_(performance), unnamed_(std::move(about)) {}

    std::string rewritten(std::string_view message) {
        while (!message.empty()) {
            const std::size_t used = message.front() == '"' ? take_quoted(message) : take_bare(message);
            if (used == 0) text_ += message.front();
            message.remove_prefix(std::max<std::size_t>(used, 1));
        }
        return text_;
    }

    bool starts_with_a_name() const { return starts_with_a_name_; }

private:
    /// The length of "stroke ", "the crowd " or "cues ", if the text so far ends in such words.
    std::size_t length_of_sort() const {
        std::string_view before = text_;
        if (!before.ends_with(' ')) return 0;
        before.remove_suffix(before.ends_with("s ") ? 2 : 1);
        const std::size_t start = before.find_last_of(" (") + 1;
        if (std::ranges::count(sorts_of_entry, before.substr(start)) == 0) return 0;
        const bool has_an_article =
            before.substr(0, start) == "the " || before.substr(0, start).ends_with(" the ");
        return text_.size() - start + (has_an_article ? 4 : 0);
    }

    bool expects(std::string_view id) const {
        const auto ends_the_text = [&](std::string_view words) { return text_.ends_with(words); };
        if (std::ranges::any_of(leads_to_a_word, ends_the_text)) return false;
        const std::string_view since = std::string_view(text_).substr(end_of_last_name_);
        return text_.empty() || length_of_sort() > 0 || std::ranges::count(unnamed_, id) > 0 ||
               (end_of_last_name_ > 0 && (since == ", " || since == " and ")) ||
               std::ranges::any_of(leads_to_an_id, ends_the_text);
    }

    void name(std::string_view id) {
        text_.resize(text_.size() - length_of_sort());
        starts_with_a_name_ = starts_with_a_name_ || text_.empty();
        text_ += name_of_entry(scene_, performance_, id);
        end_of_last_name_ = text_.size();
        std::erase(unnamed_, id);
    }

    // Each returns how much of the message it has dealt with.

    std::size_t take_quoted(std::string_view rest) {
        const std::size_t close = rest.find('"', 1);
        if (close == rest.npos) return 0;
        const std::string_view inside = rest.substr(1, close - 1);
        expects(inside) && scene::has_entry(scene_, inside) ? name(inside)
                                                            : void(text_ += rest.substr(0, close + 1));
        return close + 1;
    }

    /// One of several chairs goes by its id, such as "chair1". A word that goes on, as a file's name does, is
    /// none.
    std::string_view numbered_prop(std::string_view rest) const {
        std::string_view word = rest.substr(0, rest.find(' '));
        word = word.substr(0, word.find_last_not_of(".,;:)]") + 1);
        const bool is_one =
            !word.empty() && scene::is_digit(word.back()) && scene::find_entry(scene_.props, word);
        return is_one ? word : std::string_view();
    }

    /// The reason for a step has its id without quotes. That may hold spaces, so the longest that fits is
    /// meant.
    std::size_t take_bare(std::string_view rest) {
        std::string_view longest;
        const auto look_among = [&](const auto& entries) {
            for (const auto& entry : entries) {
                const std::size_t size = entry.id.size();
                if (size > longest.size() && rest.starts_with(entry.id) &&
                    (size == rest.size() || !is_part_of_a_word(rest[size])))
                    longest = entry.id;
            }
        };
        if (text_.ends_with("stroke ")) look_among(scene_.strokes);
        if (text_.ends_with("direction ")) look_among(scene_.directions);
        if (longest.empty() && text_.ends_with(' ')) longest = numbered_prop(rest);
        if (!longest.empty()) name(longest);
        return longest.size();
    }

    const scene::Scene& scene_;
    const director::Performance& performance_;
    std::vector<std::string> unnamed_;  ///< ids that the message is about, and has yet to mention
    std::string text_;
    std::size_t end_of_last_name_ = 0;
    bool starts_with_a_name_ = false;
};

}  // namespace

std::string in_plain_words(const scene::Scene& scene, const director::Performance& performance,
                           std::string_view message) {
    return MessageRewriter(scene, performance).rewritten(message);
}

std::string in_plain_words(const scene::Scene& scene, const director::Performance& performance,
                           const scene::Diagnostic& diagnostic) {
    MessageRewriter rewriter(scene, performance, diagnostic.about);
    const std::string text = rewriter.rewritten(diagnostic.message);
    return rewriter.starts_with_a_name() ? capitalised(text) : text;
}

std::string refusal_in_plain_words(const scene::FileError& error) {
    // It reads "FILE:LINE:COLUMN: strokes[3].points: cause", and of the path only the last key means
    // anything.
    const std::string_view whole = error.what();
    const std::string_view fault = whole.substr(whole.find(": ") + 2);
    const std::size_t key = fault.substr(0, fault.find(' ')).rfind('.') + 1;
    return "Nothing was changed. " + capitalised(fault.substr(key)) + ".";
}

}  // namespace cueline::studio
