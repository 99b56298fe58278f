#include "director/adaptation/adaptation.h"

#include "director/adaptation/arranging.h"
#include "director/adaptation/things.h"
#include "director/load/casting.h"
#include "planner/objects/kinds.h"
#include "scene/entries.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using Turn = Breakdown::Turn;

// Seconds.
constexpr double first_look = 1.5;  // at the set, before anything happens
constexpr double turn_taking = 0.3;
constexpr double overlapping = 0.0625;  // by which the second of two who speak at once is late
constexpr double empty_scene = 3;

constexpr double share_before_a_line = 0.3;  // of a deed that goes on under it

/// The things that are used, and seats for those who sit. Returns what each actor starts with in their hand.
std::map<std::size_t, std::string> furnish(Arranger& arranger, const scene::Scene& trial,
                                           std::size_t first_new, const Breakdown& breakdown) {
    std::map<std::size_t, std::string> held;
    // Furniture first, so that the rest can be put on it.
    for (const bool is_small : {false, true}) {
        for (const auto& [id, use] : breakdown.uses) {
            if (id < first_new && is_small && use.is_in_hand) held.emplace(use.actor, trial.props[id].id);
            if (id < first_new) continue;
            scene::Prop prop = trial.props[id];
            const bool is_portable = planner::built_in_kinds().at(prop.kind)->is("portable");
            if (is_portable != is_small) continue;
            const bool is_brought =
                use.is_in_hand ||
                (!use.is_fetched && (breakdown.parts[use.actor].is_offstage || !arranger.has_a_table()));
            if (arranger.add_prop(prop) && is_portable && use.is_handled && is_brought)
                held.emplace(use.actor, prop.id);
        }
    }
    arranger.seat(std::size_t(std::ranges::count_if(breakdown.parts, &Breakdown::Part::ever_sits)));
    return held;
}

/// Each is given as the one before it ends. Of those that go together, the longest is waited for.
void add_directions(scene::Scene& scene, const scene::Scene& trial, const std::vector<Turn>& turns) {
    std::optional<std::size_t> awaited;
    const std::size_t first = scene.directions.size();
    std::size_t number = 0;
    for (std::size_t i = 0; i < turns.size(); ++i) {
        const Turn& turn = turns[i];
        scene::Direction direction{
            .text = turn.text, .actor = trial.actors[turn.actor].id, .at = 0.0, .delay = first_look};
        do {
            direction.id = "d" + std::to_string(++number);
        } while (has_entry(scene, direction.id));
        if (awaited) {
            const scene::Direction& before = scene.directions[first + *awaited];
            const bool is_with = turn.start == Turn::Start::with;
            direction.at =
                is_with
                    ? *before.at
                    : scene::Anchor{before.id, turn.start == Turn::Start::during ? share_before_a_line : 1};
            direction.delay = is_with ? before.delay + (turn.is_spoken ? overlapping : 0)
                              : turn.is_spoken && turn.start == Turn::Start::after ? turn_taking
                                                                                   : 0;
        }
        if (!awaited || turn.start != Turn::Start::with || turn.text.size() > turns[*awaited].text.size())
            awaited = i;
        scene.script[turn.passage].directions.push_back(direction.id);
        scene.directions.push_back(std::move(direction));
    }
}

}  // namespace

std::vector<scene::Actor> candidates_for(std::span<const grammar::Passage> passages,
                                         const std::vector<scene::Actor>& characters,
                                         const std::vector<scene::Actor>& before) {
    std::set<std::string> named;
    for (const grammar::Passage& passage : passages) {
        for (const std::string& name : grammar::cue_in(passage.speaker.value_or("")).names)
            named.insert(grammar::key_of(name));
        for (const std::string_view line : grammar::lines_of(passage.text)) {
            if (passage.kind != scene::PassageKind::action && !grammar::is_an_aside(line)) continue;
            const std::vector<grammar::Word> words = grammar::words_of(line);
            for (std::size_t i = 0; i < words.size(); ++i) {
                // A name has a capital, which tells the Guard from any guard.
                if (words[i].typed == scene::lowered(words[i].typed) &&
                    (i == 0 || words[i - 1].text != "the"))
                    continue;
                named.insert(words[i].text);
                if (i + 1 < words.size()) named.insert(words[i].text + words[i + 1].text);
            }
        }
    }
    std::vector<scene::Actor> found;
    for (const scene::Actor& actor : characters) {
        const std::vector<grammar::Word> words = grammar::words_of(*actor.name);
        if (named.contains(grammar::key_of(*actor.name)) ||
            (words.size() > 1 && !words.back().number && named.contains(words.back().text)))
            found.push_back(actor);
    }
    return found.empty() ? before : found;
}

