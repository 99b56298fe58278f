find_package(assimp REQUIRED)
find_package(cereal REQUIRED)
find_package(TinyGLTF REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)

cueline_module(motionlib USES cueline_scene cueline_ik)
target_link_libraries(cueline_motionlib PRIVATE assimp::assimp cereal::cereal TinyGLTF::TinyGLTF ${STB_LIBRARY})
cueline_embed(cueline_motionlib cueline::motionlib::recorded_gaits locomotion/gaits.json)
