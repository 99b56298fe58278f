cueline_module(planner USES cueline_scene)