void adapt(scene::Scene& scene, std::span<const grammar::Passage> passages,
           const std::vector<scene::Actor>& candidates, const scene::Vec3& middle, Assets& assets) {
    // The action is read on a stage that has everybody and everything that it might need.
    scene::Scene trial{.actions = scene.actions,
                       .actors = scene.actors,
                       .rooms = scene.rooms,
                       .props = scene.props,
                       .folder = scene.folder};
    for (scene::Actor actor : candidates) {
        const auto is_the_same = [&](const scene::Actor& it) {
            return grammar::key_of(it.name.value_or(it.id)) == grammar::key_of(*actor.name);
        };
        if (std::ranges::any_of(trial.actors, is_the_same)) continue;
        if (has_entry(scene, actor.id)) actor.id = fresh_id(scene, actor.id);
        trial.actors.push_back(std::move(actor));
    }
    const scene::Stage bare = cast(trial, assets).stage;
    std::ranges::move(things_spoken_of(passages, trial, grammar::Lexicon(bare)),
                      std::back_inserter(trial.props));
    const scene::Stage stage = cast(trial, assets).stage;
    const Breakdown breakdown = break_down(passages, grammar::Lexicon(stage));

    Arranger arranger(scene, middle, assets);
    const std::map<std::size_t, std::string> held = furnish(arranger, trial, scene.props.size(), breakdown);
    std::vector<Arranger::Newcomer> newcomers;
    for (std::size_t i = 0; i < trial.actors.size(); ++i) {
        const Breakdown::Part& part = breakdown.parts[i];
        if (i < scene.actors.size() && part.is_played && !scene.actors[i].enters)
            scene.actors[i].offstage = part.is_offstage;
        if (i < scene.actors.size() || !part.is_played) continue;
        newcomers.push_back(
            {trial.actors[i], part, part.near ? std::optional(trial.props[*part.near].id) : std::nullopt});
        if (held.contains(i)) newcomers.back().actor.starts.holding = {held.at(i)};
    }
    arranger.add_actors(std::move(newcomers));

    scene.script.assign(passages.begin(), passages.end());
    for (std::size_t i = 0; i < passages.size(); ++i) {
        for (const std::string& words : breakdown.unplayed[i]) add_note(scene.script[i], words);
    }
    add_directions(scene, trial, breakdown.turns);
    if (scene.directions.empty() && !scene.duration) scene.duration = empty_scene;
}

void withdraw(scene::Scene& scene, const std::string& direction) {
    const scene::Direction gone = *entry_called(scene.directions, direction);
    std::erase_if(scene.directions, [&](const scene::Direction& it) { return it.id == gone.id; });
    for (grammar::Passage& passage : scene.script) std::erase(passage.directions, gone.id);
    const auto is_on_it = [&](const scene::Moment& moment) {
        const auto* anchor = std::get_if<scene::Anchor>(&moment);
        return anchor != nullptr && anchor->of == gone.id;
    };
    const scene::Moment instead = gone.at.value_or(0.0);
    for (scene::Direction& each : scene.directions) {
        if (!each.at || !is_on_it(*each.at)) continue;
        each.at = instead;
        if (std::holds_alternative<double>(instead)) each.delay = std::max(each.delay, gone.delay);
    }
    for (scene::Actor& actor : scene.actors) {
        for (std::optional<scene::Moment>* moment : {&actor.enters, &actor.leaves}) {
            if (*moment && is_on_it(**moment)) *moment = instead;
        }
    }
    for (scene::Key& key : scene.keys) key.at = is_on_it(key.at) ? instead : key.at;
    for (scene::Panel& panel : scene.panels) panel.at = is_on_it(panel.at) ? instead : panel.at;
    for (scene::Shot& shot : scene.shots) shot.start = is_on_it(shot.start) ? instead : shot.start;
    // A cue needs something to join.
    if (std::holds_alternative<double>(instead)) {
        std::erase_if(scene.strokes, [&](const scene::Stroke& it) {
            return it.joins && (is_on_it((*it.joins)[0]) || is_on_it((*it.joins)[1]));
        });
    } else {
        each_anchor(scene, [&](scene::Anchor& anchor) {
            anchor = anchor.of == gone.id ? std::get<scene::Anchor>(instead) : anchor;
        });
    }
}

void add_note(grammar::Passage& passage, std::string_view words) {
    const std::string before = passage.note.value_or("");
    const bool is_a_sentence =
        !before.empty() && std::string_view(".!?").find(before.back()) != std::string_view::npos;
    passage.note = before + (before.empty() ? "" : is_a_sentence ? " " : " … ") + std::string(words);
}

}  // namespace cueline::director
