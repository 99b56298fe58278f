// VRML97 models, and humanoids made of Joint and Segment nodes as H-Anim and OpenHRP have them.
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "motionlib/formats/model_file.h"
#include "motionlib/formats/polygons.h"
#include "motionlib/formats/textures.h"
#include "motionlib/formats/vrml_syntax.h"
#include "scene/files.h"
#include "scene/text.h"

namespace cueline::motionlib {
namespace {

namespace fs = std::filesystem;
using vrml::Node;

constexpr std::size_t most_visits = 500'000;  // USE can double a model again and again
constexpr std::size_t most_inlines = 2000;

Quat turn_of(const double* axis_and_angle) {
    const Vec3 axis(axis_and_angle);
    return axis.isZero() ? Quat::Identity() : Quat(Eigen::AngleAxisd(axis_and_angle[3], axis.normalized()));
}

scene::Color color_of(const Vec3& shares) {
    return {scene::channel_of(shares.x()), scene::channel_of(shares.y()), scene::channel_of(shares.z())};
}

struct Work {
    std::size_t visits = 0;
    std::size_t inlines = 0;
    std::size_t triangles = 0;
};

class VrmlReader {
public:
    VrmlReader(Model& model, Work& work, std::string_view text, const fs::path& file)
        : model_(model), work_(work), text_(text), file_(file), shelf_(model, file) {}

    void add_to(int parent, const Transform& place, std::size_t depth) {
        const vrml::Document document = vrml::parse(text_, file_.string());
        for (const auto& root : document.roots.nodes) visit(*root, parent, place, depth);
        add_recordings(document.routes);
    }

private:
    struct Joint {
        int node = 0;
        Transform before;  ///< what comes before its own translation
    };

    [[noreturn]] void fail(const Node& node, const std::string& cause) const {
        throw scene::FileError(file_.string(), scene::place_of(text_, node.offset),
                               fmt::format("{}: {}", node.type, cause));
    }

    void warn(const std::string& what) {
        if (warned_.insert(what).second)
            model_.warnings.push_back(fmt::format("{}: {}", file_.string(), what));
    }

    template <int size>
    Eigen::Vector<double, size> numbers(const Node& node, std::string_view field,
                                        const Eigen::Vector<double, size>& usual) const {
        const std::vector<double>& given = node[field].numbers;
        if (given.empty()) return usual;
        if (given.size() != size)
            fail(node, fmt::format("{} takes {} numbers, and has {}", field, size, given.size()));
        return Eigen::Vector<double, size>::Map(given.data());
    }

    double number(const Node& node, std::string_view field, double usual) const {
        return numbers<1>(node, field, Eigen::Vector<double, 1>(usual))[0];
    }
    Vec3 point(const Node& node, std::string_view field, double usual = 0) const {
        return numbers<3>(node, field, Vec3::Constant(usual));
    }
    Quat rotation(const Node& node, std::string_view field) const {
        return turn_of(numbers<4>(node, field, Eigen::Vector4d::Zero()).data());
    }

    /// `place` leads from the frame that the node is in to that of `parent`.
    void visit(const Node& node, int parent, Transform place, std::size_t depth) {
        if (++work_.visits > most_visits || depth > 5 * model_limits::nesting)
            fail(node, "the model is too large");
        std::string_view type = node.type;
        if (type.starts_with("HAnim")) type.remove_prefix(5);
        const bool is_known = type == "Joint" || type == "Segment" || type == "Humanoid";
        if (node.body && !is_known) return visit(*node.body, parent, place, depth + 1);
        if (type == "Shape") return add_shape(node, parent, place);
        if (type == "Inline") return add_inline(node, parent, place, depth);
        if (type == "Script") return;  // whose fields mean what its author likes

        const Vec3 centre = point(node, "center");
        const Quat along = rotation(node, "scaleOrientation");
        const Transform before = place;
        place = place * Eigen::Translation3d(point(node, "translation") + centre) *
                rotation(node, "rotation") * along * Eigen::Scaling(point(node, "scale", 1)) *
                along.conjugate();
        if (type == "Joint" || (type == "Transform" && !node.name.empty())) {
            const std::vector<std::string>& name = node["name"].strings;
            joints_[&node] = {int(model_.nodes.size()), before * Eigen::Translation3d(centre)};
            model_.nodes.push_back({name.empty() || name[0].empty() ? node.name : name[0], parent, place});
            model_.nodes.back().is_joint = type == "Joint" || !in_a_humanoid_;
            parent = int(model_.nodes.size()) - 1;
            place.setIdentity();
        }
        in_a_humanoid_ |= is_known;
        place.translate(-centre);
        if (!node["skin"].nodes.empty()) warn("its seamless skin is left out; only segments are read");

        std::vector<std::shared_ptr<const Node>> children;
        for (const char* field : {"children", "humanoidBody", "skeleton"})
            children.insert(children.end(), node[field].nodes.begin(), node[field].nodes.end());
        if (const auto& levels = node["level"].nodes; !levels.empty()) children.push_back(levels.front());
        if (const double choice = number(node, "whichChoice", -1);
            choice >= 0 && choice < double(node["choice"].nodes.size()))
            children.push_back(node["choice"].nodes[std::size_t(choice)]);
        for (const auto& child : children) visit(*child, parent, place, depth + 1);
    }

