cueline_module(ik)
