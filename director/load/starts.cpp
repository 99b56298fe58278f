#include "director/load/starts.h"

#include <set>

#include <fmt/format.h>

#include "scene/text.h"

namespace cueline::director {
namespace {

class Usher {
public:
    explicit Usher(Setup& setup) : setup_(setup), stage_(setup.stage) {}

    scene::Diagnostics run() && {
        for (const ActorId actor : scene::ids_between<ActorId>(0, setup_.scene.actors.size())) {
            const scene::Starts& starts = setup_.scene.actors[actor].starts;
            const std::optional<PropId> seat = starts.on ? free_prop(actor, *starts.on) : std::nullopt;
            if (!seat || !put_on(actor, *seat, starts.posture)) {
                if (starts.posture) put_on_the_floor(actor, *starts.posture);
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

    std::optional<PropId> free_prop(ActorId actor, const std::string& id) {
        const std::optional<std::size_t> found = stage_.set.find_prop(id);
        if (found && taken_.insert(*found).second) return PropId(*found);
        std::vector<std::string_view> known;
        for (const scene::StagedProp& prop : stage_.set.props) known.push_back(prop.id);
        complain(actor, found ? fmt::format("with \"{}\", which is taken", id)
                              : fmt::format("with \"{}\", which is no prop's id{}", id,
                                            scene::suggestion(id, known)));
        return std::nullopt;
    }

    bool put_on(ActorId actor, PropId id, const std::optional<std::string>& word) {
        const scene::StagedProp& prop = stage_[id];
        scene::CastMember& member = stage_.cast[actor];
        for (const scene::Kind::Use& use : prop.kind->uses) {
            const std::optional<PostureId> posture = setup_.actions().find_posture(use.posture);
            if (!posture || !stage_[*posture].on_seat || prop.kind->places.empty()) continue;
            if (word && word != stage_[*posture].called && word != stage_[*posture].name) continue;
            member.mark = stage_.set.place(id, prop.start, prop.kind->places.front());
            member.posture = *posture;
            setup_.actors[actor].perch = id;
            return true;
        }
        if (!prop.kind->is("surface") || prop.kind->is("seat")) {
            complain(actor, fmt::format("on \"{}\"{}", prop.id,
                                        word ? fmt::format(" in the posture \"{}\"", *word)
                                             : ", which is no seat or surface"));
            return false;
        }
        const bool is_over_it = prop.bounds(prop.start).offset_on_plan(member.mark.at).isZero();
        if (!is_over_it) member.mark.at = prop.top(prop.start);
        member.mark.at.y() = prop.surface(prop.start);
        setup_.actors[actor].perch = id;
        if (word) put_on_the_floor(actor, *word);
        return true;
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
        const std::optional<PropId> prop = free_prop(actor, id);
        if (!prop) return;
        auto& holding = setup_.actors[actor].holding;
        const motionlib::Side side = holding[motionlib::right] ? motionlib::left : motionlib::right;
        if (!stage_[*prop].kind->is("portable"))
            return complain(actor, fmt::format("holding \"{}\", which is not portable", id));
        if (holding[side])
            return complain(actor, fmt::format("holding \"{}\" as well, with only two hands", id));
        holding[side] = prop;
        const scene::CastMember& member = stage_[actor];
        stage_.set.props[*prop].start.mark = {
            member.mark.to_world(member.place_of(hand_of(side), member.posture)), member.mark.facing};
    }

    Setup& setup_;
    scene::Stage& stage_;
    std::set<std::size_t> taken_;
    scene::Diagnostics diagnostics_;
};

}  // namespace

scene::Diagnostics take_places(Setup& setup) {
    return Usher(setup).run();
}

}  // namespace cueline::director
