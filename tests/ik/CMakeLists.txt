cueline_test(ik USES cueline_motionlib)
add_test(NAME ik_at_length COMMAND test_ik "[slow]")
