# Built here too, so that it is linted with the rest.
add_executable(outside outside/main.cpp)
target_link_libraries(outside PRIVATE cueline::cueline)
if(CUELINE_STUDIO)
    cueline_script_test(install install_test.py Installed)
endif()
cueline_script_test(fetch install_test.py Fetched)
