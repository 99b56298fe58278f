// Strokes that start at a camera.
#include "grammar/engine/chart.h"
#include "grammar/stages.h"
#include "scene/entries.h"

namespace cueline::grammar {
namespace {

constexpr double search_radius = 1;  // metres

/// The camera that the stroke is pinned on or, if it is pinned on nothing, those that it starts near.
std::vector<std::size_t> cameras_for(const scene::Scene& scene, const Ink& ink) {
    std::vector<std::size_t> numbers;
    const scene::Stroke& pins = *ink.source;
    for (std::size_t i = 0; i < scene.cameras.size() && !pins.actor; ++i) {
        if (pins.on ? pins.on->anchor.of == scene.cameras[i].id
                    : (scene.cameras[i].at - ink.curve.front()).norm() < search_radius)
            numbers.push_back(i);
    }
    return numbers;
}

}  // namespace

bool read_camera_stroke(Draft& draft, std::size_t stroke) {
    const Ink& ink = draft.strokes[stroke].whole;
    const scene::Stroke& pins = *ink.source;
    const std::vector<std::size_t> numbers = cameras_for(draft.scene, ink);
    if (numbers.empty()) return false;

    Chart chart(draft.grammar, {});
    std::vector<Ink> lenses(numbers.size(), ink);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        lenses[i].curve = scene::Curve({draft.scene.cameras[numbers[i]].at});
        chart.add({.kind = "camera", .ink = &lenses[i], .pinned = pins.on.has_value()});
    }
    std::vector<Site> bodies = draft.sites_near({ink.curve.back()}, 2 * search_radius);
    if (const auto pinned = draft.actor_numbers.find(pins.target.value_or(""));
        pinned != draft.actor_numbers.end())
        bodies = {draft.site_of(pinned->second)};
    for (const Site& body : bodies)
        chart.add({.kind = "body", .site = &body, .pinned = body.member->id == pins.target});
    chart.add({.kind = "lead", .cover = {0}, .ink = &ink});
    chart.close();

    Reading& reading = draft.tree.readings[stroke];
    const Symbol* best = nullptr;
    for (const Symbol* each : chart.readings()) {
        if (!each->faults.empty() || each->children.size() < 2 || each->children[1]->kind != "camera")
            continue;
        if (std::ranges::count(reading.others, each->kind) == 0) reading.others.push_back(each->kind);
        if (pins.as.value_or(each->kind) == each->kind && (best == nullptr || each->cost < best->cost))
            best = each;
    }
    if (best == nullptr) {
        reading.others.clear();
        if (pins.on)
            reading.reason = "from a camera, a curve is a move, and a line to an actor keeps them in frame";
        return pins.on.has_value();
    }
    CameraWork work{.stroke = stroke, .camera = numbers[std::size_t(best->children[1]->ink - lenses.data())]};
    const auto* target = std::get<const Symbol*>(attribute(*best, "target", *draft.grammar.vocabulary));
    if (target != nullptr && target->site != nullptr) work.subject = target->site->figure.actor;
    draft.tree.camera_work.push_back(work);
    std::erase(reading.others, best->kind);
    reading.label = best->kind;
    reading.on = scene::Attachment{{draft.scene.cameras[work.camera].id}};
    return true;
}

}  // namespace cueline::grammar
