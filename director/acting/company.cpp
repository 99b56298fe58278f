#include "director/acting/company.h"

#include "director/acting/commitments.h"
#include "grammar/english/words.h"
#include "motionlib/body/rig.h"

namespace cueline::director {
namespace {

constexpr double encore = 90;          // seconds after the end for which actors go on acting
constexpr double longest_pause = 8;    // between the lines of one conversation
constexpr double speaking_range = 12;  // metres

/// Whether the name is used to call somebody, as in "Bob, wait" or "Come here, Bob."
bool calls(const std::string& text, const std::string& name) {
    const std::string key = grammar::key_of(name);
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find_first_of(",.!?;:", start), text.size());
        if (!key.empty() && grammar::key_of(std::string_view(text).substr(start, end - start)) == key)
            return true;
    }
    return false;
}

/// Whoever is called by name; or else whoever spoke last, or speaks next; or else the nearest.
std::optional<ActorId> likely_addressee(const Company& company, const scene::Stage& stage,
                                        std::size_t number) {
    const Line& line = company.lines[number];
    const auto gap_to = [&](ActorId other) {
        const Player& player = company.players[other];
        if (other == line.speaker || !player.presence.at(line.start) ||
            player.range.exteriorDistance(scene::on_plan(line.place)) > speaking_range)
            return HUGE_VAL;
        return (player.place_at(line.start) - line.place).norm();
    };
    const auto actors = scene::ids_between<ActorId>(0, stage.actor_count());
    for (const ActorId other : actors) {
        if (gap_to(other) < speaking_range && calls(line.text, stage[other].name)) return other;
    }
    for (std::size_t i = number; i-- > 0 && company.lines[i].end > line.start - longest_pause;) {
        const Line& before = company.lines[i];
        if (before.speaker == line.speaker && before.addressee && gap_to(*before.addressee) < speaking_range)
            return before.addressee;
        if (gap_to(before.speaker) < speaking_range) return before.speaker;
    }
    for (const Line& after : std::span(company.lines).subspan(number)) {
        if (after.start > line.end + longest_pause) break;
        if (gap_to(after.speaker) < speaking_range) return after.speaker;
    }
    const ActorId nearest = std::ranges::min(actors, {}, gap_to);
    const bool is_there = gap_to(nearest) < speaking_range &&
                          company.is_in_view(line.place, company.players[nearest].place_at(line.start));
    return is_there ? std::optional(nearest) : std::nullopt;
}

void add_lines(const scene::Scene& scene, const Performance& performance, Company& company) {
    for (const Step& step : performance.steps) {
        if (step.text.empty()) continue;
        company.lines.push_back({{step.start, step.end},
                                 step.actor,
                                 step.addressee,
                                 step.text,
                                 step.sound,
                                 voice_of(scene, performance, step),
                                 company.players[step.actor].place_at(step.start)});
    }
    for (std::size_t i = 0; i < company.lines.size(); ++i) {
        if (!company.lines[i].addressee)
            company.lines[i].addressee = likely_addressee(company, performance.stage, i);
    }
}

}  // namespace

Sight Player::sight_during(Span span) const {
    const auto eyes = [base = base](double time) { return eye_place(base->body(), base->arriving(time)); };
    if (!still.is_open_throughout(span)) return eyes;
    return [place = eyes(span.start)](double) { return place; };
}

bool Company::is_in_view(const Vec3& from, const Vec3& to) const {
    bool is_clear = true;
    solids->index.each_in(scene::box_round(std::array{from, to}, 0), [&](std::size_t number) {
        const scene::Solid& solid = solids->all[number];
        if (!solid.prop && solid.block.entry(from, to - from).value_or(1) < 1) is_clear = false;
    });
    return is_clear;
}

Company company_of(const Show& show, const Performance& performance) {
    const scene::Scene& scene = show.setup.scene;
    const scene::Stage& stage = performance.stage;
    Company company{.solids = stage.set.solids,
                    .neutral = stage[stage.actions->serving(scene::Need::composure)].mood,
                    .seed = scene.seed,
                    .horizon = performance.take.duration() + encore};
    for (const ActorId actor : stage.actor_ids()) {
        const bool is_extra = stage[actor].is_extra();
        Player player{
            .id = stage[actor].id,
            .base = show.tracks.actors[actor].base,
            .presence = performance.take.presence(actor),
            .acts = is_extra || scene.actors[actor].acting,
            .is_extra = is_extra,
            .stoops = stage[actor].appearance.age == scene::Age::old && !stage[actor].appearance.is_child()};
        for (const MoodSpan& span : performance.moods[actor])
            player.feelings.push_back({span, stage[span.mood].mood});
        player.feelings.front().start = -HUGE_VAL;
        company.players.add(std::move(player));
    }
    note_commitments(show, performance, company);
    add_lines(scene, performance, company);
    return company;
}

}  // namespace cueline::director
