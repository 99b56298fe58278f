#include "director/adaptation/revision.h"

#include <utility>

#include "director/adaptation/adaptation.h"
#include "grammar/english/words.h"
#include "scene/entries.h"

namespace cueline::director {
namespace {

using grammar::Passage;

/// "(CONT'D)" comes and goes as other lines do, and is no change.
std::string voice_of(const Passage& passage) {
    const grammar::CharacterCue cue = grammar::cue_in(passage.speaker.value_or(""));
    std::string key(scene::name_of(passage.kind));
    for (const auto* parts : {&cue.names, &cue.extensions}) {
        for (const std::string& part : *parts) key += "/" + grammar::key_of(part);
    }
    return key + (cue.is_dual ? "^" : "");
}

/// The longest run that two lists have in common, as for `counterparts`.
std::vector<std::optional<std::size_t>> common_run(const std::vector<std::string>& earlier,
                                                   const std::vector<std::string>& later) {
    const std::size_t width = later.size() + 1;
    std::vector<std::uint16_t> longest((earlier.size() + 1) * width);
    const auto from = [&](std::size_t i, std::size_t j) -> std::uint16_t& { return longest[i * width + j]; };
    for (std::size_t i = earlier.size(); i-- > 0;) {
        for (std::size_t j = later.size(); j-- > 0;)
            from(i, j) = earlier[i] == later[j] ? std::uint16_t(from(i + 1, j + 1) + 1)
                                                : std::max(from(i + 1, j), from(i, j + 1));
    }
    std::vector<std::optional<std::size_t>> same(later.size());
    for (std::size_t i = 0, j = 0; i < earlier.size() && j < later.size();) {
        if (earlier[i] == later[j]) {
            same[j++] = i++;
        } else {
            ++(from(i + 1, j) >= from(i, j + 1) ? i : j);
        }
    }
    return same;
}

/// Of the passages that have changed, those that stand where one of the same speaker's stood.
std::vector<std::optional<std::size_t>> with_rewrites(std::span<const Passage> earlier,
                                                      std::span<const Passage> later,
                                                      std::vector<std::optional<std::size_t>> same) {
    for (std::size_t j = 0, next = 0; j < later.size(); ++j) {
        const auto kept = std::find_if(same.begin() + std::ptrdiff_t(j), same.end(),
                                       [](const auto& it) { return it.has_value(); });
        for (std::size_t i = next; !same[j] && i < (kept != same.end() ? **kept : earlier.size()); ++i) {
            if (voice_of(earlier[i]) == voice_of(later[j])) same[j] = i;
        }
        if (same[j]) next = *same[j] + 1;
    }
    return same;
}

class Reviser {
public:
    Reviser(scene::Scene& scene, const scene::Scene& draft)
        : scene_(scene), draft_(draft), earlier_(scene.script) {
        for (Passage& passage : earlier_) {
            std::erase_if(passage.directions, [&](const std::string& id) { return !has_entry(scene, id); });
            scripted_.insert(passage.directions.begin(), passage.directions.end());
        }
    }

    std::size_t run() {
        const auto same = counterparts(earlier_, draft_.script);
        const auto rewritten = with_rewrites(earlier_, draft_.script, same);
        scene_.actors.insert(scene_.actors.end(), draft_.actors.begin() + std::ssize(scene_.actors),
                             draft_.actors.end());
        std::vector<Passage> script = draft_.script;
        std::set<std::string> cut = scripted_;
        std::erase_if(cut, [&](const std::string& id) { return !find_entry(scene_.directions, id); });
        for (std::size_t j = 0; j < script.size(); ++j) {
            const bool follows_a_change =
                j > 0 && (!same[j - 1] || (same[j] && *same[j] != *same[j - 1] + 1));
            if (same[j]) keep(script[j], earlier_[*same[j]], follows_a_change);
            if (!same[j])
                rewrite(script[j],
                        rewritten[j] ? earlier_[*rewritten[j]].directions : std::vector<std::string>());
            for (const std::string& id : script[j].directions) cut.erase(id), last_ = id;
            changes_ += same[j] ? 0 : 1;
        }
        changes_ += earlier_.size() - std::size_t(std::ranges::count_if(
                                          rewritten, [](const auto& it) { return it.has_value(); }));
        scene_.script = std::move(script);
        std::erase_if(scene_.shots, [&](const scene::Shot& shot) {
            const auto* anchor = std::get_if<scene::Anchor>(&shot.start);
            return anchor != nullptr && cut.contains(anchor->of);
        });
        for (const std::string& id : cut) withdraw(scene_, id);
        add_what_is_needed();
        return changes_;
    }

private:
    /// The draft's moment, in the scene's own ids.
    scene::Moment translated(const scene::Direction& drafted) const {
        const auto* anchor = std::get_if<scene::Anchor>(&*drafted.at);
        if (anchor != nullptr && ids_.contains(anchor->of))
            return scene::Anchor{ids_.at(anchor->of), anchor->at};
        return last_ ? scene::Moment(scene::Anchor{*last_, 1}) : 0.0;
    }

