cueline_test(scene USES cueline_scene)
