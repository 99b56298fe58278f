#include "motionlib/formats/gltf/animations.h"

namespace cueline::motionlib::gltf {
namespace {

constexpr double samples_a_second = 60;  // of a spline
constexpr double most_samples = 600;     // between two of its keys

/// A position or a scale has 0 for its fourth number.
using Curve = std::vector<Model::Key<Eigen::Vector4d>>;

Eigen::Vector4d column_of(const Numbers& values, Eigen::Index column) {
    Eigen::Vector4d value = Eigen::Vector4d::Zero();
    std::copy_n(values.col(column).data(), values.rows(), value.data());
    return value;
}

/// Each key has three values: the slope on the way in, its own, and the slope on the way out.
Curve sampled_spline(const Numbers& times, const Numbers& values, Accessors& accessors) {
    Curve curve{{times(0), column_of(values, 1)}};
    for (Eigen::Index key = 1; key < times.size(); ++key) {
        const double span = double(times(key)) - times(key - 1);
        const int samples =
            span > 0 ? int(std::clamp(std::round(span * samples_a_second), 1.0, most_samples)) : 1;
        accessors.spend(std::size_t(samples) * sizeof(Curve::value_type) / sizeof(float));
        const Eigen::Vector4d from = column_of(values, 3 * key - 2);
        const Eigen::Vector4d leaving = span * column_of(values, 3 * key - 1);
        const Eigen::Vector4d arriving = span * column_of(values, 3 * key);
        const Eigen::Vector4d to = column_of(values, 3 * key + 1);
        for (int i = 1; i < samples; ++i) {
            const double t = double(i) / samples;
            curve.push_back(
                {times(key - 1) + t * span, from + t * t * (3 - 2 * t) * (to - from) +
                                                t * (1 - t) * ((1 - t) * leaving - t * arriving)});
        }
        curve.push_back({times(key), to});
    }
    return curve;
}

Curve curve_of(const tinygltf::AnimationSampler& sampler, int width, Accessors& accessors) {
    const Numbers times = accessors.read(sampler.input, 1);
    const Numbers values = accessors.read(sampler.output, width);
    const bool is_cubic = sampler.interpolation == "CUBICSPLINE";
    if (values.cols() < (is_cubic ? 3 : 1) * times.size())
        throw Fault("a sampler has {} times, and only {} values", times.size(), values.cols());
    if (is_cubic && times.size() > 0) return sampled_spline(times, values, accessors);
    const bool is_stepped = sampler.interpolation == "STEP";
    Curve curve;
    for (Eigen::Index key = 0; key < times.size(); ++key) {
        const Eigen::Vector4d value = column_of(values, key);
        // A step is two keys at one time.
        if (is_stepped && key > 0 && value != curve.back().value)
            curve.push_back({times(key), curve.back().value});
        curve.push_back({times(key), value});
    }
    return curve;
}

void add_keys(Model::Channel& channel, const std::string& path, const Curve& curve) {
    if (path == "rotation") {
        channel.rotations.clear();
        for (const auto& [time, value] : curve) channel.rotations.push_back({time, Quat(value).normalized()});
        return;
    }
    std::vector<Model::Key<Vec3>>& keys = path == "scale" ? channel.scales : channel.positions;
    keys.clear();
    for (const auto& [time, value] : curve) keys.push_back({time, value.head<3>()});
}

void start_at_zero(Model::Recording& recording) {
    double first = HUGE_VAL;
    for (const Model::Channel& channel : recording.channels) {
        if (channel.rotations.size() > 1) first = std::min(first, channel.rotations.front().time);
    }
    const auto shift = [&](auto& keys) {
        for (auto& key : keys) {
            if (std::isfinite(first)) key.time -= first;
            recording.duration = std::max(recording.duration, key.time);
        }
    };
    for (Model::Channel& channel : recording.channels) {
        shift(channel.positions);
        shift(channel.rotations);
        shift(channel.scales);
    }
}

}  // namespace

Model::Recording read_animation(const Document& document, const tinygltf::Animation& animation,
                                const NodeNumbers& numbers, Accessors& accessors) {
    std::map<int, Model::Channel> channels;  // by the file's nodes
    for (const tinygltf::AnimationChannel& source : animation.channels) {
        const std::string& path = source.target_path;
        if (source.target_node < 0 || (path != "translation" && path != "rotation" && path != "scale"))
            continue;
        const int number = item_of(numbers.of_node, source.target_node, "node");
        if (number < 0) continue;
        const Curve curve = curve_of(item_of(animation.samplers, source.sampler, "sampler"),
                                     path == "rotation" ? 4 : 3, accessors);
        if (curve.empty()) continue;
        const Placement rest = placement_of(document.core.nodes[source.target_node]);
        const Model::Channel still{number, {{0, rest.position}}, {{0, rest.rotation}}, {{0, rest.scale}}};
        add_keys(channels.try_emplace(source.target_node, still).first->second, path, curve);
    }
    Model::Recording recording{.name = animation.name};
    for (auto& [node, channel] : channels) recording.channels.push_back(std::move(channel));
    start_at_zero(recording);
    return recording;
}

}  // namespace cueline::motionlib::gltf
