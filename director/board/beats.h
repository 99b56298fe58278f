// The take cut into the panels of a storyboard, with their words.
#pragma once

#include "director/board/camera_move.h"
#include "director/board/storyteller.h"

namespace cueline::director {

/// It refers to the performance that it was found in.
struct Beat {
    std::string number;  ///< "2", or "2B" for the second of several in a shot
    double start = 0;    ///< seconds
    double end = 0;
    double pictured = 0;  ///< the time of its picture
    const Cut* cut = nullptr;

    std::vector<Happening> happenings;  ///< that it tells of
    std::vector<PropId> moved_props;    ///< by keys
    std::optional<CameraMove> move;     ///< of which this is the first frame
    bool ends_a_move = false;

    std::string note;    ///< its shot's, and the screenplay's
    std::string action;  ///< "Ada walks to the door and opens it."
    std::vector<Speech> dialogue;

    std::optional<std::size_t> panel;          ///< the entry of the scene that chose it
    std::optional<motionlib::Span> automatic;  ///< the times of the automatic panel that it is, or replaces
};

struct BoardView {
    double from = 0;  ///< seconds
    double to = 0;
    /// The shot that the picture is of at a time, or null if it is no camera's. Without this, the film's.
    std::function<const Cut*(double time)> cut_at;
};

/// Each deed, line and journey is shown at its telling moment, unless another picture shows it already. Each
/// shot has a panel, and a camera's move has its first and last frames. The scene's own panels then add to
/// those, replace them and drop them.
std::vector<Beat> beats_of(const scene::Scene& scene, const Performance& performance, BoardView view);

/// "1:02.5".
std::string clock_of(double seconds);

}  // namespace cueline::director
