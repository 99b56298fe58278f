#include "motionlib/actions/mood_reader.h"

#include <fmt/format.h>

#include "motionlib/actions/phase_reader.h"
#include "scene/doodles.h"
#include "scene/mood.h"

namespace cueline::motionlib {
namespace {

using scene::JsonValue;
using scene::Mood;

template <class Owner>
using Multiples = std::initializer_list<std::pair<std::string_view, double Owner::*>>;

template <class Owner>
void read_multiples(JsonValue& entry, Multiples<Owner> members, double least, double greatest, Owner& owner) {
    for (const auto& [key, member] : members) {
        if (const auto value = entry.find(key)) owner.*member = value->number(least, greatest);
    }
}

void read_bearing_pose(const JsonValue& entry, PoseUse use, scene::BodyPose& pose) {
    read_pose(entry, use, pose);
    if (!pose.face.isZero() || pose.moves_the_feet() || pose.arms[0].grounded + pose.arms[1].grounded > 0)
        entry.fail(
            "a mood's pose leaves the face to the mood's own \"face\", and the feet and the floor alone");
}

std::vector<scene::Mannerism> read_mannerisms(const std::optional<JsonValue>& list, bool have_words) {
    std::vector<scene::Mannerism> all;
    for (JsonValue& entry : items_of(list)) {
        scene::Mannerism& it = all.emplace_back();
        if (const auto pose = entry.find("pose")) read_bearing_pose(*pose, PoseUse::key, it.pose);
        if (const auto swing = entry.find("swing")) read_bearing_pose(*swing, PoseUse::change, it.swing);
        if (const auto aims = entry.find("aims")) it.aims = aims->boolean();
        for (const JsonValue& word : items_of(have_words ? std::optional(entry.at("words")) : std::nullopt))
            it.words.push_back(scene::lowered(word.text()));
        entry.refuse_unknown_members();
    }
    return all;
}

void read_bearing(JsonValue& root, Mood& mood) {
    if (const auto face = root.find("face")) mood.face = read_face(*face, 0);
    if (const auto pose = root.find("pose")) read_bearing_pose(*pose, PoseUse::key, mood.pose);
    if (const auto sway = root.find("sway")) read_bearing_pose(*sway, PoseUse::change, mood.sway);
    if (const auto period = root.find("period")) mood.period = period->number(0.1, 60);
    if (const auto carried = root.find("carried")) mood.carried = carried->number(0, 1);
    if (const auto settles = root.find("settles")) mood.settles = settles->number(0, 1);
    if (std::optional<JsonValue> gait = root.find("gait")) {
        using G = scene::GaitStyle;
        read_multiples<G>(*gait, {{"cadence", &G::cadence}}, 0.85, 1.4, mood.gait);
        read_multiples<G>(*gait, {{"lift", &G::lift}, {"track", &G::track}}, 0.4, 2.5, mood.gait);
        read_multiples<G>(*gait, {{"bob", &G::bob}, {"sway", &G::sway}, {"arm_swing", &G::arm_swing}}, 0, 4,
                          mood.gait);
        if (const auto elbow = gait->find("elbow")) mood.gait.elbow = scene::radians(elbow->number(-20, 90));
        gait->refuse_unknown_members();
    }
}

void read_talk(JsonValue& root, Mood& mood) {
    if (std::optional<JsonValue> talk = root.find("talk")) {
        read_multiples<Mood>(*talk, {{"eye_contact", &Mood::eye_contact}, {"nods", &Mood::nods}}, 0, 2, mood);
        read_multiples<Mood>(*talk, {{"blinks", &Mood::blinks}, {"size", &Mood::size}, {"pace", &Mood::pace}},
                             0.3, 2, mood);
        talk->refuse_unknown_members();
    }
    if (std::optional<JsonValue> voice = root.find("voice")) {
        read_multiples<Mood>(*voice,
                             {{"pitch", &Mood::pitch}, {"melody", &Mood::melody}, {"volume", &Mood::volume}},
                             0.25, 3, mood);
        voice->refuse_unknown_members();
    }
    mood.beats = read_mannerisms(root.find("beats"), false);
    mood.gestures = read_mannerisms(root.find("gestures"), true);
    mood.stances = read_mannerisms(root.find("stances"), false);
}

}  // namespace

scene::Action read_mood(JsonValue& root, const std::string& name, const scene::ActionLibrary& library) {
    const scene::Action& replaced = library[library.find(name).value()];
    if (!replaced.mood && !replaced.file.empty())
        root.find("name").value_or(root).fail(fmt::format("\"{}\" is the name of an action", name));

    Mood mood{.color = {0x90, 0x90, 0x98}};
    for (const JsonValue& words : items_of(root.find("adjectives")))
        mood.adjectives.push_back(words.excerpt());
    if (mood.adjectives.empty()) mood.adjectives.push_back({root.whereabouts(), scene::spoken(name)});
    for (const JsonValue& words : items_of(root.find("adverbs"))) mood.adverbs.push_back(words.excerpt());
    if (const auto color = root.find("color")) mood.color = color->color();
    read_bearing(root, mood);
    read_talk(root, mood);

    // The first file to say so is the mood of those who have none.
    const bool is_usual = root.find("usual") && root.at("usual").boolean() &&
                          library[library.serving(scene::Need::composure)].serves != scene::Need::composure;
    scene::Action action{.name = name,
                         .example = "Ada is " + scene::spoken(name),
                         .words = {.verb = "feel " + scene::spoken(name)},
                         .drawing = read_drawing(root),
                         .motion = {scene::Generator::mood},
                         .mood = std::make_shared<const Mood>(std::move(mood)),
                         .serves = is_usual ? scene::Need::composure : replaced.serves};
    if (const auto sign = root.find("sign")) action.sign = scene::read_doodles(*sign);
    root.refuse_unknown_members();
    return action;
}

}  // namespace cueline::motionlib
