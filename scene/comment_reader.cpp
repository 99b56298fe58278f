#include <span>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "scene/comment_paths.h"
#include "scene/comments.h"
#include "scene/json_items.h"
#include "scene/limits.h"
#include "scene/loose_json.h"
#include "scene/text.h"

namespace cueline::scene {
namespace {

class CommentReader {
public:
    CommentReader(std::string_view text, const std::string& file_name, Scene& scene)
        : text_(text), file_name_(file_name), scene_(scene), of_takes_(scene.takes.size()) {}

    void read() {
        std::vector<Extent> all;
        json_ = strict_json(std::string(text_), [&](std::size_t start, std::size_t end) {
            count(1, start);
            all.push_back({start, end});
        });
        if (all.empty()) return;
        std::span<const Extent> rest = all;
        const std::size_t opening = json_.find('{');
        const std::size_t closing = json_items(json_, opening).back().start;
        file(take_until(rest, opening), {}, Comment::Place::before);
        read_inside(opening, {}, take_until(rest, closing));
        file(rest, {}, Comment::Place::after);

        for (std::size_t i = 0; i < of_takes_.size(); ++i) {
            if (of_takes_[i].empty()) continue;
            Scene kept = *scene_.takes[i].scene;
            kept.comments = std::move(of_takes_[i]);
            scene_.takes[i].scene = std::make_shared<const Scene>(std::move(kept));
        }
    }

private:
    struct Extent {
        std::size_t start = 0;
        std::size_t end = 0;
    };

    /// A value, by its path in the scene or in one of its takes.
    struct Subject {
        std::string path;
        std::optional<std::size_t> take;
        bool is_round_a_take = false;  ///< in its braces, but not in its scene
    };

    static std::span<const Extent> take_until(std::span<const Extent>& comments, std::size_t offset) {
        const auto end = std::ranges::lower_bound(comments, offset, {}, &Extent::start);
        const std::span<const Extent> taken(comments.begin(), end);
        comments = {end, comments.end()};
        return taken;
    }

    void count(std::size_t weight, std::size_t offset) {
        if ((count_ += weight) > limits::comments)
            throw FileError(file_name_, place_of(text_, offset),
                            fmt::format("there are more than {} comments", limits::comments));
    }

    Subject subject_in(const Subject& outer, const std::vector<JsonItem>& items, std::size_t number) const {
        if (outer.is_round_a_take) return outer;
        if (!outer.take && outer.path == comment_path::takes && !scene_.takes.empty() && number > 0)
            return {std::string(comment_path::take), number - 1, true};
        return {outer.path + items[number].name + '\n', outer.take};
    }

    void file(std::span<const Extent> comments, const Subject& subject, Comment::Place place) {
        if (comments.empty()) return;
        const std::string_view entry = comment_path::first_name(comment_path::rest(subject.path));
        const std::string id =
            entry.starts_with('#') ? nlohmann::json::parse(entry.substr(1)).get<std::string>() : "";
        for (const auto& [start, end] : comments) {
            count(subject.path.size() / 100, start);  // one under a very long key counts for more
            (subject.take ? of_takes_[*subject.take] : scene_.comments)
                .push_back({.text = std::string(trimmed(text_.substr(start, end - start))),
                            .key = subject.path,
                            .id = id,
                            .place = place});
        }
    }

    /// Where the comments that follow an item end: with its line, or at its comma if that line goes on.
    std::size_t end_of_remarks(const JsonItem& item, const JsonItem& next, bool is_last) const {
        const std::string_view gap = std::string_view(json_).substr(item.end, next.start - item.end);
        if (const std::size_t line_end = gap.find('\n'); line_end != gap.npos) return item.end + line_end;
        const std::size_t comma = gap.find(',');
        return is_last ? next.start : comma != gap.npos ? item.end + comma : item.end;
    }

    void read_inside(std::size_t opening, const Subject& outer, std::span<const Extent> comments) {
        using Place = Comment::Place;
        if (comments.empty()) return;
        // What is said of a take goes over it, since the take may become the scene itself.
        const auto or_over = [&](Place place) { return outer.is_round_a_take ? Place::before : place; };
        const std::vector<JsonItem> items = json_items(json_, opening);
        for (std::size_t i = 0; i + 1 < items.size(); ++i) {
            const JsonItem& item = items[i];
            const std::size_t end = end_of_remarks(item, items[i + 1], i + 2 == items.size());
            if (comments.empty() || comments.front().start >= end) continue;
            const Subject subject = subject_in(outer, items, i);
            const bool is_a_scene = outer.is_round_a_take && item.name + '\n' == comment_path::kept_scene;
            file(take_until(comments, item.value), subject, Place::before);
            read_inside(item.value, is_a_scene ? Subject{.take = outer.take} : subject,
                        take_until(comments, item.end));
            file(take_until(comments, end), subject, or_over(Place::after));
        }
        file(comments, outer, or_over(Place::at_the_end));
    }

    std::string_view text_;
    const std::string& file_name_;
    Scene& scene_;
    std::string json_;  ///< the text, with blanks for its comments
    std::vector<std::vector<Comment>> of_takes_;
    std::size_t count_ = 0;
};

}  // namespace

void read_comments(std::string_view text, const std::string& file_name, Scene& scene) {
    if (text.find('/') != text.npos) CommentReader(text, file_name, scene).read();
}

}  // namespace cueline::scene
