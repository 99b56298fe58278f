#include "app/studio/editing/teaching.h"

#include "app/studio/editing/edits.h"
#include "grammar/signs/sign_book.h"

namespace cueline::studio {
namespace {

using scene::Vec2;

/// In whole numbers, 200 across, which keeps files short.
scene::Doodle example_from(const scene::Stroke& stroke) {
    constexpr double size = 200;
    scene::Doodle doodle = grammar::doodle_of(stroke.points);
    Eigen::AlignedBox2d box;
    for (const Vec2& point : doodle) box.extend(point);
    for (Vec2& point : doodle) point = ((point - box.min()) * size / box.sizes().maxCoeff()).array().round();
    doodle.erase(std::unique(doodle.begin(), doodle.end()), doodle.end());
    return doodle;
}

/// Pins each sign that was read, and that the scene's signs as they now are would read otherwise.
void keep_meanings(scene::Scene& scene, const director::Performance& performance) {
    const grammar::SignBook book(scene.signs, *performance.stage.actions);
    for (std::size_t i = 0; i < performance.tree.readings.size(); ++i) {
        const grammar::Reading& reading = performance.tree.readings[i];
        if (!reading.overhead || reading.label.empty() || scene.strokes[i].as) continue;
        const grammar::SignBook::Likeness now = book.look_up(grammar::doodle_of(scene.strokes[i].points));
        if (!now.is_a_match() || now.as != reading.label) scene.strokes[i].as = reading.label;
    }
}

}  // namespace

bool can_be_taught(const grammar::ParseTree& tree, std::size_t stroke) {
    constexpr double shortest = 0.06;  // metres
    return tree.readings[stroke].overhead && tree.readings[stroke].ink.length() > shortest;
}

void teach_sign(scene::Scene& scene, const director::Performance& performance, std::size_t stroke,
                const std::string& as) {
    const grammar::ParseTree& tree = performance.tree;
    remember_attachments(scene, tree);
    const scene::Doodle drawing = example_from(scene.strokes[stroke]);

    // A drawing that is taught again no longer stands for what it did.
    for (scene::Sign& sign : scene.signs) {
        if (sign.as != as) std::erase(sign.examples, drawing);
    }
    std::erase_if(scene.signs, [](const scene::Sign& sign) { return sign.examples.empty(); });

    const auto has_it = [&](const scene::Sign& sign) {
        return std::ranges::count(sign.examples, drawing) > 0;
    };
    if (std::ranges::none_of(scene.signs, has_it)) {
        auto sign = std::ranges::find_if(scene.signs, [&](const scene::Sign& each) {
            return each.as == as && each.examples.size() < drawings_of_a_sign;
        });
        if (sign == scene.signs.end()) sign = scene.signs.insert(sign, {fresh_id(scene, "sign"), as});
        sign->examples.push_back(drawing);
        for (std::size_t other = 0; other < tree.readings.size(); ++other) {
            if (other == stroke || !can_be_taught(tree, other) || !tree.readings[other].label.empty() ||
                scene.strokes[other].as || sign->examples.size() == drawings_of_a_sign)
                continue;
            const scene::Doodle alike = example_from(scene.strokes[other]);
            if (grammar::SignBook({&*sign, 1}, {}).look_up(alike).is_a_match())
                sign->examples.push_back(alike);
        }
    }
    keep_meanings(scene, performance);
    scene.strokes[stroke].as = scene.strokes[stroke].target = std::nullopt;
}

void forget_sign(scene::Scene& scene, const director::Performance& performance, std::string_view id) {
    remember_attachments(scene, performance.tree);
    std::erase_if(scene.signs, [&](const scene::Sign& sign) { return sign.id == id; });
    keep_meanings(scene, performance);
}

std::optional<std::size_t> taught_sign_of(const scene::Scene& scene, const director::Performance& performance,
                                          std::size_t stroke) {
    if (!can_be_taught(performance.tree, stroke)) return std::nullopt;
    const grammar::SignBook::Likeness likeness =
        grammar::signs_of(scene, *performance.stage.actions)
            ->look_up(grammar::doodle_of(scene.strokes[stroke].points));
    return likeness.is_a_match() ? likeness.taught : std::nullopt;
}

}  // namespace cueline::studio
