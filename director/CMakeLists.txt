find_library(SNDFILE_LIBRARY sndfile REQUIRED)

cueline_module(director USES cueline_grammar cueline_motionlib cueline_planner)
target_link_libraries(cueline_director PRIVATE ${SNDFILE_LIBRARY})
cueline_embed(cueline_director cueline::director::built_in_traits acting/traits.json)
cueline_embed_folder(cueline_director cueline::director::built_in_roles acting/roles)
