# What every target of ours compiles with.
add_library(cueline_settings INTERFACE)
target_include_directories(cueline_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(cueline_settings INTERFACE Eigen3::Eigen fmt::fmt)
if(NOT MSVC)
    # Qt needs this, and a precompiled header must be built as its users are.
    target_compile_options(cueline_settings INTERFACE -fPIC -fno-semantic-interposition)
    target_compile_options(cueline_settings INTERFACE -fno-math-errno)  # so that square roots can be vectorised
    # Designated initialisers that leave members at their defaults are the house style.
    target_compile_options(cueline_settings INTERFACE
        -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${CUELINE_WERROR}>:-Werror>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # Under C++20, g++ 12 reports faults that cannot happen, inside std::string and std::optional.
    target_compile_options(cueline_settings INTERFACE
        -Wno-array-bounds -Wno-maybe-uninitialized -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread)
endif()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")

# cueline_precompile(TARGET [HEADER...])
# Compiles Eigen, the standard library and those headers once, for the modules and programs that are made after this
# in the current folder and below it.
function(cueline_precompile target)
    add_library(${target} OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
    target_link_libraries(${target} PRIVATE cueline_settings)
    target_precompile_headers(${target} PRIVATE
        <algorithm> <filesystem> <functional> <map> <memory> <optional> <ranges> <span> <string>
        <unordered_map> <utility> <variant> <vector> <Eigen/Core> <Eigen/Geometry> <fmt/format.h> ${ARGN})
    set(precompiled ${target} PARENT_SCOPE)
endfunction()

# cueline_compile_in_batches(TARGET)
# Files that are compiled as one share the cost of Eigen's templates, which halves the time of a build. So no two files
# of a target may use one name in their unnamed namespaces.
function(cueline_compile_in_batches target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} leaks REGEX "^(#define|using enum|using namespace) ")
        if(leaks)
            set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        endif()
    endforeach()
endfunction()

# cueline_compile_quickly(TARGET...)
# For code that spends its time in Qt or in other modules, where full optimising would only lengthen the build.
function(cueline_compile_quickly)
    foreach(target IN LISTS ARGN)
        target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)
    endforeach()
endfunction()

# cueline_module(NAME [FOLDER folder] [USES target...])
# Makes the library cueline_NAME of every source file in and below that folder or the current one, but for *_main.cpp.
function(cueline_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" FOLDER USES)
    set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${arg_FOLDER})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(FILTER sources EXCLUDE REGEX "_main\\.cpp$")
    add_library(cueline_${name} STATIC ${sources})
    set_target_properties(cueline_${name} PROPERTIES LINKER_LANGUAGE CXX)
    target_link_libraries(cueline_${name} PUBLIC cueline_settings ${arg_USES})
    cueline_compile_in_batches(cueline_${name})
    target_precompile_headers(cueline_${name} REUSE_FROM ${precompiled})
endfunction()

# cueline_program(NAME MAIN USES target...)
function(cueline_program name main)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" USES)
    add_executable(${name} ${main})
    target_link_libraries(${name} PRIVATE ${arg_USES})
    target_precompile_headers(${name} REUSE_FROM ${precompiled})
endfunction()
