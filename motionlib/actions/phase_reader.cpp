#include "motionlib/actions/phase_reader.h"

#include <fmt/format.h>

#include "motionlib/actions/action_writer.h"
#include "motionlib/pose/postures.h"
#include "scene/text.h"

namespace cueline::motionlib {
namespace {

using scene::Action;
using scene::ArmPose;
using scene::BodyPose;
using scene::JsonValue;

constexpr double farthest_in_a_pose = 5;  // metres
constexpr double usual_return = 0.5;      // seconds, for a file whose last phase is not the way back
constexpr double usual_gain = 0.4;        // of a turn, at the greatest energy

void read_arm(JsonValue entry, PoseUse use, ArmPose& arm) {
    const auto angle = [&](std::string_view name, double greatest, double& channel) {
        if (const auto value = entry.find(name)) channel = scene::radians(value->number(-greatest, greatest));
    };
    angle("shrug", 45, arm.shrug);
    angle("hunch", 45, arm.hunch);
    angle("wing", 120, arm.wing);
    const std::optional<JsonValue> wrist = entry.find("wrist");
    const std::optional<JsonValue> fingers = entry.find("fingers");
    if (wrist) arm.wrist = read_triple(*wrist, farthest_in_a_pose);
    if (fingers) arm.fingers = read_triple(*fingers, 10);
    if (use == PoseUse::change) return entry.refuse_unknown_members();

    if (wrist && arm.measured.isZero()) arm.measured.x() = arm.elbow_lead = 1;
    if (wrist) arm.placed = 1;
    if (const auto hand = entry.find("hand"))
        arm.shaped = 1, arm.hand = shape_of(hand->choice<scene::Hand>());
    if (const auto from = entry.find("from")) {
        const std::size_t origin = from->position_among({"shoulder", "midline", "eyes", "floor"});
        arm.grounded = origin == 3 ? 1 : 0;
        arm.measured = Vec3::Unit(Eigen::Index(origin % 3));
    }
    if (const auto lead = entry.find("elbow_lead")) arm.elbow_lead = lead->number(0, 1);
    if (const auto rests = entry.find("rests"); rests && rests->boolean()) arm.placed = 0;
    if (const auto palm = entry.find("palm"); palm || fingers) {
        if (palm) arm.palm = read_triple(*palm, 10);
        if (arm.fingers.cross(arm.palm).norm() < 1e-3)
            entry.fail("a hand is turned by both \"fingers\" and \"palm\", which point different ways");
        if (arm.placed == 0) entry.fail("a hand can be turned only once its \"wrist\" is placed");
        arm.turned = 1;
    }
    entry.refuse_unknown_members();
}

void read_foot(JsonValue entry, PoseUse use, scene::FootPose& foot) {
    if (const auto at = entry.find("at")) {
        foot.shift = read_triple(*at, farthest_in_a_pose);
        if (use == PoseUse::key) foot.shift.x() -= half_stance;
        if (use == PoseUse::key && foot.shift.y() < 0) at->fail("this is under the floor");
    }
    if (const auto turn = entry.find("rotation")) foot.turn = read_triple(*turn, 720) * scene::radians(1);
    entry.refuse_unknown_members();
}

/// Energy makes turns and shifts larger, and leaves a hand where it was put.
BodyPose usual_gain_of(BodyPose pose) {
    for (ArmPose& arm : pose.arms) arm = {.shrug = arm.shrug, .hunch = arm.hunch};
    pose.feet = {};
    pose.face.setZero();
    pose.hips.z() = 0;
    each_channel([](double& x) { x *= usual_gain; }, pose);
    return pose;
}

/// Returns whether the entry has any pose.
bool read_key(JsonValue& entry, bool loops, std::vector<Action::Key>& keys) {
    Action::Key& key = keys.emplace_back(keys.empty() ? Action::Key() : keys.back());
    const std::optional<JsonValue> pose = entry.find("pose");
    const std::optional<JsonValue> swing = entry.find("swing");
    const std::optional<JsonValue> gain = entry.find("gain");
    key.swing = {};
    if (pose) read_pose(*pose, PoseUse::key, key.pose);
    if (pose || gain) key.gain = gain ? BodyPose() : usual_gain_of(key.pose);
    if (gain) read_pose(*gain, PoseUse::change, key.gain);
    if (swing && !loops) swing->fail("only a phase that has a \"loop\" can swing");
    if (swing) read_pose(*swing, PoseUse::change, key.swing);
    return pose || swing;
}

/// An arm that is first placed in a later phase fades in toward that place, and not by way of the chest.
void fill_backward(std::vector<Action::Key>& keys) {
    for (std::size_t i = keys.size(); i-- > 1;) {
        for (std::size_t side = 0; side < 2; ++side) {
            const ArmPose& next = keys[i].pose.arms[side];
            ArmPose& arm = keys[i - 1].pose.arms[side];
            if (arm.measured.isZero())
                std::tie(arm.wrist, arm.measured, arm.wing, arm.elbow_lead) =
                    std::tie(next.wrist, next.measured, next.wing, next.elbow_lead);
            if (arm.shaped == 0) arm.hand = next.hand;
            if (arm.turned == 0) arm.fingers = next.fingers, arm.palm = next.palm;
        }
    }
}

Action::Loop read_loop(JsonValue entry, double seconds) {
    Action::Loop loop;
    if (const auto times = entry.find("times")) loop.times = int(times->number(1, 100));
    loop.each = entry.find("each") ? entry.at("each").number(0.05, 60) : seconds / loop.times;
    if (const auto cycles = entry.find("cycles")) loop.cycles = cycles->number(0.1, 10);
    loop.per_zigzag = entry.find("per_zigzag") ? entry.at("per_zigzag").number(0, 10) : 0.5;
    entry.refuse_unknown_members();
    return loop;
}

/// The way in and the way out stretch less than what is between them.
Action::Phase usual_phase(double seconds, bool is_at_an_end) {
    return {seconds, seconds * (is_at_an_end ? 0.65 : 0.55), seconds * (is_at_an_end ? 1.6 : 2.2)};
}

}  // namespace

scene::Face read_face(const JsonValue& entry, double least) {
    const std::vector<std::string_view> known(scene::names<scene::Feature>.begin(),
                                              scene::names<scene::Feature>.end());
    scene::Face face;
    for (const auto& [name, weight] : entry.members()) {
        const std::optional<scene::Feature> feature = scene::named<scene::Feature>(name);
        if (!feature)
            weight.fail(fmt::format("a face has no \"{}\"{}", name, scene::suggestion(name, known)));
        face[*feature] = weight.number(least, 1);
    }
    return face;
}

void read_pose(JsonValue entry, PoseUse use, BodyPose& pose) {
    for (const auto& [name, channel] : {std::pair("head", &BodyPose::head),
                                        {"spine", &BodyPose::spine},
                                        {"chest", &BodyPose::chest},
                                        {"hips_turn", &BodyPose::hips_turn}}) {
        if (const auto value = entry.find(name))
            pose.*channel =
                read_triple(*value, channel == &BodyPose::hips_turn ? 720 : 120) * scene::radians(1);
    }
    if (const auto hips = entry.find("hips")) pose.hips = read_triple(*hips, farthest_in_a_pose);
    if (const auto face = entry.find("face"))
        pose.face = read_face(*face, use == PoseUse::change ? -1 : 0).weights;
    if (const auto feet = entry.find("feet")) {
        for (scene::FootPose& foot : pose.feet) read_foot(*feet, use, foot);
    }
    if (const auto foot = entry.find("foot")) read_foot(*foot, use, pose.feet[0]);
    if (const auto foot = entry.find("other_foot")) read_foot(*foot, use, pose.feet[1]);
    if (const auto arms = entry.find("arms")) {
        for (ArmPose& arm : pose.arms) read_arm(*arms, use, arm);
    }
    if (const auto arm = entry.find("arm")) read_arm(*arm, use, pose.arms[0]);
    if (const auto arm = entry.find("other_arm")) read_arm(*arm, use, pose.arms[1]);
    entry.refuse_unknown_members();
}

std::vector<JsonValue> items_of(const std::optional<JsonValue>& value) {
    return !value ? std::vector<JsonValue>() : value->is_text() ? std::vector{*value} : value->items();
}

std::vector<scene::Excerpt> read_drawing(JsonValue& root) {
    const std::optional<JsonValue> drawing = root.find("drawing");
    const std::vector<JsonValue> items = items_of(drawing);
    std::vector<scene::Excerpt> rules;
    if (items.empty()) return rules;
    for (const JsonValue& rule : items[0].is_list() ? items : std::vector{*drawing})
        rules.push_back(rule.excerpt());
    return rules;
}

Vec3 read_triple(const JsonValue& value, double greatest) {
    for (const JsonValue& each : value.items()) each.number(-greatest, greatest);
    return value.point();
}

void add_moment(const JsonValue& at, Action::Moment moment, Action& action) {
    if (action.moment(moment.name) != nullptr)
        at.fail(fmt::format("there is a moment \"{}\" already", moment.name));
    action.moments.push_back(std::move(moment));
}

void read_phases(const JsonValue& list, Action& action) {
    std::vector<JsonValue> entries = list.items();
    if (entries.empty() || entries.size() > most_phases)
        list.fail(fmt::format("expected 1 to {} phases", most_phases));
    bool leads_back = false;
    for (JsonValue& entry : entries) {
        const std::size_t number = action.phases.size();
        const double seconds = entry.at("seconds").number(shortest_phase, 600);
        const std::optional<JsonValue> loop = entry.find("loop");
        const std::optional<JsonValue> moment = entry.find("moment");
        const bool holds = entry.find("hold") && entry.at("hold").boolean();
        bool is_posed = read_key(entry, loop.has_value(), action.keys);
        if (std::optional<JsonValue> partner = entry.find("partner")) {
            if (!action.partner) partner->fail("the action has no \"partner\"");
            is_posed |= read_key(*partner, loop.has_value(), action.partner_keys);
            partner->refuse_unknown_members();
        } else if (action.partner) {
            action.partner_keys.push_back(number > 0 ? action.partner_keys.back() : Action::Key());
            action.partner_keys.back().swing = {};
        }
        leads_back = number > 0 && number + 1 == entries.size() && !is_posed && !loop && !holds && !moment;

        Action::Phase& phase = action.phases.emplace_back(usual_phase(seconds, number == 0 || leads_back));
        if (holds) phase = {seconds, 0.2 * seconds, 20 * seconds, true};
        if (loop) phase.loop = read_loop(*loop, seconds);
        if (const auto least = entry.find("least")) phase.least = least->number(0.01, seconds);
        if (const auto greatest = entry.find("greatest")) phase.greatest = greatest->number(seconds, 3600);
        if (moment) add_moment(*moment, {moment->text(), number}, action);
        entry.refuse_unknown_members();
    }
    if (!leads_back) action.phases.push_back(usual_phase(usual_return, true));
    for (std::vector<Action::Key>* keys : {&action.keys, &action.partner_keys}) {
        if (!keys->empty()) keys->resize(action.phases.size() - 1);
        fill_backward(*keys);
    }
}

}  // namespace cueline::motionlib
