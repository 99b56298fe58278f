find_package(Qt6 REQUIRED COMPONENTS Gui)

cueline_module(lettering USES cueline_director Qt6::Gui)
cueline_compile_quickly(cueline_lettering)
set_target_properties(cueline_lettering PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
