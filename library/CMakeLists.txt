# The installed library holds all the modules, and shows only what its header declares.
add_library(cueline_library SHARED cueline.cpp cueline/cueline.h)
add_library(cueline::cueline ALIAS cueline_library)
set_target_properties(cueline_library PROPERTIES
    OUTPUT_NAME cueline EXPORT_NAME cueline VERSION ${PROJECT_VERSION} SOVERSION 1 VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(cueline_library INTERFACE cxx_std_17)
target_include_directories(cueline_library INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(cueline_library PRIVATE cueline_director)
target_link_options(cueline_library PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
