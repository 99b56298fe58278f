#include "motionlib/people/person.h"

#include <mutex>

#include "motionlib/body/mannequin.h"
#include "motionlib/people/colors.h"
#include "motionlib/people/face.h"
#include "motionlib/people/pieces.h"

namespace cueline::motionlib {
namespace {

using scene::Appearance;
using scene::Material;

constexpr std::size_t most_pieces = 600;  // that are kept; a crowd has about a quarter as many

class Tailor {
public:
    Tailor(const Appearance& appearance, Detail detail) : appearance_(appearance), detail_(detail) {}

    /// `choices` are those that the piece depends on, besides the body's own shape.
    template <class... Choices>
    void add(scene::Mesh (*make)(const Form&, Detail), const Material& material,
             Choices Appearance::*... choices) {
        Appearance plain{.kind = appearance_.kind,
                         .build = appearance_.build,
                         .age = appearance_.age,
                         .has_standard_frame = appearance_.has_standard_frame};
        if (plain.age == scene::Age::young && !plain.is_child()) plain.age = scene::Age::middle;
        ((plain.*choices = appearance_.*choices), ...);

        static std::mutex mutex;
        static std::map<std::tuple<std::string, Appearance, Detail>, scene::Mesh> made;
        const std::scoped_lock lock(mutex);
        if (made.size() > most_pieces) made.clear();
        const auto [piece, is_new] = made.try_emplace({material.name, plain, detail_});
        if (is_new) piece->second = make(Form(plain), detail_);
        if (piece->second.triangles.empty()) return;
        scene::Mesh& mesh = meshes.emplace_back(piece->second);
        mesh.name = material.name;
        mesh.material = material;
    }

    scene::Meshes meshes;

private:
    const Appearance& appearance_;
    Detail detail_;
};

/// The outermost garment has the actor's colour, and the rest go with any.
scene::Meshes meshes_of(const Appearance& it, Detail detail) {
    constexpr std::array<scene::Color, 4> cloths{
        {{0x3c, 0x48, 0x62}, {0x45, 0x44, 0x4a}, {0x9a, 0x8a, 0x6e}, {0x56, 0x6e, 0x8e}}};
    constexpr std::array<scene::Color, 4> leathers{
        {{0x5a, 0x3c, 0x2a}, {0xd8, 0xd4, 0xcc}, {0x3a, 0x2e, 0x2a}, {0x2e, 0x2e, 0x34}}};
    constexpr scene::Color dark{0x24, 0x22, 0x2c};
    const scene::Color skin = color_of(it.skin);
    const scene::Color hair = color_of(it.hair_color);
    using A = Appearance;

    Tailor tailor(it, detail);
    tailor.add(head_piece, {"head", skin});
    tailor.add(face_piece, {"face"}, &A::skin, &A::hair_color);
    tailor.add(arms_piece, {"arms", skin}, &A::top, &A::coat);
    tailor.add(legs_piece, {"legs", skin}, &A::bottom);
    tailor.add(hair_piece, {"hair", hair}, &A::hair, &A::hat);
    tailor.add(beard_piece, {"beard", blend(hair, skin, 0.25)}, &A::beard);
    tailor.add(hat_piece, {"hat", dark, 0.6}, &A::hat);
    tailor.add(top_piece, {"top", {0xe6, 0xe2, 0xd8}, it.coat ? 0.1 : 1}, &A::top, &A::coat, &A::bottom);
    tailor.add(coat_piece, {"coat", dark, 0.95}, &A::coat);
    tailor.add(bottom_piece,
               it.bottom == scene::Bottom::skirt ? Material{"bottom", dark, 0.42}
                                                 : Material{"bottom", cloths[it.shade % cloths.size()], 0.06},
               &A::bottom, &A::coat);
    tailor.add(shoes_piece, {"shoes", leathers[it.shade % leathers.size()]});
    return std::move(tailor.meshes);
}

}  // namespace

std::shared_ptr<const Skin> skin_of(const Body& body, const Appearance& appearance, Detail detail) {
    if (body.skin) return body.skin;
    if (appearance.kind == scene::BodyKind::mannequin) {
        return std::make_shared<const Skin>(
            Skin{.meshes = make_mannequin(body),
                 .bind = ik::forward_kinematics(body.skeleton, ik::rest_pose(body.skeleton))});
    }
    const Form form(appearance);
    const double scale = body.stature / form.body.stature;
    Skin skin{meshes_of(appearance, detail), extras_of_a_person(body), form.armature.bind};
    for (scene::Mesh& mesh : skin.meshes) mesh.transform(Eigen::Affine3d(Eigen::Scaling(scale)));
    for (ik::Frame& frame : skin.bind) frame.position *= scale;
    for (std::size_t feature = 0; feature < scene::count_of<scene::Feature>; ++feature)
        skin.morphs[std::string(name_of(scene::Feature(feature)))][scene::Feature(feature)] = 1;
    return std::make_shared<const Skin>(std::move(skin));
}

std::vector<Extra> extras_of(const Body& body) {
    return body.skin ? body.skin->extras : extras_of_a_person(body);
}

}  // namespace cueline::motionlib
