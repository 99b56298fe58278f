cueline_module(grammar USES cueline_scene)
