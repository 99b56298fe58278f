#include "motionlib/formats/fbx_rig.h"

#include <optional>
#include <set>

#include <fmt/format.h>

#include "motionlib/formats/fbx_objects.h"
#include "scene/diagnostic.h"

namespace cueline::motionlib {
namespace fbx {
namespace {

constexpr int scene_root = 1;  // the number of Assimp's root among the model's nodes

/// What a clip may change of a node.
enum Track { translation, rotation, scaling };
constexpr std::array<std::string_view, 3> track_names{"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};

/// `order` is FBX's number for the order in which the turns are made.
Quat from_degrees(const Vec3& angles, double order = 0) {
    constexpr std::array<std::string_view, 6> orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    Quat turn = Quat::Identity();
    for (const char axis : orders[order > 0 && order < orders.size() ? std::size_t(order) : 0])
        turn = Eigen::AngleAxisd(scene::radians(angles[axis - 'x']), Vec3::Unit(axis - 'x')) * turn;
    return turn;
}

/// One number through time. It goes straight from key to key.
struct Curve {
    std::vector<double> times;  ///< seconds
    std::vector<double> values;

    double at(double time) const {
        const auto next = std::size_t(std::ranges::upper_bound(times, time) - times.begin());
        if (next == 0 || next == times.size()) return next == 0 ? values.front() : values.back();
        return std::lerp(values[next - 1], values[next],
                         (time - times[next - 1]) / (times[next] - times[next - 1]));
    }
};

/// The tracks of a node in one clip. An axis that has no curve keeps its value.
struct Motion {
    std::array<Vec3, 3> values{Vec3::Zero(), Vec3::Zero(), Vec3::Ones()};
    std::array<std::array<Curve, 3>, 3> curves;

    Vec3 at(Track track, double time) const {
        Vec3 value = values[track];
        for (int axis = 0; axis < 3; ++axis) {
            if (!curves[track][axis].times.empty()) value[axis] = curves[track][axis].at(time);
        }
        return value;
    }

    std::set<double> key_times() const {
        std::set<double> times;
        for (const auto& track : curves) {
            for (const Curve& curve : track) times.insert(curve.times.begin(), curve.times.end());
        }
        return times;
    }
};

/// What no clip changes. The model's node is put at the pivot, so that a part turns about its node as a bone
/// does, and all that hangs from it is moved back by as much.
struct Hinge {
    const Record* object = nullptr;
    Vec3 pivot = Vec3::Zero();
    Vec3 offset, scaling_pivot, scaling_offset;
    Quat before = Quat::Identity();
    Quat after = Quat::Identity();
    double order = 0;
    bool undoes_parents_scale = false;  ///< as Maya's joints do
    bool is_hidden = false;
};

struct Placement {
    Vec3 position;
    Quat turn;
    Vec3 scale;
};

class RigReader {
public:
    RigReader(const Objects& objects, Model& model)
        : objects_(objects), model_(model), hinges_(model.nodes.size()), rests_(model.nodes.size()) {}

    void run() {
        model_.nodes[0].rest = to_metres_and_y_up();
        model_.nodes[scene_root].rest.setIdentity();
        match_nodes();
        for (int node = scene_root + 1; node < std::ssize(model_.nodes); ++node) {
            read_hinge(node);
            const auto [position, turn, scale] = placement_of(node, rests_, 0);
            model_.nodes[node].rest.fromPositionOrientationScale(position, turn, scale);
        }
        const std::size_t hidden = std::erase_if(
            model_.parts, [&](const Model::Part& part) { return hinges_[part.node].is_hidden; });
        if (hidden > 0 && model_.parts.empty())
            model_.warnings.push_back(objects_.file() + ": all of its meshes are hidden, and are left out");
        for (Model::Part& part : model_.parts) bind(part);
        for (const Record& object : objects_.root()["Objects"].children) {
            try {
                if (object.name == "AnimationStack") add_recording(object);
            } catch (const scene::FileError& error) {
                model_.warnings.push_back(
                    fmt::format("{}; clip \"{}\" is left out", error.what(), name_of(object)));
            }
        }
    }

private:
    Transform to_metres_and_y_up() const {
        const Record& settings = objects_.root()["GlobalSettings"];
        const auto axis = [&](const std::string& name, int usual) -> Vec3 {
            const double number = objects_.number(settings, name, usual);
            return Vec3::Unit(number >= 0 && number <= 2 ? int(number) : usual) *
                   (objects_.number(settings, name + "Sign", 1) < 0 ? -1 : 1);
        };
        const Vec3 up = axis("UpAxis", 1);
        const Vec3 front = axis("FrontAxis", 2);
        const double centimetres = objects_.number(settings, "UnitScaleFactor", 1);
        Eigen::Matrix3d axes = Eigen::Matrix3d::Identity();
        if (up.dot(front) == 0) axes << up.cross(front), up, front;
        return Transform(axes.transpose() * (centimetres > 0 ? centimetres : 1) / 100);
    }

    /// Names may be repeated or missing, but Assimp keeps children in the order of their links.
    void match_nodes() {
        const std::vector<std::vector<int>> children = model_.children();
        hinges_[scene_root].object = &objects_.root();
        for (std::size_t node = scene_root; node < children.size(); ++node) {
            std::vector<Objects::Link> links = objects_.linked_to(*hinges_[node].object, "Model");
            std::erase_if(links, [](const Objects::Link& link) {
                return !link.property.empty() || subtype_of(*link.object).ends_with("KEffector");
            });
            if (links.size() != children[node].size()) {
                throw scene::FileError(
                    objects_.file(),
                    fmt::format("is damaged: a node under \"{}\" cannot be read", model_.nodes[node].name));
            }
            for (std::size_t i = 0; i < links.size(); ++i) {
                hinges_[children[node][i]].object = links[i].object;
                numbers_[links[i].object] = children[node][i];
            }
        }
    }

    void read_hinge(int node) {
        Hinge& hinge = hinges_[node];
        const Record& object = *hinge.object;
        for (const Track track : {translation, rotation, scaling})
            rests_[node].values[track] =
                objects_.vector(object, track_names[track], track == scaling ? 1 : 0);
        hinge.pivot = objects_.vector(object, "RotationPivot");
        hinge.offset = objects_.vector(object, "RotationOffset");
        hinge.scaling_pivot = objects_.vector(object, "ScalingPivot");
        hinge.scaling_offset = objects_.vector(object, "ScalingOffset");
        hinge.undoes_parents_scale = objects_.number(object, "InheritType", 0) == 2;
        if (objects_.number(object, "RotationActive", 0) != 0) {
            hinge.before = from_degrees(objects_.vector(object, "PreRotation"));
            hinge.after = from_degrees(objects_.vector(object, "PostRotation")).conjugate();
            hinge.order = objects_.number(object, "RotationOrder", 0);
        }
        // A skeleton is hidden to get it out of the way, and what it carries is still meant to be seen.
        const Hinge& parent = hinges_[model_.nodes[node].parent];
        hinge.is_hidden = objects_.number(object, "Visibility", 1) == 0 ||
                          (parent.is_hidden && subtype_of(*parent.object) != "LimbNode" &&
                           objects_.number(object, "Visibility Inheritance", 1) != 0);
    }

    Placement placement_of(int node, const std::vector<Motion>& motions, double time) const {
        const Hinge& hinge = hinges_[node];
        const int parent = model_.nodes[node].parent;
        const Quat turn =
            hinge.before * from_degrees(motions[node].at(rotation, time), hinge.order) * hinge.after;
        const Vec3 scale = motions[node].at(scaling, time);
        const Vec3 arm = hinge.pivot - hinge.scaling_pivot;
        const Vec3 inherited = motions[parent].at(scaling, time);
        return {motions[node].at(translation, time) + hinge.offset + hinge.pivot - hinges_[parent].pivot +
                    turn * (hinge.scaling_offset + scale.cwiseProduct(arm) - arm),
                turn,
                hinge.undoes_parents_scale && inherited.prod() != 0 ? scale.cwiseQuotient(inherited) : scale};
    }

    /// Moves the mesh into its node's space, and gives its bones their offsets from there.
    void bind(Model::Part& part) const {
        const Record& object = *hinges_[part.node].object;
        const Eigen::Translation3d pivot(hinges_[part.node].pivot);
        part.mesh.transform(pivot.inverse() *
                            Eigen::Translation3d(objects_.vector(object, "GeometricTranslation")) *
                            from_degrees(objects_.vector(object, "GeometricRotation")) *
                            Eigen::Scaling(objects_.vector(object, "GeometricScaling", 1)));
        const std::map<std::string_view, Model::Bone> bones = bones_of(object);
        for (Model::Bone& bone : part.bones) {
            const auto found = bones.find(name_of(*hinges_[bone.node].object));
            if (found != bones.end()) bone = {found->second.node, found->second.offset * pivot};
        }
    }

    std::map<std::string_view, Model::Bone> bones_of(const Record& object) const {
        std::vector<Objects::Link> clusters;
        for (const auto& geometry : objects_.linked_to(object, "Geometry")) {
            for (const auto& skin : objects_.linked_to(*geometry.object, "Deformer"))
                std::ranges::copy(objects_.linked_to(*skin.object, "Deformer"), std::back_inserter(clusters));
        }
        std::map<std::string_view, Model::Bone> bones;
        for (const auto& cluster : clusters) {
            const std::vector<double> matrix = numbers_of((*cluster.object)["Transform"], objects_.file());
            for (const auto& bone : objects_.linked_to(*cluster.object, "Model")) {
                if (matrix.size() != 16 || !numbers_.contains(bone.object)) continue;
                const int node = numbers_.at(bone.object);
                bones[name_of(*bone.object)] = {node, Eigen::Translation3d(-hinges_[node].pivot) *
                                                          Transform(Eigen::Matrix4d(matrix.data()))};
            }
        }
        return bones;
    }

    double seconds_of(double ticks) const {
        const Record& clock = objects_.root()["FBXHeaderExtension"]["OtherFlags"]["TCDefinition"];
        return ticks / (clock.values.empty() || clock.integer(0) == 127 ? 46'186'158'000 : 141'120'000);
    }

    Curve curve_of(const Record& object) const {
        Curve curve{numbers_of(object["KeyTime"], objects_.file()),
                    numbers_of(object["KeyValueFloat"], objects_.file())};
        for (double& time : curve.times) time = seconds_of(time);
        if (curve.times.size() != curve.values.size() || !std::ranges::is_sorted(curve.times))
            throw scene::FileError(objects_.file(),
                                   "is damaged: a curve's keys are out of order, or lack values");
        return curve;
    }

    /// A track that several layers have is taken from the lowest.
    std::vector<Motion> motions_in(const Record& stack) const {
        std::map<const Record*, std::size_t> ranks;
        for (const auto& layer : objects_.linked_to(stack, "AnimationLayer")) {
            for (const auto& each : objects_.linked_to(*layer.object, "AnimationCurveNode"))
                ranks.emplace(each.object, ranks.size());
        }
        std::vector<Motion> motions = rests_;
        for (std::size_t node = scene_root + 1; node < motions.size(); ++node) {
            std::array<const Record*, 3> tracks{};
            for (const auto& [object, property] :
                 objects_.linked_to(*hinges_[node].object, "AnimationCurveNode")) {
                const auto track =
                    std::size_t(std::ranges::find(track_names, property) - track_names.begin());
                if (track == tracks.size() || !ranks.contains(object)) continue;
                if (tracks[track] == nullptr || ranks[object] < ranks[tracks[track]]) tracks[track] = object;
            }
            for (const Track track : {translation, rotation, scaling}) {
                if (tracks[track] != nullptr) read_track(*tracks[track], track, motions[node]);
            }
        }
        return motions;
    }

    void read_track(const Record& object, Track track, Motion& motion) const {
        constexpr std::array<std::string_view, 3> axes{"d|X", "d|Y", "d|Z"};
        for (int axis = 0; axis < 3; ++axis) {
            motion.values[track][axis] = objects_.number(object, axes[axis], motion.values[track][axis]);
            for (const auto& curve : objects_.linked_to(object, "AnimationCurve")) {
                if (curve.property == axes[axis]) motion.curves[track][axis] = curve_of(*curve.object);
            }
        }
    }

    /// Angles go straight from key to key, and quaternions the shortest way, so a wide turn needs more keys.
    /// From one frame to the next it is no turn, but the same rotation in other angles.
    static std::vector<double> sampling_times(const Motion& motion, double start, double stop) {
        constexpr double longest_frame = 0.1;  // seconds
        constexpr double widest_step = 5;      // degrees
        constexpr double most_steps = 720;
        std::vector<double> times{start};
        const auto go_on_to = [&](double to) {
            const double from = times.back();
            const double turn = (motion.at(rotation, to) - motion.at(rotation, from)).norm();
            const double steps =
                to - from > longest_frame ? std::ceil(std::min(turn / widest_step, most_steps)) : 1;
            for (int step = 1; step < steps; ++step) times.push_back(std::lerp(from, to, step / steps));
            times.push_back(to);
        };
        for (const double time : motion.key_times()) {
            if (time > start && time < stop) go_on_to(time);
        }
        if (stop > start) go_on_to(stop);
        return times;
    }

    /// From its first key to its last, as far as those lie within the span that it declares.
    std::optional<std::pair<double, double>> span_of(const Record& stack,
                                                     const std::vector<Motion>& motions) const {
        std::set<double> times;
        for (const Motion& motion : motions) times.merge(motion.key_times());
        if (times.empty()) return std::nullopt;
        const double start = std::max(*times.begin(), seconds_of(objects_.number(stack, "LocalStart", 0)));
        const double stop = std::min(*times.rbegin(), seconds_of(objects_.number(stack, "LocalStop", 0)));
        return start < stop ? std::pair(start, stop) : std::pair(*times.begin(), *times.rbegin());
    }

    void add_recording(const Record& stack) {
        const std::vector<Motion> motions = motions_in(stack);
        const auto span = span_of(stack, motions);
        if (!span) return;
        const auto [start, stop] = *span;
        Model::Recording recording{std::string(name_of(stack)), stop - start};
        for (int node = scene_root + 1; node < std::ssize(motions); ++node) {
            if (motions[node].key_times().empty() && motions[node].values == rests_[node].values) continue;
            Model::Channel& channel = recording.channels.emplace_back(Model::Channel{node});
            for (const double time : sampling_times(motions[node], start, stop)) {
                const auto [position, turn, scale] = placement_of(node, motions, time);
                channel.positions.push_back({time - start, position});
                channel.rotations.push_back({time - start, turn});
                channel.scales.push_back({time - start, scale});
            }
        }
        model_.recordings.push_back(std::move(recording));
    }

    const Objects& objects_;
    Model& model_;
    std::vector<Hinge> hinges_;             ///< one for each node
    std::vector<Motion> rests_;             ///< likewise
    std::map<const Record*, int> numbers_;  ///< of the nodes, by their objects
};

}  // namespace
}  // namespace fbx

void apply_fbx_rig(std::string_view bytes, const std::string& file, Model& model) {
    const fbx::Objects objects(bytes, file);
    fbx::RigReader(objects, model).run();
}

}  // namespace cueline::motionlib
