find_library(SNDFILE_LIBRARY sndfile REQUIRED)

# cueline_stage(NAME [STAGE...])
# Makes the library cueline_NAME of the folder NAME. It may use the stages that are listed, and theirs.
function(cueline_stage name)
    list(TRANSFORM ARGN PREPEND cueline_)
    cueline_module(${name} FOLDER ${name} USES cueline_grammar cueline_motionlib cueline_planner ${ARGN})
endfunction()

cueline_stage(load)
cueline_stage(result load)
cueline_stage(state result)
cueline_stage(acting state)
cueline_stage(narration state)
cueline_stage(timing state)
cueline_stage(traffic state)
cueline_stage(script acting narration timing)
cueline_stage(staging acting)
cueline_stage(bake acting timing)
cueline_stage(rollback bake)
cueline_stage(film timing)
cueline_stage(export film)

target_link_libraries(cueline_load PRIVATE ${SNDFILE_LIBRARY})
set_source_files_properties(load/assets_in_process.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # it brings in Assimp
cueline_embed(cueline_load cueline::director::built_in_traits load/traits.json)
cueline_embed_folder(cueline_load cueline::director::built_in_roles load/roles)
cueline_embed_folder(cueline_load cueline::director::crowd_action_files load/crowd_actions)

add_library(cueline_director STATIC perform.cpp perform.h)
target_link_libraries(cueline_director PUBLIC cueline_script cueline_staging cueline_traffic cueline_rollback cueline_export)
target_precompile_headers(cueline_director REUSE_FROM ${precompiled})