    /// It follows whatever now comes before it, unless the user has timed it by something of their own.
    void keep(Passage& passage, const Passage& old, bool follows_a_change) {
        const std::vector<std::string> drafted = std::exchange(passage.directions, old.directions);
        passage.note = old.note;
        passage.foreign = old.foreign;
        for (std::size_t i = 0; drafted.size() == old.directions.size() && i < drafted.size(); ++i)
            ids_[drafted[i]] = old.directions[i];
        is_adrift_ |= follows_a_change;
        if (old.directions.empty() || !std::exchange(is_adrift_, false) ||
            !find_entry(scene_.directions, old.directions.front()))
            return;
        const std::optional<scene::Moment> was = entry_called(scene_.directions, old.directions.front())->at;
        const auto* anchor = was ? std::get_if<scene::Anchor>(&*was) : nullptr;
        if (anchor != nullptr ? !scripted_.contains(anchor->of) : was != scene::Moment(0.0)) return;
        const scene::Moment now = drafted.empty()
                                      ? (last_ ? scene::Moment(scene::Anchor{*last_, 1}) : 0.0)
                                      : translated(*entry_called(draft_.directions, drafted.front()));
        for (const std::string& id : old.directions) {
            scene::Direction* direction = entry_called(scene_.directions, id);
            if (direction != nullptr && direction->at == was) direction->at = now;
        }
    }

    /// A walk that has been traced is the user's ink now, and is not written over.
    void rewrite(Passage& passage, std::vector<std::string> old) {
        std::erase_if(old, [&](const std::string& id) { return !find_entry(scene_.directions, id); });
        is_adrift_ = true;
        for (std::size_t i = 0; i < passage.directions.size(); ++i) {
            scene::Direction direction = *entry_called(draft_.directions, passage.directions[i]);
            direction.at = translated(direction);
            // The last keeps its id, since a speech's deeds come before its words.
            const std::size_t from_the_end = passage.directions.size() - i;
            const std::string id =
                from_the_end <= old.size() ? old[old.size() - from_the_end] : fresh_id(scene_, "d");
            ids_[std::exchange(direction.id, id)] = id;
            fresh_.insert(passage.directions[i] = id);
            if (scene::Direction* replaced = entry_called(scene_.directions, id)) {
                direction.delay = replaced->at == direction.at ? replaced->delay : direction.delay;
                *replaced = std::move(direction);
            } else {
                const std::optional<std::size_t> place =
                    last_ ? find_entry(scene_.directions, *last_) : std::nullopt;
                scene_.directions.insert(scene_.directions.begin() + std::ptrdiff_t(place ? *place + 1 : 0),
                                         std::move(direction));
            }
            last_ = id;
        }
    }

    /// A thing that the user has taken out stays out, unless a changed line speaks of it.
    void add_what_is_needed() {
        std::string words;
        for (const std::string& id : fresh_)
            words += grammar::key_of(entry_called(scene_.directions, id)->text);
        for (const scene::Prop& prop : draft_.props) {
            const auto starts_with_it = [&](const scene::Actor& it) {
                return it.starts.on == prop.id || std::ranges::count(it.starts.holding, prop.id) > 0;
            };
            const bool is_wanted = prop.name
                                       ? words.find(grammar::words_of(*prop.name).back().text) != words.npos
                                       : words.find("seat") != words.npos;
            if (!has_entry(scene_, prop.id) &&
                (is_wanted || std::ranges::any_of(scene_.actors, starts_with_it)))
                scene_.props.push_back(prop);
        }
        for (std::size_t i = 0; i < draft_.actors.size(); ++i) {
            const auto is_theirs = [&](const std::string& id) {
                return entry_called(scene_.directions, id)->actor == draft_.actors[i].id;
            };
            if (std::ranges::any_of(fresh_, is_theirs) || (!draft_.actors[i].offstage && changes_ > 0))
                scene_.actors[i].offstage = draft_.actors[i].offstage;
        }
    }

    scene::Scene& scene_;
    const scene::Scene& draft_;
    std::vector<Passage> earlier_;
    std::set<std::string> scripted_;          ///< the ids of the earlier draft's directions
    std::map<std::string, std::string> ids_;  ///< from the draft's to the scene's
    std::optional<std::string> last_;         ///< the latest direction so far
    bool is_adrift_ = false;                  ///< what the next direction followed has changed
    std::set<std::string> fresh_;             ///< the ids of the directions that are new or rewritten
    std::size_t changes_ = 0;
};

}  // namespace

std::vector<std::optional<std::size_t>> counterparts(std::span<const Passage> earlier,
                                                     std::span<const Passage> later) {
    const auto keys_of = [](std::span<const Passage> passages) {
        std::vector<std::string> keys;
        for (const Passage& passage : passages) keys.push_back(voice_of(passage) + ":" + passage.text);
        return keys;
    };
    return common_run(keys_of(earlier), keys_of(later));
}

scene::Scene bare_set_of(const scene::Scene& scene) {
    scene::Scene bare{.seed = scene.seed,
                      .actions = scene.actions,
                      .actors = scene.actors,
                      .rooms = scene.rooms,
                      .props = scene.props,
                      .folder = scene.folder};
    for (scene::Actor& actor : bare.actors) actor.enters = actor.leaves = std::nullopt;
    return bare;
}

std::size_t revise(scene::Scene& scene, const scene::Scene& draft) {
    return Reviser(scene, draft).run();
}

}  // namespace cueline::director
