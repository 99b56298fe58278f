cueline_test(grammar USES cueline_director)

add_test(NAME real_strokes COMMAND test_grammar "[shared]")
set_tests_properties(real_strokes PROPERTIES SKIP_REGULAR_EXPRESSION "no shared data")
