find_package(Catch2 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Tests spend their time in the modules, so their own code is compiled for a quick build.
if(NOT MSVC)
    add_compile_options(-O0)
endif()

# As in the modules, files are compiled and linted as one. Those of a suite use the same namespaces.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 7)

add_library(cueline_test_support INTERFACE)
target_link_libraries(cueline_test_support INTERFACE cueline_settings Catch2::Catch2)
target_compile_definitions(cueline_test_support INTERFACE CUELINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(cueline_test_main OBJECT support/main.cpp)
target_link_libraries(cueline_test_main PRIVATE cueline_test_support)

add_library(cueline_test_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(cueline_test_precompiled PRIVATE cueline_test_support)
target_precompile_headers(cueline_test_precompiled PRIVATE
    support/test.h <map> <Eigen/Core> <Eigen/Geometry> <fmt/format.h> <filesystem> <random>)

# cueline_link_modules_first(TARGET)
# Of a template's instances the linker keeps the first. Were that the test's own, the modules would run unoptimised.
function(cueline_link_modules_first target)
    if(LINUX)
        set(archives scene ik motionlib planner)
        list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:cueline_\\0>")
        list(JOIN archives "," archives)
        target_link_options(${target} PRIVATE "LINKER:--whole-archive,${archives},--no-whole-archive")
    endif()
endfunction()

# cueline_test(NAME [USES target...])
# Makes the program test_NAME of every source file in the current folder, and registers it. Cases that read
# data from outside the project are tagged [shared], and run apart so that they can be reported as skipped. Those that
# take minutes are tagged [slow], and run apart so that they can run side by side.
function(cueline_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" USES)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE cueline_test_main cueline_test_support ${arg_USES})
    target_precompile_headers(test_${name} REUSE_FROM cueline_test_precompiled)
    add_test(NAME ${name} COMMAND test_${name} "~[shared]~[slow]")
endfunction()

# cueline_script_test(NAME FILE [CLASS...])
# Registers a file of Python unit tests, which find the programs through CUELINE_BUILD.
function(cueline_script_test name file)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${ARGN})
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "CUELINE_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support"
        SKIP_REGULAR_EXPRESSION "OK \\(skipped")
endfunction()

cueline_script_test(module_boundaries module_boundaries_test.py)

file(GLOB_RECURSE suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM suites ${CMAKE_CURRENT_LIST_FILE} ${CMAKE_CURRENT_LIST_DIR}/library/outside/CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
