#include <algorithm>
#include <deque>
#include <unordered_map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "scene/comment_paths.h"
#include "scene/comments.h"
#include "scene/json_items.h"

namespace cueline::scene {
namespace {

/// Whatever it writes is read back into the same gap and the same order, so saving again changes nothing.
class CommentWriter {
public:
    CommentWriter(std::string_view json, const Scene& scene) : json_(json), scene_(scene) {}

    std::string text() && {
        Remarks whole;
        for (const Comment& each : scene_.comments) whole.add({&each, each.key});
        for (const std::string_view head : whole.before) text_.append(head).append("\n");
        write_inside(0, whole.inside, "", Level::file);
        text_ += '\n';
        for (const std::string_view foot : whole.after) text_.append(foot).append("\n");
        return std::move(text_);
    }

private:
    using Texts = std::vector<std::string_view>;

    /// A comment, and what is left of the path to its value.
    struct Bound {
        const Comment* comment = nullptr;
        std::string_view path;
    };

    /// The comments on one value.
    struct Remarks {
        Texts before;
        Texts after;
        std::vector<Bound> inside;

        void add(const Bound& bound) {
            const Comment::Place place = bound.comment->place;
            if (!bound.path.empty() || place == Comment::Place::at_the_end) return inside.push_back(bound);
            (place == Comment::Place::before ? before : after).push_back(bound.comment->text);
        }
    };

    /// The brackets on the way to a take, which has comments of its own.
    enum class Level : std::uint8_t { file, takes, other };

    static bool ends_its_line(std::string_view comment) { return comment.starts_with("//"); }

    /// A take's comments are on its place in the list, or else in its scene.
    void add_those_of(const KeptScene& take, Remarks& remarks) {
        for (const Comment& each : take.scene->comments) {
            if (each.key == comment_path::take && each.place != Comment::Place::at_the_end) {
                remarks.add({&each, {}});
            } else {
                remarks.add({&each, made_.emplace_back(std::string(comment_path::kept_scene) + each.key)});
            }
        }
    }

    static std::string heading_for(const Bound& stray) {
        const std::string& key = stray.comment->key;
        const std::string_view entry = comment_path::first_name(comment_path::rest(key));
        if (entry.starts_with('#') && stray.path.size() >= comment_path::rest(key).size())
            return fmt::format("// About {}, which was deleted:", entry.substr(1));
        const std::string_view name = comment_path::first_name(stray.path);
        return name.starts_with('"') ? fmt::format("// About {}:", name) : "";
    }

    /// Deals the comments out to the items. The closing bracket gets those whose values are gone.
    std::vector<Remarks> deal(const std::vector<JsonItem>& items, const std::vector<Bound>& comments) {
        std::unordered_map<std::string_view, std::size_t> numbers;
        for (std::size_t i = 0; i + 1 < items.size(); ++i) numbers.emplace(items[i].name, i);
        std::vector<Remarks> remarks(items.size());
        Texts strays;
        std::string last_heading;
        for (const Bound& each : comments) {
            if (each.path.empty()) {
                remarks.back().before.push_back(each.comment->text);
                continue;
            }
            const auto number = numbers.find(comment_path::first_name(each.path));
            const Bound inner{each.comment, comment_path::rest(each.path)};
            const bool is_inside = !inner.path.empty() || each.comment->place == Comment::Place::at_the_end;
            if (number != numbers.end() && (!is_inside || items[number->second].is_bracketed(json_))) {
                remarks[number->second].add(inner);
                continue;
            }
            if (const std::string heading = heading_for(each); !heading.empty() && heading != last_heading)
                strays.push_back(made_.emplace_back(last_heading = heading));
            strays.push_back(each.comment->text);
        }
        std::ranges::copy(strays, std::back_inserter(remarks.back().before));
        return remarks;
    }

    /// Between two items, with block comments only, which need no line of their own.
    void write_gap_in_line(std::string_view gap, const Texts& after, const Texts& before) {
        for (const std::string_view each : after) text_.append(" ").append(each);
        text_ += gap;
        for (const std::string_view each : before) text_.append(each).append(" ");
    }

    void write_gap_in_lines(std::string_view gap, const Texts& after, const Texts& before,
                            const std::string& indent, const std::string& indent_of_next) {
        if (gap.starts_with(',')) text_ += ',';
        bool has_ended = false;
        for (const std::string_view each : after) {
            text_.append(has_ended ? "\n" + indent : " ").append(each);
            has_ended = has_ended || ends_its_line(each);
        }
        for (const std::string_view each : before) text_.append("\n").append(indent).append(each);
        text_.append("\n").append(indent_of_next);
    }

    /// From one bracket to its partner. `indent` is that of the line on which the first stands.
    void write_inside(std::size_t opening, const std::vector<Bound>& comments, const std::string& indent,
                      Level level) {
        const std::vector<JsonItem> items = json_items(json_, opening);
        std::vector<Remarks> remarks = deal(items, comments);
        for (std::size_t i = 0; level == Level::takes && i < scene_.takes.size(); ++i)
            add_those_of(scene_.takes[i], remarks[i + 1]);

        const std::string deeper = indent + "  ";
        text_ += json_[opening];
        for (std::size_t i = 1; i < items.size(); ++i) {
            const JsonItem& item = items[i];
            const std::string_view gap = json_.substr(items[i - 1].end, item.start - items[i - 1].end);
            const Texts& after = remarks[i - 1].after;
            const Texts& before = remarks[i].before;
            const bool is_closing = i + 1 == items.size();
            const bool starts_a_line = gap.find('\n') != gap.npos;
            if (starts_a_line || (i == 1 && !after.empty()) || (is_closing && !before.empty()) ||
                std::ranges::any_of(after, ends_its_line) || std::ranges::any_of(before, ends_its_line)) {
                write_gap_in_lines(gap, after, before, deeper, is_closing ? indent : deeper);
            } else {
                write_gap_in_line(gap, after, before);
            }
            const bool lists_takes =
                level == Level::file && !scene_.takes.empty() && item.name + '\n' == comment_path::takes;
            const bool is_entered = lists_takes || !remarks[i].inside.empty();
            text_ += json_.substr(item.start, (is_entered ? item.value : item.end) - item.start);
            if (is_entered)
                write_inside(item.value, remarks[i].inside, starts_a_line ? deeper : indent,
                             lists_takes ? Level::takes : Level::other);
        }
    }

    std::string_view json_;
    const Scene& scene_;
    std::deque<std::string> made_;  ///< headings and paths, which are referred to by views
    std::string text_;
};

}  // namespace

std::string with_comments(std::string text, const Scene& scene) {
    const auto has_comments = [](const KeptScene& take) { return !take.scene->comments.empty(); };
    if (scene.comments.empty() && std::ranges::none_of(scene.takes, has_comments)) return text;
    return CommentWriter(text, scene).text();
}

bool is_about_the_file(const Comment& comment) {
    return comment.key.empty() ? comment.place != Comment::Place::at_the_end
                               : comment.key.starts_with(comment_path::takes);
}

Comment left_by_take(Comment comment, const std::string& name) {
    const std::string id =
        nlohmann::json(name).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    return {.text = std::move(comment.text), .key = fmt::format("{}#{}\n", comment_path::takes, id)};
}

}  // namespace cueline::scene
