find_package(CLI11 REQUIRED)

cueline_module(cli USES cueline_director CLI11::CLI11)
cueline_compile_quickly(cueline_cli)
target_compile_definitions(cueline_cli PRIVATE CUELINE_VERSION="${PROJECT_VERSION}")
cueline_program(cueline cueline_main.cpp USES cueline_cli)
cueline_program(cueline-import import_main.cpp USES cueline_cli)
add_dependencies(cueline cueline-import)
