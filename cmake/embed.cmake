# cueline_embed(TARGET FUNCTION FILE)
# Compiles FILE into TARGET as `std::string_view FUNCTION()`, which a header of the target declares.
# FUNCTION is qualified, as in cueline::grammar::built_in_rules.
function(cueline_embed target function file)
    cmake_path(ABSOLUTE_PATH file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
    string(REGEX MATCH "^(.*)::([^:]+)$" matched ${function})
    set(space ${CMAKE_MATCH_1})
    set(name ${CMAKE_MATCH_2})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <string_view>
namespace @space@ {
std::string_view @name@() {
    static constexpr char bytes[] = {@bytes@};
    return {bytes, sizeof bytes};
}
}
]])
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# cueline_embed_folder(TARGET FUNCTION FOLDER)
# The same for every file of FOLDER, as `std::map<std::string_view, std::string_view> FUNCTION()`, by name.
function(cueline_embed_folder target function folder)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*)
    foreach(file IN LISTS files)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
        cmake_path(GET file FILENAME file_name)
        file(READ ${file} text)
        string(APPEND entries "{\"${file_name}\", R\"embedded(${text})embedded\"},\n")
    endforeach()
    string(REGEX MATCH "^(.*)::([^:]+)$" matched ${function})
    set(space ${CMAKE_MATCH_1})
    set(name ${CMAKE_MATCH_2})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <map>
#include <string_view>
namespace @space@ {
std::map<std::string_view, std::string_view> @name@() {
    return {@entries@};
}
}
]])
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()
