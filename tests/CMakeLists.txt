find_package(Catch2 REQUIRED)

# Tests spend their time in the modules, so their own code is compiled for a quick build.
if(NOT MSVC)
    add_compile_options(-O0)
endif()

add_library(cueline_test_support INTERFACE)
target_link_libraries(cueline_test_support INTERFACE cueline_settings Catch2::Catch2)
target_compile_definitions(cueline_test_support INTERFACE CUELINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(cueline_test_main OBJECT support/main.cpp)
target_link_libraries(cueline_test_main PRIVATE cueline_test_support)

add_library(cueline_test_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(cueline_test_precompiled PRIVATE cueline_test_support)
target_precompile_headers(cueline_test_precompiled PRIVATE
    support/test.h <Eigen/Core> <Eigen/Geometry> <fmt/format.h> <filesystem> <random>)

# cueline_test(NAME [USES target...])
# Makes the program test_NAME of every source file in the current folder, and registers it.
function(cueline_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" USES)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE cueline_test_main cueline_test_support ${arg_USES})
    target_precompile_headers(test_${name} REUSE_FROM cueline_test_precompiled)
    add_test(NAME ${name} COMMAND test_${name})
endfunction()

file(GLOB_RECURSE suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM suites ${CMAKE_CURRENT_LIST_FILE})
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
