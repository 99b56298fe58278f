#include "grammar/english/shot_calls.h"

#include <fmt/format.h>

#include "scene/limits.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

class ShotReader {
public:
    ShotReader(const Lexicon& lexicon, std::span<const Word> words, Discourse& discourse)
        : stage_(lexicon.stage), discourse_(discourse), referents_(lexicon, words, discourse) {}

    scene::ShotFrame read(const Constituent& slots) {
        using scene::named;
        scene::ShotFrame frame{
            .angle = named<scene::ShotAngle>(slots.value_of("angle")).value_or(scene::ShotAngle::level),
            .view = named<scene::ShotView>(slots.value_of("view")),
            .move = named<scene::ShotMove>(slots.value_of("move")),
            .lens = scene::number_in(slots.value_of("lens")),
            .roll = scene::number_in(slots.value_of("roll")).value_or(0),
            .handheld = scene::number_in(slots.value_of("handheld")).value_or(0)};
        if (frame.lens &&
            (*frame.lens < scene::limits::least_lens || *frame.lens > scene::limits::greatest_lens))
            throw Objection{fmt::format("A lens is from {} to {} mm.", scene::limits::least_lens,
                                        scene::limits::greatest_lens)};
        if (const Constituent* over = slots.find("over")) frame.over = shoulder_in(*over);
        for (const Constituent& slot : slots.inner) {
            if (slot.key == "of") add_subjects(slot, frame.of);
        }
        if (frame.over && frame.of == std::vector{*frame.over})
            throw Objection{"A shot cannot look over the shoulder of its own subject."};
        if (frame.over) std::erase(frame.of, *frame.over);
        if (frame.of.size() > scene::limits::subjects_of_a_frame) frame.of.clear();

        const bool follows = frame.move == scene::ShotMove::track || frame.move == scene::ShotMove::pan;
        const bool is_of_a_place =
            frame.of.empty() ? !frame.over && slots.find("pair") == nullptr : has_a_place_;
        const scene::ShotSize likely = is_of_a_place ? scene::ShotSize::wide
                                       : follows     ? scene::ShotSize::full
                                                     : scene::ShotSize::medium;
        frame.size = named<scene::ShotSize>(slots.value_of("size")).value_or(likely);
        return frame;
    }

private:
    const std::string& id_of(Entity entity) const {
        return entity.actor()  ? stage_[*entity.actor()].id
               : entity.prop() ? stage_[*entity.prop()].id
                               : stage_[*entity.room()].id;
    }

    /// The camera is nobody in the scene, so "him" or "everybody" may be the one who was last spoken to.
    std::vector<Entity> entities_in(const Constituent& phrase) {
        const std::string pronoun = phrase.value_of("pronoun");
        if (pronoun == "person")
            return {entity_of(
                scene::ActorId(discourse_.people.empty() ? discourse_.addressee : discourse_.people.back()))};
        std::vector<Entity> all;
        if (pronoun == "everyone" || pronoun == "them") {
            for (std::size_t actor = 0; actor < stage_.actor_count(); ++actor)
                all.push_back({Entity::Sort::actor, actor});
            return all;
        }
        const Referent referent = referents_.read(phrase);
        if (referent.candidates.size() > 1 && referent.pick != Referent::Pick::every &&
            referent.pick != Referent::Pick::any)
            throw Objection{which_of(stage_, referent.candidates)};
        return referent.pick == Referent::Pick::any ? std::vector{referent.candidates.front()}
                                                    : referent.candidates;
    }

    /// "Bob's" is the one word "bobs", which could also be a plural.
    std::string shoulder_in(const Constituent& phrase) {
        const std::vector<Entity> owners = entities_in(phrase);
        if (owners.size() > 1) throw Objection{which_of(stage_, owners)};
        if (!owners.front().actor()) throw Objection{"Only an actor has a shoulder to look over."};
        return id_of(owners.front());
    }

    void add_subjects(const Constituent& phrase, std::vector<std::string>& ids) {
        std::vector<std::string> added;
        if (phrase.find("crowd") != nullptr) {
            for (const scene::CastMember& member : stage_.billed()) {
                if (member.is_extra() && !member.prop) added.push_back(member.id);
            }
            if (added.empty()) throw Objection{"There is no crowd here."};
            has_a_place_ = true;
        } else {
            for (const Entity each : entities_in(phrase)) {
                added.push_back(id_of(each));
                has_a_place_ |= each.is(Entity::Sort::room);
            }
        }
        std::ranges::copy_if(added, std::back_inserter(ids),
                             [&](const std::string& id) { return std::ranges::count(ids, id) == 0; });
    }

    const scene::Stage& stage_;
    Discourse& discourse_;
    Referents referents_;
    bool has_a_place_ = false;
};

}  // namespace

scene::ShotFrame frame_called_for(const Constituent& sentence, const Lexicon& lexicon,
                                  std::span<const Word> words, Discourse discourse) {
    return ShotReader(lexicon, words, discourse).read(sentence);
}

}  // namespace cueline::grammar
