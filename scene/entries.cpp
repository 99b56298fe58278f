#include "scene/entries.h"

#include <unordered_set>

#include <fmt/format.h>

namespace cueline::scene {
namespace {

std::optional<PlainMoment> start_of(const Scene& scene, std::size_t shot) {
    double delay = 0;
    for (std::size_t hops = 0; hops < scene.shots.size() && shot < scene.shots.size(); ++hops) {
        delay += scene.shots[shot].delay;
        const auto* anchor = std::get_if<Anchor>(&scene.shots[shot].start);
        if (anchor == nullptr) return PlainMoment{std::get<double>(scene.shots[shot].start) + delay};
        const std::optional<std::size_t> other = find_entry(scene.shots, anchor->of);
        if (!other) return PlainMoment{*anchor, delay};
        if (anchor->at > 0 && anchor->at < 1) break;
        shot = *other + (anchor->at == 1 ? 1 : 0);
    }
    return std::nullopt;
}

}  // namespace

bool has_entry(const Scene& scene, std::string_view id) {
    bool found = false;
    each_list(scene, [&](const auto& entries) { found = found || find_entry(entries, id); });
    return found;
}

std::string fresh_id(const Scene& scene, std::string_view prefix) {
    std::unordered_set<std::string_view> taken;
    each_list(scene, [&](const auto& entries) {
        for (const auto& entry : entries) taken.insert(entry.id);
    });
    // A new entry must not inherit the comments of a deleted one.
    for (const Comment& comment : scene.comments) taken.insert(comment.id);
    for (std::size_t number = 1;; ++number) {
        if (std::string id = fmt::format("{}{}", prefix, number); !taken.contains(id)) return id;
    }
}

void each_anchor(Scene& scene, const std::function<void(Anchor&)>& visit) {
    const auto visit_moment = [&](Moment& moment) {
        if (auto* anchor = std::get_if<Anchor>(&moment)) visit(*anchor);
    };
    for (Actor& actor : scene.actors) {
        if (actor.enters) visit_moment(*actor.enters);
        if (actor.leaves) visit_moment(*actor.leaves);
    }
    for (Stroke& stroke : scene.strokes) {
        if (stroke.on) visit(stroke.on->anchor);
        if (stroke.joins) std::ranges::for_each(*stroke.joins, visit);
    }
    for (Direction& direction : scene.directions) {
        if (direction.at) visit_moment(*direction.at);
    }
    for (Shot& shot : scene.shots) visit_moment(shot.start);
    for (Key& key : scene.keys) visit_moment(key.at);
    for (Panel& panel : scene.panels) visit_moment(panel.at);
}

std::optional<PlainMoment> plain_moment(const Scene& scene, const Moment& moment) {
    const auto* anchor = std::get_if<Anchor>(&moment);
    const std::optional<std::size_t> shot =
        anchor != nullptr ? find_entry(scene.shots, anchor->of) : std::nullopt;
    if (!shot) return PlainMoment{moment};
    std::optional<PlainMoment> start = start_of(scene, *shot);
    std::optional<PlainMoment> end = start_of(scene, *shot + 1);
    if (anchor->at == 0) return start;
    if (anchor->at == 1) return end;
    if (!start || !end || start->moment.index() + end->moment.index() > 0) return std::nullopt;
    return PlainMoment{std::lerp(std::get<double>(start->moment), std::get<double>(end->moment), anchor->at)};
}

}  // namespace cueline::scene
