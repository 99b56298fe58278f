#include "app/studio/editing/dialogue.h"

#include <utility>

#include "app/studio/editing/edits.h"
#include "app/studio/editing/retiming.h"
#include "grammar/english/listener.h"
#include "scene/easing.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

using director::Performance;
using scene::Scene;

/// A paragraph starts at a speaker's name, or after a blank line.
std::vector<std::string> paragraphs_of(std::string_view text, const grammar::Listener& listener) {
    std::vector<std::string> paragraphs;
    bool is_after_a_gap = true;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        const std::string_view line = scene::trimmed(text.substr(start, end - start));
        const bool was_after_a_gap = std::exchange(is_after_a_gap, line.empty());
        if (line.empty()) continue;
        if (was_after_a_gap || listener.names_a_speaker(line)) {
            paragraphs.emplace_back(line);
        } else {
            paragraphs.back().append("\n").append(line);
        }
    }
    return paragraphs;
}

/// None unless they come to the same orders as the whole does.
std::vector<Speech> heard_apart(const Scene& scene, const Performance& performance, std::size_t number) {
    const std::vector<grammar::Order>& orders = performance.tree.directions[number].orders;
    if (scene.directions[number].text.find('\n') == std::string::npos ||
        std::ranges::none_of(orders, &grammar::Order::is_line))
        return {};
    // What was said earlier decides who is spoken to, and what "it" is.
    grammar::Listener listener(performance.stage);
    const auto named_in = [&](const scene::Direction& each) {
        return find_actor(scene, each.actor.value_or(""));
    };
    std::size_t addressee = 0;
    for (const scene::Direction& earlier : std::span(scene.directions).first(number))
        addressee = listener.hear(earlier.text, named_in(earlier)).addressee;
    addressee = named_in(scene.directions[number]).value_or(addressee);

    std::vector<Speech> speeches;
    std::size_t next = 0;
    std::string for_the_camera;  // which goes with the speech after it
    for (std::string& text : paragraphs_of(scene.directions[number].text, listener)) {
        const grammar::Understanding heard = listener.hear(text, addressee);
        text.insert(0, std::exchange(for_the_camera, {}));
        if (heard.orders.empty() && !heard.shots.empty()) {
            for_the_camera = text + "\n\n";
            continue;
        }
        if (heard.orders.empty() || next + heard.orders.size() > orders.size()) return {};
        const grammar::Order& first = heard.orders.front();
        Speech& speech =
            speeches.emplace_back(Speech{std::move(text), first.is_line ? first.actor : addressee});
        for (std::size_t i = 0; i < heard.orders.size(); ++i) speech.nodes.push_back(orders[next++].node);
        addressee = heard.addressee;
    }
    return next == orders.size() && for_the_camera.empty() ? speeches : std::vector<Speech>();
}

/// Takes each anchor in the block to the speech that it is in.
void move_anchors_into(Scene& scene, const Performance& performance, const std::vector<Speech>& speeches,
                       const std::vector<std::string>& ids, const director::Outcome& whole) {
    const auto move = [&](scene::Anchor& anchor) {  // and returns the seconds by which it then comes early
        if (anchor.moment) {
            const auto has_it = [&](const director::Step& step) {
                return step.source == ids.front() && std::ranges::any_of(step.moments, [&](const auto& it) {
                           return it.first == anchor.moment;
                       });
            };
            if (const auto step = std::ranges::find_if(performance.steps, has_it);
                step != performance.steps.end())
                anchor.of = ids[speech_with(speeches, *step)];
            return 0.0;
        }
        if (anchor.at == 1) anchor.of = ids.back();
        if (anchor.at == 0 || anchor.at == 1) return 0.0;
        const double time = std::lerp(whole.begun, whole.done, anchor.at);
        const auto speech = std::ranges::min_element(
            speeches, {}, [&](const Speech& each) { return std::max(each.start - time, time - each.end); });
        if (speech->start > speech->end) return 0.0;
        anchor.of = ids[std::size_t(speech - speeches.begin())];
        anchor.at = std::round(scene::ramp(time, speech->start, speech->end) * 1e4) / 1e4;
        return std::round((time - std::clamp(time, speech->start, speech->end)) * 1e3) / 1e3;
    };
    std::map<const void*, double> early;
    each_anchor(scene, [&](scene::Anchor& anchor) {
        if (anchor.of == ids.front()) early[&anchor] = move(anchor);
    });
    for (scene::Shot& shot : scene.shots) shot.delay += early[std::get_if<scene::Anchor>(&shot.start)];
    for (scene::Key& key : scene.keys) key.delay += early[std::get_if<scene::Anchor>(&key.at)];
    for (scene::Panel& panel : scene.panels) panel.delay += early[std::get_if<scene::Anchor>(&panel.at)];
}

/// A cue that puts one actor's block before a stroke of theirs has to do so for each speech.
void cue_each_speech(Scene& scene, const Performance& performance, const std::vector<Speech>& speeches,
                     const std::vector<std::string>& ids) {
    const std::size_t actor = speeches.front().addressee;
    if (std::ranges::count(speeches, actor, &Speech::addressee) < std::ssize(speeches)) return;
    for (std::size_t i = 0, count = scene.strokes.size(); i < count; ++i) {
        const scene::Stroke cue = scene.strokes[i];
        if (!is_a_sequence_cue(cue) || (*cue.joins)[0].of != ids.back()) continue;
        const std::optional<std::size_t> next = find_stroke(scene, (*cue.joins)[1].of);
        if (!next || performance.tree.readings[*next].actor != actor) continue;
        for (const std::string& id : std::span(ids).first(ids.size() - 1))
            add_sequence_cue(scene, id, (*cue.joins)[1].of);
    }
}

}  // namespace

