cueline_test(planner USES cueline_planner)
