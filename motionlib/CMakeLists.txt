cueline_module(motionlib USES cueline_scene cueline_ik)
cueline_embed(cueline_motionlib cueline::motionlib::recorded_gaits locomotion/gaits.json)
