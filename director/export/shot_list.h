#pragma once

#include "director/export/options.h"

namespace cueline::director {

/// A cut, with its times in the file.
struct ListedShot {
    const scene::Shot* shot =
        nullptr;  ///< null if a direction calls it, or the scene has cameras and no shots
    const StagedCamera* camera = nullptr;
    double start = 0;
    double end = 0;
    std::size_t first_frame = 0;  ///< the first that shows it
    const Cut* cut = nullptr;
    double lens = 0;  ///< millimetres, as it starts
};

/// Those in the exported time.
std::vector<ListedShot> shots_of(const scene::Scene& scene, const Performance& performance,
                                 const ExportOptions& options);

/// RFC 4180, with a row of headings and then one for each shot.
std::string shot_list_as_csv(const scene::Scene& scene, const Performance& performance,
                             const ExportOptions& options);

}  // namespace cueline::director
