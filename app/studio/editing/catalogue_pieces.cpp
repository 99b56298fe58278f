#include "app/studio/editing/catalogue_pieces.h"

#include "app/studio/editing/edits.h"
#include "director/load/furniture/piece_names.h"
#include "planner/objects/kinds.h"
#include "scene/text.h"

namespace cueline::studio {

scene::Kind kind_to_place(const director::furniture::Piece& piece) {
    constexpr double listed_ceiling = 2.5;      // metres, in the rooms that the catalogue is made for
    constexpr double largest_on_a_table = 0.8;  // metres
    scene::Kind kind = *planner::built_in_kinds().at(piece.kind);
    kind.size = piece.size;
    kind.elevation = piece.elevation;
    if (piece.elevation == 0) {
        if (piece.size.maxCoeff() < largest_on_a_table && !kind.is("seat") && !kind.is("terrain"))
            kind.traits.insert("tabletop");
    } else if (!piece.is_in_a_wall && std::abs(piece.elevation + piece.size.y() - listed_ceiling) < 0.01) {
        kind.elevation = scene::wall_height - piece.size.y();
    } else {
        kind.traits.insert("hangs");
    }
    return kind;
}

std::string add_piece(scene::Scene& scene, const director::furniture::Piece& piece, const scene::Mark& mark) {
    add_prop(scene, noun_phrase(piece).back(), mark);
    scene::Prop& prop = scene.props.back();
    prop.kind = piece.kind;
    prop.furniture = piece.id;
    // On a machine without the piece, its stand-in has the same name and size. A seat's would be at the wrong
    // height.
    if (const std::string name = name_in_a_sentence(piece); name != scene::spoken(piece.kind)) {
        std::string free = name;
        for (int number = 2; std::ranges::count(scene.props, free, &scene::Prop::name) > 0; ++number)
            free = name + " " + std::to_string(number);
        prop.name = free;
    }
    if (const scene::Kind& kind = *planner::built_in_kinds().at(piece.kind); !kind.is("seat"))
        prop.size = piece.size;
    return prop.id;
}

}  // namespace cueline::studio
