# Each stage of the director, whole, with nothing but the stages that it declares. A call into any other does not link.
file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
foreach(test IN LISTS tests)
    cmake_path(GET test STEM stage)
    string(REPLACE "_test" "" stage ${stage})
    add_executable(test_stage_${stage} ${test})
    target_link_libraries(test_stage_${stage} PRIVATE cueline_test_main cueline_test_support
        "$<LINK_LIBRARY:WHOLE_ARCHIVE,cueline_${stage}>")
    target_precompile_headers(test_stage_${stage} REUSE_FROM cueline_test_precompiled)
    add_test(NAME stage_${stage} COMMAND test_stage_${stage})
endforeach()
