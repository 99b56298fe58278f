# The tests compress their own files. As in motionlib, tinygltf has to come before Draco.
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(TinyGLTF REQUIRED)

cueline_test(gltf USES cueline_motionlib TinyGLTF::TinyGLTF draco::draco meshoptimizer::meshoptimizer ${WEBP_LIBRARY})
