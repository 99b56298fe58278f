# Measuring every joint in every frame is the one part of the tests that is worth optimising.
add_library(cueline_test_clearance OBJECT ../support/clearance.cpp ../support/people.cpp)
target_link_libraries(cueline_test_clearance PRIVATE cueline_settings cueline_director)
target_compile_options(cueline_test_clearance PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O2>)

cueline_test(director USES cueline_director cueline_test_clearance)
cueline_link_modules_first(test_director)
add_test(NAME households COMMAND test_director "[slow][households]")
add_test(NAME director_at_length COMMAND test_director "[slow]~[households]")
set_tests_properties(households director_at_length director PROPERTIES COST 100)  # so that they start first
