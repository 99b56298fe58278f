if(NOT CUELINE_STUDIO)
    return()
endif()

cueline_test(editing USES cueline_editing cueline_test_clearance)
add_test(NAME editing_at_length COMMAND test_editing "[slow]")

# The real window, driven by real events from a virtual display. Without -noreset, the display restarts when
# one case's window closes, and may refuse the next.
file(GLOB sources CONFIGURE_DEPENDS window/*.cpp)
add_executable(test_window ${sources})
target_link_libraries(test_window PRIVATE cueline_test_main cueline_test_support cueline_test_clearance cueline_studio)
target_precompile_headers(test_window PRIVATE window/user.h)
cueline_link_modules_first(test_window)
add_dependencies(test_window cueline-studio)
function(cueline_window_test scale cases)
    add_test(NAME window_at_${scale}x
        COMMAND xvfb-run --auto-servernum "--server-args=-noreset -screen 0 2000x1200x24"
                $<TARGET_FILE:test_window> ${cases})
    set_tests_properties(window_at_${scale}x PROPERTIES
        ENVIRONMENT "QT_SCALE_FACTOR=${scale};QT_QPA_PLATFORM=xcb" RUN_SERIAL ON TIMEOUT 1800)
endfunction()
cueline_window_test(1 ~[history]~[wayland])
cueline_window_test(1.5 [scaled])
add_test(NAME history COMMAND test_window [history])
add_test(NAME wayland COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window/under-wayland $<TARGET_FILE:test_window> [wayland])
