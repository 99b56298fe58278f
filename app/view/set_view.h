// Rooms, props and levels. Walls are see-through above a solid skirting, so that any view shows the action.
// Only the view's own sources include this.
#pragma once

#include "app/view/model_layers.h"
#include "director/perform.h"

namespace cueline::view {

class SetView {
public:
    SetView(vtkRenderer& renderer, TextureCache& textures) : renderer_(renderer), textures_(textures) {}

    /// It has to outlive the calls to pose().
    void show(const director::Performance& performance);

    /// What is above `slice` is cut away. With `struck`, those walls are left out and the rest are solid.
    void pose(double time, double slice, const std::vector<bool>* struck);

private:
    /// What moves, or has a model, is shown apart. All the rest is one layer.
    struct Piece {
        std::size_t prop = 0;
        bool hinged = false;
        std::unique_ptr<ModelLayers> layers;
    };
    void light_rooms(double time);
    void build_walls(const std::vector<bool>& struck);

    vtkRenderer& renderer_;
    TextureCache& textures_;
    const director::Performance* performance_ = nullptr;
    Layer floors_{renderer_, Layer::Finish::flat};
    Layer fixtures_{renderer_, Layer::Finish::solid};
    Layer walls_{renderer_, Layer::Finish::glass};
    Layer solid_walls_{renderer_, Layer::Finish::matte};
    std::optional<std::vector<bool>> struck_;  ///< as the solid walls were last built
    Layer gloom_{renderer_, Layer::Finish::ghost};
    std::vector<Piece> pieces_;
    std::optional<std::vector<std::optional<bool>>>
        lit_;  ///< each room, as last shown; none if it has no switch
};

}  // namespace cueline::view
