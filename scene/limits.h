// What a scene may ask for. Each limit is far above real use, and bounds the time or memory that a file can
// cost.
#pragma once

#include <cstddef>

namespace cueline::scene::limits {

inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t keys_in_an_object = 1000;
inline constexpr std::size_t values = 20'000'000;
inline constexpr std::size_t objects_and_keys = 2'000'000;
inline constexpr std::size_t comments = 1'000'000;
inline constexpr std::size_t takes = 100;
inline constexpr std::size_t warnings_in_a_file = 100;
inline constexpr std::size_t action_files = 1000;
inline constexpr std::size_t actors = 10'000;
inline constexpr std::size_t clip_files = 1000;       ///< of one actor
inline constexpr std::size_t hidden_meshes = 60'000;  ///< of one actor or prop
inline constexpr std::size_t rooms = 1000;
inline constexpr std::size_t corners_of_a_room = 500;
inline constexpr std::size_t props = 10'000;
inline constexpr std::size_t crowds = 100;
inline constexpr std::size_t corners_of_a_crowd = 100;
inline constexpr std::size_t extras = 10'000;  ///< in all crowds together
inline constexpr std::size_t strokes = 100'000;
inline constexpr std::size_t directions = 10'000;
inline constexpr std::size_t cameras = 1000;
inline constexpr std::size_t shots = 2000;
inline constexpr std::size_t keys_of_a_camera = 1000;
inline constexpr std::size_t subjects_of_a_frame = 100;
inline constexpr std::size_t keys = 10'000;
inline constexpr std::size_t letters_in_a_direction = 100'000;
inline constexpr std::size_t bytes_in_a_screenplay = 8 << 20;
inline constexpr std::size_t letters_in_a_screenplay = 500'000;  ///< of its action and speeches
inline constexpr std::size_t letters_in_a_passage = 10'000;
inline constexpr std::size_t scenes_in_a_screenplay = 1000;
inline constexpr std::size_t passages_in_a_scene = 2000;
inline constexpr std::size_t speakers_in_a_scene = 50;
inline constexpr std::size_t points_in_a_stroke = 100'000;

inline constexpr double distance = 100'000;    ///< metres from the origin along any axis
inline constexpr double stroke_length = 2000;  ///< metres
inline constexpr double length_of_all_strokes = 200'000;
inline constexpr double prop_size = 200;
inline constexpr double crowd_width = 500;   ///< metres along X or Z
inline constexpr double seconds = 3600;      ///< for one duration or delay
inline constexpr double least_height = 0.3;  ///< metres
inline constexpr double greatest_height = 5;
inline constexpr double least_lens = 4;  ///< millimetres, for a sensor too
inline constexpr double greatest_lens = 2000;
inline constexpr double widest_aspect = 5;  ///< either way up
inline constexpr double least_speed = 0.05;
inline constexpr double greatest_speed = 10;

}  // namespace cueline::scene::limits
