# Debian ships Recast without a CMake package.
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)

cueline_module(planner USES cueline_scene)
target_include_directories(cueline_planner SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
target_link_libraries(cueline_planner PRIVATE ${RECAST_LIBRARY})
cueline_embed_folder(cueline_planner cueline::planner::built_in_files objects/kinds)
