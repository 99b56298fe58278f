cueline_module(motionlib USES cueline_scene cueline_ik)
