#include "director/export/gltf_lights.h"

#include "director/film/lights.h"
#include "scene/polygon.h"

namespace cueline::director {
namespace {

constexpr double parking_depth = 200;  // metres

// Viewers show a white surface as white at about pi lux, and these keep to that scale.
constexpr std::array<double, 3> lux_of_the_sun{3, 1.6, 0.3};
constexpr std::array<scene::Color, 3> colors_of_the_sun{
    {{0xff, 0xf6, 0xe6}, {0xff, 0xb0, 0x70}, {0xb4, 0xc8, 0xff}}};
constexpr double lux_at_half_reach = 1.2;

/// A light, and where it is in the frames in which it is on.
struct LightTrack {
    std::string name;
    motionlib::GltfWriter::Light light;
    std::map<std::size_t, ik::Frame> frames;
};

ik::Frame shining(const Vec3& from, const Vec3& toward) {
    return {from, Eigen::AngleAxisd(scene::yaw_of(-toward), Vec3::UnitY()) *
                      Eigen::AngleAxisd(std::asin(std::clamp(toward.y(), -1.0, 1.0)), Vec3::UnitX())};
}

motionlib::GltfWriter::Light light_with(scene::Color color, double reach, double brightness) {
    return {color, brightness * lux_at_half_reach * reach * reach / 4, reach};
}

void write_light(LightTrack track, const ExportOptions& options, motionlib::GltfWriter& writer, int parent) {
    const Frames& frames = options.frames;
    motionlib::GltfWriter::Track places;
    for (std::size_t frame = 0; frame < frames.count(); ++frame) {
        const auto next = track.frames.lower_bound(frame);
        ik::Frame place = (next != track.frames.end() ? *next : *track.frames.rbegin()).second;
        if (track.frames.contains(frame)) {
            const double time = options.in_file(frames.time(frame));
            if (!track.frames.contains(frame - 1)) track.light.spans.push_back({time, time});
            track.light.spans.back()[1] = options.in_file(frames.time(frame + 1));
        } else {
            place.position.y() -= parking_depth;
        }
        places.add({place});
    }
    const int node = writer.add_node(track.name, parent, places.front());
    writer.animate(node, places);
    writer.set_light(node, track.light);
}

}  // namespace

void add_lights(const Performance& performance, const ExportOptions& options, motionlib::GltfWriter& writer,
                int parent) {
    const scene::Set& set = performance.stage.set;
    const std::size_t hour = index(options.hour);
    writer.set_light(writer.add_node(options.hour == scene::TimeOfDay::night ? "moonlight" : "sunlight",
                                     parent, {shining(Vec3::Zero(), -toward_the_sun(options.hour))}),
                     {colors_of_the_sun[hour], lux_of_the_sun[hour]});

    std::map<std::size_t, LightTrack> lamps;
    std::map<std::size_t, LightTrack> ceilings;
    const scene::Interiors interiors(set.rooms);
    for (std::size_t frame = 0; frame < options.frames.count(); ++frame) {
        const double time = options.frames.time(frame);
        for (const Lamp& lamp : lamps_at(performance, options.hour, time)) {
            LightTrack& track = lamps[lamp.number];
            track.name = set.props[lamp.prop].id + "_light";
            track.light = light_with(lamp.light->color, lamp.light->reach, lamp.light->brightness);
            track.light.cone = lamp.light->cone;
            track.frames[frame] = shining(lamp.at, lamp.toward);
        }
        const std::vector<RoomLight> lights = room_lights_at(performance, interiors, options.hour, time);
        for (std::size_t i = 0; i < lights.size(); ++i) {
            const scene::Room& room = set.rooms[i];
            if (!room.walls || lights[i] != RoomLight::ceiling) continue;
            const scene::PlanBox plan = scene::bounds_of(room.outline);
            LightTrack& track = ceilings[i];
            track.name = room.id + "_light";
            track.light =
                light_with({0xff, 0xee, 0xd8}, plan.diagonal().norm() / 2 + scene::wall_height, 0.8);
            track.frames[frame] = {scene::raised(plan.center(), room.elevation + scene::wall_height - 0.2)};
        }
    }
    for (std::map<std::size_t, LightTrack>* tracks : {&lamps, &ceilings}) {
        for (auto& [number, track] : *tracks) write_light(std::move(track), options, writer, parent);
    }
}

}  // namespace cueline::director
