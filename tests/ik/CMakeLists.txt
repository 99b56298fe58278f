cueline_test(ik USES cueline_motionlib)