    void add_inline(const Node& node, int parent, const Transform& place, std::size_t depth) {
        if (++work_.inlines > most_inlines || depth > model_limits::nesting)
            fail(node, "too many files include each other");
        for (const std::string& url : node["url"].strings) {
            const std::optional<fs::path> found = find_side_file(file_, url);
            if (!found) continue;
            model_.side_files.push_back(found->string());
            return VrmlReader(model_, work_, scene::read_text(*found), *found)
                .add_to(parent, place, depth + 1);
        }
        if (!node["url"].strings.empty())
            warn(fmt::format("its part \"{}\" is missing", node["url"].strings[0]));
    }

    void add_shape(const Node& shape, int parent, const Transform& place) {
        const Node* geometry = shape.child("geometry");
        if (geometry == nullptr) return;
        scene::Mesh mesh{.name = model_.nodes[parent].name,
                         .material = {.color = color_of(Vec3::Constant(0.8))}};
        const Node* appearance = shape.child("appearance");
        if (const Node* material = appearance != nullptr ? appearance->child("material") : nullptr) {
            mesh.material.name = material->name;
            mesh.material.color = color_of(point(*material, "diffuseColor", 0.8));
            mesh.material.opacity = std::clamp(1 - number(*material, "transparency", 0), 0.1, 1.0);
        }
        const auto box = [](const Vec3& half) {
            return Eigen::AlignedBox3d(-half.cwiseAbs(), half.cwiseAbs());
        };
        const bool is_cone = geometry->type == "Cone";
        const double radius = number(*geometry, is_cone ? "bottomRadius" : "radius", 1);
        if (geometry->type == "Box") {
            mesh.add_box(box(point(*geometry, "size", 2) / 2));
        } else if (geometry->type == "Sphere") {
            mesh.add_ball(box(Vec3::Constant(radius)));
        } else if (geometry->type == "Cylinder" || is_cone) {
            mesh.add_cylinder(box({radius, number(*geometry, "height", 2) / 2, radius}), is_cone ? 0 : 1);
        } else if (geometry->type == "IndexedFaceSet") {
            add_faces(mesh, *geometry);
        } else {
            warn(fmt::format("its {} shapes are left out", geometry->type));
        }
        const Node* texture = appearance != nullptr ? appearance->child("texture") : nullptr;
        if (texture != nullptr && !(*texture)["url"].strings.empty() && !mesh.uvs.empty()) {
            mesh.material.color = {0xff, 0xff, 0xff};
            shelf_.apply(mesh.material, (*texture)["url"].strings[0]);
        }
        if (!mesh.material.texture) mesh.uvs.clear();
        if ((work_.triangles += mesh.triangles.size()) > model_limits::triangles)
            fail(shape, "the model is too large");
        mesh.transform(place);
        if (!mesh.triangles.empty()) model_.parts.push_back({parent, std::move(mesh)});
    }

    /// Entry number `index` of a list in a child of the face set.
    const double* entry(const Node& faces, const char* child, const char* list, std::size_t size,
                        double index) const {
        const Node* holder = faces.child(child);
        const std::size_t count = holder != nullptr ? (*holder)[list].numbers.size() / size : 0;
        if (index < 0 || index >= double(count))
            fail(faces, fmt::format("{} has {} entries, and no number {}", child, count, index));
        return &(*holder)[list].numbers[size * std::size_t(index)];
    }

