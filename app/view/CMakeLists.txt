find_package(VTK REQUIRED COMPONENTS CommonCore CommonDataModel RenderingCore RenderingOpenGL2)
find_package(OpenGL REQUIRED COMPONENTS EGL)
find_package(GLEW REQUIRED)

cueline_module(view USES cueline_director)
target_link_libraries(cueline_view PRIVATE ${VTK_LIBRARIES} OpenGL::EGL GLEW::GLEW)
vtk_module_autoinit(TARGETS cueline_view MODULES ${VTK_LIBRARIES})
cueline_embed_folder(cueline_view cueline::view::shader_files shaders)