std::vector<Speech> speeches_of(const Scene& scene, const Performance& performance, std::size_t direction) {
    std::vector<Speech> speeches = heard_apart(scene, performance, direction);
    if (speeches.size() < 2) {
        const grammar::Understanding& heard = performance.tree.directions[direction];
        speeches = {{scene.directions[direction].text, heard.addressee}};
        for (const grammar::Order& order : heard.orders) speeches.front().nodes.push_back(order.node);
    }
    for (Speech& speech : speeches) {
        for (const director::Step& step : performance.steps) {
            if (std::ranges::count(speech.nodes, step.node) == 0) continue;
            speech.start = std::min(speech.start, step.start);
            speech.end = std::max(speech.end, step.end);
        }
    }
    return speeches;
}

std::size_t speech_with(const std::vector<Speech>& speeches, const director::Step& step) {
    const auto has_it = [&](const Speech& speech) { return std::ranges::count(speech.nodes, step.node) > 0; };
    return std::size_t(std::ranges::find_if(speeches, has_it) - speeches.begin()) % speeches.size();
}

std::vector<std::string> split_into_speeches(Scene& scene, const Performance& performance,
                                             const std::string& id) {
    const std::size_t number = *find_entry(scene.directions, id);
    const scene::Direction block = scene.directions[number];
    const std::vector<Speech> speeches = speeches_of(scene, performance, number);
    std::vector<std::string> ids{block.id};
    if (speeches.size() == 1) return ids;

    for (std::size_t i = 1; i < speeches.size(); ++i) {
        const scene::Direction added{.id = ids.emplace_back(fresh_id(scene, "d")), .forbid = block.forbid};
        scene.directions.insert(scene.directions.begin() + std::ptrdiff_t(number + i), added);
    }
    move_anchors_into(scene, performance, speeches, ids, performance.outcomes[number]);
    if (!block.at) cue_each_speech(scene, performance, speeches, ids);
    for (std::size_t i = 0; i < speeches.size(); ++i) {
        const Speech& speech = speeches[i];
        scene::Direction& direction = scene.directions[number + i];
        direction.text = speech.text;
        direction.actor = scene.actors[speech.addressee].id;
        double spoken = 0;
        for (const director::Step& step : performance.steps) {
            if (!step.text.empty() && std::ranges::count(speech.nodes, step.node) > 0)
                spoken += step.end - step.start;
        }
        direction.duration.reset();
        if (block.duration && spoken > 0) direction.duration = std::max(0.05, std::round(spoken * 1e3) / 1e3);
        if (i == 0 || !block.at) continue;
        const Speech& last = speeches[i - 1];
        const double gap = speech.start < HUGE_VAL && last.start < HUGE_VAL ? speech.start - last.end : 0;
        const double share = gap > -0.01 ? 1 : scene::ramp(speech.start, last.start, last.end);
        direction.at = scene::Anchor{ids[i - 1], std::round(share * 1e4) / 1e4};
        direction.delay = std::round(std::max(gap, 0.0) * 1e3) / 1e3;
    }
    return ids;
}

std::optional<SplitScene> split_blocks(Scene& scene, const Performance& performance,
                                       const std::vector<std::string>& ids, const Rehearse& rehearse) {
    remember_attachments(scene, performance.tree);
    std::optional<SplitScene> split;
    for (const std::string& id : ids) {
        if (!find_entry(scene.directions, id) || (split && split->speeches.contains(id))) continue;
        std::vector<std::string> speeches =
            split_into_speeches(scene, split ? split->performance : performance, id);
        if (speeches.size() == 1) continue;
        Performance now = keep_starts(scene, extents_of(performance), rehearse);
        auto known = split ? std::move(split->speeches) : decltype(split->speeches)();
        known.emplace(id, std::move(speeches));
        split.emplace(SplitScene{std::move(now), std::move(known)});
    }
    return split;
}

void change_alone(Scene& scene, const Performance& performance, const Block& block, const Rehearse& rehearse,
                  const std::function<void(const Performance&, const Block&)>& change) {
    const std::optional<std::size_t> direction = find_entry(scene.directions, block.id);
    if (!direction || block.step == nullptr) return change(performance, block);
    const std::size_t speech = speech_with(speeches_of(scene, performance, *direction), *block.step);
    const std::optional<SplitScene> split = split_blocks(scene, performance, {block.id}, rehearse);
    if (!split) return change(performance, block);

    const std::string& id = split->speeches.at(block.id)[speech];
    const Lanes lanes = lanes_of(scene, split->performance);
    const auto same = std::ranges::min_element(lanes.blocks, {}, [&](const Block& each) {
        return std::tuple(each.id != id, each.label != block.label, std::abs(each.start - block.start));
    });
    if (same != lanes.blocks.end() && same->id == id) change(split->performance, *same);
}

}  // namespace cueline::studio
