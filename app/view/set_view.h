// Rooms, props and levels, and the light on them. Only the view's own sources include this.
#pragma once

#include "app/view/building.h"
#include "app/view/layer.h"
#include "app/view/paint/tableau.h"
#include "app/view/stage_view.h"

namespace cueline::view {

class SetView {
public:
    SetView(vtkRenderer& renderer, TextureCache& textures) : renderer_(renderer), textures_(textures) {}

    /// It has to outlive the calls that follow, and the last one has to be alive still.
    void show(const director::Performance& performance, scene::TimeOfDay hour);

    /// With the cast in it. `has_work_light` brightens the dark, to draw by. It lasts until the next call.
    Tableau tableau(const Exposure& exposure, std::vector<Item> cast, bool has_work_light);

    /// Where the props that go by themselves start and stop.
    void show_ghosts(bool shown, double time);

private:
    /// Much that never moves, and is lit alike, as one model.
    struct Fixture {
        Model model;
        Item::Sort sort = Item::Sort::thing;
        std::optional<std::size_t> room;
        bool is_plain = false;  ///< ground or floor, which can have a grid
    };
    /// What moves, has a model or is in a wall is shown apart.
    struct Piece {
        std::size_t prop = 0;
        std::optional<scene::MovingId> part;
        std::unique_ptr<Model> model;
    };
    struct Ghost {
        std::size_t prop = 0;
        Vec3 place;
        std::unique_ptr<Layer> layer;
    };

    Model model_of(scene::Meshes meshes) const;
    void make_floors();
    void make_props();
    void make_ghosts();
    void make_building(const std::vector<bool>* struck);
    void add_pieces(const Exposure& exposure, std::vector<Item>& items) const;

    vtkRenderer& renderer_;
    TextureCache& textures_;
    const director::Performance* performance_ = nullptr;
    scene::TimeOfDay hour_ = scene::TimeOfDay::day;
    scene::Interiors interiors_{{}};
    std::vector<std::optional<Vec3>> outlooks_;
    std::uint64_t version_ = 0;  ///< of the fixtures
    std::vector<Fixture> fixtures_;
    std::optional<Model> plain_;  ///< ground, which goes with the camera
    std::vector<Fixture> building_;
    std::optional<std::optional<std::vector<bool>>>
        built_for_;  ///< the walls that are struck, if they are solid
    std::vector<Piece> pieces_;
    std::vector<Ghost> ghosts_;
};

}  // namespace cueline::view
