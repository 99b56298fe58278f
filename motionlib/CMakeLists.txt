find_package(assimp REQUIRED)
find_package(cereal REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(TinyGLTF REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)
find_library(WEBP_LIBRARY webp REQUIRED)

cueline_module(motionlib USES cueline_scene cueline_ik)
# tinygltf has to come before Draco, whose library may export another version of it under the same names.
target_link_libraries(cueline_motionlib PRIVATE
    assimp::assimp cereal::cereal meshoptimizer::meshoptimizer TinyGLTF::TinyGLTF draco::draco ${STB_LIBRARY}
    ${WEBP_LIBRARY})
cueline_embed(cueline_motionlib cueline::motionlib::recorded_gaits generators/locomotion/gaits.json)
cueline_embed_folder(cueline_motionlib cueline::motionlib::built_in_posture_files pose/postures)
cueline_embed_folder(cueline_motionlib cueline::motionlib::built_in_action_files actions/built_in)
cueline_embed_folder(cueline_motionlib cueline::motionlib::built_in_mood_files actions/moods)
cueline_embed_folder(cueline_motionlib cueline::motionlib::shape_files people/shapes)
cueline_embed(cueline_motionlib cueline::motionlib::known_morphs import/morphs.json)

# Compiled apart, so that a program that reads no model itself does not load Assimp as it starts.
set_source_files_properties(formats/model_file.cpp formats/assimp_reader.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Nor Draco and WebP.
file(GLOB gltf_sources formats/gltf/*.cpp)
set_source_files_properties(formats/textures.cpp ${gltf_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(actions/action_writer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
