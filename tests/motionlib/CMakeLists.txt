cueline_test(motionlib USES cueline_motionlib)
