#include "director/load/starts.h"

#include <map>

#include <fmt/format.h>

#include "director/load/grips.h"
#include "motionlib/body/rig.h"
#include "motionlib/generators/riding.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

class Usher {
public:
    explicit Usher(Setup& setup) : setup_(setup), stage_(setup.stage) {}

    scene::Diagnostics run() && {
        for (const ActorId actor : scene::ids_between<ActorId>(0, setup_.scene.actors.size())) {
            const scene::Starts& starts = setup_.scene.actors[actor].starts;
            if (const std::optional<PropId> seat =
                    starts.on ? free_prop(actor, "on", *starts.on) : std::nullopt) {
                put_on(actor, *seat, starts.posture);
            } else if (starts.posture) {
                put_on_the_floor(actor, *starts.posture);
            }
            for (const std::string& id : starts.holding) hand(actor, id);
        }
        return std::move(diagnostics_);
    }

private:
    void complain(ActorId actor, const std::string& what) {
        const std::string& id = stage_[actor].id;
        diagnostics_.push_back(scene::warning(scene::Code::odd_value, {id},
                                              fmt::format("actor \"{}\" cannot start {}", id, what)));
    }

    std::optional<PropId> free_prop(ActorId actor, std::string_view how, const std::string& id) {
        const std::optional<std::size_t> found = stage_.set.find_prop(id);
        const scene::Kind* kind = found ? stage_.set.props[*found].kind.get() : nullptr;
        if (kind != nullptr && taken_[*found]++ < std::max(kind->seats.size(), kind->sitters))
            return PropId(*found);
        std::vector<std::string_view> known;
        for (const scene::StagedProp& prop : stage_.set.props) known.push_back(prop.id);
        complain(actor, found ? fmt::format("{} \"{}\", which is taken", how, id)
                              : fmt::format("{} \"{}\", which is no prop's id{}", how, id,
                                            scene::suggestion(id, known)));
        return std::nullopt;
    }

    void put_on(ActorId actor, PropId id, const std::optional<std::string>& word) {
        const scene::StagedProp& prop = stage_[id];
        scene::CastMember& member = stage_.cast[actor];
        std::vector<PostureId> postures;
        std::vector<std::string> words;
        for (const scene::Kind::Use& use : prop.kind->uses) {
            const std::optional<PostureId> posture = setup_.actions().find_posture(use.posture);
            if (!posture || !stage_[*posture].on_seat ||
                (prop.kind->places.empty() && prop.kind->seats.empty()))
                continue;
            postures.push_back(*posture);
            words.push_back(stage_[*posture].called);
        }
        if (postures.empty() && !prop.kind->is("surface"))
            return complain(actor, fmt::format("on \"{}\", which is no seat or surface", prop.id));
        setup_.actors[actor].perch = id;
        if (postures.empty()) {
            if (!prop.bounds(prop.start).offset_on_plan(member.mark.at).isZero())
                member.mark.at = prop.top(prop.start);
            member.mark.at.y() = prop.surface(prop.start);
            if (word) put_on_the_floor(actor, *word);
            return;
        }
        const auto chosen = std::ranges::find_if(postures, [&](PostureId it) {
            return !word || word == stage_[it].called || word == stage_[it].name;
        });
        if (chosen == postures.end())
            complain(actor, fmt::format("in the posture \"{}\" on \"{}\", where one can {}", *word, prop.id,
                                        scene::listed(words, "or")));
        const PostureId posture = chosen != postures.end() ? *chosen : postures.front();
        const std::size_t seat = setup_.actors[actor].seat = taken_[id] - 1;
        const bool lies = stage_[posture].lies_on_seat();
        if (lies && seat > 0) complain(actor, fmt::format("lying on \"{}\", where somebody sits", prop.id));
        member.posture = lies && seat > 0 ? stage_[posture].from->id : posture;
        if (lies && seat == 0) taken_[id] = prop.kind->sitters;
        member.mark = prop.kind->seats.empty()
                          ? stage_.set.place(id, prop.start,
                                             prop.resting_place(prop.kind->places[seat], lies && seat == 0))
                          : prop.start.mark * motionlib::mark_in(setup_.body(actor), berth_of(prop, seat));
    }

    void put_on_the_floor(ActorId actor, const std::string& word) {
        std::vector<std::string> known;
        for (const auto& posture : setup_.actions().postures()) {
            if (posture->on_seat) continue;
            known.push_back(posture->name);
            if (posture->name != word) continue;
            stage_.cast[actor].posture = posture->id;
            return;
        }
        complain(actor,
                 fmt::format("in the posture \"{}\", which is not {}", word, scene::listed(known, "or")));
    }

    void hand(ActorId actor, const std::string& id) {
        const std::optional<PropId> prop = free_prop(actor, "holding", id);
        if (!prop) return;
        auto& holding = setup_.actors[actor].holding;
        scene::StagedProp& held = stage_.set.props[*prop];
        const bool takes_both = takes_both_hands(held);
        const motionlib::Side side =
            holding[motionlib::right] || takes_both ? motionlib::left : motionlib::right;
        if (!held.kind->is("portable"))
            return complain(actor, fmt::format("holding \"{}\", which is not portable", id));
        if (holding[side] || (takes_both && holding[opposite(side)]))
            return complain(actor, fmt::format("holding \"{}\" as well, with only two hands", id));
        holding[side] = prop;
        if (takes_both) holding[opposite(side)] = prop;
        const scene::CastMember& member = stage_[actor];
        const motionlib::Body& body = setup_.body(actor);
        motionlib::Controls pose = motionlib::resting(body, stage_[member.posture]);
        hold(body, side, load_of(held), 1, pose);
        held.start.mark =
            member.mark * scene::Mark{wrist_place(body, pose, side) + place_in_hand(held, side)};
        held.holder = member.id;
    }

    Setup& setup_;
    scene::Stage& stage_;
    std::map<std::size_t, std::size_t> taken_;  ///< by how many
    scene::Diagnostics diagnostics_;
};

}  // namespace

scene::Diagnostics take_places(Setup& setup) {
    return Usher(setup).run();
}

}  // namespace cueline::director
