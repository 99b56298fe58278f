find_package(Threads REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

cueline_module(scene USES nlohmann_json::nlohmann_json Threads::Threads)
target_link_libraries(cueline_scene PRIVATE ICU::uc)
target_include_directories(cueline_scene SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

cueline_program(cueline-format-docs format_docs_main.cpp USES cueline_scene)
set_target_properties(cueline-format-docs PROPERTIES EXCLUDE_FROM_ALL ON)
