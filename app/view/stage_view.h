// The picture of a performance. It draws with whatever OpenGL context is current, which the owner provides,
// and must be current whenever it is called or destroyed. It never decides what anything means.
#pragma once

#include <memory>

#include "app/view/shapes.h"
#include "director/perform.h"
#include "scene/rendition.h"

namespace cueline::view {

/// Rows of red, green and blue bytes, from the top.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> bytes;

    static Image filled(int width, int height, std::uint8_t grey);

    /// It has to fit.
    void paste(const Image& other, int left, int top);
};

struct Exposure {
    Camera camera;
    double time = 0;
    int width = 0;  ///< in the device's pixels
    int height = 0;
    scene::Rendition rendition;
    double resolution = 1;    ///< of all but the drawing, as a share of the size
    double slice = HUGE_VAL;  ///< metres above which the set is cut away
    /// Through a scene's camera, walls are solid, but for these. Otherwise all are see-through.
    const std::vector<bool>* struck = nullptr;
};

/// A take of a few actors, who are shown as it has them.
struct StandIns {
    std::shared_ptr<const director::Take> take;
    std::vector<std::size_t> actors;  ///< for each of its own, which of the whole cast that is
};

class StageView {
public:
    StageView();
    ~StageView();

    /// Keeps both, for as long as it shows them.
    void show(std::shared_ptr<const scene::Scene> scene,
              std::shared_ptr<const director::Performance> performance);

    /// The strokes, and the ghosts of the figures. `selected` is a stroke's id, or anything else.
    void show_drawing(bool shown, const std::string& selected = {});

    /// What a tool wants seen, on top of the drawing.
    void show_markers(const Shapes& markers);

    /// One more ghost.
    void show_ghost(const std::optional<grammar::Figure>& figure);
    void show_stand_ins(StandIns stand_ins);

    /// Into the framebuffer that is bound. Returns the seconds that it took, unless only the drawing had
    /// changed, and the rest was kept from the last time.
    std::optional<double> draw(const Exposure& exposure);

    Image capture(const Exposure& exposure);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace cueline::view
