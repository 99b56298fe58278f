find_package(Qt6 REQUIRED COMPONENTS Widgets OpenGLWidgets Multimedia)
find_package(mimalloc REQUIRED)

# What pointing and drawing do to a scene, free of Qt so that tests can reach it without a window.
file(GLOB editing CONFIGURE_DEPENDS editing/*)
add_library(cueline_editing STATIC ${editing})
cueline_compile_in_batches(cueline_editing)
target_link_libraries(cueline_editing PUBLIC cueline_view)
target_precompile_headers(cueline_editing REUSE_FROM ${precompiled})

file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_LIBEXECDIR}/cueline ${CMAKE_INSTALL_FULL_DATADIR}/cueline)
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h files/* menus/* panels/* takes/* tools/*)
list(FILTER sources EXCLUDE REGEX "_main\\.cpp$")
add_library(cueline_studio STATIC ${sources})
cueline_compile_in_batches(cueline_studio)
set_target_properties(cueline_studio PROPERTIES AUTOMOC ON)
target_compile_definitions(cueline_studio PUBLIC QT_NO_KEYWORDS
    PRIVATE CUELINE_VERSION="${PROJECT_VERSION}" CUELINE_DATA_FROM_PROGRAMS="${to_data}")
target_link_libraries(cueline_studio PUBLIC cueline_editing cueline_lettering cueline_cli Qt6::Widgets Qt6::OpenGLWidgets Qt6::Multimedia)
# An edit makes and drops very many small things, and takes a tenth less time with this allocator.
target_link_libraries(cueline_studio PUBLIC mimalloc)
target_precompile_headers(cueline_studio PRIVATE <QApplication> <QMainWindow> <QMouseEvent> <QPainter> <QMenu> <QLabel> <QTimer> <QUndoStack>
    <filesystem> <Eigen/Core> <Eigen/Geometry> <fmt/format.h> ${PROJECT_SOURCE_DIR}/director/result/performance.h)
cueline_compile_quickly(cueline_studio)
cueline_embed(cueline_studio cueline::studio::first_scene ${PROJECT_SOURCE_DIR}/examples/meet.cueline)

add_executable(cueline-studio studio_main.cpp)
target_link_libraries(cueline-studio PRIVATE cueline_studio)
add_dependencies(cueline_studio cueline-import)
add_dependencies(cueline-studio cueline-render)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/examples SYMBOLIC)
