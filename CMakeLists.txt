cmake_minimum_required(VERSION 3.25)
# VTK's package file needs C among the languages.
project(cueline VERSION 0.1.0 DESCRIPTION "Direct 3D characters by drawing" LANGUAGES C CXX)

option(CUELINE_STUDIO "Build the studio and the renderer, which need Qt 6 and VTK" ON)
option(CUELINE_TESTS "Build the tests" OFF)
option(CUELINE_SANITIZE "Check memory and undefined behaviour as it runs" OFF)
option(CUELINE_FUZZ "Make the fuzz targets programs; needs Clang" OFF)
option(CUELINE_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")  # which builds much sooner
if(CUELINE_SANITIZE)
    set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -DNDEBUG -D_GLIBCXX_ASSERTIONS")
    string(APPEND CMAKE_CXX_FLAGS " -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all")
    # On each of Eigen's tiny functions, these checks would cost most of the time, and ASan sees the same faults.
    string(APPEND CMAKE_CXX_FLAGS " -fno-sanitize=null,alignment,vptr,object-size,pointer-overflow")
endif()
if(CUELINE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

include(cmake/modules.cmake)
include(cmake/embed.cmake)

add_subdirectory(scene)
add_subdirectory(ik)
add_subdirectory(grammar)
add_subdirectory(motionlib)
add_subdirectory(planner)
add_subdirectory(director)
add_subdirectory(app)

if(CUELINE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
