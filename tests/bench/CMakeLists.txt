if(NOT CUELINE_STUDIO)
    return()
endif()

find_package(benchmark REQUIRED)
find_package(orocos_kdl REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cueline-bench ${sources})
set_source_files_properties(allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # its `new` must not be inlined
target_compile_options(cueline-bench PRIVATE -O1)
target_compile_definitions(cueline-bench PRIVATE CUELINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(cueline-bench PRIVATE cueline_studio benchmark::benchmark_main ${orocos_kdl_LIBRARIES})
cueline_link_modules_first(cueline-bench)