    void add_faces(scene::Mesh& mesh, const Node& faces) const {
        const std::vector<double>& corners = faces["coordIndex"].numbers;
        const bool clockwise = number(faces, "ccw", 1) == 0;
        const bool colors_by_face = number(faces, "colorPerVertex", 1) == 0;
        const auto index = [&](const char* list, std::size_t at, double otherwise) {
            return at < faces[list].numbers.size() ? faces[list].numbers[at] : otherwise;
        };
        mesh.material.two_sided = number(faces, "solid", 1) == 0;
        if (faces.child("color") != nullptr) mesh.material.color = {0xff, 0xff, 0xff};

        std::map<double, std::vector<std::size_t>> copies;  // of each point, one for each face that it is in
        for (std::size_t first = 0, face = 0; first < corners.size(); ++face) {
            std::vector<std::size_t> order;
            for (; first < corners.size() && corners[first] >= 0; ++first) order.push_back(first);
            ++first;
            if (order.size() < 3) continue;
            if (clockwise) std::ranges::reverse(order);
            std::vector<Vec3> outline;
            for (const std::size_t at : order) {
                copies[corners[at]].push_back(mesh.positions.size() + outline.size());
                outline.emplace_back(entry(faces, "coord", "point", 3, corners[at]));
                if (faces.child("color") != nullptr) {
                    const double color = colors_by_face ? index("colorIndex", face, double(face))
                                                        : index("colorIndex", at, corners[at]);
                    mesh.colors.push_back(color_of(Vec3(entry(faces, "color", "color", 3, color))));
                }
                if (faces.child("texCoord") != nullptr) {
                    const double* uv =
                        entry(faces, "texCoord", "point", 2, index("texCoordIndex", at, corners[at]));
                    mesh.uvs.emplace_back(float(uv[0]), float(1 - uv[1]));
                }
            }
            add_polygon(mesh, outline);
        }
        smooth_creases(mesh, copies, number(faces, "creaseAngle", 0));
    }

    static void smooth_creases(scene::Mesh& mesh, const std::map<double, std::vector<std::size_t>>& copies,
                               double angle) {
        constexpr std::size_t most_neighbours = 64;
        const std::vector<Eigen::Vector3f> flat = mesh.normals;
        for (const auto& [point, vertices] : copies) {
            for (const std::size_t vertex : vertices) {
                for (const std::size_t other : vertices | std::views::take(most_neighbours)) {
                    if (other != vertex && flat[vertex].dot(flat[other]) > std::cos(angle))
                        mesh.normals[vertex] += flat[other];
                }
            }
        }
    }

    /// Each TimeSensor that drives joints, through interpolators, is a clip.
    void add_recordings(const std::vector<vrml::Route>& routes) {
        std::map<const Node*, const Node*> timers;  // by interpolator
        for (const vrml::Route& route : routes) {
            if (route.field == "fraction") timers[route.to] = route.from;
        }
        std::map<std::size_t, Model::Recording> recordings;  // by the timer's place in the file
        for (const auto& [source, target, field] : routes) {
            const bool turns = field == "rotation";
            if (!timers.contains(source) || !joints_.contains(target) || (!turns && field != "translation"))
                continue;
            const Node& timer = *timers[source];
            const auto& [node, before] = joints_[target];
            Model::Recording& recording = recordings[timer.offset];
            recording.name = timer.name;
            recording.duration = std::max(number(timer, "cycleInterval", 1), 0.0);
            auto channel = std::ranges::find(recording.channels, node, &Model::Channel::node);
            if (const Transform& rest = model_.nodes[node].rest; channel == recording.channels.end()) {
                channel =
                    recording.channels.insert(channel, {node,
                                                        {{0, rest.translation()}},
                                                        {{0, rotation_in(rest)}},
                                                        {{0, rest.linear().colwise().norm().transpose()}}});
            }
            const std::vector<double>& shares = (*source)["key"].numbers;
            const std::vector<double>& values = (*source)["keyValue"].numbers;
            if (values.size() != shares.size() * (turns ? 4 : 3))
                fail(*source, "its keys and values differ in number");
            turns ? channel->rotations.clear() : channel->positions.clear();
            for (std::size_t i = 0; i < shares.size(); ++i) {
                const double time = shares[i] * recording.duration;
                turns ? channel->rotations.push_back({time, rotation_in(before) * turn_of(&values[4 * i])})
                      : channel->positions.push_back({time, before * Vec3(&values[3 * i])});
            }
        }
        for (auto& each : recordings) model_.recordings.push_back(std::move(each.second));
    }

    Model& model_;
    Work& work_;
    std::string_view text_;
    const fs::path& file_;
    TextureShelf shelf_;
    std::map<const Node*, Joint> joints_;
    std::set<std::string> warned_;
    bool in_a_humanoid_ = false;
};

}  // namespace

Model read_vrml(std::string_view text, const fs::path& file) {
    Model model{.nodes = {{.name = file.stem().string(), .is_joint = false}}};
    Work work;
    VrmlReader(model, work, text, file).add_to(0, Transform::Identity(), 0);
    return model;
}

}  // namespace cueline::motionlib
