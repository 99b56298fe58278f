#include "director/film/cutting.h"

namespace cueline::director::filming {
namespace {

// Seconds.
constexpr double shortest_shot = 1.05;
constexpr double brisk_shot = 1.8;
constexpr double long_shot = 6;
constexpr double longest_shot = 14;
constexpr double run_in = 0.5;  // for which a deed is seen coming
constexpr double run_out = 0.35;
constexpr double breath = 0.12;  // before a line
constexpr double opening = 2.5;
constexpr double between_chances = 1.5;

constexpr double price_of_a_cut = 1.5;
constexpr double worth_of_the_opening = 5;

/// Of the worth of what is seen in a shot that is about something else. A deed needs a shot that is made for
/// it, and that shot is the worse for taking in a journey too.
double share_in_passing(const Highlight& topic, const Highlight& seen) {
    using Sort = Highlight::Sort;
    if (seen.sort == Sort::journey && topic.sort != Sort::journey)
        return topic.sort == Sort::feat ? 0.1 : -0.3;
    if (topic.sort == Sort::banter || (seen.is_a_deed() && !topic.is_a_deed())) return 0.25;
    return 0.55;
}

double overlap_of(motionlib::Span a, motionlib::Span b) {
    return std::max(0.0, std::min(a.end, b.end) - std::max(a.start, b.start));
}

motionlib::Span with_handles(const Highlight& highlight) {
    return highlight.is_a_deed() ? motionlib::Span{highlight.start - run_in, highlight.end + run_out}
                                 : motionlib::Span{highlight.start - breath, highlight.end};
}

double worth_in(const Highlight& highlight, motionlib::Span shot) {
    // What is over in a moment matters no less for that.
    const double brevity =
        highlight.is_a_deed() ? std::clamp(1.5 / (highlight.end - highlight.start), 1.0, 3.0) : 1;
    return highlight.worth * brevity *
           (overlap_of(highlight, shot) + overlap_of(with_handles(highlight), shot)) / 2;
}

double worth_of_a_shot(const Highlight& topic, std::span<const Highlight* const> all, motionlib::Span shot) {
    double worth = 0;
    for (const Highlight* each : all) {
        const bool is_seen = (each->actor == topic.actor && each->vehicle == topic.vehicle) ||
                             (topic.involves_other && topic.other == grammar::entity_of(each->actor));
        if (each == &topic) {
            worth += worth_in(*each, shot);
        } else if (is_seen && each->room != topic.room) {
            worth -= worth_in(*each, shot);
        } else if (is_seen) {
            worth += share_in_passing(topic, *each) * worth_in(*each, shot);
        }
    }
    return worth;
}

/// `pace` is 1, or more in a film that would have too many shots.
double price_of_length(double seconds, double pace) {
    return price_of_a_cut * pace * pace + 2 * std::max(0.0, brisk_shot * pace - seconds) +
           0.25 * std::pow(std::clamp(seconds / pace - long_shot, 0.0, longest_shot), 2);
}

std::vector<double> chances_to_cut(std::span<const Highlight> highlights, double duration,
                                   std::span<const double> fixed_cuts, double pace) {
    std::vector<double> times{opening};
    for (const Highlight& each : highlights) {
        const motionlib::Span handles = with_handles(each);
        times.insert(times.end(), {handles.start, each.end, handles.end});
        if (each.is_a_deed()) times.insert(times.end(), {each.start - run_in / 2, each.start});
        if (each.end - handles.start < shortest_shot) times.push_back(handles.start + shortest_shot + 0.01);
        const int pieces = int((each.end - each.start) / (between_chances * pace));
        for (int i = 1; i < pieces; ++i) times.push_back(std::lerp(each.start, each.end, double(i) / pieces));
    }
    std::erase_if(times, [&](double time) {
        const auto next = std::ranges::lower_bound(fixed_cuts, time - shortest_shot);
        return time < shortest_shot || time > duration - shortest_shot ||
               (next != fixed_cuts.end() && *next < time + shortest_shot);
    });
    std::ranges::sort(times);
    std::vector<double> chances{0};
    for (const double time : times) {
        if (time > chances.back() + 0.08 * pace * pace) chances.push_back(time);
    }
    std::ranges::copy_if(fixed_cuts, std::back_inserter(chances),
                         [&](double time) { return time > 0 && time < duration; });
    std::ranges::sort(chances);
    chances.erase(std::unique(chances.begin(), chances.end()), chances.end());
    chances.push_back(duration);
    return chances;
}

std::vector<Segment> best_segments(std::span<const Highlight> highlights, double duration,
                                   std::span<const double> fixed_cuts, double pace) {
    constexpr std::size_t most_topics = 12;  // that are weighed for one shot
    const std::vector<double> times = chances_to_cut(highlights, duration, fixed_cuts, pace);
    const auto is_fixed = [&](std::size_t i) {
        return i == 0 || i + 1 == times.size() || std::ranges::binary_search(fixed_cuts, times[i]);
    };
    struct Way {
        double worth = -HUGE_VAL;
        std::size_t from = 0;
        const Highlight* topic = nullptr;
    };
    std::vector<Way> ways(times.size());
    ways.front().worth = 0;
    std::vector<const Highlight*> open;  // those that are not over, and start within reach
    std::vector<const Highlight*> seen;
    auto unopened = highlights.begin();
    for (std::size_t from = 0; from + 1 < times.size(); ++from) {
        if (ways[from].worth == -HUGE_VAL) continue;
        std::erase_if(open, [&](const Highlight* each) { return each->end + run_out <= times[from]; });
        bool has_a_way_on = false;
        for (std::size_t to = from + 1; to < times.size(); ++to) {
            const motionlib::Span shot{times[from], times[to]};
            const double length = shot.end - shot.start;
            if (length > longest_shot * pace && has_a_way_on) break;
            if (length >= shortest_shot || (is_fixed(from) && is_fixed(to))) {
                has_a_way_on = true;
                for (; unopened != highlights.end() && unopened->start - run_in < shot.end; ++unopened)
                    open.push_back(&*unopened);
                seen.clear();
                std::ranges::copy_if(open, std::back_inserter(seen),
                                     [&](const Highlight* each) { return overlap_of(*each, shot) > 0; });
                if (seen.size() > most_topics) {
                    std::ranges::stable_sort(seen, std::greater(),
                                             [&](const Highlight* each) { return worth_in(*each, shot); });
                    seen.resize(most_topics);
                }
                Way way{seen.empty() ? 0 : -HUGE_VAL, from};
                for (const Highlight* topic : seen) {
                    if (const double worth = worth_of_a_shot(*topic, seen, shot); worth > way.worth)
                        way = {worth, from, topic};
                }
                if (from == 0) way.worth = 0.4 * way.worth + worth_of_the_opening * std::min(length, opening);
                way.worth += ways[from].worth - price_of_length(length, pace);
                if (way.worth > ways[to].worth) ways[to] = way;
            }
            if (is_fixed(to)) break;
        }
    }
    std::vector<Segment> segments;
    for (std::size_t to = times.size() - 1; to > 0; to = ways[to].from)
        segments.push_back({{times[ways[to].from], times[to]}, ways[to].topic});
    std::ranges::reverse(segments);
    return segments;
}

}  // namespace

std::vector<Segment> segments_for(std::span<const Highlight> highlights, double duration,
                                  std::span<const double> fixed_cuts, std::size_t most) {
    double pace = 1;
    for (;;) {
        std::vector<Segment> segments = best_segments(highlights, duration, fixed_cuts, pace);
        if (segments.size() <= most + fixed_cuts.size()) return segments;
        pace *= 1.5;
    }
}

}  // namespace cueline::director::filming
