// The scenes of one call, end to end.
#pragma once

#include <deque>

#include "app/render/camera_crew.h"

namespace cueline::render {

using Size = std::array<int, 2>;

/// One scene, and the part of it that is wanted.
struct Reel {
    Reel(cli::Invocation call, std::shared_ptr<const cli::Production> production);

    cli::Invocation call;  ///< as if it had been for this scene alone
    std::shared_ptr<const cli::Production> production;
    cli::Frames frames;
    CameraCrew crew;

    const director::Performance& performance() const { return production->performance; }

    /// The scene's, or else its file's name.
    std::string title() const;

    void put_on(view::StageView& stage) const;
};

struct Programme {
    /// Performs each scene. With several, --from and --to count from the start of the first. Throws FileError
    /// and UsageError.
    explicit Programme(const cli::Invocation& call);

    std::deque<Reel> reels;  ///< at least one
    scene::Diagnostics diagnostics;

    std::string title() const { return reels.front().call.title.value_or(reels.front().title()); }
    std::string credits() const;

    /// Warns of the letters in it that cannot be shown.
    void check_letters(const std::string& text);
};

}  // namespace cueline::render
