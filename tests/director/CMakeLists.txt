cueline_test(director USES cueline_director)
