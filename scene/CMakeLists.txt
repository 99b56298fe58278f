find_package(Threads REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

cueline_module(scene USES nlohmann_json::nlohmann_json Threads::Threads)
target_include_directories(cueline_scene SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
