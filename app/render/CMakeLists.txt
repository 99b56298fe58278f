find_package(Qt6 REQUIRED COMPONENTS Gui)

cueline_module(render USES cueline_view cueline_cli)
cueline_compile_quickly(cueline_render)
target_link_libraries(cueline_render PRIVATE cueline_lettering)
set_target_properties(cueline_render PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
cueline_program(cueline-render render_main.cpp USES cueline_render)
add_dependencies(cueline-render cueline-import)
