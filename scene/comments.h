// The comments in a scene's file. Each is filed under the value that it stands by, and is put back beside
// that value once the rest has been written. So neither the reader nor the writer of keys knows of them.
#pragma once

#include "scene/scene.h"

namespace cueline::scene {

/// Gives a scene, and the takes in it, the comments of the text that it was read from. Throws FileError.
void read_comments(std::string_view text, const std::string& file_name, Scene& scene);

/// Puts them into the text that was written of it. One whose value is gone goes to the end of what held that
/// value, under a line that says what it was about.
std::string with_comments(std::string text, const Scene& scene);

/// Whether it is about the file or its list of takes, and so stays behind when the scene changes takes.
bool is_about_the_file(const Comment& comment);

/// Makes a comment into one about a take that has been deleted.
Comment left_by_take(Comment comment, const std::string& name);

}  // namespace cueline::scene
