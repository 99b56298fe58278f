find_package(Threads REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

cueline_module(scene USES nlohmann_json::nlohmann_json Threads::Threads)
target_link_libraries(cueline_scene PRIVATE ICU::uc)
target_include_directories(cueline_scene SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
