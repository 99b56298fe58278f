#include "app/cli/reports.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "motionlib/body/hands.h"
#include "motionlib/body/rig.h"
#include "motionlib/people/person.h"

namespace cueline::cli {
namespace {

using Json = nlohmann::ordered_json;

/// To a hundredth of a millimetre, or of a millisecond.
double tidy(double value) {
    return std::round(value * 1e5) / 1e5 + 0.0;
}

Json json_of(const scene::Vec3& point) {
    return {tidy(point.x()), tidy(point.y()), tidy(point.z())};
}

Json json_of(const scene::Diagnostics& diagnostics) {
    Json list = Json::array();
    for (const scene::Diagnostic& each : diagnostics) {
        list.push_back({{"severity", name_of(each.severity)},
                        {"code", name_of(each.code)},
                        {"about", each.about},
                        {"message", each.message}});
    }
    return list;
}

Json json_of(const grammar::ParseTree& tree, const grammar::Node& node) {
    Json json{{"symbol", node.symbol}, {"id", node.id}};
    if (node.part) json["part"] = name_of(*node.part);
    json["children"] = Json::array();
    for (const std::size_t child : node.children)
        json["children"].push_back(json_of(tree, tree.nodes[child]));
    return json;
}

Json props_at(const director::Performance& performance, double time) {
    Json props = Json::object();
    for (std::size_t i = 0; i < performance.stage.set.props.size(); ++i) {
        const scene::PropPose pose = performance.take.prop(i, time);
        Json state = Json::object();
        for (const auto& [key, value] : pose.state)
            std::visit([&, &key = key](const auto& each) { state[key] = each; }, value);
        props[performance.stage.set.props[i].id] = {
            {"at", json_of(pose.mark.at)},
            {"facing", tidy(scene::degrees(scene::wrapped(pose.mark.facing)))},
            {"state", state}};
        Json& entry = props[performance.stage.set.props[i].id];
        const scene::Kind& kind = *performance.stage.set.props[i].kind;
        if (const auto hinge = kind.hinge()) entry["swing"] = tidy(pose.swings[Eigen::Index(*hinge)]);
        for (const scene::MovingId part : kind.parts.ids(kind.parts.size() == 1 && kind.hinge() ? 1 : 0)) {
            if (!kind.parts[part].rolls && kind.parts[part].steers == 0)
                entry["parts"][kind.parts[part].name] = tidy(pose.swings[Eigen::Index(part)]);
        }
        if (kind.is("vehicle"))
            entry.update({{"rolled", tidy(pose.rolled)}, {"steering", tidy(scene::degrees(pose.steering))}});
        const scene::Quat rotation = pose.rotation();
        const double sign = rotation.w() < 0 ? -1 : 1;
        entry["rotation"] = {tidy(sign * rotation.x()), tidy(sign * rotation.y()), tidy(sign * rotation.z()),
                             tidy(sign * rotation.w())};
        if (pose.parent) entry["parent"] = performance.stage[*pose.parent].id;
        if (pose.scale != 1) entry["scale"] = tidy(pose.scale);
        if (!pose.is_seen) entry["visible"] = false;
    }
    return props;
}

/// The members of an object: the body's joints, and those of the extras that are fingers.
std::string joints_as_json(const motionlib::Body& body, std::span<const motionlib::Extra> extras,
                           std::span<const ik::Frame> frames) {
    std::string text;
    const auto add = [&](std::string_view name, const scene::Vec3& at) {
        text += fmt::format("{}\"{}\":[{},{},{}]", text.empty() ? "" : ",", name, tidy(at.x()), tidy(at.y()),
                            tidy(at.z()));
    };
    for (std::size_t i = 0; i < motionlib::joint::count; ++i)
        add(body.skeleton.joints[i].name, frames[i].position);
    for (std::size_t i = 0; i < extras.size(); ++i) {
        const auto* bone = std::get_if<motionlib::Phalanx>(&extras[i].drive);
        if (bone == nullptr) continue;
        const ik::Frame& frame = frames[motionlib::joint::count + i];
        add(name_of(*bone), frame.position);
        if (bone->segment + 1 == motionlib::segments_of_a_finger)
            add(name_of(*bone) + "_end", frame * sided(bone->side, bone->bone));
    }
    return text;
}

std::string line_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

void write_node(const grammar::ParseTree& tree, const grammar::Node& node, int depth, std::string& text) {
    text += std::string(2 * std::size_t(depth), ' ') + node.symbol;
    if (node.children.empty() && depth > 0) text += " " + node.id;
    if (node.part) text += fmt::format(" {}", name_of(*node.part));
    text += "\n";
    for (const std::size_t child : node.children) write_node(tree, tree.nodes[child], depth + 1, text);
}

std::vector<std::string> names_of(const scene::Limbs& limbs) {
    std::vector<std::string> names;
    for (std::size_t limb = 0; limb < limbs.size(); ++limb) {
        if (limbs[limb]) names.emplace_back(name_of(scene::Limb(limb)));
    }
    return names;
}

}  // namespace

std::string tree_as_text(const grammar::ParseTree& tree) {
    std::string text;
    write_node(tree, tree.nodes.front(), 0, text);
    return text;
}

std::string tree_as_json(const scene::Scene& scene, const grammar::ParseTree& tree) {
    Json readings = Json::object();
    for (std::size_t i = 0; i < tree.readings.size(); ++i) {
        readings[scene.strokes[i].id] = {{"label", tree.readings[i].label},
                                         {"others", tree.readings[i].others}};
    }
    return line_of({{"tree", json_of(tree, tree.nodes.front())},
                    {"readings", readings},
                    {"diagnostics", json_of(tree.diagnostics)}});
}

std::string plan_as_text(const director::Performance& performance) {
    std::string text = fmt::format("{:>7} {:>7}  {:<10} {:<14} {:<6} {}\n", "start", "end", "actor", "action",
                                   "by", "source");
    for (const director::Step& step : performance.steps) {
        text += fmt::format("{:7.2f} {:7.2f}  {:<10} {:<14} {:<6} {}{}\n", step.start, step.end,
                            performance.stage.cast[step.actor].id,
                            step.action + (step.target ? " " + *step.target
                                           : step.clip ? " " + *step.clip
                                                       : ""),
                            scene::name_of(step.by), step.source,
                            (step.because.empty() ? "" : ": " + step.because) +
                                (step.text.empty() ? "" : " \"" + step.text + "\""));
    }
    return text;
}

std::string plan_as_json(const scene::Scene& scene, const director::Performance& performance) {
    const auto& cast = performance.stage.cast;
    Json steps = Json::array();
    for (const director::Step& step : performance.steps) {
        Json& json = steps.emplace_back(Json{{"actor", cast[step.actor].id}, {"action", step.action}});
        if (step.target) json["target"] = *step.target;
        if (step.clip) json["clip"] = *step.clip;
        if (!step.text.empty()) json["text"] = step.text;
        if (step.addressee) json["listener"] = cast[*step.addressee].id;
        if (step.mood) json["mood"] = performance.stage[*step.mood].name;
        json.update({{"start", tidy(step.start)}, {"end", tidy(step.end)}, {"source", step.source}});
        if (!step.because.empty()) json["because"] = step.because;
        json.update({{"node", performance.tree.nodes[step.node].id},
                     {"by", scene::name_of(step.by)},
                     {"limbs", names_of(step.limbs)}});
        for (const auto& [name, time] : step.moments) json["moments"][name] = tidy(time);
    }
    Json cues = Json::array();
    for (std::size_t i = 0; i < performance.cues.size(); ++i) {
        const director::CueTimes& times = performance.cues[i];
        cues.push_back({{"id", scene.strokes[performance.tree.cues[i].stroke].id},
                        {"first", tidy(times.first)},
                        {"second", tidy(times.second)},
                        {"dropped", times.dropped}});
        const auto& [first, second] = performance.tree.cues[i].moments;
        if (first) cues.back()["first_moment"] = *first;
        if (second) cues.back()["second_moment"] = *second;
    }
    Json replies = Json::array();
    for (std::size_t i = 0; i < performance.outcomes.size(); ++i) {
        for (const auto& [actor, text] : performance.outcomes[i].replies)
            replies.push_back(
                {{"direction", scene.directions[i].id}, {"actor", cast[actor].id}, {"text", text}});
    }
    Json shots = Json::array();
    for (const director::Cut& cut : performance.film.cuts) {
        if (!cut.shot && !cut.direction) continue;
        const director::StagedCamera& camera = performance.film.cameras[cut.camera];
        const director::Viewpoint view = viewpoint(performance, cut.camera, cut.start);
        shots.push_back({{"id", cut.shot ? scene.shots[*cut.shot].id : camera.entry.id},
                         {"camera", camera.entry.id},
                         {"name", camera.name},
                         {"start", tidy(cut.start)},
                         {"end", tidy(cut.end)},
                         {"at", json_of(view.eye)},
                         {"look_at", json_of(view.target)},
                         {"lens", tidy(view.lens)},
                         {"roll", tidy(scene::degrees(view.roll))}});
    }
    Json endings = Json::object();
    for (std::size_t i = 0; i < performance.stage.billed().size(); ++i) {
        const auto& [mark, posture, holding] = performance.endings[i];
        Json held = Json::array();
        for (const std::optional<scene::PropId>& prop : holding) {
            if (prop && (held.empty() || holding[0] != holding[1])) held.push_back(scene.props[*prop].id);
        }
        endings[cast[i].id] = {{"at", json_of(mark.at)},
                               {"facing", tidy(scene::degrees(scene::wrapped(mark.facing)))},
                               {"posture", performance.stage[posture].called},
                               {"holding", held}};
    }
    endings.update(props_at(performance, performance.take.duration()));
    return line_of({{"duration", tidy(performance.take.duration())},
                    {"steps", steps},
                    {"cues", cues},
                    {"replies", replies},
                    {"shots", shots},
                    {"final", endings},
                    {"diagnostics", json_of(performance.diagnostics)}});
}

std::string frame_as_json(const director::Performance& performance, double time, bool with_detail) {
    std::string actors;
    Json faces = Json::object();
    ik::Pose pose;
    motionlib::Expression expression;
    for (std::size_t actor = 0; actor < performance.take.actor_count(); ++actor) {
        if (!performance.take.presence(actor).at(time)) continue;
        const motionlib::Body& body = performance.take.body(actor);
        const std::string& id = performance.stage.cast[actor].id;
        with_detail ? performance.take.sample(actor, time, pose, expression)
                    : performance.take.sample(actor, time, pose);
        const std::vector<motionlib::Extra> extras =
            with_detail ? extras_of(body) : std::vector<motionlib::Extra>();
        const std::vector<ik::Frame> frames = frames_of(body, extras, pose, expression);
        actors += fmt::format("{}{}:{{{}}}", actors.empty() ? "" : ",", Json(id).dump(),
                              joints_as_json(body, extras, frames));
        if (!with_detail) continue;
        const scene::Face& face = expression.face;
        faces[id] = {{"gaze", json_of(frames[motionlib::joint::head].rotation *
                                      motionlib::rotation_of(face.gaze()) * scene::Vec3::UnitZ())},
                     {"blink", tidy(face[scene::Feature::blink])},
                     {"mouth", tidy(face.mouth_opening())},
                     {"mood", performance.stage[performance.mood_at(actor, time)].name}};
    }
    return fmt::format("{{\"time\":{},\"actors\":{{{}}},\"props\":{}{}}}\n", time, actors,
                       props_at(performance, time).dump(), with_detail ? ",\"faces\":" + faces.dump() : "");
}

}  // namespace cueline::cli
