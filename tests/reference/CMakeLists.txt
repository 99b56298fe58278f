cueline_script_test(reference reference_test.py)
if(CUELINE_STUDIO)
    cueline_script_test(reference_pictures pictures_test.py)
endif()
